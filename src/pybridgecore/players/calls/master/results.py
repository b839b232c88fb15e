"""What the end of an auction is worth on each layout."""

import numpy as np

from pybridgecore.bidding.language.calls import (
    DOUBLE,
    FIRST_BID,
    NOTRUMP,
    PASS,
    REDOUBLE,
)
from pybridgecore.game.contract import BOOK
from pybridgecore.kernels.bits import hcp
from pybridgecore.kernels.estimator.tricks import mean_tricks, trick_chances
from pybridgecore.players.calls.master import corrections as correct
from pybridgecore.players.calls.master.candidates import Turn
from pybridgecore.players.calls.master.continuations import Continuation, Endings, Ints, ending
from pybridgecore.players.calls.master.corrections import Corrections, Measures
from pybridgecore.players.calls.master.real_play import as_played
from pybridgecore.players.race import Floats
from pybridgecore.players.sampling.hidden_hands import GOLDEN_RATIO
from pybridgecore.scoring.arrays import LEVEL_OF, STRAIN_OF, points_table, swings

DRAWS = 8
# By side and strain, the order in which the draws take the quantiles of the tricks. The estimator
# errs alike for partners, and hardly so between strains.
_ORDERS = np.array(
    [
        [(np.arange(DRAWS) * (2 * strain + 1) + 3 * strain) % DRAWS for strain in range(5)],
        [(DRAWS - 1 - np.arange(DRAWS) * (2 * strain + 1) - strain) % DRAWS for strain in range(5)],
    ]
)
_DOUBLING_ORDER = np.array([2, 5, 7, 0, 4, 3, 1, 6])
_SELLING_ORDER = np.array([5, 0, 3, 6, 1, 4, 7, 2])
# A contract is no more or less likely to be bid, or doubled, for being further than this from home.
_MOST_SPARE, _MOST_SHORT = 2, 4
_HALF_THE_HCP = 20
# EPBot lets many hopeless partscores go, and other opponents will not. So in a contested auction
# each undertrick after the first is given at least this chance of drawing a double.
_PUNISHED_PER_TRICK = 0.33


class Results:
    """Layouts with their tricks, each as evenly spread draws from the estimator's chances.

    Endings may have further axes in front of that of the layouts, or be one for them all.
    """

    def __init__(self, turn: Turn, layouts: Ints, corrections: Corrections) -> None:
        self._turn, self._corrections, self._rows = turn, corrections, np.arange(len(layouts))
        chances = as_played(trick_chances(layouts))
        self._mean_tricks = mean_tricks(chances)
        self._at_most = np.cumsum(chances[..., :-1], axis=-1)
        self._offsets = (self._rows[:, None] * GOLDEN_RATIO + 0.5) % 1
        theirs = layouts[:, turn.seat.lho.index] | layouts[:, turn.seat.rho.index]
        self._their_hcp = np.array(list(map(hcp, theirs.tolist())))

    def weights(self) -> Floats:
        """How far to believe each layout: opponents are seldom as overboard as they look."""
        weights = correct.weight(self._corrections[correct.SANITY], self.overboard())
        return np.broadcast_to(weights, self._rows.shape)

    def overboard(self) -> Measures:
        """The measures of sanity. There are none unless the last bid is theirs, and natural."""
        at = self._turn.at
        if at.ours or (at.lho if at.rho.passed else at.rho).artificial:
            return {}
        short = self._short(np.array(ending(at, self._turn.seat.index, PASS))).clip(0)
        return {"short": short, "short, by level": short * (min(at.level, 5) - 3)}

    def exposure(self, endings: Endings) -> Measures:
        """The measures by which the opponents double, or redouble."""
        bids, at = endings[..., 0], self._turn.at
        ours = endings[..., 2] % 2 == self._turn.seat.side.index
        return {
            "always": 1.0,
            "short": self._short(endings),
            "level": np.minimum(LEVEL_OF[bids], 5) - 3.0,
            "notrump": 1.0 * (STRAIN_OF[bids] == NOTRUMP),
            "their hcp": (self._their_hcp - _HALF_THE_HCP) / 4,
            "contested": float(at.lho.actions + at.rho.actions > 0),
            "by our rules": 1.0 * (endings[..., 1] == np.where(ours, DOUBLE, REDOUBLE)),
        }

    def risk(self, endings: Endings) -> Measures:
        """The measures by which the opponents sell out, instead of bidding these contracts."""
        doubled = 1.0 * (endings[..., 1] != PASS)
        return {"always": 1.0, "short": self._short(endings), "doubled": doubled}

    def open_to(self, endings: Endings) -> tuple[Ints, Ints]:
        """1 where the opponents have yet to say whether they double; and likewise redouble."""
        bids, doubling, declarers = _parts(endings)
        at, ours = self._turn.at, declarers % 2 == self._turn.seat.side.index
        already = np.where(bids == at.last_bid, at.doubling, PASS)
        undecided = (already == PASS) & (bids >= FIRST_BID)
        double, redouble = ours & (doubling != REDOUBLE), ~ours & (doubling != PASS)
        return 1 * (undecided & double), 1 * (undecided & redouble)

    def points_after(self, continuation: Continuation) -> Ints:
        """By layout and draw, the points for the side to call."""
        endings, if_sold = continuation
        if np.array_equal(endings, if_sold):
            return self.points(endings)
        chance = correct.chance(self._corrections[correct.SELLING], self.risk(endings))
        sells = (_SELLING_ORDER + self._offsets) / DRAWS < chance[..., None]
        return np.where(sells, self.points(if_sold), self.points(endings))

    def points(self, endings: Endings) -> Ints:
        """The same, given the last bid. Our rules are only one guide to the opponents' doubles."""
        measures, draws = self.exposure(endings), (_DOUBLING_ORDER + self._offsets) / DRAWS
        doubling = endings[..., 1, None]
        models = (correct.DOUBLING, PASS), (correct.REDOUBLING, DOUBLE)
        for (model, least), undecided in zip(models, self.open_to(endings), strict=True):
            if undecided.any():
                chance = correct.chance(self._corrections[model], measures)
                if model == correct.DOUBLING and measures["contested"]:
                    chance = np.maximum(chance, _PUNISHED_PER_TRICK * (measures["short"] - 1))
                raised = draws < chance[..., None]
                doubling = np.where(undecided[..., None], least + raised, doubling)
        return self.points_if(endings, doubling)

    def points_if(self, endings: Endings, doubling: Ints) -> Ints:
        """The same, given whether the contract is doubled or redoubled on each draw."""
        bids, _, declarers = _parts(endings)
        sides, strains = declarers % 2, STRAIN_OF[bids]
        quantiles = (_ORDERS[sides, strains] + self._offsets) / DRAWS
        at_most = self._at_most[self._rows, declarers, strains]
        tricks = (at_most[..., None, :] < quantiles[..., None]).sum(axis=-1)
        table = points_table(self._turn.valuation)
        points = table[bids[..., None], doubling, sides[..., None], tricks]
        ours: Ints = np.where(sides[..., None] == self._turn.seat.side.index, points, -points)
        return ours

    def makes(self, endings: Endings) -> Floats:
        """By layout, the chance that the contract makes."""
        bids, _, declarers = _parts(endings)
        fails: Floats = self._at_most[
            self._rows, declarers, STRAIN_OF[bids], LEVEL_OF[bids] + BOOK - 1
        ]
        return 1 - fails

    def gains(self, points: Ints, otherwise: Ints) -> Floats:
        """By layout, the mean swing from scoring ``points``."""
        tens = np.rint((points - otherwise) / 10).astype(np.int64)
        gains: Floats = swings(self._turn.valuation.scoring, 10 * tens).sum(axis=-1) / DRAWS
        return gains

    def _short(self, endings: Endings) -> Floats:
        """By how many tricks the contract is expected to fail."""
        bids, _, declarers = _parts(endings)
        short: Floats = (
            LEVEL_OF[bids] + BOOK - self._mean_tricks[self._rows, declarers, STRAIN_OF[bids]]
        )
        return short.clip(-_MOST_SPARE, _MOST_SHORT)


def _parts(endings: Endings) -> tuple[Ints, Ints, Ints]:
    return endings[..., 0], endings[..., 1], endings[..., 2]
