"""Telling a director's award from a result, by the matchpoints or IMPs that a file states."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property

import attrs

from pybridgecore.game import Side
from pybridgecore.scoring.sessions import stated
from pybridgecore.scoring.sessions.stated import NOTHING, PLUS_IMPS, Award, Both
from pybridgecore.scoring.sessions.table_results import EARNINGS, Line, field_of, sides

_AVERAGES = (40, 50, 60)
# Scorers round what they print.
_SLACK_PERCENT = 1
_UNCLEAR = "noughts with no contract may be a pass-out or an average: write Pass, A or NP"


class Awards:
    """Reads the awards among the lines of one ScoreTable, or of one board's records."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._top = _stated_top(lines)
        self._has_contracts = any(line.contract for line in lines)
        self._field = field_of(lines, Side.NS)
        self._lines = lines

    def settled(self, line: Line) -> Line:
        """The line, with its award if it has one in place of a result."""
        if line.scores == (0, 0) and not (line.contract or line.is_passed_out):
            return self._noughts(line)
        if (line.scores == NOTHING and line.tricks is None and not line.doubt) or (
            _is_marked(line) and not line.contract and "^" not in _text(line, "score")
        ):
            return attrs.evolve(line, scores=self._awarded(line))
        return line

    def _noughts(self, line: Line) -> Line:
        """Scorers write noughts for a pass-out, and also to fill the cells of an average."""
        awards = [each for each in self._awarded(line) if isinstance(each, Award)]
        if _is_marked(line):
            is_award = True
        elif _text(line, "percentage") or _text(line, "mp"):
            is_average = all(map(_is_average, awards))
            is_pass = self._agrees(line) and (not is_average or self._every_line_agrees)
            is_award = (is_average or self._has_contracts) and not is_pass
        elif awards:
            is_award = self._has_contracts and all(abs(a.imps) in (0, PLUS_IMPS) for a in awards)
        elif self._has_contracts and not line.is_record and "^" not in _text(line, "score"):
            return attrs.evolve(line, scores=NOTHING, doubt=_UNCLEAR)
        else:
            is_award = False
        return attrs.evolve(line, scores=self._awarded(line)) if is_award else line

    def _agrees(self, line: Line) -> bool:
        """Whether the line's stated share of the top is what its score earns."""
        award = self._awarded(line)[0]
        if line.score_ns is None or not isinstance(award, Award) or self._field.size < 2:
            return False
        earned = 100 * self._field.matchpoints(line.score_ns) / (self._field.size - 1)
        return abs(earned - award.percent) <= _SLACK_PERCENT

    @cached_property
    def _every_line_agrees(self) -> bool:
        return all(self._agrees(line) for line in self._lines if line.score_ns is not None)

    def _awarded(self, line: Line) -> Both:
        """What is stated, as awards. Nought percent for both marks a board not played."""
        percentages, imps, points = (sides(line.cells, name) for name in EARNINGS)
        for both in (percentages, points):
            if [*map(stated.figure, both)] == [0, 0] and not _is_marked(line):
                return NOTHING
        if any(percentages):
            return _each(percentages, Award.of_percent)
        if any(points) and self._top:
            return _each(points, lambda earned: Award.of_percent(100 * earned / self._top))
        return _each(imps, Award.of_imps)


def _stated_top(lines: Sequence[Line]) -> Fraction:
    """A board's top in the file's own matchpoints, which may count 1 or 2 for a win."""
    points = [[*map(stated.figure, sides(line.cells, "mp"))] for line in lines]
    tops: Counter[Fraction] = Counter()
    for line, (ours, theirs) in zip(lines, points, strict=True):
        if ours is not None and theirs is not None and ours + theirs:
            # An award need not add up to the top.
            tops[ours + theirs] += len(lines) if line.score_ns else 1
    if tops:
        return max(tops, key=tops.__getitem__)
    # With one side's column only, the mean is about half a top.
    given = [each for both in points for each in both if each is not None]
    others = sum(line.count for line in lines) - 1
    return Fraction(others * (2 if 4 * sum(given) > 3 * others * len(given) else 1))


def _is_average(award: Award) -> bool:
    return any(abs(award.percent - average) <= _SLACK_PERCENT for average in _AVERAGES)


def _is_marked(line: Line) -> bool:
    """Whether what the line earned has PBN's caret, which marks an artificial score."""
    return any("^" in _text(line, name) for name in EARNINGS)


def _text(line: Line, column: str) -> str:
    return "".join(filter(None, sides(line.cells, column)))


def _each(texts: tuple[str | None, ...], award: Callable[[Fraction], Award]) -> Both:
    def read(text: str) -> stated.Stated:
        written = stated.awards(text)[0] if stated.figure(text) is None else None
        return written or award(stated.decimal(text))

    ours, theirs = (text and read(text) for text in texts)
    return stated.completed((ours or None, theirs or None))
