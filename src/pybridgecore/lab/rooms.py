"""One table of computer players."""

from __future__ import annotations

import logging
from typing import NamedTuple, cast

from pybridgecore.bidding import System, bid_deal
from pybridgecore.errors import InputError
from pybridgecore.game import (
    Auction,
    Board,
    Call,
    Card,
    Contract,
    Deal,
    Hand,
    Note,
    Seat,
    Side,
    Vulnerability,
)
from pybridgecore.game.arguments import quoted
from pybridgecore.game.cards import cards_in
from pybridgecore.game.deal import all_hands
from pybridgecore.game.play import Play
from pybridgecore.lab.entrants import Contender, player_of
from pybridgecore.players import Computer, Player, View, ask

_LONGEST_CAUSE = 300

_log = logging.getLogger("pybridgecore")


class Slip(NamedTuple):
    """A decision that a player failed to make."""

    side: Side
    cards_played: int
    cause: str


class Sitting:
    """A deal, with a player for North-South and one for East-West."""

    def __init__(
        self,
        deal: Deal,
        vulnerable: Vulnerability,
        players: tuple[Player, Player],
        systems: tuple[System, System],
    ) -> None:
        self.slips: list[Slip] = []
        self._deal = deal
        self._vulnerable = vulnerable
        self._players = players
        self._systems = systems

    def bid(self, dealer: Seat) -> Auction:
        """The whole auction."""
        if all(type(player) is Computer and player.level != "easy" for player in self._players):
            # These bid by the table and nothing else, which is far quicker without views.
            systems = dict(zip(Side, self._systems, strict=True))
            return bid_deal(self._deal, dealer=dealer, vulnerable=self._vulnerable, system=systems)
        auction, hands = Auction(dealer=dealer), all_hands(self._deal)
        while (seat := auction.turn) is not None:
            view = View(
                seat=seat,
                hand=hands[seat.index],
                dummy=None,
                vulnerable=self._vulnerable,
                auction=auction,
                contract=None,
                played=(),
                turn=seat,
                legal_calls=auction.legal_calls,
                legal_cards=(),
                score=None,
                systems=self._systems,
            )
            auction = auction.after(cast("Call", self._ask(view)))
        return auction

    def play(self, auction: Auction, contract: Contract) -> Play:
        """All thirteen tricks."""
        play = Play(self._deal, contract.strain, contract.leader)
        dummy = contract.dummy
        while (turn := play.turn) is not None:
            seat = contract.declarer if turn is dummy else turn
            view = View(
                seat=seat,
                hand=Hand.from_bits(play.held[seat]),
                dummy=Hand.from_bits(play.held[dummy]) if play.cards else None,
                vulnerable=self._vulnerable,
                auction=auction,
                contract=contract,
                played=tuple(play.cards),
                turn=turn,
                legal_calls=(),
                legal_cards=cards_in(play.legal),
                score=None,
                systems=self._systems,
            )
            play.add(cast("Card", self._ask(view)))
        return play

    def _ask(self, view: View) -> Call | Card:
        side = view.seat.side
        choice, failure = ask(self._players[side.index], view)
        if failure is not None:
            cause = f"{view.seat.full_name}'s {'call' if view.legal_calls else 'card'}: {failure}"
            self.slips.append(Slip(side, len(view.played), cause[:_LONGEST_CAUSE]))
        return choice


def play_out(board: Board, *, declarer: Contender, defenders: Contender) -> Board:
    """The board with its auction kept and all its cards played afresh.

    The players are given as to :func:`match`; a level's name always gets the same seed. The tags,
    and the notes that are not on calls, belong to the old play and are left out. If a player
    fails, the card is Standard's and carries a note, and a warning is logged.
    """
    if not isinstance(board, Board):
        raise InputError(f"play_out takes a Board, not {quoted(board)}")
    if board.deal is None or not board.deal.is_complete:
        raise InputError("a board can be played out only if all 52 cards are known")
    if board.contract is None and not board.passed_out:
        raise InputError("a board can be played out only if it has a contract")
    one, other = player_of(declarer), player_of(defenders)
    played, notes = [], [note for note in board.notes if note.call is not None]
    if board.contract is not None:
        players = (one, other) if board.contract.declarer.side is Side.NS else (other, one)
        vulnerable = board.vulnerable or Vulnerability.NONE
        sitting = Sitting(board.deal, vulnerable, players, systems_of(players))
        auction = board.auction or Auction(dealer=board.dealer or Seat.NORTH)
        played = sitting.play(auction, board.contract).cards
        for slip in sitting.slips:
            notes.append(Note(f"Standard chose {slip.cause}", card=slip.cards_played))
        if sitting.slips:
            _log.warning(
                "Failed decisions in the play: %d. The first was %r",
                len(sitting.slips),
                sitting.slips[0].cause,
            )
    return Board(
        number=board.number,
        dealer=board.dealer,
        vulnerable=board.vulnerable,
        deal=board.deal,
        auction=board.auction,
        contract=board.contract,
        passed_out=board.passed_out,
        played=played,
        notes=notes,
    )


def systems_of(players: tuple[Player, Player]) -> tuple[System, System]:
    """The players' systems, which they may have given by name or path."""
    return System.load(players[0].system), System.load(players[1].system)
