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
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import lower_cast

from pybridgecore.kernels.intrinsics import WORD, call_llvm
from pybridgecore.kernels.records import SET_WORDS, WIDE_WORDS, widened
from pybridgecore.kernels.records.code import WIDE_VALUE, Code, Value, callable_kind, operation
from pybridgecore.kernels.records.header import ITEMS, LENGTH, SCRATCH_TOP, WORD_BYTES
from pybridgecore.kernels.records.kinds import SET, WIDE, Kind, ListKind, SetKind, WideKind

LANES = 8
LINE = ir.VectorType(WORD, LANES)
#: Multiplying by it spreads a word's bits upwards.
MIX = 0x2545F4914F6CDD1D
_ODD_NUMBERS = [MIX * (2 * lane + 1) % 2**63 for lane in range(LANES)]


def _fold(code: Code, name: str, step: Callable[..., Value], *sets: Value) -> Value:
    """The sum of the words that ``step(builder, so_far, *pointers)`` gives after all the lines."""
    kind = ir.FunctionType(WORD, [WORD] * len(sets))
    function = cgutils.get_or_insert_function(code.builder.module, kind, f"sets.{name}")
    if function.is_declaration:
        function.linkage = "linkonce_odr"
        function.attributes.add("noinline")
        inner = Code(code.context, builder := ir.IRBuilder(function.append_basic_block()))
        so_far = cgutils.alloca_once_value(builder, LINE(None))
        with cgutils.for_range(builder, WORD(SET_WORDS // LANES)) as loop:
            lines = [inner.pointer(address, loop.index, LINE) for address in function.args]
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
        # Most results are empty. Using their room again keeps the work in the nearest cache.
        top = code.builder.select(has_members, code.beyond(target, SET_WORDS), target)
        code.set_word(code.store, SCRATCH_TOP, top)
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
        turned = call_llvm(builder, "llvm.fshl.v8i64", LINE, mixed, mixed, LINE([19] * LANES))
        return builder.add(turned, builder.mul(builder.load(line), LINE(_ODD_NUMBERS)))

    return _unless_empty(code, [members], WORD(0), partial(_fold, code, "hash", step, members))


def size_of(code: Code, members: Value) -> Value:
    """How many members a set has."""

    def step(builder: Any, count: Value, line: Value) -> Value:
        return builder.add(count, call_llvm(builder, "llvm.ctpop.v8i64", LINE, builder.load(line)))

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


@infer_getattr
class _SetAttributes(AttributeTemplate):
    key = SetKind

    def resolve_bit_count(self, kind: Any) -> Kind:
        return _BIT_COUNT


_BIT_COUNT = callable_kind(lambda: types.int64(SET), size_of, SET)
