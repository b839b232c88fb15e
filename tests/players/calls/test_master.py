import json
import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import numpy as np
import pytest

import pybridgecore as pb
from pybridgecore import lab
from pybridgecore.bidding import meaning_of, must_bid
from pybridgecore.players.calls.master.candidates import Turn
from pybridgecore.players.calls.master.continuations import Auctions
from pybridgecore.players.calls.master.layouts import layouts_to_try
from pybridgecore.players.calls.master.real_play import as_played
from pybridgecore.scoring import Rubber

STRETCH, PLACEMENT = "judgement.stretch", "judgement.placement"
SIXTY = Rubber().after("2H by N", 8)
# Partner opened at the three level, and the table has no way to count these tricks.
SLAM = "AKQ.AKQJ92.A.A32", "3S P"


def master(hand, auction, **options):
    return pb.suggest_call(hand, auction, level="master", **options)


def turns(system, seeds):
    """Each view of Master's own auctions, with its board and suggestion."""
    bot = pb.computer("master", system=system, seed=1)
    for seed in seeds:
        deal, auction = pb.Deal.random(seed=seed), pb.Auction(dealer="N")
        while auction.turn is not None:
            board = pb.Board(deal=deal, auction=auction, vulnerable="NS")
            view = pb.View.of(board, auction.turn, system=system)
            hint = bot.suggest_call(view)
            yield board, view, hint
            auction = auction.after(hint.call)


def reshaped(hand):
    """The hand with any one spot card exchanged for one of another suit."""
    spots = [pb.Card.parse(suit + rank) for suit in "SHDC" for rank in "23456789"]
    for out, taken in permutations(spots, 2):
        if out in hand and taken not in hand and out.suit is not taken.suit:
            yield pb.Hand([taken if card == out else card for card in hand])


def has_lengths(hand, told):
    return all(sum(c.suit is suit for c in hand) >= told.lengths[suit].min for suit in pb.Suit)


@pytest.fixture(scope="module")
def departures():
    found = [each for each in turns("sayc", range(16)) if each[2].rule in (STRETCH, PLACEMENT)]
    assert len(found) >= 3
    return found


@pytest.mark.parametrize("system", ["standard", "two-over-one", "acol"])
def test_every_call_that_master_weighs_is_honest(system):
    weighed = 0
    for _, view, hint in turns(system, range(100, 107)):
        known = {"vulnerable": view.vulnerable, "system": system}
        usual = pb.suggest_call(view.hand, view.auction, **known)
        assert hint.estimates[usual.call] == 0
        assert hint.estimates[hint.call] == max(hint.estimates.values())
        assert hint.explanation == pb.explain(view.auction.after(hint.call), **known)[-1]
        assert hint.rule in ((usual.rule,) if hint.call == usual.call else (STRETCH, PLACEMENT))
        partners = [told for told in view.explanations if told.seat is view.seat.partner]
        for call in hint.estimates.keys() - {usual.call}:
            weighed += 1
            told = pb.explain(view.auction.after(call), **known)[-1]
            assert call != pb.Call.PASS or not must_bid(view.auction, **known)
            if told.admits(view.hand, stretch=2):
                continue
            if any(map(told.admits, reshaped(view.hand))) and has_lengths(view.hand, told):
                assert not (told.artificial and call.is_bid)
            else:
                assert not told.artificial
                theirs = not meaning_of(told).at.ours
                their_game = theirs and meaning_of(told).at.game
                assert their_game or any(each.call != pb.Call.PASS for each in partners)
                assert not told.forcing
                assert theirs or not call.is_bid or meaning_of(told).at.after(call.index).game
    assert weighed > 8


@pytest.mark.parametrize("auction", ["1NT P 2C P", "1NT P 2H P", "1S P 3S P 4NT P", "1NT P 4C P"])
def test_answers_are_the_tables(auction):
    for seed in range(25):
        hand = pb.Deal.random(seed=seed)["N"]
        usual = pb.suggest_call(hand, auction, system="sayc")
        assert dict(master(hand, auction, system="sayc").estimates) == {usual.call: 0}


@pytest.mark.parametrize("auction", ["1S P 2C P", "2C P 2D P 2S P", "1C P 1H P"])
def test_a_force_is_not_passed_even_on_nothing_or_with_a_partscore(auction):
    for score in (None, SIXTY):
        assert "Pass" not in master("8642.753.942.753", auction, score=score).estimates


def test_any_auction_under_a_users_own_system_gets_a_legal_call():
    rule = {"id": "suit", "call": "cheapest x", "hand": "x >= 5 and hcp >= 11", "text": "Long {x}"}
    tiny = pb.System.from_dict({"format": 2, "place": [{"id": "all", "rule": [rule]}]})
    chance, left = random.Random(1), 0
    for seed in range(60):
        auction = pb.Auction(dealer=chance.choice("NESW"))
        for _ in range(chance.randrange(2, 12)):
            longer = auction.after(chance.choice([pb.Call.PASS, *auction.legal_calls[:9]]))
            auction = auction if longer.turn is None else longer
        options = {"system": tiny if seed % 3 else "sayc", "score": SIXTY if seed % 2 else None}
        hint = master(pb.Deal.random(seed=seed)["N"], auction, **options)
        assert hint.call in auction.legal_calls
        left += hint.rule in (STRETCH, PLACEMENT)
    assert left > 5


def test_a_failing_contract_is_doubled_and_a_sound_one_is_not():
    auction = "W: 1H 1S 4H"
    assert master("85.KQJT.A742.A83", auction, system="sayc").call == pb.Call.DOUBLE
    assert master("J85.Q983.74.J832", auction, system="sayc").call == pb.Call.PASS


@pytest.mark.parametrize("auction", ["1NT P 2C P 2H P 4NT P 5D P 6H P", "1NT P 2C P 2H P 6H X"])
def test_partners_slam_is_left_alone(auction):
    assert dict(master("K5.QJ74.AQ85.KJ3", auction, system="sayc").estimates) == {pb.Call.PASS: 0}


def test_an_overcall_is_judged_but_an_opening_is_not():
    assert len(master("74.QJT98532.7.T9", "P 1D", system="sayc").estimates) > 1
    assert len(master("AQ842.K93.Q84.54", "P P P", system="sayc").estimates) == 1


def test_a_double_may_be_a_card_off_shape_but_a_suit_is_never_a_card_short():
    assert pb.suggest_call("KT54.72.KQ986.A6", "3H", system="sayc").call == pb.Call.PASS
    assert "X" in master("KT54.72.KQ986.A6", "3H", system="sayc").estimates
    assert "1S" not in master("AQT9.Q95.QT.T953", "1C", system="sayc").estimates
    assert "2H" not in master("AQ87.K82.8.KQ742", "1H", system="sayc").estimates


def test_the_opponents_may_sell_out_only_to_a_bid_that_they_have_yet_to_outbid():
    board = pb.Board(deal="N:KJ8.843.QJT43.T4 - - -", auction="E: 1H 2S 3H")
    turn = Turn(pb.View.of(board, "N", system="sayc"))
    auctions, save = Auctions(turn, layouts_to_try(turn, 64, 0)), pb.Call.parse("4S").index
    endings, if_sold = auctions.after(save)
    pushed = endings[:, 0] == pb.Call.parse("5H").index
    assert pushed.any()
    assert (if_sold[pushed][:, [0, 2]] == (save, pb.Seat.SOUTH.index)).all()
    assert (auctions.after(pb.Call.PASS.index).if_sold[:, 0] >= turn.at.last_bid).all()


def test_a_call_outside_the_opponents_system_is_noticed():
    def may_misread(auction):
        board = pb.Board(deal="N:K653.83.82.AQ983 - - -", auction=auction)
        return Turn(pb.View.of(board, "N", system="sayc")).may_misread

    assert may_misread("W: 1D P 1H 1S X")
    assert not may_misread("W: 1D P 1H 1S 2H")


def test_real_play_helps_a_notrump_partscore_and_hurts_a_slam():
    sure = np.eye(14)[:, None, None, :].repeat(len(pb.Strain), axis=2)
    chances = as_played(sure)[:, 0]
    assert np.allclose(chances.sum(axis=-1), 1)
    tricks = chances @ np.arange(14)
    assert tricks[7, -1] > tricks[7, 0] > 7
    assert (tricks[12] < 12).all()


def test_swapping_the_hidden_hands_changes_no_call(departures):
    bot = pb.computer("master", system="sayc", seed=1)
    for board, view, hint in departures:
        cards = [card for seat in pb.Seat if seat is not view.seat for card in board.deal[seat]]
        random.Random(1).shuffle(cards)
        others = (pb.Hand(cards[start : start + 13]) for start in (0, 13, 26))
        deal = pb.Deal(*(view.hand if seat is view.seat else next(others) for seat in pb.Seat))
        swapped = pb.Board(deal=deal, auction=board.auction, vulnerable=board.vulnerable)
        assert bot.suggest_call(pb.View.of(swapped, view.seat, system="sayc")) == hint


def test_calls_are_the_same_on_any_number_of_threads(departures):
    _, views, hints = zip(*departures * 2, strict=True)
    bot = pb.computer("master", system="sayc", seed=1, threads=4)
    with ThreadPoolExecutor(4) as pool:
        assert tuple(pool.map(bot.suggest_call, views)) == hints


def test_a_departure_gives_its_odds_and_is_plain_data(departures):
    for _, _, hint in departures:
        told = hint.explanation
        is_contract = not told.artificial and not told.forcing
        assert ("% of the hands that fit" if is_contract else told.text.rstrip(".")) in hint.reason
        assert " IMPs more than " in hint.reason
        assert pickle.loads(pickle.dumps(hint)) == hint
        assert json.loads(json.dumps(hint.to_dict()))["estimates"][str(hint.call)] > 0


def test_the_other_levels_keep_to_the_table_and_estimate_nothing():
    usual = pb.suggest_call(*SLAM)
    assert pb.suggest_call(*SLAM, level="expert") == usual
    assert not usual.estimates
    assert not pb.suggest_call(*SLAM, level="easy").estimates


@pytest.mark.parametrize(
    ("scoring", "unit"),
    [("imps", "IMPs"), ("matchpoints", "% of a top"), ("chicago", "points"), ("rubber", "points")],
)
def test_a_slam_is_placed_and_valued_in_the_unit_of_the_scoring(scoring, unit):
    hint = master(*SLAM, scoring=scoring)
    assert (hint.call.level >= 6, hint.rule) == (True, PLACEMENT)
    assert f"{unit} more than" in hint.reason


def test_with_sixty_below_the_line_it_stops_at_the_two_level():
    hand, auction = "KJ84.Q73.K92.Q54", "1S P"
    assert master(hand, auction, scoring="rubber").call.level > 2
    assert str(master(hand, auction, score=SIXTY).call) == "2S"
    opener, raised = "AQJ84.AK3.KJ8.54", "1S P 2S P"
    assert master(opener, raised, scoring="rubber").call.is_bid
    assert master(opener, raised, score=SIXTY).call == pb.Call.PASS


def test_with_sixty_below_the_line_partners_raise_has_no_upper_limit():
    board = pb.Board(deal="N:AQJ84.K93.Q84.54 - - -", auction="1S P 2S P")

    def strong_raises(score):
        deals = pb.likely_deals(pb.View.of(board, "N", score=score), 400, seed=1)
        return sum(deal["S"].hcp >= 12 for deal in deals) / 400

    assert strong_raises(Rubber()) < 0.1 < 0.2 < strong_raises(SIXTY)
    assert strong_raises(Rubber().after("2H by E", 8)) < 0.1


def test_a_table_hints_and_the_lab_use_judgement(departures):
    boards = [pb.Board(deal=each.deal, dealer="N", vulnerable="NS") for each, _, _ in departures]
    bots = [pb.computer(level, system="sayc", seed=1) for level in ("master", "standard")]
    result = lab.match(*bots, boards=boards[:2], play="double-dummy", workers=1)
    assert any("judgement." in name for name in result.by_rule)
    table = pb.Table(level="master", humans="NESW", seed=1)
    assert table.hint().estimates


def test_the_command_bids_at_a_level(run):
    printed = run("bid", *SLAM, "--level", "master", "--scoring", "matchpoints").stdout
    assert PLACEMENT in printed
    assert "% of a top more than" in printed
    assert "call, in % of a top:" in printed


@pytest.mark.fallback
def test_a_failure_falls_back_to_the_table(monkeypatch):
    monkeypatch.setitem(sys.modules, "pybridgecore.players.calls.master.choice", None)
    assert master(*SLAM) == pb.suggest_call(*SLAM)


def test_bad_arguments_are_refused():
    for options, cause in [({"scoring": "x"}, "form of scoring"), ({"score": 60}, "score sheet")]:
        with pytest.raises(pb.InputError, match=cause):
            master(*SLAM, **options)
    with pytest.raises(pb.InputError, match="auction is over"):
        master(SLAM[0], "1S AP")
