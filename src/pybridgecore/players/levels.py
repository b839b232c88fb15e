"""The built-in computer players."""

from __future__ import annotations

import random
from os import PathLike

import attrs

from pybridgecore.bidding import System, must_bid, suggest_call, suggest_easy_call
from pybridgecore.errors import InputError, StateError
from pybridgecore.game import Call, Card
from pybridgecore.game.arguments import look_up, quoted, whole_number
from pybridgecore.game.seeds import derive_seed, seed_or_random
from pybridgecore.kernels.policy.reasons import card_of
from pybridgecore.players import easy, fallbacks
from pybridgecore.players.decision import Decision
from pybridgecore.players.situation import Situation
from pybridgecore.players.view import View

LEVELS = ("easy", "standard", "expert", "master")
"""The levels of play, weakest first."""

DEFAULT_SAMPLES = {"expert": 640, "master": 36}
MAX_SAMPLES = 100_000
MAX_THREADS = 256
EASY_PASS_RATE = 0.2


@attrs.frozen(kw_only=True)
class Computer:
    """A built-in player, made by :func:`computer`.

    It keeps no state: each choice follows from the view and the seed alone, so one computer can
    fill several seats, at several tables at once.
    """

    level: str
    system: System
    seed: int = attrs.field(repr=False)
    seeded: bool = attrs.field(eq=False, repr=False)
    """False if no seed was given, so that ``seed`` came from the operating system."""
    samples: int | None
    """The effort spent on a card; None at the levels that do not sample."""
    threads: int | None = attrs.field(eq=False)
    """The most threads that Master solves on; None for one a core. No choice depends on it."""

    @property
    def name(self) -> str:
        """The level."""
        return self.level

    def choose_call(self, view: View) -> Call:
        """The call for the view's seat, which must be the one to call."""
        if not checked(view).legal_calls:
            raise StateError(f"it is not {view.seat.full_name}'s turn to call")
        systems = {**view.systems, view.seat.side: self.system}
        hand, auction, vulnerable = view.hand, view.auction, view.vulnerable
        if self.level != "easy":
            return suggest_call(hand, auction, vulnerable=vulnerable, system=systems).call
        timid = (
            random.Random(derive_seed(self.seed, "call", hand, auction)).random() < EASY_PASS_RATE
        )
        if timid and not must_bid(auction, vulnerable=vulnerable, system=systems):
            return Call.PASS
        return suggest_easy_call(hand, auction, vulnerable=vulnerable, system=systems).call

    def choose_card(self, view: View) -> Card:
        """The next card, which must be the view's seat's to choose.

        If Expert or Master fails, a warning is logged and the card is Standard's.
        """
        situation = Situation(checked(view))
        try:
            return Card.from_index(card_from(self, situation))
        except Exception as failure:
            fallbacks.log.warning(
                "%s failed, so Standard chose the card: %r", self.name.title(), failure
            )
            return Card.from_index(card_of(situation.standard))


def computer(
    level: str = "expert",
    *,
    system: System | str | PathLike[str] = "standard",
    seed: int | None = None,
    samples: int | None = None,
    threads: int | None = None,
) -> Computer:
    """A computer player: ``"easy"``, ``"standard"``, ``"expert"`` or ``"master"``.

    ``samples`` is how many layouts of the hidden cards Expert plays out for each card, or Master
    solves for an early card; the other levels ignore it. ``threads`` limits Master's threads.
    Without a ``seed``, one is drawn from the operating system.
    """
    names = {name.upper(): name for name in LEVELS}
    level = look_up(names, level, "a level", f"choose from {', '.join(LEVELS)}")
    if samples is not None:
        samples = whole_number(samples, "samples", 1, MAX_SAMPLES)
    return Computer(
        level=level,
        system=System.load(system),
        seed=seed_or_random(seed),
        seeded=seed is not None,
        samples=samples or DEFAULT_SAMPLES[level] if level in DEFAULT_SAMPLES else None,
        threads=None if threads is None else whole_number(threads, "threads", 1, MAX_THREADS),
    )


def checked(view: View) -> View:
    """The argument, if it is a view."""
    if not isinstance(view, View):
        raise InputError(f"a player needs a View, as from View.of(board, seat), not {quoted(view)}")
    return view


def card_from(player: Computer, situation: Situation) -> int:
    """The index of a computer's card. A failure is left to the caller."""
    if player.level == "easy":
        return easy.choose_card(situation, player.seed)[0]
    if player.level == "standard" or len(situation.runs()) == 1:
        return card_of(situation.standard)
    return search(player, situation).card


def search(player: Computer, situation: Situation) -> Decision:
    """The decision of Expert or Master. Only this imports numba."""
    assert player.samples is not None
    if player.level == "master":
        from pybridgecore.players import master

        return master.decide(situation, player.seed, player.samples, player.threads)
    from pybridgecore.players import expert

    return expert.decide(situation, player.seed, player.samples)
