"""Telling what a list's columns and cells mean, as people type them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Any, get_args

from pipeline.common.keywords import fold
from pipeline.errors import UnreadableError
from pipeline.extract.values.lexer import unit_of
from pipeline.extract.vocabulary import COLUMN_ROLES, SYNONYMS
from schemas.terms import Unit

FIGURE_ROLES = frozenset({"mdc", "sdc", "hit_points", "damage", "part"})
LONGEST_HEADER = 80
_MOST_COLUMNS = 500
_SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class Column:
    header: str
    role: str | None
    unit: Unit | None


def header_columns(cells: list[str]) -> list[Column] | None:
    """The columns, if this row is a header: it has a name and a figure among them."""
    cells = [cell[:LONGEST_HEADER] for cell in cells]
    roles = list(map(_role, cells))
    if not FIGURE_ROLES & set(roles) or any(re.match(r"\d[\d,. ]*(?:$|[dD]\d|each)", cell) for cell in cells):
        return None
    if "name" not in roles:
        stand_in = next((role for role in ("weapon", "worn_armor", "model") if role in roles), None)
        if stand_in is None:
            return None
        roles[roles.index(stand_in)] = "name"
    if sum(map(bool, cells)) > _MOST_COLUMNS:
        raise UnreadableError(f"a table in it has more than {_MOST_COLUMNS} columns. Give each entry or weapon a row.")
    return [Column(cell, role, unit_of(cell)) for cell, role in zip(cells, roles, strict=True)]


@lru_cache(maxsize=4096)
def _role(header: str) -> str | None:
    return COLUMN_ROLES.get(fold(header)) or COLUMN_ROLES.get(fold(re.sub(r"\(.*\)|\d+$", "", header)))


def separator_in(lines: Iterable[str]) -> str | None:
    """What parts the cells of the first line that is a header."""
    for line in lines:
        splits = {each: header_columns(line.split(each)) for each in _SEPARATORS if each in line}
        if known := {each: sum(bool(column.role) for column in columns) for each, columns in splits.items() if columns}:
            return max(known, key=known.__getitem__)
    return None


def is_blank(cell: str) -> bool:
    return fold(cell) in SYNONYMS["nothing"] and "?" not in cell


def plain_number(cell: str) -> str:
    """Undo a spreadsheet's number formats: "80.00", "1 200", "1.2E+03". Anything else is left for the lexer."""
    if re.fullmatch(r"\d(?:[.,]\d{1,12})?[eE]\+?\d{1,2}", cell):
        return f"{Decimal(cell.replace(',', '.')).normalize():f}"
    return re.sub(r"(?<=\d)[.,]00?$|(?<=\d)[ '](?=\d{3}\b)", "", cell)


def choice(cell: str, term: Any) -> Any:
    """The value of a `Literal` term that a cell spells, or None."""
    spellings = _spellings(term)
    return spellings.get(fold(cell)) or spellings.get(fold(cell).removesuffix("s"))


@cache
def _spellings(term: Any) -> dict[str, Any]:
    return {form: value for value in reversed(get_args(term)) for form in SYNONYMS.get(value, {fold(value)})}


def advice(cell: str, term: Any) -> str:
    near = get_close_matches(cell[:LONGEST_HEADER].lower().replace(" ", "_"), get_args(term), n=1)
    return f"Did you mean {near[0]}?" if near else f"Use one of: {', '.join(get_args(term))}."
