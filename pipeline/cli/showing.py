"""The commands that print a sheet or the rules."""

from typing import Annotated

import typer

from pipeline.cli.running import OUTPUT, Out, running, terminal

commands = typer.Typer()


@commands.command()
def show(name: Annotated[list[str], typer.Argument(help="Any part of an entry's name.")], out: Out = OUTPUT) -> None:
    """Print one sheet, with the working behind each figure."""
    from rich.markdown import Markdown

    from pipeline.lookup import find_entity
    from pipeline.render.markdown import sheet_text
    from schemas.tables import Tables

    with running(out, dry_run=True, quiet=True) as run:
        tables = run.transform(run.validate(run.stocked_shelf(), Tables()))
        entity = find_entity(" ".join(name), tables.entities, tables.problems)
    terminal().print(Markdown(sheet_text(entity, tables, run.settings)))


@commands.command()
def rules() -> None:
    """Print the default rule set, any part of which dcap.toml can override."""
    from pipeline.settings import DEFAULT_RULES

    typer.echo(DEFAULT_RULES, nl=False)
