"""This library's bidders, through its public API, from this checkout or another."""

import hashlib
import inspect
import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pybridgecore as pb

# Release 1.0, which may be the other checkout, knows no forms of scoring.
_AT_IMPS = {"scoring": "imps"} if "scoring" in inspect.signature(pb.View.of).parameters else {}


def load_system(text):
    """A system's name or file, with any conventions after it: ``standard+gerber``."""
    base, *conventions = text.split("+")
    system = pb.System.load(base)
    return system.with_conventions(*conventions) if conventions else system


class Ours:
    """A level playing a system. It reads the opponents by ``theirs``, or else by its own."""

    def __init__(self, system, level, seed, theirs=None):
        self.name = system if level == "standard" else f"{system} ({level})"
        self._level, own = level, load_system(system)
        other = load_system(theirs) if theirs else own
        self._systems = {side: {side: own, side.opponents: other} for side in pb.Side}
        self._player = pb.computer(level, system=own, seed=seed, threads=1)

    def call(self, board, auction):
        """The call and its rule. A call that leaves the table names the rule that it left."""
        seat = auction.turn
        hand, systems = board.deal[seat], self._systems[seat.side]
        made = pb.suggest_call(hand, auction, vulnerable=board.vulnerable, system=systems)
        if self._level != "standard":
            deal = pb.Deal(*(hand if each is seat else None for each in pb.Seat))
            known = pb.Board(
                dealer=board.dealer, vulnerable=board.vulnerable, deal=deal, auction=auction
            )
            call = self._player.choose_call(pb.View.of(known, seat, system=systems, **_AT_IMPS))
            if call != made.call:
                return str(call), f"{self._level}/{made.rule}"
        return str(made.call), made.rule

    def meanings(self, board, auction, side):
        """What each call means to a pair of ours sitting on this side."""
        told = pb.explain(auction, vulnerable=board.vulnerable, system=self._systems[side])
        return [each.text for each in told]


class Checkout:
    """`Ours` as another checkout of the project has it, in a process of its own."""

    def __init__(self, root, system, level, seed):
        self._source, self._process = Path(root, "src").resolve(), None
        if not (self._source / "pybridgecore").is_dir():
            raise ValueError(f"{root} is not a checkout: it has no src/pybridgecore")
        self._arguments = [system, level, str(seed)]
        self.name = f"{system} ({level}) of {root}"
        digest = hashlib.sha256(repr(self._arguments).encode())
        for file in [*sorted(self._source.rglob("*")), *map(Path, system.split("+"))]:
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(file.read_bytes())
        self.fingerprint = digest.hexdigest()[:16]

    def call(self, board, auction):
        self._process = process = self._process or subprocess.Popen(
            [sys.executable, "-P", __file__, *self._arguments],
            env={**os.environ, "PYTHONPATH": str(self._source)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        question = [board.deal[auction.turn], board.dealer, board.vulnerable, *auction.calls]
        print(json.dumps(list(map(str, question))), file=process.stdin, flush=True)
        if not (answer := process.stdout.readline()):
            raise RuntimeError(f"{self.name} has stopped")
        return tuple(json.loads(answer))

    def close(self):
        if self._process:
            self._process.communicate()


def _serve(system, level, seed):
    bidder = Ours(system, level, int(seed))
    for line in sys.stdin:
        hand, dealer, vulnerable, *calls = json.loads(line)
        auction = pb.Auction(calls, dealer=dealer)
        board = SimpleNamespace(
            deal={auction.turn: pb.Hand.parse(hand)}, dealer=dealer, vulnerable=vulnerable
        )
        print(json.dumps(bidder.call(board, auction)), flush=True)


if __name__ == "__main__":
    _serve(*sys.argv[1:])
