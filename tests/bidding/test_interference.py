"""Bidding over their artificial calls, and after they interfere with ours. Model-labelled."""

from functools import cache

import pytest

import pybridgecore as pb


def artificial(call, hand, **keys):
    rule = {"id": call.lower(), "call": call, "hand": hand, "text": "Artificial"}
    return {**rule, "artificial": True, "status": "forcing", **keys}


OPENINGS = [
    artificial("1C", "hcp >= 16", tags=["strong"]),
    artificial("1D", "11 <= hcp <= 15 and spades <= 4 and hearts <= 4"),
    artificial("2D", "5 <= hcp <= 10 and max(spades, hearts) == 6", tags=["preempt"]),
    artificial("2NT", "5 <= hcp <= 10 and clubs >= 5 and diamonds >= 5", tags=["two-suiter"]),
    artificial("3D", "5 <= hcp <= 10 and hearts >= 7", tags=["preempt", "transfer"]),
]
PLACES = [
    {"id": "odd-openings", "auction": "", "rule": OPENINGS},
    {
        "id": "correct",
        "auction": "2D (P|X)",
        "rule": [artificial("2H", "hcp < 15", status="non-forcing")],
    },
    {
        "id": "ghestem",
        "auction": "(1H)",
        "rule": [artificial("3C", "spades >= 5 and diamonds >= 5", tags=["two-suiter"])],
    },
    {
        "id": "landy",
        "auction": "(1NT)",
        "rule": [artificial("2C", "spades >= 4 and hearts >= 4", tags=["two-suiter"])],
    },
]


@cache
def their_system():
    return pb.System.load("standard").with_conventions({"format": 2, "place": PLACES})


def rows(text):
    return [[cell.strip() for cell in line.split("|")] for line in text.strip().splitlines()]


def call_against_them(hand, auction, system):
    """North, who is to call, plays `system`."""
    dealer = list(pb.Seat)[-len(auction.split()) % 4]
    systems = {"NS": system, "EW": their_system()}
    return str(
        pb.suggest_call(hand, pb.Auction(auction.split(), dealer=dealer), system=systems).call
    )


DEFENCE = rows("""
    AQJ85.K4.K73.Q92 | 2D | 2S
    K4.AQJ85.K73.Q92 | 2D | 2H
    K4.A3.AQJ873.Q92 | 2D | 3D
    AQ5.KJ4.KQ73.Q92 | 2D | 2NT
    AQ54.KJ4.K73.J92 | 2D | X
    AKJ85.AK4.KQ3.92 | 2D | X
    J854.K74.Q73.K92 | 2D | Pass
    KJ85.74.Q873.952 | 2D X P | 2S
    AQJ85.K4.K73.Q92 | 2D P 2H | 2S
    AQ85.4.K873.KJ92 | 2D P 2H P P | X
    KQJ85.74.K73.952 | 1C | 1S
    74.K3.952.AKQJ85 | 1C | 2C
    AQ85.KJ74.K73.92 | 1D | X
    AQ5.KJ4.KQ73.Q92 | 1D | 1NT
    74.K3.AKJ985.K52 | 1D | 2D
    AQJ853.K4.K73.Q9 | 2NT | 3S
    AQ85.KQJ4.A73.92 | 2NT | X
    AQJ853.4.AK73.Q9 | 3D | 3S
    AQJ85.74.K73.Q92 | 1H 3C | 3NT X
    A85.74.K7.AQJ952 | 1H 3C | 3NT 4C
    AQJ85.74.973.Q92 | 1NT 2C | Pass X
""")


@pytest.mark.parametrize("system", ["standard", "sayc"])
@pytest.mark.parametrize(("hand", "auction", "accepted"), DEFENCE)
def test_the_defence_goes_by_what_was_shown(system, hand, auction, accepted):
    assert call_against_them(hand, auction, system) in accepted.split()


@pytest.mark.parametrize("system", ["standard", "sayc"])
def test_sound_hands_act_over_a_multi(system):
    hands = [hand for seed in range(300) for hand in pb.Deal.random(seed=seed).hands]
    calls = [call_against_them(hand, "2D", system) for hand in hands if hand.hcp >= 13]
    assert len(calls) > 200
    assert "Pass" not in calls


INTERFERENCE = rows("""
    Q9854.74.973.952 | 1NT X | 2H
    K84.KJ9.Q742.953 | 1NT X | XX
    74.83.952.QJ9743 | 1NT X | 3C 2S
    874.83.9652.J974 | 1NT X | Pass
    AQ5.KJ4.KQ73.J92 | 1NT X 2H P | 2S
    Q9854.74.973.952 | 1NT X 2H P 2S P | Pass
    AQ54.KJ4.KQ7.J92 | 1NT X 2C P | 2S
    874.83.Q9652.974 | 1NT P P X P P | 2D
    AQ54.74.KJ73.Q92 | 1NT 2H | 3H
    K84.KJ9.Q742.K53 | 1NT 2H | 3NT
    K8.KJ95.Q742.853 | 1NT 2H | X
    KJ854.74.Q73.952 | 1NT 2H | 2S
    KJ93.K83.AQ5.K74 | 1NT 2H 3H P | 3S
    KJ9.K83.AQ52.K74 | 1NT 2H 3H P | 3NT
    AQ54.74.KJ73.Q92 | 1NT 2H 3H P 3S P | 4S
    AQ54.74.KJ73.Q92 | 1NT 2H 3H P 3NT P | Pass
    AQ54.KJ74.Q732.9 | 1NT 3C | 4C
    AQ5.874.KJ73.Q92 | 1NT 3H | X
    Q54.874.KJ73.J92 | 2NT 3H | X
    AQ94.K8.AQ52.Q74 | 1NT 2H P P | X
    KJ9.K83.AQ52.K74 | 1NT P 2C X | 2D
    AQ54.74.KJ73.Q92 | 1NT P 2C X 2D P | 3NT
    KJ9.AQT8.AQ5.974 | 1NT P 2C 2H | X
    AQ54.74.KJ73.Q92 | 1NT P 2C 2H P P | 3H
    K9.K83.AQ52.KJ74 | 1NT P 2H X | Pass
    K93.K8.AQ52.KJ74 | 1NT P 2H X | 2S
    Q9854.74.973.952 | 1NT P 2H X P P | 2S
    AQ854.K4.Q73.952 | 1NT P 2H X P P | 3NT
    AQ8543.K4.Q73.95 | 1NT P 2H 3C P P | 4S
    AQ4.AKJ.KQ85.AJ4 | 2C 2H P P | 2NT
    AKQ4.74.AKQ5.AJ4 | 2C 2H P P | X
    Q9854.74.973.K52 | 2C 2H P P 2NT P | 3H
    AKQ4.74.AKQ5.AJ4 | 2C 4H P P | X
    AKQJ4.7.AKQ5.AJ4 | 2C 4H P P | 4S
    Q84.KJ9.Q742.953 | 2C 2H | 2NT
""")


@pytest.mark.parametrize(("hand", "auction", "accepted"), INTERFERENCE)
def test_sayc_after_interference_over_notrump_and_two_clubs(hand, auction, accepted):
    assert str(pb.suggest_call(hand, auction, system="sayc").call) in accepted.split()
