"""Running a job: in the kernel, or without numba as plain Python."""

from __future__ import annotations

import logging
from collections.abc import Callable
from functools import cache

from pybridgecore.bidding.jobs.job import Job
from pybridgecore.kernels.records.header import StoreFullError

_log = logging.getLogger("pybridgecore")


def run(job: Job) -> None:
    """Do a job, in the kernel if numba can be had and each step fits in the store."""
    try:
        _runner()(job)
    except StoreFullError:
        _log.warning(
            "The system has too many rules in force at once to be compiled, so it is slow."
        )
        run_plain(job)


def run_plain(job: Job) -> None:
    """Do a job uncompiled."""
    while job.step():
        pass


@cache
def _runner() -> Callable[[Job], None]:
    try:
        from pybridgecore.bidding.jobs.compiled import STORE, take_steps

        take_steps.load()
    except Exception as error:
        _log.warning("Bidding in bulk is slow, since numba failed: %r", error)
        return run_plain
    return run_plain if STORE is None else STORE.run
