"""What one call means, and what its seat has shown up to and including it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pybridgecore.bidding.auction.honours import HonoursShown, Made, stoppers_promised
from pybridgecore.bidding.auction.options import Offer, Option
from pybridgecore.bidding.auction.reading import Before, Reading, read, shares
from pybridgecore.bidding.files.schema import Kind, Status
from pybridgecore.bidding.handsets.cells import all_cells
from pybridgecore.bidding.handsets.projection import Projection, projection
from pybridgecore.bidding.handsets.terms import SUITS, HandKey
from pybridgecore.bidding.language import signature as plain
from pybridgecore.bidding.language.calls import (
    LAST_BID,
    NOTRUMP,
    PASS,
    cheapest_level,
    level_of,
    strain_of,
)
from pybridgecore.bidding.language.facts import SeatFacts
from pybridgecore.bidding.language.notation import strain_named
from pybridgecore.bidding.lazy import lazy

_NO_CALL = -1
#: An artificial call that promises this many cards has shown the suit; a two-suiter, one fewer.
SUIT_SHOWN = 5

_STRAIN = [1 << strain_of(call) if level_of(call) else 0 for call in range(LAST_BID + 1)]
_CALL_BITS = [
    plain.CALL.holding(call + 1)
    | plain.CALL_LEVEL.holding(level_of(call))
    | plain.JUST_NAMED.holding(_STRAIN[call])
    | plain.PASSED.holding(call == PASS)
    for call in range(LAST_BID + 1)
]
_STATUS_BITS = {
    Status.INVITATIONAL: plain.INVITED.mask,
    Status.SIGN_OFF: plain.SIGNED_OFF.mask,
}
_ACTIONS, _BID, _PASSED_HAND = plain.ACTIONS.mask, plain.BID.mask, plain.PASSED_HAND.mask


class _Afterwards(NamedTuple):
    """The point of a call, with ``me`` standing for the seat once it has made it."""

    signature: int
    seats: tuple[SeatFacts, ...]
    memory: dict[int, float]


class Meaning:
    """A seat's latest call."""

    status = Status.NON_FORCING
    artificial = False
    #: Whether partner must bid if the next player passes.
    forcing = False
    #: The rules behind the call, if it is one that conditions and places can name.
    labelled: Sequence[Option] = ()

    def __init__(self, at: Before, call: int, previous: Meaning, partner: Meaning) -> None:
        self.at = at
        self.call = call
        self.previous: Meaning = previous
        self.passed = call == PASS
        self.actions: int = previous.actions
        self.game_force: bool = previous.game_force
        #: The partnership's agreed suit, as a set of one bit or none.
        self.agreed: int = partner.agreed
        #: The seat's part of a signature, for its own side's table and for the other's: the bits
        #: that outlast this call, and all of them.
        self.kept: tuple[int, int] = previous.kept
        if call != PASS or at.menu.pass_tells:
            self._take_in()
            return
        if not at.calls:
            self.kept = self.kept[0] | _PASSED_HAND, self.kept[1] | _PASSED_HAND
        self.bits: tuple[int, int] = self.kept[0] | _CALL_BITS[0], self.kept[1] | _CALL_BITS[0]

    def _take_in(self) -> None:
        at, call = self.at, self.call
        self.labelled = options = [option for option, _ in self.reading.offers if option.labels]
        if options:
            self.status, self.artificial = options[0].status(at), options[0].rule.artificial
        if self.status is Status.GAME_FORCING:
            self.game_force = True
        self.forcing = at.would_force(call, self.status)
        self.actions += call != PASS
        natural = self._natural_strain()
        kept = self._lasting_bits(natural)
        now = kept | _CALL_BITS[call] | self._passing_bits(natural)
        labels = [label for option in options for label in option.labels]
        own, own_kept = at.rulebook.language.labels.marks(labels)
        theirs, theirs_kept = at.their_rulebook.language.labels.marks(labels)
        earlier, theirs_earlier = self.kept[0] & ~_ACTIONS, self.kept[1] & ~_ACTIONS
        self.kept = earlier | kept | own_kept, theirs_earlier | kept | theirs_kept
        self.bits = earlier | now | own, theirs_earlier | now | theirs
        if call != PASS:
            self.agreed = self._agreed(natural)

    def _natural_strain(self) -> int:
        """The strain that the call offers to play in, as a set of one bit or none."""
        suit = strain_of(self.call)
        cue_bid = 0 <= suit < NOTRUMP and self.at.rulebook.cue_bids[suit].true_at(self.at)
        return 0 if self.artificial or cue_bid else _STRAIN[self.call]

    def _lasting_bits(self, natural: int) -> int:
        strain, showed = _STRAIN[self.call], natural
        if self.artificial:
            lengths = self.shown.min_lengths
            least = SUIT_SHOWN - any("two-suiter" in option.rule.tags for option in self.labelled)
            showed = sum([1 << suit for suit in SUITS if lengths[suit] >= least])
        bits = plain.ACTIONS.holding(self.actions) | plain.NAMED.holding(strain)
        bits |= plain.BID.holding(natural) | plain.SHOWED.holding(showed)
        if not self.passed:
            bits |= plain.STOPPERS.holding(stoppers_promised(self.reading, self.at))
        if self.game_force:
            bits |= plain.GAME_FORCE.holding(1)
        if not self.kept[0] & _BID:
            bits |= plain.FIRST_BID.holding(natural)
        if not self.at.calls:
            bits |= _PASSED_HAND if self.passed else plain.OPENED.holding(1)
        if not self.previous.actions and not self.passed:
            bits |= plain.FIRST_CALL.holding(self.call + 1)
        return bits

    def _passing_bits(self, natural: int) -> int:
        bits = _STATUS_BITS.get(self.status, 0) | plain.FORCING.holding(self.forcing)
        if _STRAIN[self.call]:
            lowest = cheapest_level(self.at.room[0], strain_of(self.call))
            bits |= plain.JUMP.holding(level_of(self.call) - lowest)
        if self.artificial:
            return bits | plain.ARTIFICIAL.holding(1)
        return bits | plain.JUST_BID.holding(natural)

    def _agreed(self, natural: int) -> int:
        at, suit = self.at, strain_of(self.call)
        if self.labelled and (name := self.labelled[0].rule.agrees):
            named = strain_named(name, self.labelled[0].binding)
            return self.agreed if named is None else 1 << named
        if not natural or suit == NOTRUMP:
            return self.agreed
        signature = at.signature ^ self.previous.bits[0] | self.bits[0]
        agrees = at.rulebook.agrees[suit].true_at(_Afterwards(signature, (self, *at.seats[1:]), {}))
        return 1 << suit if agrees else self.agreed

    @property
    def agreed_suit(self) -> int | None:
        """The index of the partnership's agreed suit."""
        return self.agreed.bit_length() - 1 if self.agreed else None

    @lazy
    def reading(self) -> Reading:
        """The rules that explain the call, and the hands that they leave the seat."""
        return read(self.at, self.call, self.previous.shown)

    @lazy
    def shown(self) -> Projection:
        """All that the seat has shown."""
        return self.reading.shown

    @lazy
    def kind(self) -> Kind:
        """Whether the computer makes the call, only understands it, or has no agreement."""
        offers = self.reading.offers
        return offers[0][0].rule.kind if offers else Kind.NO_AGREEMENT

    @property
    def off_table(self) -> bool:
        """Whether the call has no agreement."""
        return self.kind is Kind.NO_AGREEMENT

    @lazy
    def honours(self) -> HonoursShown:
        """What the seat's calls say of particular cards."""
        calls: list[Made] = []
        meaning = self
        while meaning.call != _NO_CALL:
            calls.append(meaning._made)
            meaning = meaning.previous
        return HonoursShown(calls[::-1], self.shown.cells)

    @lazy
    def _made(self) -> Made:
        return Made(self.at, self.call, self.reading)

    def shares(self) -> list[tuple[Offer, int]]:
        """Each rule that explains the call, with its part of what the seat has shown."""
        cells = self.shown.cells
        if self.kind is Kind.CHOSEN:
            return shares(self.at.menu.up_to(self.call).offers, self.call, cells, self.at)
        found = [(offer, offer[1].possible(cells, self.at)) for offer in self.reading.offers]
        return [(offer, share) for offer, share in found if share]

    def admits(self, hand: HandKey) -> bool:
        """Whether the hand could make this call, whatever the seat's earlier calls showed."""
        if self.at.choose(hand).call == self.call:
            return True
        if self.kind is Kind.CHOSEN:
            return False
        offers = self.reading.offers
        return not offers or any(asked.holds(hand, self.at) for _, asked in offers)


class Silence(Meaning):
    """Stands for a seat that has not yet called."""

    def __init__(self) -> None:
        self.call = _NO_CALL
        self.actions = self.agreed = 0
        self.passed = self.game_force = False
        self.kept = self.bits = 0, 0
        self.reading = Reading((), projection(all_cells()))
        self.kind = Kind.CHOSEN
