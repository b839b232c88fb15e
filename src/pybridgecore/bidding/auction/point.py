"""A point in an auction, seen by the player whose turn it is. It knows nobody's cards."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pybridgecore.bidding.auction.meaning import Meaning, Silence
from pybridgecore.bidding.auction.menus import Menu
from pybridgecore.bidding.auction.options import Option
from pybridgecore.bidding.auction.places import Route, routes_after
from pybridgecore.bidding.auction.rulebook import Rulebook
from pybridgecore.bidding.auction.turn import Turn, contract_bits
from pybridgecore.bidding.files.schema import Status
from pybridgecore.bidding.forgetting import forgettable
from pybridgecore.bidding.handsets.terms import HandKey
from pybridgecore.bidding.language import signature as plain
from pybridgecore.bidding.language.calls import (
    DOUBLE,
    FIRST_BID,
    LAST_BID,
    PASS,
    REDOUBLE,
    SLAM_LEVEL,
    is_game,
    level_of,
)
from pybridgecore.bidding.language.notation import room_number
from pybridgecore.game.calls import NO_CALL
from pybridgecore.kernels.records import lazy

# Each takes a few kB. The common ones are used often enough never to be dropped.
_POINTS_KEPT = 3000
# Passes are read on demand, from the calls before them. In a long auction they are read as it
# goes, so that the demand cannot recurse without limit.
_LAZY_CALLS = 20


class Pair(NamedTuple):
    """One side of the table."""

    rulebook: Rulebook
    vulnerable: bool
    #: The patterns of its places that the auction fits so far.
    routes: Sequence[Route]

    def after(self, call: int) -> Pair:
        """The same pair, a call further into the auction."""
        return Pair(self.rulebook, self.vulnerable, routes_after(self.routes, call))


class Point(Turn):
    """The calls so far, with what each meant under its own side's system."""

    we: Pair
    they: Pair
    me: Meaning
    partner: Meaning
    lho: Meaning
    rho: Meaning
    #: How many passes came before the opening bid, or have so far.
    first_passes: int
    #: Whichever of X and XX is legal, or else a pass.
    double: int
    over: bool

    def __init__(
        self,
        pairs: tuple[Pair, Pair],
        seats: tuple[Meaning, Meaning, Meaning, Meaning],
        contract: tuple[int, bool, int],
        turns: tuple[int, int],
    ) -> None:
        """``turns`` counts the passes before the opening bid, and the calls from it on."""
        self.we, self.they = pairs
        self.me, self.partner, self.lho, self.rho = me, partner, lho, rho = seats
        self.last_bid, self.ours, self.doubling = contract
        self.first_passes, self.length = turns
        self.rulebook, self.game = self.we.rulebook, is_game(self.last_bid)
        self.double = self._double()
        self.room = room_number(self.last_bid, self.double, rho.call > PASS)
        self.forced = rho.passed and partner.forcing
        self.committed = me.game_force or partner.game_force
        self.balancing = partner.passed and rho.passed and lho.call != NO_CALL
        self.over = rho.passed and partner.passed and lho.passed and me.call != NO_CALL
        self.routes, self.followed = self.we.routes, partner.labelled
        self._know(self._auction_bits(), seats)

    def _double(self) -> int:
        if self.ours:
            return REDOUBLE if self.doubling == DOUBLE else PASS
        return DOUBLE if self.last_bid and not self.doubling else PASS

    def _auction_bits(self) -> int:
        return (
            contract_bits(self.last_bid, self.ours, self.doubling)
            | plain.WE_VULNERABLE.holding(self.we.vulnerable)
            | plain.THEY_VULNERABLE.holding(self.they.vulnerable)
            | plain.POSITION.holding((self.first_passes + self.length) % 4 + 1)
            | plain.OPENING_SEAT.holding(self.first_passes % 4 + 1)
            | plain.AGREED.holding(self.partner.agreed)
            | plain.CONTESTED.holding(self.lho.actions + self.rho.actions > 0)
            | plain.BALANCING.holding(self.balancing)
            | plain.FORCED.holding(self.forced)
            | plain.GAME_FORCED.holding(self.committed and not (self.ours and self.game))
        )

    @forgettable
    @lru_cache(maxsize=_POINTS_KEPT)  # noqa: B019 - the cache is what owns points
    def after(self, call: int) -> Point:
        """The next player's point after a call, which must be legal."""
        made = self.meaning_of(call)
        if self.length > _LAZY_CALLS:
            made.shown  # noqa: B018
        if call >= FIRST_BID:
            contract = call, False, PASS
        else:
            contract = self.last_bid, self.last_bid > PASS and not self.ours, call or self.doubling
        seats = self.lho, self.rho, self.partner, made
        if call == PASS and not self.length:
            return Point((self.they, self.we), seats, contract, (self.first_passes + 1, 0))
        pairs = self.they.after(call), self.we.after(call)
        return Point(pairs, seats, contract, (self.first_passes, self.length + 1))

    def meaning_of(self, call: int) -> Meaning:
        """What a legal call would mean. Unlike the next point, it is not remembered."""
        return Meaning(self, self.menu, call, self.me, self.partner)

    @lazy
    def menu(self) -> Menu:
        """The rules that the computer tries here."""
        return Menu(self)

    @property
    def level(self) -> int:
        """The level of the last bid."""
        return level_of(self.last_bid)

    @property
    def calls(self) -> tuple[int, ...]:
        """The calls from the opening bid on."""
        seats, calls = [self.rho, self.partner, self.lho, self.me], list[int]()
        for back in range(self.length):
            calls.append(seats[back % 4].call)
            seats[back % 4] = seats[back % 4].previous
        return tuple(reversed(calls))

    def choose(self, hand: HandKey) -> Option:
        """The first rule that the hand meets."""
        return self.menu.choose(hand)

    def choose_without_slam(self, hand: HandKey) -> Option:
        """The first rule that the hand meets, among those that start no slam."""
        invited = self.partner.status is Status.INVITATIONAL
        must_bid = self.bars(PASS, hand)
        urged = invited or (must_bid and self.level >= SLAM_LEVEL - 1)
        for offer in self.menu.offers:
            starts_slam = offer.option.rule.slam or (
                level_of(offer.call) >= SLAM_LEVEL and not urged
            )
            if not starts_slam and offer.hand.holds(hand, self):
                return offer.option
        return self.choose(hand) if must_bid else self.rulebook.no_rule.option

    def bars(self, call: int, hand: HandKey) -> bool:
        """Whether a player who leaves the table must still not make this call on this hand."""
        if call == PASS and self.forced:
            return True
        for bar in self.menu.bars:
            if bar.call == call and bar.hand.holds(hand, self):
                return True
        return False

    def legal_calls(self) -> list[int]:
        """Every call that can be made here."""
        bids = range(max(self.last_bid + 1, FIRST_BID), LAST_BID + 1)
        return [] if self.over else [*dict.fromkeys((PASS, self.double)), *bids]


@forgettable
@lru_cache(maxsize=64)
def first_point(rulebooks: tuple[Rulebook, Rulebook], vulnerable: tuple[bool, bool]) -> Point:
    """The dealer's point. The pairs give the dealer's side first."""
    dealers, others = rulebooks
    we = Pair(dealers, vulnerable[0], dealers.places.routes)
    they = Pair(others, vulnerable[1], others.places.routes)
    nobody: Meaning = Silence()
    return Point((we, they), (nobody, nobody, nobody, nobody), (PASS, False, PASS), (0, 0))
