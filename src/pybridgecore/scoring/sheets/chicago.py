"""Chicago scoring: four deals, each paid its bonuses at once."""

from collections.abc import Iterator

from pybridgecore.game import Contract, Seat, Vulnerability
from pybridgecore.game.seats import SEATS, vulnerability_of
from pybridgecore.plain.words import ScoringForm
from pybridgecore.scoring.sheets.honours import Honours
from pybridgecore.scoring.sheets.sheet import Entry, Sheet

_DEALS = 4


class Chicago(Sheet):
    """The score sheet of a Chicago. Honours score nothing, and a pass-out is dealt again."""

    __slots__ = ()

    @property
    def scoring(self) -> ScoringForm:
        return "chicago"

    @property
    def dealer(self) -> Seat:
        return SEATS[(self.first_dealer.index + self._deals_played()) % len(SEATS)]

    @property
    def vulnerable(self) -> Vulnerability:
        played = self._deals_played()
        if played == 0:
            return Vulnerability.NONE
        return Vulnerability.ALL if played >= _DEALS - 1 else vulnerability_of(self.dealer.side)

    @property
    def is_over(self) -> bool:
        return self.abandoned or self._deals_played() == _DEALS

    def _deals_played(self) -> int:
        # Every played deal writes a figure, and a pass-out writes none.
        return len({entry.deal for entry in self.entries})

    def _score(self, contract: Contract, tricks: int, honours: Honours | None) -> Iterator[Entry]:
        return self._paid_at_once(contract, tricks)
