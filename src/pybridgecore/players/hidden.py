"""Guessing at the hands that a seat cannot see."""

import numpy as np
from numpy.typing import NDArray

from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.kernels.bits import DECK, rank_of
from pybridgecore.kernels.policy.sight import void_cards
from pybridgecore.kernels.simulation.continuations import continue_play
from pybridgecore.kernels.simulation.evidence import weigh_layouts
from pybridgecore.kernels.simulation.sampler import WARM_UP, sample_layouts
from pybridgecore.players.expectations import SHAPE_NUMBERS, contract_fit, hand_fit
from pybridgecore.players.situation import Situation

Layouts = NDArray[np.int64]
"""A row for each layout: the cards dealt to North, East, South and West."""

_SWAPS_PER_CARD = 2
_GOLDEN_RATIO = 0.6180339887498949


def sample(situation: Situation, count: int, seed: int) -> Layouts:
    """Layouts that agree with every card seen, and tend to agree with the auction."""
    view, public = situation.view, situation.public
    layout, cards, owners = _first_layout(situation)
    layouts = np.empty((count, 4), np.int64)
    noise = _noise(seed, (WARM_UP + count, _SWAPS_PER_CARD * len(cards)))
    sample_layouts(
        np.array(layout, np.int64),
        np.array(cards, np.int64),
        np.array(owners, np.int64),
        SHAPE_NUMBERS,
        hand_fit(view.explanations),
        contract_fit(situation.contract),
        public.declarer,
        public.trump,
        noise,
        layouts,
    )
    return layouts


def _noise(seed: int, shape: tuple[int, ...]) -> NDArray[np.int64]:
    # The raw stream of a bit generator is the one part of numpy.random that never changes.
    return np.random.PCG64(seed).random_raw(shape).view(np.int64)


def _first_layout(situation: Situation) -> tuple[list[int], list[int], list[int]]:
    """Any one possible layout, the cards in it that may move, and who has each of those.

    Once a card is played only two hands are hidden, so a void places the rest of its suit.
    """
    layout = list(situation.known)
    unseen = DECK & ~sum(layout)
    hidden = [seat for seat in range(4) if layout[seat].bit_count() < HAND_SIZE]
    allowed = {seat: unseen & ~void_cards(situation.public.marks, seat) for seat in hidden}
    cards = []
    for card in range(unseen.bit_length()):
        seats = [seat for seat in hidden if allowed[seat] >> card & 1]
        if len(seats) == 1:
            layout[seats[0]] |= 1 << card
        elif seats:
            cards.append(card)
    owners = [seat for seat in hidden for _ in range(HAND_SIZE - layout[seat].bit_count())]
    for card, seat in zip(cards, owners, strict=True):
        layout[seat] |= 1 << card
    return layout, cards, owners


def likely(situation: Situation, count: int, pool: int, seed: int) -> Layouts:
    """Layouts drawn from a larger pool, by how well each explains the play so far.

    The pool is sorted by who holds the missing honours and is then read at evenly spread points,
    so that any run from the first layout on has its fair share of each finesse.
    """
    layouts = sample(situation, pool, seed)
    hidden_seat = (situation.public.declarer + situation.declaring * 3) % 4
    unseen = DECK & ~sum(situation.known)
    rising = sorted((card for card in range(64) if unseen >> card & 1), key=rank_of)
    owned = layouts[:, [hidden_seat]] >> np.array(rising, np.int64) & 1
    layouts = layouts[np.argsort(owned @ (1 << np.arange(len(rising))), kind="stable")]
    running = np.cumsum(likelihoods(situation, layouts))
    points = (seed % 1000 / 1000 + _GOLDEN_RATIO * np.arange(count)) % 1
    drawn: Layouts = layouts[np.searchsorted(running, points * running[-1])]
    return drawn


def likelihoods(situation: Situation, layouts: Layouts) -> NDArray[np.float64]:
    """For each layout, how likely the other players were to play as they have."""
    weights = np.empty(len(layouts))
    opening, played = (np.array(ints, np.int64) for ints in (situation.opening, situation.played))
    weigh_layouts(opening, played, situation.view.seat.index, layouts, weights)
    return weights


def continuations(
    situation: Situation, layouts: Layouts, cards: list[int], seed: int
) -> NDArray[np.int64]:
    """By layout and card, the unfinished tricks that the side takes if all go on like Standard."""
    public, whims = np.array(situation.public, np.int64), _noise(seed + 1, (len(layouts),)) | 1
    tricks = np.empty((len(layouts), len(cards)), np.int64)
    continue_play(public, layouts, whims, np.array(cards, np.int64), tricks)
    return tricks if situation.declaring else situation.tricks_left - tricks
