"""What each number of further tricks is worth to the side that is choosing a card."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from pybridgecore.players.position.situation import Situation
from pybridgecore.players.view import valuation_of
from pybridgecore.scoring.values import MATCHPOINTS

Floats = NDArray[np.float64]

# The share of a swing, beyond one overtrick, that counts. A sampled chance of making is noisy
# and takes perfect play for granted, so chasing it at full value loses more than it finds.
SWING_WEIGHT = 0.4
_OVERTRICK = 30
# At matchpoints few other tables play a doubled contract, so its fate all but settles the board.
_DOUBLED_FATE = 4


def worth(situation: Situation) -> Floats:
    """By the unfinished tricks that the side takes, its result, in units of one overtrick."""
    valuation = valuation_of(situation.view)
    if valuation.scoring == MATCHPOINTS:
        fate = (_DOUBLED_FATE - 1) * bool(situation.contract.doubled) * succeeds(situation)
        return np.arange(len(fate)) + fate
    scores = [
        valuation.points(situation.contract, tricks) for tricks in _declarer_totals(situation)
    ]
    swings = (
        valuation.swing(abs(b - a)) / valuation.swing(_OVERTRICK) for a, b in pairwise(scores)
    )
    return np.cumsum([0.0, *(1 + SWING_WEIGHT * max(0, swing - 1) for swing in swings)])


def succeeds(situation: Situation) -> Floats:
    """By the unfinished tricks that the side takes, 1 if it makes or beats the contract."""
    made = np.array(_declarer_totals(situation)) >= situation.contract.tricks_needed
    return (made if situation.declaring else ~made).astype(np.float64)


def _declarer_totals(situation: Situation) -> list[int]:
    totals = [situation.declarer_won + more for more in range(situation.tricks_left + 1)]
    return totals if situation.declaring else totals[::-1]
