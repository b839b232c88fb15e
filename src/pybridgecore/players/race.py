"""Choices tried on the same layouts, so that the luck of the layouts cancels between them."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


class Race:
    """The results so far. A choice that has been dropped has them for the first layouts only."""

    def __init__(self) -> None:
        self.weights: Floats = np.empty(0)
        """By layout. NaN stands for the average weight."""
        self.results: dict[int, Floats] = {}

    def add_layouts(self, weights: ArrayLike) -> None:
        """Take further layouts, for which the choices that are still running then give results."""
        self.weights = np.append(self.weights, weights)

    def add_results(self, choice: int, results: ArrayLike) -> None:
        """Take a choice's results on the latest layouts."""
        self.results[choice] = np.append(self.results.get(choice, ()), results)

    def weights_of_first(self, count: int) -> Floats:
        """Those of so many layouts, with the unknown ones filled in."""
        weights = self.weights[:count]
        known = ~np.isnan(weights)
        return np.where(known, weights, weights[known].mean() if known.any() else 1)

    def mean(self, values: Floats) -> float:
        """The weighted mean of values on the first layouts."""
        return mean(values, self.weights_of_first(len(values)))

    def standard_error(self, values: Floats) -> float:
        """That of :meth:`mean`."""
        weights = self.weights_of_first(len(values))
        spread = np.square((values - mean(values, weights)) * weights).sum()
        return float(np.sqrt(spread) / weights.sum())


def mean(values: Floats, weights: Floats) -> float:
    """The weighted mean, for one batch of layouts."""
    return float((values * weights).sum() / weights.sum())
