"""What a call may be expected to gain, given what it gained on the layouts."""

from __future__ import annotations

from typing import NamedTuple

from pybridgecore.bidding.language.calls import DOUBLE, FIRST_BID, PASS, SLAM_LEVEL, level_of
from pybridgecore.players.calls.master import corrections as correct
from pybridgecore.players.calls.master.candidates import Turn
from pybridgecore.players.calls.master.continuations import Continuation
from pybridgecore.players.calls.master.corrections import Corrections, Measures
from pybridgecore.players.race import Floats

# Three doubts, in IMPs, that are a player's and not fitted. Any departure misleads partner, who may
# have judgement to use too. A second is apt to bid the same values twice. And a grand slam turns on
# one card, and the other table may stop in game.
_MISLEADING, _ADRIFT, _GRAND_SLAM = 0.2, 1.0, 1.5


class Prospect(NamedTuple):
    """A call's showing against the system's."""

    turn: Turn
    call: int
    gain: float
    """The mean gain on the layouts, in IMPs or their like."""
    goes_on: float
    """How often there is another bid after it."""
    system_goes_on: float

    def promise(self) -> Measures:
        """The measures of its real gain. Less is sure, the more it rests on the others' calls."""
        at, hoped = self.turn.at, max(self.gain, 0)
        return {
            "gain": self.gain,
            "always": 1.0,
            "unsettled, by gain": hoped * (self.goes_on + self.system_goes_on) / 2,
            "contested, by gain": hoped * (at.lho.actions + at.rho.actions > 0),
            "misread, by gain": hoped * self.turn.may_misread,
            "over a double, by gain": hoped * (at.rho.call == DOUBLE),
            "no bid, by gain": hoped * (self.call < FIRST_BID),
        }

    def waiting(self) -> Measures:
        """The measures of what is given up, by leaving the system now and not at a later turn."""
        turns_lost = max(self.system_goes_on - self.goes_on, 0)
        return {"turn": turns_lost, "turn, by gain": turns_lost * max(self.gain, 0)}

    def expected(self, corrections: Corrections) -> float:
        """The gain to be expected at a real table."""
        promised = correct.total(corrections[correct.PROMISE], self.promise())
        return float(promised - correct.total(corrections[correct.WAITING], self.waiting()))


def reluctance(turn: Turn, call: int) -> float:
    """What a call must gain besides, in IMPs.

    Bidding on needs more after a departure by its side, or partner's slam or possible sacrifice.
    """
    adrift, grand_slam = call != PASS and turn.is_adrift, level_of(call) > SLAM_LEVEL
    return _MISLEADING + _ADRIFT * adrift + _GRAND_SLAM * grand_slam


def goes_on(turn: Turn, call: int, continuation: Continuation) -> Floats:
    """By layout, 1 if there is another bid after the call."""
    standing = call if call >= FIRST_BID else turn.at.last_bid
    bid_again: Floats = 1.0 * (continuation.endings[:, 0] != standing)
    return bid_again
