"""Lists, sequences and arrays in a kernel."""

# The extension interfaces of numba and llvmlite are not annotated.
# mypy: disable-error-code="import-untyped, no-untyped-call, untyped-decorator"

from __future__ import annotations

import operator
from functools import cache
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, imputils
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import lower_builtin, models, register_model

from pybridgecore.kernels.intrinsics import WORD
from pybridgecore.kernels.records.code import Code, Value, callable_kind, operation
from pybridgecore.kernels.records.header import CAPACITY, ITEMS, LENGTH
from pybridgecore.kernels.records.kinds import IteratorKind, Kind, ListKind, words_in

_FIRST_CAPACITY = 8
#: What the name ``list`` is in a kernel.
LIST = types.Opaque("list")


def new_list(code: Code) -> Value:
    """An empty list."""
    address = code.allocate(CAPACITY + 1)
    for word in (LENGTH, ITEMS, CAPACITY):
        code.set_word(address, word, 0)
    return address


def append(code: Code, kind: ListKind, address: Value, item: Value) -> None:
    """Add an item. A full list moves, and leaves its old words behind."""
    builder, length, size = code.builder, code.word(address, LENGTH), WORD(words_in(kind.item))
    with cgutils.if_unlikely(
        builder, builder.icmp_signed("==", length, code.word(address, CAPACITY))
    ):
        capacity = builder.add(builder.shl(length, WORD(1)), WORD(_FIRST_CAPACITY))
        items = code.allocate(builder.mul(capacity, size))
        with builder.if_then(code.is_set(length)):
            code.copy(code.word(address, ITEMS), items, builder.mul(length, size))
        code.set_word(address, ITEMS, items)
        code.set_word(address, CAPACITY, capacity)
    code.write(kind.item, item, code.beyond(code.word(address, ITEMS), builder.mul(length, size)))
    code.set_word(address, LENGTH, builder.add(length, WORD(1)))


def _checked(code: Code, address: Value, index: Value) -> Value:
    builder, length = code.builder, code.word(address, LENGTH)
    index = builder.select(cgutils.is_neg_int(builder, index), builder.add(index, length), index)
    code.require(builder.icmp_unsigned("<", index, length), IndexError)
    return index


def _item(code: Code, kind: ListKind, address: Value, index: Value) -> Value:
    builder, items = code.builder, code.word(address, ITEMS)
    if kind.bits:
        return builder.sext(builder.load(code.pointer(items, index, ir.IntType(kind.bits))), WORD)
    return code.read(kind.item, code.beyond(items, builder.mul(index, WORD(words_in(kind.item)))))


@operation(operator.getitem, ListKind, types.Integer, typer=lambda a, _: a.item(a, types.int64))
def _get(code: Code, signature: Any, address: Value, index: Value) -> Value:
    return _item(code, signature.args[0], address, _checked(code, address, index))


@operation(
    operator.setitem,
    *(ListKind, types.Integer, types.Integer),
    typer=lambda a, *_: types.none(a, types.int64, types.int64) if a.bits else None,
)
def _set(code: Code, signature: Any, address: Value, index: Value, value: Value) -> None:
    item = ir.IntType(signature.args[0].bits)
    place = code.pointer(code.word(address, ITEMS), _checked(code, address, index), item)
    code.builder.store(code.builder.trunc(value, item), place)


@operation(len, ListKind, typer=types.int64)
def _length(code: Code, signature: Any, address: Value) -> Value:
    return code.word(address, LENGTH)


@operation(bool, ListKind, typer=types.boolean)
def _has_items(code: Code, signature: Any, address: Value) -> Value:
    return code.is_set(code.word(address, LENGTH))


@operation(operator.not_, ListKind, typer=types.boolean)
def _is_empty(code: Code, signature: Any, address: Value) -> Value:
    return code.builder.not_(code.is_set(code.word(address, LENGTH)))


@register_model(IteratorKind)
class _IteratorModel(models.StructModel):
    def __init__(self, manager: Any, kind: IteratorKind) -> None:
        members = [("over", kind.over), ("index", types.EphemeralPointer(types.int64))]
        super().__init__(manager, kind, members)


@lower_builtin("getiter", ListKind)
def _iterator(context: Any, builder: Any, signature: Any, arguments: Any) -> Value:
    iterator = context.make_helper(builder, signature.return_type)
    iterator.over, iterator.index = arguments[0], cgutils.alloca_once_value(builder, WORD(0))
    return iterator._getvalue()


@lower_builtin("iternext", IteratorKind)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _next(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    code, (kind,) = Code(context, builder), signature.args
    iterator = context.make_helper(builder, kind, value=arguments[0])
    index = builder.load(iterator.index)
    is_valid = builder.icmp_signed("<", index, code.word(iterator.over, LENGTH))
    result.set_valid(is_valid)
    with builder.if_then(is_valid):
        result.yield_(_item(code, kind.over, iterator.over, index))
        builder.store(builder.add(index, WORD(1)), iterator.index)


@cache
def _list_of(of: Kind, item: Kind) -> Any:
    """The signature of ``list[item]``, which gives a function that makes one."""
    made = {int: types.int64, float: types.float64}.get(item.typing_key) or item.typing_key.makes
    return callable_kind(ListKind(made, mutable=True), lambda code: new_list(code))(of, item)


operation(operator.getitem, types.Opaque, types.Function, typer=_list_of)(lambda *_: None)


@infer_getattr
class _ListAttributes(AttributeTemplate):
    key = ListKind

    def resolve_append(self, kind: Any) -> Kind:
        return _append_to(kind) if kind.mutable and not kind.bits else None


@cache
def _append_to(kind: Any) -> Kind:
    signature = types.none(kind, kind.item)
    return callable_kind(lambda: signature, lambda code, *values: append(code, kind, *values), kind)
