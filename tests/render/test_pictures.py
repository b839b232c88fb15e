from xml.etree import ElementTree

import pytest

import pybridgecore as pb
from pybridgecore import scoring

HOSTILE = "<script>&\x1b[2J"
BOARD = pb.Board(
    deal=pb.Deal.random(seed=7),
    auction="S: 1C P 3NT AP",
    played="S2 S4",
    tags={"North": HOSTILE},
    notes=[pb.Note(HOSTILE, call=0, alert=True)],
)


def test_an_auction_starts_in_its_dealers_column():
    assert pb.Auction.parse("S: 1NT X 2H").diagram().splitlines() == [
        "West  North  East  South",
        "                   1NT",
        "X     2♥     ?",
    ]


def test_a_rubber_has_a_line_under_premiums_and_under_each_game():
    sheet = scoring.Rubber().after("4S by S", 11).after("2H by E", 8)
    rows = [line.split()[0][:3] for line in sheet.diagram().splitlines()[2:]]
    assert rows == ["───", "30", "───", "120", "───", "60", "───", "150"]


def test_users_text_stays_text():
    assert "\x1b" not in BOARD.diagram() + BOARD._repr_html_()
    assert BOARD.diagram().count(r"<script>&\x1b[2J") == 2
    assert BOARD._repr_html_().count("&lt;script&gt;&amp;") == 2


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (BOARD, "3NT by N"),
        (pb.Board(), "North"),
        (BOARD.deal["N"], "A Q J 9 4"),
        (pb.Deal.parse("N:AT... - - -"), "A 10"),
        (pb.Position(BOARD.deal, strain="S", leader="E", played="S2"), "E: ♠2"),
        (scoring.Chicago(), "Total"),
        (scoring.Rubber().after("4S by S", 10).abandon(), "unfinished"),
    ],
)
def test_html_is_well_formed_and_says_what_the_text_says(value, shown):
    page = ElementTree.fromstring(value._repr_html_().replace("<br>", "\n"))
    assert shown in "".join(page.itertext())
    assert shown in value.diagram()
