"""What one call means, and what its seat has shown up to and including it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from pybridgecore.bidding.calls import (
    NOTRUMP,
    PASS,
    level_of,
    strain_of,
)
from pybridgecore.bidding.cells import all_cells, with_hcp
from pybridgecore.bidding.lazy import lazy
from pybridgecore.bidding.notation import strain_named
from pybridgecore.bidding.schema import Kind, Status
from pybridgecore.bidding.shown import Projection, projection
from pybridgecore.bidding.terms import SUITS, HandKey, Term

if TYPE_CHECKING:
    from pybridgecore.bidding.rulebook import Option
    from pybridgecore.bidding.situation import Situation

_NO_CALL = -1
_ANY_NUMBER = (0, 1, 2, 3, 4)
_CUMULATIVE = (
    *("shown", "game_force", "strains_bid", "strains_shown", "agreed"),
    *("all_rule_ids", "stoppers", "aces", "kings"),
)


class Reading(NamedTuple):
    """The rules by which a call is understood."""

    options: Sequence[Option]
    #: Everything that the seat has shown; never empty.
    cells: int
    #: Whether the call is at odds with the seat's earlier calls, which it then overrides.
    contradicts: bool = False


def _shares(at: Situation, call: int, cells: int) -> list[tuple[Option, int]]:
    """Each rule that chooses the call, with those of the cells that may be left to it."""
    found = []
    options = at.options
    remaining = [option.call for option in options].count(call)
    for option in options:
        if not remaining or not cells:
            break
        if option.call == call:
            if share := option.hand.possible(cells, at):
                found.append((option, share))
            remaining -= 1
        if remaining and (taken := option.hand.certain(cells, at)):
            cells ^= taken
    return found


def _read(found: Sequence[tuple[Option, int]]) -> Reading:
    cells = 0
    for _, share in found:
        cells |= share
    return Reading([option for option, share in found if share], cells)


class Meaning:
    """A seat's latest call. The attributes are those that `vocabulary` lets conditions read."""

    def __init__(self, at: Situation, call: int) -> None:
        previous = at.me
        self.at = at
        self.call = call
        self.previous: Meaning = previous
        self.level = level_of(call)
        self.passed = call == PASS
        self.actions: int = previous.actions + (call != PASS)
        self.opened: bool = previous.opened or (call != PASS and not at.calls)
        self.passed_hand: bool = previous.passed_hand or (call == PASS and not at.calls)

    @lazy
    def reading(self) -> Reading:
        """The chosen rules if the seat can still hold a hand for them, or else the next best."""
        at, before = self.at, self.previous.shown
        if found := _shares(at, self.call, before.cells):
            return _read(found)
        afresh = _read(_shares(at, self.call, all_cells()))
        if not (afresh.cells and afresh.options[0].rule.artificial):
            for options in at.rulebook.readings(at, self.call):
                fitting = _read([(o, o.hand.possible(before.cells, at)) for o in options])
                if fitting.cells:
                    return fitting
                if not afresh.cells or afresh.options[0].rule.kind is Kind.CHOSEN:
                    afresh = _read([(o, o.hand.possible(all_cells(), at)) for o in options])
        if not afresh.cells:
            return Reading((), before.cells)
        # A player is more likely to have strayed in shape than in strength.
        cells = with_hcp(afresh.cells, before.min_hcp, before.max_hcp) or afresh.cells
        return Reading(afresh.options, cells, contradicts=True)

    @lazy
    def options(self) -> Sequence[Option]:
        """The rules that explain the call. The first sets its status."""
        return self.reading.options

    @lazy
    def shown(self) -> Projection:
        """All that the seat has shown."""
        return projection(self.reading.cells)

    @lazy
    def kind(self) -> Kind:
        """Whether the computer makes the call, only understands it, or has no agreement."""
        return self.options[0].rule.kind if self.options else Kind.NO_AGREEMENT

    @lazy
    def off_table(self) -> bool:
        """Whether the call has no agreement."""
        return self.kind is Kind.NO_AGREEMENT

    @lazy
    def status(self) -> Status:
        """What the call asks of partner by its own rule. A pass asks nothing."""
        if self.call > PASS and self.options:
            return self.options[0].status(self.at)
        return Status.NON_FORCING

    @lazy
    def artificial(self) -> bool:
        """Whether the call says something other than what it names."""
        return self.call > PASS and bool(self.options) and self.options[0].rule.artificial

    @lazy
    def invited(self) -> bool:
        """Whether the call invites partner to bid on."""
        return self.status is Status.INVITATIONAL

    @lazy
    def signed_off(self) -> bool:
        """Whether the call asks partner to pass."""
        return self.status is Status.SIGN_OFF

    @lazy
    def game_force(self) -> bool:
        """Whether this seat has forced to game."""
        return self.status is Status.GAME_FORCING or self.previous.game_force

    @lazy
    def forcing(self) -> bool:
        """Whether partner must bid if the next player passes."""
        return self.call > PASS and self.at.would_force(self.call, self.status)

    @lazy
    def strain_just_bid(self) -> tuple[int, ...]:
        """The strain of the call, if it is a natural bid."""
        return (strain_of(self.call),) if self.level and not self.artificial else ()

    @lazy
    def strains_bid(self) -> frozenset[int]:
        """Every strain that the seat has bid naturally."""
        earlier: frozenset[int] = self.previous.strains_bid
        return earlier.union(self.strain_just_bid) if self.level else earlier

    @lazy
    def strains_shown(self) -> frozenset[int]:
        """The same, with any suit of five cards that an artificial call has shown."""
        earlier: frozenset[int] = self.previous.strains_shown
        if self.artificial:
            return earlier.union(suit for suit in SUITS if self.shown.min_lengths[suit] >= 5)
        return earlier.union(self.strain_just_bid) if self.level else earlier

    @lazy
    def agreed(self) -> tuple[int, ...]:
        """The partnership's agreed suit, if it has one: the last raised, but a major for choice."""
        earlier: tuple[int, ...] = self.at.partner.agreed
        if self.call <= PASS:
            return earlier
        if self.options and (name := self.options[0].rule.agrees):
            named = strain_named(name, self.options[0].binding)
            return earlier if named is None else (named,)
        if self.strain_just_bid in ((), (NOTRUMP,)):
            return earlier
        (suit,) = self.strain_just_bid
        if suit < 2 and earlier >= (2,):
            return earlier
        partner = self.at.partner
        theirs = partner.shown.min_lengths[suit]
        # A preference on a doubleton is no raise; a suit shown by a convention can be raised too.
        needed = 7 if suit in partner.strains_bid else 8 if theirs >= 4 else 14
        return (suit,) if theirs + self.shown.min_lengths[suit] >= needed else earlier

    @lazy
    def rule_ids(self) -> frozenset[str]:
        """The ids of the rules that explain the call, and of their places. A pass has none.

        That leaves most passes unread, and they are half of all calls.
        """
        if self.call <= PASS:
            return frozenset()
        return frozenset([id for option in self.options for id in (option.id, option.place)])

    @lazy
    def all_rule_ids(self) -> frozenset[str]:
        """The same for all the seat's calls."""
        earlier: frozenset[str] = self.previous.all_rule_ids
        return earlier | self.rule_ids

    @lazy
    def stoppers(self) -> frozenset[int]:
        """The suits in which the seat has promised a stopper."""
        earlier: frozenset[int] = self.previous.stoppers
        if self.call <= PASS:
            return earlier
        return earlier.union(suit for suit in SUITS if not self._allows(Term("stopper", suit), 0))

    @lazy
    def aces(self) -> tuple[int, ...]:
        """The numbers of aces that the seat can hold."""
        return self._narrowed(Term("aces"), self.previous.aces)

    @lazy
    def kings(self) -> tuple[int, ...]:
        """The numbers of kings that the seat can hold."""
        return self._narrowed(Term("kings"), self.previous.kings)

    min_aces = property(lambda self: self.aces[0])
    max_aces = property(lambda self: self.aces[-1])
    min_kings = property(lambda self: self.kings[0])
    max_kings = property(lambda self: self.kings[-1])

    def _allows(self, term: Term, value: int) -> bool:
        return not self.options or any(o.hand.allows(term, value, self.at) for o in self.options)

    def _narrowed(self, term: Term, earlier: tuple[int, ...]) -> tuple[int, ...]:
        now = tuple(value for value in _ANY_NUMBER if self._allows(term, value))
        return tuple(value for value in now if value in earlier) or now or earlier

    def shares(self) -> list[tuple[Option, int]]:
        """Each rule that explains the call, with its part of what the seat has shown."""
        cells = self.reading.cells
        if self.kind is Kind.CHOSEN:
            return _shares(self.at, self.call, cells)
        found = [(option, option.hand.possible(cells, self.at)) for option in self.options]
        return [(option, share) for option, share in found if share]

    def settle(self) -> None:
        """Work out now every fact that depends on the seat's or the partnership's earlier calls."""
        for fact in _CUMULATIVE:
            getattr(self, fact)

    def admits(self, hand: HandKey) -> bool:
        """Whether the hand could make this call, whatever the seat's earlier calls showed."""
        if self.at.choose(hand).call == self.call:
            return True
        if self.kind is Kind.CHOSEN:
            return False
        return not self.options or any(o.hand.holds(hand, self.at) for o in self.options)


class Silence(Meaning):
    """Stands for a seat that has not yet called."""

    def __init__(self) -> None:
        self.call = _NO_CALL
        self.level = self.actions = 0
        self.passed = self.opened = self.passed_hand = self.game_force = False
        self.reading = Reading((), all_cells())
        self.kind = Kind.CHOSEN
        self.strains_bid = self.strains_shown = self.stoppers = frozenset()
        self.all_rule_ids = frozenset()
        self.agreed = ()
        self.aces = self.kings = _ANY_NUMBER
