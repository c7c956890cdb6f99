"""Reading a being's level of experience."""

import re

from dcap.pipeline.extract.outline.labels import Field
from dcap.pipeline.extract.text import Span, Text
from dcap.pipeline.extract.vocabulary import MEASURES, NUMBERS, ORDINALS

_ORDINAL = rf"\b(\d{{1,2}}(?=st|nd|rd|th)|{'|'.join(ORDINALS)})(?:st|nd|rd|th)?[ -](?:level|lvl?)\b"
_LEVELS = (re.compile(_ORDINAL), re.compile(r"\b(?:level |lvl\.? ?|(?<![a-z] )lv\.? ?)(\d{1,2})\b"))
_LEVEL_ALONE = re.compile(rf"[.,;] {_ORDINAL} (?![\w ]*(?:spell|magic|psionic))")
_LISTED = re.compile(r"(?:^|/ ?|[,;&] |\band |\bor )(\d{1,2})(st|nd|rd|th)?\b(?![,.]\d) ?(%|\w*)")
_BARE = re.compile(r"^(?:\d{1,2}(?!,?\d)|[a-z]+)")  # not 12,000 XP
_NOT_FIXED = re.compile(r"\d\s?d\d|\d ?- ?\d|varies|average|typical|usually")
_AND_ITS_CLAUSE = r"(?:an? )?(?:\w+[ -]level|level \d+)(?:(?! now )[^,;.]){0,60}"
_OF_ANOTHER_TIME = re.compile(rf"\b(?:former(?:ly)?|was|once|will reach|until|as high as) {_AND_ITS_CLAUSE}")
_OF_SPELLS = re.compile(rf"\bspells (?:of|from|up to) {_AND_ITS_CLAUSE}|\w+[ -]level spells\b(?!:| known)")
_OPENING = 80  # characters


def levels_under(text: Text, fields: list[Field]) -> list[int]:
    """Those that are printed as fixed. A person may have one for each class."""
    levels = []
    for field in fields:
        value = text[text.paragraph(field.value)]
        words = _about_the_present(value)
        if field.role == "level" and not _gives_a_level(words):
            words = value.lower()  # "Casts spells of 8th level strength"
        bare = _BARE.findall(words) if field.role == "level" else []
        first = _levels_in(words[:_OPENING]) or _numbers(bare)
        if first and not _NOT_FIXED.search(words, 0, _OPENING):
            levels += first + _levels_in(words[: _OPENING * 2]) + _listed_levels(words.partition(". ")[0])
    return levels


def levels_in_passing(text: Text, block: Span, attributes: int) -> list[int]:
    """A person's: "a 3rd level rogue" above the attributes, or "Third level rogue." further on in their line."""
    above = _about_the_present(text[Span(block.start, attributes)])
    quick_stats = _about_the_present(text[next(text.lines(Span(attributes, block.end)), Span(0, 0))])
    first = _LEVELS[0].search(above) or _LEVELS[1].search(above) or _LEVEL_ALONE.search(quick_stats)
    return _levels_in(first.string[first.start() :][:_OPENING]) if first else []


def _listed_levels(words: str) -> list[int]:
    """As in "5th/9th" or "5 thief, 9 wizard". After an ordinal, the 2 of "2 guards" is a count."""
    listed = [(number, ending, noun) for number, ending, noun in _LISTED.findall(words) if noun not in MEASURES]
    has_ordinals = _LEVELS[0].search(words)
    return _numbers([number for number, ending, noun in listed if ending or not (noun and has_ordinals)])


def _about_the_present(words: str) -> str:
    """In small letters. A retired soldier's former level stays, if it is the only one."""
    own = _OF_SPELLS.sub("", words.lower())
    present = _OF_ANOTHER_TIME.sub("", own)
    return present if _gives_a_level(present) else own


def _gives_a_level(words: str) -> bool:
    return bool(_levels_in(words) or _numbers(_BARE.findall(words)))


def _levels_in(words: str) -> list[int]:
    return _numbers([number for form in _LEVELS for number in form.findall(words)])


def _numbers(words: list[str]) -> list[int]:
    numbers = (int(word) if word.isdigit() else (ORDINALS | NUMBERS).get(word) for word in words)
    return list(filter(None, numbers))
