"""Reading rates of healing, wherever they are printed."""

import re
from itertools import pairwise

from dcap.pipeline.extract.outline.labels import Field
from dcap.pipeline.extract.text import Span
from dcap.pipeline.extract.values.lexer import Token
from dcap.pipeline.extract.values.quantities import quantities
from dcap.pipeline.extract.values.reading import Reading
from dcap.pipeline.extract.values.stats import stat
from dcap.pipeline.extract.vocabulary import HEALING, MENDS_ANOTHER
from dcap.schemas.book import Stat

_PERIOD = r"(?:per|an?|in|every|each|/)\s*(?:\w+\s){0,2}?(?:(?:melee\s)?round|melee|minute|hour|day)s?\b(?: of \w{4,})?"
_RATE = re.compile(rf"\s*(?:points? |\(or [^()]+\)\s)?(?:(?:once\s|twice\s|for\s|\w+\stimes\s)?{_PERIOD}|daily|hourly)")
_OPENS_WITH_A_RATE = re.compile(rf"(?i)(?=every|each){_PERIOD},?\s(?:\S+\s){{1,5}}")
_NEEDS_NO_UNIT = re.compile(r"(?is)(?!.*(?:P\.P\.E|I\.S\.P|inflict|not reg)).*regenerat\w+:?\s(?:at a rate )?(?:of )?")
_OF_A_PART = re.compile(r"(?:D\.C\. of the (?!Main|Body|Armor|Suit)[\w ]+: \d+,|each \w+ has \d+ \S+ and can) \S+ $")
_NEXT_ABILITY = re.compile(r"[,;]|\sand\s(?=(?:can\s)?\S*regenerat)")


def read_regeneration(reading: Reading, span: Span, damage: list[Field]) -> list[Stat]:
    """Dice with no unit are marked for conversion too, though that holds only for a body of M.D.C."""
    text, rates = reading.text, []
    for hit in HEALING.hits(re.sub(r"\d", " ", text.string[span.start : span.end])):  # OCR gives "regenerate20"
        start = span.start + hit.end
        # Under "To Recharge: 10 P.P.E.", the next line's damage is no healing.
        labels = (field.label.span.start for field in damage if field.label.span.start >= start)
        tokens = reading.tokens(Span(start, min(start + 90, span.end, *labels)))
        for figure in quantities(tokens):
            if any(map(_opens_another_item, pairwise(tokens[: figure.first + 1]))) or reading.is_claimed(figure.span):
                break
            lead, rate = text.sentence_before(figure.span.start), _RATE.match(text.string, figure.span.end)
            if not figure.unit and not (rate and figure.roll.dice and _NEEDS_NO_UNIT.fullmatch(lead)):
                continue
            opening = _OPENS_WITH_A_RATE.fullmatch(lead)
            is_anothers = MENDS_ANOTHER.find(_NEXT_ABILITY.split(lead)[-1]) or _OF_A_PART.search(lead)
            if not is_anothers and (rate or hit.phrase != "repair"):  # a repair with no period has only a price
                whole = Span(figure.span.start - len(lead) * bool(opening), rate.end() if rate else figure.span.end)
                rates.append(stat(reading, "Regeneration", whole))
                rates[-1].figures += [] if figure.unit else [reading.figure(figure, None)]
                reading.claim(figure.span)
            reading.set_aside(figure.span, "healing")
            break
    return rates


def _opens_another_item(pair: tuple[Token, Token]) -> bool:
    """As "Fire" does in "Heal Wounds, Fire Bolt (4D6 M.D.)"."""
    last, token = pair
    is_a_name = token.kind == "word" and token.text.istitle()
    return token.new_sentence or (is_a_name and (last.text == "," or token.new_line))
