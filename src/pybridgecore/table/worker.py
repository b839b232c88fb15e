"""Background thinking, on a few threads that all tables share."""

import os
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

T = TypeVar("T")

_MAX_THREADS = min(32, max(4, os.cpu_count() or 1))


class _Pool:
    """Daemon threads that end when idle. ThreadPoolExecutor's would hold up the process's exit."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._lock = threading.Lock()
        self._jobs: deque[Callable[[], None]] = deque()
        self._threads = 0

    def submit(self, job: Callable[[], None]) -> None:
        with self._lock:
            self._jobs.append(job)
            if self._threads < _MAX_THREADS:
                threading.Thread(target=self._work, name="pybridgecore-think", daemon=True).start()
                self._threads += 1

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._jobs:
                    self._threads -= 1
                    return
                job = self._jobs.popleft()
            job()


_POOL = _Pool()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_POOL.reset)


class Thought(Generic[T]):
    """One decision, worked out once: in the background if started, else when it is wanted."""

    def __init__(self, decide: Callable[[], T]) -> None:
        self._decide = decide
        self._outcome: Future[T] | None = None

    def start(self) -> Future[None]:
        """Begin if need be. The future tells when the decision is ready, but not what it is."""
        if self._outcome is None:
            outcome = self._outcome = Future()
            _POOL.submit(lambda: self._run(outcome))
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
        return self._outcome.result()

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
