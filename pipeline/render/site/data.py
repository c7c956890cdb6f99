"""The site's data. It is written as scripts, because a page that is opened from disk may not fetch JSON."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from dcap.pipeline.render.marks import marks
from dcap.pipeline.render.sheets import Sheet
from dcap.pipeline.rules.hit.formulas import hardest_layer, main_body
from dcap.pipeline.rules.hit.hit_rules import hit_rules
from dcap.pipeline.rules.hit.terms import Target
from dcap.pipeline.settings import Settings
from dcap.schemas.tables import ConvertedTables
from dcap.schemas.terms import KIND_NAMES

# Only a rate of each round or each minute can be applied round by round. The sheet shows the others.
_HEALING = re.compile(
    r"(?P<dice>[\dDx+-]+) (?:DC \([^)]*\)|S\.?D\.?C\.?|hit points?) "
    r"(?:once |points )?(?:per|an?|every|each) (?P<period>melee|minute)",
    re.IGNORECASE,
)
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS, start=1)}
_COUNT = re.compile(rf"\d+|\b(?:{'|'.join(_NUMBERS)})\b")


def rules_script(settings: Settings, site_version: int) -> str:
    rules = asdict(hit_rules(settings))
    if site_version == 1:
        rules["energy_classes"] = [name for name, wound in settings.class_wounds.items() if wound == "energy"]
    return f"const RULES = {_json(rules)};\n"


def entries_script(listings: Iterable[str], tables: ConvertedTables) -> str:
    constants = f"const KIND_NAMES = {_json(KIND_NAMES)};\nconst ROSTER = {_json(_roster(tables))};\n"
    return f"{constants}const ENTRIES = [\n{''.join(listings)}];\n"


def _roster(tables: ConvertedTables) -> dict[str, Any]:
    encounters = defaultdict(list)
    for row in tables.encounters:
        encounters[row.encounter].append({"id": row.entity_id, "count": row.count})
    return {
        "party": [entity.id for entity in tables.entities if entity.player and entity.dc],
        "encounters": [{"name": name, "fighters": fighters} for name, fighters in encounters.items()],
    }


def listing(sheet: Sheet) -> str:
    """An entry's line in data/entries.js: what the search, the list and the charts need."""
    entity = sheet.entity
    attacks = [
        {"name": strike.name, "weapon_class": row.weapon_class, "pv": row.pv, "pvMarks": marks(row, "pv")}
        for row, strike in zip(sheet.attacks, sheet.target.attacks, strict=True)
    ]
    names = {"id": entity.id, "name": entity.name, "kind": entity.kind, "classLine": entity.class_line}
    names["model"] = " ".join(_stats(sheet, "model|designation"))
    figures = {"dc": entity.dc, "dcMarks": marks(entity, "dc"), "pr": entity.pr, "prMarks": marks(entity, "pr")}
    figures |= {"wornPr": entity.worn_pr} if entity.wears else {}
    tags = ["Check"] * bool(sheet.warnings) + ["OCR"] * entity.from_ocr
    rest = {"book": sheet.book, "tags": tags, "guard": guard_data(sheet.target), "attacks": attacks}
    return f"{_json(names | figures | rest)},\n"


def details(sheet: Sheet, card: str, site_version: int) -> str:
    """An entry's line in its book's script: what the encounter and the cards need."""
    pr_marks = [(location.location, marks(location, "pr")) for location in sheet.locations]
    entity, own = sheet.entity, sum(not attack.carried for attack in sheet.attacks)
    fighter = {
        "healing": _healing(sheet),
        "attacksPerMelee": _attacks_per_melee(sheet),
        "level": entity.level if entity.has_level else None,
        "isPlayer": entity.player,
        "resists": entity.resists,
    }
    bare = replace(sheet.bare_target, attacks=sheet.bare_target.attacks[:own])
    # Version 1 knows nothing of gear, so its fighters come with their armor and weapons built in.
    target = asdict(sheet.target if site_version == 1 else bare)
    found = {"target": target, "prMarks": pr_marks, "card": card, "gear": _gear(sheet)} | fighter
    return f"DETAILS[{_json(entity.id)}] = {_json(found)};\n"


def _gear(sheet: Sheet) -> dict[str, Any]:
    """Each piece as a target of its own, which a fighter can drop or take off."""
    weapons: dict[str, dict[str, Any]] = {}
    carried = {gear.gear_id: gear for gear in sheet.gear if gear.gear_id and not gear.worn}
    for row, strike in zip(sheet.attacks, sheet.bare_target.attacks, strict=True):
        if row.carried and (gear := carried.get(row.from_id or "")):
            weapon = weapons.setdefault(
                gear.name, {"id": gear.gear_id, "name": gear.name, "kind": gear.kind, "attacks": []}
            )
            name = strike.name.removeprefix(gear.name).lstrip(",: ") or gear.name
            weapon["attacks"].append(asdict(strike) | {"name": name, "marks": marks(row, "pv")})
    armor = [
        asdict(replace(sheet.armor(gear), level=sheet.entity.level)) | {"isWorn": gear.worn, "marks": marks(gear, "pr")}
        for gear in sheet.gear
        if gear.dc
    ]
    return {"armor": armor, "weapons": list(weapons.values())}


def guard_data(target: Target) -> dict[str, Any] | None:
    """Just enough to tell what penetrates an entry's main body or the armor that it wears, for charts of thousands."""
    if target.pr is None or not target.layers:
        return None
    layer, own = hardest_layer(target), target.layers[-1]
    resistances = [asdict(known) for known in own.resistances] if own.resistances else None
    traits = {"laser_resistant": layer.laser_resistant, "magic": layer.magic, "resistances": resistances}
    return {
        "pr": target.pr if layer is own else main_body(layer).pr,
        "supernatural": target.supernatural and layer is own,
    } | traits


def _stats(sheet: Sheet, label_pattern: str) -> list[str]:
    return [stat.text for stat in sheet.stats if re.search(label_pattern, stat.label, re.IGNORECASE)]


def _attacks_per_melee(sheet: Sheet) -> int | None:
    """Only a text with one number says it. A range, a choice or a bonus is left to the GM."""
    text = " ".join(_stats(sheet, "attacks|actions")).lower()
    counts = _COUNT.findall(text)
    if len(counts) != 1 or not text.startswith(counts[0]) or re.search(r"\+|plus|additional|extra|every|each", text):
        return None
    return _NUMBERS.get(counts[0]) or int(counts[0]) or None


def _healing(sheet: Sheet) -> dict[str, str] | None:
    for stat in sheet.stats:
        if stat.label == "Regeneration" and (rate := _HEALING.match(stat.converted)):
            return {"dice": rate["dice"], "period": "round" if rate["period"].lower() == "melee" else "minute"}
    return None


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
