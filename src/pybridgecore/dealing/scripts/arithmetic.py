"""A script's arithmetic, which is C's on 32 bits, in terms of the dealer's conditions.

Sums stay plain sums, which the dealer can see through, unless they could overflow.
"""

from __future__ import annotations

from contextlib import suppress
from itertools import product

from pybridgecore.bidding.language.amounts import LARGEST, Amount, public
from pybridgecore.bidding.language.choices import Choice
from pybridgecore.bidding.language.facts import Fact, shared
from pybridgecore.bidding.language.junctions import all_of, any_of
from pybridgecore.bidding.language.predicates import ALWAYS, NEVER, Predicate, not_negative
from pybridgecore.dealing.conditions.facts import Bounded, Held, Operation, parts_of
from pybridgecore.dealing.conditions.tables import most_by_shape
from pybridgecore.errors import ParseError
from pybridgecore.kernels.dealer.evaluate import MINUS, PLUS, QUOTIENT, REMAINDER, TIMES, calculate

#: A condition, or a number. Either serves as the other.
Value = Predicate | Amount

#: Building a sum, an ``and`` or an ``or`` takes time for each of its terms.
MAX_TERMS = 200_000

_OPERATIONS = {"+": PLUS, "-": MINUS, "*": TIMES, "/": QUOTIENT, "%": REMAINDER}
_LEAST, _MOST = -(2**31), 2**31 - 1


class Arithmetic:
    """Builds the values of one script."""

    def __init__(self) -> None:
        self._terms = 0
        self._bounds: dict[Fact, tuple[float, float]] = {}
        self._truths: dict[Fact, Predicate] = {}

    def number(self, value: Value) -> Amount:
        """A condition counts as 1 or 0."""
        return value if isinstance(value, Amount) else self._choice(value, Amount(1), Amount(0))

    def truth(self, value: Value) -> Predicate:
        """A number holds unless it is 0."""
        if isinstance(value, Predicate):
            return value
        if not value.constant and len(value.public) == 1:
            (fact,) = value.public
            if isinstance(fact, Choice):
                if fact not in self._truths:
                    sides = self.truth(fact.yes), self.truth(fact.no)
                    self._truths[fact] = self._either(fact.test, *sides)
                return self._truths[fact]
        return self._compared("!=", value, Amount())

    def joined(self, parts: list[Value], *, every: bool) -> Predicate:
        """That every part holds, or else that one does."""
        test = (all_of if every else any_of)([*map(self.truth, parts)])
        self._spend(len([*parts_of(test)]))
        return test

    def choice(self, test: Value, yes: Value, no: Value) -> Value:
        """``test ? yes : no``."""
        if isinstance(yes, Predicate) and isinstance(no, Predicate):
            return self._either(self.truth(test), yes, no)
        return self._choice(self.truth(test), self.number(yes), self.number(no))

    def apply(self, operator: str, left: Value, right: Value) -> Value:
        """A comparison, or one of the five operations."""
        a, b = self.number(left), self.number(right)
        self._spend(len(a.public) + len(b.public))
        if operator in _OPERATIONS:
            return self._calculated(_OPERATIONS[operator], a, b)
        return self._compared(operator, a, b)

    def _either(self, test: Predicate, yes: Predicate, no: Predicate) -> Predicate:
        ways = [self.joined([*way], every=True) for way in ((test, yes), (test.opposite, no))]
        return self.joined([*ways], every=False)

    def _choice(self, test: Predicate, yes: Amount, no: Amount) -> Amount:
        if test is ALWAYS or test is NEVER:
            return yes if test is ALWAYS else no
        self._spend(len(yes.public) + len(no.public))
        return public(shared(Choice, test, self._small(yes).key, self._small(no).key))

    def _compared(self, operator: str, a: Amount, b: Amount) -> Predicate:
        try:
            excess = a.plus(b, -1)
        except ParseError:
            excess = self._sealed(PLUS, a, Amount()).plus(self._sealed(PLUS, b, Amount()), -1)
        strictly = "=" not in operator or operator == "!="
        signs = {"<": [-1], ">": [1]}.get(operator[0], [1, -1])
        parts = [self._not_negative(excess.times(sign), strictly) for sign in signs]
        return any_of(parts) if strictly else all_of(parts)

    def _not_negative(self, amount: Amount, strictly: bool) -> Predicate:
        least, most = self._range(amount)
        if least >= strictly or most < strictly:
            return ALWAYS if least >= strictly else NEVER
        return not_negative(amount, strictly=strictly)

    def _calculated(self, code: int, a: Amount, b: Amount) -> Amount:
        if a.is_constant and b.is_constant:
            return Amount(calculate(code, int(a.constant), int(b.constant)))
        # An amount refuses large weights.
        with suppress(ParseError):
            if (plain := _plain_sum(code, a, b)) is not None and _fits(*self._range(plain)):
                return plain
        return self._sealed(code, a, b)

    def _small(self, amount: Amount) -> Amount:
        """The same number, in a form that can be negated."""
        return amount if abs(amount.constant) <= LARGEST else self._sealed(PLUS, amount, Amount())

    def _sealed(self, code: int, a: Amount, b: Amount) -> Amount:
        """An operation as one fact, for the kernel to work out."""
        (low, high), (least, most) = self._range(a), self._range(b)
        if code == REMAINDER:
            largest = max(-least, most, 1) - 1
            ends = [-largest * (low < 0), largest]
        elif code == QUOTIENT:
            ends = [int(x / y) for x, y in product((low, high), (least, most)) if least > 0]
            ends = ends or [low, high, -low, -high]
        elif code == TIMES:
            ends = [x * y for x, y in product((low, high), (least, most))]
        else:
            ends = [low + least, high + most] if code == PLUS else [low - most, high - least]
        bounds = (min(ends), max(ends)) if _fits(min(ends), max(ends)) else (_LEAST, _MOST)
        return public(shared(Operation, code, a.key, b.key, *bounds))

    def _range(self, amount: Amount) -> tuple[float, float]:
        """Limits within which it must lie."""
        least = most = amount.constant
        for fact, weight in amount.public.items():
            if fact not in self._bounds:
                self._bounds[fact] = self._range_of(fact)
            ends = [weight * end for end in self._bounds[fact]]
            least, most = least + min(ends), most + max(ends)
        return least, most

    def _range_of(self, fact: Fact) -> tuple[float, float]:
        if isinstance(fact, Choice):
            ends = [*self._range(fact.yes), *self._range(fact.no)]
            return min(ends), max(ends)
        if isinstance(fact, Held):
            below, above = (int(most_by_shape(fact.what, sign).max()) for sign in (-1, 1))
            return -below, above
        assert isinstance(fact, Bounded)
        return fact.least, fact.most

    def _spend(self, terms: int) -> None:
        self._terms += terms
        if self._terms > MAX_TERMS:
            raise ParseError(f"the script's sums and conditions come to over {MAX_TERMS:,} terms")


def _plain_sum(code: int, a: Amount, b: Amount) -> Amount | None:
    if code in (PLUS, MINUS):
        return a.plus(b, 1 if code == PLUS else -1)
    if code == TIMES and (a.is_constant or b.is_constant):
        return b.times(a.constant) if a.is_constant else a.times(b.constant)
    return None


def _fits(least: float, most: float) -> bool:
    return least >= _LEAST and most <= _MOST
