"""Calls that a table leaves without an answer, at one point of an auction."""

from __future__ import annotations

from pybridgecore.bidding.auction.options import Option
from pybridgecore.bidding.auction.point import Point
from pybridgecore.bidding.files.schema import Kind
from pybridgecore.bidding.handsets.terms import HONOUR_SETS, HandKey
from pybridgecore.bidding.jobs import notes as say
from pybridgecore.bidding.jobs.notes import Note, note
from pybridgecore.bidding.language.calls import NOTRUMP, PASS, strain_of
from pybridgecore.bidding.language.predicates import FAILS

# Short of both of these, a bid of the suit that partner named artificially is no suit of our own.
_OWN_SUIT, _FIT = 4, 7
NO_FAULT = -1


def note_force(at: Point, notes: list[Note]) -> None:
    """Note whether partner's force has answers here."""
    if not at.forced or not at.partner.labelled or at.partner.reading.contradicts:
        return
    asked = at.partner.labelled[0]
    if _leaves_hands_without_a_rule(at):
        notes.append(note(say.FORCE_PASSED, asked))
    if asked.artificial and at.partner.kind is not Kind.NO_AGREEMENT:
        notes.append(note(say.ANSWERED if _is_answered(at) else say.IGNORED, asked))


def _leaves_hands_without_a_rule(at: Point) -> bool:
    left = at.me.shown.cells
    for offer in at.menu.offers:
        if offer is at.rulebook.no_rule:
            return bool(left)
        if offer.hand.left_to_ask(at) > 0:
            break  # It asks about honours, so cells cannot tell.
        left ^= offer.hand.certain(left, at)
    return False


def _is_answered(at: Point) -> bool:
    for offer in at.menu.offers:
        if offer.option.block.knows_the_calls and offer.hand.left_to_ask(at) != FAILS:
            return True
    return False


def note_choice(at: Point, hand: HandKey, notes: list[Note]) -> None:
    """Note any fault in what one hand does."""
    option = at.choose(hand)
    fault = mishandling(at, hand, option)
    if fault == NO_FAULT and option is at.rulebook.no_rule.option:
        fault = say.NO_RULE_FITS
    if fault != NO_FAULT:
        asked = at.partner.labelled[0].serial if at.partner.labelled else say.NOBODY
        notes.append(Note(fault, option.serial, asked, 0))


def mishandling(at: Point, hand: HandKey, option: Option) -> int:
    """The kind of note for a call that passes or raises partner's artificial bid or a force."""
    if option.call == PASS and at.forced:
        return say.PASSES_FORCE
    partner, suit = at.partner, strain_of(at.partner.call)
    if not (at.rho.passed and partner.artificial and 0 <= suit < NOTRUMP):
        return NO_FAULT
    length = hand.holdings[suit] // HONOUR_SETS
    fits = length >= _OWN_SUIT or length + partner.shown.min_length(suit) >= _FIT
    if fits or partner.agreed == 1 << suit or option.block.anchored:
        return NO_FAULT
    if option.call == PASS:
        return say.PASSES_ARTIFICIAL
    raises = strain_of(option.call) == suit and not option.artificial
    return say.RAISES_ARTIFICIAL if raises else NO_FAULT
