"""What becomes of each rule at one point of an auction."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pybridgecore.bidding.auction.blocks import ANY_CALL, Row, in_force
from pybridgecore.bidding.auction.meaning import Meaning
from pybridgecore.bidding.auction.options import Offer, Option
from pybridgecore.bidding.auction.point import Point
from pybridgecore.bidding.files.schema import Kind, Status
from pybridgecore.bidding.handsets.cells import Cells, all_cells
from pybridgecore.bidding.handsets.projection import hands_in
from pybridgecore.bidding.jobs import notes as say
from pybridgecore.bidding.jobs.notes import Note, Settled, follow_up_key, note
from pybridgecore.bidding.language.calls import PASS
from pybridgecore.bidding.language.predicates import FAILS
from pybridgecore.bidding.language.stated_limits import Claim
from pybridgecore.kernels.bits import lowest
from pybridgecore.kernels.records import Record

# A sentence may be false of this share of its hands, the freaks, before it is reported.
_FREAKS = 0.02


class Portion(NamedTuple):
    """A rule that the computer tries, with the hands that are left to it."""

    option: Option
    cells: Cells


class RuleNotes(Record):
    """The notes on every rule whose place applies at a point."""

    notes: list[Note]
    _at: Point
    _settled: Settled
    #: Whether this side has kept to its table. A stray auction can only clear a rule.
    _is_usual: bool
    _shares: list[Portion]

    def __init__(self, at: Point, settled: Settled) -> None:
        self.notes, self._at, self._settled = list[Note](), at, settled
        self._is_usual = _by_the_system(at.me) and _by_the_system(at.partner)
        self._shares = _shares_at(at)
        for block in at.candidates:
            if block.when.true_at(at):
                if self._is_usual and not settled.applies[block.rank]:
                    self.notes.append(Note(say.APPLIES, say.NOBODY, block.rank, 0))
                self._examine(block.chosen)
                self._examine(block.readings)

    def _examine(self, rows: Sequence[Row]) -> None:
        at = self._at
        for row in rows:
            calls = 0 if self._settled.legal[row.number] else row.calls[at.room]
            while calls:
                if not row.option(lowest(calls)).is_off:
                    self.notes.append(note(say.LEGAL, row.option(lowest(calls))))
                calls &= calls - 1
        for offer in in_force(rows, at, at.room, ANY_CALL):
            if not (at.forced and offer.call == PASS) and offer.hand.left_to_ask(at) != FAILS:
                self._in_force(offer)
            if offer.option.artificial or offer.option.is_followed or offer.option.is_named:
                self._follow_up(offer.option)

    def _in_force(self, offer: Offer) -> None:
        option, share = offer.option, self._share_of(offer.option)
        was_chosen = self._settled.chosen[option.number]
        if share and not was_chosen:
            self.notes.append(note(say.CHOSEN, option))
        if not self._is_usual:
            return
        if option.kind is not Kind.CHOSEN:
            self._read(offer, offer.hand.possible(self._at.me.shown.cells, self._at))
        elif share:
            self._read(offer, share)
            self._compare_status(option)
        elif not was_chosen:
            self.notes.append(self._obstacle(offer))

    def _share_of(self, option: Option) -> Cells:
        for other, share in self._shares:
            if other is option:
                return share
        return 0

    def _compare_status(self, option: Option) -> None:
        status = option.status(self._at)
        if status is Status.NON_FORCING or option.call == PASS:
            return
        for first, share in self._shares:
            if share and first.call == option.call:
                kind = say.STATUS_KEPT if first.status(self._at) is status else say.OVERRIDDEN
                self.notes.append(Note(kind, option.serial, first.serial, 0))
                return

    def _obstacle(self, offer: Offer) -> Note:
        """Why no hand reaches a rule."""
        option, wanted = offer.option, offer.hand.possible(self._at.me.shown.cells, self._at)
        if not wanted:
            return note(say.RULED_OUT, option)
        for other, _ in self._shares:
            if other is option:
                break
            if other.call == option.call and self._at.menu.shuts_out(other, option):
                return Note(say.RESERVED, option.serial, other.serial, 0)
        taker, most = option, -1
        for other, share in self._shares:
            if (share & wanted).bit_count() > most:
                taker, most = other, (share & wanted).bit_count()
        return Note(say.TAKEN, option.serial, taker.serial, 0)

    def _read(self, offer: Offer, cells: Cells) -> None:
        """Compare a rule's sentence with its hands, once for each form that the two take."""
        option, forms = offer.option, self._settled.forms
        if not cells or self._settled.read_enough[option.number]:
            return
        statement = option.statement.made_at(self._at)
        if not statement.claims:
            return
        asked = offer.hand.possible(all_cells(), self._at)
        form = statement.number ^ (option.serial << 16 | asked.bit_count())
        if forms[form % len(forms)] == form:
            return
        keeps_off = False
        for claim in statement.claims:
            keeps_off = keeps_off or _keeps_off_a_limit(asked, claim)
        self.notes.append(Note(say.READ, option.serial, form, keeps_off))
        for index in range(len(statement.claims)):
            false_of = cells & statement.claims[index].false_of
            share = hands_in(false_of) / hands_in(cells) if false_of else 0.0
            if share > _FREAKS:
                self.notes.append(
                    Note(say.MISSTATED, option.serial, index, round(share * say.MILLION))
                )

    def _follow_up(self, option: Option) -> None:
        at = self._at
        contested = at.lho.actions + at.rho.actions > 0
        if self._settled.followed_up[follow_up_key(option, contested)]:
            if not self._settled.passed_over_enough[option.number]:
                self.notes.append(note(say.PASSED_OVER, option))
            return
        for behind in at.after(option.call).rho.labelled:
            if behind is option:
                self.notes.append(Note(say.FOLLOWED_UP, option.serial, contested, 0))


def _shares_at(at: Point) -> list[Portion]:
    shares, left, offers = list[Portion](), at.me.shown.cells, at.menu.offers
    for offer in offers:
        if offer.hand.left_to_ask(at) != FAILS:
            share = 0 if _repeats(offer, offers) else offer.hand.possible(left, at)
            shares.append(Portion(offer.option, share))
            left ^= offer.hand.certain(left, at)
    return shares


def _repeats(offer: Offer, offers: Sequence[Offer]) -> bool:
    """Whether a higher rule asks the same of the honours, which cells alone would not show."""
    if offer.hand.topics:
        for higher in offers:
            if higher.hand is offer.hand:
                return higher is not offer
    return False


def _by_the_system(made: Meaning) -> bool:
    return not made.off_table and not made.reading.contradicts


def _keeps_off_a_limit(asked: Cells, claim: Claim) -> bool:
    for edge in claim.edges:
        if not asked & edge:
            return True
    return False
