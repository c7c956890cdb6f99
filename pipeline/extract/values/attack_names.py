"""Telling the words that name an attack from the prose that happens to stand beside its dice."""

import re
from itertools import accumulate, dropwhile, groupby, takewhile

from dcap.pipeline.common.keywords import fold
from dcap.pipeline.extract.outline.titles import CAPITALISED
from dcap.pipeline.extract.text import capitalised
from dcap.pipeline.extract.values.lexer import Token
from dcap.pipeline.extract.values.reading import Reading
from dcap.pipeline.extract.values.signs import ADDING
from dcap.pipeline.extract.vocabulary import (
    ATTACK_NAMES,
    ATTACK_QUALIFIERS,
    COMMON_SUBJECTS,
    CONTEXT_WORDS,
    FILLER,
    HURTING,
    LABEL_ROLES,
    NARRATING,
    NUMBERS,
    VARIES,
    VERBS,
    WEAPON,
)
from dcap.schemas.book import Attack, Weapon

_MOST_WORDS, _MOST_PRINTED_WORDS = 6, 4
# A count, a bracket that is long, open or has dice, and whatever follows a rule or ends in one.
_AFTER_A_NAME = re.compile(r" ?\((?:\d+\b[^)]*\)(?:$|-)|[^)]*$|[^)]{30}|[^)]*\d[Dd]\d).*| ?(?:--.*|[-~]$)")
_BREAK = re.compile(r": |(?<=[a-z]{2})\. ")
# What follows a verb that has lost its space, or a sentence whose stop is lost.
_RUN_ON = re.compile(rf"(?i:(?<=kick|unch|bite|claw)(?:{'|'.join(HURTING)}))\b.*|(?<=[a-z-]) (?:Note|Each|This|It)\b.*")
_DESCRIBES = re.compile(r"\w+(?:ed|'s|-[\w-]+)$")
_AN_ARTICLE = re.compile(r"^(?:An? (?:pair of )?|The (?=[a-z]))")
# A table's other cells, and what is said of any attack.
_NO_PART_OF_A_NAME = re.compile(
    r"(?: \d+)* \S*\d(?:ft|kg|m\b|lb|/lvl).*|counts as \w+ (?:melee )?\w+|\b\d+ to strike(?: with (?!the)|\b.*)| who$"
    r"|^\w+ attacks per melee(?: round)?(?: by)?|^(?:blast )?(?:range|radius|area)(?: of)? \w+ (?:f|inch|m).*"
    r"|^(?:no )?\w+ (?:settings|modes)\b.*|(?:^| (?:to|in|within|over|covering) (?:an? )?)\w+[ -](?:foot|ft|lbs)$"
    r"|^(?:(?:i\.e\.|whose|an?|the) )+",
    re.IGNORECASE,
)
_SAYS_NOTHING = re.compile(
    r"all|each|spell|magic|half|direct|feet|ft|level|ranges?|typical(?:ly)?|average|adjusted|modified|total|base|bonus|ratings?"
    r"|either|values?|done|standard issue|\w+ settings|(?:every|any)(?:thing|one|body)"
    r"|(?:based on|in addition to|addition to|designed for|loses?) .*|.*\b(?:unless|saving throw)\b.*",
    re.IGNORECASE,
)
_ONE_SHOT = re.compile(r"(?:Per (?:single )?(?:shot|blast))?")
_ARTICLE = re.compile(r" (?:an?|the) ")
_BEFORE_A_PREPOSITION = re.compile(r" (?=(?:at|to|from|for|in|on|with|by|against|of|when|if|and|or|using|like|as) )")
_IN_NO_NAME = (
    FILLER | VERBS | ADDING | {*NUMBERS, "who", "some", "another", "than", "no", "not", "now", "away", "normally"}
)
_BEFORE_A_FIGURE = (HURTING - {"take", "takes", "suffer", "suffers"}) | {*"(,:-–—→", "that", "which"}
_BEFORE_A_DOER = frozenset({"a", "an", "the", "its", "his", "her", "their", "and", "or", "while", "but", "some"})


def weapon_name(reading: Reading, words: str) -> str:
    """Less its count; and of a sentence, only the words that name a weapon, if any do."""
    name = _AFTER_A_NAME.sub("", words)
    name = capitalised(_AN_ARTICLE.sub("", name)) if _AN_ARTICLE.match(name) else name
    is_a_sentence = not VERBS.isdisjoint([*name.split(), name.partition(" ")[0].lower()])
    if not is_a_sentence and len(re.findall(r" [a-z]", re.sub(r"\(.*", "", name))) < _MOST_PRINTED_WORDS:
        return name
    runs = (run for run in re.findall(CAPITALISED, name) if " " in run)
    if named := next((run for run in runs if reading.attack_evidence(run) or WEAPON.find(run)), ""):
        return named
    return name if not is_a_sentence and len(name.split()) <= _MOST_WORDS else capitalised(attack_name(reading, name))


def attack_name(reading: Reading, words: str, *, is_printed_as_one: bool = False) -> str:
    """As much of the words as names a weapon, a blow, a way of firing or a target. That may be nothing."""
    words = words.replace('"', "") if words.count('"') % 2 else words
    parts = [_NO_PART_OF_A_NAME.sub("", part).strip() for part in _BREAK.split(_RUN_ON.sub("", words))]
    labels = [part for part in parts[:-1] if fold(part.partition(" ")[0]) in LABEL_ROLES]  # "Duration of Charge:"
    parts = [part for part in parts if part and part not in labels and fold(part) not in LABEL_ROLES]
    parts = [part for part in parts if not (says_nothing(part) or VARIES.find(part.replace("variable ", "")))]
    telling = [_from_its_article(reading, part) for part in parts if _is_telling(reading, part)]
    if not telling and is_printed_as_one:
        return next((part for part in parts[-1:] if part[0].isupper()), "")
    name = ": ".join(telling[:1] + list(map(capitalised, telling[1:])))
    if not (is_printed_as_one or NARRATING.isdisjoint(name.lower().split())):
        return _thing_in(reading, name)
    return name if len(name.split()) <= _MOST_WORDS else _shortened(reading, name)


def doer(lead: list[Token]) -> str:
    """What is named just before a figure, though no list has it: "heel spur", in "and the heel spur does 2D4"."""
    tokens = list(dropwhile(lambda token: token.word in _BEFORE_A_FIGURE, reversed(lead)))
    words = list(takewhile(lambda token: token.kind == "word" and token.word not in _IN_NO_NAME, tokens))
    name = " ".join(token.text for token in reversed(words))
    is_whole = 0 < len(words) < _MOST_PRINTED_WORDS and all(
        token.word in _BEFORE_A_DOER
        or (token.kind == "mark" and not (token.text in "-/" and token.end == words[-1].start))
        for token in tokens[len(words) :][:1]
    )
    is_common = COMMON_SUBJECTS.find(name) or CONTEXT_WORDS["foes"].find(name)
    return name if is_whole and not (is_common or says_nothing(name) or re.fullmatch(r"\w+ing", name)) else ""


def number_settings(attacks: list[Attack], words: str) -> None:
    """As in "1D6, 2D6 or 3D6 per blast", where only their order tells them apart."""
    are_settings = "setting" in words.lower() or not re.search(r"[a-z]{4}", re.sub("single|shot|blast", "", words))
    if attacks[1:] and are_settings and all(_ONE_SHOT.fullmatch(attack.mode) for attack in attacks):
        for number, attack in enumerate(attacks, start=1):
            attack.mode = f"Setting {number}"


def tell_apart(weapon: Weapon, name: str) -> None:
    """A lone attack need not repeat its weapon's name. One of several is known by its blast, if by nothing else."""
    is_alone = len(weapon.attacks) == 1 and not weapon.takes_missiles
    for attack in weapon.attacks:
        if is_alone and set(attack.mode.lower().split()) <= set(name.lower().split()):
            attack.mode = ""
        elif weapon.attacks[1:] and attack.blast_radius_ft and not attack.mode:
            attack.mode = f"{attack.blast_radius_ft:g} foot radius"


def says_nothing(words: str) -> bool:
    return bool(_SAYS_NOTHING.fullmatch(words))


def _from_its_article(reading: Reading, words: str) -> str:
    """ "Flail", of "carries a flail"."""
    before, *rest = _ARTICLE.split(words, maxsplit=1)
    return rest[0] if rest and not _is_telling(reading, before) else words


def _shortened(reading: Reading, words: str) -> str:
    """A long name opens with a word that tells, and is cut at a preposition. Any other is prose."""
    first, *later = _BEFORE_A_PREPOSITION.split(words)
    phrases = [first, *takewhile(lambda part: _is_telling(reading, part), later)]
    fitting = [name for name in accumulate(phrases, "{} {}".format) if len(name.split()) <= _MOST_WORDS + 1]
    if fitting and all(_is_telling(reading, " ".join(end)) for end in (first.split()[:2], first.split()[-2:])):
        return fitting[-1]
    evidence = [word for word in reading.attack_evidence(words) if not says_nothing(word)]
    return " ".join(dict.fromkeys(evidence[:3])) or _thing_in(reading, words)


def _thing_in(reading: Reading, prose: str) -> str:
    """The first weapon or blow, and the words that describe it: "barbed tail", of "grows a barbed tail"."""
    for _, run in groupby(prose.split(), key=lambda word: _is_telling(reading, word) or bool(_DESCRIBES.match(word))):
        words = [word for word in run if word.lower() not in NARRATING]
        while words and not _is_telling(reading, words[-1]):
            words.pop()
        if words and not (ATTACK_QUALIFIERS.is_all_of(words[-1]) or says_nothing(words[-1])):
            return " ".join(words).rstrip(",:")
    return ""


def _is_telling(reading: Reading, words: str) -> bool:
    names_a_variant = any(fold(name) in fold(words) for name in reading.variant_names)
    is_listed = ATTACK_NAMES.find(words) or ATTACK_QUALIFIERS.find(words)
    return names_a_variant or bool(is_listed or reading.attack_evidence(words))
