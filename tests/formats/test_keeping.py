"""What a PBN file has besides its boards is no board, and is written again."""

from pathlib import Path

import pytest

import pybridgecore as pb
from pybridgecore.formats import pbn
from tests.formats.test_reading import BID, HEAD, one

FILES = Path(__file__).parent.parent / "data" / "results"
TABLE = f'{HEAD}[ScoreTable "PairId_NS;Score_NS"]\n1 420\n'


def test_a_title_game_is_no_board():
    boards = list(pb.read_boards(FILES / "title-game-first.pbn"))
    assert [(each.number, each.tags) for each in boards] == [
        (number, {"Event": "Tuesday Pairs"}) for number in (1, 2)
    ]
    assert '[Date "2026.01.06"]\r\n{Two boards follow.}\r\n\r\n' in pbn.dumps(boards)


def test_a_title_game_speaks_for_the_session():
    totals = '[Event "Totals"]\n[TotalScoreTable "PairId;Names"]\n1 Ann\n'
    (board,) = pbn.loads(f'[Scoring "IMP"]\n[Deal ""]\n[Dealer "N"]\n\n{BID}\n{totals}')
    assert board.tags == {"Scoring": "IMP", "TotalScoreTable": "PairId;Names\n1 Ann"}


@pytest.mark.parametrize(
    "text",
    [
        *(f"%keep\n{HEAD}", f"%keep\n\n{HEAD}", f"{HEAD}%keep", f"{HEAD}\n%keep\n\n{HEAD}"),
        *(f"keep\n{HEAD}", f"{HEAD}keep", f"{BID}keep", f"{HEAD}\nso; {{keep}}", f"{HEAD}\n{{keep"),
        *(f"{TABLE}%keep\n2 50", f"{TABLE}\n%keep\n\n2 50", f"{TABLE}\n2 50 {{keep}}"),
        *(f"{TABLE}\nkeep\n\n2 50", f"{TABLE}\n2 50\n%keep\n{TABLE}", f"{TABLE}%keep\n{TABLE}"),
        *(f'{HEAD}\nkeep\n[Result "8"]', f'{HEAD}\n%keep\n[Result "8"]', f"[Table keep]\n\n{HEAD}"),
        *(f'{HEAD}[Site "a"][Site "keep"]', f'{HEAD}[Site "a"][Site "b"] {{keep}}'),
        *(f'[Site "keep"]\n\n{HEAD}', f'{HEAD}\n[Event "a"]\n{{keep}}', f'{HEAD}[Mine "A"]\nkeep'),
        f'[Event "a"]\n[MyTable "A;B"]\n1 2\n\n%keep\n\n3 4\n\n{HEAD}',
        f'{HEAD}\n[Event "a"]\n%keep\n\n[Event "b"]\n\n{HEAD}',
        f'{BID}[Play "E"]\nS2 S4 SA S3 *\nkeep',
        f"{HEAD}%keep\t\ud800",
    ],
)
def test_nothing_is_lost_or_doubled(text):
    boards = pbn.loads(text)
    written = pbn.dumps(boards)
    assert written.count("keep") == 1
    assert pbn.loads(written) == boards
    assert pbn.dumps(pbn.loads(written)) == written


def test_the_files_own_heading_is_replaced_and_the_rest_outlives_a_fault():
    text = (
        f'% PBN 1.0\n%Content-type: text/x-pbn; charset=ISO-8859-1\n%Mine\n[Dealer "Q"]\n\n{HEAD}'
    )
    written = pbn.dumps(pbn.loads(text, on_error=lambda error: None))
    assert [line for line in written.split("\r\n") if line.startswith("%")] == [
        *("% PBN 2.1", "%Content-type: text/x-pbn; charset=UTF-8", "%Mine")
    ]


def test_a_value_set_in_a_title_does_not_reach_another_files_boards():
    boards = [*pbn.loads(f'[Room "##Open"]\n\n{HEAD}'), one(BID)]
    assert pbn.loads(pbn.dumps(boards)) == boards


@pytest.mark.parametrize("calls", ["1H =1 Pass 2H AP", "1H=1\nPass 2H AP"])
def test_a_note_mark_left_unclosed(calls):
    board = one(f'{HEAD}[Auction "N"]\n{calls}\n[Note "1:five"]')
    assert board.notes == (pb.Note("five", call=0),)


@pytest.mark.parametrize(
    ("name", "kind"), [("usebio-results.xml", "USEBIO"), ("one-board.rbn", "RBN")]
)
def test_a_format_of_results_is_named(name, kind):
    whole = (FILES / name).read_text()
    for text in (whole, whole.partition("\n")[2]):
        with pytest.raises(pb.FormatError, match=kind):
            pbn.loads(text)
