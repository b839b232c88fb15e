"""Positions that a table leaves without a rule, and calls that it leaves without an answer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from pybridgecore.bidding.auction.options import Setting
from pybridgecore.bidding.auction.point import Point
from pybridgecore.bidding.checker.findings import Finding
from pybridgecore.bidding.checker.survey import Step, auction_text
from pybridgecore.bidding.files.schema import Kind
from pybridgecore.bidding.handsets.terms import HONOUR_SETS
from pybridgecore.bidding.language import signature as plain
from pybridgecore.bidding.language.calls import FIRST_BID, NOTRUMP, PASS, strain_of
from pybridgecore.bidding.language.predicates import FAILS

_MOST_REPORTED = 10
# A position is common if it comes up this often in self-play.
_COMMON = 3
# Short of both of these, a bid of the suit that partner named artificially is no suit of our own.
_OWN_SUIT, _FIT = 4, 7


def mishandled(step: Step) -> str:
    """What is wrong with a call, if it passes or raises partner's artificial bid or a force."""
    at, hand, option = step
    if not at.rho.passed:
        return ""
    if option.call == PASS and at.forced:
        return "passes the force"
    suit = strain_of(at.partner.call)
    if not at.partner.artificial or not 0 <= suit < NOTRUMP or at.partner.agreed_suit == suit:
        return ""
    length = hand.holdings[suit] // HONOUR_SETS
    if length >= _OWN_SUIT or length + at.partner.shown.min_length(suit) >= _FIT:
        return ""
    if option.call == PASS:
        return "" if option.block.anchored else "passes the artificial bid"
    raises = option.call >= FIRST_BID and strain_of(option.call) == suit
    natural = not option.rule.artificial and not option.block.anchored
    return "raises the artificial bid" if raises and natural else ""


class GapAudit:
    """Gathers the gaps met in self-play and at the points examined."""

    def __init__(self) -> None:
        self._no_rule: Counter[tuple[int, ...]] = Counter()
        self._examples: dict[tuple[int, ...], Point] = {}
        self._unanswered: dict[str, str] = {}
        self._answered: set[str] = set()
        self._ignored: dict[str, str] = {}

    def play(self, steps: Sequence[Step]) -> None:
        """Note the gaps in one deal's auction."""
        for step in steps:
            at = step.at
            if fault := mishandled(step):
                self._note(at, f"{step.option.id} {fault}")
            elif step.option is at.rulebook.no_rule.option:
                self._no_rule[at.calls] += 1
                self._examples.setdefault(at.calls, at)

    def examine(self, at: Point) -> None:
        """Note whether partner's force has answers here."""
        if not at.forced or not at.partner.labelled or at.partner.reading.contradicts:
            return
        asked, cells = at.partner.labelled[0], at.me.shown.cells
        offers = at.menu.offers
        for offer in offers[:-1]:
            cells ^= offer.hand.certain(cells, at)
        exact = all(offer.hand.left_to_ask(at) <= 0 for offer in offers)
        if cells and exact and offers[-1].option is at.rulebook.no_rule.option:
            self._note(at, "some hands have no rule and pass the force")
        if not asked.rule.artificial or at.partner.kind is Kind.NO_AGREEMENT:
            return
        if any(
            _answers(offer.option.block) for offer in offers if offer.hand.left_to_ask(at) != FAILS
        ):
            self._answered.add(asked.id)
        else:
            self._ignored.setdefault(
                asked.id, _after(at, "no place is written to answer the artificial force")
            )

    def _note(self, at: Point, fault: str) -> None:
        self._unanswered.setdefault(
            at.partner.labelled[0].id if at.partner.labelled else "", _after(at, fault)
        )

    def findings(self) -> Iterator[Finding]:
        """Every call without an answer, and the commonest positions without a rule."""
        ignored = {id: text for id, text in self._ignored.items() if id not in self._answered}
        for id, text in {**ignored, **self._unanswered}.items():
            yield Finding("unanswered", id, text)
        for calls, count in self._no_rule.most_common(_MOST_REPORTED):
            if count >= _COMMON:
                at = self._examples[calls]
                id = (
                    at.partner.labelled[0].id
                    if at.partner.labelled
                    else at.rulebook.no_rule.option.id
                )
                yield Finding("no-rule", id, _after(at, f"{count} hands met no rule and passed"))


def _answers(block: Setting) -> bool:
    """Whether a place knows what has been called, and is not just for any later round."""
    calls = [
        f.of(seat)
        for f in (plain.CALL, plain.JUST_SAID, plain.EVER_SAID)
        for seat in (plain.ME, plain.PARTNER)
    ]
    return block.anchored or any(block.when.mask & field.mask for field in calls)


def _after(at: Point, fault: str) -> str:
    return f"After {auction_text(at)}, {fault}."
