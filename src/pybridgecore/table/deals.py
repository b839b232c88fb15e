"""Where a table's cards come from."""

from collections.abc import Iterable, Sized
from itertools import islice

from pybridgecore.errors import InputError, StateError
from pybridgecore.game import Board, Deal
from pybridgecore.game.arguments import quoted
from pybridgecore.game.deal import DealLike
from pybridgecore.game.seeds import derive_seed
from pybridgecore.table.match import MAX_DEALS

DealSource = Iterable[DealLike | Board]


class Supply:
    """The deals of one match by number: shuffled from a seed, or read from the caller's."""

    def __init__(self, seed: int, deals: DealSource | None) -> None:
        if deals is not None and (isinstance(deals, str | Deal) or not isinstance(deals, Iterable)):
            raise InputError(f"deals must be a list of deals or boards, not {quoted(deals)}")
        self._seed = seed
        self._source = None if deals is None else iter(deals)
        self._read: list[Deal] = []
        self._fault: Exception | None = None
        # A list is checked at once. An iterator may be endless or shared, so it is read as needed.
        if isinstance(deals, Sized):
            self._read_to(MAX_DEALS)
            if self._fault is not None:
                raise self._fault

    def deal(self, number: int) -> Deal:
        """The deal with this number, from 1."""
        if self._source is None:
            return Deal.random(seed=derive_seed(self._seed, "table deal", number))
        self._read_to(number)
        if number > len(self._read):
            given = len(self._read)
            raise self._fault or StateError(
                f"the deals have run out: {given} given, {number} needed"
            )
        return self._read[number - 1]

    def after(self, number: int) -> list[Deal] | None:
        """All the later deals that the match could reach; None if they are shuffled."""
        self._read_to(MAX_DEALS)
        return None if self._source is None else self._read[number:]

    def _read_to(self, count: int) -> None:
        if self._source is None or self._fault is not None:
            return
        # A fault waits for the deal that it spoils, so that reading ahead cannot stop a save.
        try:
            for given in islice(self._source, max(0, count - len(self._read))):
                self._read.append(_playable(given, len(self._read) + 1))
        except Exception as fault:
            self._fault = fault


def _playable(given: DealLike | Board, number: int) -> Deal:
    deal = given.deal if isinstance(given, Board) else Deal.parse(given)
    if deal is None or not deal.is_complete:
        raise InputError(f"deal {number} cannot be played: it does not give all 52 cards")
    return deal
