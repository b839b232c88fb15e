"""How a session goes wrong."""

from collections.abc import Iterable

from pybridgecore.errors import BridgeError
from pybridgecore.game import Board


class NetworkError(BridgeError):
    """A session could not start, or ended early."""

    boards: tuple[Board, ...]
    """Those that it finished."""

    def __init__(self, message: str, *, boards: Iterable[Board] = ()) -> None:
        super().__init__(message)
        self.boards = tuple(boards)


class PeerError(Exception):
    """What another program, or a player of ours, did wrong.

    Any seat may be told the ``summary``. The ``detail`` may give a hidden card away.
    """

    def __init__(self, summary: str, detail: str = "") -> None:
        super().__init__(f"{summary}: {detail}" if detail else summary)
        self.summary = summary


class HungUpError(PeerError):
    """The other program has closed its connection."""


class SilenceError(PeerError):
    """The other program has not answered in time."""
