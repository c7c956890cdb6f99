"""Dice that are worded as attacks, but are of cargo, of a gun to compare with, or of what hurts a being."""

import re

from dcap.pipeline.extract.entries.block import Block
from dcap.pipeline.extract.figures.features import Mention
from dcap.pipeline.extract.figures.other_roles import MENTION
from dcap.pipeline.extract.outline.title_features import ARMS, topics
from dcap.pipeline.extract.text import Text
from dcap.pipeline.extract.values.reading import Reading
from dcap.pipeline.extract.vocabulary import AFFLICTING, BANES, CONTEXT_WORDS, OWN_WEAPONS, WEAKNESS, WEAPON

_STOWED = re.compile(
    r"(?is)\b(?:cargo|storage|locker|survival kit)\b(?:(?!mount|fixed|built).)*"
    r"(?:pistol|sidearm|rifle|knife)s?\W+(?:\w+\W+){0,2}$"
)
_WITH_ITS_DICE = r"\s(?:(?!\b(?:but|has|have)\b)[\w\s-])+(?:'s|\(|,?\s(?:that|which)\s\w+)\s?$"
_COMPARED = re.compile(rf"(?i)\b(?:(?<!other )than|unlike|as \w+ as|compared \w+){_WITH_ITS_DICE}")
_VULNERABLE_TO = re.compile(rf"(?i)\b(?:vulnerable|allergic) to{_WITH_ITS_DICE}")
_SOMETHING_DOES = re.compile(
    r"(?i)(?:^|[:,;]|\bbut)\s*(?P<subject>(?:(?!(?:it|its|and)\b)[\w-]+\s){1,3})(?:does|do|inflicts?)\s$"
)
_TO_IT = re.compile(  # and not "to the creature that it stings"
    r"\.?(?:\sdamage)?\s(?:to|on|against)\s(?:it\b|the\s(?:beast|creature|monster)(?! (?!per|each|every)\w))"
)
_TO_SOMETHING = re.compile(r"\.?(?:\sdamage)?(?:\sper\s\w+)?\s(?:to|on|against)\s")


def set_aside_others_dice(reading: Reading, block: Block) -> None:
    """Those that are plainly not its own. Only cargo is too plain to warn of."""
    if block.sort not in ("being", "machine") and "damage" not in block.roles:
        return  # without them it would be no entry, and nobody would be told
    for mention in block.mentions:
        if block.chance_of("damage", mention) <= 0.5:
            continue
        before = reading.text.string[mention.sentence_start : mention.span.start]
        if block.sort == "machine" and _is_cargo(mention, before):
            reading.set_aside(mention.span, MENTION)
        elif _is_compared(mention, before) or (block.sort == "being" and _hurts_it(reading.text, mention, before)):
            reading.unused(mention.with_its_clause, mention.span)


def may_be_a_weakness(block: Block, mention: Mention) -> bool:
    """It is only named or placed like one: "Sunlight Weakness: The glare does 4D6 M.D."."""
    title, features = mention.statement.title, block.features_of(mention)
    is_named_so = title and WEAKNESS.find(title.name) and not AFFLICTING.find(title.name)
    # Nothing marks the end of a list of weaknesses.
    is_listed = "below a weakness" in features and not (title and OWN_WEAPONS.find(title.name))
    return block.sort == "being" and bool(is_named_so or is_listed)


def _is_cargo(mention: Mention, before: str) -> bool:
    title = mention.statement.title
    is_of_a_weapon = title and (title.style == "item" or ARMS.intersection(topics(title.name)))
    return bool(_STOWED.search(before)) and not (is_of_a_weapon or mention.statement.role == "damage")


def _is_compared(mention: Mention, before: str) -> bool:
    compared = _COMPARED.search(before)
    return bool(compared and WEAPON.find(compared[0])) and mention.statement.role != "damage"


def _hurts_it(text: Text, mention: Mention, before: str) -> bool:
    """As in "silver does 2D6 to it". With no word of whom it hurts, "Holy water does 3D6" is a weakness too."""
    role, title, doer = mention.statement.role, mention.statement.title, _SOMETHING_DOES.search(before)
    if CONTEXT_WORDS["foes"].find(before):
        return False
    if doer and _TO_IT.match(text.string, mention.span.end):
        return role != "damage" or BANES.is_all_of(doer["subject"])
    if doer and BANES.is_all_of(doer["subject"]):
        is_a_power = title and not (title.stands_alone or WEAKNESS.find(title.name) or BANES.find(title.name))
        return not (role == "weapons" or is_a_power or _TO_SOMETHING.match(text.string, mention.span.end))
    return role != "damage" and bool(_VULNERABLE_TO.search(before))
