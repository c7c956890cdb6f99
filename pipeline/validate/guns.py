"""Telling whether an attack is a firearm's, and a gun's caliber and ammunition."""

from collections.abc import Sequence

from dcap.pipeline.common.calibers import bore_mm, calibers_in
from dcap.pipeline.rules.model import Pv
from dcap.pipeline.validate.cues import Match, Wording
from dcap.pipeline.validate.findings import Findings
from dcap.schemas.book import Attack
from dcap.schemas.rows import BookAttack
from dcap.schemas.terms import Ammo

_AMMO: tuple[Ammo, ...] = ("frangible", "ap", "fmj")
_SMALLEST_BULLET_MM, _SMALLEST_SHELL_MM = 4, 20


def is_firearm(match: Match | None, cartridge: str, wording: Wording, rules: Pv) -> bool:
    """For S.D.C. damage, given the class that its words suggest."""
    cued = match.cue.weapon_class if match else None
    calibers, gun = _calibers([cartridge, *wording], rules), gun_type(wording, rules)
    if cued == "armor_piercing":
        return bool(gun) and all(bore_mm(caliber) < _SMALLEST_SHELL_MM for caliber in calibers)
    nearest = _calibers([wording.clause, wording.sentence], rules)
    is_only_described = match is not None and match.is_from_description
    has_a_bullet = any(_SMALLEST_BULLET_MM <= bore_mm(each) < _SMALLEST_SHELL_MM for each in nearest)
    if (is_only_described and has_a_bullet) or any(each in rules.calibers.pv for each in nearest):
        return cued != "explosive" or is_only_described
    return cued == "firearm" or (cued in ("cannon", None) and bool(gun or rules.calibers.pv.keys() & set(calibers)))


def is_a_big_gun(cartridge: str, wording: Wording, rules: Pv) -> bool:
    """A "40mm gun" or a "90mm Shotgun" is a cannon, if nothing says more."""
    return any(bore_mm(caliber) >= _SMALLEST_SHELL_MM for caliber in _calibers([cartridge, *wording[:3]], rules))


def load(row: BookAttack, attack: Attack, cartridge: str, wording: Wording, findings: Findings, rules: Pv) -> None:
    """Fill in the row's caliber and ammunition."""
    listed = rules.calibers.pv
    nearest = [wording.clause, wording.sentence, cartridge, wording.name]
    calibers = _calibers([cartridge] if "caliber" in attack.corrected else [*nearest, wording.description], rules)
    row.caliber = calibers[0] if calibers else None
    row.gun = gun_type([*wording, cartridge, findings.entry.chapter], rules)
    named = (name for name in _AMMO if getattr(rules.ammo, name).words.find(" | ".join(nearest)))
    row.ammo = attack.ammo or next(named, None)
    if not row.ammo and row.gun == "machine_gun" and round(bore_mm(row.caliber or ""), 1) >= rules.ammo.fmj_from_mm:
        row.ammo = "fmj"
        row.assumed.append("ammo")
    if attack.pv is not None:
        return
    printed = row.caliber or ("" if gun_type([cartridge], rules) else cartridge)
    if len({listed[caliber] for caliber in calibers if caliber in listed}) > 1:
        message = f'"{row.weapon}" has several calibers, and its PV is for {row.caliber}. Set one in corrections.toml.'
        findings.warn("two-calibers", message, attack)
    elif row.weapon_class == "firearm" and not rules.listed_as(row.caliber, row.gun) and (printed or not row.gun):
        cause = f'the caliber "{printed}" is not in the table' if printed else "no caliber is printed"
        outcome = f"its PV is that of any {row.gun.replace('_', ' ')}" if row.gun else "it has no PV"
        remedy = "Give a caliber that is listed in [pv.calibers.pv], or add it in dcap.toml."
        findings.warn("unknown-caliber", f"{cause}, so {outcome}. {remedy}", attack)


def _calibers(scopes: Sequence[str], rules: Pv) -> list[str]:
    """The calibers in the first scope that has any, those that the rules list first."""
    listed = rules.calibers.pv
    for scope in scopes:
        if found := [hit.phrase for hit in rules.calibers.named.hits(scope)] + calibers_in(scope):
            return sorted(dict.fromkeys(found), key=lambda caliber: caliber not in listed)
    return []


def gun_type(scopes: Sequence[str], rules: Pv) -> str | None:
    return next((name for scope in scopes for name, gun in rules.guns.items() if gun.words.find(scope)), None)
