"""A view of the play, in the ints that the kernels use."""

from __future__ import annotations

from functools import cached_property, lru_cache

from pybridgecore.bidding import Explanation
from pybridgecore.errors import InputError, StateError
from pybridgecore.game import Contract
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.seeds import derive_seed
from pybridgecore.kernels.bits import DECK, lowest, suit_mask, suit_of
from pybridgecore.kernels.policy import sight
from pybridgecore.kernels.policy.choose import choose, rate_lead
from pybridgecore.kernels.policy.holdings import above, below
from pybridgecore.kernels.policy.reasons import card_of
from pybridgecore.players.view import View

_SHOWN_LENGTH = 4
_IMPOSSIBLE = "no deal agrees with the cards played: someone has failed to follow suit"


class Situation:
    """Everything that bears on the next card, for the seat that chooses it."""

    def __init__(self, view: View) -> None:
        if view.contract is None or not view.legal_cards:
            raise StateError(f"{view.seat.full_name} has no card to choose: {_why_not(view)}")
        self.view = view
        self.contract: Contract = view.contract
        declarer = self.contract.declarer.index
        self.declaring = view.seat.index == declarer
        self.played = [card.index for card in view.played]
        level = self.contract.level
        self.opening = sight.start(
            self.contract.strain.index, declarer, level, _suits_bid(view.explanations)
        )

        #: For each seat, the cards known to have been dealt to it.
        self.known = [0] * 4
        self.known[view.seat.index] = view.hand.bits
        if view.dummy is not None:
            self.known[declarer ^ 2] = view.dummy.bits
        self.declarer_won = 0
        public = self.opening
        for card in self.played:
            self.known[public.turn] |= 1 << card
            public = sight.after(public, card)
            self.declarer_won += public.place == sight.FIRST and public.turn % 2 == declarer % 2
        self.public = public
        self._check_voids()
        self.hand = self.known[public.turn] & public.unplayed
        self._exposed = self.known[sight.exposed_seat(public)] & public.unplayed
        self.legal = sight.legal_cards(public, self.hand)

    def _check_voids(self) -> None:
        """A board with unknown hands can hold cards that no deal allows."""
        unseen = homeless = DECK & ~sum(self.known)
        for seat, cards in enumerate(self.known):
            if lacking := HAND_SIZE - cards.bit_count():
                allowed = unseen & ~sight.void_cards(self.public.marks, seat)
                homeless &= ~allowed
                if allowed.bit_count() < lacking:
                    raise InputError(_IMPOSSIBLE)
        if homeless:
            raise InputError(_IMPOSSIBLE)

    @property
    def trick(self) -> list[int]:
        """The cards already in this trick."""
        return self.played[len(self.played) - self.public.place :]

    @property
    def tricks_left(self) -> int:
        """How many tricks are not yet complete."""
        return self.hand.bit_count()

    @cached_property
    def standard(self) -> int:
        """Standard's choice: a card and a reason, packed."""
        return choose(self.public, self.hand, self._exposed, whim=0)

    def runs(self) -> list[list[int]]:
        """The legal cards, grouped into runs that are bound to do equally well."""
        rivals = self.public.unplayed & ~self.hand | sum(1 << card for card in self.trick)
        runs: list[list[int]] = []
        cards, previous = self.legal, -1
        while cards:
            card = lowest(cards)
            if suit_of(card) != suit_of(previous) or above(below(rivals, card), previous):
                runs.append([])
            runs[-1].append(card)
            cards, previous = cards & (cards - 1), card
        return runs

    def candidates(self) -> list[int]:
        """One card of each run, Standard's first. Of equals, the natural card or the lowest."""
        usual, natural = card_of(self.standard), self.natural_cards()
        others = (run for run in self.runs() if usual not in run)
        return [usual, *(min(natural.intersection(run) or run) for run in others)]

    def natural_cards(self) -> set[int]:
        """From each suit that may be played, the card that partner would expect."""
        suits = {suit_of(card.index) for card in self.view.legal_cards}
        if self.public.place == sight.FIRST:
            seen = sight.look(self.public, self.hand, self._exposed)
            return {card_of(rate_lead(self.public, seen, suit)[1]) for suit in suits}
        return {card_of(self.standard), *(lowest(self.legal & suit_mask(suit)) for suit in suits)}

    def seed(self, seed: int) -> int:
        """A seed for this one decision."""
        view = self.view
        return derive_seed(seed, "card", view.seat, view.hand, view.auction, self.played)


def _why_not(view: View) -> str:
    if view.turn is None:
        return "the deal is over"
    if view.contract is None:
        return "the auction is not over"
    if view.turn is view.contract.dummy:
        return (
            f"dummy's cards are chosen from declarer's view, {view.contract.declarer.full_name}'s"
        )
    return f"it is {view.turn.full_name}'s turn"


@lru_cache(maxsize=64)
def _suits_bid(explanations: tuple[Explanation, ...]) -> int:
    """Marks for the suits that each seat has shown, whether or not it named them."""
    marks = 0
    for told in explanations:
        for suit, length in told.lengths.items():
            if told.call.is_bid and length.min >= _SHOWN_LENGTH:
                marks |= sight.mark(sight.BID, told.seat.index, suit.index)
    return marks
