import json
import pickle

import attrs
import pytest

import pybridgecore as pb
from pybridgecore import scoring
from tests.players.tables import bid_boards, choosers_view, played_on, redealt

DEAL = "N:AQ4.KJ3.K985.Q54 J962.T98.Q4.KT97 K53.AQ2.A732.632 T87.7654.JT6.AJ8"


def board(auction="1NT P 3NT AP", **parts):
    return pb.Board(deal=DEAL, auction=auction, **parts)


def test_only_the_seat_to_call_has_legal_calls():
    east, south = (pb.View.of(board("1NT"), seat) for seat in "ES")
    assert east.turn is south.turn is pb.Seat.EAST
    assert east.legal_calls == pb.Auction.parse("1NT").legal_calls
    assert south.legal_calls == east.legal_cards == ()
    assert (east.contract, east.dummy, east.tricks) == (None, None, ())
    assert east.explanations[0].hcp.min == 15


def test_dummy_is_faced_by_the_opening_lead():
    assert pb.View.of(board(), "N").dummy is None
    for seat in pb.Seat:
        assert str(pb.View.of(board(played="S2"), seat).dummy) == "K53.AQ2.A732.632"


def test_declarer_chooses_dummys_card():
    views = {seat: pb.View.of(board(played="S2"), seat) for seat in "NESW"}
    assert views["N"].turn is pb.Seat.SOUTH
    assert [str(card) for card in views["N"].legal_cards] == ["SK", "S5", "S3"]
    assert not any(views[seat].legal_cards for seat in "ESW")


def test_hands_hold_only_unplayed_cards():
    view = pb.View.of(board(played="S2 S3 ST SQ D5"), "N")
    assert (str(view.hand), str(view.dummy)) == ("A4.KJ3.K98.Q54", "K5.AQ2.A732.632")
    assert [str(trick) for trick in view.tricks] == ["E: S2 S3 ST SQ", "N: D5"]


@pytest.mark.parametrize(
    "finished", [board("P P P P"), board(played="S2", claimed=9), played_on(board(), 52)]
)
def test_nobody_acts_on_a_finished_board(finished):
    for seat in pb.Seat:
        view = pb.View.of(finished, seat)
        assert (view.turn, view.legal_calls, view.legal_cards) == (None, (), ())


@pytest.mark.parametrize("cards", [0, 1, 6, 23])
def test_a_view_is_the_same_whatever_the_hidden_cards(cards):
    real = played_on(bid_boards(1)[0], cards)
    view = choosers_view(real)
    other = redealt(real, view, seed=1)
    assert other.deal != real.deal
    twin = pb.View.of(other, view.seat)
    assert twin == view
    assert hash(twin) == hash(view)
    assert twin.to_dict() == view.to_dict()
    assert pickle.loads(pickle.dumps(view)) == twin


def test_hidden_hands_need_not_be_known():
    partial = pb.Board(
        deal="N:AQ4.KJ3.K985.Q54 - K53.AQ2.A732.632 -", auction="1NT P 3NT AP", played="S2"
    )
    assert pb.View.of(partial, "N") == pb.View.of(board(played="S2"), "N")
    with pytest.raises(pb.InputError, match="East's cards"):
        pb.View.of(partial, "E")


def test_plain_data_and_picture_show_no_hidden_hand():
    view = pb.View.of(board(played="S2"), "W", score=scoring.Rubber())
    data = json.loads(json.dumps(view.to_dict()))
    assert (data["hand"], data["dummy"]) == ("T87.7654.JT6.AJ8", "K53.AQ2.A732.632")
    assert data["score"]["scoring"] == "rubber"
    assert "A J 8" in view.diagram()
    assert "K J 3" not in view.diagram()


def test_each_sides_calls_are_read_by_its_own_system():
    weak = pb.System.load("standard").with_params(nt_min=14, nt_max=16)
    view = pb.View.of(board("1NT"), "E", system={"NS": weak, "EW": "standard"})
    assert view.explanations[0].hcp.max == 16


@pytest.mark.parametrize(
    "arguments", [(DEAL, "N", {}), (board(), "X", {}), (board(), "N", {"score": 120})]
)
def test_bad_arguments(arguments):
    given, seat, options = arguments
    with pytest.raises(pb.InputError):
        pb.View.of(given, seat, **options)


def test_a_view_cannot_be_given_text_for_a_value():
    with pytest.raises(pb.InputError, match=r"use View\.of"):
        attrs.evolve(pb.View.of(board(), "N"), hand="K8642.Q73.92.J54")
