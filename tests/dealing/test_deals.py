import pickle

import numpy as np
import pytest

import pybridgecore as pb
from pybridgecore.dealing import dealer

NOTRUMP = "15 <= hcp <= 17 and balanced"
OPTIONS = [
    {},
    {"north": NOTRUMP, "west": "aces == 1"},
    {"fitting": "1S P 2S"},
    {"where": "north.hcp + south.hcp >= 25 and not east.has('SK')"},
]


@pytest.mark.parametrize("options", OPTIONS)
def test_a_seed_repeats_and_a_larger_count_only_adds(options):
    many = pb.deals(700, seed=1, **options)
    assert len(set(many)) == 700
    assert pb.deals(3, seed=1, **options) == many[:3]
    assert pb.deals(300, seed=1, **options) == many[:300]
    assert not set(many) & set(pb.deals(300, seed=2, **options))


def test_a_seed_keeps_its_deals_from_release_to_release():
    assert (
        str(pb.deals(1, seed=1)[0])
        == "N:AJ3.Q.KQ93.87653 KT965.K43.JT76.4 87.JT852.A2.AKT9 Q42.A976.854.QJ2"
    )


def test_without_a_seed_the_deals_differ():
    assert pb.deals(2) != pb.deals(2)


@pytest.mark.parametrize("options", OPTIONS)
def test_the_array_holds_the_same_deals(options):
    array = pb.deal_array(300, seed=5, **options)
    assert (array.shape, array.dtype) == ((300, 4, 13), np.uint8)
    for holders, deal in zip(array, pb.deals(300, seed=5, **options), strict=True):
        for seat in pb.Seat:
            assert all(holders[c.suit.index, c.rank.index] == seat.index for c in deal[seat])


def test_deals_are_ordinary_values():
    for deal in pb.deals(50, seed=6):
        assert deal.is_complete
        assert pb.Deal.parse(str(deal)) == deal == pickle.loads(pickle.dumps(deal))
        assert type(deal.north.bits) is int


def test_no_deals():
    assert pb.deals(0) == []
    assert pb.deal_array(0).shape == (0, 4, 13)


def test_the_rarest_hands_are_dealt_directly():
    assert {deal.east.hcp for deal in pb.deals(100, seed=1, east="hcp == 37")} == {37}
    suits = {"north": "spades == 13", "east": "hearts == 13", "south": "diamonds == 13"}
    assert str(pb.deals(1, **suits)[0].west) == "...AKQJT98765432"


def test_known_cards():
    south = pb.Hand.parse("AQ4.KJ3.K985.Q54")
    for deal in pb.deals(200, seed=1, known={"S": south, "west": "SK H2"}, north="hearts >= 6"):
        assert deal.south == south
        assert "SK" in deal.west
        assert "H2" in deal.west
        assert deal.north.length("H") >= 6
    whole = pb.Deal.random(seed=1)
    assert pb.deals(2, known=whole) == [whole, whole]
    assert pb.deals(1, known=pb.Deal(*whole.hands[:3])) == [whole]


def rebids(deal, auction, **options):
    so_far = pb.Auction(dealer=auction.dealer)
    for _ in auction.calls:
        so_far = so_far.after(pb.suggest_call(deal[so_far.turn], so_far, **options).call)
    return so_far


@pytest.mark.parametrize(
    "calls", ["1NT P 2D P 2H P 3NT", "W: P 1D 1S X", "E: P P P P", "S: 2S X", "2C P 2D P 2NT"]
)
def test_fitting_deals_are_bid_exactly_so(calls):
    auction = pb.Auction.parse(calls)
    for deal in pb.deals(100, seed=1, fitting=calls, vulnerable="EW"):
        assert rebids(deal, auction, vulnerable="EW") == auction


def test_fitting_leaves_out_no_deal_that_is_bid_so():
    """Deals that the system happens to bid so must be possible with all their cards known."""
    for deal in pb.deals(12, seed=8):
        auction = pb.Auction()
        while not auction.is_over:
            auction = auction.after(pb.suggest_call(deal[auction.turn], auction).call)
        assert pb.deals(1, known=deal, fitting=auction) == [deal]


def test_fitting_uses_each_sides_system_and_combines_with_conditions():
    weak = pb.System.load("standard").with_params(nt_min=14, nt_max=16)
    dealt = pb.deals(
        200, seed=1, fitting="E: 1NT", east="clubs == 5", system={"NS": "standard", "EW": weak}
    )
    assert {deal.east.hcp for deal in dealt} == {14, 15, 16}
    assert {deal.east.length("C") for deal in dealt} == {5}


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"north": "hcp > 37"}, "North must meet 'hcp > 37', and no hand does"),
        ({"east": "balanced and spades >= 6"}, "East must"),
        ({"north": "hcp >= 22", "south": "hcp >= 19"}, "cannot add up to 40"),
        (dict.fromkeys(("north", "east", "south", "west"), "hcp <= 9"), "cannot add up to 40"),
        ({"north": "hearts >= 7", "west": "hearts >= 7"}, "at least 14 hearts"),
        (dict.fromkeys(("north", "east", "south", "west"), "clubs <= 3"), "at most 12 clubs"),
        (
            {
                "north": "spades + hearts >= 13",
                "east": "spades + hearts >= 13",
                "west": "hearts >= 1",
            },
            "shapes",
        ),
        ({"known": {"S": "AKQJ..."}, "south": "hcp < 10"}, "given the known cards"),
        ({"known": {"S": "AKQJT98..."}, "north": "spades >= 7"}, "given the known cards"),
        ({"fitting": "7C"}, "North must call 7C"),
        ({"fitting": "1NT", "north": "hcp < 5"}, "North must meet .* and call 1NT"),
        ({"north": "aces >= 3", "south": "aces >= 2"}, "too rare.* must meet 'aces"),
    ],
)
def test_impossible_conditions_give_the_reason(options, reason):
    with pytest.raises(pb.InputError, match=reason):
        pb.deals(10, seed=1, **options)


def test_an_order_that_would_take_hours_is_refused_at_once(monkeypatch):
    rare = {"north": "hcp == 19", "south": "hcp == 19", "east": "hcp == 1"}
    assert len(pb.deals(10, seed=1, **rare)) == 10
    monkeypatch.setattr(dealer, "_PATIENCE", 500_000)
    with pytest.raises(pb.InputError, match="too rare to find 10,000,000 of"):
        pb.deals(10_000_000, seed=1, **rare)


def test_known_cards_may_be_listed():
    listed = {"N": ["SA", pb.Card.parse("HK")]}
    assert pb.deals(3, seed=1, known=listed) == pb.deals(3, seed=1, known={"N": "A.K.."})


@pytest.mark.parametrize("function", [pb.deals, pb.deal_array])
@pytest.mark.parametrize(
    ("count", "options", "reason"),
    [
        (-1, {}, "number of deals"),
        (2.5, {}, "number of deals"),
        (10**12, {}, "number of deals"),
        (1, {"seed": "x"}, "seed"),
        (1, {"west": "hpc > 3"}, "West's condition"),
        (1, {"west": "__import__('os')"}, "West's condition"),
        (1, {"west": len}, "not a condition"),
        (1, {"known": ["SA"]}, "map seats"),
        (1, {"known": {"N": 5}}, "cards"),
        (1, {"known": {"N": "SA", "north": "SK"}}, "twice"),
        (1, {"known": {"N": "SA", "E": "SA"}}, "SA is known to both North and East"),
        (1, {"fitting": "1NT 1C"}, "higher"),
        (1, {"vulnerable": True}, "vulnerability"),
    ],
)
def test_bad_arguments(function, count, options, reason):
    with pytest.raises(pb.InputError, match=reason):
        function(count, **options)


def test_a_known_hand_that_does_not_fit_is_named_with_its_call():
    hand = "A5.T2.T95.AJ6432"
    auction = pb.Auction.parse("E: P P 1NT P 2H P 2S AP")
    with pytest.raises(pb.InputError, match=rf"North's known hand {hand} would call \w+, not Pass"):
        pb.deals(1, fitting=auction, known={"N": hand})
    with pytest.raises(
        pb.InputError, match=r"KQxx.Jx.Axxx.xxx would call Pass, not 1NT, as dealer"
    ):
        pb.deals(1, fitting="1NT", known={"N": "KQxx.Jx.Axxx.xxx"})
    with pytest.raises(pb.InputError, match=r"North's known hand .* does not meet 'aces == 1'"):
        pb.deals(1, north="aces == 1", known={"N": hand})
    three = "N:- J92.Q8.QJ76.J932 K8765.A92.A2.876 T3.T7654.T43.AKT"
    with pytest.raises(pb.InputError, match=r"AQ4.KJ3.K985.Q54 would call 1NT, not Pass"):
        pb.deals(1, fitting="P", known=three)


def test_part_of_a_hand_that_never_fits_is_blamed_though_others_miss_more(monkeypatch):
    monkeypatch.setattr(dealer, "_PATIENCE", 300_000)
    with pytest.raises(pb.InputError, match=r"North, holding A\.A\.\., must meet 'aces == 1'"):
        pb.deals(
            1, seed=1, north="aces == 1", east="hcp == 14", west="hcp == 3", known={"N": "A.A.."}
        )


def test_x_is_any_small_card():
    hands = [
        deal["S"] for deal in pb.deals(300, seed=1, known={"S": "KQxx.Jx.Axxx.xxx", "W": "H9"})
    ]
    assert {(hand.hcp, hand.shape) for hand in hands} == {(10, (4, 2, 4, 3))}
    assert {str(hand).split(".")[1] for hand in hands} == {f"J{rank}" for rank in range(2, 9)}
    assert not any("T" in str(hand) for hand in hands)

    hands = [deal["S"] for deal in pb.deals(300, seed=1, known={"S": "Axxx..."})]
    assert min(sum(card.rank < pb.Rank.TEN for card in hand.holding("S")) for hand in hands) == 3
    assert max(hand.length("S") for hand in hands) > 5

    whole = "N:AQx.KJx.Kxxx.Qxx Jxx.Qx.QJxx.Jxxx Kxxxx.Axx.Ax.xxx xx.xxxxx.xxx.AKx"
    deals = pb.deals(20, seed=1, known=whole)
    assert {tuple(hand.hcp for hand in deal.hands) for deal in deals} == {(15, 7, 11, 7)}
    assert len(set(deals)) == 20


def test_a_hand_counts_as_conditions_do():
    condition = "balanced and losers == 7 and controls == 4 and quick_tricks == 2.5"
    for deal in pb.deals(20, seed=1, north=condition, south="not balanced"):
        hand = deal.north
        assert (hand.losers, hand.controls, hand.quick_tricks) == (7, 4, 2.5)
        assert (hand.is_balanced, deal.south.is_balanced) == (True, False)


def test_a_deal_still_fits_its_auction_when_it_is_rotated_and_written(tmp_path):
    (deal,) = pb.deals(1, seed=1, fitting="E: 1NT", vulnerable="EW")
    pb.write_boards(tmp_path / "a.pbn", [deal, deal.rotate()])
    dealt, turned = pb.read_boards(tmp_path / "a.pbn")
    assert (dealt.dealer, dealt.vulnerable) == (pb.Seat.EAST, pb.Vulnerability.EW)
    assert (turned.dealer, turned.vulnerable) == (pb.Seat.SOUTH, pb.Vulnerability.NS)
    assert turned.deal.south == deal.east
