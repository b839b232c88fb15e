"""How real opponents, and real results, differ from those of auctions finished by our table.

Each model is a sum of measures times the numbers in corrections.json, which
training/fit_corrections.py fits.
"""

import importlib.resources
import json
from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Measures = Mapping[str, Floats | float]
Corrections = Mapping[str, Mapping[str, float]]
"""By model, the number for each of its measures."""

MODELS = SANITY, DOUBLING, REDOUBLING, PROMISE, WAITING = (
    "sanity",  # the logarithm of a layout's weight, by how far it has the opponents overboard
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
