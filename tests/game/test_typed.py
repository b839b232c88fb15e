"""Auctions, hands and the rest as players really type them."""

import pickle

import pytest

import pybridgecore as pb
from pybridgecore.game.sketches import deal_to_bid, hand_to_bid

SKETCH = "KQxx.Jx.Axxx.xxx"
SKETCHED_DEAL = "N:AQx.KJx.Kxxx.Qxx Jxx.Qx.QJxx.Jxxx Kxxxx.Axx.Ax.xxx xx.xxxxx.xxx.AKx"


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        ("1H (1S) 2H 4H", "1H 1S 2H P 4H"),
        ("1H-[1S]-2H-4H", "1H 1S 2H P 4H"),
        ("1NT-2C; 2D-3NT", "1NT P 2C P 2D P 3NT"),
        ("W: P-1NT; 2C-2D; P", "W: P P 1NT P 2C P 2D P P"),
        ("1C-(1S)-X; 2H-4H; All pass.", "1C 1S X P 2H P 4H P P P"),
        ("(1NT) (3NT) X", "1NT P 3NT X"),
        ("(1H-2H) X", "1H P 2H X"),
        ("1NT-2C; 2D-?", "1NT P 2C P 2D P"),
        ("1H (1S) 2H ?", "1H 1S 2H P"),
        ("1H (1S) 2H (?)", "1H 1S 2H"),
        ("1H (1S) ?", "1H 1S"),
        # These give every call already.
        ("1NT-P-2D", "1NT P 2D"),
        ("1NT-2C", "1NT 2C"),
        ("1H P ?", "1H P"),
        ("1H P 2H (2S)", "1H P 2H 2S"),
        ("1H (1S) P P ?", "1H 1S P P"),
        ("1S (X) 4S P P P", "1S X 4S P P P"),
        ("1H P 2H P; 4H P P P", "1H P 2H P 4H P P P"),
        ("1H 1S 2H 2S; 4H", "1H 1S 2H 2S 4H"),
        ("(1H P 2H)", "1H P 2H"),
        ("1H 1S 2H(!) (all pass)", "1H 1S 2H P P P"),
    ],
)
def test_auctions(text, calls):
    assert pb.Auction.parse(text) == pb.Auction.parse(calls)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1H (1S 2H 4H", "brackets do not pair up"),
        ("1H (1S) (X)", "West cannot double"),
        ("1NT-2C; 1S", "North cannot bid 1S"),
        ("1H ? 2H", "not a call"),
    ],
)
def test_faulty_auctions(text, cause):
    with pytest.raises(pb.InputError, match=cause):
        pb.Auction.parse(text)


@pytest.mark.parametrize(
    ("text", "hand"),
    [
        ("AQ4-KJ3-K985-Q54", "AQ4.KJ3.K985.Q54"),
        ("AQ4 - KJ3 - K985 - Q54", "AQ4.KJ3.K985.Q54"),
        ("AQ4/KJ3/K985/Q54", "AQ4.KJ3.K985.Q54"),
        ("-KJ32-K10985-Q543", ".KJ32.KT985.Q543"),
        ("AQ42--K9853-Q542", "AQ42..K9853.Q542"),
        ("AQ42---K9853-Q542", "AQ42..K9853.Q542"),
        ("AKQJT98---765432", "AKQJT98...765432"),
        ("AQ42-void-K9853-Q542", "AQ42..K9853.Q542"),
        ("void-void-AKQJT98-765432", "..AKQJT98.765432"),
        ("AQ42 Void K9853 Q542", "AQ42..K9853.Q542"),
        ("AQ42.K9853.Q542.void", "AQ42.K9853.Q542."),
        ("♠void ♥AQ42 ♦K9853 ♣Q542", ".AQ42.K9853.Q542"),
    ],
)
def test_hands(text, hand):
    assert str(pb.Hand.parse(text)) == hand


@pytest.mark.parametrize("text", ["A---K-", "AQ4-KJ3-K985", "AQ4 - KJ3 K9 85", "A-K-Q-J-T"])
def test_a_hand_with_its_suits_in_doubt_is_refused(text):
    with pytest.raises(pb.ParseError):
        pb.Hand.parse(text)


def test_x_is_a_small_card_in_bidding():
    assert str(hand_to_bid(SKETCH)) == "KQ32.J2.A432.432"
    assert str(hand_to_bid("♠A32xx ♥xx ♦KXX ♣Qxx")) == "A5432.32.K32.Q32"
    assert pb.explain("1S P 2S")[-1].admits("Kxx.Jxx.Axxx.xxx")
    assert not pb.explain("1NT")[-1].admits(SKETCH)
    deal = deal_to_bid(SKETCHED_DEAL)
    assert deal.is_complete
    assert [hand.hcp for hand in deal.hands] == [15, 7, 11, 7]
    with pytest.raises(pb.InputError, match="10 spades, but there are only 9"):
        hand_to_bid("xxxxxxxxxx.A.A.A")


@pytest.mark.parametrize(
    "use",
    [
        lambda: pb.Hand.parse(SKETCH),
        lambda: pb.Board(deal=SKETCHED_DEAL),
        lambda: pb.Position(SKETCHED_DEAL, strain="NT", leader="W"),
        lambda: pb.Table(deals=[SKETCHED_DEAL]),
    ],
)
def test_x_is_refused_where_the_exact_card_matters(use):
    with pytest.raises(pb.InputError, match="x serves only to bid or to deal"):
        use()


def test_vulnerabilities_and_contracts():
    spoken = ["love all", "Game All", "N/S game", "E-W vul", "both vulnerable", "none vul"]
    assert (
        " ".join(str(pb.Vulnerability.parse(text)) for text in spoken) == "None All NS EW All None"
    )
    assert str(pb.Contract.parse("3NT(S)")) == "3NT by S"
    assert str(pb.Contract.parse("4♠x (West)")) == "4SX by W"
    with pytest.raises(pb.ParseError):
        pb.Contract.parse("3NT(S")


def test_calls_and_cards_are_found_by_their_text():
    auction = pb.Auction.parse("1H").after("P")
    calls = auction.legal_calls
    assert ["1NT" in calls, "pass" in calls, "1C" in calls, "8C" in calls] == [1, 1, 0, 0]
    assert (auction.calls.index("p"), auction.calls.count("1♥")) == (1, 1)
    assert pickle.loads(pickle.dumps(calls)) == tuple(calls)

    deal = "N:AQ4.KJ3.K985.Q54 J92.Q8.QJ76.J932 K8765.A92.A2.876 T3.T7654.T43.AKT"
    table = pb.Table(humans="NESW", deals=[deal])
    for call in ("1NT", "P", "P", "P"):
        assert call in table.legal_calls
        table.call(call)
    assert "♥Q" in table.legal_cards
    assert "HA" not in table.view("E").legal_cards
    assert "HQ" in pb.Position(deal, strain="NT", leader="E").legal_cards
