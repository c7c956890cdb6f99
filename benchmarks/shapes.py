"""Inputs of awkward shapes, each of which can be made at any size."""

import io
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import xlsxwriter

from benchmarks.books import write_generated_book

MACHINE = "Mule Robot\nClass: Robot\nCrew: One\nM.D.C. by Location:\nHead — 20\nMain Body — 200\n"
WEAPON = "1. Laser {}: It turns.\nMega-Damage: 2D6 M.D.\nRange: 900 feet.\n"
ENTRY = f"{MACHINE}Weapon Systems\n{WEAPON}"
BEING = "Ash Hound\nAlignment: Anarchist.\nM.D.C.: 90\n"
RIFLE = "Laser Rifle\nMega-Damage: 1D6"


class Shape(NamedTuple):
    ending: str
    count: int
    """Of its parts, in the smaller file."""
    make: Callable[[int], str | bytes]


def repeating(ending: str, count: int, part: str, before: str = "", after: str = "") -> Shape:
    """`{}` in the part is its number."""
    return Shape(ending, count, lambda n: before + "".join(part.replace("{}", str(at)) for at in range(n)) + after)


def nested(ending: str, count: int, opening: str, closing: str) -> Shape:
    return Shape(ending, count, lambda n: opening * n + MACHINE + closing * n)


def long_pdf(pages: int) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        write_generated_book(path := Path(folder, "book.pdf"), pages)
        return path.read_bytes()


def workbook(rows: int) -> bytes:
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate([["Name", "Kind", "MDC"], *([f"Mule {at}", "robot", 200] for at in range(rows))]):
            sheet.write_row(at, 0, row)
    return file.getvalue()


SHAPES = {
    "entries of one name": repeating(".txt", 500, ENTRY),
    "entries on one line": repeating(".txt", 500, ENTRY.replace("\n", " ").replace("Mule", "M-{} Mule")),
    "entries in two columns": repeating(".txt", 300, "".join(f"{line:45}{line}\n" for line in ENTRY.splitlines())),
    "entries with errors": repeating(".txt", 1000, MACHINE.replace("200", "-200")),
    "locations of one entry": repeating(".txt", 4000, "Plate P-{} — 20\n", MACHINE),
    "locations on one line": repeating(".txt", 4000, "Plate P-{} — 20; ", MACHINE),
    "main bodies of one entry": repeating(".txt", 2000, "Main Body — 2{}\n", MACHINE),
    "footnotes of one entry": repeating(".txt", 2000, "*Eye E-{} — 2\n* It needs a called shot at -3.\n", MACHINE),
    "weapons of one entry": repeating(".txt", 1500, WEAPON, f"{MACHINE}Weapon Systems\n"),
    "weapons with no titles": repeating(
        ".txt", 1500, "Mega-Damage: 2D6\nRange: 9 feet\n", f"{MACHINE}Weapon Systems\n"
    ),
    "weapons and a summary": Shape(
        ".txt", 500, lambda n: ENTRY + "".join(map(WEAPON.format, range(n))) + "Weapon Summary: Laser 3D6 M.D.\n" * n
    ),
    "warheads of one launcher": repeating(".txt", 1500, "Missile Type: plasma or K{}\n", f"{MACHINE}Weapon Systems\n"),
    "attacks in one sentence": repeating(".txt", 2500, " M.D. or 1D6+{}", RIFLE),
    "abilities in one sentence": repeating(".txt", 2000, "bite does 1D6+{} M.D., ", f"{BEING}Natural Abilities: "),
    "capacities of one being": repeating(".txt", 3000, "K{}: 5{}, ", BEING.replace("90\n", "")),
    "stats of one being": repeating(".txt", 5000, "Note: It has 5{} M.D.C. Size: {} feet. ", BEING),
    "unused figures": repeating(".txt", 2500, "It inflicts 2D6+{} M.D. too. ", f"{BEING}Note: ", "\nSize: 5"),
    "titles with no stats": repeating(".txt", 10_000, "Old Mill {}\n\nIt stands.\n", after=BEING),
    "bare numbers": repeating(".txt", 20_000, "{} ", RIFLE + " "),
    "one word": repeating(".txt", 10**6, "a", RIFLE + " "),
    "one number": repeating(".txt", 10**6, "1", RIFLE),
    "spaces": repeating(".txt", 10**6, " ", RIFLE, "M.D."),
    "blank lines": repeating(".txt", 200_000, "\n", RIFLE),
    "dashes": repeating(".txt", 50_000, "- ", MACHINE, "Tail 5"),
    "dashes in a name": repeating(".txt", 200_000, "-", f"{MACHINE}Tail ", " left — 5"),
    "open brackets": repeating(".txt", 50_000, "(", MACHINE),
    "accents": repeating(".txt", 300_000, "é ", RIFLE),
    "Markdown entries": repeating(".md", 500, f"# {ENTRY}\n"),
    "Markdown quotes, nested": repeating(".md", 200_000, ">", MACHINE),
    "Markdown links, unclosed": repeating(".md", 4000, "[[a](", MACHINE),
    "Markdown table, long": repeating(".md", 1000, "|Laser {}|1D6 M.D.|\n", "|Name|Damage|\n|-|-|\n"),
    "HTML blocks, nested": nested(".html", 20_000, "<div>", "</div>"),
    "HTML tags, unclosed": repeating(".html", 10_000, "<font size={}><b><p>a<sup>", MACHINE),
    "HTML lists, nested": repeating(".html", 5000, "<ul class=menu><li>a", MACHINE),
    "HTML tables, nested": repeating(".html", 20, "<table><tr><td>a" * 400 + "</table>" * 400, MACHINE),
    "HTML table, wide": repeating(".html", 10_000, "<td>a", f"{MACHINE}<table><tr>"),
    "HTML cells, merged": repeating(".html", 2000, "<tr><td rowspan=999 colspan=999>a", f"{MACHINE}<table>"),
    "wiki templates, nested": nested(".wiki", 20_000, "{{a|", "}}"),
    "wiki links, nested": nested(".wiki", 20_000, "[[a|", "]]"),
    "wiki table, long": repeating(".wiki", 1000, "|-\n|Laser {}||1D6 M.D.\n", "{|\n!Name!!Damage\n", "|}"),
    "list, long": repeating(".csv", 1500, "Mule {},robot,200\n", "name,kind,mdc\n"),
    "list, locations of one entry": repeating(".csv", 4000, "Mule,Plate {},5\n", "name,location,mdc\nMule,Body,9\n"),
    "list, weapons of one entry": repeating(
        ".csv", 2500, "Mule,,Laser {},1D6 MD\n", "name,mdc,weapon,damage\nMule,9\n"
    ),
    "list, one cell": repeating(".csv", 200_000, "very ", "name,mdc,notes\nMule,9,"),
    "list, empty columns": Shape(".csv", 500_000, lambda n: f"name,mdc{',' * n}\nMule,9{',' * n}\n"),
    "workbook, long": Shape(".xlsx", 1500, workbook),
    "PDF, long": Shape(".pdf", 100, long_pdf),
}
