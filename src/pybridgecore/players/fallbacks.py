"""The one place where a player's failure is caught, and the log of Standard's standing in."""

import logging
import signal
import traceback
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

log = logging.getLogger("pybridgecore.fallbacks")


def attempt(decide: Callable[[], T], instead: Callable[[BaseException], T]) -> T:
    """The decision, or what ``instead`` makes of its failure."""
    try:
        return decide()
    except BaseException as error:
        if _is_from_outside(error):
            raise
        return instead(error)


def _is_from_outside(error: BaseException) -> bool:
    """Whether the program is being stopped: by Ctrl-C, or by ``sys.exit`` in a signal handler."""
    if isinstance(error, Exception | KeyboardInterrupt):
        return isinstance(error, KeyboardInterrupt)
    # Python raises a handler's exit inside whatever is running, and only the traceback tells it
    # from a player's own, which must not end a match as if all were well.
    handlers = {getattr(signal.getsignal(each), "__code__", None) for each in signal.Signals}
    return any(frame.f_code in handlers for frame, _ in traceback.walk_tb(error.__traceback__))
