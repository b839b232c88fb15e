"""Players for the tests. Workers can import them, since the project's root is on their path."""

import os
import signal
import threading
from pathlib import Path

import pybridgecore as pb

# Quick to load in a new process.
TINY_PATH = Path(__file__).parent / "data" / "tiny.toml"
TINY = pb.System.load(TINY_PATH)


class Standard:
    """Plays as Standard does, but only through the protocol."""

    name = "plain"
    system = "standard"

    def __init__(self):
        self._inner = pb.computer("standard", seed=0)

    def choose_call(self, view):
        return self._inner.choose_call(view)

    def choose_card(self, view):
        return self._inner.choose_card(view)


class Asked:
    """A system's calls, made one at a time through views."""

    def __init__(self, system):
        self.name = self.system = system
        self.choose_call = pb.computer("standard", system=system, seed=0).choose_call


class Opener:
    """Opens one fixed call with enough points, and otherwise passes. It plays its lowest card."""

    name = "opener"

    def __init__(self, call="1NT", hcp=15, system=TINY):
        self.call, self.hcp, self.system = call, hcp, system

    def choose_call(self, view):
        unopened = not any(call.is_bid for call in view.auction.calls)
        return self.call if unopened and view.hand.hcp >= self.hcp else "Pass"

    def choose_card(self, view):
        return min(view.legal_cards)


class Faulty(Standard):
    name = "faulty"

    def choose_call(self, view):
        raise RuntimeError("no idea")


class Locked(Opener):
    """Cannot be pickled."""

    def __init__(self):
        super().__init__()
        self._lock = threading.Lock()


class Fatal(Opener):
    """Kills the worker that shows it a given hand: once if given a marker file, or else always."""

    def __init__(self, hand, marker=None):
        super().__init__()
        self._hand, self._marker, self._home = hand, marker, os.getpid()

    def choose_call(self, view):
        spent = self._marker is not None and Path(self._marker).exists()
        if view.hand == self._hand and os.getpid() != self._home and not spent:
            if self._marker is not None:
                Path(self._marker).touch()
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return super().choose_call(view)


def fails_once(marker):
    """A job that meets a passing fault."""
    if not marker.exists():
        marker.touch()
        raise OSError("the disk was busy")
    return "done"
