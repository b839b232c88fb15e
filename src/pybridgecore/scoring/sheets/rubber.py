"""Rubber scoring: the first side to two games ends the match."""

from collections.abc import Iterator

from pybridgecore.game import Contract, Seat, Side, Vulnerability
from pybridgecore.game.contract import GAME_POINTS
from pybridgecore.game.seats import SEATS, vulnerability_of
from pybridgecore.plain.words import ScoringForm
from pybridgecore.scoring.sheets.honours import Honours
from pybridgecore.scoring.sheets.sheet import Entry, Sheet

_GAMES_TO_WIN = 2
# By the games that the losers won.
RUBBER_BONUS = (700, 500)
_UNFINISHED_GAME = 300
_UNFINISHED_PARTSCORE = 100


class Rubber(Sheet):
    """The score sheet of a rubber."""

    __slots__ = ()

    @property
    def scoring(self) -> ScoringForm:
        return "rubber"

    @property
    def dealer(self) -> Seat:
        return SEATS[(self.first_dealer.index + len(self.results)) % len(SEATS)]

    @property
    def vulnerable(self) -> Vulnerability:
        return vulnerability_of(*self._game_winners())

    @property
    def is_over(self) -> bool:
        return self.abandoned or max(map(self.games, Side)) == _GAMES_TO_WIN

    def games(self, side: Side | Seat | str) -> int:
        """How many games the side has won."""
        return self._game_winners().count(Side.parse(side))

    def partscore(self, side: Side | Seat | str) -> int:
        """The side's points below the line in the game now being played."""
        ours, game = Side.parse(side), len(self._game_winners()) + 1
        return sum(e.points for e in self.entries if e.side is ours and e.game == game)

    def _game_winners(self) -> list[Side]:
        winners = []
        below = dict.fromkeys(Side, 0)
        for entry in self.entries:
            if entry.below_line:
                below[entry.side] += entry.points
                if below[entry.side] >= GAME_POINTS:
                    winners.append(entry.side)
                    below = dict.fromkeys(Side, 0)
        return winners

    def _score(self, contract: Contract, tricks: int, honours: Honours | None) -> Iterator[Entry]:
        entries = tuple(self._itemise(contract, tricks, len(self._game_winners()) + 1))
        yield from entries
        if honours is not None:
            yield self._entry(honours.side, "honours", honours.points)
        if self._with(entries=self.entries + entries).is_over:
            ours = contract.declarer.side
            yield self._entry(ours, "rubber", RUBBER_BONUS[self.games(ours.opponents)])

    def _unfinished_bonuses(self) -> Iterator[Entry]:
        for side in Side:
            if self.games(side) and not self.games(side.opponents):
                yield Entry(None, side, "game", _UNFINISHED_GAME)
            if self.partscore(side) and not self.partscore(side.opponents):
                yield Entry(None, side, "partscore", _UNFINISHED_PARTSCORE)
