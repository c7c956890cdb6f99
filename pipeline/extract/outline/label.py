"""A label, and the roles that mark a stat block."""

from dataclasses import dataclass
from functools import lru_cache

from pipeline.common.keywords import fold
from pipeline.extract.text import Span
from pipeline.extract.values.lexer import unit_of
from pipeline.extract.vocabulary import LABEL_ROLES
from schemas.terms import BEING_FIELDS, MACHINE_FIELDS, Unit

CAPACITY = frozenset({"locations", "mdc", "sdc", "hit_points"})
IDENTITY = MACHINE_FIELDS | BEING_FIELDS | CAPACITY


@dataclass(frozen=True)
class Label:
    role: str
    span: Span
    name: str
    qualifier: str = ""
    unit: Unit | None = None

    @property
    def is_implied(self) -> bool:
        """Whether the figure's own unit stands in for it, as in "• 45 M.D.C."."""
        return self.span.start == self.span.end

    @property
    def key(self) -> tuple[str, str]:
        """Two labels with one key do not belong to the same thing."""
        if self.is_implied and self.role in ("mdc", "sdc"):
            return self.role, str(self.span.start)
        if self.role in CAPACITY or self.role in ("alignment", "attributes", "crew", "duration", "horror_factor"):
            return self.role, f"{self.unit} {self.qualifier}"
        return self.role, fold(self.qualifier + self.name)


@lru_cache(maxsize=4096)
def role_of(name: str) -> str | None:
    return LABEL_ROLES.get(fold(name.replace("$", "S")))


def label_for(role: str, span: Span, name: str, qualifier: str = "") -> Label:
    return Label(role, span, " ".join(name.split()), qualifier, unit_of(name) or unit_of(qualifier))
