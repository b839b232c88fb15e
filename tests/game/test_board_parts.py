import json

import pytest

import pybridgecore as pb

BOARD = pb.Board(
    number=7,
    vulnerable="All",
    deal="N:KJ.872.AQJ94.Q93 T852.Q3.T862.K84 AQ4.KJT5.K5.A765 9763.A964.73.JT2",
    auction="S: 1NT P 3NT AP",
    played="H4 H2 HQ HK DK D3",
    claimed=10,
    tags={"South": "Ada", "Score": "NS 630"},
    notes=[pb.Note("lesson"), pb.Note("15-17", call=0), pb.Note("game", call=2)],
)


def test_up_to_keeps_only_what_had_happened():
    bidding = BOARD.up_to(calls=2)
    assert (str(bidding.auction), bidding.contract, bidding.played) == ("S: 1NT Pass", None, ())
    assert [note.text for note in bidding.notes] == ["lesson", "15-17"]
    assert (bidding.number, bidding.deal, dict(bidding.tags)) == (7, BOARD.deal, {"South": "Ada"})
    playing = BOARD.up_to(cards=5)
    assert (playing.played, playing.declarer_tricks) == (BOARD.played[:5], None)
    assert BOARD.up_to(calls=6) == BOARD.up_to(cards=0)
    assert BOARD.up_to(calls=0).dealer is pb.Seat.SOUTH


def test_up_to_on_boards_without_an_auction_or_a_contract():
    bare = pb.Board(deal=BOARD.deal, contract="3NT by S", played="H4", claimed=9)
    assert (bare.up_to(cards=0).contract, bare.up_to(calls=0).contract) == (bare.contract, None)
    thrown_in = pb.Board(auction="P P P P")
    assert thrown_in.up_to(cards=0) == thrown_in
    assert not thrown_in.up_to(calls=3).passed_out


@pytest.mark.parametrize(
    "how", [{}, {"calls": 1, "cards": 1}, {"cards": 7}, {"cards": -1}, {"calls": 7}, {"calls": "1"}]
)
def test_up_to_refuses_a_point_that_the_board_never_reached(how):
    with pytest.raises(pb.InputError):
        BOARD.up_to(**how)


def test_boards_and_views_give_what_an_app_draws():
    board = json.loads(json.dumps(BOARD.to_dict()))
    assert (board["declarer"], board["score_ns"], board["names"]["S"]) == ("S", 630, "Ada")
    assert board["hands"]["W"] == "9763.A964.73.JT2"
    assert json.loads(json.dumps(pb.Board().to_dict()))["auction"] is None

    view = json.loads(json.dumps(pb.View.of(BOARD.up_to(cards=6), "E").to_dict()))
    assert view["tricks"] == board["tricks"]
    assert [trick["winner"] for trick in view["tricks"]] == ["S", None]
    assert (view["current_trick"]["seats"], view["current_trick"]["cards"]) == (
        ["S", "W"],
        ["DK", "D3"],
    )
    assert (view["declarer"], view["tricks_won"]) == ("S", {"NS": 1, "EW": 0})
    assert pb.View.of(BOARD.up_to(cards=4), "E").to_dict()["current_trick"] is None


@pytest.mark.parametrize(
    "board",
    [
        BOARD,
        BOARD.up_to(calls=0),
        BOARD.up_to(calls=2),
        pb.Board(),
        pb.Board(number=0, dealer="W", passed_out=True),
        pb.Board(deal="N:AQ.2.. - 52.A.. -", vulnerable="None"),
        pb.Board(auction="E: 1S", contract="4SX by E", claimed=0),
        *pb.read_boards('[Board "1"]\n[Auction "N"]\n1S =1= P {Timid.} P P\n[Note "1:five"]'),
    ],
)
def test_a_board_comes_back_whole_from_json(board):
    again = pb.Board.from_dict(json.loads(json.dumps(board.to_dict(), sort_keys=True)))
    assert again == board
    assert again.to_dict() == board.to_dict()


def test_a_board_needs_only_the_keys_that_are_known():
    data = {"dealer": "E", "auction": ["1S"], "notes": [{"text": "five", "call": 0}]}
    assert pb.Board.from_dict(data) == pb.Board(auction="E: 1S", notes=[pb.Note("five", call=0)])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"vulnerability": "NS"}, "no 'vulnerability': its keys are number, dealer"),
        ({"auction": ["1NT", "1S"]}, "must be higher"),
        ({"played": ["SA"]}, "does not hold"),
        ({"notes": ["lesson"]}, "a note must be given as a dict"),
        ({"notes": [{"call": 0}]}, "a note's text"),
        ({"score_ns": 600}, "would be 630: .* leave out score_ns"),
        ({"deal": None}, "correct the deal, or leave out hands"),
    ],
)
def test_faulty_data_of_a_board_is_refused_with_the_cause(change, cause):
    with pytest.raises(pb.FormatError, match=cause):
        pb.Board.from_dict(BOARD.to_dict() | change)


@pytest.mark.parametrize("wrong", [-1, 1.5, "?", [[]], {"S": 1}, [{"text": 1}]])
def test_a_wrong_value_anywhere_in_the_data_of_a_board_is_refused(wrong):
    for data in (wrong, *(BOARD.to_dict() | {key: wrong} for key in BOARD.to_dict())):
        with pytest.raises(pb.FormatError):
            pb.Board.from_dict(data)
