"""A computer of another checkout of the project, as a player. It runs in a process of its own.

That process imports this file with the other checkout's library, so only public names are used.
"""

import functools
import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

import pybridgecore as pb
from benchmarks.options import load_system


class Checkout:
    """It reads every call by its own system. Others read its calls by the ``declared`` one."""

    def __init__(self, root, system, level, seed, declared):
        self._source, self._arguments = Path(root, "src").resolve(), (system, level, str(seed))
        if not (self._source / "pybridgecore").is_dir():
            raise ValueError(f"{root} is not a checkout: it has no src/pybridgecore")
        self.name, self.system = f"{system} ({level}) of {root}", declared
        digest = hashlib.sha256(repr(self._arguments).encode())
        for file in [*sorted(self._source.rglob("*")), *map(Path, system.split("+"))]:
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(file.read_bytes())
        # A checkpoint holds this, and so refuses a checkout that has changed.
        self.fingerprint = digest.hexdigest()[:16]

    def choose_call(self, view):
        return self._ask(view)[0]

    def rule(self, view):
        return self._ask(view)[1]

    def _ask(self, view):
        process = _process(self._source, self._arguments)
        question = [view.hand, view.auction.dealer, view.vulnerable, *view.auction.calls]
        print(json.dumps(list(map(str, question))), file=process.stdin, flush=True)
        if not (answer := process.stdout.readline()):
            raise RuntimeError(f"{self.name} has stopped")
        return json.loads(answer)


@functools.cache
def _process(source, arguments):
    """Each worker starts its own, which ends when the worker's end of the pipe closes."""
    paths = os.pathsep.join(map(str, (source, Path(__file__).parents[2])))
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, *arguments],
        env={**os.environ, "PYTHONPATH": paths},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def _serve(system, level, seed):
    system = load_system(system)
    player = pb.computer(level, system=system, seed=int(seed), threads=1)
    for line in sys.stdin:
        hand, dealer, vulnerable, *calls = json.loads(line)
        auction = pb.Auction(calls, dealer=dealer)
        deal = pb.Deal(*(hand if seat is auction.turn else None for seat in pb.Seat))
        known = pb.Board(vulnerable=vulnerable, deal=deal, auction=auction)
        made = player.suggest_call(pb.View.of(known, auction.turn, system=system))
        print(json.dumps([str(made.call), made.rule]), flush=True)


if __name__ == "__main__":
    _serve(*sys.argv[1:])
