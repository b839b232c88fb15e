"""Conditions as data. Each can test one hand, narrow a set of cells, and simplify itself."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import lru_cache, reduce
from math import ceil, gcd
from operator import or_
from typing import Any

from pybridgecore.bidding.handsets.cells import all_cells, screen_of
from pybridgecore.bidding.handsets.sums import Supposed, Weights, sum_of
from pybridgecore.bidding.handsets.terms import HandKey, Term
from pybridgecore.bidding.language.amounts import SCALE, Amount, AmountKey
from pybridgecore.bidding.language.facts import AuctionFacts, reach, shared
from pybridgecore.bidding.lazy import Memo, lazy

# Far below any difference that a table can express, and far above rounding error.
_SLACK = 1e-7
FORMS_KEPT = 512
_SUPPOSITIONS_KEPT = 8192
# Which hands of a cell must meet a condition, as an index into what `Sum.reaching` gives.
_SOME, _EVERY = 0, 1
#: For a condition that does not look at one.
NO_HAND = HandKey(0, 0, ())


@lru_cache(maxsize=4096)
def _one_copy(members: frozenset[Any]) -> frozenset[Any]:
    """Tens of thousands of conditions have few sets between them."""
    return members


class Predicate(ABC):
    """A condition on a hand at some point of an auction."""

    def __init__(
        self, mask: int, sources: frozenset[int], size: int, terms: frozenset[Term]
    ) -> None:
        self.mask, self.sources, self.size = mask, _one_copy(sources), size
        #: What it asks about the hand: nothing, if it is a condition on the auction alone.
        self.terms: frozenset[Term] = _one_copy(terms)
        #: Whether it is the same at every point of every auction.
        self.fixed = not mask and not sources
        #: Its simplified forms, by the bits of the signature that it reads.
        self.forms: dict[int, Predicate] = Memo(self._simplified, FORMS_KEPT) if mask else {0: self}

    def given(self, signature: int) -> Predicate:
        """The same with the plain facts of the auction filled in."""
        return self.forms[signature & self.mask]

    def true_at(self, at: AuctionFacts) -> bool:
        """Whether a condition on the auction alone holds."""
        return self.forms[at.signature & self.mask].holds(NO_HAND, at)

    def may_hold(self, signature: int, known: int) -> bool:
        """False if the ``known`` bits of the signature are enough to rule the condition out."""
        return bool(self.mask & ~known) or self.given(signature) is not NEVER

    def possible_anywhere(self, cells: int) -> int:
        """Those of the cells that some auction may let meet the condition."""
        return 0 if self is NEVER else cells

    def supposing(self, supposed: Supposed) -> Predicate:
        """The same for hands of which something is supposed, to narrow cells with."""
        return self

    @lazy
    def screen(self) -> bytes:
        """The cells that some auction may let meet the condition, as bytes to look one up in."""
        return screen_of(self.possible_anywhere(all_cells()))

    @lazy
    def opposite(self) -> Predicate:
        """The condition that this one fails."""
        return self._opposite()

    @abstractmethod
    def _opposite(self) -> Predicate: ...

    def _simplified(self, signature: int) -> Predicate:
        return self

    @abstractmethod
    def holds(self, hand: HandKey, at: AuctionFacts) -> bool:
        """Whether the hand meets the condition."""

    def possible(self, cells: int, at: AuctionFacts) -> int:
        """Those of the cells in which some hand may meet the condition."""
        return self._meeting(cells, at, _SOME)

    def certain(self, cells: int, at: AuctionFacts) -> int:
        """Those of the cells in which every hand meets the condition."""
        return self._meeting(cells, at, _EVERY)

    def _meeting(self, cells: int, at: AuctionFacts, hands: int) -> int:
        return cells if self.holds(NO_HAND, at) else 0

    def allows(self, term: Term, value: int, at: AuctionFacts) -> bool:
        """False when the condition says outright that the term cannot have this value."""
        return self.holds(NO_HAND, at)


class _Settled(Predicate):
    def __init__(self, truth: bool) -> None:
        super().__init__(0, frozenset(), 1, frozenset())
        self._truth = truth

    def _opposite(self) -> Predicate:
        return NEVER if self._truth else ALWAYS

    def holds(self, hand: HandKey, at: AuctionFacts) -> bool:
        return self._truth


ALWAYS: Predicate = _Settled(True)
NEVER: Predicate = _Settled(False)


class _Comparison(Predicate):
    """An amount is at least zero, or ``strictly`` above it."""

    def __init__(self, amount: AmountKey, strictly: bool) -> None:
        self.amount, self.strictly = Amount.of(amount), strictly
        super().__init__(*reach(self.amount.public), frozenset(self.amount.hand))
        self.needed = (_SLACK if strictly else -_SLACK) - self.amount.constant

    def _opposite(self) -> Predicate:
        return not_negative(self.amount.times(-1), strictly=not self.strictly)

    def _simplified(self, signature: int) -> Predicate:
        return not_negative(self.amount.given(signature), strictly=self.strictly)


class Known(_Comparison):
    """A comparison that does not depend on the hand."""

    def __init__(self, amount: AmountKey, strictly: bool) -> None:
        super().__init__(amount, strictly)
        self._fact, self._weight = self.amount.moving_part()

    def holds(self, hand: HandKey, at: AuctionFacts) -> bool:
        return self._weight * self._fact.read(at) >= self.needed


class AtLeast(_Comparison):
    """A sum of the hand's terms reaches a target."""

    def __init__(self, amount: AmountKey, strictly: bool, supposed: Supposed = ()) -> None:
        super().__init__(amount, strictly)
        weights, self._factor = _whole_weights(amount[1])
        self.total = sum_of(weights, supposed)
        self._start = self.needed * self._factor
        self._target = ceil(self._start)

    @lazy
    def _bounds(self) -> tuple[int, int]:
        return self.total.reaching(self._target)

    def target(self, at: AuctionFacts) -> int:
        """What the sum must reach."""
        return self._target

    def possible_anywhere(self, cells: int) -> int:
        return cells & self._bounds[_SOME] if self.fixed else cells

    def supposing(self, supposed: Supposed) -> Predicate:
        suits = [suit for suit, _ in self.total.by_suit]
        if not any(term in self.terms or term.argument in suits for term, _ in supposed):
            return self
        return shared(type(self), self.amount.key, self.strictly, supposed)

    def holds(self, hand: HandKey, at: AuctionFacts) -> bool:
        total = self.total
        if total.by_suit:
            return total.value(hand) >= self._target
        return total.hcp_weight * hand[0] + total.by_shape[hand[1]] >= self._target

    def _meeting(self, cells: int, at: AuctionFacts, hands: int) -> int:
        return cells & self._bounds[hands]

    def allows(self, term: Term, value: int, at: AuctionFacts) -> bool:
        (first, weight), *others = self.total.weights
        return bool(others) or first != term or weight * value >= self.target(at)


class _AtLeastMoving(AtLeast):
    """The same, with a target that the auction moves."""

    def __init__(self, amount: AmountKey, strictly: bool, supposed: Supposed = ()) -> None:
        super().__init__(amount, strictly, supposed)
        self._fact, weight = self.amount.moving_part()
        self._step = weight * self._factor

    def target(self, at: AuctionFacts) -> int:
        return ceil(self._start - self._step * self._fact.read(at))

    def holds(self, hand: HandKey, at: AuctionFacts) -> bool:
        return self.total.value(hand) >= self._start - self._step * self._fact.read(at)

    def _meeting(self, cells: int, at: AuctionFacts, hands: int) -> int:
        return cells & self.total.reaching(self.target(at))[hands]


@lru_cache(maxsize=2048)
def _whole_weights(terms: tuple[tuple[Term, float], ...]) -> tuple[Weights, float]:
    """The least whole weights in these proportions, and the factor that gives them."""
    scaled = {term: round(weight * SCALE) for term, weight in terms}
    unit = gcd(*scaled.values())
    return tuple((term, scaled[term] // unit) for term in sorted(scaled, key=repr)), SCALE / unit


class _Joined(Predicate):
    def __init__(self, *parts: Predicate) -> None:
        super().__init__(*reach(parts), frozenset().union(*[part.terms for part in parts]))
        self.parts = parts
        self._bounds: tuple[int, int] | None = None

    @lru_cache(maxsize=_SUPPOSITIONS_KEPT)  # noqa: B019 - one limit for all conditions
    def supposing(self, supposed: Supposed) -> Predicate:
        return shared(type(self), *[part.supposing(supposed) for part in self.parts])

    @abstractmethod
    def _by_parts(self, cells: int, at: AuctionFacts, hands: int) -> int: ...

    def _meeting(self, cells: int, at: AuctionFacts, hands: int) -> int:
        if not self.fixed:
            return self._by_parts(cells, at, hands)
        if self._bounds is None:
            some, every = (self._by_parts(all_cells(), at, each) for each in (_SOME, _EVERY))
            self._bounds = some, some if every == some else every
        return cells & self._bounds[hands]


class AllOf(_Joined):
    """Every part holds."""

    def _opposite(self) -> Predicate:
        return any_of(part.opposite for part in self.parts)

    def _simplified(self, signature: int) -> Predicate:
        return all_of(part.forms[signature & part.mask] for part in self.parts)

    def possible_anywhere(self, cells: int) -> int:
        return reduce(lambda left, part: part.possible_anywhere(left), self.parts, cells)

    def may_hold(self, signature: int, known: int) -> bool:
        return all(part.may_hold(signature, known) for part in self.parts if part.mask & known)

    def holds(self, hand: HandKey, at: AuctionFacts) -> bool:
        for part in self.parts:  # noqa: SIM110 - the bidder's inner loop: a generator is slower
            if not part.holds(hand, at):
                return False
        return True

    def _by_parts(self, cells: int, at: AuctionFacts, hands: int) -> int:
        for part in self.parts:
            if not (cells := part._meeting(cells, at, hands)):
                break
        return cells

    def allows(self, term: Term, value: int, at: AuctionFacts) -> bool:
        return all(part.allows(term, value, at) for part in self.parts)


class AnyOf(_Joined):
    """Some part holds."""

    def _opposite(self) -> Predicate:
        return all_of(part.opposite for part in self.parts)

    def _simplified(self, signature: int) -> Predicate:
        return any_of(part.forms[signature & part.mask] for part in self.parts)

    def possible_anywhere(self, cells: int) -> int:
        return reduce(or_, [part.possible_anywhere(cells) for part in self.parts])

    def may_hold(self, signature: int, known: int) -> bool:
        return any(part.may_hold(signature, known) for part in self.parts)

    def holds(self, hand: HandKey, at: AuctionFacts) -> bool:
        for part in self.parts:  # noqa: SIM110 - as in AllOf
            if part.holds(hand, at):
                return True
        return False

    def _by_parts(self, cells: int, at: AuctionFacts, hands: int) -> int:
        found = 0
        for part in self.parts:
            if (more := part._meeting(cells, at, hands)) is cells:
                return cells
            found |= more
        return found

    def allows(self, term: Term, value: int, at: AuctionFacts) -> bool:
        return any(part.allows(term, value, at) for part in self.parts)


def not_negative(amount: Amount, *, strictly: bool) -> Predicate:
    """The condition that an amount is at least zero, or ``strictly`` above it."""
    if amount.hand:
        return shared(_AtLeastMoving if amount.public else AtLeast, amount.key, strictly)
    if amount.public:
        return shared(Known, amount.key, strictly)
    return ALWAYS if amount.constant >= (_SLACK if strictly else -_SLACK) else NEVER


def all_of(parts: Iterable[Predicate]) -> Predicate:
    """The conjunction of the parts, in its simplest form."""
    return _joined(parts, AllOf, neutral=ALWAYS, decisive=NEVER)


def any_of(parts: Iterable[Predicate]) -> Predicate:
    """The disjunction of the parts, in its simplest form."""
    return _joined(parts, AnyOf, neutral=NEVER, decisive=ALWAYS)


def _joined(
    parts: Iterable[Predicate], kind: type[_Joined], *, neutral: Predicate, decisive: Predicate
) -> Predicate:
    kept: list[Predicate] = []
    for part in parts:
        if part is decisive:
            return decisive
        # One that still reads the signature stays whole, to share its simplified forms.
        if type(part) is kind and not part.mask:
            kept += part.parts
        elif part is not neutral:
            kept.append(part)
    if len(kept) <= 1:
        return kept[0] if kept else neutral
    return shared(kind, *dict.fromkeys(kept))
