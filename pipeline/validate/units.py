"""Guessing the unit of damage that is printed without one."""

from collections.abc import Callable

from dcap.pipeline.rules.model import Rules
from dcap.pipeline.validate.cues import Wording, cued_class, match_cue
from dcap.schemas.book import Attack
from dcap.schemas.dice import Roll
from dcap.schemas.rows import BookEntity
from dcap.schemas.terms import BEINGS, Unit

_WALKERS = ("power_armor", "robot", "robot_vehicle")
_LONGEST_LIST = 12


def guessed_unit(
    attacks: list[Attack], at: int, words: Callable[[Attack], Wording], entity: BookEntity, strong: bool, rules: Rules
) -> tuple[Unit, bool]:
    """And whether the guess is safe. A list may print its unit only once, but lists climb from S.D.C. to M.D."""
    attack, wording, is_a_being = attacks[at], words(attacks[at]), entity.kind in BEINGS
    match = match_cue(wording, rules)
    is_a_blow = match is not None and match.cue.on_a_being == "supernatural"
    is_a_machines_blow = is_a_blow and entity.kind in _WALKERS
    earlier, later = attacks[max(at - _LONGEST_LIST, 0) : at][::-1], attacks[at + 1 : at + _LONGEST_LIST]
    # A mortal's punch, knife or revolver does not share the unit of the laser beside it.
    is_plain = _is_plain(wording, rules) and _is_plain(wording._replace(name="", description=""), rules)
    if is_plain and entity.unit != "MDC" and not strong:
        earlier, later = ([other for other in side if _is_plain(words(other), rules)] for side in (earlier, later))
    if rules.modes.full_strength.find(attack.mode):
        earlier = [other for other in earlier if not (other.is_restrained and _unit(other) == "SDC")]
    # A mortal's S.D.C. blows may be anywhere in its block, but hardly on one line with its M.D. ones.
    before, is_near = _nearest(attack, earlier, 0 if entity.unit == "SDC" else 1 if is_a_being else 2)
    after, is_in_its_line = _nearest(attack, later, 0)
    if "SDC" in (_unit(before), _unit(after)) and _unit(before) != "MD":
        may_be_mega = entity.unit == "MDC" and after is not None and _most(attack) > _most(after)
        return "SDC", is_in_its_line and _unit(after) == "SDC" and not may_be_mega
    if attack.is_restrained:
        return "SDC", False
    if before and (is_near or is_a_machines_blow or _unit(after) == "MD"):
        is_one_more = attack.line == before.line and not rules.modes.no_blow.find(attack.mode)  # as poison is not
        return "MD", is_a_blow or not is_a_being or is_one_more or _unit(after) == "MD"
    if after and is_in_its_line:
        if _most(attack) <= _most(after):
            return "MD", True
        # One round does no more than a burst, nor a thing more than its own M.D. version.
        is_one_round = rules.fire.burst.find(after.mode) and not rules.fire.burst.find(attack.mode)
        is_lesser = is_one_round or (attack.mode and attack.mode == after.mode)
        return ("SDC", False) if is_lesser else ("MD", is_a_blow and entity.unit == "MDC")
    is_mighty = (is_a_blow and (is_a_machines_blow or strong or after)) or (not is_a_being and (before or not is_plain))
    return "MD" if entity.unit == "MDC" and is_mighty else "SDC", False


def _is_plain(wording: Wording, rules: Rules) -> bool:
    return cued_class(wording, rules, is_mega=False) in ("melee", "firearm")


def _nearest(attack: Attack, others: list[Attack], spacing: int) -> tuple[Attack | None, bool]:
    """The first that has a unit, and whether it is in the same list, whose items are `spacing` lines apart."""
    for steps, other in enumerate(others, start=1):
        if _unit(other):
            return other, abs((attack.line or 0) - (other.line or 0)) <= steps * spacing
    return None, False


def _most(attack: Attack) -> int:
    return Roll.parse(attack.damage[0].roll).maximum


def _unit(attack: Attack | None) -> Unit | None:
    return attack.damage[0].unit if attack and attack.damage else None
