"""The deals of a match and its score, moved on by the laws alone."""

from __future__ import annotations

from functools import reduce

import attrs

from pybridgecore.errors import IllegalCallError, IllegalCardError, StateError
from pybridgecore.game import Auction, Board, Call, Card, Deal, Seat, Side
from pybridgecore.game.cards import PACK
from pybridgecore.game.deal_state import DealState
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.play import TRICK_SIZE
from pybridgecore.plain.words import ScoringForm
from pybridgecore.scoring import Chicago, Duplicate, Honours, OtherResult, Rubber, Sheet
from pybridgecore.scoring.sheets.duplicate import Marking, blank_sheet
from pybridgecore.table.boards import Scheduled
from pybridgecore.table.notices import Phase

SHEETS: dict[str, type[Sheet]] = {"rubber": Rubber, "chicago": Chicago}

# Players who only pass or go down would otherwise never finish.
MAX_DEALS = 1000


@attrs.frozen
class Match:
    """A score sheet and every board dealt for it. The last board is the record of ``current``."""

    sheet: Sheet
    current: DealState
    boards: tuple[Board, ...]
    schedule: tuple[Scheduled, ...] = ()
    """At duplicate, every board of the match, played or not."""

    @classmethod
    def begun(cls, sheet: Sheet, deal: Deal, earlier: tuple[Board, ...] = ()) -> Match:
        """The match as a deal begins, with the dealer and vulnerability that the sheet gives."""
        current = DealState.dealt(deal, sheet.dealer, sheet.vulnerable)
        return cls(sheet, current, (*earlier, current.board(len(earlier) + 1)))

    @classmethod
    def scheduled(cls, scoring: ScoringForm, schedule: tuple[Scheduled, ...]) -> Match:
        """A duplicate match as its first board begins."""
        first = schedule[0].start
        sheet = blank_sheet(scoring, tuple(_marking(each.start) for each in schedule))
        return cls(sheet, DealState.of(first), (first,), schedule)

    @property
    def scheduled_now(self) -> Scheduled | None:
        """At duplicate, the latest board to have begun."""
        return self.schedule[len(self.boards) - 1] if self.schedule else None

    def start_of(self, index: int) -> Board:
        """The deal at this place in the match, as play began."""
        return self.schedule[index].start if self.schedule else self.boards[index].up_to(calls=0)

    @property
    def board(self) -> Board:
        return self.boards[-1]

    @property
    def auction(self) -> Auction:
        return self.current.auction

    @property
    def finished(self) -> tuple[Board, ...]:
        return self.boards[: len(self.sheet.results)]

    @property
    def moment(self) -> tuple[int, int]:
        """The deal's number, and how many calls and cards it has seen."""
        return len(self.boards), actions_in(self.board)

    @property
    def phase(self) -> Phase:
        if self.sheet.is_over:
            return Phase.MATCH_OVER
        if self.current.turn is None:
            return Phase.DEAL_OVER
        return Phase.AUCTION if self.current.is_bidding else Phase.PLAY

    @property
    def turn(self) -> Seat | None:
        return None if self.sheet.is_over else self.current.turn

    @property
    def tricks_left(self) -> int:
        """The unfinished tricks, the one in progress included."""
        return HAND_SIZE - len(self.board.played) // TRICK_SIZE

    @property
    def may_end_now(self) -> bool:
        """Whether the next call or card can be the deal's last."""
        return self.auction.calls == (Call.PASS,) * 3 or len(self.board.played) == len(PACK) - 1

    @property
    def awaits_comparison(self) -> bool:
        """Whether a duplicate board has just ended, and must be :meth:`compared` to be scored."""
        return self.current.turn is None and len(self.sheet.results) < len(self.boards)

    def require(self, phase: Phase, action: str, error: type[Exception] = StateError) -> None:
        """Refuse an action that belongs to another phase."""
        if self.phase is not phase:
            raise error(f"cannot {action}: {_STANDING[self.phase]}")

    def dealt(self, deal: Deal) -> Match:
        self.require(Phase.DEAL_OVER, "deal")
        if len(self.boards) >= MAX_DEALS:
            raise StateError(f"a match has at most {MAX_DEALS:,} deals; abandon this one")
        return self.begun(self.sheet, deal, self.boards)

    def with_next_board(self) -> Match:
        self.require(Phase.DEAL_OVER, "deal")
        start = self.schedule[len(self.boards)].start
        return attrs.evolve(self, current=DealState.of(start), boards=(*self.boards, start))

    def compared(self, others: tuple[OtherResult, ...]) -> Match:
        sheet, board, scheduled = self.sheet, self.board, self.scheduled_now
        assert isinstance(sheet, Duplicate)
        assert scheduled is not None
        recorded = bool(scheduled.results)
        sheet = sheet.after(board.contract, board.declarer_tricks, others=others, recorded=recorded)
        return attrs.evolve(self, sheet=sheet)

    def after_calls(self, *calls: Call) -> Match:
        self.require(Phase.AUCTION, "call", IllegalCallError)
        return self._with(reduce(DealState.after, calls, self.current))

    def after_cards(self, *cards: Card) -> Match:
        self.require(Phase.PLAY, "play a card", IllegalCardError)
        return self._with(reduce(DealState.after, cards, self.current))

    def after_claim(self, tricks: int) -> Match:
        self.require(Phase.PLAY, "claim")
        return self._with(self.current.after_claim(tricks))

    def with_rest_to(self, side: Side, *, but: int = 0) -> Match:
        self.require(Phase.PLAY, "claim")
        return self._with(self.current.with_rest_to(side, but=but))

    def without_last_call(self) -> Match:
        return self._with(self.current.without_last_call())

    def gone_back(self, earlier: Board) -> Match:
        return self._with(DealState.of(earlier))

    def abandoned(self) -> Match:
        return attrs.evolve(self, sheet=self.sheet.abandon())

    def _with(self, current: DealState) -> Match:
        sheet, board = self.sheet, current.board(self.board.number)
        if current.turn is None and not self.schedule:
            sheet = _scored(sheet, board)
        return Match(sheet, current, (*self.boards[:-1], board), self.schedule)


def _scored(sheet: Sheet, board: Board) -> Sheet:
    if board.contract is None or board.deal is None:
        return sheet.after(None)
    honours = Honours.of(board.deal, board.contract.strain)
    return sheet.after(board.contract, board.declarer_tricks, honours=honours)


def _marking(board: Board) -> Marking:
    assert board.number is not None
    assert board.dealer is not None
    assert board.vulnerable is not None
    return Marking(board.number, board.dealer, board.vulnerable)


def actions_in(board: Board) -> int:
    """How many calls and cards the board has seen."""
    return len(board.played) + (0 if board.auction is None else len(board.auction.calls))


_STANDING = {
    Phase.AUCTION: "the auction is still going on",
    Phase.PLAY: "the auction is over and the cards are being played",
    Phase.DEAL_OVER: "the deal is over, and the next has not been dealt",
    Phase.MATCH_OVER: "the match is over",
}
