"""Close calls, candidates and passed-over passages; and corrections that outlive a change of reader."""

import json
import re
from urllib.parse import unquote

import pytest

from dcap.pipeline.storage.former_names import note_former_names
from tests.support.helpers import alarms, being, convert, figures, machine, only, read

PISTOL = "Laser Pistol\nWeight: 2 lbs\nMega-Damage: 2D6 M.D.\nCost: 900 credits\n\n"
RIFLE = "Old Reliable\nIt is a laser rifle.\nWeight: 6 lbs\nMega-Damage: 3D6 M.D. or 6D6 M.D.\n"


def fix(entry, *lines):
    return "\n".join(["[[correction]]", 'book = "book.txt"', f'entry = "{entry}"', *lines, ""])


def messages(tables, code):
    return [(problem.severity, problem.message) for problem in tables.problems if problem.code == code]


def test_a_close_title_names_its_rival(weigh):
    weigh(any_entry=10, opens_the_text=0.3)
    tables = convert(f"Long Tom\nNobody makes them now.\n\n{RIFLE}")
    assert only(tables.entities).name == "Long Tom"
    assert 'its title may be "Old Reliable"' in only(messages(tables, "doubtful-title"))[1]


def test_a_name_settles_a_close_title(weigh):
    weigh(any_entry=10, opens_the_text=0.3)
    tables = convert(f"Long Tom\nNobody makes them now.\n\n{RIFLE}", corrected=fix("Long Tom", 'name = "Old Reliable"'))
    assert (only(tables.entities).name, alarms(tables)) == ("Old Reliable", [])


def test_a_close_owner_names_its_rival_and_the_figures(weigh):
    weigh(any_entry=-0.3, has_weight=10, has_damage=0, stops_before_the_end=10)
    tables = convert(f"{RIFLE}\nIon Torch\nMega-Damage: 1D4 M.D.\n")
    assert '"1D4 M.D." may belong to "Ion Torch"' in only(messages(tables, "doubtful-owner"))[1]


def test_an_unlabelled_figure_a_page_below_its_title_is_warned_of(weigh):
    weigh(any_entry=10)
    prose = "Nobody knows who first made it, and nobody much cares to find out.\n" * 80
    tables = convert(f"Long Tom\n{prose}A blast does 3D6 M.D.\n")
    assert '"3D6 M.D." is far below its title' in only(messages(tables, "doubtful-owner"))[1]


def test_a_figure_that_nearly_joined_an_entry_is_warned_of(weigh):
    weigh(any_entry=-10, has_weight=20, holds_line=-0.3)
    tables = convert(f"{RIFLE}\nOverload\nMega-Damage: 1D4x10 M.D.\n")
    assert '"1D4x10 M.D." below it may be its own' in only(messages(tables, "unused-figure"))[1]


@pytest.mark.parametrize(("odds", "severity"), [(-0.5, "warning"), (-2.5, "note")])
def test_a_doubtful_passage_is_a_candidate_and_no_sheet(weigh, odds, severity):
    weigh(any_entry=odds)
    tables = convert(RIFLE)
    assert (tables.entities, only(messages(tables, "candidate"))[0]) == ([], severity)


def test_a_correction_takes_a_candidate_with_all_its_attacks(weigh):
    weigh(any_entry=10)
    sure = figures(convert(PISTOL + RIFLE))
    weigh(any_entry=-0.5, has_cost=10, holds_line=-20)
    assert len(convert(PISTOL + RIFLE).entities) == 1
    tables = convert(PISTOL + RIFLE, corrected=fix("Old Reliable", "candidate = true"))
    assert (figures(tables)[2], alarms(tables)) == (sure[2], [])
    untaken = convert(PISTOL + RIFLE, corrected=fix("Old Reliable", "pv = 3"))
    assert "give it candidate = true" in only(messages(untaken, "unmatched-correction"))[1]


def test_taking_a_candidate_that_is_now_an_entry_is_harmless():
    assert alarms(convert(PISTOL, corrected=fix("Laser Pistol", "candidate = true"))) == []
    assert alarms(convert(PISTOL, corrected=fix("Ion Pistol", "candidate = true"))) == ["unmatched-correction"]


def test_a_passage_outside_any_entry_gets_one_note_for_all_its_figures(weigh):
    weigh(any_entry=-10, has_cost=20, holds_line=-20)
    rules = "Falling\n\nA short fall does 1D6 M.D. to anyone, and a long one does 4D6 M.D. It lasts 1D4 seconds.\n\n"
    severity, message = only(messages(convert(rules + PISTOL), "passed-over"))
    assert severity == "note" and message.startswith('"1D6 M.D.", "4D6 M.D." under Falling')


def test_the_review_offers_a_candidate_and_the_site_has_none(campaign, tmp_path, weigh):
    weigh(any_entry=-0.5, has_cost=10, holds_line=-20)
    (tmp_path / "book.txt").write_text(PISTOL + RIFLE)
    campaign.run("convert", "book.txt", "--format", "site,review,markdown,json")
    assert "candidate = true" in (tmp_path / "output/review/books/book.html").read_text(encoding="utf-8")
    entries = json.loads((tmp_path / "output/json/entries.json").read_text(encoding="utf-8"))["entities"]
    assert [entry["name"] for entry in entries] == ["Laser Pistol"]
    assert not list((tmp_path / "output").rglob("*old-reliable*"))


def reviewed(campaign, text):
    campaign.write("raw/book.txt", text)
    campaign.run("convert", "--format", "review")
    return campaign.read("output/review/books/book.html")


def test_the_review_offers_to_skip_a_doubtful_entry(campaign, weigh):
    weigh(any_entry=0.2)
    alarm = reviewed(campaign, PISTOL).partition('data-code="doubtful-entry"')[2].partition("</div>")[0]
    assert "skip = true" in alarm


def test_the_warning_of_several_candidates_leads_to_each_until_it_is_taken(campaign, weigh):
    weigh(any_entry=-1.2, holds_line=-20)
    for untaken in (["Laser Pistol", "Old Reliable"], ["Laser Pistol"]):
        html = reviewed(campaign, PISTOL + RIFLE)
        links = re.findall(r'<div class="offer">\s*<p><a href="#([^"]+)">([^<]+)', html)
        assert [name for _, name in links] == untaken and all(f'id="{unquote(key)}"' in html for key, _ in links)
        campaign.write("corrections.toml", fix("Old Reliable", "candidate = true"))


def test_the_rival_title_keeps_variants_apart(campaign, weigh):
    weigh(any_entry=10, opens_the_text=0.3)
    beast = being(
        "M.D.C.: Hatchling: 100. Adult: 900.",
        "Marsh King",
        "It lives in the hills, where it hunts by night, and nobody goes near it.",
    )
    html = reviewed(campaign, f"Long Tom\nNobody sees them now.\n\n{beast}")
    assert re.findall("Call it “(.*)”", html) == ["Marsh King (Hatchling)", "Marsh King (Adult)"]


def test_a_former_name_outlives_further_readings():
    old, new, newer = (read(machine()) for _ in range(3))
    old.entries[0].name = "Blast Radius"
    note_former_names(old, new)
    note_former_names(new, newer)
    assert only(newer.entries).former_names == ["Blast Radius"]


def test_a_version_1_record_opens_and_its_corrections_follow_the_new_name(campaign, tmp_path):
    (tmp_path / "book.txt").write_text(PISTOL)
    figure = {"line": 3, "printed": "2D6 M.D.", "roll": "2D6", "unit": "MD"}
    weapon = {"line": 1, "evidence": ["laser"], "attacks": [{"line": 3, "damage": [figure]}]}
    record = {"version": 1, "source": "book.txt", "sha256": read(PISTOL).sha256}
    record["entries"] = [{"line": 1, "name": "Blast Radius", "fields": ["damage"], "weapons": [weapon]}]
    (tmp_path / "output/books").mkdir(parents=True)
    (tmp_path / "output/books/book.json").write_text(json.dumps(record))
    (tmp_path / "corrections.toml").write_text(fix("Blast Radius", "pv = 9"))
    (tmp_path / "raw").mkdir()
    campaign.run("convert", "--format", "csv")
    assert "Blast Radius" in (tmp_path / "output/csv/entities.csv").read_text(encoding="utf-8")
    campaign.run("convert", "book.txt", "--format", "csv", "--force")
    attacks = (tmp_path / "output/csv/attacks.csv").read_text(encoding="utf-8")
    assert "book/laser-pistol," in attacks and "set in corrections.toml = 9" in attacks


def test_figures_in_prose_make_no_sheet_if_it_is_unclear_what_they_are_of(weigh):
    weigh(any_entry=0.1)
    prose = "A blast of it does 3D6 M.D. to anyone near.\n"
    assert [entity.name for entity in convert(f"Ion Torch\n{prose}").entities] == ["Ion Torch"]
    tables = convert(f"Long Tom\nNobody makes them now.\n\nOld Reliable\nNobody wants one.\n\nIon Torch\n{prose}")
    assert (tables.entities, alarms(tables)) == ([], ["nothing-found", "candidate"])
