"""Capacities that are given for each age, sex or caste, in rows or under labels of their own."""

import pytest

from tests.support.helpers import alarms, being, convert, places


def variants(tables):
    return [(entity.name.removeprefix("Test Beast").strip(), entity.capacity) for entity in tables.entities]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("mark", [":", " -", " —"])
def test_rows_of_hit_points_over_rows_of_sdc(gap, mark):
    rows = f"Hit Points:\nYoung{mark} 20\nAdult{mark} 40{gap}S.D.C.:\nYoung{mark} 30\nAdult{mark} 60"
    tables = convert(being(rows))
    assert variants(tables) == [("(Young)", "30"), ("(Adult)", "60")]
    assert [entity.hit_points for entity in tables.entities] == ["20", "40"]
    assert alarms(tables) == []


def test_rows_that_end_the_text_stay_with_their_label():
    tables = convert(being("Hit Points:\nWorker: 20\nSoldier: 40\n\nS.D.C.:\nWorker: 30\nSoldier: 60"))
    assert variants(tables) == [("(Worker)", "30"), ("(Soldier)", "60")]


def test_parts_with_a_size_in_their_names_are_no_variants():
    tables = convert(being("M.D.C.:\nLarge Claws - 40\nSmall Claws - 20\nMain Body - 200"))
    assert places(tables) == {"Large Claws": "40", "Small Claws": "20", "Main Body": "200"}


@pytest.mark.parametrize(("last", "codes"), [("Honor: 12", {"doubtful-figure"}), ("Elder: 90", set())])
def test_a_row_that_is_unlike_those_above_it_is_doubted(last, codes):
    assert set(alarms(convert(being(f"M.D.C.:\nYoung: 20\nAdult: 40\n{last}\nDamage: Bite 2D6 M.D.")))) == codes


@pytest.mark.parametrize(("first", "name"), [("M.D.C. of the Adult", "(Adult)"), ("M.D.C.", "")])
def test_a_label_may_name_a_variant(first, name):
    tables = convert(being(f"{first}: 200\nM.D.C. of the Young: 50\nDamage: Bite 2D6 M.D."))
    assert variants(tables) == [(name, "200"), ("(Young)", "50")]
    assert alarms(tables) == []


def test_a_hives_drone_is_a_creature():
    tables = convert(being("M.D.C.: Drone: 20, Queen: 400\nDamage: Bite 2D6 M.D."))
    assert [entity.kind for entity in tables.entities] == ["creature", "creature"]


@pytest.mark.parametrize(("title", "stats"), [("Hunter Drone", "\nCost: 2 million credits"), ("Hunter Android", "")])
def test_a_thinking_machine_is_still_a_robot(title, stats):
    (entity,) = convert(being(f"M.D.C.: 200{stats}", title=title)).entities
    assert entity.kind == "robot"


def test_rows_may_have_dashes_with_no_spaces():
    assert variants(convert(being("M.D.C.:\nAdult—400\nYoung—100"))) == [("(Adult)", "400"), ("(Young)", "100")]


def test_a_part_of_one_sex_is_no_variant():
    tables = convert(being("M.D.C.: 200\nM.D.C. of the Horns of the Male: 40"))
    assert (variants(tables), places(tables)) == ([("", "200")], {"Horns of the Male": "40"})


def test_each_variant_may_have_both_labels():
    tables = convert(being("Hit Points: 40\nS.D.C.: 60\nHit Points of the Young: 10\nS.D.C. of the Young: 20"))
    assert [(entity.hit_points, entity.capacity) for entity in tables.entities] == [("40", "60"), ("10", "20")]
    assert alarms(tables) == []


def test_a_mortal_keeps_its_own_form_beside_its_mega_damage_ones():
    tables = convert(being("Hit Points: 40\nS.D.C.: 60\nM.D.C. (Beast Form): 200\nM.D.C. (Giant Form): 400"))
    assert variants(tables) == [("", "60"), ("(Beast Form)", "200"), ("(Giant Form)", "400")]


@pytest.mark.parametrize(("description", "codes"), [("It guards the nest.", ["kind-guessed"]), ("It is a robot.", [])])
def test_a_drone_with_only_a_creatures_stats_is_doubted(description, codes):
    tables = convert(being("M.D.C.: 200", title="Hunter Drone", description=description))
    assert ([entity.kind for entity in tables.entities], alarms(tables)) == (["robot"], codes)
