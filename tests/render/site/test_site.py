"""The site's files, without a browser."""

import json
import re
from urllib.parse import unquote

import pytest

from dcap.pipeline.render.sheets import sheets
from dcap.pipeline.render.site.data import details
from dcap.pipeline.render.site.roll20 import macros
from dcap.pipeline.render.site.tracks import tracks
from tests.support.fighters import LIST, fighters
from tests.support.helpers import being, convert, listed, rules
from tests.support.sites import build


def macro_of(**cells):
    ((_, macro),) = macros(sheets(listed(kind="weapon", unit="MD", **cells), rules())[0].target)
    return macro


def test_a_macro_multiplies_with_a_star():
    macro = macro_of(name="Ion Rifle", damage="2D6+2", weapon_class="ion")
    assert macro == "&{template:default} {{name=Ion Rifle}} {{Damage=[[2d6*5+10]]}} {{PV=5}}"


def test_a_name_cannot_roll_or_call_in_a_macro():
    macro = macro_of(name="Gun}} [[1d6]] @{a|b} ?{c} #d &#123; & *Co*", damage="1D6", weapon_class="ion")
    assert "{{name=Gun｝｝ ［［1d6］］ @｛a|b｝ ?｛c｝ ＃d ＆＃123; & ＊Co＊}} {{Damage=" in macro  # noqa: RUF001


def test_boxes_count_down_from_full_dc_for_each_copy_of_a_location():
    found = {track.name: [list(boxes) for boxes in track.copies] for track in tracks(fighters()["CA-1"])}
    assert found == {
        "Main Body": [list(range(400, 0, -20))],
        "Helmet": [[250, 200, 150, 100, 50]],
        "Arms (2)": [[175, 135, 95, 55, 15]] * 2,
    }


def test_a_main_body_in_sections_has_boxes_for_the_whole_and_for_each():
    assert [track.row.dc for track in tracks(fighters()["Frigate"])] == [22_500, 5_000, 10_000, 7_500, 2_000]


def test_every_link_is_relative_and_leads_to_a_file(tmp_path):
    build(
        tmp_path, {"raw/list.csv": LIST, "raw/index.csv": "name,kind,mdc\nSAMAS,robot,9\nIndex,robot,9\n鉄人,robot,9\n"}
    )
    pages = list((tmp_path / "output" / "site").rglob("*.html"))
    assert {"index.html", "鉄人.html", "samas.html"} == {page.name for page in pages if page.parent.name == "index"}
    for page in pages:
        for link in re.findall(r'(?:href|src)="(?!data:|#)([^"#]*)', page.read_text(encoding="utf-8")):
            assert not link.startswith("/") and (page.parent / unquote(link)).is_file(), (page, link)


def test_a_new_weapon_changes_no_other_entrys_page(campaign):
    build(campaign.folder)
    before = campaign.snapshot()
    build(campaign.folder, {"raw/list.csv": LIST + "Zapper,weapon,,,,,,,,,,1D6,MD,laser,,\n"})
    changed = {path.name for path, content in campaign.snapshot().items() if before.get(path) != content}
    assert changed == {"zapper.html", "index.html", "entries.js", "list.js", "list.json", ".manifest.json"}


def test_size_is_linear_in_the_number_of_entries(tmp_path):
    def size(count):
        rows = "".join(f"Bot {number},robot,100,Laser,2D6,MD\n" for number in range(100, 100 + count))
        build(tmp_path / str(count), {"raw/list.csv": "name,kind,mdc,weapon,damage,unit\n" + rows})
        return sum(path.stat().st_size for path in (tmp_path / str(count) / "output" / "site").rglob("*.*"))

    few, more, most = size(10), size(30), size(50)
    assert most - more == pytest.approx(more - few, rel=0.01)


@pytest.mark.parametrize(
    ("printed", "count"),
    [
        ("Five.", 5),
        ("4 hand to hand", 4),
        ("2-4", None),
        ("Two by magic or six", None),
        ("+1 to the pilot's", None),
        ("One for every tentacle", None),
    ],
)
def test_attacks_per_melee_reach_the_tracker_only_if_the_book_gives_one_number(printed, count):
    (sheet,) = sheets(convert(being(f"M.D.C.: 40\nAttacks Per Melee: {printed}")), rules())
    assert f'"attacksPerMelee":{json.dumps(count)},' in details(sheet, card="", site_version=2)


@pytest.mark.parametrize(("rate", "is_counted"), [("once per melee", True), ("twice per melee", False)])
def test_the_tracker_heals_only_at_a_rate_of_once_a_round(rate, is_counted):
    (sheet,) = sheets(convert(being(f"M.D.C.: 40\nNatural Abilities: Regenerates 1D6 M.D.C. {rate}.")), rules())
    assert ('"healing":null' not in details(sheet, card="", site_version=2)) == is_counted
