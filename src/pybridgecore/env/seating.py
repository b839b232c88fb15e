"""The players who call for the seats that no agent takes."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from pybridgecore.bidding import System
from pybridgecore.bidding.jobs.bids import bid_on
from pybridgecore.bidding.system import start_of
from pybridgecore.env.stock import Drawn
from pybridgecore.files import FilePath
from pybridgecore.game import Auction, Call, Seat
from pybridgecore.game.auction import lawful_auction
from pybridgecore.game.calls import CALLS
from pybridgecore.game.deal_state import DealState
from pybridgecore.game.seeds import derive_seed
from pybridgecore.players import Contender, View, play_on, seated, view_of


class Seating:
    """North is always an agent. A partner sits South, and opponents East and West."""

    def __init__(
        self,
        partner: Contender | None,
        opponents: Contender | None,
        system: System | FilePath | None,
    ) -> None:
        south, others = (None if each is None else seated(each) for each in (partner, opponents))
        given = {Seat.EAST: others, Seat.SOUTH: south, Seat.WEST: others}
        self.players = self._given = {seat: player for seat, player in given.items() if player}
        own = System.load(system or ("standard" if south is None else south.system))
        self._systems = own, own if others is None else others.system

    def seed(self, seed: int) -> None:
        """Seed the computers that were given no seed of their own."""
        shared = derive_seed(seed, "players")
        self.players = {seat: player.with_seed(shared) for seat, player in self._given.items()}

    def view(self, state: DealState, seat: Seat) -> View:
        """What a seat sees."""
        return view_of(state, seat, self._systems)

    def bid_on(self, board: Drawn, calls: Sequence[Call]) -> Auction:
        """These lawful calls, and the players' up to an agent's next turn or the auction's end."""
        auction = lawful_auction(calls, board.dealer)
        while (seat := auction.turn) and (player := self.players.get(seat)):
            if player.bids_by_system:
                auction = auction.after(self._system_call(board, auction, seat))
            else:
                state = board.after(auction.calls)
                auction = play_on(state, {seat: player}, self._systems, cards=False)[0].auction
        return auction

    def _system_call(self, board: Drawn, auction: Auction, seat: Seat) -> Call:
        # A partner keeps to its own system, by whichever the opponents read its side.
        ns, ew = self._systems
        systems = self.players[seat].system if seat is Seat.SOUTH else ns, ew
        first, calls = board.dealer.index, [call.index for call in auction.calls]
        hands = np.array([board.hands[first:] + board.hands[:first]])
        bids = bid_on(start_of(board.dealer, board.vulnerable, systems), calls, hands, turns=1)
        return CALLS[int(bids.calls[0, -1])]
