"""What `.work/` remembers of each source: where it was, and that its record is up to date.

Records are committed, so they hold no local path and nothing that changes with dcap's version. This is disposable.
"""

import hashlib
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from pipeline.errors import UnreadableError
from pipeline.storage.writer import write_whole
from schemas.book import Book


class _Seen(BaseModel):
    path: str
    stamp: str = ""


_FILE = TypeAdapter(dict[str, _Seen])


class Memory:
    def __init__(self, file: Path, reader: str) -> None:
        """`reader` is anything that changes when the same file would be read differently."""
        self._file, self._reader = file, reader
        try:
            self._seen = _FILE.validate_json(file.read_bytes())
        except (FileNotFoundError, ValidationError):
            self._seen = {}

    def path_of(self, source: str) -> Path | None:
        """Where the source was last seen, if it is still there."""
        path = Path(self._seen[source].path) if source in self._seen else None
        return path if path and path.is_file() else None

    def claim(self, source: str, path: Path) -> None:
        """Refuse a second file under one name, which would replace the first one's entries."""
        if (other := self.path_of(source)) and path.exists() and not path.samefile(other):
            raise UnreadableError(f"{path} has the same name as {other}. Rename or remove one.")
        # Relative where possible, so that a copied campaign folder does not point at the old one.
        whole = path.absolute()
        shortest = whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole
        self._seen.setdefault(source, _Seen(path="")).path = str(shortest).encode(errors="replace").decode()

    def has_read(self, book: Book, sha256: str) -> bool:
        return book.sha256 == sha256 and self._seen[book.source].stamp == self._stamp(book)

    def note_read(self, book: Book) -> None:
        self._seen[book.source].stamp = self._stamp(book)

    def save(self) -> None:
        write_whole(self._file, _FILE.dump_json(self._seen))

    def _stamp(self, book: Book) -> str:
        return hashlib.sha256((self._reader + book.model_dump_json(exclude_defaults=True)).encode()).hexdigest()
