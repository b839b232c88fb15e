"""From the tricks that could be taken double dummy to those that are taken at the table.

Both sides misguess, which blurs every count. The blind lead helps declarer, most of all at notrump;
and the more tricks there are to take, the more of the guesses are declarer's. The numbers are in
real_play.json, which training/fit_real_play.py fits.
"""

import importlib.resources
import json
from collections.abc import Mapping
from functools import cache

import numpy as np

from pybridgecore.bidding.language.calls import NOTRUMP
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.players.calls.master.corrections import Measures, weight
from pybridgecore.players.race import Floats

_USUAL_TRICKS = 9


def measures() -> Measures:
    """Those of a weight: by strain, tricks double dummy, and tricks taken."""
    strains, possible, taken = np.indices((NOTRUMP + 1, HAND_SIZE + 1, HAND_SIZE + 1))
    more, notrump = 1.0 * (taken - possible), strains == NOTRUMP
    return {
        "gap": abs(more),
        "gap, squared": more * more,
        "gap, at notrump": abs(more) * notrump,
        "more": more,
        "more, at notrump": more * notrump,
        "more, by tricks": more * (possible - _USUAL_TRICKS),
    }


def outcomes(numbers: Mapping[str, float]) -> Floats:
    """By strain and tricks double dummy, the chance of taking each number."""
    weights = weight(numbers, measures())
    chances: Floats = weights / weights.sum(axis=-1, keepdims=True)
    return chances


@cache
def _fitted_outcomes() -> Floats:
    file = importlib.resources.files(__package__) / "real_play.json"
    return outcomes(json.loads(file.read_text("utf-8")))


def as_played(chances: Floats) -> Floats:
    """The estimator's chances, by layout, declarer, strain and tricks, with the cards played."""
    # Not a matrix product, whose rounding would depend on the BLAS.
    played = np.zeros_like(chances)
    for possible in range(HAND_SIZE + 1):
        played += chances[..., possible, None] * _fitted_outcomes()[:, possible]
    return played
