"""What a seat's calls say of particular cards, which its set of shapes and HCP cannot hold."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from pybridgecore.bidding.auction.options import Offer
from pybridgecore.bidding.auction.reading import Before, Reading, shares
from pybridgecore.bidding.files.schema import Kind
from pybridgecore.bidding.handsets.sums import Supposed, cells_given
from pybridgecore.bidding.handsets.terms import HOLDING_TERMS, SUITS, Term
from pybridgecore.bidding.language.calls import PASS

_MOST = {"aces": 4, "kings": 4, "key_cards": 5, "losers": 12, "control": 2}
_ACES = Term("aces")
_STOPPERS = {Term("stopper", suit): 1 << suit for suit in SUITS}

#: The rules behind one call: where it was made, the call, and how it was read.
Made = tuple[Before, int, Reading]


def any_value(term: Term) -> tuple[int, ...]:
    """The values that a term can have before anything is known."""
    return tuple(range(_MOST.get(term.name, 1) + 1))


class HonoursShown:
    """The values that counts and tests of the honours can have, after a seat's calls."""

    def __init__(self, calls: Sequence[Made], cells: int) -> None:
        self._calls = calls
        self._cells = cells
        self._stated: dict[Term, tuple[int, ...]] = {}
        self._values: dict[Term, tuple[int, ...]] = {}
        self._told: set[Term] = set()

    def stated(self, term: Term) -> tuple[int, ...]:
        """The values of a term that the rules behind each call do not rule out outright."""
        if term not in self._stated:
            self._stated[term] = self._stated_afresh(term)
        return self._stated[term]

    def _stated_afresh(self, term: Term) -> tuple[int, ...]:
        every = values = any_value(term)
        for at, call, reading in self._calls:
            if term.name != "stopper":
                values = _narrowed(values, tuple(v for v in every if _allows(reading, term, v, at)))
            elif call != PASS and not _allows(reading, term, 0, at):
                return (1,)
        return values

    def values(self, term: Term) -> tuple[int, ...]:
        """The values that a term can have, allowing for the rules that the calls denied."""
        if term not in self._values:
            self._values[term] = self._values_afresh(term)
        return self._values[term]

    def narrowed(self, term: Term) -> bool:
        """Whether the calls say more of a term than the seat's shape does."""
        self.values(term)
        return term in self._told

    def count(self, term: Term) -> tuple[int, ...]:
        """The values that agree both with what was stated and with what follows."""
        return _narrowed(self.values(term), self.stated(term))

    def _values_afresh(self, term: Term) -> tuple[int, ...]:
        values = any_value(term)
        ways = [(value, way) for value in values for way in _ways(term, value)]
        ways = [(value, way) for value, way in ways if self._cells_for(way, self._cells)]
        by_shape = {value for value, _ in ways}
        for at, call, reading in self._calls:
            chosen = bool(reading.offers) and reading.offers[0][0].rule.kind is Kind.CHOSEN
            offers = at.menu.up_to(call).offers if chosen else reading.offers
            if _bear_on(offers, term):
                # A later call may have gone back on this one, and then its own cells are right.
                cells = reading.shown.cells & self._cells or reading.shown.cells
                kept = [
                    (value, way)
                    for value, way in ways
                    if shares(_supposing(offers, way), call, self._cells_for(way, cells), at)
                ]
                ways = kept or ways
        left = {value for value, _ in ways}
        if left != by_shape:
            self._told.add(term)
        return tuple(sorted(left)) or values

    @staticmethod
    def _cells_for(supposed: Supposed, cells: int) -> int:
        for term, value in supposed:
            cells &= cells_given(term, value)
        return cells


def stoppers_promised(reading: Reading, at: Before) -> int:
    """The suits, a bit each, in which every rule behind a call asks outright for a stopper."""
    asked = _STOPPERS.keys() & reading.offers[0][1].terms if reading.offers else ()
    return sum([_STOPPERS[term] for term in asked if not _allows(reading, term, 0, at)])


def _allows(reading: Reading, term: Term, value: int, at: Before) -> bool:
    tests = [hand for _, hand in reading.offers]
    return not tests or any(term not in t.terms or t.allows(term, value, at) for t in tests)


def _narrowed(earlier: tuple[int, ...], now: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(value for value in now if value in earlier) or now or earlier


def _ways(term: Term, value: int) -> list[Supposed]:
    """Each thing to suppose of the hand that gives a term a value."""
    if term.name != "key_cards":
        return [((term, value),)]
    king = Term("kings", term.argument)
    counts = product(any_value(_ACES), (0, 1))
    return [((_ACES, aces), (king, held)) for aces, held in counts if aces + held == value]


def _bear_on(offers: Sequence[Offer], term: Term) -> bool:
    """Whether any of the rules could tell something of the term."""
    asked = frozenset().union(*[hand.terms for _, hand in offers])
    if term.name == "key_cards" and _ACES in asked:
        return True
    if term.argument is not None:
        return any(t.argument == term.argument and t.name in HOLDING_TERMS for t in asked)
    return term in asked


def _supposing(offers: Sequence[Offer], supposed: Supposed) -> list[Offer]:
    return [(option, hand.supposing(supposed)) for option, hand in offers]
