"""What a condition on several hands allows of part of a deal, so that the rest is never dealt."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding.handsets.cells import SHAPES
from pybridgecore.bidding.handsets.terms import HCP, HOLDING_TERMS, POINT_COUNTS, SUITS, Term
from pybridgecore.bidding.language.amounts import Amount
from pybridgecore.bidding.language.choices import Choice
from pybridgecore.bidding.language.junctions import AllOf, AnyOf
from pybridgecore.bidding.language.predicates import ALWAYS, Known, Predicate
from pybridgecore.dealing.conditions.facts import Bounded, Held, Measure, Worth
from pybridgecore.dealing.conditions.tables import most_by_hcp, most_by_shape
from pybridgecore.dealing.odds import LENGTHS, PACK_HCP, Cells
from pybridgecore.game import Card
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.kernels.bits import ACE, SUIT_BITS, TEN

Ints = NDArray[np.int64]
# An array, or one number that stands for all of its places.
Numbers = Any

_SEATS = range(4)
# The terms to which each card adds a fixed worth, whatever else the hand holds.
_CARD_COUNTS = frozenset(
    {"hcp", "aces", "kings", "queens", "jacks", "tens", "honours", "top_honours", "controls"}
)


class Span(NamedTuple):
    """The least and the most HCP. Where there are none, the least is above the most."""

    least: Numbers
    most: Numbers


class Outlook:
    """What a condition allows of the HCP of a ``group`` of seats, given some seats' ``shapes``.

    It may allow too much, but never too little, so a dealer can keep within it and stay uniform.
    ``allowed`` and ``known`` give each seat's cells and cards. The shapes are arrays of indexes.
    """

    def __init__(
        self, allowed: Cells, known: list[int], shapes: Mapping[int, Ints], group: list[int]
    ) -> None:
        self._known, self._shapes = known, shapes
        self._open = [cells.any(axis=1) for cells in allowed]
        self._parts = group, [seat for seat in _SEATS if seat not in group]
        totals = [np.flatnonzero(cells.any(axis=0)) for cells in allowed]
        self._least, most = np.array([each[[0, -1]] for each in totals]).T
        ours, theirs = self._parts
        self._any = Span(
            np.int8(max(self._least[ours].sum(), PACK_HCP - most[theirs].sum())),
            np.int8(min(most[ours].sum(), PACK_HCP - self._least[theirs].sum())),
        )
        self._spans: dict[Predicate, Span] = {}
        self._choices: dict[tuple[Choice, bool], Numbers] = {}

    def span(self, test: Predicate) -> Span:
        """The group's HCP outside which the condition must fail."""
        if test not in self._spans:
            least, most = self._work_out(test)
            # One form for an empty span, which then adds nothing to another.
            empty = least > most
            self._spans[test] = Span(
                np.where(empty, np.int8(PACK_HCP + 1), least), np.where(empty, np.int8(-1), most)
            )
        return self._spans[test]

    def allows(self, test: Predicate) -> Numbers:
        """Where the condition may hold."""
        return np.less_equal(*self.span(test))

    def _work_out(self, test: Predicate) -> tuple[Numbers, Numbers]:
        least, most = self._any
        if isinstance(test, AllOf | AnyOf):
            leasts, mosts = zip(*map(self.span, test.parts), strict=True)
            if isinstance(test, AllOf):
                return reduce(np.maximum, leasts), reduce(np.minimum, mosts)
            return reduce(np.minimum, leasts), reduce(np.maximum, mosts)
        if not isinstance(test, Known):
            return least, most if test is ALWAYS else np.int8(-1)
        least, most = self._implied(test)
        base, slope = self._ceiling(test.amount._replace(constant=0))
        short = test.needed - base
        if slope > 0:
            return np.ceil(short / slope).clip(least, PACK_HCP + 1).astype(np.int8), most
        if slope < 0:
            return least, np.floor(short / slope).clip(-1, most).astype(np.int8)
        return least, np.where(short <= 0, most, np.int8(-1))

    def _implied(self, test: Known) -> Span:
        """A limit on a lone hand's points by another scale, such as its aces, limits its HCP."""
        (fact, weight), *others = test.amount.public.items()
        if others or not isinstance(fact, Held) or self._parts[0] != [fact.seat]:
            return self._any
        match fact.what:
            case Worth(tuple() as scale, None):
                totals = np.flatnonzero(most_by_hcp(scale, weight) >= test.needed)
                least, most = totals.min(initial=PACK_HCP + 1), totals.max(initial=-1)
                return Span(
                    np.int8(max(least, self._any.least)), np.int8(min(most, self._any.most))
                )
        return self._any

    def _ceiling(self, amount: Amount) -> tuple[Numbers, float]:
        """``base`` and ``slope``: the amount is at most ``base + slope * (the group's HCP)``."""
        base: Numbers = amount.constant
        hcp, lengths, others = np.zeros(4), np.zeros((4, 4)), np.zeros((4, len(SHAPES)))
        by_card: dict[Card, list[float]] = defaultdict(lambda: [0.0 for _ in _SEATS])
        cards_by_shape = np.zeros_like(others)
        for fact, weight in amount.public.items():
            if isinstance(fact, Choice):
                base = base + abs(weight) * self._highest(fact, weight > 0)
                continue
            if isinstance(fact, Bounded):
                base = base + max(weight * fact.least, weight * fact.most)
                continue
            assert isinstance(fact, Held)
            seat, what = fact.seat, fact.what
            if worths := _card_worths(what):
                cards_by_shape[seat] += most_by_shape(what, weight)
                for card, worth in worths.items():
                    by_card[card][seat] += weight * worth
            elif not isinstance(what, Term):
                others[seat] += most_by_shape(what, weight)
            elif what.name == "length":
                lengths[seat, int(what.argument or 0)] += weight
            elif what == HCP:
                hcp[seat] += weight
            else:
                hcp[seat] += weight * (what.name in POINT_COUNTS)
                others[seat] += most_by_shape(what, weight)
        # At best, each part's spare HCP all go to its seat of the greatest weight.
        ours, theirs = (float(hcp[part].max()) for part in self._parts)
        best = [ours if seat in self._parts[0] else theirs for seat in _SEATS]
        fixed = PACK_HCP * theirs + sum((hcp - best) * self._least)
        rest = self._by_shapes(lengths, others + cards_by_shape)
        if by_card:
            placed = sum(self._best_placed(card, weights) for card, weights in by_card.items())
            rest = np.minimum(rest, self._by_shapes(lengths, others) + placed)
        return base + fixed + rest, ours - theirs

    def _by_shapes(self, lengths: NDArray[np.float64], others: NDArray[np.float64]) -> Numbers:
        """The most that the weighted suit lengths and the other terms of the shapes can add."""
        hidden = [seat for seat in _SEATS if seat not in self._shapes]

        def total(each: NDArray[np.float64]) -> Numbers:
            tables = others + sum(each[:, suit, None] * LENGTHS[:, suit] for suit in SUITS)
            seen = [tables[seat][at] for seat, at in self._shapes.items() if tables[seat].any()]
            return sum(seen, sum(tables[seat][self._open[seat]].max() for seat in hidden))

        # A suit has 13 cards, so a weight common to all four seats can be counted outright.
        common = lengths[hidden].max(axis=0)
        if not common.any():
            return total(lengths)
        return np.minimum(total(lengths), total(lengths - common) + HAND_SIZE * sum(common))

    def _best_placed(self, card: Card, weights: list[float]) -> float:
        """The most that a card can add, since only one seat has it."""
        holders = [seat for seat in _SEATS if self._known[seat] >> card.index & 1]
        return max(weights[seat] for seat in holders or _SEATS)

    def _highest(self, choice: Choice, upward: bool) -> Numbers:
        """The most that a choice can be, or that its negative can."""
        if (choice, upward) not in self._choices:
            sides = []
            for amount in (choice.yes, choice.no):
                base, slope = self._ceiling(amount.times(1 if upward else -1))
                sides.append(base + max(slope * float(hcp) for hcp in self._any))
            yes, no = self.allows(choice.test), self.allows(choice.test.opposite)
            self._choices[choice, upward] = np.where(
                yes & no, np.maximum(*sides), np.where(yes, *sides)
            )
        return self._choices[choice, upward]


def _card_worths(what: Measure) -> dict[Card, int]:
    """What each card adds to a count that only adds up cards. The whole hand's HCP are apart."""
    if isinstance(what, Card):
        return {what: 1}
    return _honour_worths(what) if isinstance(what, Term) and what.name in _CARD_COUNTS else {}


@cache
def _honour_worths(term: Term) -> dict[Card, int]:
    suits = SUITS if term.argument is None else [int(term.argument)]
    return {
        Card.from_index(SUIT_BITS * suit + rank): HOLDING_TERMS[term.name](1, 1 << rank - TEN)
        for suit in ([] if term == HCP else suits)
        for rank in range(TEN, ACE + 1)
    }
