"""The roles of an entry's parts, its hide and its resistances."""

import pytest

from tests.support.helpers import alarms, being, convert, listed, machine, only


@pytest.mark.parametrize(
    ("locations", "main_body"),
    [
        ("Gun Platform (main body) — 200\nShield — 300", "Gun Platform (main body)"),
        ("Main Body Laser — 20\nHull — 200", "Hull"),
        ("Main Body/Turret — 200\nShield — 300", "Main Body/Turret"),
    ],
)
def test_a_gun_is_the_main_body_only_if_the_book_says_so(locations, main_body):
    tables = convert(machine(locations, "1. Laser\nMega-Damage: 2D6 M.D."))
    assert ([part.location for part in tables.locations if part.main_body], alarms(tables)) == ([main_body], [])


@pytest.mark.parametrize(("part", "role"), [("Infrared Light", "weak_point"), ("Light Shield", "other")])
def test_a_light_is_a_weak_point_and_a_light_thing_is_not(part, role):
    assert convert(machine(f"{part} — 20\nMain Body — 200")).locations[0].role == role


def test_a_description_bears_out_the_hard_word_in_a_name():
    tables = convert(being("M.D.C.: 100", "Rock Ape", "It has a body of stone."))
    assert (only(tables.entities).hide, alarms(tables)) == ("hard", [])


def test_what_has_no_capacity_is_not_laser_resistant():
    assert not only(listed(name="Laser Resistant Rail Gun", damage="3D6 M.D.").entities).laser_resistant


def test_armor_that_halves_lasers_does_so_by_their_pv_alone():
    tables = convert("Heron Body Armor\nM.D.C.: 60\nWeight: 9 lbs\nNote: Lasers do half damage.\n")
    assert (only(tables.entities).laser_resistant, tables.resistances) == (True, [])


def test_a_resistance_with_exceptions_is_left_to_the_gm():
    tables = convert(being("M.D.C.: 100\nNatural Abilities: Impervious to fire, except by night."))
    assert [(row.damage_type, row.applies) for row in tables.resistances] == [("fire", False)]


@pytest.mark.parametrize(
    ("against", "abilities", "warnings"),
    [
        ("fire", "It swims.", ["doubtful-resistance"]),
        ("flames", "Impervious to fire.", []),
        ("disease", "It swims.", []),
    ],
)
def test_a_resistance_in_prose_is_warned_of_only_if_it_would_change_a_hit(against, abilities, warnings):
    description = f"Boots that are cut from the hide are impervious to {against}."
    text = being(f"M.D.C.: 100\nNatural Abilities: {abilities}", description=description)
    assert alarms(convert(text)) == warnings


@pytest.mark.parametrize(("hit_points", "codes"), [("2,500", ["kind-guessed"]), ("70", [])])
def test_a_character_is_doubted_whose_hit_points_are_far_above_the_formula(hit_points, codes):
    stats = f"Attributes: I.Q. 20, P.S. 33, P.E. 24\nHit Points: {hit_points}\nExperience Level: 9th level warrior."
    assert alarms(convert(being(stats))) == codes


@pytest.mark.parametrize("words", ["It has no shell, but leads its Tor-Carapace cousins.", "It has hard, bony skin."])
def test_mixed_or_weak_words_about_a_hide_are_warned_of(words):
    assert alarms(convert(being("M.D.C.: 400", description=words))) == ["doubtful-hide"]


@pytest.mark.parametrize(("armor", "hide"), [("Natural carapace.", "hard"), ("A suit of scales.", "soft")])
def test_only_natural_armor_is_a_hide(armor, hide):
    (entity,) = convert(being(f"M.D.C.: 200\nArmor: {armor}")).entities
    assert entity.hide == hide


def test_armor_beside_a_capacity_is_shown_with_its_whole_unit():
    tables = convert(being("Hit Points: 30\nS.D.C.: 30; wears Ranger armor: 90 M.D.C."))
    assert [stat.converted for stat in tables.stats if stat.label == "Armor"] == [
        "wears Ranger armor: 450 DC (90 M.D.C.)"
    ]
