"""The boards of a match: random, or supplied as deals, boards, a data set or a file."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from itertools import compress
from typing import NamedTuple

from pybridgecore.bidding import Systems
from pybridgecore.datasets.dataset import MOST_BOARDS, Record, rotation
from pybridgecore.datasets.distinct import distinct_records
from pybridgecore.dealing import deal_bits, meeting
from pybridgecore.errors import InputError
from pybridgecore.files import FilePath
from pybridgecore.game import Board, Seat, Vulnerability
from pybridgecore.game.arguments import quoted, whole_number
from pybridgecore.game.deal import DealLike
from pybridgecore.lab.board_results import PackedBoard

Boards = int | FilePath | Iterable[Board | DealLike]


class Fixture(NamedTuple):
    """A board to play, with its trick table if that is known."""

    packed: PackedBoard
    tricks: bytes | None
    """Five bytes for each declarer, by strain."""


class BoardSet:
    """The boards in order. Random ones are dealt only as they are read.

    ``dealer`` and ``vulnerable``, if given, apply to them all. ``system`` reads ``where``.
    """

    def __init__(
        self,
        boards: Boards,
        seed: int,
        dealer: Seat | str | None,
        vulnerable: Vulnerability | str | None,
        where: str | None,
        system: Systems,
    ) -> None:
        self.where, self._seed, self._system = where, seed, system
        self._dealer = None if dealer is None else Seat.parse(dealer).index
        self._vulnerable = None if vulnerable is None else Vulnerability.parse(vulnerable).index
        self._supplied: list[Fixture] | None = None
        if isinstance(boards, Iterable | os.PathLike):
            given = list(map(self._fixture, distinct_records(boards)))
            if dealer is not None or vulnerable is not None:
                given = _once_each(given)
            self._supplied = _chosen(given, where, system)
            self._count = len(self._supplied)
        else:
            self._count = whole_number(boards, "boards", 1, MOST_BOARDS)

    @property
    def is_random(self) -> bool:
        """Whether the seed deals them."""
        return self._supplied is None

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Fixture]:
        if self._supplied is not None:
            return iter(self._supplied)
        dealt = enumerate(deal_bits(self._count, self._seed, self.where, self._system), 1)
        return (
            self._fixture(Record(number, *rotation(number), hands, None)) for number, hands in dealt
        )

    def _fixture(self, record: Record) -> Fixture:
        dealer = record.dealer if self._dealer is None else self._dealer
        vulnerable = record.vulnerable if self._vulnerable is None else self._vulnerable
        packed = PackedBoard.of(record.number, dealer, vulnerable, record.hands)
        return Fixture(packed, record.tricks)


def digest(boards: Iterable[PackedBoard]) -> str:
    """A short text that differs for different boards."""
    hashed = hashlib.sha256()
    for packed in boards:
        facts = packed.number, packed.dealer, packed.vulnerable, *packed.hands
        hashed.update(b"%d %d %d %d %d %d %d\n" % facts)
    return hashed.hexdigest()[:16]


def _once_each(fixtures: list[Fixture]) -> list[Fixture]:
    """A fixed dealer or vulnerability may have made two boards the same."""
    first: dict[object, Fixture] = {}
    for each in fixtures:
        first.setdefault(each.packed._replace(number=0), each)
    return list(first.values())


def _chosen(supplied: list[Fixture], where: str | None, system: Systems) -> list[Fixture]:
    if not supplied:
        raise InputError(f"there must be at least one board, and at most {MOST_BOARDS:,}")
    if where is None:
        return supplied
    met = meeting(where, system, (each.packed.hands for each in supplied))
    if kept := list(compress(supplied, met)):
        return kept
    raise InputError(f"none of the boards meets {quoted(where)}")
