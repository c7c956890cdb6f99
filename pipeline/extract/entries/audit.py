"""Accounting for the figures that no reader claimed, so that none goes missing in silence."""

import re
from collections import defaultdict
from itertools import product

from pipeline.extract.entries.asides import PROSE, taken_for
from pipeline.extract.entries.groups import Group
from pipeline.extract.outline.blocks import Block
from pipeline.extract.outline.layout import own_words
from pipeline.extract.outline.sections import Field, Section
from pipeline.extract.text import Span
from pipeline.extract.values.lexer import MEGA, Token
from pipeline.extract.values.quantities import Quantity, quantities
from pipeline.extract.values.reading import Reading
from pipeline.extract.vocabulary import FILLER, MEASURES
from schemas.book import Entry

_BROKEN_FONT = re.compile(r"\(cid:|\ufffd")
_PART_LINE = re.compile(r"^[*\w][^\n:]{0,40} [—–] ?\d+(?: each)?$", re.MULTILINE)
# The trace of dice or of a unit. Text without one need not be lexed.
_MAY_MATTER = re.compile(
    r"(?=[\d$!|MS]|(?<![A-Za-z])[lIBDdHhm])"  # which lets the search pass quickly over the insides of words
    rf"(?:(?:\d|\b[lISB]O?|[!|])\s?[Dd]\s?[\dlI]|\b[Dd]\d|1\)\d|[S$5][.,]?\s?D[.,]?\s?C|(?i:hit\spoint|{MEGA.pattern}))"
)
_DICE_AND_WORD = re.compile(r"(?<=\s)(\dD\d{1,2}(?:x10{1,3})?)\s([a-z]+)\b")
_UNKNOWN_LABEL = re.compile(r"\n[A-Z][\w /-]{2,30}:")
_EXCUSING = ("aside", "energy", "bonuses", "cost")
_MOST_SUMMARIES = 3
_TRAILING_PROSE = 600
_WORDS_QUOTED = 6

Known = dict[str, set[str]]
"""The dice of attacks, each with the words that name its attack."""


def audit(reading: Reading, block: Block, groups: list[Group], entry: Entry) -> None:
    # A weapon's text may repeat its own dice, but the same dice on another weapon excuse nothing.
    rolls_by_line: defaultdict[int | None, Known] = defaultdict(dict)
    every_roll: Known = {}
    for weapon in entry.weapons:
        for attack in weapon.attacks + weapon.warheads:
            words = _words(" ".join([weapon.name or entry.name, attack.mode, *attack.evidence, *attack.subject]))
            for figure, known in product(attack.damage, (rolls_by_line[weapon.line], every_roll)):
                known.setdefault(figure.roll, set()).update(words)
    end = extent(block).end
    for group in groups:
        rolls = rolls_by_line[reading.text.place(group.start)["line"]]
        # The entry's own description may tell of any of its weapons.
        _check_passage(reading, group.description, every_roll if group is groups[0] else rolls)
        for each in group.fields:
            _check_field(reading, each, min(each.value.end, end), rolls)
    for description in _outside_the_groups(block, groups):
        _check_passage(reading, Span(description.start, min(description.end, end)), every_roll)
    if block.sequel and _may_belong(reading, block, block.sequel, entry):
        start, end = block.sequel.description
        _check_passage(reading, Span(start, min(end, start + _TRAILING_PROSE)), {})
    _check_summary(reading, block, entry)
    _check_strays(reading, Span(block.sections[0].start, min(block.sections[-1].end, block.last_field_end + 300)))


def extent(block: Block) -> Span:
    """Nothing shows where a block's last field ends, so only the start of the prose after it counts as the block's."""
    return Span(block.sections[0].start, min(block.sections[-1].end, block.last_field_end + _TRAILING_PROSE))


def _outside_the_groups(block: Block, groups: list[Group]) -> list[Span]:
    """The prose under subheadings that name no weapon. A summary has a check of its own."""
    taken = {group.description for group in groups}
    summary = min((each.value.start for each in block.having("summary")), default=block.sections[-1].end)
    return [each.description for each in block.sections if each.description not in taken and each.start < summary]


def _check_field(reading: Reading, field: Field, end: int, known: Known) -> None:
    """What follows a label that dcap does not know is not excused by the label before it."""
    start = field.value.start
    unknown = _UNKNOWN_LABEL.search(reading.text.string, start, end) if field.role in _EXCUSING else None
    _check_passage(reading, Span(start, unknown.start() if unknown else end), known, field.role, field.label.name)
    if unknown:
        _check_passage(reading, Span(unknown.start(), end), known)


def _check_passage(reading: Reading, span: Span, known: Known, role: str = PROSE, label: str = "") -> None:
    if all(_is_plainly_settled(reading, hint.start()) for hint in _MAY_MATTER.finditer(reading.text.string, *span)):
        return
    tokens = reading.tokens(span)
    for figure in quantities(tokens):
        if reading.is_claimed(figure.span) or not (figure.roll.dice or figure.unit):
            continue
        is_a_repeat = figure.unit != "MDC" and _is_the_same_attack(reading, figure, known.get(str(figure.roll)))
        if what := "a repeat" if is_a_repeat else taken_for(reading.text, tokens, figure, role, label):
            reading.pass_over(figure.span, what)
        else:
            reading.unused(_with_its_clause(tokens, figure), figure.span)


def _is_plainly_settled(reading: Reading, at: int) -> bool:
    """Most dice in prose are like "1D6 days", and telling so here spares lexing the whole description."""
    if at in reading.claimed:
        return True
    dice = _DICE_AND_WORD.match(reading.text.string, at)
    if dice and dice[2] in MEASURES and dice[2].endswith("s"):
        reading.pass_over(Span(*dice.span(1)), "a measure")
        return True
    return False


def _is_the_same_attack(reading: Reading, figure: Quantity, names: set[str] | None) -> bool:
    """Equal dice are a repeat, unless their sentence names a weapon or a blow, and not the one that has them."""
    if names is None:
        return False
    sentence = reading.text.sentence_before(figure.span.start).rpartition(": ")[2]
    named = _words(" ".join(reading.attack_evidence(sentence)))
    return not named or not names.isdisjoint(named | _words(sentence) - FILLER)


def _with_its_clause(tokens: list[Token], figure: Quantity) -> Span:
    first = figure.first
    while first > max(figure.first - _WORDS_QUOTED, 0) and not tokens[first].new_sentence:
        if tokens[first - 1].text in ",;)" and first < figure.first:
            break
        first -= 1
    return Span(tokens[first].start, figure.span.end)


def _may_belong(reading: Reading, block: Block, sequel: Section, entry: Entry) -> bool:
    """Whether the passage after an entry may be more of it, under a subheading or a line mistaken for a title."""
    names = " ".join([entry.name, *(location.name for location in entry.locations)])
    opening = reading.tokens(Span(sequel.description.start, min(sequel.description.start + 60, sequel.end)))
    ends_in_damage = all(each.role == "damage" for each in block.sections[-1].fields[-1:])
    is_namesake = sequel.title and own_words(sequel.title.name) & own_words(names)
    return bool(is_namesake) or (ends_in_damage and any(each.roll.dice for each in quantities(opening)))


def _check_summary(reading: Reading, block: Block, entry: Entry) -> None:
    """A closing summary repeats the weapons. The full entry wins, with a warning where the two differ."""
    for summary in block.having("summary")[:_MOST_SUMMARIES]:
        start = summary.value.start
        systems = [each.label.span.start for each in block.having("weapon_systems") if each.label.span.start > start]
        span = Span(start, min(block.sections[-1].end, start + 2000, *systems))
        names = [(_words(" ".join([weapon.name, *weapon.evidence])), weapon) for weapon in entry.weapons]
        for figure in quantities(reading.tokens(span)):
            if not figure.roll.dice or figure.measured:
                continue
            reading.pass_over(figure.span, "a repeat")
            line = _words(reading.text.line_at(figure.span.start).text[:200].partition(":")[0])
            overlaps = [(len(line & name), weapon) for name, weapon in names]
            best = max((count for count, _ in overlaps), default=0)
            attacks = [each for count, weapon in overlaps if count == best for each in weapon.attacks]
            if str(figure.roll) not in {damage.roll for each in attacks for damage in each.damage}:
                message = (
                    f"the summary's {reading.quote(figure.span)} is not in the weapon's full entry, which was used."
                )
                reading.remark("warning", "summary-differs", f"{message} Check the book.", figure.span.start)


def _words(name: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[a-z]{3,}", name.lower())}


def _check_strays(reading: Reading, span: Span) -> None:
    string = reading.text.string
    if broken := _BROKEN_FONT.search(string, *span):
        message = "its text has characters that were lost in extraction, so a digit may be wrong. Check the book."
        reading.remark("warning", "broken-text", message, broken.start())
    for line in _PART_LINE.finditer(string, *span):
        if not reading.is_claimed(Span(line.end() - 1, line.end())):
            reading.unused(Span(*line.span()))
