"""Telling by the words beside several capacities whether they are those of parts or of variants."""

import re
from itertools import accumulate, compress

from dcap.pipeline.extract.text import BULLETS
from dcap.pipeline.extract.values.clauses import Clause, phrase
from dcap.pipeline.extract.values.lexer import Token
from dcap.pipeline.extract.values.reading import Reading
from dcap.pipeline.extract.vocabulary import ARMOR, BODY_PARTS, CAPACITY_WORDS, PROTECTION, TITLE_WORDS, WEAPON

WHOLE_BODY = re.compile(r"^(?:main )?(?:body|hull|torso|corpse)(?: itself)?$", re.IGNORECASE)
NAMED_ROWS = re.compile(  # below a capacity's label: "Worker: 50", over "Soldier: 200"
    rf"(?: ?\n[\s*{BULLETS}]*+[A-Z][\w' -]{{2,30}}(?:: | - | ?[—–] ?)"
    r"\d[\d,]*(?:D\d+(?:x10[\d+]*|\+\d+))?(?: [MS]\.D\.C)?\.?(?: \(.*\))?$){2,}",
    re.MULTILINE,
)
_NAME_OF_A_ROW = re.compile(r"^\W*(\w[\w' ]*\w)", re.MULTILINE)
_VARIANTS = CAPACITY_WORDS["variants"]
_PARTS = (BODY_PARTS, CAPACITY_WORDS["minor parts"], WEAPON)
_A_FEW_WORDS = re.compile(r"\S+(?: \S+){0,4}")
_FARTHEST = 10  # words


def name_beside(reading: Reading, clause: Clause) -> str:
    """What the figure is for. In "it weighs little and has 110", no noun says."""
    lead = [token for token in _from_its_label(clause.lead) if token.text not in "()"]
    trail = clause.trail[: next((at for at, token in enumerate(clause.trail) if token.text == ":"), None)]
    is_a_predicate = any(token.word in ("it", "they", "he", "she", "weighs", "stands") for token in lead[:4])
    before = "" if is_a_predicate else phrase(reading.text.string, lead)
    after = phrase(reading.text.string, trail)
    is_a_title = len(trail) < len(clause.trail) and not any(token.text == ":" for token in lead)
    return (after or before) if is_a_title else (before or after)


def _from_its_label(lead: list[Token]) -> list[Token]:
    """In "speed 35 mph (56 km) Large vessel: 650", the name begins at the last capital after a stop or a line end."""
    if not lead or lead[-1].text != ":":
        return lead
    capitals = [at for at, token in enumerate(lead) if at and token.text.istitle()]
    is_wrapped = lead[0].text in ",;" and all(token.text.istitle() for token in lead[1:-1])
    starts = [at for at in capitals if lead[at - 1].text in ").;" or (lead[at].new_line and not is_wrapped)]
    return lead[max(starts, default=0) :]


def is_a_sort(name: str) -> bool:
    """An age, a sex, a size or a model. A size comes first in its name, as that of "bright light" does not."""
    first_word = re.sub(r"(?i)^(?:very|extra) ", "", name).split(" ")[0]
    return bool(_VARIANTS.find(name) or CAPACITY_WORDS["sizes"].find(first_word))


def names_the_whole_of_a_sort(name: str) -> bool:
    """As "Adult" and "Large" do, and "Large Antenna" and "Horns of the Male" do not."""
    is_a_noun = _VARIANTS.find(name.rpartition(" ")[2]) and not re.search(" (?:of|in) ", name)
    return bool(is_a_noun) or CAPACITY_WORDS["sizes"].is_all_of(name)


def are_rows_of_sorts(string: str, start: int) -> bool:
    rows = NAMED_ROWS.match(string, start)
    return rows is not None and all(map(names_the_whole_of_a_sort, _NAME_OF_A_ROW.findall(rows[0])))


def names_a_variant(clause: Clause, name: str) -> bool:
    """As in "(800 when adult)" or "; males have 300". "(70 when far from home)" is only a state of the one thing."""
    is_bracketed = any(token.depth and token.word in ("for", "when", "as") for token in clause.trail[:1])
    is_a_measure = [token.word for token in clause.lead[-1:]] == ["of"]  # "a heavy blow of 50"
    return (is_a_sort(name) and not (is_a_measure or PROTECTION.find(name))) or (is_bracketed and len(name.split()) < 4)


def are_variants(found: list[Clause], names: list[str]) -> bool:
    """Their names are short, differ and stand close to their figures, as the subjects of sentences do not."""
    plain = " / ".join(name for name in names if not re.search(r" [A-Z][a-z]", name))
    are_sorts = all(map(is_a_sort, names)) or CAPACITY_WORDS["sizes"].find(plain)  # of which one may be the average
    is_hedged = CAPACITY_WORDS["hedges"].find(re.sub(r"(?i)average|typical", "", plain) if are_sorts else plain)
    is_repeated = len(set(map(str.lower, names))) < len(names)
    is_prose = not are_sorts and any(sum(not token.depth for token in clause.lead) > _FARTHEST for clause in found[1:])
    return all(map(_A_FEW_WORDS.fullmatch, names)) and not (is_hedged or is_prose or is_repeated)


def ends_in_an_odd_row(found: list[Clause], names: list[str]) -> bool:
    """As "Honor: 12" is, below "Young: 20" and "Adult: 40"."""
    *above, last = names
    is_a_row = any(token.new_line for token in found[-1].lead) and found[-1].figure.is_bare_number
    is_the_least = all(clause.figure.roll.maximum > found[-1].figure.roll.maximum for clause in found[:-1])
    return is_a_row and is_the_least and len(above) > 1 and all(map(is_a_sort, above)) and not is_a_sort(last)


def which_are_parts(found: list[Clause], names: list[str]) -> list[bool]:
    """Those that are named as parts are, and so is whatever is listed in one sentence with a part or the body."""
    sentences = list(accumulate(clause.opens_sentence for clause in found))
    known = [names_a_part(name) or WHOLE_BODY.search(name) or is_for_each(found[at]) for at, name in enumerate(names)]
    if WHOLE_BODY.search(names[0]):
        known = [is_known or bool(PROTECTION.find(name)) for is_known, name in zip(known, names, strict=True)]
    are_sizes_of_one = known[0] and len({BODY_PARTS.find(name) for name in names}) == 1  # "small eyes, large eyes"
    if not WHOLE_BODY.search(names[0]) and (are_sizes_of_one or not any(known[1:])):
        return [False] * len(found)
    of_parts = set(compress(sentences, known))
    may_be_parts = [_A_FEW_WORDS.fullmatch(name) and not (_VARIANTS.find(name) or ARMOR.find(name)) for name in names]
    return [bool(may_be) and sentence in of_parts for may_be, sentence in zip(may_be_parts, sentences, strict=True)]


def names_a_part(name: str) -> bool:
    """As "left arm" does, and "gun beasts" or "far from his door" does not."""
    last_word = name.partition(" of ")[0].rpartition(" ")[2]
    if _VARIANTS.find(last_word) or TITLE_WORDS["a being"].find(last_word):
        return False
    hits = [hit for words in _PARTS for hit in words.hits(name) if hit.phrase != "body"]
    return bool(hits) and not re.search(r"\b(?:from|in|on|with|without|at|if|when)\b", name[: hits[0].start])


def names_worn_armor(words: str) -> bool:
    return bool(TITLE_WORDS["armor"].find(words)) and not is_its_own_hide(words)


def is_its_own_hide(words: str) -> bool:
    return bool(CAPACITY_WORDS["own hide"].find(words)) and not CAPACITY_WORDS["garments"].find(words)


def is_for_each(clause: Clause) -> bool:
    """As in "pods 20 each", but not "20 each for the young"."""
    return bool(clause.lead) and any(token.word in ("each", "ea", "apiece") for token in clause.lead + clause.trail[:1])
