"""Background thinking, on a few threads that all tables share."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

from pybridgecore.waiting import result_of

T = TypeVar("T")
Job = Callable[[], None]

_MAX_THREADS = min(32, max(4, os.cpu_count() or 1))
_HUNG_SECONDS = 1.0


class _Pool:
    """Daemon threads that end when idle.

    ThreadPoolExecutor does not serve: a hung player would keep its place, and the process alive.

    With ``patience``, jobs that never end hold up no others: a thread that has spent so many
    seconds on one job stops counting, and a job that has waited so long gets a thread regardless.
    """

    def __init__(self, patience: float | None) -> None:
        self._patience = patience
        self.reset()

    def reset(self) -> None:
        self._lock = threading.Lock()
        self._jobs: deque[tuple[float, Job]] = deque()
        self._busy_since: dict[threading.Thread, float] = {}
        self._review_due = False

    def submit(self, job: Job) -> None:
        with self._lock:
            self._jobs.append((time.monotonic(), job))
            self._start_threads()

    def _start_threads(self) -> None:
        while self._jobs and (self._has_room() or self._is_overdue(self._jobs[0][0])):
            thread = threading.Thread(
                target=self._work, args=(self._jobs[0][1],), name="pybridgecore-think", daemon=True
            )
            thread.start()
            self._jobs.popleft()
            self._busy_since[thread] = time.monotonic()
        if self._jobs and self._patience is not None and not self._review_due:
            timer = threading.Timer(self._patience / 4, self._review)
            timer.daemon = True
            timer.start()
            self._review_due = True

    def _review(self) -> None:
        with self._lock:
            self._review_due = False
            self._start_threads()

    def _has_room(self) -> bool:
        return sum(not self._is_overdue(at) for at in self._busy_since.values()) < _MAX_THREADS

    def _is_overdue(self, since: float) -> bool:
        return self._patience is not None and time.monotonic() - since > self._patience

    def _work(self, job: Job) -> None:
        thread = threading.current_thread()
        while True:
            job()
            with self._lock:
                del self._busy_since[thread]
                if not (self._jobs and self._has_room()):
                    return
                _, job = self._jobs.popleft()
                self._busy_since[thread] = time.monotonic()


# The library's computers always finish, and more threads would only cost them memory.
_COMPUTERS, _USERS_PLAYERS = _Pool(patience=None), _Pool(patience=_HUNG_SECONDS)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_COMPUTERS.reset)
    os.register_at_fork(after_in_child=_USERS_PLAYERS.reset)


class Pending(Generic[T]):
    """One decision, worked out once: in the background if started, else when it is wanted."""

    def __init__(self, decide: Callable[[], T], *, may_hang: bool = False) -> None:
        self._decide = decide
        self._pool = _USERS_PLAYERS if may_hang else _COMPUTERS
        self._outcome: Future[T] | None = None

    def start(self) -> Future[None]:
        """Begin if need be. The future tells when the decision is ready, but not what it is."""
        if self._outcome is None:
            outcome = self._outcome = Future()
            self._pool.submit(lambda: self._run(outcome))
        signal: Future[None] = Future()

        def ready(_: object) -> None:
            if signal.set_running_or_notify_cancel():
                signal.set_result(None)

        self._outcome.add_done_callback(ready)
        return signal

    def result(self) -> T:
        """The decision, waiting for it if the background has begun."""
        if self._outcome is None or self._outcome.cancel():
            self._outcome = None
            done: Future[T] = Future()
            done.set_result(self._decide())
            self._outcome = done
        return result_of(self._outcome)

    def drop(self) -> None:
        """Spare the work if it has not begun."""
        if self._outcome is not None:
            self._outcome.cancel()

    def _run(self, outcome: Future[T]) -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(self._decide())
            except BaseException as error:
                outcome.set_exception(error)


def all_done(futures: Sequence[Future[None]]) -> Future[None]:
    """A future that is done when all of these are."""
    signal: Future[None] = Future()

    def wait_from(place: int) -> None:
        if place < len(futures):
            futures[place].add_done_callback(lambda _: wait_from(place + 1))
        elif signal.set_running_or_notify_cancel():
            signal.set_result(None)

    wait_from(0)
    return signal
