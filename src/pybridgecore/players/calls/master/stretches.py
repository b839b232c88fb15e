"""The calls that the system would make on a hand very like the one held."""

from collections.abc import Iterator
from itertools import permutations

from pybridgecore.bidding import Point
from pybridgecore.bidding.auction.departures import STRETCHES, is_forbidden, may_depart, recount
from pybridgecore.bidding.handsets.terms import hand_key
from pybridgecore.bidding.language.calls import DOUBLE, NOTRUMP
from pybridgecore.kernels.bits import TEN, count, holding, suit_mask

_SPOT_CARDS = sum(1 << card for card in range(64) if card % 16 < TEN)


def stretched_calls(at: Point, hand: int) -> list[int]:
    """The other calls for a point or two more or fewer, or for a spot card in another suit."""
    key = hand_key(hand)
    usual = at.choose(key).call
    by_points = {recount(at, key, points).call for points in STRETCHES} - {usual}
    by_shape = {at.choose(hand_key(other)).call for other in _reshaped(hand)} - {usual}
    calls = by_points | {call for call in by_shape - by_points if _is_near_enough(at, hand, call)}
    return sorted(call for call in calls if not is_forbidden(at, key, call))


def _reshaped(hand: int) -> Iterator[int]:
    for shorter, longer in permutations(range(NOTRUMP), 2):
        held = hand & suit_mask(shorter) & _SPOT_CARDS
        lacked = ~hand & suit_mask(longer) & _SPOT_CARDS
        if held and lacked:
            yield hand ^ (held & -held) ^ (lacked & -lacked)


def _is_near_enough(at: Point, hand: int, call: int) -> bool:
    """Partner counts on each length promised, and on the whole shape of an artificial bid."""
    if call != DOUBLE and not may_depart(at, hand_key(hand), call):
        return False
    shown = at.after(call).rho.shown
    return all(count(holding(hand, suit)) >= shown.min_length(suit) for suit in range(NOTRUMP))
