"""Where a seat knows the cards to be, in the ints that the kernels use."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from pybridgecore.bidding import Explanation
from pybridgecore.bidding.files.schema import Carding
from pybridgecore.bidding.forgetting import forgettable
from pybridgecore.errors import InputError
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.seats import SEATS
from pybridgecore.kernels.bits import DECK, NORTH, NOTRUMP
from pybridgecore.kernels.evidence import signals
from pybridgecore.kernels.evidence.past import Past, noted
from pybridgecore.kernels.policy import sight
from pybridgecore.players.view import View

_SHOWN_LENGTH = 4
_IMPOSSIBLE = "no deal agrees with the cards played: someone has failed to follow suit"


class Seen:
    """The cards that any seat has seen, at any point of the auction or the play."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.played = [card.index for card in view.played]
        #: For each seat, the cards known to have been dealt to it.
        self.known = [0] * 4
        self.known[view.seat.index] = view.hand.bits
        # Until there is a contract no card is played, and any table will do.
        self.opening = sight.start(NOTRUMP, NORTH, 1, 0)
        if contract := view.contract:
            bid = _suits_bid(view.explanations)
            declarer = contract.declarer.index
            self.opening = sight.start(contract.strain.index, declarer, contract.level, bid)
            if view.dummy is not None:
                self.known[declarer ^ 2] = view.dummy.bits
        self.declarer_won = 0
        public, self.past = self.opening, Past()
        for card in self.played:
            self.known[public.turn] |= 1 << card
            self.past, public = noted(self.past, public, card), sight.after(public, card)
            self.declarer_won += sight.declarer_won_trick(public)
        self.public = public

        self.unseen = DECK & ~sum(self.known)
        #: For each seat, how many of its cards are unseen, and the unseen ones it cannot hold.
        self.lacking = [HAND_SIZE - cards.bit_count() for cards in self.known]
        self.barred = [
            self.unseen & sight.void_cards(public.marks, seat) if lacking else 0
            for seat, lacking in enumerate(self.lacking)
        ]
        # A board with unknown hands can hold cards that no deal allows.
        if not self.can_deal(self.unseen, self.lacking):
            raise InputError(_IMPOSSIBLE)

    @property
    def dummy(self) -> int:
        """The cards that dummy still holds; none until they are in sight."""
        return 0 if self.view.dummy is None else self.view.dummy.bits

    def carding(self, seat: int) -> Carding:
        """The carding that a seat's side has declared."""
        return Carding(self.view.systems[SEATS[seat].side].carding)

    def topic(self, suit: int) -> int:
        """What the next card would signal, were it of this suit."""
        return signals.topic_of(self.public, self.past, self.dummy, suit)

    def can_deal(self, cards: int, lacking: Sequence[int]) -> bool:
        """Whether each seat can get so many of the cards, and none of a suit that it is out of."""
        if not any(self.barred):
            return True
        seats = [seat for seat in range(4) if lacking[seat]]
        # Hall's theorem: it is enough that every group of seats has enough cards to choose from.
        for size in range(1, len(seats) + 1):
            for group in combinations(seats, size):
                open_to = 0
                for seat in group:
                    open_to |= cards & ~self.barred[seat]
                if open_to.bit_count() < sum(lacking[seat] for seat in group):
                    return False
        return True


@forgettable
@lru_cache(maxsize=64)
def _suits_bid(explanations: tuple[Explanation, ...]) -> int:
    """Marks for the suits that each seat has shown, whether or not it named them."""
    marks = 0
    for told in explanations:
        for suit, length in told.lengths.items():
            if told.call.is_bid and length.min >= _SHOWN_LENGTH:
                marks |= sight.mark(sight.BID, told.seat.index, suit.index)
    return marks
