"""Running the stages on an output folder: what each reads, and what it leaves for the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

from pipeline.corrections.file import Numbered, load_corrections
from pipeline.errors import UnreadableError, UsageError
from pipeline.extract.books import code_version, content_hash, read_book
from pipeline.extract.sources import RAW, Source
from pipeline.keywords import Watchwords
from pipeline.memory import Memory
from pipeline.progress import Progress, unseen
from pipeline.render import render
from pipeline.settings import Settings
from pipeline.shelf import Shelf
from pipeline.writer import Writer, write_whole
from schemas.book import Book
from schemas.rows import Problem
from schemas.tables import BookTables, ConvertedTables, Stage, Tables

_RULES = "rules.txt"
_MADE_BY: dict[type[Tables], str] = {Tables: "extract", BookTables: "validate", ConvertedTables: "transform"}


def load_later_stages() -> None:
    """polars, pandera and jinja2 are slow to load. They are imported late, so that it can be done as workers read."""
    for name in ("validate", "transform", "render.markdown"):
        import_module(f"pipeline.{name}")


@dataclass
class Run:
    out: Path
    settings: Settings
    writer: Writer = field(default_factory=Writer)
    progress: Progress = unseen
    corrections: list[Numbered] = field(default_factory=load_corrections)
    carried: list[str] = field(default_factory=list)
    """Sources that were absent or unreadable, and whose old records were used."""

    def stocked_shelf(self) -> Shelf:
        if not (self.out / "books").is_dir():
            raise UsageError(f"{self.out} holds no books. Run `dcap convert` first, or name the folder with --out.")
        return Shelf.open(self.out / "books")

    def extract(self, sources: Sequence[Source], *, prune: bool = False) -> tuple[Shelf, Tables]:
        shelf, failures = Shelf.open(self.out / "books"), Tables()
        watchwords = self.settings.watchwords()
        memory = Memory(
            self.out / ".work" / "sources.json", code_version() + str([each.phrases for each in watchwords])
        )
        elsewhere = shelf.books.keys() - {each.name for each in sources}
        absent = {name for name in elsewhere if not (RAW / name).exists() and not memory.is_still_there(name)}
        for source in sources:
            try:
                if book := self._read(source, shelf, memory, watchwords):
                    shelf.put(book, absent, may_empty=prune)
            except UnreadableError as error:
                message = f"{source.name} was not read: {error}"
                failures.problems.append(
                    Problem(severity="error", code="unreadable", message=message, source=source.name)
                )
        if prune:
            shelf.books = {name: book for name, book in shelf.books.items() if name not in absent}
        self.carried = sorted((absent | {problem.source for problem in failures.problems}) & shelf.books.keys())
        shelf.save(self.writer)
        if not self.writer.dry_run:
            memory.save()
        return shelf, self._leave(failures)

    def _read(self, source: Source, shelf: Shelf, memory: Memory, watchwords: Watchwords) -> Book | None:
        """The source's record, or None if the one on the shelf is up to date."""
        memory.claim(source.name, source.path)
        sha256 = content_hash(source)
        if source.name in shelf.books and memory.has_read(shelf.books[source.name], sha256):
            return None
        self.progress(f"Reading {source.name}", 0, 0)
        may_cache = not self.writer.dry_run or (self.out / ".work").is_dir()
        if may_cache:
            self._hide_work()
        book, _ = read_book(
            source, sha256, watchwords, self.out / ".work" / "pages" if may_cache else None, self.progress
        )
        if book.is_whole:
            memory.note_read(book)
        return book

    def validate(self, shelf: Shelf, failures: Tables) -> BookTables:
        from pipeline.validate import validate

        self.progress("Checking the figures", 0, 0)
        problems = failures.problems + shelf.damaged()
        for name in sorted(self.settings.books.keys() - shelf.books.keys()):
            message = f'[books."{name}"] names no source. Give its path from {RAW}/.'
            problems.append(Problem(severity="warning", code="unknown-book", message=message, source="dcap.toml"))
        return self._leave(
            validate([*map(self._with_notes, shelf.in_order())], self.settings, problems, self.corrections)
        )

    def _with_notes(self, book: Book) -> Book:
        notes = self.settings.books.get(book.source)
        if notes is None or notes.page_offset is None:
            return book
        return book.model_copy(update={"page_offsets": {1: notes.page_offset}})

    def transform(self, tables: BookTables) -> ConvertedTables:
        from pipeline.transform import transform

        self.progress("Applying the rules", 0, 0)
        return self._leave(transform(tables, self.settings))

    def render(self, tables: ConvertedTables, formats: Sequence[str]) -> None:
        for name in formats:
            self.progress(f"Writing {name}", 0, 0)
            self.writer.sync(self.out / name, render(name, tables, self.settings))

    def take(self, stage: type[Stage]) -> Stage:
        """The tables that an earlier command left."""
        from polars.exceptions import PolarsError

        from schemas.frames import load

        folder = self._work(stage)
        if stage is Tables:
            return load(stage, folder) if folder.is_dir() else stage()
        try:
            if (folder / _RULES).read_bytes() != self._wishes():
                raise UsageError("dcap.toml or corrections.toml has changed. Run `dcap validate`, then the others.")
            return load(stage, folder)
        except (OSError, PolarsError) as error:
            raise UsageError(f"{folder} is missing or damaged. Run `dcap {_MADE_BY[stage]}` first.") from error

    def _leave(self, tables: Stage) -> Stage:
        from schemas.frames import save

        if not self.writer.dry_run:
            self._hide_work()
            save(tables, self._work(type(tables)))
            write_whole(self._work(type(tables)) / _RULES, self._wishes())
        return tables

    def _wishes(self) -> bytes:
        """The settings and corrections, so that a stage can tell tables that were made under others."""
        return repr([self.settings.overrides, self.corrections]).encode()

    def _hide_work(self) -> None:
        """The page cache holds the books' text, which must stay out of git."""
        write_whole(self.out / ".work" / ".gitignore", b"*\n")

    def _work(self, stage: type[Tables]) -> Path:
        return self.out / ".work" / _MADE_BY[stage]
