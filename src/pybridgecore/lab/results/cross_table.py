"""The result of a round robin."""

from __future__ import annotations

import attrs

from pybridgecore.errors import InputError
from pybridgecore.game.arguments import quoted
from pybridgecore.game.drawable import Drawable
from pybridgecore.lab.played_boards import PlayedBoards
from pybridgecore.lab.results.match_result import MatchResult, failures_grid
from pybridgecore.lab.results.tallies import (
    Tally,
    interval_text,
    mean_tally,
    settling_text,
    unit_of,
)
from pybridgecore.plain import StandingsDict
from pybridgecore.render import Grid, Stack, picture


@attrs.frozen(repr=False)
class Standings(Drawable):
    """Every pair's match. ``standings["expert", "easy"]`` is the first one's :class:`Tally`."""

    matches: tuple[MatchResult, ...]

    @property
    def names(self) -> tuple[str, ...]:
        """The players, best first."""
        entered = dict.fromkeys(name for match in self.matches for name in match.names)
        return tuple(sorted(entered, key=lambda name: -self.gain_per_board(name)))

    @property
    def ratings(self) -> dict[str, Tally]:
        """Each player's strength, best first, as a tally's ``gain_per_board`` and ``interval``.

        Ratings add up to nought, and the gap between two is the best fit to their match.
        """
        names = self.names
        return {name: mean_tally(self._boards_of(name), len(names)) for name in names}

    def _boards_of(self, name: str) -> list[tuple[int, PlayedBoards]]:
        own = (match for match in self.matches if name in match.names)
        return [(1 if name == match.names[0] else -1, match.boards) for match in own]

    def imps_per_board(self, name: str) -> float:
        """A player's mean gain in IMPs over all its matches."""
        tallies = self._tallies(name)
        return sum(each.imps for each in tallies) / sum(each.boards for each in tallies)

    def gain_per_board(self, name: str) -> float:
        """The same at the matches' scoring."""
        tallies = self._tallies(name)
        return sum(each.gain for each in tallies) / sum(each.boards for each in tallies)

    def _tallies(self, name: str) -> list[Tally]:
        tallies = [
            match.tally if name == match.names[0] else -match.tally
            for match in self.matches
            if name in match.names
        ]
        if not tallies:
            raise InputError(f"{quoted(name)} is not one of the players, {self.names}")
        return tallies

    def __getitem__(self, pair: tuple[str, str]) -> Tally:
        for match in self.matches:
            if pair in (match.names, match.names[::-1]):
                return match.tally if pair == match.names else -match.tally
        raise InputError(f"{quoted(pair)} is not two of the players, {self.names}")

    # Without this, iteration would fall back on standings[0].
    __iter__ = None

    def to_dict(self) -> StandingsDict:
        """Each player's mean and rating, and each match's summary, as plain data for JSON."""
        return {
            "imps_per_board": {name: self.imps_per_board(name) for name in self.names},
            "gain_per_board": {name: self.gain_per_board(name) for name in self.names},
            "ratings": {name: rating.to_dict() for name, rating in self.ratings.items()},
            "matches": [match.to_dict() for match in self.matches],
        }

    def __repr__(self) -> str:
        return self.diagram()


def _cell(figures: Tally) -> str:
    return f"{figures.gain_per_board:+.3f}\n{interval_text(figures)}"


@picture.register
def _cross_table(standings: Standings) -> Stack:
    names, first = standings.names, standings.matches[0]
    table = Grid(
        [
            (
                name,
                _cell(rating),
                *("" if rival == name else _cell(standings[name, rival]) for rival in names),
            )
            for name, rating in standings.ratings.items()
        ],
        header=("", "Rating", *names),
        caption=(
            f"{unit_of(first.tally).mean} for the player on the left, with 95% intervals"
            f" ({len(first.boards):,} boards, seed {first.seed})"
        ),
        ruled=frozenset({0}),
        numeric=frozenset(range(1, len(names) + 2)),
    )
    grids = [table]
    if unsettled := [
        (" against ".join(match.names), settling_text(match.tally, match.swung))
        for match in standings.matches
        if match.tally.is_open
    ]:
        grids.append(Grid(unsettled, header=("Open", "To settle it"), ruled=frozenset({0})))
    if failures := tuple(failure for match in standings.matches for failure in match.failures):
        grids.append(failures_grid(failures))
    return Stack(grids)
