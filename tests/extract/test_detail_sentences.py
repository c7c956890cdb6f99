"""Sentences about resistances, likenesses and the loss of parts, and tables of combat training."""

import pytest

from tests.support.helpers import alarms, being, campaign_of, convert, machine, only, read


def beast(lines):
    return being(f"M.D.C.: 100\nHorror Factor: 12\n{lines}")


@pytest.mark.parametrize(
    ("lines", "against"),
    [
        ("Natural Abilities: Impervious to fire, acid spray 3D6 M.D.", ["fire"]),
        ("Natural Abilities: Impervious to fire, long flat webbed hind feet, sharp horns.", ["fire"]),
        ("Natural Abilities: It is slow, but cold and fire do half damage.", ["cold", "fire"]),
        ("Natural Abilities: Impervious to fire when awake, sharp horns.", ["fire (with exceptions)"]),
        ("Natural Abilities: Clubs do full damage, fire does half damage.", ["fire"]),
        ("Natural Abilities: It has thick fur and cold and fire do half damage.", ["cold", "fire"]),
        ("Natural Abilities: Impervious to long slow wasting marsh fevers.", []),
        ("Natural Abilities: Impervious to fire, same as the spell.", []),
    ],
)
def test_a_list_of_resistances_ends_before_other_words(lines, against):
    assert [row.against for row in convert(beast(lines)).resistances] == against


@pytest.mark.parametrize(
    ("sentence", "against"),
    [
        ("Impervious to all but magic.", ["all (with exceptions)"]),
        ("Impervious to all but magic which is cast by day.", ["all (with exceptions)"]),
        ("Impervious to all energy but lasers.", ["all energy (with exceptions)"]),
        ("Takes half damage from everything, save fire.", ["everything (with exceptions)"]),
        ("All attacks but fire do half damage.", ["all attacks (with exceptions)"]),
        ("All weapons except silver do no damage.", ["all weapons (with exceptions)"]),
        ("Except for fire, all attacks do half damage.", ["all attacks (with exceptions)"]),
        ("Impervious to all fire, but weak to cold.", ["all fire"]),
        ("Impervious to all heat but cold does double damage.", ["all heat", "cold"]),
        ("All its limbs regrow, but fire does double damage.", ["fire"]),
        ("All but impervious to fire.", ["fire"]),
    ],
)
def test_all_but_one_thing_is_a_resistance_with_exceptions(sentence, against):
    assert [row.against for row in convert(beast(f"Natural Abilities: {sentence}")).resistances] == against


@pytest.mark.parametrize(
    ("lines", "applies"),
    [
        ("Natural Abilities: Impervious to most fire and energy attacks.", [False, False]),
        ("Combat Bonuses: +2 to strike, impervious to fire.", [True]),
        ("Special Bonuses: +2 to strike, impervious to fire.", [True]),
        ("Flying Bonuses: +2 to strike, impervious to fire.", [True]),
    ],
)
def test_a_resistance_applies_unless_it_is_partial(lines, applies):
    assert [row.applies for row in convert(beast(lines)).resistances] == applies


@pytest.mark.parametrize(
    ("lines", "warnings"),
    [
        ("Heat Resistance: Thanks to a coat of wax, it takes half damage from fire.", []),
        ("Note: Its victims are impervious to fire.", ["doubtful-resistance"]),
    ],
)
def test_a_resistance_outside_its_stats_is_trusted_by_its_heading_or_subject(lines, warnings):
    assert alarms(convert(beast(lines))) == warnings


def likeness(text):
    like = only(read(text).entries).like
    return like and (like.name, like.scope)


ROBOT = machine("Head — 50\nMain Body — 200")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Note: Same as the Heron, except for its paint.", ("Heron", "all")),
        ("Weight: 2 tons\nSame as the Heron, except for its paint.", ("Heron", "all")),
        ("Weapons: Same as the Heron.", ("Heron", "weapons")),
        ("Weapons: Same as the Heron.\nWeapon Systems: Same as the Heron.", ("Heron", "weapons")),
        ("Weapons: Same as the Heron.\nNote: Same as the Egret.", ("Heron", "weapons")),
        ("Weight: 2 tons\nGame Statistics: Same as the Heron.", ("Heron", "all")),
    ],
)
def test_a_likeness_covers_what_its_place_says(lines, expected):
    assert likeness(ROBOT + lines) == expected


def test_a_numbered_note_is_about_the_whole_entry():
    text = machine("Main Body — 200\nSpeed: 50 mph\n1. Notes\nSame as the Heron, except no wings.")
    assert only(read(text).entries).like.name == "Heron"


def test_a_subheading_about_stats_is_about_the_whole_entry():
    text = f"# {ROBOT}## Notes\nAll other stats are the same as the Heron.".replace("\n", "\n\n")
    assert only(read(text, "book.md").entries).like.name == "Heron"


@pytest.mark.parametrize(
    "text",
    [
        ROBOT + "Weight: 2 tons\nPaint Scheme: Drab. Otherwise the same as the Heron.",
        ROBOT + "Weight: 2 tons. Same as the Heron.",
        ROBOT + "Weight: 2 tons. The load that it can lift is very nearly the\nsame as the Heron.",
        machine(weapons="1. Bow Laser\nSame as the Heron, but smaller.\nDamage: 2D6 M.D."),
        machine(weapons="Bow Laser\nIt turns. Otherwise the same as the Heron.\nDamage: 2D6 M.D.\nRange: 200 feet"),
        machine(title="Test Robot\nIts outline is nearly identical to the Heron, but taller."),
        beast("Weapons: Same as the Marsh Troll."),
        "Reed Vest\nIts cut is nearly identical to the Warden.\nM.D.C.: 40\nCost: 900 credits",
        "Reed Vest\nM.D.C.: 40\nCost: 900 credits, for a vest of\nplates identical to the Warden, but green.",
    ],
)
def test_a_comparison_of_one_thing_makes_no_variant(text):
    assert likeness(text) is None


@pytest.mark.parametrize(
    "stats",
    [
        "M.D.C.: 40\nCost: 900 credits",
        "Class: Scout Robot\nCrew: One\nModel Type: T-2\nSpeed: 40 mph\nM.D.C. by Location:",
    ],
)
def test_prose_makes_a_variant_of_a_block_that_is_not_whole(stats):
    assert likeness(f"Reed Mk II\nThe Reed is built identical to the Warden, but lighter.\n{stats}") == (
        "Warden",
        "all",
    )


@pytest.mark.parametrize(
    ("note", "losses"),
    [
        ("If the tail fin is destroyed, it cannot fly.", {"Tail Fin": "cannot fly"}),
        ("Destroying the fin makes flight impossible.", {"Tail Fin": "cannot fly"}),
        ("Destroying the fin makes flight impossible. Losing the fin also means a bill.", {"Tail Fin": "cannot fly"}),
        ("Destroying a lamp will blind its sensors.", {}),
    ],
)
def test_a_loss_goes_to_the_one_part_that_is_named(note, losses):
    parts = "Tail Fin — 30\nFog Lamp — 5\nRoof Lamp — 5\nMain Body — 200\n"
    assert {part.location: part.loss for part in convert(machine(parts + note)).locations if part.loss} == losses


def trained(tables, named="Walker"):
    suit = machine(weapons=f"1. Hand to Hand Combat: The pilot can brawl. See {named} Combat Training.", title="Heron")
    found = campaign_of({"rules.txt": tables, "suits.txt": suit})
    return [(attack.mode, attack.book_damage) for attack in found.attacks]


PUNCH = ("Punch", "1D4")


@pytest.mark.parametrize(
    ("table", "blows"),
    [
        ("Punch — 1D4 M.D.\nKick — 1D6 M.D.", [PUNCH, ("Kick", "1D6")]),
        ("Damage:\nPunch — 1D4 M.D.\nTear or Pry — 1D6 M.D.", [PUNCH, ("Tear or Pry", "1D6")]),
        ("Damage:\nPunch — 1D4 M.D.\nRepairs cost 1D6 M.D.C. of plating", [PUNCH]),
    ],
)
def test_a_training_table_gives_its_blows_and_nothing_else(table, blows):
    assert trained(f"Walker Combat Training\n{table}\n") == blows


def test_a_heading_about_training_with_no_punch_is_no_table():
    assert read("Walker Combat Training\nPilots learn it in a year.\n").trainings == []


def test_a_tables_grade_may_follow_its_name():
    tables = "Walker Combat Training (Basic)\nPunch — 1D4 M.D.\n\nWalker Combat Training (Elite)\nPunch — 2D4 M.D.\n"
    assert trained(tables, "Elite Walker") == [("Punch", "2D4")]


def test_stacked_headings_are_paired_with_their_tables_in_order_and_doubted():
    tables = "Walker Combat Training\nDiver Combat Training\nDamage:\nPunch — 1D4 M.D.\n"
    tables += (
        "+1 to strike under water, where the heavy limbs of such a suit move with ease.\nDamage:\nPunch — 2D4 M.D.\n"
    )
    found = read(tables).trainings
    assert [(table.name.split()[0], only(table.figures).roll, only(table.remarks).code) for table in found] == [
        ("Walker", "1D4", "doubtful-owner"),
        ("Diver", "2D4", "doubtful-owner"),
    ]


def test_a_heading_above_its_own_table_is_not_doubted():
    tables = read("Walker Combat Training\nPunch — 1D4 M.D.\n\nDiver Combat Training\nPunch — 2D4 M.D.\n").trainings
    assert [table.remarks for table in tables] == [[], []]


def test_a_reference_is_not_replaced_by_another_in_its_block():
    weapons = "1. Hand to Hand Combat: See Walker Combat Training.\nNote: For swimming, see Diver Combat Training."
    assert (
        only(only(only(read(machine(weapons=weapons)).entries).weapons).attacks).reference
        == "See Walker Combat Training"
    )


@pytest.mark.parametrize(
    ("stat", "applied"),
    [
        ("Vulnerabilities: Fire, rune and holy weapons, dragons and other old things inflict double damage.", ["fire"]),
        ("Natural Abilities: Impervious to normal cold, heat, fire and disease.", []),
        ("Natural Abilities: Takes half damage from M.D. fire and plasma energy.", ["fire", "plasma"]),
        ("Vulnerabilities: Takes double damage from M.D. fire.", []),
    ],
)
def test_which_of_a_list_of_resistances_count_in_a_hit(stat, applied):
    resistances = convert(being(f"M.D.C.: 90\n{stat}")).resistances
    assert resistances
    assert [resistance.damage_type for resistance in resistances if resistance.applies] == applied


def test_a_rate_before_a_resistance_is_no_part_of_it():
    tables = convert(being("M.D.C.: 90\nAbilities: Heals 2D6 M.D.C. per melee round, and fire does half damage."))
    assert [resistance.against for resistance in tables.resistances] == ["fire"]


def test_what_mends_another_is_no_regeneration():
    tables = convert(being("M.D.C.: 90\nNatural Abilities: Its healing touch restores 2D6 M.D.C."))
    assert "Regeneration" not in [stat.label for stat in tables.stats]
    assert not tables.attacks


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Armor: Marek always wears Warden armor.", ["Warden armor"]),
        ("Weapons: Owns a variety of Lancer rifles.", ["Lancer rifles"]),
        ("Psionics: Standard", []),
        ("Magic: By O.C.C. only.", []),
    ],
)
def test_only_the_name_of_its_gear_is_listed(line, names):
    assert [gear.name for gear in convert(being(f"Hit Points: 30\nS.D.C.: 20\n{line}")).gear] == names
