"""The result of a match."""

from __future__ import annotations

import heapq
from collections import Counter
from typing import TYPE_CHECKING, Any

import attrs

from pybridgecore.errors import ParseError
from pybridgecore.files import FilePath
from pybridgecore.game import Call
from pybridgecore.game.arguments import whole_number
from pybridgecore.game.drawable import Drawable
from pybridgecore.lab import checkpoints, exports
from pybridgecore.lab.board_results import BoardFailure, BoardResult, outcome_text
from pybridgecore.lab.plots import plot_running_mean
from pybridgecore.lab.tallies import Breakdown, Tally, breakdown_grid, interval_text, tally
from pybridgecore.render import Grid, Stack, picture

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_OFF_SYSTEM = "(no rule)"
_VERSUS = " vs "
_ROWS_SHOWN = 5


@attrs.frozen(repr=False, kw_only=True)
class MatchResult(Drawable):
    """Every board of a duplicate match, scored for the first player. ``print`` it for a report."""

    names: tuple[str, str]
    play: str
    """``cards`` or ``double-dummy``."""
    seed: int
    """The seed that repeats the match, also when none was given."""
    fingerprints: tuple[str, str]
    """Those of the players' systems."""
    boards: tuple[BoardResult, ...]

    @classmethod
    def load(cls, checkpoint: FilePath) -> MatchResult:
        """The boards finished so far in a checkpoint file, read without the players."""
        experiment, boards = checkpoints.read_finished(checkpoints.checked_path(checkpoint))
        return result_of(experiment, boards)

    @property
    def tally(self) -> Tally:
        """The figures for the whole match."""
        return tally([board.imps for board in self.boards])

    @property
    def imps(self) -> int:
        """The first player's net IMPs."""
        return self.tally.imps

    @property
    def imps_per_board(self) -> float:
        """The first player's mean gain."""
        return self.tally.imps_per_board

    @property
    def standard_error(self) -> float:
        """The standard error of :attr:`imps_per_board`."""
        return self.tally.standard_error

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of :attr:`imps_per_board`."""
        return self.tally.interval

    @property
    def differed(self) -> int:
        """On how many boards the tables had different auctions or took different tricks."""
        return sum(board.differed for board in self.boards)

    @property
    def failures(self) -> tuple[BoardFailure, ...]:
        """One entry for each board on which a player raised an error or chose illegally."""
        return tuple(failure for board in self.boards for failure in board.failures)

    @property
    def by_opening(self) -> Breakdown:
        """All the boards by opening bid: ``1NT``, or ``1NT vs 1D`` where the tables' differed."""
        return Breakdown(
            "Opening",
            (
                (_VERSUS.join(map(str, dict.fromkeys(board.openings))), board.imps)
                for board in self.boards
            ),
            spelling=_opening_label,
        )

    @property
    def by_rule(self) -> Breakdown:
        """The boards whose auctions parted, by the two players' rules at that call."""
        return Breakdown(
            "Rules where the auctions parted",
            (
                (_VERSUS.join(rule or _OFF_SYSTEM for rule in board.rules), board.imps)
                for board in self.boards
                if board.rules is not None
            ),
        )

    def swings(self, count: int = 10) -> tuple[BoardResult, ...]:
        """The boards on which most IMPs changed hands, either way, largest first."""
        moved = (board for board in self.boards if board.imps)
        most = whole_number(count, "count", 0)
        return tuple(heapq.nlargest(most, moved, key=lambda board: abs(board.imps)))

    def to_dict(self) -> dict[str, Any]:
        """The summary as plain data for JSON. :meth:`to_json` adds every board."""
        return {
            "names": list(self.names),
            "play": self.play,
            "seed": self.seed,
            "fingerprints": list(self.fingerprints),
            **self.tally.to_dict(),
            "differed": self.differed,
            "failures": _failure_counts(self),
            "by_opening": self.by_opening.to_dict(),
            "by_rule": self.by_rule.to_dict(),
            "swings": [board.to_dict() for board in self.swings()],
        }

    def to_json(self, path: FilePath) -> None:
        """Write the summary, with every board under ``results``."""
        exports.write_json(path, self.to_dict(), self.boards)

    def to_csv(self, path: FilePath) -> None:
        """Write one row for each board."""
        exports.write_csv(path, self.boards)

    def plot(self, path: FilePath | None = None) -> Figure:
        """Draw the mean and its interval as the boards add up, and save it if given a path.

        It needs the ``plot`` extra.
        """
        return plot_running_mean([board.imps for board in self.boards], self.names, path)

    def __str__(self) -> str:
        return self.diagram()

    def __repr__(self) -> str:
        failed, count = sum(_failure_counts(self).values()), len(self.boards)
        return (
            f"<MatchResult {self.names[0]!r} against {self.names[1]!r}:"
            f" {self.imps_per_board:+.3f} IMPs a board ({interval_text(self.tally)}),"
            f" {count:,} board{'s' * (count != 1)}{f', {failed:,} failures' if failed else ''}>"
        )


def result_of(experiment: checkpoints.Experiment, boards: tuple[BoardResult, ...]) -> MatchResult:
    """An experiment's boards as a result."""
    return MatchResult(
        names=experiment.names,
        play=experiment.play,
        seed=experiment.seed,
        fingerprints=experiment.fingerprints,
        boards=boards,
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


def _swings_grid(swings: tuple[BoardResult, ...]) -> Grid:
    return Grid(
        [
            (
                f"Board {board.number}",
                f"{board.imps:+}",
                outcome_text(board.open_room),
                outcome_text(board.closed_room),
            )
            for board in swings
        ],
        header=("Largest swings", "IMPs", "Open room", "Closed room"),
        ruled=frozenset({0}),
        numeric=frozenset({1}),
    )


@picture.register
def _report(result: MatchResult) -> Stack:
    figures, failures = result.tally, result.failures
    summary = [
        ("IMPs a board", f"{figures.imps_per_board:+.3f}"),
        ("95% interval", interval_text(figures)),
        ("Boards", f"{figures.boards:,}, of which {result.differed:,} differed"),
        ("Play", result.play),
        ("Seed", str(result.seed)),
    ]
    grids = [Grid(summary, caption=" against ".join(result.names))]
    if failures:
        grids.append(failures_grid(failures))
    if swings := result.swings(_ROWS_SHOWN):
        breakdowns = filter(None, (result.by_opening, result.by_rule))
        grids += [*(breakdown_grid(each, _ROWS_SHOWN) for each in breakdowns), _swings_grid(swings)]
    return Stack(grids)
