"""The result of a round robin."""

from __future__ import annotations

from typing import Any

import attrs

from pybridgecore.errors import InputError
from pybridgecore.game.arguments import quoted
from pybridgecore.game.drawable import Drawable
from pybridgecore.lab.results.match_result import MatchResult, failures_grid
from pybridgecore.lab.results.tallies import Tally, interval_text, unit_of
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

    def to_dict(self) -> dict[str, Any]:
        """Each player's mean and each match's summary, as plain data for JSON."""
        return {
            "imps_per_board": {name: self.imps_per_board(name) for name in self.names},
            "gain_per_board": {name: self.gain_per_board(name) for name in self.names},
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
                f"{standings.gain_per_board(name):+.3f}",
                *("" if rival == name else _cell(standings[name, rival]) for rival in names),
            )
            for name in names
        ],
        header=("", "Mean", *names),
        caption=(
            f"{unit_of(first.tally).mean} for the player on the left, with 95% intervals"
            f" ({len(first.boards):,} boards, seed {first.seed})"
        ),
        ruled=frozenset({0}),
        numeric=frozenset(range(1, len(names) + 2)),
    )
    failures = tuple(failure for match in standings.matches for failure in match.failures)
    return Stack([table, failures_grid(failures)] if failures else [table])
