"""Turning the warnings that a user has checked into notes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pipeline.common.keywords import fold
from pipeline.common.toml_files import CORRECTIONS
from pipeline.corrections.file import Numbered
from pipeline.corrections.naming import NoMatchError, quoted
from pipeline.validate.correcting import unmatched
from schemas.rows import Problem
from schemas.terms import Severity


@dataclass
class Acceptance:
    numbered: Numbered
    source: str
    entity_id: str | None
    subject: str
    is_used: bool = False

    def concerns(self, problem: Problem) -> bool:
        return (problem.source, problem.entity_id) == (self.source, self.entity_id) and problem.severity != "note"

    def covers(self, problem: Problem) -> bool:
        correction = self.numbered.correction
        is_the_code = fold(problem.code) == fold(correction.accept or "")
        return self.concerns(problem) and is_the_code and fold(correction.about) in fold(problem.message)

    def note_for(self, problem: Problem) -> Problem:
        about = self.numbered.correction.about
        message = (
            f"{self.subject}: A warning ({problem.code}{f': {about}' * bool(about)}) was accepted in {CORRECTIONS}."
        )
        return replace(problem, severity="note", code="accepted", message=message)


def accept(problems: list[Problem], acceptances: Sequence[Acceptance], *severities: Severity) -> None:
    for index, problem in enumerate(problems):
        for each in acceptances if problem.severity in severities else ():
            if each.covers(problem):
                problems[index], each.is_used = each.note_for(problem), True


def idle(problems: Sequence[Problem], acceptances: Sequence[Acceptance]) -> Iterator[Problem]:
    """A correction that also changes something may have settled its own warning, so it is not idle."""
    for each in acceptances:
        if not each.is_used and not each.numbered.correction.changes:
            codes = sorted({one.code for one in problems if each.concerns(one) and one.severity == "warning"})
            others = f"The nearest: {quoted(codes)}." if codes else "It has none left."
            error = NoMatchError(f'it has no such "{each.numbered.correction.accept}" warning. {others}')
            yield unmatched(each.numbered, error, each.entity_id)
