"""The solver on raw ints, for callers that have already checked the position."""

import functools
import importlib.resources
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pybridgecore.errors import StateError
from pybridgecore.kernels.bits import (
    DECK,
    EAST,
    NORTH,
    NOTRUMP,
    SOUTH,
    WEST,
    count,
    hcp,
    lowest,
    suit_mask,
    suit_of,
)
from pybridgecore.kernels.jit import is_compiling
from pybridgecore.kernels.solver import root, workspace

_WORDS_PER_MB = 1_000_000 // 8
_NEVER = np.zeros(1, np.int64)


class Stopped(Exception):  # noqa: N818
    """The caller's stop flag was set, or its nodes ran out, before the answer was known."""


@functools.cache
def _weights() -> NDArray[np.int8]:
    file = importlib.resources.files(__package__) / "ordering.npz"
    with file.open("rb") as stream, np.load(stream) as archive:
        return np.asarray(archive["weights"], np.int8)


def _estimate(ours: Sequence[int], theirs: Sequence[int], trump: int) -> int:
    """A side's likely tricks, from its lead in high-card points and in trumps."""
    us, them = sum(ours), sum(theirs)
    points = hcp(us) - hcp(them)
    trumps = count(us & suit_mask(trump)) - count(them & suit_mask(trump))
    return round(
        count(us) / 4 + 0.3 + (0.25 if trump == NOTRUMP else 0.19) * points + 0.55 * trumps
    )


class Solver:
    """A workspace of at most ``memory_mb`` megabytes, for one thread at a time.

    Memory is touched only as the table fills. What the table learns is true of any deal and
    strain, so it is kept between calls; ``forget`` first if the next position is unrelated.

    ``hands`` are North's to West's, without the cards of ``trick``, which are indexes in order of
    play. Tricks are those not yet completed that the side to play takes, clamped to ``low`` and
    ``high``: a narrow window, like a good ``guess``, only saves time. When another thread sets
    ``stop[0]``, a call raises ``Stopped``, and the solver can be used again.
    """

    def __init__(self, memory_mb: int = 256, *, prunings: int = workspace.ALL_PRUNINGS) -> None:
        if not is_compiling():
            # The search relies on int64 overflow, so interpreted it would be wrong, not just slow.
            raise StateError("the solver must be compiled: unset NUMBA_DISABLE_JIT")
        words = np.empty(memory_mb * _WORDS_PER_MB, np.int64)
        self.work = work = words[-(words.ctypes.data // 8) % workspace.LINE :]
        work[: workspace.WEIGHTS] = 0
        work[workspace.WEIGHTS : workspace.TABLE].view(np.int8)[:] = _weights().ravel()
        work[workspace.PRUNINGS] = prunings
        work[workspace.END] = len(work)
        self.limit_nodes(None)

    @property
    def nodes(self) -> int:
        """How many tricks have been searched: a measure of work that no clock disturbs."""
        return int(self.work[workspace.NODES])

    def limit_nodes(self, more: int | None) -> None:
        """Make calls raise ``Stopped`` once so many more nodes are searched; None for no limit."""
        limit = np.iinfo(np.int64).max if more is None else self.nodes + more
        self.work[workspace.NODE_LIMIT] = limit

    def forget(self) -> None:
        """Empty the table, at almost no cost."""
        self.work[workspace.IN_USE] = 0

    def tricks(
        self,
        hands: Sequence[int],
        trump: int,
        leader: int,
        trick: Sequence[int] = (),
        *,
        guess: int | None = None,
        low: int = 0,
        high: int = 13,
        stop: NDArray[np.int64] = _NEVER,
    ) -> int:
        """The value of the best card."""
        return self._solve(hands, trump, leader, trick, 0, guess, low, high, stop)

    def declarers(
        self, hands: Sequence[int], trump: int, *, stop: NDArray[np.int64] = _NEVER
    ) -> list[int]:
        """The tricks that each seat takes as declarer of an unrelated deal."""
        self.forget()
        size = count(hands[0])
        east = self.tricks(hands, trump, EAST, stop=stop)
        west = self.tricks(hands, trump, WEST, guess=east, stop=stop)
        south = self.tricks(hands, trump, SOUTH, guess=size - west, stop=stop)
        north = self.tricks(hands, trump, NORTH, guess=south, stop=stop)
        return [size - east, size - south, size - west, size - north]

    def card_values(
        self,
        hands: Sequence[int],
        trump: int,
        leader: int,
        trick: Sequence[int] = (),
        *,
        candidates: int = DECK,
        guess: int | None = None,
        low: int = 0,
        high: int = 13,
        stop: NDArray[np.int64] = _NEVER,
    ) -> dict[int, int]:
        """The value of each legal card among ``candidates``."""
        hand = hands[(leader + len(trick)) % 4]
        following = hand & suit_mask(suit_of(trick[0])) if trick else 0
        candidates &= following or hand
        self._solve(hands, trump, leader, trick, candidates, guess, low, high, stop)
        values = {}
        while candidates:
            card = lowest(candidates)
            values[card] = self.work.item(workspace.VALUES + card)
            candidates &= candidates - 1
        return values

    def _solve(
        self,
        hands: Sequence[int],
        trump: int,
        leader: int,
        trick: Sequence[int],
        candidates: int,
        guess: int | None,
        low: int,
        high: int,
        stop: NDArray[np.int64],
    ) -> int:
        held = [*hands[leader:], *hands[:leader]]
        played = 0
        for seat, card in enumerate(trick):
            held[seat] |= 1 << card
            played |= 1 << card
        first, second, third, fourth = held
        if guess is None:
            guess = _estimate(held[len(trick) % 2 :: 2], held[1 - len(trick) % 2 :: 2], trump)
        best = root.solve(
            self.work,
            stop,
            (first, second, third, fourth),
            trump,
            played,
            candidates,
            guess,
            max(low, 0),
            high,
        )
        if best == root.INTERRUPTED:
            raise Stopped
        return best
