"""The boards of a match: random, or supplied as deals, boards, a data set or a file."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray

from pybridgecore.bidding import System, Systems, systems_by_side
from pybridgecore.datasets.dataset import MOST_BOARDS, TURNED, VULNERABILITIES, Record, rotation
from pybridgecore.datasets.distinct import distinct_boards, first_of_each
from pybridgecore.datasets.recorded import recorded_boards
from pybridgecore.dealing import deal_bits, meeting, order_of
from pybridgecore.dealing.auctions import names_dealer
from pybridgecore.errors import InputError
from pybridgecore.files import FilePath
from pybridgecore.game import Auction, Board, Seat, Vulnerability
from pybridgecore.game.arguments import quoted, whole_number
from pybridgecore.game.deal import DealLike
from pybridgecore.game.deal_arrays import hand_bits
from pybridgecore.game.seats import SEATS
from pybridgecore.lab.fitting import Fitting
from pybridgecore.lab.rows import Rows

Boards = int | FilePath | Iterable[Board | DealLike]

_HASHED_AT_ONCE = 10_000
# So many deals may fail to fit an auction, and so many more for each that fits.
_PATIENCE, _PATIENCE_PER_BOARD = 200_000, 10_000


@attrs.frozen(eq=False)
class Fixtures(Rows):
    """Boards to play. The dealers and the vulnerabilities are indexes."""

    places: NDArray[np.int64]
    """Where each comes in the run, from 0."""
    numbers: NDArray[np.int64]
    dealers: NDArray[np.uint8]
    vulnerable: NDArray[np.uint8]
    hands: NDArray[np.int64]
    """The bits of each hand, from North round."""
    tricks: NDArray[np.uint8] | None = None
    """The double-dummy tricks by declarer and strain, if they are known."""
    auctions: NDArray[np.int8] | None = None
    """The recorded calls, if they are to be kept."""

    def __len__(self) -> int:
        return len(self.places)

    def in_batches(self, size: int) -> Iterator[Self]:
        """So many at a time."""
        return (self.take(slice(start, start + size)) for start in range(0, len(self), size))

    def turned(self) -> Self:
        """The same boards turned one seat, so that the pairs change cards."""
        return attrs.evolve(
            self,
            dealers=(self.dealers + 1) % len(SEATS),
            vulnerable=TURNED[self.vulnerable].astype(np.uint8),
            hands=np.roll(self.hands, 1, axis=1),
            tricks=None,
        )

    def records(self) -> Iterator[Record]:
        """Each board in plain numbers."""
        columns = (each.tolist() for each in (self.numbers, self.dealers, self.vulnerable))
        return map(Record, *columns, map(tuple, self.hands.tolist()))


class BoardSet:
    """The boards in order. Random ones are dealt only as they are read.

    ``dealer`` and ``vulnerable``, if given, apply to them all. ``system`` reads ``where``, and
    makes the first player's calls of ``fitting``. The rest are those of ``opponents``, if given.
    If ``recorded``, each table's record is a board, and keeps its auction. A ``script``
    gives random boards its dealer and vulnerability, unless those are given.
    """

    def __init__(
        self,
        boards: Boards,
        seed: int,
        dealer: Seat | str | None,
        vulnerable: Vulnerability | str | None,
        where: str | None,
        system: Systems,
        *,
        script: FilePath | None = None,
        fitting: Auction | str | None = None,
        opponents: System | None = None,
        recorded: bool = False,
    ) -> None:
        self._order, self._seed = order_of(where=where, script=script, system=system), seed
        #: What the boards must meet, in words.
        self.where = where
        if (read := self._order.script) is not None:
            self.where = f"{where} and {read.name}" if where else read.name
            if not isinstance(boards, Iterable | os.PathLike):
                dealer = dealer or (None if names_dealer(fitting) else read.dealer)
                vulnerable = vulnerable or read.vulnerable
        ours, theirs = systems_by_side(system)
        self.fitting = None if fitting is None else Fitting.of(fitting, (ours, opponents or theirs))
        self._fixed: dict[str, int] = {}
        if dealer is not None:
            self._fixed["dealers"] = Seat.parse(dealer).index
        if vulnerable is not None:
            self._fixed["vulnerable"] = Vulnerability.parse(vulnerable).index
        self._supplied: Fixtures | None = None
        if isinstance(boards, Iterable | os.PathLike):
            self._supplied = self._chosen(boards, recorded)
            self._count = len(self._supplied)
        else:
            self._count = whole_number(boards, "boards", 1, MOST_BOARDS)

    @property
    def is_random(self) -> bool:
        """Whether the seed deals them."""
        return self._supplied is None

    @property
    def is_solved(self) -> bool:
        """Whether they came with their trick tables."""
        return self._supplied is not None and self._supplied.tricks is not None

    def __len__(self) -> int:
        return self._count

    def batches(self, size: Callable[[int], int], done: ArrayLike = ()) -> Iterator[Fixtures]:
        """All but the places that are ``done``. A batch's size follows from its first place."""
        is_left, held = np.ones(self._count, np.bool_), list[Fixtures]()
        is_left[np.asarray(done, np.int64)] = False
        for part in self._dealt() if self._supplied is None else [self._supplied]:
            ready = Fixtures.joined([*held, part.take(is_left[part.places])])
            while ready and len(ready) >= (count := size(int(ready.places[0]))):
                yield ready.take(slice(count))
                ready = ready.take(slice(count, None))
            held = [ready] if ready else []
        yield from held

    def whole(self) -> Fixtures:
        """All the boards at once."""
        return self._supplied or Fixtures.joined([*self._dealt()])

    def to_split(self) -> Fixtures:
        """All the boards, with places of which every second, or every fourth, is a fair sample.

        The duplicate rotation is already so. Other boards may take the vulnerabilities in turn, or
        repeat a deal, so their places follow from the cards, and a deal has only one.
        """
        boards = self.whole()
        if self.is_random and self.fitting is None:
            return boards
        places = np.unique(np.sort(boards.hands, axis=1), axis=0, return_inverse=True)[1]
        return attrs.evolve(boards, places=places.ravel())

    def _dealt(self) -> Iterator[Fixtures]:
        return self._any_deals() if self.fitting is None else self._fitting_deals(self.fitting)

    def _any_deals(self) -> Iterator[Fixtures]:
        start = 0
        for hands in deal_bits(self._count, self._seed, self._order):
            places = start + np.arange(len(hands))
            dealers, vulnerable = rotation(places + 1)
            yield self._with_fixed(Fixtures(places, places + 1, dealers, vulnerable, hands))
            start += len(hands)

    def _fitting_deals(self, fitting: Fitting) -> Iterator[Fixtures]:
        """Deals take the vulnerabilities in turn, so those that fit have the natural mix."""
        dealer, fixed = (
            self._fixed.get("dealers", fitting.dealer.index),
            self._fixed.get("vulnerable"),
        )
        turns = np.array(range(len(VULNERABILITIES)) if fixed is None else [fixed], np.uint8)
        cells = fitting.cells(SEATS[dealer], [VULNERABILITIES[each] for each in turns])
        tried = found = 0
        for hands in deal_bits(self._count, self._seed, self._order, cells):
            dealers = np.full(len(hands), dealer, np.uint8)
            vulnerable = turns[(tried + np.arange(len(hands))) % len(turns)]
            rows = np.flatnonzero(fitting.holds(hands, dealers, vulnerable))[: self._count - found]
            places = found + np.arange(len(rows))
            yield Fixtures(places, places + 1, dealers[rows], vulnerable[rows], hands[rows])
            tried, found = tried + len(hands), found + len(rows)
            if found == self._count:
                return
            if tried > _PATIENCE + _PATIENCE_PER_BOARD * found:
                raise InputError(
                    f"boards that fit {quoted(fitting.text)} are impossible or too rare:"
                    f" {found:,} of {tried:,} likely deals did. A system may never choose one of"
                    " those calls"
                )

    def _chosen(self, boards: FilePath | Iterable[Board | DealLike], recorded: bool) -> Fixtures:
        dealer = self.fitting.dealer if self.fitting else None
        data = recorded_boards(boards) if recorded else distinct_boards(boards, dealer=dealer)
        columns = data.numbers, data.dealers, data.vulnerable, hand_bits(data.deals), data.tricks
        given = self._with_fixed(
            Fixtures(np.arange(len(data)), *columns, data.auctions if recorded else None)
        )
        if self._fixed:
            # That may have made two boards the same.
            given = given.take(first_of_each(given.hands, given.dealers, given.vulnerable))
        if self.where is not None:
            given = given.take(meeting(self._order, given.hands, self._seed))
        if not given:
            raise InputError(f"none of the boards meets {quoted(self.where)}")
        if self.fitting is not None:
            given = given.take(self.fitting.holds(given.hands, given.dealers, given.vulnerable))
            if not given:
                raise InputError(f"none of the boards fits {quoted(self.fitting.text)}")
        return attrs.evolve(given, places=np.arange(len(given)))

    def _with_fixed(self, boards: Fixtures) -> Fixtures:
        columns: dict[str, Any] = {
            name: np.full(len(boards), index, np.uint8) for name, index in self._fixed.items()
        }
        return attrs.evolve(boards, **columns)


def digest(batches: Iterable[Fixtures]) -> str:
    """A short text that differs for different boards, however they are batched."""
    hashed = hashlib.sha256()
    for part in (part for batch in batches for part in batch.in_batches(_HASHED_AT_ONCE)):
        facts = np.column_stack([part.numbers, part.dealers, part.vulnerable, part.hands])
        hashed.update(b"%d %d %d %d %d %d %d\n" * len(part) % tuple(facts.ravel().tolist()))
    return hashed.hexdigest()[:16]
