"""What really happened, with all four hands on view. Nothing here bears on a cost."""

from collections.abc import Iterable
from functools import cached_property

from pybridgecore.analysis import ReviewedCard, contract_tricks, review_play
from pybridgecore.bidding import Context, key_of
from pybridgecore.bidding.bidder import bid_out
from pybridgecore.errors import StateError
from pybridgecore.game import Auction, Board, Call, Contract, Seat, Strain
from pybridgecore.game.calls import CALLS
from pybridgecore.game.deal import all_hands
from pybridgecore.players import fallbacks
from pybridgecore.players.view import View, valuation_of


class Hindsight:
    """Double-dummy answers about a board. Each is None where the board does not tell."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._deal = board.deal if board.deal is not None and board.deal.is_complete else None
        self._tricks: dict[tuple[Strain, Seat], int] = {}

    def card(self, index: int) -> ReviewedCard | None:
        """What a card gave away."""
        return self._cards[index] if self._cards else None

    def calls(
        self, view: View, call: Call, rivals: Iterable[Call], *, blamed: bool
    ) -> dict[Call, float] | None:
        """What each rival of a call gains over the contract reached, if the system bids on.

        A call that is not ``blamed`` does not answer for a contract that it would not have led to.
        """
        board = self._board
        if self._deal is None or (board.contract is None and not board.passed_out):
            return None
        rivals = list(rivals)
        if not rivals:
            return {}
        reached = board.contract if blamed else self._outcome(view, call)
        if reached != board.contract:
            return {}
        try:
            points, swing = self._points(view, reached), valuation_of(view).swing
            return {
                rival: swing(self._points(view, self._outcome(view, rival)) - points)
                for rival in rivals
            }
        except StateError as failure:
            self._give_up(failure)
            return None

    @cached_property
    def _cards(self) -> tuple[ReviewedCard, ...]:
        try:
            return () if self._deal is None else review_play(self._board)
        except StateError as failure:
            self._give_up(failure)
            return ()

    def _outcome(self, view: View, call: Call) -> Contract | None:
        """The contract if the seat makes a call, and all four hands then follow the system."""
        assert self._deal is not None
        auction, first = view.auction.after(call), view.seat.lho.index
        keys = [key_of(hand) for hand in all_hands(self._deal)]
        at = Context(auction, view.vulnerable, view.systems).point
        rest = [CALLS[option.call] for option in bid_out(at, keys[first:] + keys[:first])]
        return Auction([*auction.calls, *rest], dealer=auction.dealer).contract

    def _points(self, view: View, contract: Contract | None) -> int:
        """What a contract scores for the view's side."""
        if contract is None:
            return 0
        assert self._deal is not None
        key = contract.strain, contract.declarer
        if key not in self._tricks:
            self._tricks[key] = contract_tricks(self._deal, contract)
        points = valuation_of(view).points(contract, self._tricks[key])
        return points if contract.declarer.side is view.seat.side else -points

    def _give_up(self, failure: StateError) -> None:
        fallbacks.log.warning("Solving failed, so the review has no hindsight: %r", failure)
        self._deal = None
