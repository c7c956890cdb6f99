"""Reading a block's weapons: its numbered systems, its own blows, or itself if it is a weapon or a spell."""

import re

from pipeline.common.calibers import with_unit
from pipeline.extract.entries.groups import Group
from pipeline.extract.outline.blocks import Block, is_spell
from pipeline.extract.outline.sections import Field
from pipeline.extract.text import Span
from pipeline.extract.values.attacks import blast_radius
from pipeline.extract.values.clauses import phrase
from pipeline.extract.values.damage import read_damage, read_loose_damage
from pipeline.extract.values.missiles import read_warheads
from pipeline.extract.values.reading import Reading
from pipeline.extract.values.stats import WEAPON_STATS, read_stats
from pipeline.extract.vocabulary import BLOWS, CARRIED, HARMLESS, MISSILE, SUPPOSING, VARIES, WEAPON
from schemas.book import Attack, Weapon

_HOLD_BLOWS = ("combat", "attacks", "abilities", "weapons")
_BY_STRENGTH = re.compile(r"(?:per|by|to)\ssupernatural\s(?:strength|P\.S\.)", re.IGNORECASE)
_REFERENCE = re.compile(r"\b(?:see|as per|same as|refer to)\b[^.;()]{3,90}", re.IGNORECASE)


def read_weapons(reading: Reading, block: Block, groups: list[Group]) -> list[Weapon]:
    own, *others = groups
    weapons = [_own_weapon(reading, block, own), *(_listed_weapon(reading, block, group) for group in others)]
    return [weapon for weapon in weapons if weapon.attacks or weapon.takes_missiles]


def _own_weapon(reading: Reading, block: Block, group: Group) -> Weapon:
    weapon = _labelled(reading, group, "")
    if not block.carries_weapons:
        described = [group.description, *(each.description for each in block.introduction)]
        weapon.evidence += reading.attack_evidence(" ".join(reading.text[span] for span in described))
        if block.heading and block.heading.style != "title":
            weapon.evidence += reading.attack_evidence(block.chapter)
    if is_spell(block.roles) and not group.having("damage"):
        weapon.attacks += _spell_damage(reading, spell_text(reading, block))
    if block.is_being:
        for each in group.having(*_HOLD_BLOWS, "attributes", "mdc", "sdc", "hit_points", "horror_factor", "size"):
            weapon.attacks += read_loose_damage(reading, each.value, needs_evidence=True)
            by_strength = _BY_STRENGTH.search(reading.text.string, *each.value)
            if by_strength and not group.having("damage"):
                evidence = reading.attack_evidence(by_strength[0])
                weapon.attacks.append(
                    Attack(reference=by_strength[0], evidence=evidence, **reading.text.place(by_strength.start()))
                )
    elif block.carries_weapons:
        for each in group.having("combat", "attacks", "weapons"):
            weapon.attacks += read_loose_damage(reading, each.value, needs_evidence=True)
    return weapon


def _spell_damage(reading: Reading, description: Span) -> list[Attack]:
    attacks = read_loose_damage(reading, description)
    for attack in attacks:
        figure = attack.damage[0]
        attack.mode = attack.mode if len(attacks) > 1 and ":" not in attack.mode else ""
        if figure.span and SUPPOSING.find(reading.text.sentence_before(figure.span[0])):
            message = f'"{figure.printed}" was taken as its damage, but may be only a mention. Check the book.'
            reading.remark("warning", "doubtful-figure", message, figure.span[0])
    return attacks


def spell_text(reading: Reading, block: Block) -> Span:
    """A spell's description, which may come before or after its labels."""
    end = block.sections[-1].end
    return Span(block.sections[0].description.start, min(end, block.last_field_end + 2500))


def _listed_weapon(reading: Reading, block: Block, group: Group) -> Weapon:
    text = reading.text
    name = group.heading.name if group.heading else _name_from(reading, group.description)
    weapon = _labelled(reading, group, re.sub(r" ?\(\d+\)$", "", name))
    weapon.evidence += reading.attack_evidence(text[group.description])
    for each in group.having("rate_of_fire") if weapon.attacks else []:
        weapon.attacks += read_loose_damage(reading, each.value, dice_only=True)
    weapon.stats = read_stats(reading, group.fields, WEAPON_STATS)
    if group.having("damage", "missile_type") and not _lists_several(reading, group):
        return weapon
    passages = [
        Span(group.start, group.description.end),
        *(each.value for each in group.fields if each.role != "damage"),
    ]
    for passage in passages:
        weapon.attacks += read_loose_damage(reading, passage)
    if weapon.attacks or weapon.takes_missiles:
        return weapon
    words = " ".join(text[passage] for passage in passages)
    if MISSILE.find(name) and (VARIES.find(words) or group.having("purpose", "payload")):
        weapon.takes_missiles = True
    elif BLOWS.find(name) and not HARMLESS.find(words) and (reference := _REFERENCE.search(words)):
        weapon.attacks.append(Attack(reference=reference[0].strip(), **text.place(group.start)))
    elif WEAPON.find(name) and len(words) > len(name) + 10 and not HARMLESS.find(name) and not CARRIED.find(words):
        message = f'no damage was found for "{name}". Give it in corrections.toml.'
        reading.remark("warning", "no-damage", message, group.start)
    return weapon


def _lists_several(reading: Reading, group: Group) -> bool:
    """Whether an item's damage label is only one of several places where it gives damage."""
    return bool(group.heading and BLOWS.find(group.heading.name))


def _name_from(reading: Reading, description: Span) -> str:
    sentence = reading.tokens(reading.text.paragraph(description))[:30]
    end = next((at for at, token in enumerate(sentence) if token.new_sentence or token.text == ":"), None)
    name = phrase(reading.text.string, sentence[:end])
    return name if WEAPON.find(name) or reading.attack_evidence(name) else ""


def _labelled(reading: Reading, group: Group, name: str) -> Weapon:
    text = reading.text
    calibers = [each.text for each in read_stats(reading, group.fields, frozenset({"caliber"}))]
    weapon = Weapon(name=name, caliber=with_unit(" ".join(calibers)), **text.place(group.start))
    for each in group.having("missile_type"):
        weapon.warheads += read_warheads(reading, each.value)
    for each in group.having("damage"):
        _read_damage_field(reading, each, weapon, group)
    has_dice = any(attack.damage for attack in weapon.attacks)
    weapon.takes_missiles |= bool(weapon.warheads) and not has_dice
    if weapon.warheads and not weapon.takes_missiles:
        weapon.evidence += [word for warhead in weapon.warheads for word in warhead.evidence]
        known = {figure.roll for attack in weapon.attacks for figure in attack.damage}
        weapon.attacks += [each for each in weapon.warheads if each.damage and each.damage[0].roll not in known]
        weapon.warheads = []
    if weapon.takes_missiles:
        about_it = [text[text.paragraph(each.value)] for each in group.having("range", "payload", "note")]
        weapon.evidence += [
            word for word in reading.attack_evidence(" ".join(about_it)) if re.search("range|mini", word)
        ]
    radius = next((blast_radius(f"radius {text[each.value]}") for each in group.having("blast")), None)
    for attack in weapon.attacks:
        attack.blast_radius_ft = attack.blast_radius_ft or radius
    return weapon


def _read_damage_field(reading: Reading, damage: Field, weapon: Weapon, group: Group) -> None:
    text = reading.text
    value = text.paragraph(damage.value)
    words = text[value]
    is_launcher = MISSILE.find(f"{words} {weapon.name} {text[group.description]}") or weapon.warheads
    if is_launcher and VARIES.find(words[:40]) and not re.match(r"\d", words):
        weapon.takes_missiles = True
        weapon.warheads += [each for each in read_warheads(reading, damage.value) if each.evidence or each.damage]
        return
    attacks = read_damage(reading, damage.value, damage.label.unit)
    qualifier = damage.label.qualifier
    for attack in attacks:
        attack.subject += reading.attack_evidence(qualifier)
        attack.mode = attack.mode or qualifier
    reference = re.split(r"(?<=[a-z]{2})\.\s|(?<=P\.S\.) (?=[A-Z][a-z]+ [a-z])|[;,]", words)[0]
    evidence = reading.attack_evidence(reference)
    by_strength = any("supernatural" in word for word in evidence) and not re.search(r"\d[Dd]\d", reference)
    if by_strength or not (attacks or HARMLESS.find(words[:30])):
        reading.claim(value)
        printed = reading.quote(Span(value.start, value.start + len(reference) + 1)).strip('".')
        attacks.insert(0, Attack(reference=printed or "nothing", evidence=evidence, **text.place(value.start)))
    weapon.attacks += attacks
