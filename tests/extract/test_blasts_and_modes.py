"""An attack keeps its own unit, class, blast, name and notes, and takes none from the words beside it."""

import pytest

from tests.support.helpers import alarms, being, convert, damage, machine, modes, only


def gun(words, title="Acme Launcher"):
    return convert(f"{title}\nWeight: 5 lbs\nMega-Damage: {words}\n")


def beast(words):
    return convert(being(f"M.D.C.: 300\n{words}"))


@pytest.mark.parametrize(
    "words",
    [
        "3D6 M.D. Also has two light settings of 2D6, 6D6 S.D.C. laser.",
        "3D6 M.D. Stun setting does 2D6, 6D6 S.D.C. burst.",
    ],
)
def test_the_settings_of_a_gun_share_their_unit(words):
    assert damage(gun(words, "Dial Laser Rifle")) == ["3D6 MD", "2D6 SDC", "6D6 SDC"]


def test_a_depth_of_cut_is_no_caliber():
    text = "Acme Cutter\nThis tool uses a laser beam.\nWeight: 5 lbs\nDamage: 4D6 S.D.C. and cuts 3 mm of steel."
    assert only(convert(text).attacks).weapon_class == "laser"


@pytest.mark.parametrize(
    ("words", "radii"),
    [
        ("5D6 M.D. to a five foot (1.5 m) radius for plasma grenades.", [5]),
        ("5D6 M.D. to a blast area of six feet (1.8 m).", [6]),
        ("5D6 M.D. with a four foot (1.2 m) blast diameter.", [2]),
        ("5D6 M.D. to a twenty-five foot radius.", [None]),
        ("5D6 M.D. to a one hundred and ten foot radius.", [None]),
        ("5D6 M.D. (blast radius10 feet/3 m).", [10]),
        ("5D6 M.D. to an area 40 feet (12.2 m) in diameter.", [20]),
        ("5D6 M.D. to an area 40 feet in diameter and sets it alight.", [20]),
        ("5D6 M.D.\nBlast Radius: 30 foot (9.1 m) diameter.", [15]),
        ("5D6 M.D.\nBlast Radius: 30 feet (60 foot diameter).", [30]),
        ("5D6 M.D.\nBlast Radius: 30 feet\nDiameter: 4 inches", [30]),
        ("5D6 M.D. per round; area affected is a 15 foot (4.6 m) radius.", [15]),
        ("5D6 M.D. per round, and has a 15 foot blast radius.", [15]),
        ("5D6 M.D. per round; its flare lights a 150 foot radius.", [None]),
        ("5D6 M.D. per round; a 15 foot radius takes 1D6 M.D.", [None, 15]),
        ("5D6 M.D. per round; a 15 foot area is filled with smoke.", [None]),
        ("Loads are fragmentation (3D6 M.D.) and smoke (one shell hides a 50 foot/15.2 m area).", [None]),
        ("3D6 M.D. from fire and smoke to a 20 foot radius.", [20]),
        ("4D6 S.D.C. for buckshot (spreads over a 3 ft/0.9 m area at 30 feet).", [None]),
        ("4D6 M.D. of flame that spreads over a 10 foot area.", [10]),
        ("5D6 M.D.\nArea of Effect: Seeks 1D4 targets within a 20 foot (6.1 m) radius.", [None]),
        ("1D6x10 M.D. on contact and 1D6 M.D. to all else in the blast radius.\nBlast Radius: 25 feet.", [None, 25]),
        ("Fragmentation 3D6 M.D., plasma 6D6 M.D. to all in the blast radius.\nBlast Radius: 25 feet.", [25, 25]),
        ("Any mini-missile fits, but the usual load is fragmentation (5D6 M.D.) and plasma (1D6x10 M.D.).", [20, 15]),
        ("Any grenade fits, but the usual load is fragmentation (5D6 M.D.).", [None]),
    ],
)
def test_a_blast_radius_goes_to_its_own_dice(words, radii):
    assert [attack.blast_radius_ft for attack in gun(words).attacks] == radii


def test_a_row_of_a_chart_gives_its_radius_after_its_range():
    rows = [
        "High-Explosive (light): 2D4x10 M.D., 4 mile (6.4 km) range at 400 mph (640 km), 12 ft (3.6 m) radius.",
        "Fragmentation (light): 2D6x10 M.D., 2 mile (3.2 km) range at 400 mph (640 km), 25 ft (7.6 m) radius.",
    ]
    tables = convert("\n\n".join(["## Field Warheads", *rows]), "book.md")
    assert [attack.blast_radius_ft for attack in tables.attacks] == [12, 25]


@pytest.mark.parametrize(
    ("size", "load", "warhead"),
    [
        ("Medium", "multi-warhead", ("Multi warhead", 20)),
        ("Long", "multi-warhead", ("Nuclear multi warhead", 50)),
        ("Long", "nuclear", ("Nuclear", 40)),
        ("Long", "nuclear multi-warhead", ("Nuclear multi warhead", 50)),
    ],
)
def test_a_warhead_is_one_that_its_range_of_missile_has(size, load, warhead):
    tables = gun(f"Varies with missile type; usually {load} (4D6x10 M.D.).", f"{size}-Range Missile Launcher")
    assert [(attack.mode, attack.blast_radius_ft) for attack in tables.attacks] == [warhead]


def test_the_next_price_says_nothing_of_the_dice_before_it():
    tables = gun("1D4x10 M.D. for armor piercing.\nCost: 900 for each light missile (5D6 M.D.) and 2000 for plasma.")
    assert [attack.weapon_class for attack in tables.attacks] == ["armor_piercing", "explosive"]
