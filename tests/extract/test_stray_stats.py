"""Stats that stand under the wrong heading, those that only seem to, and what the user is told of them."""

import pytest

from tests.extract.test_displaced_titles import (
    LAUNCHER,
    LAUNCHER_STATS,
    LAUNCHER_TEXT,
    RIFLE,
    RIFLE_STATS,
    STRAY_PARTS,
    damage_by_name,
    machine,
    parts_by_name,
    tank_without_parts,
)
from tests.extract.test_doubts import messages
from tests.support.helpers import alarms, as_printed, being, convert, only, read

PROSE = "Nobody knows who first made it, and nobody much cares to find out. " * 4 + "\n\n"
BEAST = "Alignment: Anarchist\n\nAttributes: I.Q. 4, P.S. 24\n\nM.D.C.: {}\n\nHorror Factor: 11\n\n"
SPELL = "Range: 60 feet\nDuration: Instant\nDamage: 3D6 M.D.\nSaving Throw: None\nP.P.E.: 8\n"
VOLE = f"## T-5 Vole Tank\n\n{machine('T-5', 200)}"
RAIL_GUN = "2. Rail Gun: It is on the roof.\n\nPrimary Purpose: Assault\n\nMega-Damage: 1D4x10 M.D. per burst.\n\n"


def book(*passages):
    return convert("".join(passages), "book.md")


def owners_in_doubt(tables):
    return " ".join(message for _, message in messages(tables, "doubtful-owner"))


def test_a_suit_keeps_the_list_of_parts_that_is_further_from_its_neighbour():
    own = "M.D.C. by Location:\n\nHelmet — 30\n\nMain Body — 70\n\nWeight: 9 lbs\n\n"
    tables = book(tank_without_parts("T-8 Otter"), "## Heron Body Armor\n\n", STRAY_PARTS, own)
    assert parts_by_name(tables) == {"T-8 Otter Tank": ["80", "300", "25"], "Heron Body Armor": ["30", "70"]}


@pytest.mark.parametrize(
    "second", [STRAY_PARTS.replace("Location:", "Location of the Trailer:"), STRAY_PARTS.replace("Main Body", "Hook")]
)
def test_a_list_that_names_its_owner_or_has_no_main_body_is_not_the_neighbours(second):
    assert not parts_by_name(book(VOLE, second, tank_without_parts("T-8 Otter"))).get("T-8 Otter Tank")


def test_a_heading_between_a_label_and_its_parts_moves_below_them():
    opening = "## T-5 Vole Tank\n\nModel Type: T-5\n\nCrew: One\n\nM.D.C. by Location:\n\nHatch — 10\n\n"
    tables = book(
        opening, "## T-8 Otter Tank\n\nThe Otter swims.\n\nTurret — 70\n\nMain Body — 200\n\n", machine("T-8", 300)
    )
    assert parts_by_name(tables) == {"T-5 Vole Tank": ["10", "70", "200"], "T-8 Otter Tank": ["60", "300"]}


def test_a_heading_between_a_label_and_its_blows_moves_below_them():
    first = f"## Reed Stalker\n\n{BEAST.format(85)}Damage:\n\n"
    tables = book(first, "## Marsh Fiend\n\nThe Marsh Fiend waits.\n\nBite: 2D6 M.D.\n\n", BEAST.format(130))
    assert damage_by_name(tables) == {"Reed Stalker": ["2D6"], "Marsh Fiend": []}


@pytest.mark.parametrize("heading", ["Marsh Hounds", "Marsh Hound Gear"])
def test_a_sections_head_takes_no_stats_from_the_entry_below_it(heading):
    heads = f"## {heading}\n\nMarsh hounds need gear, and hunt here.\n\n## Reed Stalker\n\nIt waits.\n\n"
    assert heading not in as_printed(book(heads, BEAST.format(85), BEAST.format(130)))


def test_a_second_being_with_a_description_of_its_own_leaves_the_first_its_stats():
    heads = "## Marsh Demon\n\nThe Marsh Demon hunts.\n\n## Reed Stalker\n\nThe Reed Stalker waits in the reeds.\n\n"
    found = as_printed(book(heads, BEAST.format(85), PROSE, BEAST.format(130)))
    assert "Main Body 130 MDC" not in found.get("Reed Stalker", [])


def test_a_heading_that_has_been_moved_past_is_not_moved_again():
    pistol = "## KR-2 Ion Pistol\n\nThe KR-2 is small.\n\n"
    tables = book(pistol, RIFLE_STATS, RIFLE, LAUNCHER, RIFLE_STATS, LAUNCHER_TEXT, LAUNCHER_STATS)
    assert damage_by_name(tables) == {
        "KR-2 Ion Pistol": ["3D6"],
        "KR-4 Ion Rifle": ["3D6"],
        "GL-9 Grenade Launcher": ["5D6"],
    }


UNFINISHED = "## KR-4 Ion Rifle\n\nWeight: 7 lbs\n\nMega-Damage: 3D6 M.D.\n\n"
ITS_END = "Payload: 20 shots\n\nCost: 9,000 credits\n\n"


@pytest.mark.parametrize(
    ("last", "heading", "is_moved"),
    [
        (UNFINISHED, LAUNCHER, True),
        (UNFINISHED + "Bonuses: +1 to strike\n\n", LAUNCHER, True),
        (UNFINISHED.replace("Weight", "Note: It is old.\n\nWeight"), LAUNCHER, True),
        (UNFINISHED + "Duration: Instant\n\nSize: Long\n\n", LAUNCHER, False),
    ],
)
def test_a_heading_moves_past_the_end_of_an_entry_that_is_set_out_like_its_own(last, heading, is_moved):
    text = last + heading + ITS_END + LAUNCHER_STATS + "Note: It is loud.\n\n"
    rifle = read(text, "book.md").entries[0]
    assert ("cost" in rifle.fields) == is_moved


def test_a_price_does_not_finish_a_machine():
    stats = "Model Type: {}\n\nCrew: One\n\nM.D.C. by Location:\n\nMain Body — 200\n\nCost: 9 million credits\n\n"
    rest, otter = "Speed: 40 mph\n\nWeight: 9 tons\n\n", "## T-8 Otter Tank\n\nThe Otter swims.\n\n"
    text = f"## T-5 Vole Tank\n\n{stats.format('T-5')}{otter}{rest}{stats.format('T-8')}{rest}"
    assert "speed" in read(text, "book.md").entries[0].fields


def test_a_guns_weight_does_not_open_a_machine_though_the_last_opened_with_its_own():
    stats = "Model Type: {}\n\nCrew: One\n\nM.D.C. by Location:\n\nMain Body — 200\n\n"
    vole = f"## T-5 Vole Tank\n\nWeight: 9 tons\n\n{stats.format('T-5')}"
    rest, otter = "Weight: 7 tons laden\n\nSpeed: 40 mph\n\n", "## T-8 Otter Tank\n\nThe Otter swims.\n\n"
    text = f"{vole}{otter}{rest}{stats.format('T-8')}{rest}"
    assert "speed" in read(text, "book.md").entries[0].fields


def test_a_second_weight_with_no_figure_is_no_second_set_of_stats():
    assert alarms(book(RIFLE, RIFLE_STATS, "Weight: 9 lbs with its sling\n\n")) == []


def test_a_stray_weapon_is_known_by_its_number_where_the_next_machine_is_unarmed():
    unarmed = machine("T-8", 300).partition("Weapon Systems")[0]
    tables = book(VOLE, "## Otter Truck\n\nIt swims.\n\n", RAIL_GUN, unarmed)
    assert damage_by_name(tables) == {"T-5 Vole Tank": ["2D6", "1D4x10"], "Otter Truck": []}


def test_a_described_entry_above_a_displaced_heading_is_not_its_subtitle():
    heads = "## T-8 Otter Tank\n\nThe Otter swims.\n\n"
    tables = book(RIFLE, heads, RIFLE_STATS, machine("T-8 Otter", 300))
    assert damage_by_name(tables) == {"KR-4 Ion Rifle": ["3D6"], "T-8 Otter Tank": ["2D6"]}


def test_an_unarmed_machine_keeps_a_first_weapon_that_stands_above_its_stats():
    unarmed = machine("T-8", 300).partition("Weapon Systems")[0]
    tables = book(VOLE, "## T-8 Otter Tank\n\nIt swims.\n\n", RAIL_GUN.replace("2.", "1."), unarmed)
    assert damage_by_name(tables)["T-5 Vole Tank"] == ["2D6"]


@pytest.mark.parametrize(
    "above", ["## Ferry Guard Supplies\n\nThey are cheap.\n\n", f"## KR-2 Ion Pistol\n\n{RIFLE_STATS}"]
)
def test_second_stats_do_not_go_to_a_heading_that_cannot_lack_any(above):
    tables = book(above, RIFLE, RIFLE_STATS, LAUNCHER_STATS)
    assert damage_by_name(tables)["KR-4 Ion Rifle"][0] == "3D6"
    assert "Ferry Guard Supplies" not in damage_by_name(tables) and "KR-2" not in owners_in_doubt(tables)


def test_a_described_heading_stays_above_the_first_stats_though_the_second_name_it():
    second = f"The GL-9 is carried with the KR-4 rifle. {PROSE}{LAUNCHER_STATS}Note: The Heron is rare.\n\n"
    tables = book("## Heron Rifle\n\nIt is an ion rifle.\n\n", RIFLE_STATS, second)
    assert damage_by_name(tables)["Heron Rifle"] == ["3D6"]
    assert '"3D6 M.D." may belong' in owners_in_doubt(tables)


def test_many_close_calls_share_one_warning(weigh):
    weigh(any_entry=-0.5, holds_line=-20)
    guns = "".join(f"Toll Rifle {letter}\n{RIFLE_STATS}" for letter in "ABCD")
    assert [code for code in alarms(convert(guns)) if "candidate" in code] == ["candidates"]


def test_a_main_body_outside_every_entry_is_warned_of(weigh):
    weigh(any_entry=-10, has_cost=20, holds_line=-20)
    tables = convert(f"Main Body — 200\n\nToll Rifle\n{RIFLE_STATS}")
    assert '"Main Body — 200"' in only(messages(tables, "no-entry"))[1]


def test_a_machines_gun_with_no_damage_is_no_lost_entry():
    tables = book(VOLE, "Smoke Launcher\n\nRange: 90 feet\n\nPayload: 6\n\n")
    assert "no-entry" not in alarms(tables)


def test_a_gun_with_no_damage_inside_another_guns_entry_is_warned_of(weigh):
    weigh(any_entry=-5, stops_before_the_end=10, opens_the_text=10)
    tables = book(RIFLE, RIFLE_STATS, "## Ferry Pistol\n\nRange: 90 feet\n\nPayload: 6\n\n")
    assert '"Ferry Pistol"' in only(messages(tables, "no-entry"))[1]


def test_two_sets_of_stats_name_the_title_that_has_none(weigh):
    weigh(any_entry=-15, stops_before_the_end=20, opens_the_text=10)
    stats = "M.D.C.: {}\nWeight: 9 lbs\n"
    tables = convert(f"Heron Body Armor\n{stats.format(40)}\nBulwark Body Armor\n{stats.format(80)}")
    assert 'may belong to "Bulwark Body Armor"' in owners_in_doubt(tables)


def test_an_entry_with_variants_may_give_its_stats_twice(weigh):
    weigh(any_entry=-15, stops_before_the_end=20, opens_the_text=10)
    sizes = "Weight: 9 lbs\nCost: 9 gold\nWeight: 12 lbs\nCost: 20 gold\n"
    tables = convert(f"Heron Body Armor\nM.D.C.: 40 (54 for heavier models)\n{sizes}")
    assert (len(tables.entities), owners_in_doubt(tables)) == (2, "")


def test_a_spell_may_give_its_stats_twice(weigh):
    weigh(any_entry=-5, stops_before_the_end=10, opens_the_text=10)
    tables = convert(f"Ember Dart\n{SPELL}Cost: 9 gold\nDamage: 6D6 M.D. at a nexus\nCost: 20 gold\n")
    assert "two sets" not in owners_in_doubt(tables)


def test_a_labelled_figure_may_be_a_page_below_its_title(weigh):
    weigh(any_entry=10, opens_the_text=10)
    assert alarms(convert(f"Toll Rifle\n{PROSE * 25}{RIFLE_STATS}")) == []


def test_a_doubtful_entry_is_not_called_a_part_of_one_that_is_unlikely_to_hold_it(weigh):
    weigh(any_entry=0.3, has_weight=10, holds_line=-4)
    tables = convert(f"Toll Rifle\n{RIFLE_STATS}Ion Torch\nMega-Damage: 1D4 M.D.\n")
    assert "it may be no stat block" in only(messages(tables, "doubtful-entry"))[1]


def test_a_guns_stats_in_the_middle_of_a_suit_are_warned_of_on_both_sides():
    gun = "## Z-80 Thunder Assault System\n\nIt is an ion rifle.\n\nWeight: 21 lbs\n\n"
    stats = "Mega-Damage: 4D6 M.D. per laser blast.\n\nPayload: 12 shots.\n\nRange: 2000 feet\n\n"
    suit = f"## Diver Body Armor\n\nThis suit lets its wearer sink.\n\n{stats}M.D.C.: 70\n\nCost: 65,000 credits\n"
    problems = {problem.code: problem.message for problem in convert(gun + suit, "book.md").problems}
    assert "Z-80 Thunder" in problems["no-entry"]
    assert '"4D6 M.D." may belong to a gun nearby' in problems["doubtful-owner"]


def test_a_being_that_fights_and_hurts_twice_over_has_two_sets_of_stats():
    stats = "Combat: Five attacks per melee.\nDamage: {} M.D.\nBonuses: +2 to strike.\n"
    tables = convert(being(f"M.D.C.: 200\n{stats.format('Bite 4D6')}{stats.format('Sting 2D6')}"))
    assert any("two sets of stats" in problem.message for problem in tables.problems)
