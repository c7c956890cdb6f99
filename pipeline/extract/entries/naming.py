"""Naming a block: by its title or, where that is lost, by what its text calls it."""

import re

from dcap.pipeline.extract.entries.block import Block
from dcap.pipeline.extract.outline.ornaments import CREDIT, between_ornaments
from dcap.pipeline.extract.outline.title_features import (
    ARMS,
    MODEL_NUMBER,
    THINGS,
    could_name_a_machine,
    is_only_a_heading,
    topics,
)
from dcap.pipeline.extract.outline.titles import CAPITALISED, own_words
from dcap.pipeline.extract.text import Span
from dcap.pipeline.extract.values.reading import Reading
from dcap.pipeline.extract.vocabulary import BEFORE_A_KIND, BODY_PARTS, COMMON_SUBJECTS, FILLER, MINOR

_ACRONYM = re.compile(r"[^AEIOUY]+|.*[\d.].*|[IVX]+|APC|ATV|EBA|SAMAS|VTOL|USA|AP|LAW")
_STRAY_MARKS = re.compile(r"^[^\w\"“'.(\[+#]+|[ ,;&!/«]+$")
_NO_PART_OF_A_NAME = re.compile(
    r"""^(?-i:a\.k\.a)\.?[ ] | [\s,(—–-]+Quick[ ]Stats\)?$ | [\s,—–-]+\$\d[\d,.]*(?:[ ]\(per[ ].*\)|[ ]each)?$
    | [ ]?\((?:depicted|illustrated|pictured|see[ ]page)\b[^()]*\)\.?$""",
    re.IGNORECASE | re.VERBOSE,
)
_AROUND_A_MODEL = re.compile(r"(?P<kind>[A-Z][a-z][A-Za-z -]+?) (?P<model>[A-Z]{1,5}-\w+(?: \w+)? (?P<last>\w+))")
_SUBJECT = re.compile(
    rf"(?:(?:\b[Tt]he |(?<![^\s])(?!The ))({CAPITALISED})|\bThe ([a-z][a-z'-]{{3,}}))(?: \([^()]{{1,60}}\))?"
    r"(?: [a-z]+)? (?:is|are|was|has|have|can|will)\b"
)
_DESCRIPTION = 6000  # characters


def name_of(reading: Reading, block: Block) -> str:
    """Its title; or, with a warning, the best that its text offers."""
    title, start = block.title, block.span.start
    remedy = "Set or accept its name in corrections.toml."
    if not title.name or title.style == "subject":
        reading.remark(
            "warning", "no-title", f"no title was found above {reading.quote(Span(start, start + 25))}. {remedy}", start
        )
        first_words = " ".join(reading.text[Span(start, start + 80)].split()[:4])
        name = _by_its_text(reading, block)
        return name or _value_of(reading, block, "vehicle_type", "class") or f"Untitled ({first_words})"
    if better := _in_place_of_a_subheading(reading, block):
        message = f'its title may be "{title.name}" instead, which was taken for a subheading. {remedy}'
        reading.remark("warning", "no-title", message, start)
        return better
    if fuller := _fuller_title(reading, block):
        return tidy(fuller)
    is_one_of_a_list = not title.stands_alone and title.name.isalpha() and "a hand weapon" in topics(block.chapter)
    name = _in_printed_order(title.name) if title.style == "heading" else title.name
    return tidy(name) + f" ({tidy(block.chapter)})" * is_one_of_a_list


def _in_printed_order(heading: str) -> str:
    """OCR may give the lower of a heading's two lines first: "Power Armor K-20 Light"."""
    parts = _AROUND_A_MODEL.fullmatch(heading)
    if not (parts and BEFORE_A_KIND.is_all_of(parts["last"])):
        return heading
    ends_in_a_made_thing = (ARMS | {"armor", "a machine"}).intersection(topics(parts["kind"].rpartition(" ")[2]))
    return f"{parts['model']} {parts['kind']}" if ends_in_a_made_thing else heading


def _by_its_text(reading: Reading, block: Block) -> str:
    """What its first sentence or its "Model Type:" calls it. A bare model number gets its name too."""
    name = block.title.name or _value_of(reading, block, "model")
    if name and not (MODEL_NUMBER.search(name) and " " not in name):
        return name
    spoken = _most_spoken_of(reading, block)
    if name in spoken:
        return spoken
    return name if spoken in name or BODY_PARTS.find(spoken) else f"{name} {spoken}".strip()


def _in_place_of_a_subheading(reading: Reading, block: Block) -> str:
    """A title that was part of a picture is lost, and leaves "True Stats" or "Exclusive to the Navy" in its place."""
    name, model = block.title.name, _value_of(reading, block, "model")
    could_be_its_name = could_name_a_machine(name) or not model or "a value" in topics(model)
    if not could_be_its_name and own_words(name).isdisjoint(own_words(f"{model} {_most_spoken_of(reading, block)}")):
        return model
    return _most_spoken_of(reading, block) if is_only_a_heading(name) else ""


def _fuller_title(reading: Reading, block: Block) -> str:
    """Just above its stats, a block may have a line "Name:", or its title again with a model number or its kind."""
    name = block.title.name
    stats = block.fields[0].label.span.start if block.fields else block.span.start
    for later in (statement.title for statement in block.statements if statement.start < stats):
        if later and later.stands_alone and later.span.start >= block.title.span.end:
            shares_words = own_words(later.name) & own_words(name)
            is_named_so = reading.text[later.span].lower().startswith(("name:", "character name:"))
            is_no_name = ": " in name or not (shares_words or later.name in name)  # "Contest Entry: Orsk"
            below = reading.text[Span(later.span.end, block.span.end)]
            if (is_named_so and is_no_name) or (shares_words and _says_more(later.name, name, below)):
                return later.name
    return ""


def _says_more(later: str, name: str, below: str) -> bool:
    # The title has none, or stands over several models.
    gives_its_model_number = len(MODEL_NUMBER.findall(later)) == 1 != len(MODEL_NUMBER.findall(name))
    adds_its_kind = (
        "a machine" in topics(later) and THINGS.isdisjoint(topics(name)) and own_words(name) <= own_words(later)
    )
    first, _, family = later.partition(" ")  # "Marsh Trolls", below a chapter's "The Trolls"
    is_one_of_a_family = family == name.removeprefix("The ") and own_words(first) and below.count(first) > 2
    return bool(gives_its_model_number or adds_its_kind or is_one_of_a_family)


def _value_of(reading: Reading, block: Block, *roles: str) -> str:
    text = reading.text
    return next((text[text.paragraph(field.value)][:60].rstrip(".") for field in block.having(*roles)), "")


def _most_spoken_of(reading: Reading, block: Block) -> str:
    """The subject of its sentences that it uses most, if it uses it more than once."""
    words = reading.text[Span(block.span.start, min(block.span.end, block.span.start + _DESCRIPTION))]
    subjects = [match[1] or match[2].title() for match in _SUBJECT.finditer(words)]
    names = [name for name in subjects if own_words(name) and name.lower() not in FILLER]
    uses = {name: words.lower().count(name.lower()) for name in names if not COMMON_SUBJECTS.is_all_of(name)}
    return max((name for name in uses if uses[name] > 1), key=uses.__getitem__, default="")


def tidy(title: str) -> str:
    """Only the name, and not in capitals; model numbers and acronyms stay as they are."""
    _, name, _ = between_ornaments(CREDIT.sub("", _NO_PART_OF_A_NAME.sub("", title)))
    title = _STRAY_MARKS.sub("", name) or title
    if not title.isupper():
        return title
    words = re.sub(
        r"[\w.']+(?:-\d\w*)?", lambda word: word[0] if _ACRONYM.fullmatch(word[0]) else word[0].capitalize(), title
    )
    first, *rest = words.split()
    return " ".join([first, *(word.lower() if word.lower() in MINOR and len(word) > 1 else word for word in rest)])
