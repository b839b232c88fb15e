"""Telling a real cost from the noise of sampling."""

from collections.abc import Iterable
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
    # Only this imports numpy.
    from pybridgecore.players.race import Race

    race, cost = Race(), Cost()
    for lost, weights in looks:
        race.add_layouts(list(weights))
        race.add_results(0, list(lost))
        mean, error = cost = Cost(race.mean(race.results[0]), race.standard_error(race.results[0]))
        sure = mean > SETTLED * error or mean + STANDS * error < _TRIFLE * imp
        if sure and len(race.weights) >= _FEWEST:
            break
    return cost
