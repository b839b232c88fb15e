"""``pybridgecore convert``: boards from one format to another."""

import sys
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from pybridgecore import Board, FormatError, InputError, read_boards, write_boards
from pybridgecore.analysis.boards import with_tables
from pybridgecore.cli import options as opt
from pybridgecore.cli.inputs import file_of, report_skipped
from pybridgecore.cli.output import progress, say
from pybridgecore.cli.targets import is_same_file, target_of
from pybridgecore.formats import lin, pbn
from pybridgecore.handouts.options import Options
from pybridgecore.handouts.page import page
from pybridgecore.handouts.writing import HANDOUT_SUFFIXES

_HANDOUT = "For a handout"


class Format(StrEnum):
    PBN = "pbn"
    LIN = "lin"
    URL = "url"
    HTML = "html"


def _option(text: str, *names: str) -> Any:
    return typer.Option(*names, help=text, rich_help_panel=_HANDOUT)


def convert(
    source: opt.Source,
    target: Annotated[
        Path | None, typer.Argument(help="The file to write: .pbn, .lin, .html, or .txt for URLs.")
    ] = None,
    to: Annotated[
        Format | None,
        typer.Option(case_sensitive=False, help="Without a target, print this format, not PBN."),
    ] = None,
    force: opt.Force = False,
    skip_bad: opt.SkipBad = False,
    encoding: opt.Encoding = None,
    title: Annotated[str | None, _option("The heading. By default the file's event.")] = None,
    hide: Annotated[str | None, _option("The seats whose hands are left out, as in EW.")] = None,
    points: Annotated[bool, _option("Show high-card points.", "--points")] = False,
    explain: Annotated[bool, _option("Say what the calls mean.", "--explain")] = False,
    system: Annotated[str | None, _option("Explain by this system, not by standard.")] = None,
    ew_system: Annotated[str | None, _option("East-West's system, if it differs.")] = None,
    tricks: Annotated[bool, _option("Show double-dummy tricks and par.", "--tricks")] = False,
    notes: Annotated[
        bool | None, _option("By default, only those on calls stay if a hand is hidden.")
    ] = None,
) -> None:
    """Convert boards between PBN, LIN and Handviewer URLs, or make a handout to print."""
    handout: dict[str, Any] = {
        "title": title,
        "hide": hide,
        "points": points,
        "explain": explain,
        "system": opt.systems(system or "standard", ew_system) if system or ew_system else None,
        "tricks": tricks,
        "notes": notes,
    }
    options = Options.of(**handout)
    is_handout = target.suffix.lower() in HANDOUT_SUFFIXES if target else to is Format.HTML
    if options != Options() and not is_handout:
        raise InputError("those options are for a handout: name a .html file, or give --to html")
    endings = {Format.URL: (".txt",), Format.HTML: HANDOUT_SUFFIXES}
    if target and to and target.suffix.lower() not in endings.get(to, (f".{to}",)):
        raise InputError(f"the ending of {target} decides its format, and it is not --to {to}")
    if target and skip_bad and is_same_file(target, source):
        raise InputError("--skip-bad would lose the faulty records for good: name another target")
    file = target and target_of(target, force)
    written = skipped = 0

    def skip(error: FormatError) -> None:
        nonlocal skipped
        skipped += 1
        report_skipped(error)

    def boards() -> Iterator[Board]:
        nonlocal written
        for board in read_boards(
            file_of(source), on_error=skip if skip_bad else None, encoding=encoding
        ):
            written += 1
            yield board
        if not written:
            raise InputError("there are no boards to convert")

    chosen = _with_tricks([*boards()]) if tricks else boards()
    if file:
        write_boards(file, chosen, **handout)
        left_out = f", leaving out {skipped} faulty" if skipped else ""
        say(f"Wrote {written} board{'' if written == 1 else 's'} to {target}{left_out}.")
    elif is_handout:
        sys.stdout.buffer.write("".join(page(chosen, options)).encode())
    elif to is Format.URL:
        print("\n".join(map(lin.handviewer_url, chosen)))
    else:
        (lin if to is Format.LIN else pbn).dump(chosen, sys.stdout.buffer)


def _with_tricks(boards: list[Board]) -> list[Board]:
    with progress("Solving") as report:
        return with_tables(boards, report)
