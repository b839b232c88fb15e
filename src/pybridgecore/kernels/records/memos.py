"""Values that are worked out once: by the kernel, in a cache; or by Python, when it is asked."""

# The extension interfaces of numba and llvmlite are not annotated.
# mypy: disable-error-code="import-untyped, no-untyped-call"

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from pybridgecore.kernels.intrinsics import WORD
from pybridgecore.kernels.records import header
from pybridgecore.kernels.records.code import BYTE, Code, Value
from pybridgecore.kernels.records.header import ANSWER, IN_USE, KEY, StoreFullError, UnansweredError
from pybridgecore.kernels.records.kinds import SET, Slot, words_in
from pybridgecore.kernels.records.sets import MIX, differ, hash_of


def stack_top(code: Code) -> Value:
    """The address that the machine's stack has reached."""
    return code.builder.ptrtoint(cgutils.alloca_once(code.builder, BYTE), WORD)


def lazily(code: Code, record: Value, slot: Slot, compute: Callable[[], Value] | None) -> Value:
    """A lazy value. With no way to compute it, Python is asked."""
    builder = code.builder
    with cgutils.if_unlikely(builder, builder.not_(code.is_set(code.word(record, slot.word)))):
        if compute is None:
            _ask(code, record, slot, WORD(0))
        else:
            # Lazy values can wait on one another to any depth.
            floor = code.word(code.store, header.STACK_FLOOR)
            code.require(builder.icmp_unsigned(">", stack_top(code), floor), StoreFullError)
            code.write(slot.kind, compute(), record, slot.word + 1)
            code.set_word(record, slot.word, 1)
    return code.read(slot.kind, record, slot.word + 1)


def answered(code: Code, record: Value, slot: Slot, key: Value) -> Value:
    """What Python has said of a remembered method. It is asked if it has not."""
    builder = code.builder
    start, asking, looking, found = (builder.append_basic_block() for _ in range(4))
    spread = reduce(builder.xor, [builder.ashr(key, WORD(by)) for by in header.SPREAD_SHIFTS])
    index, size = cgutils.alloca_once(builder, WORD), WORD(ANSWER + words_in(slot.kind))
    builder.branch(start)
    builder.position_at_end(asking)
    _ask(code, record, slot, key)
    builder.branch(start)
    builder.position_at_end(start)
    builder.store(spread, index)
    table = code.word(record, slot.word)
    builder.cbranch(code.is_set(table), looking, asking).set_weights([999, 1])
    builder.position_at_end(looking)
    place = builder.and_(builder.load(index), code.word(table, 0))
    entry = code.beyond(table, builder.add(builder.mul(place, size), WORD(1)))
    with cgutils.if_unlikely(builder, builder.not_(code.is_set(code.word(entry, IN_USE)))):
        builder.branch(asking)
    builder.store(builder.add(place, WORD(1)), index)
    builder.cbranch(builder.icmp_signed("==", code.word(entry, KEY), key), found, looking)
    builder.position_at_end(found)
    return code.read(slot.kind, entry, ANSWER)


def _ask(code: Code, record: Value, slot: Slot, key: Value) -> None:
    builder, store = code.builder, code.store
    for word, value in enumerate((record, slot.word, key), header.ASKED_OF):
        code.set_word(store, word, value)
    answerer = ir.FunctionType(ir.VoidType(), ()).as_pointer()
    builder.call(builder.inttoptr(code.word(store, header.ANSWERER), answerer), ())
    code.require(builder.not_(code.is_set(code.word(store, header.UNANSWERED))), UnansweredError)


class Cache:
    """Stands for an ``lru_cache``. Arguments have one place, and put out whatever was there."""

    def __init__(self, signature: Any, least_entries: int, first_word: int) -> None:
        self._signature, self._first_word = signature, first_word
        self._key_words = sum(map(words_in, signature.args))
        self._entry_words = 1 + self._key_words + words_in(signature.return_type)
        self._bits = least_entries.bit_length() + 1
        self.words = self._entry_words << self._bits

    def result(
        self, code: Code, arguments: Sequence[Value], compute: Callable[..., Value]
    ) -> Value:
        """What the function gives. ``compute`` takes the arguments."""
        builder, kinds, returns = code.builder, self._signature.args, self._signature.return_type
        # A set is known by its members, and is the function's only argument.
        of_set = kinds == (SET,)
        key = [*arguments] if of_set else self._as_words(code, arguments)
        entry = self._entry(code, [hash_of(code, *key)] if of_set else key)
        kept = [code.word(entry, 1 + word) for word in range(self._key_words)]
        if of_set:
            differences = [differ(code, *kept, *key)]
        else:
            differences = [
                builder.icmp_unsigned("!=", *pair) for pair in zip(kept, key, strict=True)
            ]
        is_empty = builder.not_(code.is_set(code.word(entry, 0)))
        with builder.if_then(reduce(builder.or_, differences, is_empty)):
            key = self._as_words(code, arguments)
            result = code.as_words(returns, compute(key if of_set else arguments))
            for word, value in enumerate([WORD(1), *key, *result]):
                code.set_word(entry, word, value)
        return code.read(returns, entry, 1 + self._key_words)

    def _as_words(self, code: Code, arguments: Sequence[Value]) -> list[Value]:
        pairs = zip(self._signature.args, arguments, strict=True)
        return [word for pair in pairs for word in code.as_words(*pair)]

    def _entry(self, code: Code, key: Sequence[Value]) -> Value:
        builder, mixed = code.builder, WORD(0)
        for word in key:
            mixed = builder.mul(builder.xor(builder.lshr(mixed, WORD(29)), word), WORD(MIX))
        place = builder.mul(builder.lshr(mixed, WORD(64 - self._bits)), WORD(self._entry_words))
        caches = code.word(code.store, header.CACHES)
        return code.beyond(caches, builder.add(place, WORD(self._first_word)))
