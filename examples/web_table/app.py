"""A web table, where one person plays Chicago against the computers.

    pip install "flask>=3.1"
    python examples/web_table/app.py

The page is drawn from ``Table.screen`` alone, so the browser never gets a hidden card. There is no
log-in, and so it listens only on this machine.
"""

import argparse
import hashlib
import json
import sys
import threading
from pathlib import Path
from typing import get_args

from flask import Flask, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

import pybridgecore as pb
from pybridgecore import plain

SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
# No scripts, nothing from another site, and no other site's frame around the page.
POLICY = "default-src 'none'; style-src 'self'; form-action 'self'; frame-ancestors 'none'"


class Game:
    """One person's match, which is saved after every change."""

    def __init__(self, path: Path, level: pb.Level = "standard", seed: int | None = None) -> None:
        self.path, self.level = path, level
        self.table = pb.Table.load(path) if path.exists() else self.new_table(seed)
        if len(self.table.humans) != 1:
            raise pb.InputError(f"{path} is not a game for one person")
        self.notice = ""
        self.move_on()

    @property
    def seat(self) -> pb.Seat:
        return self.table.humans[0]

    def new_table(self, seed: int | None = None) -> pb.Table:
        return pb.Table(
            scoring="chicago",
            level=self.level,
            humans=["S"],
            names={"S": "You"},
            practice=True,
            play_for_declarer=True,
            seed=seed,
        )

    def act(self, action: str, choice: str) -> None:
        """Do what the person asked. A refusal is a ``BridgeError``, and changes nothing."""
        table = self.table
        match action:
            case "call":
                table.call(choice, seat=self.seat)
            case "play":
                table.play(choice, seat=self.seat)
            case "claim":
                table.claim(seat=self.seat)
            case "hint":
                table.hint(seat=self.seat)
            # Once the deal is over, a replay would be that deal alone, without the match.
            case "back" if table.turn is not None:
                self.table = table.replay(last_decision=True)
            case "next" if table.phase is pb.Phase.MATCH_OVER:
                self.table = self.new_table()
            case "next":
                table.next_deal()
            case _:
                abort(400)
        self.move_on()

    def move_on(self) -> None:
        self.table.advance()
        self.table.save(self.path)


def stamp(screen: plain.ScreenDict) -> str:
    """The form carries this, so that a second click or an old tab cannot act on a later turn."""
    return hashlib.sha256(json.dumps(screen).encode()).hexdigest()


def create_app(game: Game) -> Flask:
    app = Flask(__name__)
    # Otherwise another site could point its own name at this machine, and read the page.
    app.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]
    app.jinja_env.globals.update(SYMBOLS=SYMBOLS, CALLS=get_args(plain.CallText))
    # A table is for one thread at a time.
    lock = threading.Lock()

    @app.get("/")
    def show() -> str:
        with lock:
            screen = game.table.screen(game.seat)
            notice, game.notice = game.notice, ""
        return render_template("table.html", **screen, stamp=stamp(screen), notice=notice)

    @app.post("/<action>")
    def act(action: str) -> ResponseReturnValue:
        if request.origin != request.host_url.removesuffix("/"):
            abort(403, "Only the table's own page may act.")
        with lock:
            try:
                if request.form["stamp"] == stamp(game.table.screen(game.seat)):
                    game.act(action, request.form.get("choice", ""))
                else:
                    game.notice = "the table had moved on, and this is how it stands"
            except pb.BridgeError as refusal:
                game.notice = str(refusal)
            except OSError as error:
                game.notice = f"the game could not be saved: {error}"
        return redirect("/", 303)

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = POLICY
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return app


def main() -> None:
    parser = argparse.ArgumentParser(description="Play bridge in a browser.")
    parser.add_argument("--save", type=Path, default="web-table.json", help="the game's file")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument(
        "--level", choices=get_args(pb.Level), default="standard", help="of a new match"
    )
    parser.add_argument("--seed", type=int, help="of a new file's first match")
    options = parser.parse_args()
    try:
        game = Game(options.save, options.level, options.seed)
    except (pb.BridgeError, OSError) as error:
        sys.exit(f"Error: {error}")
    create_app(game).run("127.0.0.1", options.port, debug=False, load_dotenv=False)


if __name__ == "__main__":
    main()
