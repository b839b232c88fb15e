"""Conditions as data. Each can test the auction, test one hand, and narrow a set of cells."""

from __future__ import annotations

from functools import lru_cache
from math import ceil, gcd
from typing import Any

from pybridgecore.bidding.handsets.cells import Cells, all_cells
from pybridgecore.bidding.handsets.sums import EVERY, SOME, Sum, Way, Weights, sum_of
from pybridgecore.bidding.handsets.suppositions import Honour
from pybridgecore.bidding.handsets.terms import HandKey, Term
from pybridgecore.bidding.language.amounts import SCALE, Amount, AmountKey
from pybridgecore.bidding.language.facts import AuctionFacts, Fact, Plain, Said, reach, shared
from pybridgecore.kernels.records import Given, Wide, lazy

# Far below any difference that a table can express, and far above rounding error.
_SLACK = 1e-7
# Beyond any sum over a hand, and within a word.
_FARTHEST_TARGET = 2.0**62
#: What `Predicate.left_to_ask` gives when the plain facts leave nothing.
HOLDS, FAILS = -1, -2


@lru_cache(maxsize=4096)
def _one_copy(members: frozenset[Any]) -> frozenset[Any]:
    """Tens of thousands of conditions have few sets between them."""
    return members


class Predicate(Given):
    """A condition on a hand at some point of an auction.

    The methods here are those of a condition on the auction alone.
    """

    #: It fails unless these bits of the signature have the wanted values.
    screen: Wide
    wanted: Wide
    #: Whether it is the same at every point of every auction.
    fixed: bool
    #: The topics of the honours that it asks about.
    topics: int

    def __init__(self, mask: int, effort: int, size: int, terms: frozenset[Term]) -> None:
        self.mask, self.effort, self.size = mask, effort, size
        #: What it asks about the hand: nothing, if it is a condition on the auction alone.
        self.terms: frozenset[Term] = _one_copy(terms)
        self.fixed = not effort
        self.screen = self.wanted = self.topics = 0
        #: Whether it asks nothing but what its screen does.
        self.is_screen = False

    def true_at(self, at: AuctionFacts) -> bool:
        """Whether a condition on the auction alone holds."""
        raise NotImplementedError

    def holds(self, hand: HandKey, at: AuctionFacts) -> bool:
        """Whether the hand meets the condition."""
        return self.true_at(at)

    def possible(self, cells: Cells, at: AuctionFacts) -> Cells:
        """Those of the cells in which some hand may meet the condition."""
        return self.meeting(cells, at, SOME, None)

    def certain(self, cells: Cells, at: AuctionFacts) -> Cells:
        """Those of the cells in which every hand meets the condition."""
        return self.meeting(cells, at, EVERY, None)

    def meeting(self, cells: Cells, at: AuctionFacts, hands: int, way: Way | None) -> Cells:
        """Those of the cells in which SOME or EVERY hand meets it, supposing a way if given."""
        return cells if self.true_at(at) else 0

    def allows(self, honour: Honour, value: int, at: AuctionFacts) -> bool:
        """False when the condition says outright that the honour cannot have this value."""
        return self.true_at(at)

    def left_to_ask(self, at: AuctionFacts) -> int:
        """The topics that it still asks about once the plain facts are known; or HOLDS or FAILS."""
        return HOLDS if self.true_at(at) else FAILS

    def possible_anywhere(self, cells: Cells) -> Cells:
        """Those of the cells that some auction may let meet the condition."""
        return 0 if self is NEVER else cells

    @lazy
    def bounds(self) -> tuple[Cells, Cells]:
        """For a fixed condition, the cells in which SOME and EVERY hand meets it."""
        return self._bounds()

    def _bounds(self) -> tuple[Cells, Cells]:
        return (0, 0) if self is NEVER else (all_cells(), all_cells())

    @lazy
    def opposite(self) -> Predicate:
        """The condition that this one fails."""
        return self._opposite()

    def _opposite(self) -> Predicate:
        raise NotImplementedError


class _Settled(Predicate):
    _truth: bool

    def __init__(self, truth: bool) -> None:
        super().__init__(0, 0, 1, frozenset())
        self._truth = truth

    def true_at(self, at: AuctionFacts) -> bool:
        return self._truth

    def _opposite(self) -> Predicate:
        return NEVER if self._truth else ALWAYS


ALWAYS: Predicate = _Settled(True)
NEVER: Predicate = _Settled(False)


class _Comparison(Predicate):
    """An amount is at least zero, or ``strictly`` above it."""

    needed: float

    def __init__(self, amount: AmountKey, strictly: bool) -> None:
        self._key, self.strictly = amount, strictly
        constant, hand, public, _ = self.amount
        super().__init__(*reach(public), frozenset(hand))
        self.needed = (_SLACK if strictly else -_SLACK) - constant

    @property
    def amount(self) -> Amount:
        """What is compared with zero."""
        return Amount.of(self._key)

    def _opposite(self) -> Predicate:
        return not_negative(self.amount.times(-1), strictly=not self.strictly)


class Known(_Comparison):
    """A comparison that does not depend on the hand."""

    _fact: Fact
    _weight: float

    def __init__(self, amount: AmountKey, strictly: bool) -> None:
        super().__init__(amount, strictly)
        self._fact, self._weight = self.amount.moving_part()
        if isinstance(self._fact, Said) and self.needed > 0:
            self.screen = self.wanted = self._fact.trace.mask

    def true_at(self, at: AuctionFacts) -> bool:
        return self._weight * self._fact.read(at) >= self.needed

    def left_to_ask(self, at: AuctionFacts) -> int:
        if not self._fact.is_plain(at):
            return 0
        return HOLDS if self.true_at(at) else FAILS


class _KnownOfField(Known):
    """A comparison of one field of the signature, worked out beforehand for each of its values."""

    _word: int
    _shift: int
    _ones: int
    _passing: int

    def __init__(self, amount: AmountKey, strictly: bool) -> None:
        super().__init__(amount, strictly)
        fact = self._fact
        assert isinstance(fact, Plain)
        self._word, self._shift, width = fact.field
        self._ones, values = (1 << width) - 1, range(min(1 << width, 63))
        passing = [v for v in values if self._weight * fact.when_field_is(v) >= self.needed]
        self._passing = sum(1 << value for value in passing)
        if passing:
            # The screen is the bits on which all the passing values agree.
            agreed = self._ones
            for value in passing:
                agreed &= ~(value ^ passing[0])
            self.screen, self.wanted = map(fact.field.in_signature, (agreed, passing[0] & agreed))
            self.is_screen = len(passing) == 1 << width - agreed.bit_count()

    def true_at(self, at: AuctionFacts) -> bool:
        return self._passing >> (at.words[self._word] >> self._shift & self._ones) & 1 == 1


class AtLeast(_Comparison):
    """A sum of the hand's terms reaches a target."""

    total: Sum
    _target: int

    def __init__(self, amount: AmountKey, strictly: bool) -> None:
        super().__init__(amount, strictly)
        weights, self._factor = _whole_weights(amount[1])
        self.total = sum_of(weights, ())
        self.topics = self.total.topics
        self._target = ceil(self.needed * self._factor)

    def target(self, at: AuctionFacts) -> int:
        """What the sum must reach."""
        return self._target

    def holds(self, hand: HandKey, at: AuctionFacts) -> bool:
        return self.total.value(hand) >= self.target(at)

    def meeting(self, cells: Cells, at: AuctionFacts, hands: int, way: Way | None) -> Cells:
        if way is None or not self.topics & way.topics:
            return cells & self.total.reaching(self.target(at), hands)
        needed = self.target(at) - self.total.settled(way)
        return cells & self.total.left_open(way).reaching(needed, hands)

    def allows(self, honour: Honour, value: int, at: AuctionFacts) -> bool:
        weight = self.total.weight_if_only(honour.term_number)
        return not weight or weight * value >= self.target(at)

    def left_to_ask(self, at: AuctionFacts) -> int:
        return self.topics

    def possible_anywhere(self, cells: Cells) -> Cells:
        return cells & self.bounds[SOME] if self.fixed else cells

    def _bounds(self) -> tuple[Cells, Cells]:
        return self.total.reaching(self._target, SOME), self.total.reaching(self._target, EVERY)


class AtLeastMoving(AtLeast):
    """The same, with a target that the auction moves."""

    fact: Fact
    _start: float
    _step: float

    def __init__(self, amount: AmountKey, strictly: bool) -> None:
        super().__init__(amount, strictly)
        self.fact, weight = self.amount.moving_part()
        self._start, self._step = self.needed * self._factor, weight * self._factor

    def target(self, at: AuctionFacts) -> int:
        target = self._start - self._step * self.fact.read(at)
        if not -_FARTHEST_TARGET < target < _FARTHEST_TARGET:
            target = -_FARTHEST_TARGET if target < 0 else _FARTHEST_TARGET
        return ceil(target)


@lru_cache(maxsize=2048)
def _whole_weights(terms: tuple[tuple[Term, float], ...]) -> tuple[Weights, float]:
    """The least whole weights in these proportions, and the factor that gives them."""
    scaled = {term: round(weight * SCALE) for term, weight in terms}
    unit = gcd(*scaled.values())
    return tuple((term, scaled[term] // unit) for term in sorted(scaled, key=repr)), SCALE / unit


def not_negative(amount: Amount, *, strictly: bool) -> Predicate:
    """The condition that an amount is at least zero, or ``strictly`` above it."""
    if amount.hand:
        return shared(AtLeastMoving if amount.public else AtLeast, amount.key, strictly)
    if amount.public:
        one_field = len(amount.public) == 1 and isinstance(next(iter(amount.public)), Plain)
        return shared(_KnownOfField if one_field else Known, amount.key, strictly)
    return ALWAYS if amount.constant >= (_SLACK if strictly else -_SLACK) else NEVER
