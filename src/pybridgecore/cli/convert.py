"""``pybridgecore convert``: boards from one format to another."""

import sys
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pybridgecore import Board, FormatError, InputError, write_boards
from pybridgecore.cli.common import say
from pybridgecore.cli.options import SkipBadOption, SourceArgument
from pybridgecore.cli.sources import boards_in, report_skipped
from pybridgecore.formats import lin, pbn


class Format(StrEnum):
    PBN = "pbn"
    LIN = "lin"
    URL = "url"


def convert(
    source: SourceArgument,
    target: Annotated[
        Path | None, typer.Argument(help="The file to write: .pbn, .lin, or .txt for URLs.")
    ] = None,
    to: Annotated[
        Format | None,
        typer.Option(case_sensitive=False, help="Without a target, print this format, not PBN."),
    ] = None,
    skip_bad: SkipBadOption = False,
) -> None:
    """Convert boards between PBN, LIN and Handviewer URLs."""
    if target and to and target.suffix.lower() != (".txt" if to is Format.URL else f".{to}"):
        raise InputError(f"the ending of {target} decides its format, and it is not --to {to}")
    if target and skip_bad and target.exists() and target.resolve() == Path(source).resolve():
        raise InputError("--skip-bad would lose the faulty records for good: name another target")
    written = skipped = 0

    def skip(error: FormatError) -> None:
        nonlocal skipped
        skipped += 1
        report_skipped(error)

    def boards() -> Iterator[Board]:
        nonlocal written
        for board in boards_in(source, skip if skip_bad else None):
            written += 1
            yield board
        if not written:
            raise InputError("there are no boards to convert")

    if target:
        write_boards(target, boards())
        left_out = f", leaving out {skipped} faulty" if skipped else ""
        say(f"Wrote {written} board{'' if written == 1 else 's'} to {target}{left_out}.")
    elif to is Format.URL:
        print("\n".join(map(lin.handviewer_url, boards())))
    else:
        (lin if to is Format.LIN else pbn).dump(boards(), sys.stdout.buffer)
