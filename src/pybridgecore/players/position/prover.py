"""Questions to the search for sure tricks, from what one seat has seen."""

import sys
from collections.abc import Callable
from typing import NamedTuple, cast

from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.kernels.bits import TWOS, suit_mask, suit_of
from pybridgecore.kernels.policy import sight
from pybridgecore.kernels.policy.sight import FIRST, Public
from pybridgecore.kernels.proof import search, table
from pybridgecore.kernels.proof import workspace as ws
from pybridgecore.kernels.proof.lengths import one_fewer
from pybridgecore.kernels.proof.workspace import NO_CARD, PARTNER, PLAIN, ROOT, Words
from pybridgecore.players.position.seen import Seen

# About one node in so many ends in a result that is kept.
_NODES_PER_ENTRY = 8

Four = tuple[int, int, int, int]


class Holdings(NamedTuple):
    """What each seat may hold, clockwise from the viewer."""

    cards: Four
    least: Four = (0, 0, 0, 0)
    """The fewest cards of each suit, in that suit's bits."""
    most: Four = (HAND_SIZE * TWOS,) * 4


class Question(NamedTuple):
    """Whether the viewer's side is sure of ``need`` tricks, the one in progress included."""

    public: Public
    holdings: Holdings
    need: int
    spare: int = HAND_SIZE
    """The most tricks that the line may lose on the way."""

    def after(self, card: int, viewer: int) -> "Question":
        """The same question one card later. ``viewer`` is the seat that asks it."""
        public, (cards, least, most) = sight.after(self.public, card), map(list, self.holdings)
        seat, suit = (self.public.turn - viewer) & 3, suit_of(card)
        if suit != public.led:
            cards[seat] &= ~suit_mask(public.led)
            most[seat] &= ~suit_mask(public.led)
        least[seat], most[seat] = one_fewer(least[seat], suit), one_fewer(most[seat], suit)
        cards = [held & ~(1 << card) for held in cards]
        won = public.place == FIRST and (public.turn - viewer) % 2 == 0
        return Question(public, Holdings._make(map(tuple, (cards, least, most))), self.need - won)


def tricks_left(public: Public) -> int:
    """How many tricks are not yet complete."""
    return (public.unplayed.bit_count() + public.place) // 4


def holdings_of(seen: Seen) -> Holdings:
    """What each seat may hold, assuming nothing."""
    seats = ((seen.view.seat.index + step) & 3 for step in range(4))
    cards = (
        seen.known[seat] & seen.public.unplayed
        | (seen.unseen & ~seen.barred[seat] if seen.lacking[seat] else 0)
        for seat in seats
    )
    return Holdings(cast("Four", tuple(cards)))


class Prover:
    """Answers one viewer's questions on a budget of nodes, and remembers what it has found.

    The questions may be about any later point of the play. Only ``compiled`` imports numba, which
    changes nothing but the speed. A ``trusting`` defender counts on partner not to ruff by choice.
    """

    def __init__(
        self, seen: Seen, nodes: int, *, compiled: bool = False, trusting: bool = False
    ) -> None:
        self._seat, self._budget = seen.view.seat.index, nodes
        entries = nodes // _NODES_PER_ENTRY
        buckets = entries // 2 | 1
        self._work, self._prove = _workspace(ws.TABLE + buckets, entries * table.ENTRY, compiled)
        work = self._work
        work[ws.TRUMP], work[ws.BUCKETS] = seen.public.trump, buckets
        work[ws.FREE], work[ws.TRUSTS] = ws.TABLE + buckets, int(trusting)
        work[ws.CONTROLS] = int(self._seat == seen.public.declarer and seen.view.dummy is not None)
        work[ws.DEALT : ws.DEALT + 4] = holdings_of(seen).cards

    @property
    def nodes_left(self) -> int:
        """What remains of the budget."""
        return self._budget - int(self._work[ws.NODES])

    def renew(self) -> None:
        """Begin the budget again."""
        self._work[ws.NODES] = 0

    @property
    def card(self) -> int:
        """The first card of the line just found, or of that on which the nodes ran out."""
        return int(self._work[ROOT + ws.TRIED]) & ws.CARD_MASK

    def tricks_in_sight(self, question: Question) -> int:
        """A hopeful count of the side's tricks, which takes no search."""
        self._work[ws.IN_SIGHT] = 0
        self.is_sure(question, nodes=0)
        return int(self._work[ws.IN_SIGHT])

    def is_sure(
        self,
        question: Question,
        card: int = NO_CARD,
        *,
        breadth: int = PLAIN,
        favourite: int = NO_CARD,
        shunned: int = 0,
        nodes: int = sys.maxsize,
    ) -> bool | None:
        """Whether there is a line, beginning with ``card`` if given; None if the nodes ran out.

        The ``favourite`` is tried first, and the set of cards ``shunned`` not at all.
        """
        self._ask(question)
        self._work[ws.BREADTH], self._work[ws.FAVOURITE] = breadth, favourite
        self._work[ws.SHUNNED] = shunned
        result = self._prove(self._work, card, min(nodes, self.nodes_left))
        return None if result == table.UNKNOWN else result == table.PROVED

    def _ask(self, question: Question) -> None:
        (public, holdings, need, spare), work = question, self._work
        turn = (public.turn - self._seat) & 3
        tricks = tricks_left(public)
        work[ROOT : ROOT + ws.THROWN] = (*holdings.cards, *holdings.least, *holdings.most)
        if work[ws.CONTROLS]:
            work[ROOT + ws.LEAST + PARTNER] = work[ROOT + ws.MOST + PARTNER] = 0
        work[ROOT + ws.THROWN : ROOT + ws.TRIED] = (
            0,
            need,
            min(spare, tricks - need),
            turn,
            tricks,
            public.place,
            public.led,
            NO_CARD if public.place == FIRST else public.best,
            (public.winner - self._seat) & 3,
            0,
        )


def _workspace(
    cleared: int, more: int, compiled: bool
) -> tuple[Words, Callable[[Words, int, int], int]]:
    if not compiled:
        return [0] * (cleared + more), search.prove
    import numpy as np

    from pybridgecore.kernels.proof.compiled import prove

    # Memory is touched only as the table fills.
    words = np.empty(cleared + more, np.int64)
    words[:cleared] = 0
    return cast("Words", words), prove
