"""The compiled forms of ``bits``, and the means to give other functions such a form."""

# The extension interfaces of numba and llvmlite are not annotated.
# mypy: disable-error-code="import-untyped, no-untyped-call, untyped-decorator"

import inspect
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import lower_builtin, type_callable

from pybridgecore.kernels import bits
from pybridgecore.kernels.compiler import make_callable

WORD = ir.IntType(64)
_OPERANDS = (types.Integer, types.CPointer, types.UniTuple)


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


for _function in (bits.suit_of, bits.rank_of, bits.suit_mask, bits.holding, bits.hcp):
    make_callable(_function, inlined=True, allocates=False)
