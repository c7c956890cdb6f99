"""Reading the cells that hold weapons and their damage."""

from dcap.pipeline.common.calibers import with_unit
from dcap.pipeline.extract.columns import choice
from dcap.pipeline.extract.lists.drafts import Draft
from dcap.pipeline.extract.lists.row_cells import Cell, ListRow
from dcap.pipeline.extract.values.blasts import blast_radius
from dcap.pipeline.extract.values.damage import read_damage
from dcap.pipeline.extract.values.reading import as_damage
from dcap.pipeline.extract.vocabulary import MISSILE, VARIES
from dcap.schemas.book import Attack, Weapon
from dcap.schemas.terms import Ammo, Fire, StandardClass, Unit

Armament = list[tuple[Weapon, list[Attack]]]
"""The weapons of one row, each with the attacks that the row gave it."""


def add_weapons(row: ListRow, draft: Draft) -> Armament:
    armament = []
    for name, cells in _weapons_in(row):
        weapon = draft.weapon(name, row)
        weapon.evidence += row.attack_evidence(" | ".join(cell.text for cell in row.having("note")))
        if not (draft.has_body or row.attack_evidence(row["name"])):
            weapon.evidence += row.attack_evidence(row.table.title)
        attacks = [attack for cell in cells for attack in _attacks_in(row, cell, weapon, draft)]
        attacks = attacks if cells else [Attack(reference="nothing", **row.place)]
        for attack in attacks:
            _describe(row, attack)
        weapon.attacks += attacks
        armament.append((weapon, attacks))
    return armament


def damage_unit(row: ListRow, cell: Cell) -> Unit | None:
    """A row's unit overrules a header's, unless each unit has a column of its own."""
    has_rivals = len({column.unit for column in row.table.columns if column.role == "damage"}) > 1
    own = cell.column.unit
    return as_damage((own if has_rivals else None) or row.unit or own or row.table.unit)


def _weapons_in(row: ListRow) -> list[tuple[str, list[Cell]]]:
    """Each weapon's name and damage cells. Where the columns repeat, damage goes with the weapon on its left."""
    names, cells = row.having("weapon"), row.having("damage")
    if len(names) < 2:
        return [(row["weapon"], cells)] if names or cells else []
    weapons: list[tuple[str, list[Cell]]] = [("", [])]
    for cell in row.having("weapon", "damage"):
        if cell.role == "weapon":
            weapons.append((cell.text, []))
        else:
            weapons[-1][1].append(cell)
    return [weapon for weapon in weapons if any(weapon)]


def _attacks_in(row: ListRow, cell: Cell, weapon: Weapon, draft: Draft) -> list[Attack]:
    subject = cell.column.subject or row["missile_type"] or (row["name"] if row.table.is_a_chart else "")
    attacks = read_damage(cell.reading, cell.span, damage_unit(row, cell))
    for attack in attacks:
        attack.mode = ", ".join(filter(None, [subject.rstrip("* "), attack.mode]))
        attack.evidence += row.attack_evidence(subject)
    if attacks:
        return attacks
    if VARIES.find(cell.text) and MISSILE.find(f"{cell.text} {weapon.name} {draft.entry.name}"):
        weapon.takes_missiles = True
        return []
    return [Attack(reference=cell.text[:80], evidence=row.attack_evidence(cell.text), **row.place)]


def _describe(row: ListRow, attack: Attack) -> None:
    attack.mode = attack.mode or row["mode"]
    # Any other class may be one of the user's own, which only validation knows.
    attack.weapon_class = choice(row["weapon_class"], StandardClass) or row["weapon_class"][:60] or None
    attack.fire = row.choice("fire", Fire)
    attack.caliber = with_unit(row["caliber"], is_a_cannon=any(figure.unit == "MD" for figure in attack.damage))
    attack.ammo = row.choice("ammo", Ammo)
    attack.blast_radius_ft = attack.blast_radius_ft or _blast_radius(row)


def _blast_radius(row: ListRow) -> float | None:
    cell = row["blast"]
    radius = blast_radius(f"radius {cell} ft") if cell else None
    if cell and radius is None:
        row.remark("warning", "unknown-value", f'the blast radius "{cell[:60]}" was ignored. Give it in feet.')
    return radius
