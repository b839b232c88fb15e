"""One slip in a results file gives the clean file's result, or is pointed out at its line."""

import pytest

import pybridgecore as pb
from pybridgecore.formats import pbn
from tests.scoring.sessions.test_results_files import CLEAN, FILES, TOTALS, scored, totals

MATCH = (FILES / "rotated-replay-match.pbn").read_text()
RECORDS = [record + "\n" for record in MATCH.strip().split("\n\n")]


def edited(place, old, new):
    assert old in RECORDS[place]
    return "\n".join([*RECORDS[:place], RECORDS[place].replace(old, new), *RECORDS[place + 1 :]])


@pytest.mark.parametrize("last", ["", '[Room "Open"]\n', '[Auction "N"]\n'])
def test_a_blank_line_anywhere_in_a_record_changes_nothing(last):
    text = "\n".join(record + last for record in RECORDS)
    lines, boards = text.split("\n"), pbn.loads(text)
    for place in range(len(lines)):
        assert pbn.loads("\n".join([*lines[:place], "", *lines[place:]])) == boards, place
    assert pbn.loads("\n\n".join(lines)) == boards


def test_a_double_spaced_file():
    (match,) = scored(MATCH.replace("\n", "\n\n"), scoring="imps").matches
    assert (match.imps, match.boards) == ((15, 0), 2)
    assert totals(scored(CLEAN.replace("\n", "\n\n"))) == TOTALS


def test_a_heading_joins_no_record():
    assert pbn.loads('\n[Section "B"]\n\n'.join(RECORDS)) == pbn.loads(MATCH)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("3 4 4S", '[Note "1:late play"]\n3 4 4S', "'3 4 4S N 11' looks like a result"),
        ("3 4 4S", '[Site "Oslo"]\n3 4 4S', "'3 4 4S N 11' looks like a result"),
        ("3 4 4S", "\n[Section B]\n3 4 4S", "'3 4 4S N 11' looks like a result"),
        ("5 2 A+", '\n[Section "B"]\n5 2 A+', "'5 2 A. A-' looks like a result"),
        ("ScoreTable", "Scores", "'1 2 4S N 10' looks like a result"),
        ("ScoreTable", "ResultTable", "'1 2 4S N 10' looks like a result"),
        (CLEAN.split("\n")[2], "", "'1 2 4S N 10' looks like a result"),
        ("10\n3 4 4S N 11", "10 {late\n3 4 4S N 11 {ruling}", "'3 4 4S N 11' looks like a result"),
        ("PairId_NS;PairId_EW;C", "NS;EW;C", "board 1: its results name no NS pairs"),
        ("PairId_EW;S", "Them;S", "board 2: its results name no EW pairs"),
        ("PairId_NS;PairId_EW", "NS;EW", "board 1: its results name no NS pairs"),
        ("PairId_NS;PairId_EW", "PairNumber_NS;PairNumber_EW", "name no NS pairs"),
        ("PairId_NS;PairId_EW;C", "PairNo_NS;PairNo_EW;C", "PairId_NS"),
    ],
)
def test_a_row_never_vanishes(old, new, cause):
    text = CLEAN.replace(old, new)
    for each in (text, pbn.dumps(pbn.loads(text))):
        with pytest.raises(pb.FormatError, match=cause) as caught:
            scored(each)
        assert caught.value.line


@pytest.mark.parametrize(
    "remark",
    [
        *("{Par 4S N 420}", "{4S N 420}", "{N 7 7 8 9 10\n10 12 8 10}", "%Margins 1000,1000"),
        *("{20 pairs played in 2020}", '[TotalScoreTable "Rank;PairId;Score"]\n1 6 60'),
    ],
)
def test_other_figures_are_no_rows(remark):
    assert totals(scored(f"{CLEAN}{remark}")) == TOTALS
    assert totals(scored(f'[Event "Pairs"]\n{remark}\n\n{CLEAN}')) == TOTALS


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("\n".join([RECORDS[0], *RECORDS]), 15, "there twice"),
        ("\n".join([*RECORDS, RECORDS[1]]), 57, "there twice"),
        (edited(0, '[Result "8"]', '[Tricks "8"]'), 1, "'Tricks' is unknown"),
        (edited(0, '[Declarer "S"]\n', ""), 1, "'2H' has no Declarer"),
        (edited(1, '"None"', '"All"'), 15, "like board 1 at line 1"),
        (edited(1, '[Dealer "E"]', '[Dealer "S"]'), 15, "like board 1 at line 1"),
        (edited(1, '[Board "1"]\n', ""), 15, "like board 1 at line 1"),
        (edited(1, "K62 T762.93.KQ9.J974", "K64 T762.93.KQ9.J972"), 15, "like board 1 at line 1"),
        (f'{CLEAN}\n[Vulnerable "NS"][Contract "Pass"]', 15, "no Board or Deal"),
    ],
    ids=range(9),
)
def test_a_slip_in_a_record_is_refused_at_its_line(text, line, cause):
    with pytest.raises(pb.FormatError, match=cause) as caught:
        scored(text, scoring="imps")
    assert caught.value.line == line


def table(north, south, tricks):
    tags = {"North": north, "South": south}
    return pb.Board(number=1, contract="4S by N", claimed=tricks, tags=tags)


@pytest.mark.parametrize(
    ("text", "slips"),
    [
        (edited(0, '[Result "8"]\n', ""), ["at line 1, 2H by S has no result"]),
        (edited(0, '[Contract "2H"]\n', ""), ["at line 1, the result '8' has no contract"]),
        (edited(1, '[Board "1"]', '[Board "7"]'), ["line 15: board 7: its result is compared"]),
        (pbn.dumps([table("Al", "Bo", 9), table("Bo", "Al", 10)]), ["'Al & Bo' has more than"]),
        (pbn.dumps([table("Robot", "Robot", 9), table("Robot", "Robot", 9)]), []),
        (
            CLEAN.replace("600", "45").replace("100", "4200"),
            ["at line 11, no contract scores 45", "at line 12, no contract scores 4200"],
        ),
    ],
    ids=range(6),
)
def test_every_likely_slip_is_pointed_out(text, slips, caplog):
    scored(text)
    assert len(caplog.messages) == len(slips)
    assert all(map(str.__contains__, caplog.messages, slips))
