"""Mean gains with their uncertainty."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from statistics import NormalDist
from typing import Any, NamedTuple

import attrs
import numpy as np
from numpy.typing import NDArray

from pybridgecore.game.drawable import Drawable
from pybridgecore.lab.board_results import signed
from pybridgecore.lab.gains import DECIMALS
from pybridgecore.lab.measures import TRICKS
from pybridgecore.lab.played_boards import PlayedBoards
from pybridgecore.lab.results.frequencies import frequency_interval
from pybridgecore.lab.rows import groups_of
from pybridgecore.plain import BreakdownDict, TallyDict
from pybridgecore.plain.words import Measure
from pybridgecore.render import Grid, picture
from pybridgecore.scoring.arrays import WIDEST_SWING
from pybridgecore.scoring.values import CHICAGO, IMPS, MATCHPOINTS, RUBBER


class Unit(NamedTuple):
    """How gains are reported at one form of scoring."""

    total: str
    mean: str
    most: float
    """The largest gain on one board."""


_POINTS = Unit("Points", "Points a board", float(WIDEST_SWING))
UNITS: dict[Measure, Unit] = {
    IMPS: Unit("IMPs", "IMPs a board", 24.0),
    MATCHPOINTS: Unit("% of a top", "% above average", 50.0),
    RUBBER: _POINTS,
    CHICAGO: _POINTS,
    TRICKS: Unit("Tricks", "Tricks a board", 13.0),
}

Z_95 = NormalDist().inv_cdf(0.975)
# A gain of so many standard errors gives an interval clear of nought four times in five.
_SETTLING = Z_95 + NormalDist().inv_cdf(0.8)
_FEW_SWINGS = 30
# Student's t for 1 to 4 degrees of freedom, where the series in `_t` is too rough.
_SMALL_T = (12.7062, 4.3027, 3.1824, 2.7764)


@attrs.frozen(repr=False)
class Tally:
    """The first player's gain over some boards, at the match's scoring and in IMPs."""

    boards: int
    imps: float
    """The net total. It is an int unless it is an estimate."""
    gain: float
    """The same at the match's scoring."""
    _squares: float
    scoring: Measure
    is_estimated: bool = False
    """Whether the gains are the trick estimator's. The interval then leaves out its bias."""

    @property
    def imps_per_board(self) -> float:
        """The mean in IMPs."""
        return self.imps / self.boards

    @property
    def gain_per_board(self) -> float:
        """The mean at the match's scoring. At matchpoints it is the percentage less 50."""
        return self.gain / self.boards

    @property
    def standard_error(self) -> float:
        """That of :attr:`gain_per_board`. One board says nothing of it, and gives the most."""
        if self.boards == 1:
            return UNITS[self.scoring].most
        spread = max(round(self.boards * self._squares - self.gain**2, 2 * DECIMALS), 0)
        return math.sqrt(spread / (self.boards - 1)) / self.boards

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of :attr:`gain_per_board` by Student's t, kept within the scale."""
        mean, margin = self.gain_per_board, _t(max(self.boards - 1, 1)) * self.standard_error
        most = UNITS[self.scoring].most
        if self.gain and not margin:
            # A few boards all won by the same amount, as at matchpoints, do not make it certain.
            unseen = 1 - frequency_interval(self.boards, self.boards)[0]
            return mean - unseen * (most + mean), mean + unseen * (most - mean)
        return max(mean - margin, -most), min(mean + margin, most)

    @property
    def is_open(self) -> bool:
        """Whether the interval takes in nought, so that either player may be the better."""
        low, high = self.interval
        return low <= 0 <= high

    @property
    def boards_to_settle(self) -> int | None:
        """About how many boards would settle an open result, four times in five.

        That is if the true gain is the one seen: half of it needs four times as many. None if the
        result is not open, or if no gain is seen.
        """
        if not self.is_open or not self.gain:
            return None
        boards = self.boards * (_SETTLING * self.standard_error / self.gain_per_board) ** 2
        return max(round(float(f"{boards:.2g}")), 2 * self.boards)

    def to_dict(self) -> TallyDict:
        """The figures as plain data for JSON."""
        return {
            "boards": self.boards,
            "imps": self.imps,
            "imps_per_board": self.imps_per_board,
            "gain": self.gain,
            "gain_per_board": self.gain_per_board,
            "standard_error": self.standard_error,
            "interval": list(self.interval),
        }

    def __neg__(self) -> Tally:
        """The same boards from the other player's side."""
        return attrs.evolve(self, imps=-self.imps, gain=-self.gain)

    def __repr__(self) -> str:
        other = "" if self.scoring == IMPS else f", gain={self.gain}, scoring={self.scoring!r}"
        other += ", is_estimated=True" * self.is_estimated
        return f"Tally(boards={self.boards}, imps={self.imps}{other})"


def running_tallies(boards: PlayedBoards, counts: Iterable[int]) -> Iterator[Tally]:
    """The tally after each of these numbers of boards."""
    totals = [column.cumsum() for column in _terms(boards, slice(None))]
    return (_tally(boards, count, *(each[count - 1] for each in totals)) for count in counts)


def tally(imps: list[int]) -> Tally:
    """The tally of one swing in IMPs or more."""
    return Tally(len(imps), sum(imps), sum(imps), sum(swing**2 for swing in imps), IMPS)


def mean_tally(matches: Sequence[tuple[int, PlayedBoards]], share: int) -> Tally:
    """That of each board's gains, with these signs, summed over matches and divided by ``share``.

    The matches have the same boards, so their errors go together, and are added board by board.
    """
    imps = sum(sign * boards.imps.astype(np.float64) for sign, boards in matches)
    gains = sum(sign * boards.gains.astype(np.float64) for sign, boards in matches)
    total, gain, squares = (float(np.sum(each)) / share for each in (imps, gains, gains**2 / share))
    first = matches[0][1]
    return Tally(len(first), total, gain, squares, first.scoring, first.is_estimated)


def tally_of(boards: PlayedBoards, rows: slice | NDArray[Any] = slice(None)) -> Tally:
    """The tally of one board of a match or more."""
    terms = _terms(boards, rows)
    return _tally(boards, len(terms[0]), *(column.sum() for column in terms))


def _terms(boards: PlayedBoards, rows: slice | NDArray[Any]) -> list[NDArray[Any]]:
    """What a tally adds up, in types that cannot overflow."""
    kind = np.float64 if boards.is_estimated else np.int64
    imps, gains = (each[rows].astype(kind) for each in (boards.imps, boards.gains))
    return [imps, gains, gains**2]


def _tally(boards: PlayedBoards, count: int, *totals: Any) -> Tally:
    # Rounding leaves an int alone, and rids a sum of estimates of its floating-point dust.
    imps, gain, squares = (round(each.item(), 2 * DECIMALS) for each in totals)
    return Tally(count, imps, gain, squares, boards.scoring, boards.is_estimated)


def unit_of(figures: Tally) -> Unit:
    """What to call its gains."""
    unit = UNITS[figures.scoring]
    if not figures.is_estimated:
        return unit
    return unit._replace(total=f"{unit.total} (estimated)", mean=f"{unit.mean} (estimated)")


def interval_text(figures: Tally) -> str:
    """The interval as it is printed everywhere."""
    return "{:+.3f} to {:+.3f}".format(*figures.interval)


def settling_text(figures: Tally, swung: int) -> str:
    """What it would take to settle an open result."""
    if not swung:
        return "no board swung, so there is no telling how many it would take"
    if (boards := figures.boards_to_settle) is None:
        return "the gain seen is nought; four times the boards would halve the interval"
    guess = f"\n(a rough guess, from {swung} swing{'s' * (swung != 1)})" * (swung < _FEW_SWINGS)
    return f"about {boards:,} boards if the gain is as seen; no number will if it is nought{guess}"


def _t(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by Fisher's expansion about the normal.

    ``statistics`` has only the normal, and scipy would slow numba's every start by half a second.
    """
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    terms = (
        (Z_95**3 + Z_95) / 4,
        (5 * Z_95**5 + 16 * Z_95**3 + 3 * Z_95) / 96,
        (3 * Z_95**7 + 19 * Z_95**5 + 17 * Z_95**3 - 15 * Z_95) / 384,
        (79 * Z_95**9 + 776 * Z_95**7 + 1482 * Z_95**5 - 1920 * Z_95**3 - 945 * Z_95) / 92160,
    )
    return Z_95 + math.fsum(term / freedom**power for power, term in enumerate(terms, 1))


def tallies_by(
    boards: PlayedBoards, rows: NDArray[np.intp], groups: NDArray[Any]
) -> Iterator[tuple[int, Tally]]:
    """Each group's first row and its tally, given some rows and the numbers of their groups."""
    return ((rows[each[0]], tally_of(boards, rows[each])) for each in groups_of(groups))


class Breakdown(Drawable, Mapping[str, Tally]):
    """A tally for each group of boards, with the largest net gain or loss first."""

    def __init__(
        self,
        heading: str,
        tallies: Mapping[str, Tally],
        *,
        spelling: Callable[[object], str] = str,
    ) -> None:
        order = sorted(tallies, key=lambda label: (-abs(tallies[label].gain), label))
        self.heading = heading
        self._spelling = spelling
        self._tallies = {label: tallies[label] for label in order}

    def __getitem__(self, label: object) -> Tally:
        return self._tallies[self._spelling(label)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tallies)

    def __len__(self) -> int:
        return len(self._tallies)

    def to_dict(self) -> BreakdownDict:
        """Each group's figures as plain data for JSON."""
        return {label: figures.to_dict() for label, figures in self.items()}

    def __repr__(self) -> str:
        return self.diagram()


@picture.register(Breakdown)
def breakdown_grid(groups: Breakdown, most: int | None = None) -> Grid:
    """The groups as a table, or the first ``most`` of them."""
    unit = next(map(unit_of, groups.values()), UNITS[IMPS])
    return Grid(
        [
            (
                label,
                f"{each.boards:,}",
                signed(each.gain, ","),
                f"{each.gain_per_board:+.3f}",
                interval_text(each),
            )
            for label, each in islice(groups.items(), most)
        ],
        header=(groups.heading, "Boards", unit.total, "Per board", "95% interval"),
        ruled=frozenset({0}),
        numeric=frozenset({1, 2, 3, 4}),
    )
