import re
import signal
import subprocess
import sys

import attrs
import pytest

import pybridgecore as pb
from pybridgecore.cli.game.lessons import playable_boards, scoring_of

DEAL = "N:KJ.872.AQJ94.Q93 T852.Q3.T862.K84 AQ4.KJT5.K5.A765 9763.A964.73.JT2"


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "game.json"
    pb.Table(humans=["S"], practice=True, first_dealer="S", deals=[DEAL] * 20, seed=1).save(path)
    return path


def test_a_session_with_slips_of_the_finger(run, game):
    lines = [
        "9nt",
        "hnit",
        "1c",
        "",
        "undo",
        "1n",
        "y",
        "",
        "1s",
        "p",
        "",
        "",
        "sa sk",
        "claim",
        "quit",
    ]
    output = run("play", "--resume", game, "--confirm", typed="\n".join(lines)).stdout
    for expected in (
        "17 HCP",
        "'9nt' is not a call",
        "Did you mean hint?",
        "1NT would mean",
        "taken back",
        "a bid must be higher",
        "The contract is 3NT by S",
        "is not a card",
        "not sure winners",
        "--resume",
    ):
        assert expected in output
    table = pb.Table.load(game)
    assert (table.actor, len(table.view("S").played)) == (pb.Seat.SOUTH, 1)


def test_a_whole_match_and_its_export(run, tmp_path):
    record = tmp_path / "deal.pbn"
    options = (
        "--scoring",
        "chicago",
        "--level",
        "easy",
        "--seed",
        1,
        "--save",
        tmp_path / "g.json",
    )
    output = run(
        "play", *options, "--no-post-mortem", typed=f"auto\nsave {record}\n" + "\nauto\n" * 12
    ).stdout
    assert "The match is over" in output
    assert "Enter to finish" in output
    assert "Assisted by: takeover" in output
    assert (
        next(iter(pb.read_boards(record))).deal == pb.Table.load(tmp_path / "g.json").boards[0].deal
    )


def test_a_new_game_never_overwrites_a_saved_one(run, game):
    assert "--resume" in run("play", "--save", game, status=1).stderr


def test_a_resumed_game_refuses_new_settings(run, game):
    assert "--level" in run("play", "--resume", game, "--level", "easy", status=1).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_loses_nothing(game):
    arguments = [
        sys.executable,
        "-u",
        "-m",
        "pybridgecore",
        "play",
        "--resume",
        game,
        "--no-confirm",
    ]
    with subprocess.Popen(
        arguments,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write(b"1nt\n")
        process.stdin.flush()
        assert any(b"South  1NT" in line for line in process.stdout)
        process.send_signal(signal.SIGINT)
        assert b"Saved" in process.communicate(timeout=30)[0]
    assert str(pb.Table.load(game).view("S").auction) == "S: 1NT"


def test_a_claim_does_not_ignore_its_number(run, tmp_path):
    deal = "N:432.432.432.5432 765.765.8765.876 AKQJ.AKQ.AKQ.AKQ T98.JT98.JT9.JT9"
    path = tmp_path / "game.json"
    table = pb.Table(humans=["S"], first_dealer="S", deals=[deal] * 3, seed=1)
    table.call("3NT")
    table.advance()
    table.play(table.legal_cards[0])
    table.advance()
    table.play(table.legal_cards[0])
    table.save(path)
    output = run("play", "--resume", path, typed="claim 14\nclaim 9\nn\nauto off\nquit").stdout
    assert "12 more and 13 in all" in output
    assert "Claim 9 more, for 10 in all, and give up 3?" in output
    assert "Auto is off" in output
    assert not pb.Table.load(path).boards
    # South cannot lose a trick, even by conceding.
    for typed in ("claim 12", "claim them all", "concede the rest\ny"):
        table.save(path)
        run("play", "--resume", path, "--no-post-mortem", typed=typed)
        assert pb.Table.load(path).boards[0].declarer_tricks == 13


LESSON = pb.Board(
    number=7,
    vulnerable="NS",
    deal=DEAL,
    auction="S: 1NT P 3NT AP",
    played="H4 H2 HQ HK DK D3",
    claimed=10,
    tags={"Scoring": "MP"},
    notes=[pb.Note("Count your tricks.")],
)


def test_a_lesson_from_a_trick_with_signals_a_claim_and_a_replay(run, tmp_path):
    lesson, path = tmp_path / "lesson.pbn", tmp_path / "game.json"
    pb.write_boards(lesson, [LESSON])
    options = ("--boards", lesson, "--trick", 2, "--name", "Ada", "--level", "easy")
    typed = "replay\nclaim 9 total\nreplay 3\nreplay 2\nclaim 7 more\n\n"
    output = run("play", *options, "--no-post-mortem", "--save", path, typed=typed).stdout
    for expected in (
        "Board 7. South deals. Vulnerable: NS.",
        pb.explain_card(LESSON, 0),
        "replayed once it is over",
        "Count your tricks.",
        "With +600, North-South score 0.0% against the recorded result.",
        "a trick from 1 to 2",
        "With -100, North-South score 0.0% against your first try.",
        "The match is over",
    ):
        assert expected in output
    (board,) = pb.Table.load(path).boards
    assert (board.tags["South"], board.declarer_tricks) == ("Ada", 9)


def test_a_deal_ends_with_par_and_the_persons_own_costliest_decision(run, tmp_path):
    lesson = tmp_path / "lesson.pbn"
    pb.write_boards(lesson, [pb.Board(vulnerable="NS", deal=DEAL, auction="S: 1C P 3NT P")])
    options = ("--boards", lesson, "--start", "record", "--level", "standard", "--no-confirm")
    output = run("play", *options, "--save", tmp_path / "g.json", typed="7nt\nauto\n").stdout
    assert "IMPs against the computers at a second table" in output
    assert "Par is +660 to you" in output
    (decision,) = output.partition("done better:\n")[2].splitlines()[:-3]
    assert decision.startswith("  Call 5, South's 7NT")


def test_boards_that_cannot_start_at_the_trick_are_skipped(tmp_path, capsys):
    short = attrs.evolve(LESSON.up_to(cards=1), number=8)
    other_table = pb.Board(number=7, contract="3NT by N", claimed=9)
    pb.write_boards(tmp_path / "club.pbn", [short, LESSON, other_table, pb.Board(number=9)])
    boards = playable_boards(str(tmp_path / "club.pbn"), None, 2, encoding=None)
    assert [(b.number, len(b.played), b.claimed) for b in boards] == [
        (7, 4, None),
        (7, 6, 10),
        (7, 0, 9),
    ]
    assert capsys.readouterr().err.splitlines() == [
        "Skipped: Board 8 does not reach trick 2",
        "Skipped: Board 9 does not give all 52 cards",
    ]
    assert scoring_of(boards) == "matchpoints"


def test_a_record_with_nothing_left_is_skipped(run, tmp_path):
    pb.write_boards(tmp_path / "a.pbn", [pb.Board(number=3, deal=DEAL, passed_out=True), LESSON])
    options = ("--start", "record", "--level", "easy", "--save", tmp_path / "g.json")
    done = run("play", "--boards", tmp_path / "a.pbn", *options)
    assert done.stderr == "Skipped: Board 3 does not leave anything to play\n"
    assert "Board 7. South deals." in done.stdout


DEFENDED = pb.Board(deal=DEAL, auction="S: 1NT P 3NT AP")


def play_defended(run, tmp_path, level, seat, typed, *options):
    pb.write_boards(tmp_path / "board.pbn", [DEFENDED])
    options += ("--boards", tmp_path / "board.pbn", "--start", "record", "--seed", 1)
    save = tmp_path / f"{level}.json"
    return run(
        "play", *options, "--level", level, "--seat", seat, "--save", save, typed=typed
    ).stdout


def test_no_signal_is_read_into_the_cards_of_a_level_that_gives_none(run, tmp_path):
    def signals(level):
        typed = f"auto\nreview\nsave {tmp_path / level}.pbn\n"
        shown = play_defended(run, tmp_path, level, "W", typed, "--no-post-mortem", "--samples", 2)
        records = (tmp_path / f"{level}.json", tmp_path / f"{level}.pbn")
        reviews = [run("review", each, "--seat", "E", "--level", "standard") for each in records]
        return [bool(re.search("East's ..: (Count|Att)|E ... +(Count|Att)", text))
                for text in (shown, *(review.stdout for review in reviews))]  # fmt: skip

    assert signals("standard") == [False] * 3
    assert signals("master") == [True] * 3


def test_a_person_is_not_credited_with_autos_cards(run, tmp_path):
    output = play_defended(run, tmp_path, "easy", "W", "h4\nauto\n")
    assert "The computer took over at trick 2" in output
    page = run("review", tmp_path / "easy.json", "--level", "standard", "--all").stdout
    assert "Trick  1: W played H4" in page
    assert page.count("the computer, for W, played") == 12


@pytest.mark.parametrize("asked", ["hint\n", "guide\n", ""])
def test_a_hint_that_was_followed_is_not_blamed(run, tmp_path, monkeypatch, asked):
    def harsh(*arguments, **options):
        blame = {"mistake": True, "better": pb.Card.parse("D7"), "text": "D7 is better."}
        verdicts = review(*arguments, **options | {"level": "standard"})
        return [attrs.evolve(verdict, **blame) for verdict in verdicts]

    review = pb.review
    monkeypatch.setattr(pb, "review", harsh)
    lead = pb.suggest_card(pb.View.of(DEFENDED, "W"), level="standard").card
    output = play_defended(run, tmp_path, "standard", "W", f"{asked}sa\n{lead}\nauto\n")
    assert ("♦7 is better" in output) is not bool(asked)
    assert not re.search(r"\b[SHDC][2-9TJQKA]\b", output)
    page = run("review", tmp_path / "standard.json").stdout
    assert ("no mistakes" in page) is bool(asked)


def test_plan_tells_declarer_a_line_and_counts_as_help(run, game):
    typed = "\n".join(["plan", "1n", "", "p", "", "plan", "quit"])
    output = " ".join(run("play", "--resume", game, typed=typed).stdout.split())
    assert "the auction is not over" in output
    assert re.search(r"Plan, sure on \d+% of the likely deals: .* This makes ", output)
    assert [used.kind for used in pb.Table.load(game).assists] == ["plan"]


def test_back_takes_back_a_card_and_then_a_call(run, game):
    typed = "back\n1n\n\np\n\nsj\nback 2\nback\nback\n4nt\nquit\n"
    output = run("play", "--resume", game, typed=typed).stdout
    for expected in ("no choice to make", "just back", "card to trick 1.", "Back to your call."):
        assert expected in output
    assert "Assisted by: replay." in output
    view = pb.Table.load(game).view("S")
    assert (str(view.auction), view.played) == ("S: 1NT Pass 3NT Pass 4NT", ())


def test_without_practice_back_waits_until_the_deal_is_over(run, tmp_path):
    game = tmp_path / "game.json"
    pb.Table(humans=["S"], first_dealer="S", deals=[DEAL], seed=1).save(game)
    typed = "1n\np\nback\nconcede\ny\nback\nabandon\nquit\n"
    options = ("--no-confirm", "--no-post-mortem")
    output = run("play", "--resume", game, *options, typed=typed).stdout
    assert "needs a game started with --practice" in output
    assert "This replay is not scored" in output
    assert not pb.Table.load(game).assisted


@pytest.mark.parametrize(
    ("before", "prepared"), [("", None), ("1n\n\n", "4"), ("1n\n\np\n\n", "7")]
)
def test_back_after_auto_goes_to_where_the_computer_took_over(
    run, game, tmp_path, before, prepared
):
    record = tmp_path / "again.json"
    typed = f"{before}auto\nback\nsave {record}\nquit\n"
    run("play", "--resume", game, "--no-post-mortem", typed=typed)
    again = pb.Table.load(record)
    again.takeover("S")
    again.advance()
    tags = again.boards[0].tags
    assert (tags.get("Prepared"), tags["Assisted"]) == (prepared, "replay, takeover")
