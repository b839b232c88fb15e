"""One deal is one board, however many tables' records a file has of it."""

import logging
import os
from collections.abc import Iterable, Iterator
from itertools import islice

from pybridgecore.datasets.dataset import (
    MOST_BOARDS,
    Dataset,
    Record,
    as_dataset,
    record_of,
    records,
)
from pybridgecore.errors import InputError
from pybridgecore.files import FilePath
from pybridgecore.formats.rescue import read_deals
from pybridgecore.game import Board, Vulnerability
from pybridgecore.game.deal import DealLike
from pybridgecore.game.seats import SEATS

# By a vulnerability's index, its index once the board has been turned one seat.
_TURNED = [Vulnerability.parse(each).index for each in ("None", "EW", "NS", "All")]

_log = logging.getLogger("pybridgecore")


def distinct_records(boards: Dataset | FilePath | Iterable[Board | DealLike]) -> Iterator[Record]:
    """The first record of each board.

    The same cards make another board only if another dealer or vulnerability is stated for them.
    A replay that turns the cards, the dealer and the vulnerability together is the same board.
    """
    if isinstance(boards, str | os.PathLike):
        boards = as_dataset(boards) or read_deals(boards)
    met, numbers, repeats = _Met(), set[int](), 0
    given = records(boards) if isinstance(boards, Dataset) else boards
    for count, each in enumerate(islice(given, MOST_BOARDS + 1)):
        if count == MOST_BOARDS:
            raise InputError(f"there must be at least one board, and at most {MOST_BOARDS:,}")
        if isinstance(each, Record):
            record, is_new = each, met.add(each.hands, each.dealer, each.vulnerable)
        elif isinstance(each, Board) and each.deal is None and each.number in numbers:
            is_new = False
        else:
            board = each if isinstance(each, Board) else Board(deal=each)
            record = record_of(count - repeats + 1, board)
            dealer, vulnerable = (it and it.index for it in (board.dealer, board.vulnerable))
            is_new = met.add(record.hands, dealer, vulnerable)
            if board.number is not None:
                numbers.add(board.number)
        if is_new:
            yield record
        else:
            repeats += 1
    if repeats:
        _log.info("Records that repeat an earlier deal, and are left out: %d.", repeats)


class _Met:
    """The boards so far. A dealer or a vulnerability that is not stated matches any."""

    def __init__(self) -> None:
        self._stated: dict[tuple[int, ...], tuple[tuple[int | None, int | None], ...]] = {}

    def add(self, hands: list[int], dealer: int | None, vulnerable: int | None) -> bool:
        """Whether the board is new."""
        cards = tuple(hands)
        for turn in range(1 if dealer is None else len(SEATS)):
            for theirs, at_risk in self._stated.get(cards[turn:] + cards[:turn], ()):
                ours = None if dealer is None else (dealer - turn) % len(SEATS)
                sides = _TURNED[vulnerable] if vulnerable and turn % 2 else vulnerable
                if _agree(theirs, ours) and _agree(at_risk, sides):
                    return False
        self._stated[cards] = (*self._stated.get(cards, ()), (dealer, vulnerable))
        return True


def _agree(one: int | None, other: int | None) -> bool:
    return one is None or other is None or one == other
