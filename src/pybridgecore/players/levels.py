"""The built-in computer players: at each level, a bidder and a card player."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from os import PathLike
from typing import NamedTuple, TypeVar

import attrs

from pybridgecore.bidding import CallSuggestion, System, Systems, systems_by_side
from pybridgecore.game import Auction, Call, Card, Hand, Vulnerability
from pybridgecore.game.arguments import look_up, whole_number
from pybridgecore.game.seeds import seed_or_random
from pybridgecore.plain.words import Level, ScoringForm
from pybridgecore.players import fallbacks
from pybridgecore.players.calls.bidders import Bidder, EasyBidder, MasterBidder, SystemBidder
from pybridgecore.players.cards.card_players import (
    CardPlayer,
    EasyCardPlayer,
    ExpertCardPlayer,
    MasterCardPlayer,
    QuickJudge,
    StandardCardPlayer,
)
from pybridgecore.players.cards.hints.suggestion import CardSuggestion
from pybridgecore.players.sampling.odds import MAX_SAMPLES, MAX_THREADS
from pybridgecore.players.view import View, view_to_call
from pybridgecore.scoring import Sheet

T = TypeVar("T")

EXPERT_SAMPLES, MASTER_SAMPLES = 640, 36


@attrs.frozen(kw_only=True)
class Computer:
    """A built-in player, made by :func:`computer`.

    It keeps no state: each choice follows from the view and the seed alone, so one computer can
    fill several seats, at several tables at once. If its bidder or its card player fails, its
    methods log a warning and give Standard's choice.
    """

    level: Level
    system: System
    seed: int = attrs.field(repr=False)
    _seeded: bool = attrs.field(eq=False, repr=False)
    """False if no seed was given, so that ``seed`` came from the operating system."""
    samples: int | None
    """The effort spent on a card; None at the levels that do not sample."""
    threads: int | None = attrs.field(eq=False)
    """The most threads that Master solves on; None for one a core. No choice depends on it."""

    @property
    def name(self) -> str:
        """The level."""
        return self.level

    @cached_property
    def bidder(self) -> Bidder:
        """The half that calls."""
        return _LEVELS[self.level].bidder(self)

    @cached_property
    def card_player(self) -> CardPlayer:
        """The half that plays cards."""
        return _LEVELS[self.level].card_player(self)

    def suggest_call(self, view: View) -> CallSuggestion:
        """The call for the view's seat, which must be the one to call, and why."""
        return self._or_standard(self.bidder.suggest, SystemBidder(self.system).suggest, view)

    def suggest_card(self, view: View) -> CardSuggestion:
        """The next card, which must be the view's seat's to choose, and why."""
        return self._or_standard(self.card_player.suggest, StandardCardPlayer().suggest, view)

    def choose_call(self, view: View) -> Call:
        """The call of :meth:`suggest_call`."""
        return self.suggest_call(view).call

    def choose_card(self, view: View) -> Card:
        """The card of :meth:`suggest_card`."""
        return self.suggest_card(view).card

    def _or_standard(self, own: Callable[[View], T], usual: Callable[[View], T], view: View) -> T:
        def stand_in(failure: BaseException) -> T:
            # Standard raises in its turn if the fault lies with the view.
            routine, action = usual(view), "call" if view.legal_calls else "card"
            fallbacks.log.warning(
                "%s failed, so Standard chose the %s: %r", self.name.title(), action, failure
            )
            return routine

        return fallbacks.attempt(lambda: own(view), stand_in)


class _Level(NamedTuple):
    bidder: Callable[[Computer], Bidder]
    card_player: Callable[[Computer], CardPlayer]
    samples: int | None = None
    """The default effort, if the level samples."""
    coach: Level | None = None
    """The level that gives hints in place of this one."""
    signals: bool = False


def _expert(player: Computer) -> ExpertCardPlayer:
    return ExpertCardPlayer(player.seed, player.samples or EXPERT_SAMPLES)


def _judge(player: Computer) -> ExpertCardPlayer | QuickJudge:
    """Who gives estimates for a level that makes none of its own."""
    return _expert(player) if player.samples else QuickJudge(player.seed)


# All that tells one level from another is here.
_LEVELS: dict[Level, _Level] = {
    "easy": _Level(
        lambda player: EasyBidder(player.system, player.seed),
        lambda player: EasyCardPlayer(player.seed, _judge(player)),
        coach="standard",
    ),
    "standard": _Level(
        lambda player: SystemBidder(player.system),
        lambda player: StandardCardPlayer(_judge(player)),
    ),
    "expert": _Level(lambda player: SystemBidder(player.system), _expert, EXPERT_SAMPLES),
    "master": _Level(
        lambda player: MasterBidder(player.system, player.seed),
        lambda player: MasterCardPlayer(
            player.seed, player.samples or MASTER_SAMPLES, player.threads
        ),
        MASTER_SAMPLES,
        signals=True,
    ),
}

LEVELS = tuple(_LEVELS)
"""The levels of play, weakest first."""


def computer(
    level: Level = "expert",
    *,
    system: System | str | PathLike[str] = "standard",
    seed: int | None = None,
    samples: int | None = None,
    threads: int | None = None,
) -> Computer:
    """A computer player: ``"easy"``, ``"standard"``, ``"expert"`` or ``"master"``.

    ``samples`` is how many layouts of the hidden cards Expert plays out for each card. It scales
    Master's effort, and the other levels ignore it. ``threads`` limits Master's threads.
    Without a ``seed``, one is drawn from the operating system.
    """
    names = {name.upper(): name for name in LEVELS}
    level = look_up(names, level, "a level", f"choose from {', '.join(LEVELS)}")
    if samples is not None:
        samples = whole_number(samples, "samples", 1, MAX_SAMPLES)
    usual = _LEVELS[level].samples
    return Computer(
        level=level,
        system=System.load(system),
        seed=seed_or_random(seed),
        seeded=seed is not None,
        samples=None if usual is None else samples or usual,
        threads=thread_limit(threads),
    )


def thread_limit(threads: int | None) -> int | None:
    """A caller's ``threads``, checked."""
    return None if threads is None else whole_number(threads, "threads", 1, MAX_THREADS)


def coach_of(player: Computer) -> Computer:
    """The computer that gives hints where this one plays."""
    level = _LEVELS[player.level].coach
    return player if level is None else attrs.evolve(player, level=level)


def gives_signals(name: str) -> bool:
    """Whether a player of this name may signal: anyone but a level that is known not to."""
    return all(level.signals for known, level in _LEVELS.items() if known == name.lower())


def with_seed(player: Computer, seed: int) -> Computer:
    """The computer with this seed, unless it was given one. Otherwise no run could be repeated."""
    return player if player._seeded else attrs.evolve(player, seed=seed, seeded=True)


def suggest_call(
    hand: Hand | str,
    auction: Auction | str = "",
    *,
    vulnerable: Vulnerability | str = Vulnerability.NONE,
    system: Systems = "standard",
    level: Level = "standard",
    seed: int | None = 0,
    scoring: ScoringForm | None = None,
    score: Sheet | None = None,
) -> CallSuggestion:
    """The call that ``computer`` would choose on this hand, for the seat whose turn it is.

    Standard and Expert follow the system. Master also heeds the ``scoring``, by default IMPs, or
    the sheet ``score``, whose vulnerability applies unless a side is given as ``vulnerable``.

    ``estimates`` is empty below Master, and holds only the system's call if no other was tried.
    """
    view = view_to_call(hand, auction, vulnerable, systems_by_side(system), score, scoring)
    return computer(level, system=view.systems[view.seat.side], seed=seed).suggest_call(view)


def suggest_card(
    view: View,
    *,
    level: Level = "expert",
    seed: int | None = 0,
    samples: int | None = None,
    threads: int | None = None,
) -> CardSuggestion:
    """The card that ``computer`` would choose with this level, seed and effort.

    Easy and Standard estimate nothing, so their suggestions carry Expert's estimates, which are
    computed only if read, and from a few layouts unless ``samples`` is given. If sampling fails, a
    warning is logged, Standard stands in for Expert or Master, and there are no estimates.
    """
    player = computer(level, seed=seed, samples=samples, threads=threads)
    if samples is not None:
        # A level that does not sample spends the effort on its estimates.
        player = attrs.evolve(player, samples=int(samples))
    return player.suggest_card(view)
