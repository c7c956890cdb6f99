"""Text as Markdown that shows that text, in CommonMark, MkDocs, GitHub and Obsidian alike."""

import re
from fractions import Fraction

from markupsafe import Markup

_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ufffe\uffff]+")
_MARKUP = re.compile(
    r"""[\\`*_\[\]#{|~$<>^@]
    | &(?=\S)
    | :(?!\s)                                # addresses, emoji, and Dataview's fields
    | (?<=www)\.
    | =(?==) | (?<==)= | %(?=%) | (?<=%)%    # Obsidian's highlights and comments
    | ^[-+](?![\w.]) | ^\d+[.)](?!\S)        # lists and rules, should it start a line
    | !$                                     # a picture, should a link follow""",
    re.VERBOSE,
)
# MkDocs ignores a backslash before other characters, so those become entities.
_ESCAPES = {char: f"\\{char}" for char in "\\`*_[]#{.)-+!"} | {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
_UNSEEN = "\N{WORD JOINER}"


def printed(value: object) -> str:
    """A value as one line of text."""
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float | Fraction):
        return f"{float(value):,g}"
    return "" if value is None else _BLANKS.sub(" ", str(value))


def as_markdown(value: object) -> Markup:
    """Everything that a template prints passes through here, so no name or figure can become markup."""
    return value if isinstance(value, Markup) else Markup(_MARKUP.sub(_escape_last, printed(value)))


def _escape_last(match: re.Match[str]) -> str:
    last = match[0][-1]
    return match[0][:-1] + _ESCAPES.get(last, f"&#{ord(last)};")


def defused(text: str) -> str:
    """For programs that look for [[commands]] and addresses in finished text, and have no escape of their own."""
    return text.replace("[", f"{_UNSEEN}[{_UNSEEN}").replace("://", f":{_UNSEEN}//")
