"""A point in an auction, seen by the player whose turn it is. It knows nobody's cards."""

from __future__ import annotations

from functools import lru_cache

from pybridgecore.bidding.calls import (
    DOUBLE,
    FIRST_BID,
    LAST_BID,
    PASS,
    REDOUBLE,
    is_game,
    level_of,
    strain_of,
)
from pybridgecore.bidding.lazy import lazy
from pybridgecore.bidding.meaning import Meaning, Silence
from pybridgecore.bidding.predicates import Public
from pybridgecore.bidding.rulebook import Option, Rulebook
from pybridgecore.bidding.schema import Status
from pybridgecore.bidding.terms import HandKey

# Each takes about 10 kB. The common ones are used often enough never to be dropped.
_SITUATIONS_KEPT = 6000
# Facts are worked out on demand from earlier ones. In a long auction they are settled as it goes,
# so that the demand cannot recurse without limit.
_LAZY_CALLS = 20
_SLAM_LEVEL = 6


class Situation:
    """The calls so far, with what each meant under its own side's system."""

    def __init__(
        self, rulebook: Rulebook, their_rulebook: Rulebook, vulnerable: tuple[bool, bool]
    ) -> None:
        self.rulebook = rulebook
        self.their_rulebook = their_rulebook
        self.we_vulnerable, self.they_vulnerable = vulnerable
        self.me: Meaning
        self.lho: Meaning
        self.partner: Meaning
        self.rho: Meaning
        #: The calls from the opening bid on.
        self.calls: tuple[int, ...] = ()
        #: This player's turn in the first round, from 1 for the dealer to 4.
        self.position = 1
        self.last_bid: int = PASS
        self.ours = self.theirs = self.doubled = self.over = False
        #: Double or redouble if one is legal, and otherwise Pass.
        self.legal_double = PASS
        #: The values of the system's definitions here.
        self.memory: dict[Public, float] = {}

    @lru_cache(maxsize=_SITUATIONS_KEPT)  # noqa: B019 - the cache is what owns situations
    def after(self, call: int) -> Situation:
        """The next player's situation after a call, which must be legal."""
        vulnerable = self.they_vulnerable, self.we_vulnerable
        then = Situation(self.their_rulebook, self.rulebook, vulnerable)
        then.me, then.lho, then.partner = self.lho, self.partner, self.rho
        then.rho = Meaning(self, call)
        then.position = self.position % 4 + 1
        if call or self.calls:
            then.calls = (*self.calls, call)
        if call >= FIRST_BID:
            then.last_bid, then.theirs, then.legal_double = call, True, DOUBLE
        else:
            then.last_bid, then.ours, then.theirs = self.last_bid, self.theirs, self.ours
            then.doubled = self.doubled or call != PASS
            then.over = call == PASS and self.balancing
            if then.theirs and not then.doubled:
                then.legal_double = DOUBLE
            elif then.ours and then.doubled and self.calls[-1] != REDOUBLE:
                then.legal_double = REDOUBLE
        if len(then.calls) > _LAZY_CALLS:
            then.rho.settle()
        return then

    @lazy
    def options(self) -> list[Option]:
        """The rules that the computer tries here, in order."""
        return self.rulebook.options(self)

    def choose(self, hand: HandKey) -> Option:
        """The first rule that the hand meets."""
        for option in self.options:
            if option.hand.holds(hand, self):
                break
        return option

    def choose_without_slam(self, hand: HandKey) -> Option:
        """The first rule that the hand meets, among those that start no slam."""
        asked = self.partner.invited or (self.forced and self.level >= _SLAM_LEVEL - 1)
        for option in self.options:
            starts_slam = option.rule.slam or (level_of(option.call) >= _SLAM_LEVEL and not asked)
            if not starts_slam and option.hand.holds(hand, self):
                return option
        return self.choose(hand) if self.forced else self.rulebook.no_rule

    def would_force(self, call: int, status: Status) -> bool:
        """Whether a call with this status would oblige partner to bid."""
        if call == PASS or LAST_BID in (call, self.last_bid):
            return False
        if status is Status.FORCING:
            return True
        if call < FIRST_BID:
            return status is Status.GAME_FORCING and not self.game
        committed = status is Status.GAME_FORCING or self.me.game_force or self.partner.game_force
        return committed and not is_game(call)

    @lazy
    def forced(self) -> bool:
        """Whether partner's call is forcing and the opponent has not released this player."""
        return self.rho.passed and self.partner.forcing

    @property
    def game_forced(self) -> bool:
        """Whether this side has committed itself to a game that it has not yet bid."""
        return (self.me.game_force or self.partner.game_force) and not (self.ours and self.game)

    @property
    def balancing(self) -> bool:
        """Whether a pass would end the auction."""
        return self.partner.passed and self.rho.passed and self.lho.call >= PASS

    @property
    def contested(self) -> bool:
        """Whether an opponent has bid or doubled."""
        return bool(self.lho.actions or self.rho.actions)

    @property
    def agreed(self) -> tuple[int, ...]:
        """This side's agreed suit, if it has one."""
        return self.partner.agreed

    @property
    def level(self) -> int:
        """The level of the last bid, or 0."""
        return level_of(self.last_bid)

    @property
    def strain(self) -> tuple[int, ...]:
        """The strain of the last bid, if there is one."""
        return (strain_of(self.last_bid),) if self.last_bid else ()

    @property
    def game(self) -> bool:
        """Whether the last bid is game or more."""
        return is_game(self.last_bid)


@lru_cache(maxsize=64)
def first_situation(
    dealers: Rulebook, others: Rulebook, vulnerable: tuple[bool, bool]
) -> Situation:
    """The dealer's situation. ``vulnerable`` gives the dealer's side first."""
    first = Situation(dealers, others, vulnerable)
    first.me = first.lho = first.partner = first.rho = Silence()
    return first
