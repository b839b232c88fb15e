"""A place with its suits settled, and those of its rules that are in force."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from pybridgecore.bidding.auction.options import Book, Offer, Option, Setting
from pybridgecore.bidding.files.schema import Kind, Order, Place, Rule
from pybridgecore.bidding.language import signature as plain
from pybridgecore.bidding.language.calls import LAST_BID
from pybridgecore.bidding.language.compiler import Scope
from pybridgecore.bidding.language.facts import AuctionFacts
from pybridgecore.bidding.language.notation import (
    Binding,
    CallSpec,
    bindings,
    strain_named,
    variables_among,
)
from pybridgecore.bidding.language.predicates import ALWAYS, NEVER, Predicate
from pybridgecore.bidding.language.sentences import names_in_gaps
from pybridgecore.bidding.language.syntax import names_in
from pybridgecore.kernels.bits import lowest
from pybridgecore.kernels.records import Given, Wide, lazy, remembered

#: The kinds of rule that the computer only reads.
_READINGS = (Kind.EXPLAIN_ONLY, Kind.NO_AGREEMENT)
_OUR_CALLS = sum(
    field.of(seat).mask
    for field in (plain.CALL, plain.JUST_SAID, plain.EVER_SAID)
    for seat in (plain.ME, plain.PARTNER)
)
#: Every call, a bit each.
ANY_CALL = (2 << LAST_BID) - 1


class Row(Given):
    """A rule with its suits settled. Its call depends on the room that is left."""

    #: The rule's number in its table.
    number: int
    #: By room, the legal calls that it makes, a bit each.
    calls: Sequence[int]
    #: The screen of its ``when``, if that is the same at every level.
    screen: Wide
    wanted: Wide

    def __init__(self, block: Setting, home: str, rule: Rule, binding: Binding) -> None:
        self._source = block, home, rule, binding
        self.number, spec = block.book.number_of(f"{home}.{rule.id}"), CallSpec.parse(rule.call)
        self.calls = spec.by_room(strain_named(spec.strain, binding))
        by_level = "level" in names_in(rule.when)
        self.when = ALWAYS if by_level else block.book.language.public(rule.when, Scope(binding))
        self.screen, self.wanted = self.when.screen, self.when.wanted

    @remembered
    def option(self, call: int) -> Option:
        """The rule as it makes one of its calls."""
        return Option(*self._source, call)


class Block(Given):
    """A place with the suits of its own variables settled."""

    screen: Wide
    wanted: Wide
    when: Predicate
    rank: int
    anchored: bool
    knows_the_calls: bool
    is_final: bool
    #: Whether it has a say in the computer's choice, in readings, and in bars.
    chooses: bool
    explains: bool
    bars: bool

    def __init__(self, rank: int, places: Sequence[Place], binding: Binding, book: Book) -> None:
        """``places`` is the place itself, and then any whose rules it reuses."""
        self.rank, self.place, self.binding, self.book = rank, places[0], binding, book
        self.anchored = bool(self.place.auction or self.place.follows)
        self.when = book.language.public(self.place.when, Scope(binding))
        self.screen, self.wanted = self.when.screen, self.when.wanted
        self.knows_the_calls = self.anchored or bool(self.when.mask & _OUR_CALLS)
        self.rules = [(place.id, rule) for place in places for rule in place.rule]
        kinds = {rule.kind for _, rule in self.rules}
        self.is_final = self.place.final
        self.chooses = self.is_final or Kind.CHOSEN in kinds
        self.explains = not kinds.isdisjoint(_READINGS)
        self.bars = Kind.BARRED in kinds

    @lazy
    def chosen(self) -> Sequence[Row]:
        """The rules that the computer tries."""
        return self._rows(Kind.CHOSEN)

    @lazy
    def readings(self) -> Sequence[Row]:
        """The rules that explain a call, but never choose it."""
        return self._rows(*_READINGS)

    @lazy
    def barred(self) -> Sequence[Row]:
        """The rules that bar a call."""
        return self._rows(Kind.BARRED)

    def _rows(self, *kinds: Kind) -> list[Row]:
        rows = [
            Row(self, home, rule, binding)
            for home, rule in self.rules
            if rule.kind in kinds
            for binding in bindings(self.binding, _variables(rule), upward=rule.order is Order.UP)
        ]
        return [row for row in rows if row.when is not NEVER]


@lru_cache(maxsize=4096)
def _variables(rule: Rule) -> frozenset[str]:
    names = names_in_gaps(rule.text).union(*map(names_in, (rule.when, rule.hand, rule.status_when)))
    return variables_among({CallSpec.parse(rule.call).strain, rule.agrees, *names})


def in_force(rows: Sequence[Row], at: AuctionFacts, room: int, calls: int) -> list[Offer]:
    """Those of some rules that can make one of some calls here, and whose ``when`` holds."""
    found, signature = list[Offer](), at.signature
    for row in rows:
        legal = row.calls[room] & calls
        if legal and signature & row.screen == row.wanted:
            while legal:
                option = row.option(lowest(legal))
                if option.when.true_at(at):
                    found.append(option.offer)
                legal &= legal - 1
    return found
