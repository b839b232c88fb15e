"""How likely the cards played so far would be, were a layout the real one.

A small network, fitted to real play, gives each legal card its odds of being chosen. The chances
of a hand's cards add up to one, so restricted choice needs no rule of its own. No card is ever
ruled out: odd or deceptive play misleads but cannot stall.

A defender's card is, some of the time, chosen to give the signal that the side has declared.
"""

import math

import numpy as np
from numpy.typing import NDArray

from pybridgecore.kernels.bits import (
    NOTRUMP,
    RANKS,
    count,
    highest,
    holding,
    lowest,
    rank_of,
    suit_of,
)
from pybridgecore.kernels.evidence import signals
from pybridgecore.kernels.evidence.features import (
    MOST_TRUMPS,
    Suit,
    card_features,
    kind_of,
    suit_features,
    suit_seen,
)
from pybridgecore.kernels.evidence.past import Past, noted
from pybridgecore.kernels.policy.sight import (
    Public,
    after,
    exposed_seat,
    is_opening_lead,
    legal_cards,
)
from pybridgecore.kernels.simulation.play_outs import read_public

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Singles = NDArray[np.float32]

AT_RANDOM = 0.01
"""The share of cards taken to be chosen for no reason, which bounds what any one can prove."""
# Of the cards that tell the truth, how often the clearest is played on purpose.
_CLEAREST = 0.5
_TOTAL = 13
_HOLDINGS = RANKS + 1


def rate_suit(
    public: Public,
    past: Past,
    seen: Suit,
    inputs: Singles,
    outputs: Singles,
    units: Singles,
    odds: Floats,
) -> None:
    """Set the odds of each rank held, and their total. ``units`` is two rows to work in.

    ``inputs`` has what each value of each feature adds to each unit, and ``outputs`` what each
    unit, where it is positive, adds to the logarithm of a card's odds.
    """
    width = len(outputs)
    for unit in range(width):
        units[0, unit] = 0
    shared = suit_features(public, past, seen)
    for feature, value in enumerate(shared):
        for unit in range(width):
            units[0, unit] += inputs[feature, value, unit]
    odds[_TOTAL], left = 0.0, seen.mine
    while left:
        rank = lowest(left)
        left &= left - 1
        for unit in range(width):
            units[1, unit] = units[0, unit]
        for feature, value in enumerate(card_features(public, seen, rank)):
            for unit in range(width):
                units[1, unit] += inputs[len(shared) + feature, value, unit]
        score = 0.0
        for unit in range(width):
            score += max(units[1, unit], 0.0) * outputs[unit]
        odds[rank] = math.exp(score)
        odds[_TOTAL] += odds[rank]


def _sum_of(odds: Floats, ranks: int) -> float:
    total = 0.0
    while ranks:
        total += odds[lowest(ranks)]
        ranks &= ranks - 1
    return total


def signal_chance(true: int, rank: int) -> float:
    """The chance of a rank, from one who is choosing among those that tell the truth."""
    return _CLEAREST * (rank == highest(true)) + (1 - _CLEAREST) * (true >> rank & 1) / count(true)


def weigh_layouts(
    fields: Ints,
    played: Ints,
    viewer: int,
    layouts: Ints,
    inputs: Singles,
    outputs: Singles,
    signalling: Floats,
    upside_down: NDArray[np.bool_],
    likelihoods: Floats,
) -> None:
    """Set each layout's likelihood of ``played``, from the opening position given.

    The cards that ``viewer`` chose tell it nothing new, and are passed over. By seat,
    ``signalling`` is the share of cards that are chosen to signal, and ``upside_down`` the carding.
    All the layouts must give dummy the same cards.
    """
    size = len(layouts)
    units = np.empty((2, outputs.shape[1]), np.float32)
    # Odds are worked out once for each holding, and found again by a number that is never reused.
    numbers = np.zeros((NOTRUMP, MOST_TRUMPS + 1, _HOLDINGS), np.int32)
    odds, issued = np.empty((min(NOTRUMP * size, numbers.size), _TOTAL + 1)), 0
    likelihoods[:] = 1.0
    public, past = read_public(fields), Past(0, 0, 0, NOTRUMP)
    for card in played:
        seat, suit, rank = public.turn, suit_of(card), rank_of(card)
        from_dummy, kind, first = seat == public.declarer ^ 2, kind_of(public, card), issued + 1
        in_sight = 0 if is_opening_lead(public) else public.unplayed
        dummy = layouts[0, public.declarer ^ 2] & in_sight
        topic = signals.topic_of(public, past, dummy, suit)
        telling = signals.telling_ranks(public, topic, suit)
        for row in range(0 if viewer == (public.declarer if from_dummy else seat) else size):
            hand = layouts[row, seat] & public.unplayed
            legal = legal_cards(public, hand)
            if legal & (legal - 1) == 0:
                continue
            exposed = layouts[row, exposed_seat(public)] & in_sight
            total, own = 0.0, 0
            for each in range(NOTRUMP):
                if not holding(legal, each):
                    continue
                seen = suit_seen(public, hand, exposed, each)
                held = seen.facing if from_dummy else seen.mine
                trumps = seen.facing_trumps if from_dummy else seen.my_trumps
                if numbers[each, trumps, held] < first:
                    issued += 1
                    numbers[each, trumps, held] = issued
                    rate_suit(
                        public, past, seen, inputs[kind], outputs[kind], units, odds[issued - first]
                    )
                place = numbers[each, trumps, held] - first
                total += odds[place, _TOTAL]
                if each == suit:
                    own = place
            scale, floor = (1 - AT_RANDOM) / total, AT_RANDOM / count(legal)
            chance = scale * odds[own, rank] + floor

            # A signal shares out anew the chance of the telling cards, and leaves the others alone.
            choices = holding(hand, suit) & telling
            if choices >> rank & 1 and count(choices) > 1:
                true = signals.truthful(public, topic, hand, dummy, suit, upside_down[seat])
                if true:
                    shared = scale * _sum_of(odds[own], choices) + floor * count(choices)
                    chance += signalling[seat] * (shared * signal_chance(true, rank) - chance)
            likelihoods[row] *= chance
        past, public = noted(past, public, card), after(public, card)
