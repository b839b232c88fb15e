"""The memory in which a program's records lie, and Python's side of running a job in it."""

from __future__ import annotations

import ctypes
import os
import struct
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numba import types

from pybridgecore.kernels.collector import collector_paused
from pybridgecore.kernels.records import SET_WORDS, WIDE_WORDS, Given, header, remembered
from pybridgecore.kernels.records.header import (
    CACHE_BYTES,
    LINE_BYTES,
    WORD_BYTES,
    StoreFullError,
    UnansweredError,
)
from pybridgecore.kernels.records.kinds import (
    SET,
    TUPLE,
    WIDE,
    Kind,
    ListKind,
    RecordKind,
)
from pybridgecore.kernels.records.program import Program

#: Room for what Python gives, for what the kernel makes, and for the sets that it is working on.
#: The system supplies a page only when it is first used.
GIVEN_BYTES = RECORD_BYTES = SCRATCH_BYTES = 64 << 20
_CAPACITY = "one call may not take over 64 MB of rules, auction or sets, nor nest too deeply"
# Between so many steps, Ctrl-C is heard and other threads have their turn.
_STEPS_A_TURN = 10_000

#: Gives the words that a value is kept as.
_Encoder = Callable[[Any], list[int]]


class _Plan(NamedTuple):
    """How the records of a class are copied."""

    blank: list[int]
    #: Each field's name, first word and encoder.
    fields: list[tuple[str, int, _Encoder]]
    #: By its word, each thing that a kernel may ask: its name, its encoder, and its key's kind.
    questions: dict[int, tuple[str, _Encoder, Kind]]


class Store:
    """Runs jobs, one thread at a time. What they work out is kept until it is full."""

    def __init__(self, program: Program, kernel: Callable[[int, int, int], bool]) -> None:
        self._program, self._kernel = program, kernel
        self._forget()
        if hasattr(os, "register_at_fork"):
            # Another thread may have been in the middle of a step.
            os.register_at_fork(after_in_child=self._forget)

    def _forget(self) -> None:
        self._lock = threading.Lock()
        self._memory: _Memory | None = None

    def run(self, job: Given) -> None:
        """Take a job's steps until one returns False.

        A step may be stopped at any point and begun again, so it changes the job only once it
        needs nothing more. One that does not fit in an empty store raises `StoreFullError`.
        """
        goes_on = True
        while goes_on:
            with self._lock, collector_paused():
                goes_on = self._take_steps(job)

    def _take_steps(self, job: Given) -> bool:
        # Whatever goes wrong, no half-written copy is left for the next job.
        memory, self._memory = self._memory, None
        if memory is not None:
            try:
                goes_on = memory.take_steps(job, self._kernel)
            except StoreFullError:
                memory = None
        if memory is None:
            memory = _Memory(self._program)
            try:
                goes_on = memory.take_steps(job, self._kernel)
            except StoreFullError:
                if not memory.steps:
                    raise StoreFullError(_CAPACITY) from None
                return True
        self._memory = memory
        return goes_on


class _Memory:
    """A header, the caches, the scratch sets, the kernel's records, and then Python's."""

    def __init__(self, program: Program) -> None:
        self._program = program
        sizes = header.HEADER_WORDS * WORD_BYTES, CACHE_BYTES, SCRATCH_BYTES, RECORD_BYTES
        self._array = np.zeros(sum(sizes) + GIVEN_BYTES + LINE_BYTES, np.uint8)
        self._array = self._array[-self._array.ctypes.data % LINE_BYTES :]
        self._bytes, self._start = self._array.data, self._array.ctypes.data
        self._header = self._bytes[: sizes[0]].cast("q")
        caches, scratch, self._records, free = (self._start + np.cumsum(sizes)).tolist()
        self._free: int = free
        self._end = self._free + GIVEN_BYTES
        self._header[header.CACHES], self._header[header.END] = caches, self._free
        self._header[header.SCRATCH_START] = scratch
        self._header[header.SCRATCH_END] = self._header[header.TOP] = self._records
        self._encoder: Callable[[Kind], _Encoder] = cache(self._new_encoder)
        self._fields: Callable[[Any], _Plan] = cache(self._fields_of)
        # What has been copied is held, so that no other object takes its id.
        self._addresses: dict[object, int] = {}
        self._originals: dict[int, Any] = {}
        self._waiting: list[tuple[int, Given]] = []
        self._failure: BaseException = UnansweredError()
        self._answers: dict[int, dict[int, list[int]]] = {}
        for place, function in enumerate(program.constants, header.CONSTANTS):
            encode = self._encoder(program.signature(function).return_type)
            self._header[place] = self._put(encode(function()))

    @property
    def steps(self) -> int:
        """How many steps have been finished here."""
        return self._header[header.STEPS]

    def take_steps(self, job: Given, kernel: Callable[[int, int, int], bool]) -> bool:
        """Go on with a job for a while, and tell whether there is more to do."""
        next(answering := self._answering())
        answerer = ctypes.CFUNCTYPE(None)(answering.__next__)
        self._header[header.ANSWERER] = ctypes.cast(answerer, ctypes.c_void_p).value or 0
        address, emptied_at = self._put(self._words_of(job)), -1
        last = self.steps + _STEPS_A_TURN
        self._copy_waiting()
        while True:
            self._header[header.SCRATCH_TOP] = self._header[header.SCRATCH_START]
            try:
                return kernel(self._start, address, last - self.steps)
            except UnansweredError:
                raise self._failure from None
            except StoreFullError:
                if emptied_at == self.steps:
                    raise
                emptied_at = self.steps
                self._drop_records()

    def _drop_records(self) -> None:
        first = self._header[header.CACHES] - self._start
        self._array[first : first + CACHE_BYTES] = 0
        self._header[header.TOP] = self._records

    def _answering(self) -> Iterator[None]:
        """Answers a question each time that it is resumed.

        ctypes would swallow an error. Ctrl-C is raised at the start of a function, before any
        ``try``; but a generator starts again inside its own.
        """
        try:
            while True:
                yield
                self._answer(*self._header[header.ASKED_OF : header.ASKED_KEY + 1])
                self._copy_waiting()
        except GeneratorExit:
            raise
        except BaseException as error:
            self._failure, self._header[header.UNANSWERED] = error, 1
        yield

    def _answer(self, address: int, word: int, key: int) -> None:
        asked = self._originals[address]
        name, encode, key_kind = self._fields(type(asked)).questions[word]
        place, found = address + word * WORD_BYTES, getattr(asked, name)
        if key_kind is None:
            self._write(place, [1, *encode(found)])
        else:
            argument = self._originals[key] if isinstance(key_kind, RecordKind) else key
            self._enter(place, key, encode(found(argument)))

    def _enter(self, place: int, key: int, answer: list[int]) -> None:
        """Add to the table of answers whose address is kept at a place. It is at most half full."""
        answers = self._answers.setdefault(place, {})
        answers[key], entry_words = answer, header.ANSWER + len(answer)
        entries = 2 << (len(answers) - 1).bit_length()
        table, new = self._read(place), {key: answer}
        if not table or self._read(table) != entries - 1:
            table, new = self._put([entries - 1] + [0] * entries * entry_words), answers
            self._write(place, [table])
        for key, answer in new.items():
            index = 0
            for shift in header.SPREAD_SHIFTS:
                index ^= key >> shift
            while self._read(entry := table + WORD_BYTES * (1 + index % entries * entry_words)):
                index += 1
            self._write(entry, [1, key, *answer])

    def _fields_of(self, cls: type) -> _Plan:
        slots, size = self._program.layout(cls)
        plan = _Plan([self._program.classes.index(cls)] + [0] * (size - 1), [], {})
        for name, (word, kind, source) in slots.items():
            if source is None:
                plan.fields.append((name, word, self._encoder(kind)))
            elif isinstance(source, remembered):
                key = self._program.signature(source.compute, types.none).args[-1]
                plan.questions[word] = name, self._encoder(kind), key
            else:
                plan.questions[word] = name, self._encoder(kind), None
        return plan

    def _words_of(self, record: Given) -> list[int]:
        blank, fields, _ = self._fields(type(record))
        words = blank.copy()
        for name, word, encode in fields:
            encoded = encode(getattr(record, name))
            words[word : word + len(encoded)] = encoded
        return words

    def _copy_waiting(self) -> None:
        while self._waiting:
            address, record = self._waiting.pop()
            self._write(address, self._words_of(record))

    def _new_encoder(self, kind: Kind) -> _Encoder:
        if isinstance(kind, TUPLE):
            parts = list(map(self._encoder, kind))
            return lambda value: [
                w for part, each in zip(parts, value, strict=True) for w in part(each)
            ]
        if isinstance(kind, RecordKind):
            return self._record
        if isinstance(kind, ListKind):
            return partial(self._shared_array if kind.bits else self._sequence, kind)
        if kind is SET or kind is WIDE:
            return partial(self._bits, SET_WORDS if kind is SET else WIDE_WORDS)
        if isinstance(kind, types.IntEnumMember):
            return lambda member: [getattr(kind.instance_class, member.name)]
        if kind is types.float64:
            return lambda number: [*struct.unpack("q", struct.pack("d", number))]
        return lambda number: [number]

    def _record(self, record: Given) -> list[int]:
        address = self._addresses.get(id(record))
        if address is None:
            address = self._reserve(len(self._fields(type(record)).blank) * WORD_BYTES)
            self._addresses[id(record)], self._originals[address] = address, record
            self._waiting.append((address, record))
        return [address]

    def _sequence(self, kind: ListKind, items: Sequence[Any]) -> list[int]:
        if kind.mutable:
            raise TypeError("a kernel may change a list, so Python can give it only a Sequence")
        key = id(items) if items else ()
        if key not in self._addresses:
            encode = self._encoder(kind.item)
            words = items if kind.item is types.int64 else [w for i in items for w in encode(i)]
            address = self._reserve(WORD_BYTES * (header.CAPACITY + len(words)))
            self._write(address, [len(items), address + WORD_BYTES * header.CAPACITY, *words])
            self._addresses[key], self._originals[address] = address, items
        return [self._addresses[key]]

    def _shared_array(self, kind: ListKind, array: memoryview) -> list[int]:
        if array.itemsize * 8 != kind.bits or array.ndim != 1:
            raise TypeError(f"a kernel expects a flat array of {kind.bits}-bit numbers")
        start = ctypes.addressof((ctypes.c_char * array.nbytes).from_buffer(array))
        return [self._put([len(array), start])]

    def _bits(self, words: int, number: int) -> list[int]:
        if words == SET_WORDS and not number:
            return [0]
        address = self._addresses.get((words, number))
        if address is None:
            self._free += -self._free % LINE_BYTES
            address = self._addresses[words, number] = self._reserve(size := words * WORD_BYTES)
            start = address - self._start
            self._bytes[start : start + size] = number.to_bytes(size, "little")
        return [address]

    def _reserve(self, size: int) -> int:
        address, self._free = self._free, self._free + size
        if self._free > self._end:
            raise StoreFullError
        return address

    def _put(self, words: list[int]) -> int:
        address = self._reserve(len(words) * WORD_BYTES)
        self._write(address, words)
        return address

    def _write(self, address: int, words: list[int]) -> None:
        struct.pack_into(f"{len(words)}q", self._bytes, address - self._start, *words)

    def _read(self, address: int) -> int:
        return int(struct.unpack_from("q", self._bytes, address - self._start)[0])
