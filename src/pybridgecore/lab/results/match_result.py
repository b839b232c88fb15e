"""The result of a match."""

from __future__ import annotations

import itertools
import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs
import numpy as np

from pybridgecore.errors import ParseError
from pybridgecore.files import FilePath
from pybridgecore.game import Call
from pybridgecore.game.arguments import whole_number
from pybridgecore.game.calls import CALLS
from pybridgecore.game.drawable import Drawable
from pybridgecore.lab.board_results import BoardFailure, BoardResult, outcome_text, signed
from pybridgecore.lab.checkpoints import Checkpoint, Experiment
from pybridgecore.lab.duplicate import ESTIMATED
from pybridgecore.lab.played_boards import PlayedBoards
from pybridgecore.lab.results import exports
from pybridgecore.lab.results.frequencies import frequency_interval
from pybridgecore.lab.results.plots import plot_running_mean
from pybridgecore.lab.results.quotas import Goal, Precision
from pybridgecore.lab.results.tallies import (
    Breakdown,
    Tally,
    breakdown_grid,
    interval_text,
    settling_text,
    tallies_by,
    tally_of,
    unit_of,
)
from pybridgecore.lab.rows import BLANK
from pybridgecore.plain import MatchResultDict
from pybridgecore.plain.words import Measure, Play
from pybridgecore.render import Grid, Stack, picture
from pybridgecore.scoring.values import IMPS, MATCHPOINTS

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_OFF_SYSTEM = "(no rule)"
_VERSUS = " vs "
_ESTIMATE = "estimated: no deal was solved, and the intervals leave out the estimator's bias"
_ROWS_SHOWN = 5
_AVERAGE = 50


@attrs.frozen(repr=False, kw_only=True)
class MatchResult(Drawable):
    """Every board of a duplicate match, scored for the first player. ``print`` it for a report."""

    names: tuple[str, str]
    play: Play
    """``cards``, ``double-dummy`` or ``estimated``."""
    scoring: Measure
    """A form of scoring, or ``tricks``. It gives every ``gain`` its unit."""
    where: str | None
    """The condition that the boards met, if one was given."""
    fitting: str | None = None
    """The calls that the auctions were to start with, if any were given."""
    only_differing: int | None
    """How many differing boards were asked for, if any."""
    precision: float | None = None
    """How far the interval was to reach each way, if that was asked."""
    seed: int
    """The seed that repeats the match, also when none was given."""
    fingerprints: tuple[str, str]
    """Those of the players' systems."""
    boards: PlayedBoards
    """A sequence of :class:`BoardResult`, each made when it is read."""
    is_finished: bool
    """False for the checkpoint of a match that has more boards to play."""

    @classmethod
    def load(cls, checkpoint: FilePath) -> MatchResult:
        """The boards finished so far in a checkpoint file, read without the players."""
        saved = Checkpoint(checkpoint)
        os.stat(checkpoint)  # A match would begin a missing file, but here that is an error.
        if (experiment := saved.experiment) is None or not (boards := saved.boards()):
            raise saved.journal.fault("the checkpoint holds no finished board yet")
        return result_of(experiment, boards)

    @property
    def tally(self) -> Tally:
        """The figures for the whole match."""
        return tally_of(self.boards)

    @property
    def imps(self) -> float:
        """The first player's net IMPs: an int, unless the play is estimated."""
        return self.tally.imps

    @property
    def imps_per_board(self) -> float:
        """The first player's mean gain in IMPs, whatever the scoring."""
        return self.tally.imps_per_board

    @property
    def gain_per_board(self) -> float:
        """The first player's mean gain: in IMPs, percent above average, points or tricks."""
        return self.tally.gain_per_board

    @property
    def percentage(self) -> float | None:
        """The first player's share of the matchpoints; None at any other scoring."""
        return _AVERAGE + self.gain_per_board if self.scoring == MATCHPOINTS else None

    @property
    def standard_error(self) -> float:
        """The standard error of :attr:`gain_per_board`."""
        return self.tally.standard_error

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of :attr:`gain_per_board`."""
        return self.tally.interval

    @property
    def differed(self) -> int:
        """On how many boards the tables had different auctions or took different tricks."""
        return int(self.boards.differed.sum())

    @property
    def swung(self) -> int:
        """On how many boards the scores differed by enough to give either player a gain."""
        return int(self.boards.swung.sum())

    @property
    def boards_to_settle(self) -> int | None:
        """As :attr:`Tally.boards_to_settle`."""
        return self.tally.boards_to_settle

    @property
    def when_differing(self) -> Tally | None:
        """The figures for the boards that differed; None if none did."""
        differing = self.boards.differed
        return tally_of(self.boards, differing) if differing.any() else None

    @property
    def frequency(self) -> float:
        """The share of the boards that differed, from 0 to 1."""
        return self.differed / len(self.boards)

    @property
    def frequency_interval(self) -> tuple[float, float]:
        """The 95% confidence interval of :attr:`frequency`."""
        return frequency_interval(self.differed, len(self.boards))

    @property
    def failures(self) -> tuple[BoardFailure, ...]:
        """One entry for each board on which a player raised, timed out or chose illegally."""
        return self.boards.all_failures

    @property
    def by_opening(self) -> Breakdown:
        """All the boards by opening bid: ``1NT``, or ``1NT vs 1D`` where the tables' differed."""
        openings = self.boards.openings
        groups = tallies_by(self.boards, np.arange(len(openings)), openings @ [len(CALLS), 1])
        tallies = {
            _VERSUS.join(str(CALLS[call]) for call in dict.fromkeys(openings[row])): figures
            for row, figures in groups
        }
        return Breakdown("Opening", tallies, spelling=_opening_label)

    @property
    def by_rule(self) -> Breakdown:
        """The boards whose auctions parted, by the two players' rules at that call."""
        rules, rows = self.boards.rules, np.flatnonzero(self.boards.partings != BLANK)
        numbers = defaultdict[object, int](itertools.count().__next__)
        pairs = np.fromiter(map(numbers.__getitem__, zip(*rules[rows].T, strict=True)), np.int64)
        tallies = {
            _VERSUS.join(rule or _OFF_SYSTEM for rule in rules[row]): figures
            for row, figures in tallies_by(self.boards, rows, pairs)
        }
        return Breakdown("Rules where the auctions parted", tallies)

    def swings(self, count: int = 10) -> tuple[BoardResult, ...]:
        """The boards on which most changed hands, either way, largest first."""
        boards, most = self.boards, whole_number(count, "count", 0)
        moved = np.flatnonzero(boards.gains)
        order = np.lexsort((-abs(boards.imps[moved]), -abs(boards.gains[moved])))
        return tuple(boards.take(moved[order[:most]]))

    def to_dict(self) -> MatchResultDict:
        """The summary as plain data for JSON. :meth:`to_json` adds every board."""
        differing = self.when_differing
        return {
            "names": list(self.names),
            "play": self.play,
            "scoring": self.scoring,
            "where": self.where,
            "fitting": self.fitting,
            "only_differing": self.only_differing,
            "precision": self.precision,
            "is_finished": self.is_finished,
            "seed": self.seed,
            "fingerprints": list(self.fingerprints),
            **self.tally.to_dict(),
            "percentage": self.percentage,
            "differed": self.differed,
            "swung": self.swung,
            "boards_to_settle": self.boards_to_settle,
            "when_differing": None if differing is None else differing.to_dict(),
            "frequency": self.frequency,
            "frequency_interval": list(self.frequency_interval),
            "failures": _failure_counts(self),
            "by_opening": self.by_opening.to_dict(),
            "by_rule": self.by_rule.to_dict(),
            "swings": [board.to_dict() for board in self.swings()],
        }

    def to_json(self, path: FilePath) -> None:
        """Write the summary, with every board under ``results``."""
        exports.write_json(path, self.to_dict(), self.boards)

    def to_csv(self, path: FilePath) -> None:
        """Write one row for each board.

        There is a ``gain`` column unless the scoring is IMPs, and a ``play`` column if the gains
        are estimated. Nobody vulnerable is ``Love``, since pandas takes ``None`` for a missing
        value. Text that a spreadsheet would take for a formula or a number gets an apostrophe in
        front.
        """
        more = ["gain"] * (self.scoring != IMPS) + ["play"] * (self.play == ESTIMATED)
        exports.write_csv(path, self.boards, more)

    def plot(self, path: FilePath | None = None) -> Figure:
        """Draw the mean and its interval as the boards add up, and save it if given a path.

        It needs the ``plot`` extra.
        """
        return plot_running_mean(self.boards, self.names, path)

    def __str__(self) -> str:
        return self.diagram()

    def __repr__(self) -> str:
        failed, count = sum(_failure_counts(self).values()), len(self.boards)
        return (
            f"<MatchResult {self.names[0]!r} against {self.names[1]!r}:"
            f" {_mean_text(self.tally)},"
            f" {count:,} board{'s' * (count != 1)}{f', {failed:,} failures' if failed else ''}"
            f"{'' if self.is_finished else ', unfinished'}>"
        )


def result_of(experiment: Experiment, boards: PlayedBoards) -> MatchResult:
    """An experiment's boards as a result."""
    goal = Goal(experiment.only_differing, experiment.precision)
    if quota := goal.quota(experiment.scoring, experiment.count):
        quota.take(boards)
    return MatchResult(
        names=experiment.names,
        play=experiment.play,
        scoring=experiment.scoring,
        where=experiment.where,
        fitting=experiment.fitting,
        only_differing=experiment.only_differing,
        precision=experiment.precision,
        seed=experiment.seed,
        fingerprints=experiment.fingerprints,
        boards=boards,
        is_finished=len(boards) == experiment.count
        or bool(quota and quota.is_over and quota.taken == len(boards)),
    )


def _opening_label(typed: object) -> str:
    """A call or a pair of them, however spelt, as ``by_opening`` labels it."""
    try:
        return _VERSUS.join(str(Call.parse(call)) for call in str(typed).lower().split(_VERSUS))
    except ParseError:
        raise KeyError(typed) from None


def _failure_counts(result: MatchResult) -> dict[str, int]:
    counts = Counter(dict.fromkeys(result.names, 0))
    for failure in result.failures:
        counts[failure.player] += failure.count
    return dict(counts)


def failures_grid(failures: tuple[BoardFailure, ...]) -> Grid:
    """For each player that failed: how often, and the first cause."""
    rows = []
    for player in dict.fromkeys(failure.player for failure in failures):
        own = [failure for failure in failures if failure.player == player]
        count = sum(failure.count for failure in own)
        first = f"board {own[0].board}: {own[0].cause}"
        rows.append((player, f"{count:,}", f"{len(own):,}", first))
    return Grid(
        rows,
        header=("Player", "Failures", "Boards", "First"),
        caption="Standard chose in place of a player that failed:",
        ruled=frozenset({0}),
        numeric=frozenset({1, 2}),
    )


def _swings_grid(swings: tuple[BoardResult, ...], unit: str) -> Grid:
    return Grid(
        [
            (
                f"Board {board.number}",
                signed(board.gain),
                outcome_text(board.open_room),
                outcome_text(board.closed_room),
            )
            for board in swings
        ],
        header=("Largest swings", unit, "Open room", "Closed room"),
        ruled=frozenset({0}),
        numeric=frozenset({1}),
    )


def _mean_text(figures: Tally) -> str:
    unit = unit_of(figures).mean.replace("Points", "points").replace("Tricks", "tricks")
    return f"{figures.gain_per_board:+.3f} {unit} ({interval_text(figures)})".replace(" %", "%")


def _summary(result: MatchResult) -> Iterator[tuple[str, str]]:
    figures = result.tally
    if not result.is_finished:
        yield "UNFINISHED", "these are the boards so far: the same call resumes the match"
    if failed := np.count_nonzero(result.boards.failures):
        yield (
            "FAILURES",
            f"on {failed:,} of {figures.boards:,} boards: the figures are partly Standard's",
        )
    if result.percentage is not None:
        yield "Matchpoints", f"{result.percentage:.2f}%"
    yield unit_of(figures).mean, f"{figures.gain_per_board:+.3f}"
    yield "95% interval", interval_text(figures)
    if figures.is_open:
        yield "To settle it", settling_text(figures, result.swung)
    yield (
        "Boards",
        f"{figures.boards:,}, of which {result.differed:,} differed and {result.swung:,} swung",
    )
    if result.precision is not None:
        quota = Precision(result.precision, result.scoring, figures.boards, may_give_up=False)
        quota.take(result.boards)
        missed = "" if quota.is_met else ", not reached"
        yield "Asked for", f"a precision of {result.precision:g}{missed}"
    if result.only_differing is not None:
        yield "Asked for", f"{result.only_differing:,} that differ"
    shares = (f"{100 * share:.2f}%" for share in (result.frequency, *result.frequency_interval))
    yield "How often", "{} ({} to {})".format(*shares)
    if (differing := result.when_differing) is not None:
        yield "When differing", _mean_text(differing)
    if result.where is not None:
        yield "Where", result.where
    if result.fitting is not None:
        yield "Fitting", result.fitting
    yield "Play", _ESTIMATE if result.play == ESTIMATED else result.play
    if result.scoring != IMPS:
        yield "Scoring", result.scoring
    yield "Seed", str(result.seed)


@picture.register
def _report(result: MatchResult) -> Stack:
    grids = [Grid(list(_summary(result)), caption=" against ".join(result.names))]
    if failures := result.failures:
        grids.append(failures_grid(failures))
    if swings := result.swings(_ROWS_SHOWN):
        breakdowns = filter(None, (result.by_opening, result.by_rule))
        grids += [breakdown_grid(each, _ROWS_SHOWN) for each in breakdowns]
        grids.append(_swings_grid(swings, unit_of(result.tally).total))
    return Stack(grids)
