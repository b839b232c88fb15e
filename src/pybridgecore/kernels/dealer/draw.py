"""Draws deals from the weights that ``dealing.odds`` works out.

A try takes the first hand's shape and HCP, then the other three shapes, each in proportion to the
number of deals that have them. It places the honours, and is thrown away whole if another hand's
HCP do not suit. The spot cards change neither shape nor HCP, so they are dealt only after that.

Hands are in the order of dealing throughout, and lengths run from clubs up.
"""

import numpy as np
from numpy.typing import NDArray

from pybridgecore.kernels import bits
from pybridgecore.kernels.bits import JACK, SUIT_BITS, TWOS, count, holding
from pybridgecore.kernels.jit import inline, kernel

Ints = NDArray[np.int64]
Weights = NDArray[np.float64]
State = NDArray[np.uint64]

_HONOURS = TWOS * (0b1111 << JACK)
_LENGTHS = 14
_ALL_HANDS = 0b1111
# Fixed-point fractions leave room to be multiplied by 13.
_POINT = 59
_ONE = 1 << _POINT


@inline
def _rotated(word: np.uint64, places: int) -> np.uint64:
    return (word << np.uint64(places)) | (word >> np.uint64(64 - places))


@inline
def _random_bits(state: State, bits: int) -> int:
    """Up to 63 bits from Blackman and Vigna's xoshiro256++ generator."""
    a, b, c, d = state[0], state[1], state[2], state[3]
    word = _rotated(a + d, 23) + a
    c ^= a
    d ^= b
    state[0], state[1] = a ^ d, b ^ c
    state[2], state[3] = c ^ (b << np.uint64(17)), _rotated(d, 45)
    return int(np.int64(word >> np.uint64(64 - bits)))


@inline
def _unit(state: State) -> float:
    """A number from 0 up to 1."""
    return _random_bits(state, 53) * 2.0**-53


@inline
def _fraction(state: State, places: int, cards: int) -> int:
    """A fixed-point fraction whose leading digits, in bases ``places`` and down, are uniform.

    One random number so serves a whole suit. The few that would favour some digits are redrawn.
    """
    orders = 1
    for card in range(cards):
        orders *= places - card
    while True:
        fraction = _random_bits(state, _POINT)
        left = np.int64(np.uint64(fraction) * np.uint64(orders) & np.uint64(_ONE - 1))
        if left >= orders or left >= _ONE % orders:
            return fraction


@inline
def _pick(running: Weights, state: State) -> int:
    """An index, chosen in proportion to the weights whose running totals are given."""
    point = _unit(state) * running[-1]
    low, size = 0, len(running)
    while size > 1:
        half = size >> 1
        low += half * (running[low + half - 1] <= point)
        size -= half
    return low


@inline
def _pick_between(below: Weights, span: NDArray[np.int8], state: State) -> int:
    """An index within the span, where ``below`` totals the weights before each index."""
    index, start = int(np.int64(span[0])), below[span[0]]
    point = _unit(state) * (below[span[1] + 1] - start)
    while below[index + 1] - start <= point:
        index += 1
    return index


@inline
def _first_honours(
    holdings: Weights, ways: Weights, lengths: Ints, hcp: int, values: Ints, state: State
) -> int:
    """Honours for the first hand that come to ``hcp``, weighted by the hands that hold them."""
    cards = 0
    for suit in range(3, -1, -1):
        point = _unit(state) * ways[suit + 1, hcp]
        chosen = 0
        for honours in range(len(values)):
            if values[honours] <= hcp:
                # Whole numbers below 2**53, so the subtraction cannot leave anything over.
                point -= holdings[suit, lengths[suit], honours] * ways[suit, hcp - values[honours]]
                if point < 0:
                    chosen = honours
                    break
        cards |= chosen << SUIT_BITS * suit + JACK
        hcp -= values[chosen]
    return cards


@inline
def _share(cards: int, hands: Ints, lengths: Ints, shapes: Ints, takers: int, state: State) -> None:
    """Give each card to a hand whose bit is in ``takers``, in proportion to its room there."""
    take0, take1, take2, take3 = takers & 1, takers >> 1 & 1, takers >> 2 & 1, takers >> 3
    for suit in range(4):
        # The suit's vacant places are numbered straight through the four hands.
        end0 = take0 * (lengths[shapes[0], suit] - count(holding(hands[0], suit)))
        end1 = end0 + take1 * (lengths[shapes[1], suit] - count(holding(hands[1], suit)))
        end2 = end1 + take2 * (lengths[shapes[2], suit] - count(holding(hands[2], suit)))
        end3 = end2 + take3 * (lengths[shapes[3], suit] - count(holding(hands[3], suit)))
        ranks = holding(cards, suit)
        fraction = _fraction(state, end3, count(ranks))
        # The four hands' new cards, side by side in one number.
        given = 0
        while ranks:
            fraction *= end3
            place, fraction = fraction >> _POINT, fraction & _ONE - 1
            in0, in1, in2 = place < end0, place < end1, place < end2
            given |= (ranks & -ranks) << SUIT_BITS * (3 - in0 - in1 - in2)
            end0, end1, end2, end3 = end0 - in0, end1 - in1, end2 - in2, end3 - 1
            ranks &= ranks - 1
        for hand in range(4):
            hands[hand] |= holding(given, hand) << SUIT_BITS * suit


@inline
def _rest(lengths: Ints, first: int, second: int) -> int:
    """The lengths that two shapes leave in the lower three suits, as one number."""
    rest = 0
    for suit in range(3):
        rest = rest * _LENGTHS + 13 - lengths[first, suit] - lengths[second, suit]
    return rest


@inline
def _suited(
    hands: Ints, shapes: Ints, allowed: NDArray[np.bool_], cells: Ints, misses: Ints
) -> bool:
    """Whether every hand's HCP suit it."""
    for hand in range(4):
        hcp = bits.hcp(hands[hand])
        if not allowed[hand, shapes[hand], hcp]:
            misses[hand] += 1
            return False
        cells[hand] = shapes[hand] * allowed.shape[2] + hcp
    return True


@kernel(
    "int64(int64[:, ::1], int64[:, ::1], int64[::1], int64, uint64[::1], int64, int64[::1],"
    " boolean[:, :, ::1], float64[::1], float64[:, ::1], float64[:, ::1], int16[:, ::1],"
    " float64[:, :, ::1], float64[:, :, ::1], int64[:, ::1], int64, int8[:, :, ::1],"
    " float64[:, ::1], int64[:, ::1], int64[::1])",
    purpose="the dealer",
)
def draw(
    deals: Ints,
    cells: Ints,
    misses: Ints,
    tries: int,
    state: State,
    free: int,
    known: Ints,
    allowed: NDArray[np.bool_],
    first: Weights,
    second: Weights,
    third: Weights,
    fourth: NDArray[np.int16],
    holdings: Weights,
    ways: Weights,
    group_lengths: Ints,
    grouped: int,
    spans: NDArray[np.int8],
    below: Weights,
    lengths: Ints,
    values: Ints,
) -> int:
    """Fill rows of ``deals`` until it is full or ``tries`` are spent; return how many.

    ``cells`` gets each hand's place in its flattened ``allowed``, and ``misses`` counts the tries
    that each hand spoilt. ``free`` is the cards that no hand is known to hold. The arguments from
    ``first`` to ``below`` are the fields of ``Odds``.
    """
    shapes = np.empty(4, np.int64)
    hands = np.empty(4, np.int64)
    group = (1 << max(grouped, 1)) - 1
    made = 0
    while tries and made < len(deals):
        tries -= 1
        shapes[0], hcp = divmod(_pick(first, state), 1 if grouped else allowed.shape[2])
        shapes[1] = _pick(second[shapes[0]], state)
        rest = _rest(lengths, shapes[0], shapes[1])
        shapes[2] = _pick(third[rest], state)
        shapes[3] = fourth[rest, shapes[2]]

        kind = rest if grouped == 2 else shapes[0]
        if grouped:
            hcp = _pick_between(below[kind], spans[shapes[0], shapes[1]], state)
        honours = _first_honours(holdings, ways[kind], group_lengths[kind], hcp, values, state)
        for hand in range(4):
            hands[hand] = known[hand]
        if grouped:
            _share(free & honours, hands, lengths, shapes, group, state)
        else:
            hands[0] |= honours
        _share(free & _HONOURS & ~honours, hands, lengths, shapes, _ALL_HANDS - group, state)
        if _suited(hands, shapes, allowed, cells[made], misses):
            _share(free & ~_HONOURS, hands, lengths, shapes, _ALL_HANDS, state)
            for hand in range(4):
                deals[made, hand] = hands[hand]
            made += 1
    return made
