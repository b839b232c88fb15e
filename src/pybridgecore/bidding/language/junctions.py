"""Conditions joined by ``and`` and by ``or``."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import and_, attrgetter, or_

from pybridgecore.bidding.handsets.cells import Cells
from pybridgecore.bidding.handsets.sums import Way
from pybridgecore.bidding.handsets.suppositions import Honour
from pybridgecore.bidding.handsets.terms import HandKey
from pybridgecore.bidding.language.amounts import Amount
from pybridgecore.bidding.language.facts import AuctionFacts, reach, shared
from pybridgecore.bidding.language.predicates import (
    ALWAYS,
    FAILS,
    HOLDS,
    NEVER,
    AtLeastMoving,
    Predicate,
    not_negative,
)
from pybridgecore.kernels.records import Wide

_EASIEST_FIRST = attrgetter("effort", "size")


class Junction(Predicate):
    """Some conditions, which are tried in the order that costs least."""

    #: Those that ask only about the auction, and those that ask about the hand.
    of_auction: Sequence[Predicate]
    of_hand: Sequence[Predicate]

    def __init__(self, *parts: Predicate) -> None:
        super().__init__(*reach(parts), frozenset().union(*[part.terms for part in parts]))
        self.parts = parts
        for part in parts:
            self.topics |= part.topics
        tried = sorted(self._flattened(), key=_EASIEST_FIRST)
        fixed = [part for part in tried if part.fixed]
        if len(fixed) > 1 and not self.fixed:
            # As one, they narrow a set in one step.
            tried[: len(fixed)] = [shared(type(self), *fixed)]
        self.of_auction = tuple([part for part in tried if not part.terms])
        self.of_hand = tuple([part for part in tried if part.terms])

    def _flattened(self) -> dict[Predicate, None]:
        """The parts, once each, with those of any part of the same kind in its place."""
        found: dict[Predicate, None] = {}
        for part in self.parts:
            found |= part._flattened() if isinstance(part, type(self)) else {part: None}
        return found

    def _left_of_parts(self, at: AuctionFacts, neutral: int, decisive: int) -> int:
        left = neutral
        for parts in self.of_auction, self.of_hand:
            for part in parts:
                topics = part.left_to_ask(at)
                if topics == decisive:
                    return decisive
                if topics != neutral:
                    left = max(left, 0) | topics
        return left


class AllOf(Junction):
    """Every part holds."""

    def __init__(self, *parts: Predicate) -> None:
        super().__init__(*parts)
        for part in parts:
            if (self.wanted ^ part.wanted) & self.screen & part.screen:
                # No signature has the sign of its first word set.
                self.screen = self.wanted = 1 << 63
                break
            self.screen, self.wanted = self.screen | part.screen, self.wanted | part.wanted
        self.of_auction = tuple([part for part in self.of_auction if not part.is_screen])
        self.is_screen = not self.of_auction and not self.of_hand

    def true_at(self, at: AuctionFacts) -> bool:
        if at.signature & self.screen != self.wanted:
            return False
        for part in self.of_auction:
            if not part.true_at(at):
                return False
        return True

    def holds(self, hand: HandKey, at: AuctionFacts) -> bool:
        if not self.fixed and not self.true_at(at):
            return False
        for part in self.of_hand:
            if not part.holds(hand, at):
                return False
        return True

    def meeting(self, cells: Cells, at: AuctionFacts, hands: int, way: Way | None) -> Cells:
        if self.fixed and (way is None or not self.topics & way.topics):
            return cells & self.bounds[hands]
        if not self.true_at(at):
            return 0
        for part in self.of_hand:
            cells = part.meeting(cells, at, hands, way)
            if not cells:
                break
        return cells

    def allows(self, honour: Honour, value: int, at: AuctionFacts) -> bool:
        for part in self.of_hand:
            if not part.allows(honour, value, at):
                return False
        return self.true_at(at)

    def left_to_ask(self, at: AuctionFacts) -> int:
        if self.fixed:
            return self.topics
        if at.signature & self.screen != self.wanted:
            return FAILS
        return self._left_of_parts(at, HOLDS, FAILS)

    def possible_anywhere(self, cells: Cells) -> Cells:
        return reduce(lambda left, part: part.possible_anywhere(left), self.parts, cells)

    def _bounds(self) -> tuple[Cells, Cells]:
        some, every = zip(*[part.bounds for part in self.of_hand], strict=True)
        return reduce(and_, some), reduce(and_, every)

    def _opposite(self) -> Predicate:
        return any_of(part.opposite for part in self.parts)


class AnyOf(Junction):
    """Some part holds."""

    #: The parts that test one bit of the signature each, and the values with which they all fail.
    _tested: Wide
    _failing: Wide

    def __init__(self, *parts: Predicate) -> None:
        super().__init__(*parts)
        # Its screen is what every part's has in common.
        wanted = parts[0].wanted
        self.screen = reduce(and_, [part.screen & ~(part.wanted ^ wanted) for part in parts])
        self.wanted = wanted & self.screen
        self._tested = self._failing = 0
        others = []
        for part in self.of_auction:
            if part.is_screen and part.screen.bit_count() == 1 and not part.screen & self._tested:
                self._tested |= part.screen
                self._failing |= part.screen ^ part.wanted
            else:
                others.append(part)
        self.of_auction = tuple(others)

    def true_at(self, at: AuctionFacts) -> bool:
        if at.signature & self._tested != self._failing:
            return True
        for part in self.of_auction:
            if part.true_at(at):
                return True
        return False

    def holds(self, hand: HandKey, at: AuctionFacts) -> bool:
        if self.true_at(at):
            return True
        for part in self.of_hand:
            if part.holds(hand, at):
                return True
        return False

    def meeting(self, cells: Cells, at: AuctionFacts, hands: int, way: Way | None) -> Cells:
        if self.fixed and (way is None or not self.topics & way.topics):
            return cells & self.bounds[hands]
        if self.true_at(at):
            return cells
        found = 0
        for part in self.of_hand:
            found |= part.meeting(cells, at, hands, way)
        return found

    def allows(self, honour: Honour, value: int, at: AuctionFacts) -> bool:
        for part in self.of_hand:
            if part.allows(honour, value, at):
                return True
        return self.true_at(at)

    def left_to_ask(self, at: AuctionFacts) -> int:
        if self.fixed:
            return self.topics
        if at.signature & self._tested != self._failing:
            return HOLDS
        return self._left_of_parts(at, FAILS, HOLDS)

    def possible_anywhere(self, cells: Cells) -> Cells:
        return reduce(or_, [part.possible_anywhere(cells) for part in self.parts])

    def _bounds(self) -> tuple[Cells, Cells]:
        some, every = zip(*[part.bounds for part in self.of_hand], strict=True)
        return reduce(or_, some), reduce(or_, every)

    def _opposite(self) -> Predicate:
        return all_of(part.opposite for part in self.parts)


def all_of(parts: Iterable[Predicate]) -> Predicate:
    """The conjunction of the parts, in its simplest form."""
    return _joined(parts, AllOf, neutral=ALWAYS, decisive=NEVER)


def any_of(parts: Iterable[Predicate]) -> Predicate:
    """The disjunction of the parts, in its simplest form."""
    return _joined(parts, AnyOf, neutral=NEVER, decisive=ALWAYS)


def _joined(
    parts: Iterable[Predicate], kind: type[Junction], *, neutral: Predicate, decisive: Predicate
) -> Predicate:
    kept: list[Predicate] = []
    for part in parts:
        if part is decisive:
            return decisive
        if type(part) is kind and not part.mask:
            kept += part.parts
        elif part is not neutral:
            kept.append(part)
    if len(kept) <= 1:
        return kept[0] if kept else neutral
    return shared(kind, *dict.fromkeys(kept))


def simplified(test: Predicate, at: AuctionFacts) -> Predicate:
    """What is left of a condition once the plain facts are known, for a person to read."""
    if test.fixed:
        return test
    if isinstance(test, Junction):
        join = all_of if isinstance(test, AllOf) else any_of
        return join(simplified(part, at) for part in test.parts)
    if isinstance(test, AtLeastMoving) and test.fact.is_plain(at):
        filled_in = Amount(test.amount.read(at), test.amount.hand)
        return not_negative(filled_in, strictly=test.strictly)
    return {HOLDS: ALWAYS, FAILS: NEVER}.get(test.left_to_ask(at), test)
