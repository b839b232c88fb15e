"""Runs a program of ``dealing.conditions`` on deals.

A program is a list of steps, each of which fills a register from the hands or from earlier
registers. A register holds a block of deals, so a step is one short loop that has no branch.
Numbers are floats: whole numbers of 32 bits, and their sums, are exact in them. Yes is 1.
"""

import numpy as np
from numpy.typing import NDArray

from pybridgecore.kernels.bits import count, holding
from pybridgecore.kernels.jit import inline, kernel

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

# A step is an operation, three whole numbers a, b and c, and a weight. These read the deal:
CARDS = 0  # how many of the cards in b seat a holds
SUIT = 1  # table b's entry for seat a's holding in suit c
HAND = 2  # the same, added up over the suits
SHAPE = 3  # table b's entry for seat a's lengths in the lower three suits
GIVEN = 4  # row a of what the caller has worked out
# In these, a, b and c are registers:
CONSTANT = 5  # the weight
ADD = 6  # a + weight * b
AT_LEAST = 7  # a >= weight
AT_MOST = 8  # a <= weight
BOTH = 9
EITHER = 10
CHOOSE = 11  # b if a else c
PLUS, MINUS, TIMES, QUOTIENT, REMAINDER = range(12, 17)  # see `calculate`

LENGTHS = 14
_BLOCK = 64


@inline
def calculate(operation: int, a: int, b: int) -> int:
    """Arithmetic as in C: it wraps at 32 bits and divides toward zero. Dividing by 0 gives 0."""
    if operation == PLUS:
        exact = a + b
    elif operation == MINUS:
        exact = a - b
    elif operation == TIMES:
        exact = a * b
    elif b == 0:
        exact = 0
    else:
        quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
        exact = quotient if operation == QUOTIENT else a - quotient * b
    return (exact + 2**31 & 2**32 - 1) - 2**31


@inline
def _read(
    operation: int, hands: Ints, b: int, c: int, tables: NDArray[np.int32], out: Floats
) -> None:
    if operation == CARDS:
        for deal in range(_BLOCK):
            out[deal] = np.int32(count(hands[deal] & b))
    elif operation == SUIT:
        for deal in range(_BLOCK):
            out[deal] = tables[b, holding(hands[deal], c)]
    elif operation == HAND:
        for deal in range(_BLOCK):
            total = 0
            for suit in range(4):
                total += tables[b, holding(hands[deal], suit)]
            out[deal] = np.int32(total)
    else:
        for deal in range(_BLOCK):
            lengths = 0
            for suit in range(3):
                lengths = lengths * LENGTHS + count(holding(hands[deal], suit))
            out[deal] = tables[b, lengths]


@inline
def _combine(operation: int, a: Floats, b: Floats, c: Floats, weight: float, out: Floats) -> None:
    if operation == CONSTANT:
        for deal in range(_BLOCK):
            out[deal] = weight
    elif operation == ADD:
        for deal in range(_BLOCK):
            out[deal] = a[deal] + weight * b[deal]
    elif operation == AT_LEAST:
        for deal in range(_BLOCK):
            out[deal] = a[deal] >= weight
    elif operation == AT_MOST:
        for deal in range(_BLOCK):
            out[deal] = a[deal] <= weight
    elif operation == BOTH:
        for deal in range(_BLOCK):
            out[deal] = a[deal] * b[deal]
    elif operation == EITHER:
        for deal in range(_BLOCK):
            out[deal] = a[deal] + b[deal] > 0
    elif operation == CHOOSE:
        for deal in range(_BLOCK):
            out[deal] = a[deal] * b[deal] + (1 - a[deal]) * c[deal]
    else:
        for deal in range(_BLOCK):
            out[deal] = calculate(operation, int(a[deal]), int(b[deal]))


@kernel(
    "void(int32[:, ::1], int64[:, ::1], int64[:, ::1], int64[:, ::1], float64[::1],"
    " int32[:, ::1], int64[::1])",
    purpose="the tests of deals",
)
def evaluate(
    answers: NDArray[np.int32],
    deals: Ints,
    given: Ints,
    steps: Ints,
    weights: Floats,
    tables: NDArray[np.int32],
    outputs: Ints,
) -> None:
    """Fill each row of ``answers`` with the register that ``outputs`` names, for every deal."""
    registers = np.zeros((len(steps), _BLOCK))
    hands = np.zeros((4, _BLOCK), np.int64)
    for start in range(0, len(deals), _BLOCK):
        size = min(_BLOCK, len(deals) - start)
        for deal in range(size):
            for seat in range(4):
                hands[seat, deal] = deals[start + deal, seat]
        for step in range(len(steps)):
            operation, a, b, c = steps[step, 0], steps[step, 1], steps[step, 2], steps[step, 3]
            out = registers[step]
            if operation < GIVEN:
                _read(operation, hands[a], b, c, tables, out)
            elif operation == GIVEN:
                for deal in range(size):
                    out[deal] = given[a, start + deal]
            else:
                _combine(operation, registers[a], registers[b], registers[c], weights[step], out)
        for row in range(len(outputs)):
            answer, register = answers[row, start:], registers[outputs[row]]
            for deal in range(size):
                answer[deal] = np.int32(register[deal])
