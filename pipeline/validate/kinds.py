"""Telling an entry's kind."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from dcap.pipeline.common.keywords import Hit, Keywords
from dcap.pipeline.rules.model import Rules
from dcap.schemas.book import Entry
from dcap.schemas.dice import Roll
from dcap.schemas.label_roles import Trait, roles_with
from dcap.schemas.terms import Kind

_CRAFT: tuple[Kind, ...] = ("ship", "aircraft", "vehicle")
_MAY_BE_SERVED = ("power_armor", "cyborg", "robot", "robot_vehicle")
_CAPACITIES = ("mdc", "sdc", "hit_points", "locations")
_OF_A_BUILT_THING = ("cost", "weapon_systems", *roles_with(Trait.OF_A_MACHINE))
_MOST_BLOWS_OF_A_WEAPON, _STATS_OF_A_WHOLE_SPELL = 2, 3
_AGAINST = re.compile(r"(?i)\banti\W{0,3}$")
_FLIES = re.compile(r"(?i)\b(?:wing|rotor|space|jet|cockpit)")
_ONE_PILOT = re.compile(r"(?:one|1)(?: pilot)?(?:$|\.|,? (?:and|plus|with) [\w ]{0,20}passenger)")
_PRICE = re.compile(r"(?i)credits|gold|dollars|million|\bcr\b|\$|\d,?\d{3}")
_CASTING_COST = re.compile(r"P\.? ?P\.? ?E|I\.? ?S\.? ?P")


def heading(entry: Entry) -> str:
    return f"{entry.name} | {entry.class_line}" + f" | {entry.inherited_heading}" * bool(entry.inherited_heading)


@dataclass
class _Signs:
    """What an entry shows of its kind."""

    entry: Entry
    words: str
    """A title and class line."""
    rules: Rules

    def says(self, list_name: str) -> bool:
        return bool(self._hits(list_name, self.words))

    def _hits(self, list_name: str, words: str) -> list[Hit]:
        """Less those that are about something else, as in "Anti-Robot Tank", "Drone Carrier" or "Fighter's Vest"."""
        kinds = self.rules.kinds
        served = [hit.start - 1 for hit in kinds.serves.hits(words)] if list_name in _MAY_BE_SERVED else []
        hits = [hit for hit in getattr(kinds, list_name).hits(words) if not words.endswith("'s", 0, hit.end)]
        return [hit for hit in hits if hit.end not in served and not _AGAINST.search(words, 0, hit.start)]

    @cached_property
    def crafts(self) -> set[Kind]:
        """A title gives way to a plain class line, and a nickname to the heading above: a "Corvette" under "Cars"."""
        class_line = self.words.partition("|")[2]
        by_its_class = set() if self.rules.kinds.any_vehicle.find(class_line) else self._crafts_in(class_line)[0]
        found, by_nickname = self._crafts_in(self.words)
        if by_nickname and self.has_part("road_parts") and not _FLIES.search(f"{self.words} | {self.parts}"):
            by_nickname = {"vehicle"}
        listed_as = {kind for kind in _CRAFT if by_nickname and self._hits(kind, self.entry.chapter)}
        is_vague = len(listed_as) != 1 or self.rules.kinds.any_vehicle.find(self.entry.chapter)
        is_plainly_listed = not (is_vague or self.has("class", "vehicle_type", "locations"))
        return by_its_class or found or (listed_as if is_plainly_listed else by_nickname)

    def _crafts_in(self, words: str) -> tuple[set[Kind], set[Kind]]:
        """What each phrase calls it last: in plain words, and by a nickname."""
        found: set[Kind] = set()
        by_nickname: set[Kind] = set()
        for phrase in re.split(r"[|;(/&]| (?:and|with|for|of) ", words):
            named = [(hit, kind) for kind in _CRAFT for hit in self._hits(kind, phrase)]
            ranked = [(not self.rules.kinds.any_vehicle.is_all_of(hit.phrase), hit.end, kind) for hit, kind in named]
            if ranked:
                is_a_nickname = all(self.rules.kinds.nicknames.is_all_of(hit.phrase) for hit, _ in named)
                (by_nickname if is_a_nickname else found).add(max(ranked)[-1])
        return found, by_nickname

    def has(self, *roles: str) -> bool:
        return any(role in self.entry.fields for role in roles)

    @cached_property
    def parts(self) -> str:
        return re.sub(r"(?i)landing \w+", "", " | ".join(location.name for location in self.entry.locations))

    def has_part(self, list_name: str) -> bool:
        return bool(getattr(self.rules.kinds, list_name).find(self.parts))

    @cached_property
    def has_body(self) -> bool:
        return bool(self.entry.capacity or self.entry.locations or self.entry.hit_points)

    @cached_property
    def is_a_made_thing(self) -> bool:
        return bool(self.rules.kinds.made_things.find(f"{self.entry.name} | {self.entry.class_line}"))

    @cached_property
    def is_a_being(self) -> bool:
        if self.is_crewed and not self.has("alignment") and (self.crafts or self.says("robot_vehicle")):
            return False  # a war machine may have a Horror Factor
        if self.has_body:
            has_hit_points = self.entry.hit_points or (self.has("hit_points") and self.has("attacks"))
            return self.has(*roles_with(Trait.OF_A_BEING)) or bool(has_hit_points and not self.is_crewed)
        # A rune weapon has an alignment and an I.Q. too, and a spell may give a Horror Factor.
        is_wielded = self.has("damage") and not self.has("attacks", "combat", "horror_factor", "size", *_CAPACITIES)
        is_something_else = self.is_a_made_thing or is_wielded or (self.has("saving_throw") and self.has("duration"))
        lives = self.has(*roles_with(Trait.OF_A_BEING) - {"alignment"}, "hit_points")
        return lives and not is_something_else

    @property
    def crew(self) -> str:
        return next((stat.text.lower() for stat in self.entry.stats if "crew" in stat.label.lower()), "")

    @cached_property
    def is_crewed(self) -> bool:
        if not self.has("crew"):
            return self.has_part("crew_parts")
        is_none = re.match(r"0|no\b|zero", self.crew) or self.rules.kinds.no_crew.find(self.crew)
        return not is_none or bool(re.match(r"[1-9]|one|two|three|four|five|six", self.crew))

    @property
    def walks(self) -> bool:
        return self.is_crewed and self.has_part("legs") and ("ship" not in self.crafts or self.has_part("upper_body"))

    @property
    def acts(self) -> bool:
        return self.has("attacks", "combat", "abilities", "speed", "weapon_systems", "crew")

    @cached_property
    def is_cast(self) -> bool:
        costs = " | ".join(stat.text for stat in self.entry.stats if re.search("(?i)cost|price", stat.label))
        takes_energy = self.has("energy") or bool(_CASTING_COST.search(costs))
        has_a_price = any(_PRICE.search(cost) and not _CASTING_COST.search(cost) for cost in costs.split(" | "))
        spell_stats = sum(map(self.has, roles_with(Trait.OF_A_SPELL) - {"energy"})) + takes_energy
        is_a_whole_spell = spell_stats >= _STATS_OF_A_WHOLE_SPELL  # which may give the price of its scroll
        is_sold = has_a_price and (not is_a_whole_spell or self.is_a_made_thing or self.has("weight"))
        if is_sold or self.has("payload", "crew") or self.is_a_being or self.entry.locations:
            return False
        if self.has("weight"):  # which may be the weight that it lifts
            return is_a_whole_spell
        if self.is_a_made_thing:
            return self.has("saving_throw") or spell_stats > 1
        if self.has_body and self.acts:
            return self.has("saving_throw", "duration")
        is_listed = self.has("range") and not self.has("cost") and self.rules.kinds.spell_lists.find(self.entry.chapter)
        return bool(spell_stats or is_listed)

    @property
    def is_only_damage(self) -> bool:
        is_a_served_gun = self.is_a_made_thing and self.has("damage") and not (self.crafts or self.has("speed"))
        is_a_machine = self.has("locations") or (self.has("crew") and not is_a_served_gun)
        return bool(self.entry.weapons) and not (self.has_body or self.is_a_being or is_a_machine)

    @property
    def is_a_gun(self) -> bool:
        """Whoever it is for or against, and though it can be broken: "Cyborg Slayer Rifle"."""
        is_named_so = self._title_ends_in(self.rules.kinds.made_things) and " with " not in self.entry.name.lower()
        is_more = self.acts or self.parts or self.is_a_being
        return is_named_so and self.has("damage") and self.has("payload") and not is_more

    def _title_ends_in(self, words: Keywords) -> bool:
        name = self.entry.name.partition(" (")[0]
        return any(hit.end == len(name) for hit in words.hits(name))

    @property
    def is_a_garment(self) -> bool:
        """Whoever it is for: "Tank Crew Armor"."""
        is_a_craft = self._crafts_in(self.entry.class_line or "")[0] or self.has_part("road_parts")
        return self._title_ends_in(self.rules.kinds.body_armor) and not (
            self.acts or self.is_crewed or self.has("vehicle_type") or is_a_craft
        )

    @property
    def is_an_individual(self) -> bool:
        """A race has dice where a person has numbers."""
        figures = [*self.entry.attributes.values()] or [*filter(None, [self.entry.hit_points])]
        is_fixed = figures and not any(figure.attribute or Roll.parse(figure.roll).dice for figure in figures)
        return bool(is_fixed and (self.entry.level or self.has("occupation", "level")))

    @property
    def is_a_suits_pilot(self) -> bool:
        """Only its occupation is "Glitter Boy"."""
        is_a_suit = self.is_crewed or self.entry.locations or self._hits("power_armor", self.entry.name)
        return self.has("occupation") and self.is_a_being and not is_a_suit

    @property
    def may_be_a_living_drone(self) -> bool:
        """A hive has drones too."""
        about_it = " | ".join([self.words, *self.entry.evidence])
        is_only_a_drone = {hit.phrase for hit in self._hits("robot", about_it)} == {"drone"}
        return is_only_a_drone and self.is_a_being and not self.has("locations", *_OF_A_BUILT_THING)

    @property
    def is_a_living_drone(self) -> bool:
        is_a_caste = self.entry.name.lower().endswith("(drone)")
        return self.may_be_a_living_drone and (self.is_alive or is_a_caste)

    @property
    def is_alive(self) -> bool:
        """Nobody builds a thing whose capacity is rolled, or lists its natural abilities."""
        is_rolled = any(Roll.parse(figure.roll).dice for figure in self.entry.capacity)
        signs_of_life = is_rolled + self.has("abilities") + self.has("attacks", "combat")
        return self.has_body and not self.has(*_OF_A_BUILT_THING) and signs_of_life > 1

    @property
    def fights_like_a_beast(self) -> bool:
        """It bites, claws or punches in several ways, and is not sold, weighed or named as "Steel Claws" are."""
        blows = [cue.words for cue in self.rules.cues.values() if cue.on_a_being == "supernatural"]
        modes = [attack.mode for weapon in self.entry.weapons for attack in weapon.attacks]
        is_named_so = any(words.find(heading(self.entry)) for words in [self.rules.kinds.made_things, *blows])
        is_gear = is_named_so or self.has("cost", "weight", "payload", "range")
        return not is_gear and sum(any(words.find(mode) for words in blows) for mode in modes) > _MOST_BLOWS_OF_A_WEAPON


# The first that holds decides.
_KINDS: list[tuple[Kind, Callable[[_Signs], bool]]] = [
    ("magic_armor", lambda it: it.is_cast and it.has_body),
    ("spell", lambda it: it.is_cast),
    ("weapon", lambda it: it.is_only_damage or it.is_a_gun),
    ("body_armor", lambda it: is_a_force_field(it.entry, it.rules) and not it.is_a_being and not it.is_crewed),
    ("power_armor", lambda it: it.says("power_armor") and not it.is_a_suits_pilot),
    ("cyborg", lambda it: it.says("cyborg")),
    ("power_armor", lambda it: it.says("piloted_suit") and it.is_crewed),
    ("robot", lambda it: it.says("robot") and not (it.is_crewed or it.is_a_living_drone)),
    ("character", lambda it: it.is_a_being and it.is_an_individual),
    ("creature", lambda it: it.is_a_being),
    ("body_armor", lambda it: it.is_a_garment),
    ("robot_vehicle", lambda it: it.says("robot_vehicle") or it.walks),
    ("ship", lambda it: "ship" in it.crafts),
    ("aircraft", lambda it: "aircraft" in it.crafts),
    ("vehicle", lambda it: "vehicle" in it.crafts),
    ("ship", lambda it: it.is_crewed and it.has_part("ship_parts")),
    ("robot", lambda it: it.has("crew") and not it.is_crewed and it.has_part("legs")),
    ("vehicle", lambda it: it.has("crew", "vehicle_type") or it.is_crewed),
    ("creature", lambda it: it.is_alive),
    ("body_armor", lambda it: it.says("body_armor")),
    ("structure", lambda it: it.says("structure")),
    ("body_armor", lambda it: (it.has("mobility") and not it.has("speed", "payload")) or it.has_part("helmet")),
]


def kind_of(entry: Entry, words: str, rules: Rules) -> Kind | None:
    """The first kind that fits `words` (a title and class line) and the entry's fields."""
    signs = _Signs(entry, words, rules)
    return next((kind for kind, holds in _KINDS if holds(signs)), None)


class Guess(NamedTuple):
    kind: Kind
    reason: str
    is_borne_out: bool
    """Two signs agree on it."""


def guess_kind(entry: Entry, rules: Rules) -> Guess | None:
    """Where its title and fields do not tell: by what its description first calls it, or the heading above it."""
    signs = _Signs(entry, "", rules)
    called = next((word for word in entry.evidence if kind_of(entry, word, rules)), "")
    clues = {f'its text says "{called}"': called, f'it stands under "{entry.chapter}"': entry.chapter}
    kinds = {reason: kind_of(entry, words, rules) for reason, words in clues.items()}
    is_gear = signs.has("cost", "weight", "armor_rating") and not (signs.acts or signs.has("range"))
    for reason, kind in kinds.items():
        if kind:
            is_worn = kind == "body_armor" and is_gear
            is_active = kind in ("robot", "cyborg") and signs.has("attacks", "weapon_systems") and bool(called)
            is_driven = kind in _CRAFT and signs.has("speed")
            return Guess(kind, reason, is_worn or is_active or is_driven or len(set(kinds.values())) == 1)
    is_a_beast = signs.fights_like_a_beast and not signs.has(*_OF_A_BUILT_THING)
    return Guess("creature", "it has a creature's blows", is_borne_out=False) if is_a_beast else None


def doubt_about_kind(entry: Entry, kind: Kind, rules: Rules) -> str | None:
    """What in the entry points to another kind."""
    signs = _Signs(entry, heading(entry), rules)
    if kind == "ship" and signs.has_part("road_parts"):
        return "its name makes it a ship, though it has wheels. Set its kind."
    is_large = signs.has_part("ship_parts") or any(location.is_per_area for location in entry.locations)
    if kind == "ship" and _ONE_PILOT.match(signs.crew) and not is_large:
        return "its name makes it a ship, though it has a crew of one. Set its kind."
    if kind == "weapon" and (machine := _machine_it_is_called(entry, rules)):
        return f'it is called "{machine}", but no capacity was found, so its kind is weapon. Check the book.'
    if kind == "weapon" and signs.fights_like_a_beast:
        return "it has a creature's blows, but no capacity was found, so its kind is weapon. Check the book."
    if kind == "robot" and signs.may_be_a_living_drone:
        return "its name makes it a robot, though it has only a creature's stats. Set its kind."
    if kind == "creature" and signs.has("crew") and signs.has("locations"):
        return "it was taken to be a creature, though it has a crew. That changes PR greatly. Set its kind."
    return None


def _machine_it_is_called(entry: Entry, rules: Rules) -> str | None:
    """The word that ends its title or class line, if that names a machine. A "Tank Gun" is only a gun."""
    kinds = rules.kinds
    for phrase in map(str.strip, heading(entry).split("|")):
        if kinds.made_things.find(phrase) or kinds.weapon_locations.find(phrase) or re.search(" for |[Aa]nti", phrase):
            continue
        for words in (kinds.power_armor, kinds.cyborg, kinds.robot_vehicle, kinds.robot, kinds.ship):
            if (hits := words.hits(phrase)) and hits[-1].end == len(phrase):
                return hits[-1].phrase
    return None


def is_a_force_field(entry: Entry, rules: Rules) -> bool:
    """A "Light Field" is one too, under "Force Fields"."""
    around = [entry.chapter, *entry.evidence[:1]] if re.search(r"(?i)\b(?:field|screen)\b(?! \w)", entry.name) else []
    return not entry.locations and bool(rules.kinds.force_field.find(" | ".join([entry.name, *around])))
