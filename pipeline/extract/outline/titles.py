"""Finding titles: on their own lines, in bold, or marked as headings."""

import re
from collections.abc import Iterator

from pipeline.extract.outline.inline_titles import find_inline_titles
from pipeline.extract.outline.label import CAPACITY
from pipeline.extract.outline.layout import FIGURE, LIST_ROLES, VALUE, Heading, Layout, is_title_case
from pipeline.extract.text import Span
from pipeline.extract.vocabulary import VERBS

LONGEST_TITLE = 75

_PROSE = re.compile(r"[^*]*?(?: [a-z]++){6}")  # most lines, and quick to see
_BOLD = re.compile(r"\*\*([A-Z\d][^*—–]{2,70}[^*\s])\*\*(?! ?[—–:-]? ?\d)")
_SENTENCE = re.compile(r"(?:[a-z]{2}|[\d)])[.!?]\"?$|[,;—–]$|[a-z]{3}\. |^[^\w\"'.]|^[MS]\.D\.C\.,")
_ONLY_STATS = re.compile(r"(?>(?:\(.*\)|(?>(?:[A-Z]\.){2,})|[MS]DC?\b|Spd|\d[\d,]*+[a-z]*+|[\W_])+)")
_ATTRIBUTE = re.compile(r"(?:\b[IMP]\.[QEASPB]\.|\bSpd\.?):? \d")
_CONTINUES = re.compile(r"[a-z]{2,}\b(?!-|[\w ]{0,20}:| [A-Z]{3})|a [a-z]|[—–]")
_ENDS_IN_NUMBER = re.compile(r"(?:^|[\s-])[\d,]+(?: each)?(?: \(.*\))?$")
_ONE_SMALL_WORD = re.compile(rf" (?!(?:{'|'.join(VERBS)}) )[a-z]+(?= [A-Z(])")
_TAIL = re.compile(r"(?:and|or|of|with)(?: the)? ([A-Z][^.,:]{2,30})")
_EPITHET = re.compile(r"(?<=[a-z]),(?: [a-z]+){1,3}$")  # "Jory Fenn, pickpocket"


def find_titles(layout: Layout) -> Iterator[Heading]:
    text = layout.text
    for line in text.lines(Span(0, len(text.string))):
        if _PROSE.match(text.string, *line) and not text.is_a_page(line.start):
            continue
        bold = _BOLD.match(text.string, *line)
        if bold and not layout.holds_label(Span(*bold.span())):
            yield Heading("title", Span(*bold.span()), bold[1].rstrip(": "))
        elif text.line_at(line.start).is_heading and _may_be_a_heading(layout, line):
            yield Heading("title", line, text[line].rstrip(": "))
        elif text.is_a_page(line.start):
            yield from find_inline_titles(layout, line)
        elif 2 < line.end - line.start <= LONGEST_TITLE and _is_title(layout, line := _with_its_tail(layout, line)):
            yield Heading("title", line, re.sub(r"(?<=[a-z]{2})\.$", "", text[line].rstrip(": ")))


def _may_be_a_heading(layout: Layout, line: Span) -> bool:
    """Labels and the main body are often in bold too."""
    name = layout.text[line]
    return 2 < len(name) <= 2 * LONGEST_TITLE and not layout.holds_label(line) and not FIGURE.search(name)


def _with_its_tail(layout: Layout, line: Span) -> Span:
    """A title's second line may start in lower case: "and Grenade Launcher"."""
    below = layout.line_below(line)
    tail = _TAIL.fullmatch(below)
    return Span(line.start, line.end + 1 + len(below)) if tail and is_title_case(tail[1]) else line


def _is_title(layout: Layout, line: Span) -> bool:
    if layout.holds_label(line) or not _looks_like_one(layout, line):
        return False
    is_in_a_sentence = layout.is_mid_sentence(line.start) or _CONTINUES.match(layout.line_below(line))
    return not is_in_a_sentence and not _is_part_of_a_value(layout, line)


def _looks_like_one(layout: Layout, line: Span) -> bool:
    name, above = layout.text[line], layout.line_above(line.start)
    if not above and name.count(" ") > 2:
        # After a blank line, a title is known even with a full stop or one word in lower case.
        name = _ONE_SMALL_WORD.sub("", name.removesuffix("."), count=1)
    if above[-1:] in ("", ".") and layout.text.is_short(name):
        name = _EPITHET.sub("", name)
    if _SENTENCE.search(name) or name.count(")") != name.count("("):
        return False
    if FIGURE.search(name) or _ONLY_STATS.fullmatch(name) or _ATTRIBUTE.search(name):
        return False
    following = layout.label_from(line.end)
    heads_a_label = following is not None and following.span.start - line.end < 4
    subtitle = layout.text[line].partition(": ")[2]
    if subtitle and (
        " " not in name.partition(":")[0]
        or VALUE.match(subtitle)
        or not is_title_case(subtitle)
        or (heads_a_label and above)
    ):
        return False  # a label that the vocabulary lacks
    words = name.split()
    is_in_sentence_case = heads_a_label and above[-1:] in ("", ".") and len(words) <= 5 and not VERBS & set(words)
    return is_title_case(name) or (is_in_sentence_case and name[0].isalpha())


def _is_part_of_a_value(layout: Layout, line: Span) -> bool:
    """Whether it is a wrapped value, or the name of an item in a list of parts or blows."""
    name, above, below = layout.text[line], layout.line_above(line.start), layout.line_below(line)
    if name.endswith(":") and VALUE.match(below) and not re.match(r"\d+[.)] ", below):
        return True
    label = layout.label_before(line.start)
    if label is None or not above:
        return False
    if label.span.end >= line.start - 1:
        return label.role not in LIST_ROLES
    if label.role in CAPACITY | {"damage"}:
        is_in_a_list = _ENDS_IN_NUMBER.search(name) and _ENDS_IN_NUMBER.search(above) and not FIGURE.search(above)
        has_figure = FIGURE.search(below) or _ENDS_IN_NUMBER.search(below) or below.endswith(("—", "–"))
        wraps = has_figure and len(below) < 50 and ":" not in below
        heads_dice = re.match(r".{0,30}: ?\d+[Dd]\d", below) and not layout.labels_in(Span(line.end, line.end + 30))
        return bool(is_in_a_list or (wraps and not above.endswith(".")) or (heads_dice and label.role == "damage"))
    is_second_line = label.span.end >= line.start - len(above) - 1
    return label.role in ("class", "vehicle_type", "model", "purpose") and is_second_line and ":" in below[:25]
