"""Dealing the unseen cards, with a preference for hands that fit the auction.

The sampler is a Metropolis chain whose step swaps two unseen cards, or now and then leaps by moving
several. A step keeps every count, and no card goes to a seat that has shown out of its suit, so
each layout is possible. Unlike dealing and rejecting, it takes the same time however unlikely the
auction is.

A *fit* is the logarithm of a weight, in whole units, so that every platform deals alike. A *tally*
holds the four lengths of some cards, four bits each from clubs up, and then their HCP.
"""

import math

import numpy as np
from numpy.typing import NDArray

from pybridgecore.kernels.bits import (
    HEARTS,
    NOTRUMP,
    SPADES,
    TEN,
    count,
    hcp,
    holding,
    lowest,
    suit_mask,
    suit_of,
)

Ints = NDArray[np.int64]
Fits = NDArray[np.int32]

UNIT = 64
"""The fit that multiplies a weight by e."""
FIELD = 4
"""The bits that a length takes in a tally, and a count of honours in a sum of them."""
SPARE = 6, 5

_FIELD_MASK = (1 << FIELD) - 1
_HCP_AT = 4 * FIELD
_CHANCE_BITS = 24
_CHANCES = (2**_CHANCE_BITS * np.exp(-np.arange(17 * UNIT) / UNIT)).astype(np.int32)
_TALLIES = np.array([(1 << FIELD * suit_of(c)) + (hcp(1 << c) << _HCP_AT) for c in range(62)])
_PICK_BITS = 12
# A linear congruential generator of 63 bits, of which only the highest are random enough. Two draws
# make three picks and a chance.
_MULTIPLIER, _STATE_MASK, _RANDOM_BITS = 0x5851_F42D_4C95_7F2D, (1 << 63) - 1, 30
# The chain starts with this much less regard for the calls, so that no poor start can trap it.
_WARM_UP = 16
_WARM_UP_SWAPS = 200
_SWAPS_PER_LEAP = 6


def _random_bits(state: Ints) -> int:
    state[0] = state[0] * _MULTIPLIER + 1 & _STATE_MASK
    bits: int = state[0] >> 63 - _RANDOM_BITS
    return bits


def _hand_fit(
    seat: int, hand: int, tally: int, shapes: Ints, by_cell: Fits, honours: Ints, tests: Fits
) -> int:
    shape = shapes[tally >> FIELD & (1 << 3 * FIELD) - 1]
    fit: int = by_cell[seat, shape, tally >> _HCP_AT]
    if tests.shape[1]:
        counts = 0
        for suit in range(NOTRUMP):
            cards = holding(hand, suit)
            counts += honours[seat, suit, count(cards), cards >> TEN]
        for test in range(tests.shape[1]):
            fit += tests[seat, test, counts >> FIELD * test & _FIELD_MASK]
    return fit


def _sides_fit(north_south: int, pack: int, strains: Ints, by_side: Fits) -> int:
    fit = 0
    for side in range(2):
        tally = pack - north_south if side else north_south
        length = tally >> FIELD * strains[side] & _FIELD_MASK
        if strains[side] == NOTRUMP:
            spades, hearts = tally >> FIELD * SPADES, tally >> FIELD * HEARTS
            length = max(spades & _FIELD_MASK, hearts & _FIELD_MASK)
        fit += by_side[side, length, tally >> _HCP_AT]
    return fit


def _pick(bits: int, place: int, choices: int) -> int:
    return (bits >> place * _PICK_BITS & (1 << _PICK_BITS) - 1) * choices >> _PICK_BITS


def _accepts(bits: int, loss: int) -> bool:
    chance: int = _CHANCES[min(max(loss, 0), len(_CHANCES) - 1)]
    return bits >> 3 * _PICK_BITS < chance


def _tally(cards: int) -> int:
    tally = hcp(cards) << _HCP_AT
    for suit in range(NOTRUMP):
        tally += count(holding(cards, suit)) << FIELD * suit
    return tally


def _some_of(cards: int, wanted: int, state: Ints) -> int:
    """So many of the cards, at random."""
    left = cards
    for _ in range(wanted):
        rest = left
        for _ in range(_pick(_random_bits(state), 0, count(left))):
            rest &= rest - 1
        left ^= rest & -rest
    return cards ^ left


def _exchange_lengths(layout: Ints, known: Ints, a: int, b: int, state: Ints) -> float:
    """Make a hand's lengths in two suits change places, by trading cards with another hand.

    Swaps are slow to get from "five clubs" to "five diamonds" when a call shows one or the other.
    Returns how much likelier the way back is than the way here, or 0 for no move.
    """
    bits = _random_bits(state)
    one = _pick(bits, 0, NOTRUMP)
    long, short = suit_mask(one), suit_mask((one + 1 + _pick(bits, 1, NOTRUMP - 1)) & 3)
    if count(layout[a] & long) < count(layout[a] & short):
        long, short = short, long
    moved = count(layout[a] & long) - count(layout[a] & short)
    own, other = layout[a] & ~known[a], layout[b] & ~known[b]
    if moved < 2 or moved > min(count(own & long), count(other & short)):
        return 0.0
    odds = 1.0
    for card in range(moved):
        odds *= (count(own & long) - card) * (count(other & short) - card)
        odds /= (count(own & short) + card + 1) * (count(other & long) + card + 1)
    traded = _some_of(own & long, moved, state) | _some_of(other & short, moved, state)
    layout[a] ^= traded
    layout[b] ^= traded
    return odds


def _pass_round(layout: Ints, known: Ints, ring: tuple[int, int, int], state: Ints) -> None:
    """Have three hands each pass a card on: with a void apiece they may have no swap left."""
    a, b, c = ring
    first = _some_of(layout[a] & ~known[a], 1, state)
    second = _some_of(layout[b] & ~known[b], 1, state)
    third = _some_of(layout[c] & ~known[c], 1, state)
    layout[a] ^= first | third
    layout[b] ^= second | first
    layout[c] ^= third | second


def sample_layouts(
    layout: Ints,
    cards: Ints,
    owners: Ints,
    barred: Ints,
    shapes: Ints,
    by_cell: Fits,
    honours: Ints,
    tests: Fits,
    strains: Ints,
    by_side: Fits,
    state: Ints,
    swaps: int,
    spare: Ints,
    layouts: Ints,
) -> None:
    """Fill ``layouts``, trying ``swaps`` swaps for each, from a ``layout`` in which ``cards`` move.

    ``owners``, in order, says who holds each of ``cards``, and ``barred`` what each seat cannot.
    The arguments from ``by_cell`` to ``by_side`` are the fields of ``Expectations``. ``spare`` is
    noughts in the shape ``SPARE``, to work in.
    """
    tallies, fits, held = spare[0], spare[1], spare[2]
    known, trial, tried = spare[3], spare[4], spare[5]
    for seat in range(4):
        known[seat] = layout[seat]
        tallies[seat] = _tally(layout[seat])
        fits[seat] = _hand_fit(seat, layout[seat], tallies[seat], shapes, by_cell, honours, tests)
    for place in range(len(cards)):
        known[owners[place]] ^= 1 << cards[place]
        for later in range(owners[place] + 1, len(held)):
            held[later] += 1
    pack = tallies[0] + tallies[1] + tallies[2] + tallies[3]
    sides = _sides_fit(tallies[0] + tallies[2], pack, strains, by_side)
    size = len(cards)
    all_void = (barred[0] != 0) + (barred[1] != 0) + (barred[2] != 0) + (barred[3] != 0) > 2

    for row in range(-_WARM_UP, len(layouts)):
        heed = _WARM_UP + min(0, row + _WARM_UP // 4)
        # Were the number of swaps fixed, two cards that always swap would never be seen to.
        for _ in range((swaps if row >= 0 else _WARM_UP_SWAPS) + (_random_bits(state) & 1)):
            bits = _random_bits(state) << _RANDOM_BITS | _random_bits(state)
            one = _pick(bits, 0, size)
            a = owners[one]
            own = held[a + 1] - held[a]
            other = _pick(bits, 1, size - own)
            other += own * (other >= held[a])
            b = owners[other]
            given, taken = cards[one], cards[other]
            if (barred[a] >> taken | barred[b] >> given) & 1:
                continue
            swap, change = 1 << given | 1 << taken, _TALLIES[taken] - _TALLIES[given]
            tally_a, tally_b = tallies[a] + change, tallies[b] - change
            fit_a = _hand_fit(a, layout[a] ^ swap, tally_a, shapes, by_cell, honours, tests)
            fit_b = _hand_fit(b, layout[b] ^ swap, tally_b, shapes, by_cell, honours, tests)
            north_south = tallies[0] + tallies[2] + change * ((b & 1) - (a & 1))
            proposed = _sides_fit(north_south, pack, strains, by_side)
            loss = fits[a] + fits[b] + sides - fit_a - fit_b - proposed
            if _accepts(bits, loss * heed // _WARM_UP):
                layout[a] ^= swap
                layout[b] ^= swap
                tallies[a], tallies[b], fits[a], fits[b] = tally_a, tally_b, fit_a, fit_b
                cards[one], cards[other], sides = taken, given, proposed

        for leap in range(swaps // _SWAPS_PER_LEAP + 1):
            bits = _random_bits(state) << _RANDOM_BITS | _random_bits(state)
            a, b = owners[_pick(bits, 0, size)], owners[_pick(bits, 1, size)]
            c, odds = owners[_pick(bits, 2, size)], 1.0
            if a == b:
                continue
            for seat in range(4):
                trial[seat] = layout[seat]
            if all_void and leap & 1 == 0 and c != a and c != b:
                _pass_round(trial, known, (a, b, c), state)
            else:
                odds = _exchange_lengths(trial, known, a, b, state)
            if odds == 0 or trial[a] & barred[a] or trial[b] & barred[b] or trial[c] & barred[c]:
                continue
            proposed = _sides_fit(_tally(trial[0] | trial[2]), pack, strains, by_side)
            loss = sides - proposed
            for seat in range(4):
                hand = trial[seat]
                tried[seat] = _hand_fit(seat, hand, _tally(hand), shapes, by_cell, honours, tests)
                loss += fits[seat] - tried[seat]
            if _accepts(bits, loss * heed // _WARM_UP - round(UNIT * math.log(odds))):
                sides = proposed
                for seat in range(4):
                    layout[seat], fits[seat] = trial[seat], tried[seat]
                    tallies[seat], moving = _tally(trial[seat]), trial[seat] & ~known[seat]
                    for place in range(held[seat], held[seat + 1]):
                        cards[place] = lowest(moving)
                        moving &= moving - 1
        if row >= 0:
            for seat in range(4):
                layouts[row, seat] = layout[seat]
