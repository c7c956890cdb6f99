"""Adding what one row says to its entry."""

import re

from dcap.pipeline.common.keywords import fold
from dcap.pipeline.extract.columns import FIGURE_ROLES, choice
from dcap.pipeline.extract.lists.capacity_cells import add_capacities, one_figure
from dcap.pipeline.extract.lists.drafts import Draft
from dcap.pipeline.extract.lists.link_cells import add_links
from dcap.pipeline.extract.lists.row_cells import Cell, ListRow, YesNo
from dcap.pipeline.extract.lists.unclaimed_figures import account_for
from dcap.pipeline.extract.lists.weapon_cells import add_weapons
from dcap.pipeline.extract.values.stats import ENTRY_STATS, WEAPON_STATS, stat
from dcap.pipeline.extract.vocabulary import MONTHS
from dcap.schemas.book import Stat
from dcap.schemas.terms import ArmorTier, Hide, Kind

_MONTH = f"(?:{'|'.join(month[:3] for month in MONTHS)})[a-z]{{0,6}}"
# What a spreadsheet makes of "2-12", as it stores it and as it writes it out.
_DATE = re.compile(
    r"\d{4}([-/.])\d\d?\1\d\d?(?:[ T][\d:.]+)?|\d\d?([-/.])\d\d?\2(?:19|20)\d\d(?: [\d:]+)?|0\d([-/.])\d\d\3\d\d"
    rf"|\d\d?[-. ]+{_MONTH}(?:[-., ]+\d{{2,4}})?|{_MONTH}[-. ]+\d\d?(?:[-, ]+\d{{2,4}})?",
    re.IGNORECASE,
)
_A_DATE = "is a date, which a spreadsheet makes of a range such as 2-12. Type it as dice, such as 2D6."


def add_row(row: ListRow, draft: Draft) -> None:
    entry = draft.entry
    if row.is_ragged:
        message = "this row has more cells than the header. Put quotes round any cell that holds a separator."
        row.remark("error", "ragged-row", message)
    elif dates := [cell for cell in row.having(*FIGURE_ROLES, "frame") if _DATE.fullmatch(cell.text)]:
        row.remark("error", "bad-figure", f'the {dates[0].label} "{dates[0].text}" {_A_DATE}')
    elif row.table.is_a_chart:
        _add_warhead(row, draft)
    else:
        _describe(row, draft)
        add_links(row, entry)
        add_capacities(row, draft)
        armament = add_weapons(row, draft)
        armed = account_for(row, draft, armament)
        weapon = armament[0][0] if len(armament) == 1 and armament[0][0].name else None
        for cell in row.having(*ENTRY_STATS - {"level", "caliber"}):
            if cell not in armed and (cell.text != "0" or cell.role == "crew"):
                _add_stat(cell, weapon.stats if weapon and cell.role in WEAPON_STATS else entry.stats)


def finish(draft: Draft) -> None:
    """Fill in what only the table's title says, now that the rows have had their turn."""
    entry, table = draft.entry, draft.table
    sort: Kind | None = choice(table.sort, Kind)
    if not (entry.kind or entry.class_line):
        # No title or class line tells these kinds. For the others, an entry's own name may be more exact.
        if sort in ("spell", "creature", "character"):
            entry.kind = sort
        elif sort not in (None, "weapon") and draft.has_body:
            entry.class_line = table.sort
    if entry.kind == "spell" and draft.has_body:
        entry.kind = "magic_armor"
    if draft.is_a_spell:
        entry.level = None  # it is the spell's own, and not its caster's


def _add_warhead(row: ListRow, draft: Draft) -> None:
    draft.entry.kind = "weapon"
    for cell in row.having("mdc", "sdc"):
        cell.reading.pass_over(cell.span, "something else's capacity")
    account_for(row, draft, add_weapons(row, draft))


def _add_stat(cell: Cell, stats: list[Stat]) -> None:
    label = "A.R." if cell.role == "armor_rating" else cell.label[0].upper() + cell.label[1:]
    if all(stat.label != label for stat in stats):
        stats.append(stat(cell.reading, label, cell.span))


def _describe(row: ListRow, draft: Draft) -> None:
    entry = draft.entry
    given = {"kind": _kind(row), "hide": row.choice("hide", Hide), "armor_tier": row.choice("armor_tier", ArmorTier)}
    for name, value in (given | {"level": row.whole_number("level")}).items():
        if not (value == "weapon" and entry.kind and row["damage"]):  # the row is one of the entry's weapons
            row.set_once(entry, name, value)
    entry.class_line = entry.class_line or row["class"] or ("" if given["kind"] else row["kind"])
    entry.fields = sorted({*entry.fields, *(cell.role or "" for cell in row.having(*ENTRY_STATS))})
    is_about_one_item = draft.has_body and (row["weapon"] or row["location"])
    for cell in [] if is_about_one_item else row.having("note"):
        entry.evidence += cell.reading.body_evidence(cell.text)
    for cell in row.having("pe", "strength"):
        if figure := one_figure(row, cell, None):
            entry.attributes["PE" if cell.role == "pe" else "PS"] = figure


def _kind(row: ListRow) -> Kind | None:
    """Under "Kind" a cell must be a kind. Under "Type" it may be any class line."""
    is_power_armor = row.choice("is_power_armor", YesNo)
    if is_power_armor == "yes":
        return "power_armor"
    is_strict = any(fold(cell.label) == "kind" for cell in row.having("kind"))
    kind: Kind | None = (
        row.choice("kind", Kind) if is_strict else choice(row["kind"], Kind) or choice(row["class"], Kind)
    )
    return kind or ("body_armor" if is_power_armor else None)
