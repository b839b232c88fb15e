"""From the contracts at two tables to the gain of those who sat North-South at the first.

``contracts`` are as `Rooms.contracts` gives them.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pybridgecore.analysis import contract_tricks
from pybridgecore.game.calls import FIRST_BID
from pybridgecore.game.deal import sound_deal
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.lab.boards import Fixtures
from pybridgecore.lab.rows import BLANK
from pybridgecore.plain.words import ScoringForm
from pybridgecore.scoring.arrays import STRAIN_OF, contract_from, scores_ns, swings

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Gains = dict[ScoringForm, NDArray[Any]]

#: The decimal places of an estimated gain.
DECIMALS = 2
# Ample for nearly every single contract, and it keeps a rare hard one from swelling each worker.
_SOLVER_MB = 16
# Each board takes some kilobytes while it is weighed.
_ESTIMATED_AT_ONCE = 500


def solved_tricks(boards: Fixtures, contracts: Ints) -> NDArray[np.int8]:
    """Declarer's tricks in each room; ``BLANK`` in the same contract, which is a tie anyway."""
    bids, declarers = contracts[..., 0], contracts[..., 2]
    rows, rooms = np.nonzero(_unlike(contracts)[:, None] & (bids >= FIRST_BID))
    tricks = np.full(bids.shape, BLANK, np.int8)
    if boards.tricks is not None:
        tricks[rows, rooms] = boards.tricks[
            rows, declarers[rows, rooms], STRAIN_OF[bids[rows, rooms]]
        ]
        return tricks
    known: dict[object, int] = {}
    for row, room in zip(rows, rooms, strict=True):
        contract = contract_from(*contracts[row, room].tolist())
        if (key := (row, contract.declarer, contract.strain)) not in known:
            deal = sound_deal(boards.hands[row].tolist())
            known[key] = contract_tricks(deal, contract, memory_mb=_SOLVER_MB)
        tricks[row, room] = known[key]
    return tricks


def counted_gains(
    forms: Collection[ScoringForm], boards: Fixtures, contracts: Ints, tricks: NDArray[np.int8]
) -> Gains:
    """The gains in each form of scoring, from the tricks that were taken."""
    gains: Gains = {}
    for form in forms:
        scores = scores_ns(form, contracts, boards.vulnerable[:, None])
        # With its tricks blank, a contract is the same at both tables or is a pass-out.
        made = np.take_along_axis(scores, tricks[..., None], axis=-1)[..., 0]
        gains[form] = swings(form, made[:, 0] - made[:, 1])
    return gains


def tricks_gained(contracts: Ints, tricks: NDArray[np.int8]) -> NDArray[np.int32]:
    """How many more tricks North-South took in the first room. The contracts must be the same."""
    more = (tricks[:, 0] - tricks[:, 1]).astype(np.int32)
    return np.where(contracts[:, 0, 2] % 2, -more, more)


def estimated_gains(forms: Collection[ScoringForm], boards: Fixtures, contracts: Ints) -> Gains:
    """The expected gains, with each pair of results weighed by its chance."""
    gains: Gains = {form: np.zeros(len(boards)) for form in forms}
    unlike = np.flatnonzero(_unlike(contracts))
    chances = contract_chances(boards.hands[unlike], contracts[unlike])
    for form in forms:
        gains[form][unlike] = expected_gains(
            form, boards.vulnerable[unlike], contracts[unlike], chances
        )
    return gains


def contract_chances(hands: Ints, contracts: Ints) -> Floats:
    """The chance of each number of tricks, in each of several contracts on each deal."""
    from pybridgecore.kernels.estimator.tricks import trick_chances

    chances = np.empty((*contracts.shape[:-1], HAND_SIZE + 1))
    for rows in _few_at_a_time(len(hands)):
        deals, each = np.unique(hands[rows], axis=0, return_inverse=True)
        strains, declarers = STRAIN_OF[contracts[rows, :, 0]], contracts[rows, :, 2]
        chances[rows] = trick_chances(deals)[each.reshape(-1, 1), declarers, strains]
    return chances


def expected_gains(
    form: ScoringForm, vulnerable: NDArray[np.uint8], contracts: Ints, chances: Floats
) -> Floats:
    """By deal, what North-South can expect from the first of two contracts over the second."""
    gains = np.empty(len(contracts))
    for rows in _few_at_a_time(len(contracts)):
        joint = joint_chances(
            chances[rows], STRAIN_OF[contracts[rows, :, 0]], contracts[rows, :, 2]
        )
        scores = scores_ns(form, contracts[rows], vulnerable[rows, None])
        margins = scores[:, 0, :, None] - scores[:, 1, None, :]
        gains[rows] = (joint * swings(form, margins)).sum(axis=(1, 2))
    # Adding nought turns -0.0 into 0.0.
    return gains.round(DECIMALS) + 0.0


def _few_at_a_time(count: int) -> Iterator[slice]:
    return (slice(at, at + _ESTIMATED_AT_ONCE) for at in range(0, count, _ESTIMATED_AT_ONCE))


def joint_chances(chances: Floats, strains: Ints, declarers: Ints) -> Floats:
    """By board, the chance of each number of tricks in one room with each in the other.

    The estimator errs alike for partners in one strain. Beyond that, no tie between two counts did
    better than none (``benchmarks/estimated_play.py --joints``).
    """
    one, other = chances[:, 0], chances[:, 1]
    alike = (strains[:, 0] == strains[:, 1]) & (declarers[:, 0] % 2 == declarers[:, 1] % 2)
    return np.where(alike[:, None, None], in_step(one, other), one[:, :, None] * other[:, None, :])


def in_step(one: Floats, other: Floats) -> Floats:
    """The joint chances of two counts that always fall at the same quantile."""
    ours, theirs = one.cumsum(axis=1)[:, :, None], other.cumsum(axis=1)[:, None, :]
    starts = np.maximum(ours - one[:, :, None], theirs - other[:, None, :])
    overlaps: Floats = np.maximum(np.minimum(ours, theirs) - starts, 0)
    return overlaps


def _unlike(contracts: Ints) -> NDArray[np.bool_]:
    return np.asarray((contracts[:, 0] != contracts[:, 1]).any(axis=1))
