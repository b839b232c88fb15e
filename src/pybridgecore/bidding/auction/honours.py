"""What a seat's calls say of particular cards, which its set of shapes and HCP cannot hold."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, reduce
from itertools import product, starmap
from operator import and_
from typing import NamedTuple

from pybridgecore.bidding.auction.reading import Before, Reading, shares
from pybridgecore.bidding.files.schema import Kind
from pybridgecore.bidding.handsets.sums import Supposed, cells_given
from pybridgecore.bidding.handsets.terms import HOLDING_TERMS, SUITS, Term
from pybridgecore.bidding.language.calls import PASS
from pybridgecore.bidding.lazy import lazy

_MOST = {"aces": 4, "kings": 4, "key_cards": 5, "losers": 12, "control": 2}
_ACES = Term("aces")
_STOPPERS = {Term("stopper", suit): 1 << suit for suit in SUITS}


class _Way(NamedTuple):
    """One thing to suppose of a hand that gives a term a value, and the shapes that allow it."""

    value: int
    supposed: Supposed
    cells: int


class Made:
    """One call, with the rules that decide which hands make it."""

    def __init__(self, at: Before, call: int, reading: Reading) -> None:
        self.at, self.call, self.reading = at, call, reading
        chosen = bool(reading.offers) and reading.offers[0][0].rule.kind is Kind.CHOSEN
        self._offers = at.menu.up_to(call).offers if chosen else reading.offers
        self._asked = frozenset[Term]().union(*[hand.terms for _, hand in self._offers])

    def leaves(self, term: Term, ways: list[_Way], shown: int) -> list[_Way]:
        """Those of the ways in which a hand among those now shown could make the call."""
        if self._asked.isdisjoint(_bearing_on(term)):
            return ways
        # A later call may have gone back on this one, and then its own cells are right.
        cells = self.reading.shown.cells & shown or self.reading.shown.cells
        sure = self._sure & cells
        return [way for way in ways if sure & way.cells or self._allows(way, cells)]

    @lazy
    def _sure(self) -> int:
        """The cells in which the call is made whatever the honours are."""
        left, sure = self.reading.shown.cells, 0
        for option, hand in self._offers:
            if option.call == self.call:
                sure |= hand.certain(left, self.at)
            elif not (left := left ^ hand.possible(left, self.at)):
                break
        return sure

    def _allows(self, way: _Way, cells: int) -> bool:
        offers = [(option, hand.supposing(way.supposed)) for option, hand in self._offers]
        return bool(shares(offers, self.call, cells & way.cells, self.at))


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
        for made in self._calls:
            at, call, reading = made.at, made.call, made.reading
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
        ways = by_shape = [way for way in _ways(term) if way.cells & self._cells]
        for made in self._calls:
            ways = made.leaves(term, ways, self._cells) or ways
        left = {way.value for way in ways}
        if left != {way.value for way in by_shape}:
            self._told.add(term)
        return tuple(sorted(left)) or any_value(term)


def stoppers_promised(reading: Reading, at: Before) -> int:
    """The suits, a bit each, in which every rule behind a call asks outright for a stopper."""
    asked = _STOPPERS.keys() & reading.offers[0][1].terms if reading.offers else ()
    return sum([_STOPPERS[term] for term in asked if not _allows(reading, term, 0, at)])


def _allows(reading: Reading, term: Term, value: int, at: Before) -> bool:
    tests = [hand for _, hand in reading.offers]
    return not tests or any(term not in t.terms or t.allows(term, value, at) for t in tests)


def _narrowed(earlier: tuple[int, ...], now: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(value for value in now if value in earlier) or now or earlier


@cache
def _ways(term: Term) -> list[_Way]:
    cases: list[tuple[int, Supposed]] = [(value, ((term, value),)) for value in any_value(term)]
    if term.name == "key_cards":
        king, counts = Term("kings", term.argument), product(any_value(_ACES), (0, 1))
        cases = [(aces + held, ((_ACES, aces), (king, held))) for aces, held in counts]
    return [_Way(n, case, reduce(and_, starmap(cells_given, case))) for n, case in cases]


@cache
def _bearing_on(term: Term) -> frozenset[Term]:
    """The terms that a rule must ask about to tell anything of this one."""
    if term.argument is None:
        return frozenset({term})
    in_suit = frozenset(Term(name, term.argument) for name in HOLDING_TERMS)
    return in_suit | {_ACES} if term.name == "key_cards" else in_suit
