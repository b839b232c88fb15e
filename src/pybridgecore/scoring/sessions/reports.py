"""What scoring a session reports."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction

import attrs

from pybridgecore.game import Board, Contract, Side
from pybridgecore.game.arguments import text_or_none
from pybridgecore.game.drawable import Drawable
from pybridgecore.game.texts import text_of
from pybridgecore.plain import (
    PlacingDict,
    SessionDict,
    TableScoreDict,
    TeamMatchDict,
    TravellerDict,
)
from pybridgecore.plain.words import ScoringForm


@attrs.frozen(kw_only=True)
class TableScore:
    """One table's result on a board. A figure is None where it was not earned or does not apply."""

    pair_ns: str | None
    pair_ew: str | None
    contract: Contract | None
    tricks: int | None
    score_ns: int | None
    score_ew: int | None
    """The opposite of ``score_ns``, unless a director split the score."""
    artificial: bool
    """Whether a side was given an award or a weighted ruling in place of a score."""
    count: int
    """How many tables had this result: 1, except in a table of frequencies."""
    matchpoints_ns: float | None = None
    matchpoints_ew: float | None = None
    percent_ns: float | None = None
    percent_ew: float | None = None
    imps_ns: float | None = None
    imps_ew: float | None = None

    def to_dict(self) -> TableScoreDict:
        """Plain data for JSON."""
        return {
            "pair_ns": self.pair_ns,
            "pair_ew": self.pair_ew,
            "contract": text_or_none(self.contract),
            "tricks": self.tricks,
            "score_ns": self.score_ns,
            "score_ew": self.score_ew,
            "artificial": self.artificial,
            "count": self.count,
            "matchpoints_ns": self.matchpoints_ns,
            "matchpoints_ew": self.matchpoints_ew,
            "percent_ns": self.percent_ns,
            "percent_ew": self.percent_ew,
            "imps_ns": self.imps_ns,
            "imps_ew": self.imps_ew,
        }


@attrs.frozen(kw_only=True)
class Traveller(Drawable):
    """One board, with its result at every table."""

    board: Board = attrs.field(repr=False)
    """The board's first record that gives the deal."""
    number: int | None
    results: tuple[TableScore, ...]
    datum: int | None
    """In Butler scoring, the North-South score that the others are compared with."""

    def to_dict(self) -> TravellerDict:
        """Plain data for JSON."""
        results = [result.to_dict() for result in self.results]
        return {"number": self.number, "datum": self.datum, "results": results}


@attrs.frozen(kw_only=True)
class Placing:
    """Where a pair or a team finished."""

    rank: int | None
    """From 1; those who tie share the best of their places. None after too few boards."""
    tied: bool
    name: str
    """A pair's number, or else its players' names, or else where it sat; or a team's name."""
    players: str
    """The names of a numbered pair, if the records give them."""
    side: Side | None
    """The direction of a pair that never changed it."""
    boards: int
    total: float
    """A pair's matchpoints or IMPs, or a team's victory points."""
    percent: float | None
    imps_per_board: float | None

    def to_dict(self) -> PlacingDict:
        """Plain data for JSON."""
        return {
            "rank": self.rank,
            "tied": self.tied,
            "name": self.name,
            "players": self.players,
            "side": text_of(self.side),
            "boards": self.boards,
            "total": self.total,
            "percent": self.percent,
            "imps_per_board": self.imps_per_board,
        }


def ranked(merits: Mapping[str, Fraction]) -> Iterator[tuple[str, int, bool]]:
    """Each name, best first, with its rank and whether that is shared."""
    sharing = Counter(merits.values())
    ranks: dict[Fraction, int] = {}
    for place, name in enumerate(sorted(merits, key=lambda name: -merits[name]), 1):
        yield name, ranks.setdefault(merits[name], place), sharing[merits[name]] > 1


@attrs.frozen(kw_only=True)
class TeamMatch:
    """Two teams' match, over the boards that have a result at both tables, or an award."""

    teams: tuple[str, str]
    boards: int
    imps: tuple[int, int]
    victory_points: tuple[float, float]
    """Each by the team's own margin, so after awards they need not add up to 20."""

    def to_dict(self) -> TeamMatchDict:
        """Plain data for JSON."""
        return {
            "teams": list(self.teams),
            "boards": self.boards,
            "imps": list(self.imps),
            "victory_points": list(self.victory_points),
        }


@attrs.frozen(kw_only=True, repr=False)
class Session(Drawable):
    """The scores of a duplicate session. It prints as its ranking."""

    scoring: ScoringForm
    butler: bool
    top: int | None
    """At matchpoints, the most that a pair can earn on a board."""
    boards: tuple[Traveller, ...]
    ranking: tuple[Placing, ...]
    """The pairs, best first, and then those that played too few boards for a rank."""
    matches: tuple[TeamMatch, ...]
    """At IMPs, the team matches that the records hold."""
    teams: tuple[Placing, ...]
    """Their teams, by victory points."""

    def to_dict(self) -> SessionDict:
        """Plain data for JSON."""
        return {
            "scoring": self.scoring,
            "butler": self.butler,
            "top": self.top,
            "boards": [each.to_dict() for each in self.boards],
            "ranking": [each.to_dict() for each in self.ranking],
            "matches": [each.to_dict() for each in self.matches],
            "teams": [each.to_dict() for each in self.teams],
        }

    def __repr__(self) -> str:
        return self.diagram()
