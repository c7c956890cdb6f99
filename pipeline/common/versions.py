"""Hashes of files, so that no cache outlives the code or the settings that made it."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_ROOT = Path(__file__).parents[2]


@cache
def code_version(folders: tuple[str, ...] = ("pipeline", "schemas")) -> str:
    paths = (path for folder in folders for path in sorted((_ROOT / folder).rglob("*")))
    return digest(path for path in paths if path.suffix in (".py", ".toml"))[:12]


def digest(paths: Iterable[Path]) -> str:
    whole = hashlib.sha256()
    for path in paths:
        try:
            content = path.read_bytes()
        except OSError as error:  # whoever needs the file will say what is wrong with it
            content = type(error).__name__.encode()
        whole.update(ascii((path.name, len(content))).encode() + content)
    return whole.hexdigest()
