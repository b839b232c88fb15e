"""The trick estimator. benchmarks/trick_estimates.py measures it on thousands of deals."""

import os
import subprocess
import sys

import numpy as np
import pytest

import pybridgecore as pb
from pybridgecore.analysis import trick_tables
from pybridgecore.kernels.bits import SUIT_BITS, holding
from pybridgecore.kernels.estimator.tricks import mean_tricks, trick_chances

DEALS = [pb.Deal.random(seed=seed) for seed in range(60)]
FREAK = pb.Deal.parse("N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432")


def bits(deals):
    return np.array([[hand.bits for hand in deal.hands] for deal in deals])


def test_chances_are_a_distribution_even_on_a_freak():
    chances = trick_chances(bits([*DEALS, FREAK]))
    assert chances.shape == (61, 4, 5, 14)
    assert chances.min() >= 0
    assert chances.sum(axis=-1) == pytest.approx(1)


def test_estimates_are_near_the_solver():
    exact = np.array([table.rows for table in trick_tables(DEALS[:16])])
    chances = trick_chances(bits(DEALS[:16]))
    assert np.sqrt(np.mean((mean_tricks(chances) - exact) ** 2)) < 0.6
    assert np.take_along_axis(chances, exact[..., None], axis=-1).mean() > 0.5


def test_a_finesse_is_worth_a_trick_only_when_it_works():
    north, south = "AQ2.AKQ.AKQ2.432", "543.432.543.AKQJ"
    with_king, without = "KJ9.JT9.JT9.T987", "T876.8765.876.65"
    onside, offside = (
        pb.Deal(north, without, south, with_king),
        pb.Deal(north, with_king, south, without),
    )
    tricks = mean_tricks(trick_chances(bits([onside, offside])))[:, pb.Seat.SOUTH.index, 4]
    assert tricks[0] - tricks[1] > 0.5


def test_turning_the_table_or_renaming_suits_changes_nothing():
    hands, order = bits(DEALS), [2, 0, 1, 3]
    chances = trick_chances(hands)
    turned = trick_chances(np.roll(hands, 1, axis=1))
    np.testing.assert_allclose(turned, np.roll(chances, 1, axis=1), atol=1e-4)
    renamed = sum(holding(hands, old) << SUIT_BITS * new for new, old in enumerate(order))
    np.testing.assert_allclose(trick_chances(renamed), chances[:, :, [*order, 4]], atol=1e-4)


def test_a_layout_does_not_depend_on_the_others():
    hands = bits(DEALS)
    assert np.array_equal(trick_chances(hands[::-3]), trick_chances(hands)[::-3])
    assert trick_chances(hands[:0]).shape == (0, 4, 5, 14)


def test_compiled_code_gives_the_bits_that_plain_arithmetic_does():
    hands = bits(DEALS[:3])
    program = (
        "from pybridgecore.kernels.estimator.tricks import trick_chances;"
        f"print(trick_chances({hands.tolist()}).tobytes().hex())"
    )
    environment = {**os.environ, "NUMBA_DISABLE_JIT": "1"}
    plain = subprocess.check_output([sys.executable, "-c", program], env=environment)
    assert bytes.fromhex(plain.decode()) == trick_chances(hands).tobytes()


def test_an_array_of_another_shape_is_refused():
    with pytest.raises(ValueError, match=r"\(layouts, 4\)"):
        trick_chances(bits(DEALS)[:, :3])
