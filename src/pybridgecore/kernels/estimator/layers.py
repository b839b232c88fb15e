"""Dense layers that give the same bits on every processor.

Each output is summed in the order of the inputs, with no fused or reordered arithmetic. A BLAS
promises neither, and a last bit can tip a close decision.
"""

# The extension interfaces of numba and llvmlite are not annotated.
# mypy: disable-error-code="import-untyped, no-untyped-call, untyped-decorator"

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

from pybridgecore.kernels.intrinsics import WORD

Floats = NDArray[np.float32]

WIDTH = 64
"""The outputs of a hidden layer."""
VOTES = 8
"""The outputs of the last."""
_INDEX = ir.IntType(32)
_BLOCK = ir.VectorType(ir.FloatType(), 64)
_CACHE_LINE = 64


def packed(weight: Floats, bias: Floats) -> Floats:
    """A layer's weights, given by output and input, in the form that the layers here take.

    There is a row for each input, padded to whole blocks of 64, and then the bias. Rows start on
    cache lines, or half of all loads would straddle two.
    """
    outputs, inputs = weight.shape
    size = (inputs + -inputs % _BLOCK.count + 1) * bias.nbytes
    space = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -space.ctypes.data % _CACHE_LINE
    rows = space[start : start + size].view(np.float32).reshape(-1, outputs)
    rows[:inputs], rows[-1] = weight.T, bias
    return rows


@contextmanager
def _each_nonzero(builder: Any, values: Any, length: Any) -> Iterator[Any]:
    """Emit a loop over the places of the values that are not zero, as most are."""
    waiting = cgutils.alloca_once(builder, WORD)
    with cgutils.for_range_slice(builder, WORD(0), length, WORD(_BLOCK.count)) as (start, _):
        address = builder.bitcast(builder.gep(values, [start]), _BLOCK.as_pointer())
        nonzero = builder.fcmp_ordered("!=", builder.load(address, align=4), _BLOCK(None))
        builder.store(builder.bitcast(nonzero, WORD), waiting)
        with cgutils.for_range(builder, builder.ctpop(builder.load(waiting))):
            places = builder.load(waiting)
            builder.store(builder.and_(places, builder.sub(places, WORD(1))), waiting)
            yield builder.add(start, builder.cttz(places, ir.IntType(1)(1)))


def _of_width(width: int) -> Callable[[Floats, Floats, Floats], None]:
    def layer(weights: Floats, inputs: Floats, out: Floats) -> None:
        """For each row of ``inputs``, a row of ``out``. ``weights`` come from `packed`.

        Compiled, it takes C-contiguous matrices and checks no shapes.
        """
        out[:] = weights[-1]
        for place in range(len(weights) - 1):
            out += inputs[:, place, None] * weights[place]

    @type_callable(layer)
    def _type(context: Any) -> Any:
        def typer(weights: Any, inputs: Any, out: Any) -> Any:
            return types.none if {weights, inputs, out} == {types.float32[:, ::1]} else None

        return typer

    @lower_builtin(layer, types.Array, types.Array, types.Array)
    def _emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        # Written as one vector, a row's sums stay in registers, which no loop in numba achieves.
        row = ir.VectorType(ir.FloatType(), width)
        weights, inputs, out = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args, arguments, strict=True)
        )

        def row_of(matrix: Any, index: Any) -> Any:
            start = builder.gep(matrix.data, [builder.mul(index, WORD(width))])
            return builder.bitcast(start, row.as_pointer())

        rows, places = cgutils.unpack_tuple(builder, inputs.shape)
        sums = cgutils.alloca_once(builder, row)
        with cgutils.for_range(builder, rows) as outer:
            given = builder.gep(inputs.data, [builder.mul(outer.index, places)])
            builder.store(builder.load(row_of(weights, places), align=4), sums)
            with _each_nonzero(builder, given, places) as place:
                value = builder.load(builder.gep(given, [place]))
                first = builder.insert_element(row(None), value, _INDEX(0))
                spread = builder.shuffle_vector(first, first, ir.VectorType(_INDEX, width)(None))
                terms = builder.fmul(spread, builder.load(row_of(weights, place), align=4))
                builder.store(builder.fadd(builder.load(sums), terms), sums)
            builder.store(builder.load(sums), row_of(out, outer.index), align=4)
        return context.get_dummy_value()

    return layer


hidden_layer, last_layer = _of_width(WIDTH), _of_width(VOTES)
