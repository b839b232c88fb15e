"""The deals of a match and its score, moved on by the laws alone."""

from __future__ import annotations

import attrs

from pybridgecore.errors import IllegalCallError, IllegalCardError, StateError
from pybridgecore.game import Auction, Board, Call, Card, Deal, Seat, Side
from pybridgecore.game.board import play_of
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.scoring import Chicago, Honours, Rubber, Sheet
from pybridgecore.table.records import Phase

SHEETS: dict[str, type[Sheet]] = {"RUBBER": Rubber, "CHICAGO": Chicago}

# Players who only pass or go down would otherwise never finish.
MAX_DEALS = 1000


@attrs.frozen
class Match:
    """A score sheet and every board dealt for it. The last board is the current one."""

    sheet: Sheet
    boards: tuple[Board, ...] = ()

    @property
    def board(self) -> Board:
        return self.boards[-1]

    @property
    def auction(self) -> Auction:
        assert self.board.auction is not None
        return self.board.auction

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
        if len(self.sheet.results) == len(self.boards):
            return Phase.DEAL_OVER
        return Phase.PLAY if self.auction.is_over else Phase.AUCTION

    @property
    def turn(self) -> Seat | None:
        if self.phase not in (Phase.AUCTION, Phase.PLAY):
            return None
        play = play_of(self.board)
        return self.auction.turn if play is None else play.turn

    def require(self, phase: Phase, action: str, error: type[Exception] = StateError) -> None:
        """Refuse an action that belongs to another phase."""
        if self.phase is not phase:
            raise error(f"cannot {action}: {_STANDING[self.phase]}")

    def dealt(self, deal: Deal) -> Match:
        self.require(Phase.DEAL_OVER, "deal")
        if len(self.boards) >= MAX_DEALS:
            raise StateError(f"a match has at most {MAX_DEALS:,} deals; abandon this one")
        board = Board(
            number=len(self.boards) + 1,
            vulnerable=self.sheet.vulnerable,
            deal=deal,
            auction=Auction(dealer=self.sheet.dealer),
        )
        return Match(self.sheet, (*self.boards, board))

    def after_calls(self, *calls: Call) -> Match:
        self.require(Phase.AUCTION, "call", IllegalCallError)
        auction = self.auction
        for call in calls:
            auction = auction.after(call)
        return self._with(attrs.evolve(self.board, auction=auction))

    def after_cards(self, *cards: Card) -> Match:
        self.require(Phase.PLAY, "play a card", IllegalCardError)
        return self._with(attrs.evolve(self.board, played=self.board.played + cards))

    def after_claim(self, tricks: int) -> Match:
        """The deal ended early with ``tricks`` in all to declarer."""
        self.require(Phase.PLAY, "claim")
        return self._with(attrs.evolve(self.board, claimed=tricks))

    def with_rest_to(self, side: Side, *, but: int = 0) -> Match:
        """The deal ended early, with one side taking the unfinished tricks, ``but`` some."""
        play, contract = play_of(self.board), self.board.contract
        assert play is not None
        assert contract is not None
        other = play.won(side.opponents) + but
        return self.after_claim(HAND_SIZE - other if side is contract.declarer.side else other)

    def without_last_call(self) -> Match:
        auction = Auction(self.auction.calls[:-1], dealer=self.auction.dealer)
        return self._with(attrs.evolve(self.board, auction=auction, contract=None))

    def abandoned(self) -> Match:
        return Match(self.sheet.abandon(), self.boards)

    def _with(self, board: Board) -> Match:
        sheet = self.sheet
        if board.passed_out:
            sheet = sheet.after(None)
        elif board.contract and board.deal and board.declarer_tricks is not None:
            honours = Honours.of(board.deal, board.contract.strain)
            sheet = sheet.after(board.contract, board.declarer_tricks, honours=honours)
        return Match(sheet, (*self.boards[:-1], board))


def actions_in(board: Board) -> int:
    """How many calls and cards the board has seen."""
    return len(board.played) + (0 if board.auction is None else len(board.auction.calls))


_STANDING = {
    Phase.AUCTION: "the auction is still going on",
    Phase.PLAY: "the auction is over and the cards are being played",
    Phase.DEAL_OVER: "the deal is over, and the next has not been dealt",
    Phase.MATCH_OVER: "the match is over",
}
