"""Finding the figures in a passage that are damage."""

import re
from dataclasses import replace
from itertools import takewhile

from pipeline.extract.text import BULLETS, Span
from pipeline.extract.values.attacks import attacks_from
from pipeline.extract.values.clauses import Clause, clauses
from pipeline.extract.values.lexer import Token, as_misread_dice
from pipeline.extract.values.quantities import Quantity, quantities
from pipeline.extract.values.reading import Reading, as_damage
from pipeline.extract.vocabulary import HEALING, HURTING
from schemas.book import Attack
from schemas.terms import Unit

_SAME_AS = re.compile(
    r"^\**(?P<mode>[A-Z][\w/ ]{2,30})(?::| [—–-]) (?P<reference>[Ss]ame as [\w ]{3,40})", re.MULTILINE
)


def read_damage(reading: Reading, span: Span, label_unit: Unit | None) -> list[Attack]:
    """The attacks in a field that is labelled as damage."""
    tokens = [as_misread_dice(token) for token in reading.tokens(span)]
    figures: list[Quantity] = []
    in_first_sentence, follows_a_gap, seen = True, False, 0
    for figure in quantities(tokens):
        if figures:
            since, seen = tokens[max(seen, figures[-1].stop) - 1 : figure.first + 1], figure.first + 1
            in_first_sentence = in_first_sentence and not any(token.new_sentence for token in since[1:])
            follows_a_gap = follows_a_gap or "\n\n" in reading.text.string[since[0].end : figure.span.start]
            if follows_a_gap and seen - figures[-1].stop > 12:
                break
        if _is_damage(tokens, figure, in_first_sentence and (bool(figures) or figure.first < 40)):
            figures.append(figure)
            follows_a_gap = False
    attacks = attacks_from(reading, clauses(tokens, figures), as_damage(label_unit))
    for match in _SAME_AS.finditer(reading.text.string, *span) if attacks else []:
        attacks.append(Attack(mode=match["mode"], reference=match["reference"], **reading.text.place(match.start())))
    return attacks


def read_loose_damage(
    reading: Reading, span: Span, *, needs_evidence: bool = False, dice_only: bool = False
) -> list[Attack]:
    """The attacks in running text, where only a unit or a verb shows that dice are damage."""
    tokens = reading.tokens(span)
    figures: list[Quantity] = []
    for each in quantities(tokens):
        if reading.is_claimed(each.span) or each.measured or (dice_only and not each.roll.dice):
            continue
        since = tokens[figures[-1].stop : each.first + 1] if figures and each.first - figures[-1].stop < 5 else []
        is_next_in_a_list = bool(since) and not any(token.new_sentence for token in since)
        if _stands_out(tokens, each) or (is_next_in_a_list and each.roll.dice and not each.unit):
            figures.append(each)
    found = [_narrowed(reading, clause) for clause in clauses(tokens, figures)]
    found = [each for each in found if not HEALING.find(reading.text[each.span])]
    if needs_evidence:
        found = [each for each in found if reading.attack_evidence(reading.text[each.span])]
    return attacks_from(reading, found, None)


def _is_damage(tokens: list[Token], figure: Quantity, is_expected: bool) -> bool:
    if figure.measured:
        return False
    if figure.roll.dice or figure.per_level:
        rest = takewhile(lambda token: not token.new_sentence, tokens[figure.stop : figure.stop + 12])
        opening = tokens[max(figure.first - 12, 0) : figure.first]
        starts = [index for index, token in enumerate(opening) if token.new_sentence]
        shares_a_unit = any(token.kind == "unit" for token in [*opening[starts[-1] if starts else 12 :], *rest])
        return is_expected or bool(figure.unit) or shares_a_unit or _is_introduced(tokens, figure)
    before = tokens[figure.first - 1] if figure.first else None
    after = tokens[figure.stop] if figure.stop < len(tokens) else None
    if figure.unit:
        counts_shots = after is not None and after.word in ("shot", "shots", "blast", "blasts") and figure.first > 0
        return (
            not counts_shots and (is_expected or _is_introduced(tokens, figure)) and not (before and before.text == "+")
        )
    stands_alone = after is None or after.new_line or after.word in (".", ",", ";", "per", "point", "points", "damage")
    is_a_mode = is_expected and before and after and before.word in (",", "or") and after.word in ("on", "for", "per")
    return bool(is_a_mode) or (
        stands_alone and (before is None or before.text in "—–:" or (is_expected and before.word in HURTING))
    )


def _is_introduced(tokens: list[Token], figure: Quantity) -> bool:
    before = tokens[max(figure.first - 3, 0) : figure.first]
    return any(token.word in HURTING for token in before) or any(
        token.text in f"—–:-{BULLETS}" for token in before[-1:]
    )


def _stands_out(tokens: list[Token], figure: Quantity) -> bool:
    is_dice = bool(figure.roll.dice or (figure.per_level and figure.per_level.dice))
    if figure.unit == "MDC":
        return is_dice and any(token.word in HURTING for token in tokens[max(figure.first - 2, 0) : figure.first])
    if is_dice and figure.unit == "MD":
        return True
    if "or more" in " ".join(token.word for token in tokens[figure.stop : figure.stop + 5]):
        return False
    says_damage = any(token.word == "damage" for token in tokens[figure.stop : figure.stop + 3])
    return bool(figure.unit or is_dice) and (says_damage or _is_introduced(tokens, figure))


def _narrowed(reading: Reading, clause: Clause) -> Clause:
    """In a long list of abilities, keep only the items next to the figure."""
    commas = [at + 1 for at, token in enumerate(clause.lead) if token.text == "," and not token.depth]
    starts = [*reversed(commas), 0][:3]
    end = clause.figure.span.start
    telling = (
        at
        for at in starts
        if at < len(clause.lead) and reading.attack_evidence(reading.text[Span(clause.lead[at].start, end)])
    )
    stop = next((at for at, token in enumerate(clause.trail) if token.text == "," and not token.depth), None)
    narrow = replace(clause, lead=clause.lead[starts[0] :], trail=clause.trail[:stop])
    if reading.attack_evidence(reading.text[narrow.span]) or HEALING.find(reading.text[narrow.span]):
        return narrow
    return replace(narrow, lead=clause.lead[next(telling, starts[0]) :])
