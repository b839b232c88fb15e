"""The ``pybridgecore`` command."""

import io
import logging
import sys
from typing import Annotated

import typer

from pybridgecore import BridgeError
from pybridgecore.cli.commands.audit import audit
from pybridgecore.cli.commands.bid import bid
from pybridgecore.cli.commands.card import card
from pybridgecore.cli.commands.check import check
from pybridgecore.cli.commands.convert import convert
from pybridgecore.cli.commands.dataset import dataset
from pybridgecore.cli.commands.deal import deal
from pybridgecore.cli.commands.explain import explain
from pybridgecore.cli.commands.host import host
from pybridgecore.cli.commands.join import join
from pybridgecore.cli.commands.match import match
from pybridgecore.cli.commands.odds import lead, odds
from pybridgecore.cli.commands.play import play
from pybridgecore.cli.commands.precompile import precompile
from pybridgecore.cli.commands.puzzle import puzzle
from pybridgecore.cli.commands.review import review
from pybridgecore.cli.commands.score import score
from pybridgecore.cli.commands.solve import solve
from pybridgecore.cli.commands.suit import suit
from pybridgecore.cli.commands.tune import tune
from pybridgecore.cli.commands.watch import watch
from pybridgecore.cli.help import Command, Commands
from pybridgecore.cli.output import LogToTerminal, warn
from pybridgecore.cli.typed import TakesCards

app = typer.Typer(
    cls=Commands,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        import importlib.metadata

        print(f"pybridgecore {importlib.metadata.version('pybridgecore')}")
        raise typer.Exit


@app.callback()
def _commands(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Play, bid, explain, solve and deal contract bridge."""


app.command(cls=Command)(play)
app.command(cls=Command)(watch)
app.command(cls=TakesCards)(solve)
app.command(cls=Command)(suit)
app.command(cls=Command)(review)
app.command(cls=Command)(explain)
app.command(cls=TakesCards)(bid)
app.command(cls=TakesCards)(odds)
app.command(cls=TakesCards)(lead)
app.command(cls=Command)(card)
app.command(cls=Command)(check)
app.command(cls=Command)(score)
app.command(cls=Command)(convert)
app.command(cls=Command)(deal)
app.command(cls=Command)(match)
app.command(cls=Command)(audit)
app.command(cls=Command)(tune)
app.command(cls=Command)(host)
app.command(cls=Command)(join)
app.command(cls=Command)(dataset)
app.command(cls=TakesCards)(puzzle)
app.command(cls=Command)(precompile)


def main() -> None:
    """Run a command, reporting bad input in one line and not as a traceback."""
    # A pipe or an old console may have no suit symbols.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    logger = logging.getLogger("pybridgecore")
    logger.setLevel(logging.INFO)
    logger.addHandler(LogToTerminal())
    try:
        app(prog_name="pybridgecore")
    except (BridgeError, OSError) as error:
        warn(f"Error: {error}")
        sys.exit(1)
