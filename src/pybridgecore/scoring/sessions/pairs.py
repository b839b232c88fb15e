"""Scoring a duplicate session: each table's result against the others', and a ranking."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import repeat, starmap
from statistics import median_low
from typing import NamedTuple

from pybridgecore.game import Board, Side
from pybridgecore.game.arguments import several, true_or_false
from pybridgecore.plain.words import ScoringForm
from pybridgecore.scoring.scales import Field, imps
from pybridgecore.scoring.sessions.checks import Earnings, check, compare_with_file
from pybridgecore.scoring.sessions.contestants import Contestants
from pybridgecore.scoring.sessions.losses import check_all_count
from pybridgecore.scoring.sessions.methods import Method, chosen_method, tagged_method
from pybridgecore.scoring.sessions.recorded import Recorded, recorded_results
from pybridgecore.scoring.sessions.reports import Placing, Session, TableScore, Traveller, ranked
from pybridgecore.scoring.sessions.stated import NOTHING, Award, Stated, Weighted, shares_of
from pybridgecore.scoring.sessions.table_results import Line, field_of
from pybridgecore.scoring.sessions.teams import (
    Swings,
    is_at_teams,
    team_match,
    team_ranking,
    team_swings,
)
from pybridgecore.scoring.values import IMPS, MATCHPOINTS

_HALF = Fraction(1, 2)


class _Earned(NamedTuple):
    """What one side got at one table: a percentage, or IMPs."""

    pair: str | None
    side: Side
    value: Fraction | None
    lean: int


_Table = list[_Earned]
"""North-South's and East-West's."""


class _Scale(NamedTuple):
    """A method, in a session whose most-played board has so many comparisons."""

    method: Method
    comparisons: int

    @property
    def by_imps(self) -> bool:
        return self.method.form == IMPS

    @property
    def top(self) -> int:
        return self.comparisons * self.method.win

    def value(self, score: Stated, field: Field, datum: int | None) -> Fraction | None:
        if isinstance(score, Award):
            if not self.by_imps:
                return score.percent
            return score.imps * (1 if score.is_exact else self._summed(self.comparisons))
        if score is None or field.size < 2:
            return None
        values = (share * self._value(points, field, datum) for points, share in shares_of(score))
        return sum(values, Fraction(0))

    def datum(self, field: Field) -> int | None:
        return field.datum(self.method.drop) if self.method.butler and field.size > 1 else None

    def points(self, value: Fraction) -> Fraction:
        return value if self.by_imps else value * self.top / 100

    def _value(self, score: int, field: Field, datum: int | None) -> Fraction:
        if datum is not None:
            return Fraction(imps(score - datum))
        if self.by_imps:
            return field.cross_imps(score) * self._summed(field.size - 1)
        # Neuberg's formula: each score stands for as many as would fill the largest field.
        filled = (field.matchpoints(score) + _HALF) * (self.comparisons + 1) / field.size - _HALF
        return 100 * filled / self.comparisons

    def _summed(self, comparisons: int) -> Fraction:
        """What one IMP against each other table comes to."""
        divisors = {"sum": 1, "per score": comparisons + 1, "per comparison": comparisons}
        return Fraction(comparisons, divisors[self.method.cross])


def session(
    boards: Iterable[Board],
    *,
    scoring: ScoringForm | None = None,
    butler: bool = False,
    drop: int = 1,
) -> Session:
    """Score the results of repeated boards, or of their PBN ScoreTables, and rank the pairs.

    A rotated replay is shown in the first record's seats. With no vulnerability in any record, that
    of the board's number applies. Butler never drops the median, and rounds halves away from zero.

    :param scoring: ``"matchpoints"``; ``"imps"`` for IMPs against each other table; by default
        the method of the boards' ``Scoring`` tag.
    :param butler: at IMPs, compare each score with the board's datum instead.
    :param drop: how many of the highest scores, and of the lowest, the datum leaves out.
    """
    return scored_by(boards, scoring, true_or_false(butler, "butler"), drop)


def scored_by(
    boards: Iterable[Board], scoring: ScoringForm | None, butler: bool | None, drop: int | None
) -> Session:
    """The session, by the records' own method wherever an argument is None."""
    given = several(boards, "boards")
    recorded = recorded_results(given)
    records = [record for board in recorded for record in board.records]
    scoring = IMPS if scoring is None and butler else scoring
    method = None if scoring is None else chosen_method(records, scoring, butler, drop)
    contestants = Contestants(recorded)
    for board in recorded:
        check(board, contestants)
    check_all_count(given, recorded, contestants)
    swings = team_swings(recorded, contestants) if not method or method.form == IMPS else {}
    if method is None:
        is_teams = swings or any(is_at_teams(line) for board in recorded for line in board.lines)
        method = tagged_method(records, IMPS if is_teams else MATCHPOINTS)
    scale = _Scale(method, max(max(map(_tables, recorded), default=0) - 1, 1))
    swings = swings if scale.by_imps else {}
    earned = _with_own_averages([[*_compared(board, scale, contestants)] for board in recorded])
    compare_with_file([*_earnings(recorded, earned, swings, scale)])
    return Session(
        scoring=method.form,
        butler=method.butler,
        top=None if scale.by_imps else scale.top,
        boards=tuple(map(_traveller, recorded, earned, repeat(scale))),
        ranking=tuple(_ranking(_by_pair(earned), scale, contestants)),
        matches=tuple(starmap(team_match, swings.items())),
        teams=team_ranking(swings),
    )


def _earnings(
    boards: Sequence[Recorded], earned: list[list[_Table]], swings: Swings, scale: _Scale
) -> Iterator[Earnings]:
    """Our figures for those that a file may state. At teams its IMPs are the swing."""
    for board, first, second, (ours, theirs) in (s for match in swings.values() for s in match):
        for line, gains in ((first, (ours, theirs)), (second, (theirs, ours))):
            if line:
                yield Earnings(board, line, "imp", [*map(Fraction, gains)])
    for board, tables in zip(boards, earned, strict=True):
        for line, sides in zip(board.lines, tables, strict=True):
            values = [each.value for each in sides]
            if not scale.by_imps:
                yield Earnings(board, line, "percentage", values)
                yield Earnings(board, line, "mp", [v and scale.points(v) for v in values])
            elif not (swings or is_at_teams(line)):
                yield Earnings(board, line, "imp", values)


def _tables(board: Recorded) -> int:
    return sum(line.count for line in board.lines if line.scores != NOTHING)


def _compared(board: Recorded, scale: _Scale, contestants: Contestants) -> Iterator[_Table]:
    fields = [field_of(board.lines, side) for side in Side]
    datums = [*map(scale.datum, fields)]
    for place, line in enumerate(board.lines, 1):
        # At teams an average plus is 3 IMPs, whatever the pair's other boards.
        is_fixed = scale.by_imps and is_at_teams(line)
        yield [
            _Earned(pair, side, scale.value(score, field, datum), 0 if is_fixed else _lean(score))
            for pair, side, score, field, datum in zip(
                contestants.pairs(line, place), Side, line.scores, fields, datums, strict=True
            )
        ]


def _lean(score: Stated) -> int:
    return score.lean if isinstance(score, Award) else 0


def _by_pair(earned: list[list[_Table]]) -> dict[str, list[_Earned]]:
    pairs = defaultdict(list)
    for each in (each for board in earned for table in board for each in table):
        if each.pair is not None and each.value is not None:
            pairs[each.pair].append(each)
    return pairs


def _mean(results: Sequence[_Earned]) -> Fraction:
    return Fraction(sum(each.value or 0 for each in results), len(results))


def _with_own_averages(earned: list[list[_Table]]) -> list[list[_Table]]:
    """Law 12C2: average plus is at least the pair's own average, and average minus at most."""
    averages: dict[str | None, Fraction] = {
        pair: _mean(others)
        for pair, results in _by_pair(earned).items()
        if (others := [each for each in results if not each.lean])
    }

    def settled(each: _Earned) -> _Earned:
        if not each.lean or each.value is None or each.pair not in averages:
            return each
        return each._replace(value=(max if each.lean > 0 else min)(each.value, averages[each.pair]))

    return [[[*map(settled, table)] for table in board] for board in earned]


def _traveller(board: Recorded, tables: list[_Table], scale: _Scale) -> Traveller:
    return Traveller(
        board=board.board,
        number=board.board.number,
        results=tuple(map(_table_score, board.lines, tables, repeat(scale))),
        datum=scale.datum(field_of(board.lines, Side.NS)),
    )


def _table_score(line: Line, sides: _Table, scale: _Scale) -> TableScore:
    figures = {}
    for side, each in zip(("ns", "ew"), sides, strict=True):
        if each.value is not None:
            figures[f"{scale.method.form}_{side}"] = float(scale.points(each.value))
            if not scale.by_imps:
                figures[f"percent_{side}"] = float(each.value)
    return TableScore(
        pair_ns=sides[0].pair,
        pair_ew=sides[1].pair,
        contract=line.contract,
        tricks=line.tricks,
        score_ns=line.score_ns,
        score_ew=line.scores[1] if isinstance(line.scores[1], int) else None,
        artificial=any(isinstance(score, Award | Weighted) for score in line.scores),
        count=line.count,
        **figures,
    )


def _ranking(
    pairs: dict[str, list[_Earned]], scale: _Scale, contestants: Contestants
) -> Iterator[Placing]:
    # By the mean, so that a pair that sat out is neither helped nor harmed.
    means = {pair: _mean(results) for pair, results in pairs.items()}
    # A substitute's few boards should not win the session.
    usual = median_low([*map(len, pairs.values())] or [0])
    few = {pair: means.pop(pair) for pair in pairs if 2 * len(pairs[pair]) < usual}
    unranked = [(pair, None, False) for pair, _, _ in ranked(few)]
    for pair, rank, tied in (*ranked(means), *unranked):
        mean = _mean(pairs[pair])
        sides = {each.side for each in pairs[pair]}
        yield Placing(
            rank=rank,
            tied=tied,
            name=pair,
            players=contestants.names(pair),
            side=sides.pop() if len(sides) == 1 else None,
            boards=len(pairs[pair]),
            total=float(scale.points(mean * len(pairs[pair]))),
            percent=None if scale.by_imps else float(mean),
            imps_per_board=float(mean) if scale.by_imps else None,
        )
