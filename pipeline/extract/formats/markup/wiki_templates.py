"""A wiki's templates cannot be expanded without the wiki. Their fields are shown, as a table if they have names."""

import re
from html.entities import html5

TEMPLATE = re.compile(r"\{\{(?!\{)((?>(?:(?!\{\{|\}\}).)*))\}\}", re.DOTALL)

_UNPRINTED_TEMPLATE = re.compile(
    r"#.*|default.*|display.*|cit(?:e|ation)\b.*|ref(?:list)?|sfn|navbox.*|main|see ?also|quote|.*stub",
    re.IGNORECASE | re.DOTALL,
)
_UNPRINTED_FIELD = re.compile(r"image|img|caption|logo|icon|alt\b|.*(?:colou?r|style)", re.IGNORECASE)
_FUNCTION = re.compile(r"^\s*(formatnum|lc|uc|lcfirst|ucfirst):", re.IGNORECASE)
_FIELD = re.compile(r"(?:([^<=]*)=)?(.*)", re.DOTALL)


def template_as_html(template: re.Match[str]) -> str:
    name, *arguments = _FUNCTION.sub(r"\1|", template[1]).split("|")
    if not arguments or _UNPRINTED_TEMPLATE.fullmatch(name.strip()):
        # {{ndash}} and {{times}} are named after their characters.
        return "<br>" if name.strip().lower() in ("br", "-", "clear") else html5.get(f"{name.strip()};", "")
    fields = [(field[1] or "", field[2]) for field in map(_FIELD.match, arguments) if field]
    if sum(bool(label) for label, _ in fields) > 1:
        return _infobox(_line_ends(name), fields)
    return _line_ends(name) + "".join(f" {value}" for _, value in fields)


def _infobox(opening: str, fields: list[tuple[str, str]]) -> str:
    title, rows = "", [opening]
    for name, value in fields:
        label = re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", name.strip())
        if label.lower() in ("name", "title", "title1"):
            title = f"<h2>{' '.join(value.split())}</h2>"
        elif value.strip() and not _UNPRINTED_FIELD.match(label):
            heading = re.sub(r"(?i)\b[ms]dc\b", lambda unit: unit[0].upper(), label.title())
            rows.append(f"{_line_ends(name)}<tr><td>{heading}<td>{value.lstrip(' ')}")
            continue
        rows.append(_line_ends(name + value))
    return f'{title}<table class="infobox">{"".join(rows)}</table>'


def _line_ends(text: str) -> str:
    return "\n" * text.count("\n")
