"""Where a printed figure ends: its sums, multipliers, ranges and misprints."""

import pytest

from tests.support.helpers import alarms, being, convert, machine, only

ATTRIBUTES = "Attributes: I.Q. 9, P.S. 30, P.E. 20"


def capacity(value, label="M.D.C."):
    tables = convert(being(f"{ATTRIBUTES}\nLevel: 3\n{label}: {value}"))
    return only(tables.entities).capacity, alarms(tables)


def damage(value):
    tables = convert(machine(weapons=f"1. Laser\nMega-Damage: {value}"))
    return [attack.book_damage for attack in tables.attacks], alarms(tables)


@pytest.mark.parametrize(
    ("value", "roll"),
    [
        ("Physical Endurance x10", "200"),
        ("P.E. number x10", "200"),
        ("(2D6+2) x10", "2D6x10+20"),
        ("(P.E. x2) + 15", "55"),
        ("50 plus 1D6 per level plus 2 per level", "3D6+56"),
        ("100 M.D.C. Plus 1D6x10", "1D6x10+100"),
    ],
)
def test_a_capacity_is_the_whole_formula(value, roll):
    assert capacity(value) == (roll, [])


@pytest.mark.parametrize("value", ["P.E. + P.S.", "40 plus P.E. per level", "1 30 plus 20 per level"])
def test_a_formula_with_one_doubtful_term_is_doubted(value):
    assert capacity(value)[1] == ["doubtful-figure"]


@pytest.mark.parametrize(
    ("value", "rolls"),
    [
        ("2D6 - 1, at any range", ["2D6-1"]),
        ("2D6 - 1\nIt is rarely fired.", ["2D6-1"]),
        ("2D6\n- 2 M.D. on a graze", ["2D6", "2"]),
        ("2D6-10 feet across", ["2D6"]),
        ("2D6 to 3 adjacent foes", ["2D6"]),
        ("2 to 12 M.D.", ["2D6"]),
        ("2D6ea", ["2D6"]),
        ("2D6\n† 2 barrels may be fitted", ["2D6"]),
    ],
)
def test_damage_takes_only_the_figures_that_are_part_of_it(value, rolls):
    assert damage(value) == (rolls, [])


def test_only_the_last_dice_of_a_sum_grow():
    attack = only(convert(being("M.D.C.: 50\nLevel: 3\nDamage: Bite does 2D6+1D6 M.D. per level")).attacks)
    assert attack.book_damage == "2D6+3D6"


def test_dice_in_brackets_stand_for_a_range_only_if_they_give_it():
    assert damage("2-12 (3D6) M.D.")[0][0] == "2D6"


def test_dice_after_a_unit_are_not_added_in_silence():
    assert damage("2D6 M.D. + 1D4 M.D. from the heat") == (["2D6"], ["unused-figure"])


@pytest.mark.parametrize("value", ["41)6 M.D.", "4D6 to 6D6 M.D.", "4D6xten M.D.", "4D6 - 6D6 M.D."])
def test_damage_that_is_not_plain_is_doubted(value):
    rolls, warnings = damage(value)
    assert (rolls[0], warnings) == ("4D6", ["doubtful-figure"])


def test_a_range_of_which_only_the_top_has_dice_is_doubted():
    assert damage("1-2D6 M.D.")[1] == ["doubtful-figure"]


def test_a_range_that_is_multiplied_by_nothing_is_doubted():
    assert "doubtful-figure" in damage("2-12x0 M.D.")[1]


def test_a_sum_whose_last_term_may_be_a_page_number_is_doubted():
    assert capacity("2D6 +\n41\n42\nHorror Factor: 9")[1] == ["doubtful-figure"]


def test_a_footnote_after_a_unit_is_no_part_of_the_mode():
    blows = "Punch 1D6 M.D.\n*Stomp 1D4 M.D.\n*Only a short foe can be hit by a stomp attack."
    tables = convert(machine(weapons=f"1. Hand to Hand Combat:\n{blows}"))
    assert [attack.mode for attack in tables.attacks] == ["Punch", "Stomp"]


@pytest.mark.parametrize(
    ("value", "expected"),
    [("Head — 20 M.D.C./H.P.", ("20", "MDC")), ("Head — 20 S.D.C. or M.D.C.", ("20", "MDC"))],
)
def test_a_figure_in_either_unit_has_the_larger(value, expected):
    head = convert(machine(f"{value}\nMain Body — 200")).locations[0]
    assert (head.capacity, head.unit) == expected


@pytest.mark.parametrize("other", ["M.D.C. 4", "M.D.C.: 4", "M.D.C. none"])
def test_a_unit_that_has_its_own_figure_is_not_shared(other):
    armor = only(convert(being(f"Hit Points: 20\nArmor: Warden (700 S.D.C. / {other})")).gear)
    assert (armor.capacity, armor.unit) == ("700", "SDC")


@pytest.mark.parametrize("words", ["; add an additional", ", and gains another"])
def test_growth_that_only_words_of_adding_lead_up_to(words):
    (entity,) = convert(being(f"M.D.C.: 1D4x10{words} 1D6 M.D.C. per level of experience.")).entities
    assert entity.capacity == "1D4x10+1D6"


def test_standard_hit_points_may_follow_the_sdc():
    (entity,) = convert(being("Attributes: P.E. 3D6\nS.D.C./Hit Points: 1D6x10 S.D.C., standard hit points.")).entities
    assert (entity.capacity, entity.hit_points) == ("1D6x10", "3D6+1D6")


def test_a_suits_figures_may_be_printed_as_additions():
    suit = "KE-{} Scout Armor: +{} M.D.C. main body, +15 M.D.C. to each arm. Cost: 20,000 credits.\n\n"
    tables = convert(f"## Armor by Type:\n\n{suit.format(4, 135)}{suit.format(5, 150)}", "book.md")
    assert [entity.capacity for entity in tables.entities] == ["135", "150"]


def test_growth_that_holds_only_at_times_is_not_added():
    (entity,) = convert(being("M.D.C.: 100; gains an additional 20 M.D.C. per level while enraged.")).entities
    assert entity.capacity == "100"


@pytest.mark.parametrize(
    "stats", ["Hit Points: Twice the normal hit points.", "S.D.C.: 40, and double normal hit points."]
)
def test_a_multiple_of_the_standard_hit_points_is_not_the_standard(stats):
    assert not any(entity.hit_points for entity in convert(being(f"Attributes: P.E. 12\n{stats}")).entities)
