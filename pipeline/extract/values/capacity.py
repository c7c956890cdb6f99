"""Reading a whole capacity: "M.D.C.: 1D4x100+50", with its variants and its figures for other worlds."""

import re
from dataclasses import dataclass, field
from itertools import compress, takewhile

from dcap.pipeline.common.keywords import fold
from dcap.pipeline.extract.outline.labels import Field
from dcap.pipeline.extract.text import BULLETS, Span, Text
from dcap.pipeline.extract.values import capacity_names as naming
from dcap.pipeline.extract.values.capacity_names import NAMED_ROWS, WHOLE_BODY, name_beside, names_a_part
from dcap.pipeline.extract.values.clauses import Clause, clauses
from dcap.pipeline.extract.values.lexer import Token, as_misread_dice, as_spelt_number
from dcap.pipeline.extract.values.locations import is_rolled_form_of, report_added_shares
from dcap.pipeline.extract.values.part_items import name_and_count
from dcap.pipeline.extract.values.quantities import Quantity, quantities
from dcap.pipeline.extract.values.reading import Reading, as_capacity
from dcap.pipeline.extract.values.second_figures import ANOTHER_WORLD, NEVER_ITS_OWN, capacities_among, harmless_role
from dcap.pipeline.extract.values.signs import ADDING
from dcap.pipeline.extract.vocabulary import BODY_PARTS, CAPACITY_WORDS, HURTING, OTHER_WORLDS, PROTECTION
from dcap.schemas.book import Figure, Location, Stat
from dcap.schemas.terms import Unit

USUAL = "(usual)"  # the variant that keeps the entry's own name, as in "1D4x100 (1D8x1000 when adult)"
_ENDING = re.compile(rf"\n[\n*{BULLETS}]")
_GROWTH_BELOW = re.compile(r"(?i)\s*(?:\+ ?|plus |add )[\dDx+]+ (?:[MS]\.D\.C\. )?per (?:\w+ )?level\b(?!.* to ).*")
_SPELT_VALUE = re.compile(r"[A-Za-z]+(?: each)?(?:[.,;]|$)")
_OF_BOTH = re.compile(r"(?:hitpoints|hp)(?:and)?sdc(?![a-z]*(?:world|creature|being))|sdc(?:and)?h")
_NAMES_HIT_POINTS = re.compile(r"hit|\bh\.?p", re.IGNORECASE)
_STANDARD = r"standard|normal|(?:same as|as per) (?:a |normal )?humans?"
_ONLY_STANDARD = re.compile(rf"(?im)\s*({_STANDARD})(?: ?$| \(see|[.,;](?! ?(?:x ?\d|times|doubled?)\b))")
_STANDARD_BESIDE_SDC = re.compile(r"(?i)(?:[,;]| and| plus) ((?:standard|normal) hit points)(?:\.|$)")
_AFTER_A_BASE = re.compile(rf"(?i)\bbonus\b|(?:\bx|×|\btimes|(?:{_STANDARD}),? (?:plus|\+))$")
_FOR_EACH_MEASURE = re.compile(r"(?:per|for (?:each|every)) [^,;]{0,30}?(?:P\.E\.|of (?:height|length|age|weight))")
_ONLY_ADDS = ADDING | {"an", "another", "gain", "gains", "get", "gets"}
_DETERMINERS = ("the", "its", "his", "her", "their")
_FURTHEST = 300  # characters past the first paragraph
_MOST_OF_A_PART = 12
_MOST_LEAD_WORDS = 6


@dataclass
class Capacity:
    variants: dict[str, list[Figure]] = field(default_factory=dict)
    """Under "" where the entry has no variants."""
    hit_points: dict[str, list[Figure]] = field(default_factory=dict)
    locations: list[Location] = field(default_factory=list)
    stats: list[Stat] = field(default_factory=list)

    @property
    def figures(self) -> list[Figure]:
        return [figure for printed in self.variants.values() for figure in printed]


def read_under_its_label(reading: Reading, field: Field, next_label: int) -> Capacity:
    """One label may be for two figures, as in "H.P./S.D.C.: 50/150" or "5D6 of each", or else for their total."""
    names = fold(field.label.name + field.label.qualifier)
    value = _first_passage(reading.text, field.value, next_label)
    report_added_shares(reading, value)
    is_of_both = _OF_BOTH.match(names)
    if is_of_both and (pair := _bare_pair(reading, value)):
        sdc, hit_points = pair if names.startswith("sdc") else pair[::-1]
        return Capacity({"": [reading.figure(sdc, "SDC")]}, {"": [reading.figure(hit_points, "SDC")]})
    unit = as_capacity(field.label.unit) or ("MDC" if field.role == "locations" else "SDC")
    is_a_total = is_of_both and "sdc" not in fold(reading.text[value])
    whole = Span(value.start, max(value.end, field.value.end))
    return read_capacity(reading, whole, unit, of_hit_points=field.role == "hit_points" and not is_a_total)


def _first_passage(text: Text, value: Span, limit: int) -> Span:
    """Its first paragraph, with any rows or growth that only look like new paragraphs or subheadings."""
    end = text.paragraph(value).end
    more = NAMED_ROWS.match(text.string, value.start, limit) or _GROWTH_BELOW.match(text.string, end, limit)
    return Span(value.start, max(end, more.end()) if more else end)


def standard_hit_points(reading: Reading, field: Field) -> dict[str, list[Figure]]:
    """Every game's standard is P.E. plus 1D6 per level."""
    string, value = reading.text.string, reading.text.paragraph(field.value)
    words = _ONLY_STANDARD.match(string, *field.value) if field.role == "hit_points" else None
    if not (words := words or _STANDARD_BESIDE_SDC.search(string, *value)):
        return {}
    printed, span, place = words[1], Span(*words.span(1)), reading.text.place(words.start(1))
    reading.claim(span)
    return {"": [Figure(printed=printed, roll="0", unit="SDC", attribute="PE", per_level="1D6", span=span, **place)]}


def _bare_pair(reading: Reading, span: Span) -> list[Quantity]:
    pair = quantities(reading.tokens(span))[:2]
    if pair and reading.text.string.startswith(" of each", pair[0].span.end):
        return [pair[0], pair[0]]
    if len(pair) < 2 or pair[0].first or pair[0].unit or pair[1].unit:
        return []
    return pair if reading.text[Span(pair[0].span.end, pair[1].span.start)] in ("/", "and", "&", ",", ";") else []


def read_capacity(reading: Reading, span: Span, unit: Unit, *, of_hit_points: bool = False) -> Capacity:
    """With `of_hit_points`, a figure that has no unit is Hit Points."""
    tokens, found = _clauses_in(reading, span, unit)
    if unit == "MDC" and found and OTHER_WORLDS.find(reading.text[found[0].span]):
        found.sort(key=lambda clause: clause.figure.unit == "SDC")  # the figure for this world may come last
    if not found or _is_in_prose(tokens, found[0], unit):
        return Capacity()
    first, *rest = found = _with_shared_terms(reading, found, unit)
    if _AFTER_A_BASE.search(reading.text[Span(first.span.start, first.figure.span.start)]):
        first.figure.doubt = "it may only add to or multiply a base that is not printed here"
    if _FOR_EACH_MEASURE.match(reading.text[Span(first.figure.span.end, first.limit)]):
        first.figure.doubt = "it is only the figure for each part of some measure"
    here = [first, *(clause for clause in rest if not _other_role(reading, first, clause))]
    capacity = share_out(reading, here, unit, of_hit_points=of_hit_points)
    for clause in found:
        if not reading.is_claimed(clause.figure.span):
            _account_for(reading, clause, _other_role(reading, first, clause), unit, capacity)
    return capacity


def _with_shared_terms(reading: Reading, found: list[Clause], unit: Unit) -> list[Clause]:
    """In "2D6 for cubs and 4D6 for adults, and add 5 per level", the last term is that of each figure before it."""
    kept = found[:1]
    for clause in found[1:]:
        term, last = clause.figure, kept[-1].figure
        name = name_beside(reading, clause)
        only_adds = _ONLY_ADDS.issuperset(name.lower().split()) and all(mark.kind == "mark" for mark in clause.trail)
        is_an_aside = (name and not only_adds) or any(token.depth for token in clause.lead)
        is_lacking = (term.per_level and not last.per_level) or (term.attribute and not last.attribute)
        is_added = is_lacking and not term.roll.maximum and (_is_a_bonus(clause) or _is_only_growth(clause))
        if is_an_aside or not is_added or _unit(term, unit) != _unit(last, unit):
            kept.append(clause)
            continue
        sorts = [earlier.figure for earlier in kept if naming.is_a_sort(name_beside(reading, earlier))]
        for figure in (*sorts, last):
            if not figure.per_level:
                figure.per_level, figure.first_growth_level = term.per_level, term.first_growth_level
            if not figure.attribute:
                figure.attribute, figure.attribute_times = term.attribute, term.attribute_times
        last.span = Span(last.span.start, term.span.end)
    return kept


def _other_role(reading: Reading, first: Clause, clause: Clause) -> str:
    """What a later figure is, if it is no capacity."""
    role, name = harmless_role(reading.text, first.figure, clause.figure, clause.limit), name_beside(reading, clause)
    return role if role in NEVER_ITS_OWN or not (names_a_part(name) or naming.is_a_sort(name)) else ""


def _account_for(reading: Reading, clause: Clause, role: str, unit: Unit, capacity: Capacity) -> None:
    """A figure that is neither the whole, a part nor a variant."""
    figure, words, place = clause.figure, reading.text[clause.span], reading.text.place(clause.figure.span.start)
    if role == ANOTHER_WORLD and not _is_incidental(clause):
        capacity.stats.append(Stat(label="Other worlds", text=reading.text[figure.span], **place))
    elif role:
        reading.pass_over(figure.span, role)
    elif _is_incidental(clause) or _is_damage(clause):
        return
    elif PROTECTION.find(words) == "force field" and not _is_only_growth(clause):
        capacity.locations.append(_part(reading, clause, "Force Field", unit))
    elif label := _label_of_an_aside(clause, words):
        mega = [_figure(reading, figure, unit)] if _unit(figure, unit) == "MDC" else []
        shown = re.sub(r"(\.D\.C|M\.D)$", r"\1.", words.strip(",;(). "))  # a unit keeps its last stop
        capacity.stats.append(Stat(label=label, text=shown, figures=mega, **place))
    else:
        reading.unused(clause.span, figure.span)
    reading.claim(figure.span)


def _label_of_an_aside(clause: Clause, words: str) -> str:
    """Armor, growth and a passing state leave the capacity as it is, and are shown beside it."""
    if _is_only_growth(clause) or (_is_a_bonus(clause) and re.search(r"\b(?:for|per) (?:every|each)\b", words)):
        return "Growth"
    if (_is_a_bonus(clause) or "wear" in words) and naming.names_worn_armor(words):
        return "Armor"
    return "At times" if CAPACITY_WORDS["passing states"].find(words) else ""


def share_out(reading: Reading, found: list[Clause], unit: Unit, *, of_hit_points: bool = False) -> Capacity:
    """Hit Points and the other capacity each have their own variants."""
    capacity, hit_points, others = Capacity(), list[Clause](), list[Clause]()
    for clause in found:
        is_named_so = _NAMES_HIT_POINTS.search(reading.text[clause.figure.span])
        (hit_points if is_named_so or (of_hit_points and not clause.figure.unit) else others).append(clause)
    for own, variants in ((hit_points, capacity.hit_points), (others, capacity.variants)):
        if own and (own[0] is found[0] or _completes_the_pair(reading, found[0], own[0], unit)):
            variants |= _variants(reading, own, unit, capacity)
    return capacity


def _completes_the_pair(reading: Reading, first: Clause, second: Clause, unit: Unit) -> bool:
    """Of Hit Points and S.D.C. The figure in "40. Its robe has 20 S.D.C." does not."""
    is_anothers = (second.opens_sentence and name_beside(reading, second)) or _is_not_the_whole(reading, second)
    return _unit(first.figure, unit) == _unit(second.figure, unit) == "SDC" and not is_anothers


def _variants(reading: Reading, found: list[Clause], unit: Unit, capacity: Capacity) -> dict[str, list[Figure]]:
    """Several figures are parts or variants, if their words name them so. Otherwise the first is the capacity."""
    first, *rest = found
    same_unit = [amount for amount in rest if _unit(amount.figure, unit) == _unit(first.figure, unit)]
    own = [first, *filter(_may_be_its_own, same_unit)]
    names = [name_beside(reading, amount) for amount in own]
    are_parts = naming.which_are_parts(own, names)
    if any(are_parts[1:]):
        has_its_body = any(map(WHOLE_BODY.search, names[1:]))
        if not (names[0] and (has_its_body or WHOLE_BODY.search(names[0]) or names_a_part(names[0]))):
            names[0] = "Main Body"
        chosen = compress(zip(own, names, strict=True), [True, *are_parts[1:]])
        capacity.locations += [_part(reading, clause, name, unit) for clause, name in chosen]
        return {}
    if len(own) > 1 and not names[0] and all(map(naming.names_a_variant, own[1:], names[1:])):
        names[0] = USUAL
    if len(own) > 1 and naming.are_variants(own, names):
        _share_the_attribute(reading, own)
        if naming.ends_in_an_odd_row(own, names):
            own[-1].figure.doubt = f'"{names[-1]}" may be a stat, and no variant'
        return {name: [_figure(reading, clause.figure, unit)] for clause, name in zip(own, names, strict=True)}
    rolled = own[1].figure if len(own) > 1 and is_rolled_form_of(first.figure, own[1].figure) else first.figure
    reading.claim(first.figure.span)
    others = [other.figure for other in rest if other not in same_unit and not _is_not_the_whole(reading, other)]
    return {"": [_figure(reading, quantity, unit) for quantity in (rolled, *others[:1])]}


def _share_the_attribute(reading: Reading, variants: list[Clause]) -> None:
    """As in "P.E. + 20 for females and 40 for males"."""
    first = variants[0].figure
    if first.attribute and first.attribute_times == 1 and reading.text[first.span][0].isalpha():
        joined = [clause.figure for clause in variants if all(token.word in (",", "and") for token in clause.lead)]
        for figure in (figure for figure in joined if not figure.attribute):
            figure.attribute = first.attribute
            figure.doubt = "the attribute before it was added to it, which may not be meant"


def _is_not_the_whole(reading: Reading, clause: Clause) -> bool:
    """Whether a figure in a second unit is damage, or that of armor, a part or a passing state."""
    words = reading.text[clause.span]
    is_a_part = any("body" not in hit.phrase for hit in BODY_PARTS.hits(words))
    is_passing = CAPACITY_WORDS["passing states"].find(words)
    return bool(is_a_part or is_passing or PROTECTION.find(words)) or _is_damage(clause)


def _may_be_its_own(clause: Clause) -> bool:
    return not (_is_incidental(clause) or _is_a_bonus(clause) or _is_damage(clause))


def _is_damage(clause: Clause) -> bool:
    is_rolled = clause.figure.unit == "MD" and bool(clause.figure.roll.dice)
    return is_rolled or any(token.word in HURTING for token in clause.lead)


def parts_named(reading: Reading, span: Span, unit: Unit) -> list[Location]:
    """The parts in a sentence that does not give the whole."""
    found = [clause for clause in _clauses_in(reading, span, unit)[1] if not reading.is_claimed(clause.figure.span)]
    named = [(clause, name_beside(reading, clause)) for clause in found if _unit(clause.figure, unit) == unit]
    parts = [(clause, name) for clause, name in named if names_a_part(name) and not WHOLE_BODY.search(name)]
    return [_part(reading, clause, name, unit) for clause, name in parts if not _is_damage(clause)]


def _clauses_in(reading: Reading, span: Span, unit: Unit) -> tuple[list[Token], list[Clause]]:
    paragraph = _first_passage(reading.text, span, span.end)
    ending = _ENDING.search(reading.text.string, paragraph.end, span.end)
    tokens = reading.tokens(Span(span.start, ending.start() if ending else min(span.end, paragraph.end + _FURTHEST)))
    if _SPELT_VALUE.match(reading.text[paragraph]):
        as_spelt_number(tokens[0])
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if re.match(r"\d+\s?[xX×]", token.text) or (following and following.text == "+"):
            as_misread_dice(token)
    figures = [figure for figure in capacities_among(tokens) if not (figure.measured or _is_a_count(tokens, figure))]
    figures = [figure for figure in figures if figure.span.start < paragraph.end or _is_a_variant(tokens, figure, unit)]
    found = clauses(tokens, figures)
    while found and harmless_role(reading.text, None, found[0].figure, found[0].limit) == "healing":
        found.pop(0)
    return tokens, found


def _is_a_count(tokens: list[Token], figure: Quantity) -> bool:
    """As in "each of its 3D4 vines has 8" or "legs (4) have 30"."""
    before = tokens[figure.first - 1].word if figure.first else ""
    after = tokens[figure.stop : figure.stop + 5]
    if figure.unit or not after:
        return False
    if before == "(" and after[0].text == ")" and not figure.roll.dice and figure.first > 1:
        is_of_a_few = tokens[figure.first - 2].word.endswith("s") and figure.roll.maximum <= _MOST_OF_A_PART
        return is_of_a_few or any(token.roll for token in takewhile(lambda token: token.text not in ",;.(", after))
    return before in _DETERMINERS and after[0].kind == "word"


def _is_a_variant(tokens: list[Token], figure: Quantity, unit: Unit) -> bool:
    """Past the first paragraph, a figure needs the label's unit, unless it is one of a named row or a force field's."""
    if figure.unit:
        return figure.unit == unit or (as_capacity(figure.unit) == unit and not figure.roll.dice)
    is_expected = any(token.text == ":" for token in tokens[:4]) or tokens[figure.first - 2].word == "field"
    return tokens[figure.first - 1].text == ":" and is_expected


def _is_in_prose(tokens: list[Token], clause: Clause, unit: Unit) -> bool:
    """Whether the label only starts a definition, as in a glossary. A roll in its unit counts even there."""
    figure = clause.figure
    opening = [token for token in tokens[: figure.first + 1] if token.depth <= tokens[figure.first].depth]
    if (figure.roll.dice and figure.unit == unit and not _is_damage(clause)) or figure.attribute_times > 1:
        return False
    is_long = opening[0].word == "see" or sum(token.kind == "word" for token in opening) > _MOST_LEAD_WORDS
    return is_long or any(token.new_sentence and token.kind != "mark" for token in opening[2:])


def _figure(reading: Reading, quantity: Quantity, default: Unit) -> Figure:
    return reading.figure(quantity, _unit(quantity, default))


def _unit(quantity: Quantity, default: Unit) -> Unit:
    return as_capacity(quantity.unit) or default


def _is_incidental(clause: Clause) -> bool:
    """A plain number that is deep in a sentence."""
    return clause.figure.is_bare_number and len(clause.lead) > _MOST_LEAD_WORDS + 2


def _is_only_growth(clause: Clause) -> bool:
    return bool(clause.figure.per_level) and not (clause.figure.roll.maximum or clause.figure.attribute)


def _is_a_bonus(clause: Clause) -> bool:
    is_relative = any(token.word in ("more", "less") for token in clause.trail[:1])
    return is_relative or any(token.word in ADDING for token in clause.lead)


def _part(reading: Reading, clause: Clause, name: str, unit: Unit) -> Location:
    figure = _figure(reading, clause.figure, unit)
    words = reading.text[clause.span].replace(f"({figure.printed})", "")
    counts = re.findall(r"\(\d{1,2}\)", words)
    name, count = name_and_count(" ".join([re.sub(r"^\d+D\d+ | \(\d*$", "", name), *counts[:1]]))
    note = "each" * (count == 1 and naming.is_for_each(clause))
    return Location(name=name, count=count, capacity=[figure], note=note, page=figure.page, line=figure.line)
