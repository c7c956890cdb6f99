"""From lines to entries: the one stat block parser, which every reader of running text feeds."""

from collections.abc import Sequence
from functools import partial

from pipeline.common.cores import on_all_cores
from pipeline.common.keywords import Watchwords
from pipeline.extract.entries.audit import audit, extent
from pipeline.extract.entries.body import Body, read_body
from pipeline.extract.entries.groups import Group, split_into_groups
from pipeline.extract.entries.naming import name_of, tidy
from pipeline.extract.entries.strays import find_strays
from pipeline.extract.entries.variants import variants
from pipeline.extract.entries.weapons import read_weapons
from pipeline.extract.harvest import Harvest
from pipeline.extract.outline.blocks import Block, find_blocks, is_spell
from pipeline.extract.outline.label import CAPACITY
from pipeline.extract.outline.sections import find_sections
from pipeline.extract.text import Line, Span, Text
from pipeline.extract.values.reading import Reading
from pipeline.extract.values.stats import (
    ENTRY_STATS,
    WEAPON_STATS,
    read_attacks_per_melee,
    read_attributes,
    read_level,
    read_level_in_passing,
    read_regeneration,
    read_stats,
)
from pipeline.extract.vocabulary import NOT_ENTRIES
from schemas.book import Entry
from schemas.terms import MACHINE_FIELDS
from schemas.transcript import Passage, Transcript

_DESCRIBE_THE_BODY = (
    *CAPACITY,
    "attributes",
    "abilities",
    "size",
    "note",
    "armor_rating",
    "description",
    "alignment",
    "horror_factor",
    "weight",
)


def read_entries(lines: Sequence[Line], watchwords: Watchwords) -> Harvest:
    """The entries, and remarks on the passages that look like stat blocks and gave none."""
    text = Text(lines)
    sections = find_sections(text)
    harvest = Harvest(Transcript(text.string, text.placed_lines()))
    used: set[int] = set()
    blocks = list(find_blocks(text, sections))
    read = on_all_cores(partial(_read_block, text, watchwords), blocks, at_a_time=20)
    for block, (entries, passage) in zip(blocks, read, strict=True):
        for entry in entries:
            harvest.add(entry, passage)
        if entries:
            used |= {section.start for section in [*block.introduction, *block.sections]}
    harvest.remarks += find_strays(text, [section for section in sections if section.start not in used])
    return harvest


def _read_block(text: Text, watchwords: Watchwords, block: Block) -> tuple[list[Entry], Passage]:
    reading = Reading(text, watchwords)
    entries = _entries_in(reading, block)
    start, end = extent(block)
    marks = sorted(reading.marks.values())
    return entries, Passage([(start, max([end, *(mark.end for mark in marks)]))], marks)


def _entries_in(reading: Reading, block: Block) -> list[Entry]:
    text = reading.text
    groups = split_into_groups(block)
    stats = Span(block.sections[0].description.end, min(block.sections[-1].end, block.last_field_end + 1500))
    healing = read_regeneration(reading, stats)
    body = read_body(reading, block, groups)
    weapons = read_weapons(reading, block, groups)
    has_damage = any(each.takes_missiles or any(attack.damage for attack in each.attacks) for each in weapons)
    if _describes_a_class(block) or not (
        body.figures or _should_have_a_body(block) or (has_damage and not block.is_being)
    ):
        return []
    class_lines = [
        text[text.paragraph(each.value)][:120].rstrip(".") for each in groups[0].having("class", "vehicle_type")
    ]
    if block.heading and block.heading.style == "run_in":
        class_lines += [tidy(each.title.name) for each in block.introduction if each.title]
    entry = Entry(
        name=name_of(reading, block),
        class_line="; ".join(class_lines),
        chapter=tidy(block.chapter),
        fields=sorted({each.role for each in groups[0].fields}),
        frame=body.frame,
        locations=body.locations,
        weapons=weapons,
        level=read_level(reading, block.having("level", "occupation", "class")),
        **text.place(block.heading.span.start if block.heading else block.sections[0].start),
    )
    described = [each.description for each in [*block.introduction, block.sections[0]]] if block.is_being else []
    about_it = [each.value for each in groups[0].having(*_DESCRIBE_THE_BODY)]
    entry.evidence = reading.body_evidence(" ".join(text[span] for span in [*described, *about_it]))
    _add_stats(reading, block, groups, body, entry)
    if entry.level is None and entry.attributes and all(each.roll.isdigit() for each in entry.attributes.values()):
        entry.level = read_level_in_passing(
            reading, Span(block.sections[0].start, block.having("attributes")[0].value.start)
        )
    entry.stats += healing
    audit(reading, block, groups, entry)
    entry.remarks = reading.remarks
    return variants(entry, body)


def _describes_a_class(block: Block) -> bool:
    """An O.C.C. or a table of combat training says how to roll up a character. Its figures are nobody's stats."""
    title = block.heading.name.replace(":", "") if block.heading else ""
    return bool(NOT_ENTRIES.find(title)) and not block.roles & {"attributes", "locations", "cost"}


def _should_have_a_body(block: Block) -> bool:
    """Such a block is kept even without a figure, so that validation can say what is missing."""
    is_machine = len(block.roles & MACHINE_FIELDS) > 1 or "locations" in block.roles
    return is_machine or ({"alignment", "attributes"} <= block.roles and not is_spell(block.roles))


def _add_stats(reading: Reading, block: Block, groups: list[Group], body: Body, entry: Entry) -> None:
    later = [each for group in groups[1:] for each in group.fields if each.role not in WEAPON_STATS]
    later = [each for each in later if block.is_being or each.role in ("crew", "speed")]
    layers = {location.name for location in body.locations}
    stats = [each for each in read_stats(reading, groups[0].fields + later, ENTRY_STATS) if each.label not in layers]
    used = {figure.attribute for figure in body.figures if figure.attribute} | ({"PE"} if entry.level else set())
    if any(attack.reference for weapon in entry.weapons for attack in weapon.attacks):
        used.add("PS")
    for each in block.having("attributes")[:1]:
        entry.attributes, shown = read_attributes(reading, each.value, used)
        stats = shown + stats
    if "attacks" not in block.roles:
        stats += read_attacks_per_melee(reading, block.having("combat", "attributes", *CAPACITY))
    elsewhere = [each.text for each in body.stats if each.label == "Other worlds"]
    stats += [each for each in body.stats if each.label != "Other worlds"]
    stats += [each.model_copy(update={"text": ", ".join(elsewhere)}) for each in body.stats if each.text in elsewhere][
        :1
    ]
    entry.stats = stats
