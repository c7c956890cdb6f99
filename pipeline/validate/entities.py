"""From one entry to its rows in the book tables."""

from dcap.pipeline.corrections.former_figures import in_book
from dcap.pipeline.rules.model import Rules
from dcap.pipeline.validate.armor import doubt_about_hide, has_a_hide, hide_of, tier_of
from dcap.pipeline.validate.attacks import attack_rows
from dcap.pipeline.validate.correcting.draft import Draft
from dcap.pipeline.validate.findings import Findings
from dcap.pipeline.validate.kinds import doubt_about_kind, guess_kind, heading, is_a_force_field, kind_of
from dcap.pipeline.validate.locations import location_rows
from dcap.pipeline.validate.resistances import resistance_rows
from dcap.pipeline.validate.rolls import choose, note_growth, resolved
from dcap.pipeline.validate.strength import is_by_strength
from dcap.schemas.book import Entry, Stat
from dcap.schemas.dice import Roll
from dcap.schemas.rows import BookAttack, BookEntity, BookLocation, BookStat, Row
from dcap.schemas.tables import BookTables
from dcap.schemas.terms import BEINGS, Kind

_FAR_MORE = 3  # times


def add_entry(tables: BookTables, draft: Draft, findings: Findings, rules: Rules) -> None:
    entry, fighter = draft.entry, draft.fighter
    entity = BookEntity(
        id=findings.entity_id,
        name=entry.name,
        class_line=entry.class_line or None,
        kind=entry.kind or ("character" if fighter and not draft.base else _kind(findings, rules)),
        level=entry.level or 1,
        has_level=entry.level is not None,
        like=draft.base.name if draft.base else None,
        like_id=draft.base.id if draft.base else None,
        player=bool(fighter and fighter.is_player),
        given_dc=fighter.dc if fighter else None,
        given_pr=entry.pr,
        corrected=list(entry.corrected),
        **findings.at(entry),
    )
    locations = location_rows(findings, entity.kind, rules)
    _fill_capacity(entity, locations, findings, rules)
    if entity.kind == "weapon" and entity.capacity and entry.pr is None:
        is_carried = entry.kind or "weight" in entry.fields  # else it may be a sentry robot
        message = "it is a weapon, and the rules give a weapon no PR. Set its pr or its kind in corrections.toml."
        findings.report("note" if is_carried else "warning", "kind-guessed", message, entry)
    attacks = attack_rows(entity, findings, rules)
    has_a_gun = any(rules.kinds.weapon_locations.find(location.location) for location in locations)
    _fill_armor(entity, has_a_gun or bool(attacks), findings, rules)
    if has_a_gun and not attacks and "locations" in entry.fields:
        message = "its locations include a weapon, but no damage was found. Add the attack in corrections.toml."
        findings.warn("no-damage", message, entry)
    pages = {row.page for row in [entity, *locations, *attacks]} | {figure.page for figure in entry.capacity}
    entity.from_ocr = not pages.isdisjoint(findings.book.ocr_pages)
    _rename(entity, locations, attacks, entry)
    tables.entities.append(entity)
    tables.resistances += resistance_rows(entity, findings, rules)
    tables.locations += locations
    tables.attacks += attacks
    tables.stats += [_stat_row(stat, None, findings) for stat in entry.stats]
    for number, weapon in enumerate(entry.weapons, start=1):
        tables.stats += [_stat_row(stat, number, findings) for stat in weapon.stats]


def _rename(entity: BookEntity, locations: list[BookLocation], attacks: list[BookAttack], entry: Entry) -> None:
    """This comes last, so that a new name changes no figure."""
    for row, location in zip(locations, entry.locations, strict=True):
        row.location = location.user_name or row.location
    read = [(weapon, attack) for weapon in entry.weapons for attack in weapon.attacks]
    for attack_row, (weapon, attack) in zip(attacks, read, strict=True):
        is_the_entry = attack_row.weapon == entry.name
        attack_row.weapon = weapon.user_name or (entry.shown_name if is_the_entry else attack_row.weapon)
        attack_row.mode = attack.user_name or attack_row.mode
    entity.name = entry.shown_name


def _kind(findings: Findings, rules: Rules) -> Kind | None:
    entry = findings.entry
    if kind := kind_of(entry, heading(entry), rules):
        if doubt := doubt_about_kind(entry, kind, rules):
            findings.warn("kind-guessed", doubt, entry)
        return kind
    remedy = "Set its kind in corrections.toml."
    if guess := guess_kind(entry, rules):
        message = f"it was taken to be {guess.kind.replace('_', ' ')} only because {guess.reason}. {remedy}"
        findings.report("note" if guess.is_borne_out else "warning", "kind-guessed", message, entry)
        return guess.kind
    if (entry.capacity or entry.locations) and entry.pr is None:
        findings.warn("unknown-kind", f"its kind cannot be told, so it has no PR. {remedy}", entry)
    return None


def _fill_capacity(entity: BookEntity, locations: list[BookLocation], findings: Findings, rules: Rules) -> None:
    entry = findings.entry
    main = [location for location in locations if location.role == "main_body" and location.capacity]
    whole = choose(entry.capacity, findings, rules) if entry.capacity else None
    if main:
        sections = (Roll.parse(location.capacity or "0").repeated(location.count) for location in main)
        entity.capacity, entity.unit = str(sum(sections, Roll())), main[0].unit
        entity.printed = " + ".join(
            location.printed + f" × {location.count}" * (location.count > 1) for location in main
        )
        is_corrected = any(location.corrected for location in main)
        if whole and not is_corrected and whole.unit == entity.unit and str(resolved(whole, entry)) != entity.capacity:
            message = f"its total ({whole.printed}) is not its main body ({entity.printed}), which was used."
            findings.warn("total-differs", f"{message} Check both.", whole)
    elif whole:
        entity.capacity, entity.unit, entity.printed = str(resolved(whole, entry)), whole.unit, whole.printed
        entity.in_book = in_book([whole])
        note_growth(entity, whole, entry)
    elif entity.given_dc and not entry.hit_points:
        entity.capacity, entity.unit = str(entity.given_dc), "SDC"
    printed_at = main[0] if main else Row(**findings.at(whole or entry.hit_points or entry))
    entity.figure_at = printed_at.position or None
    if entry.hit_points and entity.unit != "MDC":
        hit_points = choose([entry.hit_points], findings, rules)
        entity.hit_points = str(resolved(hit_points, entry))
        entity.capacity, entity.unit = entity.capacity or "0", "SDC"
    if entry.frame:
        entity.frame = str(resolved(entry.frame, entry))
    elif entity.kind == "robot":
        frames = (location.capacity for location in locations if rules.locations.frame.is_all_of(location.location))
        entity.frame = next(frames, None)
    if "PE" in entry.attributes:
        entity.pe = entry.attributes["PE"].roll
    grows = any(figure and figure.per_level for figure in (whole, entry.hit_points))
    needs_a_level = grows or (entity.kind == "character" and entity.unit == "SDC" and entity.pe)
    if needs_a_level and not (entry.level or entity.given_dc):
        entity.assumed.append("level")
    _doubt_unused_hit_points(entity, findings, rules)


def _doubt_unused_hit_points(entity: BookEntity, findings: Findings, rules: Rules) -> None:
    """A character's DC comes from P.E. and level, which is far too little for a god or a vampire."""
    entry = findings.entry
    is_by_endurance = (entity.kind, entity.unit) == ("character", "SDC") and not (entry.kind or entity.given_dc)
    if not (is_by_endurance and entity.pe and entity.hit_points and entry.hit_points):
        return
    most = Roll.parse(entity.pe) + Roll.parse(rules.dc.character.dice_per_level).repeated(entity.level)
    if Roll.parse(entity.hit_points).mean > _FAR_MORE * most.maximum:
        message = f"its {entry.hit_points.printed} Hit Points do not count, since its kind is character."
        findings.warn("kind-guessed", f"{message} If they should, set its kind to creature.", entry.hit_points)


def _fill_armor(entity: BookEntity, is_armed: bool, findings: Findings, rules: Rules) -> None:
    entry = findings.entry
    entity.is_a_force_field = entity.kind == "body_armor" and is_a_force_field(entry, rules)
    if has_a_hide(entry, entity.kind, rules) and entity.unit == "MDC":
        entity.hide, entity.evidence = (entry.hide, None) if entry.hide else hide_of(entry, rules)
        if not entry.hide and not entity.evidence:
            entity.assumed.append("hide")
        if not entry.hide and (doubt := doubt_about_hide(entry, entity.hide, rules)):
            message = f"its hide was taken to be {entity.hide}, though {doubt}. That changes PR greatly."
            findings.warn("doubtful-hide", f"{message} Set its hide in corrections.toml.", entry)
    tier, words = tier_of(entry, entity.kind, entity.unit or "MDC", is_armed, rules)
    if tier:
        entity.armor_tier, entity.evidence = (entry.armor_tier, None) if entry.armor_tier else (tier, words)
        entity.assumed += ["armor_tier"] * (not entry.armor_tier)
    says_so = rules.tier_words.laser_resistant.find(" | ".join([heading(entry), *entry.evidence]))
    entity.laser_resistant = entity.armor_tier == "glitter_boy" or bool(says_so and entity.capacity)
    if entry.laser_resistant is not None:
        entity.laser_resistant = entry.laser_resistant
    by_nature = entity.kind in rules.hit.supernatural.kinds and entity.unit == "MDC"
    attacks = (attack for weapon in entry.weapons for attack in weapon.attacks)
    by_nature |= entity.kind in BEINGS and (entry.has_supernatural_strength or any(map(is_by_strength, attacks)))
    entity.supernatural = by_nature if entry.supernatural is None else entry.supernatural
    by_endurance = entity.kind == "character" and entity.pe
    idle = {
        "armor tier": entry.armor_tier and not tier,
        "hide": entry.hide and not entity.hide,
        "frame": entry.frame and entity.kind != "robot",
        "Hit Points figure": "hit_points" in entry.corrected and (by_endurance or not entity.hit_points),
    }
    for name, is_idle in idle.items():
        if is_idle:
            message = f"its {name} does not count for its kind. Remove it, or change the kind."
            findings.warn("unused-value", message, entry)


def _stat_row(stat: Stat, weapon_number: int | None, findings: Findings) -> BookStat:
    return BookStat(
        entity_id=findings.entity_id,
        weapon_number=weapon_number,
        label=stat.label,
        text=stat.text,
        figure_texts=[figure.printed for figure in stat.figures],
        figure_rolls=[figure.roll for figure in stat.figures],
        figure_growth=[figure.per_level or "" for figure in stat.figures],
        **findings.at(stat),
    )
