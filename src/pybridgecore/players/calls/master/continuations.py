"""Finishing an auction on many layouts at once, with the system in all four seats."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding import HandKey, Point, hand_key
from pybridgecore.bidding.language.calls import FIRST_BID, PASS, SLAM_LEVEL, level_of, strain_of
from pybridgecore.game.seats import SEATS
from pybridgecore.players.calls.master.candidates import Turn
from pybridgecore.players.partscores import is_enough

Ints = NDArray[np.int64]
Endings = NDArray[np.int64]
"""A row for each layout: the last bid (a pass if none), any double of it, and declarer."""

# Opponents who have been silent up to this level are taken to stay so, which halves the work.
_SILENT_FROM = 2


class Auctions:
    """The auctions that follow each of a seat's calls. Layouts that bid alike go on together."""

    def __init__(self, turn: Turn, layouts: Ints) -> None:
        self._turn, self._me, self._count = turn, turn.seat.index, len(layouts)
        self._keys: list[Sequence[HandKey]] = [
            () if seat == self._me else list(map(hand_key, hands))
            for seat, hands in enumerate(layouts.T.tolist())
        ]

    def after(self, call: int) -> Endings:
        """How each layout's auction ends if the seat makes this call."""
        endings = np.empty((self._count, 3), np.int64)
        waiting = [(self._turn.at, self._me, call, list(range(self._count)))]
        while waiting:
            at, seat, call, rows = waiting.pop()
            if call == PASS and at.balancing:
                endings[rows] = ending(at, seat, call)
                continue
            at, seat = at.after(call), (seat + 1) % 4
            waiting += [(at, seat, *group) for group in self._calls(at, seat, rows).items()]
        return endings

    def _calls(self, at: Point, seat: int, rows: list[int]) -> dict[int, list[int]]:
        """The layouts on which the seat makes each call."""
        if seat == self._me:
            return {self._at_the_score(at, seat, at.choose(self._turn.key).call): rows}
        silent = not at.me.actions and not at.partner.actions and at.me.passed
        if silent and (seat - self._me) % 2 and at.level >= _SILENT_FROM:
            return {PASS: rows}
        groups, keys, choose = defaultdict(list), self._keys[seat], at.choose
        for row in rows:
            groups[choose(keys[row]).call].append(row)
        if not self._turn.valuation.partscores[seat % 2]:
            return groups
        heeding: dict[int, list[int]] = defaultdict(list)
        for call, group in groups.items():
            heeding[self._at_the_score(at, seat, call)] += group
        return heeding

    def _at_the_score(self, at: Point, seat: int, call: int) -> int:
        """The system knows no partscore, but a player stops once that makes a game."""
        if (
            not (at.ours and is_enough(at.last_bid, SEATS[seat], self._turn.valuation))
            or at.doubling
        ):
            return call
        free = not at.forced and not at.partner.artificial and level_of(call) < SLAM_LEVEL
        return PASS if free else call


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
