import random

import numba
import numpy as np

from pybridgecore.kernels import bits
from pybridgecore.kernels.intrinsics import is_set


def every_helper(cards, mask, suit):
    return (
        bits.count(cards),
        bits.lowest(cards),
        bits.highest(cards),
        bits.extract(cards, mask),
        bits.deposit(cards, mask),
        bits.holding(cards, suit & 3),
        bits.suit_mask(suit),
        bits.suit_of(cards & 63),
        bits.rank_of(cards & 63),
    )


def test_known_values():
    assert every_helper(0b101100, 0b111010, 4)[:5] == (3, 2, 5, 0b1010, 0b110000)
    assert (bits.lowest(0), bits.highest(0), bits.suit_mask(bits.NOTRUMP)) == (-1, -1, 0)
    assert bits.count(bits.DECK) == 52


def test_compiled_helpers_agree_with_plain_ones():
    compiled = numba.njit(every_helper)
    rng = random.Random(1)
    samples = [0, 1, bits.DECK, *(rng.getrandbits(61) & bits.DECK for _ in range(300))]
    for cards in samples:
        arguments = (cards, rng.choice(samples), rng.randrange(5))
        assert compiled(*arguments) == every_helper(*arguments)


def test_a_kernel_reads_the_flag():
    compiled = numba.njit(lambda flag: is_set(flag))
    assert [compiled(np.array([value], np.int64)) for value in (0, 1)] == [False, True]
