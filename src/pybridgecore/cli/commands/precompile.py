"""``pybridgecore precompile``: every kernel, ahead of its first use."""

from typing import Annotated

import typer

import pybridgecore as pb
from pybridgecore.cli.output import progress


def precompile(
    generic: Annotated[
        bool, typer.Option("--generic", help="Build for any processor, as an image needs.")
    ] = False,
    workers: Annotated[
        int | None, typer.Option(help="How many compile at once; by default one a core.")
    ] = None,
) -> None:
    """Compile now all that would be compiled on first use."""
    with progress("Compiling") as report:
        pb.precompile(generic=generic, workers=workers, progress=report)
