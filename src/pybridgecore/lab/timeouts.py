"""A limit on the time of each decision of a user's player.

Python cannot break into a call that is waiting, so the player thinks on a thread of its own, which
is left behind if it hangs. An executor's thread would hold up the program's exit.
"""

from __future__ import annotations

import contextvars
import ctypes
import math
import threading
import time
import weakref
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from numbers import Real
from queue import SimpleQueue

import attrs

from pybridgecore.errors import BridgeError, InputError
from pybridgecore.game.arguments import quoted
from pybridgecore.players import Player, Seated, View
from pybridgecore.players.custom import Chooser, is_system
from pybridgecore.waiting import PATIENCE

USUAL_SECONDS = 60.0
# Each one costs the whole wait, and may leave a thread behind.
_MOST_IN_A_ROW = 20

_Requests = SimpleQueue[tuple[Callable[[], object], Future[object]] | None]


def checked_timeout(seconds: float | None) -> float | None:
    """The argument, if it is a length of time."""
    if seconds is None:
        return None
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not seconds > 0:
        raise InputError(f"timeout must be a number of seconds above 0, not {quoted(seconds)}")
    return float(seconds)


class Clock:
    """Raises ``TimeoutError`` for a slow decision, and for all the others on that board.

    A whole :class:`Player` is timed only on request, since it may be tied to the thread that made
    it. A computer never is: its effort is bounded by counts.

    A match that is not strict goes on, but ends after 20 such boards in a row.
    """

    def __init__(self, player: Seated, seconds: float | None) -> None:
        is_whole = isinstance(player.own, Player) and is_system(player.own.system)
        self._seconds = seconds or (math.inf if is_whole else USUAL_SECONDS)
        self._player = player
        self._thinker: _Thinker | None = None
        self._in_a_row = 0
        self._sitting_out = False

    def start_board(self) -> Seated:
        """The player, with another chance, unless it has stopped answering altogether."""
        player, self._sitting_out = self._player, False
        if self._in_a_row >= _MOST_IN_A_ROW:
            raise BridgeError(
                f"{quoted(player.name)} gave no answer within {self._seconds:g} s on"
                f" {_MOST_IN_A_ROW} boards in a row. If it is only slow, raise the timeout"
            )
        if player.is_computer or self._seconds == math.inf:
            return player
        halves = player.own_call, player.own_card
        call, card = (None if own is None else partial(self._decide, own) for own in halves)
        return attrs.evolve(player, own_call=call, own_card=card)

    def _decide(self, choose: Chooser, view: View) -> object:
        if not self._sitting_out:
            thinker, self._thinker = self._thinker or _Thinker(), None
            if (reply := thinker.reply(partial(choose, view), self._seconds)) is not None:
                self._thinker, self._in_a_row = thinker, 0
                return reply.result()
            self._sitting_out, self._in_a_row = True, self._in_a_row + 1
        raise TimeoutError(f"no answer within {self._seconds:g} s")


class _Thinker:
    """A thread that makes decisions, and ends when this object is dropped."""

    def __init__(self) -> None:
        self._requests = _Requests()
        self._thread = threading.Thread(target=_think, args=(self._requests,), daemon=True)
        self._thread.start()
        weakref.finalize(self, self._requests.put, None)

    def reply(self, decide: Callable[[], object], seconds: float) -> Future[object] | None:
        """The finished decision. After None, for none in time, the thread is of no use."""
        deadline, reply = time.monotonic() + seconds, Future[object]()
        self._requests.put((partial(contextvars.copy_context().run, decide), reply))
        try:
            while not reply.done() and (left := deadline - time.monotonic()) > 0:
                wait([reply], min(left, PATIENCE))
        finally:
            if is_late := not reply.done():
                self._requests.put(None)
                # An endless loop would slow all that follows, and only the C API can end a thread.
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(self._thread.ident or 0), ctypes.py_object(SystemExit)
                )
        return None if is_late else reply


def _think(requests: _Requests) -> None:
    with suppress(SystemExit):
        for decide, reply in iter(requests.get, None):
            try:
                reply.set_result(decide())
            except BaseException as error:
                reply.set_exception(error)
