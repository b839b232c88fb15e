"""The values and laws of bridge."""

from pybridgecore.game.auction import Auction
from pybridgecore.game.board import Board
from pybridgecore.game.calls import Call
from pybridgecore.game.cards import Card, Rank, Strain, Suit
from pybridgecore.game.contract import Contract
from pybridgecore.game.deal import Deal
from pybridgecore.game.hand import Hand
from pybridgecore.game.notes import Note
from pybridgecore.game.play import Trick
from pybridgecore.game.position import Position
from pybridgecore.game.seats import Seat, Side, Vulnerability

__all__ = [
    "Auction",
    "Board",
    "Call",
    "Card",
    "Contract",
    "Deal",
    "Hand",
    "Note",
    "Position",
    "Rank",
    "Seat",
    "Side",
    "Strain",
    "Suit",
    "Trick",
    "Vulnerability",
]
