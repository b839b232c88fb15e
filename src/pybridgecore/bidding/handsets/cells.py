"""Sets of hands, told apart by exact shape and HCP.

A *cell* is one of the 560 shapes with one of the 38 HCP totals. A set of cells is a Python integer
in which bit ``hcp * 560 + shape index`` stands for a cell, so that intersection is ``&``.
"""

from __future__ import annotations

from functools import cache, lru_cache
from itertools import product
from math import comb
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Shape = tuple[int, int, int, int]

#: Every shape as lengths of spades, hearts, diamonds and clubs, in ascending order.
SHAPES: tuple[Shape, ...] = tuple(
    (s, h, d, 13 - s - h - d) for s, h, d in product(range(14), repeat=3) if s + h + d <= 13
)
SHAPE_INDEX = {shape: index for index, shape in enumerate(SHAPES)}
HCP_TOTALS = 38

_ROW = len(SHAPES)
_ROW_BYTES = _ROW // 8


@cache
def hand_counts() -> NDArray[np.float64]:
    """How many hands each cell holds, indexed ``[hcp, shape]``.

    The counts, and their sums with small whole weights, are below 2**53 and so exact: every
    platform reaches the same averages and therefore the same calls.
    """
    import numpy as np

    suit = np.zeros((14, 11))
    for held in product((0, 1), repeat=4):
        hcp = sum(value * has for value, has in enumerate(held, start=1))
        for spots in range(10):
            suit[sum(held) + spots, hcp] += comb(9, spots)
    pair = {(a, b): np.convolve(suit[a], suit[b]) for a in range(14) for b in range(14 - a)}
    columns = [np.convolve(pair[s, h], pair[d, c])[:HCP_TOTALS] for s, h, d, c in SHAPES]
    return np.ascontiguousarray(np.array(columns).T)


def pack(grid: NDArray[np.bool_]) -> int:
    """The set of the true cells of an array indexed ``[hcp, shape]``."""
    import numpy as np

    return int.from_bytes(np.packbits(grid, bitorder="little").tobytes(), "little")


def _unpack(cells: int, rows: int) -> NDArray[np.uint8]:
    import numpy as np

    data = np.frombuffer(cells.to_bytes(rows * _ROW_BYTES, "little"), np.uint8)
    return np.unpackbits(data, bitorder="little").reshape(rows, _ROW)


def cells_array(cells: int) -> NDArray[np.bool_]:
    """A set as a boolean array of 560 by 38, indexed ``[shape, hcp]``."""
    return _unpack(cells, HCP_TOTALS).T.astype(bool, order="C")


@cache
def all_cells() -> int:
    """Every cell that holds a hand."""
    return pack(hand_counts() > 0)


def hcp_range(cells: int) -> tuple[int, int]:
    """The least and the most HCP in a set that is not empty."""
    lowest = (cells ^ (cells - 1)).bit_length()
    return (lowest - 1) // _ROW, (cells.bit_length() - 1) // _ROW


def with_hcp(cells: int, low: int, high: int) -> int:
    """The part of a set that has from ``low`` to ``high`` HCP."""
    return cells & ((1 << (high + 1) * _ROW) - (1 << low * _ROW))


def shapes_in(cells: int) -> int:
    """The shapes that occur in a set, one bit each."""
    for rows in (32, 16, 8, 4, 2, 1):
        cells = (cells >> rows * _ROW) | (cells & _first_rows(rows))
    return cells


@cache
def _first_rows(rows: int) -> int:
    return (1 << rows * _ROW) - 1


@cache
def _shapes_by_length(suit: int) -> tuple[int, ...]:
    masks = [0] * 14
    for index, shape in enumerate(SHAPES):
        masks[shape[3 - suit]] |= 1 << index
    return tuple(masks)


def length_range(shapes: int, suit: int) -> tuple[int, int]:
    """The least and the most cards of a suit (clubs 0 to spades 3) among some shapes."""
    masks = _shapes_by_length(suit)
    low, high = 0, 13
    while not shapes & masks[low]:
        low += 1
    while not shapes & masks[high]:
        high -= 1
    return low, high


@lru_cache(maxsize=1024)
def screen_of(cells: int) -> bytes:
    """A set as bytes, in which `screen_position` finds a cell without shifting the whole set."""
    return cells.to_bytes(HCP_TOTALS * _ROW_BYTES, "little") + b"\xff"


def screen_position(hcp: int, shape: int) -> tuple[int, int]:
    """The byte and the bit of a cell. A hand that is counted oddly is never screened."""
    cell = hcp * _ROW + shape
    byte, bit = cell >> 3, 1 << (cell & 7)
    return (byte, bit) if shape < _ROW and _every_cell()[byte] & bit else (-1, 1)


@cache
def _every_cell() -> bytes:
    return screen_of(all_cells())


def hands_by_cell(cells: int) -> NDArray[np.float64]:
    """How many hands a set holds in each cell, indexed ``[hcp, shape]``."""
    return hand_counts() * _unpack(cells, HCP_TOTALS)


def hands_in(cells: int) -> float:
    """How many hands a set holds."""
    return float(hands_by_cell(cells).sum())


def averages(cells: int, by_shape: NDArray[np.float64]) -> tuple[float, ...]:
    """Over the hands of a set that is not empty, the mean HCP and then the mean of each row.

    Each row of ``by_shape`` gives a whole number for every shape. The first is all ones, and
    has no mean.
    """
    low, high = hcp_range(cells)
    hands = hand_counts()[low : high + 1] * _unpack(cells >> low * _ROW, high - low + 1)
    counted, weighted = (_ones_and_totals()[:, low : high + 1] @ hands @ by_shape.T).tolist()
    return tuple([each / counted[0] for each in (weighted[0], *counted[1:])])


@cache
def _ones_and_totals() -> NDArray[np.float64]:
    import numpy as np

    return np.array([np.ones(HCP_TOTALS), np.arange(HCP_TOTALS)])
