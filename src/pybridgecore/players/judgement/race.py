"""Calls compared with the table's on the same layouts, and dropped once they are clearly behind."""

from collections.abc import Callable, Iterable

import numpy as np

from pybridgecore.bidding.language.calls import DOUBLE
from pybridgecore.game.seeds import derive_seed
from pybridgecore.players.judgement.layouts import layouts_to_try
from pybridgecore.players.judgement.auctions import Auctions, Endings, Ints, ending
from pybridgecore.players.judgement.departures import Turn
from pybridgecore.players.judgement.results import Floats, Results
from pybridgecore.players.view import View

HEATS = (24, 40, 64)
"""How many further layouts are dealt each time that the race is still open."""
# How many standard errors put a call out of the race, or beyond doubt.
CAUTION = 1.3
# Only so many placements are tried, and only those that lose less than this if left in, in IMPs.
MOST_PLACEMENTS, HOPELESS = 3, -0.3

Margin = Callable[[int], float]
"""By a call, the gain that it must promise before the table is left."""


class Heat:
    """Some layouts, with each call's endings and gains on them."""

    def __init__(self, turn: Turn, layouts: Ints) -> None:
        self.layouts, self._turn = layouts, turn
        self.results, self._auctions = Results(turn, layouts), Auctions(turn, layouts)
        self.endings = {turn.table_call: self._auctions.after(turn.table_call)}
        self._by_table = self.results.points(self.endings[turn.table_call])

    def run(self, call: int) -> Floats:
        """By layout, what a call gains over the table's when both auctions are finished."""
        self.endings[call] = self._auctions.after(call)
        return self._gains(self.endings[call])

    def if_left_in(self, calls: list[int]) -> list[float]:
        """What each call would gain on average if it ended the auction."""
        at, seat = self._turn.at, self._turn.seat.index
        endings = np.array([ending(at, seat, call) for call in calls])[:, None]
        gains: list[float] = self._gains(endings.repeat(len(self.layouts), 1)).mean(-1).tolist()
        return gains

    def _gains(self, endings: Endings) -> Floats:
        return self.results.gains(self.results.points(endings), self._by_table)


class Race:
    """The calls worth trying at a turn, and what each has gained on the layouts so far."""

    def __init__(self, turn: Turn, deal: Callable[[int, int], Ints], margin: Margin) -> None:
        """``deal`` gives layouts, by the number of the heat and a count."""
        self.turn, self._margin = turn, margin
        self.heats: list[Heat] = []
        self.gains: dict[int, Floats] = {}
        self.running: list[int] = []
        for number, count in enumerate(HEATS):
            heat = Heat(turn, deal(number, count))
            self.heats.append(heat)
            for call in self.running or self._entrants(heat):
                self.gains[call] = np.append(self.gains.get(call, ()), heat.run(call))
            self.running = self._still_in(self.running or self.gains)
            if not self.running or self._is_won():
                break

    @property
    def winner(self) -> int:
        """The call to make."""
        best = max(self.running, key=self._lead, default=self.turn.table_call)
        return best if self.running and self._lead(best) > 0 else self.turn.table_call

    def standings(self) -> dict[int, float]:
        """What each call tried is expected to gain over the table's, from the winner down."""
        winner = self.winner
        leads = {self.turn.table_call: 0.0} | {call: self._lead(call) for call in self.gains}
        # A call that was dropped on fewer layouts was behind on them.
        others = sorted(leads.keys() - {winner}, key=lambda call: (-leads[call], call))
        return {call: min(leads[call], leads[winner]) for call in (winner, *others)}

    def makes(self, call: int) -> float:
        """The chance that the contract makes if this call ends the auction."""
        end = np.array(ending(self.turn.at, self.turn.seat.index, call))
        return float(np.concatenate([heat.results.makes(end) for heat in self.heats]).mean())

    def gain(self, call: int) -> float:
        """A call's mean gain over the table's."""
        return float(self.gains[call].mean()) if call in self.gains else 0.0

    def _entrants(self, heat: Heat) -> list[int]:
        turn = self.turn
        calls = [call for call in turn.final_calls() if call not in turn.stretches]
        placements: list[int] = []
        hopes = zip(heat.if_left_in(calls), calls, strict=True) if calls else ()
        for hope, call in sorted(hopes, reverse=True):
            if hope < HOPELESS * turn.terms.imp or len(placements) == MOST_PLACEMENTS:
                break
            if turn.departure(call):
                placements.append(call)
        return turn.stretches + placements

    def _lead(self, call: int) -> float:
        return self.gain(call) - self._margin(call)

    def _still_in(self, calls: Iterable[int]) -> list[int]:
        calls = [call for call in calls if self._lead(call) + _doubt(self.gains[call]) > 0]
        if not calls:
            return []
        best = max(calls, key=self._lead)
        return [
            call
            for call in calls
            if call == best
            or self._lead(call) + _doubt(self.gains[call] - self.gains[best]) > self._lead(best)
        ]

    def _is_won(self) -> bool:
        first, *others = self.running
        # A call that is to be made deserves a second look, since it was picked as the luckiest.
        sure = len(self.heats) > 1 and self._lead(first) > _doubt(self.gains[first])
        return sure and not others


def race_for(view: View, turn: Turn, seed: int, margin: Margin | None = None) -> Race | None:
    """The calls raced against the table's; None if no other call could be made."""
    if not turn.is_free or not (turn.may_place or turn.stretches):
        return None
    seed = derive_seed(seed, "call", view.hand, view.auction)
    margin = margin or (lambda call: (3 if call == DOUBLE else 0.7) * turn.terms.imp)
    return Race(turn, lambda heat, count: layouts_to_try(turn, count, seed + heat), margin)


def _doubt(gains: Floats) -> float:
    return CAUTION * float(gains.std() / np.sqrt(len(gains)))
