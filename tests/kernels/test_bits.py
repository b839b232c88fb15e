import random

import numba

from pybridgecore.kernels import bits


def every_helper(cards, suit):
    return (
        bits.count(cards),
        bits.lowest(cards),
        bits.highest(cards),
        bits.holding(cards, suit & 3),
        bits.suit_mask(suit),
        bits.suit_of(cards & 63),
        bits.rank_of(cards & 63),
        bits.hcp(cards),
    )


def test_known_values():
    assert every_helper(0b101100, 0) == (3, 2, 5, 0b101100, bits.RANKS, 2, 12, 0)
    assert (bits.lowest(0), bits.highest(0), bits.suit_mask(bits.NOTRUMP)) == (-1, -1, 0)
    assert (bits.count(bits.DECK), bits.hcp(bits.DECK)) == (52, 40)
    assert [bits.hcp(1 << 16 + rank) for rank in range(bits.TEN, bits.ACE + 1)] == [0, 1, 2, 3, 4]


def test_compiled_helpers_agree_with_plain_ones():
    compiled = numba.njit(every_helper)
    rng = random.Random(1)
    samples = [0, 1, bits.DECK, *(rng.getrandbits(61) & bits.DECK for _ in range(300))]
    for cards in samples:
        arguments = (cards, rng.randrange(5))
        assert compiled(*arguments) == every_helper(*arguments)
