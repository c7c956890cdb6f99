"""Finding the words that tell an attack's weapon class and wound."""

from functools import lru_cache
from typing import NamedTuple

from dcap.pipeline.common.keywords import Keywords
from dcap.pipeline.rules.model import Cue, Rules
from dcap.schemas.terms import WeaponClass, Wound

_SHOTS: tuple[WeaponClass, ...] = ("laser", "ion", "plasma", "particle", "rail_gun")
_RIVALS = (*_SHOTS, "explosive")


class Wording(NamedTuple):
    """The words about an attack, nearest first: the nearest scope that says anything decides."""

    clause: str
    sentence: str
    name: str
    description: str


class Match(NamedTuple):
    cue: Cue
    rival: WeaponClass | None = None
    """Another class that the same words name just as clearly."""
    is_from_description: bool = False


def match_cue(scopes: Wording, rules: Rules, *, is_mega: bool = True, can_strike: bool = True) -> Match | None:
    """The cue in the first scope that has one. A vague cue gives way to a sharper one there or further on."""
    vague: Cue | None = None
    is_told_apart = is_only_described = False
    for scope, named in zip(Wording._fields, _cues_by_scope(scopes, rules), strict=True):
        is_description = scope == "description"
        cues = [cue for cue in named if not (is_mega and cue.weapon_class == "firearm")]
        if is_description:  # a gun's "kick" is no blow, and a "chain" may be anything
            idle = ("melee",) if can_strike else ("melee", "supernatural")
            cues = [cue for cue in cues if cue.on_a_being not in idle]
        if vague is None and cues and cues[0].yields_to:
            vague, is_only_described = cues[0], is_description
            is_told_apart = scope in ("clause", "sentence") and vague.weapon_class == "melee"
        if vague:
            sharp = [cue for cue in cues if not (cue.on_a_being or cue.yields_to)]
            cues = [cue for cue in sharp if cue.weapon_class in vague.yields_to]
        # The bayonet of a laser rifle is no laser.
        is_a_gun = any(cue.weapon_class in ("firearm", "cannon") for cue in named)
        # "Strike" is the one blow that is only assumed: a laser, too, does its damage "per strike".
        is_a_mere_hit = vague is not None and vague.assumed and not is_description
        if is_told_apart and not is_a_mere_hit and (is_description or is_a_gun or not any(map(_is_a_blade, named))):
            cues = [cue for cue in cues if cue.weapon_class not in (*_RIVALS, "cannon", "armor_piercing")]
        if cues:
            return Match(cues[0], _rival(cues, is_description), is_description)
    return Match(vague, is_from_description=is_only_described) if vague else None


def cued_class(wording: Wording, rules: Rules, *, is_mega: bool = True) -> WeaponClass | None:
    match = match_cue(wording, rules, is_mega=is_mega)
    return match.cue.weapon_class if match else None


def _cues_by_scope(scopes: Wording, rules: Rules) -> list[list[Cue]]:
    """In the order in which they count."""
    cues = list(rules.cues.values())
    all_words = tuple([cue.words for cue in cues])
    hits = [[(start, cues[index]) for start, index in _first_hits(all_words, scope)] for scope in scopes]
    # A description mentions many things, and its own subject first.
    hits[-1].sort(
        key=lambda hit: (bool(hit[1].yields_to or hit[1].on_a_being or hit[1].weapon_class == "magic"), hit[0])
    )
    found = [[cue for _, cue in scope] for scope in hits]
    # The "Energy Blast" of a staff is no blow, nor is a "Heat Beam" that is mounted on a spike.
    for scope, cues_there in zip(scopes[:3], found, strict=False):
        classes = {cue.weapon_class for cue in cues_there}
        if "melee" in classes:
            break
        if rules.modes.no_blow.find(scope) or (scope is scopes.clause and "firearm" in classes):
            return [[cue for cue in each if cue.weapon_class != "melee"] for each in found]
    return found


def names_a_blade(name: str, rules: Rules) -> bool:
    """Or a club, or the like."""
    return any(cue.words.find(name) for cue in rules.cues.values() if _is_a_blade(cue))


def is_enchanted(words: str, rules: Rules) -> bool:
    cues = (cue for cue in rules.cues.values() if cue.weapon_class == "magic_blade")
    return bool(rules.traits.enchanted.find(words)) or any(cue.words.find(words) for cue in cues)


def _is_a_blade(cue: Cue) -> bool:
    return cue.weapon_class == "melee" and not cue.on_a_being


@lru_cache(maxsize=4096)
def _first_hits(lists: tuple[Keywords, ...], scope: str) -> list[tuple[int, int]]:
    """Where each list is first found, and which list it is. The same few words describe many attacks."""
    return [(hit.start, index) for index, words in enumerate(lists) if (hit := words.first(scope))]


def _rival(cues: list[Cue], is_description: bool) -> WeaponClass | None:
    first = cues[0].weapon_class
    for cue in cues[1:]:
        other = cue.weapon_class
        is_clear = not cue.yields_to and other != "magic" if is_description else first in _SHOTS and other in _RIVALS
        if is_clear and first not in (other, *cue.yields_to) and not cue.on_a_being:
            return other
    return None


def wound_of(words: str, weapon_class: WeaponClass | None, rules: Rules) -> Wound | None:
    if weapon_class is None:
        return None
    if wound := rules.class_wounds.get(weapon_class):
        return wound
    return "blunt" if weapon_class in ("melee", "supernatural") and rules.wound.blunt.find(words) else "puncture"
