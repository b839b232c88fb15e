"""Finding each distinct board's results, however a scoring program wrote them."""

import attrs
import pytest

import pybridgecore as pb
from pybridgecore import scoring
from pybridgecore.scoring.scales import compare
from pybridgecore.scoring.sessions.recorded import recorded_results

DEAL, OTHER = pb.Deal.random(seed=1), pb.Deal.random(seed=2)


def record(tricks=10, number=1, deal=DEAL, vulnerable="None", **tags):
    return pb.Board(
        number=number,
        deal=deal,
        vulnerable=vulnerable,
        contract="4S by E",
        claimed=tricks,
        tags=tags,
    )


def tabled(header, *rows):
    table = "\n".join([header, *rows])
    return attrs.evolve(pb.Board.numbered(2, DEAL), tags={"ScoreTable": table})


def scores(*boards):
    return [
        tuple(it.score_ns for it in found.lines if it.score_ns is not None for _ in range(it.count))
        for found in recorded_results(boards)
    ]


def test_records_are_of_one_board_if_number_cards_and_vulnerability_agree():
    assert scores(record(), record(9, number=2), record(11)) == [(-420, -450), (50,)]
    assert scores(record(), record(deal=OTHER), record(9, deal=None)) == [(-420,), (-420, 50)]
    assert scores(record(vulnerable=None), record(vulnerable="EW"), record()) == [
        (-620, -620),
        (-420,),
    ]
    assert len(scores(record(number=None), record(number=None, deal=OTHER))) == 2


def test_an_unstated_vulnerability_is_that_of_the_number():
    assert scores(record(number=3, vulnerable=None)) == [(-620,)]


@pytest.mark.parametrize(
    ("tag", "score"), [("450", -450), ("NS 50", 50), ("ew 170", -170), ("NS 0 EW 140", -140)]
)
def test_a_stated_score_overrules_the_result(tag, score):
    assert scores(record(Score=tag)) == [(score,)]


def test_a_table_gives_scores_or_only_results():
    table = tabled(
        r"+Contract\4L;Declarer;Result;Score_NS\6R;Score_EW",
        '1N N 8 "120" -',
        '1h w 7 - "80"',
        "3NT S +1 - -",
        "4SX E",
        "9 ? ?",
        "Pass - - - -",
        "- - - - -",
        "NP - - 0 0",
        "- - - A+ A-",
    )
    assert scores(table) == [(120, -80, 630, 100, 0)]


def test_rows_may_share_or_span_lines():
    table = tabled("Contract;Declarer;Result", "4S N 10 4S", "N \N{MINUS SIGN}1 4S N =")
    assert scores(table) == [(620, -100, 620)]


def test_a_score_column_is_declarers_unless_it_names_a_side():
    table = tabled("Declarer;Score", "E 420", '- "NS 50"', "- 0")
    assert scores(table) == [(-420, 50, 0)]
    with pytest.raises(pb.InputError, match="row 1: the Score '420' is for neither side"):
        scores(tabled("Score", "420"))


def test_a_result_counts_once_though_records_repeat_the_table():
    table = tabled("Score_NS;Multiplicity", "-420 2", "50 1")
    own = attrs.evolve(table, contract="4S by E", claimed=10)
    bare = attrs.evolve(own, tags={})
    assert scores(own, table, bare) == [(-420, -420, 50)]
    assert scores(table, attrs.evolve(bare, claimed=11)) == [(-420, -420, 50, -450)]


def test_a_bare_pass_among_full_records_was_not_played():
    bare = pb.Board(number=1, deal=DEAL, passed_out=True)
    full = pb.Board(number=1, deal=DEAL, dealer="N", auction="P P P P", tags={"Score": "NS 0"})
    assert scores(bare, full) == [(0,)]
    assert scores(bare, record()) == [(0, -420)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("4S N 10", "3 cells do not fill rows of 4 columns"),
        ("4S N 10 -\n4S N 9\n4S N 8\n4S N 7\n4S N 6", "row 2: 3 cells"),
        ('4S N 10 "420', "never closed"),
        ("4S N 10 4x0", "row 1: '4x0' is not a score"),
        ("4S N 14 -", "'14' is not a result"),
        ("9S N 10 -", "is not a contract"),
        ("- - - 160%", "from 0 to 100"),
    ],
)
def test_a_faulty_table_is_named(row, cause):
    with pytest.raises(pb.InputError, match=f"board 2: in the ScoreTable, .*{cause}"):
        scores(tabled("Contract;Declarer;Result;Score_NS", row))


def test_one_score_against_others():
    others = [420, 450, -50, 400]
    assert compare(420, others, by_imps=False) == 62.5
    for score in range(-4100, 4600, 10):
        mean = sum(scoring.imps(score - other) for other in others) / 4
        assert compare(score, others, by_imps=True) == mean


def test_matchpoints_pass_over_a_board_not_played():
    assert scoring.matchpoints([420, None, 450, 420]) == (0.5, None, 2, 0.5)
