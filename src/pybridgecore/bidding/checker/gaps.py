"""Positions that a table leaves without a rule, and calls that it leaves without an answer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from pybridgecore.bidding.auction.places import NO_RULE
from pybridgecore.bidding.checker.findings import Finding
from pybridgecore.bidding.checker.inspector import Inspector, auction_text
from pybridgecore.bidding.jobs import notes as say
from pybridgecore.bidding.jobs.inspection import Position
from pybridgecore.bidding.jobs.notes import Note

_MOST_REPORTED = 10
# A position is common if it comes up this often in self-play.
_COMMON = 3
_MISHANDLINGS = {
    say.PASSES_FORCE: "passes the force",
    say.PASSES_ARTIFICIAL: "passes the artificial bid",
    say.RAISES_ARTIFICIAL: "raises the artificial bid",
}


class GapAudit:
    """Gathers the gaps met in self-play and at the positions examined."""

    def __init__(self, inspector: Inspector) -> None:
        self._options = inspector.options
        self.readers = {
            **dict.fromkeys(_MISHANDLINGS, self._mishandled),
            say.NO_RULE_FITS: self._met_no_rule,
            say.FORCE_PASSED: self._force_passed,
            say.ANSWERED: self._was_answered,
            say.IGNORED: self._was_ignored,
        }
        #: By the calls from the opening bid on: how many hands met no rule, and the first.
        self._no_rule: Counter[bytes] = Counter()
        self._examples: dict[bytes, tuple[Position, str]] = {}
        #: By the id of partner's call.
        self._unanswered: dict[str, str] = {}
        self._answered: set[str] = set()
        self._ignored: dict[str, Position] = {}

    def _id(self, serial: int) -> str:
        return "" if serial == say.NOBODY else self._options[serial].id

    def _mishandled(self, at: Position, note: Note) -> None:
        fault = f"{self._id(note.option)} {_MISHANDLINGS[note.kind]}"
        self._unanswered.setdefault(self._id(note.first), _after(at, fault))

    def _met_no_rule(self, at: Position, note: Note) -> None:
        calls = at.calls.lstrip(b"\0")
        self._no_rule[calls] += 1
        self._examples.setdefault(calls, (at, self._id(note.first) or NO_RULE))

    def _force_passed(self, at: Position, note: Note) -> None:
        fault = "some hands have no rule and pass the force"
        self._unanswered.setdefault(self._id(note.option), _after(at, fault))

    def _was_answered(self, at: Position, note: Note) -> None:
        self._answered.add(self._id(note.option))

    def _was_ignored(self, at: Position, note: Note) -> None:
        self._ignored.setdefault(self._id(note.option), at)

    def findings(self) -> Iterator[Finding]:
        """Every call without an answer, and the commonest positions without a rule."""
        fault = "no place is written to answer the artificial force"
        ignored = {
            id: _after(at, fault) for id, at in self._ignored.items() if id not in self._answered
        }
        for id, text in {**ignored, **self._unanswered}.items():
            yield Finding("unanswered", id, text)
        for calls, count in self._no_rule.most_common(_MOST_REPORTED):
            if count >= _COMMON:
                at, id = self._examples[calls]
                yield Finding("no-rule", id, _after(at, f"{count} hands met no rule and passed"))


def _after(at: Position, fault: str) -> str:
    return f"After {auction_text(at)}, {fault}."
