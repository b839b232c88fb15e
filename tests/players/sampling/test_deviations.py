import numpy as np
import pytest

import pybridgecore as pb
from pybridgecore.bidding import SHAPES, cells_array, condition_filter, meaning_of
from pybridgecore.bidding.filters import call_cells
from pybridgecore.players.sampling import deviations
from pybridgecore.players.sampling.call_measures import (
    BY_DEVIATION,
    BY_HCP,
    BY_SHAPE,
    CALL_KINDS,
    reading_of,
)
from pybridgecore.players.sampling.from_calls import WHOSE, fitted_weights


@pytest.mark.parametrize(
    "text", ["balanced and 15 <= hcp <= 17", "hcp < 4 or hcp > 17 or spades >= 6 and hearts == 0"]
)
def test_a_miss_describes_the_nearest_hand_of_the_set(text):
    cells = cells_array(condition_filter(text).cells)
    found, (shapes, hcps) = deviations.from_set(cells, cells), np.nonzero(cells)
    lengths, checked = np.array(SHAPES), 0
    for shape, hcp in np.random.default_rng(1).integers(0, (len(SHAPES), 24), (300, 2)):
        cards = abs(lengths[shapes] - lengths[shape]).sum(axis=1) // 2
        distance = deviations.POINTS_PER_CARD * cards + abs(hcp - hcps)
        nearest = distance == distance.min()
        if cards[nearest].max() <= deviations.MOST_CARDS:
            points = np.minimum(abs(hcp - hcps), deviations.MOST_POINTS)
            expected = deviations.ONE_CARD * cards + deviations.TOO_STRONG * (hcp > hcps) + points
            assert found[shape, hcp] in expected[nearest]
            checked += 1
    assert checked > 150
    assert found.max() < deviations.CODES


def test_a_call_is_read_apart_from_the_seats_earlier_ones():
    made = meaning_of(pb.explain("1NT P 2C P 2S")[-1])
    possible, certain = map(cells_array, call_cells(made))
    weak_with_spades, flat = SHAPES.index((4, 3, 3, 3)), SHAPES.index((3, 3, 3, 4))
    assert certain[weak_with_spades, 5]
    assert not possible[flat, 16]


@pytest.mark.parametrize(
    ("auction", "kind"),
    [
        ("P", "first pass"),
        ("1S P", "silent pass"),
        ("3S", "high opening"),
        ("1NT P 2C", "artificial"),
        ("1S X", "double"),
        ("1NT", "notrump opening"),
        ("2C", "strong opening"),
        ("1S P 2S", "raise"),
        ("1S P 3S", "invitation"),
        ("1S P 3S P 4S", "acceptance"),
        ("1NT P 6NT", "slam"),
        ("1C 2S", "jump"),
        ("7C", "no agreement"),
    ],
)
def test_kinds_of_call(auction, kind):
    assert reading_of(meaning_of(pb.explain(auction)[-1])).kind == kind


def test_the_fitted_numbers_cover_every_kind_and_never_reward_a_miss():
    for whose in WHOSE:
        for kind in CALL_KINDS:
            numbers = fitted_weights().numbers[whose][kind]
            assert len(numbers) == len(BY_DEVIATION + BY_HCP + BY_SHAPE)
            assert max(numbers[: len(BY_DEVIATION)]) <= 0
