"""Calls compared with the system's on the same layouts, and dropped once clearly behind."""

from collections.abc import Iterable

import numpy as np

from pybridgecore.game.seeds import derive_seed
from pybridgecore.players.calls.master.candidates import Turn
from pybridgecore.players.calls.master.continuations import Auctions, Continuation, Ints, ending
from pybridgecore.players.calls.master.corrections import Corrections
from pybridgecore.players.calls.master.layouts import layouts_to_try
from pybridgecore.players.calls.master.prospects import Prospect, goes_on, reluctance
from pybridgecore.players.calls.master.results import Results
from pybridgecore.players.race import Floats, Race

BATCHES = (48, 80, 128)
"""How many further layouts are dealt each time that the race is still open."""
# How many standard errors put a call out of the race, or beyond doubt.
CAUTION = 1.5
# Only so many placements are tried, and only those that might gain this many IMPs if left in.
MOST_PLACEMENTS, LEAST_HOPE = 3, 0.2
# The start, in IMPs, of a call that settles for a game that a partscore has made cheap. Players
# expect that, and it is the system, blind to the score, that must show why it bids more.
SETTLING_START = 1.2


class Batch:
    """Some layouts, with each call's endings on them."""

    def __init__(self, turn: Turn, layouts: Ints, corrections: Corrections) -> None:
        self.layouts, self._turn = layouts, turn
        self.results, self._auctions = Results(turn, layouts, corrections), Auctions(turn, layouts)
        self.continuations: dict[int, Continuation] = {}
        self._by_system = self.points(turn.system_call)

    def points(self, call: int) -> Ints:
        """By layout and draw, what a call scores when its auction is finished."""
        if call not in self.continuations:
            self.continuations[call] = self._auctions.after(call)
        return self.results.points_after(self.continuations[call])

    def run(self, call: int) -> Floats:
        """By layout, what a call gains over the system's when both auctions are finished."""
        return self._gains(self.points(call))

    def if_left_in(self, calls: list[int]) -> Floats:
        """By call and layout, the gain if the call ended the auction."""
        endings = [[ending(self._turn.at, self._turn.seat.index, call)] for call in calls]
        return self._gains(self.results.points(np.array(endings).repeat(len(self.layouts), axis=1)))

    def _gains(self, points: Ints) -> Floats:
        return self.results.gains(points, self._by_system) / self._turn.valuation.imp


class CallComparison:
    """The calls worth trying at a turn. Gains are in IMPs, or their like at other scoring."""

    def __init__(self, turn: Turn, seed: int, corrections: Corrections) -> None:
        self.turn, self._corrections = turn, corrections
        self.batches: list[Batch] = []
        self._race = Race()
        self._expected: dict[int, float] = {}
        self._running: list[int] = []
        seed = derive_seed(seed, "call", turn.view.hand, turn.view.auction)
        for number, count in enumerate(BATCHES):
            self._run(Batch(turn, layouts_to_try(turn, count, seed + number), corrections))
            if not self._running or self._is_won():
                break

    @property
    def winner(self) -> int:
        """The call to make."""
        ahead = [call for call in self._running if self._lead(call) > 0]
        return max(ahead, key=self._lead, default=self.turn.system_call)

    def standings(self) -> dict[int, float]:
        """What each call tried is expected to gain over the system's, from the best down."""
        winner, system_call = self.winner, self.turn.system_call
        best = self._expected.get(winner, 0.0)
        # A call that was dropped on fewer layouts was behind on them.
        gains = {call: min(gain, best) for call, gain in self._expected.items()} | {
            system_call: 0.0
        }
        order = sorted(gains, key=lambda call: (-gains[call], call != winner, call))
        return {call: gains[call] * self.turn.valuation.imp for call in order}

    def makes(self, call: int) -> float:
        """The chance that the contract makes if this call ends the auction."""
        end = np.array(ending(self.turn.at, self.turn.seat.index, call))
        return self._race.mean(np.concatenate([batch.results.makes(end) for batch in self.batches]))

    def continuation(self, call: int) -> Continuation:
        """How the auction ends after a call, on the layouts that it was tried on."""
        parts = [each.continuations[call] for each in self.batches if call in each.continuations]
        return Continuation(*np.concatenate(parts, axis=1))

    def _run(self, batch: Batch) -> None:
        self.batches.append(batch)
        self._race.add_layouts(batch.results.weights())
        calls = self._running or self._entrants(batch)
        for call in calls:
            self._race.add_results(call, batch.run(call))
            bids_on = (self._goes_on(each) for each in (call, self.turn.system_call))
            prospect = Prospect(
                self.turn, call, self._race.mean(self._race.results[call]), *bids_on
            )
            expected = prospect.expected(self._corrections)
            self._expected[call] = expected - reluctance(self.turn, call)
        self._running = self._still_in(calls)

    def _entrants(self, batch: Batch) -> list[int]:
        """The stretches, and the most hopeful of the calls that would place the contract."""
        turn = self.turn
        placements: list[int] = []
        calls = [call for call in turn.final_calls() if call not in turn.stretches]
        left_in = dict(zip(calls, batch.if_left_in(calls), strict=True)) if calls else {}
        hopes = {call: self._race.mean(left_in[call]) + self._start(call) for call in calls}
        for call in sorted(hopes, key=hopes.__getitem__, reverse=True):
            hopeful = hopes[call] + self._doubt(left_in[call]) > LEAST_HOPE
            if hopeful and len(placements) < MOST_PLACEMENTS and turn.departure(call):
                placements.append(call)
        return turn.stretches + placements

    def _goes_on(self, call: int) -> float:
        return self._race.mean(goes_on(self.turn, call, self.continuation(call)))

    def _start(self, call: int) -> float:
        return SETTLING_START * self.turn.settles(call)

    def _lead(self, call: int) -> float:
        return self._expected[call] + self._start(call)

    def _doubt(self, gains: Floats) -> float:
        return CAUTION * self._race.standard_error(gains)

    def _still_in(self, calls: Iterable[int]) -> list[int]:
        gains, lead = self._race.results, self._lead
        calls = [call for call in calls if lead(call) + self._doubt(gains[call]) > 0]
        best = max(calls, key=lead, default=0)
        return [
            call
            for call in calls
            if call == best or lead(call) + self._doubt(gains[call] - gains[best]) > lead(best)
        ]

    def _is_won(self) -> bool:
        first, *others = self._running
        # A call that is to be made deserves a second look, since it was picked as the luckiest.
        sure = len(self.batches) > 1 and self._lead(first) > self._doubt(self._race.results[first])
        return sure and not others
