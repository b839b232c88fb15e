"""Textbook positions. South declares, so West leads and North is dummy."""

import itertools

import pytest

import pybridgecore as pb
from pybridgecore.kernels.policy.reasons import card_of
from pybridgecore.players.position.situation import Situation
from tests.players.tables import played_on, position

NOTRUMP, SPADES = "S: 1NT P 3NT AP", "S: 1S P 4S AP"


def card(deal, auction, played=""):
    return str(pb.computer("standard").choose_card(position(deal, auction, played)))


def lead(hand, auction):
    board = pb.Board(deal=f"W:{hand} - - -", auction=auction)
    return str(pb.computer("standard").choose_card(pb.View.of(board, "W")))


@pytest.mark.parametrize(
    ("hand", "auction", "expected"),
    [
        ("K8642.Q73.92.J54", NOTRUMP, "S4"),
        ("73.QJT52.K84.J54", NOTRUMP, "HQ"),
        ("73.KQ652.984.J54", NOTRUMP, "H5"),
        ("732.KQ65.984.J54", SPADES, "HK"),
        ("732.AK65.984.J54", SPADES, "HA"),
        ("732.Q8652.4.J954", SPADES, "D4"),
        ("K864.73.Q92.J754", "N: 1C 1H 1NT P 3NT AP", "H7"),
    ],
)
def test_opening_leads(hand, auction, expected):
    assert lead(hand, auction) == expected


def test_an_ace_is_never_underled_against_a_suit():
    assert lead("5.A865.A984.A754", SPADES) in {"HA", "DA", "CA", "S5"}


FLAT = "N:752.AQ4.K985.Q54 K93.K98.Q64.T987 AQ4.632.AJ32.AK3 JT86.JT75.T7.J62"


@pytest.mark.parametrize(
    ("played", "expected"),
    [
        pytest.param("S6 S2", "SK", id="third hand high"),
        pytest.param("S6 S2 S9", "SQ", id="win cheaply"),
        pytest.param("S6 S2 SK SA H2", "H5", id="second hand low"),
        pytest.param("S6 S2 SK SA C3 C2 CQ C7 D5", "D4", id="second hand low from an honour"),
        pytest.param("S6 S2 SK SA H2 H5", "HQ", id="finesse"),
        pytest.param("S6 S2 SK SA H2 H5 HQ HK", "S9", id="return partner's suit"),
        pytest.param("S6 S2 SK SA H2 H5 HA H8 D5 D4 D2 D7 SJ S5", "S3", id="do not overtake"),
    ],
)
def test_following_and_returning(played, expected):
    assert card(FLAT, NOTRUMP, played) == expected


def test_second_hand_keeps_an_ace_and_covers_an_honour():
    deal = "N:752.KJ4.AJ85.Q54 K93.Q98.964.T987 AQ4.632.QT3.AKJ3 JT86.AT75.K72.62"
    assert card(deal, NOTRUMP, "S6 S2 SK SA H2") == "H5"
    assert card(deal, NOTRUMP, "S6 S2 SK SA DQ") == "DK"


def test_declarer_draws_trumps():
    deal = "N:Q752.K64.K85.Q54 93.QT98.Q964.T98 AKJ84.A32.A32.K3 T6.J75.JT7.AJ762"
    assert card(deal, SPADES, "DJ D5 D4 DA").startswith("S")


def test_declarer_ruffs_in_dummy_before_drawing_trumps():
    deal = "N:752.4.K8654.Q854 93.KQT8.QT9.JT93 AKQJ8.A632.A3.K2 T64.J975.J72.A76"
    assert card(deal, SPADES, "H5 H4 HQ HA") == "H2"
    assert card(deal, SPADES, "H5 H4 HQ HA H2 H7") == "S2"


def test_declarer_establishes_the_long_suit():
    deal = "N:752.A64.KQJ85.54 J93.QT98.A64.T98 AK4.K32.T32.AK32 QT86.J75.97.QJ76"
    assert card(deal, NOTRUMP, "S6 S2 SJ SA").startswith("D")


def test_declarer_cashes_from_the_short_hand_first():
    deal = "N:752.864.AQJ85.54 J93.QT9.T64.JT98 AK4.AK32.K3.A732 QT86.J75.972.KQ6"
    assert card(deal, NOTRUMP, "S6 S2 SJ SA") == "DK"


def test_declarer_holds_up_a_lone_stopper():
    deal = "N:75.A64.KQJ85.542 J93.QT98.A64.T98 A42.K32.T32.AKQ3 KQT86.J75.97.J76"
    assert card(deal, NOTRUMP, "SK S5 S3") == "S2"


def test_a_defender_ruffs_a_winner_but_not_partners():
    deal = "N:Q75.K642.K85.Q54 932..Q9642.JT982 AKJ84.Q93.A3.K63 T6.AJT875.JT7.A7"
    assert card(deal, SPADES, "HJ HK") == "S2"
    assert not card(deal, SPADES, "HA H2").startswith("S")


def test_a_discard_keeps_the_guard():
    deal = "N:752.864.AQJ85.A4 J983.K9.T.JT9852 AK4.AQ32.K43.K73 QT6.JT75.9762.Q6"
    assert card(deal, NOTRUMP, "D2 D5 DT DK D3 D6 DJ") == "C2"


def partial(deal, contract, played, seat):
    board = pb.Board(deal=deal, contract=contract, played=played)
    return str(pb.computer("standard").choose_card(pb.View.of(board, seat)))


@pytest.mark.parametrize("trumps", [("JT32", "KQ984"), ("T532", "AK864"), ("QJ32", "T9864")])
def test_trumps_come_before_a_solid_side_suit(trumps):
    deal = f"N:{trumps[0]}.KQ6.AQJ5.J9 - {trumps[1]}.A32.K4.AKQ -"
    assert partial(deal, "4S by S", "HJ H6 H5 HA", "S").startswith("S")


def test_a_defender_does_not_ruff_the_honour_that_partner_led():
    deal = "N:7632.KQ4.AJ5.Q73 4.8532.T964.J642 - -"
    assert not partial(deal, "4H by S", "SK S2 S4 S5 SQ S3", "E").startswith("H")


@pytest.mark.parametrize(
    ("dummy", "east", "played", "expected"),
    [
        ("Q63", "AJ2.J853", "S4 S3", "SJ"),
        ("Q63", "KT2.J853", "S4 S3", "ST"),
        ("A63", "KJ2.J853", "S4 S3", "SJ"),
        ("763", "AJ2.J853", "S4 S3", "SA"),
        ("763", "A2.J8532", "SK S3", "SA"),
        ("763", "K2.J8532", "SQ S3", "SK"),
        ("J63", "A2.J8532", "SK S3", "S2"),
    ],
)
def test_third_hand_finesses_against_dummy_and_unblocks(dummy, east, played, expected):
    deal = f"N:{dummy}.KQ4.AJ52.Q73 {east}.T94.J62 - -"
    assert partial(deal, "3NT by S", played, "E") == expected


def test_nobody_ducks_the_setting_trick():
    assert partial("N:763.KQ4.AKQJ5.AK - A4.AJ32.T32.QJT2 -", "7NT by S", "SK S3 S2", "S") == "SA"
    deal = "N:KJ3.KQ4.AK52.AQ7 - - A92.J853.T94.J62"
    assert partial(deal, "7NT by S", "H3 H4 H2 HA S4", "W") == "SA"
    assert lead("AK2.J853.T94.J62", "S: 6NT AP") == "SA"


@pytest.mark.parametrize("hand", ["K2.8642.9532.743", "K.864.J9532.7432", "Q2.864.9532.7432"])
def test_a_short_unsupported_honour_is_not_led(hand):
    assert not lead(hand, "S: 1H P 4H AP").startswith("S")


def habit(deal, contract, played, seat):
    view = pb.View.of(pb.Board(deal=deal, contract=contract, played=played), seat)
    return str(pb.Card.from_index(card_of(Situation(view).habit)))


def test_a_suit_that_runs_is_not_blocked():
    deal = "N:74.653.82.AQT864 - A95.AK4.A653.K73 -"
    assert habit(deal, "3NT by S", "DK D2 D4 DA CK C5 C4 C2 C3 C9 CQ CJ", "S") == "CA"


def test_the_lead_against_a_slam_is_passive_or_from_a_sequence():
    assert lead("K8642.Q73.952.J5", "S: 6NT AP").startswith("D")
    assert lead("KQ642.Q73.952.J5", "S: 6NT AP") == "SK"


def disguises(north, south, played, accepted):
    """A position with spades as trumps, with the suits in every order and each seat declaring."""
    for order, seat in zip(itertools.permutations("SHDC"), itertools.cycle("NESW")):
        suits = str.maketrans("SHDC", "".join(order))
        dummy, declarer = (
            ".".join(hand.split(".")[order.index(suit)] for suit in "SHDC")
            for hand in (north, south)
        )
        board = pb.Board(
            deal=f"{seat}:{declarer} - {dummy} -",
            contract=f"4{order[0]} by {seat}",
            played=played.translate(suits),
        )
        yield pb.View.of(board, seat), accepted.translate(suits).split()


@pytest.mark.parametrize(
    ("north", "south", "played", "accepted"),
    [
        ("K4.65.A7532.9642", "AQJT9.A72.64.A83", "HQ H5 H3 HA", "H2 H7"),
        ("82.9.K8652.Q7532", "AKQJT4.764.A3.A4", "DQ D2 D4 DA", "H4 H6 H7"),
        ("AK.63.86542.8643", "QJT984.A75.A3.A2", "DQ D2 D7 DA", "HA H5 H7"),
        ("T6.K4.A8632.7532", "AKQJ93.A85.74.64", "HQ HK H2 H5 S6 S2 SA S4", "HA"),
        ("Q53.8.K7642.8642", "AKJT9.A764.A3.73", "HK H8 H2 HA", "H4 H6 H7"),
    ],
)
def test_declarer_takes_the_ruff_that_a_round_of_trumps_would_lose(north, south, played, accepted):
    for view, cards in disguises(north, south, played, accepted):
        assert str(pb.computer("standard").choose_card(view)) in cards


@pytest.mark.parametrize(
    ("north", "south"),
    [("K43.65.AK532.964", "AQJT9.AK2.Q64.83"), ("K842.65.A753.964", "AQJT93.A72.K6.83")],
)
def test_trumps_are_drawn_if_the_ruff_can_wait_or_the_loser_can_be_thrown(north, south):
    for view, cards in disguises(north, south, "HQ H5 H3 HA", "SA SQ SJ ST S9 S3"):
        assert str(pb.computer("standard").choose_card(view)) in cards


@pytest.mark.parametrize("level", ["standard", "expert"])
@pytest.mark.parametrize(
    "deal",
    [
        "N:T7652.984.A953.3 KQJ9.Q52.KJ4.KQJ A3.KJT6.Q82.T875 84.A73.T76.A9642",
        "N:T7652.984.3.A953 KQJ8.Q52.AKJ.KJ4 A3.KJT6.T975.Q82 94.A73.Q8642.T76",
    ],
)
def test_a_blocked_suit_is_cleared_before_its_entry_is_knocked_out(deal, level):
    board = pb.Board(deal=deal, contract="3NT by E", played="H6")
    assert played_on(board, 52, pb.computer(level, seed=1)).declarer_tricks >= 9
