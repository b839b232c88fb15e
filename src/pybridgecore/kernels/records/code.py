"""Writing machine code that reads and fills the store. Every access here is checked."""

# The extension interfaces of numba and llvmlite are not annotated.
# mypy: disable-error-code="import-untyped, no-untyped-call, untyped-decorator"

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, imputils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, lower_cast, models, register_model

from pybridgecore.kernels.intrinsics import WORD
from pybridgecore.kernels.records import SET_WORDS, WIDE_WORDS, header
from pybridgecore.kernels.records.header import LINE_BYTES, WORD_BYTES, StoreFullError
from pybridgecore.kernels.records.kinds import (
    SET,
    TUPLE,
    WIDE,
    Kind,
    ListKind,
    RecordKind,
    SetKind,
    WideKind,
    words_in,
)

#: A value in LLVM's form.
Value = Any
BYTE, DOUBLE, WIDE_VALUE = ir.IntType(8), ir.DoubleType(), ir.VectorType(WORD, WIDE_WORDS)
SET_BYTES = SET_WORDS * WORD_BYTES

for _kind in (RecordKind, ListKind, SetKind):
    register_model(_kind)(lambda manager, kind: models.PrimitiveModel(manager, kind, WORD))
for _kind in (RecordKind, ListKind):
    lower_cast(_kind, _kind)(lambda context, builder, old, new, address: address)
register_model(WideKind)(lambda manager, kind: models.PrimitiveModel(manager, kind, WIDE_VALUE))


class Code:
    """The function that is being written."""

    def __init__(self, context: Any, builder: Any) -> None:
        self.context, self.builder = context, builder

    def pointer(self, address: Value, index: Value | int = 0, item: Any = WORD) -> Value:
        """A pointer to one of the items that start at an address."""
        first = self.builder.inttoptr(address, item.as_pointer())
        return self.builder.gep(first, [as_word(index)])

    def word(self, address: Value, index: Value | int) -> Value:
        """One of the words that start at an address."""
        return self.builder.load(self.pointer(address, index))

    def set_word(self, address: Value, index: Value | int, value: Value | int) -> None:
        """Write it."""
        self.builder.store(as_word(value), self.pointer(address, index))

    def beyond(self, address: Value, words: Value | int) -> Value:
        """The address so many words on."""
        return self.builder.add(address, self.builder.mul(as_word(words), WORD(WORD_BYTES)))

    def is_set(self, word: Value) -> Value:
        """Whether a word is not zero."""
        return self.builder.icmp_unsigned("!=", word, WORD(0))

    @property
    def store_variable(self) -> Value:
        """The one variable of a kernel: its store's address. So one thread runs it at a time."""
        variable = self.builder.module.globals.get("store")
        if variable is None:
            variable = ir.GlobalVariable(self.builder.module, WORD, "store")
            variable.linkage, variable.initializer = "linkonce_odr", WORD(0)
        return variable

    @property
    def store(self) -> Value:
        """The address of the store's header."""
        return self.builder.load(self.store_variable)

    def require(self, condition: Value, error: type[Exception]) -> None:
        """Raise an error unless a condition holds."""
        with cgutils.if_unlikely(self.builder, self.builder.not_(condition)):
            self.context.call_conv.return_user_exc(self.builder, error, ())

    def allocate(self, words: Value | int, *, aligned: bool = False) -> Value:
        """Some words that last until the store is emptied."""
        return self._take(header.TOP, header.END, words, aligned=aligned)

    def borrow(self, words: Value | int) -> Value:
        """Some words, in whole cache lines, that last until a function returns no set."""
        return self._take(header.SCRATCH_TOP, header.SCRATCH_END, words, aligned=False)

    def _take(self, top: int, end: int, words: Value | int, *, aligned: bool) -> Value:
        builder, store = self.builder, self.store
        start = self.word(store, top)
        if aligned:
            start = builder.and_(builder.add(start, WORD(LINE_BYTES - 1)), WORD(-LINE_BYTES))
        after = self.beyond(start, words)
        self.require(builder.icmp_unsigned("<=", after, self.word(store, end)), StoreFullError)
        self.set_word(store, top, after)
        return start

    def copy(self, source: Value, target: Value, words: Value | int) -> None:
        """Copy words from one address to another."""
        pointers = self.pointer(target), self.pointer(source)
        cgutils.raw_memcpy(self.builder, *pointers, as_word(words), WORD_BYTES)

    def lasting(self, members: Value) -> Value:
        """A set that outlasts the function that worked it out."""
        builder, store = self.builder, self.store
        start, end = self.word(store, header.SCRATCH_START), self.word(store, header.SCRATCH_END)
        kept = cgutils.alloca_once_value(builder, members)
        within = builder.icmp_unsigned("<", builder.sub(members, start), builder.sub(end, start))
        with builder.if_then(within):
            builder.store(self.allocate(SET_WORDS, aligned=True), kept)
            self.copy(members, builder.load(kept), SET_WORDS)
        return builder.load(kept)

    def read(self, kind: Kind, address: Value, word: int = 0) -> Value:
        """The value that starts at a word."""
        builder = self.builder
        if isinstance(kind, TUPLE):
            starts = [word + sum(map(words_in, kind.types[:at])) for at in range(len(kind))]
            parts = [self.read(part, address, at) for part, at in zip(kind, starts, strict=True)]
            return self.context.make_tuple(builder, kind, parts)
        value = self.word(address, word)
        if kind is WIDE or isinstance(kind, RecordKind | ListKind):
            self.require(self.is_set(value), AttributeError)
        if kind is WIDE:
            return builder.load(self.pointer(value, 0, WIDE_VALUE), align=WORD_BYTES)
        if kind is types.boolean:
            return self.is_set(value)
        return builder.bitcast(value, DOUBLE) if kind is types.float64 else value

    def as_words(self, kind: Kind, value: Value) -> list[Value]:
        """A value as it is kept."""
        builder = self.builder
        if isinstance(kind, TUPLE):
            parts = zip(kind, cgutils.unpack_tuple(builder, value, len(kind)), strict=True)
            return [word for part in parts for word in self.as_words(*part)]
        if kind is WIDE:
            address = self.allocate(WIDE_WORDS)
            builder.store(value, self.pointer(address, 0, WIDE_VALUE), align=WORD_BYTES)
            return [address]
        if kind is SET:
            return [self.lasting(value)]
        if kind is types.boolean:
            return [builder.zext(value, WORD)]
        return [builder.bitcast(value, WORD)]

    def write(self, kind: Kind, value: Value, address: Value, word: int = 0) -> None:
        """Keep a value, from a word on."""
        for index, each in enumerate(self.as_words(kind, value), word):
            self.set_word(address, index, each)

    def declare(self, symbol: str, signature: Any) -> Any:
        """A function that has numba's way of calling, whether or not it is written yet."""
        kind = self.context.call_conv.get_function_type(signature.return_type, signature.args)
        return cgutils.get_or_insert_function(self.builder.module, kind, symbol)

    def call(self, symbol: str, signature: Any, arguments: Sequence[Value]) -> Value:
        """Call it, and pass on any error."""
        calling, function = self.context.call_conv, self.declare(symbol, signature)
        status, result = calling.call_function(
            self.builder, function, signature.return_type, signature.args, arguments
        )
        with cgutils.if_unlikely(self.builder, status.is_error):
            calling.return_status_propagate(self.builder, status)
        return imputils.fix_returning_optional(
            self.context, self.builder, signature, status, result
        )


def as_word(value: Value | int) -> Value:
    """A Python int as a constant; anything else as it is."""
    return WORD(value) if isinstance(value, int) else value


def callable_kind(
    signature: Callable[[], Any], emit: Callable[..., Value], owner: Kind = None
) -> Kind:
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


def operation(
    function: Any, *operands: Any, typer: Callable[..., Any]
) -> Callable[[Callable[..., Value]], None]:
    """Compile ``function`` on some classes of type as ``emit(code, signature, *arguments)``.

    ``typer`` takes the operands' types, and gives the signature, or None to refuse them.
    """

    def generic(template: Any, kinds: Sequence[Kind], keywords: Any) -> Any:
        fits = len(kinds) == len(operands) and all(map(isinstance, kinds, operands))
        return typer(*kinds) if fits else None

    def register(emit: Callable[..., Value]) -> None:
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Value:
            result = emit(Code(context, builder), signature, *arguments)
            return context.get_dummy_value() if result is None else result

        infer_global(function)(type("Typer", (AbstractTemplate,), {"generic": generic}))
        lower_builtin(function, *operands)(lower)

    return register
