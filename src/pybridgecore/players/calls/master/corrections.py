"""How real opponents, and real results, differ from those of auctions finished by our rules.

Each model is a sum of measures times the numbers in corrections.json, which
training/fit_corrections.py fits.

Real opponents do not bid by our rules, so there are six allowances:

- A layout counts for less if the opponents are too high on it, since they have their bids more
  often than our reading suggests.
- They often sell out where our rules would outbid us, above all if their contract fails.
  Otherwise Master would sacrifice in the hope of pushing them too high.
- They sometimes double, by their strength, the level and whether the contract fails, and not only
  when our rules would. Otherwise Master would overbid against rules that seldom punish it.
- They sometimes redouble. Otherwise Master would double too freely.
- A gain is marked down, since the best of several calls is partly the luckiest. It is marked down
  further where it may come of misreading the opponents, or when much is left to be bid.
- Departing from the system now must beat departing at a later turn, when more is known.
"""

import importlib.resources
import json
from collections.abc import Mapping
from functools import cache

import numpy as np

from pybridgecore.players.race import Floats

Measures = Mapping[str, Floats | float]
Corrections = Mapping[str, Mapping[str, float]]
"""By model, the number for each of its measures."""

MODELS = SANITY, SELLING, DOUBLING, REDOUBLING, PROMISE, WAITING = (
    "sanity",  # the logarithm of a layout's weight, by how far it has the opponents overboard
    "selling",  # the log odds that they pass our last bid, where our rules would outbid it
    "doubling",  # the log odds that they double our contract
    "redoubling",  # the log odds that they redouble theirs
    "promise",  # the IMPs that a call really gains, by those that it gained on the layouts
    "waiting",  # the IMPs that judgement will still gain later, by the chance of another turn
)
# Exponentials are rounded, so that no call turns on the last bit of a processor's.
_DIGITS = 6


@cache
def fitted_corrections() -> Corrections:
    """The numbers that come with the package."""
    file = importlib.resources.files(__package__) / "corrections.json"
    numbers: Corrections = json.loads(file.read_text("utf-8"))
    return numbers


def total(numbers: Mapping[str, float], measures: Measures) -> Floats:
    """A model's value."""
    return np.asarray(sum(numbers[name] * measure for name, measure in measures.items()))


def weight(numbers: Mapping[str, float], measures: Measures) -> Floats:
    """The weight whose logarithm a model gives."""
    return np.exp(total(numbers, measures)).round(_DIGITS)


def chance(numbers: Mapping[str, float], measures: Measures) -> Floats:
    """The chance whose log odds a model gives."""
    odds = weight(numbers, measures)
    return odds / (1 + odds)
