"""The web table, played through in a real browser. ``nox -s web_table`` runs this, and CI does not.

The example must be in the current folder. Screenshots go to the folder in ``SCREENSHOTS``.
"""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import pybridgecore as pb

# North declares, so the person also plays for partner.
SEED = 4


@pytest.fixture
def page():
    browser = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert browser, "install Chromium, or give its path in CHROMIUM"
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=browser).new_context()
        yield context.new_page()


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as unused:
        return unused.getsockname()[1]


@contextmanager
def serving(port, game):
    options = ["--port", str(port), "--save", game, "--seed", str(SEED)]
    log = game.with_suffix(".log")
    with log.open("w") as output:
        server = subprocess.Popen([sys.executable, "web_table/app.py", *options], stderr=output)
    try:
        while "Running on" not in log.read_text():
            assert server.poll() is None, log.read_text()
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}/"
    finally:
        server.kill()
        server.wait()
    assert "Traceback" not in log.read_text()


def press(page, target):
    with page.expect_navigation():
        (
            page.get_by_role("button", name=target, exact=True)
            if isinstance(target, str)
            else target
        ).click()


def photograph(page, name):
    page.screenshot(path=Path(os.environ.get("SCREENSHOTS", "."), f"{name}.png"))


def stamp(page):
    return page.locator("[name=stamp]").input_value()


def test_a_deal_with_hints_and_a_restart(page, port, tmp_path):
    game, complaints = tmp_path / "game.json", []
    page.on("console", lambda message: complaints.append(message.text))
    cards = page.locator("button.card:enabled")

    with serving(port, game) as address:
        page.goto(address)
        while page.locator(".box").count():
            press(page, "Hint")
            hint = pb.Table.load(game).hint()
            expect(page.get_by_role("status")).to_have_text(hint.reason)
            page.locator("label.hinted").click()
            expect(page.locator("label.hinted .meaning")).to_be_visible()
            expect(page.locator("label.hinted .meaning")).to_contain_text(hint.explanation.text)
            photograph(page, "auction")
            press(page, "Call")

        # Neither a double click nor a tab that was left behind plays a second card.
        before, left_behind = stamp(page), page.context.new_page()
        left_behind.goto(address)
        expected, card = pb.Table.load(game), cards.first.get_attribute("value")
        expected.play(card)
        expected.advance()
        cards.first.dblclick(delay=60)
        expect(page.locator("[name=stamp]")).not_to_have_value(before)
        press(left_behind, left_behind.locator("button.card:enabled").last)
        expect(left_behind.get_by_role("alert")).to_contain_text("moved on")
        left_behind.close()
        assert pb.Table.load(game).view("S") == expected.view("S")

        for _ in range(4):
            press(page, cards.first)
        before = page.locator("main").inner_text()

    with serving(port, game) as address:
        page.goto(address)
        assert page.locator("main").inner_text() == before
        press(page, "Take back")
        assert page.locator("main").inner_text() != before
        press(page, "Hint")
        photograph(page, "play")
        press(page, page.locator(".card.hinted"))
        while cards.count():
            press(page, cards.first)

        (board,) = pb.Table.load(game).boards
        assert (len(board.played), board.tags["Assisted"]) == (52, "hint, replay")
        expect(page.locator(".result")).to_contain_text(f"{board.declarer_tricks} tricks")
        photograph(page, "result")
        press(page, "Next deal")
        expect(page.locator("h1")).to_contain_text("Deal 2")
    assert complaints == []
