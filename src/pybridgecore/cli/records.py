"""Choosing the boards that ``solve`` and ``review`` work on."""

import sys
from typing import Annotated

import typer

from pybridgecore import Board, FormatError, InputError, read_boards
from pybridgecore.cli.common import warn

BoardOption = Annotated[int | None, typer.Option("--board", help="Only boards with this number.")]
SkipBadOption = Annotated[
    bool, typer.Option("--skip-bad", help="Report each faulty record and go on to the rest.")
]
MemoryOption = Annotated[int, typer.Option(help="The most megabytes that each thread may use.")]


def chosen_boards(source: str, number: int | None, skip_bad: bool) -> dict[int, Board]:
    """The wanted boards of a file, a URL or standard input, by their place in it from 1."""

    def skip(error: FormatError) -> None:
        warn(f"Skipped: {error}")

    given = sys.stdin.buffer if source == "-" else source
    boards = enumerate(read_boards(given, on_error=skip if skip_bad else None), 1)
    chosen = {place: board for place, board in boards if number in (None, board.number)}
    if not chosen:
        raise InputError("there are no boards" if number is None else f"there is no board {number}")
    return chosen


def title(place: int, board: Board) -> str:
    """What to call a board, numbered or not."""
    return f"Record {place}" if board.number is None else f"Board {board.number}"


def has_all_hands(place: int, board: Board) -> bool:
    """Whether the board can be solved; if not, says so."""
    known = board.deal is not None and None not in board.deal.hands
    if not known:
        warn(f"Skipped: {title(place, board)} does not give all four hands")
    return known
