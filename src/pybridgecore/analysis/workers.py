"""Runs the solver off the calling thread, which so stays free to hear Ctrl-C."""

from __future__ import annotations

import functools
import queue
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Self, TypeVar

from pybridgecore.errors import InputError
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


@functools.cache
def default_threads() -> int:
    """One for each core that this process may use, up to the layouts of Master's first batch."""
    import loky

    return min(int(loky.cpu_count()), 12)


class Solvers:
    """Threads with a solver each, kept from one batch of jobs to the next.

    They share no state with any others, and stop when the ``with`` block ends for any reason.
    """

    def __init__(self, *, memory_mb: int, threads: int = 1) -> None:
        self._memory_mb = whole_number(memory_mb, "memory_mb", _LEAST_MEMORY_MB, _MOST_MEMORY_MB)
        self._threads = whole_number(threads, "threads", 1, _MOST_THREADS)
        import numpy as np

        from pybridgecore.kernels.solver.engine import Solver

        self._new_solver = Solver
        self._stop = np.zeros(1, np.int64)
        self._waiting: queue.SimpleQueue[Callable[[Solver], None] | None] = queue.SimpleQueue()
        self._workers: list[threading.Thread] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop[0] = 1
        for _worker in self._workers:
            self._waiting.put(None)
        for worker in filter(threading.Thread.is_alive, self._workers):
            # One that is compiling cannot be hurried.
            worker.join(PATIENCE / len(self._workers))

    def each(
        self,
        solve: Callable[[Solver, Job, Flag], Answer],
        jobs: Sequence[Job],
        finished: Callable[[int, Answer], object] | None = None,
    ) -> list[Answer]:
        """Answer the jobs in order, telling ``finished`` each place and answer as it comes."""
        answers: dict[int, Answer] = {}
        reports: queue.SimpleQueue[int | BaseException] = queue.SimpleQueue()

        def answer(place: int, solver: Solver) -> None:
            try:
                answers[place] = solve(solver, jobs[place], self._stop)
            except BaseException as error:
                reports.put(error)
            else:
                reports.put(place)

        while len(self._workers) < min(self._threads, len(jobs)):
            self._add_worker()
        for place in range(len(jobs)):
            self._waiting.put(functools.partial(answer, place))
        for _ in jobs:
            report = next_from(reports)
            if isinstance(report, BaseException):
                raise report
            if finished is not None:
                finished(report, answers[report])
        return [answers[place] for place in range(len(jobs))]

    def _add_worker(self) -> None:
        try:
            solver = self._new_solver(self._memory_mb)
        except MemoryError:
            lacking = f"{self._memory_mb} MB a thread is not available: lower memory_mb"
            raise InputError(lacking) from None
        worker = threading.Thread(
            target=self._work, args=(solver,), name="pybridgecore-solver", daemon=True
        )
        self._workers.append(worker)
        worker.start()

    def _work(self, solver: Solver) -> None:
        while (job := self._waiting.get()) and not self._stop[0]:
            job(solver)


def solve_each(
    solve: Callable[[Solver, Job, Flag], Answer],
    jobs: Sequence[Job],
    *,
    memory_mb: int,
    threads: int = 1,
    finished: Callable[[int, Answer], object] | None = None,
) -> list[Answer]:
    """Answer one batch of jobs, as :meth:`Solvers.each` does."""
    with Solvers(memory_mb=memory_mb, threads=threads) as solvers:
        return solvers.each(solve, jobs, finished)
