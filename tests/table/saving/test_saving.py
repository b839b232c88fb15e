import json
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

import pybridgecore as pb

VERSION_1 = Path(__file__).parents[2] / "data" / "match-v1.json"
VERSION_2 = VERSION_1.with_name("match-v2.json")


def test_a_version_1_file_opens_whole():
    table = pb.Table.load(VERSION_1)
    assert [str(board.contract) for board in table.boards] == ["2S by E", "4H by N"]
    assert (table.score.total("NS"), table.score.total("EW")) == (220, 0)
    assert [assist.kind for assist in table.assists] == ["takeover", "hint"]
    assert table.can_undo
    table.takeover("S")
    assert table.play_match().is_over


def test_a_version_2_file_opens_whole():
    table = pb.Table.load(VERSION_2)
    assert (table.name("S"), table.score.scoring, table.score.numbers) == (
        "Ada",
        "imps",
        (7, 8, 9, 3),
    )
    first, second = table.score.comparisons
    assert (first.recorded, [other.tables for other in first.others]) == (True, [2, 1])
    assert (second.recorded, second.others[0].score_ns) == (False, -400)
    assert (table.boards[0].tags["ScoreIMP"], table.boards[0].notes[0].text) == (
        "NS 3.33",
        "Count your tricks.",
    )
    assert table.can_undo
    table.takeover("S")
    assert table.play_match().is_over


def test_a_row_is_small_when_the_app_keeps_its_systems():
    weak = pb.System.load("standard").with_params(nt_min=12, nt_max=14)
    table, store = pb.Table(system={"NS": weak, "EW": "standard"}, seed=1), {}
    table.advance()
    # A database may reorder the keys.
    row = json.loads(json.dumps(table.to_dict(systems=store), sort_keys=True))
    store = json.loads(json.dumps(store, sort_keys=True))
    assert (len(json.dumps(row)) < 1500, len(store)) == (True, 2)
    for systems in (store, {weak.fingerprint: weak}):
        assert pb.Table.from_dict(row, systems=systems).view("N") == table.view("N")
    assert row == table.to_dict(systems=store)
    with pytest.raises(pb.FormatError, match=weak.fingerprint):
        pb.Table.from_dict(row)
    assert pb.Table.from_dict(json.loads(VERSION_1.read_text())).can_undo


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data.update(scoring="rubber"), "do not suit rubber"),
        (lambda data: data.update(boards=data["boards"][:2]), "from 1 to 2 deals"),
        (lambda data: data["deals"][0].update(cards=""), "does not begin as its board does"),
        (lambda data: data["deals"][1].update(second_table=None), "deal 2 .* second table"),
        (lambda data: data["boards"][0]["results"][0].update(tables=0), "number of tables"),
        (lambda data: data["boards"][3].update(cards="SA SA"), "deal 4 is inconsistent"),
        (lambda data: data.update(systems=[]), "one system"),
    ],
)
def test_faulty_duplicate_data_is_refused_with_the_cause(change, cause):
    data = json.loads(VERSION_2.read_text())
    change(data)
    with pytest.raises(pb.FormatError, match=cause):
        pb.Table.from_dict(data)


def test_the_file_embeds_its_systems_and_remaining_deals(tmp_path):
    weak = pb.System.load("standard").with_params(nt_min=12, nt_max=14)
    table = pb.Table(
        system={"NS": weak, "EW": "standard"},
        deals=(pb.Deal.random(seed=seed) for seed in range(9)),
        players={"E": pb.computer("easy", seed=2**70)},
        scoring="chicago",
    )
    table.step()
    table.save(tmp_path / "game.json")
    loaded = pb.Table.load(tmp_path / "game.json")
    assert loaded.play_match() == table.play_match()
    assert loaded.boards == table.boards
    assert loaded.view("N").systems[pb.Side.NS] == weak


def test_a_player_of_your_own_must_be_given_again(tmp_path):
    class Mine:
        name, system = "mine", pb.System.load("standard")
        choose_call = choose_card = staticmethod(lambda view: pb.Call.parse("7NT"))

    pb.Table(players={"N": Mine()}).save(tmp_path / "game.json")
    with pytest.raises(pb.FormatError, match="North was your own player"):
        pb.Table.load(tmp_path / "game.json")
    assert str(pb.Table.load(tmp_path / "game.json", players={"N": Mine()}).step()) == "7NT"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data.update(version=4), "newer pybridgecore"),
        (lambda data: data.update(format="other"), "not a saved match"),
        (lambda data: data.update(practice="no"), r"damaged.*\$.practice"),
        (lambda data: data.update(scoring="teams"), r"'teams' is not one of rubber.*\$.scoring"),
        (lambda data: data.pop("assists"), r"damaged.*\$.assists"),
        (lambda data: data.update(first_dealer="W"), "deal 1 is inconsistent"),
        (lambda data: data["deals"][0].update(cards=""), "deal 2 is inconsistent"),
        (lambda data: data["deals"][0].update(deal=data["deals"][1]["deal"]), "does not hold"),
        (lambda data: data["aids"].append({"kind": "guided play", "seat": "S"}), "assistance"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(tmp_path, change, cause):
    data = json.loads(VERSION_1.read_text())
    change(data)
    (tmp_path / "game.json").write_text(json.dumps(data))
    with pytest.raises(pb.FormatError, match=cause):
        pb.Table.load(tmp_path / "game.json")


@pytest.mark.parametrize("text", ["", "[" * 100_000, '{"format": "pybridgecore match", "vers'])
def test_broken_json_is_refused(tmp_path, text):
    (tmp_path / "game.json").write_text(text)
    with pytest.raises(pb.FormatError, match="damaged"):
        pb.Table.load(tmp_path / "game.json")


@pytest.mark.parametrize("file", [VERSION_1, VERSION_2])
def test_any_wrong_value_gives_a_format_error_or_a_table_that_works(tmp_path, file):
    rng, refused = random.Random(1), 0
    for _ in range(60):
        data = holder = json.loads(file.read_text())
        key = rng.choice(list(holder))
        while holder[key] and isinstance(holder[key], dict | list) and rng.random() < 0.7:
            holder = holder[key]
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = rng.choice([None, -1, 1.5, True, "", "S", [], {}, [[]], {"S": 1}])
        (tmp_path / "game.json").write_text(json.dumps(data))
        try:
            assert pb.Table.load(tmp_path / "game.json").view("S").to_dict()["seat"] == "S"
        except pb.FormatError:
            refused += 1
    assert refused > 40


def test_killing_the_process_while_it_saves_leaves_a_whole_file(tmp_path):
    program = """
import sys, pybridgecore as pb
table = pb.Table(seed=1)
table.save(sys.argv[1])
print(flush=True)
for _ in range(10_000):
    table.save(sys.argv[1])
"""
    for delay in (0.01, 0.033, 0.07):
        command = [sys.executable, "-c", program, tmp_path / "game.json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as saver:
            saver.stdout.readline()
            time.sleep(delay)
            saver.kill()
        assert pb.Table.load(tmp_path / "game.json").view("S") == pb.Table(seed=1).view("S")
