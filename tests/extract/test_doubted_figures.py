"""Figures that are worded as an entry's own, and may be something else's."""

import pytest

from tests.support.helpers import alarms, being, convert, only


def warnings(tables):
    return " ".join(problem.message for problem in tables.problems if problem.severity == "warning")


@pytest.mark.parametrize(
    "weakness",
    [
        "Sunlight Weakness: The glare does 4D6 M.D.",
        "2.) Fire Vulnerability: Fire does 4D6 M.D.",
        "Vulnerable to Fire: Flames do 4D6 M.D.",
        "Weaknesses:\nSunlight Weakness: The glare does 4D6 M.D.",
        "Weaknesses:\n1. Water: A splash does 4D6 M.D.",
    ],
)
def test_an_attack_that_may_be_a_weakness_is_warned_of(weakness):
    tables = convert(being(f"M.D.C.: 90\n{weakness}"))
    assert '"4D6 M.D." was taken as its damage, but may be a weakness' in warnings(tables)


@pytest.mark.parametrize(
    "attack",
    [
        "Exploit Weakness: A precise strike does 4D6 M.D.",
        "Weaknesses: Cold.\nFire Breath: It does 4D6 M.D.",
        "Weaknesses: Cold.\nDamage: 4D6 M.D. from a bite.",
    ],
)
def test_an_attack_beside_a_weakness_is_not_doubted(attack):
    tables = convert(being(f"M.D.C.: 90\n{attack}"))
    assert (only(tables.attacks).book_damage, alarms(tables)) == ("4D6", [])


def test_a_spell_may_be_named_for_a_weakness():
    spell = "Searing Weakness\nIt does 4D6 M.D.\nRange: 60 feet\nDuration: Instant\nSaving Throw: None\nP.P.E.: 8\n"
    assert "may be a weakness" not in warnings(convert(spell))


def test_a_capacity_below_a_likeness_with_no_exception_makes_no_sheet():
    rifle = "## Toll Rifle\n\nWeight: 8 lbs\n\nMega-Damage: 3D6 M.D. per laser blast\n\nCost: 9,000 credits\n\n"
    other = "## Ferry Rifle\n\nIt looks the same as the Toll Rifle and costs 50 M.D.C. of scrap.\n"
    assert only(convert(rifle + other, "book.md").entities).name == "Toll Rifle"


@pytest.mark.parametrize(("sentences", "is_doubted"), [(5, False), (200, True)])
def test_stats_under_another_name_are_in_doubt_pages_below_the_title(weigh, sentences, is_doubted):
    weigh(any_entry=10, opens_the_text=0.3)
    history = " ".join(f"It was worn on both banks in the year {year}." for year in range(sentences))
    armor = f"## Ferry Armor\n\n{history}\n\n"
    tables = convert(f"{armor}Stats for a Signal Kite: M.D.C.: 12. Weight: 2 lbs.\n", "book.md")
    assert only(tables.entities).name == "Ferry Armor"
    assert ('"12" may belong to "a Signal Kite"' in warnings(tables)) == is_doubted
