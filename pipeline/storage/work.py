"""The `.work/` folder: caches, and the tables that one stage leaves for the next. All of it can be made again."""

from dataclasses import dataclass
from pathlib import Path

from pipeline.errors import UsageError
from pipeline.storage.writer import write_whole
from schemas.tables import BookTables, ConvertedTables, Stage, Tables

_MADE_BY: dict[type[Tables], str] = {Tables: "extract", BookTables: "validate", ConvertedTables: "transform"}
_STAMP = "made-under.txt"


@dataclass(frozen=True)
class Work:
    folder: Path

    def __truediv__(self, name: str) -> Path:
        return self.folder / name

    def hide(self) -> None:
        """It holds the books' text, which must stay out of git."""
        if not (self / ".gitignore").exists():
            write_whole(self / ".gitignore", b"*\n")

    def leave(self, tables: Tables, made_under: str) -> None:
        """The stamp goes last, so that half a set of tables is never taken for a whole one."""
        from schemas.frames import save

        self.hide()
        folder = self / _MADE_BY[type(tables)]
        (folder / _STAMP).unlink(missing_ok=True)
        save(tables, folder)
        write_whole(folder / _STAMP, made_under.encode())

    def take(self, stage: type[Stage], made_under: str) -> Stage:
        from polars.exceptions import PolarsError

        from schemas.frames import load

        folder = self / _MADE_BY[stage]
        if stage is Tables and not folder.is_dir():
            return stage()  # the books are committed, and nothing failed to be read here
        try:
            if (folder / _STAMP).read_bytes() != made_under.encode() and stage is not Tables:
                raise UsageError("corrections.toml or dcap.toml has changed. Run `dcap validate`, then the others.")
            return load(stage, folder)
        except (OSError, PolarsError) as error:
            raise UsageError(f"{folder} is missing or damaged. Run `dcap {_MADE_BY[stage]}` first.") from error
