"""The players who call for the seats that no agent takes."""

from __future__ import annotations

from pybridgecore.bidding import System
from pybridgecore.files import FilePath
from pybridgecore.game import Seat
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

    def bid_on(self, state: DealState) -> DealState:
        """The state at an agent's next turn, or at the end of the auction."""
        return play_on(state, self.players, self._systems, cards=False)[0]
