"""Rules that do not do what they say: never legal, never chosen, overridden or misdescribed."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator

import attrs

from pybridgecore.bidding.auction.blocks import Block
from pybridgecore.bidding.auction.options import Option
from pybridgecore.bidding.auction.point import Point
from pybridgecore.bidding.auction.rulebook import Rulebook
from pybridgecore.bidding.checker.claims import NO_LIMIT, Claim, claims_in
from pybridgecore.bidding.checker.findings import Finding
from pybridgecore.bidding.checker.survey import (
    auction_text,
    blocks_at,
    by_the_system,
    offers_at,
)
from pybridgecore.bidding.files.schema import FORCES, Kind, Place, Rule, Status
from pybridgecore.bidding.handsets.cells import all_cells
from pybridgecore.bidding.handsets.projection import hands_in
from pybridgecore.bidding.language.calls import PASS
from pybridgecore.bidding.language.compiler import Scope
from pybridgecore.bidding.language.junctions import AllOf, simplified
from pybridgecore.bidding.language.names import did_you_mean, tag_label
from pybridgecore.bidding.language.notation import bindings, variables_among
from pybridgecore.bidding.language.predicates import NEVER, AtLeast, Predicate
from pybridgecore.bidding.language.syntax import names_in
from pybridgecore.game.calls import CALLS

# A place that only a condition leads to may apply in auctions that were not tried. It takes this
# many points without one success to condemn a rule there, or fewer if the cause is always the same.
_CONVINCING, _SUGGESTIVE = 200, 30
# A sentence may be false of this share of its hands, the freaks, before it is reported.
_FREAKS = 0.02
_MOST_READINGS = 40
_RULED_OUT = "no hand that made the earlier calls meets its condition"
_RESERVED = "has reserved the call with another status or kind"


@attrs.define
class _Record:
    """What became of one rule at the points examined."""

    applied: int = 0
    legal: bool = False
    in_force: int = 0
    chosen: int = 0
    #: The times that its status applied, and that the call had it.
    status_due: int = 0
    status_kept: int = 0
    #: The forms in which its sentence was read, and those in which the condition was stricter.
    readings: set[tuple[Option, Predicate, str]] = attrs.Factory(set)
    stricter: list[str] = attrs.Factory(list)
    #: What stood in its way, with an auction in which it did.
    obstacles: Counter[str] = attrs.Factory(Counter)
    examples: dict[str, str] = attrs.Factory(dict)
    override: str = ""
    misstatement: str = ""

    def blocked(self, why: str, at: Point) -> None:
        self.obstacles[why] += 1
        if why not in self.examples:
            self.examples[why] = auction_text(at)


class RuleAudit:
    """Follows each rule through many points, and then gives its verdicts."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._records: defaultdict[str, _Record] = defaultdict(_Record)
        self._applied: Counter[Block] = Counter()
        self._legal: set[tuple[Block, int]] = set()

    def examine(self, at: Point) -> None:
        """Note what becomes of every rule whose place applies here."""
        # A stray auction can clear a rule, but it cannot condemn one.
        shares, usual = self._shares(at), by_the_system(at)
        for block in blocks_at(at):
            self._applied[block] += usual
            self._legal.add((block, at.room))
        for offer in offers_at(at):
            asked = simplified(offer.hand, at)
            if asked is not NEVER and not (at.forced and offer.call == PASS):
                self._in_force(offer.option, asked, shares, at, usual=usual)

    def _settle_counts(self) -> None:
        """Credit each rule with what was counted, far more cheaply, for its whole place."""
        for block, times in self._applied.items():
            for home, rule in block.rules:
                self._records[f"{home}.{rule.id}"].applied += times
        for block, room in self._legal:
            for row in (*block.chosen, *block.readings):
                for call in range(len(CALLS)):
                    if row.calls[room] >> call & 1 and row.option(call).when is not NEVER:
                        self._records[row.option(call).id].legal = True
        self._applied.clear()
        self._legal.clear()

    def _shares(self, at: Point) -> dict[Option, int]:
        """The hands that are left to each rule that the computer tries."""
        cells, shares, tried = at.me.shown.cells, {}, set()
        for offer in at.menu.offers:
            option, asked = offer.option, simplified(offer.hand, at)
            if asked is NEVER:
                continue
            shares[option] = 0 if asked in tried else asked.possible(cells, at)
            cells ^= asked.certain(cells, at)
            tried.add(asked)
        return shares

    def _in_force(
        self, option: Option, asked: Predicate, shares: dict[Option, int], at: Point, *, usual: bool
    ) -> None:
        record = self._records[option.id]
        record.chosen += bool(shares.get(option))
        if not usual:
            return
        record.in_force += 1
        if option.rule.kind is not Kind.CHOSEN:
            if len(record.readings) < _MOST_READINGS:
                self._read(option, asked, asked.possible(at.me.shown.cells, at), at)
        elif shares.get(option):
            self._read(option, asked, shares[option], at)
            first = next(o for o, share in shares.items() if share and o.call == option.call)
            self._compare_status(option, first, at)
        elif not record.chosen:
            record.blocked(_obstacle(option, asked, shares, at), at)

    def _compare_status(self, option: Option, first: Option, at: Point) -> None:
        record, status = self._records[option.id], option.status(at)
        if status is not Status.NON_FORCING and option.call != PASS:
            record.status_due += 1
            if first.status(at) is status:
                record.status_kept += 1
            elif not record.override:
                record.override = (
                    f"it makes {CALLS[option.call]} {status}, but after {auction_text(at)} the "
                    f"call is {first.status(at)}, because {first.id} stands higher and says so"
                )

    def _read(self, option: Option, asked: Predicate, cells: int, at: Point) -> None:
        record = self._records[option.id]
        if not cells or record.misstatement or len(record.readings) >= _MOST_READINGS:
            return
        text = option.sentence.text(at)
        if (option, asked, text) in record.readings:
            return
        record.readings.add((option, asked, text))
        stricter = ""
        for claim in claims_in(text):
            false_of, says = claim.exceptions(cells), f"it says {claim.words!r}, but"
            if false_of and hands_in(false_of) > _FREAKS * hands_in(cells):
                share = f"{hands_in(false_of) / hands_in(cells):.0%} of its hands"
                record.misstatement = f"after {auction_text(at)} {says} that is false of {share}"
            elif fault := _stricter(asked, claim, at):
                stricter = f"{says} {fault}"
        if stricter:
            record.stricter.append(stricter)

    def findings(self) -> Iterator[Finding]:
        """The verdicts, in the order of the table."""
        self._settle_counts()
        places = self._rulebook.table.place
        tags = {tag_label(tag) for place in places for rule in place.rule for tag in rule.tags}
        for place in places:
            if place.follows and all(id.startswith("#") and id not in tags for id in place.follows):
                text = f"No rule has the tag that it follows{did_you_mean(place.follows[0], tags)}"
                yield Finding("never-chosen", place.id, text if text.endswith("?") else f"{text}.")
            for rule in place.rule:
                id = f"{place.id}.{rule.id}"
                for kind, text in self._verdicts(place, rule, self._records[id]):
                    yield Finding(kind, id, f"{text[0].upper()}{text[1:]}.")

    def _verdicts(self, place: Place, rule: Rule, record: _Record) -> Iterator[tuple[str, str]]:
        conditions = self._conditions(rule)
        if not conditions or rule.kind is Kind.BARRED:
            return
        enough = 1 if place.auction or place.follows else _CONVINCING
        if not any(hand.possible_anywhere(all_cells()) for hand in conditions):
            yield "never-chosen", f"no hand meets its condition, {rule.hand}"
        elif record.applied >= enough and not record.legal:
            yield "never-legal", f"{rule.call} cannot be called wherever {place.id} applies"
        elif record.obstacles and not record.chosen:
            why, times = record.obstacles.most_common(1)[0]
            always_one = times == record.in_force and times >= _SUGGESTIVE and why != _RULED_OUT
            if enough == 1 or always_one:
                kind = "overridden" if why.endswith(_RESERVED) else "never-chosen"
                yield kind, f"no hand reaches it: after {record.examples[why]}, say, {why}"
        tolerated = 0.5 if rule.status in FORCES else 0
        if (
            record.status_due >= min(enough, _SUGGESTIVE)
            and record.status_kept <= record.status_due * tolerated
        ):
            yield "overridden", record.override
        if record.misstatement:
            yield "sentence", record.misstatement
        elif record.stricter and len(record.stricter) == len(record.readings):
            yield "sentence", record.stricter[0]

    def _conditions(self, rule: Rule) -> list[Predicate]:
        """What the rule asks of the hand, for each choice of suits; nothing if it is off."""
        language = self._rulebook.language
        names = names_in(rule.when) | names_in(rule.hand)
        scopes = [
            Scope(binding, level)
            for binding in bindings((), variables_among(names), upward=False)
            for level in (range(8) if "level" in names else (1,))
        ]
        live = [scope for scope in scopes if language.public(rule.when, scope) is not NEVER]
        return list(dict.fromkeys(language.condition(rule.hand, scope) for scope in live))


def _obstacle(option: Option, asked: Predicate, shares: dict[Option, int], at: Point) -> str:
    wanted = asked.possible(at.me.shown.cells, at)
    if not wanted:
        return _RULED_OUT
    if option not in shares:
        for rival in shares:
            if rival.call == option.call and at.menu.shuts_out(rival, option):
                return f"the rule {rival.id} {_RESERVED}"
    taker = max(shares, key=lambda other: (shares[other] & wanted).bit_count())
    if taker is at.rulebook.no_rule.option:
        return "a higher place is final"
    return f"the rule {taker.id} takes its hands first"


def _stricter(asked: Predicate, claim: Claim, at: Point) -> str:
    """How the condition's own limit on the same count differs from the sentence's, if it does."""
    parts = [asked]
    while parts:
        part = parts.pop()
        if isinstance(part, AllOf):
            parts += part.parts
        elif isinstance(part, AtLeast) and part.fixed and len(claim.counts) == 1:
            target, weights = part.target(at), part.total.weights
            if weights == ((claim.counts[0], 1),) and 0 < claim.low < target:
                return f"its condition asks for {target}"
            if weights == ((claim.counts[0], -1),) and -target < claim.high < NO_LIMIT:
                return f"its condition stops at {-target}"
    return ""
