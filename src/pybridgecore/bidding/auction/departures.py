"""The calls that a player who leaves the system might honestly make. Master and audits try them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from pybridgecore.bidding.auction.meaning import Meaning
from pybridgecore.bidding.auction.options import Option
from pybridgecore.bidding.auction.point import Point
from pybridgecore.bidding.handsets.cells import HCP_TOTALS
from pybridgecore.bidding.handsets.terms import HandKey
from pybridgecore.bidding.language.calls import FIRST_BID, NOTRUMP, PASS, strain_of
from pybridgecore.bidding.language.names import tag_label
from pybridgecore.bidding.language.signature import label_number

#: By how many points a hand may be miscounted, the nearest first.
STRETCHES = (-1, 1, -2, 2)


def recount(at: Point, hand: HandKey, points: int) -> Option:
    """The rule that the hand would meet with so many points more."""
    hcp = min(max(hand.hcp + points, 0), HCP_TOTALS - 1)
    return at.choose(HandKey(hcp, hand.shape, hand.holdings))


def is_asked(at: Point) -> bool:
    """Whether partner's last call wants an answer. A system need not tag its calls."""
    if _is_tagged(at.partner, questions()):
        return True
    if _is_tagged(at.partner, statements()) or _is_tagged(at.me, questions()):
        return False
    return at.partner.artificial and at.partner.forcing


def is_forbidden(at: Point, hand: HandKey, call: int) -> bool:
    """Whether a legal call is barred, or passes a force to game."""
    return at.bars(call, hand) or (call == PASS and at.committed and not at.game)


def may_depart(at: Point, hand: HandKey, call: int) -> bool:
    """Whether a legal call is natural, and not forbidden."""
    if is_forbidden(at, hand, call):
        return False
    meaning = at.after(call).rho
    return not (meaning.artificial or _is_tagged(meaning, questions()))


def places_contract(at: Point, call: int, is_enough: bool) -> bool:
    """Whether a call is a pass, a penalty double, a sacrifice, or a bid that ``is_enough``."""
    meaning = at.after(call).rho
    if meaning.forcing:
        return False
    if call < FIRST_BID:
        return call == PASS or is_penalty(meaning)
    return is_enough or (not at.ours and strain_of(call) != NOTRUMP)


def is_penalty(double: Meaning) -> bool:
    """Whether a double is meant to be left in, as one without agreement is."""
    return _is_tagged(double, penalties()) or double.off_table


def _is_tagged(meaning: Meaning, tags: Sequence[int]) -> bool:
    for tag in tags:
        if meaning.said(tag):
            return True
    return False


@cache
def questions() -> Sequence[int]:
    """The tags of calls that want an answer."""
    return _labels("ask", "ace-ask", "transfer")


@cache
def statements() -> Sequence[int]:
    """The tags of artificial calls that describe a hand, and leave partner to decide."""
    return _labels("raise", "control", "game-try", "two-suiter", "takeout", "negative")


@cache
def penalties() -> Sequence[int]:
    """The tags of doubles that are meant to be left in."""
    return _labels("penalty")


def _labels(*tags: str) -> Sequence[int]:
    return [label_number(tag_label(tag)) for tag in tags]
