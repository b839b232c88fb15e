"""What each number of further tricks is worth to the side that is choosing a card."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from pybridgecore.game.contract import duplicate_bonus, points_for
from pybridgecore.players.situation import Situation
from pybridgecore.scoring import Rubber, imps

Floats = NDArray[np.float64]

# The share of a swing's IMPs, beyond the first, that counts. A sampled chance of making is noisy
# and takes perfect play for granted, so chasing it at full value loses more than it finds.
SWING_WEIGHT = 0.4


def worth(situation: Situation) -> Floats:
    """By the unfinished tricks that the side takes, its result, in units of one overtrick."""
    scores = [_declarer_score(situation, tricks) for tricks in _declarer_totals(situation)]
    steps = (1 + SWING_WEIGHT * max(0, imps(abs(b - a)) - 1) for a, b in pairwise(scores))
    return np.cumsum([0.0, *steps])


def succeeds(situation: Situation) -> Floats:
    """By the unfinished tricks that the side takes, 1 if it makes or beats the contract."""
    made = np.array(_declarer_totals(situation)) >= situation.contract.tricks_needed
    return (made if situation.declaring else ~made).astype(np.float64)


def _declarer_totals(situation: Situation) -> list[int]:
    totals = [situation.declarer_won + more for more in range(situation.tricks_left + 1)]
    return totals if situation.declaring else totals[::-1]


def _declarer_score(situation: Situation, tricks: int) -> int:
    """The duplicate score, except that a partscore which completes a rubber's game is a game."""
    contract, view = situation.contract, situation.view
    vulnerable = view.vulnerable.includes(contract.declarer)
    points = points_for(contract, tricks, vulnerable)
    if points.undertricks:
        return -points.undertricks
    carried = view.score.partscore(contract.declarer) if isinstance(view.score, Rubber) else 0
    return sum(points) + duplicate_bonus(points.contract + carried, vulnerable)
