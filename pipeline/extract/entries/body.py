"""Reading what a block says of its own toughness: capacities, locations, force fields and worn armor."""

from dataclasses import dataclass, field

from pipeline.extract.entries.groups import Group
from pipeline.extract.entries.weapons import spell_text
from pipeline.extract.outline.blocks import Block, is_spell
from pipeline.extract.outline.sections import Field
from pipeline.extract.text import Span
from pipeline.extract.values.capacity import read_capacity
from pipeline.extract.values.locations import read_locations
from pipeline.extract.values.quantities import Quantity, quantities
from pipeline.extract.values.reading import Reading, as_capacity
from pipeline.extract.values.stats import stat
from pipeline.extract.vocabulary import HEALING, HURTING, MAIN_BODY, OTHER_WORLDS, PROTECTION
from schemas.book import Figure, Location, Stat
from schemas.terms import BEING_FIELDS, MACHINE_FIELDS


@dataclass
class Body:
    """`capacity` and `hit_points` are by variant, with "" for what all variants share."""

    capacity: dict[str, list[Figure]] = field(default_factory=dict)
    hit_points: dict[str, list[Figure]] = field(default_factory=dict)
    frame: Figure | None = None
    locations: list[Location] = field(default_factory=list)
    stats: list[Stat] = field(default_factory=list)

    @property
    def figures(self) -> list[Figure]:
        whole = [figure for each in [*self.capacity.values(), *self.hit_points.values()] for figure in each]
        return whole + [figure for location in self.locations for figure in location.capacity]


def read_body(reading: Reading, block: Block, groups: list[Group]) -> Body:
    body = Body()
    for group in groups:
        for position, each in enumerate(group.fields):
            if each.role == "locations":
                _read_list(reading, body, each, group.fields[position + 1 :])
            elif each.role in ("mdc", "sdc", "hit_points"):
                owner = each.label.qualifier or (group.heading.name if group.heading else "")
                _read_whole(reading, body, block, each, owner if body.figures else "")
            elif each.role == "frame":
                body.frame = next(iter(read_capacity(reading, each.value, "MDC").variants.get("", [])), None)
    for group in groups:
        for each in group.having("force_field", "worn_armor"):
            if body.figures and not (block.is_being and each.role == "worn_armor" and "yborg" not in each.label.name):
                _read_layer(reading, body, each.label.name, each.value)
    if not body.figures and is_spell(block.roles):
        _read_from_prose(reading, body, spell_text(reading, block))
    elif not body.figures and len(block.roles & (BEING_FIELDS | MACHINE_FIELDS)) > 1 and "locations" not in block.roles:
        _read_unlabelled(reading, body, groups[0])
    return body


def _read_unlabelled(reading: Reading, body: Body, group: Group) -> None:
    """Where no label gives a capacity, take the first M.D.C. figure among the stats, and say so."""
    for each in group.fields:
        for figure in quantities(reading.tokens(each.value)) if each.role not in ("aside", "worn_armor") else []:
            if figure.unit == "MDC" and not reading.is_claimed(figure.span):
                figure.doubt = 'it has no "M.D.C.:" label, and may belong to something else'
                body.capacity[""] = [reading.figure(figure, "MDC")]
                return


def _read_list(reading: Reading, body: Body, field: Field, following: list[Field]) -> None:
    notes_end = field.value.end
    for each in following:
        if each.role != "note":
            break
        notes_end = each.value.end
    unit = as_capacity(field.label.unit) or "MDC"
    if not field.label.unit:
        message = "its list of locations has no unit, and was read as M.D.C. Check the book."
        reading.remark("warning", "no-unit", message, field.label.span.start)
    locations, stats = read_locations(reading, field.value, unit, Span(field.value.start, notes_end))
    body.locations += locations
    body.stats += stats


def _read_whole(reading: Reading, body: Body, block: Block, field: Field, owner: str) -> None:
    words = reading.text[Span(field.value.start, min(field.value.end, field.value.start + 400))]
    main_body = MAIN_BODY.first(words)
    if main_body and not words[:1].isdigit() and any(char.isdigit() for char in words[main_body.end :][:8]):
        _read_list(reading, body, field, [])
        return
    capacity = read_capacity(reading, field.value, as_capacity(field.label.unit) or "SDC")
    figures = [figure for each in capacity.variants.values() for figure in each]
    is_worn = "hit_points" in block.roles and field.role == "mdc" and PROTECTION.find(f"{owner} {capacity.words}")
    is_elsewhere = field.role != "mdc" and "mdc" in block.roles and OTHER_WORLDS.find(capacity.words)
    body.locations += capacity.locations
    body.stats += capacity.stats
    if figures and figures[0].span and (is_worn or is_elsewhere):
        body.stats.append(stat(reading, "Armor" if is_worn else "Other worlds", Span(*figures[0].span)))
        if is_worn:
            body.stats[-1].figures = figures[:1]
    elif owner and figures:
        body.locations.append(Location(name=owner, capacity=figures[:1], page=figures[0].page, line=figures[0].line))
    else:
        target = body.hit_points if field.role == "hit_points" else body.capacity
        for variant, found in capacity.variants.items():
            target.setdefault(variant, []).extend(found)


def _read_layer(reading: Reading, body: Body, name: str, span: Span) -> None:
    """A force field or worn armor with a label of its own is a location, unless the list has it already."""
    found = quantities(reading.tokens(reading.text.paragraph(span)))
    layers = [each for each in found if each.unit == "MDC" or (each.first == 0 and not each.measured)]
    listed = {figure.roll for location in body.locations for figure in location.capacity}
    if layers and str(layers[0].roll) not in listed:
        figure = reading.figure(layers[0], as_capacity(layers[0].unit) or "MDC")
        body.locations.append(Location(name=name, capacity=[figure], page=figure.page, line=figure.line))


def _read_from_prose(reading: Reading, body: Body, span: Span) -> None:
    """The M.D.C. that a spell gives: "armor with 60 M.D.C.", "an M.D.C. of 10 per level"."""
    tokens = reading.tokens(span)
    given: list[Quantity] = []
    for figure in quantities(tokens, formulas=True):
        before = [token.word for token in tokens[max(figure.first - 5, 0) : figure.first]]
        unit_first = before[-1:] in (["of"], ["is"], [":"]) and any(
            "m.d.c" in word or "capacity" in word for word in before
        )
        is_capacity = figure.unit == "MDC" or (unit_first and not figure.measured)
        is_capacity = is_capacity and not HEALING.find(reading.text.sentence_before(figure.span.start))
        if is_capacity and not reading.is_claimed(figure.span) and not HURTING & set(before[-2:]):
            given.append(figure)
    if given:
        if not PROTECTION.find(reading.text[span]):
            given[0].doubt = "the spell may only mention it, and give no armor"
        body.capacity[""] = [reading.figure(given[0], "MDC")]
    for figure in given[1:]:
        if (figure.roll, figure.per_level) != (given[0].roll, given[0].per_level):
            reading.unused(Span(tokens[max(figure.first - 6, 0)].start, figure.span.end), figure.span)
