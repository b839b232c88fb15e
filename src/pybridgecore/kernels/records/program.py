"""Compiling a job's ``step``, and every function that it reaches, as one kernel.

numba compiles each function once, for the types of its annotations, and calls go by name. So
functions may call one another in a circle, which numba by itself does not allow.
"""

# The extension interfaces of numba and llvmlite are not annotated.
# mypy: disable-error-code="import-untyped, no-untyped-call, untyped-decorator"

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import cache, partial
from types import FunctionType, SimpleNamespace
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import intrinsic

from pybridgecore.kernels.compiler import translated
from pybridgecore.kernels.intrinsics import WORD
from pybridgecore.kernels.records import Given, Record, attributes, grids, header, lazy, remembered  # noqa: F401  (they register themselves)
from pybridgecore.kernels.records.code import Code, Value, callable_kind
from pybridgecore.kernels.records.kinds import Kind, Kinds, RecordKind, holds_set, numbered
from pybridgecore.kernels.records.lists import LIST
from pybridgecore.kernels.records.memos import Cache, answered, stack_top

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
        return callable_kind(lambda: whole, emit, kind)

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
        library, kinds = context.active_code_library, (signature.args, signature.return_type)
        compiled = translated(copy, *kinds, library, boundscheck=True, nrt=False)
        # Nothing outside calls it, so LLVM may change it or paste it in as it likes.
        library.get_function(compiled.fndesc.mangled_name).linkage = "linkonce_odr"
        return compiled

    def _stand_in(self, value: Any) -> Any:
        """What a global name means in a kernel."""
        if value is list:
            kind = LIST
        elif isinstance(value, list):
            return np.array(value, np.int64)
        elif isinstance(value, type) and issubclass(value, Enum):
            return numbered(value)
        elif isinstance(value, type) and issubclass(value, Record | Given | tuple):
            kind = self._constructor(value)
        elif callable(value) and value in self.constants:
            emit = partial(self._constant, value)
            kind = callable_kind(lambda: self.signature(value), emit)
        elif callable(value) and value.__module__.startswith(self._packages):
            kind = callable_kind(lambda: self.signature(value), partial(self.call, value, None))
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
            is_tuple = issubclass(cls, tuple)
            return kind(*(kind if is_tuple else self.signature(cls.__init__, kind).args[1:]))

        def emit(code: Code, *arguments: Value) -> Value:
            if issubclass(cls, tuple):
                return code.context.make_tuple(code.builder, kind, arguments)
            record = code.allocate(size := self.layout(cls)[1])
            for word in range(size):
                code.set_word(record, word, 0 if word else self.classes.index(cls))
            self.call(cls.__init__, kind, code, record, *arguments)
            return record

        emit.makes = kind  # type: ignore[attr-defined]
        return callable_kind(signature, emit)


def _function(cls: type, name: str) -> Any:
    """The function behind a method or a property."""
    found = inspect.getattr_static(cls, name)
    return found.fget if isinstance(found, property) else getattr(found, "compute", found)


def _answer(slot: Any, code: Code, record: Value, key: Value) -> Value:
    return answered(code, record, slot, key)
