"""The layouts on which calls are tried."""

import numpy as np

from pybridgecore.bidding.jobs.bids import bid_on
from pybridgecore.players.calls.master.candidates import Turn
from pybridgecore.players.partscores import is_unlimited
from pybridgecore.players.sampling import hidden_hands

# The sampler trusts partner as far as it would a stranger. But the auction is to be finished on the
# understanding that partner plays our system, so a hand on which the system makes every one of
# partner's calls is taken to be this many times likelier again.
KEEPS_TO_THE_SYSTEM = 8
_POOL = 4


def layouts_to_try(turn: Turn, count: int, seed: int) -> hidden_hands.Layouts:
    """Layouts that fit the auction, and above all partner's part in it."""
    pool = hidden_hands.layouts_for(turn.view, _POOL * count, seed)
    keeps, made = np.ones(len(pool), np.bool_), turn.context.meanings
    for index in range(len(made) - 2, -1, -4):
        if not is_unlimited(made[index], turn.seat, turn.valuation):
            bids = bid_on(turn.start, turn.calls[:index], turn.from_dealer(pool), turns=1)
            keeps &= bids.calls[:, index] == made[index].call
    rows = np.flatnonzero(keeps).tolist()
    weight = KEEPS_TO_THE_SYSTEM * len(rows)
    kept = min(len(rows), round(count * weight / (weight + len(pool) - len(rows))))
    others = np.delete(np.arange(len(pool)), rows)
    return pool[[*_spread(rows, kept), *_spread(others.tolist(), count - kept)]]


def _spread(rows: list[int], count: int) -> list[int]:
    """So many of the rows, evenly spaced, since neighbours are the most alike."""
    return [rows[place * len(rows) // count] for place in range(count)]
