"""A record's fields, lazy values, properties and methods in a kernel, and ``is``."""

# The extension interfaces of numba and llvmlite are not annotated.
# mypy: disable-error-code="import-untyped, no-untyped-call, untyped-decorator"

from __future__ import annotations

import inspect
import operator
from functools import partial
from typing import Any

from numba import types
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import lower_getattr_generic, lower_setattr_generic

from pybridgecore.kernels.records import Given, lazy, remembered
from pybridgecore.kernels.records.code import Code, Value, operation
from pybridgecore.kernels.records.kinds import Kind, RecordKind
from pybridgecore.kernels.records.memos import lazily

operation(operator.is_, RecordKind, RecordKind, typer=types.boolean)(
    lambda code, _, *records: code.builder.icmp_unsigned("==", *records)
)


@infer_getattr
class _RecordAttributes(AttributeTemplate):
    key = RecordKind

    def generic_resolve(self, kind: Any, name: str) -> Kind:  # type: ignore[override]
        slot = kind.kinds.layout(kind.cls)[0].get(name)
        found = inspect.getattr_static(kind.cls, name, None)
        if slot is not None and not isinstance(found, remembered):
            return slot.kind
        if isinstance(found, property):
            return kind.kinds.signature(found.fget, kind).return_type
        return found and kind.kinds.method(kind, name)


@lower_getattr_generic(RecordKind)
def _attribute(context: Any, builder: Any, kind: Any, record: Value, name: str) -> Value:
    code, slot = Code(context, builder), kind.kinds.layout(kind.cls)[0].get(name)
    compute = partial(kind.kinds.dispatch, kind, name, code, record)
    if slot is None:
        return compute()
    if isinstance(slot.source, lazy):
        return lazily(code, record, slot, None if issubclass(kind.cls, Given) else compute)
    return code.read(slot.kind, record, slot.word)


@lower_setattr_generic(RecordKind)
def _set_attribute(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    (kind, given), (record, value) = signature.args, arguments
    slot = kind.kinds.layout(kind.cls)[0][name]
    # So nothing that lasts ever points to what is lost when the store is emptied.
    if issubclass(kind.cls, Given) or slot.source is not None:
        raise TypeError(f"a kernel cannot set {kind.cls.__name__}.{name}")
    value = context.cast(builder, value, given, slot.kind)
    Code(context, builder).write(slot.kind, value, record, slot.word)
