"""``pybridgecore convert``: boards from one format to another."""

import sys
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pybridgecore import Board, FormatError, InputError, read_boards, write_boards
from pybridgecore.cli.common import say, warn
from pybridgecore.formats import lin, pbn


class Format(StrEnum):
    PBN = "pbn"
    LIN = "lin"
    URL = "url"


def convert(
    source: Annotated[
        str, typer.Argument(help="A PBN or LIN file, a Handviewer URL, or - for standard input.")
    ],
    target: Annotated[
        Path | None, typer.Argument(help="The file to write: .pbn, .lin, or .txt for URLs.")
    ] = None,
    to: Annotated[
        Format | None,
        typer.Option(case_sensitive=False, help="Without a target, print this format, not PBN."),
    ] = None,
    skip_bad: Annotated[
        bool, typer.Option("--skip-bad", help="Report each faulty record and convert the rest.")
    ] = False,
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
        warn(f"Skipped: {error}")

    def boards() -> Iterator[Board]:
        nonlocal written
        given = sys.stdin.buffer if source == "-" else source
        for board in read_boards(given, on_error=skip if skip_bad else None):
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
