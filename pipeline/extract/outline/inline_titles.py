"""Finding titles in a page that is all on one line, where a title is only a run of capitalised words."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pipeline.extract.outline.label import IDENTITY
from pipeline.extract.outline.layout import FIGURE, OPENING_ROLES, Heading, Layout, is_title_case, own_words
from pipeline.extract.text import Span
from pipeline.extract.vocabulary import GENERIC, MINOR, NUMBERS

_WORD = r"(?!(?:[MS]\.D|[IPM]\.[A-Z])\.)(?:[A-Z\"]|\.?\d[\w-]{0,30}[A-Za-z]|\.\d)[\w'\"./-]{0,30}+(?<![a-z\d]\.)"
_RUN = re.compile(rf"(?<!\S){_WORD}(?: (?:of |the |in |and |\d+ ){{0,2}}{_WORD}){{0,12}}")
_STARTS_A_SENTENCE = re.compile(r"(?:^ ?|[.!?]\"? |[\d)%] )\Z")
_OPENER = re.compile(r"(?<![a-z] of)(?<! in) (?:An?|The|This|These|Its?|Her|His|He|She|They|There|When)\b(?! [A-Z]{2})")
_CAPITALS = re.compile(r"(?:[A-Z\d][^a-z\s]+ ){2,}(?=[A-Z][a-z])")
_ITEM = re.compile(r"\s\d{1,2}[.)] [A-Z][^.:]{0,80}[.:]?")


def find_inline_titles(layout: Layout, line: Span) -> Iterator[Heading]:
    labels = layout.labels_in(line)
    starts = [line.start, *(label.span.end for label in labels)]
    for start, label in zip(starts, [*labels, layout.label_from(line.end)], strict=True):
        words = layout.text.string[start : min(label.span.start, line.end) if label else line.end]
        opens = label is not None and label.role in OPENING_ROLES | {"horror_factor", "attributes"}
        # Before a numbered weapon's own labels, capitals are only names. Before a new entry's, look past the weapon.
        items = list(_ITEM.finditer(words, 4))
        if items and not (label and label.role in IDENTITY):
            continue
        candidates = _candidates(
            words, items[-1].end() if items else 0, follows_a_label=start > line.start, opens=opens
        )
        for title in _chosen(list(candidates), needs_one=opens):
            yield replace(title, span=Span(start + title.span.start, start + title.span.end))


def _chosen(candidates: list[Heading], *, needs_one: bool) -> list[Heading]:
    """Any sentence may start with a proper name, so a guess is made only where an entry needs a title."""
    sure = [each for each in candidates if not each.is_a_guess]
    later = [each for each in candidates if needs_one and (not sure or each.span.start > sure[-1].span.start)]
    named = own_words(sure[-1].name) if sure else set()
    telling = [each for each in later if _says_what_it_is(each) and not named & own_words(each.name)]
    if telling or (sure and not sure[-1].is_chapter):
        return sure + telling[:1]
    return sure + sorted(later, key=lambda each: each.is_chapter or each.name.split()[0].lower() in MINOR)[:1]


def _says_what_it_is(title: Heading) -> bool:
    return title.name.split()[-1].lower() in GENERIC and not title.name.startswith(("A ", "An ", "The "))


def _candidates(words: str, first: int, *, follows_a_label: bool, opens: bool) -> Iterator[Heading]:
    """Each run of capitals, less the start of the sentence that follows it."""
    for run in _RUN.finditer(words, first):
        start, end = run.span()
        if follows_a_label and start <= 1:
            value = run[0].partition(" ")[0]
            if value.lower() not in NUMBERS:
                continue
            start += len(value) + 1
        capitals, opener = _CAPITALS.match(words, start, end), _OPENER.search(words, start, end)
        is_before_a_label = opens and not words[end:].strip(" •")
        if capitals or opener:
            end = capitals.end() - 1 if capitals else opener.start() if opener else end
        elif not is_before_a_label:
            if not _STARTS_A_SENTENCE.search(words, max(run.start() - 3, 0), run.start()):
                continue
            end = max(words.rfind(" ", start, end), start)
        name = words[start:end]
        is_a_name = " " in name or (len(name) > 3 and ("-" in name or name.isupper()))
        if is_a_name and is_title_case(name) and not FIGURE.search(name) and name.split()[-1] not in MINOR:
            yield Heading("title", Span(start, end), name, is_a_guess=not (capitals or opener or is_before_a_label))
