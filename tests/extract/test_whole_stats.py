"""A stat is carried whole, to its owner, and converted only where it is an amount of damage."""

import pytest

from tests.support.helpers import being, convert, machine, only, read


def stats(text):
    return {stat.label: stat.converted for stat in convert(text).stats}


def gun(lines):
    return f"Finch Laser Rifle\nWeight: 6 lbs\nMega-Damage: 2D6 M.D.\n{lines}\nCost: 9,000 credits.\n"


def rates(lines):
    return [f"{label}: {text}" for label, text in stats(being(lines)).items() if "Regeneration" in label]


@pytest.mark.parametrize(
    ("words", "rate"),
    [
        ("Swims well, bio-regeneration 1D4x10 per melee round.", "1D4x50 DC (1D4x10) per melee round"),
        ("Bio-regenerates at a rate of 4D6 every\nhour.", "4D6x5 DC (4D6) every hour"),
        ("Regenerates 2D6 M.D. (or hit points) every hour.", "2D6x5 DC (2D6 M.D.) (or hit points) every hour"),
        ("Can restore 2D6 M.D.C. three times per day.", "2D6x5 DC (2D6 M.D.C.) three times per day"),
        ("It naps. Every hour of sleep restores 2D6 M.D.C.", "Every hour of sleep restores 2D6x5 DC (2D6 M.D.C.)"),
        ("Its limbs regenerate20 M.D.C. per hour.", "100 DC (20 M.D.C.) per hour"),
        ("Heals 2D6 M.D.C. per round.", "2D6x5 DC (2D6 M.D.C.) per round"),
        ("Heals 2D6 M.D.C. daily.", "2D6x5 DC (2D6 M.D.C.) daily"),
        ("Has a healing touch and bio-regenerates 2D6 M.D.C. per melee.", "2D6x5 DC (2D6 M.D.C.) per melee"),
        ("Its healing touch regenerates 2D6 M.D.C. per melee.", None),
        ("Smiths can repair it at a cost of 9,000 credits per every 10 M.D.C.", None),
        ("Its P.P.E. regenerates 2D6 per hour.", None),
        ("Regenerates 2D6 I.S.P. per hour.", None),
        ("Regenerates 1D4 tentacles per day.", None),
        ("Regenerates lost limbs in 2D4 days.", None),
        ("Its tentacles regenerate 1D4 per day.", None),
        ("Magic energy regenerates 2D6 per hour.", None),
        ("It does not bio-regenerate 2D6 per hour.", None),
        ("It can't regenerate 2D6 per hour.", None),
        ("Heals 2D6 M.D.C. per hour of direct sunlight.", "2D6x5 DC (2D6 M.D.C.) per hour of direct sunlight"),
        ("Heals 2D6 M.D.C. in the day.", "2D6x5 DC (2D6 M.D.C.)"),
        ("Can repair 2D6 M.D.C. of damage per hour.", "2D6x5 DC (2D6 M.D.C.) of damage per hour"),
        ("Its nanites repair up to 40 M.D.C.", "200 DC (40 M.D.C.)"),
        ("It cannot regenerate 2D6 per hour as its kin do.", None),
    ],
)
def test_regeneration_has_its_period(words, rate):
    assert rates(f"M.D.C.: 900\nNatural Abilities: {words}") == [f"Regeneration: {rate}"] * bool(rate)


def test_a_mortals_regeneration_with_no_unit_is_not_converted():
    assert rates("Hit Points: 40\nNatural Abilities: Regenerates 2D6 per hour.") == ["Regeneration: 2D6 per hour"]


@pytest.mark.parametrize(
    ("words", "is_its_own"),
    [
        ("M.D.C. of the Rage Blade: 150, regenerates", False),
        ("Note: It stares, and each eye has 20 M.D.C. and can regenerate", False),
        ("M.D.C. of the Main Body: 900, regenerates", True),
        ("Note: Each eye has 20 M.D.C. and it regenerates", True),
    ],
)
def test_another_things_regeneration_is_not_its_own(words, is_its_own):
    assert rates(f"M.D.C.: 900\n{words} 15 M.D.C. per day.") == ["Regeneration: 75 DC (15 M.D.C.) per day"] * is_its_own


@pytest.mark.parametrize(
    ("label", "value", "shown"),
    [
        ("Payload", "12 M.D. shots per clip", None),
        ("Payload", "24 M.D. single shots or 8 triple pulses", None),
        ("Payload", "It stores 40 M.D. in shots", "It stores 200 DC (40 M.D.) in shots"),
        ("Payload", "Laser: 40 shots. Harpoon: One", None),
        ("Payload", "Twenty 2D6 M.D. rounds", "Twenty 2D6x5 DC (2D6 M.D.) rounds"),
        ("Payload", "Ten 5 M.D. bolts", "Ten 25 DC (5 M.D.) bolts"),
        ("Range", "Varies. It is made in the north", "Varies"),
        ("Range", "1200 feet. Street Value: 20,000 credits", "1200 feet"),
        ("Range", "1200 feet. 20 in every squad carry one", "1200 feet"),
        ("Range", "1200 feet. Knife: 2 M.D", "1200 feet"),
        ("Payload", "Varies. A clip gives 10 shots", None),
        ("Payload", "40 shots. It is loved by scouts", "40 shots"),
        ("Payload", "40 shots. Its weight is 4 lbs when full", "40 shots"),
        ("Range", "Laser: 1200 feet (366 m). Harpoon: 300 feet (91 m)", None),
        ("Range", "Laser is 1800 feet. Grenade launcher is 900 feet", None),
        ("Range", "1200 feet underwater. 4000 feet in air", None),
        ("Range", "1200 feet. Bayonet: 1D6 M.D", "1200 feet"),
        ("Range", "1200 feet.\n\n300 were made", "1200 feet"),
        ("Range", "1200 feet. 300 were made", "1200 feet"),
    ],
)
def test_a_weapons_stat(label, value, shown):
    assert stats(gun(f"{label}: {value}."))[label] == (shown or value)


def test_a_speed_on_the_water():
    lines = (
        "Speed:\nDriving on the ground: Not possible.\nOn the Water: 60 mph (96 km)\nRange: 90 miles\nTorpedo: 70 mph"
    )
    found = stats(machine(f"Main Body — 200\n{lines}"))
    assert (found["On the Water"], "Torpedo" in found) == ("60 mph (96 km)", False)


@pytest.mark.parametrize(
    ("words", "attacks"),
    [
        (
            "Four physical attacks per melee plus two from its tail (six attacks total).",
            "Four plus two from its tail (six attacks total)",
        ),
        ("Four attacks per melee plus two from its tail.", "Four plus two from its tail"),
        ("One physical attack per melee for every tentacle, or two by magic.", "One for every tentacle"),
        ("Seven hand to hand attacks, or four psionic attacks per melee.", "Seven"),
        ("Six physical or psionic attacks per melee.", "Six"),
        ("Four attacks per melee, plus a knack for ambush.", "Four"),
        ("Two psionic attacks per melee.", None),
        ("Four attacks per melee plus one at levels 3, 6 and 9.", "Four"),
        ("Three attacks per melee plus 2 to strike.", "Three"),
        ("Five attacks per melee, plus two with its tail for 2D6 M.D.", "Five"),
        ("As trained, with +1 attack per melee.", None),
    ],
)
def test_attacks_per_melee(words, attacks):
    assert stats(being(f"M.D.C.: 90\nCombat: {words}")).get("Attacks Per Melee") == attacks


def test_the_number_of_a_list_is_no_bonus():
    lines = "R.C.C. Abilities and Bonuses:\n1. Keen Eyes: It sees far.\n2. Bonuses: +2 on initiative, +1 to strike."
    assert stats(being(f"M.D.C.: 90\n{lines}"))["Bonuses"] == "+2 on initiative, +1 to strike"


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("Spd. swimming: 25 mph (40 kmph)", ", Spd. swimming: 25 mph"),
        ("Spd crawling 2D4, flying 4D4x10", ", Spd crawling 2D4, flying 4D4x10"),
        ("P.S. of tentacles 22", ", P.S. of tentacles 22"),
        ("P.S. is halved for 2D4 minutes", ""),
        ("Spd swimming 50% less", ""),
        ("Spd flying 4d6", ", Spd flying 4d6"),
        ("Spd crawling 2D4, swimming 306x10", ", Spd crawling 2D4"),
        ("Spd flying 1,200", ""),
        ("Spd flying 60 km/h", ""),
        ("Spd running 2D6 plus 10", ""),
        ("Spd in flight 20 to 40", ""),
        ("P.S. lifting 2 tons", ""),
        ("its mount has Spd running 50", ""),
    ],
)
def test_a_qualified_attribute_is_shown_but_not_used(words, shown):
    text = being(f"Attributes: I.Q. 9, P.E. 24, {words}.\nM.D.C.: 90")
    assert stats(text)["Attributes"] == f"I.Q. 9, P.E. 24{shown}"
    assert list(only(read(text).entries).attributes) == ["IQ", "PE"]


@pytest.mark.parametrize(
    ("words", "speed"),
    [
        ("It is not built for the sea. It can wade at 10 mph (16 km).", "10 mph (16 km)"),
        ("It is not built for the sea and sinks like a stone in it.", None),
        ("It can survive depths of up to 1000 feet (305 m) without any harm.", None),
    ],
)
def test_underwater_capabilities_are_shown_only_as_a_speed(words, speed):
    found = stats(machine(f"Main Body — 200\nSpeed:\nFlying: 100 mph\nUnderwater Capabilities: {words}"))
    assert found.get("Underwater Capabilities") == speed


def test_a_figure_at_the_end_of_an_aside_is_converted_in_place():
    found = stats(being("Hit Points: 40\nS.D.C.: 30; wears armor only in war (90 M.D.C.)."))
    assert found["Armor"].startswith("wears armor only in war (450 DC (90 M.D.C.)")


@pytest.mark.parametrize("count", ["3-6", "Three to six"])
def test_a_range_of_attacks_is_kept_whole(count):
    assert stats(being(f"M.D.C.: 90\nCombat: {count} attacks per melee."))["Attacks Per Melee"] == count


def test_a_rate_that_is_only_of_hit_points_is_not_converted():
    assert "Regeneration" not in stats(being("M.D.C.: 90\nAbilities: Regenerates 2D6 per hour (Hit Points only)."))
