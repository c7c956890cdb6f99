"""Finding the labels that have no colon, and those that are not printed at all."""

import re
from collections.abc import Iterator

from pipeline.common.keywords import fold
from pipeline.extract.outline.label import Label, label_for, role_of
from pipeline.extract.text import BULLETS, Span, Text
from pipeline.extract.vocabulary import ARMOR, HAND_HELD, LABEL_ROLES, MINOR, WEAPON

_BEFORE_A_FIGURE = {"mdc", "sdc", "hit_points", "armor_rating", "horror_factor", "weight", "range", "damage"}
_ALONE_ON_A_LINE = {"locations", "weapon_systems", "summary", "speed", "attributes", "abilities", "combat"}
_ALONE_ON_A_LINE |= {"aside", "note", "description"}

_SHORT_LINE = re.compile(r"^[A-Z].{0,48}$", re.MULTILINE)
_LAST_BRACKET = re.compile(r" ?\([^()]*\)$")
# It follows the first letter, because a pattern that starts with a letter is found many times faster.
_OPENS = rf"(?:(?<=^.)|(?<=[{BULLETS}] .)|(?<=[{BULLETS}].)|(?<=^[*-] .)|(?<=[.,;] .))"
_BARE_LABEL = re.compile(
    rf"(?P<name>[A-Z$]{_OPENS}[\w.,]{{0,12}}?(?:[ -][A-Za-z.]{{1,9}}){{0,2}}?)[.;]?\s?(?:[—–=]|-(?= ))?\s?"
    r"(?=(?<=\s)-\d|\d|[lI!] ?D\d)",
    re.MULTILINE,
)
_CAPACITY_FIRST = re.compile(
    rf"(?:[{BULLETS}] ?|^[*-] ?|A\.R\.:? \d+[;,]\s)(?=[\dDx,+]+\s?(M\.?D\.?C|S\.?D\.?C))", re.M
)
_NAMED_FIGURE = re.compile(
    rf"^[{BULLETS}* ]{{0,5}}(?P<name>[A-Z][^:\n.]{{2,45}}): (?=[\dDx,+ ]{{1,16}}(?P<unit>M\.?D\.?C|S\.?D\.?C|M\.?D))",
    re.MULTILINE,
)
_MAIN_BODY = re.compile(r"Main Body(?::| [—–-]) ?\d[\d,]*(?: (?P<unit>[MS]\.D\.C))?")
_PARTS_ABOVE = re.compile(
    r"^(?>(?:[*• ]{0,4}[A-Z][\w'/() -]{2,30}(?::| [—–-]) ?\d[\d,]*(?: [MS]\.D\.C\.)?(?: each)?\n)*)[*• ]{0,4}\Z",
    re.MULTILINE,
)
_ATTRIBUTES = re.compile(rf"I{_OPENS}\.?Q\.?:? ?[\dlI]", re.MULTILINE)
_UNIT_IN_A_LIST = re.compile(r"[MS]\.D\.(?:C\.)?[,;]")
_RUN_IN_WEAPONS = re.compile(r"(?:Weapons? Systems?|WEAPONS? SYSTEMS?)(?=\s1 ?[.)])")


def find_bare_labels(text: Text) -> Iterator[Label]:
    yield from _on_their_own_lines(text)
    yield from _before_figures(text)
    yield from _implied(text)


def _on_their_own_lines(text: Text) -> Iterator[Label]:
    for match in _SHORT_LINE.finditer(text.string):
        line = Span(*match.span())
        name = _LAST_BRACKET.sub("", text[line])
        if (role := role_of(name)) not in _ALONE_ON_A_LINE or name.endswith("."):
            continue
        if role in ("locations", "weapon_systems") or not _is_mid_sentence(text, line):
            yield label_for(role, line, name)
    for match in _RUN_IN_WEAPONS.finditer(text.string):
        yield label_for("weapon_systems", Span(*match.span()), match[0])


def _before_figures(text: Text) -> Iterator[Label]:
    for match in _BARE_LABEL.finditer(text.string):
        span = Span(*match.span())
        if (role := role_of(match["name"])) in _BEFORE_A_FIGURE and not _is_mid_sentence(text, span):
            yield label_for(role, span, match["name"])


def _implied(text: Text) -> Iterator[Label]:
    """Where a figure's unit, or a "Main Body" line, shows what a label would have said."""
    for match in _MAIN_BODY.finditer(text.string):
        if parts := _PARTS_ABOVE.search(text.string, max(match.start() - 400, 0), match.start()):
            yield label_for("locations", Span(parts.start(), parts.start()), match["unit"] or "")
    for match in _CAPACITY_FIRST.finditer(text.string):
        yield label_for(LABEL_ROLES[fold(match[1])], Span(match.end(), match.end()), match[1])
    for match in _NAMED_FIGURE.finditer(text.string):
        unit, end = fold(match["unit"]), Span(match.end(), match.end())
        is_a_variant = (
            unit == "mdc" and match["name"].split()[-1] in text.string[max(match.start() - 400, 0) : match.start()]
        )
        is_for_sale = unit == "md" and "Cost:" in text.string[match.end() : match.end() + 90]
        if unit != "md" and (ARMOR.find(match["name"]) or is_a_variant):
            yield label_for(unit, end, match["unit"])
        elif unit != "mdc" and (is_for_sale or WEAPON.find(match["name"]) or HAND_HELD.find(match["name"])):
            yield label_for("damage", end, match["unit"])
    for match in _ATTRIBUTES.finditer(text.string):
        yield label_for("attributes", Span(match.start(), match.start()), "Attributes")


def _is_mid_sentence(text: Text, span: Span) -> bool:
    before = text.string[max(span.start - 120, 0) : span.start]
    if not before.endswith("\n"):
        return bool(re.search(r"\d\s?(?:[A-Z]\.){2,3} $|\d\. $", before)) and span.end > span.start
    last = before[:-1].rpartition("\n")[2]
    if last[-1:].isdigit() and _UNIT_IN_A_LIST.match(text.string, span.start):
        return True
    in_prose = not text.is_short(last) and ":" not in last and last[-1:].isalnum()
    return in_prose or last.rpartition(" ")[2] in MINOR
