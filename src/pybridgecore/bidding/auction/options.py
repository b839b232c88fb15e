"""A rule with its suits and its call settled, ready to be tried."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from pybridgecore.bidding.files.schema import FORCES, Kind, Place, Rule, Status
from pybridgecore.bidding.language import signature as plain
from pybridgecore.bidding.language.calls import PASS, level_of
from pybridgecore.bidding.language.compiler import Language, Scope
from pybridgecore.bidding.language.facts import AuctionFacts
from pybridgecore.bidding.language.junctions import all_of
from pybridgecore.bidding.language.names import tag_label
from pybridgecore.bidding.language.notation import Binding, strain_named
from pybridgecore.bidding.language.predicates import ALWAYS, NEVER, Predicate
from pybridgecore.bidding.language.sentences import Sentence
from pybridgecore.bidding.language.stated_limits import Statement
from pybridgecore.kernels.records import Given, lazy, remembered

#: What `Option.agrees` holds for a rule that does not say.
AGREES_NOTHING_ITSELF = -1


class Book(Protocol):
    """What a rule needs of its whole table."""

    language: Language
    followed_passes: frozenset[str]

    def number_of(self, rule_id: str) -> int:
        """A rule's place among the table's ids."""

    def enrol(self, option: Option) -> int:
        """Give an option a number of its own."""

    def followers(self, labels: Sequence[str]) -> list[int]:
        """In order, the rank of each place that follows any of a call's ids and tags."""


class Setting(Protocol):
    """The place in which a rule is tried."""

    rank: int
    place: Place
    book: Book
    #: Whether an auction or a call leads to it, and not only a condition.
    anchored: bool
    #: Whether it knows what has been called, and is not just for any later round.
    knows_the_calls: bool


class Option(Given):
    """A rule with its suits and its call settled."""

    block: Setting
    call: int
    when: Predicate
    #: Whether its ``when`` can never hold with this call.
    is_off: bool
    kind: Kind
    artificial: bool
    #: The rule's number in its table, and its own among all that have been made of the table's.
    number: int
    serial: int
    #: Whether the rule has a ``hand``.
    is_selective: bool
    #: Rules with the same manner agree on forcing and artificial wherever they meet. It is 0 for
    #: a rule that is neither.
    manner: int
    #: The ids and tags by which conditions and ``follows`` know the call, as numbers; and the bits
    #: that they leave in the seat's two words of a signature.
    marks: Sequence[int]
    traces: tuple[int, int]
    #: Whether a place follows one of them, and whether a condition names one.
    is_followed: bool
    is_named: bool
    is_two_suiter: bool
    #: The suit that it agrees, as a set of one bit or none.
    agrees: int
    _status: Status
    _status_applies: Predicate

    def __init__(self, block: Setting, home: str, rule: Rule, binding: Binding, call: int) -> None:
        self.id, self.block, self.rule, self.binding = f"{home}.{rule.id}", block, rule, binding
        self._language, self._scope = block.book.language, Scope(binding, level_of(call))
        self.call, self.kind, self.artificial = call, rule.kind, rule.artificial
        self.number, self.serial = block.book.number_of(self.id), block.book.enrol(self)
        self.when = self._language.public(rule.when, self._scope)
        self.is_off = self.when is NEVER
        self.is_selective, self.is_two_suiter = bool(rule.hand), "two-suiter" in rule.tags
        self._status = rule.status
        self._status_applies = self._language.public(rule.status_when, self._scope)
        manner = rule.artificial, rule.status in FORCES and (rule.status, rule.status_when)
        self.manner = hash(manner) | 1 if any(manner) else 0
        self.agrees = AGREES_NOTHING_ITSELF
        if rule.agrees:
            suit = strain_named(rule.agrees, binding)
            self.agrees = 0 if suit is None else 1 << suit
        self._label(home, block.book)

    def _label(self, home: str, book: Book) -> None:
        self.labels: tuple[str, ...] = tuple(map(tag_label, self.rule.tags))
        # A plain pass has no labels, so that most passes, half of all calls, need not be read.
        if self.call != PASS or self.manner:
            self.labels += (self.id, *dict.fromkeys((home, self.block.place.id)))
        elif self.id in book.followed_passes:
            self.labels += (self.id,)
        self.is_named = not book.language.labels.isdisjoint(self.labels)
        self.marks = plain.label_numbers(self.labels)
        self.traces, self.is_followed = plain.traces(self.labels), bool(book.followers(self.labels))

    @lazy
    def offer(self) -> Offer:
        """The rule with all that it asks of the hand."""
        return Offer(self, self._language.condition(self.rule.hand, self._scope))

    def status(self, at: AuctionFacts) -> Status:
        """What the rule asks of partner at this point."""
        return self._status if self._status_applies.true_at(at) else Status.NON_FORCING

    @lazy
    def sentence(self) -> Sentence:
        """What the call says."""
        return Sentence(self.rule.text, self._language, self._scope)

    @lazy
    def statement(self) -> Statement:
        """The same, for its claims to be checked."""
        return Statement(self.sentence)


class Offer(Given):
    """A rule that is in force, with what it asks of the hand."""

    option: Option
    call: int
    hand: Predicate
    #: Whether it fits any hand, and so ends the list.
    takes_all: bool

    def __init__(self, option: Option, hand: Predicate) -> None:
        self.option, self.call, self.hand, self.takes_all = (
            option,
            option.call,
            hand,
            hand is ALWAYS,
        )

    @remembered
    def except_for(self, bar: Offer) -> Offer:
        """The same without the hands to which its call is barred."""
        return Offer(self.option, all_of([self.hand, bar.hand.opposite]))
