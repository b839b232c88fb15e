"""Means of IMPs with their uncertainty."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from statistics import NormalDist
from typing import Any

import attrs

from pybridgecore.game.drawable import Drawable
from pybridgecore.render import Grid, picture

_MOST_IMPS = 24.0
_Z = NormalDist().inv_cdf(0.975)
# Student's t for 1 to 4 degrees of freedom, where the series in `_t` is too rough.
_SMALL_T = (12.7062, 4.3027, 3.1824, 2.7764)


@attrs.frozen
class Tally:
    """The first player's IMPs over some boards."""

    boards: int
    imps: int
    """The net total."""
    _squares: int = attrs.field(repr=False)

    @property
    def imps_per_board(self) -> float:
        """The mean."""
        return self.imps / self.boards

    @property
    def standard_error(self) -> float:
        """The standard error of the mean. One board says nothing of it, and gives 24."""
        if self.boards == 1:
            return _MOST_IMPS
        spread = self.boards * self._squares - self.imps**2
        return math.sqrt(spread / (self.boards - 1)) / self.boards

    @property
    def interval(self) -> tuple[float, float]:
        """The mean's 95% confidence interval by Student's t, kept within the IMP scale."""
        mean, margin = self.imps_per_board, _t(max(self.boards - 1, 1)) * self.standard_error
        return max(mean - margin, -_MOST_IMPS), min(mean + margin, _MOST_IMPS)

    def to_dict(self) -> dict[str, Any]:
        """The figures as plain data for JSON."""
        return {
            "boards": self.boards,
            "imps": self.imps,
            "imps_per_board": self.imps_per_board,
            "standard_error": self.standard_error,
            "interval": list(self.interval),
        }

    def __neg__(self) -> Tally:
        """The same boards from the other player's side."""
        return attrs.evolve(self, imps=-self.imps)


def running_tallies(imps: Iterable[int]) -> Iterator[Tally]:
    """The tally after each board."""
    total = squares = 0
    for boards, swing in enumerate(imps, 1):
        total, squares = total + swing, squares + swing**2
        yield Tally(boards, total, squares)


def tally(imps: list[int]) -> Tally:
    """The tally of one board or more."""
    return Tally(len(imps), sum(imps), sum(swing**2 for swing in imps))


def interval_text(figures: Tally) -> str:
    """The interval as it is printed everywhere."""
    return "{:+.3f} to {:+.3f}".format(*figures.interval)


def _t(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by Fisher's expansion about the normal."""
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    terms = (
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        (79 * _Z**9 + 776 * _Z**7 + 1482 * _Z**5 - 1920 * _Z**3 - 945 * _Z) / 92160,
    )
    return _Z + math.fsum(term / freedom**power for power, term in enumerate(terms, 1))


class Breakdown(Drawable, Mapping[str, Tally]):
    """A tally for each group of boards, with the largest net gain or loss first."""

    def __init__(
        self,
        heading: str,
        boards: Iterable[tuple[str, int]],
        *,
        spelling: Callable[[object], str] = str,
    ) -> None:
        groups = defaultdict(list)
        for label, imps in boards:
            groups[label].append(imps)
        order = sorted(groups, key=lambda label: (-abs(sum(groups[label])), label))
        self.heading = heading
        self._spelling = spelling
        self._tallies = {label: tally(groups[label]) for label in order}

    def __getitem__(self, label: object) -> Tally:
        return self._tallies[self._spelling(label)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tallies)

    def __len__(self) -> int:
        return len(self._tallies)

    def to_dict(self) -> dict[str, Any]:
        """Each group's figures as plain data for JSON."""
        return {label: figures.to_dict() for label, figures in self.items()}

    def __repr__(self) -> str:
        return self.diagram()


@picture.register(Breakdown)
def breakdown_grid(groups: Breakdown, most: int | None = None) -> Grid:
    """The groups as a table, or the first ``most`` of them."""
    return Grid(
        [
            (
                label,
                f"{each.boards:,}",
                f"{each.imps:+,}",
                f"{each.imps_per_board:+.3f}",
                interval_text(each),
            )
            for label, each in islice(groups.items(), most)
        ],
        header=(groups.heading, "Boards", "IMPs", "Per board", "95% interval"),
        ruled=frozenset({0}),
        numeric=frozenset({1, 2, 3, 4}),
    )
