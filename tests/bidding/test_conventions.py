"""The shipped conventions: textbook auctions, and soundness alone and in combination."""

import itertools
import random
from functools import cache

import pytest

import pybridgecore as pb
from pybridgecore.bidding import bid_deal
from pybridgecore.bidding.files.loader import shipped

# For each convention: a hand, the calls so far, and the textbook call.
TEXTBOOK = {
    "jacoby-2nt": """
        KQ73.A4.KJ82.J63    1S P                        2NT
        KQ732.4.J982.863    1S P                        4S
        KQ7.A42.KJ82.J63    1S P                        2D
        KQ7.A42.KJ82.J63    1S P 2D P 2S P              4S
        AJ864.KQ5.7.K942    1S P 2NT P                  3D
        AJ864.KQ5.7.K942    1S P 2NT X                  3D
        AJ864.5.KQJ72.Q4    1S P 2NT P                  4D
        AJ864.KQ5.73.K94    1S P 2NT P                  4S
        AJ864.KQ5.73.KJ4    1S P 2NT P                  3NT
        AKJ64.KQ5.A3.Q94    1S P 2NT P                  3S
        AJ864.KQ5.7.K942    1S P 2NT 3D                 4D
        KQ73.J4.KQJ8.Q63    1S P 2NT P 3D P             4S
        KQ73.AJ4.862.AQJ    1S P 2NT P 3D P             4NT
        KQ73.J4.KQ82.Q63    1S P 2NT P 3NT P            4S
        KQ73.J4.KQ82.Q63    1S P 2NT P 3NT X            4S
        KQ73.J4.KQ82.Q63    1S P 2NT 3H P P             4S
        K7.QJ42.KJ82.J63    P P 1S P                    2NT
    """,
    "gerber": """
        K4.KQJ9753.KQ2.7    1NT P                       4C
        AQ3.A42.J985.KQ4    1NT P 4C P                  4S
        AQ3.A42.J985.KQ4    1NT P 4C X                  4S
        AQ3.A42.J985.KQ4    1NT P 4C 4D                 Pass
        KQJ.KJ2.KJ85.Q54    1NT P 4C P                  4D
        K4.KQJ9753.KQ2.7    1NT P 4C P 4NT P            6H
        K4.KQJ9753.KQ2.7    1NT P 4C P 4S P             5H
        K4.7.KQ2.KQJ9753    1NT P 4C P 4S P             4NT
        AQ3.A42.J985.KQ4    1NT P 4C P 4S P 4NT P       Pass
        AK4.KQJ975.AK2.7    1NT P 4C P 4S P             5C
        Q53.A42.QJ5.AKJ4    1NT P 4C P 4S P 5C P        5H
        AK4.KQJ975.AK2.7    1NT P 4C P 4S P 5C P 5H P   7NT
        K4.KQJ9753.KQ2.7    1NT P 4C 4S P P             5H
    """,
    "michaels": """
        KQ932.AJ982.3.32    1C                          2C
        KQ932.3.AJ982.32    1H                          2H
        KQ932.3.AJ982.32    1H P P                      2H
        KQ932.3.AJ982.32    1C                          1S
        J84.73.Q9642.852    1C 2C P                     2S
        J84.73.Q9642.852    1C 2C X                     2S
        AJ84.K3.A9642.85    1C 2C P                     4S
        8.Q732.Q964.J852    1H 2H P                     2NT
        KQ932.3.AJ982.32    1H 2H P 2NT P               3D
        KQ932.3.AJ982.32    1H 2H P 2NT X               3D
        KQ932.3.AJ982.32    1H 2H P 2S P                Pass
        AKQ32.3.AKJ82.32    1H 2H P 2S P                3S
        J84.73.Q9642.852    1C 2C 4C                    Pass
    """,
    "unusual-nt": """
        3.32.KQ932.AJ982    1S                          2NT
        3.KQ932.32.AJ982    1D                          2NT
        3.KQ932.AJ982.32    1C                          2NT
        KQ932.3.AJ982.32    1C P 1H                     2NT
        KQ932.3.AJ982.32    1C                          1S
        Q9642.J852.J84.7    1S 2NT P                    3D
        Q9642.J852.J84.7    1S 2NT X                    3D
        A964.AJ85.84.K74    1D 2NT P                    4H
        3.32.KQ932.AJ982    1S 2NT P 3C P               Pass
    """,
    "fourth-suit-forcing": """
        AKJ84.973.K4.Q52    1D P 1S P 2C P              2H
        AKJ4.KQ3.974.J52    1D P 1S P 2C P              3NT
        Q73.4.AQJ85.KJ94    1D P 1S P 2C P 2H P         2S
        7.KQ4.AQ985.K964    1D P 1S P 2C P 2H P         2NT
        7.64.AQJ85.KQJ94    1D P 1S P 2C P 2H P         3C
        Q73.4.AQJ85.KJ94    1D P 1S P 2C P 2H X         2S
        AKJ84.973.K4.Q52    1D P 1S P 2C P 2H P 2S P    4S
        AKJ84.973.K4.Q52    1D P 1S P 2C P 2H P 2NT P   3NT
    """,
    "feature-ask": """
        K7.AQ42.KJ82.K63    2S P                        2NT
        QJT864.85.Q73.94    2S P 2NT P                  3S
        AQJ864.85.K73.94    2S P 2NT P                  3D
        AKQ864.85.973.94    2S P 2NT P                  3NT
        QJT864.85.Q73.94    2S P 2NT 3H                 Pass
        K7.AQ42.KJ82.K63    2S P 2NT P 3S P             Pass
        K7.AQ42.KJ82.K63    2S P 2NT P 3D P             4S
        K7.AQ42.KJ82.K63    2S P 2NT P 3D X             4S
    """,
    "cue-bid-raises": """
        KQ7.842.AJ82.J63    1S 2H                       3H
        KQ73.84.9862.763    1S 2D                       3S
        KQ7.842.Q982.J63    1S 2D                       2S
        AJ864.Q5.K73.Q94    1S 2D 3D P                  3S
        AJ864.Q5.K73.Q94    1S 2D 3D X                  3S
        AKJ64.KQ5.7.QJ42    1S 2D 3D P                  4S
        K5.AJ864.K73.Q94    1H 1S 2S P                  3H
        KQ7.A42.J82.AJ63    1S 2D 3D P 3S P             4S
        KQ7.842.AJ82.K63    1H 1S P                     2H
        KQ73.84.9862.763    1H 1S P                     3S
        AJ864.95.K73.J94    1H 1S P 2H P                2S
        K7.842.AQ982.Q63    1D 1S                       2S
    """,
    "preempt-takeout": """
        AQ32.4.AQ92.KJ32    3H                          X
        AQ32.4.AQ92.KJ32    2H P 3H                     X
        AJ32.4.A962.K832    3H P P                      X
        9864.J53.853.764    3H X P                      3S
        KJ864.53.AK3.764    3H X P                      4S
        K86.KQ3.K853.764    3H X P                      3NT
        86.QJT85.853.A64    3H X P                      Pass
        863.85.J8532.764    3H X 4H                     Pass
        AQ32.4.AQ92.KJ32    3H X P 4C P                 Pass
        AKQ2.4.AKQ2.KJ32    3H X P 3S P                 4S
    """,
    "balancing": """
        K73.KJ4.Q982.K63    1H P P                      1NT
        KJ73.4.Q982.A863    1H P P                      X
        KJ973.54.Q982.J6    1H P P                      1S
        AKJ973.54.AQ8.76    1H P P                      2S
        AQ3.KJ4.AQ82.K63    1H P P                      2NT
        73.KJ984.Q98.J63    1H P P                      Pass
        KJ73.4.Q982.A863    1H P 2H P P                 X
        KJ73.4.Q982.A863    1H P 2H                     Pass
        AQ84.853.K73.972    1H P P X P                  1S
        84.KQJ95.A73.972    1H P P X P                  Pass
        KJ73.4.Q982.A863    1H P P X P 1S P             Pass
    """,
    "penalty-doubles": """
        AQ3.KJ4.KQ82.K63    1NT                         X
        AQ3.KJ4.Q982.J63    1NT                         Pass
        K73.Q54.J982.J63    1NT X P                     Pass
        73.J9854.982.763    1NT X P                     2H
        A7.KQT9.A982.763    1S 4H                       X
        87.6543.9852.763    1S 4H                       Pass
        AJ864.5.KQ73.K94    1S 4H X P                   Pass
        KQ73.84.A862.763    1D 1H 1S 2H X P             Pass
    """,
}
PROBLEMS = [
    pytest.param(name, hand, " ".join(calls), call, id=f"{name} {hand} {'-'.join(calls)}")
    for name, lines in TEXTBOOK.items()
    for hand, *calls, call in map(str.split, lines.strip().splitlines())
]


@cache
def alone(name):
    return pb.System.load("standard").with_conventions(name)


def test_the_default_system_is_standard():
    assert pb.System.load().name == "standard"


@pytest.mark.parametrize("name", shipped("convention"))
def test_a_convention_loads_by_itself(name):
    assert alone(name) != pb.System.load("standard")


@pytest.mark.parametrize(("name", "hand", "auction", "call"), PROBLEMS)
def test_textbook_call(name, hand, auction, call):
    for system in (alone(name), "sayc,-limit-jump-raises"):
        suggestion = pb.suggest_call(hand, auction, system=system)
        assert str(suggestion.call) == call, suggestion.rule
        assert suggestion.explanation.admits(hand)


@pytest.mark.parametrize(
    ("name", "auction", "status", "suit", "length"),
    [
        ("jacoby-2nt", "1H P 2NT", "game-forcing", "H", 4),
        ("gerber", "1NT P 4C", "forcing", "C", 1),
        ("michaels", "1H 2H", "forcing", "S", 5),
        ("unusual-nt", "1H 2NT", "forcing", "C", 5),
        ("fourth-suit-forcing", "1D P 1S P 2C P 2H", "game-forcing", "H", 0),
        ("feature-ask", "2H P 2NT", "forcing", "H", 2),
        ("cue-bid-raises", "1H 1S 2S", "forcing", "H", 3),
        ("preempt-takeout", "3H X", "non-forcing", "H", 0),
    ],
)
def test_a_convention_changes_the_meaning_of_its_call(name, auction, status, suit, length):
    meaning = pb.explain(auction, system=alone(name))[-1]
    assert (meaning.artificial, str(meaning.status)) == (True, status)
    assert meaning.lengths[suit].min == length
    assert not pb.explain(auction)[-1].artificial


@pytest.mark.parametrize(
    "auction",
    [
        "P P 1S P 2NT",
        "1NT 2H 4C",
        "1S P P 2NT",
        "1C P 1D P 1H P 1S",
        "P P 1D P 1S P 2C P 2H",
        "1D X 1S P 2C P 2H",
        "1C 2H P 2NT",
        "1S 4H X",
    ],
)
def test_calls_that_stay_natural(auction):
    assert not pb.explain(auction, system="sayc")[-1].artificial


def test_the_opponents_read_a_convention_by_its_own_system():
    systems = {"NS": "standard", "EW": "sayc"}
    assert pb.explain("1C 2C", system=systems)[-1].lengths["H"].min == 5
    assert not pb.explain("P 1C 2C", system=systems)[-1].in_system


def test_parameters_move_a_convention():
    hand = "KQ932.AJ982.3.32"
    sound = pb.System.load("sayc").with_params(michaels_min=11)
    assert str(pb.suggest_call(hand, "1C", system=sound).call) == "1S"


def test_the_order_of_conventions_does_not_change_a_call():
    forwards = pb.System.load("standard").with_conventions(*TEXTBOOK)
    backwards = pb.System.load("standard").with_conventions(*reversed(TEXTBOOK))
    for seed in range(120):
        deal = pb.Deal.random(seed=seed)
        assert bid_deal(deal, system=backwards) == bid_deal(deal, system=forwards)


def check_auction(deal, auction, system, *, seats=tuple(pb.Seat), vulnerable="None"):
    """These seats' calls are truthful, and they leave no artificial bid as the contract."""
    meanings = pb.explain(auction, vulnerable=vulnerable, system=system)
    for meaning in meanings:
        if meaning.seat in seats:
            hand = deal[meaning.seat]
            assert meaning.admits(hand), (hand, auction, meaning)
            assert hand.hcp in meaning.shown.hcp, (hand, auction, meaning)
            assert not meaning.passes_force, (hand, auction)
    bids = [meaning for meaning in meanings if meaning.call.level]
    if bids and bids[-1].seat in seats and bids[-1].artificial and bids[-1].forcing:
        pytest.fail(f"{auction} ends in an artificial bid on {deal}")


@pytest.mark.parametrize("seed", range(4))
def test_any_combination_bids_truthfully(seed):
    chance = random.Random(seed)
    names = chance.sample(list(TEXTBOOK), chance.randint(3, len(TEXTBOOK)))
    system = pb.System.load("standard").with_conventions(*names)
    for vulnerable in itertools.islice(itertools.cycle(["None", "NS", "EW", "All"]), 60):
        deal = pb.Deal.random(seed=chance.getrandbits(32))
        auction = bid_deal(deal, vulnerable=vulnerable, system=system)
        check_auction(deal, auction, system, vulnerable=vulnerable)


@pytest.mark.parametrize(
    "start",
    [
        "1S P 2NT",
        "1NT P 4C",
        "1D 2D",
        "1S 2S",
        "1H 2NT",
        "1D P 1S P 2C P 2H",
        "2H P 2NT",
        "1H 1S 2S",
        "1D 1S 2S",
        "1D 1H P 2D",
        "3D X",
        "1H P P X",
    ],
)
def test_a_convention_survives_interference(start):
    """Whatever the next player does, the side bids on truthfully to a contract that it means."""
    chance = random.Random(start)
    opening = pb.Auction.parse(start)
    for deal in pb.deals(12, seed=1, fitting=opening, system="sayc"):
        auction = opening.after(chance.choice(opening.legal_calls[:6]))
        while not auction.is_over:
            auction = auction.after(
                pb.suggest_call(deal[auction.turn], auction, system="sayc").call
            )
        check_auction(deal, auction, "sayc", seats=opening.turn.side.opponents.seats)
