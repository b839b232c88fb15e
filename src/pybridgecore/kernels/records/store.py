"""The memory in which a program's records lie, and Python's side of running a job in it."""

from __future__ import annotations

import ctypes
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import accumulate

import numpy as np

from pybridgecore.kernels.collector import collector_paused
from pybridgecore.kernels.records import Given, header
from pybridgecore.kernels.records.copier import Copier
from pybridgecore.kernels.records.header import (
    CACHE_BYTES,
    HEADER_BYTES,
    LINE_BYTES,
    StoreFullError,
    UnansweredError,
)
from pybridgecore.kernels.records.program import Program

#: Room for what Python gives, for what the kernel makes, and for the sets that it is working on.
#: Each is whole cache lines. The system supplies a page only when it is first used.
GIVEN_BYTES = RECORD_BYTES = SCRATCH_BYTES = 32 << 20
# Between so many steps, Ctrl-C is heard and other threads have their turn.
_STEPS_A_TURN = 10_000

#: Takes the addresses of a store and a job, and a number of steps. It tells if there are more.
Kernel = Callable[[int, int, int], bool]


class Store:
    """Runs jobs, one thread at a time. What they work out is kept until it is full."""

    def __init__(self, program: Program, kernel: Kernel) -> None:
        self._program, self._kernel = program, kernel
        self._start_afresh()
        if hasattr(os, "register_at_fork"):
            # Another thread may have been in the middle of a step.
            os.register_at_fork(after_in_child=self._start_afresh)

    def _start_afresh(self) -> None:
        self._lock, self._next_in_line = threading.Lock(), threading.Lock()
        self._bytes = self._reserved()
        self._contents: _Contents | None = None

    @staticmethod
    def _reserved() -> memoryview:
        size = HEADER_BYTES + CACHE_BYTES + SCRATCH_BYTES + RECORD_BYTES + GIVEN_BYTES
        spare = np.empty(size + LINE_BYTES, np.uint8)
        return spare[-spare.ctypes.data % LINE_BYTES :][:size].data

    def empty(self) -> None:
        """Let go of all that Python has given, unless a job is using it just now."""
        self._contents = None

    def run(self, job: Given) -> None:
        """Take a job's steps until one returns False.

        A step may be stopped at any point and begun again. One that does not fit in an empty
        store raises `StoreFullError`.
        """
        goes_on = True
        while goes_on:
            with ExitStack() as turn:
                # A lock is not fair: by itself, the thread that gave it up would take it back.
                with self._next_in_line:
                    turn.enter_context(self._lock)
                with collector_paused():
                    goes_on = self._take_steps(job)

    def _take_steps(self, job: Given) -> bool:
        # Whatever goes wrong, nothing half written is left for the next job.
        kept, self._contents = self._contents, None
        contents = kept or _Contents(self._program, self._bytes)
        try:
            goes_on = contents.take_steps(job, self._kernel)
        except StoreFullError:
            if kept is None and not contents.steps:
                raise
            return True
        self._contents = contents
        return goes_on


class _Contents:
    """A header, the caches, the scratch sets, the kernel's records, and then Python's."""

    def __init__(self, program: Program, memory: memoryview) -> None:
        self._start = ctypes.addressof(ctypes.c_char.from_buffer(memory))
        sizes = HEADER_BYTES, CACHE_BYTES, SCRATCH_BYTES, RECORD_BYTES
        caches, scratch, records, given = accumulate(sizes)
        memory[:caches] = bytes(caches)
        self._header, self._caches = memory[:caches].cast("q"), np.asarray(memory[caches:scratch])
        self._header[header.CACHES] = self._start + caches
        self._header[header.SCRATCH_START] = self._start + scratch
        self._header[header.SCRATCH_END] = self._start + records
        self._header[header.END] = self._start + given
        self._drop_records()
        self._copier = Copier(program, memory[given:], self._start + given)
        for place, function in enumerate(program.constants, header.CONSTANTS):
            kind = program.signature(function).return_type
            self._header[place] = self._copier.value(kind, function())
        self._failures: list[BaseException] = []
        next(answering := _answering(self._copier, self._header, self._failures))
        self._answerer = ctypes.CFUNCTYPE(None)(answering.__next__)
        self._header[header.ANSWERER] = ctypes.c_void_p.from_buffer(self._answerer).value or 0

    @property
    def steps(self) -> int:
        """How many steps have been finished here."""
        return self._header[header.STEPS]

    def take_steps(self, job: Given, kernel: Kernel) -> bool:
        """Go on with a job for a while, and tell whether there is more to do."""
        address, last, emptied_at = self._copier.job(job), self.steps + _STEPS_A_TURN, -1
        while True:
            self._header[header.SCRATCH_TOP] = self._header[header.SCRATCH_START]
            try:
                return kernel(self._start, address, last - self.steps)
            except UnansweredError:
                raise self._failures.pop() from None
            except StoreFullError:
                if emptied_at == self.steps:
                    raise
                emptied_at = self.steps
                self._drop_records()

    def _drop_records(self) -> None:
        self._caches.fill(0)
        self._header[header.TOP] = self._header[header.SCRATCH_END]


def _answering(copier: Copier, words: memoryview, failures: list[BaseException]) -> Iterator[None]:
    """Answers the question in a store's header each time that it is resumed.

    ctypes would swallow an error. Ctrl-C is raised as a function starts, before any ``try``; but a
    generator starts again inside its own.
    """
    try:
        while True:
            yield
            copier.answer(*words[header.ASKED_OF : header.ASKED_KEY + 1])
    except GeneratorExit:
        raise
    except BaseException as error:
        failures.append(error)
        words[header.UNANSWERED] = 1
    yield
