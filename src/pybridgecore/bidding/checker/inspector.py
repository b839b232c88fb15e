"""Has the engine take notes at positions, and hands each note to whoever wants its kind."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Protocol

from pybridgecore.bidding.auction.options import Option
from pybridgecore.bidding.auction.point import Point, first_point
from pybridgecore.bidding.auction.rulebook import Rulebook
from pybridgecore.bidding.jobs.inspection import Inspection, Position
from pybridgecore.bidding.jobs.notes import FOLLOW_UPS_A_RULE, Note, Settled
from pybridgecore.bidding.jobs.running import run
from pybridgecore.bidding.language.calls import PASS
from pybridgecore.game.calls import CALLS

_FORMS_KEPT = 1 << 16

Reader = Callable[[Position, Note], None]


class Audit(Protocol):
    """Something that learns from notes."""

    @property
    def readers(self) -> Mapping[int, Reader]:
        """What it does with each kind."""


class Inspector:
    """One table under inspection."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook, self.table = rulebook, rulebook.table
        #: What the serial numbers in notes stand for.
        self.options: Mapping[int, Option] = rulebook.places.options
        rules = len(rulebook.places.rule_ids)
        sizes = len(self.table.place), *[rules] * 4, FOLLOW_UPS_A_RULE * rules
        flags = [memoryview(bytearray(size)) for size in sizes]
        self.settled = Settled._make([*flags, memoryview(bytearray(8 * _FORMS_KEPT)).cast("q")])

    def examine(self, positions: Sequence[Position], *audits: Audit) -> None:
        """Tell the audits what is found at some positions."""
        readers = {kind: read for audit in audits for kind, read in audit.readers.items()}
        job = Inspection(self.rulebook, self.settled, positions)
        while not job.is_finished:
            run(job)
            for position, note in job.take_notes():
                if read := readers.get(note.kind):
                    read(position, note)

    def point(self, position: Position) -> Point:
        """A position as the plain engine reads it, to word a finding."""
        first = first_point((self.rulebook, self.rulebook), position.vulnerable)
        return reduce(Point.after, position.calls, first)


def auction_text(position: Position) -> str:
    """The calls that lead to a position."""
    words = ("P" if call == PASS else str(CALLS[call]) for call in position.calls)
    return " ".join(words) or "the deal"
