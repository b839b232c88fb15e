"""Rules that do not do what they say: never legal, never chosen, overridden or misdescribed."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator

import attrs

from pybridgecore.bidding.auction.options import Option
from pybridgecore.bidding.auction.places import NO_RULE
from pybridgecore.bidding.checker.findings import Finding
from pybridgecore.bidding.checker.inspector import Inspector, auction_text
from pybridgecore.bidding.checker.sentences import SentenceAudit
from pybridgecore.bidding.files.ancestry import Ancestry
from pybridgecore.bidding.files.schema import FORCES, Kind, Place, Rule
from pybridgecore.bidding.handsets.cells import all_cells
from pybridgecore.bidding.jobs import notes as say
from pybridgecore.bidding.jobs.inspection import Position
from pybridgecore.bidding.jobs.notes import Note
from pybridgecore.bidding.language.compiler import Scope
from pybridgecore.bidding.language.names import did_you_mean, tag_label
from pybridgecore.bidding.language.notation import bindings, variables_among
from pybridgecore.bidding.language.predicates import NEVER, Predicate
from pybridgecore.bidding.language.syntax import names_in
from pybridgecore.game.calls import CALLS
from pybridgecore.plain.words import FindingKind

# A place that only a condition leads to may apply in auctions that were not tried. It takes this
# many points without one success to condemn a rule there, or fewer if the cause is always the same.
_CONVINCING, _SUGGESTIVE = 200, 30

#: The kind of a note that tells what stood in a rule's way, and the id of any rule that did.
_Obstacle = tuple[int, str]


@attrs.define
class _Record:
    """What became of one rule at the positions examined."""

    #: The times that its status applied, and that the call had it; and the first time it had not.
    status_due: int = 0
    status_kept: int = 0
    override: tuple[Position, Note] | None = None
    #: What stood in its way, with an auction in which it did.
    obstacles: Counter[_Obstacle] = attrs.Factory(Counter)
    examples: dict[_Obstacle, Position] = attrs.Factory(dict)


class RuleAudit:
    """Follows each rule through many positions, and then gives its verdicts."""

    def __init__(self, inspector: Inspector, ancestry: Ancestry) -> None:
        self._ancestry = ancestry
        self._inspector, self._settled = inspector, inspector.settled
        self._records: defaultdict[int, _Record] = defaultdict(_Record)
        self._applied: Counter[str] = Counter()
        self._sentences = SentenceAudit(inspector)
        self.readers = {
            say.APPLIES: self._applies,
            say.LEGAL: self._is_legal,
            say.CHOSEN: self._is_chosen,
            **dict.fromkeys((say.RULED_OUT, say.RESERVED, say.TAKEN), self._is_blocked),
            **dict.fromkeys((say.STATUS_KEPT, say.OVERRIDDEN), self._has_status),
            **self._sentences.readers,
        }

    def _option(self, serial: int) -> Option:
        return self._inspector.options[serial]

    def _applies(self, at: Position, note: Note) -> None:
        id = self._inspector.table.place[note.first].id
        self._applied[id] += 1
        self._settled.applies[note.first] = self._applied[id] >= _CONVINCING

    def _is_legal(self, at: Position, note: Note) -> None:
        self._settled.legal[self._option(note.option).number] = 1

    def _is_chosen(self, at: Position, note: Note) -> None:
        self._settled.chosen[self._option(note.option).number] = 1

    def _is_blocked(self, at: Position, note: Note) -> None:
        record = self._records[self._option(note.option).number]
        obstacle = note.kind, "" if note.kind == say.RULED_OUT else self._option(note.first).id
        record.obstacles[obstacle] += 1
        record.examples.setdefault(obstacle, at)

    def _has_status(self, at: Position, note: Note) -> None:
        record = self._records[self._option(note.option).number]
        record.status_due += 1
        if note.kind == say.STATUS_KEPT:
            record.status_kept += 1
        elif record.override is None:
            record.override = at, note

    def doubted_places(self) -> list[Place]:
        """The places with a finding so far."""
        doubted = {finding.rule.partition(".")[0] for finding in self.findings()}
        return [place for place in self._inspector.table.place if place.id in doubted]

    def findings(self) -> Iterator[Finding]:
        """The verdicts, in the order of the table."""
        places, applied = self._inspector.table.place, self._applied.copy()
        for place in places:
            applied.update(dict.fromkeys(place.reuses, self._applied[place.id]))
        tags = {tag_label(tag) for place in places for rule in place.rule for tag in rule.tags}
        for place in places:
            if place.follows and all(id.startswith("#") and id not in tags for id in place.follows):
                text = f"No rule has the tag that it follows{did_you_mean(place.follows[0], tags)}"
                yield Finding("never-chosen", place.id, text if text.endswith("?") else f"{text}.")
            for rule in place.rule:
                for kind, text in self._verdicts(place, rule, applied[place.id]):
                    yield Finding(kind, f"{place.id}.{rule.id}", f"{text[0].upper()}{text[1:]}.")

    def _verdicts(
        self, place: Place, rule: Rule, applied: int
    ) -> Iterator[tuple[FindingKind, str]]:
        if rule.kind is Kind.BARRED:
            return
        number = self._inspector.rulebook.places.number_of(id := f"{place.id}.{rule.id}")
        record, enough = self._records[number], 1 if place.auction or place.follows else _CONVINCING
        if not self._settled.chosen[number] and any(self._conditions(rule)):
            if not any(hand.possible_anywhere(all_cells()) for hand in self._conditions(rule)):
                yield "never-chosen", f"no hand meets its condition, {rule.hand}"
            elif applied >= enough and not self._settled.legal[number]:
                if not self._ancestry.is_inherited(id):
                    yield "never-legal", f"{rule.call} cannot be called wherever {place.id} applies"
            elif (
                record.obstacles
                and (enough == 1 or _has_one_cause(record))
                and not any(self._is_superseded(id, rival) for _, rival in record.obstacles)
            ):
                yield _blocked(record)
        tolerated = 0.5 if rule.status in FORCES else 0
        if (
            record.override is not None
            and record.status_due >= min(enough, _SUGGESTIVE)
            and record.status_kept <= record.status_due * tolerated
            and not self._is_superseded(id, self._option(record.override[1].first).id)
        ):
            yield "overridden", self._override(*record.override)
        if fault := self._sentences.fault(number):
            yield "sentence", fault

    def _is_superseded(self, id: str, rival: str) -> bool:
        """Whether a later layer stands in a rule's way: by a rule, or by what comes before."""
        if self._ancestry.may_lie_idle(id):
            return True
        if rival in ("", NO_RULE):
            return self._ancestry.is_inherited(id)
        return self._ancestry.supersedes(rival, id)

    def _override(self, position: Position, note: Note) -> str:
        option, first = self._option(note.option), self._option(note.first)
        status = first.status(self._inspector.point(position))
        return (
            f"it makes {CALLS[option.call]} {option.rule.status}, but after"
            f" {auction_text(position)} the call is {status},"
            f" because {first.id} stands higher and says so"
        )

    def _conditions(self, rule: Rule) -> Iterator[Predicate]:
        """What the rule asks of the hand, for each choice of suits; nothing if it is off."""
        language, names = (
            self._inspector.rulebook.language,
            names_in(rule.when) | names_in(rule.hand),
        )
        for binding in bindings((), variables_among(names), upward=False):
            for level in range(8) if "level" in names else (1,):
                if language.public(rule.when, Scope(binding, level)) is not NEVER:
                    yield language.condition(rule.hand, Scope(binding, level))


def _has_one_cause(record: _Record) -> bool:
    ((kind, _), times), *others = record.obstacles.items()
    return not others and times >= _SUGGESTIVE and kind != say.RULED_OUT


def _blocked(record: _Record) -> tuple[FindingKind, str]:
    kind, rival = obstacle = record.obstacles.most_common(1)[0][0]
    why = {
        say.RULED_OUT: "no hand that made the earlier calls meets its condition",
        say.RESERVED: f"the rule {rival} has reserved the call with another status or kind",
        say.TAKEN: f"the rule {rival} takes its hands first",
    }[kind]
    why = "a higher place is final" if rival == NO_RULE else why
    text = f"no hand reaches it: after {auction_text(record.examples[obstacle])}, say, {why}"
    return "overridden" if kind == say.RESERVED else "never-chosen", text
