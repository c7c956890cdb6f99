"""Naming a block."""

import re
from itertools import takewhile

from pipeline.extract.outline.blocks import Block
from pipeline.extract.outline.label import IDENTITY
from pipeline.extract.outline.layout import is_title_case
from pipeline.extract.text import Span
from pipeline.extract.values.reading import Reading
from pipeline.extract.vocabulary import MINOR

_ACRONYM = re.compile(r"[^AEIOUY]+|.*[\d.].*|[IVX]+|APC|ATV|EBA|SAMAS|VTOL|USA|AP|LAW")


def name_of(reading: Reading, block: Block) -> str:
    """Its title; or, with a warning, the best that its text offers."""
    description = block.sections[0].description
    if block.heading and block.heading.is_a_guess:
        message = "its name is a guess, since its page is all on one line. Set or accept it in corrections.toml."
        reading.remark("warning", "no-title", message, block.heading.span.start)
    is_an_item = block.heading is not None and block.heading.style == "item"
    is_far_above = (
        "\n\n" in reading.text.string[description.start : description.end] or description.end - description.start > 400
    )
    is_borrowed = is_an_item and is_far_above and bool(block.roles & IDENTITY)
    if block.heading and not is_borrowed:
        is_one_of_a_list = block.sections[0].fields and block.sections[0].fields[0].label.is_implied and block.chapter
        needs_its_list = (
            is_one_of_a_list
            and block.heading.style == "run_in"
            and "damage" in block.roles
            and " " not in block.heading.name
        )
        return tidy(block.heading.name) + f" ({tidy(block.chapter)})" * bool(needs_its_list)
    text, first = reading.text, block.sections[0]
    labels = [each.label for each in first.fields]
    if labels and labels[0].qualifier:
        return tidy(labels[0].qualifier)
    start = labels[0].span.start if labels else first.start
    just_before = re.split(r"[.:\n]\s|\n", text.string[max(start - 70, 0) : start].rstrip())[-1].strip()
    named = [
        text[text.paragraph(each.value)][:60].rstrip(".") for each in block.having("model", "vehicle_type", "class")
    ]
    if text.string[start - 1 : start] == " " and just_before and is_title_case(just_before):
        named.insert(0, just_before)
    above = text.string[max(start - 1500, 0) : start].split("\n")[1:]
    above = list(takewhile(lambda line: ":" not in line, reversed(above)))
    named += [line for line in above if len(line) < 60 and line[-1:].isalnum() and is_title_case(line)]
    name = next(filter(None, named), f"Untitled ({' '.join(text[Span(start, start + 80)].split()[:4])})")
    message = f"no title was found above {reading.quote(Span(start, start + 25))}. Set its name in corrections.toml."
    reading.remark("warning", "no-title", message, start)
    return name


def tidy(title: str) -> str:
    """A title in capitals, in ordinary case; model numbers and acronyms stay as they are."""
    if not title.isupper():
        return title
    words = re.sub(
        r"[\w.']+(?:-\d\w*)?", lambda word: word[0] if _ACRONYM.fullmatch(word[0]) else word[0].capitalize(), title
    )
    first, *rest = words.split()
    return " ".join([first, *(word.lower() if word.lower() in MINOR and len(word) > 1 else word for word in rest)])
