"""What the auction suggests about each hand, as weights that are never zero.

People stretch, forget and play other conventions, so a hand outside what a call promises is only
less likely. How much less depends on the kind of call and on whose it is, by the numbers in
call_weights.json, which training/fit_call_weights.py fits.
"""

from __future__ import annotations

import importlib.resources
import json
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding import SHAPES, honour_tests, meaning_of
from pybridgecore.bidding.auction.meaning import Meaning
from pybridgecore.bidding.forgetting import forgettable
from pybridgecore.bidding.handsets.cells import HCP_TOTALS
from pybridgecore.bidding.handsets.terms import HONOUR_SETS
from pybridgecore.bidding.language import calls
from pybridgecore.bidding.language.junctions import simplified
from pybridgecore.bidding.shown import HonourTest
from pybridgecore.game import Call, Seat, Side
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.seats import SEATS
from pybridgecore.kernels.simulation.sampler import FIELD, UNIT, Fits, Ints
from pybridgecore.players.partscores import is_enough, is_unlimited
from pybridgecore.players.sampling.call_measures import (
    BY_DEVIATION,
    BY_HCP,
    HCP_MEASURES,
    Floats,
    by_side,
    reading_of,
)
from pybridgecore.players.sampling.deviations import DOUBTFUL
from pybridgecore.players.view import View, valuation_of

WHOSE = ("opponent", "partner")
#: Whether the side has made a call outside its system, by which a seat's faithfulness is judged.
FAITH_KINDS = ("faithful", "faithful after a departure")
HONOUR_KINDS = ("count of honours", "honours in a suit")
#: Aces, kings, key cards and the trump queen, once partner has asked.
ANSWER = "answer"
_MOST_TESTS = 63 // FIELD
_HONOUR_TERMS = frozenset({"aces", "kings", "queens", "losers", "stopper", "control"})


class CallWeights:
    """By whose call it is and its kind, what each measure adds to the logarithm of a weight."""

    def __init__(self, numbers: Mapping[str, Mapping[str, Sequence[float]]]) -> None:
        self.numbers = numbers

    def fits(self, whose: str, kind: str, measures: Floats, first: int = 0) -> Fits:
        """The fit of each row of measures, which are those of the kind from ``first`` on."""
        numbers = self.numbers[whose][kind][first : first + measures.shape[-1]]
        # Not a matrix product, whose rounding would depend on the BLAS.
        fits: Fits = np.rint((measures * numbers).sum(axis=-1) * UNIT).astype(np.int32)
        return fits

    def fit(self, whose: str, kind: str) -> int:
        """The fit of a kind that has one measure, which is 1."""
        return round(self.numbers[whose][kind][0] * UNIT)


@cache
def fitted_weights() -> CallWeights:
    """The numbers that come with the package."""
    file = importlib.resources.files(__package__) / "call_weights.json"
    return CallWeights(json.loads(file.read_text("utf-8")))


class Expectations(NamedTuple):
    """The fits that the sampler adds up for a layout."""

    by_cell: Fits
    """By seat, shape and HCP."""
    honours: Ints
    """By seat, suit, length and honours, what a holding adds to each count: a field for each."""
    tests: Fits
    """By seat, count and its value."""
    strains: Ints
    """For each side, the strain of its last bid."""
    by_side: Fits
    """By side, its length in that strain, and its HCP."""


class SeatReading(NamedTuple):
    """The calls of one hidden hand."""

    seat: int
    whose: str
    made: tuple[Meaning, ...]
    faith: str


class SideReading(NamedTuple):
    """A side's last bid."""

    side: int
    whose: str
    kind: str
    bid: int
    overstated: int
    """The HCP that the viewer, if of this side, has shown and does not hold."""


def expectations_of(view: View, weights: CallWeights | None = None) -> Expectations:
    """What the calls lead a seat to expect of the other hands."""
    weights = weights or fitted_weights()
    seats, valuation = seat_readings(view), valuation_of(view)
    shown = [honours_shown(each.made) for each in seats]
    expected = Expectations(
        np.zeros((len(Seat), len(SHAPES), HCP_TOTALS), np.int32),
        np.zeros((len(Seat), 4, HAND_SIZE + 1, HONOUR_SETS), np.int64),
        np.zeros((len(Seat), max(map(len, shown), default=0), 1 << FIELD), np.int32),
        np.zeros(len(Side), np.int64),
        np.zeros((len(Side), *by_side(calls.FIRST_BID).shape[:2]), np.int32),
    )
    for (seat, whose, made, faith), tests in zip(seats, shown, strict=True):
        unlimited = frozenset(each for each in made if is_unlimited(each, SEATS[seat], valuation))
        expected.by_cell[seat] = _seat_fits(made, unlimited, whose, faith, weights)
        for place, (kind, test) in enumerate(tests):
            counts = test.by_holding.reshape(expected.honours.shape[1:])
            expected.honours[seat] += counts << FIELD * place
            expected.tests[seat, place] = weights.fit(whose, kind)
            expected.tests[seat, place, list(test.allowed)] = 0
    for side, whose, kind, bid, overstated in side_readings(view):
        expected.strains[side] = calls.strain_of(bid)
        fits = _side_fits(bid, overstated, whose, kind, weights)
        expected.by_side[side] = (
            _or_stronger(fits) if is_enough(bid, SEATS[side], valuation) else fits
        )
    return expected


def seat_readings(view: View) -> list[SeatReading]:
    """The calls of each seat that has called and whose cards the view does not show."""
    told = view.explanations
    dummy = view.contract.dummy if view.contract and view.dummy is not None else None
    strayed = {
        each.seat.side
        for each in told
        if not each.in_system or each.contradicts or each.passes_force
    }
    made: dict[Seat, list[Meaning]] = {}
    for each in told:
        made.setdefault(each.seat, []).append(meaning_of(each))
    return [
        SeatReading(
            seat.index,
            WHOSE[seat is view.seat.partner],
            tuple(meanings),
            FAITH_KINDS[seat.side in strayed],
        )
        for seat, meanings in made.items()
        if seat not in (view.seat, dummy)
    ]


def side_readings(view: View) -> list[SideReading]:
    """Each side's last bid, unless it is the viewer's own, which tells the viewer nothing."""
    if view.contract and not view.auction.calls:
        side, bid = view.contract.declarer.side, f"{view.contract.level}{view.contract.strain}"
        whose = WHOSE[side is view.seat.side]
        return [SideReading(side.index, whose, "no auction", Call.parse(bid).index, 0)]
    found, told = [], view.explanations
    bidders = {each.seat for each in told if each.call.index != calls.PASS}
    shown = {each.seat: each.hcp.min for each in told}.get(view.seat, 0)
    for side, last in {each.seat.side: each for each in told if each.call.is_bid}.items():
        ours, own = side is view.seat.side, sum(seat.side is side for seat in bidders)
        declares = view.contract and view.contract.declarer.side is side
        if last.artificial and not declares:
            kind = "artificial bid"
        # Partner's game is not yet the contract, since the viewer may bid on.
        elif declares or (calls.is_game(last.call.index) and not ours):
            kind = "contested contract" if len(bidders) > own else "contract"
        else:
            kind = "both bid" if own > 1 else "one bid"
        if last.seat is not view.seat:
            overstated = max(shown - view.hand.hcp, 0) if ours else 0
            found.append(SideReading(side.index, WHOSE[ours], kind, last.call.index, overstated))
    return found


def honours_shown(made: Sequence[Meaning]) -> list[tuple[str, HonourTest]]:
    """What a seat's calls show or deny of its honours, with the kind of each fact."""
    return [fact for each in made for fact in _honours_shown_by(each)][-_MOST_TESTS:]


@forgettable
@lru_cache(maxsize=1024)
def _honours_shown_by(made: Meaning) -> list[tuple[str, HonourTest]]:
    # Each term is slow to work out, so only those of the call's own rules are. A reply to an
    # artificial call also speaks of whatever the replies that it passes over would have.
    replies = made.partner.artificial
    offers = *(made.leading if replies else ()), *made.reading.offers
    hands = (simplified(offer.hand, made.at) for offer in offers if offer.hand.topics)
    asked = {term for hand in hands for term in hand.terms}
    if not any(term.name in _HONOUR_TERMS for term in asked):
        return []
    found = []
    for test in honour_tests(made, asked):
        by_length = test.by_holding.reshape(4, -1, HONOUR_SETS)
        counts_cards = (by_length == by_length[:, :1]).all()
        one_suit = test.by_holding.any(axis=1).sum() == 1
        answers = replies and made.artificial and counts_cards
        found.append((ANSWER if answers else HONOUR_KINDS[int(one_suit)], test))
    return found


def keeps_to(made: Sequence[Meaning]) -> NDArray[np.bool_]:
    """By shape and HCP, whether a hand may fit every one of the calls."""
    strayed = np.bitwise_or.reduce([reading_of(each).deviation for each in made])
    kept: NDArray[np.bool_] = strayed | DOUBTFUL == DOUBTFUL
    return kept


@forgettable
@lru_cache(maxsize=32)
def _seat_fits(
    made: tuple[Meaning, ...],
    unlimited: frozenset[Meaning],
    whose: str,
    faith: str,
    weights: CallWeights,
) -> Fits:
    fits = keeps_to(made) * np.int32(0 if unlimited else weights.fit(whose, faith))
    by_hcp, by_shape = np.zeros(HCP_TOTALS, np.int32), np.zeros(len(SHAPES), np.int32)
    for each in made:
        reading = reading_of(each)
        call_fits = weights.fits(whose, reading.kind, reading.by_deviation()).take(
            reading.deviation
        )
        fits += _or_stronger(call_fits) if each in unlimited else call_fits
        by_hcp += weights.fits(whose, reading.kind, HCP_MEASURES, len(BY_DEVIATION))
        by_shape += weights.fits(
            whose, reading.kind, reading.by_shape(), len(BY_DEVIATION + BY_HCP)
        )
    return fits + by_hcp + by_shape[:, None]


def _or_stronger(fits: Fits) -> Fits:
    """Fits whose last axis is HCP, with no upper limit."""
    return np.maximum.accumulate(fits, axis=-1)


@lru_cache(maxsize=280)
def _side_fits(bid: int, overstated: int, whose: str, kind: str, weights: CallWeights) -> Fits:
    return weights.fits(whose, kind, by_side(bid, overstated))
