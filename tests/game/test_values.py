import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pybridgecore as pb

ENDING = "N:AQ.2.. 43.3.. 52.A.. K6.4.."
PARSED = [
    (pb.Seat, "N", ["n", " north "]),
    (pb.Side, "NS", ["n-s", "North-South", "S"]),
    (pb.Vulnerability, "None", ["love", "-", "none "]),
    (pb.Vulnerability, "All", ["both"]),
    (pb.Vulnerability, "EW", ["e/w"]),
    (pb.Suit, "H", ["♥", "♡", "♥\ufe0f", "hearts"]),
    (pb.Strain, "NT", ["n", "no trumps"]),
    (pb.Rank, "T", ["10", "ten"]),
    (pb.Card, "SA", ["♠A", "as", "A♠"]),
    (pb.Card, "HT", ["h10", "10♥"]),
    (pb.Call, "1NT", ["1n", "1 nt"]),
    (pb.Call, "Pass", ["p", "PASS"]),
    (pb.Call, "X", ["dbl", "x"]),
    (pb.Call, "XX", ["rdbl"]),
    (pb.Contract, "4SX by S", ["4♠x by south", "4SXS"]),
    (pb.Contract, "3NT by N", ["3NN", "3nt n"]),
    (pb.Auction, "N: 1NT Pass 2D", ["1NT-P-2D", "1n, p, 2♦", "1 NT (P) 2D!"]),
    (pb.Auction, "E: 1S Pass Pass Pass", ["e: 1s ap", "E:1S all pass"]),
    (pb.Auction, "N:", [""]),
    (
        pb.Hand,
        "AQT4..K9852.Q543",
        [
            "aq104.-.k9852.q543",
            "AQT4 - K9852 Q543",
            "♠ A Q 10 4 ♥ — ♦K9852 ♣3Q45",
            "SAQT4DK9852CQ543",
        ],
    ),
    (pb.Hand, "A.T..", ["SA H10", "AS, 10H", "SA 10H"]),
    (pb.Hand, "...", []),
    (pb.Deal, ENDING, ["s:52.A.. K6.4.. AQ.2.. 43.3..", ENDING[2:]]),
    (pb.Deal, "N:AQ.2.. - 52.A.. -", []),
]


@pytest.mark.parametrize(("kind", "text", "spellings"), PARSED)
def test_values_read_as_typed_and_round_trip(kind, text, spellings):
    value = kind.parse(text)
    assert str(value) == text
    assert [kind.parse(spelling) for spelling in spellings] == [value] * len(spellings)
    assert eval(repr(value), vars(pb)) == value
    assert {pickle.loads(pickle.dumps(value))} == {value}
    assert value != text


@pytest.mark.parametrize("kind", sorted({row[0] for row in PARSED}, key=str))
@given(junk=st.text("NESW:.- AKQT1079♠xp\x1b") | st.none() | st.integers() | st.booleans())
def test_junk_is_a_value_or_a_clear_error(kind, junk):
    try:
        outcome = kind.parse(junk)
    except pb.InputError as error:
        outcome = str(error)
    assert isinstance(outcome, kind) or outcome.isprintable()


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        (pb.Call, "9NT", "1C to 7NT"),
        (pb.Contract, "4S", "declarer"),
        (pb.Hand, "AA...", "SA twice"),
        (pb.Hand, "AKQJT98765432.A..", "14 cards"),
        (pb.Hand, "AK.Q.J", "dots"),
        (pb.Hand, "SAK QJH", "dots"),
        (pb.Auction, "1S - - 2H", "write P for a pass"),
        (pb.Hand, "AKy...", "not a rank"),
        (pb.Deal, "N:A... A... - -", "SA is held by North and East"),
        (pb.Deal, "N:AK... Q... - -", "North has 2, East has 1"),
        (pb.Auction, "P " * 10_000, "not an auction"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_name_the_cause(kind, text, cause):
    with pytest.raises(pb.ParseError, match=cause):
        kind.parse(text)


def test_a_seat_is_not_a_suit():
    assert len({pb.Seat.SOUTH, pb.Suit.SPADES, pb.Strain.SPADES, "S"}) == 4


def test_ranks_and_strains_compare_only_among_themselves():
    assert pb.Rank.ACE > pb.Rank.TEN >= pb.Rank.TEN
    assert max(pb.Strain) is pb.Strain.NOTRUMP
    with pytest.raises(TypeError):
        sorted([pb.Rank.ACE, pb.Suit.CLUBS])


def test_three_point_counts():
    hand = pb.Hand.parse("AQ7543.KJ932.8.2")
    assert (hand.hcp, hand.length_points, hand.shape) == (10, 13, (6, 5, 1, 1))
    assert [hand.support_points(trump) for trump in ("S", "D", "NT")] == [16, 13, 10]
    assert pb.Hand.parse("AQ7543.KJ932..82").support_points("H") == 16


def test_a_seed_gives_the_same_deal_in_every_release():
    assert str(pb.Deal.random(seed=7)) == (
        "N:KJ.872.AQJ94.Q93 T852.Q3.T862.K84 A94.T954.K.AJ765 Q763.AKJ6.753.T2"
    )
    assert pb.Deal.random() != pb.Deal.random()


def test_every_card_is_equally_likely_in_every_seat():
    deals = [pb.Deal.random(seed=seed) for seed in range(2000)]
    counts = Counter((seat, card) for deal in deals for seat in pb.Seat for card in deal[seat])
    chi_square = sum((count - 500) ** 2 / 500 for count in counts.values())
    assert len(counts) == 208
    assert 100 < chi_square < 220  # 153 degrees of freedom


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("AKQ2.K.Q2.J98765", (6, 4, 2.0, False)),
        ("AQ4.KQ3.K985.543", (7, 4, 3.0, True)),
        ("AQ754.J3.Q2.K543", (7, 3, 2.0, False)),
        ("...", (0, 0, 0.0, False)),
    ],
)
def test_a_hand_counts_its_losers_controls_and_quick_tricks(text, counts):
    hand = pb.Hand.parse(text)
    assert (hand.losers, hand.controls, hand.quick_tricks, hand.is_balanced) == counts


def test_rotating_moves_each_hand_clockwise():
    deal = pb.Deal.parse("N:AQ.2.. - 52.A.. K6.4..")
    assert deal.rotate() == pb.Deal.parse("E:AQ.2.. - 52.A.. K6.4..")
    assert deal.rotate(-1) == deal.rotate(3) == pb.Deal.parse("W:AQ.2.. - 52.A.. K6.4..")
    assert deal.rotate(4) == deal
    with pytest.raises(pb.InputError, match="whole number"):
        deal.rotate("S")


def test_an_auction_is_a_collection_of_calls_that_is_true_when_empty():
    auction = pb.Auction.parse("E: 1NT P 2C")
    assert (len(auction), tuple(auction)) == (3, auction.calls)
    assert "2c" in auction
    assert "2D" not in auction
    assert len(pb.Auction()) == 0
    assert pb.Auction()


def test_an_auction_made_of_another_keeps_its_dealer():
    auction = pb.Auction.parse("E: 1H P 2H")
    assert pb.Auction(auction) == pb.Auction(auction, dealer="E") == auction
    assert pb.Auction(auction.calls).dealer is pb.Seat.NORTH
    with pytest.raises(pb.InputError, match="starts with East, but the dealer is South"):
        pb.Auction(auction, dealer="S")
