"""What is sure however the hidden cards lie: a claim, and the cards that settle the contract.

The search runs uncompiled here, on small budgets, so that every level agrees and none needs numba.
"""

from collections.abc import Callable
from functools import cache, partial

from pybridgecore.kernels.bits import NOTRUMP, SUIT_BITS, holding
from pybridgecore.kernels.policy.sight import ENDGAME
from pybridgecore.kernels.proof.workspace import (
    ENDPLAYS,
    LEFT,
    NO_CARD,
    PLAIN,
    RIGHT,
    SQUEEZES,
    TOP_TRICKS,
)
from pybridgecore.players.position.prover import (
    Holdings,
    Prover,
    Question,
    holdings_of,
    tricks_left,
)
from pybridgecore.players.position.seen import Seen
from pybridgecore.players.view import View

# The nodes for one try: at any sure card, at one card once some are known to be sure, and at a
# claim. Doubt goes against the claimer, so a line too hard to find is no sure claim.
_HASTY, _PATIENT, _CLAIM = 160, 400, 20_000
_MOST_TRIES = 6
# A hidden hand is *likely* to hold one in so many of a suit's unseen cards.
_LIKELY_SHARE = 4


def rest_is_sure(view: View, *, but: int = 0) -> bool:
    """Whether the viewer wins the unfinished tricks, ``but`` some, however the unseen cards lie."""
    seen = Seen(view)
    question = Question(seen.public, holdings_of(seen), tricks_left(seen.public) - but)
    return _Tries(seen, question, _CLAIM, SQUEEZES, trusting=False).succeed(NO_CARD)


def sure_cards(
    seen: Seen, runs: Callable[[], list[list[int]]], wanted: int, *, likely: bool = False
) -> Callable[[int], bool] | None:
    """A test of whether a card is sure of ``wanted`` more tricks; None if no card is.

    ``runs`` gives the legal cards, grouped with their equals.
    With ``likely``, a hidden opponent is taken to follow to a suit of which many cards are unseen.
    """
    left = tricks_left(seen.public)
    if not 0 < wanted <= left:
        return None
    question = Question(
        seen.public, _likely_holdings(seen) if likely else holdings_of(seen), wanted
    )
    breadth = ENDPLAYS if left <= ENDGAME else TOP_TRICKS
    # Most positions hold no sure card, which is soonest found by asking about them all at once.
    hasty = _Tries(seen, question, _HASTY, breadth)
    if not hasty.succeed(NO_CARD):
        return None
    found = next(run for run in runs() if hasty.prover.card in run)

    @cache
    def is_sure(card: int) -> bool:
        # Each card has a budget of its own, so that the order of asking changes no answer.
        return card in found or _Tries(seen, question, _PATIENT, max(breadth, PLAIN)).succeed(card)

    return is_sure


class _Tries:
    """One question, tried for the simplest lines first: those that lose the lead branch most."""

    def __init__(
        self, seen: Seen, question: Question, nodes: int, breadth: int, *, trusting: bool = True
    ) -> None:
        self.prover = Prover(seen, _MOST_TRIES * nodes, trusting=trusting)
        self._question, self._nodes, self._breadth = question, nodes, breadth

    def succeed(self, card: int) -> bool:
        """Whether there is a line, which begins with the card if one is given."""
        question, is_sure = self._question, self.prover.is_sure
        if tricks_left(question.public) <= ENDGAME:
            return bool(is_sure(question, card, breadth=self._breadth))
        if (at_a_glance := is_sure(question, card, breadth=self._breadth, nodes=0)) is not None:
            return at_a_glance
        spare = tricks_left(question.public) - question.need
        tries = [(losses, TOP_TRICKS) for losses in range(min(spare, 2))]
        tries += [(spare, breadth) for breadth in range(self._breadth + 1)]
        return any(
            self._try(question._replace(spare=losses), card, breadth) for losses, breadth in tries
        )

    def _try(self, question: Question, card: int, breadth: int) -> bool:
        """If no trick may be lost, a first card that uses up the nodes makes way for another."""
        search = partial(self.prover.is_sure, question, card, breadth=breadth, nodes=self._nodes)
        is_sure = search()
        if is_sure is None and card == NO_CARD and not question.spare and self.prover.nodes_left:
            is_sure = search(shunned=1 << self.prover.card)
        return bool(is_sure)


def _likely_holdings(seen: Seen) -> Holdings:
    holdings = holdings_of(seen)
    left, right = (
        sum(
            holding(holdings.cards[seat] & seen.unseen, suit).bit_count() // _LIKELY_SHARE
            << SUIT_BITS * suit
            for suit in range(NOTRUMP)
        )
        for seat in (LEFT, RIGHT)
    )
    return holdings._replace(least=(0, left, 0, right))
