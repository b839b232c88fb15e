"""The web example, without a browser. ``nox -s web_table`` plays it in one."""

import importlib.util
import re
import sys
from pathlib import Path

import pytest

import pybridgecore as pb

DEAL = "N:KJ.872.AQJ94.Q93 T852.Q3.T862.K84 AQ4.KJT5.K5.A765 9763.A964.73.JT2"
OURS = {"Origin": "http://localhost"}


@pytest.fixture
def web(monkeypatch):
    file = Path(__file__).parents[1] / "examples" / "web_table" / "app.py"
    spec = importlib.util.spec_from_file_location("web_table", file)
    module = importlib.util.module_from_spec(spec)
    monkeypatch.setitem(sys.modules, spec.name, module)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def game(web, tmp_path):
    options = {"first_dealer": "S", "deals": [DEAL] * 9, "names": {"S": "<b>Ada</b>"}}
    pb.Table(scoring="chicago", humans="S", practice=True, **options).save(tmp_path / "game.json")
    return web.Game(tmp_path / "game.json")


@pytest.fixture
def client(web, game):
    return web.create_app(game).test_client()


def form(client, choice=""):
    return {
        "stamp": re.search(r'name="stamp" value="(\w+)"', client.get("/").text)[1],
        "choice": choice,
    }


def send(client, action, choice=""):
    return client.post(f"/{action}", data=form(client, choice), headers=OURS, follow_redirects=True)


def test_the_page_has_only_the_cards_on_view_and_text_stays_text(client):
    assert "must be higher" not in send(client, "call", "1NT").text
    assert "must be higher" in send(client, "call", "1C").text
    assert "&lt;i&gt;" in send(client, "call", "<i>").text
    page, deal = send(client, "call", "Pass").text, pb.Deal.parse(DEAL)
    assert set(re.findall(r'value="([SHDC]\w)"', page)) == {*map(str, [*deal.north, *deal.south])}
    assert "&lt;b&gt;Ada" in page


def test_a_form_acts_once_and_the_game_is_saved(client, game):
    passing = form(client, "Pass")
    send(client, "call", "1NT")
    late = client.post("/call", data=passing, headers=OURS, follow_redirects=True)
    assert "moved on" in late.text
    assert len(pb.Table.load(game.path).view("S").auction) == 4


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "http://other.test", "Host": "other.test"}, 400),
    ],
)
def test_another_site_cannot_act(client, game, headers, status):
    assert client.post("/call", data=form(client, "1NT"), headers=headers).status_code == status
    assert len(game.table.view("S").auction) == 0


def test_a_finished_match_is_kept_until_a_new_one_is_asked_for(client, game):
    game.table.takeover("S")
    game.table.play_match()
    assert send(client, "back").status_code == 400
    assert "New match" in client.get("/").text
    assert "Deal 1" in send(client, "next").text


def test_a_new_match_can_be_played_after_one_from_another_seat(web, tmp_path):
    table = pb.Table(humans="E", seed=1)
    table.abandon()
    table.save(tmp_path / "east.json")
    client = web.create_app(web.Game(tmp_path / "east.json")).test_client()
    assert "Bidding box" in send(client, "next").text


def test_the_page_tells_of_a_save_that_failed(client, game):
    game.path = game.path.parent / "gone" / "game.json"
    assert "could not be saved" in send(client, "call", "1NT").text


def test_a_damaged_game_is_reported_and_left_alone(web, tmp_path, monkeypatch):
    (file := tmp_path / "game.json").write_text("{")
    monkeypatch.setattr(sys, "argv", ["app.py", "--save", str(file)])
    with pytest.raises(SystemExit, match="damaged"):
        web.main()
    assert file.read_text() == "{"
