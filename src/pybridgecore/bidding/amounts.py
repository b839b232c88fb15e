"""The numbers in a condition while it is compiled, and the comparisons made from them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from math import ceil, gcd
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from pybridgecore.bidding.predicates import ALWAYS, NEVER, AtLeast, Known, Predicate, Public
from pybridgecore.bidding.terms import Term, sum_of
from pybridgecore.errors import ParseError

if TYPE_CHECKING:
    from pybridgecore.bidding.situation import Situation

LARGEST = 100_000
# Weights count to three decimal places, so that sums over a hand are whole numbers.
_SCALE = 1000
# Far below any difference that a table can express, and far above rounding error.
_SLACK = 1e-7

_Key = TypeVar("_Key")


class Amount(NamedTuple):
    """A constant, plus weighted terms of the hand, plus weighted facts of the auction."""

    constant: float = 0
    hand: Mapping[Term, float] = {}
    public: Mapping[Public, float] = {}
    yes_or_no: bool = False

    @property
    def is_constant(self) -> bool:
        """Whether the value is known before any call is made."""
        return not self.hand and not self.public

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

    def reader(self) -> Public:
        """The function that gives the value, leaving out any terms of the hand."""
        constant, parts = self.constant, list(self.public.items())
        if not parts:
            return lambda _: constant
        if len(parts) == 1:
            ((read, weight),) = parts
            return read if weight == 1 and not constant else lambda at: constant + weight * read(at)

        def total(at: Situation) -> float:
            value = constant
            for read, weight in parts:
                value += weight * read(at)
            return value

        return total


def _added(
    base: Mapping[_Key, float], more: Mapping[_Key, float], weight: float
) -> Mapping[_Key, float]:
    if not more:
        return base
    total = dict(base)
    for key, value in more.items():
        total[key] = total.get(key, 0) + weight * value
    return {key: value for key, value in total.items() if round(value * _SCALE)}


def not_negative(amount: Amount, *, strictly: bool) -> Predicate:
    """The condition that an amount is at least zero, or ``strictly`` above it."""
    margin = _SLACK if strictly else -_SLACK
    if amount.is_constant:
        return ALWAYS if amount.constant >= margin else NEVER
    if not amount.hand:
        return Known(_public_at_least(amount, margin))
    scaled = {term: round(weight * _SCALE) for term, weight in amount.hand.items()}
    unit = gcd(*scaled.values())
    total = sum_of(tuple((term, scaled[term] // unit) for term in sorted(scaled, key=repr)))
    factor = _SCALE / unit
    target = ceil((margin - amount.constant) * factor)
    return AtLeast(total, target, _target(amount, margin, factor) if amount.public else None)


def _public_at_least(amount: Amount, margin: float) -> Public:
    if len(amount.public) > 1:
        total = amount.reader()
        return lambda at: total(at) >= margin
    ((read, weight),) = amount.public.items()
    edge = (margin - amount.constant) / weight
    return (lambda at: read(at) >= edge) if weight > 0 else (lambda at: read(at) <= edge)


def _target(amount: Amount, margin: float, factor: float) -> Callable[[Situation], int]:
    start = (margin - amount.constant) * factor
    parts = [(read, weight * factor) for read, weight in amount.public.items()]
    if len(parts) == 1:
        ((only, only_weight),) = parts
        return lambda at: ceil(start - only_weight * only(at))

    def target(at: Situation) -> int:
        needed = start
        for read, weight in parts:
            needed -= weight * read(at)
        return ceil(needed)

    return target
