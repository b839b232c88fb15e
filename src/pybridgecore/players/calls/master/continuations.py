"""Finishing an auction on many layouts at once, with the system in all four seats."""

from typing import NamedTuple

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


class Continuation(NamedTuple):
    """How the auctions end after a call."""

    endings: Endings
    if_sold: Endings
    """The same if the opponents pass our last bid, wherever they bid just once over it."""


class Auctions:
    """The auctions that follow each of a seat's calls."""

    def __init__(self, turn: Turn, layouts: Ints) -> None:
        self._turn, self._hands, dealer = turn, turn.from_dealer(layouts), turn.view.auction.dealer
        restraints = _restraint(turn, dealer), _restraint(turn, dealer.lho)
        self._start = turn.start._replace(restraints=restraints)

    def after(self, call: int) -> Continuation:
        """How each layout's auction ends if the seat makes this call."""
        turn = self._turn
        if call == PASS and turn.at.balancing:
            endings = np.tile(ending(turn.at, turn.seat.index, call), (len(self._hands), 1))
            return Continuation(endings, endings)
        calls = bid_on(self._start, [*turn.calls, call], self._hands).calls
        dealer = turn.view.auction.dealer.index
        return Continuation(contracts_of(calls, dealer), contracts_of(self._sold(calls), dealer))

    def _sold(self, calls: NDArray[np.int8]) -> NDArray[np.int8]:
        """The auctions, cut short where one bid of the opponents, yet to come, outbids our last."""
        ours = calls[:, len(self._turn.calls) % 2 :: 2].max(axis=1, keepdims=True)
        is_outbid = (calls > ours).sum(axis=1, keepdims=True) == 1
        is_outbid &= ours >= max(self._turn.at.last_bid, FIRST_BID)
        return np.where(is_outbid & (np.maximum.accumulate(calls, axis=1) > ours), PASS, calls)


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
