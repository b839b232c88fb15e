"""Numbers that depend on a test: ``a if test else b``, ``max(a, b)``, a test counted as 1 or 0."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from itertools import product

from pybridgecore.bidding.forgetting import forgettable
from pybridgecore.bidding.handsets.projection import Projection, hands_in
from pybridgecore.bidding.handsets.sums import EVERY
from pybridgecore.bidding.language.amounts import Amount, AmountKey, public
from pybridgecore.bidding.language.facts import AuctionFacts, Fact, reach, shared
from pybridgecore.bidding.language.junctions import AllOf, all_of, any_of
from pybridgecore.bidding.language.predicates import ALWAYS, HOLDS, NEVER, Predicate, not_negative
from pybridgecore.errors import ParseError

MAX_CASES = 64
MAX_TESTS = 20_000
_IN_TURN = 4

#: A number, as its value in each of some cases. Every hand falls in exactly one.
Cases = tuple[tuple[Predicate, Amount], ...]


class Choice(Fact):
    """One of two amounts, by a test of the auction."""

    test: Predicate
    _if_so: Fact
    _if_not: Fact

    def __init__(self, test: Predicate, yes: AmountKey, no: AmountKey) -> None:
        self.test, self.yes, self.no = test, Amount.of(yes), Amount.of(no)
        self.mask, self.effort, self.size = reach([test, *self.yes.public, *self.no.public])
        self._if_so, self._if_not = self.yes.as_fact(), self.no.as_fact()

    @forgettable
    @lru_cache(maxsize=512)  # noqa: B019 - many rules read it at one point, and then no more
    def read(self, at: AuctionFacts) -> float:
        return (self._if_so if self.test.true_at(at) else self._if_not).read(at)

    def is_plain(self, at: AuctionFacts) -> bool:
        verdict = self.test.left_to_ask(at)
        return verdict < 0 and (self._if_so if verdict == HOLDS else self._if_not).is_plain(at)


class Share(Fact):
    """Of the hands that a seat has shown, the share that surely meet a condition on the hand."""

    _seat: int
    _test: Predicate

    def __init__(self, seat: int, test: Predicate) -> None:
        self._seat, self._test, self.size = seat, test, test.size

    def read(self, at: AuctionFacts) -> float:
        return self._of(at.seats[self._seat].shown)

    @lru_cache(maxsize=2048)  # noqa: B019 - one limit for all shares
    def _of(self, shown: Projection) -> float:
        meeting = shown.cells & self._test.bounds[EVERY]
        if not meeting or meeting == shown.cells:
            return meeting == shown.cells
        return hands_in(meeting) / shown.hands


def _chosen(test: Predicate, yes: Amount, no: Amount) -> Amount:
    if test is ALWAYS or test is NEVER:
        return yes if test is ALWAYS else no
    return public(shared(Choice, test, yes.key, no.key))


def simply(amount: Amount) -> Cases:
    """A number that has one case."""
    return ((ALWAYS, amount),)


def either(test: Predicate, yes: Cases, no: Cases) -> Cases:
    """``yes if test else no``."""
    if len(yes) == len(no) == 1 and not (test.terms or yes[0][1].hand or no[0][1].hand):
        return simply(_chosen(limited(test), yes[0][1], no[0][1]))
    sides = ((test, yes), (test.opposite, no))
    return _merged([(all_of([way, case]), value) for way, cases in sides for case, value in cases])


def combined(first: Cases, second: Cases, combine: Callable[[Amount, Amount], Cases]) -> Cases:
    """What two numbers give, in each case of both."""
    if len(first) == len(second) == 1:
        return combine(first[0][1], second[0][1])
    return _merged(
        [
            (all_of([one, other, case]), value)
            for (one, a), (other, b) in product(first, second)
            for case, value in combine(a, b)
        ]
    )


def larger(a: Amount, b: Amount) -> Cases:
    """``max(a, b)``."""
    return either(not_negative(a.plus(b, -1), strictly=False), simply(a), simply(b))


def smaller(a: Amount, b: Amount) -> Cases:
    """``min(a, b)``."""
    return either(not_negative(b.plus(a, -1), strictly=False), simply(a), simply(b))


def extreme(numbers: Sequence[Cases], pick: Callable[[Amount, Amount], Cases]) -> Cases:
    """The largest or the smallest. Each step doubles the tests, so a long list goes by halves."""
    if len(numbers) > _IN_TURN:
        half = len(numbers) // 2
        numbers = extreme(numbers[:half], pick), extreme(numbers[half:], pick)
    return reduce(lambda a, b: combined(a, b, pick), numbers)


def by_case(tests: Sequence[tuple[Predicate, Predicate]]) -> Predicate:
    """That the test for the case in hand holds. Cases that begin alike are tested together."""
    alike: dict[Predicate, list[tuple[Predicate, Predicate]]] = {}
    for case, test in tests:
        first, *rest = case.parts if isinstance(case, AllOf) else (case,)
        alike.setdefault(first, []).append((all_of(rest), test))
    if list(alike) == [ALWAYS]:
        return any_of([test for _, test in tests])
    return any_of([all_of([first, by_case(rest)]) for first, rest in alike.items()])


def limited(test: Predicate) -> Predicate:
    """The test, unless its cases have multiplied beyond reason."""
    if test.size > MAX_TESTS:
        raise ParseError(f"its cases come to more than the limit of {MAX_TESTS:,} tests")
    return test


def _merged(cases: list[tuple[Predicate, Amount]]) -> Cases:
    by_value: dict[AmountKey, list[Predicate]] = {}
    for case, value in cases:
        if case is not NEVER:
            by_value.setdefault(value.key, []).append(case)
    if len(by_value) > MAX_CASES:
        raise ParseError(f"a number may depend on the hand in at most {MAX_CASES} ways")
    if len(by_value) == 1:
        return simply(Amount.of(*by_value))
    return tuple((limited(any_of(ways)), Amount.of(key)) for key, ways in by_value.items())
