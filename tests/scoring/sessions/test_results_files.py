"""Results files as scorers write them and people edit them, against figures worked by hand."""

import json
from pathlib import Path

import attrs
import pytest
from typer.testing import CliRunner

import pybridgecore as pb
from pybridgecore import scoring
from pybridgecore.cli import app
from pybridgecore.formats import pbn
from pybridgecore.scoring.sessions.methods import tagged_form
from tests.scoring.sessions.test_session import column, played, traveller

FILES = Path(__file__).parents[2] / "data" / "results"
CLEAN = (FILES / "clean-scores.pbn").read_text()
TOTALS = {"6": 3.75, "1": 2.75, "3": 2.25, "2": 1.8, "5": 1.2, "4": 0.25}


def scored(text, **options):
    return scoring.session(pbn.loads(text), **options)


def totals(session):
    return {each.name: each.total for each in session.ranking}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("blank-line-in-table", TOTALS),
        ("no-blank-line-between-boards", TOTALS),
        ("column-name-misspelt", TOTALS),
        ("averaged-board", {"1": 3, "2": 2.75, "6": 2.25, "5": 2, "4": 1.75, "3": 0.25}),
        ("weighted-ruling", {"6": 1.8, "1": 1.7, "2": 1.1, "5": 0.9, "4": 0.3, "3": 0.2}),
        ("unquoted-surname", {"1": 2, "6": 2, "2": 1, "5": 1, "3": 0, "4": 0}),
    ],
)
def test_sample_files(name, expected, caplog):
    assert totals(scored((FILES / f"{name}.pbn").read_text())) == expected
    assert not caplog.messages


@pytest.mark.parametrize("gap", ["", " \n", "{late}\n", "\n% late\n"])
def test_a_blank_line_anywhere_changes_nothing(gap):
    lines = CLEAN.split("\n")
    for place in range(len(lines)):
        text = "\n".join([*lines[:place], gap, *lines[place:]])
        assert totals(scored(text)) == TOTALS, text


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("5 6 5DX E 9\n\n", "\n5 6 5DX E 9\n"),
        ("\n\n", "\n\nBoard 2\n"),
        ("\n\n", "\n\nPage 1 of 2\n\n"),
        ("\n\n", '\n\n[Event "After tea"]\n\n'),
        ('[Board "1"]', '[Event "Pairs"]\n[Board "1"]'),
        ("Score_NS", "NS Score"),
        ("Result", "Tricks"),
        ("A+ A-", "^A+ ^A-"),
        ("600", '^"600"'),
        ("Board", "Round"),
    ],
)
def test_other_ways_to_write_it(old, new):
    assert totals(scored(CLEAN.replace(old, new))) == TOTALS
    if "\n\n" not in old:
        assert totals(scored(CLEAN.replace(old, new).replace("\n\n", "\n"))) == TOTALS


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("Score_EW", "Scroe_EW", 10, "'Scroe_EW' is unknown: is it Score_EW"),
        ("Score_EW", "Points_EW", 10, "'Points_EW' is unknown"),
        ("Score_EW", "Score_NS", 10, "there twice"),
        ("Result", "Reslut", 3, "is it Result"),
        ("Result", "Made", 3, "'Made' is unknown"),
        ("PairId_NS;PairId_EW;C", "PairId_NS;ParId_EW;C", 3, "is it PairId_EW"),
        ('"NS"]\n[ScoreTable', '"NS"]\n[ScoreTabel', 8, "is it ScoreTable"),
        ('Vulnerable "NS"', 'Vulnerabel "NS"', 8, "is it Vulnerable"),
        ("5 6 5DX E 9", "\n5 6 5DX E", 7, "4 cells"),
        ("5 6 5DX E 9", "\nLate table\n5 6 5DX E 9", 7, "2 cells"),
        ("600 -\n3 6 - 100", "600 - 3\n6 - 100", 11, "5 cells"),
        ("3 6 - 100", "3 6 - 1O0", 12, "not a score"),
        ("4S N 11", "4S N 14", 5, "not a result"),
        ("A+ A-", '"60% 420 / 60% 50" -', 13, "add up to 120%"),
        ('\n[Board "2"]\n[Vulnerable "NS"]\n', "", 7, "a second ScoreTable"),
    ],
)
def test_a_slip_is_refused_at_its_line(old, new, line, cause):
    with pytest.raises(pb.FormatError, match=cause) as caught:
        scored(CLEAN.replace(old, new))
    assert caught.value.line == line


def test_a_column_of_the_users_own_is_passed_over():
    board = traveller(1, "420 - 3 x", "- 50 1 y", "- - 2 z", header="Score_NS;Score_EW;VP_NS;Memo")
    assert column(scoring.session([board]), "percent_ns") == [100, 0, None]


@pytest.mark.parametrize(
    ("header", "row", "names"),
    [
        (r"Names_NS\10L;Names_EW\10L;Score_NS", "Al Bo      E Cy Di    420", ("Al Bo", "E Cy Di")),
        (r"Score_NS\4R;Names_NS\8R;Names_EW\8R", "420    Al Bo    Cy Di", ("Al Bo", "Cy Di")),
        (r"Score_NS;Names_NS\8;Names_EW", "420 Al       Cy Di", ("Al", "Cy Di")),
        (r"Score_NS;Names_NS\7;Names_EW", "420 Al Bo Cy Di", None),
        ("Score_NS;Names_NS;Names_EW", "420 Al Bo Cy", None),
    ],
)
def test_names_with_spaces_go_by_the_width_of_their_column(header, row, names):
    board = traveller(1, row, header=header)
    if names is None:
        with pytest.raises(pb.InputError, match="quote text that has spaces"):
            scoring.session([board])
    else:
        (result,) = scoring.session([board]).boards[0].results
        assert (result.pair_ns, result.pair_ew) == names


@pytest.mark.parametrize(
    ("columns", "rows", "percent"),
    [
        ("MP_NS;MP_EW", ("3.5 0.5", "0.5 3.5", "0 0 2.4 1.6"), 60),
        ("MP_NS;MP_EW", ("4 0", "2 2", "0 0 0 4"), 0),
        ("MP_NS", ("3.5", "0.5", "0 0 2"), 50),
        ("MP_NS", ("1.75", "0.25", "- - ^1.2"), 60),
        ("MP_NS;MP_EW", ("- -", "- -", "^0 ^0 ^1 ^1"), 50),
        ("MP_NS;MP_EW", ("- -", "- -", "^60 ^40 - -"), 60),
        ("IMP_NS", ("1", "-1", "0 0 3"), 60),
    ],
)
def test_an_average_is_told_from_a_pass_out(columns, rows, percent):
    rows = f"4S N 450 - {rows[0]}", f"4S N 420 - {rows[1]}", f"- - {rows[2]}"
    board = traveller(1, *rows, header=f"Contract;Declarer;Score_NS;Score_EW;{columns}")
    last = scoring.session([board]).boards[0].results[2]
    assert (last.percent_ns, last.artificial) == (percent, percent > 0)


def test_a_pass_out_is_told_from_an_award_beside_a_weighted_ruling(caplog):
    rows = (
        "4S N 420 2.7 0.3",
        '4S N "60% 420 / 40% -50" 1.7 1.3',
        "- - 0 1.4 1.6",
        "4S N -50 0.2 2.8",
    )
    session = scoring.session(
        [traveller(1, *rows, header="Contract;Declarer;Score_NS;MP_NS;MP_EW")]
    )
    assert column(session, "matchpoints_ns") == [2.7, 1.7, 1.4, 0.2]
    assert column(session, "score_ns") == [420, None, 0, -50]
    assert not caplog.messages


def test_noughts_that_may_be_either_are_refused():
    board = traveller(1, "4S N 420", "- - 0", header="Contract;Declarer;Score_NS")
    with pytest.raises(pb.InputError, match="a pass-out or an average"):
        scoring.session([board])


def test_an_award_for_a_board_not_played_is_kept():
    board = traveller(1, "4S N 420", "4S N 450", "NP - A+", header="Contract;Declarer;Score_NS")
    assert column(scoring.session([board]), "percent_ns") == [12.5, 87.5, 60]


def test_sections_with_the_same_results_both_count():
    boards = [traveller(1, "1 2 420 -", Section=name) for name in "AB"]
    assert len(scoring.session(boards).ranking) == 4


@pytest.mark.parametrize(
    ("form", "name", "stated", "said"),
    [
        ("matchpoints", "MP_NS", "2 1 0", None),
        ("matchpoints", "MP_NS", "4 2 0", None),
        ("matchpoints", "MP_NS", "2 1.5 0", "NS 1.5 matchpoints, and we give 1"),
        ("matchpoints", "Percentage_EW", "0 50 90", "EW 90 percent, and we give 100"),
        ("imps", "IMP_NS", "6 4.5 -10.5", None),
        ("imps", "IMP_NS", "6 4.5 -9", "NS -9 IMPs, and we give -10.5"),
    ],
)
def test_the_files_own_figures_are_checked(form, name, stated, said, caplog):
    rows = map(" ".join, zip(("450", "420", "-50"), stated.split(), strict=True))
    scoring.session([traveller(7, *rows, header=f"Score_NS;{name}")], scoring=form)
    warning = f"The file's own figures differ from ours on board 7. It gives {said}. Ours are used."
    assert caplog.messages == [warning] * bool(said)


def test_a_score_in_the_wrong_column_is_pointed_out(caplog):
    header = "Contract;Declarer;Result;Score_NS;Score_EW"
    scoring.session([traveller(1, "4S N 10 - 420", header=header)])
    assert "is NS +420, not -420" in caplog.text


def run(tmp_path, tag, *options):
    rows = "1 2 450 -", "3 4 420 -", "5 6 - 50", "7 8 - 1100"
    pb.write_boards(tmp_path / "a.pbn", [traveller(1, *rows, Scoring=tag)])
    return CliRunner().invoke(app, ["score", str(tmp_path / "a.pbn"), "--json", *options])


@pytest.mark.parametrize(
    ("tag", "total"),
    [
        *(("MP;MP2", 3), ("MP;MP1", 6), ("mp1", 6), ("MP Pairs", 3)),
        # 450 gains 1, 11 and 17 IMPs.
        *(("IMP;Cross", 29), ("Cross1", 29 / 4), ("IMP; Cross2", 29 / 3), ("Cross IMPs", 29 / 3)),
        # The mean is -70, and that of the middle two 190.
        *(("IMP;Mean", 11), ("Butler", 11), ("IMP;Butler-2;Mean", 6), ("Median", 6)),
    ],
)
def test_each_scoring_tag(tmp_path, tag, total):
    ranking = json.loads(run(tmp_path, tag).stdout)["ranking"]
    assert next(each["total"] for each in ranking if each["name"] == "1") == total
    assert totals(scoring.session(pb.read_boards(tmp_path / "a.pbn"), scoring=None))["1"] == total


@pytest.mark.parametrize(
    ("tag", "form"),
    [
        *(("BAM", "matchpoints"), ("Instant", "matchpoints"), ("MP;Ascherman", "matchpoints")),
        *(("Cavendish", "chicago"), ("Rubber", "rubber"), ("MP;Butler", "matchpoints")),
        *(("EMP", "imps"), ("IMP_1948", "imps"), ("IMP;Experts", "imps"), ("Swiss", "imps")),
    ],
)
def test_another_method_is_refused_by_name(tmp_path, tag, form):
    assert repr(tag.split(";")[-1]) in str(run(tmp_path, tag).exception)
    assert run(tmp_path, tag, "--scoring", "imps").exit_code == 0
    assert tagged_form(pb.Board(tags={"Scoring": tag})) == form


@pytest.mark.parametrize("teams", [{"HomeTeam": "Reds", "VisitTeam": "Blues"}, {}])
@pytest.mark.parametrize(
    ("awards", "gains"),
    [
        ({"Open": "NS A+"}, (3, -3)),
        ({"Closed": "NS A+ EW A-"}, (-3, 3)),
        ({"Open": "NS A+", "Closed": "NS A"}, (3, -3)),
        ({"Open": "NS A+", "Closed": "EW A+"}, (3, -3)),
        ({"Open": "NS A+ EW A+", "Closed": "NS 420"}, (3, 3)),
        ({"Open": "NS A EW A-", "Closed": ""}, (0, -3)),
        ({"Open": "NS 60% 420 / 40% -50", "Closed": "NS -50"}, (6, -6)),
    ],
)
def test_awards_at_teams(teams, awards, gains):
    boards = [played(1, 10, Room="Open", **teams), played(1, 9, Room="Closed", **teams)]
    for room, score in awards.items():
        boards.append(pb.Board(number=2, tags={"Room": room, "Score": score, **teams}))
    session = scoring.session(boards, scoring="imps")
    (match,) = session.matches
    margins = 10 + gains[0], gains[1] - 10
    assert (match.boards, match.imps) == (2, (10 + max(gains[0], 0), max(gains[1], 0)))
    assert match.victory_points == tuple(scoring.victory_points(each, 2) for each in margins)


def test_at_teams_an_average_plus_does_not_rise():
    boards = [played(1, 10, Room="Open"), played(1, 9, Room="Closed")]
    boards.append(pb.Board(number=2, tags={"Room": "Open", "Score": "NS A+"}))
    assert column(scoring.session(boards, scoring="imps"), "imps_ns", 1) == [3]


@pytest.mark.parametrize("left_out", ["", "Board", "Dealer", "North|South|East|West"])
def test_a_rotated_replay_is_the_same_board(left_out):
    lines = (FILES / "rotated-replay-match.pbn").read_text().split("\n")
    names = tuple(f"[{name} " for name in left_out.split("|"))
    boards = pbn.loads("\n".join(line for line in lines if not line.startswith(names)))
    session = scoring.session(boards, scoring=None)
    (match,) = session.matches
    assert (len(session.boards), match.imps) == (2, (15, 0))
    assert column(session, "contract") == [*map(pb.Contract.parse, ("2H by S", "4H by S"))]


def test_a_record_without_a_number_is_of_the_board_with_its_cards():
    first = attrs.evolve(played(1, 10), deal=pb.Deal.random(seed=1))
    session = scoring.session([attrs.evolve(first, number=None, claimed=9), first])
    assert column(session, "percent_ns") == [0, 100]


def test_a_board_that_was_replayed_after_it_was_seen_is_not_scored():
    board = pb.Board.numbered(1, pb.Deal.random(seed=1))
    tags = [{}, {}, {"Replayed": "its cards may have been seen before"}]
    records = [
        attrs.evolve(board, contract="3NT by S", claimed=tricks, tags=each)
        for tricks, each in zip((8, 9, 10), tags, strict=True)
    ]
    results = scoring.session(records).boards[0].results
    assert [result.percent_ns for result in results if result.percent_ns is not None] == [0, 100]
