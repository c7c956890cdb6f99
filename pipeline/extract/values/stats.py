"""Reading the stats that are carried to the sheet: crew, speed, bonuses and the like."""

import re
from collections.abc import Iterable, Iterator

from dcap.pipeline.extract.outline.labels import Field
from dcap.pipeline.extract.text import Span
from dcap.pipeline.extract.values.lexer import MEGA, Token
from dcap.pipeline.extract.values.quantities import Quantity, quantities
from dcap.pipeline.extract.values.reading import Reading
from dcap.pipeline.extract.vocabulary import NUMBERS, VERBS
from dcap.schemas.book import Stat
from dcap.schemas.label_roles import Trait, roles_with

WEAPON_STATS = roles_with(Trait.WEAPON_STAT)
ENTRY_STATS = WEAPON_STATS | roles_with(Trait.ENTRY_STAT)
_LONGEST = 150
_PLAIN_VALUE = re.compile(r" ?(\w[\w ,/()-]{0,80}[\w)])\.?\n?")  # needs no lexing, as most do not
_COUNT = rf"\b(?:\d+|{'|'.join(NUMBERS)})\b"
_MORE_ATTACKS = (  # "plus two from its tail", "for each head"
    rf"(?:,? plus {_COUNT}(?: [a-z]+){{0,2}} (?:from|with|by|for)| for each| for every) (?:[^.,;\d]|\d+ )+(?=[.,;]|$)"
)
_ATTACKS = re.compile(
    rf"(?i)(?<!\+)(?P<count>(?:{_COUNT}(?: ?[-–] ?| to ))?{_COUNT}) (?:\(\d+\) )?"
    r"(?:(?:hand to hand|physical),? (?:or \w+ )?)*attacks?(?:/actions)?"
    rf"(?:,? or {_COUNT}[^.;]+?)? per melee(?: round)?(?P<more>{_MORE_ATTACKS})?"
)
# "20 M.D. blasts" is a number of shots, but in "ten 5 M.D. blasts" and "2D6 M.D. blasts" the figure is damage.
_SHOTS = re.compile(r"\s(?:single\s|energy\s|laser\s)?(?:shots|blasts|bursts|rounds|pulses|bolts)\b")
_ENDS_IN_A_COUNT = re.compile(rf"(?i){_COUNT}\s$")
# A later sentence that gives another weapon's or mode's figure: "Harpoon: 300 feet", or "900 feet in air".
_SECOND_FIGURE = re.compile(
    r"(?!.*\d[Dd]\d|Note|[^.]*(?:credits|\d P\.A|\d M\.D\.(?! shots| blasts)))"
    rf"(?:(?<=Varies\. )[^.]*\d|[\w ,-]{{2,30}}: (?i:{_COUNT}|unlimited)"
    r"|(?:[\w -]{2,25} (?:is|holds) )?\d[\d,.]* (?:feet|ft|in(?! [a-z])|miles?|mph|shots|blasts|rounds|grenades)\b)"
)
_MOST_WORDS_OF_A_FACT = 8
_VERBS = VERBS | {"enables", "enable", "gives", "give", "allows", "allow", "provides", "provide", "lets"}
_MOVING = re.compile(r"(?i)fl[iy]|run|leap|swim|water|travel|driv|cruis")
_DENIAL = re.compile(r"(?i)\b(?:not|cannot|none|impossible)\b")
_AMOUNT = re.compile(r"(?i)\d|\b(?:unlimited|indefinite)")
_IN_BRACKETS = r"(?:\s?\(\d[^()]{1,40}\))?"
_SPEED = re.compile(
    rf"(?i)(?:\bMach\s(?:\d[\d.]*\d|\d|one|two|three|four|five)|\b\d[\d,.]*\s?(?:mph|kmph|kph|km/h|knots)){_IN_BRACKETS}"
)
_DISTANCE = re.compile(r"(?i)(?:up\sto\s)?\b\d[\d,.]*\s?(?:feet|foot|ft|meters|m)\b")
_TOP = re.compile(r"(?i)\b(?:maximum|max|top|up\sto)\b")
_LESSER_SPEED = re.compile(r"(?i)cruis|minimum|stall|glide")
_BONUS = re.compile(
    r"(?i)[+-] ?\d{1,2} (?:to |on )?(?:strike|parry|dodge|auto|initiative|roll|pull|disarm|save|damage|percep)"
)
_CONDITION = re.compile(r"(?i)\b(?:when|while|if|underwater|in)\b[^.:]{0,30}[,:] $")
_SENTENCE_END = re.compile(r"(?<=[a-z)]{2})(?<!vs)[.!](?: |$)")
_CLOSING_REMARK = re.compile(r"(?i)[,;]? (?:\(?all (?:are |of which are )?)?in addition to.*")
_LONGEST_BONUSES = 300


def read_stats(reading: Reading, fields: Iterable[Field], roles: frozenset[str]) -> list[Stat]:
    stats: dict[str, Stat] = {}
    for field in fields:
        if field.role in roles and (label := _label_of(field)) not in stats and (span := _fact_in(reading, field)):
            stats[label] = stat(reading, label, span)
    return list(stats.values())


def _fact_in(reading: Reading, field: Field) -> Span | None:
    """A value's first sentence; or, where that is only prose about how it moves, the figure that matters."""
    if field.label.name.lower() == "underwater capabilities":
        return _top_speed(reading.text.string, reading.text.paragraph(field.value))
    first = _first_sentence(reading, field.value, may_go_on=field.role in ("range", "payload", "speed", "size"))
    if first and field.role == "bonuses" and reading.text.string.startswith(("1. ", "1) "), first.start):
        return None  # it heads a list
    is_about_moving = field.role == "speed" or (field.role == "range" and _MOVING.search(field.label.qualifier))
    if not first or not is_about_moving or not _is_prose(reading.text[first]):
        return first
    string, sentence = reading.text.string, reading.text[first]
    if field.role == "speed" and len(_SPEED.findall(sentence)) < 2 and not _DENIAL.search(sentence):
        value = Span(field.value.start, min(field.value.end, field.value.start + _LONGEST * 5))
        if speed := _top_speed(string, first) or _top_speed(string, reading.text.paragraph(value)):
            return speed
        if distance := _DISTANCE.search(string, *first):
            return Span(distance.start(), first.end)
    return first if _DENIAL.search(sentence) or _AMOUNT.search(sentence) else None


def _is_prose(sentence: str) -> bool:
    words = sentence.lower().split()
    return len(words) > _MOST_WORDS_OF_A_FACT and not words[0][0].isdigit() and not _VERBS.isdisjoint(words)


def _top_speed(string: str, paragraph: Span) -> Span | None:
    """The first speed that is called the maximum, or else the first that is not called something less."""
    speeds, start = [], paragraph.start
    for speed in _SPEED.finditer(string, *paragraph):
        lead, start = string[start : speed.start()][-60:], speed.end()
        if not _LESSER_SPEED.search(lead) or _TOP.search(lead):
            is_top = _TOP.search(lead) or _TOP.match(string, speed.end() + 1)
            speeds.append((not is_top, Span(*speed.span())))
    return min(speeds)[1] if speeds else None


def read_bonuses(reading: Reading, fields: Iterable[Field]) -> Iterator[Stat]:
    """Each field's bonuses, without the prose among them."""
    for field in fields:
        if bonuses := bonuses_in(reading.text[reading.text.paragraph(field.value)]):
            label = _label_of(field) if field.role == "bonuses" else "Bonuses"
            yield Stat(label=label, text=bonuses, **reading.text.place(field.value.start))


def bonuses_in(words: str) -> str:
    """The first sentence that has bonuses, from the first of them, and each later one that opens with a bonus."""
    kept: list[str] = []
    for sentence in _SENTENCE_END.split(words[:2000]):
        if bonus := _BONUS.match(sentence) if kept else _BONUS.search(sentence):
            opening = _CONDITION.search(sentence, 0, bonus.start()) or bonus
            kept.append(_CLOSING_REMARK.sub("", sentence[opening.start() :]))
    text = re.sub(r"\+ (?=\d)", "+", "; ".join(kept))
    return text if len(text) < _LONGEST_BONUSES else re.sub(r"[,;][^,;]*$", "", text[:_LONGEST_BONUSES])


def _label_of(field: Field) -> str:
    label = f"{field.label.qualifier} {field.label.name}".strip()
    return label.title() if label.isupper() and "." not in label and len(label) > 3 else label


def stat(reading: Reading, label: str, span: Span) -> Stat:
    """A stat, with the mega-damage figures in it marked for conversion."""
    tokens = reading.tokens(span) if MEGA.search(reading.text.string, *span) else []
    mega = [each for each in quantities(tokens) if each.unit in ("MD", "MDC") and not _counts_shots(reading, each)]
    figures = [reading.figure(quantity, quantity.unit) for quantity in mega if quantity.roll.maximum >= 0]
    return Stat(label=label, text=reading.text[span], figures=figures, **reading.text.place(span.start))


def _counts_shots(reading: Reading, figure: Quantity) -> bool:
    is_damage = figure.roll.dice or _ENDS_IN_A_COUNT.search(reading.text.sentence_before(figure.span.start))
    return not is_damage and bool(_SHOTS.match(reading.text.string, figure.span.end))


def _first_sentence(reading: Reading, value: Span, *, may_go_on: bool = False) -> Span | None:
    """The value itself, without the prose that may follow it."""
    paragraph = reading.text.paragraph(Span(value.start, min(value.end, value.start + _LONGEST * 3)))
    if plain := _PLAIN_VALUE.fullmatch(reading.text.string, *paragraph):
        return Span(*plain.span(1))
    kept: list[Token] = []
    for token in reading.tokens(paragraph):
        if token.new_sentence and not (may_go_on and _SECOND_FIGURE.match(reading.text.string, token.start)):
            break
        if token.end - paragraph.start > _LONGEST:
            breaks = [at for at, word in enumerate(kept) if (word.text in ",;" or word.new_sentence) and not word.depth]
            kept = kept[: breaks[-1]] if breaks else [word for word in kept if not word.depth]
            break
        kept.append(token)
    while kept and (kept[-1].text in ".,;(-•*" or kept[-1].word in ("and", "or")):
        kept.pop()
    return Span(kept[0].start, kept[-1].end) if kept else None


def read_attacks_per_melee(reading: Reading, fields: list[Field]) -> list[Stat]:
    for field in fields:
        if match := _ATTACKS.search(reading.text[field.value]):
            count = match["count"].capitalize() + (match["more"] or "")
            return [Stat(label="Attacks Per Melee", text=count, **reading.text.place(field.value.start))]
    return []
