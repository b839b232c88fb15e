"""A rule with its suits and its call settled, ready to be tried."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from pybridgecore.bidding.files.schema import FORCES, Place, Rule, Status
from pybridgecore.bidding.language.calls import PASS, level_of
from pybridgecore.bidding.language.compiler import Language, Scope
from pybridgecore.bidding.language.facts import AuctionFacts
from pybridgecore.bidding.language.names import tag_label
from pybridgecore.bidding.language.notation import Binding, Room
from pybridgecore.bidding.language.predicates import Predicate
from pybridgecore.bidding.language.sentences import Sentence
from pybridgecore.bidding.language.signature import ME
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


class Setting(Protocol):
    """The place in which a rule is tried."""

    rank: int
    place: Place
    language: Language
    #: What is left of the place's ``when``, once its suits are settled.
    when: Predicate
    #: Whether an auction or a call leads to it, and not only a condition.
    anchored: bool
    followed_passes: frozenset[str]


class Option:
    """A rule with its suits and its call settled."""

    def __init__(self, block: Setting, home: str, rule: Rule, binding: Binding, call: int) -> None:
        self.id = f"{home}.{rule.id}"
        self.block = block
        self.rule = rule
        self.binding = binding
        self.call = call
        self._scope = Scope(binding, level_of(call))
        # Rules that are alike in this agree on forcing and artificial wherever they meet.
        self.manner = rule.artificial, rule.status in FORCES and (rule.status, rule.status_when)
        self.plain = not any(self.manner)
        self.when = block.language.public(rule.when, self._scope)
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


#: A rule that is in force, with what it asks of the hand at that point.
Offer = tuple[Option, Predicate]
