"""Arguments in, exit code out. The commands import the stages late, so that `--help` is quick."""

import atexit
import gc

import typer

from pipeline.cli import converting, fighting, showing

app = typer.Typer(
    help="Convert Palladium stat blocks to the Damage Capacity house rules.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

for module in (converting, showing, fighting):
    app.add_typer(module.commands)


@app.callback()
def _start() -> None:
    # A run makes many small objects and next to no cycles, so the collector's usual pace only wastes time.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
