"""Looking a workbook over before it is read. A few bytes can stand for a far-off cell or a million repeats."""

import io
import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, iterparse
from zipfile import BadZipFile, ZipFile

from pipeline.errors import UnreadableError

DAMAGED = "it is damaged, cut short or not a workbook. Save it again."
_LARGEST_MB = 200
_BYTES_TO_A_CELL = 10
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_SPACES = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}c"
# The reader would set room aside on their word.
_SIZE_HINT = re.compile(rb"""\suniqueCount\s*=\s*["']\d*["']|<dimension\b[^<>]*/>""")
# The reader takes both for empty cells, so they are given to it as text.
_ERROR_CELL = re.compile(rb'(<c\b[^<>]* t=)"e"')
_UNCALCULATED_CELL = re.compile(
    rb'(<c r="\w+")(?![^<>]*"str")[^<>]*><f\b[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


class _Row(NamedTuple):
    number: int
    width: int
    letters: int


def unpacked(data: bytes) -> bytes:
    """The workbook, if it is within the limit, with its errors and its formulas that have no value spelt out."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > _LARGEST_MB * 10**6:
                raise UnreadableError(f"it unpacks to more than {_LARGEST_MB} MB. Split it.")
            names = [name for name in archive.namelist() if name.endswith((".xml", ".rels", "mimetype"))]
            parts = {name: archive.read(name) for name in names}
        if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
            raise UnreadableError("it needs a password. Open it with the password, and save a copy that has none.")
        _check_size(_ods_sheets(parts["content.xml"]) if "content.xml" in parts else _xlsx_sheets(parts))
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ParseError, LookupError, ValueError) as error:
        raise UnreadableError(DAMAGED) from error
    with ZipFile(repacked := io.BytesIO(), "w") as archive:
        for name, xml in parts.items():
            xml = _SIZE_HINT.sub(b"", xml)
            xml = _UNCALCULATED_CELL.sub(rb'\1 t="str"><v>#UNCALCULATED</v></c>', xml)
            archive.writestr(name, _ERROR_CELL.sub(rb'\1"str"', xml))
    return repacked.getvalue()


def _check_size(sheets: Iterator[list[_Row]]) -> None:
    """The reader sets room aside for every cell up to a sheet's last row and column, and copies each repeat."""
    size = 0
    for rows in filter(None, sheets):
        height, width = max(row.number for row in rows), max(row.width for row in rows)
        size += height * width * _BYTES_TO_A_CELL + sum(row.letters for row in rows)
        if size > _LARGEST_MB * 10**6:
            raise UnreadableError(
                f"it unpacks to more than {_LARGEST_MB} MB, with a sheet of {height:,} rows and {width:,} columns. "
                "Delete any stray cells, or split it."
            )


def _xlsx_sheets(parts: dict[str, bytes]) -> Iterator[list[_Row]]:
    shared = [_letters(each) for name in parts if "sharedstrings" in name.lower() for each in _each(parts[name], "si")]
    return (list(_xlsx_rows(xml, shared)) for name, xml in parts.items() if name.startswith("xl/"))


def _xlsx_rows(xml: bytes, shared: list[int]) -> Iterator[_Row]:
    number = 0
    for row in _each(xml, "row"):
        number, column, width, letters = int(row.get("r", number + 1)), 0, 0, 0
        for cell in row:
            place = re.fullmatch(r"([A-Za-z]{1,9})(\d+)", cell.get("r", ""))
            number, column = (max(number, int(place[2])), _column(place[1])) if place else (number, column + 1)
            if len(cell):
                width = max(width, column)
                letters += shared[int(cell[-1].text or 0)] if cell.get("t") == "s" and shared else 0
        if width:
            yield _Row(number, width, letters)


def _column(name: str) -> int:
    return sum((int(letter, 36) - 9) * 26**place for place, letter in enumerate(reversed(name)))


def _ods_sheets(xml: bytes) -> Iterator[list[_Row]]:
    rows: list[_Row] = []
    number = 0
    for row in _each(xml, "table-row", "table"):
        if row.tag.endswith("table"):
            yield rows
            rows, number = [], 0
            continue
        height = abs(int(row.get(f"{_ODS_TABLE}number-rows-repeated", 1)))
        number, column, width, letters = number + height, 0, 0, 0
        for cell in row:
            column += (repeats := abs(int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1))))
            if len(cell) or any("value" in name or "formula" in name for name in cell.attrib):
                width, letters = column, letters + _letters(cell) * repeats * height
        rows += [_Row(number, width, letters)] * bool(width)
    yield rows


def _letters(cell: Element) -> int:
    spaces = sum(abs(int(each.get(_ODS_SPACES, 0))) for each in cell.iter())
    return spaces + sum(map(len, cell.itertext()))


def _each(xml: bytes, *names: str) -> Iterator[Element]:
    """The elements with these names, each emptied once it has been seen."""
    for _, element in iterparse(io.BytesIO(xml)):
        if element.tag.rpartition("}")[2] in names:
            yield element
            element.clear()
