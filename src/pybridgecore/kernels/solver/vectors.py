"""Vector operations, in LLVM's portable form, which it lowers to whatever the processor has.

Each is a plain function that states its meaning, followed by the code that kernels run for it.
A *lane* is the 16 bits that a suit has in an int64.
"""

# The extension interfaces of numba and llvmlite are not annotated.
# mypy: disable-error-code="import-untyped, no-untyped-call, untyped-decorator"

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.cgutils import unpack_tuple
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

from pybridgecore.kernels.bits import ACE, DECK, RANKS, TWOS, count, highest
from pybridgecore.kernels.intrinsics import WORD, call_llvm, instruction
from pybridgecore.kernels.jit import inline
from pybridgecore.kernels.solver.workspace import ROW_SIZE, Words

UNITS = 8 * ROW_SIZE
BLOCK_ENTRIES = 4
_SHORT = ir.IntType(16)
_LANES = ir.VectorType(_SHORT, 4)
_WEIGHTS = ir.VectorType(ir.IntType(8), UNITS)
_ROW = ir.VectorType(_SHORT, UNITS)
_BLOCK = ir.VectorType(WORD, BLOCK_ENTRIES)
_POINTER = types.CPointer(types.int64)


def _by_lane(operation: Callable[..., int], *words: int) -> int:
    return sum(operation(*(x >> at & 0xFFFF for x in words)) << at for at in range(0, 64, 16))


def _lanes(builder: Any, *words: Any) -> list[Any]:
    return [builder.bitcast(word, _LANES) for word in words]


def _splat(builder: Any, word: Any) -> Any:
    first = builder.insert_element(_BLOCK(None), word, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), _BLOCK.count)(None))


def _address(builder: Any, words: Any, offset: Any, kind: Any) -> Any:
    return builder.bitcast(builder.gep(words, [offset]), kind.as_pointer())


def _load(builder: Any, words: Any, offset: Any, kind: Any) -> Any:
    return builder.load(_address(builder, words, offset, kind), align=8)


def lengths(cards: int) -> int:
    """The number of cards in each lane."""
    return _by_lane(count, cards)


@instruction(lengths)
def _lengths(builder: Any, cards: Any) -> Any:
    counts = call_llvm(builder, "llvm.ctpop.v4i16", _LANES, *_lanes(builder, cards))
    return builder.bitcast(counts, WORD)


@inline
def total(lanes: int) -> int:
    """The sum of the lanes. It relies on int64 overflow."""
    return (lanes * TWOS) >> 48


def top_cards(cards: int) -> int:
    """In each lane, how many cards run unbroken from the ace down."""
    return _by_lane(lambda held: ACE - highest(~held & RANKS), cards)


@instruction(top_cards)
def _top_cards(builder: Any, cards: Any) -> Any:
    (missing,) = _lanes(builder, builder.not_(builder.shl(cards, WORD(15 - ACE))))
    run = call_llvm(builder, "llvm.ctlz.v4i16", _LANES, missing, ir.IntType(1)(0))
    return builder.bitcast(run, WORD)


def least(first: int, second: int) -> int:
    """The smaller number in each lane."""
    return _by_lane(min, first, second)


@instruction(least)
def _least(builder: Any, first: Any, second: Any) -> Any:
    smaller = call_llvm(builder, "llvm.umin.v4i16", _LANES, *_lanes(builder, first, second))
    return builder.bitcast(smaller, WORD)


def most(first: int, second: int) -> int:
    """The larger number in each lane."""
    return _by_lane(max, first, second)


@instruction(most)
def _most(builder: Any, first: Any, second: Any) -> Any:
    larger = call_llvm(builder, "llvm.umax.v4i16", _LANES, *_lanes(builder, first, second))
    return builder.bitcast(larger, WORD)


def at_least(first: int, second: int) -> int:
    """All the ranks of each lane in which ``first`` is no smaller than ``second``."""
    return _by_lane(lambda a, b: RANKS if a >= b else 0, first, second)


@instruction(at_least)
def _at_least(builder: Any, first: Any, second: Any) -> Any:
    chosen = builder.sext(builder.icmp_unsigned(">=", *_lanes(builder, first, second)), _LANES)
    return builder.and_(builder.bitcast(chosen, WORD), WORD(DECK))


def pointer(array: NDArray[np.int64]) -> Words:
    """The address of an array's data, good for as long as the array lives."""
    return cast("Words", array.data)


@type_callable(pointer)
def _type_pointer(context: Any) -> Any:
    return lambda array: _POINTER


@lower_builtin(pointer, types.Array)
def _pointer(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return context.make_array(signature.args[0])(context, builder, arguments[0]).data


def prefetch(work: Words, offset: int) -> None:
    """A hint that the word will soon be read. It has no other effect."""


@instruction(prefetch, types.none)
def _prefetch(builder: Any, work: Any, offset: Any) -> None:
    read, keep, data = (ir.IntType(32)(option) for option in (0, 3, 1))
    address = _address(builder, work, offset, ir.IntType(8))
    call_llvm(builder, "llvm.prefetch.p0", ir.VoidType(), address, read, keep, data)


def _row_sum(work: Words, rows: tuple[int, ...]) -> NDArray[np.int16]:
    words = np.array([[work[row + i] for i in range(ROW_SIZE)] for row in rows], np.int64)
    return np.asarray(words.view(np.int8).sum(axis=0, dtype=np.int16))


def _emit_row_sum(builder: Any, work: Any, rows: Any) -> Any:
    total = _ROW(None)
    for row in unpack_tuple(builder, rows):
        total = builder.add(total, builder.sext(_load(builder, work, row, _WEIGHTS), _ROW))
    return total


def add_rows(work: Words, target: int, rows: tuple[int, ...]) -> None:
    """Write at ``target`` the sum, as int16, of the rows of int8 that start at those words."""
    for i, word in enumerate(_row_sum(work, rows).view(np.int64).tolist()):
        work[target + i] = word


@instruction(add_rows, types.none)
def _add_rows(builder: Any, work: Any, target: Any, rows: Any) -> None:
    total = _emit_row_sum(builder, work, rows)
    builder.store(total, _address(builder, work, target, _ROW), align=8)


def activate(work: Words, context: int, rows: tuple[int, ...]) -> int:
    """Add the rows to the sum at ``context`` and rectify; then half the units less the others."""
    shared = np.array([work[context + i] for i in range(2 * ROW_SIZE)], np.int64).view(np.int16)
    units = np.maximum(shared + _row_sum(work, rows), 0)
    return int((units[: UNITS // 2] - units[UNITS // 2 :]).sum(dtype=np.int16))


@instruction(activate)
def _activate(builder: Any, work: Any, context: Any, rows: Any) -> Any:
    total = builder.add(_emit_row_sum(builder, work, rows), _load(builder, work, context, _ROW))
    units = call_llvm(builder, f"llvm.smax.v{UNITS}i16", _ROW, total, _ROW(None))
    half = UNITS // 2
    places = ir.VectorType(ir.IntType(32), half)
    first, second = (
        builder.shuffle_vector(units, units, places(list(range(start, start + half))))
        for start in (0, half)
    )
    score = call_llvm(
        builder, f"llvm.vector.reduce.add.v{half}i16", _SHORT, builder.sub(first, second)
    )
    return builder.sext(score, WORD)


def matches(work: Words, block: int, odd: int, far: int, margins: int, carries: int) -> int:
    """A bit for each entry of a table block that fits the owners and settles the question.

    See ``table`` for the form of an entry. It settles the question if adding ``margins`` to its
    bounds sets one of ``carries``.
    """
    found = 0
    for i in range(BLOCK_ENTRIES):
        first, second = work[block + i], work[block + BLOCK_ENTRIES + i]
        ranks = ~(first ^ (first - TWOS)) & DECK
        fits = not ((first ^ odd) | (second ^ far)) & ranks
        if fits and ((second & ~(DECK - TWOS)) + margins) & carries:
            found |= 1 << i
    return found


@instruction(matches)
def _matches(builder: Any, work: Any, block: Any, *words: Any) -> Any:
    odd, far, margins, carries = (_splat(builder, word) for word in words)
    twos, deck, spare = (_splat(builder, WORD(x)) for x in (TWOS, DECK, ~(DECK - TWOS)))
    first = _load(builder, work, block, _BLOCK)
    second = _load(builder, work, builder.add(block, WORD(BLOCK_ENTRIES)), _BLOCK)
    ranks = builder.and_(builder.not_(builder.xor(first, builder.sub(first, twos))), deck)
    wrong = builder.and_(builder.or_(builder.xor(first, odd), builder.xor(second, far)), ranks)
    carried = builder.and_(builder.add(builder.and_(second, spare), margins), carries)
    found = builder.and_(
        builder.icmp_unsigned("==", wrong, _BLOCK(None)),
        builder.icmp_unsigned("!=", carried, _BLOCK(None)),
    )
    return builder.zext(builder.bitcast(found, ir.IntType(BLOCK_ENTRIES)), WORD)
