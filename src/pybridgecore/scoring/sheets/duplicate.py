"""Duplicate scoring at one table: each board is compared with its results at other tables."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import NamedTuple, Self

import attrs

from pybridgecore.game import Contract, Seat, Side, Vulnerability
from pybridgecore.game.arguments import text_or_none
from pybridgecore.game.drawable import Drawable
from pybridgecore.game.texts import text_of
from pybridgecore.plain import ComparisonDict, OtherResultDict, SheetDict
from pybridgecore.plain.words import ScoringForm
from pybridgecore.scoring.scales import compare
from pybridgecore.scoring.sheets.honours import Honours
from pybridgecore.scoring.sheets.sheet import Entry, Sheet

_TOP, _AVERAGE = 100.0, 50.0


class Marking(NamedTuple):
    """What is printed on a board."""

    number: int
    dealer: Seat
    vulnerable: Vulnerability


@attrs.frozen
class OtherResult:
    """A result of the same board elsewhere. A pass-out, or a bare score, has no contract."""

    contract: Contract | None
    tricks: int | None
    score_ns: int
    tables: int = 1
    """How many tables had it."""

    def to_dict(self) -> OtherResultDict:
        """The result as plain data for JSON."""
        return {
            "contract": text_or_none(self.contract),
            "tricks": self.tricks,
            "score_ns": self.score_ns,
            "tables": self.tables,
        }


@attrs.frozen
class Comparison(Drawable):
    """One board's score beside the others made on it. With no others, it is an average."""

    number: int
    score_ns: int
    others: tuple[OtherResult, ...]
    recorded: bool
    """Whether the others came with the board. If not, the computers played it at a second table."""
    _imps_ns: float
    _percentage_ns: float

    def imps(self, side: Side | Seat | str) -> float:
        """The IMPs that the side won or lost: the mean against each of the other tables."""
        return self._imps_ns if Side.parse(side) is Side.NS else 0.0 - self._imps_ns

    def percentage(self, side: Side | Seat | str) -> float:
        """The side's share of the matchpoints, from 0 to 100."""
        return self._percentage_ns if Side.parse(side) is Side.NS else _TOP - self._percentage_ns

    def to_dict(self) -> ComparisonDict:
        """The comparison as plain data for JSON."""
        return {
            "number": self.number,
            "score_ns": self.score_ns,
            "others": [other.to_dict() for other in self.others],
            "recorded": self.recorded,
            "imps": {text_of(side): self.imps(side) for side in Side},
            "percentage": {text_of(side): self.percentage(side) for side in Side},
        }


@attrs.frozen(repr=False)
class Duplicate(Sheet):
    """The score sheet of a ``Table`` that plays boards for IMPs or matchpoints.

    A view carries it, so it knows nothing of the results of a board that is still to be played.
    """

    comparisons: tuple[Comparison, ...]
    """One for each of ``results``."""
    _scoring: ScoringForm
    _markings: tuple[Marking, ...]

    @property
    def scoring(self) -> ScoringForm:
        return self._scoring

    @property
    def numbers(self) -> tuple[int, ...]:
        """The number of every board, in order of play."""
        return tuple(marking.number for marking in self._markings)

    @property
    def dealer(self) -> Seat:
        return self._next.dealer

    @property
    def vulnerable(self) -> Vulnerability:
        return self._next.vulnerable

    @property
    def is_over(self) -> bool:
        return self.abandoned or len(self.results) == len(self._markings)

    # The other sheets count whole points, and programs written for them rely on an int.
    def total(self, side: Side | Seat | str) -> float:  # type: ignore[override]
        """The side's IMPs won less those lost, or at matchpoints its mean percentage."""
        ours = Side.parse(side)
        if self._scoring == "imps":
            figure = sum(each.imps(ours) for each in self.comparisons)
        else:
            figure = fmean([each.percentage(ours) for each in self.comparisons] or [_AVERAGE])
        # Thirds that cancel must leave a draw.
        return round(figure, 9) + 0.0

    def after(
        self,
        contract: Contract | str | None,
        tricks: int | None = None,
        *,
        honours: Honours | None = None,
        others: Iterable[OtherResult] = (),
        recorded: bool = True,
    ) -> Self:
        """The sheet with one more board, compared with ``others``. Honours score nothing."""
        sheet = super().after(contract, tricks, honours=honours)
        score = sum(
            entry.points if entry.side is Side.NS else -entry.points
            for entry in sheet.entries[len(self.entries) :]
        )
        comparison = _compared(self._next.number, score, tuple(others), recorded)
        return sheet._with(comparisons=(*self.comparisons, comparison))

    def to_dict(self) -> SheetDict:
        return {
            **super().to_dict(),
            "numbers": list(self.numbers),
            "comparisons": [comparison.to_dict() for comparison in self.comparisons],
        }

    @property
    def _next(self) -> Marking:
        return self._markings[min(len(self.results), len(self._markings) - 1)]

    def _score(self, contract: Contract, tricks: int, honours: Honours | None) -> Iterator[Entry]:
        return self._paid_at_once(contract, tricks)

    def __repr__(self) -> str:
        return f"<Duplicate: {self._scoring}, {len(self.results)} of {len(self._markings)} boards>"


def blank_sheet(scoring: ScoringForm, markings: tuple[Marking, ...]) -> Duplicate:
    """The sheet before the first of these boards."""
    return Duplicate(markings[0].dealer, (), (), False, (), scoring, markings)


def _compared(
    number: int, score: int, others: tuple[OtherResult, ...], recorded: bool
) -> Comparison:
    if not others:
        return Comparison(number, score, others, recorded, 0.0, _AVERAGE)
    counts = Counter[int]()
    for other in others:
        counts[other.score_ns] += other.tables
    imps, percentage = (compare(score, counts, by_imps=by_imps) for by_imps in (True, False))
    return Comparison(number, score, others, recorded, imps, percentage)
