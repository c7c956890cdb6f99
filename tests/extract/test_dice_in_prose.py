"""Figures outside the damage and capacity labels: which are the entry's own, and what is said of the rest."""

import pytest

from tests.support.helpers import alarms, being, convert, dice, machine, only

ROD = "Ion Rod\nWeight: 2 lbs\nMega-Damage: 4D6 M.D.\nRange: 90 feet\n"
MORTAL = "Hit Points: 30\nS.D.C.: 20\n"
PADDING = "It is shy and seldom seen by day. " * 3


def beast(stats):
    return convert(being(f"M.D.C.: 120\n{stats}"))


def messages(tables, code):
    return [problem.message for problem in tables.problems if problem.code == code]


@pytest.mark.parametrize(
    "prose",
    [
        "Its tail hits as hard as a rail gun's 2D6 M.D.",
        "Its hide stops anything weaker than a laser's 2D6 M.D.",
        "Compared with a rail gun, which does 2D6 M.D., it is feeble.",
        "Silver does 2D6 M.D. to it.",
        "Keen sight, but fire inflicts 2D6 M.D. to the beast.",
        "Running water inflicts 2D6 M.D. on it.",
        "It is vulnerable to silver, which does 2D6 M.D.",
    ],
)
def test_dice_of_a_comparison_or_a_weakness_are_left_off_with_a_warning(prose):
    tables = beast(f"Natural Abilities: Its bite does 3D6 M.D. {prose}")
    assert dice(tables) == ["3D6"]
    assert "2D6 M.D." in only(messages(tables, "unused-figure"))


@pytest.mark.parametrize(
    "prose",
    [
        "The beak does 2D6 M.D.",
        "Its silver claws do 2D6 M.D.",
        "Its claws are as sharp as razors and do 2D6 M.D.",
        "Its claws are longer than a sword (2D6 M.D.).",
        "Its bite does as much as 2D6 M.D.",
        "It spits acid at armor, doing 2D6 M.D. to it.",
        "When it grabs a victim, the beak does 2D6 M.D. to it.",
        "A locker holds its laser rifle, which does 2D6 M.D.",
        "It uses nothing other than a laser pistol (2D6 M.D.).",
        "Acid blood does 2D6 M.D. to the creature that bites it.",
        "It is vulnerable to fire but has a bite that does 2D6 M.D.",
    ],
)
def test_a_beings_own_dice_stay_its_attacks(prose):
    tables = beast(f"Natural Abilities: {prose}")
    assert (dice(tables), alarms(tables)) == (["2D6"], [])


def test_what_a_machine_does_to_a_thing_is_no_weakness():
    assert dice(convert(machine(weapons="1. Drill: If set to a wall, the drill does 2D6 M.D. to it."))) == ["2D6"]


def test_a_gun_keeps_a_comparison_that_is_its_only_damage():
    text = f"{ROD}\nOld Rifle\nWeight: 6 lbs\nRange: 900 feet\nIt hits as hard as a rail gun's 1D4x10 M.D.\nCost: 900"
    assert dice(convert(text)) == ["4D6", "1D4x10"]


def test_a_gun_with_damage_of_its_own_takes_none_from_a_comparison():
    tables = convert(ROD + "Note: A burst is weaker than a rail gun, which does 1D4x10 M.D. per burst.")
    assert (dice(tables), alarms(tables)) == (["4D6"], ["unused-figure"])


def test_a_plain_weakness_needs_no_warning():
    tables = beast("Vulnerabilities: Silver does 2D6 M.D. to it.")
    assert (dice(tables), alarms(tables)) == ([], [])


def test_a_comparison_under_the_damage_label_is_the_damage():
    assert dice(beast("Damage: Its tail hits as hard as a rail gun's 2D6 M.D.")) == ["2D6"]


@pytest.mark.parametrize(
    "cargo",
    [
        "Cargo: A laser pistol (2D6 M.D.) and rations.",
        "Cargo: Room for a rifle and a pistol that does 2D6 M.D.",
        "Storage: One ion pistol, 2D6 M.D. per shot.",
        "Speed: 60 mph\nA locker behind the seat holds a laser rifle (2D6 M.D.).",
        "Standard Equipment: A survival kit with a laser pistol (2D6 M.D.) and a vibro-knife (1D4 M.D.).",
    ],
)
def test_a_gun_among_a_machines_cargo_is_only_noted(cargo):
    tables = convert(machine() + cargo)
    assert (dice(tables), alarms(tables)) == ([], [])
    assert "2D6 M.D." in only(messages(tables, "mentioned-figure"))


@pytest.mark.parametrize(
    "stats",
    [
        "Cargo: A pistol (1D6 M.D.). A ram does 2D6 M.D.",
        "Cargo: The bed has a pintle-mounted laser rifle (2D6 M.D.).",
        "Speed: 50 mph\nIts cargo claws do 2D6 M.D.",
        "Cargo: A rifle rack; the ram does 2D6 M.D.",
        "Note: Beside the cargo door is a fixed pulse rifle that does 2D6 M.D.",
        "Weapon Systems\n1. Cargo Arm: The cargo arm ends in a vibro-knife that does 2D6 M.D.",
        "Speed: 50 mph\nLaser Rifle: A locker holds the rifle, which does 2D6 M.D.",
    ],
)
def test_a_machines_own_weapon_is_no_cargo(stats):
    assert dice(convert(machine() + stats)) == ["2D6"]


@pytest.mark.parametrize(
    ("text", "mode"),
    [
        (machine() + "Speed: 50 mph\nStomp: It is heavy. It does 2D6 M.D.", "Stomp"),
        (being("M.D.C.: 120\nSpecial Attack Notes: It is slow to anger. It does 2D6 M.D."), None),
        ("Test Sickle\nCost: 400 dollars\nFolklore: It is sharp. It does 2D6 M.D.\nWeight: 2 lbs", None),
    ],
)
def test_later_dice_take_only_a_name_that_may_be_an_attacks(text, mode):
    assert only(convert(text).attacks).mode == mode


def test_the_same_dice_for_no_other_blow_are_a_repeat():
    assert dice(beast("Natural Abilities: Its bite does 2D6 M.D., and a held victim takes 2D6 M.D. per melee.")) == [
        "2D6"
    ]


def test_the_same_dice_for_another_sort_of_gun_are_no_repeat():
    rounds = "9mm (pistol): 3D6 S.D.C.\nRange: 90 feet\n7.62mm (rifle): 3D6 S.D.C."
    assert dice(convert(f"Test Gun\nWeight: 2 lbs\nDamage:\n{rounds}\nCost: 400 dollars")) == ["3D6", "3D6"]


def test_a_guns_class_may_come_late_in_its_description():
    text = f"Test Gun\n{'It is an old design that is sold in every town. ' * 8}It is a laser.\nMega-Damage: 3D6 M.D."
    assert only(convert(text).attacks).weapon_class == "laser"


def test_attributes_do_not_run_on_into_words_about_other_creatures():
    neighbours = "Neighbours: Lizards, whose scales are hard, with a bony carapace."
    tables = beast(f"Attributes: I.Q. 9, P.S. 20\nLair: {PADDING * 4}\n{neighbours}")
    assert only(tables.entities).hide == "soft"


@pytest.mark.parametrize(
    "text",
    [
        ROD + "Note: The blast can be regulated in increments of 1D4 M.D.",
        "Ion Rod\nMega-Damage: 2D6 M.D.\nThe rod has 30 M.D.C.\nCost: 900 credits",
        "Laser Rifle\nIt has 30 M.D.C. and a scope.\nMega-Damage: 2D6 M.D.",
        "Laser Rifle\nWeight: 6 lbs\nMega-Damage: 4D6 S.D.C. (equivalent to one M.D. point).\nRange: 1600 feet",
        "Iron Borg\nClass: Full Conversion Cyborg\nM.D.C. by Location:\nArmor — 100\nMain Body — 180\n"
        "Note: Heavier armor is sold with 300 M.D.C.",
        being("M.D.C.: 120\nNote: Tough armor, 60 M.D.C."),
        being(MORTAL + "In mega-damage settings it wears armor with 50 M.D.C."),
        being(MORTAL + "Equipment: A cart of 50 M.D.C."),
    ],
)
def test_a_figure_that_cannot_matter_is_only_noted(text):
    tables = convert(text)
    assert (alarms(tables), len(messages(tables, "mentioned-figure"))) == ([], 1)


@pytest.mark.parametrize(
    "text",
    [
        "Ward\nRange: Self\nDuration: One minute\nM.D.C.: 30\nP.P.E.: 10\nIts field absorbs up to 30 M.D.C. of damage.",
        being("M.D.C.: 120\nNatural Abilities: Its tail has 2D6 spines."),
    ],
)
def test_a_repeat_or_a_count_needs_no_word(text):
    tables = convert(text)
    assert alarms(tables) + messages(tables, "mentioned-figure") == []


@pytest.mark.parametrize(
    ("abilities", "quote"),
    [
        ("Venom, 2D6 damage", '"Venom, 2D6"'),
        ("Unquestionably extraordinarily uncharacteristically long tentacle has 60 M.D.C.", 'has 60 M.D.C."'),
    ],
)
def test_a_warning_quotes_the_figure_with_its_words(abilities, quote):
    assert quote in only(messages(beast(f"Damage: Bite 1D6 M.D.\nNatural Abilities: {abilities}"), "unused-figure"))


@pytest.mark.parametrize("prose", ["It has 2D4x10 M.D.C. and lives in bogs.", "A brute with 2D4x10 M.D.C. of moss."])
def test_the_capacity_of_a_beast_that_looks_like_a_weapon_is_warned_of(prose):
    tables = convert(f"Moss Hulk\n{prose}\nDamage: Bite 2D6 M.D.")
    assert "2D4x10 M.D.C." in only(messages(tables, "unused-figure"))


def test_many_unused_figures_share_one_warning():
    shed = "".join(f"{PADDING}A horn that it sheds has {capacity} M.D.C. " for capacity in (20, 30, 40))
    assert alarms(beast(f"Note: {shed}")) == ["unused-figure"]


def test_a_machine_with_no_figure_at_all_is_reported():
    text = "Mule Hauler\nModel Type: MH-2\nClass: Cargo Truck\nCrew: Two\nSpeed: 60 mph\nCost: 90,000 credits"
    assert alarms(convert(text)) == ["no-main-body"]


@pytest.mark.parametrize(
    "weakness",
    [
        "Holy water does 3D6 M.D.",
        "Natural Abilities: Nightvision. Sunlight inflicts 3D6 M.D. per melee.",
        "Sunlight Weakness: Daylight does 3D6 M.D.",
        "Silver does 3D6 M.D. to it.",
    ],
)
def test_a_bane_is_no_attack_though_nothing_says_whom_it_hurts(weakness):
    tables = beast(f"Damage: Bite 2D6 M.D.\n{weakness}")
    assert dice(tables) == ["2D6"]
    assert "3D6" in only(messages(tables, "unused-figure"))


@pytest.mark.parametrize(
    "attack",
    [
        "Damage: Holy water does 3D6 M.D. to vampires.",
        "Damage: Silver claws do 3D6 M.D.",
        "Weapons: Silver does 3D6 M.D.",
    ],
)
def test_a_being_may_wield_a_bane(attack):
    assert dice(beast(attack)) == ["3D6"]


def test_a_pets_bite_is_not_its_owners():
    assert dice(convert(being(f"{MORTAL}Pets: He keeps two dogs, and their bites do 2D4 S.D.C. damage."))) == []


def test_dice_of_a_stat_in_a_sentence_are_no_attack():
    power = "1. Increased P.P.E. from magic tattoos: Base P.P.E. is 2D4x10 for all hunters."
    assert dice(convert(being(f"{MORTAL}Special Powers:\n{power}"))) == []


@pytest.mark.parametrize(
    "stats", ["Damage: Its claws of cold\niron do 3D6 M.D.", "Water Jet: Running water does 3D6 M.D."]
)
def test_a_bane_in_the_words_of_its_own_attack_is_no_weakness(stats):
    assert dice(beast(stats)) == ["3D6"]


def test_a_familiars_stats_do_not_replace_its_masters():
    tables = convert(
        being(f"{MORTAL}\n## Familiar\nM.D.C.: 60\nDamage: Bite 2D6 M.D.", title="## Test Mage"), "book.md"
    )
    assert tables.entities[0].capacity == "20"
