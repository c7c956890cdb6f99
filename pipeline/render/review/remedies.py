"""The corrections that would settle a problem."""

import re
from collections.abc import Iterator

from pipeline.common.keywords import fold
from pipeline.corrections.model import BLANK
from pipeline.corrections.naming import first_quote, numbered
from pipeline.render.review.figures import spot_of
from pipeline.render.review.snippets import Keys, Snippet, Subject
from schemas.book import Entry
from schemas.rows import Problem

_ABOUT_THE_FILES = {"unreadable", "bad-record", "unknown-book", "unmatched-correction"}
_ENTRY_KEYS = {
    **dict.fromkeys(["unknown-kind", "kind-guessed", "unused-value", "two-values"], "kind"),
    "wrong-tier": "armor_tier",
    "doubtful-hide": "hide",
    "no-title": "name",
}
_ATTACK_KEYS = {
    **dict.fromkeys(["unknown-class", "two-classes", "no-wielder"], "weapon_class"),
    **dict.fromkeys(["unknown-caliber", "two-calibers"], "caliber"),
}
_DOUBTED = {"doubtful-figure", "implausible-figure", "two-figures", "no-unit", "added-damage", "total-differs"}
_UNREAD = {"bad-figure", "missing-attribute"}
_UNARMED = {"no-damage", "no-attack", "unknown-missile", "unknown-warhead"}
# Only a figure that is plainly whole is filled in: not the 10 of "1D4 x 10 M.D."
_FIGURE_AT_END = re.compile(r"(?:[a-wyz:] |\()(\d+(?:D\d+(?:x\d+)?(?:\+\d+)?)?) (M\.D\.|[MS]\.D\.C\.)$")


def remedies(problem: Problem, subject: Subject, entry: Entry | None) -> list[Snippet]:
    """`entry` is the record, as it was read."""
    if problem.code in _ABOUT_THE_FILES:
        return []
    said = problem.message.removeprefix(f"{entry.name}: " if entry else "")
    quote = first_quote(said)
    accepting: Keys = {"accept": problem.code, "about": quote if fold(quote) else None}
    was_met_in_reading = not entry or any(problem.message.endswith(each.message) for each in entry.remarks)
    # What was met in reading stays in the book's record, so a fix accepts it too. Other warnings go with their cause.
    settling = accepting if was_met_in_reading and problem.code not in ("doubtful-figure", "no-title") else {}
    fixes = _for_entry(problem, quote, entry) if entry else _for_book(problem)
    snippets = [subject.snippet(title, {**keys, **settling}) for title, keys in fixes]
    if problem.severity == "warning" or was_met_in_reading:
        snippets.append(subject.snippet("I have checked it: leave it as it is", accepting))
    return snippets


def _for_book(problem: Problem) -> Iterator[tuple[str, Keys]]:
    if problem.code in ("no-entry", "no-name", "nothing-found"):
        yield "Add it, with its capacity", {"entry": BLANK, "add": True, "kind": BLANK, "mdc": BLANK}
        yield "Add it as a weapon", {"entry": BLANK, "add": True, "weapon_class": BLANK, "damage": BLANK}


def _for_entry(problem: Problem, quote: str, entry: Entry) -> Iterator[tuple[str, Keys]]:
    code = problem.code
    if key := _ENTRY_KEYS.get(code):
        yield f"Set its {key.replace('_', ' ')}", {key: BLANK}
    elif (key := _ATTACK_KEYS.get(code)) and (spot := spot_of(problem, entry, "damage")):
        yield f"Set its {key.replace('_', ' ')}", {**spot.part, key: BLANK}
    elif code in _DOUBTED | _UNREAD and (spot := spot_of(problem, entry)):
        # The doubt may be about a figure that was not kept, and so not about its neighbour.
        if code != "doubtful-figure" or (spot.figure and spot.figure.printed.startswith(quote)):
            yield "Set the figure", spot.restated(is_sound=code in _DOUBTED)
    elif code in ("no-main-body", "bad-figure"):
        part: Keys = {"location": "Main Body", "add": True} if "locations" in entry.fields or entry.locations else {}
        yield "Give its capacity", {**part, "mdc": BLANK}
    elif code == "unread-location":
        yield (
            "Add the location",
            {"location": re.sub(r"\s*[—–:-][^—–:-]*$", "", quote).strip("* ") or BLANK, "add": True, "mdc": BLANK},
        )
    elif code in _UNARMED:
        yield "Give its damage", {**_unarmed_part(problem, quote, entry), "add": True, "damage": BLANK}
    elif code in ("unused-figure", "summary-differs"):
        yield from _adding(quote)
    elif code in ("several-main-bodies", "main-body-guessed", "repeated-location"):
        yield from _for_location(problem, entry)


def _unarmed_part(problem: Problem, quote: str, entry: Entry) -> Keys:
    if spot := spot_of(problem, entry, "damage"):
        return spot.part if spot.figure is None else {"weapon": spot.part["weapon"], "mode": BLANK}
    if problem.code == "unknown-warhead":
        names = numbered([each.name for each in entry.weapons])
        here = (name for name, each in zip(names, entry.weapons, strict=True) if each.line == problem.line)
        return {"weapon": next(here, BLANK), "mode": quote.capitalize()}
    is_the_entry = problem.code == "no-attack" or quote == entry.name
    return {} if is_the_entry else {"weapon": quote or BLANK}


def _adding(quote: str) -> Iterator[tuple[str, Keys]]:
    figure = _FIGURE_AT_END.search(quote)
    roll, unit = figure.groups() if figure else (BLANK, "")
    if unit != "M.D.C.":
        yield "Add it as an attack", {"weapon": BLANK, "add": True, "damage": f"{roll} {unit}".strip()}
    if unit != "M.D.":
        yield "Add it as a location", {"location": BLANK, "add": True, "sdc" if unit == "S.D.C." else "mdc": roll}


def _for_location(problem: Problem, entry: Entry) -> Iterator[tuple[str, Keys]]:
    if spot := spot_of(problem, entry, "mdc", "sdc"):
        if problem.code == "repeated-location":
            yield "Remove this one", {**spot.part, "remove": True}
        else:
            yield "Name the main body", {**spot.part, "role": "main_body"}
