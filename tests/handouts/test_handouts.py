"""Handouts show what was asked for, and nothing that was hidden."""

import re
from html.parser import HTMLParser
from pathlib import Path

import attrs
import pytest
from typer.testing import CliRunner

import pybridgecore as pb
from pybridgecore import formats
from pybridgecore.cli import app
from pybridgecore.formats import pbn

NORTH, SOUTH = "T62.J73.Q84.J952", "KQJ985.94.JT.T63"
EAST, WEST = "A74.AK5.K632.K84", "3.QT862.A975.AQ7"
BOARD = pb.Board(
    number=2,
    dealer="E",
    vulnerable="EW",
    deal=f"N:{NORTH} {EAST} {SOUTH} {WEST}",
    auction="1NT P 2D P 2H P 3NT P P P",
    played="H9 H2 HJ HA",
    claimed=12,
    tags={"Event": "Tuesday", "DoubleDummyTricks": "1511215112b8ccab8cca"},
    notes=[pb.Note("East has three aces"), pb.Note("5+ !H", call=2), pb.Note("wins", card=3)],
)


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.source, self.text, self.elements, self.attributes = source, "", set(), set()
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.elements.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def handout(tmp_path):
    def written(*boards, **options):
        pb.write_boards(tmp_path / "a.html", boards, **options)
        return Page((tmp_path / "a.html").read_text(encoding="utf-8"))

    return written


def test_a_plain_handout_has_the_whole_record(handout):
    text = handout(BOARD).text
    for part in ("Tuesday", "Board 2", "E-W vul.", "♥ Q 10 8 6 2", "3NT by E +3", "5+ ♥", "wins"):
        assert part in text
    assert not any(part in text for part in ("HCP", "Par ", "balanced"))


def test_suit_codes_become_symbols_except_in_words(handout):
    note = pb.Note(r"!SKQx, 4@h, \DA10. Yes!Clubs! ada@c.example")
    assert "♠KQx, 4♥, ♦A10. Yes!Clubs! ada@c.example" in handout(pb.Board(notes=[note])).text


def test_points_explanations_and_tricks(handout):
    text = handout(BOARD, points=True, system="sayc", tricks=True).text
    assert "17 HCP" in text
    assert pb.explain(BOARD.auction, vulnerable="EW", system="sayc")[2].text in text
    assert "Par NS -1430" in text


@pytest.mark.parametrize("hide", ["EW", "east, west", "e-w", pb.Side.EW, ["E", pb.Seat.WEST]])
def test_the_file_is_the_same_whatever_the_hidden_hands_hold(handout, hide):
    swapped = attrs.evolve(
        BOARD,
        deal=f"N:{NORTH} {WEST} {SOUTH} {EAST}",
        played="H9 H5 HJ HQ",
        claimed=9,
        notes=[pb.Note("West has three aces"), BOARD.notes[1]],
    )
    page = handout(BOARD, hide=hide, points=True, explain=True)
    assert page.source == handout(swapped, hide=hide, points=True, explain=True).source
    assert "♠ K Q J 9 8 5" in page.text
    assert "Lead: ♥9" in page.text


def test_the_hidden_tag_and_notes_can_be_overruled(handout):
    board = attrs.evolve(BOARD, tags={"Hidden": "NESW"})
    assert "♠ " not in handout(board).text
    assert "♠ A 7 4" in handout(board, hide="").text
    assert "three aces" in handout(board, notes=True).text
    assert "5+" not in handout(BOARD, notes=False).text


def test_users_text_stays_text(handout):
    def everywhere(text):
        tags = dict.fromkeys(("Event", "North", "Room", "StatedBoard"), text)
        return handout(attrs.evolve(BOARD, tags=tags, notes=[pb.Note(text), pb.Note(text, call=0)]))

    markup = '</title><img src="x"> &amp; {style}'
    page, plain = everywhere(markup + "\x1b\ud800"), everywhere("plain")
    assert page.text.count(markup) == 7
    assert (page.elements, page.attributes) == (plain.elements, plain.attributes)
    assert not {"src", "href"} & page.attributes


def test_boards_with_parts_missing(handout):
    boards = [
        pb.Board(),
        pb.Board(passed_out=True),
        pb.Board(auction="1S"),
        pb.Board(deal=BOARD.deal),
    ]
    assert handout(*boards, explain=True, points=True, hide="N").source.count("<section") == 4
    assert "section" not in handout().elements


@pytest.mark.parametrize(
    ("name", "boards", "options", "cause"),
    [
        ("a.pbn", [BOARD], {"hide": "EW"}, "for .html alone"),
        ("a.html", [BOARD], {"hide": "dummy"}, "is not a seat"),
        ("a.html", [BOARD], {"points": "no"}, "True or False"),
        ("a.html", [BOARD, "board"], {}, "record 2"),
    ],
)
def test_a_refusal_leaves_the_file_alone(tmp_path, name, boards, options, cause):
    (tmp_path / name).write_text("old")
    with pytest.raises(pb.InputError, match=cause):
        pb.write_boards(tmp_path / name, boards, **options)
    assert (tmp_path / name).read_text() == "old"


def test_the_command_writes_the_same_page(handout, tmp_path):
    source, target = str(tmp_path / "b.pbn"), tmp_path / "b.html"
    pb.write_boards(source, [BOARD])
    options = ["--hide", "W", "--points", "--explain", "--tricks", "--notes", "--title", "Week 1"]
    expected = handout(
        BOARD, hide="W", points=True, explain=True, tricks=True, notes=True, title="Week 1"
    )
    CliRunner().invoke(app, ["convert", source, str(target), *options])
    assert target.read_text(encoding="utf-8") == expected.source
    printed = CliRunner().invoke(app, ["convert", source, "--to", "html", *options])
    assert printed.output == expected.source
    assert "for a handout" in str(CliRunner().invoke(app, ["convert", source, *options]).exception)


def test_the_formats_package_still_writes_what_it_reads(tmp_path):
    formats.write_boards(tmp_path / "a.pbn", [BOARD])
    assert list(formats.read_boards(tmp_path / "a.pbn")) == [BOARD]


def test_no_comment_gives_away_a_hidden_hand(handout):
    text = (Path(__file__).parents[1] / "data" / "solution-in-a-comment.pbn").read_text()
    text = text.replace("1NT Pass 3NT AP\n[Play", "1NT Pass {East is 4-2-4-3.} 3NT AP\n[Play")
    boards = list(pb.read_boards(text))
    chat = "md|1SAQ4HKJT5DK5CA765,,,|mb|1N|an|15-17|nt|East holds the queen|mb|p|"
    pages = [handout(board, hide="EW").text for board in (*boards, *pb.read_boards(chat))]
    assert not [page for page in pages if re.search("Solution|Answer|Third|East (is|holds)", page)]
    assert ["15-17" in page for page in pages] == [False, False, True, True]
    assert "Answer" in handout(boards[1], notes=True).text
    for converted in pbn.loads(pbn.dumps(boards)):
        assert not re.search("Solution|East is", handout(converted).text)
