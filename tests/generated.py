"""The files that are made from others. `make generated` writes them."""

import typer
from helpers import ROOT
from template_reference import templates_page

from pipeline.cli import app

_INTRODUCTION = """# Command reference

`make generated` writes this page from `dcap --help`. [Commands and output](output.md) gives the exit codes.
"""


def generated_files():
    return {
        "docs/cli.md": _reference(),
        "docs/templates.md": templates_page(),
        ".github/workflows/convert.yml": (ROOT / "templates/campaign/convert.yml").read_text(encoding="utf-8"),
    }


def _reference():
    dcap = typer.main.get_command(app)
    top = typer.Context(dcap, info_name="dcap", terminal_width=110, **dcap.context_settings)
    contexts = [top, *(typer.Context(command, top, name) for name, command in dcap.commands.items())]
    sections = (f"## {each.command_path}\n\n```text\n{each.get_help()}\n```\n" for each in contexts)
    return "\n".join([_INTRODUCTION, *sections])


if __name__ == "__main__":
    for name, text in generated_files().items():
        (ROOT / name).write_text(text, encoding="utf-8", newline="\n")
