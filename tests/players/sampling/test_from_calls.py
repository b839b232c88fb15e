"""The sampler believes a promise that the viewer's own hand makes rare, and survives a lie."""

import numpy as np
import pytest

import pybridgecore as pb

SIX, TWELVE = "873.K965.Q2.J973", "AQJ8.96.J9764.A2"
FIFTEEN, SEVENTEEN = "AQJ8.96.KJ764.A2", "AQ8.KJ65.KQ2.Q97"


def view_of(seat, hand, auction, system="standard"):
    return pb.View.of(pb.Board(deal=f"{seat}:{hand} - - -", auction=auction), seat, system=system)


def points(view, seats):
    deals = pb.likely_deals(view, 1000, seed=1)
    return np.array([sum(deal[seat].hcp for seat in seats) for deal in deals])


@pytest.mark.parametrize("system", ["standard", "sayc"])
@pytest.mark.parametrize(
    ("seat", "hand", "auction", "bidders", "least", "share"),
    [
        ("E", SIX, "1NT P 6NT AP", "NS", 30, 0.08),
        ("W", SIX, "1NT P 6NT", "NS", 30, 0.08),
        ("E", SIX, "2NT P 6NT AP", "NS", 30, 0.08),
        ("E", SIX, "1NT P 4NT P 6NT AP", "NS", 30, 0.1),
        ("E", "873.9652.Q2.J973", "1NT P 7NT AP", "NS", 31, 0.1),
        ("E", TWELVE, "1NT P 3NT AP", "NS", 24, 0.11),
        ("E", TWELVE, "2NT P 3NT AP", "NS", 24, 0.08),
        ("E", FIFTEEN, "1NT P 3NT AP", "NS", 23, 0.15),
        ("E", TWELVE, "2C", "N", 15, 0.1),
        ("S", SEVENTEEN, "2C P", "N", 15, 0.1),
        ("S", FIFTEEN, "2NT P", "N", 19, 0.1),
        ("N", SEVENTEEN, "1NT P 6NT P", "S", 14, 0.1),
    ],
)
def test_bidders_are_seldom_far_short_of_their_points(
    seat, hand, auction, bidders, least, share, system
):
    assert np.mean(points(view_of(seat, hand, auction, system), bidders) < least) < share


def test_a_promise_that_cannot_be_kept_takes_most_of_what_is_left():
    held = points(view_of("E", "AKQJ.AKQ.KQ2.973", "1NT P 6NT AP"), "NS")
    assert held.max() == 16
    assert held.mean() > 14


@pytest.mark.parametrize(
    ("seat", "auction", "partner", "most"),
    [("N", "1NT P 3NT AP", "S", 14.5), ("S", "1NT P 6NT AP", "N", 16.5)],
)
def test_the_viewers_own_lie_does_not_strengthen_partner(seat, auction, partner, most):
    assert points(view_of(seat, "873.9652.Q32.J97", auction), partner).mean() < most
