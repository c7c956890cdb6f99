"""The one writer of output folders. Its manifest is how it knows its own files from the user's."""

import hashlib
import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pipeline.common.manifest import MANIFEST, Manifest, read_manifest

_NOT_A_FILE = "not a file"


@dataclass
class Changes:
    written: list[Path] = field(default_factory=list)
    removed: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)
    """The user's files, or files that the user edited, which would have been overwritten."""
    orphaned: list[Path] = field(default_factory=list)
    """Files that the user edited, which would have been removed. They are the user's from now on."""
    locked: list[Path] = field(default_factory=list)
    """Files that could not be replaced, as on Windows while a spreadsheet has them open."""


@dataclass
class _Plan:
    folder: Path
    old: Manifest
    new: Manifest
    to_write: dict[str, bytes] = field(default_factory=dict)
    obsolete: list[Path] = field(default_factory=list)


@dataclass
class Writer:
    """It plans each folder first and writes them all at the end, so a run that fails on the way changes nothing."""

    force: bool = False
    dry_run: bool = False
    changes: Changes = field(default_factory=Changes)
    _plans: list[_Plan] = field(default_factory=list)

    def plan(self, folder: Path, files: Mapping[str, bytes], leave: Collection[str] = ()) -> None:
        """The folder's own files are to be `files`, and those named in `leave`."""
        old = read_manifest(folder)
        plan = _Plan(folder, old, Manifest(files={name: old.files[name] for name in leave if name in old.files}))
        for name, content in files.items():
            self._plan_file(plan, name, content)
        plan.new.given_up = [name for name in old.given_up if name not in plan.new.files and (folder / name).exists()]
        for name in sorted((old.files.keys() | old.pending.keys()) - files.keys() - set(leave)):
            self._plan_removal(plan, name)
        self.changes.written += [folder / name for name in plan.to_write]
        self.changes.removed += plan.obsolete
        self._plans.append(plan)

    def _plan_file(self, plan: _Plan, name: str, content: bytes) -> None:
        wanted, found = _hash(content), _hash_of(plan.folder / name)
        if found in (None, wanted) or plan.old.owns(name, found or "") or (self.force and found != _NOT_A_FILE):
            plan.new.files[name] = wanted
            if found != wanted:
                plan.to_write[name] = content
        else:
            self.changes.kept.append(plan.folder / name)
            if name in plan.old.files:
                plan.new.files[name] = plan.old.files[name]

    def _plan_removal(self, plan: _Plan, name: str) -> None:
        path = plan.folder / name
        if not path.resolve().is_relative_to(plan.folder.resolve()) or not (found := _hash_of(path)):
            return
        if plan.old.owns(name, found):
            plan.obsolete.append(path)
        else:
            self.changes.orphaned.append(path)
            plan.new.given_up.append(name)

    def commit(self) -> None:
        while self._plans and not self.dry_run:
            _carry_out(self._plans.pop(0), self.changes)


def _carry_out(plan: _Plan, changes: Changes) -> None:
    folder, old, new = plan.folder, plan.old, plan.new
    for name in old.pending:
        if (draft := _draft_of(folder / name)).is_file() and draft.resolve().is_relative_to(folder.resolve()):
            draft.unlink()
    ours = old.files | {name: digest for name, digest in old.pending.items() if _hash_of(folder / name) == digest}
    if plan.to_write:
        pending = {name: new.files[name] for name in plan.to_write}
        _save(folder, Manifest(files=ours, pending=pending, given_up=old.given_up))
    for name, content in plan.to_write.items():
        try:
            write_whole(folder / name, content)
        except PermissionError:
            changes.locked.append(folder / name)
            new.files[name] = ours.get(name, new.files[name])
    for path in plan.obsolete:
        path.unlink(missing_ok=True)
        with suppress(OSError):  # the folder still holds something
            path.parent.rmdir()
    if plan.to_write or new != old:
        _save(folder, new)


def _save(folder: Path, manifest: Manifest) -> None:
    manifest.files = dict(sorted(manifest.files.items()))
    empty = {name for name in ("pending", "given_up") if not getattr(manifest, name)}
    write_whole(folder / MANIFEST, f"{manifest.model_dump_json(indent=2, exclude=empty)}\n".encode())


def write_whole(path: Path, content: bytes) -> None:
    """A killed run or a full disk leaves the old file or the new one, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = _draft_of(path)
    try:
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        raise type(error)(f"{path} could not be written ({error.strerror}). Mend that, and run dcap again.") from error
    finally:
        draft.unlink(missing_ok=True)


def _draft_of(path: Path) -> Path:
    return path.with_name(f".{_hash(os.fsencode(path.name))[:8]}.dcap-draft")  # short, since Windows limits a path


def _hash(content: bytes) -> str:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _hash_of(path: Path) -> str | None:
    try:
        return _hash(path.read_bytes())
    except FileNotFoundError:
        return None
    except OSError:  # a folder is in its place, or a file is in its folder's
        return _NOT_A_FILE
