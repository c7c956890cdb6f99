"""The commands that answer questions in a fight."""

import typer

commands = typer.Typer()
