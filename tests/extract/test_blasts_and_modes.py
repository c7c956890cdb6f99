"""An attack keeps its own unit, class, blast, name and notes, and takes none from the words beside it."""

import pytest

from tests.support.helpers import alarms, being, convert, damage, machine, modes, only


def gun(words, title="Acme Launcher"):
    return convert(f"{title}\nWeight: 5 lbs\nMega-Damage: {words}\n")


def beast(words):
    return convert(being(f"M.D.C.: 300\n{words}"))


@pytest.mark.parametrize(
    "words",
    [
        "3D6 M.D. Also has two light settings of 2D6, 6D6 S.D.C. laser.",
        "3D6 M.D. Stun setting does 2D6, 6D6 S.D.C. burst.",
    ],
)
def test_the_settings_of_a_gun_share_their_unit(words):
    assert damage(gun(words, "Dial Laser Rifle")) == ["3D6 MD", "2D6 SDC", "6D6 SDC"]


def test_a_depth_of_cut_is_no_caliber():
    text = "Acme Cutter\nThis tool uses a laser beam.\nWeight: 5 lbs\nDamage: 4D6 S.D.C. and cuts 3 mm of steel."
    assert only(convert(text).attacks).weapon_class == "laser"
