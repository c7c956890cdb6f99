"""An attack keeps its own unit, class, blast, name and notes, and takes none from the words beside it."""

import pytest

from tests.support.helpers import being, convert, damage, machine, modes, only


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


@pytest.mark.parametrize(
    ("words", "fire"),
    [
        ("Both the particle bolt and the charged stab do 5D6 M.D.", "single"),
        ("4D6 M.D. for both torpedoes and missiles.", "single"),
        ("A laser does 2D6 M.D. The tube fires either rockets or grenades; both do 4D6 M.D.", "single"),
        ("A laser does 2D6 M.D. It can fire either the left or right laser; both do 4D6 M.D.", "linked"),
        ("6D6 M.D. when both the laser and the ion gun fire.", "linked"),
        ("6D6 M.D. for both the laser and ion gun together.", "linked"),
        ("6D6 M.D. for both the left and right lasers.", "linked"),
        ("6D6 M.D. for both the upper laser and the lower laser.", "linked"),
        ("6D6 M.D. for both lasers and counts as one punch.", "linked"),
        ("Laser 2D6 M.D., ion 3D6 M.D., 5D6 M.D. for both the laser and ion.", "linked"),
    ],
)
def test_two_things_that_do_the_same_dice_are_not_linked(words, fire):
    assert gun(words).attacks[-1].fire == fire


def test_a_choice_of_missiles_does_not_take_the_class_of_the_gun_beside_it():
    tables = gun("Each burst does 1D6x10 M.D. It fires either missiles or torpedoes; both do 1D6x10 M.D.", "Ion Rifle")
    assert [attack.weapon_class for attack in tables.attacks] == ["ion", "explosive"]


@pytest.mark.parametrize(
    ("words", "note"),
    [
        ("1D6 S.D.C. plus the wearer's usual punch damage.", "plus the wearer's usual punch damage"),
        ("1D6 M.D. plus punch damage.", "added to punch damage"),
        ("1D6 M.D. plus the normal punch damage.", "added to punch damage"),
        ("1D6 M.D. plus the usual damage for Supernatural P.S.", "plus the usual damage for Supernatural P.S."),
        ("1D6 M.D. plus P.S. bonus, double damage to ghouls.", "plus P.S. bonus; double damage to ghouls"),
        ("1D6 M.D. per every 30 mph of speed.", "per every 30 mph of speed"),
        ("1D6 M.D. to the immune, but those who are vulnerable take double damage.", None),
        ("1D6 M.D.; do not add the wearer's punch damage.", None),
        ("1D6 M.D., plus it requires a P.S. of 24 to lift.", None),
        ("1D6 M.D., range 100 feet plus 10 per level.", None),
    ],
)
def test_what_changes_the_dice_is_noted_beside_them(words, note):
    assert only(gun(words, "Spiked Knuckles").attacks).note == note


@pytest.mark.parametrize(
    "opening", ["Damage: Bolt", "Natural Abilities:\n2. Mind Darts: For 5 I.S.P. its bolts inflict"]
)
def test_growth_that_is_parted_from_its_dice_is_noted(opening):
    growth = "plus 1D6 M.D. per additional level of experience"
    assert only(beast(f"{opening} 2D6 M.D. at level one, {growth}").attacks).note == growth


@pytest.mark.parametrize(
    ("words", "added"),
    [
        ("Fist Spikes: They jut from each fist. Add 1D8 M.D. to punch attacks.", [("1D8", "added to punch damage")]),
        ("Folding Vibro-Claws: Adds 2D6 M.D. to claw attacks.", [("2D6", "added to claw damage")]),
        ("Heel Spurs: Adds 1D6+2 M.D.\nto kick attacks.", [("1D6+2", "added to kick damage")]),
        ("Sheaths: Adds 1D6 M.D.C. to claw armor.", []),
        ("Servos: Adds 1D4 to punch speed.", []),
    ],
)
def test_a_weapon_that_adds_to_a_blow_is_an_attack(words, added):
    tables = convert(machine(weapons=f"1. Chest Laser: A small beam.\nMega-Damage: 3D6 M.D.\n2. {words}"))
    assert [(attack.book_damage, attack.note) for attack in tables.attacks[1:]] == added


@pytest.mark.parametrize(
    ("words", "names"),
    [
        (
            "Wooden rounds do 1 M.D. (1D6 M.D. on a burst), but do 5D6 damage to vampires or 2D4x10 on a short burst.",
            [
                "Wooden rounds",
                "Wooden rounds, burst",
                "Wooden rounds, vampires",
                "Wooden rounds, vampires, short burst",
            ],
        ),
        (
            "Explosive rounds do 2D6 M.D. A laser does 3D6 M.D. or 6D6 M.D. per burst.",
            ["Explosive rounds", "Laser", "Per burst"],
        ),
        (
            "Explosive rounds do 2D6 M.D.; 6D6 M.D. per burst with armor piercing rounds.",
            ["Explosive rounds", "Per burst with armor piercing rounds"],
        ),
    ],
)
def test_a_burst_keeps_the_name_of_its_ammunition(words, names):
    assert modes(gun(words, "Acme Auto-cannon")) == names


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("Some old ones do 1D6 M.D. while some mutants inflict 4D6 M.D.", ["Bite (old ones)", "Bite (mutants)"]),
        ("Some mutants inflict 4D6 M.D. with a tail slash.", ["Tail slash"]),
    ],
)
def test_a_stronger_sort_keeps_the_name_of_the_blow(words, names):
    assert modes(beast(f"Damage:\nBite: 4D6 S.D.C. {words}"))[1:] == names
