"""The conventions that no shipped system plays: their auctions, and soundness in any company."""

import random

import pytest

import pybridgecore as pb
from benchmarks import convention_sets as sets
from benchmarks.conventions import TRIALS

# The hands of the dealer and the dealer's partner, and an auction in which each call of theirs is
# the computer's own in `two-over-one`. A call marked ! is one that only a person would make.
AUCTIONS = {
    "bergen": """
        AJ864.KQ5.73.K94    Q732.84.K962.Q85    1S P 3C P 3S P P
        AKJ64.Q95.7.KJ42    Q732.84.A962.Q85    1S P 3C P 3D P 4S
        AKJ64.Q95.7.KJ42    Q732.84.Q962.Q85    1S P 3C X 3D X 3S P P
        AKJ64.KQ5.7.Q942    Q732.84.A962.A85    1S P 3D P 4S
        AKJ64.KQ5.7.Q942    Q732.84.9652.J85    1S P 3S P P
        AJ864.KQ5.73.K94    Q732.J84.K96.Q85    1S P 2S
        AJ864.KQ5.73.K94    Q732.84.K962.Q85    1S X 3S
        AJ864.75.AJ3.K94    Q732.84.K962.Q85    1S P 3C 3H 3S
        AKJ64.Q853.A3.94    Q732.K4.K962.985    1S P 3C P 3H! P 4S
        AJ864.KQ5.73.K94    7.84.K962.AQJ853    1S P 1NT
        AJ864.K5.Q32.K94    7.AQJ843.K96.853    1S P 3H
    """,
    "reverse-bergen": """
        AJ864.KQ5.73.K94    Q732.84.K962.Q85    1S P 3D P 3S P P
        AKJ64.KQ5.7.Q942    Q732.84.A962.A85    1S P 3C P 4S
    """,
    "drury": """
        Q73.K84.A962.Q85    AKJ64.Q95.73.J94    P P 1S P 2C P 2D P 2S P P
        Q73.K84.A962.Q85    AKJ64.Q95.73.J94    P P 1S P 2C X 2D X 2S
        Q732.K4.A962.Q85    AKJ64.Q95.73.K94    P P 1S P 2C P 2S P 4S
        Q73.K84.A962.J85    AKJ64.Q95.73.K94    P P 1S P 2C P 2S P P
    """,
    "semi-forcing-1nt": """
        AJ864.KQ5.73.K94    7.J842.KQ962.Q85    1S P 1NT P P
        AJ864.KQ.732.KJ4    Q73.A84.KQ96.852    1S P 1NT P 2C P 3S
        AJ864.KQ5.7.K942    Q7.J842.KQ96.853    1S P 1NT X 2C P 2S
    """,
    "weak-jump-shifts": """
        4.KQ5.AJ864.K942    KJ9732.84.92.853    1D P 2S P P
        AQ4.A5.AKJ64.942    KJ9732.84.92.Q53    1D P 2S P 4S
        Q84.A5.AJ864.Q42    KJ9732.84.92.853    1D P 2S 3H 3S
        AQ.A52.AKJ64.942    KJ9732.84.92.Q53    1D P 2S P 2NT! P 4S
        4.KQ5.AJ864.K942    AKQJ32.A4.K2.853    1D P 1S
        AJ864.KQ5.73.K94    7.84.KJ98652.853    1S P P
    """,
    "walsh": """
        KQ84.A52.73.KJ94    73.J84.KQ962.Q85    1C P 1D P 1NT P P
        KQ84.A52.73.KJ94    J732.84.KQ962.Q8    1C P 1S
        KQ84.A52.73.KJ94    AJ32.84.AKJ62.Q8    1C P 1D P 1NT P 2S P 3S
        KQ84.A52.7.KJ942    73.J84.KQ962.Q85    1C P 1D P 1S
    """,
    "two-way-checkback": """
        Q84.A52.KJ73.Q94    AKJ32.84.Q62.J85    1D P 1S P 1NT P 2C P 2D P 2S P P
        Q84.A52.KJ73.KJ4    AKJ32.84.Q62.Q85    1D P 1S P 1NT P 2D P 2S P 4S
        Q84.A52.KJ73.KJ4    AKJ32.84.Q62.J85    1D P 1S P 1NT P 2C X 2D P 2S P 4S
        Q8.A952.KJ73.KJ4    AKJ32.KQ84.62.85    1D P 1S P 1NT P 2D P 2H P 4H
        Q84.A52.K73.KJ94    KJ32.8.QJ9652.85    1C P 1S P 1NT P 2C P 2D P P
        Q84.A52.KJ73.K94    KJ32.84.6.QJ8532    1D P 1S P 1NT P 2C P 2D P 3C P P
        Q84.A52.KJ73.K94    AKJ32.84.Q62.J85    1D P 1S P 1NT P 2C 2H P
        AQ4.A52.KQJ3.K94    KJ732.843.62.A85    1D P 1S P 2NT P 3C
    """,
    "puppet-stayman": """
        AKJ84.AQ5.KQ3.Q4    Q73.84.A962.8532    2NT P 3C P 3S P 4S
        AK8.AQJ5.KQ3.Q42    Q732.84.A962.853    2NT P 3C P 3D P 3H P 3NT P P
        AK8.AQJ5.KQ3.Q42    Q7.8432.A962.853    2NT P 3C X 3D X 3S P 4H P P
        AK8.AQJ5.KQ3.Q42    Q732.8432.A96.85    2NT P 3C P 3D P 4D P 4H P P
        AK8.AQJ.KQ32.Q42    Q732.84.A962.853    2NT P 3C P 3NT P P
        AK84.AQ.KQJ3.Q42    Q732.K8432.96.85    2NT P 3D P 3H P 3S P 4S
        AKJ84.AQ5.KQ3.Q4    Q7.KJ84.AJ62.853    2NT P 3C P 3S P 4NT
        AKJ84.A95.K83.J4    Q73.K4.AQ62.8532    1NT P 3C P 3S P 4S
        AKJ8.A95.K83.J42    73.84.QJ9652.853    1NT P 2NT P 3C P 3D P P
        AKJ8.A95.K83.J42    73.84.652.QT9853    1NT P 2NT P 3C P P
    """,
    "garbage-stayman": """
        AK8.A95.K83.QT42    J732.8432.Q962.5    1NT P 2C P 2D P P
        AK84.A95.K83.Q42    J73.8432.Q9652.5    1NT P 2C P 2S P P
        AK8.A9.K83.QT432    J732.Q843.962.85    1NT P 2C P 2D P 2H P 2S P P
        AK8.A95.K83.QT42    J732.Q8432.96.85    1NT P 2C X 2D P 2H P P
        KQ84.A95.KQ3.J42    J932.KJ843.J6.Q5    1NT P 2D P 2H P 2S P P
    """,
    "four-way-transfers": """
        AK84.A95.K83.J42    73.84.652.QT9853    1NT P 2S P 3C P P
        AK84.A95.J83.K42    73.84.652.QT9853    1NT P 2S P 2NT P 3C P P
        AK84.A95.Q83.Q42    73.84.AKJ652.853    1NT P 2NT P 3C P 3NT
        AK84.A95.83.KQ42    73.84.AQJ652.853    1NT P 2NT X 3D P P
        AK84.975.KQ3.K42    Q73.4.AJ9652.A85    1NT P 2NT P 3C P 3H P 5D
        AK84.A95.K83.J42    Q73.K84.QJ62.J85    1NT P 2C P 2S P 2NT
    """,
    "kokish": """
        AKQ4.AQ5.AK3.KJ2    J732.84.J962.Q53    2C P 2D P 2H P 2S P 2NT P 3C P 3S P 4S
        AKQ4.AQ5.AK3.KJ2    732.84.9652.8543    2C P 2D P 2H X 2S P 2NT P 3NT P P
        AK4.AKQJ85.A3.K2    732.943.9652.853    2C P 2D P 2H P 2S P 3H P 4H P P
        A4.AKQ85.AKJ3.K2    K732.J43.62.Q853    2C P 2D P 2H P 2S P 3D P 3H
        AKQ4.AQ5.AK3.KJ2    J732.84.J962.Q53    2C P 2D P 2H 2S P P 2NT
        AKQ4.AQ5.AJ3.K92    J732.84.J962.Q53    2C P 2D P 2NT
    """,
    "key-cards-1430": """
        AKQ864.KQ5.A73.4    J732.A84.K962.Q5    1S P 3S P 4NT! P 5C P 6S
        AKQ864.KQ5.A73.4    J732.J4.KQJ2.QJ5    1S P 3S P 4NT! P 5D P 5S P P
        AKQ864.KQ5.A73.4    J732.A84.K962.Q5    1S P 3S P 4NT! 5D P
    """,
    "exclusion": """
        AKQ864.KQ5..KJ42    J732.A84.Q962.Q5    1S P 3S P 5D P 5S P 6S
        AKQ864.KQ5..KJ42    J732.J84.AKJ2.75    1S P 3S P 5D P 5H P 5S P P
        AKQ864.KQ5..KJ42    J732.A84.9652.A5    1S P 3S P 5D X 5NT
        AKQ864.KQ5..KJ42    J732.J84.AKJ2.75    1S P 3S P 5D 5H X P P
        .AKQ864.KQ5.KJ42    Q962.J732.A84.Q5    1H P 3H P 4S P 5C P 6H
        AJ864.A95.K73.84    KQ732.KQ4.AQJ62.    1S P 5C! P 5S
    """,
}
LINES = [
    (name, *line.split(None, 2)) for name, t in AUCTIONS.items() for line in t.strip().split("\n")
]


@pytest.mark.parametrize(("name", "first", "second", "auction"), LINES)
def test_auction(name, first, second, auction):
    system, calls = sets.adopting("two-over-one", [name]), auction.replace("!", "").split()
    for turn in range(0, len(calls), 2):
        hand = second if turn % 4 else first
        if auction.split()[turn].endswith("!"):
            meaning = pb.explain(" ".join(calls[: turn + 1]), system=system)[-1]
            assert meaning.in_system
            assert meaning.admits(hand)
        else:
            made = pb.suggest_call(hand, " ".join(calls[:turn]), system=system)
            assert made.call == pb.Call.parse(calls[turn]), (turn, made.rule)


def test_every_optional_convention_has_a_trial():
    assert {trial.name for trial in TRIALS} >= set(sets.optional())


def test_the_opponents_read_a_bergen_raise_as_support():
    system = {"NS": "sayc,+bergen", "EW": "sayc"}
    *_, raised, doubled = pb.explain("1S P 3C X", system=system)
    assert (raised.artificial, str(raised.shown.agreed), raised.lengths["S"].min) == (True, "S", 4)
    assert doubled.text.startswith("Lead-directing")


def test_1430_brings_key_cards_with_it():
    answer = pb.explain("1S P 3S P 4NT P 5C", system="sayc,+key-cards-1430")[-1]
    assert answer.shown.key_cards == (1, 4)


# benchmarks/convention_sets.py checks each convention alone on each system.
@pytest.mark.parametrize("base", ["two-over-one", "standard"])
def test_a_full_card_passes_the_check(base):
    names = "bergen drury semi-forcing-1nt weak-jump-shifts walsh two-way-checkback puppet-stayman"
    names += " garbage-stayman four-way-transfers kokish key-cards-1430 exclusion"
    assert not sets.adopting(base, names.split()).check()


def faults_in(base, system, deals, seed):
    boards = sets.changed(base, system, deals, seed, most_alike=3)
    assert len(boards) >= 20
    found = ((sets.faults(*each, system, base) - {sets.MISFIT}, *each) for each in boards)
    return [(kinds, str(board.deal), str(auction)) for kinds, board, auction in found if kinds]


@pytest.mark.parametrize(("seed", "base"), [(0, "standard"), (1, "two-over-one")])
def test_a_random_set_bids_soundly(seed, base):
    """Good bidding meets a 5-0 fit now and then: a larger run finds one in some 10,000 auctions.

    So if a change brings one here, read the auction before blaming a convention.
    """
    system = sets.random_set(base, random.Random(seed), size=15)
    assert not faults_in(base, system, 4000, seed)


@pytest.mark.parametrize(
    ("fault", "reply"),
    [
        (sets.PASSED_FORCE, {"call": "2D", "hand": "hcp >= 20"}),
        (sets.ABSURD, {"call": "4C", "hand": "clubs <= 2", "status": "sign-off"}),
    ],
)
def test_the_search_finds_a_faulty_convention(fault, reply):
    ask = {"id": "ask", "call": "2C", "status": "forcing", "artificial": True, "text": "Asks"}
    answer = {"id": "answer", "text": "Answers", **reply}
    places = [
        {"id": "mine", "auction": "1M", "rule": [ask]},
        {"id": "my-reply", "follows": "mine", "final": True, "rule": [answer]},
        {"id": "my-end", "follows": "my-reply", "final": True},
    ]
    system = pb.System.load("standard").with_conventions({"place": places})
    assert any(fault in kinds for kinds, *_ in faults_in("standard", system, 2000, 0))


def test_the_search_finds_a_hand_outside_its_explanation():
    board = pb.Board(
        deal="N:AQ4.KJ3.K985.Q54 J92.Q8.QJ76.J932 K8765.A92.A2.876 T3.T7654.T43.AKT",
        vulnerable="None",
    )
    assert sets.faults(board, pb.Auction.parse("2NT P P P"), "standard", "standard") == {
        sets.UNTRUE
    }
