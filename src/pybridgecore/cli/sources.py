"""Reading boards for a command, from a file, a URL or standard input."""

import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain, count

from pybridgecore import Board, Deal, FormatError, InputError, Table, read_boards
from pybridgecore.cli.common import warn
from pybridgecore.scoring.methods import tagged_form

_MOST_WARNINGS = 10
_UNTOLD = "the record is faulty (convert --skip-bad says how, and may name its cards)"
_SAVED_GAME, _OPENING_BYTES = b'"pybridgecore match"', 100


def boards_in(
    source: str, on_error: Callable[[FormatError], None] | None, encoding: str | None
) -> Iterator[Board]:
    """Every board of the source, where ``-`` is standard input."""
    file = sys.stdin.buffer if source == "-" else source
    return read_boards(file, on_error=on_error, encoding=encoding)


def report_skipped(reason: object) -> None:
    """Say that a record is being passed over, and why."""
    warn(f"Skipped: {reason}")


def dealt_boards(
    source: str,
    skip_bad: bool,
    number: int | None = None,
    *,
    encoding: str | None,
    to_play: bool = False,
) -> Iterator[Board]:
    """Every board, and the sound parts of each faulty record that has a sound deal.

    Those get a warning, unless a ``number`` is given and is not theirs. Somebody who is about
    ``to_play`` the boards is told only where a fault is, since its cause may name a card.
    """
    faults: list[FormatError] = []
    warnings = count()
    has_boards = False
    with _doubts_unsaid() if to_play else nullcontext():
        for board in chain(boards_in(source, faults.append, encoding), [None]):
            # If there is nothing to play, there is nothing to give away.
            has_boards = has_boards or bool(board) or any(fault.board for fault in faults)
            for fault in faults:
                told = FormatError(_UNTOLD, fault.file, fault.line)
                told = told if to_play and has_boards else fault
                if fault.board is not None:
                    if number in (None, fault.board.number):
                        _warn_of_rescue(told, next(warnings))
                    yield fault.board
                elif skip_bad:
                    report_skipped(told)
                else:
                    raise told
            faults.clear()
            if board is not None:
                yield board


def _warn_of_rescue(fault: FormatError, earlier: int) -> None:
    if earlier < _MOST_WARNINGS:
        warn(f"Warning: {fault}. The deal is sound, and is used.")
    elif earlier == _MOST_WARNINGS:
        warn("Warning: so are more faulty records' deals. convert --skip-bad lists the faults.")


@contextmanager
def _doubts_unsaid() -> Iterator[None]:
    """The readers' doubts about a record quote its contract and result."""

    def is_harmless(record: logging.LogRecord) -> bool:
        return not any(isinstance(each, FormatError) and each.line for each in record.args or ())

    logger = logging.getLogger("pybridgecore")
    logger.addFilter(is_harmless)
    try:
        yield
    finally:
        logger.removeFilter(is_harmless)


def chosen_boards(
    source: str,
    number: int | None,
    skip_bad: bool,
    *,
    deals_only: bool = False,
    encoding: str | None = None,
) -> dict[int, Board]:
    """The wanted boards, by their place in the source from 1."""
    if deals_only:
        return numbered(dealt_boards(source, skip_bad, number, encoding=encoding), number)
    return numbered(boards_in(source, report_skipped if skip_bad else None, encoding), number)


def numbered(boards: Iterable[Board], number: int | None) -> dict[int, Board]:
    """The boards that have a number, or else all of them, by their place from 1."""
    chosen = {at: board for at, board in enumerate(boards, 1) if number in (None, board.number)}
    if not chosen:
        raise InputError("there are no boards" if number is None else f"there is no board {number}")
    return chosen


def playable_deals(source: str, encoding: str | None, *, to_play: bool = False) -> Iterator[Deal]:
    """The complete deals, each once: a file of results repeats a deal, and may turn it round."""
    seen = set()
    boards = dealt_boards(source, skip_bad=True, encoding=encoding, to_play=to_play)
    for place, board in enumerate(boards, 1):
        if board.deal is None or not board.deal.is_complete:
            report_skipped(f"{title(place, board)} does not give all 52 cards")
        elif (hands := frozenset(board.deal.hands)) not in seen:
            seen.add(hands)
            yield board.deal


def title(place: int, board: Board) -> str:
    """What to call a board, numbered or not."""
    return f"Record {place}" if board.number is None else f"Board {board.number}"


def tagged_scoring(board: Board) -> str:
    """The form of scoring that the board's tag names, or else IMPs."""
    return tagged_form(board)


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
