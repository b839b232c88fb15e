"""How a round of one suit can go. Declarer leads to every round, from either hand.

The defenders' cards fall into *runs* of equals, numbered from the lowest. A *layout* says how many
of each run West holds, and is numbered in mixed radix; a set of layouts is an int with those bits.
A layout in which West has played a card is thus a shift away from the one before.

Runs that come to touch are not joined. They then win the same tricks, but which of them a defender
plays still tells declarer something.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import groupby, product
from math import comb, prod
from typing import NamedTuple

from pybridgecore.kernels.bits import ACE

NO_CARD = -1
Ranks = tuple[int, ...]
"""Lowest first."""


class Holdings(NamedTuple):
    """The cards left. Each of declarer's is given as its *level*: it beats the runs below that."""

    north: tuple[int, ...]
    south: tuple[int, ...]
    out: tuple[int, ...]
    """How many the defenders have of each run."""


class Outcome(NamedTuple):
    """The end of a round."""

    fourth: int
    """The run that the last defender played from."""
    after: Holdings
    won: bool
    shift: int
    """From the layouts of ``after`` to those before the round."""
    marked: int
    """If a defender showed out, the one layout of ``after`` that is left; and otherwise 0."""


class Suit:
    """The runs of a suit, given declarer's ranks."""

    def __init__(self, north: Ranks, south: Ranks) -> None:
        ours = {*north, *south}
        stretches = groupby(range(ACE + 1), ours.__contains__)
        self.runs = [tuple(ranks) for is_ours, ranks in stretches if not is_ours]
        self.out = tuple(map(len, self.runs))
        self._strides = [prod(size + 1 for size in self.out[:run]) for run in range(len(self.out))]
        # Each suit has its own memory, which goes with it.
        self.layouts, self._lowered = cache(self._layouts), cache(_lowered)

    def level(self, rank: int, out: tuple[int, ...]) -> int:
        """The level of one of declarer's ranks."""
        return rank if rank == NO_CARD else _lowered((bisect_left(self.runs, (rank,)),), out)[0]

    def holdings(self, north: Ranks, south: Ranks, out: tuple[int, ...]) -> Holdings:
        """The holdings in which declarer has these ranks."""
        here, there = (tuple(self.level(rank, out) for rank in hand) for hand in (north, south))
        return Holdings(here, there, out)

    def _layouts(self, out: tuple[int, ...]) -> int:
        every = 1
        for size, stride in zip(out, self._strides, strict=True):
            every = sum(every << held * stride for held in range(size + 1))
        return every

    def deals(self, west: int, east: int) -> list[int]:
        """By layout, in how many ways it can be dealt to defenders with these vacant places."""
        others = west + east - sum(self.out)
        layouts = (held[::-1] for held in product(*(range(size + 1) for size in self.out[::-1])))
        return [
            prod(map(comb, self.out, held)) * comb(others, west - sum(held))
            if sum(held) <= west
            else 0
            for held in layouts
        ]

    def outcomes(
        self, now: Holdings, south_leads: bool, lead: int, second: int, third: int
    ) -> Iterator[Outcome]:
        """What can come of three cards, as the last defender plays from each run or shows out."""
        north = without(now.north, third if south_leads else lead)
        south = without(now.south, lead if south_leads else third)
        before = _played(now.out, second)
        for fourth in choices(before):
            out = _played(before, fourth)
            west, east = (second, fourth) if south_leads else (fourth, second)
            if west == east == NO_CARD and any(out):
                continue
            all_wests = 1 << self.layouts(out).bit_length() - 1
            yield Outcome(
                fourth,
                Holdings(self._lowered(north, out), self._lowered(south, out), out),
                max(lead, third) > max(second, fourth),
                0 if west == NO_CARD else self._strides[west],
                1 if west == NO_CARD else all_wests if east == NO_CARD else 0,
            )


def choices(out: tuple[int, ...]) -> list[int]:
    """What a defender may do: play from any run, as a false card or not, or show out."""
    return [*(run for run, size in enumerate(out) if size), NO_CARD]


def replies(hand: tuple[int, ...], lead: int, second: int) -> list[int]:
    """The levels worth playing in third seat: the lowest, and those that improve on the trick."""
    return sorted({*hand[:1], *(level for level in hand if level > max(lead, second))}) or [NO_CARD]


def is_sure(now: Holdings, tricks: int) -> bool:
    """Whether playing from the top takes so many tricks, however the suit lies."""
    top = max(choices(now.out))
    winners = sum(level > top for level in now.north + now.south)
    # With entries to spare, no winner need fall on another.
    return tricks <= max(len(now.north), len(now.south)) and winners >= min(tricks, sum(now.out))


def without(hand: tuple[int, ...], card: int) -> tuple[int, ...]:
    """A hand once it has played a card."""
    at = len(hand) if card == NO_CARD else hand.index(card)
    return hand[:at] + hand[at + 1 :]


def _played(out: tuple[int, ...], run: int) -> tuple[int, ...]:
    return out if run == NO_CARD else (*out[:run], out[run] - 1, *out[run + 1 :])


def _lowered(hand: tuple[int, ...], out: tuple[int, ...]) -> tuple[int, ...]:
    """Each level as the lowest that beats the same cards, so that equal holdings look alike."""
    return tuple(max(choices(out[:level])) + 1 for level in hand)
