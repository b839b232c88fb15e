"""Sentences that state points or lengths which their rules' hands contradict."""

from __future__ import annotations

from collections import defaultdict

from pybridgecore.bidding.auction.point import Point
from pybridgecore.bidding.checker.inspector import Inspector, auction_text
from pybridgecore.bidding.jobs import notes as say
from pybridgecore.bidding.jobs.inspection import Position
from pybridgecore.bidding.jobs.notes import Note
from pybridgecore.bidding.language.junctions import AllOf, simplified
from pybridgecore.bidding.language.predicates import AtLeast, Predicate
from pybridgecore.bidding.language.stated_limits import NO_LIMIT, Claim

_MOST_READINGS = 40


class SentenceAudit:
    """Gathers the readings of each rule's sentence, by the rule's number."""

    def __init__(self, inspector: Inspector) -> None:
        self._inspector = inspector
        self.readers = {say.READ: self._was_read, say.MISSTATED: self._was_misstated}
        self._readings: defaultdict[int, dict[int, tuple[Position, Note]]] = defaultdict(dict)
        self._misstated: dict[int, tuple[Position, Note]] = {}

    def _was_read(self, at: Position, note: Note) -> None:
        number, settled = self._inspector.options[note.option].number, self._inspector.settled
        settled.forms[note.first % len(settled.forms)] = note.first
        if not settled.read_enough[number]:
            self._readings[number].setdefault(note.first, (at, note))
            settled.read_enough[number] = len(self._readings[number]) >= _MOST_READINGS

    def _was_misstated(self, at: Position, note: Note) -> None:
        number = self._inspector.options[note.option].number
        # Only a form's first reading counts, whichever batch the others fall in.
        if any(first is at for first, _ in self._readings[number].values()):
            self._misstated.setdefault(number, (at, note))

    def fault(self, number: int) -> str:
        """What is wrong with a rule's sentence, if anything."""
        if number in self._misstated:
            position, note = self._misstated[number]
            option, at = self._inspector.options[note.option], self._inspector.point(position)
            claim, share = (
                option.statement.made_at(at).claims[note.first],
                note.second / say.MILLION,
            )
            fault = f"that is false of {share:.0%} of its hands"
            return f"after {auction_text(position)} it says {claim.words!r}, but {fault}"
        readings = list(self._readings[number].values())
        # A limit that the condition tightens only at some points is no fault.
        if not readings or not all(note.second for _, note in readings):
            return ""
        return self._stricter(*readings[0]) if all(self._stricter(*r) for r in readings) else ""

    def _stricter(self, position: Position, note: Note) -> str:
        option, at = self._inspector.options[note.option], self._inspector.point(position)
        asked = simplified(option.offer.hand, at)
        for claim in reversed(option.statement.made_at(at).claims):
            if limit := _own_limit(asked, claim, at):
                return f"it says {claim.words!r}, but its condition {limit}"
        return ""


def _own_limit(asked: Predicate, claim: Claim, at: Point) -> str:
    """How the condition's own limit on the same count differs from the sentence's, if it does."""
    parts = [asked]
    while parts:
        part = parts.pop()
        if isinstance(part, AllOf):
            parts += part.parts
        elif isinstance(part, AtLeast) and part.fixed and len(claim.counts) == 1:
            target, weights = part.target(at), part.total.weights
            if weights == ((claim.counts[0], 1),) and 0 < claim.low < target:
                return f"asks for {target}"
            if weights == ((claim.counts[0], -1),) and -target < claim.high < NO_LIMIT:
                return f"stops at {-target}"
    return ""
