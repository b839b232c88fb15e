"""The numbers in a condition."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from pybridgecore.bidding.handsets.terms import Term
from pybridgecore.bidding.language.facts import AuctionFacts, Fact, Total, shared
from pybridgecore.errors import ParseError

LARGEST = 100_000
#: Weights are scaled to whole numbers, so finely that rounding a third decides no comparison.
SCALE = 10**9

_Key = TypeVar("_Key")


class Amount(NamedTuple):
    """A constant, plus weighted terms of the hand, plus weighted facts of the auction."""

    constant: float = 0
    hand: Mapping[Term, float] = {}
    public: Mapping[Fact, float] = {}
    yes_or_no: bool = False

    @property
    def is_constant(self) -> bool:
        """Whether the value is known before any call is made."""
        return not self.hand and not self.public

    @property
    def key(self) -> AmountKey:
        """The same in a form that can be hashed."""
        return self.constant, tuple(self.hand.items()), tuple(self.public.items())

    @staticmethod
    def of(key: AmountKey) -> Amount:
        """The amount that has this key."""
        return Amount(key[0], dict(key[1]), dict(key[2]))

    def plus(self, other: Amount, weight: float = 1) -> Amount:
        """This amount with ``weight`` times another added."""
        total = Amount(
            self.constant + weight * other.constant,
            _added(self.hand, other.hand, weight),
            _added(self.public, other.public, weight),
        )
        if max(map(abs, (total.constant, *total.hand.values(), *total.public.values()))) > LARGEST:
            raise ParseError(f"a number is beyond the limit of {LARGEST:,}")
        return total

    def times(self, weight: float) -> Amount:
        """This amount multiplied."""
        return Amount().plus(self, weight)

    def read(self, at: AuctionFacts) -> float:
        """The value at a point of an auction, leaving out any terms of the hand."""
        return self.as_fact().read(at)

    def as_fact(self) -> Fact:
        """The constant and the facts as one."""
        return shared(Total, self.constant, *self.public.items())

    def moving_part(self) -> tuple[Fact, float]:
        """The facts as one, with its weight."""
        (first, weight), *others = self.public.items()
        return (self._replace(constant=0).as_fact(), 1) if others else (first, weight)


AmountKey = tuple[float, tuple[tuple[Term, float], ...], tuple[tuple[Fact, float], ...]]


def public(fact: Fact, yes_or_no: bool = False) -> Amount:
    """A fact as an amount."""
    return Amount(public={fact: 1}, yes_or_no=yes_or_no)


def _added(
    base: Mapping[_Key, float], more: Mapping[_Key, float], weight: float
) -> Mapping[_Key, float]:
    if not more:
        return base
    total = dict(base)
    for key, value in more.items():
        total[key] = total.get(key, 0) + weight * value
    return {key: value for key, value in total.items() if round(value * SCALE)}
