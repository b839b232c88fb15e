"""Finishing an auction on many layouts at once, with the system in all four seats."""

import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding import Point
from pybridgecore.bidding.bulk.arrays import contracts_of
from pybridgecore.bidding.jobs.bids import bid_on
from pybridgecore.bidding.jobs.walk import Restraint
from pybridgecore.bidding.language.calls import FIRST_BID, LAST_BID, PASS, strain_of
from pybridgecore.game import Seat
from pybridgecore.players.calls.master.candidates import Turn
from pybridgecore.players.partscores import is_enough

Ints = NDArray[np.int64]
Endings = NDArray[np.int64]
"""A row for each layout: the last bid (a pass if none), any double of it, and declarer."""

# Opponents who have been silent up to this level are taken to stay so, which halves the work.
_SILENT_FROM = 2


class Auctions:
    """The auctions that follow each of a seat's calls."""

    def __init__(self, turn: Turn, layouts: Ints) -> None:
        self._turn, self._hands, dealer = turn, turn.from_dealer(layouts), turn.view.auction.dealer
        restraints = _restraint(turn, dealer), _restraint(turn, dealer.lho)
        self._start = turn.start._replace(restraints=restraints)

    def after(self, call: int) -> Endings:
        """How each layout's auction ends if the seat makes this call."""
        turn = self._turn
        if call == PASS and turn.at.balancing:
            return np.tile(ending(turn.at, turn.seat.index, call), (len(self._hands), 1))
        bids = bid_on(self._start, [*turn.calls, call], self._hands)
        return contracts_of(bids.calls, turn.view.auction.dealer.index)


def _restraint(turn: Turn, seat: Seat) -> Restraint:
    """The system knows no partscore, but a player stops once that makes a game."""
    bids = range(FIRST_BID, LAST_BID + 1) if turn.valuation.partscores[seat.side.index] else ()
    ours = Restraint(enough=sum(1 << bid for bid in bids if is_enough(bid, seat, turn.valuation)))
    return ours if seat.side is turn.seat.side else ours._replace(silent_from=_SILENT_FROM)


def ending(at: Point, seat: int, call: int) -> tuple[int, int, int]:
    """How the auction ends if the seat makes a call and everyone then passes."""
    if call >= FIRST_BID:
        last_bid, doubling, side = call, PASS, seat
    else:
        last_bid, doubling, side = at.last_bid, call or at.doubling, seat + (not at.ours)
    for caller, earlier in enumerate(at.calls, seat - len(at.calls)):
        if (caller - side) % 2 == 0 and strain_of(earlier) == strain_of(last_bid):
            return last_bid, doubling, caller % 4
    return last_bid, doubling, seat
