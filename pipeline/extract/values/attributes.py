"""Reading a being's attributes: "I.Q. 2D6+4, P.S. 24"."""

import re

from dcap.pipeline.extract.text import Span
from dcap.pipeline.extract.values.lexer import Token, attribute_of
from dcap.pipeline.extract.values.quantities import Quantity, quantities
from dcap.pipeline.extract.values.reading import Reading
from dcap.pipeline.extract.values.signs import MAYBE_NEGATIVE
from dcap.schemas.book import Figure, Stat
from dcap.schemas.dice import Dice, Roll

_AS_PRINTED = {"IQ": "I.Q.", "ME": "M.E.", "MA": "M.A.", "PS": "P.S.", "PP": "P.P.", "PE": "P.E.", "PB": "P.B."}
# Early books give only how many dice to roll for each, and say so now and then.
_COUNTS_DICE = re.compile(r"six-sided\s+dice|dice\s+(?:to\s+be\s+)?rolled")
_WHEN = r"\(?(?:[a-z]+ing(?: and [a-z]+ing)?|(?:of|on|in) [A-Za-z]+(?: form)?)\)?:?"
_WHOLE_FIGURE = r"(?:\d+[Dd]\d+(?: ?[xX×+] ?\d+)*|\d+)(?: mph)?(?=[,;.](?!\d)| ?\(| [A-Z][a-z.]| ?$)"
# "P.S. of tentacles 20" is shown as printed, but it is not the P.S. that rules use.
_QUALIFIED = re.compile(
    rf"(?<!has )\b(?:Spd|P\.[SP])\.? {_WHEN} {_WHOLE_FIGURE}(?:[,;] (?:spd )?{_WHEN} {_WHOLE_FIGURE})*"
)
_COUNTS, _FEWEST_COUNTS = frozenset("12345678"), 6


def read_attributes(reading: Reading, span: Span, used: set[str]) -> tuple[dict[str, Figure], list[Stat]]:
    """A doubt about an attribute is a warning only if a rule will use it."""
    tokens = reading.tokens(span)
    found = _by_name(tokens)
    if len(found) >= _FEWEST_COUNTS and all(tokens[figure.first].text in _COUNTS for figure in found.values()):
        _read_as_dice(reading, tokens, list(found.values()))
    attributes = {name: reading.figure(figure, None, matters=name in used) for name, figure in found.items()}
    shown = [f"{_AS_PRINTED.get(name, 'Spd')} {it.roll}{' (?)' * bool(it.doubt)}" for name, it in found.items()]
    shown += _QUALIFIED.findall(reading.text[Span(span.start, reading.text.paragraph(span).end)])
    stats = [Stat(label="Attributes", text=", ".join(shown), **reading.text.place(span.start))] if shown else []
    return attributes, stats


def _by_name(tokens: list[Token]) -> dict[str, Quantity]:
    figures = {quantity.first: quantity for quantity in quantities(tokens)}
    found: dict[str, Quantity] = {}
    for index, token in enumerate(tokens[:-1]):
        if token.kind != "attribute" and token.word != "speed":
            continue
        name, following = attribute_of(token) if token.kind == "attribute" else "SPD", tokens[index + 1]
        has_a_gap = following.word in (":", "of", "=", "-", "is")
        if name not in found and (figure := figures.get(index + 1 + has_a_gap)):
            if following.text == "-" and token.end < following.start and following.end == figure.span.start:
                figure.doubt = MAYBE_NEGATIVE
            found[name] = figure
    return found


def _read_as_dice(reading: Reading, tokens: list[Token], figures: list[Quantity]) -> None:
    """ "P.S. 4+2" is 4D6+2."""
    is_said_so = _COUNTS_DICE.search(reading.text.string)
    for figure in figures:
        count = int(tokens[figure.first].text)
        figure.roll += Roll((Dice(count, 6),), bonus=-count)
        if not is_said_so:
            figure.doubt = "it may be the attribute itself, and not a number of dice to roll"
