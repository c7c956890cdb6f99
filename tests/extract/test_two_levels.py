"""A person who has a level in each of two classes."""

import pytest

from tests.support.helpers import alarms, being, convert, only

MORTAL = "Hit Points: 40\nS.D.C.: 30"


def person(line, body=MORTAL, title="Dara Venn"):
    return convert(f"{title}\nAlignment: Anarchist\nAttributes: I.Q. 12, P.E. 15\n{line}\n{body}\n")


def level_and_alarms(tables):
    return only(tables.entities).level, alarms(tables)


@pytest.mark.parametrize(
    "line",
    [
        "Experience Level: 5th level thief, 9th level wizard.",
        "Experience Level: Fifth level thief and ninth level wizard.",
        "Experience Level: 5th level thief, who casts spells as a 9th level wizard.",
        "Level: 5th level thief (he learned the trade on the docks, as a boy of no family), 9th level wizard.",
        "Level: 5th (thief), 9th (wizard)",
        "Level: 5/9",
        "Level: 5 thief, 9 wizard",
        "O.C.C.: Thief level 5 and wizard level 9",
        "Level: 5\nO.C.C.: 9th level wizard",
    ],
)
def test_the_first_of_two_levels_counts_with_a_warning(line):
    tables = person(line)
    assert level_and_alarms(tables) == (5, ["doubtful-level"])
    assert "for level 5, but it also has level 9" in only(tables.problems).message


@pytest.mark.parametrize("classes", ["5th level thief and 9th level wizard", "level 5 thief and level 9 wizard"])
def test_two_levels_in_a_description_are_doubted(classes):
    tables = person("", title=f"Dara Venn\nShe is a {classes}.")
    assert level_and_alarms(tables) == (5, ["doubtful-level"])


def test_a_level_further_on_in_a_description_is_anothers():
    story = "She is a 5th level thief. She grew up on the docks, and has never once left the town of her birth."
    assert level_and_alarms(person("", title=f"Dara Venn\n{story} Her aunt is a 9th level wizard.")) == (5, [])


def test_two_levels_in_quick_stats_are_doubted():
    text = "Dara Venn\nAlignment: Anarchist\nAttributes: I.Q. 12, P.E. 15. Fifth level thief and ninth level wizard.\n"
    assert level_and_alarms(convert(text + MORTAL)) == (5, ["doubtful-level"])


@pytest.mark.parametrize(
    "line",
    [
        "Experience Level: 5th level thief and 5th level wizard.",
        "Experience Level: 5th level thief; was a 2nd level healer.",
        "Experience Level: Once a 9th level knight and now a 5th level thief.",
        "Experience Level: Formerly a 5th level thief.",
        "Experience Level: 5th level wizard, with spells of level 1 to 3.",
        "Experience Level: 5th level sergeant of the 3rd Lancers.",
        "Experience Level: 5th level thief, who will reach 6th level soon.",
        "Level: 5 (casts 3rd level spells)",
        "Level: 5, 21,000 points",
        "Level: Five (casts 3rd level spells)",
        "Experience Level: 5th level thief, and 2 bodyguards.",
        "O.C.C.: 5th level mage, 20 P.P.E.",
        "XP: 21,000\nLevel: 5",
        "Experience Level: Equal to a fifth level mage, sometimes as high as ninth level.",
        "Level: 5\nO.C.C.: Thief, 2nd Guild of the Docks",
        "Level: 5, 34 years old",
        "Level: 5\nO.C.C.: 5th level thief",
        "Level: 5\nRace: Elf, usually of 3rd level",
    ],
)
def test_another_number_is_no_second_level(line):
    assert level_and_alarms(person(line)) == (5, [])


@pytest.mark.parametrize(
    ("body", "warnings"),
    [
        ("M.D.C.: 200", []),
        ("M.D.C.: 200 plus 10 per level", ["doubtful-level"]),
        ("M.D.C.: 200\nDamage: Bite does 1D6 M.D. per level", ["doubtful-level"]),
        ("M.D.C.: 200\nSpells: Fire Bolt, Levitate.", ["doubtful-level"]),
    ],
)
def test_two_levels_matter_only_if_a_figure_may_depend_on_them(body, warnings):
    assert alarms(person("Level: 5th level thief, 9th level wizard.", body)) == warnings


def test_two_levels_do_not_change_printed_hit_points():
    text = "Fen Hag\nAlignment: Diabolic\nHorror Factor: 12\nLevel: 5th level thief, 9th level witch.\n"
    assert alarms(convert(text + MORTAL)) == []


def test_a_size_level_is_no_level_of_experience():
    assert level_and_alarms(person("Size Level: 9\nLevel: 5")) == (5, [])


def test_the_level_of_his_spells_is_not_his_own():
    stats = "Attributes: I.Q. 12, M.E. 10, P.S. 12, P.E. 14\nHit Points: 30\nS.D.C.: 20"
    (entity,) = convert(being(stats, description="A scholar who knows 3rd level spells.")).entities
    assert entity.level == 1


@pytest.mark.parametrize(
    "words", ["O.C.C.: Wizard, level 6\nspells known: all", "Level: Casts spells of 6th level strength"]
)
def test_his_level_may_stand_beside_words_about_spells(words):
    (entity,) = convert(being(f"Attributes: P.S. 12, P.E. 14\nHit Points: 30\n{words}")).entities
    assert entity.level == 6
