"""What stands beside a figure: the evidence by which it is taken for damage, a capacity or something else."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from dcap.pipeline.common.keywords import Watchwords
from dcap.pipeline.extract.figures.statements import Statement
from dcap.pipeline.extract.outline.labels import CAPACITY, Label
from dcap.pipeline.extract.outline.sorts import sort_of
from dcap.pipeline.extract.text import Span, Text
from dcap.pipeline.extract.values.lexer import Token, unit_of
from dcap.pipeline.extract.values.quantities import Quantity
from dcap.pipeline.extract.values.same_as import SAME_AS
from dcap.pipeline.extract.values.signs import ADDING
from dcap.pipeline.extract.vocabulary import ASIDES_ABOUT_OTHERS, COMPANIONS, CONTEXT_WORDS, FILLER, HURTING, MINOR
from dcap.pipeline.extract.weights import chance, present

_HAVE_OWN_DICE = {"attributes", "energy", "level", "horror_factor", "cost", "size", "weight", "speed", "strength"}
_HAVE_OWN_DICE |= {"crew", "duration", "range", "payload", "saving_throw", "occupation", "aside"}
_HAVE_OWN_DICE |= CAPACITY - {"locations"}
_HEAD_LISTS = {"damage", "locations", "attributes", "abilities", "combat", "weapons", "mdc", "sdc", "missile_type"}
_NO_NOUNS = MINOR | FILLER | {"direct", "dmg", "instead", "normal", "short", "long", "full", "single", "low", "high"}
_HAVING = frozenset({"has", "have", "with", "provides", "providing", "gives", "offers", "withstand", "possesses"})
_ENDS_IN_A_STAT = re.compile(
    r"(?:[IL1]\.?[QS]|M\.[EA]|P\.[SPEB]|Spd|\.[PE]|\b[IMP][QEASPB]|\b(?:ISP|PPE))\.? ?[:—–-]?$"
)
_LINKING_WORD = re.compile(r" (?:is|of)$")
_ENDS_IN_THE_BODY = re.compile(r"main body(?: of| has| is)? ?[:—–-]?$", re.IGNORECASE)
_OF_THE_BODY = re.compile(r"main body(?:[,.;]|$)", re.IGNORECASE)
_NEXT_NAME = re.compile(r", (?=[A-Z][a-z])")  # "Heal Wounds, Fire Bolt (4D6)"
_NEXT_CLAUSE = re.compile(r";|, (?:and|but|while) ")
# What a spell's victim "takes" is its damage. What a monster takes is not.
_DEPEND_ON_THE_SORT = {"called damage", "dealt", "for each level"}
_DEPEND_ON_THE_SORT |= {f"after words of {topic}" for topic in ("suffering", "foes", "protection")}
_LONGEST_CLAUSE, _LONGEST_LEAD, _FAR = 58, 200, 1500  # characters
_NEAR, _WORDS_QUOTED, _FARTHEST, _LONGEST_SENTENCE = 4, 6, 24, 80  # tokens


@dataclass
class Mention:
    """A figure in its place."""

    figure: Quantity
    statement: Statement
    features: list[str]

    @property
    def span(self) -> Span:
        return self.figure.span

    @property
    def form(self) -> str:
        return self.features[0]

    @property
    def is_telling(self) -> bool:
        """Whether it could be damage or a capacity, if it were in an entry."""
        return bool(self.figure.unit) or max(chance("damage", self.features), chance("capacity", self.features)) > 0.25

    @property
    def place(self) -> str:
        return self.features[1]

    @property
    def sentence_start(self) -> int:
        tokens = self.statement.tokens[max(self.figure.first - _LONGEST_SENTENCE, 1) : self.figure.first + 1]
        start = max((token.start for token in tokens if token.new_sentence), default=self.statement.start)
        return max(start, self.span.start - _LONGEST_LEAD)

    @property
    def with_its_clause(self) -> Span:
        """The figure, and as many of the words before it as a warning can quote."""
        tokens, first = self.statement.tokens, self.figure.first
        while first > max(self.figure.first - _WORDS_QUOTED, 0) and not tokens[first].new_sentence:
            too_long = self.span.end - tokens[first - 1].start > _LONGEST_CLAUSE
            if too_long or (tokens[first - 1].text in ",;)" and first < self.figure.first):
                break
            first -= 1
        return Span(tokens[first].start, self.span.end)


class Setting:
    """The labels of the passage that figures stand in."""

    def __init__(self, labels: list[Label]) -> None:
        self._labels, self._roles = labels, frozenset(label.role for label in labels)

    def features_of(self, mention: Mention) -> list[str]:
        """The figure's own, and those that depend on the passage."""
        role, start, sort = mention.statement.role, mention.span.start, sort_of(self._roles)
        standing = present(
            beside_labelled_damage="damage" in self._roles and role != "damage",
            beside_a_labelled_capacity=self._roles & {"mdc", "sdc", "locations"} and role not in CAPACITY,
            below_a_weakness=self._last_role_before(start) == "weakness",
            before_the_stats=self._labels and start < self._labels[0].span.start,
            long_after_the_stats=self._labels and start > self._labels[-1].span.end + _FAR,
        )
        wording = [feature for feature in mention.features if feature in _DEPEND_ON_THE_SORT]
        of_passage = [mention.form, mention.place, *standing, *wording]
        return [*mention.features, *standing, *(f"{sort}: {feature}" for feature in of_passage)]

    def _last_role_before(self, offset: int) -> str:
        at = bisect_left(self._labels, offset, key=lambda label: label.span.start)
        return self._labels[at - 1].role if at else ""


def mentions_in(statement: Statement, text: Text, watchwords: Watchwords) -> list[Mention]:
    return [
        Mention(figure, statement, _features(statement, position, text, watchwords))
        for position, figure in enumerate(statement.figures)
    ]


def _features(statement: Statement, position: int, text: Text, watchwords: Watchwords) -> list[str]:
    figure = statement.figures[position]
    before, after = _sentence_around(statement.tokens, figure)
    is_dice = figure.roll.dice or (figure.per_level and figure.per_level.dice)
    shape = "range" if figure.is_a_range else "dice" if is_dice else "number"
    form = f"{shape} {figure.unit or 'with no unit'}"
    place = _place(statement, figure)
    label, is_a_value = statement.label, place[0] != "in prose"
    own = statement.tokens[figure.first : figure.stop]
    company = _company(statement, position, before, after)
    lead, trail = _words(text, before), _words(text, after[:12])
    own_item = _NEXT_NAME.split(lead)[-1]
    rest_of_clause = _NEXT_CLAUSE.split(trail)[0]
    line_start = text.string.rfind("\n", max(figure.span.start - 200, 0), figure.span.start) + 1
    name = statement.title.name if statement.title and not statement.title.stands_alone else ""
    is_about_others = ASIDES_ABOUT_OTHERS.find(label.name) if label else COMPANIONS.is_all_of(name)
    stat = lead if "damage" in f"{statement.role} {lead}" else _LINKING_WORD.sub("", lead)  # "Base P.P.E. is"
    return [
        form,
        *place,
        "any figure",
        *(f"{shape} {feature}" for feature in place),
        *company,
        *(f"{form} {feature}" for feature in company),
        *_neighbours(before, after),
        *(f"after words of {topic}" for topic, words in CONTEXT_WORDS.items() if words.find(own_item[-90:])),
        *(f"before words of {topic}" for topic, words in CONTEXT_WORDS.items() if words.find(rest_of_clause)),
        *(f"named with words of {topic}" for topic, words in CONTEXT_WORDS.items() if words.find(name)),
        *present(
            counts_something=not figure.unit and _is_a_noun(after[:1]) and not watchwords.attack.find(trail[:20]),
            under_a_label_with_dice_of_its_own=is_a_value and not figure.unit and statement.role in _HAVE_OWN_DICE,
            under_a_label_about_others=is_a_value and is_about_others,
            follows_an_attribute=lead.endswith("P.P.E./") or (not figure.unit and _ENDS_IN_A_STAT.search(stat[-12:])),
            follows_the_main_body=_ENDS_IN_THE_BODY.search(lead[-16:]) or (figure.unit and _OF_THE_BODY.match(trail)),
            follows_its_unit=figure.unit and not any(token.kind == "unit" for token in own),
            in_hit_points=any(token.kind == "unit" and token.word.startswith("h") for token in own),
            in_a_sentence_about_damage="damage" in lead or "damage" in trail,
            after_an_attack=watchwords.attack.find(lead[-60:]),
            named_as_an_attack=watchwords.attack.find(name),
            opens_a_numbered_line=statement.title and statement.title.number and figure.span.start - line_start < 8,
            bracketed_after_an_attack=lead.endswith("(") and watchwords.attack.find(lead[-20:]),
            before_a_plural=not figure.unit and _is_a_noun(after[:1]) and after[0].word.endswith("s"),
            excepted_from_a_likeness=figure.unit and (likeness := SAME_AS.search(lead)) and likeness["except"],
            in_brackets=statement.tokens[figure.first].depth,
            ends_a_short_line=figure.span.end - line_start < 50
            and text.string[figure.span.end : figure.span.end + 1] in "\n",
            for_each_level=figure.per_level,
            rolled_on_a_d20_or_d100=any(dice.sides >= 20 for dice in figure.roll.dice),
        ),
    ]


def _sentence_around(tokens: list[Token], figure: Quantity) -> tuple[list[Token], list[Token]]:
    first, stop = figure.first, figure.stop
    while first > max(figure.first - _FARTHEST, 0) and not tokens[first].new_sentence:
        first -= 1
    while stop < min(figure.stop + _FARTHEST, len(tokens)) and not tokens[stop].new_sentence:
        stop += 1
    return tokens[first : figure.first], tokens[figure.stop : stop]


def _is_a_noun(following: list[Token]) -> bool:
    return any(token.kind == "word" and not token.new_line and token.word not in _NO_NOUNS for token in following)


def _words(text: Text, tokens: list[Token]) -> str:
    return text[Span(tokens[0].start, tokens[-1].end)] if tokens else ""


def _place(statement: Statement, figure: Quantity) -> list[str]:
    """How it stands to its label, known or not."""
    leading = statement.tokens[max(figure.first - 60, 1) : figure.first + 1]
    is_near = figure.span.start - statement.span.start < 250 and not any(token.new_sentence for token in leading)
    if figure.span.start > statement.value_end:
        return ["in prose", *([f"in prose below {statement.role}"] if statement.role in _HEAD_LISTS else [])]
    if statement.label:
        role = statement.label.role
        opens = [f"opens {role}"] * (figure.first == 0)
        return [f"in {role}", f"{'early' if is_near else 'late'} in {role}", *opens]
    title = statement.title
    if title and not title.stands_alone and title.style != "subject":
        nearness = "opens" if figure.span.start - title.span.end < 4 else "early in" if is_near else "late in"
        return [f"{nearness} a {title.style}", *([f"listed under {statement.role}"] if statement.under else [])]
    return ["in prose"]


def _company(statement: Statement, position: int, before: list[Token], after: list[Token]) -> list[str]:
    figure = statement.figures[position]
    last = statement.figures[position - 1] if position else None
    units = {unit_of(token.text) for token in [*before, *after] if token.kind == "unit"}
    return present(
        dealt=any(token.word in HURTING for token in before[-3:]),
        called_damage=any(token.word == "damage" for token in [*before[-1:], *after[:4]]),
        added=any(token.word in ADDING for token in before[-2:]),
        next_in_a_list=last and figure.first - last.stop < min(_NEAR, len(before)),
        in_a_sentence_with_mega_damage="MD" in units,
        in_a_sentence_with_a_capacity="MDC" in units,
        possessed=any(token.word in _HAVING for token in before[-4:]),
        alone_on_its_line=not before and not after[1:],
    )


def _neighbours(before: list[Token], after: list[Token]) -> list[str]:
    """The words themselves. Only those that several sources use have a weight."""

    def worded(tokens: list[Token]) -> set[str]:
        return {token.word for token in tokens if token.kind == "word" and token.word not in MINOR}

    return [
        f"just after: {_plain(before[-1]) if before else 'nothing'}",
        f"just before: {_plain(after[0]) if after else 'nothing'}",
        *(f"soon after: {word}" for word in sorted(worded(before[-_NEAR - 2 :]))),
        *(f"soon before: {word}" for word in sorted(worded(after[: _NEAR + 1]))),
    ]


def _plain(token: Token) -> str:
    return "-" if token.text in "—–" else token.word if token.kind in ("word", "mark") else f"<{token.kind}>"
