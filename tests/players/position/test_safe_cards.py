"""No level but Easy passes over a sure result. benchmarks/blunders.py tries many more."""

import csv
import itertools
from pathlib import Path

import pytest

import pybridgecore as pb
from benchmarks import blunders
from pybridgecore.players.position.safe_cards import Safety
from pybridgecore.players.position.situation import Situation
from tests.players.tables import choosers_view

LEVELS = ("standard", "expert", "master")
# The cases are model-labelled.
with (Path(__file__).parents[2] / "data" / "play-cases.csv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file))
# In the rest no card is sure, and it is for the habits to find the right one.
SURE_CASES, HABIT_CASES = CASES[:4], CASES[4:]


def situation(deal, contract, played="", seat="W"):
    return Situation(pb.View.of(pb.Board(deal=deal, contract=contract, played=played), seat))


def allowed(now):
    cards = (card for run in now.runs() if set(run) & set(now.candidates()) for card in run)
    return {str(pb.Card.from_index(card)) for card in cards}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("case", SURE_CASES, ids=lambda case: case["kind"])
def test_the_play_cases_on_ten_seeds(case, level):
    auction = f"{case['dealer']}: {case['auction']}"
    board = pb.Board(
        deal=case["deal"], auction=auction, vulnerable=case["vulnerable"], played=case["played"]
    )
    view, accepted = choosers_view(board), case["accept"].split()
    # Only what is safest is ever tried, so few samples prove as much as many.
    assert allowed(Situation(view)) <= set(accepted)
    for seed in range(10):
        assert str(pb.computer(level, seed=seed, samples=1).choose_card(view)) in accepted


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("case", HABIT_CASES, ids=lambda case: case["kind"])
def test_the_play_cases_of_ruffs_in_dummy(case, level):
    auction = f"{case['dealer']}: {case['auction']}"
    view = choosers_view(pb.Board(deal=case["deal"], auction=auction, played=case["played"]))
    for seed in range(1 if level == "master" else 3):
        assert str(pb.computer(level, seed=seed).choose_card(view)) in case["accept"].split()


def test_a_sure_setting_or_fulfilling_trick_is_taken():
    kinds = set()
    for kind, board in itertools.islice(blunders.sure_tricks(least_played=24), 60):
        kinds.add(kind)
        view = choosers_view(board)
        cards = {pb.computer(level, seed=1, samples=2).choose_card(view) for level in LEVELS}
        assert all(blunders.succeeds(board, card, blunders.other_deals(board, 1)) for card in cards)
    assert len(kinds) == 6


def test_a_card_held_to_be_sure_never_fails():
    for board, cards in itertools.islice(blunders.cards_called_sure(0, 28), 25):
        deals = blunders.other_deals(board, 2)
        assert all(blunders.succeeds(board, card, deals) for card in cards)


@pytest.mark.parametrize(
    ("hand", "contract", "safety", "leads"),
    [
        ("QJT98.A54.832.74", "7NT", Safety.SURE, "HA"),
        ("QJT9.AK4.8532.74", "6NT", Safety.SURE, "HA HK"),
        ("QJT9.AKQ.AK32.74", "3NT", Safety.SURE, "HA HK HQ DA DK"),
        ("QJT98.A54.832.74", "7C", Safety.UNLESS_RUFFED, "HA"),
        ("QJT9.A54.A832.74", "6C", Safety.UNLESS_RUFFED, "HA DA"),
        ("QJT9.AK4.8532.74", "6C", Safety.UNLESS_RUFFED, "HA HK"),
        ("QJT9.A54.8532.KQ", "6C", Safety.UNLESS_RUFFED, "HA"),
        ("K8642.Q73.92.J54", "6NT", Safety.SLAM_LEAD, "D9 D2"),
        ("KQ64.A73.Q92.K54", "6NT", Safety.SLAM_LEAD, "SK SQ HA"),
        ("K864.Q73.J92.K54", "6S", Safety.SLAM_LEAD, "DJ D9 D2"),
        ("K8.A7532.Q92.K54", "6S", Safety.SLAM_LEAD, "SK S8 HA DQ D9 D2 CK C5 C4"),
    ],
)
def test_the_opening_leads_allowed(hand, contract, safety, leads):
    now = situation(f"W:{hand} - - -", f"{contract} by S")
    assert (now.safety, allowed(now)) == (safety, set(leads.split()))


def test_a_sure_trump_trick_need_not_be_cashed():
    now = situation("W:QJT9.854.8532.A4 - - -", "7C by S")
    assert now.safety is Safety.SURE
    assert len(allowed(now)) == 13


FINESSE = "N:AQ4.KQ2.A852.Q43 - 532.AJ3.KQ3.AKJ2 -"


def test_declarer_may_try_for_an_overtrick_that_risks_nothing():
    now = situation(FINESSE, "3NT by S", "H4 H2 H5 HJ S2 S6", "S")
    assert now.safety is Safety.SURE
    assert {"SA", "SQ"} <= allowed(now)


RISKY = "N:AQ4.432.A852.Q43 - 532.A5.KQ3.AKJ52 -", "3NT by S", "HK H2 H6 HA S2 S6"


def test_declarer_does_not_risk_a_sure_contract_except_at_matchpoints():
    deal, contract, played = RISKY
    board = pb.Board(deal=deal, contract=contract, played=played)
    assert allowed(situation(*RISKY, "S")) == {"SA"}
    view = pb.View.of(board, "S", scoring="matchpoints")
    assert len(pb.computer("master").card_player._situation(view).candidates()) == 3
    assert str(pb.computer("expert").choose_card(view)) == "SA"


# A losing finesse beats this only if West has led a singleton king.
UNPROVED = "N:AQJ.432.8652.543 - 532.A5.A743.AKQJ -", "1NT by S", "HK H2 H6 HA S2 S6"


def unproved(now):
    return {str(pb.Card.from_index(card)) for card in now.unproved_cards()}


def test_a_card_is_unproved_unless_a_slam_or_a_sure_setting_trick_is_at_stake():
    assert unproved(situation(*UNPROVED, "S")) == {"SJ"}
    assert unproved(situation("W:QJT9.AK4.A832.74 - - -", "5C by S")) == {
        "S9",
        "H4",
        "D2",
        "D8",
        "C4",
        "C7",
    }
    assert not unproved(situation("W:QJT9.AK4.A832.74 - - -", "5NT by S"))
    assert not unproved(situation("W:QJT9.AK4.8532.74 - - -", "6C by S"))
    assert not unproved(situation("W:QJT9.AK4.8532.74 - - -", "3NT by S"))


def test_master_plays_an_unproved_card_only_if_it_gains_and_enough_layouts_find_it_safe():
    def hint(position, level="master", samples=16):
        return pb.suggest_card(situation(*position, "S").view, level=level, samples=samples)

    finesse = hint(UNPROVED)
    assert str(finesse.card) == "SJ"
    assert "however the hidden cards lie" not in finesse.reason
    others = hint(UNPROVED, samples=8), hint(UNPROVED, "expert"), hint(RISKY)
    assert {str(other.card) for other in others} == {"SA"}


@pytest.mark.parametrize("level", LEVELS)
def test_a_card_that_is_ruled_out_still_has_its_figures(level):
    late = next(board for _, board in blunders.sure_tricks(least_played=36) if is_safe_only(board))
    hint = pb.suggest_card(choosers_view(late), level=level, samples=4)
    assert set(hint.estimates) == set(hint.chances) == set(choosers_view(late).legal_cards)
    assert hint.chances[hint.card] == 1


def test_the_hint_names_the_setting_trick():
    now = situation("N:7632.KQ4.AJ5.Q73 A4.8532.T964.J62 - -", "7NT by S", "S5 S2", "E")
    hint = pb.suggest_card(now.view)
    assert (str(hint.card), hint.reason) == ("SA", "Take the setting trick.")


def is_safe_only(board):
    now = Situation(choosers_view(board))
    return len(now.candidates()) < len(now.runs())
