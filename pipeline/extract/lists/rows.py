"""One row of a list: its cells by role, each read with a remark if it is not what its column needs."""

import re
from typing import Any

from pipeline.common.keywords import Watchwords
from pipeline.extract.columns import Column, advice, choice, is_blank, plain_number
from pipeline.extract.formats.document import GridRow
from pipeline.extract.text import Line, Place, Span, Text
from pipeline.extract.values.quantities import quantities
from pipeline.extract.values.reading import Reading, as_capacity
from schemas.book import Figure, Remark
from schemas.terms import Severity, Unit

# A minus, as people and spreadsheets write one; an error; a date, which a spreadsheet makes of "2-12".
_NO_FIGURE = re.compile(r"^[='’]?[-–(] ?\.?\d|\d-$|^#|^\d+([-/.])\d\d?\1\d+\b|^\d\d?-[A-Z][a-z]{2}$")


class ListRow:
    def __init__(self, columns: list[Column], row: GridRow, watchwords: Watchwords) -> None:
        self.columns, self.cells, self.watchwords = columns, row.cells, watchwords
        self.place = Place(page=row.page, line=row.line)
        self.box = row.box
        self.remarks: list[Remark] = []
        self._filled = [(column, cell) for column, cell in zip(columns, row.cells, strict=False) if not is_blank(cell)]
        self._first = {column.role: cell for column, cell in reversed(self._filled)}
        if row.doubt:
            self.remark(
                "warning", "doubtful-figure", f"a figure in this row may be wrong: {row.doubt}. Check the book."
            )

    def __getitem__(self, role: str) -> str:
        return self._first.get(role, "")

    def having(self, *roles: str | None) -> list[tuple[Column, str]]:
        return [each for each in self._filled if each[0].role in roles]

    def remark(self, severity: Severity, code: str, message: str) -> None:
        self.remarks.append(Remark(severity=severity, code=code, message=message, **self.place))

    def reading(self, cell: str) -> tuple[Reading, Span]:
        text = Text([Line(" ".join(cell.split()), self.place["line"] or 0, self.place["page"])])
        return Reading(text, self.watchwords, self.remarks), Span(0, len(text.string))

    def choice(self, role: str, term: Any) -> Any:
        cell = self[role]
        value = choice(cell, term) if cell else None
        if cell and value is None:
            self.remark(
                "warning",
                "unknown-value",
                f'the {role} "{cell[:60]}" is not known, and was ignored. {advice(cell, term)}',
            )
        return value

    def whole_number(self, role: str) -> int | None:
        if not self[role]:
            return None
        match = re.fullmatch(r"x?(\d{1,6})(?:[.,]0+|st|nd|rd|th|x)?", plain_number(self[role]), re.IGNORECASE)
        if not match:
            self.remark("warning", "unknown-value", f'the {role} "{self[role]}" was ignored. Give a whole number.')
        return int(match[1]) if match else None

    def figure(self, column: Column, cell: str, unit: Unit | None) -> Figure | None:
        reading, span = self.reading(plain_number(cell))
        tokens = reading.tokens(span)
        found = [each for each in quantities(tokens, formulas=True) if each.percent or not each.measured]
        if not found or _NO_FIGURE.search(cell):
            message = f'the {column.header} "{cell[:60]}" is not a positive number or dice. Correct the cell.'
            self.remark("error", "bad-figure", message)
            return None
        figure = reading.figure(found[0], as_capacity(found[0].unit) or unit)
        if found[0].percent:
            figure.percent, figure.roll = found[0].roll.bonus, "0"
        if any(token.word not in ("each", "%", ".") for token in tokens[: found[0].first] + tokens[found[0].stop :]):
            self.remark("warning", "doubtful-figure", f'"{cell[:60]}" was read as {found[0].roll}. Check the cell.')
        return figure
