"""Conditions on several hands. test_uniformity.py checks that their deals are equally likely."""

import numpy as np
import pytest

import pybridgecore as pb
from pybridgecore.bidding import condition_filter
from pybridgecore.bidding.handsets.cells import SHAPE_INDEX, all_cells, cells_array
from pybridgecore.dealing import dealer, meeting, order_of
from pybridgecore.dealing.outlook import Outlook

DEALS = pb.deals(1500, seed=1)
BITS = np.array([[hand.bits for hand in deal.hands] for deal in DEALS])
HCP = np.array([[hand.hcp for hand in deal.hands] for deal in DEALS])
SHAPES = np.array([[SHAPE_INDEX[tuple(map(h.length, "SHDC"))] for h in d.hands] for d in DEALS])


def order(text):
    return order_of(script=text) if text.startswith("condition") else order_of(where=text)


def meets(text):
    return meeting(order(text), BITS)


@pytest.mark.parametrize(
    "test",
    [
        "{}hcp(spades) + {}points >= 14",
        "{}balanced or {}shape('5=4=x=x')",
        "{}support(hearts) > 10 and not {}stopper(clubs)",
        "{}losers + {}controls in (9, 11)",
        "{}quick_tricks >= 1.5 and {}key_cards(diamonds) < 2",
        "({}tens if {}longest(spades) else {}second_length) == 3",
        "min({}spades, {}hearts) * 3 >= {}hcp / 2",
        "{}hcp >= nt_min",
    ],
)
def test_a_seats_words_mean_what_they_do_of_one_hand(test):
    alone = condition_filter(test.replace("{}", ""))
    expected = [alone.holds(deal.west.bits) for deal in DEALS]
    assert 0 < sum(expected) < len(DEALS)
    assert meets(test.replace("{}", "west.")).tolist() == expected


@pytest.mark.parametrize(
    "text", ["east.has('SK H2')", "E.has(SK, H2)", "EAST.has('♠K') and '2h' in E"]
)
def test_ways_to_name_cards(text):
    assert meets(text).tolist() == ["SK" in deal.east and "H2" in deal.east for deal in DEALS]
    assert (meets("SK not in east") != meets("east.has(SK)")).all()


@pytest.mark.parametrize(
    "text",
    [
        "n.points + s.support(spades) >= 24 and n.spades + s.spades >= 8",
        "n.hcp + s.hcp <= 15 or e.hcp - 2 * w.hcp > 3 or n.hcp + e.hcp == 20",
        "min(n.clubs + s.clubs, e.hearts - w.hearts + 6) >= 7 and not e.balanced",
        "max(n.hcp, s.hcp + e.spades) < 13",
        "n.aces + s.aces - e.has(SA) + w.hcp(hearts) >= 7",
        "n.losers + s.losers <= 13 and (e.hcp > 9) + (w.hcp > 9) == 1",
        "not n.has(S2) and n.spades + e.spades + s.spades >= 12",
        "n.cccc + s.quality(hearts) - e.cccc > 9",
        "condition controls(north) > 6 or c13(north) < 3 or top4(east) - 1 == 0",
        "condition hcp(north) * spades(south) / 3 % 7 > hcp(south) - rnd(4)",
        "condition (shape(north, any 5xxx) ? hcp(north) : top2(west, clubs) * 9) > 15",
    ],
)
def test_the_outlook_never_rules_out_a_deal_that_meets_the_condition(text):
    met, allowed = meets(text), np.array([cells_array(all_cells())] * 4)
    assert met.any()
    for seen, group in [([0], [0]), ([0, 2], [0, 2]), ([1, 3], [1]), ([3, 0], [3, 0])]:
        shapes = {seat: SHAPES[:, seat] for seat in seen}
        least, most = Outlook(allowed, [0] * 4, shapes, group).span(order(text).where.test)
        total = HCP[:, group].sum(axis=1)
        assert ((least <= total) & (total <= most))[met].all()


def test_rare_totals_fits_and_cards_are_dealt_outright(monkeypatch):
    monkeypatch.setattr(dealer, "_PATIENCE", 0)
    monkeypatch.setattr(dealer, "_PATIENCE_PER_DEAL", 0)
    where = "e.hcp + w.hcp == 40 and e.clubs + w.clubs == 13 and e.has('C2 C3 C4 C5 C6 H2')"
    for deal in pb.deals(300, seed=1, where=where):
        assert deal.east.hcp + deal.west.hcp == 40
        assert deal.east.length("C") + deal.west.length("C") == 13
        assert "C6" in deal.east


def test_it_combines_with_conditions_and_an_auction():
    where = "north.hearts + south.hearts >= 9 and west.has('HK')"
    for deal in pb.deals(20, seed=1, where=where, east="hcp <= 6", fitting="1NT P 2D"):
        assert deal.north.length("H") + deal.south.length("H") >= 9
        assert "HK" in deal.west
        assert deal.east.hcp <= 6
        assert pb.bid_deal(deal).calls[:3] == pb.Auction.parse("1NT P 2D").calls


def test_each_seat_has_its_sides_parameters():
    weak = pb.System.load("standard").with_params(nt_min=12, nt_max=14)
    where = "north.hcp == nt_min and east.hcp == east.nt_min"
    (deal,) = pb.deals(1, seed=1, where=where, system={"NS": "standard", "EW": weak})
    assert (deal.north.hcp, deal.east.hcp) == (15, 12)


@pytest.mark.parametrize(
    "options",
    [
        {"where": "north.hcp + south.hcp > 40"},
        {"where": "north.spades + east.spades + west.spades >= 14"},
        {"where": "north.aces + south.aces >= 5"},
        {"where": "north.has('SK') and south.has('SK')"},
        {"where": "east.has('SK') or west.has('SK')", "known": {"N": "SK"}},
        {"where": "north.has('C2')", "known": {"N": "AKQJT98765432..."}},
        {"where": "north.hcp + south.hcp >= 25", "east": "hcp >= 16"},
        {"where": "north.hcp + south.hcp <= 10", "fitting": "1NT"},
        {"where": "n.hcp + s.hcp >= 25 and e.hcp + w.hcp >= 16"},
    ],
)
def test_the_impossible_is_refused_without_dealing(options):
    with pytest.raises(pb.InputError, match=r"no deal is possible: .* does not allow"):
        pb.deals(1, **options)


def test_a_seats_own_condition_points_to_where():
    with pytest.raises(pb.ParseError, match="belong in where"):
        pb.deals(1, north="hcp + south.hcp >= 25")


def test_what_is_too_rare_is_named(monkeypatch):
    monkeypatch.setattr(dealer, "_PATIENCE", 3000)
    with pytest.raises(pb.InputError, match=r"too rare.*the deal must meet 'north\.aces"):
        pb.deals(1, seed=1, where="north.aces >= 3 and south.aces >= 2", east="hcp >= 10")


@pytest.mark.parametrize(
    ("where", "reason"),
    [
        ("hcp >= 12", r"north\.hcp"),
        ("hcp(north) >= 12", r"north\.hcp"),
        ("nort.hcp >= 12", "did you mean 'north'"),
        ("north.hpc >= 12", "did you mean 'hcp'"),
        ("north.hcp + south.hcp", "is a number"),
        ("north.has('SX')", "not a card"),
        ("north.has", "takes cards"),
        ("partner.hcp > 3", "about an auction"),
        ("north.hcp.real > 3", "not a name"),
        ("north.hcp > 3 && south.hcp > 3", "cannot read"),
        (len, "not a condition"),
    ],
)
def test_a_faulty_condition_is_explained(where, reason):
    with pytest.raises(pb.ParseError, match=reason):
        pb.deals(1, where=where)


POINTS = """short(x) = max(0, 3 - x) - (x < 3 and hcp(x) > 0)
total = hcp + short(S) + short(H) +
    short(D) + short(C)
"""


def total_points(hand):
    suits = [ranks for ranks in str(hand).split(".") if len(ranks) < 3]
    return hand.hcp + sum(3 - len(ranks) - bool(set(ranks) & set("AKQJ")) for ranks in suits)


def test_names_stand_for_one_hands_words_or_the_deals():
    text = POINTS + "game = north.total + south.total >= 26; game\n and west.total < 9"
    points = np.array([[*map(total_points, deal.hands)] for deal in DEALS])
    assert (meets(text) == (points[:, 0] + points[:, 2] >= 26) & (points[:, 3] < 9)).all()


def test_a_seats_own_condition_has_the_same_words():
    written_out = " + ".join(f"max(0, 3 - {x}) - ({x} < 3 and hcp({x}) > 0)" for x in "SHDC")
    options = {"north": f"hcp + {written_out} == 19", "east": POINTS + "total == 4 and has(C2)"}
    for deal in pb.deals(20, seed=1, **options):
        assert (total_points(deal.north), total_points(deal.east)) == (19, 4)
        assert "C2" in deal.east


def test_a_name_leaves_the_systems_own_meaning_alone():
    assert (meets("nt_min = 3; n.hcp > nt_min") == (HCP[:, 0] > 3)).all()
    assert (meets("opening_points = 30; n.opening_values") == meets("n.opening_values")).all()


def test_the_four_cs_count():
    deal = pb.Deal.parse("N:AQT432.K.Q2.J987 KJ9.AQJT9.AK.654 8765.8765.8765.A .432.JT943.KQT32")
    # North: suits of 4.2, 0.3, 0.4 and 0.6; honours of 4.25, 0.5 and 0.25; shortness of 3, less 1.
    where = "n.cccc == 12.5 and n.quality(spades) == 4.2 and e.quality(hearts) == 4.25"
    assert pb.deals(1, known=deal, where=where) == [deal]


@pytest.mark.parametrize(
    ("where", "reason"),
    [
        ("a = a + 1; north.a > 1", "refer to themselves"),
        ("hcp = 3; n.hcp > 1", "already has a meaning"),
        ("a = 1; a = 2; n.hcp > a", "already has a meaning"),
        ("a = 1; n.hcp > a; s.hcp > a", "only the last line"),
        ("a = hcp; a > 3", r"north\.hcp"),
        ("a = n.hcp", "write =="),
        ("tricks(NT) > 8", r"north\.tricks"),
        ("a0 = n.hcp;" + "".join(f"a{n + 1} = a{n} + a{n};" for n in range(60)) + "a60", "limit"),
    ],
)
def test_a_faulty_name_is_explained(where, reason):
    with pytest.raises(pb.ParseError, match=reason):
        pb.deals(1, where=where)


def test_a_seed_gives_the_deals_that_checkpoints_were_saved_with():
    where = "n.losers + s.losers <= 13 and max(e.spades + w.spades, e.hcp / 2) >= 8"
    saved = "N:AT2..AQJT43.AJ32 KJ953.975.K8.T94 Q4.QT83.965.KQ76 876.AKJ642.72.85"
    assert str(pb.deals(300, seed=1, where=where)[-1]) == saved
