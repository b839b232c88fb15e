"""Compiling a job's ``step``, and every function that it reaches, as one kernel.

numba compiles each function once, for the types of its annotations, and calls go by name. So
functions may call one another in a circle, which numba by itself does not allow.
"""

# The extension interfaces of numba and llvmlite are not annotated.
# mypy: disable-error-code="import-untyped, no-untyped-call, untyped-decorator"

from __future__ import annotations

import inspect
import operator
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import cache, partial
from types import FunctionType, SimpleNamespace
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils, compiler
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr
from numba.extending import intrinsic, lower_builtin, lower_getattr_generic, lower_setattr_generic

from pybridgecore.kernels.intrinsics import WORD
from pybridgecore.kernels.records import Given, Record, header, lazy, remembered
from pybridgecore.kernels.records.code import Code, Value, operation
from pybridgecore.kernels.records.kinds import (
    SET,
    Kind,
    Kinds,
    ListKind,
    RecordKind,
    SetKind,
    holds_set,
    numbered,
)
from pybridgecore.kernels.records.lists import append, new_list
from pybridgecore.kernels.records.memos import Cache, answered, lazily, stack_top
from pybridgecore.kernels.records.sets import size_of

# Well within the least that a thread is given on any platform.
_STACK_BYTES = 400_000
_Function = Callable[..., Any]


class Program(Kinds):
    """The code of some packages, from the ``step`` of a class of jobs down.

    ``constants`` are functions of no arguments, which Python calls for the kernel beforehand.
    """

    def __init__(
        self,
        job: type[Given],
        *,
        packages: Sequence[str],
        protocols: Mapping[type, type],
        constants: Sequence[_Function],
    ) -> None:
        super().__init__([*packages, Given.__module__], protocols)
        self._packages, self.constants = tuple(packages), list(constants)
        self._symbols: dict[_Function, tuple[str, Any]] = {}
        self._cache_words = 0
        self.method: Callable[[Kind, str], Kind] = cache(self._method)
        self._give_tuples_methods()

        def run(context: Any, store: Kind, address: Kind, steps: Kind) -> Any:
            return types.boolean(*[types.int64] * 3), partial(self._run, self.of(job))

        #: In a kernel, ``run(store, job, steps)`` takes some steps, and tells if there are more.
        self.run: Any = intrinsic(run)

    def _run(self, job: Kind, context: Any, builder: Any, _: Any, arguments: Any) -> Value:
        code, (store, address, steps) = Code(context, builder), arguments
        builder.store(store, code.store_variable)
        code.set_word(store, header.STACK_FLOOR, builder.sub(stack_top(code), WORD(_STACK_BYTES)))
        goes_on = cgutils.alloca_once_value(builder, cgutils.true_bit)
        with cgutils.for_range(builder, steps) as loop:
            builder.store(self.dispatch(job, "step", code, address), goes_on)
            code.set_word(store, header.STEPS, builder.add(code.word(store, header.STEPS), WORD(1)))
            with builder.if_then(builder.not_(builder.load(goes_on))):
                loop.do_break()
        written = 0
        while written < len(self._symbols):
            self._write(code, list(self._symbols)[written])
            written += 1
        return builder.load(goes_on)

    def call(self, function: _Function, owner: Kind, code: Code, *arguments: Value) -> Value:
        """Call a function, or a method of ``owner``, and see that it is compiled in its turn."""
        if function not in self._symbols:
            symbol = f"{function.__module__}.{function.__qualname__}"
            self._symbols[function] = symbol, self.signature(function, owner)
        return code.call(*self._symbols[function], arguments)

    def dispatch(self, kind: Kind, name: str, code: Code, *arguments: Value) -> Value:
        """Call a method or a property, in whichever form the record's own class has it."""
        if not isinstance(kind, RecordKind):
            return self.call(getattr(kind.instance_class, name), kind, code, *arguments)
        builder, forms = code.builder, dict[type, list[int]]()
        for number, cls in enumerate(self.classes):
            if issubclass(cls, kind.cls):
                owner = next(base for base in cls.__mro__ if name in vars(base))
                forms.setdefault(owner, []).append(number)
        done, results = builder.append_basic_block(), []
        starts = [builder.append_basic_block() for _ in forms]
        switch = builder.switch(code.word(arguments[0], 0), starts[0])
        for start, (owner, numbers) in zip(starts, forms.items(), strict=True):
            for number in numbers:
                switch.add_case(WORD(number), start)
            builder.position_at_end(start)
            result = self.call(_function(owner, name), self.of(owner), code, *arguments)
            results.append((result, builder.block))
            builder.branch(done)
        builder.position_at_end(done)
        chosen = builder.phi(results[0][0].type)
        for result, block in results:
            chosen.add_incoming(result, block)
        return chosen

    def _method(self, kind: Kind, name: str) -> Kind:
        cls = kind.cls if isinstance(kind, RecordKind) else kind.instance_class
        whole = self.signature(_function(cls, name), kind)
        emit = partial(self.dispatch, kind, name)
        if isinstance(inspect.getattr_static(cls, name), remembered):
            emit = partial(_answer, self.layout(cls)[0][name])
        return _callable(lambda: whole, emit, kind)

    def _give_tuples_methods(self) -> None:
        def generic_resolve(_: Any, kind: Any, name: str) -> Kind:
            cls = kind.instance_class
            is_ours = cls.__module__.startswith(self._packages)
            return self.method(kind, name) if is_ours and callable(vars(cls).get(name)) else None

        members = {"key": types.BaseNamedTuple, "generic_resolve": generic_resolve}
        infer_getattr(type("Methods", (AttributeTemplate,), members))

    def _write(self, outer: Code, function: _Function) -> None:
        """Compile a function, and give it its name, its cache and the care of its scratch sets."""
        (symbol, signature), context = self._symbols[function], outer.context
        compiled = self._compiled(context, inspect.unwrap(function), signature)
        wrapper = outer.declare(symbol, signature)
        wrapper.attributes.add("alwaysinline")
        wrapper.linkage = "linkonce_odr"
        code = Code(context, builder := ir.IRBuilder(wrapper.append_basic_block()))
        arguments = context.call_conv.decode_arguments(builder, signature.args, wrapper)
        returns = signature.return_type

        def compute(arguments: Sequence[Value]) -> Value:
            result = context.call_internal(builder, compiled.fndesc, compiled.signature, arguments)
            # A function that always raises has no result.
            has_result = compiled.signature.return_type == returns
            return result if has_result else context.get_constant_undef(returns)

        scratch_top = code.word(code.store, header.SCRATCH_TOP)
        if hasattr(function, "cache_parameters"):
            kept = Cache(signature, function.cache_parameters()["maxsize"], self._cache_words)
            self._cache_words += kept.words
            assert self._cache_words * header.WORD_BYTES <= header.CACHE_BYTES
            result = kept.result(code, arguments, compute)
        else:
            result = compute(arguments)
        if not holds_set(returns) and any(map(holds_set, compiled.fndesc.typemap.values())):
            code.set_word(code.store, header.SCRATCH_TOP, scratch_top)
        if isinstance(returns, types.Optional):
            context.call_conv.return_optional_value(builder, returns, returns, result)
        else:
            context.call_conv.return_value(
                builder, context.get_return_value(builder, returns, result)
            )

    def _compiled(self, context: Any, function: Any, signature: Any) -> Any:
        known = {"list": list, **function.__globals__}
        names = {
            name: self._stand_in(known[name])
            for name in function.__code__.co_names
            if name in known
        }
        copy = FunctionType(function.__code__, {**names, "__name__": function.__module__})
        copy.__qualname__ = function.__qualname__
        flags: Any = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.boundscheck, flags.nrt, flags.error_model = True, False, "python"
        library = context.active_code_library
        compiled = compiler.compile_extra(
            context.typing_context,
            context,
            copy,
            signature.args,
            signature.return_type,
            flags,
            {},
            library,
        )
        # Nothing outside calls it, so LLVM may change it or paste it in as it likes.
        library.get_function(compiled.fndesc.mangled_name).linkage = "linkonce_odr"
        return compiled

    def _stand_in(self, value: Any) -> Any:
        """What a global name means in a kernel."""
        if value is list:
            kind = _LIST
        elif isinstance(value, list):
            return np.array(value, np.int64)
        elif isinstance(value, type) and issubclass(value, Enum):
            return numbered(value)
        elif isinstance(value, type) and issubclass(value, Record | Given | tuple):
            kind = self._constructor(value)
        elif callable(value) and value in self.constants:
            emit = partial(self._constant, value)
            kind = _callable(lambda: self.signature(value), emit)
        elif callable(value) and value.__module__.startswith(self._packages):
            kind = _callable(lambda: self.signature(value), partial(self.call, value, None))
        else:
            return value
        return SimpleNamespace(_numba_type_=kind)

    def _constant(self, function: _Function, code: Code) -> Value:
        address = code.word(code.store, header.CONSTANTS + self.constants.index(function))
        return code.read(self.signature(function).return_type, address)

    def _constructor(self, cls: Any) -> Kind:
        kind = self.of(cls)

        def signature() -> Any:
            if issubclass(cls, Given):
                raise TypeError(f"only Python can make a {cls.__name__}")
            return kind(
                *(kind if issubclass(cls, tuple) else self.signature(cls.__init__, kind).args[1:])
            )

        def emit(code: Code, *arguments: Value) -> Value:
            if issubclass(cls, tuple):
                return code.context.make_tuple(code.builder, kind, arguments)
            record = code.allocate(size := self.layout(cls)[1])
            for word in range(size):
                code.set_word(record, word, 0 if word else self.classes.index(cls))
            self.call(cls.__init__, kind, code, record, *arguments)
            return record

        emit.makes = kind  # type: ignore[attr-defined]
        return _callable(signature, emit)


def _function(cls: type, name: str) -> Any:
    """The function behind a method or a property."""
    found = inspect.getattr_static(cls, name)
    return found.fget if isinstance(found, property) else getattr(found, "compute", found)


def _answer(slot: Any, code: Code, record: Value, key: Value) -> Value:
    return answered(code, record, slot, key)


def _callable(signature: Callable[[], Any], emit: _Function, owner: Kind = None) -> Kind:
    """The type of a function, or of a bound method, that compiles as ``emit(code, *arguments)``."""

    def lower(context: Any, builder: Any, _: Any, arguments: Any) -> Value:
        result = emit(Code(context, builder), *arguments)
        return context.get_dummy_value() if result is None else result

    def generic(*_: Any) -> Any:
        whole = signature()
        return whole if owner is None else whole.replace(args=whole.args[1:], recvr=owner)

    lower_builtin(emit, types.VarArg(types.Any))(lower)
    members = {"key": staticmethod(emit), "generic": generic}
    template = type("Typer", (AbstractTemplate,), members)
    return types.Function(template) if owner is None else types.BoundFunction(template, owner)


_LIST = types.Opaque("list")


@cache
def _list_of(of: Kind, item: Kind) -> Any:
    """The signature of ``list[item]``."""
    made = {int: types.int64, float: types.float64}.get(item.typing_key) or item.typing_key.makes
    return _callable(ListKind(made, mutable=True), partial(new_list))(of, item)


operation(operator.getitem, types.Opaque, types.Function, typer=_list_of)(lambda *_: None)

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


@infer_getattr
class _ListAttributes(AttributeTemplate):
    key = ListKind

    def resolve_append(self, kind: Any) -> Kind:
        return _append_to(kind) if kind.mutable and not kind.bits else None


@cache
def _append_to(kind: Any) -> Kind:
    signature = types.none(kind, kind.item)
    return _callable(lambda: signature, lambda code, *values: append(code, kind, *values), kind)


@infer_getattr
class _SetAttributes(AttributeTemplate):
    key = SetKind

    def resolve_bit_count(self, kind: Any) -> Kind:
        return _BIT_COUNT


_BIT_COUNT = _callable(lambda: types.int64(SET), partial(size_of), SET)
