"""What every format is read into: lines for the stat block parser, and tables for the list reader."""

from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from pipeline.common.keywords import fold
from pipeline.extract.columns import header_columns
from pipeline.extract.formats.table_lines import stat_lines, weapon_lines
from pipeline.extract.text import Box, Line
from pipeline.extract.vocabulary import LABEL_ROLES, MAIN_BODY
from schemas.book import Remark

_LONGEST_BLOCK = 80  # lines


class GridRow(NamedTuple):
    cells: list[str]
    line: int
    page: int | None = None
    doubt: str = ""
    """Why a figure in this row may be wrong."""
    box: Box | None = None


class Grid(NamedTuple):
    name: str
    rows: list[GridRow]


@dataclass
class Document:
    lines: list[Line] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    printed_pages: dict[int, int] = field(default_factory=dict)
    """The number printed on each page of a PDF."""
    ocr_pages: list[int] = field(default_factory=list)
    blank_pages: list[int] = field(default_factory=list)
    """The pages that gave no text: art, and scans or damaged pages that were left out."""
    page_count: int = 0

    def add_table(self, rows: list[GridRow]) -> None:
        """Add a table that stands after the lines so far. It is a list of entries, or else part of a stat block."""
        rows = [row for row in rows if any(row.cells)]
        above = next((line.text for line in reversed(self.lines) if line.text), "")
        header = find_header(rows)
        if header is None:
            is_headed = LABEL_ROLES.get(fold(above)) == "locations"
            for row, texts in zip(rows, stat_lines([row.cells for row in rows], is_headed=is_headed), strict=True):
                self._add(row, texts)
        elif self._awaits_weapons(above):
            columns = header_columns(rows[header].cells) or []
            for number, row in enumerate(rows[header + 1 :], start=1):
                self._add(row, weapon_lines(number, columns, row.cells))
        else:
            self.grids.append(Grid(above if len(above) < 60 else "", rows))

    def _awaits_weapons(self, above: str) -> bool:
        """Under a mere "Weapons", a table is a machine's own only if no title has come since its locations."""
        role = LABEL_ROLES.get(fold(above))
        if role != "weapons":
            return role == "weapon_systems"
        earlier = [line for line in self.lines[-_LONGEST_BLOCK:] if line.text][:-1]
        since_title = takewhile(lambda line: not line.is_heading or fold(line.text) in LABEL_ROLES, reversed(earlier))
        return any(MAIN_BODY.find(line.text) for line in since_title)

    def _add(self, row: GridRow, texts: list[str]) -> None:
        self.lines += [Line(" ".join(text.split()), row.line, row.page, row.doubt, box=row.box) for text in texts]


def find_header(rows: list[GridRow]) -> int | None:
    """Which row heads the table, if it is a list of entries or weapons."""
    return next((index for index, row in enumerate(rows[:3]) if header_columns(row.cells)), None)
