"""Reading the names of a being's armor, weapons, spells and psionic powers. Validation finds their entries."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from dcap.pipeline.extract.entries.block import Block
from dcap.pipeline.extract.entries.body import Body
from dcap.pipeline.extract.text import BULLETS, Span
from dcap.pipeline.extract.values.lexer import Token, unit_of
from dcap.pipeline.extract.values.quantities import Quantity, quantities
from dcap.pipeline.extract.values.reading import Reading, as_capacity
from dcap.pipeline.extract.vocabulary import ARMOR, DENIES_GEAR, ENDS_GEAR, MEASURES, TITLE_WORDS
from dcap.schemas.book import Gear
from dcap.schemas.terms import GearUse

_LABEL = re.compile(
    rf"""(?:^[{BULLETS}* \t-]*|(?<=[.;)]\ )|(?<=\d\ ))(?=[A-Z])
    (?i:(?:(?:standard|typical|favou?rite|preferred|personal|known|worn|carried|issued?|other|major|minor|master)\ )*
    (?:(?P<has>(?:weapons?|arms|armou?r|equipment)\ (?:and|&)\ (?:armou?r|equipment|weapons|gear)|equipment|gear)
      |(?P<wears>(?:body\ )?armou?r|wears)
      |(?P<carries>weapons?|sidearms?|carries)
      |(?P<Spells>spells?|spell\ list|magic|invocations)
      |(?P<Psionics>psionics?|psychic\ powers))
    (?:\ (?:of\ note|known|knowledge|powers|spells|abilities|worn|carried))?)
    (?:\ ?\([^()\n]{{1,40}}\))?\ ?(?::|[—–])""",
    re.MULTILINE | re.VERBOSE,
)
_USES: dict[str, GearUse] = {"has": "has", "wears": "wears", "carries": "carries"}
_HINT = re.compile(r"(?i)armou?r|weapon|wear|carr|arm(?:s|ed)|gear|equip|spell|magic|invoc|psi|psy")
_IN_PROSE = re.compile(
    r"\b(?:He|She|It|They|Each|All|[A-Z][\w'-]+) (?:(?:always|usually|typically|normally|all) )?"
    r"(?=(?:wears?|carr(?:y|ies)|(?:is|are) armed with)\s)"
)
_ANY_LABEL = re.compile(r"(?:\n|(?<=[a-z)]\.) )(?:[A-Z][\w./&'-]*)(?: [\w./&'-]+){0,3}:")
_LIST_ITEM = re.compile(rf"\s*(?:[{BULLETS}*-]|\d{{1,2}}[.)]) ")
_LEAD_IN = re.compile(
    r"(?i)(?:[\w'-]+\s(?=(?:\w+ly\s|always\s)?(?:wears?|carr(?:y|ies))\s"  # whoever does
    r"|ha(?:s|ve)\s(?:an?|suit)\s[^,;.()]*armou?r\b(?!\srating))"
    r"|(?:powers|abilities)\s(?=are\s+limited|include)|(?:repainted|refitted|modified)\s\([a-z ]+\)\s(?=[a-z]+\s))?"
    r"(?:(?:usually|typically|normally|often|always|also|still|either|he|she|they|it|is|are|has|have|wears?|wearing"
    r"|owns?|wields?|several|(?:variety|assortment) of"
    r"|carr(?:y|ies)|uses?|prefers?|favors?|armed|equipped|with|issued|knows?|includes?|including|limited to|only|an?"
    r"|the|his|her|its|their|one|two|three|pair of|suit of|set of|\d{1,2}[.)]?)\s+)*"
)
# An opening about a few of its kind, or about a taste with no name or figure.
_NO_LIST = re.compile(
    r"(?i:few|only \w+) (?:wear|carry)\b|(?:[Hh]e|[Ss]he|[Tt]hey) (?:love|adore|hate)[^A-Z\d.]*(?:\.\D*)?$"
)
_NOT_ALWAYS = re.compile(r"(?i)(?:\w+\s+)?(?:sometimes|occasionally)\b|some\s+wear\b")
_DENIAL = re.compile(
    r"(?i)(?:\w+ ){0,2}(?:\w+n't (?:\w+ )?(?:wear|carry|use|own|have)\b"
    r"|unknown(?! \w)|unknown (?:at|to|as|for|but|if) )"  # not "unknown alien rifle"
)
_ANOTHER_SUIT = re.compile(
    r"\([^()]*\b(?i:can|may|might|could)(?: \w+)? (?:wear|use) [^()]*(?:armou?r|[A-Z][a-z])[^()]*$"
)
_A_FIELD = re.compile(
    r"(?!(?:By|No|May|Can|Via|Without)\b)(?:(?:[A-Z][\w-]+|personal|psionic|magic|light|medium|heavy),?\s){0,2}"
    r"(?i:force\s?field)(?=:|\s\(|\sprovides)"
)
_ALSO_WEARS = re.compile(r"[;,.]\s(?:and\s)?(?=[Ww]ears\s[^,;.]*[Aa]rmou?r(?![^;]*\b(?:only|when|if)\b))")
_ALSO_HAS_A_FIELD = re.compile(rf"\.\s(?:He|She)\salso\shas\san?\s(?:[A-Z]\w+,\s)?(?={_A_FIELD.pattern})")
_JOINS = {",", ";", "and", "or", "plus", "&", *BULLETS}
_ENDS_A_NAME = {"(", "[", ":", "—", "–", "with", "for", "at", "on", "in", "under", "over", "as"}
_LEADS_TO_A_FIGURE = {"to", "of", "by", "up", "about"}
_THE_SAME_ARMOR = re.compile(r"(?i)this|main body|(?:this |total )?(?:suit|(?:body )?armou?r|protection)")
_MODEL_NUMBER = re.compile(r"\b[A-Z]{1,5}-?\d")
_NO_NAME = re.compile(
    r"(?i)A\.?R\.? ?\d*$|(?:[MS]\.?D\.?C?\.? )?damage$|.*\b(?:don't|doesn't|above|below|section)\b"
    r"|(?:standard|note)$|(?:by|per|except|besides)\b"
)
_ITS_HIDE = re.compile(r"(?i)natural (?:armou?r|carapace|hide|scales|shell|skin)")
_ABOUT_POINTS = re.compile(
    r"(?i)\d|\bP\.?P\.?E|\bI\.?S\.?P|\b(?:spells|powers|abilities|range|(?:psychic|psionic)s?$)\b"
)
_MOST_WORDS, _MOST_WORDS_OF_A_POWER = 8, 5
_MOST_ITEMS, _LONGEST_LABEL, _LONGEST_VALUE = 80, 30, 1500


@dataclass
class _Item:
    """The words between two commas, and the figures among them."""

    tokens: list[Token] = field(default_factory=list)
    figures: list[Quantity] = field(default_factory=list)
    follows_or: bool = False
    opens_a_sentence: bool = False


def read_gear(reading: Reading, block: Block, body: Body) -> list[Gear]:
    if not _HINT.search(reading.text.string, block.span.start, block.span.end + _LONGEST_LABEL):
        return []
    found = [item for use, label, value in _lists(reading, block) for item in gear_in(reading, value, use, label)]
    for own in block.having("hit_points", "sdc", "worn_armor"):
        value = reading.text.paragraph(own.value)
        if worn := (_ALSO_HAS_A_FIELD if own.role == "worn_armor" else _ALSO_WEARS).search(reading.text.string, *value):
            found += gear_in(reading, Span(worn.end(), value.end), "wears")[:1]
    # A being that has Hit Points may give its armor under "M.D.C.:".
    for capacity in block.having("mdc") if "hit_points" in block.roles else ():
        value = reading.text.paragraph(capacity.value)
        is_armor = ARMOR.find(f"{capacity.label.qualifier} {reading.text[value]}")
        if _A_FIELD.match(reading.text[value]):
            found += gear_in(reading, value, "wears")[:1]
        elif is_armor and all(item.use != "wears" for item in found):
            found += _first_armor(reading, _items(reading.tokens(value)))
    own_figures = {figure.span for figure in body.figures}
    gear: dict[tuple[str, str], Gear] = {}
    for item in found:
        if not (item.capacity and item.capacity.span in own_figures):  # a cyborg's armor is one of its locations
            gear.setdefault((item.label, item.name.lower()), item)
    return list(gear.values())[:_MOST_ITEMS]


def _lists(reading: Reading, block: Block) -> Iterator[tuple[GearUse, str, Span]]:
    """Each passage that names gear: how the gear is used, the label of a list of powers, and its span."""
    text = reading.text
    # A last label that has only a list of names under it may have been taken for a title, which ends the block.
    last = _LABEL.match(text.string, block.span.end)
    is_left_out = last and last.lastgroup not in _USES and _LIST_ITEM.match(text.string, last.end())
    end = last.end() if last and is_left_out else block.span.end
    for label in _LABEL.finditer(text.string, block.title.span.end, end):
        sort = label.lastgroup or ""
        yield _USES.get(sort, "knows"), "" if sort in _USES else sort, _value(reading, block, label.end())
    for subject in _IN_PROSE.finditer(text.string, *block.description):
        yield "has", "", Span(subject.end(), min(subject.end() + 200, block.description.end))


def _first_armor(reading: Reading, items: list[_Item]) -> list[Gear]:
    """From a passage that gives a capacity, and perhaps no name."""
    for item in items:
        if figure := next((figure for figure in item.figures if figure.unit), None):
            name, _ = _name(reading, item, "wears")
            is_named = name[:1].isupper() and len(name.split()) <= _MOST_WORDS_OF_A_POWER and ARMOR.find(name)
            capacity, place = reading.figure(figure, as_capacity(figure.unit)), reading.text.place(figure.span.start)
            return [Gear(use="wears", name=name if is_named else "Armor", capacity=capacity, **place)]
    return []


def _value(reading: Reading, block: Block, start: int) -> Span:
    """A paragraph, or a list with an item on each line."""
    text = reading.text
    labels = (field.label.span.start for field in block.fields if field.label.span.start >= start)
    is_a_list = _LIST_ITEM.match(text.string, start)
    # Items that have no figures may have been left out of the block.
    limit = min(next(labels, len(text.string) if is_a_list else block.span.end), start + _LONGEST_VALUE)
    end = text.paragraph(Span(start, limit)).end
    while is_a_list and _LIST_ITEM.match(text.string, end, limit):
        end = text.paragraph(Span(end + 1, limit)).end
    following = _ANY_LABEL.search(text.string, start + 2, end)
    return Span(start, following.start() if following else end)


def gear_in(reading: Reading, value: Span, use: GearUse, label: str = "") -> list[Gear]:
    """The things that a passage lists. Once it has turned to prose, only a name with a model number counts."""
    if _NO_LIST.match(reading.text[value].strip()):
        return []
    gear: list[Gear] = []
    is_prose = False
    items = list(takewhile(lambda item: not _denies(reading, item, use), _items(reading.tokens(value))))
    for position, item in enumerate(items):
        if item.opens_a_sentence:
            is_prose = bool(gear) or (is_prose and use != "knows")  # a list of powers may follow its P.P.E.
        name, goes_on = _name(reading, item, use)
        if name and _is_a_name(name, item, use, is_prose=is_prose, goes_on=goes_on):
            is_spare = _is_a_later_choice(items, position) and any(earlier.use == "wears" for earlier in gear)
            is_spare |= bool(_NOT_ALWAYS.match(reading.text.string, item.tokens[0].start))
            own_use = "wears" if use == "has" and ARMOR.find(name) else use
            place = reading.text.place(item.tokens[0].start)
            gear.append(Gear(use=own_use, name=name, label=label, is_spare=is_spare, **place))
            _add_figures(reading, gear[-1], item)
        elif gear and (not name or (gear[-1].use == "wears" and _THE_SAME_ARMOR.fullmatch(name))):
            _add_figures(reading, gear[-1], item)  # as in "Huntsman, 40 M.D.C." or "Huntsman. The suit has 40 M.D.C."
        is_prose |= goes_on
    return _first_armor(reading, items) if use == "wears" and not gear else gear


def _denies(reading: Reading, item: _Item, use: GearUse) -> bool:
    words = [token.word for token in item.tokens[:3] if not token.depth]
    is_denied = _DENIAL.match(reading.text[Span(item.tokens[0].start, item.tokens[-1].end)])
    return bool(is_denied) or not DENIES_GEAR.isdisjoint(words) or (use != "knows" and words[:1] == ["see"])


def _figures(tokens: list[Token]) -> Iterator[Quantity]:
    """A unit may come before its figure, as in "Huntsman (M.D.C. 40)"."""
    taken_to = 0
    for figure in quantities(tokens):
        before = figure.first - (2 if figure.first and tokens[figure.first - 1].word in (":", "of") else 1)
        if not figure.unit and before >= taken_to and tokens[before].kind == "unit":
            figure.first, figure.unit = before, unit_of(tokens[before].text)
        taken_to = figure.stop
        yield figure


def _items(tokens: list[Token]) -> list[_Item]:
    figures = {figure.first: figure for figure in _figures(tokens) if figure.unit or figure.roll.dice}
    items, skip_to = [_Item(opens_a_sentence=True)], 0
    for index, token in enumerate(tokens):
        may_divide = index >= skip_to and not token.depth
        opens_a_line = token.new_line or not index
        if may_divide and (token.word in _JOINS or (opens_a_line and token.text in "*-")):
            items.append(_Item(follows_or=token.word == "or"))
            continue
        follows_points = token.text.istitle() and index and tokens[index - 1].word in ("i.s.p.", "p.p.e.")
        is_numbered = (
            opens_a_line and token.text.isdigit() and any(mark.text in ".)" for mark in tokens[index : index + 2])
        )
        if may_divide and is_numbered:
            items.append(_Item())
            skip_to = index + 3  # the stop after the number ends no sentence
        elif may_divide and (token.new_sentence or follows_points):
            items.append(_Item(opens_a_sentence=not token.new_line or tokens[index - 1].text.endswith(".")))
        items[-1].tokens.append(token)
        if (figure := figures.get(index)) and not figure.measured:
            items[-1].figures.append(figure)
            skip_to = figure.stop
    return [item for item in items if item.tokens]


def _name(reading: Reading, item: _Item, use: GearUse) -> tuple[str, bool]:
    """The name that opens an item, and whether prose follows it."""
    lead = _LEAD_IN.match(reading.text.string, item.tokens[0].start, item.tokens[-1].end)
    stop = item.figures[0].span.start if item.figures else item.tokens[-1].end
    tokens = [token for token in item.tokens if lead and token.start >= lead.end()]
    enders = _ENDS_A_NAME - {"as", "with", "in"} if use == "knows" else _ENDS_A_NAME
    kept: list[Token] = []
    for token in tokens:
        is_a_dash = token.text == "-" and reading.text.string[token.start - 1 : token.end + 1] == " - "
        is_prose = (token.text if kept else token.word) in ENDS_GEAR or (not kept and token.word == "as")
        if token.start >= stop or token.word in enders or is_a_dash or is_prose:
            break
        kept.append(token)
    goes_on = any(token.word in ENDS_GEAR for token in tokens[len(kept) :] if not token.depth)
    while item.figures and kept and (kept[-1].word in _LEADS_TO_A_FIGURE or kept[-1].kind == "unit"):
        kept.pop()
    name = reading.text[Span(kept[0].start, kept[-1].end)].strip(" *!") if kept else ""
    return name.removesuffix(".") if name.count(".") == 1 else name, goes_on


def _is_a_name(name: str, item: _Item, use: GearUse, *, is_prose: bool, goes_on: bool) -> bool:
    words = name.split()
    is_a_measure = not MEASURES.isdisjoint(map(str.lower, words[1:]))
    if is_a_measure or len(words) > _MOST_WORDS or not any(map(str.isalpha, name)) or _NO_NAME.match(name):
        return False
    if _ITS_HIDE.fullmatch(name) and not item.figures:
        return False
    if use == "knows":
        return not (is_prose or goes_on or _ABOUT_POINTS.search(name)) and len(words) <= _MOST_WORDS_OF_A_POWER
    if is_prose or (goes_on and not item.figures and not ARMOR.find(name)):
        return bool(_MODEL_NUMBER.search(name))
    is_gear = any(TITLE_WORDS[topic].find(name) for topic in ("a gun", "a hand weapon", "armor"))
    return use != "has" or bool(is_gear or _MODEL_NUMBER.search(name) or (name.istitle() and not item.opens_a_sentence))


def _is_a_later_choice(items: list[_Item], position: int) -> bool:
    """Whether "or" comes before it, or closes the list that it is in."""
    rest_of_its_sentence = takewhile(lambda item: not item.opens_a_sentence, items[position + 1 :])
    return any(item.follows_or for item in (items[position], *rest_of_its_sentence))


def _add_figures(reading: Reading, gear: Gear, item: _Item) -> None:
    for figure in item.figures:
        may_be_damage = gear.use == "has" and figure.roll.dice and figure.unit != "MDC"
        is_a_capacity = gear.use in ("wears", "has") and figure.unit and not may_be_damage and not gear.capacity
        if is_a_capacity and _ANOTHER_SUIT.search(reading.text[lead := Span(item.tokens[0].start, figure.span.start)]):
            reading.unused(lead._replace(end=figure.span.end), figure.span)
        elif is_a_capacity:
            gear.use, gear.capacity = "wears", reading.figure(figure, as_capacity(figure.unit))
        elif gear.use != "wears" and figure.roll.dice:
            gear.damage.append(str(figure.roll))
