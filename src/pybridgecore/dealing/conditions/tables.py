"""The measures of a hand as tables: by one suit's holding, and by shape."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding.handsets.terms import HOLDING_TERMS, SUITS, Term, by_holding, by_shape
from pybridgecore.dealing.conditions import kaplan_rubens
from pybridgecore.dealing.conditions.facts import Measure, Shapes, Worth
from pybridgecore.dealing.odds import LENGTHS
from pybridgecore.game import Card
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.kernels.bits import ACE, RANKS, TEN

Ints = NDArray[np.int64]
Scale = tuple[int, ...] | str

_HOLDINGS = np.arange(RANKS + 1)
#: Whether each holding has each rank, from the ace down.
_HAS = _HOLDINGS[:, None] >> np.arange(ACE, -1, -1) & 1
_LENGTH = _HAS.sum(axis=1)
_EVALUATORS = {"quality": kaplan_rubens.quality, "cccc": kaplan_rubens.cccc}


def as_worth(what: Measure) -> Worth | None:
    """A measure that adds up something of each suit's holding, in that form."""
    if isinstance(what, Term) and what.name in HOLDING_TERMS:
        return Worth(what.name, None if what.argument is None else int(what.argument))
    return what if isinstance(what, Worth) else None


def suits_of(worth: Worth) -> list[int]:
    """The suits that it counts."""
    return list(SUITS) if worth.suit is None else [worth.suit]


@lru_cache(maxsize=64)
def holding_table(scale: Scale) -> Ints:
    """The worth of each of a suit's holdings."""
    if not isinstance(scale, str):
        return np.asarray(_HAS[:, : len(scale)] @ scale, np.int64)
    if scale in _EVALUATORS:
        return np.array([*map(_EVALUATORS[scale], holding_texts())])
    table: Ints = by_holding(scale)[_LENGTH, _HOLDINGS >> TEN]
    return table


@cache
def holding_texts() -> list[str]:
    """The ranks of each holding, from the highest."""
    texts = [""]
    for rank in "23456789TJQKA":
        texts += [rank + lower for lower in texts]
    return texts


def shape_table(what: Term | Shapes) -> Ints:
    """A measure of the shape, for each shape. A point count's HCP are left out."""
    if isinstance(what, Shapes):
        return np.frombuffer(what.marks, np.uint8).astype(np.int64)
    return by_shape(what)


def most_by_shape(what: Measure, weight: float) -> NDArray[np.float64]:
    """For each shape, the most that a weighted measure can be, less a point count's HCP."""
    if isinstance(what, Card):
        return np.where(LENGTHS[:, what.suit.index], max(weight, 0.0), 0.0)
    if worth := as_worth(what):
        most = np.max(weight * _range_by_length(worth.scale), axis=0)
        return np.asarray(sum(most[LENGTHS[:, suit]] for suit in suits_of(worth)), np.float64)
    assert not isinstance(what, Worth)
    return weight * shape_table(what).astype(np.float64)


@lru_cache(maxsize=256)
def most_by_hcp(scale: tuple[int, ...], weight: float) -> NDArray[np.float64]:
    """For each number of HCP, the most that a whole hand's weighted worth on a scale can be."""
    worths, points = weight * holding_table(scale), holding_table("hcp")
    suit = [worths[points == hcp].max() for hcp in range(points.max() + 1)]
    most = np.zeros(1)
    for _ in SUITS:
        ways = [
            np.pad(most + worth, (hcp, len(suit) - 1 - hcp), constant_values=-np.inf)
            for hcp, worth in enumerate(suit)
        ]
        most = np.max(ways, axis=0)
    return most


@lru_cache(maxsize=64)
def _range_by_length(scale: Scale) -> Ints:
    """The least worth of a suit of each length, and the most."""
    worths = [holding_table(scale)[length == _LENGTH] for length in range(HAND_SIZE + 1)]
    return np.array([[each.min(), each.max()] for each in worths]).T
