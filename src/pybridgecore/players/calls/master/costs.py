"""What any legal call gives up against another, on hands that fit the auction."""

from collections.abc import Iterator

from pybridgecore.game import Call
from pybridgecore.game.seeds import derive_seed
from pybridgecore.players.calls.master.candidates import Turn
from pybridgecore.players.calls.master.comparison import Batch
from pybridgecore.players.calls.master.corrections import fitted_corrections
from pybridgecore.players.calls.master.layouts import layouts_to_try
from pybridgecore.players.calls.master.prospects import Prospect, goes_on
from pybridgecore.players.race import Floats, mean
from pybridgecore.players.view import View

LAYOUTS = 96
_MOST_BATCHES = 4


def losses(view: View, made: Call, better: Call, seed: int) -> Iterator[tuple[Floats, Floats]]:
    """By layout, the swing lost by the call made, and the layout's weight; a batch at a time.

    Partner and the opponents take each call for what it shows, whatever the hand is.
    """
    turn, corrections = Turn(view), fitted_corrections()
    seed = derive_seed(seed, "cost", view.hand, view.auction)
    for number in range(_MOST_BATCHES):
        batch = Batch(turn, layouts_to_try(turn, LAYOUTS, seed + number), corrections)
        results, weights = batch.results, batch.results.weights()
        lost = results.gains(batch.points(better.index), batch.points(made.index))
        if better.index != turn.system_call:
            # A departure does better on the layouts than at a real table, so it is not given
            # more credit here than Master would give it.
            gain = mean(batch.run(better.index), weights)
            bids_on = (
                mean(goes_on(turn, call, batch.continuations[call]), weights)
                for call in (better.index, turn.system_call)
            )
            expected = Prospect(turn, better.index, gain, *bids_on).expected(corrections)
            lost = lost - max(gain - expected, 0) * turn.valuation.imp
        yield lost, weights
