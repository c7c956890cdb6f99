"""What the words beside a figure of damage say of it: its name, unit, growth and blast."""

import pytest

from tests.support.helpers import alarms, being, convert, listed, modes, only


def gun(damage):
    return convert(f"Laser Rifle\nWeight: 6 lbs\nMega-Damage: {damage}\nRange: 1600 feet\nCost: 16,000 credits\n")


def spell(damage):
    return convert(f"Test Bolt\nRange: 90 feet\nDuration: Instant\nDamage: {damage}\nP.P.E.: 10\n")


def beast(damage):
    return convert(being(f"M.D.C.: 120\nDamage: {damage}"))


def dice(tables):
    return [f"{attack.book_damage} {attack.unit}" for attack in tables.attacks]


@pytest.mark.parametrize(
    ("damage", "names"),
    [
        ("Bite 2D6 M.D., or breath (range 20 feet; does 4D6 M.D.)", ["Bite", "Breath"]),
        ("A bite does 2D6 M.D. It does 3D6 M.D.", ["Bite", None]),
        ("Claws do 2D6 M.D. in hand to hand combat.", ["Claws"]),
        ("Claws do 2D6 M.D. to magical beings of light and air", ["Claws"]),
        ("Sword: 2D6 M.D. (NOTE: harpoons must be made first)", ["Sword"]),
        ('4D6 M.D. from "cheap" explosives.', ["Cheap explosives"]),
        ("Bite 2D6 M.D., Other - nudge 1D4 M.D.", ["Bite", "Nudge"]),
        ("Armor piercing (sabot or dart) or plasma (1D4x10 or 1D6x10 M.D.)", ["Armor piercing", "Plasma"]),
        ("1D4 M.D. per burst or 1D4x100 S.D.C. against walls.", ["Per burst"]),
    ],
)
def test_an_attack_is_named_by_its_own_words(damage, names):
    assert modes(beast(damage)) == names


@pytest.mark.parametrize(
    "words",
    [
        "1D4 M.D. (or by weapon)",
        "the non-lethal nudge does 1D4 M.D.",
        "the creature does 1D4 M.D.",
        "the average does 1D4 M.D.",
        "mauling an opponent, doing 1D4 M.D.",
        "anyone inside is thrown down, taking 1D4 M.D.",
        "1D4 M.D. to all other burrowing insects and insect-like things.",
    ],
)
def test_words_that_name_nothing_are_no_name(words):
    assert modes(beast(f"Bite 2D6 M.D.; {words}")) == ["Bite", None]


def test_dice_that_add_to_a_blow_keep_their_own_name():
    attack = only(beast("Spiked arms add 1D6 M.D. to punch damage.").attacks)
    assert (attack.mode.partition(",")[0], attack.note) == ("Spiked arms", "added to punch damage")


def test_a_long_row_of_bare_dice_is_numbered():
    tables = gun("1D4, 1D6, 2D4, 2D6, 3D4, 3D6, 4D4, 4D6, 5D6 or 6D6 M.D.")
    assert modes(tables) == [f"Setting {number}" for number in range(1, 11)]


def test_a_bracket_counts_to_its_end():
    assert only(beast("3D6 M.D. (silent, and armor piercing).").attacks).weapon_class == "armor_piercing"


@pytest.mark.parametrize("other", ["(on S.D.C. worlds, 3D6 damage)", "or 3D6 S.D.C. in S.D.C. settings"])
def test_damage_for_another_world_does_not_count(other):
    assert dice(beast(f"Bite 1D6 M.D., {other}.")) == ["1D6 MD"]


def test_damage_for_a_mega_damage_world_counts():
    assert "2D4 MD" in dice(beast("Stomp 1D6x10 S.D.C. on S.D.C. worlds, and 2D4 M.D. on mega-damage worlds."))


@pytest.mark.parametrize(
    ("damage", "unit"),
    [
        ("2D6 points (S.D.C. or M.D., as the caster likes).", "MD"),
        ("2D6 damage (S.D.C. only, never M.D.).", "SDC"),
        ("2D6 S.D.C. to any S.D.C. or M.D.C. creature.", "SDC"),
        ("2D6 damage to anything that stands in its way, be it S.D.C. wall or M.D.C. hull.", "SDC"),
    ],
)
def test_only_a_figure_that_has_both_units_takes_the_larger(damage, unit):
    assert only(spell(damage).attacks).unit == unit


@pytest.mark.parametrize(
    ("damage", "attacks"),
    [
        ("2D6 M.D., and 1D6 M.D. for every two levels.", ["2D6 MD"]),
        ("2D6 M.D., plus 1D6 M.D. at levels three, six and nine.", ["2D6 MD"]),
        ("2D6 M.D. at first, and 4D6 M.D. at levels five to nine.", ["2D6 MD", "4D6 MD"]),
        ("1D6 M.D. per level, or 4D6 M.D. on a ley line.", ["1D6 MD", "4D6 MD"]),
    ],
)
def test_later_growth_is_no_attack_of_its_own(damage, attacks):
    assert dice(listed(damage=damage)) == attacks


@pytest.mark.parametrize(
    ("blast", "feet"),
    [(" to a 10 meter radius.", 33), (" to a 20 foot diameter.", 10), ("\nBlast Radius: 12 feet", 12)],
)
def test_a_blast_is_a_radius_in_feet(blast, feet):
    assert only(gun(f"4D6 M.D.{blast}").attacks).blast_radius_ft == feet


@pytest.mark.parametrize(
    ("damage", "second"),
    [
        ("2D6 M.D., double if both barrels fire.", "4D6"),
        ("2D6 M.D. (double for a twin blast).", "4D6"),
        ("2D6 M.D. per barrel, or twice that when both are fired.", "4D6"),
        ("2D6 M.D., doubled when fired in tandem.", "4D6"),
        ("2D6 M.D., x2 for both barrels.", "4D6"),
        ("2D6 M.D., triple if all three guns fire at once.", "6D6"),
        ("2D6 M.D., double if both barrels fire (4D6 M.D.).", "4D6"),
        ("2D6 M.D., double if both fire, for 4D6 M.D.", "4D6"),
        ("2D6 M.D., double damage if both barrels fire.", "4D6"),
    ],
)
def test_barrels_that_multiply_the_dice_are_a_linked_attack(damage, second):
    tables = gun(damage)
    attacks = [(attack.book_damage, attack.fire, attack.pv) for attack in tables.attacks]
    assert (attacks, alarms(tables)) == ([("2D6", "single", 4), (second, "linked", 4)], [])


@pytest.mark.parametrize(
    "proviso", ["double when underwater", "double if both hands are used", "double to both vampires and demons"]
)
def test_any_other_doubling_is_a_note(proviso):
    attack = only(gun(f"2D6 M.D., {proviso}.").attacks)
    assert (attack.fire, attack.note) == ("single", proviso)


@pytest.mark.parametrize(
    "words",
    [
        "; the range is doubled when linked to a power pack",
        " (payload is doubled for twin guns)",
        ", doubled when linked to a generator",
        ", ammo use is tripled for a burst",
        ", not doubled when both barrels fire",
        "; double for a critical with the twin blast",
        ", double if the tank is burst open",
    ],
)
def test_a_doubling_of_something_else_is_no_attack(words):
    assert dice(gun(f"2D6 M.D.{words}.")) == ["2D6 MD"]


@pytest.mark.parametrize("other", [", or a grenade for 4D6 M.D.", ". At close range it does 4D6 M.D."])
def test_another_attack_may_do_what_both_barrels_do(other):
    assert dice(gun(f"2D6 M.D., double if both fire{other}")) == ["2D6 MD", "4D6 MD", "4D6 MD"]


def test_doubled_dice_for_each_level_stay_a_note():
    assert "double for a twin blast" in only(spell("1D6 M.D. per level, double for a twin blast.").attacks).note


@pytest.mark.parametrize(
    ("cell", "attacks"),
    [
        ("5", ["5"]),
        ("Bite: 2 points", ["2"]),
        ("Bite does 2", ["2"]),
        ("10, 20 for a burst", ["10", "20"]),
        ("2D6, or 12 on a burst", ["2D6", "12"]),
        ("2D6 M.D. (the gun has 20 M.D.C.)", ["2D6"]),
        ("Punch 1D6, kick 2D6", ["1D6", "2D6"]),
        ("2D6 M.D. Burst 4D6 M.D.", ["2D6", "4D6"]),
        ("2D6 M.D. Burst - 4D6", ["2D6", "4D6"]),
        ("2D6 M.D. A graze does only 1 M.D.", ["2D6", "1"]),
        ("2D6 M.D. It jams on 1D4.", ["2D6"]),
        ("2D6 M.D. It cuts through 10 M.D.C. of plate.", ["2D6"]),
        ("2D6 M.D. Cost: 500.", ["2D6"]),
        ("2D6 M.D., see page 12.", ["2D6"]),
        ("Barrels: 2 in all, 2D6 M.D.", ["2D6"]),
        ("2D6 M.D. for 1D4 minutes", ["2D6"]),
    ],
)
def test_which_figures_of_a_cell_are_damage(cell, attacks):
    assert [attack.book_damage for attack in listed(damage=cell).attacks] == attacks


def test_a_blow_that_is_named_after_its_dice_keeps_its_unit_to_itself():
    assert alarms(convert(being("M.D.C.: 100\nDamage: Claw 3D6, 1D6 S.D.C. nip"))) == ["no-unit"]


def test_a_spelt_figure_may_be_followed_by_its_mode():
    gun = "Dart Gun\nWeight: 5 lbs\nMega-Damage: One M.D. single shot or 1D4 M.D. for a burst.\nPayload: 20\n"
    assert [attack.book_damage for attack in convert(gun).attacks] == ["1", "1D4"]


def test_a_caliber_outranks_a_vague_word_in_the_description():
    rounds = "Acme Rounds\nAcme makes explosives too.\nDamage:\n.22 caliber – 2D4 S.D.C.\n.41 caliber – 5D6 S.D.C.\n"
    assert [attack.weapon_class for attack in convert(rounds).attacks] == ["firearm", "firearm"]
