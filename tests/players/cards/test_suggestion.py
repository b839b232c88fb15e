import json
import pickle

import pytest

import pybridgecore as pb
from pybridgecore import analysis
from pybridgecore.players import LEVELS
from tests.players.tables import bid_boards, choosers_view, played_on

BOARDS = bid_boards(4)


@pytest.mark.parametrize("level", LEVELS)
def test_the_suggestion_is_the_computers_card_with_every_estimate(level):
    for board, cards in zip(BOARDS, (16, 21, 30, 51), strict=True):
        view = choosers_view(played_on(board, cards))
        hint = pb.suggest_card(view, level=level, seed=5, samples=8)
        assert hint.card == pb.computer(level, seed=5, samples=8).choose_card(view)
        assert set(hint.estimates) == set(view.legal_cards)
        tricks = list(hint.estimates.values())
        assert tricks == sorted(tricks, reverse=True)
        assert 0 <= tricks[-1] <= tricks[0] <= 13 - cards // 4
        assert hint.reason.endswith(".")
        assert set(hint.chances) == set(view.legal_cards)
        chances = list(hint.chances.values())
        assert chances == sorted(chances, reverse=True)
        assert 0 <= chances[-1] <= chances[0] <= 1


@pytest.mark.parametrize("level", LEVELS)
def test_the_chances_are_those_of_the_viewers_side(level):
    deal = "N:AKQJ.AKQJ.AKQ.KQ 5432.5432.5432.2 T987.T987.JT9.JT 6.6.876.A9876543"
    view = choosers_view(pb.Board(deal=deal, contract="7NT by S", played="S6 SA S2 S7 CK C2 CT"))
    hint = pb.suggest_card(view, level=level, samples=8)
    assert hint.chances["CA"] == hint.to_dict()["chances"]["CA"] == 1
    assert pickle.loads(pickle.dumps(hint)).chances == hint.chances
    view = choosers_view(pb.Board(deal=deal, contract="7NT by S", played="CA CQ C2 CT S6"))
    assert set(pb.suggest_card(view, level=level, samples=8).chances.values()) == {0}


def test_a_suggestion_of_your_own_has_no_chances():
    ace = pb.Card.parse("SA")
    assert pb.CardSuggestion(ace, "Mine.", {ace: 3.0}).to_dict()["chances"] == {}


def test_masters_estimates_are_exact_when_every_card_can_be_placed():
    checked = 0
    for board in bid_boards(60):
        board = played_on(board, 44)
        view, contract = choosers_view(board), board.contract
        now = pb.Position(
            board.deal, strain=contract.strain, leader=contract.leader, played=board.played
        )
        unseen = [seat for seat in pb.Seat if seat not in (view.seat, contract.dummy)]
        shown_out = {
            (seat, trick.cards[0].suit)
            for trick in board.tricks
            for seat, card in zip(trick.seats, trick.cards, strict=True)
            if card.suit is not trick.cards[0].suit
        }
        if all((unseen[1], card.suit) in shown_out for card in now.hand(unseen[0])):
            checked += 1
            hint = pb.suggest_card(view, level="master")
            assert dict(hint.estimates) == dict(analysis.card_values(now))
    assert checked >= 3


def test_a_suggestion_is_plain_data_too():
    view = pb.View.of(pb.Board(deal="W:K8642.Q73.92.J54 - - -", auction="S: 1NT P 3NT AP"), "W")
    hint = pb.suggest_card(view, level="standard")
    assert "fourth best" in hint.reason
    assert hint.estimates["s4"] == json.loads(json.dumps(hint.to_dict()))["estimates"]["S4"]
    assert pickle.loads(pickle.dumps(hint)) == hint
    assert len(pickle.dumps(hint)) < 2000
    assert [key in hint.estimates for key in ("S4", "SA", "junk", 3)] == [True, False, False, False]


@pytest.mark.parametrize(
    ("played", "seat", "cause"),
    [(0, "S", "West's turn"), (1, "N", "declarer's view, South's"), (52, "W", "deal is over")],
)
def test_the_wrong_view_is_told_why(played, seat, cause):
    board = played_on(pb.Board(deal=BOARDS[0].deal, contract="3NT by S"), played)
    with pytest.raises(pb.StateError, match=cause):
        pb.suggest_card(pb.View.of(board, seat))
