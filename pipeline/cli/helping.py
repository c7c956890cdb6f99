"""Help that reads well, and names for the shell to complete."""

import csv
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperArgument, TyperGroup

from pipeline.cli.running import OUTPUT
from pipeline.names import slug


class PlainHelp(TyperGroup):
    """Typer would cut a command's summary short, and show an argument's Python type."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for command in self.commands.values():
            command.short_help = (command.help or "").partition("\n\n")[0]
            for each in command.params:
                if isinstance(each, TyperArgument):
                    each.metavar = each.metavar or each.name.upper()
                    each.display_type_rich = lambda ctx: None  # type: ignore[method-assign]


def entry_names(context: typer.Context) -> list[str]:
    """As slugs, which need no quoting. The CSV table is the quickest place to find them."""
    table = Path(context.params.get("out") or OUTPUT, "csv", "entities.csv")
    try:
        with table.open(encoding="utf-8-sig", newline="") as file:
            return sorted({slug(row["name"]) for row in csv.DictReader(file)})
    except (OSError, ValueError, KeyError):
        return []
