"""Adding what one row says to its entry."""

import re
from typing import Literal

from pipeline.common.calibers import with_unit
from pipeline.common.keywords import fold
from pipeline.extract.columns import Column, choice
from pipeline.extract.lists.rows import ListRow
from pipeline.extract.values.attacks import blast_radius
from pipeline.extract.values.damage import read_damage
from pipeline.extract.values.lexer import unit_of
from pipeline.extract.values.quantities import quantities
from pipeline.extract.values.reading import as_damage
from pipeline.extract.values.stats import ENTRY_STATS, WEAPON_STATS, stat
from pipeline.extract.vocabulary import MISSILE, VARIES
from schemas.book import Attack, Entry, Figure, Location, Weapon
from schemas.terms import Ammo, ArmorTier, Facing, Fire, Hide, Kind, Unit, WeaponClass

YesNo = Literal["yes", "no"]
Armory = dict[tuple[int, str], Weapon]
"""Each weapon so far, by its entry's `id` and its name."""


def add_row(row: ListRow, entry: Entry, armory: Armory) -> None:
    if any(row.cells[len(row.columns) :]):
        message = "this row has more cells than the header. Put quotes round any cell that holds a separator."
        row.remark("error", "ragged-row", message)
        return
    _describe(row, entry)
    _add_capacity(row, entry)
    weapons = [_add_attacks(row, entry, _weapon(row, entry, name, armory), cells) for name, cells in _armament(row)]
    for column, cell in row.having(*ENTRY_STATS - {"level", "caliber"}):
        is_the_weapons = len(weapons) == 1 and weapons[0].name and column.role in WEAPON_STATS
        stats = weapons[0].stats if is_the_weapons else entry.stats
        label = "A.R." if column.role == "armor_rating" else column.header[0].upper() + column.header[1:]
        if all(each.label != label for each in stats):
            reading, span = row.reading(cell)
            stats.append(stat(reading, label, span))


def _describe(row: ListRow, entry: Entry) -> None:
    given = {"kind": _kind(row), "hide": row.choice("hide", Hide), "armor_tier": row.choice("armor_tier", ArmorTier)}
    for name, value in (given | {"level": row.whole_number("level")}).items():
        if getattr(entry, name) is None:
            setattr(entry, name, value)
        elif value not in (None, getattr(entry, name)) and not (value == "weapon" and row["damage"]):
            message = f"its {name} is {value} here, but {getattr(entry, name)} above, which was used. Make them agree."
            row.remark("warning", "two-values", message)
    entry.class_line = entry.class_line or row["class"] or ("" if given["kind"] else row["kind"])
    entry.fields = sorted({*entry.fields, *(column.role or "" for column, _ in row.having(*ENTRY_STATS))})
    if note := row["note"]:
        entry.evidence += row.reading("")[0].body_evidence(note)
    for column, cell in row.having("pe", "strength"):
        if figure := row.figure(column, cell, None):
            entry.attributes["PE" if column.role == "pe" else "PS"] = figure


def _kind(row: ListRow) -> Kind | None:
    """Under "Kind" a cell must be a kind. Under "Type" it may be any class line."""
    is_power_armor = row.choice("is_power_armor", YesNo)
    if is_power_armor == "yes":
        return "power_armor"
    is_strict = any(fold(column.header) == "kind" for column, _ in row.having("kind"))
    kind: Kind | None = (
        row.choice("kind", Kind) if is_strict else choice(row["kind"], Kind) or choice(row["class"], Kind)
    )
    return kind or ("body_armor" if is_power_armor else None)


def _add_capacity(row: ListRow, entry: Entry) -> None:
    figures: list[Figure] = []
    for column, cell in row.having("mdc", "sdc", "hit_points", "frame", "part"):
        unit: Unit = "SDC" if column.role in ("sdc", "hit_points") else "MDC"
        means_none = cell == "0" and len(row.having("mdc", "sdc", "damage")) > 1
        if means_none or not (figure := row.figure(column, cell, unit)):
            continue
        if column.role == "hit_points":
            entry.hit_points = figure
        elif column.role == "frame":
            entry.frame = figure
        elif column.role == "part":
            entry.locations.append(Location(name=column.header, capacity=[figure], **row.place))
        else:
            figures.append(figure)
    if not row["location"]:
        entry.capacity += figures
    elif figures:
        counted = re.fullmatch(r"(.+?) ?\((\d{1,4})\)", row["location"])
        name, count = (counted[1], int(counted[2])) if counted else (row["location"], 1)
        count = given if (given := row.whole_number("count")) is not None else count
        facing = row.choice("facing", Facing)
        entry.locations.append(Location(name=name, count=count, capacity=figures, facing=facing, **row.place))
    else:
        row.remark("warning", "unread-location", f'"{row["location"]}" has no figure. Fill in the cell.')


def _armament(row: ListRow) -> list[tuple[str, list[tuple[Column, str]]]]:
    """Each weapon's name and damage cells. Where the columns repeat, damage goes with the weapon on its left."""
    names, cells = row.having("weapon"), row.having("damage")
    if len(names) < 2:
        return [(row["weapon"], cells)] if names or cells else []
    armament: list[tuple[str, list[tuple[Column, str]]]] = [("", [])]
    for column, cell in row.having("weapon", "damage"):
        if column.role == "weapon":
            armament.append((cell, []))
        else:
            armament[-1][1].append((column, cell))
    return [each for each in armament if any(each)]


def _weapon(row: ListRow, entry: Entry, name: str, armory: Armory) -> Weapon:
    if (id(entry), name) not in armory:
        entry.weapons.append(armory.setdefault((id(entry), name), Weapon(name=name, **row.place)))
    return armory[id(entry), name]


def _add_attacks(row: ListRow, entry: Entry, weapon: Weapon, cells: list[tuple[Column, str]]) -> Weapon:
    if note := row["note"]:
        weapon.evidence += row.reading("")[0].attack_evidence(note)
    attacks = [] if cells else [Attack(reference="nothing", **row.place)]
    for column, cell in cells:
        found = _attacks_in(row, cell, _unit(row) or column.unit)
        if not found and VARIES.find(cell) and MISSILE.find(f"{cell} {weapon.name} {entry.name}"):
            weapon.takes_missiles = True
        else:
            attacks += found or [
                Attack(reference=cell[:80], evidence=row.reading("")[0].attack_evidence(cell), **row.place)
            ]
    for attack in attacks:
        attack.mode = attack.mode or row["mode"]
        attack.weapon_class, attack.fire = row.choice("weapon_class", WeaponClass), row.choice("fire", Fire)
        attack.caliber = with_unit(row["caliber"], is_a_cannon=any(each.unit == "MD" for each in attack.damage))
        attack.ammo = row.choice("ammo", Ammo)
        attack.blast_radius_ft = attack.blast_radius_ft or _blast_radius(row)
    weapon.attacks += attacks
    return weapon


def _blast_radius(row: ListRow) -> float | None:
    cell = row["blast"]
    radius = blast_radius(f"radius {cell} ft") if cell else None
    if cell and radius is None:
        row.remark("warning", "unknown-value", f'the blast radius "{cell[:60]}" was ignored. Give it in feet.')
    return radius


def _unit(row: ListRow) -> Unit | None:
    unit = as_damage(unit_of(row["unit"]))
    if row["unit"] and not unit:
        row.remark("warning", "unknown-value", f'the unit "{row["unit"]}" was ignored. Use MD or SDC.')
    by_answer: dict[str, Unit] = {"yes": "MD", "no": "SDC"}
    return unit or by_answer.get(row.choice("is_mega", YesNo))


def _attacks_in(row: ListRow, cell: str, unit: Unit | None) -> list[Attack]:
    reading, span = row.reading(cell)
    attacks = read_damage(reading, span, unit)
    for figure in quantities(reading.tokens(span)) if attacks else []:
        if not (figure.measured or reading.is_claimed(figure.span)):
            reading.unused(span, figure.span)
    return attacks
