"""Runs the solver off the calling thread, which so stays free to hear Ctrl-C."""

from __future__ import annotations

import queue
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from pybridgecore.errors import InputError, StateError
from pybridgecore.game.arguments import whole_number
from pybridgecore.waiting import PATIENCE, next_from

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from pybridgecore.kernels.solver.engine import Solver

    Flag = NDArray[np.int64]

Job = TypeVar("Job")
Answer = TypeVar("Answer")

DEFAULT_MEMORY_MB = 256
_LEAST_MEMORY_MB, _MOST_MEMORY_MB = 4, 64_000
_MOST_THREADS = 1024


def solve_each(
    solve: Callable[[Solver, Job, Flag], Answer],
    jobs: Sequence[Job],
    *,
    memory_mb: int,
    threads: int = 1,
    finished: Callable[[int], object] | None = None,
) -> list[Answer]:
    """Answer the jobs in order, telling ``finished`` the place of each as it is done.

    The workers share no state with any other call, and stop when this one ends for any reason.
    """
    memory_mb = whole_number(memory_mb, "memory_mb", _LEAST_MEMORY_MB, _MOST_MEMORY_MB)
    threads = whole_number(threads, "threads", 1, _MOST_THREADS)
    import numpy as np

    try:
        from pybridgecore.kernels.solver.engine import Solver
    except (ImportError, OSError) as error:
        raise StateError(f"the solver needs numba, which failed to load: {error}") from error
    try:
        solvers = [Solver(memory_mb) for _ in range(min(threads, len(jobs)))]
    except MemoryError:
        raise InputError(f"{memory_mb} MB a thread is not available: lower memory_mb") from None
    stop = np.zeros(1, np.int64)
    waiting = list(reversed(range(len(jobs))))
    answers: dict[int, Answer] = {}
    reports: queue.SimpleQueue[int | BaseException] = queue.SimpleQueue()
    turn = threading.Lock()

    def work(solver: Solver) -> None:
        try:
            while not stop[0]:
                with turn:
                    if not waiting:
                        return
                    place = waiting.pop()
                answers[place] = solve(solver, jobs[place], stop)
                reports.put(place)
        except BaseException as error:
            reports.put(error)

    workers = [
        threading.Thread(target=work, args=(solver,), name="pybridgecore-solver", daemon=True)
        for solver in solvers
    ]
    try:
        for worker in workers:
            worker.start()
        for _ in jobs:
            report = next_from(reports)
            if isinstance(report, BaseException):
                raise report
            if finished is not None:
                finished(report)
    finally:
        stop[0] = 1
        for worker in filter(threading.Thread.is_alive, workers):
            # One that is compiling cannot be hurried.
            worker.join(PATIENCE / len(workers))
    return [answers[place] for place in range(len(jobs))]
