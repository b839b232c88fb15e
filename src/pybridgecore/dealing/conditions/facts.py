"""The numbers that a condition can ask of a deal.

A condition is a graph of the bidding language's comparisons, junctions and choices over these
facts. Equal parts are one node, so the graph is no larger than the text, however names are reused.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from weakref import WeakKeyDictionary

import attrs

from pybridgecore.bidding.handsets.terms import Term
from pybridgecore.bidding.language.amounts import Amount, AmountKey, public
from pybridgecore.bidding.language.choices import Choice
from pybridgecore.bidding.language.facts import Fact, shared
from pybridgecore.bidding.language.junctions import AllOf, Junction
from pybridgecore.bidding.language.predicates import Known, Predicate
from pybridgecore.game import Card
from pybridgecore.game.hand import HAND_SIZE

Node = Predicate | Fact

#: How deep a graph may be, so that no walk over it runs out of stack.
MAX_DEPTH = 100


@attrs.frozen
class Worth:
    """What a suit is worth, or all four: by a scale from the ace down, or a named evaluator."""

    scale: tuple[int, ...] | str
    suit: int | None = None


@attrs.frozen
class Shapes:
    """Whether a hand has one of some shapes."""

    marks: bytes
    """1 or 0 for each shape."""


Measure = Term | Card | Worth | Shapes


class Held(Fact):
    """A measure of one seat's hand. That of a card is whether the seat has it."""

    def __init__(self, seat: int, what: Measure) -> None:
        self.seat, self.what = seat, what


class Bounded(Fact):
    """A number of which the dealer can foresee only the least and the most."""

    least: float
    most: float


class Tricks(Bounded):
    """What a declarer takes in a strain, double dummy."""

    least, most = 0, HAND_SIZE

    def __init__(self, declarer: int, strain: int) -> None:
        self.declarer, self.strain = declarer, strain


class Chance(Bounded):
    """A random whole number, drawn anew for each deal. Those of different ``number`` differ."""

    BITS = 53
    least, most = 0, 2**BITS - 1

    def __init__(self, number: int) -> None:
        self.number = number


class Operation(Bounded):
    """Arithmetic that is not a plain sum: one of the operations of the kernel's `calculate`."""

    def __init__(self, code: int, a: AmountKey, b: AmountKey, least: float, most: float) -> None:
        self.code, self.a, self.b = code, Amount.of(a), Amount.of(b)
        self.least, self.most = least, most


def held(seat: int, what: Measure, *, yes_or_no: bool = False) -> Amount:
    """A measure of a seat's hand, as an amount."""
    return public(shared(Held, seat, what), yes_or_no)


def cccc(seat: int) -> Amount:
    """Kaplan and Rubens's count of a hand, in hundredths of a point."""
    flat = held(seat, Term("shape", "4-3-3-3"))
    return Amount(-100).plus(held(seat, Worth("cccc"))).plus(flat, 50)


def parts_of(node: Node) -> Iterable[Node]:
    """The nodes that one is made of."""
    if isinstance(node, Junction):
        return node.parts
    if isinstance(node, Known):
        return node.amount.public
    if isinstance(node, Choice):
        return [node.test, *node.yes.public, *node.no.public]
    if isinstance(node, Operation):
        return [*node.a.public, *node.b.public]
    return ()


def nodes_in(*roots: Node) -> list[Node]:
    """Every node under the roots, once, and after its own parts."""
    found: dict[Node, None] = {}
    waiting = [(root, False) for root in reversed(roots)]
    while waiting:
        node, is_ready = waiting.pop()
        if is_ready:
            found[node] = None
        elif node not in found:
            waiting += [(node, True), *((part, False) for part in parts_of(node))]
    return list(found)


_depths: WeakKeyDictionary[Node, int] = WeakKeyDictionary()


def depth_of(node: Node) -> int:
    """How many nodes lie on the longest way down from one."""
    if node not in _depths:
        _depths[node] = 1 + max(map(depth_of, parts_of(node)), default=0)
    return _depths[node]


def seats_by_node(test: Predicate) -> dict[Node, frozenset[int]]:
    """For each node of a condition, the indexes of the seats whose hands it measures."""
    seats: dict[Node, frozenset[int]] = {}
    for node in nodes_in(test):
        own = frozenset([node.seat] if isinstance(node, Held) else [])
        seats[node] = own.union(*(seats[part] for part in parts_of(node)))
    return seats


def conjuncts(test: Predicate) -> tuple[Predicate, ...]:
    """The parts that must all hold."""
    return test.parts if isinstance(test, AllOf) else (test,)


def cards_required(test: Predicate) -> Iterator[tuple[int, Card]]:
    """The seats and cards without which a condition plainly fails."""
    for part in conjuncts(test):
        if isinstance(part, Known) and len(part.amount.public) == 1 and part.needed > 0:
            (fact,) = part.amount.public
            if isinstance(fact, Held) and isinstance(fact.what, Card):
                yield fact.seat, fact.what
