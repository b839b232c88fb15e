"""Reading boards for a command, from a file, a URL or standard input."""

import os
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from typing import BinaryIO

from pybridgecore import Board, Deal, InputError, Table, read_boards
from pybridgecore.cli.output import warn
from pybridgecore.formats.rescue import read_deals

_SAVED_GAME, _OPENING_BYTES = b'"pybridgecore match"', 100


def file_of(source: str) -> str | BinaryIO:
    """What to read, where ``-`` is standard input."""
    return sys.stdin.buffer if source == "-" else source


def report_skipped(reason: object) -> None:
    """Say that a record is being passed over, and why."""
    warn(f"Skipped: {reason}")


def chosen_boards(
    source: str,
    number: int | None,
    skip_bad: bool,
    *,
    deals_only: bool = False,
    encoding: str | None = None,
) -> dict[int, Board]:
    """The wanted boards, by their place in the source from 1."""
    read = partial(read_deals, number=number) if deals_only else read_boards
    skip = report_skipped if skip_bad else None
    return numbered(read(file_of(source), on_error=skip, encoding=encoding), number)


def numbered(boards: Iterable[Board], number: int | None) -> dict[int, Board]:
    """The boards that have a number, or else all of them, by their place from 1."""
    chosen = {at: board for at, board in enumerate(boards, 1) if number in (None, board.number)}
    if not chosen:
        raise InputError("there are no boards" if number is None else f"there is no board {number}")
    return chosen


def playable_deals(source: str, encoding: str | None, *, to_play: bool = False) -> Iterator[Deal]:
    """The complete deals, each once: a file of results repeats a deal, and may turn it round."""
    seen = set()
    boards = read_deals(
        file_of(source), on_error=report_skipped, encoding=encoding, to_play=to_play
    )
    for place, board in enumerate(boards, 1):
        if board.deal is None or not board.deal.is_complete:
            report_skipped(f"{title(place, board)} does not give all 52 cards")
        elif (hands := frozenset(board.deal.hands)) not in seen:
            seen.add(hands)
            yield board.deal


def title(place: int, board: Board) -> str:
    """What to call a board, numbered or not."""
    return f"Record {place}" if board.number is None else f"Board {board.number}"


def has_all_hands(place: int, board: Board) -> bool:
    """Whether the board can be solved; if not, says so."""
    known = board.deal is not None and None not in board.deal.hands
    if not known:
        report_skipped(f"{title(place, board)} does not give all four hands")
    return known


def saved_game(source: str) -> Table | None:
    """The match, if the source is a game's own save file, which may have any name."""
    if not os.path.isfile(source):
        return None
    with open(source, "rb") as file:
        saved = source.lower().endswith(".json") or _SAVED_GAME in file.read(_OPENING_BYTES)
    return Table.load(source) if saved else None
