"""Why a hand does not fit a call."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, inf
from typing import NamedTuple

from pybridgecore.bidding.auction.meaning import Meaning
from pybridgecore.bidding.handsets.projection import hands_in
from pybridgecore.bidding.handsets.sums import Weights
from pybridgecore.bidding.handsets.terms import HandKey, Term
from pybridgecore.bidding.language.calls import PASS, STRAIN_NAMES
from pybridgecore.bidding.language.facts import AuctionFacts
from pybridgecore.bidding.language.junctions import AllOf, AnyOf, simplified
from pybridgecore.bidding.language.predicates import AtLeast, Predicate
from pybridgecore.bidding.wording.limits import counted
from pybridgecore.game.calls import CALLS

# What a term counts, and what follows the noun. {} stands for the term's suit.
_COUNTS = {
    "points": ("point", " counting length"),
    "support": ("support point", " for {}"),
    "longest_length": ("card", " in the longest suit"),
    "second_length": ("card", " in the second-longest suit"),
    "shortest_length": ("card", " in the shortest suit"),
    "top_honours": ("top honour", ""),
    "half_tricks": ("quick trick", ""),
    "bare_hcp": ("point", " in unguarded honours"),
    **{
        name: (name[:-1], "")
        for name in ("aces", "kings", "queens", "jacks", "tens", "honours", "controls", "losers")
    },
}
# What a call needs when a test must hold, and when it must fail.
_TESTS = {
    "balanced": ("needs a balanced hand", "needs an unbalanced hand"),
    "semibalanced": ("denies a singleton, void or seven-card suit", "needs a shapelier hand"),
    "longest": ("needs {} to be the longest suit", "needs a suit longer than {}"),
    "stopper": ("needs a stopper in {}", "denies a stopper in {}"),
    "control": ("needs a better control of {}", "denies so good a control of {}"),
    "shape": ("needs a {} shape", "denies a {} shape"),
}
_MOST_SAID = 2
# A hand is not measured against a meaning that is this much rarer than the commonest.
_WORTH_CITING = 0.15
# Missing one card of length is about as bad as missing three points.
_POINTS_A_CARD = 3


class _Miss(NamedTuple):
    """How a hand fails the nearest way to meet a condition."""

    distance: float
    failed: tuple[AtLeast, ...] = ()
    #: Those of the failures that another way would not mind.
    avoidable: frozenset[AtLeast] = frozenset()


def objection(meaning: Meaning, hand: HandKey) -> str:
    """What is wrong with a hand that the call does not admit."""
    at, call = meaning.at, CALLS[meaning.call]
    meanings = [(simplified(offer.hand, at), hands_in(cells)) for offer, cells in meaning.shares]
    least = _WORTH_CITING * max([hands for _, hands in meanings], default=0)
    ways = [_miss(asked, hand, at) for asked, hands in meanings if hands >= least]
    miss = _nearest(ways or [_Miss(0)], at)
    chosen = meaning.menu.choose(hand)
    instead = "passes" if chosen.call == PASS else f"calls {CALLS[chosen.call]}"
    if not miss.failed:
        return f"Another call comes first: this hand {instead}. {chosen.sentence.text(at)}"
    # What every meaning asks comes first, and only that is said of the call as a whole.
    needed = [test for test in miss.failed if test not in miss.avoidable]
    faults = dict.fromkeys(_fault(test, hand, at) for test in needed or miss.failed)
    said = ". It also ".join(list(faults)[:_MOST_SAID])
    subject = call if needed else f"In the meaning nearest to this hand, {call}"
    return f"{subject} {said}. The system {instead} instead."


def _miss(test: Predicate, hand: HandKey, at: AuctionFacts) -> _Miss:
    if test.holds(hand, at):
        return _Miss(0)
    if isinstance(test, AllOf | AnyOf):
        parts = [_miss(part, hand, at) for part in test.parts]
        if isinstance(test, AnyOf):
            return _nearest(parts, at)
        return _Miss(
            sum(part.distance for part in parts),
            tuple(failed for part in parts for failed in part.failed),
            frozenset[AtLeast]().union(*[part.avoidable for part in parts]),
        )
    if not isinstance(test, AtLeast):
        return _Miss(inf)
    unit = abs(test.total.hcp_weight) or max(abs(w) for _, w in test.total.weights) / _POINTS_A_CARD
    return _Miss((test.target(at) - test.total.value(hand)) / unit, (test,))


def _nearest(ways: Sequence[_Miss], at: AuctionFacts) -> _Miss:
    nearest = min(ways, key=lambda way: way.distance)
    others = [way for way in ways if way is not nearest and way.distance < inf]
    avoidable = {test for test in nearest.failed for way in others if not _asks(way, test, at)}
    return nearest._replace(avoidable=nearest.avoidable | avoidable)


def _asks(way: _Miss, test: AtLeast, at: AuctionFacts) -> bool:
    """Whether a way asks at least as much as the test does."""
    return any(
        own.total.weights == test.total.weights and own.target(at) >= test.target(at)
        for own in way.failed
        if own not in way.avoidable
    )


def _fault(test: AtLeast, hand: HandKey, at: AuctionFacts) -> str:
    weights = test.total.weights
    (term, sign), *others = weights
    if others and not _are_key_cards(weights):
        return _in_general(test, test.target(at) - test.total.value(hand))
    argument = term.argument
    suit = STRAIN_NAMES[argument] if isinstance(argument, int) else argument
    if term.name in _TESTS:
        return _TESTS[term.name][sign < 0].format(suit)
    scale = sign / (2 if term.name == "half_tricks" else 1)
    limit, held = test.target(at) * scale + 0, test.total.value(hand) * scale + 0
    amount = counted([limit], "key card") if others else _amount(term, limit, suit)
    return (
        f"{'needs at least' if sign > 0 else 'allows at most'} {amount}, and this hand has {held:g}"
    )


def _amount(term: Term, count: float, suit: str | None) -> str:
    if term.name == "length":
        return counted([count], str(suit)[:-1])
    noun, after = _COUNTS.get(term.name, ("", ""))
    where = after.format(suit) or (f" in {suit}" if suit else "")
    return (counted([count], noun) if noun else f"{count:g} HCP") + where


def _are_key_cards(weights: Weights) -> bool:
    kinds = [(term.name, term.argument is None, weight * weights[0][1]) for term, weight in weights]
    return kinds == [("aces", True, 1), ("kings", False, 1)]


def _in_general(test: AtLeast, shortfall: int) -> str:
    if weight := test.total.hcp_weight:
        points = counted([ceil(shortfall / abs(weight))], "point")
        return f"needs a hand about {points} {'stronger' if weight > 0 else 'weaker'}"
    lengths = [(w, t.argument) for t, w in test.total.weights if t.name == "length"]
    if len(lengths) < len(test.total.weights):
        return "needs different honours" if test.total.by_suit else "needs a different shape"
    (least, shorter), *_, (most, longer) = sorted(lengths)
    if least < 0 < most:
        first, second = (STRAIN_NAMES[int(suit or 0)] for suit in (longer, shorter))
        return f"needs longer {first}, or shorter {second}"
    suits = " and ".join(STRAIN_NAMES[int(suit or 0)] for _, suit in lengths)
    return f"needs {'more' if most > 0 else 'fewer'} cards in {suits}"
