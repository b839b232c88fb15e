"""Telling subscribers what has happened, in order."""

import inspect
import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator

from pybridgecore.errors import InputError
from pybridgecore.game.arguments import quoted
from pybridgecore.table.notices import Event
from pybridgecore.table.records import finished_board
from pybridgecore.table.state import State

_log = logging.getLogger(__name__)


class Subscribers:
    """The callbacks of one table."""

    def __init__(self) -> None:
        self._callbacks: dict[object, Callable[[Event], object]] = {}
        self._waiting: deque[Event] = deque()
        self._telling = False

    def add(self, callback: Callable[[Event], object]) -> Callable[[], None]:
        """Subscribe, and return the function that unsubscribes."""
        if not callable(callback) or inspect.iscoroutinefunction(callback):
            raise InputError(
                f"subscribe a plain (not async) function of one event, not {quoted(callback)}"
            )
        ticket = object()
        self._callbacks[ticket] = callback

        def unsubscribe() -> None:
            self._callbacks.pop(ticket, None)

        return unsubscribe

    def tell(self, events: Iterable[Event]) -> None:
        """Deliver events. Those caused by a callback wait, so that all hear the same order."""
        if not self._callbacks:
            return
        self._waiting += events
        if self._telling:
            return
        try:
            self._telling = True
            while self._waiting:
                self._deliver(self._waiting.popleft())
        finally:
            self._telling = False

    def _deliver(self, event: Event) -> None:
        for callback in list(self._callbacks.values()):
            try:
                callback(event)
            except Exception:
                # The action has happened; raising now would tell the caller that it had not.
                _log.exception("A subscriber failed on a %s event", event.kind)


def events_between(before: State, after: State) -> Iterator[Event]:
    """What one action did, read off the states on either side of it."""
    old, new = before.match, after.match
    if len(old.boards) == len(new.boards):
        was, now = old.auction.calls, new.auction.calls
        if len(now) > len(was):
            yield Event("call", old.turn, call=now[-1])
        elif len(now) < len(was):
            yield Event("undo", new.turn, call=was[-1])
        elif len(new.board.played) > len(old.board.played):
            yield Event("card", old.turn, card=new.board.played[-1])
            if (trick := new.board.tricks[-1]).winner is not None:
                yield Event("trick", trick.winner, trick=trick)
    if len(new.finished) > len(old.finished):
        yield Event("deal", board=finished_board(after, len(new.boards) - 1), score=new.sheet)
    if new.sheet.is_over and not old.sheet.is_over:
        yield Event("match", score=new.sheet)
