"""Words that look like a blast, a mode, a called shot or a loss, and what they are really about."""

import pytest

from tests.support.helpers import alarms, being, convert, machine, modes, only

PARTS = (
    "* Head — 50\nArms (2) — 80 each\n* Hands (2) — 20 each\nLegs (2) — 100 each\nWings (2) — 40 each\n"
    "Laser Turret — 70\nTail Fin & Section — 30\n** Main Body — 200\n"
)
AT_3 = "called shot at -3"


def gun(words, title="Acme Launcher"):
    return convert(f"{title}\nWeight: 5 lbs\nMega-Damage: {words}\n")


def beast(words):
    return convert(being(f"M.D.C.: 300\nDamage: {words}"))


@pytest.mark.parametrize(
    ("words", "radii"),
    [
        ("5D6 M.D.; the area is 20 feet, by 10 feet.", [None]),
        ("2D6 M.D.; diameter 1 foot.", [None]),
        ("3D6 M.D. for the three foot (0.9 m) diameter blade.", [None]),
        ("2D6 M.D. and is heard over a two mile area.", [None]),
        ("5D6 M.D. to a one hundred twenty foot radius.", [None]),
        ("5D6 M.D. to a twenty–five foot radius.", [None]),
        ("5D6 M.D. to a ten by ten foot area.", [None]),
        ("5D6 M.D. to a FİVE foot radius.", [None]),
        ("5D6 M.D.\nBlast Radius: 20 feet\nDiameter is 4 inches.", [20]),
        ("5D6 M.D.\nBlast Radius: 20 feet\nDiameter (casing): 4 inches.", [20]),
        ("5D6 M.D.\nBlast Radius: None for smoke grenades, 12 feet radius for the rest.", [12]),
        ("The missile seeks its target and does 5D6 M.D. to a 20 foot radius.", [20]),
        ("Anyone who finds himself within the 20 foot radius takes 4D6 M.D.", [20]),
        ("Incendiary smoke grenade: 1D6 M.D. to a 12 foot radius.", [12]),
        ("4D6 M.D. for one, 8D6 M.D. to the blast radius for two.\nBlast Radius: 20 feet.", [20, 20]),
    ],
)
def test_only_a_blast_has_a_radius(words, radii):
    assert [attack.blast_radius_ft for attack in gun(words).attacks] == radii


@pytest.mark.parametrize(
    "words",
    [
        "6D6 M.D. for both the laser and the ion beam at the same time.",
        "6D6 M.D. when both the laser and ion are used.",
        "Firing both the laser and the ion gun does 6D6 M.D.",
        "Laser: 2D6 M.D.\nIon: 3D6 M.D.\nBoth laser and ion: 5D6 M.D.",
        "2D6 M.D. each. It can fire either the top or bottom cannons; both do 4D6 M.D.",
        "2D6 M.D. Fires either single shots or dual blasts; both barrels do 4D6 M.D.",
    ],
)
def test_two_guns_at_once_are_linked(words):
    assert gun(words, "Acme Laser").attacks[-1].fire == "linked"


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("1D4x10 M.D. per burst of standard ammo.", "Per burst of standard ammo"),
        ("2D6 M.D. per laser burst.", "Per laser burst"),
        ("4D6 to vampires, 1D6x10 M.D. per burst.", "Silver rounds, per burst"),
        ("4D6 to vampires (1D6x10 on a burst).", "Silver rounds, vampires, burst"),
        ("4D6 to vampires, 1D6x10 M.D. per burst (2D6x10 to vampires).", "Silver rounds, vampires"),
    ],
)
def test_a_burst_is_named_for_its_own_ammunition_and_victims(words, name):
    assert modes(gun(f"Silver rounds do 2D6 M.D., {words}", "Acme Auto-cannon"))[-1] == name


@pytest.mark.parametrize(
    "words",
    [", but not double damage to dragons.", "; the range is doubled at a nexus.", "; those who save take half damage."],
)
def test_a_later_remark_is_no_note_on_the_dice(words):
    assert only(gun(f"1D6 M.D., double damage to ghouls{words}").attacks).note == "double damage to ghouls"


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("Bite 2D6 M.D., plus a fire bolt that does 1D6 M.D. per level after the first.", "bad-figure"),
        ("Bite 2D6 M.D. Aura of flame: adds 1D6 M.D. per additional level.", "bad-figure"),
        ("Horn 3D6, 1D6 S.D.C. stinger.", "no-unit"),
        ("Spines add 1D6 M.D. to claw and bite attacks.", "added-damage"),
        ("Acid does an extra 1D6 M.D. to clawed foes.", "added-damage"),
    ],
)
def test_dice_that_cannot_be_placed_are_warned_of(words, code):
    assert alarms(beast(words)) == [code]


def test_a_stronger_sort_may_have_an_attack_of_its_own():
    assert modes(beast("Punch 2D6 M.D. Some mutants do 4D6 M.D. by touch.")) == ["Punch", "Touch"]


def test_a_rifle_with_a_laser_on_top_fires_bullets():
    text = "Acme Rifle\nA hunting rifle with a laser on top.\nWeight: 5 lbs\nDamage: 4D6 S.D.C. per 6.5mm round."
    assert only(convert(text).attacks).weapon_class == "firearm"


@pytest.mark.parametrize(
    "note",
    [
        "The head and other starred items are small and need a called shot at -3.",
        "The head is small. The hands are also small. Both need a called shot at -3.",
        "The hands and the pilot are small targets and need a called shot at -3.",
        "Small targets. The legs are hard to damage. A called shot at -3 is needed for the rest.",
        "The legs are large and not difficult to hit, but these need a called shot at -3.",
        "The arms can be hit without a called shot; the rest need a called shot at -3.",
        "The wings are only exposed in flight. Items marked need a called shot at -3.",
        "A called shot at -3. Destroying the head blinds it. The same goes for the laser turret.",
    ],
)
def test_a_footnote_stays_with_its_marked_parts(note):
    noted = {part.location: part.note for part in convert(machine(f"{PARTS}* {note}")).locations if part.note}
    assert noted == {"Head": AT_3, "Hands": AT_3}


@pytest.mark.parametrize(
    "subject",
    [
        "All locations except the arms and legs are",
        "All but the legs are",
        "The lights on the arms and legs are",
        "The gap between the legs is",
        "The pilot's head is",
    ],
)
def test_a_part_that_is_only_mentioned_needs_no_called_shot(subject):
    tables = convert(machine(f"{PARTS}Note: {subject} small, so it takes a called shot at -3."))
    assert not any(part.note for part in tables.locations)
    assert only([stat for stat in tables.stats if stat.label == "Small targets"]).text.endswith(AT_3)


@pytest.mark.parametrize(
    ("note", "losses"),
    [
        ("Depleting all of the M.D.C. of the main body shuts it down.", {"Main Body": "shuts down"}),
        ("Depleting the S.D.C. in the main body shuts it down.", {"Main Body": "shuts down"}),
        ("Depleting the hit points of the main body shuts it down.", {"Main Body": "shuts down"}),
        ("Destroying either or both of the wings makes flight impossible.", {"Wings": "cannot fly"}),
        ("Destroying one of the two wings makes flight impossible.", {"Wings": "cannot fly"}),
        ("Destroying a leg immediately reduces speed by 50%.", {"Legs": "speed falls by 50%"}),
        ("Destroying the head section also blinds the sensors.", {"Head": "sensors fail"}),
        ("Destroying the tail section reduces speed by 25%.", {"Tail Fin & Section": "speed falls by 25%"}),
        ("Destroying the T-20 head with one shot blinds the sensors.", {"Head": "sensors fail"}),
        ("A loss of the head blinds the sensors.", {"Head": "sensors fail"}),
        ("Destroying the main body means the robot explodes.", {"Main Body": "it explodes"}),
        ("Destroying the main body will make it capsize or sink.", {"Main Body": "it sinks"}),
        ("Destroying a leg renders the walker immobile.", {"Legs": "cannot move"}),
        ("Destroying an arm renders the hand immobile.", {}),
        ("Destroying a leg will not leave it immobile.", {}),
        ("Destroying a wing makes flight and turns nearly impossible.", {}),
        ("Destroying a wing will not knock it out of the sky.", {}),
        ("Destroying the head hurts little, since it takes far more to shut it down.", {}),
    ],
)
def test_a_loss_is_read_however_its_part_is_worded(note, losses):
    assert {part.location: part.loss for part in convert(machine(PARTS + note)).locations if part.loss} == losses
