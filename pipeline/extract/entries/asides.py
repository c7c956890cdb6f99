"""Recognising the dice and capacities in an entry that are none of its stats. Any other is a warning."""

import re

from pipeline.extract.text import Text
from pipeline.extract.values.lexer import Token
from pipeline.extract.values.quantities import Quantity
from pipeline.extract.vocabulary import (
    COUNTED,
    HEALING,
    HURTING,
    OF_OTHERS,
    OTHER_WORLDS,
    PROTECTION,
    SUFFERED,
    WEAKNESS,
)

PROSE = "prose"
"""The role of text that has no label."""

# Under these labels, dice that have no unit are the label's own value or a count.
_HAVE_OWN_DICE = {
    *("attributes", "energy", "level", "horror_factor", "cost", "size", "weight", "speed", "strength", "crew"),
    *("duration", "range", "payload", "rate_of_fire", "saving_throw", "bonuses", "occupation", "mobility", "blast"),
}
_TELL_OF_OTHERS = {PROSE, "description", "aside", "locations", "energy", "saving_throw", "cost", "payload"}
_TO_ITS_OWN = re.compile(
    r"\s*(?:damage\s)?to\s(?:it|(?:the|its|any|each|all)\s(?:pilot|crew|rider|passenger|wearer)s?)\b"
)
_BY_ITS_FOES = re.compile(r"\b(?:victim|any(?:one|body|thing)|target|foe|opponent|enem|attacker|prey)", re.IGNORECASE)
_IT_ACTS = re.compile(r"\b(?:it|he|she) \w+s\b[^,;]{0,30}$", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(r";|\sand\s")
_LIKE_A_STAT = re.compile(r"(?:^|[\n.] ?)[A-Z][\w '/()-]{2,40}(?::| [—–-])\s*\+?$")
_SENTENCE_END = re.compile(r"(?<=[a-z)]{2})\.\s")
_ITS_OWN = re.compile(r"\b(?:it|he|she|they) (?:also )?(?:has|have)\b[^,;]{0,40}$", re.IGNORECASE)


def taken_for(text: Text, tokens: list[Token], figure: Quantity, role: str, label: str) -> str | None:
    """What the figure is, if it is plainly not a capacity or an attack of the entry."""
    before = text.sentence_before(figure.span.start)
    after = _SENTENCE_END.split(text.string[figure.span.end : figure.span.end + 80])[0]
    last_words = [token.word for token in tokens[max(figure.first - 3, 0) : figure.first]]
    is_dealt = not HURTING.isdisjoint(last_words) or bool(re.match(r"\s*(?:points of )?damage", after))
    is_a_stat = bool(_LIKE_A_STAT.search(text.string[max(figure.span.start - 50, tokens[0].start) : figure.span.start]))
    if figure.measured:
        return "a measure"
    if tokens[figure.first].text.isalpha() and not figure.roll.dice and not is_dealt:
        return "a count"
    if HEALING.find(_CLAUSE_BREAK.split(before[-60:])[-1]) and not is_dealt:
        return "healing"
    if role == "bonuses" and last_words[-1:] == ["+"]:
        return "a bonus"
    if not figure.unit and not is_dealt:
        return _bare_dice(role, " ".join(last_words), after, is_a_stat=is_a_stat)
    if OTHER_WORLDS.find(before + after) and role in _TELL_OF_OTHERS:
        return "a figure for another world"
    is_suffered = SUFFERED.find(" ".join(last_words)) and (role == "locations" or not _BY_ITS_FOES.search(before))
    if figure.roll.dice and (is_suffered or _TO_ITS_OWN.match(after)):
        return "damage that is suffered, not dealt"
    if role not in _TELL_OF_OTHERS or (is_a_stat and role != "locations"):
        return None
    is_a_capacity = figure.unit == "MDC" or (not figure.roll.dice and not is_dealt)
    if is_a_capacity:
        return _mention(before, after)
    if role == "locations":
        return "what follows from losing a part"
    return "a weakness" if WEAKNESS.find(f"{label} | {before}") and not _IT_ACTS.search(before) else None


def _bare_dice(role: str, before: str, after: str, *, is_a_stat: bool) -> str | None:
    if role in _HAVE_OWN_DICE:
        return "the value of its label"
    if COUNTED.find(before) or re.match(r"\s+(?!(?:per|or|and|to|each|for|with|plus)\b)[a-z]", after):
        return "a count"
    return "a count" if role in _TELL_OF_OTHERS and not (is_a_stat and role == PROSE) else None


def _mention(before: str, after: str) -> str | None:
    """Prose names the capacity of many things. It matters if it is the entry's own, or guards it."""
    is_its_own = PROTECTION.find(before[-60:] + after[:25]) or _ITS_OWN.search(before)
    return "something else's capacity" if OF_OTHERS.find(before + after) or not is_its_own else None
