"""Telling a real cost from the noise of sampling."""

from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

Look = tuple[Iterable[float], Iterable[float]]
"""Further layouts: the swing lost on each, and their weights."""

# In standard errors: a cost that stands, and one that needs no further look. The second is higher
# because noise gets a fresh chance to pass it at every look.
STANDS, SETTLED = 2.0, 3.5
# A few layouts can all agree by chance.
_FEWEST = 32
# Costs, in IMPs or their like: one that is not worth looking further for, and a mistake.
_TRIFLE, MISTAKE = 0.05, 0.5


class Cost(NamedTuple):
    """The mean swing that an action loses to another, with its standard error."""

    mean: float = 0.0
    error: float = 0.0

    @property
    def stands(self) -> bool:
        """Whether the loss is more than noise."""
        return self.mean > STANDS * self.error

    def is_mistake(self, imp: float) -> bool:
        """Whether the loss stands, and is large enough to matter."""
        return self.stands and self.mean >= MISTAKE * imp

    def is_gain(self, imp: float) -> bool:
        """Whether the other action would have been the mistake."""
        return Cost(-self.mean, self.error).is_mistake(imp)


def cost_from(looks: Iterable[Look], imp: float) -> Cost:
    """The cost, from no more of the looks than it takes to be sure.

    The layouts must not be those on which the better action was picked, which flatter it.
    """
    layouts: list[tuple[float, float]] = []
    cost = Cost()
    for look in looks:
        layouts += zip(*look, strict=True)
        total = sum(weight for _, weight in layouts)
        mean = sum(lost * weight for lost, weight in layouts) / total
        error = sqrt(sum(((lost - mean) * weight) ** 2 for lost, weight in layouts)) / total
        cost = Cost(float(mean), float(error))
        sure = mean > SETTLED * error or mean + STANDS * error < _TRIFLE * imp
        if sure and len(layouts) >= _FEWEST:
            break
    return cost
