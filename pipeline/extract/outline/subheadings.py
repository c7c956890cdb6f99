"""Finding the headings that share a line with their text: numbered items, and run-ins such as "Jeep:"."""

import re
from collections.abc import Iterator

from pipeline.extract.outline.layout import FIGURE, LIST_ROLES, OPENING_ROLES, VALUE, Heading, Layout, is_title_case
from pipeline.extract.text import BULLETS, Span, runs_on
from pipeline.extract.vocabulary import VERBS, WEAPON

_ITEM = re.compile(r"(?=[(\dl])(?<!\S)(?:\((?=\d+\) [A-Z]))?(?P<number>\d{1,2}|l) ?[.)]\s+(?=[A-Z\"]|\.?\d+\w)")
_BEFORE_AN_ITEM = re.compile(r"(?:\n|[a-z)]\. |Systems:? |^)\Z")
_NAME_ENDS = re.compile(
    rf"""[:;] | (?<=[a-z)]{{2}})\.(?:\s|$) | \n(?=[A-Z][a-z]*[ ][a-z]) | \s[—–-]\s
    | \s(?:{"|".join(VERBS)}|mounted|located|built|placed|controlled)\s""",
    re.VERBOSE,
)
_RUN_IN = re.compile(rf"^[{BULLETS}*\- ]{{0,5}}([A-Z\d\"][^:\n]{{1,65}}):", re.MULTILINE)
_REST_OF_NAME = re.compile(r"([A-Z][\w-]+(?: [A-Z][\w-]+)?)( \(\d+\))?:")
_UNFINISHED = re.compile(r"\([^)]*$|\b(?:[IP]\.[QSPEB]\.|M\.[EA]\.|Spd\.?|Speed|Main Body)$")
_MOST_ITEMS = 20  # a higher number, out of turn, is a figure that ends a wrapped sentence
_LONGEST_NAME = 90
_LONGEST_DESCRIPTION = 900


def find_items(layout: Layout) -> Iterator[Heading]:
    last = -1
    for match in _ITEM.finditer(layout.text.string):
        number = int(match["number"].replace("l", "1"))
        is_next = number == last + 1 and layout.text.is_a_page(match.start())
        if not (is_next or _BEFORE_AN_ITEM.search(layout.text.string, max(match.start() - 9, 0), match.start())):
            continue
        above, label = layout.line_above(match.start()), layout.label_before(match.start())
        is_a_value = label and label.span.end >= match.start() - 1 and label.role not in LIST_ROLES
        is_a_value = is_a_value or (number > _MOST_ITEMS and number != last + 1)
        if not (is_a_value or runs_on(above) or _UNFINISHED.search(above)):
            name = Span(match.end(), _name_end(layout, match.end()))
            last = number
            printed = layout.text[name].strip(" ,.") or f"Item {number}"
            yield Heading("item", Span(match.start(), name.end), printed, number)


def _name_end(layout: Layout, start: int) -> int:
    """An item's name may run into a sentence: "Twin Rail Guns mounted on either side"."""
    text = layout.text
    limit = min(
        [start + _LONGEST_NAME, *(label.span.start for label in layout.labels_in(Span(start, start + _LONGEST_NAME)))]
    )
    line_end = text.string.find("\n", start, limit)
    if (
        line_end > 0
        and text.is_short(text.line_at(line_end).text)
        and _opens_anew(text.string[line_end + 1 : line_end + 50])
    ):
        limit = line_end
    if ending := _NAME_ENDS.search(text.string, start, limit):
        return ending.start()
    return max(text.string.rfind(" ", start, limit), start) if limit == start + _LONGEST_NAME else limit


def _opens_anew(below: str) -> bool:
    """In a narrow column, a name may wrap: "Short-Range Missile", then "Launchers (2):"."""
    if WEAPON.is_all_of(below.partition("\n")[0]):
        return False
    rest = _REST_OF_NAME.match(below)
    return below[:1].isupper() and not (rest and (rest[2] or WEAPON.find(rest[1])))


def find_run_ins(layout: Layout) -> Iterator[Heading]:
    """Only those that head labels of their own. "Punch: 1D6" is an item of a list, and "Habits:" an unknown label."""
    string = layout.text.string
    for match in _RUN_IN.finditer(string):
        span, name = Span(match.start(1), match.end()), match[1].strip()
        last, following = layout.label_before(span.start), layout.label_from(span.end)
        if not following or following.role not in OPENING_ROLES | {"purpose", "note"} or layout.holds_label(span):
            continue
        between = string[span.end : min(following.span.start, span.end + _LONGEST_DESCRIPTION)]
        first_item = re.sub(r"(?<=[—–])\n", " ", between.lstrip()).partition("\n")[0]
        is_a_part = last and last.role == "locations" and FIGURE.search(first_item)
        is_a_value = VALUE.match(between) or len(between) == _LONGEST_DESCRIPTION
        if is_a_part or is_a_value or name.endswith(("Note", "Notes")):
            continue
        if is_title_case(name) and not FIGURE.search(name) and not layout.is_mid_sentence(match.start()):
            yield Heading("run_in", span, name)
