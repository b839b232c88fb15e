"""Guessing at the hands that a seat cannot see. Only what runs compiled imports numba."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding import SHAPES
from pybridgecore.game.seeds import derive_seed
from pybridgecore.kernels.bits import rank_of
from pybridgecore.kernels.simulation.play_outs import continue_play
from pybridgecore.kernels.simulation.sampler import FIELD, SPARE, sample_layouts
from pybridgecore.players.position.seen import Seen
from pybridgecore.players.position.situation import Situation
from pybridgecore.players.sampling import from_play
from pybridgecore.players.sampling.from_calls import Expectations, expectations_of
from pybridgecore.players.view import View

Layouts = NDArray[np.int64]
"""A row for each layout: the cards dealt to North, East, South and West."""

# Swaps tried between layouts, for each unseen card. The play takes many, which may be alike.
_SWAPS_FOR_PLAY, _SWAPS_TO_MIX = 3, 5
GOLDEN_RATIO = 0.6180339887498949

# A shape's place in ``SHAPES``, by the spades, hearts and diamonds of a tally.
_SHAPE_NUMBERS = np.zeros((1 << FIELD,) * 3, np.int64)
_SHAPE_NUMBERS[*np.array(SHAPES).T[:3]] = np.arange(len(SHAPES))


def layouts_for(view: View, count: int, seed: int) -> Layouts:
    """Nearly independent layouts for any view. They keep to every card seen and lean to the calls.

    Why the cards were played as they were is left to :func:`likelihoods`.
    """
    return sample(Seen(view), count, seed, _SWAPS_TO_MIX)


def sample(
    seen: Seen,
    count: int,
    seed: int,
    swaps: int = _SWAPS_FOR_PLAY,
    expected: Expectations | None = None,
    *,
    compiled: bool = True,
) -> Layouts:
    """Layouts that agree with every card seen, and tend to agree with the auction."""
    layout, cards, owners = _first_layout(seen)
    layouts = np.tile(np.array(layout, np.int64), (count, 1))
    if len(set(owners)) > 1:
        _runner(sample_layouts, compiled)(
            np.array(layout, np.int64),
            np.array(cards, np.int64),
            np.array(owners, np.int64),
            np.array(seen.barred, np.int64),
            _SHAPE_NUMBERS.ravel(),
            *(expected or expectations_of(seen.view)),
            np.array([derive_seed(seed, "layouts")], np.int64),
            swaps * len(cards),
            np.zeros(SPARE, np.int64),
            layouts,
        )
    return layouts


def _runner(routine: Callable[..., None], compiled: bool = True) -> Callable[..., None]:
    """A routine's kernel, or a way to run it as it is. Its last argument takes the results."""
    if compiled:
        from pybridgecore.kernels.simulation import compiled as kernels

        kernel: Callable[..., None] = getattr(kernels, routine.__name__)
        return kernel

    def run(*arguments: object) -> None:
        # Python's own ints have the methods that counting bits needs, and do not overflow.
        plain = [a.astype(object) if isinstance(a, np.ndarray) else a for a in arguments[:-1]]
        routine(*plain, arguments[-1])

    return run


def _noise(seed: int, shape: tuple[int, ...]) -> NDArray[np.int64]:
    # The raw stream of a bit generator is the one part of numpy.random that never changes.
    return np.random.PCG64(seed).random_raw(shape).view(np.int64)


def _first_layout(seen: Seen) -> tuple[list[int], list[int], list[int]]:
    """Any one possible layout, the cards in it that may move, and who has each of those."""
    layout, lacking, left = list(seen.known), list(seen.lacking), seen.unseen
    hidden = [seat for seat in range(4) if lacking[seat]]
    moving = []
    for card in [card for card in range(left.bit_length()) if left >> card & 1]:
        left ^= 1 << card
        seats = [seat for seat in hidden if not seen.barred[seat] >> card & 1]
        for seat in sorted(seats, key=lacking.__getitem__, reverse=True):
            lacking[seat] -= 1
            if seen.can_deal(left, lacking):
                break
            lacking[seat] += 1
        layout[seat] |= 1 << card
        if len(seats) > 1:
            moving.append((seat, card))
    moving.sort()
    return layout, [card for _, card in moving], [seat for seat, _ in moving]


def drawn(
    seen: Seen, layouts: Layouts, weights: NDArray[np.float64], count: int, seed: int
) -> Layouts:
    """So many of the layouts, each as often as its weight deserves.

    They are sorted by who holds the missing honours and then read at evenly spread points, so that
    any run from the first layout on has its fair share of each finesse.
    """
    hidden_seat = seen.lacking.index(max(seen.lacking))
    rising = sorted((card for card in range(64) if seen.unseen >> card & 1), key=rank_of)
    owned = layouts[:, [hidden_seat]] >> np.array(rising, np.int64) & 1
    order = np.argsort(owned @ (1 << np.arange(len(rising))), kind="stable")
    running = np.cumsum(weights[order])
    points = (seed % 1000 / 1000 + GOLDEN_RATIO * np.arange(count)) % 1
    chosen: Layouts = layouts[order[np.searchsorted(running, points * running[-1])]]
    return chosen


def likelihoods(seen: Seen, layouts: Layouts) -> NDArray[np.float64]:
    """For each layout, how likely the other players were to play as they have."""
    return from_play.tempered(from_play.likelihoods(seen, layouts))


def continuations(
    situation: Situation, layouts: Layouts, cards: list[int], seed: int, *, compiled: bool = True
) -> NDArray[np.int64]:
    """By layout and card, the unfinished tricks that the side takes if all go on like Standard."""
    public, seeds = np.array(situation.public, np.int64), _noise(seed + 1, (len(layouts),)) | 1
    tricks = np.empty((len(layouts), len(cards)), np.int64)
    _runner(continue_play, compiled)(public, layouts, seeds, np.array(cards, np.int64), tricks)
    return tricks if situation.declaring else situation.tricks_left - tricks
