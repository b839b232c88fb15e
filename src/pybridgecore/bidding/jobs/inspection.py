"""The checker's job: taking notes at many points."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from pybridgecore.bidding.auction.point import Point, first_point
from pybridgecore.bidding.auction.rulebook import Rulebook
from pybridgecore.bidding.handsets.terms import hand_key
from pybridgecore.bidding.jobs.gap_notes import note_choice, note_force
from pybridgecore.bidding.jobs.job import Job
from pybridgecore.bidding.jobs.notes import Note, Settled
from pybridgecore.bidding.jobs.rule_notes import RuleNotes
from pybridgecore.kernels.records import Int8s, Int64s

# A row of the log is a position's place, and then a note.
_ROW = 1 + len(Note._fields)
# The counters: the next position, the words of the log in use, and the words that a step wanted.
_NEXT, _USED, _WANTED = range(3)


class Position(NamedTuple):
    """An unfinished auction under one table. The vulnerability gives the dealer's side first."""

    vulnerable: tuple[bool, bool]
    calls: bytes
    #: The bits of the next player's cards, if only that hand's call is to be looked at.
    hand: int = 0

    def after(self, *calls: int) -> Position:
        """The position some calls later."""
        return Position(self.vulnerable, self.calls + bytes(calls))


class Inspection(Job):
    """Notes on some positions in turn. It stops early if its log is full."""

    _rulebook: Rulebook
    _settled: Settled
    #: For each position: the two sides' vulnerability, any hand, and where its calls start.
    _vulnerable: Int8s
    _hands: Int64s
    _starts: Int64s
    _calls: Int8s
    _log: Int64s
    _counters: Int64s

    def __init__(self, rulebook: Rulebook, settled: Settled, positions: Sequence[Position]) -> None:
        self._rulebook, self._settled, self._positions = rulebook, settled, positions
        vulnerable, calls, hands = zip(*positions, strict=True)
        self._vulnerable = memoryview(array("b", chain(*vulnerable)))
        self._hands = memoryview(array("q", hands))
        self._starts = memoryview(array("q", accumulate(map(len, calls), initial=0)))
        self._calls = memoryview(array("b", b"".join(calls)))
        self._log, self._counters = _zeros(100 * _ROW * len(positions)), _zeros(3)

    def step(self) -> bool:
        """Look at the next position."""
        place, notes = self._counters[_NEXT], list[Note]()
        at = self._point(place)
        if self._hands[place]:
            note_choice(at, hand_key(self._hands[place]), notes)
        else:
            notes = RuleNotes(at, self._settled).notes
            note_force(at, notes)
        used = self._counters[_USED]
        self._counters[_WANTED] = _ROW * len(notes)
        if used + _ROW * len(notes) > len(self._log):
            return False
        for note in notes:
            for word in (place, note.kind, note.option, note.first, note.second):
                self._log[used] = word
                used += 1
        self._counters[_NEXT], self._counters[_USED] = place + 1, used
        return place + 1 < len(self._hands)

    def _point(self, place: int) -> Point:
        vulnerable = bool(self._vulnerable[2 * place]), bool(self._vulnerable[2 * place + 1])
        at = first_point((self._rulebook, self._rulebook), vulnerable)
        for index in range(self._starts[place], self._starts[place + 1]):
            at = at.after(self._calls[index])
        return at

    @property
    def is_finished(self) -> bool:
        """Whether it has looked at every position."""
        return self._counters[_NEXT] == len(self._positions)

    def take_notes(self) -> Iterator[tuple[Position, Note]]:
        """Empty the log, and make room in it for the next position's notes."""
        words = iter(self._log[: self._counters[_USED]].tolist())
        self._counters[_USED] = 0
        if self._counters[_WANTED] > len(self._log):
            self._log = _zeros(self._counters[_WANTED])
        for place, *note in zip(*[words] * _ROW, strict=True):
            yield self._positions[place], Note._make(note)


def _zeros(count: int) -> Int64s:
    return memoryview(bytearray(8 * count)).cast("q")
