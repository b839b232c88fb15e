"""Numbers that everyone at the table knows, and what a point in an auction must offer for them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import count
from typing import Any, Protocol, TypeVar
from weakref import WeakValueDictionary

from pybridgecore.bidding.handsets.projection import Projection
from pybridgecore.bidding.handsets.terms import Term
from pybridgecore.bidding.language.signature import Field


class Honours(Protocol):
    """What a seat's calls say of particular cards."""

    def stated(self, term: Term) -> tuple[int, ...]:
        """The values of a term that the rules behind each call do not rule out outright."""

    def values(self, term: Term) -> tuple[int, ...]:
        """The values that a term can have, allowing for the rules that the calls denied."""


class SeatFacts(Protocol):
    """What the signature cannot hold about a seat."""

    @property
    def shown(self) -> Projection:
        """The hands that fit its calls."""

    @property
    def honours(self) -> Honours:
        """What they say of particular cards."""

    @property
    def off_table(self) -> bool:
        """Whether its last call has no agreement."""


class AuctionFacts(Protocol):
    """A point in an auction, as conditions read it."""

    @property
    def signature(self) -> int:
        """The plain facts."""

    @property
    def seats(self) -> tuple[SeatFacts, ...]:
        """The player to call, partner, and the left-hand and right-hand opponents."""

    @property
    def memory(self) -> dict[int, float]:
        """The numbers already worked out here."""


_Node = TypeVar("_Node")
_nodes: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()


def shared(kind: Callable[..., _Node], *parts: Hashable) -> _Node:
    """The one ``kind(*parts)``, so that all its users share whatever it has worked out."""
    node: _Node | None = _nodes.get((kind, parts))
    if node is None:
        node = _nodes[kind, parts] = kind(*parts)
    return node


class Fact(ABC):
    """A number that follows from the calls. Yes and no are 1 and 0."""

    #: The bits of the signature that it reads.
    mask = 0
    #: Whose sets of hands it reads besides; ELSEWHERE stands for anything else.
    sources: frozenset[int] = frozenset()
    #: How many facts and tests it is made of.
    size = 1

    @abstractmethod
    def read(self, at: AuctionFacts) -> float:
        """Its value at a point of an auction."""

    def given(self, signature: int) -> tuple[float, Mapping[Fact, float]]:
        """What is left once the signature is known: a constant, and weights of other facts."""
        return 0, {self: 1}


ELSEWHERE = -1
_numbers = count()


class Plain(Fact):
    """A field of the signature or, with ``equal_to``, whether the field has that value."""

    def __init__(self, field: Field, equal_to: int | None = None) -> None:
        self.field, self.equal_to, self.mask = field, equal_to, field.mask

    def read(self, at: AuctionFacts) -> float:
        return self.given(at.signature)[0]

    def given(self, signature: int) -> tuple[float, Mapping[Fact, float]]:
        value = self.field.value_in(signature)
        return value if self.equal_to is None else value == self.equal_to, {}


class OfHands(Fact):
    """A range or an average of the hands that a seat has shown."""

    def __init__(self, seat: int, measure: Callable[[Projection, int], float], suit: int) -> None:
        self.seat, self.measure, self.suit = seat, measure, suit
        self.sources = frozenset({seat})

    def read(self, at: AuctionFacts) -> float:
        return self.measure(at.seats[self.seat].shown, self.suit)


class OfSeat(Fact):
    """Anything else that a seat's calls say."""

    sources = frozenset({ELSEWHERE})

    def __init__(self, seat: int, measure: Callable[[SeatFacts, int], float], suit: int) -> None:
        self.seat, self.measure, self.suit = seat, measure, suit

    def read(self, at: AuctionFacts) -> float:
        return self.measure(at.seats[self.seat], self.suit)


class Derived(Fact):
    """A fact made of others, which is remembered with the set of hands or the point behind it."""

    def __init__(self, mask: int, sources: frozenset[int], size: int) -> None:
        self.mask, self.sources, self.size = mask, sources, size
        # Memories that hold only numbers cost the garbage collector nothing.
        self._number = next(_numbers)
        self._seat = min(sources) if len(sources) == 1 and not mask else ELSEWHERE

    @abstractmethod
    def work_out(self, at: AuctionFacts) -> float:
        """Its value, afresh."""

    def read(self, at: AuctionFacts) -> float:
        memory = at.memory if self._seat == ELSEWHERE else at.seats[self._seat].shown.memory
        value = memory.get(self._number)
        if value is None:
            value = memory[self._number] = self.work_out(at)
        return value


class Total(Derived):
    """A weighted sum of facts."""

    def __init__(self, *parts: tuple[Fact, float]) -> None:
        super().__init__(*reach([fact for fact, _ in parts]))
        self.parts = parts

    def work_out(self, at: AuctionFacts) -> float:
        total = 0.0
        for fact, weight in self.parts:
            total += weight * fact.read(at)
        return total


class Reads(Protocol):
    """A fact or a condition."""

    mask: int
    sources: frozenset[int]
    size: int


def reach(parts: Iterable[Reads]) -> tuple[int, frozenset[int], int]:
    """The mask, the sources and the size of something made of these parts."""
    mask, sources, size = 0, frozenset[int](), 1
    for part in parts:
        mask, sources, size = mask | part.mask, sources | part.sources, size + part.size
    return mask, sources, size
