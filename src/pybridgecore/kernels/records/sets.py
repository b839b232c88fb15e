"""Sets and wide numbers in a kernel, worked on eight words at a time."""

# The extension interfaces of numba and llvmlite are not annotated.
# mypy: disable-error-code="import-untyped, no-untyped-call, untyped-decorator"

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_cast

from pybridgecore.kernels.intrinsics import WORD, call_llvm
from pybridgecore.kernels.records import (
    SET_WORDS,
    WIDE_WORDS,
    reaching,
    totals_of,
    weight_of,
    widened,
)
from pybridgecore.kernels.records.code import (
    BYTE,
    DOUBLE,
    SET_BYTES,
    WIDE_VALUE,
    Code,
    Value,
    operation,
)
from pybridgecore.kernels.records.header import ITEMS, LENGTH, WORD_BYTES
from pybridgecore.kernels.records.kinds import SET, WIDE, ListKind, RecordKind, SetKind, WideKind
from pybridgecore.kernels.records.lists import append, new_list

_LANES = 8
_LINE, _DOUBLES = ir.VectorType(WORD, _LANES), ir.VectorType(DOUBLE, _LANES)
_MIX = 0x2545F4914F6CDD1D


def _fold(code: Code, name: str, step: Callable[..., Value], *sets: Value) -> Value:
    """The sum of the words that ``step(builder, so_far, *pointers)`` gives after all the lines."""
    kind = ir.FunctionType(WORD, [WORD] * len(sets))
    function = cgutils.get_or_insert_function(code.builder.module, kind, f"sets.{name}")
    if function.is_declaration:
        function.linkage = "linkonce_odr"
        function.attributes.add("noinline")
        inner = Code(code.context, builder := ir.IRBuilder(function.append_basic_block()))
        so_far = cgutils.alloca_once_value(builder, _LINE(None))
        with cgutils.for_range(builder, WORD(SET_WORDS // _LANES)) as loop:
            lines = [inner.pointer(address, loop.index, _LINE) for address in function.args]
            builder.store(step(builder, builder.load(so_far), *lines), so_far)
        how = "add" if name in ("count", "hash") else "or"
        builder.ret(
            call_llvm(builder, f"llvm.vector.reduce.{how}.v8i64", WORD, builder.load(so_far))
        )
    return code.builder.call(function, sets)


def _unless_empty(
    code: Code, sets: list[Value], otherwise: Value, work: Callable[[], Value]
) -> Value:
    """What some work gives, if none of the sets is empty."""
    builder = code.builder
    result = cgutils.alloca_once_value(builder, otherwise)
    with builder.if_then(builder.and_(code.is_set(sets[0]), code.is_set(sets[-1]))):
        builder.store(work(), result)
    return builder.load(result)


def _combined(name: str, code: Code, signature: Any, first: Value, second: Value) -> Value:
    def step(builder: Any, members: Value, target: Value, *lines: Value) -> Value:
        builder.store(line := getattr(builder, name)(*map(builder.load, lines)), target)
        return builder.or_(members, line)

    def work() -> Value:
        target = code.borrow(SET_WORDS)
        has_members = code.is_set(_fold(code, name, step, target, first, second))
        return code.builder.select(has_members, target, WORD(0))

    otherwise = WORD(0) if name == "and_" else code.builder.or_(first, second)
    return _unless_empty(code, [first, second], otherwise, work)


for _name in ("and_", "or_", "xor"):
    for _function in (getattr(operator, _name), getattr(operator, f"i{_name.rstrip('_')}")):
        for _first in (SetKind, types.Integer):
            operation(_function, _first, SetKind, typer=lambda *_: SET(SET, SET))(
                partial(_combined, _name)
            )


def differ(code: Code, first: Value, second: Value) -> Value:
    """Whether two sets have different members."""

    def step(builder: Any, differences: Value, *lines: Value) -> Value:
        return builder.or_(differences, builder.xor(*map(builder.load, lines)))

    work = partial(_fold, code, "differ", step, first, second)
    return code.is_set(_unless_empty(code, [first, second], code.builder.or_(first, second), work))


def hash_of(code: Code, members: Value) -> Value:
    """A word that depends on every member of a set."""

    def step(builder: Any, mixed: Value, line: Value) -> Value:
        turned = call_llvm(builder, "llvm.fshl.v8i64", _LINE, mixed, mixed, _LINE([19] * _LANES))
        return builder.add(turned, builder.mul(builder.load(line), _LINE(_ODD_NUMBERS)))

    return _unless_empty(code, [members], WORD(0), partial(_fold, code, "hash", step, members))


_ODD_NUMBERS = [_MIX * (2 * lane + 1) % 2**63 for lane in range(_LANES)]


def size_of(code: Code, members: Value) -> Value:
    """How many members a set has."""

    def step(builder: Any, count: Value, line: Value) -> Value:
        return builder.add(count, call_llvm(builder, "llvm.ctpop.v8i64", _LINE, builder.load(line)))

    return _unless_empty(code, [members], WORD(0), partial(_fold, code, "count", step, members))


def _wide_differ(code: Code, first: Value, second: Value) -> Value:
    name, differences = f"llvm.vector.reduce.or.v{WIDE_WORDS}i64", code.builder.xor(first, second)
    return code.is_set(call_llvm(code.builder, name, WORD, differences))


for _kind, _differ in ((SetKind, differ), (WideKind, _wide_differ)):
    operation(operator.ne, _kind, _kind, typer=types.boolean)(
        lambda code, _, *values, differ=_differ: differ(code, *values)
    )
    operation(operator.eq, _kind, _kind, typer=types.boolean)(
        lambda code, _, *values, differ=_differ: code.builder.not_(differ(code, *values))
    )
operation(bool, SetKind, typer=types.boolean)(lambda code, _, members: code.is_set(members))
operation(operator.not_, SetKind, typer=types.boolean)(
    lambda code, _, members: code.builder.not_(code.is_set(members))
)
operation(operator.and_, WideKind, WideKind, typer=WIDE)(
    lambda code, _, *values: code.builder.and_(*values)
)


@lower_cast(types.Integer, SetKind)
def _empty_set(context: Any, builder: Any, old: Any, new: Any, value: Value) -> Value:
    Code(context, builder).require(cgutils.is_null(builder, value), TypeError)
    return WORD(0)


@operation(widened, ListKind, typer=WIDE)
def _widened(code: Code, signature: Any, words: Value) -> Value:
    is_whole = code.builder.icmp_signed("==", code.word(words, LENGTH), WORD(WIDE_WORDS))
    code.require(is_whole, ValueError)
    return code.builder.load(code.pointer(code.word(words, ITEMS), 0, WIDE_VALUE), align=WORD_BYTES)


@operation(reaching, ListKind, *[types.Integer] * 3, typer=lambda a, *_: SET(a, *[types.int64] * 3))
def _reaching(
    code: Code, _: Any, by_column: Value, by_row: Value, rows: Value, target: Value
) -> Value:
    builder, members = code.builder, code.borrow(SET_WORDS)
    width = builder.udiv(code.word(by_column, LENGTH), WORD(_LANES))
    code.require(builder.icmp_unsigned("<=", builder.mul(rows, width), WORD(SET_BYTES)), IndexError)
    cgutils.memset(builder, code.pointer(members), WORD(SET_BYTES), 0)
    columns, present = code.word(by_column, ITEMS), cgutils.alloca_once_value(builder, BYTE(0))
    with cgutils.for_range(builder, rows) as row:
        needed = builder.sub(target, builder.mul(by_row, row.index))
        needed = builder.insert_element(_LINE(None), needed, WORD(0))
        needed = builder.shuffle_vector(needed, needed, ir.VectorType(ir.IntType(32), _LANES)(None))
        with cgutils.for_range(builder, width) as column:
            line = builder.load(code.pointer(columns, column.index, _LINE), align=WORD_BYTES)
            byte = builder.bitcast(builder.icmp_signed(">=", line, needed), BYTE)
            place = builder.add(builder.mul(row.index, width), column.index)
            builder.store(byte, code.pointer(members, place, BYTE))
            builder.store(builder.or_(builder.load(present), byte), present)
    return builder.select(cgutils.is_null(builder, builder.load(present)), WORD(0), members)


class _Weighing:
    """Adds up a `Grid`'s weights over a set: in all, by the number of the row, and by column."""

    def __init__(self, code: Code, signature: Any, members: Value, grid: Value) -> None:
        self._code, builder, kind = code, code.builder, signature.args[1]
        slots, _ = kind.kinds.layout(kind.cls)
        rows, columns, self._weights, self._measures = (
            code.word(grid, slots[name].word)
            for name in ("_rows", "_columns", "_weights", "_measures")
        )
        self._width = builder.udiv(columns, WORD(_LANES))
        self._by_column = code.borrow(columns)
        cgutils.memset(builder, code.pointer(self._by_column), builder.mul(columns, WORD(8)), 0)
        self.weight, self.by_row = (cgutils.alloca_once_value(builder, DOUBLE(0)) for _ in "ab")
        with builder.if_then(code.is_set(members)), cgutils.for_range(builder, rows) as row:
            weight = self._add_row(members, builder.mul(row.index, self._width))
            self._add(self.weight, weight)
            self._add(self.by_row, builder.fmul(weight, builder.sitofp(row.index, DOUBLE)))

    def _add_row(self, members: Value, start: Value) -> Value:
        code, builder = self._code, self._code.builder

        def byte(column: Value) -> Value:
            return builder.load(code.pointer(members, builder.add(start, column), BYTE))

        present, total = (cgutils.alloca_once_value(builder, k(None)) for k in (BYTE, _DOUBLES))
        with cgutils.for_range(builder, self._width) as column:
            builder.store(builder.or_(builder.load(present), byte(column.index)), present)
        has_members = cgutils.is_not_null(builder, builder.load(present))
        with builder.if_then(has_members), cgutils.for_range(builder, self._width) as column:
            lanes = builder.bitcast(byte(column.index), ir.VectorType(ir.IntType(1), _LANES))
            weights = self._doubles(self._weights, builder.add(start, column.index))
            weights = builder.select(lanes, weights, _DOUBLES(None))
            self._add(code.pointer(self._by_column, column.index, _DOUBLES), weights)
            self._add(total, weights)
        return self._sum(total)

    def add_measures(self, totals: Value, kind: ListKind) -> None:
        """Append the total of each measure to a list."""
        code, builder = self._code, self._code.builder
        lines = builder.udiv(code.word(self._measures, LENGTH), WORD(_LANES))
        with cgutils.for_range_slice(builder, WORD(0), lines, self._width) as (start, _):
            total = cgutils.alloca_once_value(builder, _DOUBLES(None))
            with cgutils.for_range(builder, self._width) as column:
                measures = self._doubles(self._measures, builder.add(start, column.index))
                weights = builder.load(code.pointer(self._by_column, column.index, _DOUBLES))
                self._add(total, builder.fmul(measures, weights))
            append(code, kind, totals, self._sum(total))

    def _doubles(self, array: Value, line: Value) -> Value:
        pointer = self._code.pointer(self._code.word(array, ITEMS), line, _DOUBLES)
        return self._code.builder.load(pointer, align=WORD_BYTES)

    def _add(self, variable: Value, amount: Value) -> None:
        builder = self._code.builder
        builder.store(builder.fadd(builder.load(variable), amount, flags=["reassoc"]), variable)

    def _sum(self, variable: Value) -> Value:
        builder, name = self._code.builder, "llvm.vector.reduce.fadd.v8f64"
        total = call_llvm(builder, name, DOUBLE, DOUBLE(0), builder.load(variable))
        total.fastmath.add("reassoc")
        return total


@operation(weight_of, SetKind, RecordKind, typer=types.float64)
def _weight_of(code: Code, signature: Any, members: Value, grid: Value) -> Value:
    return code.builder.load(_Weighing(code, signature, members, grid).weight)


@operation(totals_of, SetKind, RecordKind, typer=ListKind(types.float64, mutable=False))
def _totals_of(code: Code, signature: Any, members: Value, grid: Value) -> Value:
    weighing, totals = _Weighing(code, signature, members, grid), new_list(code)
    for total in (weighing.weight, weighing.by_row):
        append(code, signature.return_type, totals, code.builder.load(total))
    weighing.add_measures(totals, signature.return_type)
    return totals
