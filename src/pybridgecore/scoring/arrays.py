"""The values of many results at once. Unlike the rest of scoring, this loads numpy."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from pybridgecore.game import Call, Contract, Side, Vulnerability
from pybridgecore.game.calls import CALLS, FIRST_BID
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.seats import SEATS
from pybridgecore.plain.words import ScoringForm
from pybridgecore.scoring.values import Valuation

#: Redoubled, vulnerable and thirteen down at both tables.
WIDEST_SWING = 15_200
#: By a call's index, that of its strain; and 0 where there is none, so that it can be an index.
STRAIN_OF = np.array([0 if call.strain is None else call.strain.index for call in CALLS])
#: Likewise its level.
LEVEL_OF = np.array([call.level or 0 for call in CALLS])


@lru_cache(maxsize=128)
def points_table(valuation: Valuation) -> NDArray[np.int64]:
    """Declarer's points, by the last bid, any double of it, declarer's side and the tricks."""
    table = np.zeros((len(CALLS), Call.REDOUBLE.index + 1, len(Side), HAND_SIZE + 1), np.int64)
    for call, doubled, side in np.ndindex(table.shape[:-1]):
        if call >= FIRST_BID:
            contract = contract_from(call, doubled, side)
            table[call, doubled, side] = [
                valuation.points(contract, n) for n in range(HAND_SIZE + 1)
            ]
    return table


def contract_from(bid: int, doubled: int, declarer: int) -> Contract:
    """A contract from the indexes that arrays hold."""
    level, strain = CALLS[bid].level, CALLS[bid].strain
    assert level is not None
    assert strain is not None
    return Contract(level, strain, SEATS[declarer], doubled=doubled)


def scores_ns(
    scoring: ScoringForm, contracts: NDArray[np.int64], vulnerable: NDArray[np.uint8]
) -> NDArray[np.int64]:
    """North-South's points for each number of tricks, given rows of bid, double and declarer."""
    tables = np.stack([points_table(Valuation(scoring, each)) for each in Vulnerability])
    sides = contracts[..., 2] % len(Side)
    points = tables[vulnerable, contracts[..., 0], contracts[..., 1], sides]
    return np.where(sides[..., None] == Side.NS.index, points, -points)


def swings(scoring: ScoringForm, points: NDArray[np.int64]) -> NDArray[np.int32]:
    """:meth:`Valuation.swing` for each difference in points."""
    return _swings(scoring)[points + WIDEST_SWING]


@cache
def _swings(scoring: ScoringForm) -> NDArray[np.int32]:
    swing = Valuation(scoring, Vulnerability.NONE).swing
    return np.array([*map(swing, range(-WIDEST_SWING, WIDEST_SWING + 1))], np.int32)
