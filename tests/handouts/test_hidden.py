"""What a lesson hides stays hidden, however its file is typed or converted."""

import pytest

import pybridgecore as pb
from pybridgecore.formats import lin, pbn
from pybridgecore.game.notes import is_commentary
from tests.formats.other_programs import check_endplay_reads_lin, check_endplay_reads_pbn

DEAL = """[Board "1"]
[Dealer "S"]
[Vulnerable "None"]
[Deal "N:KJ.872.AQJ94.Q93 T852.Q3.T862.K84 AQ4.KJT5.K5.A765 9763.A964.73.JT2"]
"""
HIDDEN, RESULT = '[Hidden "EW"]\n', '[Declarer "S"]\n[Contract "3NT"]\n'


@pytest.fixture
def page(tmp_path):
    def written(boards, **options):
        pb.write_boards(tmp_path / "a.html", boards, **options)
        return (tmp_path / "a.html").read_text(encoding="utf-8")

    return written


def saved(boards):
    table = pb.Table(scoring="imps", level="easy", seed=1, boards=boards, start="record")
    table = pb.Table.from_dict(table.to_dict())
    table.play_match()
    return table.boards


@pytest.mark.parametrize(
    "calls",
    [
        "1NT =1= Pass\n{SECRET}",
        "1NT =1= Pass 3NT {SECRET} AP",
        "1NT =1= {SECRET} Pass",
        "1NT {SECRET} =1= Pass",
        "1NT {SECRET} =1= {SECRET} Pass {Alert: SECRET}",
    ],
)
def test_commentary_stays_commentary(calls, page):
    boards = pbn.loads(f'{DEAL}[Auction "S"]\n{calls}\n[Note "1:balanced"]')
    copies = pbn.dumps(boards), lin.dumps(boards), lin.handviewer_url(boards[0])
    for copy in (list(pb.read_boards(text)) for text in copies):
        assert copy[0].notes == boards[0].notes
        assert [*map(is_commentary, copy[0].notes)] == [*map(is_commentary, boards[0].notes)]
        assert "SECRET" not in page(copy, hide="EW")
        assert "balanced" in page(copy, hide="EW")
    assert "SECRET" not in page(saved(boards), hide="EW")
    assert "SECRET" in page(saved(boards))
    check_endplay_reads_pbn(boards)
    check_endplay_reads_lin(boards)


def test_a_solution_in_a_note_of_an_older_file(page):
    notes = '[Note "1:East has SECRET"]\n[Note "2:SECRET"]'
    text = f'{DEAL}{HIDDEN}[Auction "S"]\n1NT =1= P P P =2=\n{notes}'
    assert "SECRET" not in page(pbn.loads(text))


@pytest.mark.parametrize(
    "text",
    [
        f"{DEAL}{RESULT}\n{HIDDEN}",
        f"{DEAL}\n[Hidden EW]",
        f'{DEAL}[hidden "ew"]',
        f"{HIDDEN}\n{DEAL}\n{DEAL}",
        f'[Event "Leads"]\n{HIDDEN}\n{DEAL}\n{DEAL}',
        f"{DEAL}{RESULT}{HIDDEN}\n{RESULT}\n{RESULT}",
    ],
)
def test_the_hidden_tag_is_not_lost(text, page):
    boards = pbn.loads(text)
    assert page(boards) == page(boards, hide="EW") != page(boards, hide="")


def test_a_board_may_show_what_its_title_hides():
    boards = pbn.loads(f'{HIDDEN}\n{DEAL}[Hidden ""]\n\n{DEAL}')
    assert [board.tags["Hidden"] for board in boards] == ["", "EW"]


@pytest.mark.parametrize("name", ["Hiden", "Hide", "HiddenHands"])
@pytest.mark.parametrize("text", [DEAL + HIDDEN, f"{DEAL}\n{HIDDEN}", f"{HIDDEN}\n{DEAL}"])
def test_a_misspelt_hidden_tag_is_refused(name, text, page):
    with pytest.raises(pb.FormatError, match=f"line .: .*'{name}' is unknown: is it Hidden"):
        page(pbn.loads(text.replace("Hidden", name)))
