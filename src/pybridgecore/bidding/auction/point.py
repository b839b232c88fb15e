"""A point in an auction, seen by the player whose turn it is. It knows nobody's cards."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache

from pybridgecore.bidding.auction.meaning import Meaning, Silence
from pybridgecore.bidding.auction.menus import Menu
from pybridgecore.bidding.auction.options import Offer, Option
from pybridgecore.bidding.auction.rulebook import Rulebook
from pybridgecore.bidding.files.schema import Status
from pybridgecore.bidding.handsets.cells import screen_position
from pybridgecore.bidding.handsets.terms import HandKey
from pybridgecore.bidding.language import signature as plain
from pybridgecore.bidding.language.calls import (
    DOUBLE,
    FIRST_BID,
    LAST_BID,
    PASS,
    REDOUBLE,
    SLAM_LEVEL,
    cheapest_level,
    is_game,
    level_of,
    strain_of,
)
from pybridgecore.bidding.lazy import lazy

# Each takes a few kB. The common ones are used often enough never to be dropped.
_POINTS_KEPT = 6000
# Passes are read on demand, from the calls before them. In a long auction they are read as it
# goes, so that the demand cannot recurse without limit.
_LAZY_CALLS = 20


class Point:
    """The calls so far, with what each meant under its own side's system."""

    def __init__(
        self,
        rulebooks: tuple[Rulebook, Rulebook],
        vulnerable: tuple[bool, bool],
        seats: tuple[Meaning, Meaning, Meaning, Meaning],
        calls: tuple[int, ...] = (),
        contract: tuple[int, bool, int] = (PASS, False, PASS),
        positions: tuple[int, int] = (1, 1),
    ) -> None:
        """Pairs give this side first.

        ``contract`` is the last bid, whether this side made it, and any double or redouble of it.
        ``positions`` are the turns in the first round of this player and of the opener.
        """
        self.rulebook, self.their_rulebook = rulebooks
        self.vulnerable, self.calls, self.positions = vulnerable, calls, positions
        self.seats = me, partner, lho, rho = self.me, self.partner, self.lho, self.rho = seats
        self.last_bid, self.ours, self.doubling = contract
        self.level, self.game, double, bits = _contract_facts(*contract)
        self.over = rho.passed and partner.passed and lho.passed and me.call >= PASS
        self.room = self.last_bid, double, rho.call > PASS
        self.forced = rho.passed and partner.forcing
        self.committed = me.game_force or partner.game_force
        #: Whether a pass would end the auction.
        self.balancing = partner.passed and rho.passed and lho.call >= PASS
        self.followed: Sequence[Option] = partner.labelled
        self.memory: dict[int, float] = {}
        bits |= _other_facts(
            vulnerable,
            positions,
            partner.agreed,
            lho.actions + rho.actions > 0,
            self.balancing,
            self.forced,
            self.committed and not (self.ours and self.game),
        )
        self.signature = (
            bits
            | me.bits[0]
            | partner.bits[0] << plain.PARTNER
            | lho.bits[1] << plain.LHO
            | rho.bits[1] << plain.RHO
        )

    @lru_cache(maxsize=_POINTS_KEPT)  # noqa: B019 - the cache is what owns points
    def after(self, call: int) -> Point:
        """The next player's point after a call, which must be legal."""
        made = Meaning(self, call, self.me, self.partner)
        if len(self.calls) > _LAZY_CALLS:
            made.shown  # noqa: B018
        if call >= FIRST_BID:
            contract = call, False, PASS
        else:
            contract = self.last_bid, bool(self.last_bid) and not self.ours, call or self.doubling
        calls = (*self.calls, call) if call or self.calls else ()
        position = self.positions[0] % 4 + 1
        return Point(
            (self.their_rulebook, self.rulebook),
            self.vulnerable[::-1],
            (self.lho, self.rho, self.partner, made),
            calls,
            contract,
            (position, self.positions[1] if calls else position),
        )

    @lazy
    def menu(self) -> Menu:
        """The rules that the computer tries here."""
        return self.rulebook.menu(self)

    @property
    def offers(self) -> Sequence[Offer]:
        """Those rules, in order."""
        return self.menu.offers

    def choose(self, hand: HandKey) -> Option:
        """The first rule that the hand meets."""
        byte, bit = screen_position(hand[0], hand[1])
        menu = self.menu
        for screen, offer in zip(menu.screens, menu.offers):  # noqa: B905 - strict is slower
            if screen[byte] & bit and offer[1].holds(hand, self):
                break
        return offer[0]

    def choose_without_slam(self, hand: HandKey) -> Option:
        """The first rule that the hand meets, among those that start no slam."""
        invited = self.partner.status is Status.INVITATIONAL
        must_bid = self.bars(PASS, hand)
        urged = invited or (must_bid and self.level >= SLAM_LEVEL - 1)
        for option, asked in self.offers:
            starts_slam = option.rule.slam or (level_of(option.call) >= SLAM_LEVEL and not urged)
            if not starts_slam and asked.holds(hand, self):
                return option
        return self.choose(hand) if must_bid else self.rulebook.no_rule

    def bars(self, call: int, hand: HandKey) -> bool:
        """Whether a player who leaves the table must still not make this call on this hand."""
        if call == PASS and self.forced:
            return True
        return any(hands.holds(hand, self) for hands in self.rulebook.barred_hands(self, call))

    def legal_calls(self) -> list[int]:
        """Every call that can be made here."""
        last_bid, double, _ = self.room
        bids = range(max(last_bid + 1, FIRST_BID), LAST_BID + 1)
        return [] if self.over else [*dict.fromkeys((PASS, double)), *bids]

    def would_force(self, call: int, status: Status) -> bool:
        """Whether a call with this status would oblige partner to bid."""
        if call == LAST_BID or self.last_bid == LAST_BID or (call == PASS and self.balancing):
            return False
        if status is Status.FORCING:
            return True
        if call < FIRST_BID:
            return status is Status.GAME_FORCING and not self.game
        return (self.committed or status is Status.GAME_FORCING) and not is_game(call)


@cache
def _contract_facts(last_bid: int, ours: bool, doubling: int) -> tuple[int, bool, int, int]:
    """The level, whether it is game, whichever of X and XX is legal, and the signature's bits."""
    theirs, game = bool(last_bid) and not ours, is_game(last_bid)
    double = (
        DOUBLE if theirs and not doubling else REDOUBLE if ours and doubling == DOUBLE else PASS
    )
    values = {
        plain.LEVEL: level_of(last_bid),
        plain.STRAIN: 1 << strain_of(last_bid) if last_bid else 0,
        plain.GAME: game,
        plain.OURS: ours,
        plain.THEIRS: theirs,
        plain.DOUBLED: doubling != PASS,
        plain.REDOUBLED: doubling == REDOUBLE,
        **{field: cheapest_level(last_bid, at) - 1 for at, field in enumerate(plain.CHEAPEST)},
    }
    return level_of(last_bid), game, double, sum(f.holding(value) for f, value in values.items())


@cache
def _other_facts(vulnerable: tuple[bool, bool], positions: tuple[int, int], *others: int) -> int:
    fields = (
        *(plain.WE_VULNERABLE, plain.THEY_VULNERABLE, plain.POSITION, plain.OPENING_SEAT),
        *(plain.AGREED, plain.CONTESTED, plain.BALANCING, plain.FORCED, plain.GAME_FORCED),
    )
    values = (*vulnerable, *positions, *others)
    return sum(field.holding(value) for field, value in zip(fields, values, strict=True))


@lru_cache(maxsize=64)
def first_point(dealers: Rulebook, others: Rulebook, vulnerable: tuple[bool, bool]) -> Point:
    """The dealer's point. ``vulnerable`` gives the dealer's side first."""
    nobody = Silence()
    return Point((dealers, others), vulnerable, (nobody, nobody, nobody, nobody))
