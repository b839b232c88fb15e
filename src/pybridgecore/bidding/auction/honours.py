"""What a seat's calls say of particular cards, which its set of shapes and HCP cannot hold.

A set of values, or of the ways in which an honour comes about, has a bit for each.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from pybridgecore.bidding.auction.options import Offer
from pybridgecore.bidding.auction.reading import Reading
from pybridgecore.bidding.auction.turn import Turn
from pybridgecore.bidding.files.schema import Kind
from pybridgecore.bidding.forgetting import forgettable
from pybridgecore.bidding.handsets.cells import Cells
from pybridgecore.bidding.handsets.sums import EVERY, SOME, Way
from pybridgecore.bidding.handsets.suppositions import Honour, honour_of, stoppers
from pybridgecore.bidding.handsets.terms import Term
from pybridgecore.bidding.language.calls import PASS
from pybridgecore.kernels.bits import highest
from pybridgecore.kernels.records import Record, lazy

_HELD = 1 << 1


class Taker(Record):
    """A rule, with the cells that it takes for certain and those where the honours decide."""

    offer: Offer
    certain: Cells
    doubtful: Cells

    def __init__(self, offer: Offer, possible: Cells, at: Turn) -> None:
        self.offer, self.certain = offer, offer.hand.certain(possible, at)
        self.doubtful = possible ^ self.certain

    def taken(self, left: Cells, at: Turn, hands: int, way: Way) -> Cells:
        """Those of some cells in which SOME or EVERY hand that is as the way supposes meets it."""
        certain, doubtful = left & self.certain, left & self.doubtful
        if doubtful and self.offer.hand.topics & way.topics:
            return certain | self.offer.hand.meeting(doubtful, at, hands, way)
        return certain | doubtful if hands == SOME else certain


class Made(Record):
    """One call, with the rules that decide which hands make it."""

    at: Turn
    call: int
    reading: Reading
    _offers: Sequence[Offer]
    _topics: int

    def __init__(self, at: Turn, leading: Sequence[Offer], call: int, reading: Reading) -> None:
        self.at, self.call, self.reading = at, call, reading
        self._offers = leading if reading.kind is Kind.CHOSEN else reading.offers
        self._topics = 0
        for offer in self._offers:
            if offer.hand.topics & ~self._topics:
                self._topics |= max(offer.hand.left_to_ask(at), 0)

    def shares(self) -> list[tuple[Offer, Cells]]:
        """Each rule that chooses the call, with the cells that higher rules may leave to it."""
        own = [each for each in self._takers if each.offer.call == self.call]
        return [(each.offer, each.certain | each.doubtful) for each in own]

    def leaves(self, honour: Honour, ways: int, shown: Cells) -> int:
        """Those of the ways in which a hand among those now shown could make the call."""
        if not self._topics & honour.topics:
            return ways
        # A later call may have gone back on this one, and then its own cells are right.
        cells = self.reading.shown.cells & shown or self.reading.shown.cells
        left, sure = 0, self._sure & cells
        for index in range(len(honour.ways)):
            way = honour.ways[index]
            if ways >> index & 1 and (sure & way.cells or cells & self._supposing(way)):
                left |= 1 << index
        return left

    @forgettable
    @lru_cache(maxsize=512)  # noqa: B019 - each call that the seat might make next asks the same
    def _supposing(self, way: Way) -> Cells:
        """The cells in which a hand that is as the way supposes may make the call."""
        left, found = self.reading.shown.cells & way.cells, 0
        for each in self._takers:
            is_own = each.offer.call == self.call
            taken = each.taken(left, self.at, SOME if is_own else EVERY, way)
            # A cell in which the call may be made needs no more rules.
            left ^= taken
            if is_own:
                found |= taken
        return found

    @lazy
    def _sure(self) -> Cells:
        """The cells in which the call is made whatever the honours are."""
        left, sure = self.reading.shown.cells, 0
        for each in self._takers:
            if each.offer.call == self.call:
                sure |= left & each.certain
            else:
                left ^= left & each.doubtful
        return sure

    @lazy
    def _takers(self) -> Sequence[Taker]:
        """The few rules that may take any of the hands shown, each without what is taken before."""
        left, found = self.reading.shown.cells, list[Taker]()
        for offer in self._offers:
            possible = offer.hand.possible(left, self.at)
            if possible:
                found.append(Taker(offer, possible, self.at))
                left ^= found[-1].certain
                if not left:
                    break
        return found


class HonoursShown(Record):
    """The values that counts and tests of the honours can have, after a seat's calls."""

    _calls: Sequence[Made]
    _cells: Cells

    def __init__(self, calls: Sequence[Made], cells: Cells) -> None:
        self._calls, self._cells = calls, cells

    @forgettable
    @lru_cache(maxsize=128)  # noqa: B019 - one limit for all seats; each entry keeps an auction
    def not_ruled_out(self, honour: Honour) -> int:
        """The values that the rules behind each call do not rule out outright."""
        values = honour.any_value
        for made in self._calls:
            if not honour.is_stopper:
                values = _narrowed(values, _allowed(made.reading, honour, made.at))
            elif made.call != PASS and not _allows(made.reading, honour, 0, made.at):
                return _HELD
        return values

    @forgettable
    @lru_cache(maxsize=128)  # noqa: B019
    def possible(self, honour: Honour) -> int:
        """The values that are possible, allowing for the rules that the calls denied."""
        ways = self._by_shape(honour)
        for made in self._calls:
            ways = made.leaves(honour, ways, self._cells) or ways
        return _values_of(honour, ways)

    def _by_shape(self, honour: Honour) -> int:
        ways = 0
        for index in range(len(honour.ways)):
            if honour.ways[index].cells & self._cells:
                ways |= 1 << index
        return ways

    def values(self, term: Term) -> tuple[int, ...]:
        """The possible values of a term, from the least up."""
        return _listed(self.possible(honour_of(term)))

    def stated(self, term: Term) -> tuple[int, ...]:
        """The values of a term that are not ruled out outright."""
        return _listed(self.not_ruled_out(honour_of(term)))

    def count(self, term: Term) -> tuple[int, ...]:
        """The values that agree both with what was stated and with what follows."""
        honour = honour_of(term)
        return _listed(_narrowed(self.possible(honour), self.not_ruled_out(honour)))

    def narrowed(self, term: Term) -> bool:
        """Whether the calls say more of a term than the seat's shape does."""
        honour = honour_of(term)
        return self.possible(honour) != _values_of(honour, self._by_shape(honour))


def stoppers_promised(reading: Reading, at: Turn) -> int:
    """The suits, a bit each, in which every rule behind a call asks outright for a stopper."""
    suits = 0
    for suit in range(len(stoppers())):
        if not _allows(reading, stoppers()[suit], 0, at):
            suits |= 1 << suit
    return suits


def _allows(reading: Reading, honour: Honour, value: int, at: Turn) -> bool:
    for offer in reading.offers:
        # A pass that answers a question is not also the pass of a hand that fits no rule.
        if offer is at.rulebook.no_rule and reading.offers[0].option.artificial:
            continue
        if not offer.hand.topics & honour.topics or offer.hand.allows(honour, value, at):
            return True
    return not reading.offers


def _allowed(reading: Reading, honour: Honour, at: Turn) -> int:
    values = 0
    for value in range(highest(honour.any_value) + 1):
        if _allows(reading, honour, value, at):
            values |= 1 << value
    return values


def _values_of(honour: Honour, ways: int) -> int:
    values = 0
    for index in range(len(honour.ways)):
        if ways >> index & 1:
            values |= 1 << honour.ways[index].value
    return values or honour.any_value


def _narrowed(earlier: int, now: int) -> int:
    return earlier & now or now or earlier


@lru_cache(maxsize=256)
def _listed(values: int) -> tuple[int, ...]:
    return tuple([value for value in range(values.bit_length()) if values >> value & 1])
