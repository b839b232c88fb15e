"""Team matches among a session's results, and their victory points."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from statistics import fmean
from typing import NamedTuple

from pybridgecore.scoring.scales import imps, victory_points
from pybridgecore.scoring.sessions.contestants import Contestants, room_of, teams_of
from pybridgecore.scoring.sessions.recorded import Recorded, fault_in
from pybridgecore.scoring.sessions.reports import Placing, TeamMatch, ranked
from pybridgecore.scoring.sessions.stated import NOTHING, Award, Stated, shares_of
from pybridgecore.scoring.sessions.table_results import Line

Fixture = tuple[str, str, str]
"""The round, the team that sits North-South at the table in question, and the other team."""


class Swing(NamedTuple):
    """One board of a match, from the side of the first table's North-South."""

    board: Recorded
    first: Line | None
    second: Line | None
    gains: tuple[int, int]
    """Each team's IMPs. After a ruling or an award they need not balance."""


Swings = dict[Fixture, list[Swing]]


def is_at_teams(line: Line) -> bool:
    """Whether the line says that it was played in a team match."""
    return bool(teams_of(line) or room_of(line.cells) in ("open", "closed") or line.is_replay)


def team_swings(boards: Sequence[Recorded], contestants: Contestants) -> Swings:
    """The boards of each match, in order of its first."""
    seated = [dict(_seated(board, contestants)) for board in boards]
    # A table with an award may have no record in the other room to show its match.
    fixtures = {
        contestants.pairs(line, 1): fixture for each in seated for fixture, line in each.items()
    }
    swings: Swings = {}
    for board, tables in zip(boards, seated, strict=True):
        if not tables and len(board.lines) == 1:
            (line,) = board.lines
            if fixture := fixtures.get(contestants.pairs(line, 1)):
                tables[fixture] = line
        for stage, ours, theirs in _as_listed(tables, swings):
            first, second = tables.get((stage, ours, theirs)), tables.get((stage, theirs, ours))
            if ours != theirs and (gains := _gains(first, second)):
                swing = Swing(board, first, second, gains)
                swings.setdefault((stage, ours, theirs), []).append(swing)
    return swings


def team_match(fixture: Fixture, boards: Sequence[Swing]) -> TeamMatch:
    """A match's IMPs and victory points."""
    both = [*zip(*(swing.gains for swing in boards), strict=True)]
    won, lost = (sum(gain for gain in gains if gain > 0) for gains in both)
    ours, theirs = (victory_points(sum(gains), len(boards)) for gains in both)
    return TeamMatch(
        teams=fixture[1:], boards=len(boards), imps=(won, lost), victory_points=(ours, theirs)
    )


def team_ranking(swings: Swings) -> tuple[Placing, ...]:
    """The teams by their victory points."""
    points: dict[str, Fraction] = defaultdict(Fraction)
    gains: dict[str, list[int]] = defaultdict(list)
    for fixture, boards in swings.items():
        match = team_match(fixture, boards)
        for place, team in enumerate(match.teams):
            points[team] += Fraction(round(100 * match.victory_points[place]), 100)
            gains[team] += (swing.gains[place] for swing in boards)
    return tuple(
        Placing(
            rank=rank,
            tied=tied,
            name=team,
            players="",
            side=None,
            boards=len(gains[team]),
            total=float(points[team]),
            percent=None,
            imps_per_board=fmean(gains[team]),
        )
        for team, rank, tied in ranked(points)
    )


def _as_listed(fixtures: Iterable[Fixture], swings: Swings) -> list[Fixture]:
    """The fixtures, each with its teams in the order in which its match first had them."""
    listed: dict[Fixture, None] = {}
    for stage, ours, theirs in fixtures:
        other = stage, theirs, ours
        listed[other if other in swings or other in listed else (stage, ours, theirs)] = None
    return [*listed]


def _seated(board: Recorded, contestants: Contestants) -> Iterator[tuple[Fixture, Line]]:
    named: dict[Fixture, Line] = {}
    others = []
    for line in board.lines:
        if not (teams := teams_of(line)):
            others.append(line)
        elif line.scores != NOTHING and teams[0] != teams[1]:
            fixture = line.cells.get("round", ""), *teams
            if named.setdefault(fixture, line) != line and room_of(line.cells):
                cause = "one room of a match has two results: remove one, or give each its Round"
                raise fault_in(board.board, cause, line.file_line)
    yield from named.items()
    # Teams without names go by their pairs at the first table.
    if tables := _two_tables(others, contestants):
        ours, theirs = contestants.pairs(tables[0], 1)
        if ours is None or theirs is None or ours == theirs:
            ours, theirs = "Open NS", "Open EW"
        yield ("", ours, theirs), tables[0]
        yield ("", theirs, ours), tables[1]


def _two_tables(lines: list[Line], contestants: Contestants) -> tuple[Line, Line] | None:
    """The two rooms; or the only two tables, if the same players held each side's cards in turn."""
    for some in (lines, [line for line in lines if line.scores != NOTHING]):
        rooms = [[line for line in some if room_of(line.cells) == r] for r in ("open", "closed")]
        if len(rooms[0]) == len(rooms[1]) == 1:
            return rooms[0][0], rooms[1][0]
        if len(some) == 2:
            first, second = (contestants.pairs(line, 1) for line in some)
            if first[0] != first[1] and first == second[::-1]:
                return some[0], some[1]
    return None


def _gains(first: Line | None, second: Line | None) -> tuple[int, int] | None:
    """Each team's IMPs on a board, if it has a score at both tables or an award at either."""
    here, there = (NOTHING if line is None else line.scores for line in (first, second))
    ours, theirs = _gain(here[0], there[1]), _gain(here[1], there[0])
    if ours is None or theirs is None:
        return None if ours is theirs else (ours or 0, theirs or 0)
    return ours, theirs


def _gain(*scores: Stated) -> int | None:
    # The same award in both rooms is one award, written twice.
    if awards := {score.imps for score in scores if isinstance(score, Award)}:
        gain = sum(awards, Fraction(0))
    elif None in scores:
        return None
    else:
        here, there = map(shares_of, scores)
        gain = Fraction(sum(p * q * imps(one + other) for one, p in here for other, q in there))
    # Half an IMP goes away from nought.
    return int(gain + Fraction(1 if gain > 0 else -1, 2))
