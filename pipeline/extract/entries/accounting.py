"""Accounting for each of an entry's figures: it is used, recognised as something else, or warned of."""

import re
from itertools import pairwise

from dcap.pipeline.extract.entries.block import Block, Group
from dcap.pipeline.extract.entries.body import Body, is_a_weapon
from dcap.pipeline.extract.figures.features import Mention
from dcap.pipeline.extract.figures.other_roles import BONUS, MENTION, other_role
from dcap.pipeline.extract.outline.title_features import ARMS, topics
from dcap.pipeline.extract.text import Span
from dcap.pipeline.extract.values.reading import Reading
from dcap.pipeline.extract.vocabulary import BODY_PARTS
from dcap.schemas.book import Entry
from dcap.schemas.terms import UNNAMED_WEAPON

# Between these chances, the choice of a figure's role is close enough to warn of.
_LEAST_TO_MENTION, _LEAST_TO_TRUST = 0.25, 0.65
_LEAST_FOR_MEGA_DICE = 0.05  # dice with "M.D." are an attack, unless something says otherwise
_HAS = re.compile(r"(?::|\b(?:has|have|is|are))(?: an?)?$")
_HAS_OR_WITH = re.compile(r"\b(?:has|have|with)$")
# Under these labels, a figure with no unit is no capacity.
_OF_OTHER_FIGURES = {"aside", "level", "size", "weight", "range", "speed", "cost", "energy"}
_OF_GEAR = {"cost", "weight", "payload", "range"}
_BROKEN_FONT = re.compile(r"\(cid:|\ufffd")
_MOST_SINGLE_WARNINGS = 2
_TURNS_MEGA = re.compile(r"mega.damage (?:being|creature|setting|world|environment)|\b(?:turn|become|transform)")
_IN_A_ROW, _OPENING = 60, 200  # characters


def account_for(reading: Reading, block: Block, entry: Entry, body: Body) -> None:
    capacities = {figure.per_level or figure.roll for figure in body.figures}
    attacks = [attack for weapon in entry.weapons for attack in weapon.attacks + weapon.warheads]
    damage = {figure.span[0]: figure.roll for attack in attacks for figure in attack.damage if figure.span}
    trusted = {
        damage[mention.span.start]
        for mention in block.mentions
        if mention.span.start in damage and block.chance_of("damage", mention) > _LEAST_TO_TRUST
    }
    doubted, unused = [], []
    for mention in block.mentions:
        roll = str(mention.figure.roll)
        if mention.span.start in damage and roll not in trusted and mention.statement.role != "missile_type":
            doubted.append(mention)
        elif reading.is_claimed(mention.span):
            continue
        elif roll in (capacities if mention.figure.unit == "MDC" else ()) or roll in damage.values():
            reading.pass_over(mention.span, "a repeat")
        elif mention.figure.roll.dice and block.is_in_summary(mention.span.start):
            message = f"the summary's {reading.quote(mention.span)} is not in the weapon's full entry, which was used."
            reading.remark("warning", "summary-differs", f"{message} Check the book.", mention.span.start)
        elif other_role(mention) == BONUS and _LEAST_TO_MENTION < block.chance_of("damage", mention) <= 0.5:
            reading.pass_over(mention.span, MENTION if mention.figure.unit else BONUS)
        elif _may_matter(reading, block, mention) or _may_be_a_layer_or_a_form(reading, block, mention, body):
            reading.claim(mention.span)
            unused.append(mention)
        else:
            reading.pass_over(mention.span, other_role(mention))
    _warn_of(reading, doubted, "doubtful-figure", "taken as its damage, but may be only a mention. Check the book.")
    _warn_of(reading, unused, "unused-figure", "not used. If it matters, add it in corrections.toml.")
    _note_mentions(reading, block)
    if broken := _BROKEN_FONT.search(reading.text.string, *block.span):
        message = "its text has characters that were lost in extraction, so a digit may be wrong. Check the book."
        reading.remark("warning", "broken-text", message, broken.start())


def warn_of_guessed_weapons(reading: Reading, groups: list[Group]) -> None:
    for group in groups:
        for stats in map(reading.text.paragraph, group.guesses):
            message = f'{reading.quote(stats)} was put under "{group.name or UNNAMED_WEAPON}", by a guess.'
            reading.remark("warning", "doubtful-weapon", f"{message} Check the book.", stats.start)


def _warn_of(reading: Reading, mentions: list[Mention], code: str, fate: str) -> None:
    """A warning for each, which the review can mend one by one; or one for all, if they are many, alike or in a row."""
    are_in_a_row = any(later.span.start - first.span.end < _IN_A_ROW for first, later in pairwise(mentions))
    are_alike = len({mention.figure.roll for mention in mentions}) == 1
    are_one = are_in_a_row or are_alike or len(mentions) > _MOST_SINGLE_WARNINGS
    for group in [mentions] if are_one else [[mention] for mention in mentions]:
        clauses = [mention.with_its_clause for mention in group]
        verb = "were" if len({reading.text[clause] for clause in clauses}) > 1 else "was"
        for mention in group:
            reading.flag(mention.span.start, code)
        reading.remark("warning", code, f"{reading.text.quote_all(clauses)} {verb} {fate}", group[0].span.start)


def _may_matter(reading: Reading, block: Block, mention: Mention) -> bool:
    """It may be damage, or its capacity, or that of a part: "each tentacle has 60 M.D.C."."""
    figure = mention.figure
    is_unexplained = figure.unit == "MD" and figure.roll.dice and other_role(mention) == MENTION
    if block.chance_of("damage", mention) > (_LEAST_FOR_MEGA_DICE if is_unexplained else _LEAST_TO_MENTION):
        return True
    if figure.unit == "MD" and mention.statement.role == "damage" and other_role(mention) == BONUS:
        return True  # "4D6 M.D. to a radius, plus 10 M.D. on a direct hit"
    if not figure.unit and mention.statement.role in _OF_OTHER_FIGURES:
        return False
    if block.chance_of("capacity", mention) > _LEAST_TO_MENTION and not is_a_weapon(block):
        return True
    words = reading.text[Span(mention.with_its_clause.start, figure.span.start)]
    is_of_a_part = block.sort == "being" and _HAS.search(words) and BODY_PARTS.find(words)
    is_of_a_beast = _HAS_OR_WITH.search(words) and _may_be_a_beast(block)
    return bool(is_of_a_part or is_of_a_beast) and figure.unit in ("MDC", "SDC")


def _may_be_a_beast(block: Block) -> bool:
    """One whose only label is "Damage:" looks like a weapon, but is not sold, weighed or named as one."""
    return block.sort == "weapon" and block.roles.isdisjoint(_OF_GEAR) and ARMS.isdisjoint(topics(block.title.name))


def _may_be_a_layer_or_a_form(reading: Reading, block: Block, mention: Mention, body: Body) -> bool:
    if mention.figure.unit != "MDC" or not body.figures:
        return False
    words = reading.text.sentence_before(mention.span.start).rpartition("\n")[2].lower()
    if any(figure.unit == "MDC" for figure in body.figures):
        is_a_cyborg = "borg" in reading.text[Span(block.span.start, block.span.start + _OPENING)].lower()
        return is_a_cyborg and "armor" in words and not any("armor" in part.name.lower() for part in body.all_locations)
    # As in a mortal's "In mega-damage settings it has 150 M.D.C."
    return "armor" not in words and bool(mention.statement.role == "mdc" or _TURNS_MEGA.search(words))


def _note_mentions(reading: Reading, block: Block) -> None:
    """One note for the figures that have a unit, and no better reason to be left off the sheet than their odds."""
    marks = (reading.marks.get(mention.span.start) for mention in block.mentions)
    if spans := [Span(mark.start, mark.end) for mark in marks if mark and mark.taken_for == MENTION]:
        message = f"{reading.text.quote_all(spans)}: taken for a mere mention, and not used."
        reading.remark("note", "mentioned-figure", message, spans[0].start)
