"""What a plan takes for granted about the defenders' cards, and how likely that is."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.kernels.bits import (
    DECK,
    JACK,
    NOTRUMP,
    RANKS,
    SUIT_BITS,
    TEN,
    TWOS,
    highest,
    holding,
    rank_of,
)
from pybridgecore.kernels.policy.holdings import above
from pybridgecore.kernels.proof.workspace import LEFT, RIGHT
from pybridgecore.players.position.prover import Holdings, holdings_of
from pybridgecore.players.position.situation import Situation
from pybridgecore.players.sampling.hidden_hands import Layouts

# A mean length so near a whole number makes that one length the even break.
_NEARLY_WHOLE = 0.25
# The part of each layout's weight that ignores the cards played, which may have misled.
_DOUBT = 0.1
_LENGTHS = HAND_SIZE + 1
_SHAPE_GRID = (_LENGTHS,) * NOTRUMP
_HONOURS = above(RANKS, TEN - 1) * TWOS
_COUNTS = np.array([held.bit_count() for held in range(RANKS + 1)])


class Assumptions(NamedTuple):
    """Limits on the unplayed cards of the defender on declarer's left; the other has the rest."""

    lengths: tuple[range, ...]
    """By suit."""
    holds: int = 0
    lacks: int = 0

    def with_lengths(self, suit: int, lengths: range) -> Assumptions:
        """The same, with other limits on one suit."""
        return self._replace(lengths=(*self.lengths[:suit], lengths, *self.lengths[suit + 1 :]))

    def placing(self, other: Assumptions) -> Assumptions:
        """The same, with the cards that the other places as well."""
        return self._replace(holds=self.holds | other.holds, lacks=self.lacks | other.lacks)

    def without(self, cards: int) -> Assumptions:
        """The same, with nothing assumed about where these cards are."""
        return self._replace(holds=self.holds & ~cards, lacks=self.lacks & ~cards)

    def allow(self, left: NDArray[np.int64]) -> NDArray[np.bool_]:
        """Which of these hands the defender on the left may have."""
        allowed: NDArray[np.bool_] = left & (self.holds | self.lacks) == self.holds
        for suit, lengths in enumerate(self.lengths):
            held = _lengths(left, suit)
            allowed &= (lengths.start <= held) & (held < lengths.stop)
        return allowed

    def fit(self, left: int) -> bool:
        """Whether the defender on the left may have this hand."""
        return bool(self.allow(np.array([left], np.int64))[0])

    def holdings(self, unlimited: Holdings) -> Holdings:
        """What each seat may hold under these."""
        own, left, dummy, right = unlimited.cards
        least = sum(each[0] << SUIT_BITS * suit for suit, each in enumerate(self.lengths))
        most = sum(each[-1] << SUIT_BITS * suit for suit, each in enumerate(self.lengths))
        cards = own, left & ~self.lacks, dummy, right & ~self.holds
        return Holdings(cards, (0, least, 0, 0), (0, most, 0, unlimited.most[RIGHT]))


class Step(NamedTuple):
    """One assumption eased: a suit's lengths take in one more, or a card may lie anywhere."""

    gain: float
    """How often that is how the cards lie."""
    suit: int = NOTRUMP
    length: int = 0
    card: int = 0
    """As a set."""

    def leads_to(self, other: Step) -> bool:
        """Whether the other goes one further the same way."""
        return other.suit == self.suit != NOTRUMP and abs(other.length - self.length) == 1

    def taken_from(self, assumptions: Assumptions) -> Assumptions:
        """The assumptions after this step."""
        if self.card:
            return assumptions.without(self.card)
        now = assumptions.lengths[self.suit]
        wider = range(min(now.start, self.length), max(now.stop, self.length + 1))
        return assumptions.with_lengths(self.suit, wider)


class Odds:
    """The chances of assumptions, from weighted layouts."""

    def __init__(
        self, situation: Situation, layouts: Layouts, weights: NDArray[np.float64]
    ) -> None:
        self.unlimited = holdings_of(situation)
        self._seat = (situation.view.seat.index + LEFT) & 3
        self._unplayed = situation.public.unplayed
        self._layouts, self.left = layouts, self.on_left(layouts)
        self._weights = weights / weights.sum()
        self._cautious = (1 - _DOUBT) * self._weights + _DOUBT / len(weights)
        #: By suit, the chance of each length on the left.
        self._shapes = np.stack([_lengths(self.left, suit) for suit in range(NOTRUMP)], axis=1)
        self._lengths = [
            np.bincount(each, self._cautious, _LENGTHS).tolist() for each in self._shapes.T
        ]
        #: No more than the cards seen have shown.
        self.nothing = Assumptions(_possible_lengths(self.unlimited, int(self.left[0]).bit_count()))

    def on_left(self, layouts: Layouts) -> NDArray[np.int64]:
        """The cards that each layout leaves on declarer's left."""
        return layouts[:, self._seat] & self._unplayed

    def chance(self, assumptions: Assumptions) -> float:
        """How often they all hold."""
        return min(1.0, float(self._weights @ assumptions.allow(self.left)))

    def ordinary_layout(self, assumptions: Assumptions) -> list[int]:
        """A layout that tells declarer little: the likeliest breaks, and no honour that drops."""
        allowed = np.flatnonzero(assumptions.allow(self.left))
        chances = np.take_along_axis(np.array(self._lengths).T, self._shapes[allowed], 0)
        left = self.left[allowed]
        right = (self.unlimited.cards[LEFT] | self.unlimited.cards[RIGHT]) ^ left
        suits = [(hand, suit) for hand in (left, right) for suit in range(NOTRUMP)]
        lengths, honours, placed = (
            np.array([_lengths(hand & cards, suit) for hand, suit in suits])
            for cards in (DECK, _HONOURS, assumptions.holds | assumptions.lacks)
        )
        guards, drops = (lengths * honours).sum(axis=0), ((lengths <= 2) * placed).sum(axis=0)
        order = np.lexsort((guards, chances.prod(axis=1), -drops))
        layout: list[int] = self._layouts[allowed[order[-1]]].tolist()
        return layout

    def even_breaks(self) -> Assumptions:
        """Each suit lies as near as it can to its average."""
        means = (np.dot(chances, range(_LENGTHS)) for chances in self._lengths)
        return Assumptions(
            tuple(range(int(m + _NEARLY_WHOLE), int(m + 1 - _NEARLY_WHOLE) + 1) for m in means)
        )

    def likeliest_shapes(self, count: int) -> list[Assumptions]:
        """Each suit has one length, as in one of so many of the likeliest shapes."""
        codes = np.ravel_multi_index(tuple(self._shapes.T), _SHAPE_GRID)
        weights = np.bincount(codes, self._weights)
        likeliest = np.argsort(-weights, kind="stable")[: min(count, np.count_nonzero(weights))]
        shapes = np.transpose(np.unravel_index(likeliest, _SHAPE_GRID)).tolist()
        return [Assumptions(tuple(range(n, n + 1) for n in shape)) for shape in shapes]

    def steps(self, assumptions: Assumptions) -> list[Step]:
        """Each least way to assume less, the likeliest to matter first."""
        steps = [
            Step(self._lengths[suit][length], suit, length)
            for suit, now in enumerate(assumptions.lengths)
            for length in (now.start - 1, now.stop)
            if length in self.nothing.lengths[suit]
        ]
        for card in cards_in(assumptions.holds | assumptions.lacks):
            on_left = float(self._cautious @ (self.left >> card & 1))
            elsewhere = on_left if assumptions.lacks >> card & 1 else 1 - on_left
            steps.append(Step(elsewhere, card=1 << card))
        return sorted(steps, reverse=True)

    @cached_property
    def placings(self) -> list[Assumptions]:
        """Each way to place one honour that either defender may hold, the likeliest first."""
        doubtful = self.unlimited.cards[LEFT] & self.unlimited.cards[RIGHT]
        honours = [1 << card for card in cards_in(doubtful) if rank_of(card) >= JACK]
        placings = [self.nothing._replace(holds=card) for card in honours]
        placings += [self.nothing._replace(lacks=card) for card in honours]
        return sorted(placings, key=self.chance, reverse=True)


def _lengths(hands: NDArray[np.int64], suit: int) -> NDArray[np.int64]:
    return _COUNTS.take(hands >> SUIT_BITS * suit & RANKS)


def cards_in(cards: int) -> Iterator[int]:
    """The indexes of a set of cards, from the top."""
    while cards:
        yield highest(cards)
        cards ^= 1 << highest(cards)


def _possible_lengths(unlimited: Holdings, size: int) -> tuple[range, ...]:
    left, right = unlimited.cards[LEFT], unlimited.cards[RIGHT]
    bounds = [
        (holding(left & ~right, suit).bit_count(), holding(left, suit).bit_count())
        for suit in range(NOTRUMP)
    ]
    room, excess = size - (left & ~right).bit_count(), left.bit_count() - size
    return tuple(range(max(low, high - excess), min(high, low + room) + 1) for low, high in bounds)
