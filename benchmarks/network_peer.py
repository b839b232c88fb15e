"""Plays with bridge_env over the table-manager protocol, on loopback, from both ends.

python -m benchmarks.network_peer [--bridge-env FOLDER] [--boards 8] [--quick]

FOLDER is a checkout of yotaroy/bridge_env, whose server sleeps for a second a trick. The script
fails if a session ends early, if the two programs' records of a board differ, or if no board tried
a pass-out or an alert where one should have.
"""

import argparse
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pybridgecore as pb

FOLDER_VARIABLE = "PYBRIDGECORE_BRIDGE_ENV"
LOOPBACK = "127.0.0.1"
TEAMS = {"N": "Reds", "E": "Blues", "S": "Reds", "W": "Blues"}
FLAT = "N:AQ32.K32.J32.432 J54.AQ54.K54.765 K76.J76.AQ76.T98 T98.T98.T98.AKQJ"
TRANSFER = "N:AQ3.K72.AJ64.Q82 J98.QT4.KT92.J97 K4.AJ9653.Q87.54 T7652.8.53.AKT63"
PATIENCE = 120
# Its example client always opens, so a pass-out needs its other bidder. It keeps no record, so it
# is made to print each call and card that it accepts.
THEIR_CLIENT = """
import sys
from bridge_env import BiddingPhase, Player
from bridge_env.network_bridge import bidding_system, client, playing_system

def printing(method):
    return lambda self, choice, *more: (print(">", choice), method(self, choice, *more))[1]

BiddingPhase.take_bid = printing(BiddingPhase.take_bid)
playing = client.ObservedPlayingPhase
playing.play_card_by_player = printing(playing.play_card_by_player)
seat, team, bidder, address, port = sys.argv[1:]
bids, plays = getattr(bidding_system, bidder)(), playing_system.RandomPlay()
with client.Client(Player[seat], team, bids, plays, address, int(port)) as seated:
    seated.run()
"""
THEIR_SERVER = "from bridge_env.network_bridge.server import main; main()"


class Programs(ExitStack):
    """Processes that do not outlive the block: bridge_env spins on a closed connection."""

    def __init__(self, folder):
        super().__init__()
        self._folder, self._started = folder, []

    def ours(self, *arguments):
        return self._start("-m", "pybridgecore", *arguments)

    def theirs(self, code, *arguments):
        return self._start(
            "-Bc", f"import sys; sys.path.insert(0, {self._folder!r})\n{code}", *arguments
        )

    def finish(self, seconds):
        """Last started first, as a manager can wait for ever on a client that has failed."""
        for process, errors in reversed(self._started):
            try:
                status = process.wait(seconds)
            except subprocess.TimeoutExpired:
                status = "stalled"
            if status:
                errors.seek(0)
                sys.exit(f"A program failed ({status}):\n{errors.read()[-2000:]}")

    def _start(self, *arguments):
        errors = self.enter_context(tempfile.TemporaryFile("w+"))  # noqa: SIM115
        command = [sys.executable, *map(str, arguments)]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True)
        self.enter_context(process)
        self.callback(process.kill)
        self._started.append((process, errors))
        return process


def at_their_server(folder, boards, scratch):
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    log = scratch / "theirs.json"
    with Programs(folder) as programs:
        programs.theirs(THEIR_SERVER, "-i", LOOPBACK, "-p", port, "-b", boards, "-o", log)
        # They name no seat, so all but the first are refused at least one.
        for seat, team in TEAMS.items():
            options = "--team", team, "-o", scratch / f"{seat}.pbn"
            programs.ours("join", f"{LOOPBACK}:{port}", "--level", "standard", *options)
        programs.finish(PATIENCE + 15 * len(list(pb.read_boards(boards))))
    theirs = [
        (
            list(map(pb.Call.parse, record["bid_history"])),
            [
                pb.Card.parse(card)
                for each in record["play_history"] or ()
                for card in each["cards"]
            ],
            record["scores"]["NS"],
        )
        for record in json.loads(log.read_text())["logs"]
    ]
    for seat in TEAMS:
        played = list(pb.read_boards(scratch / f"{seat}.pbn"))
        if [(list(it.auction.calls), list(it.played), it.score_ns) for it in played] != theirs:
            sys.exit("A client's record differs from the server's")
    # Only the side that made an alert has it in its record.
    records = (list(pb.read_boards(scratch / f"{seat}.pbn")) for seat in TEAMS)
    return max(records, key=lambda boards: sum(len(board.notes) for board in boards))


def at_our_host(folder, boards, scratch, seats, bidder):
    output = scratch / f"{seats}-{bidder}.pbn"
    computers = "".join(TEAMS.keys() - set(seats))
    with ThreadPoolExecutor(len(TEAMS) + 1) as pool, Programs(folder) as programs:
        options = "--no-timing", "--level", "standard", "--computers", computers
        host = programs.ours("host", "--port", 0, "--boards", boards, "-o", output, *options)
        port = host.stdout.readline().split()[-1].rstrip(".")
        clients = [
            programs.theirs(THEIR_CLIENT, seat, TEAMS[seat], bidder, LOOPBACK, port)
            for seat in seats
        ]
        # Reading as they go keeps a full pipe from stalling the table.
        _, *printed = [pool.submit(each.stdout.read) for each in (host, *clients)]
        programs.finish(PATIENCE)
        heard = [re.findall(r"^> (\w+)", each.result(), re.MULTILINE) for each in printed]
    played = list(pb.read_boards(output))
    ours = [choice for board in played for choice in (*board.auction.calls, *board.played)]
    for words in heard:
        if len(words) != len(ours) or any(
            type(a).parse(b) != a for a, b in zip(ours, words, strict=True)
        ):
            sys.exit("What a client heard differs from the host's record")
    return played


def report(title, played, wanted, *, has_alerts, has_pass_outs):
    passed = sum(board.passed_out for board in played)
    alerts = sum(note.alert for board in played for note in board.notes)
    print(f"{title}: {len(played)} of {wanted} boards, {passed} passed out, {alerts} alerts")
    if len(played) != wanted:
        sys.exit("Boards are missing")
    if (has_alerts and not alerts) or (has_pass_outs and not passed):
        sys.exit("No board tried an alert or a pass-out, though one should have")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "--bridge-env", default=os.environ.get(FOLDER_VARIABLE), help=f"default: ${FOLDER_VARIABLE}"
    )
    add("--if-installed", action="store_true", help="do nothing if its folder is not named")
    add("--boards", type=int, default=8, help="the first has a transfer, the second no opening")
    add("--quick", action="store_const", dest="boards", const=2)
    options = parser.parse_args()
    if not (folder := options.bridge_env):
        print(f"Name bridge_env's folder with --bridge-env or ${FOLDER_VARIABLE}")
        sys.exit(not options.if_installed)
    if (count := options.boards) < 2:
        parser.error("--boards must be at least 2")
    deals = [TRANSFER, FLAT, *(pb.Deal.random(seed=seed) for seed in range(count))][:count]
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        boards = scratch / "boards.pbn"
        pb.write_boards(boards, [pb.Board.numbered(*each) for each in enumerate(deals, 1)])
        played = at_their_server(folder, boards, scratch)
        title = "Four of our clients at its server"
        report(title, played, count, has_alerts=True, has_pass_outs=True)
        for title, seats, bidder in [
            ("Four of its clients at our host", "NESW", "WeakBid"),
            ("The same, never bidding", "NESW", "AlwaysPass"),
            ("Two of its clients against our computers", "EW", "AlwaysPass"),
        ]:
            played = at_our_host(folder, boards, scratch, seats, bidder)
            is_quiet = bidder == "AlwaysPass"
            report(title, played, count, has_alerts=seats == "EW", has_pass_outs=is_quiet)


if __name__ == "__main__":
    main()
