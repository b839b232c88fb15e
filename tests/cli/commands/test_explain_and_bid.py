import json

import pytest

import pybridgecore as pb
from pybridgecore.cli.typed import split_cards
from pybridgecore.formats import lin

DEAL = "N:AQ4.KJ3.K985.Q54 J92.Q8.QJ76.J932 K8765.A92.A2.876 T3.T7654.T43.AKT"
BOARD = pb.Board(number=3, deal=DEAL, vulnerable="EW", auction="S: P P 1NT P 2H P 2S P P P")


def test_explain_typed_calls(run):
    printed = " ".join(run("explain", "1n-p", "2c", "--dealer", "E").stdout.split())
    assert "E 1NT A balanced hand with 15 to 17 HCP." in printed
    assert "W 2C Stayman" in printed


def test_explain_the_choices_as_json(run):
    data = json.loads(run("explain", "--choices", "--json", "7S").stdout)
    assert data["choices"] == [choice.to_dict() for choice in pb.explain_choices("7S")]


def test_explain_a_file_and_a_url(run, tmp_path):
    pb.write_boards(tmp_path / "club.pbn", [pb.Board(number=1, deal=DEAL), BOARD])
    (data,) = json.loads(run("explain", tmp_path / "club.pbn", "--json").stdout)
    assert (data["board"], data["vulnerable"], len(data["calls"])) == (3, "EW", 10)
    printed = run("explain", lin.handviewer_url(BOARD)).stdout
    assert "Jacoby transfer" in printed
    assert "Contract: 2S by N" in printed


def test_explain_names_a_missing_file(run):
    assert "No such file" in run("explain", "missing.pbn", status=1).stderr


def test_a_systems_text_cannot_drive_the_terminal(run, tmp_path):
    path = tmp_path / "odd.toml"
    path.write_text(
        'format = 1\nextends = "standard"\n[[replace]]\nid = "opening.1nt"\n'
        'text = "[bold]Strong\\u001b[2J"'
    )
    printed = run("explain", "E: 1NT", "--ew-system", path).stdout
    assert "[bold]Strong\\x1b[2J" in printed


def test_bid_a_hand(run):
    data = json.loads(run("bid", "Q743.4.AJ74.9842", "1S", "P", "--json").stdout)
    assert (data["call"], data["rule"]) == ("3S", "major-response.limit-raise")
    assert "13 cards" in run("bid", "Q743.4.AJ74.98", status=1).stderr


def test_bid_a_deal(run):
    assert f"Contract: {pb.bid_deal(DEAL).contract}" in run("bid", DEAL).stdout


@pytest.mark.parametrize(
    ("words", "cards", "calls"),
    [
        ("AQ4 KJ3 K985 Q54 1H P", "AQ4 KJ3 K985 Q54", "1H P"),
        ("- KJ32 K9853 Q542 1H", "- KJ32 K9853 Q542", "1H"),
        ("KQxx Jx Axxx xxx X XX", "KQxx Jx Axxx xxx", "X XX"),
        ("S AQ4 H KJ3 D K985 C Q54 1H", "S AQ4 H KJ3 D K985 C Q54", "1H"),
        ("AQ4 KJ3 K985 Q5 1H", "AQ4 KJ3 K985 Q5", "1H"),
        ("AQ4.KJ3.K985.Q5 1H-P-1S P 2C", "AQ4.KJ3.K985.Q5", "1H-P-1S P 2C"),
        (f"{DEAL} E: P", DEAL, "E: P"),
    ],
)
def test_cards_are_told_from_the_calls_that_follow(words, cards, calls):
    assert split_cards(words.split()) == (cards, cards == DEAL, calls)


def test_bid_as_players_type(run):
    printed = run("bid", "-.Kxx.Jxxxx.Qxxxx", "1H", "1S", "?").stdout
    assert pb.suggest_call(".K32.J5432.Q5432", "1H 1S").reason in printed
    assert "South: 3NT" in run("bid", "KQxx", "Jx", "Axxx", "Qxx", "1NT-2C; 2D").stdout
    deal = "N:AQx.KJx.Kxxx.Qxx Jxx.Qx.QJxx.Jxxx Kxxxx.Axx.Ax.xxx xx.xxxxx.xxx.AKx"
    assert "Jacoby transfer" in run("bid", *deal.split(), "--vulnerable", "love all").stdout
    assert "x serves only to bid or to deal" in run("solve", deal, status=1).stderr


def test_explain_a_partnerships_auction(run):
    assert "Contract: 3NT by N" in run("explain", "1NT-2C; 2D-3NT;", "All", "pass.").stdout
