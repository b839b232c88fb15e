"""What one call means, and what its seat has shown up to and including it."""

from __future__ import annotations

from collections.abc import Sequence

from pybridgecore.bidding.auction.honours import HonoursShown, Made, stoppers_promised
from pybridgecore.bidding.auction.menus import Menu
from pybridgecore.bidding.auction.options import AGREES_NOTHING_ITSELF, Offer, Option
from pybridgecore.bidding.auction.reading import Reading, read
from pybridgecore.bidding.auction.turn import Turn
from pybridgecore.bidding.files.schema import Kind, Status
from pybridgecore.bidding.handsets.cells import Cells, all_cells
from pybridgecore.bidding.handsets.projection import Projection, projection
from pybridgecore.bidding.handsets.terms import HandKey
from pybridgecore.bidding.language import signature as plain
from pybridgecore.bidding.language.calls import (
    FIRST_BID,
    NOTRUMP,
    PASS,
    cheapest_level,
    level_of,
    strain_of,
)
from pybridgecore.bidding.language.facts import AuctionFacts
from pybridgecore.game.calls import NO_CALL
from pybridgecore.kernels.records import Record, lazy

#: An artificial call that promises this many cards has shown the suit; any two-suiter, one fewer.
SUIT_SHOWN = 5


class Meaning(Record):
    """A seat's latest call."""

    #: The turn at which it was made, the rules in force there, and the seat's and partner's calls
    #: before.
    at: Turn
    menu: Menu
    previous: Meaning
    partner: Meaning
    call: int
    passed: bool
    status: Status
    artificial: bool
    #: Whether partner must bid if the next player passes.
    forcing: bool
    #: The rules behind the call, if it is one that conditions and places can name.
    labelled: list[Option]
    #: How many of the seat's calls were not passes, and whether one forced to game.
    actions: int
    game_force: bool
    #: The partnership's agreed suit, as a set of one bit or none.
    agreed: int
    #: The seat's two words of a signature.
    latest: int
    lasting: int

    def __init__(
        self, at: Turn, menu: Menu, call: int, previous: Meaning, partner: Meaning
    ) -> None:
        self.at, self.menu, self.previous, self.partner = at, menu, previous, partner
        self._begin(call)
        self.actions, self.game_force = previous.actions + (call != PASS), previous.game_force
        self.agreed, self.lasting = partner.agreed, previous.lasting
        self.latest = plain.CALL.holding(call + 1) | plain.PASSED.holding(self.passed)
        if not at.length:
            self.lasting |= (plain.PASSED_HAND if self.passed else plain.OPENED).holding(1)
        # Most passes say nothing that the next player needs, and are read only if it comes to that.
        if call != PASS or menu.pass_tells():
            self._take_in()

    def _begin(self, call: int) -> None:
        self.call, self.passed, self.labelled = call, call == PASS, list[Option]()
        self.status, self.artificial, self.forcing = Status.NON_FORCING, False, False

    def _take_in(self) -> None:
        for offer in self.reading.offers:
            if offer.option.marks:
                self.labelled.append(offer.option)
                self.latest |= offer.option.traces[0]
                self.lasting |= offer.option.traces[1]
        if self.labelled:
            first = self.labelled[0]
            self.status, self.artificial = first.status(self.at), first.artificial
        self.game_force = self.game_force or self.status is Status.GAME_FORCING
        self.forcing = self.at.would_force(self.call, self.status)
        named = 1 << strain_of(self.call) if self.call >= FIRST_BID else 0
        natural = named if self._is_natural() else 0
        self.latest |= self._latest_bits(named, natural)
        self.lasting |= self._lasting_bits(named, natural)
        if not self.passed:
            self.lasting += plain.ACTIONS.holding(1)
            self.agreed = self._agreed(natural)

    def _is_natural(self) -> bool:
        """Whether a bid offers to play in the strain that it names."""
        suit = strain_of(self.call)
        if self.artificial:
            return False
        return not (0 <= suit < NOTRUMP and self.at.rulebook.cue_bids[suit].true_at(self.at))

    def _latest_bits(self, named: int, natural: int) -> int:
        bits = plain.JUST_NAMED.holding(named) | plain.JUST_BID.holding(natural)
        bits |= plain.ARTIFICIAL.holding(self.artificial) | plain.FORCING.holding(self.forcing)
        bits |= plain.INVITED.holding(self.status is Status.INVITATIONAL)
        bits |= plain.SIGNED_OFF.holding(self.status is Status.SIGN_OFF)
        if named:
            level = level_of(self.call)
            jump = level - cheapest_level(self.at.last_bid, strain_of(self.call))
            bits |= plain.CALL_LEVEL.holding(level) | plain.JUMP.holding(jump)
        return bits

    def _lasting_bits(self, named: int, natural: int) -> int:
        bits = plain.NAMED.holding(named) | plain.BID.holding(natural)
        bits |= plain.DECLARES.holding(named & ~plain.NAMED.value_in(self.partner.lasting))
        bits |= plain.SHOWED.holding(natural | self._long_suits())
        bits |= plain.GAME_FORCE.holding(self.game_force)
        if not plain.BID.value_in(self.previous.lasting):
            bits |= plain.FIRST_BID.holding(natural)
        if not self.passed:
            bits |= plain.STOPPERS.holding(stoppers_promised(self.reading, self.at))
            if not self.previous.actions:
                bits |= plain.FIRST_CALL.holding(self.call + 1)
        return bits

    def _long_suits(self) -> int:
        least, suits = SUIT_SHOWN, 0
        for option in self.labelled:
            if option.is_two_suiter:
                least = SUIT_SHOWN - 1
        if least == SUIT_SHOWN and not self.artificial:
            return 0
        for suit in range(NOTRUMP):
            if self.shown.min_length(suit) >= least:
                suits |= 1 << suit
        return suits

    def _agreed(self, natural: int) -> int:
        if self.labelled and self.labelled[0].agrees != AGREES_NOTHING_ITSELF:
            return self.labelled[0].agrees or self.agreed
        suit = strain_of(self.call)
        if not natural or suit == NOTRUMP:
            return self.agreed
        # The table decides, with ``me`` standing for the seat once it has made the bid.
        _, partner, lho, rho = self.at.seats
        afterwards = AuctionFacts(self.at.words[0], (self, partner, lho, rho))
        return natural if self.at.rulebook.agrees[suit].true_at(afterwards) else self.agreed

    def said(self, label: int) -> bool:
        """Whether the call carries a label."""
        for option in self.labelled:
            for mark in option.marks:
                if mark == label:
                    return True
        return False

    def has_said(self, label: int) -> bool:
        """Whether any of the seat's calls does."""
        return self.call != NO_CALL and (self.said(label) or self.previous.has_said(label))

    @lazy
    def leading(self) -> Sequence[Offer]:
        """The menu as far as the last rule that makes the call."""
        return self.menu.up_to(self.call)

    @lazy
    def reading(self) -> Reading:
        """The rules that explain the call, and the hands that they leave the seat."""
        if self.call == NO_CALL:
            return Reading(list[Offer](), projection(all_cells()), False)
        return read(self.at, self.leading, self.call, self.previous.shown)

    @lazy
    def shown(self) -> Projection:
        """All that the seat has shown."""
        return self.reading.shown

    @property
    def kind(self) -> Kind:
        """Whether the computer makes the call, only understands it, or has no agreement."""
        return Kind.CHOSEN if self.call == NO_CALL else self.reading.kind

    @property
    def off_table(self) -> bool:
        """Whether the call has no agreement."""
        return self.kind is Kind.NO_AGREEMENT

    @lazy
    def honours(self) -> HonoursShown:
        """What the seat's calls say of particular cards."""
        return HonoursShown(self._calls_made(), self.shown.cells)

    def _calls_made(self) -> list[Made]:
        if self.call == NO_CALL:
            return list[Made]()
        calls = self.previous._calls_made()
        calls.append(self.made)
        return calls

    @lazy
    def made(self) -> Made:
        """The call, as evidence of the honours."""
        return Made(self.at, self.leading, self.call, self.reading)

    @property
    def agreed_suit(self) -> int | None:
        """The index of the partnership's agreed suit."""
        return self.agreed.bit_length() - 1 if self.agreed else None

    @lazy
    def shares(self) -> list[tuple[Offer, Cells]]:
        """Each rule that explains the call, with its part of what the seat has shown."""
        if self.kind is Kind.CHOSEN:
            return self.made.shares()
        cells = self.shown.cells
        found = [(offer, offer.hand.possible(cells, self.at)) for offer in self.reading.offers]
        return [(offer, share) for offer, share in found if share]

    def admits(self, hand: HandKey) -> bool:
        """Whether the hand could make this call, whatever the seat's earlier calls showed."""
        if self.menu.choose(hand).call == self.call:
            return True
        if self.kind is Kind.CHOSEN:
            return False
        offers = self.reading.offers
        return not offers or any(offer.hand.holds(hand, self.at) for offer in offers)


class Silence(Meaning):
    """Stands for a seat that has not yet called."""

    def __init__(self) -> None:
        self._begin(NO_CALL)
        self.actions = self.agreed = self.latest = self.lasting = 0
        self.game_force = False
