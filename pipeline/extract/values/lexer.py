"""The one place that knows how dice, numbers and units are printed, and misprinted."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, get_args

from dcap.pipeline.common.keywords import fold
from dcap.pipeline.extract.text import BULLETS, Span
from dcap.pipeline.extract.vocabulary import FILLER, NUMBERS
from dcap.schemas.dice import Dice, Roll
from dcap.schemas.terms import Unit

TokenKind = Literal["unit", "dice", "attribute", "number", "word", "mark"]

_UNIT = r"""(?i:M[.,_]?\s?D[.,_]?\s?C\b(?:'?\.)?|mega[\s-]*damage\s+capacity|[S$][.,_]?\s?D[.,_]?\s?C\b\.?
    |S\.D\.(?!\w)|M[.,_]?\s?D(?:_(?!\w)|\b\.?)
    |mega[\s-]*damage|hit\s+points?\b|H\.P\.|normal\s+damage)|5\.D\.C\.|[MS]\.[O0]\.C\.|HP\b"""
_GROUPED = r"\d{1,3}(?:[,.][\dO]{3}){1,3}(?!\d)"
# Before 10, 100 or 1000, a sign or word that is not understood is a times sign.
_ODD_TIMES = r"(?:[ ]?[^\w\s,.;:()\[\]+\-–—/&=•|!$€£#'\"][ ]?|[ ](?:times|by)[ ])(?=10{1,3}(?![\d%]))"
_TIMES = rf"""(?:(?:(?P<bracket>[ ]?\([xX×][ ]?(?=10+\)[ ]?(?i:[MS]\.?D|mega|damage)))
    |\s*(?:[xX×]|><)\s*|[ ]?[*~][ ]?|{_ODD_TIMES})
    (?P<times>[1lI!|](?:[ ]?[0Oo]){{1,4}}(?![\da-z]|[,.]\d)|{_GROUPED}|\d[\dO]*+(?![dD]\d))(?(bracket)\)))?"""
_DICE = r"""(?:(?P<count>\d++|[lI][\dO]?|[!|SB])\s?(?:[Dd]\s?|D\)(?=\d))|(?<![\w-])[Dd]|(?P<smudged>\d)1\))
    (?P<sides>[1lI][ ]?[0O]{1,2}(?![\dA-LN-RT-WYZ])|[lI]2|\d++|(?<=[lI]D)S\b|(?<=\dD)[Gb](?![A-WYZa-wyz\d]))"""
_ATTRIBUTE = r"""(?:[IL1l]\.?Q|M\.\s?[EA]|P\.\s?[SEB]|P\.\s?P(?!\.E\.)|M[EA]|P[SPEB]|Spd|SPD
    |Physical[ ](?:Strength|Endurance))(?![A-Za-wyz])\.?"""
_NUMBER = rf"""{_GROUPED}|[lI],\d{{3}}|\d{{0,9}}\.\d{{1,9}}
    |(?P<split>\d[ ]\d{{1,3}}|\d{{2,3}}[ ](?:\d|\d{{3}}))(?![\w)%]|[.,]\d|[ ]?[Dd]\s?\d|\.[ ][A-Z][a-z]+[ ][A-Z])
    |(?:(?=[lISB]{{0,2}}\d)[\dlISB][\dlIOoQSB]{{1,4}}|[lI]O{{1,3}}|l(?=\)))(?![A-Za-z\d])(?<!\dS(?=\.D))
    |\d++"""
_WORD = r"""(?:[A-Za-z]\.){2,}|[a-z]{2,}(?=\d)|[A-Z][a-z]{2,}(?=\d[Dd]\d)|[A-Z]{1,6}-[A-HJ-Z]{0,3}\d[\w-]*
    |[^\W\d_](?:[^\W_]|['’](?=\w))*"""
_TOKEN = re.compile(
    rf"""(?P<unit>{_UNIT})
    |(?:(?P<dice>{_DICE})|(?P<attribute>{_ATTRIBUTE})|(?P<number>{_NUMBER})){_TIMES}
    |(?P<word>{_WORD})|(?P<mark>\.{{2,}}|(?:\.[ ]){{2,}}|-{{2,}}|\*+|\S)""",
    re.VERBOSE,
)
MEGA = re.compile(r"m[.,_]?\s?d(?:\b|_|[.,]?\s?c)|mega", re.IGNORECASE)  # text with no match has no M.D. or M.D.C.
_KINDS: dict[str, TokenKind] = {kind: kind for kind in get_args(TokenKind)}
_FRACTION = re.compile(r"\.(?:\d{1,2}|\d{4,})$|^\.\d+")
_DIGITS = str.maketrans("lI!|OoQSBGb", "11110005866", " ,.")
_MISPRINT = re.compile(r"[lI!|OoQSBGb ]|\.\d{3}")
_DICE_WITH_A_ZERO = re.compile(r"([1-9])0([468]|10|12|20)")
_TITLE_CASE = re.compile(r"\s(?:[A-Z][a-z]*\s){2}|\s[A-Z]\w*[.,]")
# After a unit that only describes it, as in "one mega-damage blast".
_A_NOUN = re.compile(r" (?!points?|per|for|from|with|by|to|each|or|and|damage|single |on |at |when )[a-z]")
_ABBREVIATIONS = {"vs", "approx", "mk", "no", "max", "min", "dr", "mr", "st"}
_LONGEST_BRACKET = 300
ABSURD = 10**12  # stands for any larger figure


@dataclass(slots=True)
class Token:
    kind: TokenKind
    text: str
    word: str
    """The text in lower case."""
    start: int
    end: int
    roll: Roll | None = None
    times: int = 1
    """The multiplier that `roll` includes."""
    repaired: bool = False
    doubt: str = ""
    depth: int = 0
    """How many brackets it is inside. A bracket counts as inside itself."""
    new_line: bool = False
    new_sentence: bool = False


@lru_cache(maxsize=1024)
def unit_of(text: str) -> Unit | None:
    """The unit that a unit token, a label or a column header names. Hit Points count as S.D.C."""
    units = (fold(re.sub(r"\.[O0]\.", "D", match[0])) for match in _TOKEN.finditer(text) if match["unit"])
    if (name := next(units, None)) is None:
        return None
    return "MDC" if name in ("mdc", "megadamagecapacity") else "MD" if name.startswith("m") else "SDC"


def attribute_of(token: Token) -> str:
    name = fold(re.split(r"[xX×*~]", token.text)[0]).upper()
    return "IQ" if name.endswith("Q") else f"P{name[8]}" if name.startswith("PHYSICAL") else name


def as_misread_dice(token: Token) -> Token:
    """Where dice belong, 406 is probably 4D6 and 106x10 is 1D6x10."""
    digits = re.match(r"\d+", token.text.replace(" ", ""))
    if token.kind == "number" and token.roll and digits and (match := _DICE_WITH_A_ZERO.fullmatch(digits[0])):
        token.roll = Roll((Dice(int(match[1]), int(match[2]), token.roll.bonus // int(digits[0])),))
        token.kind, token.doubt = "dice", "it looks like dice with a 0 for the D"
    return token


def as_spelt_number(token: Token) -> Token:
    """Where a figure belongs, "Three" is one."""
    if token.word in NUMBERS:
        token.kind, token.roll = "number", Roll(bonus=NUMBERS[token.word])
    return token


def lex(string: str, span: Span) -> list[Token]:
    tokens: list[Token] = []
    depth = 0
    for match in _TOKEN.finditer(string, *span):
        token = _token(match)
        if tokens:
            last = tokens[-1]
            gap = string[last.end : token.start]
            token.new_line = "\n" in gap
            may_end_a_sentence = bool(gap) and last.kind in ("mark", "unit")
            opens_a_paragraph = "\n\n" in gap or token.text in BULLETS
            token.new_sentence = opens_a_paragraph or (may_end_a_sentence and _opens_sentence(string, tokens, token))
            is_a_unit = token.kind == "unit" and not _A_NOUN.match(string, token.end, token.end + 8)
            if is_a_unit or token.word in ("point", "points"):
                as_spelt_number(last)  # "one M.D. point"
        if token.text in "([" and re.search(r"[)\]]", string[token.end : min(span.end, token.end + _LONGEST_BRACKET)]):
            depth += 1
        token.depth = depth
        if token.text in ")]":
            depth = max(depth - 1, 0)
        tokens.append(token)
    return tokens


def _token(match: re.Match[str]) -> Token:
    if match.lastgroup in ("word", "mark", "unit"):
        return Token(_KINDS[match.lastgroup], match[0], match[0].lower(), *match.span())
    kind = _KINDS["dice" if match["dice"] else "attribute" if match["attribute"] else "number"]
    token, times = Token(kind, match[0], match[0].lower(), *match.span()), _digits(match["times"])
    token.times = times or 1
    if kind == "dice":
        count, sides = _digits(match["count"] or match["smudged"]), _digits(match["sides"].replace("S", "8"))
        token.roll = Roll((Dice(count, sides, times),))
        token.doubt = "its D is misprinted" if match["smudged"] else ""
    elif kind == "attribute":
        token.roll = Roll(bonus=times)
    else:
        whole, fraction = _FRACTION.subn("", match["number"])
        token.roll = Roll(bonus=_digits(whole or "0") * times)
        token.doubt = "it has a space in it" if match["split"] else "it is not a whole number" if fraction else ""
    token.repaired = bool(_MISPRINT.search("-".join(filter(None, match.group("count", "sides", "times", "number")))))
    return token


def _digits(printed: str | None) -> int:
    digits = printed.translate(_DIGITS) if printed else "1"
    return int(digits) if len(digits) < len(str(ABSURD)) else ABSURD


def _opens_sentence(string: str, before: list[Token], token: Token) -> bool:
    last = before[-1] if before[-1].text not in ')"' or len(before) < 2 else before[-2]
    if last.kind == "unit":
        is_in_title_case = token.word in FILLER and _TITLE_CASE.match(string, token.end, token.end + 30)
        is_capitalised = token.text[0] == "*" or (token.kind == "word" and token.text[0].isupper())
        return last is before[-1] and last.text.endswith(".") and is_capitalised and not is_in_title_case
    abbreviated = len(before) > 1 and before[-2].word in _ABBREVIATIONS
    return last.text in ".!?" and not abbreviated and not token.text[0].islower()
