"""From a table's rows to entries. Rows with one name build one entry."""

import re

from pipeline.common.keywords import Watchwords, fold
from pipeline.errors import UnreadableError
from pipeline.extract.columns import FIGURE_ROLES, Column, header_columns
from pipeline.extract.formats.document import Grid
from pipeline.extract.harvest import Harvest
from pipeline.extract.lists.filling import Armory, add_row
from pipeline.extract.lists.rows import ListRow
from pipeline.extract.lists.transcribing import transcribe
from schemas.book import Entry, Remark
from schemas.terms import Severity
from schemas.transcript import Passage

_NO_HEADER = 'has no header row. Name one column "Name" and another "M.D.C.", "S.D.C." or "Damage".'
_FIGURE = re.compile(r"[\d,]+(?:[dD]\d.*| each)?")


def read_lists(grids: list[Grid], watchwords: Watchwords, harvest: Harvest) -> None:
    if not any(header_columns(row.cells) for grid in grids for row in grid.rows):
        raise UnreadableError(f"it {_NO_HEADER}")
    by_name: dict[str, Entry] = {}
    armory: Armory = {}
    passages: dict[int, Passage] = {}
    read: list[tuple[ListRow, Passage]] = []
    remarks = harvest.remarks
    for grid in grids:
        where = f'sheet "{grid.name}": ' * (len(grids) > 1)
        entry: Entry | None = None
        rows = _rows(grid, watchwords)
        for row in rows:
            entry = _entry_for(row, entry, by_name, grid.name)
            if entry and id(entry) not in passages:
                harvest.add(entry, passages.setdefault(id(entry), Passage()))
            if entry:
                add_row(row, entry, armory)
            read.append((row, passages.get(id(entry)) or Passage()))
            (entry.remarks if entry else remarks).extend(_in(where, each) for each in row.remarks)
        remarks += [_in(where, each) for each in _unused_columns(rows)]
        if not rows and any(_FIGURE.fullmatch(cell) for row in grid.rows for cell in row.cells):
            remarks.append(Remark(severity="warning", code="no-header", message=f'sheet "{grid.name}" {_NO_HEADER}'))
    transcribe(read, harvest.transcript)


def _rows(grid: Grid, watchwords: Watchwords) -> list[ListRow]:
    """The rows under a header. A sheet may hold several tables, and titles above them."""
    rows = []
    columns: list[Column] | None = None
    for each in grid.rows:
        if header := header_columns(each.cells):
            columns = header
        elif columns and any(each.cells):
            rows.append(ListRow(columns, each, watchwords))
    return rows


def _in(where: str, remark: Remark) -> Remark:
    return remark.model_copy(update={"message": where + remark.message})


def _unused_columns(rows: list[ListRow]) -> list[Remark]:
    remarks: dict[str, Remark] = {}
    for row in rows:
        for column, cell in row.having(None):
            severity: Severity = "warning" if _FIGURE.match(cell) else "note"
            if column.header not in remarks or (severity, remarks[column.header].severity) == ("warning", "note"):
                message = f'the column "{column.header}" was not used. Rename it, if it should count.'
                remarks[column.header] = Remark(severity=severity, code="unused-column", message=message, **row.place)
    return list(remarks.values())


def _entry_for(row: ListRow, last: Entry | None, by_name: dict[str, Entry], sheet: str) -> Entry | None:
    name = " ".join(row["name"].split())
    has_figure = any(row[role] for role in FIGURE_ROLES)
    if not name:
        # A merged cell leaves the name blank on an entry's later rows.
        if last and (row["location"] or row["weapon"]):
            return last
        if has_figure:
            row.remark("error", "no-name", "this row has a figure but no name. Give it one.")
        return None
    is_caption = not has_figure and sum(map(bool, row.cells)) == 1
    if fold(name) in ("total", "totals", "sum", "grandtotal") or is_caption:
        message = f'"{name[:60]}" was taken for a caption or a total. If it is an entry, give it a figure.'
        row.remark("warning" if is_caption and not name.startswith("#") else "note", "skipped-row", message)
        return None
    entry = by_name.get(name.casefold())
    gives_a_body = (row["mdc"] or row["sdc"]) and not row["location"]
    is_a_namesake = entry is not None and entry.chapter != sheet and entry.capacity and gives_a_body
    if entry is None or is_a_namesake:
        entry = by_name[name.casefold()] = Entry(name=name, chapter=sheet, **row.place)
    return entry
