"""Finding labels ("Crew:", "M.D.C. by Location") wherever they stand, however they are spaced or wrapped."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pipeline.common.keywords import fold
from pipeline.extract.outline.bare_labels import find_bare_labels
from pipeline.extract.outline.label import CAPACITY, Label, label_for, role_of
from pipeline.extract.text import BULLETS, Span, Text, runs_on

# These keep their role behind other words, as in "Flying Range:"; "Sensor System Note:" is not a note.
_QUALIFIABLE = {"damage", "range", "speed", "payload", "cost", "weight", "rate_of_fire", "bonuses", "mdc", "sdc"}
_UNMISTAKABLE = {"locations", "alignment", "horror_factor", "saving_throw", "duration", "crew", "vehicle_type"}
_WEAK = {"worn_armor", "weapons", "weapon_systems", "combat", "aside", "level"}
# A capacity label on their line is about what they name, not about the entry.
_OWNERS = {"worn_armor", "weapons", "force_field", "aside"}
# How many characters of list may follow a label. Inside it, "Laser: 2D6 M.D." is an item and not an entry.
_REACH = dict.fromkeys(["mdc", "sdc", "damage", "missile_type", "combat", "attacks", "abilities", *_OWNERS], 400)
_REACH |= {"summary": 1500, "locations": 1500}

_LOOK_BACK = 70
_LONGEST_LABEL = 42
_WORD_START = re.compile(r"(?<![\w$'-])[A-Za-z$]|(?<=[a-z]\.)[A-Z]")
_BRACKET_AT_END = re.compile(r"\s?\([^()]{1,45}\)\s?$")
_QUALIFIER = re.compile(r"(?:^|\n)[^\w\n]*(?:\d{1,2}[.)] )?((?:[\w'\"/.&-]+ ){0,5}[A-Z][\w'\"/-]*) $")
_IN_A_SUITS_NAME = re.compile(r"\d\sM\.D\.C\.,\s[A-Z][^:.]*\Z")  # "45 M.D.C., Light Body Armor:", however it wraps
_ENERGY = re.compile(r"\s*\w{1,12}\s(?:P\.P\.E|I\.S\.P)")
_INSIDE_BRACKETS = re.compile(r"\([^()]*\0[^()]*(?<!\n\d)\)")


def find_labels(text: Text) -> list[Label]:
    labels: list[Label] = []
    list_end = 0
    for label in sorted(
        [*_with_colons(text), *find_bare_labels(text)], key=lambda each: (each.span.start, -each.span.end)
    ):
        start = label.span.start
        if labels and (start < labels[-1].span.end or _is_part_of(labels[-1], label, text)):
            continue
        if label.is_implied and label.role == "locations":
            if labels and start < list_end and _is_in_the_list_of(labels[-1], label, text):
                continue
        elif label.is_implied and start < list_end and text.string[start - 2] == ":":
            continue
        if label.role in _REACH and (label.role == "locations" or not label.is_implied):
            list_end = max(list_end, start + _REACH[label.role])
        elif label.role == "cost":
            list_end = 0
        is_magic = label.role == "cost" and _ENERGY.match(text.string, label.span.end)
        labels.append(replace(label, role="energy") if is_magic else label)
    return labels


def _with_colons(text: Text) -> Iterator[Label]:
    for colon in re.finditer(":", text.string):
        offset = max(colon.start() - _LOOK_BACK, 0)
        before = text.string[offset : colon.start()]
        bracket = ")" in before[-3:] and _BRACKET_AT_END.search(before)
        before = before[: bracket.start()] if bracket else before
        for word in _WORD_START.finditer(before, max(before.rfind(":") + 1, len(before) - _LONGEST_LABEL)):
            if (role := role_of(name := before[word.start() :])) is None:
                continue
            head = before[: word.start()]
            if not name.strip()[-1:].strip("—–-,;") or _takes_too_much(head, name, role):
                continue
            if role in _WEAK and _IN_A_SUITS_NAME.search(head):
                break
            starts_line = not head.rpartition("\n")[2].strip(f" *-{BULLETS}")
            if name[0].islower() and (not starts_line or runs_on(head.rstrip())):
                if name.islower():  # a sentence's own words, the last of which is no label either
                    break
                continue
            qualifier = not text.is_a_page(offset + word.start()) and _QUALIFIER.search("\0" * bool(offset) + head)
            span = Span(offset + word.start(), colon.end())
            if not qualifier or role in _UNMISTAKABLE or fold(name) in ("modeltype", "weaponsystems"):
                if starts_line or "System" in name or not _follows_a_name(head, role):
                    yield label_for(role, span, name, bracket[0].strip(" \n()") if bracket and role == "damage" else "")
            elif role in _QUALIFIABLE:
                yield label_for(role, Span(span.start - len(qualifier[1]) - 1, span.end), name, qualifier[1])
            break


def _takes_too_much(head: str, name: str, role: str) -> bool:
    """Whether a title's last word, or a figure's unit, only happens to spell a longer label with the real one."""
    last_line = name.rpartition("\n")[2]
    if re.search(r"\d\s?$", head) and re.match(r"[MS]\.D\.(?:C\.)?\s+[A-Z]", name):
        return last_line != name or bool(re.search(r"[Dd]\d[\dx+]*\s?$", head))
    return last_line != name and role_of(last_line) not in (None, role, "class", "aside", "damage")


def _follows_a_name(head: str, role: str) -> bool:
    """Whether a weak label, such as "Armor:", is only the last word of a name."""
    return role in _WEAK and bool(re.search(r"[A-Za-z] $", head))


def _is_in_the_list_of(last: Label, main_body: Label, text: Text) -> bool:
    """Whether a "Main Body" line is under a label already. A second one after a gap starts a list of its own."""
    between = text.string[last.span.end : main_body.span.start]
    return last.role in CAPACITY and not (
        between.endswith("\n\n") and (last.role != "locations" or "Main Body" in between)
    )


def _is_part_of(last: Label, label: Label, text: Text) -> bool:
    """Whether what looks like a label is really a piece of the value before it."""
    start, end = label.span
    before = text.string[max(last.span.end, start - 250) : start]
    after = text.string[end : end + 250]
    if _INSIDE_BRACKETS.search(f"{before}\0{after}"):
        return True
    if label.role == last.role == "attributes":
        return start == end
    if label.role == "strength" and last.role == "attributes":
        return label.name.startswith("P") and len(label.name) < 5
    if label.role in ("force_field", "worn_armor", "weapons", "aside", "frame") and last.role in ("locations", "mdc"):
        return bool(re.match(r"\s*[\d,]+(?: each)?\s*(?:[,;(\n]|$)", after)) and last.role == "locations"
    if label.role in CAPACITY | {"armor_rating"} and last.role in _OWNERS:
        return "\n" not in before and len(before) < 120 and (last.role != "aside" or "armor" in before.lower())
    return False
