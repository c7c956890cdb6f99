"""Reporting passages that look like a stat block and gave no entry."""

import re
from collections.abc import Iterator

from pipeline.extract.outline.sections import Section
from pipeline.extract.text import BULLETS, Span, Text
from pipeline.extract.vocabulary import ARMOR, HAND_HELD, HARMLESS, WEAPON
from schemas.book import Remark

_FIGURE = r"(?:\d+[Dd]\d+[x\d+ ]*|\d[\d,]* ?)"
_LISTED = re.compile(
    rf"(?:^[*{BULLETS} ]{{0,5}}|(?<=[a-z]\. ))"
    rf"(?:Main Body\s?[—–:-]*\s?\d+|[A-Z][^:\n.]{{2,45}}(?::|\s[—–]) {_FIGURE}\s?[MS]\.?D[.C]*"
    r"|[A-Z][^:\n.]{2,45}\(\d+\) [—–]\s[\d,]+ each)",
    re.MULTILINE,
)
_CAPACITY = re.compile(r"\d+ M\.D\.C\.|M\.D\.C\.(?: of| is)? \d+")
_HURTS = re.compile(r"\b(?:inflict|do|doe|caus)(?:s|es|ing)?\s[\dlI] ?D\d\w*(?=\s(?:[MS]\.D|damage|points))")
_MOST_QUOTED = 8


def find_strays(text: Text, sections: list[Section]) -> Iterator[Remark]:
    title = ""
    for section in sections:
        title = section.title.name if section.title else title
        if spans := _suspects(text, section):
            heading = section.heading.name if section.heading else title
            quoted = ", ".join(f'"{text[span][:60]}"' for span in spans[:_MOST_QUOTED])
            message = (
                f"{heading or 'A passage'} looks like a stat block ({quoted}), but gave no entry. To convert it, "
                "add it in corrections.toml."
            )
            yield Remark(severity="warning", code="no-entry", message=message, **text.place(spans[0].start))


def _suspects(text: Text, section: Section) -> list[Span]:
    spans = [Span(*listed.span()) for listed in _LISTED.finditer(text.string, section.start, section.end)]
    if section.title and ARMOR.find(section.title.name) and section.title.name.count(" ") > 1 and not spans:
        spans += [Span(*figure.span()) for figure in _CAPACITY.finditer(text.string, *section.description)][:1]
    if section.title and section.roles & {"energy", "duration"} and not spans:
        spans += [Span(*hurt.span()) for hurt in _HURTS.finditer(text.string, section.start, section.end)][:1]
    is_a_gun = section.title and (WEAPON.find(section.title.name) or HAND_HELD.find(section.title.name))
    if is_a_gun and {"range", "payload"} <= section.roles and "damage" not in section.roles:
        spans.append(section.having("payload")[0].label.span)
    for each in section.having("damage", "mdc"):
        value = text.paragraph(each.value)
        has_company = len(section.fields) > 1 or len(text[value]) < 30
        if each.label.unit in ("MD", "MDC") and has_company and not HARMLESS.find(text[value]):
            spans.append(Span(each.label.span.start, value.end))
    return spans
