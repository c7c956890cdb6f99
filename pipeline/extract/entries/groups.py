"""Dividing a block between the entry itself and each of its weapons."""

from dataclasses import dataclass, field

from pipeline.extract.outline.blocks import Block
from pipeline.extract.outline.label import CAPACITY, IDENTITY
from pipeline.extract.outline.layout import Heading
from pipeline.extract.outline.sections import Field, Section
from pipeline.extract.text import Span
from pipeline.extract.vocabulary import WEAPON


@dataclass
class Group:
    """The part of a block that is about one weapon, or about the entry itself."""

    heading: Heading | None
    description: Span
    fields: list[Field] = field(default_factory=list)
    roles: set[str] = field(default_factory=set)
    keys: set[tuple[str, str]] = field(default_factory=set)

    def add(self, each: Field) -> None:
        self.fields.append(each)
        self.roles.add(each.role)
        self.keys.add(each.label.key)

    @property
    def start(self) -> int:
        return self.heading.span.start if self.heading else self.description.start

    def having(self, *roles: str) -> list[Field]:
        return [each for each in self.fields if each.role in roles]


def split_into_groups(block: Block) -> list[Group]:
    """The first group is the entry's own."""
    current = own = Group(None, block.sections[0].description)
    groups = [own]
    in_systems = in_summary = False
    for section in block.sections:
        if section.roles & (IDENTITY - CAPACITY):
            current = own
        elif not in_summary and _opens_group(block, section, current, in_systems):
            groups.append(current := Group(section.heading, section.description))
        for each in section.fields:
            in_summary = each.role == "summary" or (in_summary and each.role not in IDENTITY | {"weapon_systems"})
            lists_weapons = each.role == "weapons" and section.having("damage") and not in_systems
            if block.carries_weapons and (each.role == "weapon_systems" or (lists_weapons and not block.is_being)):
                in_systems = True
                groups.append(current := Group(None, each.value))
            elif not in_summary:
                current.add(each)
    return groups


def _opens_group(block: Block, section: Section, last: Group, in_systems: bool) -> bool:
    if section is block.sections[0] or section.heading is block.heading is not None:
        return False
    damage = section.having("damage")
    if not section.heading:
        return in_systems and any(each.label.key in last.keys for each in damage)
    is_a_caption = section.title and not WEAPON.find(section.title.name)
    if is_a_caption and last.heading and "damage" not in last.roles:
        return False
    if section.heading.style == "item":
        is_description = block.is_being and not last.fields and last.heading is None
        return bool(damage) or (block.carries_weapons and not is_description)
    return in_systems or (bool(damage) and (bool(last.roles & {"damage", "range"} or last.heading) or block.is_being))
