"""The estimator's network, from a deal's features to the chances of each number of tricks.

The deal is read from each seat in turn with the same weights, and all suits alike. So turning the
table or renaming the suits changes no estimate, except by rounding. From one seat:

1. Two layers read each suit.
2. For each strain, every side suit is set beside the trumps and the sum of all four suits.
3. Two layers take the side suits' sum and maximum, with the trumps, and vote on each declarer.

A declarer's four votes add up to the centre and sharpness of a curve, calibrated on unseen
deals, for the chance of at least each number of tricks.
training/fit_estimator.py fits the same network.
"""

import numpy as np
from numpy.typing import NDArray

from pybridgecore.kernels.bits import NOTRUMP
from pybridgecore.kernels.estimator.features import FEATURES, describe
from pybridgecore.kernels.estimator.layers import VOTES, WIDTH, Floats, hidden_layer, last_layer
from pybridgecore.kernels.jit import inline, kernel

LAYERS = ("read", "suit", "as_side_suit", "as_trumps", "whole", "strain", "refine", "verdict")
STRAINS, TRICKS = 5, 13
_CERTAIN = 16.0
_ZERO = np.float32(0)


@inline
def _relu(value: np.float32) -> np.float32:
    return value if value > _ZERO else _ZERO


@inline
def _larger(one: np.float32, other: np.float32) -> np.float32:
    return one if one > other else other


@inline
def _rectified_layer(weights: Floats, inputs: Floats, out: Floats) -> None:
    hidden_layer(weights, inputs, out)
    for row in range(len(out)):
        for unit in range(WIDTH):
            out[row, unit] = _relu(out[row, unit])


@inline
def _look_round(hands: NDArray[np.int64], holding: Floats, seen: Floats) -> None:
    """Row ``4 * suit + seat`` gets the suit's four holdings, from that seat round."""
    for suit in range(4):
        for holder in range(4):
            describe(hands, suit, holder, holding)
            for seat in range(4):
                start = FEATURES * ((holder - seat) & 3)
                for place in range(FEATURES):
                    seen[4 * suit + seat, start + place] = holding[place]


@inline
def _add_suits(suits: Floats, out: Floats) -> None:
    for seat in range(4):
        for unit in range(WIDTH):
            minors = suits[seat, unit] + suits[4 + seat, unit]
            out[seat, unit] = minors + (suits[8 + seat, unit] + suits[12 + seat, unit])


@inline
def _pool_suit_contracts(
    suits: Floats, side: Floats, trumps: Floats, whole: Floats, out: Floats
) -> None:
    for row in range(16):
        for unit in range(WIDTH):
            context = trumps[row, unit] + whole[row & 3, unit]
            one = _relu(side[(row + 4) & 15, unit] + context)
            two = _relu(side[(row + 8) & 15, unit] + context)
            three = _relu(side[(row + 12) & 15, unit] + context)
            out[row, unit] = one + two + three
            out[row, WIDTH + unit] = _larger(_larger(one, two), three)
        for unit in range(WIDTH):
            out[row, 2 * WIDTH + unit] = suits[row, unit]


@inline
def _pool_notrump(side: Floats, whole: Floats, notrump: Floats, out: Floats) -> None:
    """The two rows of ``notrump`` stand in for what a trump suit would give."""
    for seat in range(4):
        row = 4 * NOTRUMP + seat
        for unit in range(WIDTH):
            out[row, unit] = out[row, WIDTH + unit] = _ZERO
            out[row, 2 * WIDTH + unit] = notrump[1, unit]
        for suit in range(4):
            for unit in range(WIDTH):
                value = _relu(side[4 * suit + seat, unit] + (whole[seat, unit] + notrump[0, unit]))
                out[row, unit] += value
                out[row, WIDTH + unit] = _larger(out[row, WIDTH + unit], value)


@inline
def _chance(log_odds: float) -> float:
    """By plain arithmetic, since the C library's ``exp`` differs between platforms."""
    if abs(log_odds) > _CERTAIN:
        return 1.0 if log_odds > 0 else 0.0
    small = -log_odds / 32
    against = 1 + small * (1 + small * (1 / 2 + small * (1 / 6 + small * (1 / 24))))
    for _ in range(5):
        against *= against
    return 1 / (1 + against)


@inline
def _count_votes(votes: Floats, calibration: NDArray[np.float64], out: NDArray[np.float64]) -> None:
    for declarer in range(4):
        for strain in range(STRAINS):
            centre, steepness = TRICKS / 2, 1.0
            for step in range(4):
                row = 4 * strain + ((declarer - step) & 3)
                centre += np.float64(votes[row, 2 * step])
                steepness += np.float64(votes[row, 2 * step + 1]) / 4
            sharpness, at_least = 1 + steepness * steepness, 1.0
            linear, cubic = calibration[strain, 0], calibration[strain, 1]
            for tricks in range(TRICKS):
                plain = sharpness * (centre - tricks - 0.5)
                more = _chance(plain * (linear + cubic * plain * plain))
                out[declarer, strain, tricks], at_least = at_least - more, more
            out[declarer, strain, TRICKS] = at_least


@kernel(
    f"void(int64[:, ::1], UniTuple(float32[:, ::1], {len(LAYERS)}), float32[:, ::1],"
    " float64[:, ::1], float64[:, :, :, ::1])",
    purpose="the trick estimator",
)
def estimate(
    deals: NDArray[np.int64],
    layers: tuple[Floats, ...],
    notrump: Floats,
    calibration: NDArray[np.float64],
    out: NDArray[np.float64],
) -> None:
    """Fill ``out[deal, declarer, strain, tricks]``."""
    read, suit, as_side_suit, as_trumps, as_whole, strain, refine, verdict = layers
    # Rows are by suit or strain, and then by seat.
    holding, seen = np.empty(FEATURES, np.float32), np.zeros((16, len(read) - 1), np.float32)
    first, suits = np.empty((16, WIDTH), np.float32), np.empty((16, WIDTH), np.float32)
    side, trumps = np.empty_like(suits), np.empty_like(suits)
    summed, whole = np.empty((4, WIDTH), np.float32), np.empty((4, WIDTH), np.float32)
    pooled, votes = np.empty((20, 3 * WIDTH), np.float32), np.empty((20, VOTES), np.float32)
    hidden, refined = np.empty((20, WIDTH), np.float32), np.empty((20, WIDTH), np.float32)
    for number in range(len(deals)):
        _look_round(deals[number], holding, seen)
        _rectified_layer(read, seen, first)
        _rectified_layer(suit, first, suits)

        hidden_layer(as_side_suit, suits, side)
        hidden_layer(as_trumps, suits, trumps)
        _add_suits(suits, summed)
        hidden_layer(as_whole, summed, whole)
        _pool_suit_contracts(suits, side, trumps, whole, pooled)
        _pool_notrump(side, whole, notrump, pooled)

        _rectified_layer(strain, pooled, hidden)
        hidden_layer(refine, hidden, refined)
        for row in range(len(hidden)):
            for unit in range(WIDTH):
                hidden[row, unit] += _relu(refined[row, unit])
        last_layer(verdict, hidden, votes)
        _count_votes(votes, calibration, out[number])
