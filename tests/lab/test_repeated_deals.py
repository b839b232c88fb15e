"""One deal is one board."""

from functools import partial

import attrs
import pytest

import pybridgecore as pb
from pybridgecore import lab
from tests.lab.players import TINY, Opener

match = partial(lab.match, Opener("1NT", 12), Opener("2S", 13), seed=1, workers=1)
DEALS = [pb.Deal.random(seed=seed) for seed in range(3)]
NUMBERED = [pb.Board.numbered(number, deal) for number, deal in enumerate(DEALS, 1)]


def turned(board):
    deal = board.deal
    sides = {"NS": "EW", "EW": "NS"}.get(str(board.vulnerable), board.vulnerable)
    moved = pb.Deal(deal.west, deal.north, deal.east, deal.south)
    return attrs.evolve(board, deal=moved, dealer=board.dealer.lho, vulnerable=sides)


@pytest.mark.parametrize(
    "records",
    [
        [board for board in NUMBERED for _ in range(3)],
        NUMBERED * 3,
        [attrs.evolve(board, number=None) for board in NUMBERED for _ in range(3)],
        [pb.Board(deal=deal) for deal in DEALS for _ in range(3)],
        [*NUMBERED, *(pb.Board(number=4 + at, deal=deal) for at, deal in enumerate(DEALS))],
        [*NUMBERED, pb.Board(number=1, contract="3NT by S", claimed=9)],
        [*NUMBERED, *map(turned, NUMBERED)],
    ],
    ids=["by board", "by table", "unnumbered", "bare", "renumbered", "no cards", "rotated"],
)
def test_a_file_of_results_gives_the_match_of_its_deals(records, tmp_path):
    pb.write_boards(tmp_path / "club.pbn", records)
    assert match(boards=tmp_path / "club.pbn") == match(boards=records) == match(boards=DEALS)


def test_so_do_deals_and_data_sets(tmp_path):
    assert match(boards=DEALS * 2) == match(boards=lab.Dataset.of(NUMBERED * 2))
    expected = match(boards=DEALS)
    assert match(boards=lab.Dataset.of([*NUMBERED, *map(turned, NUMBERED)])) == expected
    assert match(boards=lab.Dataset.of(DEALS).deals[[0, 0, 1, 0, 2]]) == expected
    options = {"bidder": TINY, "tricks": False, "workers": 1}
    assert len(lab.dataset(tmp_path / "a.npz", boards=NUMBERED * 2, **options)) == 3


def test_another_vulnerability_makes_another_board_unless_one_is_fixed():
    boards = [attrs.evolve(NUMBERED[0], vulnerable=sides) for sides in pb.Vulnerability]
    assert len(match(boards=boards).boards) == len(match(boards=lab.Dataset.of(boards)).boards) == 4
    assert len(match(boards=boards, vulnerable="All").boards) == 1
