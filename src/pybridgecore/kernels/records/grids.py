"""Sets whose members lie in rows and columns, in a kernel: making them, and weighing them."""

# The extension interfaces of numba and llvmlite are not annotated.
# mypy: disable-error-code="import-untyped, no-untyped-call, untyped-decorator"

from __future__ import annotations

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from pybridgecore.kernels.intrinsics import WORD, call_llvm
from pybridgecore.kernels.records import SET_WORDS, reaching, totals_of, weight_of
from pybridgecore.kernels.records.code import BYTE, DOUBLE, SET_BYTES, Code, Value, operation
from pybridgecore.kernels.records.header import ITEMS, LENGTH, WORD_BYTES
from pybridgecore.kernels.records.kinds import SET, ListKind, RecordKind, SetKind
from pybridgecore.kernels.records.lists import append, new_list
from pybridgecore.kernels.records.sets import LANES, LINE

_DOUBLES = ir.VectorType(DOUBLE, LANES)


@operation(reaching, ListKind, *[types.Integer] * 3, typer=lambda a, *_: SET(a, *[types.int64] * 3))
def _reaching(
    code: Code, _: Any, by_column: Value, by_row: Value, rows: Value, target: Value
) -> Value:
    builder, members = code.builder, code.borrow(SET_WORDS)
    width = builder.udiv(code.word(by_column, LENGTH), WORD(LANES))
    code.require(builder.icmp_unsigned("<=", builder.mul(rows, width), WORD(SET_BYTES)), IndexError)
    cgutils.memset(builder, code.pointer(members), WORD(SET_BYTES), 0)
    columns, present = code.word(by_column, ITEMS), cgutils.alloca_once_value(builder, BYTE(0))
    with cgutils.for_range(builder, rows) as row:
        needed = builder.sub(target, builder.mul(by_row, row.index))
        needed = builder.insert_element(LINE(None), needed, WORD(0))
        needed = builder.shuffle_vector(needed, needed, ir.VectorType(ir.IntType(32), LANES)(None))
        with cgutils.for_range(builder, width) as column:
            line = builder.load(code.pointer(columns, column.index, LINE), align=WORD_BYTES)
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
        self._width = builder.udiv(columns, WORD(LANES))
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
            lanes = builder.bitcast(byte(column.index), ir.VectorType(ir.IntType(1), LANES))
            weights = self._doubles(self._weights, builder.add(start, column.index))
            weights = builder.select(lanes, weights, _DOUBLES(None))
            self._add(code.pointer(self._by_column, column.index, _DOUBLES), weights)
            self._add(total, weights)
        return self._sum(total)

    def add_measures(self, totals: Value, kind: ListKind) -> None:
        """Append the total of each measure to a list."""
        code, builder = self._code, self._code.builder
        lines = builder.udiv(code.word(self._measures, LENGTH), WORD(LANES))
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
