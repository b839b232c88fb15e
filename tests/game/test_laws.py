import pickle

import attrs
import pytest

import pybridgecore as pb

DEAL = "N:KJ.872.AQJ94.Q93 T852.Q3.T862.K84 A94.T954.K.AJ765 Q763.AKJ6.753.T2"


@pytest.mark.parametrize(
    ("calls", "rule"),
    [
        ("1S 1H", "East cannot bid 1H: a bid must be higher"),
        ("X", "only an opponent's undoubled bid"),
        ("1S P X", "South cannot double"),
        ("1S X P X", "West cannot double"),
        ("1S XX", "only an opponent's double"),
        ("1S X P XX", "West cannot redouble"),
        ("P P P P 1S", "auction is over"),
    ],
)
def test_an_illegal_call_names_its_rule(calls, rule):
    with pytest.raises(pb.IllegalCallError, match=rule):
        pb.Auction.parse(calls)


def test_declarer_first_named_the_strain_for_the_side():
    assert str(pb.Auction.parse("1H 1S 2S P 4S X XX AP").contract) == "4SXX by S"
    assert pb.Auction.parse("1H P P").contract is None


def test_a_dealer_named_twice_must_agree():
    with pytest.raises(pb.InputError, match="starts with East"):
        pb.Auction.parse("E: 1S", dealer="N")


@pytest.mark.parametrize(
    ("cards", "rule"),
    [
        ("HA H2 C4", "East holds a heart and must follow suit"),
        ("SA", "West is to play and does not hold SA"),
        ("HA H2 H3 H4 HA", "HA has already been played"),
    ],
)
def test_an_illegal_card_names_its_rule(cards, rule):
    with pytest.raises(pb.IllegalCardError, match=rule):
        pb.Position(DEAL, strain="NT", leader="W", played=cards)


def test_an_ending_plays_out_and_leaves_earlier_positions_alone():
    start = pb.Position("N:A.2.. .3..2 2.A.. K.4..", strain="C", leader="N")
    end = start
    for card in ("SA", "C2", "S2", "SK", "H3", "HA", "H4", "H2"):
        end = end.after(card)
    assert (end.tricks("NS"), end.tricks("EW"), end.turn, end.legal_cards) == (1, 1, None, ())
    assert (start.played, len(start.hand("N"))) == ((), 2)
    assert eval(repr(end), vars(pb)) == pickle.loads(pickle.dumps(end)) == end


def test_a_position_needs_every_hand():
    with pytest.raises(pb.InputError, match="lacks East, West"):
        pb.Position("N:A... - K... -", strain="NT", leader="N")


def test_a_board_derives_its_result():
    board = pb.Board(deal=DEAL, auction="E: P 1C P 3NT AP", vulnerable="NS", played="S2 S4")
    assert (board.dealer, str(board.contract)) == (pb.Seat.EAST, "3NT by N")
    assert (board.declarer_tricks, board.score_ns) == (None, None)
    claimed = attrs.evolve(board, claimed=10, tags={"Event": "Club"})
    assert (claimed.declarer_tricks, claimed.score_ns) == (10, 630)
    assert {pickle.loads(pickle.dumps(claimed))} == {claimed}
    assert pb.Board(auction="AP").score_ns == 0


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"auction": "1S AP", "contract": "1S by S"}, "ends in 1S by N"),
        ({"contract": "1S by S", "passed_out": True}, "no contract"),
        ({"played": "SA"}, "without a contract"),
        ({"contract": "1S by S", "played": "HA H2 H3 H4", "claimed": 13}, "0 to 12"),
        ({"contract": "1NT by S", "played": "HA C2 H3 H4 HK H2"}, "North showed out of hearts"),
        ({"notes": [pb.Note("?", call=0)]}, "missing call"),
    ],
)
def test_the_parts_of_a_board_must_agree(parts, cause):
    with pytest.raises(pb.InputError, match=cause):
        pb.Board(**parts)
