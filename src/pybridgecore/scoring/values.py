"""What a result is worth to those who are playing for it, in each form of scoring."""

from __future__ import annotations

from typing import NamedTuple, get_args

from pybridgecore.errors import InputError
from pybridgecore.game import Contract, Side, Vulnerability
from pybridgecore.game.arguments import look_up, quoted
from pybridgecore.game.contract import GAME_POINTS, duplicate_bonus, points_for
from pybridgecore.plain.words import ScoringForm, SwingUnit
from pybridgecore.scoring.scales import imps
from pybridgecore.scoring.sheets.rubber import RUBBER_BONUS, Rubber
from pybridgecore.scoring.sheets.sheet import Sheet

FORMS: tuple[ScoringForm, ...] = get_args(ScoringForm)
RUBBER, CHICAGO, IMPS, MATCHPOINTS = FORMS
SWING_UNITS: dict[ScoringForm, SwingUnit] = {
    RUBBER: "points",
    CHICAGO: "points",
    IMPS: "IMPs",
    MATCHPOINTS: "% of a top",
}

# The share of a game's worth that each point below the line has earned: a quarter of it for 60.
_SHARE_PER_POINT = 0.004
# For margins and thresholds, which are set in IMPs: about how much one is in each other unit.
_POINTS_PER_IMP = 45
_PERCENT_PER_IMP = 7


def form_of_scoring(scoring: str | None, score: Sheet | None) -> ScoringForm:
    """The form named, checked against the sheet. If none is named, the sheet's, or else IMPs."""
    if score is not None and not isinstance(score, Sheet):
        raise InputError(f"score must be a score sheet or None, not {quoted(score)}")
    kept = None if score is None else score.scoring
    if scoring is None:
        return kept or IMPS
    names = {form.upper(): form for form in FORMS}
    form = look_up(names, scoring, "a form of scoring", f"choose from {', '.join(FORMS)}")
    if kept not in (None, form):
        raise InputError(f"the score sheet is for {kept}, so the scoring cannot be {form}")
    return form


class Valuation(NamedTuple):
    """All that decides what a deal's results are worth."""

    scoring: ScoringForm
    vulnerable: Vulnerability
    partscores: tuple[int, int] = (0, 0)
    """At rubber, the points below the line of North-South and of East-West."""

    @classmethod
    def of(cls, scoring: ScoringForm, vulnerable: Vulnerability, score: Sheet | None) -> Valuation:
        """The valuation of the next deal on a sheet."""
        if not isinstance(score, Rubber):
            return cls(scoring, vulnerable)
        return cls(RUBBER, vulnerable, (score.partscore(Side.NS), score.partscore(Side.EW)))

    def points(self, contract: Contract, tricks: int) -> int:
        """What a result earns declarer's side; at rubber, with the change in its prospects."""
        side = contract.declarer.side
        vulnerable = self.vulnerable.includes(side)
        points = points_for(contract, tricks, vulnerable)
        if points.undertricks:
            return -points.undertricks
        if self.scoring != RUBBER:
            return sum(points) + duplicate_bonus(points.contract, vulnerable)
        return sum(points) + self._progress(side, points.contract)

    def makes_game(self, contract: Contract) -> bool:
        """Whether making the contract would score a game, with any partscore that is held."""
        below = points_for(contract, contract.tricks_needed, False).contract
        return below + self.partscores[contract.declarer.side.index] >= GAME_POINTS

    def swing(self, points: int) -> float:
        """The gain from scoring so many points more than the same cards would otherwise.

        It is in IMPs, in percent of a top against a field that has the other result, or in points.
        """
        if self.scoring == MATCHPOINTS:
            return 50.0 * ((points > 0) - (points < 0))
        return imps(points) if self.scoring == IMPS else points

    @property
    def imp(self) -> float:
        """The swing that matters about as much as one IMP."""
        return {IMPS: 1, MATCHPOINTS: _PERCENT_PER_IMP}.get(self.scoring, _POINTS_PER_IMP)

    def _progress(self, side: Side, below: int) -> int:
        """How much more of the rubber's bonus a side can expect after scoring below the line."""
        # Between equal sides a game is worth half the larger bonus, unless it is the decider.
        decider = self.vulnerable is Vulnerability.ALL
        game = RUBBER_BONUS[1] if decider else RUBBER_BONUS[0] / 2
        ours, theirs = self.partscores[side.index], self.partscores[side.opponents.index]
        if ours + below < GAME_POINTS:
            return round(game * _SHARE_PER_POINT * below)
        return round(game * (1 - _SHARE_PER_POINT * (ours - theirs)))
