"""The cards that Master compares, and what is known of each before any layout is solved."""

from copy import copy
from typing import Self

import numpy as np
from numpy.typing import NDArray

from pybridgecore.players.cards.master.trick_values import succeeds, worth
from pybridgecore.players.position.situation import Situation
from pybridgecore.players.sampling import hidden_hands

# The solver sees every card, so to it no guess is ever wrong or urgent, and an honour thrown away
# often costs nothing. Play-outs are blind, so they get a say; and so do the cards that partner can
# read, Standard's most of all. The units are tricks.
_PLAY_OUT_WEIGHT, _NATURAL_BONUS, _STANDARD_BONUS = 0.1, 0.02, 0.01

# Not every safe card can be proved so. One that is ruled out may still be chosen if it gains
# so many tricks, never fails on so many layouts, and succeeds so often when played out blind.
UNPROVED_GAIN, UNPROVED_LAYOUTS, UNPROVED_BLIND = 0.15, 90, 0.9


class Candidates:
    """One card of each run that may be chosen, Standard's first."""

    def __init__(self, situation: Situation, layouts: NDArray[np.int64], seed: int) -> None:
        allowed, self._success = situation.candidates(), succeeds(situation)
        cards = np.array([*allowed, *situation.unproved_cards()])
        unproved = np.arange(len(cards)) >= len(allowed)
        blind = hidden_hands.continuations(situation, layouts, cards.tolist(), seed)
        kept = ~unproved | (self._success[blind].mean(axis=0) >= UNPROVED_BLIND)

        self.cards: list[int] = cards[kept].tolist()
        self.unproved = unproved[kept]
        #: By layout and card, the tricks taken in a play-out.
        self.blind = blind[:, kept]
        #: What each card's score gains from the play-outs, less the price of being unproved.
        self.practical = _PLAY_OUT_WEIGHT * worth(situation)[self.blind].mean(axis=0)
        self.practical -= UNPROVED_GAIN * self.unproved
        natural = np.isin(self.cards, list(situation.natural_cards()))
        #: The same, with what it gains by being expected.
        self.bonus = self.practical + _NATURAL_BONUS * natural
        self.bonus[0] += _STANDARD_BONUS

    def pair(self, first: int, second: int, start: float) -> Self:
        """Just two of the cards, the first with a start and neither with any other bonus."""
        pair, both = copy(self), [self.cards.index(first), self.cards.index(second)]
        pair.cards, pair.blind = [first, second], self.blind[:, both]
        pair.unproved, pair.bonus = np.zeros(2, np.bool_), np.array([start, 0.0])
        return pair

    def risky(self, outcomes: list[tuple[int, ...]]) -> NDArray[np.bool_]:
        """Which cards are neither proved safe nor found so, given their tricks on each layout."""
        safe = [len(row) >= UNPROVED_LAYOUTS and self._success[list(row)].all() for row in outcomes]
        risky: NDArray[np.bool_] = self.unproved & ~np.array(safe)
        return risky
