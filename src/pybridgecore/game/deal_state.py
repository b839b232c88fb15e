"""One deal as it goes on, from the first call to the last card."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from pybridgecore.errors import IllegalCallError, IllegalCardError, StateError
from pybridgecore.game.auction import Auction, lawful_auction
from pybridgecore.game.board import Board, conditions_of, play_of
from pybridgecore.game.calls import FIRST_BID, Call
from pybridgecore.game.cards import Card
from pybridgecore.game.contract import Contract
from pybridgecore.game.deal import Deal
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.play import Play
from pybridgecore.game.seats import Seat, Side, Vulnerability

# By the indexes of the calls back to the last bid, which alone matter: under a thousand cases.
_LEGAL_CALLS: dict[tuple[int, ...], tuple[Call, ...]] = {}
# It takes half the time of a named tuple's own constructor.
_new = tuple.__new__


class DealState(NamedTuple):
    """A deal in progress, moved on by the laws alone. Each action gives a new state.

    It holds hidden cards, so a player is given a view of it. Unlike a board, it takes the next
    action without going over the earlier ones.
    """

    deal: Deal | None
    vulnerable: Vulnerability
    auction: Auction
    turn: Seat | None
    """Whose call or card comes next; None once the deal is over."""
    contract: Contract | None = None
    play: Play | None = None
    """Present with the contract. States share it, so it is only for reading."""
    claimed: int | None = None

    @classmethod
    def dealt(cls, deal: Deal, dealer: Seat, vulnerable: Vulnerability) -> DealState:
        """The state before the first call."""
        return cls(deal, vulnerable, lawful_auction((), dealer), dealer)

    @classmethod
    def of(cls, board: Board) -> DealState:
        """Where a board stands."""
        dealer, vulnerable = conditions_of(board)
        auction, play = board.auction or Auction(dealer=dealer), play_of(board)
        ended = board.passed_out or board.claimed is not None
        turn = None if ended else (play or auction).turn
        return cls(board.deal, vulnerable, auction, turn, board.contract, play, board.claimed)

    @property
    def is_bidding(self) -> bool:
        """Whether a call comes next."""
        return self.contract is None and self.turn is not None

    @property
    def chooser(self) -> Seat | None:
        """Who chooses the next call or card: declarer, when dummy is to play."""
        contract = self.contract
        return contract.declarer if contract and self.turn is contract.dummy else self.turn

    @property
    def legal_calls(self) -> tuple[Call, ...]:
        """The auction's, looked up, since a match asks before every call."""
        recent: tuple[int, ...] = ()
        for call in reversed(self.auction.calls):
            recent += (call.index,)
            if call.index >= FIRST_BID:
                break
        if recent not in _LEGAL_CALLS:
            _LEGAL_CALLS[recent] = self.auction.legal_calls
        return _LEGAL_CALLS[recent]

    @property
    def played(self) -> tuple[Card, ...]:
        """The cards so far, in order of play."""
        return () if self.play is None else tuple(self.play.cards)

    @property
    def declarer_tricks(self) -> int | None:
        """Declarer's total tricks; None until the play is over, and after a pass-out."""
        if self.turn is not None or self.contract is None or self.play is None:
            return None
        return self.play.won(self.contract.declarer.side) if self.claimed is None else self.claimed

    def after(self, action: Call | Card) -> DealState:
        """The state after a call or a card, which is refused if it is unlawful."""
        return self._after_call(action) if isinstance(action, Call) else self._after_card(action)

    def after_legal(self, calls: Iterable[Call]) -> DealState:
        """The state after calls that are known to be lawful, and are not checked again."""
        auction = self.auction
        return self._with(lawful_auction((*auction.calls, *calls), auction.dealer))

    def after_claim(self, tricks: int) -> DealState:
        """The play ended early, with ``tricks`` in all to declarer."""
        self._playing("claim", StateError)
        # A board refuses a total that the play so far rules out.
        return self.of(self._replace(claimed=tricks).board())

    def with_rest_to(self, side: Side, *, but: int = 0) -> DealState:
        """The play ended early, with one side taking the unfinished tricks, ``but`` some."""
        contract, play = self._playing("claim", StateError)
        other = play.won(side.opponents) + but
        return self.after_claim(HAND_SIZE - other if side is contract.declarer.side else other)

    def without_last_call(self) -> DealState:
        """The state before the latest call."""
        auction = Auction(self.auction.calls[:-1], dealer=self.auction.dealer)
        return DealState(self.deal, self.vulnerable, auction, auction.turn)

    def board(self, number: int | None = None) -> Board:
        """The record of the deal so far."""
        return Board(
            number=number,
            vulnerable=self.vulnerable,
            deal=self.deal,
            auction=self.auction,
            contract=self.contract,
            passed_out=self.turn is None and self.contract is None,
            played=self.played,
            claimed=self.claimed,
        )

    def _after_call(self, call: Call) -> DealState:
        if not self.is_bidding:
            raise IllegalCallError(f"the auction is over, so {call} cannot follow")
        return self._with(self.auction.after(call))

    def _with(self, auction: Auction) -> DealState:
        turn = auction.turn
        if turn is not None or (contract := auction.contract) is None:
            return _new(DealState, (self.deal, self.vulnerable, auction, turn, None, None, None))
        play = Play(self.deal, contract.strain, contract.leader)
        return DealState(self.deal, self.vulnerable, auction, play.turn, contract, play)

    def _after_card(self, card: Card) -> DealState:
        contract, before = self._playing("play a card", IllegalCardError)
        play = before.copy()
        play.add(card)
        return DealState(self.deal, self.vulnerable, self.auction, play.turn, contract, play)

    def _playing(self, action: str, error: type[Exception]) -> tuple[Contract, Play]:
        if self.turn is None:
            raise error(f"cannot {action}: the deal is over")
        if self.contract is None or self.play is None:
            raise error(f"cannot {action}: the auction is still going on")
        return self.contract, self.play
