"""A place's rules with their suits and calls settled, ready to be tried."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Protocol

from pybridgecore.bidding.files.schema import FORCES, Kind, Order, Place, Rule, Status
from pybridgecore.bidding.language.calls import PASS, level_of
from pybridgecore.bidding.language.compiler import Language, Scope
from pybridgecore.bidding.language.facts import AuctionFacts
from pybridgecore.bidding.language.names import tag_label
from pybridgecore.bidding.language.notation import (
    Binding,
    CallSpec,
    Room,
    bindings,
    strain_named,
    variables_among,
)
from pybridgecore.bidding.language.predicates import NEVER, Predicate
from pybridgecore.bidding.language.sentences import Sentence, names_in_gaps
from pybridgecore.bidding.language.signature import ME
from pybridgecore.bidding.language.syntax import names_in
from pybridgecore.bidding.lazy import lazy


class Turn(AuctionFacts, Protocol):
    """A point in an auction, as a rulebook needs it."""

    #: The calls from the opening bid on.
    calls: tuple[int, ...]
    room: Room
    #: Whether partner's call is forcing and the opponent has not released this player.
    forced: bool
    #: The rules behind partner's last call, which places may follow.
    followed: Sequence[Option]

    def would_force(self, call: int, status: Status) -> bool:
        """Whether a call with this status would oblige partner to bid."""


class Option:
    """A rule with its suits and its call settled."""

    def __init__(self, block: Block, home: str, rule: Rule, binding: Binding, call: int) -> None:
        self.id = f"{home}.{rule.id}"
        self.block = block
        self.rule = rule
        self.binding = binding
        self.call = call
        self._scope = Scope(binding, level_of(call))
        # Rules that are alike in this agree on forcing and artificial wherever they meet.
        self.manner = rule.artificial, rule.status in FORCES and (rule.status, rule.status_when)
        self.when = block.language.public(rule.when, self._scope)
        self._rows: dict[tuple[Predicate, Predicate], Row] = {}
        #: The ids and tags by which conditions and ``follows`` know the call.
        self.labels: tuple[str, ...] = tuple(map(tag_label, rule.tags))
        # A plain pass has no labels, so that most passes, half of all calls, need not be read.
        if call != PASS or rule.artificial or rule.status in FORCES:
            self.labels += (self.id, *dict.fromkeys((home, block.place.id)))
        elif self.id in block.followed_passes:
            self.labels += (self.id,)

    @lazy
    def hand(self) -> Predicate:
        """What the hand must hold."""
        return self.block.language.condition(self.rule.hand, self._scope)

    def row(self, when: Predicate, hand: Predicate) -> Row:
        """The rule with its conditions simplified. Points share it, which saves much memory."""
        found = self._rows.get((when, hand))
        if found is None:
            found = self._rows[when, hand] = when, self.call, (self, hand)
        return found

    @lazy
    def _status_applies(self) -> Predicate:
        return self.block.language.public(self.rule.status_when, self._scope)

    def status(self, at: AuctionFacts) -> Status:
        """What the rule asks of partner at this point."""
        lapsed = self.rule.status_when and not self._status_applies.true_at(at)
        return Status.NON_FORCING if lapsed else self.rule.status

    def shuts_out(self, later: Option, at: Turn) -> bool:
        """Whether this rule keeps a later one from making the same call.

        A call cannot be both artificial and natural, or both forcing and not. But a natural rule
        that the seat's earlier calls rule out has no claim on it.
        """
        if self.rule.artificial == later.rule.artificial:
            forces = at.would_force(self.call, self.status(at))
            if forces == at.would_force(self.call, later.status(at)):
                return False
        if self.rule.artificial:
            return True
        return bool(self.hand.given(at.signature).possible(at.seats[ME].shown.cells, at))

    @lazy
    def sentence(self) -> Sentence:
        """What the call says."""
        return Sentence(self.rule.text, self.block.language, self._scope)


_READINGS = frozenset({Kind.EXPLAIN_ONLY, Kind.NO_AGREEMENT})

#: A rule that is in force, with what it asks of the hand at that point.
Offer = tuple[Option, Predicate]
#: A rule that may be in force: what is left of its ``when``, its call, and the offer.
Row = tuple[Predicate, int, Offer]
_ROWS_KEPT = 512


class Rows(dict[int, tuple[Row, ...]]):
    """Some rules, simplified for each pattern of the bits of a signature that they read."""

    def __init__(self, options: Sequence[Option]) -> None:
        self.options = options
        self.mask = 0
        for option in options:
            self.mask |= option.when.mask | option.hand.mask

    def __missing__(self, bits: int) -> tuple[Row, ...]:
        if len(self) >= _ROWS_KEPT:
            self.clear()
        rows = []
        for option in self.options:
            when, hand = option.when, option.hand
            if (left := when.forms[bits & when.mask]) is not NEVER:
                rows.append(option.row(left, hand.forms[bits & hand.mask]))
        found = self[bits] = tuple(rows)
        return found


class Block:
    """A place with the suits of its own variables settled."""

    def __init__(
        self,
        rank: int,
        places: Sequence[Place],
        binding: Binding,
        language: Language,
        followed_passes: frozenset[str],
    ) -> None:
        """``places`` is the place itself, and then any whose rules it reuses."""
        self.rank = rank
        self.place = places[0]
        #: Whether an auction or a call leads to it, and not only a condition.
        self.anchored = bool(self.place.auction or self.place.follows)
        self.binding = binding
        self.language = language
        self.followed_passes = followed_passes
        self.when = language.public(self.place.when, Scope(binding))
        self.rules = [(place.id, rule) for place in places for rule in place.rule]
        kinds = {rule.kind for _, rule in self.rules}
        self.chooses = self.place.final or Kind.CHOSEN in kinds
        self.explains = bool(kinds & _READINGS)
        self.bars = Kind.BARRED in kinds
        self._options: dict[tuple[int, int], Option] = {}
        self._legal: dict[tuple[Room, bool], Rows] = {}
        self._alike: dict[tuple[Option, ...], Rows] = {}
        self._barred: dict[Room, Rows] = {}

    @lazy
    def _rows(self) -> list[tuple[str, Rule, CallSpec, Binding]]:
        rows = []
        for home, rule in self.rules:
            call = CallSpec.parse(rule.call)
            conditions = map(names_in, (rule.when, rule.hand, rule.status_when))
            names = names_in_gaps(rule.text).union(*conditions)
            variables = variables_among({call.strain, rule.agrees, *names})
            for binding in bindings(self.binding, variables, upward=rule.order is Order.UP):
                rows.append((home, rule, call, binding))
        return rows

    def legal(self, room: Room, chosen: bool) -> Rows:
        """The rules whose calls are legal: those that the computer chooses, or only reads."""
        found = self._legal.get((room, chosen))
        if found is None:
            kinds = {Kind.CHOSEN} if chosen else _READINGS
            found = self._legal[room, chosen] = self._of_kinds(room, kinds)
        return found

    def barred(self, room: Room) -> Rows:
        """The rules that bar a legal call."""
        if room not in self._barred:
            self._barred[room] = self._of_kinds(room, {Kind.BARRED})
        return self._barred[room]

    def _of_kinds(self, room: Room, kinds: Collection[Kind]) -> Rows:
        options = [
            self._option(row, call)
            for row, (_, rule, spec, binding) in enumerate(self._rows)
            if rule.kind in kinds
            for call in spec.calls(strain_named(spec.strain, binding), room)
        ]
        left = tuple([option for option in options if option.when is not NEVER])
        if left not in self._alike:
            self._alike[left] = Rows(left)
        return self._alike[left]

    def _option(self, row: int, call: int) -> Option:
        if (row, call) not in self._options:
            home, rule, _, binding = self._rows[row]
            self._options[row, call] = Option(self, home, rule, binding, call)
        return self._options[row, call]
