"""Warning of the close calls in an entry's title and boundaries, each with its rival reading."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from dcap.pipeline.common.keywords import fold
from dcap.pipeline.extract.entries.block import Block
from dcap.pipeline.extract.entries.others_dice import may_be_a_weakness
from dcap.pipeline.extract.entries.passages import Plan
from dcap.pipeline.extract.outline.labels import FIGURE_ROLES, IDENTITY
from dcap.pipeline.extract.outline.title_features import THINGS, is_only_a_heading, names_a_section, stacked, topics
from dcap.pipeline.extract.text import Span
from dcap.pipeline.extract.values.reading import Reading
from dcap.pipeline.extract.vocabulary import WEAPON
from dcap.schemas.book import Entry, Remark

# A choice with a lower chance than these is warned of.
_SURE_TITLE, _SURE_OWNER, _SURE_NOT_OWNER = 0.8, 0.8, 0.8
_SURE_WORDING, _SURE_ENTRY = 0.3, 0.6
_ONCE_IN_A_LARGE_ENTRY = ("alignment", "attributes", "horror_factor", "mdc", "hit_points", "model", "crew", "locations")
_ONCE_IN_A_BEING = ("combat", "damage", "weakness")
_ONCE_IN_A_MACHINE = ("weaponsystems", "statisticaldata", "powersystem")  # by their words, since they are asides
_ONCE_IN_A_SMALL_ENTRY = ("damage", "weight", "cost", "payload", "mobility", "locations", "mdc")
_MOST_NAMES = 6
_WHOLE_STATS = 3  # labels
_FAR = 5000  # characters: about a page


class _Doubt(NamedTuple):
    code: str
    message: str
    offset: int


def warn_of_rivals(reading: Reading, plan: Plan, entry: Entry) -> None:
    is_renamed = any(entry.name.startswith(rival) and rival not in plan.block.title.name for rival in plan.rival_titles)
    is_settled = is_renamed or any(remark.code == "no-title" for remark in entry.remarks)
    about_its_title = [] if is_settled else list(_about_its_title(plan))
    lacks_only_a_title = any(doubt.code == "no-title" for doubt in about_its_title) and not plan.holder
    for code, message, offset in [
        *about_its_title,
        *([] if lacks_only_a_title else _about_the_whole(plan)),
        *_about_mixed_stats(reading, plan, entry),
        *_about_a_stray_gun(reading, plan, entry),
        *_about_its_figures(reading, plan, entry),
        *_about_weaknesses(reading, plan.block, entry),
    ]:
        entry.remarks.append(Remark(severity="warning", code=code, message=message, **reading.text.place(offset)))


def _either(names: list[str]) -> str:
    return " or ".join(f'"{name}"' for name in names[:_MOST_NAMES])


def _about_its_title(plan: Plan) -> Iterator[_Doubt]:
    name, start = plan.block.title.name, plan.block.span.start
    is_close = plan.title_chance < _SURE_TITLE or plan.wording_chance < _SURE_WORDING
    if rivals := (is_close and plan.rival_titles) or stacked(plan.block.title, plan.block.sort):
        message = f"its title may be {_either(rivals)} instead. Set or accept its name in corrections.toml."
        yield _Doubt("doubtful-title", message, start)
    elif is_only_a_heading(name) or _is_no_name(plan):
        yield _Doubt("no-title", "its title may be only a subheading. Set its name in corrections.toml.", start)


def _is_no_name(plan: Plan) -> bool:
    """Where a title is lost, the head of its section or a line of its stats may be left in its place."""
    title = plan.block.title
    is_a_sections_head = title.style == "heading" and names_a_section(title.name)
    is_a_stray_line = plan.title_promise == "hopeless" and THINGS.isdisjoint(topics(title.name))
    return len(plan.block.roles) >= _WHOLE_STATS and (is_a_sections_head or is_a_stray_line)


def _about_the_whole(plan: Plan) -> Iterator[_Doubt]:
    if plan.chance < _SURE_ENTRY and not plan.is_a_candidate:
        is_held = plan.holder and plan.holders_chance > 1 - plan.chance - plan.holders_chance
        doubt = f'it may be only a part of "{plan.holder}"' if is_held else "it may be no stat block"
        yield _Doubt("doubtful-entry", f"{doubt}. If so, skip it in corrections.toml.", plan.block.span.start)


def _about_mixed_stats(reading: Reading, plan: Plan, entry: Entry) -> Iterator[_Doubt]:
    """Where OCR has shuffled two columns, one title may stand over the stats of two things, and the other over none."""
    block = plan.block
    is_large = block.sort in ("being", "machine")
    once = _ONCE_IN_A_LARGE_ENTRY if is_large else _ONCE_IN_A_SMALL_ENTRY * (len(entry.weapons) < 2)
    if block.sort == "being" and block.having("combat")[1:]:  # otherwise each of its powers may have a "Damage:"
        once += _ONCE_IN_A_BEING
    labels = [field.label for field in block.fields]
    uses = Counter(label.key for label in labels if label.role in once)
    uses.update((fold(label.name), "") for label in labels if fold(label.name) in _ONCE_IN_A_MACHINE)
    if sum(count > 1 for count in uses.values()) < 2 or reading.variant_names or block.sort == "spell":
        return
    labelled = [mention.span for mention in block.mentions if mention.statement.role in FIGURE_ROLES]
    if places := sorted({*labelled, *(Span(*figure.span) for figure in entry.figures if figure.span)}):
        owner = f'"{plan.bare_title}"' if plan.bare_title else "another entry"
        message = (
            f"it has two sets of stats, so {reading.text.quote_all(places)} may belong to {owner}. Check the book."
        )
        yield _Doubt("doubtful-owner", message, places[0].start)


def _about_a_stray_gun(reading: Reading, plan: Plan, entry: Entry) -> Iterator[_Doubt]:
    """A suit names the guns that are built into it. A gun's stats with no name have strayed from another column."""
    block = plan.block
    is_a_suit = block.sort == "armor" and "armor" in topics(block.title.name)
    if not (is_a_suit and {"range", "payload"} <= set(entry.fields)) or WEAPON.find(reading.text[block.description]):
        return
    attacks = [attack for weapon in entry.weapons if not weapon.name for attack in weapon.attacks]
    if places := [Span(*figure.span) for attack in attacks for figure in attack.damage if figure.span]:
        message = f"{reading.text.quote_all(places)} may belong to a gun nearby, and not to it. Check the book."
        yield _Doubt("doubtful-owner", message, places[0].start)


def _about_its_figures(reading: Reading, plan: Plan, entry: Entry) -> Iterator[_Doubt]:
    text = reading.text
    doubted = [(span, rival) for span, chance, rival in plan.loose_pieces if chance < _SURE_OWNER]
    places = sorted(Span(*figure.span) for figure in entry.figures if figure.span)
    doubted += [(place, rival) for place in places if (rival := text.line_at(place.start).rival_title) is not None]
    doubted = [(span, rival) for span, rival in doubted if not (rival and rival in entry.name)]
    if loose := [place for place in places if any(span.start <= place.start < span.end for span, _ in doubted)]:
        owner = _either(list(dict.fromkeys(rival for _, rival in doubted if rival))) or "another passage"
        message = f"{text.quote_all(loose)} may belong to {owner}, and not to it. Check the book."
        yield _Doubt("doubtful-owner", message, loose[0].start)
    elif places and places[0].start - plan.block.span.start > _FAR and not plan.block.roles & (IDENTITY | {"damage"}):
        message = f"{text.quote_all(places)} is far below its title, and may belong to another passage. Check the book."
        yield _Doubt("doubtful-owner", message, places[0].start)
    known = {figure.printed for figure in entry.figures}
    near = [span for span, chance in plan.near_pieces if 1 - chance < _SURE_NOT_OWNER]
    if near := [span for span in near if text[span] not in known]:
        message = f"{text.quote_all(near)} below it may be its own. If so, add it in corrections.toml."
        yield _Doubt("unused-figure", message, near[0].start)


def _about_weaknesses(reading: Reading, block: Block, entry: Entry) -> Iterator[_Doubt]:
    used = {figure.span for weapon in entry.weapons for attack in weapon.attacks for figure in attack.damage}
    if spans := [seen.span for seen in block.mentions if seen.span in used and may_be_a_weakness(block, seen)]:
        message = f"{reading.text.quote_all(spans)} was taken as its damage, but may be a weakness. Check the book."
        yield _Doubt("doubtful-figure", message, spans[0].start)
