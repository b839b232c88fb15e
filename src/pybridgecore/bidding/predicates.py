"""Compiled conditions. Each can test one hand and narrow a set of cells."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from pybridgecore.bidding.terms import HandKey, Sum, Term

if TYPE_CHECKING:
    from pybridgecore.bidding.situation import Situation

#: Something that everyone at the table knows. Yes and no are 1 and 0.
Public = Callable[["Situation"], float]


class Predicate(ABC):
    """A condition on a hand at some point of an auction."""

    __slots__ = ()

    @abstractmethod
    def holds(self, hand: HandKey, at: Situation) -> bool:
        """Whether the hand meets the condition."""

    @abstractmethod
    def possible(self, cells: int, at: Situation) -> int:
        """Those of the cells in which some hand may meet the condition."""

    @abstractmethod
    def certain(self, cells: int, at: Situation) -> int:
        """Those of the cells in which every hand meets the condition."""

    @abstractmethod
    def allows(self, term: Term, value: int, at: Situation) -> bool:
        """False when the condition says outright that the term cannot have this value."""


class Known(Predicate):
    """A condition that does not depend on the hand."""

    __slots__ = ("test",)

    def __init__(self, test: Public) -> None:
        self.test = test

    def holds(self, hand: HandKey, at: Situation) -> bool:
        return bool(self.test(at))

    def possible(self, cells: int, at: Situation) -> int:
        return cells if self.test(at) else 0

    certain = possible

    def allows(self, term: Term, value: int, at: Situation) -> bool:
        return bool(self.test(at))


ALWAYS = Known(lambda _: True)
NEVER = Known(lambda _: False)


class AtLeast(Predicate):
    """A sum of the hand's terms reaches a target, which the auction may move."""

    __slots__ = ("moving", "target", "total")

    def __init__(self, total: Sum, target: int, moving: Callable[[Situation], int] | None) -> None:
        self.total = total
        self.target = target
        self.moving = moving

    def holds(self, hand: HandKey, at: Situation) -> bool:
        return self.total.value(hand) >= (self.moving(at) if self.moving else self.target)

    def possible(self, cells: int, at: Situation) -> int:
        return cells & self.total.reaching(self.moving(at) if self.moving else self.target)[0]

    def certain(self, cells: int, at: Situation) -> int:
        return cells & self.total.reaching(self.moving(at) if self.moving else self.target)[1]

    def allows(self, term: Term, value: int, at: Situation) -> bool:
        (first, weight), *others = self.total.weights
        if others or first != term:
            return True
        return weight * value >= (self.moving(at) if self.moving else self.target)


class AllOf(Predicate):
    """Every part holds."""

    __slots__ = ("parts",)

    def __init__(self, parts: tuple[Predicate, ...]) -> None:
        self.parts = parts

    def holds(self, hand: HandKey, at: Situation) -> bool:
        for part in self.parts:  # noqa: SIM110 - the bidder's inner loop: a generator is slower
            if not part.holds(hand, at):
                return False
        return True

    def possible(self, cells: int, at: Situation) -> int:
        for part in self.parts:
            if not (cells := part.possible(cells, at)):
                break
        return cells

    def certain(self, cells: int, at: Situation) -> int:
        for part in self.parts:
            if not (cells := part.certain(cells, at)):
                break
        return cells

    def allows(self, term: Term, value: int, at: Situation) -> bool:
        return all(part.allows(term, value, at) for part in self.parts)


class AnyOf(Predicate):
    """Some part holds."""

    __slots__ = ("parts",)

    def __init__(self, parts: tuple[Predicate, ...]) -> None:
        self.parts = parts

    def holds(self, hand: HandKey, at: Situation) -> bool:
        for part in self.parts:  # noqa: SIM110 - as in AllOf
            if part.holds(hand, at):
                return True
        return False

    def possible(self, cells: int, at: Situation) -> int:
        found = 0
        for part in self.parts:
            if (more := part.possible(cells, at)) is cells:
                return cells
            found |= more
        return found

    def certain(self, cells: int, at: Situation) -> int:
        found = 0
        for part in self.parts:
            if (more := part.certain(cells, at)) is cells:
                return cells
            found |= more
        return found

    def allows(self, term: Term, value: int, at: Situation) -> bool:
        return any(part.allows(term, value, at) for part in self.parts)


def all_of(parts: Iterable[Predicate]) -> Predicate:
    """The conjunction of the parts, in its simplest form."""
    return _joined(parts, AllOf, _every, neutral=ALWAYS, decisive=NEVER)


def any_of(parts: Iterable[Predicate]) -> Predicate:
    """The disjunction of the parts, in its simplest form."""
    return _joined(parts, AnyOf, _some, neutral=NEVER, decisive=ALWAYS)


def _every(tests: Sequence[Public]) -> Public:
    # Guards are run for every new auction, so each takes one call for up to three parts.
    if len(tests) == 2:
        first, second = tests
        return lambda at: first(at) and second(at)
    first, second, *others = tests
    rest = others[0] if len(others) == 1 else _every(others)
    return lambda at: first(at) and second(at) and rest(at)


def _some(tests: Sequence[Public]) -> Public:
    if len(tests) == 2:
        first, second = tests
        return lambda at: first(at) or second(at)
    first, second, *others = tests
    rest = others[0] if len(others) == 1 else _some(others)
    return lambda at: first(at) or second(at) or rest(at)


def _joined(
    parts: Iterable[Predicate],
    kind: type[AllOf | AnyOf],
    link: Callable[[Sequence[Public]], Public],
    *,
    neutral: Known,
    decisive: Known,
) -> Predicate:
    kept: list[Predicate] = []
    for part in parts:
        if isinstance(part, AllOf | AnyOf) and type(part) is kind:
            kept.extend(part.parts)
        elif part is not neutral:
            kept.append(part)
    if decisive in kept:
        return decisive
    if len(kept) <= 1:
        return kept[0] if kept else neutral
    tests = [part.test for part in kept if isinstance(part, Known)]
    return kind(tuple(kept)) if len(tests) < len(kept) else Known(link(tests))
