"""Numbers that everyone at the table knows, and what a point in an auction must offer for them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Protocol, TypeVar
from weakref import WeakValueDictionary

from pybridgecore.bidding.handsets.projection import Projection
from pybridgecore.bidding.handsets.sums import Sum
from pybridgecore.bidding.handsets.suppositions import Honour
from pybridgecore.bidding.language import signature as plain
from pybridgecore.bidding.language.signature import Field
from pybridgecore.kernels.bits import highest, lowest
from pybridgecore.kernels.records import Given, Record, Wide, widened


class Honours(Protocol):
    """What a seat's calls say of particular cards. A set of values has a bit for each."""

    def not_ruled_out(self, honour: Honour) -> int:
        """The values that the rules behind each call do not rule out outright."""

    def possible(self, honour: Honour) -> int:
        """The values that are possible, allowing for the rules that the calls denied."""


class SeatFacts(Protocol):
    """What a seat's calls say."""

    #: Its two words of a signature.
    latest: int
    lasting: int

    @property
    def shown(self) -> Projection:
        """The hands that fit its calls."""

    @property
    def honours(self) -> Honours:
        """What they say of particular cards."""

    @property
    def off_table(self) -> bool:
        """Whether its last call has no agreement."""

    def said(self, label: int) -> bool:
        """Whether its last call carries a label."""

    def has_said(self, label: int) -> bool:
        """Whether any of its calls does."""


#: The player to call, partner, and the left-hand and right-hand opponents.
Seats = tuple[SeatFacts, SeatFacts, SeatFacts, SeatFacts]


class AuctionFacts(Record):
    """A point in an auction, as conditions read it."""

    seats: Seats
    #: The plain facts, word by word and as one number.
    words: Sequence[int]
    signature: Wide

    def __init__(self, auction: int, seats: Seats) -> None:
        self._know(auction, seats)

    def _know(self, auction: int, seats: Seats) -> None:
        words = list[int]()
        words.append(auction)
        for seat in seats:
            words.append(seat.latest)
        for seat in seats:
            words.append(seat.lasting)
        self.seats, self.words, self.signature = seats, words, widened(words)


_Node = TypeVar("_Node")
_nodes: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()


def shared(kind: Callable[..., _Node], *parts: Hashable) -> _Node:
    """The one ``kind(*parts)``, so that all its users share whatever it has worked out."""
    node: _Node | None = _nodes.get(key := (kind, *parts))
    if node is None:
        node = _nodes[key] = kind(*parts)
    return node


#: What it takes to know a fact, the least work first.
FROM_SIGNATURE, FROM_HANDS, FROM_HONOURS = 1, 2, 3


class Fact(Given):
    """A number that follows from the calls. Yes and no are 1 and 0."""

    #: The bits of the signature that it reads.
    mask = 0
    effort = FROM_HANDS
    #: How many facts and tests it is made of.
    size = 1

    def read(self, at: AuctionFacts) -> float:
        """Its value at a point of an auction."""
        raise NotImplementedError

    def is_plain(self, at: AuctionFacts) -> bool:
        """Whether the calls settle it here, with no look at the hands that they show."""
        return False


class Plain(Fact):
    """A field of the signature or, with ``equal_to``, whether the field has that value."""

    effort = FROM_SIGNATURE
    field: Field
    _equal_to: int

    def __init__(self, field: Field, equal_to: int = -1) -> None:
        self.field, self._equal_to, self.mask = field, equal_to, field.mask

    def read(self, at: AuctionFacts) -> float:
        return self.when_field_is(self.field.value_in(at.words[self.field.word]))

    def when_field_is(self, value: int) -> float:
        """Its value, given the field's."""
        return value if self._equal_to < 0 else value == self._equal_to

    def is_plain(self, at: AuctionFacts) -> bool:
        return True


class Said(Fact):
    """Whether a seat's last call carries a rule's id or a tag; or, with ``ever``, any of them."""

    effort = FROM_SIGNATURE
    trace: Field
    _seat: int
    _label: int
    _ever: bool

    def __init__(self, seat: int, label: str, ever: bool) -> None:
        self.trace = plain.trace_of(label, plain.EVER_SAID if ever else plain.JUST_SAID).of(seat)
        self._seat, self._label, self._ever = seat, plain.label_number(label), ever
        self.mask = self.trace.mask

    def read(self, at: AuctionFacts) -> float:
        if not self.trace.value_in(at.words[self.trace.word]):
            return 0
        seat = at.seats[self._seat]
        return seat.has_said(self._label) if self._ever else seat.said(self._label)

    def is_plain(self, at: AuctionFacts) -> bool:
        return True


class Most(Fact):
    """The most that a sum comes to, over the hands that a seat has shown."""

    _seat: int
    _total: Sum

    def __init__(self, seat: int, total: Sum) -> None:
        self._seat, self._total = seat, total

    def read(self, at: AuctionFacts) -> float:
        return at.seats[self._seat].shown.most(self._total)


class Likely(Fact):
    """One of the averages of the hands that a seat has shown."""

    _seat: int
    _average: int

    def __init__(self, seat: int, average: int) -> None:
        self._seat, self._average = seat, average

    def read(self, at: AuctionFacts) -> float:
        return at.seats[self._seat].shown.averages[self._average]


class OffTable(Fact):
    """Whether a seat's last call has no agreement."""

    _seat: int

    def __init__(self, seat: int) -> None:
        self._seat = seat

    def read(self, at: AuctionFacts) -> float:
        return at.seats[self._seat].off_table


class OfHonours(Fact):
    """The least or the most that a seat can have of an honour, or has ``stated`` outright."""

    effort = FROM_HONOURS
    _seat: int
    _honour: Honour
    _most: bool
    _stated: bool

    def __init__(self, seat: int, honour: Honour, most: bool, stated: bool) -> None:
        self._seat, self._honour, self._most, self._stated = seat, honour, most, stated

    def read(self, at: AuctionFacts) -> float:
        shown = at.seats[self._seat].honours
        values = shown.not_ruled_out(self._honour) if self._stated else shown.possible(self._honour)
        return highest(values) if self._most else lowest(values)


class Total(Fact):
    """A constant, and a weighted sum of facts."""

    _constant: float
    _parts: Sequence[tuple[Fact, float]]

    def __init__(self, constant: float, *parts: tuple[Fact, float]) -> None:
        self.mask, self.effort, self.size = reach([fact for fact, _ in parts])
        self._constant, self._parts = constant, parts

    def read(self, at: AuctionFacts) -> float:
        total = self._constant
        for fact, weight in self._parts:
            total += weight * fact.read(at)
        return total

    def is_plain(self, at: AuctionFacts) -> bool:
        for fact, _ in self._parts:
            if not fact.is_plain(at):
                return False
        return True


class Reads(Protocol):
    """A fact or a condition."""

    mask: int
    effort: int
    size: int


def reach(parts: Iterable[Reads]) -> tuple[int, int, int]:
    """The mask, the effort and the size of something made of these parts."""
    mask, effort, size = 0, 0, 1
    for part in parts:
        mask, effort, size = mask | part.mask, max(effort, part.effort), size + part.size
    return mask, effort, size
