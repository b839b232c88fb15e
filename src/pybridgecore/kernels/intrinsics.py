"""The compiled forms of ``bits``, and the flag that cancels a running kernel."""

# The extension interfaces of numba and llvmlite are not annotated.
# mypy: disable-error-code="import-untyped, no-untyped-call, untyped-decorator"

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, register_jitable, type_callable
from numpy.typing import NDArray

from pybridgecore.kernels import bits

WORD = ir.IntType(64)
_OPERANDS = (types.Integer, types.CPointer, types.UniTuple)
# These have the instructions, but in microcode that is slower than a loop.
_SLOW_BMI2 = ("bdver4", "znver1", "znver2")


def has_fast_bmi2() -> bool:
    """Whether the processor that numba compiles for has quick ``pext`` and ``pdep``."""
    _, name, features = cpu_target.target_context.codegen().magic_tuple()
    return "+bmi2" in features.split(",") and name not in _SLOW_BMI2


def is_set(flag: NDArray[np.int64]) -> bool:
    """Whether ``flag[0]`` is non-zero now. In a kernel, a plain read is hoisted out of loops."""
    return bool(flag[0])


def instruction(stub: Callable[..., Any], returns: Any = types.int64) -> Callable[[Any], None]:
    """Make kernels compile a call of ``stub`` as ``emit(builder, *arguments)``.

    Integer arguments arrive as int64.
    """

    def register(emit: Callable[..., Any]) -> None:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            words = [
                context.cast(builder, value, kind, types.int64)
                if isinstance(kind, types.Integer)
                else value
                for value, kind in zip(arguments, signature.args, strict=True)
            ]
            result = emit(builder, *words)
            return context.get_dummy_value() if returns is types.none else result

        type_callable(stub)(lambda context: _typer(stub, returns))
        lower_builtin(stub, types.VarArg(types.Any))(generate)

    return register


def _typer(stub: Callable[..., Any], returns: Any) -> Callable[..., Any]:
    def typer(*arguments: Any) -> Any:
        return returns if all(isinstance(kind, _OPERANDS) for kind in arguments) else None

    typer.__signature__ = inspect.signature(stub)  # type: ignore[attr-defined]
    return typer


def call_llvm(builder: Any, name: str, returns: Any, *arguments: Any) -> Any:
    """Emit a call of the LLVM intrinsic ``name``."""
    kind = ir.FunctionType(returns, [argument.type for argument in arguments])
    return builder.call(get_or_insert_function(builder.module, kind, name), arguments)


@instruction(bits.count)
def _count(builder: Any, cards: Any) -> Any:
    return builder.ctpop(cards)


@instruction(bits.lowest)
def _lowest(builder: Any, cards: Any) -> Any:
    index = builder.cttz(cards, ir.IntType(1)(0))
    return builder.select(builder.icmp_signed("==", cards, WORD(0)), WORD(-1), index)


@instruction(bits.highest)
def _highest(builder: Any, cards: Any) -> Any:
    return builder.sub(WORD(63), builder.ctlz(cards, ir.IntType(1)(0)))


if has_fast_bmi2():

    @instruction(bits.extract)
    def _extract(builder: Any, cards: Any, mask: Any) -> Any:
        return call_llvm(builder, "llvm.x86.bmi.pext.64", WORD, cards, mask)

    @instruction(bits.deposit)
    def _deposit(builder: Any, packed: Any, mask: Any) -> Any:
        return call_llvm(builder, "llvm.x86.bmi.pdep.64", WORD, packed, mask)

else:
    register_jitable(bits.extract)
    register_jitable(bits.deposit)

for _function in (bits.suit_of, bits.rank_of, bits.suit_mask, bits.holding):
    register_jitable(_function)


@type_callable(is_set)
def _type_is_set(context: Any) -> Callable[[Any], Any]:
    return lambda flag: types.boolean if getattr(flag, "dtype", None) == types.int64 else None


@lower_builtin(is_set, types.Array)
def _is_set(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.icmp_signed("!=", builder.load_atomic(data, "monotonic", 8), WORD(0))
