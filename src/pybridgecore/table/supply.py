"""Where a table's cards come from."""

from collections.abc import Iterable, Sized
from itertools import islice

from pybridgecore.errors import InputError, StateError
from pybridgecore.game import Board, Deal
from pybridgecore.game.arguments import quoted
from pybridgecore.game.seeds import derive_seed
from pybridgecore.table.match import MAX_DEALS

DealSource = Iterable[Deal | Board | str]


class Supply:
    """The deals of one match by number: shuffled from a seed, or read from the caller's."""

    def __init__(self, seed: int, deals: DealSource | None) -> None:
        if deals is not None and (isinstance(deals, str | Deal) or not isinstance(deals, Iterable)):
            raise InputError(f"deals must be a list of deals or boards, not {quoted(deals)}")
        self._seed = seed
        self._source = None if deals is None else iter(deals)
        self._read: list[Deal | Board | str] = []
        # A list is checked at once. An iterator may be endless or shared, so it is read as needed.
        if isinstance(deals, Sized):
            self.after(0)

    def deal(self, number: int) -> Deal:
        """The deal with this number, from 1."""
        if self._source is None:
            return Deal.random(seed=derive_seed(self._seed, "table deal", number))
        self._read += islice(self._source, max(0, number - len(self._read)))
        if number > len(self._read):
            raise StateError(f"the deals have run out: {len(self._read)} given, {number} needed")
        given = self._read[number - 1]
        deal = given.deal if isinstance(given, Board) else Deal.parse(given)
        if deal is None or not deal.is_complete:
            raise InputError(f"deal {number} cannot be played: it does not give all 52 cards")
        return deal

    def after(self, number: int) -> list[Deal] | None:
        """All the later deals that the match could reach; None if they are shuffled."""
        if self._source is None:
            return None
        self._read += islice(self._source, max(0, MAX_DEALS - len(self._read)))
        return [self.deal(later) for later in range(number + 1, len(self._read) + 1)]
