import pytest

from dcap.pipeline.extract import weights
from dcap.pipeline.extract.outline import choice


@pytest.fixture
def weigh(monkeypatch):
    """A close call is made to order, by weights that no later fit can change."""
    monkeypatch.setattr(choice, "_CAUTION", 0.75)

    def use(**entry):
        table = {name.replace("_", " "): weight for name, weight in entry.items()}
        monkeypatch.setitem(weights.WEIGHTS, "entry", {"untitled": -20, "joined": -20, "has no figure": -20} | table)

    return use
