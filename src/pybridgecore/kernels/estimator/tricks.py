"""Estimated double-dummy tricks for many layouts at once.

``deals`` has a row for each layout: the cards of North, East, South and West as bits, 13 in each
hand. A layout's figures do not depend on the other rows, the thread or the processor.
"""

import functools
import importlib.resources

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pybridgecore.kernels.estimator.layers import Floats, packed
from pybridgecore.kernels.estimator.network import LAYERS, STRAINS, TRICKS, estimate


def trick_chances(deals: ArrayLike) -> NDArray[np.float64]:
    """The chance of exactly each number of tricks: ``[layout, declarer, strain, tricks]``."""
    hands = np.require(deals, np.int64, ["C", "W"])
    if hands.ndim != 2 or hands.shape[1] != 4:
        raise ValueError(f"deals must have the shape (layouts, 4), not {hands.shape}")
    chances = np.empty((len(hands), 4, STRAINS, TRICKS + 1))
    estimate(hands, *_weights(), chances)
    return chances


def mean_tricks(chances: NDArray[np.float64]) -> NDArray[np.float64]:
    """The expected tricks, from :func:`trick_chances`: ``[layout, declarer, strain]``."""
    # Not a matrix product, whose rounding would depend on the BLAS.
    total = np.zeros(chances.shape[:-1])
    for tricks in range(1, TRICKS + 1):
        total += tricks * chances[..., tricks]
    return total


@functools.cache
def _weights() -> tuple[tuple[Floats, ...], Floats, NDArray[np.float64]]:
    file = importlib.resources.files(__package__) / "weights.npz"
    with file.open("rb") as stream, np.load(stream) as saved:
        layers = (packed(saved[f"{name}.weight"], saved[f"{name}.bias"]) for name in LAYERS)
        return tuple(layers), saved["notrump"], saved["calibration"]
