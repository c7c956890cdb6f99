"""Names that are safe in ids, links and any file system."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")
_LONGEST_BYTES = 80


def slug(name: str) -> str:
    letters = (char for char in unicodedata.normalize("NFKD", name) if not unicodedata.combining(char))
    words = re.findall(r"[^\W_]+", "".join(letters).lower().replace("'", ""))
    text = "-".join(words).encode()[:_LONGEST_BYTES].decode(errors="ignore").strip("-") or "unnamed"
    return f"{text}-entry" if _RESERVED_ON_WINDOWS.fullmatch(text) else text


class Names:
    """Hands out each name once: "wing", then "wing-2"."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken, self._tries = set(taken), Counter[str]()

    def claim(self, name: str) -> str:
        candidate = name
        while candidate in self._taken:
            self._tries[name] += 1
            candidate = f"{name}-{self._tries[name] + 1}"
        self._taken.add(candidate)
        return candidate
