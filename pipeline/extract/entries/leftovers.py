"""Accounting for what lies outside every entry."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise

from dcap.pipeline.extract.entries.passages import Plan
from dcap.pipeline.extract.outline.choice import Choice
from dcap.pipeline.extract.outline.title_features import ARMS, MODEL_NUMBER, topics
from dcap.pipeline.extract.survey import Survey
from dcap.pipeline.extract.text import Span
from dcap.pipeline.extract.values.locations import PART_LINE
from dcap.pipeline.extract.vocabulary import MAIN_BODY
from dcap.schemas.book import Remark


def leftovers(book: Survey, choice: Choice, plans: list[Plan]) -> list[Remark]:
    """`plans` are those that gave an entry or a candidate."""
    return [
        *_guns_without_damage(book, choice, plans),
        *_parts_without_an_entry(book, plans),
        *_passed_over(book, choice, plans),
    ]


def _guns_without_damage(book: Survey, choice: Choice, plans: list[Plan]) -> Iterator[Remark]:
    """A scan may lose the one line that would have made them entries."""
    starts = [plan.block.span.start for plan in plans]
    for piece in choice.pieces:
        is_a_gun = piece.title.stands_alone and not ARMS.isdisjoint(piece.topics)
        has_its_stats = {"range", "payload"} <= piece.signs or {"range", "damage"} <= piece.signs
        is_a_model = piece.title.stands_alone and MODEL_NUMBER.search(piece.title.name)
        is_cut_off = is_a_model and piece.signs == {"weight"} and ARMS.intersection(topics(book.text[piece.span]))
        if not (is_cut_off or (is_a_gun and has_its_stats)) or "sure damage" in piece.signs:
            continue
        at = bisect_right(starts, piece.span.start)
        holder = plans[at - 1].block if at and piece.span.start < plans[at - 1].block.span.end else None
        if not (holder and (holder.sort == "machine" or holder.title in piece.titles)):
            message = (
                f'"{piece.title.name}" looks like a stat block, but no damage was found. Add it in corrections.toml.'
            )
            yield Remark(severity="warning", code="no-entry", message=message, **book.text.place(piece.span.start))


def _parts_without_an_entry(book: Survey, plans: list[Plan]) -> Iterator[Remark]:
    """Lines such as "Hatches (2) — 40 each", which a picture or a column's end has cut off from their list."""
    text = book.text
    for gap in _gaps(book, plans):
        lines = (Span(*line.span()) for line in PART_LINE.finditer(text.string, *gap))
        if spans := [span for span in lines if text[span].endswith(" each") or MAIN_BODY.find(text[span])]:
            message = f"{text.quote_all(spans)} looks like part of a stat block. Add it in corrections.toml."
            yield Remark(severity="warning", code="no-entry", message=message, **text.place(spans[0].start))


def _gaps(book: Survey, plans: list[Plan]) -> list[Span]:
    end = len(book.text.string)
    edges = [Span(0, 0), *(plan.block.span for plan in plans), Span(end, end)]
    return [Span(before.end, after.start) for before, after in pairwise(edges)]


def _passed_over(book: Survey, choice: Choice, plans: list[Plan]) -> Iterator[Remark]:
    """One note for each passage that is in no entry and has what may be damage or a capacity."""
    text = book.text
    heads = [piece.title for piece in choice.pieces if piece.title.stands_alone]
    starts = [head.span.start for head in heads]
    for gap in _gaps(book, plans):
        mentions = (mention for mention in book.mentions_within(gap) if mention.is_telling)
        for position, group in groupby(mentions, key=lambda mention: bisect_left(starts, mention.span.start)):
            spans = [mention.span for mention in group]
            where = f" under {heads[position - 1].name}" if position else ""
            message = f"{text.quote_all(spans)}{where}: the passage was taken for rules or prose, and gave no entry."
            yield Remark(severity="note", code="passed-over", message=message, **text.place(spans[0].start))
