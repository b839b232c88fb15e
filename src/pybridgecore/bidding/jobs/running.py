"""Running a job: in the kernel, or without numba as plain Python."""

from __future__ import annotations

import logging
from collections.abc import Callable
from functools import cache

from pybridgecore.bidding.jobs.job import Job
from pybridgecore.errors import InputError
from pybridgecore.kernels.records.header import StoreFullError

_log = logging.getLogger("pybridgecore")


def run(job: Job) -> None:
    """Do a job, in the kernel if numba can be had."""
    try:
        _runner()(job)
    except StoreFullError:
        raise InputError(
            "the system is past the capacity of the bidding engine: one call may not take over"
            " 64 MB of rules, of auction or of sets of hands, nor nest too deeply"
        ) from None


def run_plain(job: Job) -> None:
    """Do a job uncompiled."""
    while job.step():
        pass


@cache
def _runner() -> Callable[[Job], None]:
    try:
        from pybridgecore.bidding.jobs.compiled import STORE
    except (ImportError, OSError) as error:
        _log.warning("Bidding in bulk is slow without numba, which failed to load: %s", error)
        return run_plain
    return run_plain if STORE is None else STORE.run
