"""The dealer against exact counts, and against shuffling and rejecting."""

from collections import Counter
from itertools import combinations
from math import comb

import numpy as np
import pytest

import pybridgecore as pb
from pybridgecore.dealing import dealer

SCRIPT = """
    major = spades(north) > hearts(north) ? spades(north) : hearts(north)
    fit = spades(north) + spades(south) > 7 or hearts(north) + hearts(south) > 7
    major > 4 and fit and controls(north) > 2 and hcp(north) + hcp(south) > 19
    and (hascard(west, 2C) or hcp(east) * spades(east) % 3)
"""


def by_card(deals):
    """The same array with each card's holders side by side, where numpy adds them far sooner."""
    return np.asfortranarray(deals)


def hcp(deals, seat):
    return (deals[:, :, 9:] == seat).sum(axis=1) @ [1, 2, 3, 4]


def lengths(deals, seat):
    return (deals == seat).sum(axis=2)


def balanced(deals, seat):
    return (lengths(deals, seat) ** 2).sum(axis=1) <= 47


@pytest.fixture(scope="module")
def shuffled():
    packs = np.tile(np.arange(52, dtype=np.uint8) % 4, (250_000, 1))
    return by_card(np.random.default_rng(1).permuted(packs, axis=1).reshape(-1, 4, 13))


@pytest.fixture(scope="module")
def shuffled_features(shuffled):
    return dict(features(shuffled))


def is_plausible(statistic, freedom):
    """Whether chi-square is under its 99.99th percentile (Wilson and Hilferty's form)."""
    spread = 2 / (9 * freedom)
    return statistic < freedom * (1 - spread + 3.72 * spread**0.5) ** 3


def alike(one, other):
    """A chi-square test that two samples of whole numbers have one distribution."""
    size = max(one.max(), other.max()) + 1
    table = np.array([np.bincount(sample, minlength=size) for sample in (one, other)])
    rare = table.sum(axis=0) < 40
    table = np.column_stack([table[:, ~rare], table[:, rare].sum(axis=1)])
    table = table[:, table.sum(axis=0) > 0]
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    return is_plausible(((table - expected) ** 2 / expected).sum(), max(table.shape[1] - 1, 1))


def meets_the_script(deals):
    north, east, south = (lengths(deals, seat) for seat in range(3))
    return (
        (north[:, 2:].max(axis=1) > 4)
        & ((north + south)[:, 2:].max(axis=1) > 7)
        & ((deals[:, :, 11:] == 0).sum(axis=1) @ [1, 2] > 2)
        & (hcp(deals, 0) + hcp(deals, 2) > 19)
        & ((deals[:, 0, 0] == 3) | (hcp(deals, 1) * east[:, 3] % 3 > 0))
    )


def features(deals):
    for seat in range(4):
        yield f"HCP of {seat}", hcp(deals, seat)
        yield f"shape of {seat}", lengths(deals, seat) @ [14**3, 14**2, 14, 1]
        yield f"spade honours of {seat}", (deals[:, 3, 9:] == seat) @ [1, 2, 4, 8]
    for suit in range(4):
        for rank in (0, 8, 9, 12):
            yield f"holder of {suit} {rank}", deals[:, suit, rank].astype(int)


@pytest.mark.parametrize(
    ("options", "keep"),
    [
        ({}, lambda d: np.arange(len(d)) < 40_000),
        (
            {"north": "15 <= hcp <= 17 and balanced"},
            lambda d: (hcp(d, 0) >= 15) & (hcp(d, 0) <= 17) & balanced(d, 0),
        ),
        (
            {"east": "spades >= 5 or hcp >= 16", "south": "hcp >= 11", "west": "spades <= 2"},
            lambda d: (
                ((lengths(d, 1)[:, 3] >= 5) | (hcp(d, 1) >= 16))
                & (hcp(d, 2) >= 11)
                & (lengths(d, 3)[:, 3] <= 2)
            ),
        ),
        (
            {"known": {"N": "A2...", "W": "K..."}, "north": "hcp <= 12", "west": "hearts >= 3"},
            lambda d: (
                (d[:, 3, [12, 0, 11]] == [0, 0, 3]).all(axis=1)
                & (hcp(d, 0) <= 12)
                & (lengths(d, 3)[:, 2] >= 3)
            ),
        ),
        (
            {"west": "aces == 2 and hcp <= 13"},
            lambda d: ((d[:, :, 12] == 3).sum(axis=1) == 2) & (hcp(d, 3) <= 13),
        ),
        (
            {"where": "north.hcp + south.hcp >= 25 and north.spades + south.spades >= 8"},
            lambda d: (hcp(d, 0) + hcp(d, 2) >= 25) & (lengths(d, 0) + lengths(d, 2) >= 8)[:, 3],
        ),
        (
            {"where": "e.hcp + w.hcp >= 30 - max(e.spades + w.spades, e.hearts + w.hearts)"},
            lambda d: hcp(d, 1) + hcp(d, 3) >= 30 - (lengths(d, 1) + lengths(d, 3))[:, 2:].max(1),
        ),
        (
            {"east": "hcp >= 15", "where": "north.hearts + south.hearts >= 8"},
            lambda d: (hcp(d, 1) >= 15) & (lengths(d, 0) + lengths(d, 2) >= 8)[:, 2],
        ),
        (
            {"known": {"S": "S2"}, "where": "west.has('SK') and south.hcp + west.hcp <= 21"},
            lambda d: (d[:, 3, [0, 11]] == [2, 3]).all(axis=1) & (hcp(d, 2) + hcp(d, 3) <= 21),
        ),
        (
            {"where": "(east.has('SK') or west.has('SK')) and north.hcp > south.hcp + 3"},
            lambda d: (d[:, 3, 11] % 2 == 1) & (hcp(d, 0) > hcp(d, 2) + 3),
        ),
        ({"script": SCRIPT}, meets_the_script),
    ],
    ids=[
        *("free", "notrump", "three seats", "known cards", "aces"),
        *("points and fit", "points by fit", "fit against strength", "opponents", "either has"),
        "script",
    ],
)
def test_matches_plain_rejection(shuffled, shuffled_features, options, keep, monkeypatch):
    # So that a script's deals come from both of its plans.
    monkeypatch.setattr(dealer, "_TRIES_BEFORE_PAIRS", 20_000)
    dealt, kept = by_card(pb.deal_array(15_000, seed=2, **options)), np.flatnonzero(keep(shuffled))
    assert keep(dealt).all()
    plain = {name: every[kept] for name, every in shuffled_features.items()}
    assert [name for name, ours in features(dealt) if not alike(ours, plain[name])] == []


def test_the_comparison_notices_a_small_bias(shuffled):
    fair = hcp(shuffled[:30_000], 0)
    biased = hcp(shuffled[30_000:], 0)
    biased = biased[(biased != 10) | (np.arange(len(biased)) % 5 > 0)]
    assert not alike(fair, biased)


@pytest.mark.parametrize(
    ("options", "keep"),
    [
        ({"north": "hcp >= 12"}, lambda north, east: north.hcp >= 12),
        ({"where": "north.hcp + east.hcp == 25"}, lambda north, east: north.hcp + east.hcp == 25),
        (
            {"script": "hascard(north, 2C) ? hcp(east) % 2 : top2(north, clubs) == 1"},
            lambda north, east: (
                east.hcp % 2 if "C2" in north else ("CA" in north) != ("CK" in north)
            ),
        ),
    ],
)
def test_every_deal_of_a_small_space_is_equally_likely(options, keep):
    known = {
        "N": "AQ32.K32.432.3",
        "E": "K54.AQ54.765.",
        "S": "876.876.AKQ.765",
        "W": "JT9.JT9.JT98.T98",
    }
    hands = {seat: pb.Hand.parse(text) for seat, text in known.items()}
    free = list(pb.Hand.parse("...AKQJ42"))
    pairs = (
        (pb.Hand([*hands["N"], *north]), pb.Hand([*hands["E"], *east]))
        for north in combinations(free, 2)
        for east in combinations(set(free) - set(north), 3)
    )
    expected = {pair for pair in pairs if keep(*pair)}
    seen = Counter(
        (deal.north, deal.east) for deal in pb.deals(8000, seed=3, known=known, **options)
    )
    assert set(seen) == expected
    each = 8000 / len(expected)
    assert is_plausible(sum((n - each) ** 2 / each for n in seen.values()), len(expected) - 1)


def test_auctions_with_a_suit_variable_come_in_their_natural_mix(shuffled):
    def raised(deals):
        starts = (" ".join(map(str, each.calls[:3])) for each in pb.bid_deals(deals))
        return np.array([{"1H Pass 2H": 1, "1S Pass 2S": 2}.get(start, 0) for start in starts])

    dealt = pb.deal_array(1500, seed=1, fitting="1M P 2M")
    plain = shuffled[(lengths(shuffled, 0)[:, 2:].max(axis=1) > 4) & (hcp(shuffled, 0) > 9)]
    ours, theirs = raised(dealt), raised(plain := np.ascontiguousarray(plain[:20_000]))
    assert ours.all()
    assert alike(ours, theirs[theirs > 0])
    assert alike(hcp(np.asarray(dealt), 2), hcp(plain[theirs > 0], 2))


def test_rare_shapes_come_in_their_exact_proportions():
    spades = lengths(pb.deal_array(50_000, seed=4, south="spades >= 10"), 2)[:, 3]
    hands = np.array([comb(13, n) * comb(39, 13 - n) for n in (10, 11)])
    expected = hands / hands.sum() * (spades <= 11).sum()
    assert is_plausible(((np.bincount(spades)[10:12] - expected) ** 2 / expected).sum(), 1)
