"""Running the stages on an output folder: what each reads, and what it leaves for the next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path

from pipeline.common.cores import while_waiting
from pipeline.common.keywords import Watchwords
from pipeline.common.manifest import read_manifest
from pipeline.common.progress import Progress, unseen
from pipeline.common.toml_files import SETTINGS
from pipeline.common.versions import code_version
from pipeline.corrections.file import Numbered, load_corrections
from pipeline.errors import UnreadableError, UsageError
from pipeline.extract.books import content_hash, read_book
from pipeline.extract.sources import RAW, Source
from pipeline.render import render
from pipeline.settings import Settings
from pipeline.storage.differences import Figures, differences, figures_of, last_figures, save_figures
from pipeline.storage.evidence import Evidence
from pipeline.storage.memory import Memory
from pipeline.storage.shelf import Shelf
from pipeline.storage.work import Work
from pipeline.storage.writer import Writer
from schemas.book import Book
from schemas.rows import Problem
from schemas.tables import BookTables, ConvertedTables, Stage, Tables


def load_later_stages() -> None:
    """polars, pandera and jinja2 are slow to load. They are imported late, so that it can be done as workers read."""
    for name in ("extract.entries", "extract.lists", "validate", "transform", "render.markdown"):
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
    differences: list[str] = field(default_factory=list)
    """The figures that this run changed."""
    _figures: Figures | None = None
    _chores: list[Callable[[], None]] = field(default_factory=list)

    @cached_property
    def work(self) -> Work:
        return Work(self.out / ".work")

    @cached_property
    def _shelf(self) -> Shelf:
        return Shelf.open(self.out / "books")

    @cached_property
    def _watchwords(self) -> Watchwords:
        return self.settings.watchwords()

    @cached_property
    def _memory(self) -> Memory:
        return Memory(self.work / "sources.json", code_version() + str([each.phrases for each in self._watchwords]))

    @cached_property
    def _evidence(self) -> Evidence:
        return Evidence(
            self.work / "evidence", lambda name: self._memory.path_of(name) or RAW / name, self.writer.dry_run
        )

    def require_books(self) -> None:
        if not (self.out / "books").is_dir():
            raise UsageError(f"{self.out} holds no books. Run `dcap convert` first, or name the folder with --out.")

    def extract(self, sources: Sequence[Source], *, prune: bool = False) -> Tables:
        """Bring the shelf up to date, and give the sources that could not be read."""
        shelf, failures = self._shelf, Tables()
        elsewhere = shelf.books.keys() - {each.name for each in sources}
        absent = {name for name in elsewhere if not (RAW / name).exists() and not self._memory.path_of(name)}
        for source in sources:
            try:
                self._read(source, absent, may_empty=prune)
            except OSError:
                raise  # of the output folder: a source's own is an UnreadableError
            except Exception as error:
                is_foreseen = isinstance(error, UnreadableError)
                cause = error if is_foreseen else f"it met a fault in dcap ({error!r:.200}). Please report it."
                message = f"{source.name} was not read: {cause}"
                failures.problems.append(
                    Problem(severity="error", code="unreadable", message=message, source=source.name)
                )
        if prune:
            shelf.books = {name: book for name, book in shelf.books.items() if name not in absent}
        self.carried = sorted((absent | {problem.source for problem in failures.problems}) & shelf.books.keys())
        shelf.save(self.writer)
        self._leave(failures)
        if not self.writer.dry_run:
            self.work.hide()
            self._memory.save()
            self._evidence.keep_only(shelf.books.values())
        return failures

    def _read(self, source: Source, absent: set[str], *, may_empty: bool) -> None:
        """Put the source's record on the shelf, unless the one there is up to date."""
        self._memory.claim(source.name, source.path)
        sha256, old = content_hash(source), self._shelf.books.get(source.name)
        if old and self._memory.has_read(old, sha256) and self._evidence.has(old):
            return
        self._do_chores()  # or every book's text would pile up in memory
        self.progress(f"Reading {source.name}", 0, 0)
        may_cache = not self.writer.dry_run or self.work.folder.is_dir()
        if may_cache:
            self.work.hide()
        book, transcript = read_book(
            source, sha256, self._watchwords, self.work / "pages" if may_cache else None, self.progress
        )
        self._shelf.put(book, absent, may_empty=may_empty)
        self._at_leisure(partial(self._evidence.keep, book, transcript))
        if not book.gaps:
            self._memory.note_read(book)

    def validate(self, failures: Tables) -> BookTables:
        from pipeline.validate import validate

        self.progress("Checking the figures", 0, 0)
        problems = failures.problems + self._shelf.damaged()
        for name in sorted(self.settings.books.keys() - self._shelf.books.keys()):
            message = f'[books."{name}"] names no source. Give its path from {RAW}/.'
            problems.append(Problem(severity="warning", code="unknown-book", message=message, source=SETTINGS))
        books = [self._with_notes(book) for book in self._shelf.in_order()]
        return self._leave(validate(books, self.settings, problems, self.corrections))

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
        is_a_book_lost = any(each.code == "bad-record" for each in tables.problems)
        self._at_leisure(partial(self._compare, tables))
        for name in formats:
            self.progress(f"Writing {name}", 0, 0)
            files = self._review(tables) if name == "review" else render(name, tables, self.settings)
            self.writer.plan(self.out / name, files, read_manifest(self.out / name).files if is_a_book_lost else ())

    def finish(self) -> None:
        """Write all that the run has planned."""
        self._do_chores()
        self.writer.commit()
        if self._figures is not None and not self.writer.dry_run:
            save_figures(self._figures, self.work / "figures.json")

    def _compare(self, tables: ConvertedTables) -> None:
        self._figures = figures_of(tables)
        self.differences = list(differences(last_figures(self.work / "figures.json", self.out / "csv"), self._figures))

    def _at_leisure(self, chore: Callable[[], None]) -> None:
        """The next stage does not need it, so it is done while workers are busy, or else at the end."""
        self._chores.append(chore)
        while_waiting(self._do_chores)

    def _do_chores(self) -> None:
        while self._chores:
            self._chores.pop(0)()

    def _review(self, tables: ConvertedTables) -> dict[str, bytes]:
        """The one format that needs more than the tables."""
        from pipeline.render.review import files

        self._do_chores()
        return files(tables, self.settings, self._shelf.in_order(), self._evidence)

    def take(self, stage: type[Stage]) -> Stage:
        """The tables that an earlier command left."""
        return self.work.take(stage, self._made_under)

    def _leave(self, tables: Stage) -> Stage:
        if not self.writer.dry_run:
            self._at_leisure(partial(self.work.leave, tables, self._made_under))
        return tables

    @property
    def _made_under(self) -> str:
        said = [(each.line, each.correction.model_dump_json()) for each in self.corrections]
        return repr([self.settings.overrides, said])
