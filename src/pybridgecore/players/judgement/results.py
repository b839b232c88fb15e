"""What the end of an auction is worth on each layout."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding.language.calls import DOUBLE, FIRST_BID, LAST_BID, level_of, strain_of
from pybridgecore.game import Contract, Side, Vulnerability
from pybridgecore.game.cards import STRAINS
from pybridgecore.game.contract import BOOK
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.seats import SEATS
from pybridgecore.kernels.estimator.tricks import mean_tricks, trick_chances
from pybridgecore.players.judgement.auctions import Endings, Ints
from pybridgecore.players.judgement.departures import Turn
from pybridgecore.scoring.values import Terms

Floats = NDArray[np.float64]

DRAWS = 8
_GOLDEN_RATIO = 0.6180339887498949
_LEVEL = np.array([level_of(call) for call in range(LAST_BID + 1)])
_STRAIN = np.array([max(strain_of(call), 0) for call in range(LAST_BID + 1)])
# By side and strain, the order in which the draws take the quantiles. The estimator errs alike for
# partners, and hardly so between strains.
_ORDERS = np.array(
    [
        [(np.arange(DRAWS) * (2 * strain + 1) + 3 * strain) % DRAWS for strain in range(5)],
        [(DRAWS - 1 - np.arange(DRAWS) * (2 * strain + 1) - strain) % DRAWS for strain in range(5)],
    ]
)
_DOUBLING_ORDER = np.array([2, 5, 7, 0, 4, 3, 1, 6])
_WIDEST_SWING = 16_000


class Results:
    """Layouts with their tricks, each as evenly spread draws from the estimator's chances."""

    def __init__(self, turn: Turn, layouts: Ints) -> None:
        self._turn, self._rows = turn, np.arange(len(layouts))
        chances = trick_chances(layouts)
        self.mean_tricks = mean_tricks(chances)
        self._at_most = np.cumsum(chances[..., :-1], axis=-1)
        self._offsets = (self._rows[:, None] * _GOLDEN_RATIO + 0.5) % 1

    def points(self, endings: Endings) -> Ints:
        """By layout and draw, the points for the side to call."""
        bids, doubling, declarers = _parts(endings)
        turn = self._turn
        ours = declarers % 2 == turn.seat.side.index
        doubling = doubling[..., None]
        punished = (_DOUBLING_ORDER + self._offsets) / DRAWS < self._doubled(endings)[..., None]
        doubling = np.maximum(doubling, DOUBLE * (punished & ours[..., None]))
        table = _points(turn.terms)
        points: Ints = table[
            bids[..., None], doubling, declarers[..., None] % 2, self.tricks(endings)
        ]
        return np.where(ours[..., None], points, -points)

    def tricks(self, endings: Endings) -> Ints:
        """By layout and draw, declarer's tricks."""
        strains, declarers = _STRAIN[endings[..., 0]], endings[..., 2]
        quantiles = (_ORDERS[declarers % 2, strains] + self._offsets) / DRAWS
        at_most = self._at_most[self._rows, declarers, strains]
        tricks: Ints = (at_most[..., None, :] < quantiles[..., None]).sum(axis=-1)
        return tricks

    def makes(self, endings: Endings) -> Floats:
        """By layout, the chance that the contract makes."""
        bids, _, declarers = _parts(endings)
        chances: Floats = 1 - self._at_most[self._rows, declarers, _STRAIN[bids], _LEVEL[bids] + 5]
        return chances

    def gains(self, points: Ints, otherwise: Ints) -> Floats:
        """By layout, the mean swing from scoring ``points``."""
        tens = (points - otherwise + _WIDEST_SWING + 5) // 10
        gains: Floats = _swings(self._turn.terms.scoring)[tens].sum(axis=-1) / DRAWS
        return gains

    def _doubled(self, endings: Endings) -> Floats:
        bids, _, declarers = _parts(endings)
        short = _LEVEL[bids] + BOOK - self.mean_tricks[self._rows, declarers, _STRAIN[bids]]
        at = self._turn.at
        return np.clip((short - 0.7) * 0.3, 0, 0.8) * (  # type: ignore[no-any-return]
            1 if at.lho.actions + at.rho.actions else 0.4
        )


def _parts(endings: Endings) -> tuple[Ints, Ints, Ints]:
    return endings[..., 0], endings[..., 1], endings[..., 2]


@lru_cache(maxsize=64)
def _points(terms: Terms) -> Ints:
    """Declarer's points, by the last bid, any double of it, declarer's side and the tricks."""
    table = np.zeros((LAST_BID + 1, 3, len(Side), HAND_SIZE + 1), np.int64)
    for call, doubled, side in np.ndindex(table.shape[:-1]):
        if call >= FIRST_BID:
            strain = STRAINS[strain_of(call)]
            contract = Contract(level_of(call), strain, SEATS[side], doubled=doubled)
            table[call, doubled, side] = [terms.points(contract, n) for n in range(HAND_SIZE + 1)]
    return table


@cache
def _swings(scoring: str) -> Floats:
    """The swing for each difference in points, in tens."""
    swing = Terms(scoring, Vulnerability.NONE).swing
    return np.array([swing(points) for points in range(-_WIDEST_SWING, _WIDEST_SWING, 10)], float)
