"""Copying what Python gives into its part of the store, and answering a kernel's questions."""

from __future__ import annotations

import ctypes
import struct
from array import array
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from numba import types

from pybridgecore.kernels.records import SET_WORDS, WIDE_WORDS, Given, header, remembered
from pybridgecore.kernels.records.header import LINE_BYTES, WORD_BYTES, StoreFullError
from pybridgecore.kernels.records.kinds import (
    SET,
    TUPLE,
    WIDE,
    Kind,
    Kinds,
    ListKind,
    RecordKind,
    words_in,
)

#: Gives the word that a value is kept as, or a list of them for a tuple.
_Encoder = Callable[[Any], Any]
_NUMBERS = {types.int64: "q", types.boolean: "q", types.float64: "d"}


class _Plan(NamedTuple):
    """How the records of a class are copied."""

    #: Their bytes, from the class and the fields, some of which must first be encoded.
    form: struct.Struct
    fields: Callable[[Given], tuple[Any, ...]]
    encoders: list[tuple[int, _Encoder]]
    #: By its word, each thing that a kernel may ask: its name, its encoder, and any key's kind.
    questions: dict[int, tuple[str, _Encoder, Kind]]


class Copier:
    """Fills some memory, which starts at an address. If a method fails, it must be thrown away."""

    def __init__(self, kinds: Kinds, memory: memoryview, start: int) -> None:
        self._kinds, self._memory, self._start, self._used = kinds, memory, start, 0
        self._plans: dict[type, _Plan] = {}
        # What has been copied is held, so that no other object takes its id.
        self._addresses: dict[object, int] = {}
        self._originals: dict[int, Any] = {}
        #: Records that have an address, but have yet to be written there.
        self._waiting: list[tuple[int, Given]] = []
        self._answers: dict[int, dict[int, list[int]]] = {}

    def value(self, kind: Kind, value: object) -> int:
        """The address of a copy of any value."""
        address = self._put(self._words(kind)(value))
        self._copy_waiting()
        return address

    def job(self, job: Given) -> int:
        """The address of a copy of a record, which is not held, and so must not be asked of."""
        address = self._reserve(self._plan(type(job)).form.size // WORD_BYTES)
        self._waiting.append((address, job))
        self._copy_waiting()
        return address

    def answer(self, address: int, word: int, key: int) -> None:
        """Work out what a record's lazy slot holds, or what its remembered method gives."""
        asked = self._originals[address]
        name, encode, key_kind = self._plans[type(asked)].questions[word]
        place, found = address + word * WORD_BYTES, getattr(asked, name)
        if key_kind is None:
            self._write(place, [1, *encode(found)])
        else:
            argument = self._originals[key] if type(key_kind) is RecordKind else key
            self._enter(place, key, encode(found(argument)))
        self._copy_waiting()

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

    def _plan(self, cls: type) -> _Plan:
        if cls not in self._plans:
            self._plans[cls] = self._new_plan(cls)
        return self._plans[cls]

    def _new_plan(self, cls: type) -> _Plan:
        form, names, questions = "q", ["__class__"], {}
        encoders: list[tuple[int, _Encoder]] = [(0, {cls: self._kinds.classes.index(cls)}.get)]
        for name, (word, kind, source) in self._kinds.layout(cls)[0].items():
            size = words_in(kind) * WORD_BYTES
            if isinstance(source, remembered):
                key = self._kinds.signature(source.compute, types.none).args[-1]
                form, questions[word] = f"{form}{WORD_BYTES}x", (name, self._words(kind), key)
            elif source is not None:
                form, questions[word] = (
                    f"{form}{WORD_BYTES + size}x",
                    (name, self._words(kind), None),
                )
            else:
                if kind not in _NUMBERS:
                    encoders.append((len(names), self._field(kind)))
                form += f"{size}s" if isinstance(kind, TUPLE) else _NUMBERS.get(kind, "q")
                names.append(name)
        return _Plan(struct.Struct(f"={form}"), attrgetter(*names), encoders, questions)

    def _copy_waiting(self) -> None:
        while self._waiting:
            address, record = self._waiting.pop()
            form, fields, encoders, _ = self._plans[type(record)]
            values = [*fields(record)]
            for place, encode in encoders:
                values[place] = encode(values[place])
            form.pack_into(self._memory, address - self._start, *values)

    def _field(self, kind: Kind) -> _Encoder:
        """An encoder that gives a tuple as bytes."""
        encode = self._encoder(kind)
        return (
            (lambda value: array("q", encode(value)).tobytes())
            if isinstance(kind, TUPLE)
            else encode
        )

    def _words(self, kind: Kind) -> _Encoder:
        """An encoder that always gives a list."""
        encode = self._encoder(kind)
        return encode if isinstance(kind, TUPLE) else lambda value: [encode(value)]

    def _encoder(self, kind: Kind) -> _Encoder:
        if isinstance(kind, TUPLE):
            parts = list(map(self._words, kind))
            return lambda value: [w for f, part in zip(parts, value, strict=True) for w in f(part)]
        if isinstance(kind, RecordKind):
            return self._record
        if isinstance(kind, ListKind) and kind.bits:
            return partial(self._shared_array, kind.bits)
        if isinstance(kind, ListKind):
            if kind.mutable:
                raise TypeError("a kernel may change a list, so Python can give only a Sequence")
            return partial(self._sequence, self._encoder(kind.item), isinstance(kind.item, TUPLE))
        if kind is SET or kind is WIDE:
            return partial(self._bits, SET_WORDS if kind is SET else WIDE_WORDS)
        if isinstance(kind, types.IntEnumMember):
            return lambda member: getattr(kind.instance_class, member.name)
        if kind is types.float64:
            return lambda number: struct.unpack("q", struct.pack("d", number))[0]
        return int

    def _record(self, record: Given) -> int:
        address = self._addresses.get(id(record))
        if address is None:
            size = self._plan(type(record)).form.size
            address = self._addresses[id(record)] = self._reserve(size // WORD_BYTES)
            self._originals[address] = record
            self._waiting.append((address, record))
        return address

    def _sequence(self, encode: _Encoder, of_tuples: bool, items: Sequence[Any]) -> int:
        key = id(items) if items else ()
        if key not in self._addresses:
            words = [*chain(*map(encode, items))] if of_tuples else [*map(encode, items)]
            address = self._addresses[key] = self._reserve(header.CAPACITY + len(words))
            self._write(address, [len(items), address + WORD_BYTES * header.CAPACITY, *words])
            self._originals[address] = items
        return self._addresses[key]

    def _shared_array(self, bits: int, items: memoryview) -> int:
        if items.itemsize * 8 != bits or items.ndim != 1:
            raise TypeError(f"a kernel expects a flat array of {bits}-bit numbers")
        start = ctypes.addressof(ctypes.c_char.from_buffer(items)) if len(items) else 0
        return self._put([len(items), start])

    def _bits(self, words: int, number: int) -> int:
        if words == SET_WORDS and not number:
            return 0
        address = self._addresses.get((words, number))
        if address is None:
            self._used += -self._used % LINE_BYTES
            address = self._addresses[words, number] = self._reserve(words)
            data = number.to_bytes(words * WORD_BYTES, "little")
            self._memory[address - self._start : self._used] = data
        return address

    def _reserve(self, words: int) -> int:
        address, self._used = self._start + self._used, self._used + words * WORD_BYTES
        if self._used > len(self._memory):
            raise StoreFullError
        return address

    def _put(self, words: list[int]) -> int:
        address = self._reserve(len(words))
        self._write(address, words)
        return address

    def _write(self, address: int, words: list[int]) -> None:
        struct.pack_into(f"{len(words)}q", self._memory, address - self._start, *words)

    def _read(self, address: int) -> int:
        return int(struct.unpack_from("q", self._memory, address - self._start)[0])
