"""Telling which of an entry's resistances a hit can apply."""

import re

from dcap.pipeline.common.keywords import Keywords
from dcap.pipeline.corrections.model import RESISTANCE_KEYS
from dcap.pipeline.rules.model import Rules
from dcap.pipeline.validate.findings import Findings
from dcap.schemas.rows import BookEntity, Resistance
from dcap.schemas.terms import BEINGS, EFFECT_NAMES

_MEGA = re.compile(r"(?i)^(?:m\.?d\.?(?:c\.?)?|mega.damage) ")
_KEYS = {effect: key for key, effect in RESISTANCE_KEYS.items()}


def resistance_rows(entity: BookEntity, findings: Findings, rules: Rules) -> list[Resistance]:
    rows: list[Resistance] = []
    for printed in sorted(findings.entry.resistances, key=lambda printed: printed.is_doubtful):
        # What withstands "M.D. fire" withstands any fire, but what fears it need not fear a torch.
        against = printed.against if printed.effect == "double" else _MEGA.sub("", printed.against)
        damage_type, is_all_of_it = _damage_type(against, rules)
        if (printed.effect, damage_type) == ("half", "laser") and entity.laser_resistant:
            if entity.kind not in BEINGS or findings.entry.laser_resistant:
                continue  # for armor the rules halve the PV instead
            entity.laser_resistant = False
        applies = is_all_of_it and not printed.is_conditional
        if not printed.is_doubtful:
            rows.append(
                Resistance(
                    entity_id=entity.id,
                    effect=printed.effect,
                    against=printed.described,
                    damage_type=damage_type,
                    applies=applies,
                    **findings.at(printed),
                )
            )
        elif applies and all(row.damage_type != damage_type for row in rows):
            said = f"{EFFECT_NAMES[printed.effect].lower()} {printed.against}"
            message = f'"{said}" may be about something else, and was not used.'
            remedy = f"If it holds, set {_KEYS[printed.effect]} in corrections.toml."
            findings.warn("doubtful-resistance", f"{message} {remedy}", printed)
    return rows


def _damage_type(words: str, rules: Rules) -> tuple[str | None, bool]:
    """The type that the words speak of, and whether they mean all of it."""
    filler = rules.resistances.filler
    bare = " ".join(word for word in words.replace("-", " ").split() if not filler.is_all_of(word))
    names = [
        *rules.resistances.names.items(),
        *((name, Keywords([name.replace("_", " ")])) for name in rules.weapon_classes),
    ]
    for wanted in (words, words.removeprefix("all "), bare):
        if whole := next((name for name, spellings in names if spellings.is_all_of(wanted)), None):
            return whole, True
    return next((name for name, spellings in names if spellings.find(words)), None), False
