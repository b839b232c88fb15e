"""A ranking of contracts or leads, as a user reads it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast, overload

import attrs

from pybridgecore.game import Card, Contract
from pybridgecore.game.drawable import Drawable
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.texts import text_of
from pybridgecore.plain import RankedChoiceDict, RankingDict
from pybridgecore.players.sampling.odds import Odds
from pybridgecore.players.view import View
from pybridgecore.render import Grid, Stack, picture
from pybridgecore.scoring.values import SWING_UNITS


@attrs.frozen
class RankedChoice:
    """A contract or a lead, and what it is worth to the side of the seat that chooses."""

    choice: Contract | Card
    odds: Odds
    """Declarer's, also after a lead."""
    points: float
    """The mean score."""
    gain: float
    """The mean swing against the first choice in the ranking, by the view's form of scoring."""
    margin: float
    """How far the 95% interval of ``gain`` reaches each way."""

    def to_dict(self) -> RankedChoiceDict:
        """The figures as plain data for JSON."""
        lead = {"card": text_of(self.choice)} if isinstance(self.choice, Card) else {}
        worth = {
            "points": self.points,
            "gain": self.gain,
            "gain_interval": [self.gain - self.margin, self.gain + self.margin],
        }
        return cast(RankedChoiceDict, {**lead, **self.odds.to_dict(), **worth})


@attrs.frozen(repr=False)
class Ranking(Drawable, Sequence[RankedChoice]):
    """A sequence of :class:`RankedChoice`, best first. ``print`` it for a table."""

    _view: View
    _rows: tuple[RankedChoice, ...]
    _source: str

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, which: int) -> RankedChoice: ...
    @overload
    def __getitem__(self, which: slice) -> tuple[RankedChoice, ...]: ...
    def __getitem__(self, which: int | slice) -> RankedChoice | tuple[RankedChoice, ...]:
        return self._rows[which]

    @property
    def _is_of_leads(self) -> bool:
        return isinstance(self[0].choice, Card)

    def to_dict(self) -> RankingDict:
        """The question, and its ``leads`` or ``contracts``, as plain data for JSON."""
        view = self._view
        data: RankingDict = {
            "seat": text_of(view.seat),
            "hand": str(view.hand),
            "auction": str(view.auction),
            "scoring": view.scoring,
        }
        rows = [row.to_dict() for row in self]
        return {**data, "leads": rows} if self._is_of_leads else {**data, "contracts": rows}

    def __repr__(self) -> str:
        return self.diagram()


def _cells(row: RankedChoice, *, is_best: bool) -> tuple[str, ...]:
    chance, (low, high), tricks = row.odds.makes, row.odds.interval, row.odds.tricks
    if isinstance(row.choice, Card):
        chance, low, high, tricks = 1 - chance, 1 - high, 1 - low, HAND_SIZE - tricks
    share = f"{chance:.0%} ({100 * low:.0f}-{100 * high:.0f})"
    gain = "best" if is_best else f"{row.gain:+z.1f} ± {row.margin:.1f}"
    return str(row.choice), share, f"{tricks:.1f}", f"{row.points:+z.0f}", gain


@picture.register
def _table(ranking: Ranking) -> Stack:
    view, unit = ranking._view, SWING_UNITS[ranking._view.scoring]
    headings, caption = ("Contract", "Makes", "Tricks"), f"holds {view.hand}"
    if ranking._is_of_leads:
        headings = "Lead", "Beats it", "Our tricks"
        caption = f"leads from {view.hand} against {view.contract}"
    table = Grid(
        [_cells(row, is_best=row is ranking[0]) for row in ranking],
        header=(*headings, "Our score", unit[0].upper() + unit[1:]),
        caption=f"{view.seat.full_name} {caption}.",
        numeric=frozenset({1, 2, 3, 4}),
    )
    deals = f"{ranking[0].odds.samples:,} deals {ranking._source}"
    return Stack([table, Grid([[f"Double dummy, on {deals}, with 95% intervals."]])])
