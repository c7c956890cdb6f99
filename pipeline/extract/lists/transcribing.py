"""Writing a list's rows into the transcript, each as a line of "header: cell"."""

from collections.abc import Iterable
from itertools import chain, repeat

from pipeline.extract.columns import FIGURE_ROLES, Column, is_blank
from pipeline.extract.lists.rows import ListRow
from schemas.transcript import Fate, Mark, Passage, TextLine, Transcript

_NO_COLUMN = Column("(no header)", None, None)


def transcribe(rows: Iterable[tuple[ListRow, Passage]], transcript: Transcript) -> None:
    pieces, at = [transcript.text], len(transcript.text)
    for row, passage in rows:
        start = at
        transcript.lines.append(TextLine(start, row.place["page"], row.place["line"] or 0, row.box))
        for column, cell in zip(chain(row.columns, repeat(_NO_COLUMN)), row.cells, strict=False):
            if not is_blank(cell):
                pieces.append(f"{' · ' * (at > start)}{column.header}: {cell}")
                at += len(pieces[-1])
                if fate := _fate(row, column, cell):
                    passage.marks.append(Mark(at - len(cell), at, fate))
        passage.spans.append((start, at))
        pieces.append("\n")
        at += 1
    transcript.text = "".join(pieces)


def _fate(row: ListRow, column: Column, cell: str) -> Fate | None:
    if column.role is None:
        return "unused" if cell[0].isdigit() else None
    if any(each.severity != "note" and f'"{cell[:40]}' in each.message for each in row.remarks):
        return "doubtful"
    return "used" if column.role in FIGURE_ROLES else None
