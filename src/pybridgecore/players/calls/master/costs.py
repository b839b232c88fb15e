"""What any legal call gives up against another, on hands that fit the auction."""

from collections.abc import Iterator

from pybridgecore.game import Call
from pybridgecore.game.seeds import derive_seed
from pybridgecore.players.calls.master.candidates import Turn
from pybridgecore.players.calls.master.comparison import Heat
from pybridgecore.players.calls.master.corrections import Floats, fitted_corrections
from pybridgecore.players.calls.master.layouts import layouts_to_try
from pybridgecore.players.calls.master.prospects import Prospect, goes_on, mean
from pybridgecore.players.view import View

LAYOUTS = 96
_MOST_HEATS = 4


def losses(view: View, made: Call, better: Call, seed: int) -> Iterator[tuple[Floats, Floats]]:
    """By layout, the swing lost by the call made, and the layout's weight; a heat at a time.

    Partner and the opponents take each call for what it shows, whatever the hand is.
    """
    turn, corrections = Turn(view), fitted_corrections()
    seed = derive_seed(seed, "cost", view.hand, view.auction)
    for number in range(_MOST_HEATS):
        heat = Heat(turn, layouts_to_try(turn, LAYOUTS, seed + number), corrections)
        results, weights = heat.results, heat.results.weights()
        lost = results.gains(heat.points(better.index), heat.points(made.index))
        if better.index != turn.table_call:
            # A departure does better on the layouts than at a real table, so it is not given
            # more credit here than Master would give it.
            gain = mean(heat.run(better.index), weights)
            bids_on = (
                mean(goes_on(turn, call, heat.endings[call]), weights)
                for call in (better.index, turn.table_call)
            )
            expected = Prospect(better.index, gain, *bids_on).expected(corrections)
            lost = lost - max(gain - expected, 0) * turn.valuation.imp
        yield lost, weights
