"""A session's scores, against figures worked by hand and those that scoring programs published."""

import json
import os
import pickle
from itertools import pairwise
from pathlib import Path

import pytest
from typer.testing import CliRunner

import pybridgecore as pb
from pybridgecore import scoring
from pybridgecore.cli import app
from pybridgecore.game.tag_tables import rows_of


def traveller(number, *rows, header="PairId_NS;PairId_EW;Score_NS;Score_EW", **tags):
    table = "\n".join([header, *rows])
    return pb.Board(number=number, vulnerable="None", tags={"ScoreTable": table, **tags})


def column(session, name, board=0):
    return [getattr(result, name) for result in session.boards[board].results]


def published(name):
    folder = os.environ.get("PYBRIDGECORE_TEST_DATA") or pytest.skip("no public records")
    return list(pb.read_boards(Path(folder, "records", name)))


FULL = traveller(1, "1 2 420 -", "3 4 450 -", "5 6 420 -", "7 8 - 50")


def test_matchpoints_and_ties():
    session = scoring.session([FULL])
    assert column(session, "matchpoints_ns") == [1.5, 3, 1.5, 0]
    assert column(session, "percent_ew") == [50, 0, 50, 100]
    ranks = [(each.rank, each.name) for each in session.ranking]
    assert ranks == [(1, "3"), (1, "8"), *((3, name) for name in "1256"), (7, "4"), (7, "7")]
    assert all(each.tied for each in session.ranking)
    assert pickle.loads(pickle.dumps(session)) == session
    assert json.loads(json.dumps(session.to_dict()))["ranking"][0]["percent"] == 100


def test_a_short_board_is_scaled_up_and_a_pair_that_sat_out_keeps_its_average():
    session = scoring.session([FULL, traveller(2, "1 4 100 -", "5 8 - 100", "3 2 - -")])
    assert column(session, "matchpoints_ns", 1) == [2.5, 0.5, None]
    first = session.ranking[0]
    assert (first.name, first.boards, first.percent, first.tied) == ("3", 1, 100, False)


def test_a_substitute_with_a_few_boards_has_no_rank():
    boards = [traveller(number, "1 2 420 -", "3 4 420 -") for number in (1, 2, 3)]
    session = scoring.session([*boards, traveller(4, "9 2 450 -", "3 4 420 -")])
    assert [(each.rank, each.name) for each in session.ranking][::4] == [(1, "4"), (None, "9")]
    assert "has no rank" in str(session)


def test_cross_imps_and_butler():
    assert column(scoring.session([FULL], scoring="imps"), "imps_ns") == pytest.approx(
        [9 / 3, 13 / 3, 9 / 3, -31 / 3]
    )
    butler = scoring.session([FULL], scoring="imps", butler=True)
    assert (butler.boards[0].datum, column(butler, "imps_ew")) == (420, [0, -1, 0, 10])
    assert scoring.session([FULL], scoring="imps", butler=True, drop=0).boards[0].datum == 310


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Score_NS;Score_EW", "A+ A-"),
        ("Score_NS;Score_EW", '"Ave +" -'),
        ("Score_NS;Score_EW", "60% 40%"),
        ("Score_NS;Score_EW", "A6040 -"),
        ("Score_NS;Contract", "0 A+/A-"),
        ("Score_NS;Percentage_NS", "- 60,0"),
        ("Score_NS;IMP_EW", "- -3"),
    ],
)
def test_an_average_however_it_is_written(header, row):
    board = traveller(1, "420 -", "450 -", row, header=header)
    session = scoring.session([board])
    assert column(session, "percent_ns") == [12.5, 87.5, 60]
    assert column(session, "artificial") == [False, False, True]
    assert column(scoring.session([board], scoring="imps"), "imps_ew") == [1, -1, -3]


def test_noughts_beside_an_average_are_no_pass_out():
    header = "Contract;Declarer;Score_NS;Percentage_NS;Percentage_EW"
    board = traveller(1, "4S N 420 - -", "Pass - 0 50 50", "- - 0 60 60", header=header)
    assert column(scoring.session([board]), "score_ns") == [420, 0, None]


def test_frequencies_count_as_so_many_tables():
    board = traveller(1, "420 3", "450 2", header="Score_NS;Multiplicity")
    assert column(scoring.session([board]), "matchpoints_ns") == [1, 3.5]
    with pytest.raises(pb.InputError, match="limit of 100,000 tables"):
        scoring.session([traveller(1, "420 999999", header="Score_NS;Multiplicity")])


def test_an_average_in_matchpoints_is_read_by_the_tables_own_top():
    board = traveller(1, "420 0.5 3.5", "450 3.5 0.5", "- 2.4 1.6", header="Score_NS;MP_NS;MP_EW")
    assert column(scoring.session([board]), "percent_ns")[2] == 60


def test_average_plus_is_never_below_a_pairs_own_average():
    session = scoring.session([FULL, traveller(2, "3 4 A+ A-", "7 8 A+ A-")])
    assert column(session, "percent_ns", 1) == [100, 60]
    assert column(session, "percent_ew", 1) == [0, 40]


def test_a_split_score_is_compared_for_each_side():
    session = scoring.session([traveller(1, "1 2 -50 -450", "3 4 420 -")])
    assert column(session, "percent_ns") == column(session, "percent_ew") == [0, 100]


def test_a_mitchell_may_number_both_directions_from_one():
    totals = 'PairId;Direction;Names\n1 N-S "Ada - Ben"\n1 E-W "Cy - Di"'
    session = scoring.session([traveller(1, "1 1 420 -", "2 2 450 -", TotalScoreTable=totals)])
    found = {each.name: (each.percent, each.players) for each in session.ranking}
    assert (found["1 NS"], found["1 EW"]) == ((0, "Ada - Ben"), (100, "Cy - Di"))


@pytest.mark.parametrize(
    ("row", "slip"),
    [
        ("3 1 450 -", "pair '1' has more than one result"),
        ("3 4 45 -", "no contract scores 45"),
        ("3 4 450 450", "both sides at a table have +450"),
    ],
)
def test_a_slip_is_pointed_out_and_splits_no_pair(caplog, row, slip):
    session = scoring.session([FULL, traveller(2, "1 2 420 -", row), traveller(3, "02 01 50 -")])
    assert caplog.messages == [f"board 2: {slip}. It is scored as written."]
    assert sorted(each.name for each in session.ranking) == list("12345678")
    assert column(session, "pair_ns", 2) == ["2"]


def test_sections_keep_their_own_numbers():
    boards = [traveller(1, "1 2 420 -", Section="A"), traveller(1, "1 2 450 -", Section="B")]
    assert [each.name for each in scoring.session(boards).ranking] == ["A2", "B1", "A1", "B2"]


def played(number, tricks, **tags):
    return pb.Board(number=number, vulnerable="None", contract="4S by N", claimed=tricks, tags=tags)


def test_partners_may_change_seats():
    boards = [played(1, 10, North="Ben", South="Ada"), played(1, 9), played(2, 9)]
    boards.append(played(2, 10, North="ada ", South="BEN"))
    first = scoring.session(boards).ranking[0]
    assert (first.name, first.boards, first.side) == ("Ada & Ben", 2, pb.Side.NS)


def test_a_team_match_counts_boards_played_in_both_rooms():
    boards = [
        played(number, tricks, HomeTeam="Reds", VisitTeam="Blues", Room=room)
        for number, both in enumerate([(10, 9), (10, 11), (10, None)], 1)
        for room, tricks in zip(("Open", "Closed"), both, strict=True)
    ]
    session = scoring.session(boards, scoring="imps")
    (match,) = session.matches
    assert (match.teams, match.boards, match.imps) == (("Reds", "Blues"), 2, (10, 1))
    assert [team.total for team in session.teams] == [scoring.victory_points(m, 2) for m in (9, -9)]


def test_victory_points():
    margins = (0, 1, 10, 20, -20, 60, 99)
    assert [scoring.victory_points(m, 16) for m in margins] == [10, 10.31, 12.8, 15, 5, 20, 20]
    # The published scale has these a hundredth above the formula.
    evened = {15: 13.97, 39: 17.97, 56: 19.69, 59: 19.93}
    assert {m: scoring.victory_points(m, 16) for m in evened} == evened
    for boards in (1, 7, 8, 16, 32, 200):
        scale = [round(100 * scoring.victory_points(m, boards)) for m in range(220)]
        steps = [after - before for before, after in pairwise(scale)]
        assert steps == sorted(steps, reverse=True)
    assert scoring.victory_points(500, 10_000) == 15


@pytest.mark.parametrize(
    ("boards", "options", "cause"),
    [
        ([FULL], {"scoring": "rubber"}, "choose matchpoints or imps"),
        ([FULL], {"scoring": "matchpoints", "butler": True}, "must be imps"),
        (["board"], {}, "is not a Board"),
        ([pb.Board(contract="4S by N", claimed=10)], {}, "give its vulnerability"),
    ],
)
def test_bad_arguments(boards, options, cause):
    with pytest.raises(pb.InputError, match=cause):
        scoring.session(boards, **options)


def test_the_butler_scores_that_a_club_published():
    boards = published("ruter-club-results.pbn")
    session = scoring.session(boards, scoring="imps", butler=True)
    for board, scored in zip(boards, session.boards, strict=True):
        assert [(each.imps_ns, each.imps_ew, scored.datum) for each in scored.results] == [
            (int(row["imp_ns"]), int(row["imp_ew"]), int(row["butlerdatum"]))
            for row in rows_of(board.tags["ScoreTable"])
        ]
    assert {(each.rank, each.name, each.total, each.players) for each in session.ranking} == {
        (int(row["rank"]), row["pairid"], int(row["totalscoreimp"]), row["names"])
        for row in rows_of(boards[0].tags["TotalScoreTable"])
    }


def test_the_margins_that_a_teams_event_published():
    boards = published("realbridge-teams.pbn")
    # Of fifteen matches, one was not played and one lacks a record.
    whole = [each for each in scoring.session(boards, scoring="imps").matches if each.boards == 10]
    assert len(whole) == 13
    for match in whole:
        ours = [board for board in boards if board.tags["HomeTeam"] == match.teams[0]]
        margin = sum(int(board.tags["ScoreIMP"].split()[1]) for board in ours)
        assert match.imps[0] - match.imps[1] == margin


def test_the_command_follows_the_files_own_scoring(tmp_path):
    def run(*options):
        return CliRunner().invoke(app, ["score", str(tmp_path / "club.pbn"), *options])

    rows = FULL.tags["ScoreTable"].split("\n")[1:]
    pb.write_boards(tmp_path / "club.pbn", [traveller(1, *rows, Scoring="IMP;Butler")])
    assert "datum NS +310" in run("--board", "1").output
    assert "datum NS +420" in run("--travellers", "--drop", "1").output
    assert run("--cross-imps").output.startswith("Cross-IMPs")
    assert json.loads(run("--scoring", "matchpoints", "--json").output)["top"] == 3
    assert "not matchpoints" in str(run("--scoring", "matchpoints", "--cross-imps").exception)
    pb.write_boards(tmp_path / "club.pbn", [traveller(1, *rows, Scoring="IMP;Median")])
    assert "datum NS +420" in run("--board", "1").output
    pb.write_boards(tmp_path / "club.pbn", [played(1, 10)])
    assert "no board has two results" in str(run().exception)
