"""The facts of a player's turn that follow from the calls before it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from pybridgecore.bidding.auction.blocks import Block
from pybridgecore.bidding.auction.options import Option
from pybridgecore.bidding.auction.places import Route
from pybridgecore.bidding.auction.rulebook import Rulebook
from pybridgecore.bidding.files.schema import Status
from pybridgecore.bidding.language import signature as plain
from pybridgecore.bidding.language.calls import (
    FIRST_BID,
    LAST_BID,
    PASS,
    REDOUBLE,
    cheapest_level,
    is_game,
    level_of,
    strain_of,
)
from pybridgecore.bidding.language.facts import AuctionFacts
from pybridgecore.kernels.records import lazy


class Turn(AuctionFacts):
    """A point in an auction, as far as the rules in force depend on it. `Point` fills it in."""

    rulebook: Rulebook
    #: What leads to places: the patterns that the auction fits, and partner's last rules.
    routes: Sequence[Route]
    followed: Sequence[Option]
    #: How many calls there have been, from the opening bid on.
    length: int
    #: The last bid or a pass, whether this side made it, and any double or redouble of it.
    last_bid: int
    ours: bool
    doubling: int
    #: Whether the last bid is game or more.
    game: bool
    #: Which calls can be made, as a `room_number`.
    room: int
    #: Whether partner's call is forcing and the opponent has not released this player.
    forced: bool
    #: Whether either partner has forced to game.
    committed: bool
    #: Whether a pass would end the auction.
    balancing: bool

    @lazy
    def candidates(self) -> Sequence[Block]:
        """In order, the places that may apply. Each one's ``when`` has still to be tested."""
        return self.rulebook.places.candidates(self, self.routes, self.followed)

    @lazy
    def explaining(self) -> Sequence[Block]:
        """The places that apply, and have rules that explain a call but never choose it."""
        blocks = list[Block]()
        for block in self.candidates:
            if block.explains and block.when.true_at(self):
                blocks.append(block)
        return blocks

    def would_force(self, call: int, status: Status) -> bool:
        """Whether a call with this status would oblige partner to bid."""
        if call == LAST_BID or self.last_bid == LAST_BID or (call == PASS and self.balancing):
            return False
        if status is Status.FORCING:
            return True
        if call < FIRST_BID:
            return status is Status.GAME_FORCING and not self.game
        return (self.committed or status is Status.GAME_FORCING) and not is_game(call)


@lru_cache(maxsize=256)
def contract_bits(last_bid: int, ours: bool, doubling: int) -> int:
    """What a signature holds of the contract so far."""
    bits = plain.LEVEL.holding(level_of(last_bid)) | plain.GAME.holding(is_game(last_bid))
    if last_bid:
        bits |= plain.STRAIN.holding(1 << strain_of(last_bid))
        bits |= plain.OURS.holding(ours) | plain.THEIRS.holding(not ours)
    bits |= plain.DOUBLED.holding(doubling != PASS) | plain.REDOUBLED.holding(doubling == REDOUBLE)
    for strain in range(len(plain.CHEAPEST)):
        bits |= plain.CHEAPEST[strain].holding(cheapest_level(last_bid, strain) - 1)
    return bits
