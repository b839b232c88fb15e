"""Whatever a user brings to a seat, in the one form that tables, matches and networks ask."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

import attrs

from pybridgecore.bidding import System
from pybridgecore.errors import InputError
from pybridgecore.files import FilePath
from pybridgecore.game import Call, Card
from pybridgecore.game.arguments import quoted
from pybridgecore.players.calls.bidders import SystemBidder
from pybridgecore.players.levels import LEVELS, Computer, computer, with_seed
from pybridgecore.players.player import Player
from pybridgecore.players.view import View


class _Bids(Protocol):
    def choose_call(self, view: View, /) -> Call | str: ...


class _Plays(Protocol):
    def choose_card(self, view: View, /) -> Card | str: ...


_Made = Player | _Bids | _Plays | Callable[[View], Call | str]
Contender = _Made | Callable[[], _Made] | System | FilePath
Chooser = Callable[[View], Any]


@attrs.frozen(eq=False)
class Seated:
    """A computer, or a user's own code with Standard for any half that it lacks."""

    name: str
    system: System
    computer: Computer
    """It makes every choice that the user's code does not."""
    own: object = None
    """The user's object or function, if there is one."""
    own_call: Chooser | None = None
    own_card: Chooser | None = None

    @property
    def is_computer(self) -> bool:
        """Whether the library makes all its choices, so that it cannot hang and can be saved."""
        return self.own is None

    @property
    def declares_system(self) -> bool:
        """Whether its calls are known to mean what ``system`` says."""
        return self.own_call is None or is_system(_system_of(self.own))

    @property
    def bids_by_system(self) -> bool:
        """Whether every call is its system's, so that the kernel can make them in its place."""
        return self.own_call is None and isinstance(self.computer.bidder, SystemBidder)

    def own_choice(self, view: View) -> Chooser | None:
        """The user's code that makes this decision, if any does."""
        return self.own_call if view.legal_calls else self.own_card

    def choose(self, view: View) -> Call | Card:
        """Its call or card, legal or not. Unlike a computer's own methods, it hides no failure."""
        own, ours = self.own_choice(view), self.computer
        if view.legal_calls:
            return ours.bidder.suggest(view).call if own is None else Call.parse(own(view))
        return ours.card_player.suggest(view).card if own is None else Card.parse(own(view))

    def with_seed(self, seed: int) -> Seated:
        """With this seed, unless it was given one."""
        return attrs.evolve(self, computer=with_seed(self.computer, seed))

    def with_threads(self, threads: int | None) -> Seated:
        """With this limit on its threads, unless it was given one."""
        ours = self.computer
        return (
            self
            if ours.threads
            else attrs.evolve(self, computer=attrs.evolve(ours, threads=threads))
        )


def seated(given: object, system: System | str = "standard") -> Seated:
    """The player that ``given`` is, names or makes. ``system`` is for one that declares none."""
    if is_system(given):
        given = _named(given, system)
    elif _is_factory(given):
        given = _made_by(given)
    if isinstance(given, Seated):
        return given
    if type(given) is Computer:
        return Seated(given.name, given.system, given)
    call, card = getattr(given, "choose_call", None), getattr(given, "choose_card", None)
    if call is None or card is None:
        _refuse_misspelt_method(given)
    if call is None and card is None:
        if not _takes(given, "view"):
            raise InputError(
                f"{quoted(given)} is not a player: it has no choose_call, and is not a function"
                " that takes just a view and returns a call"
            )
        call = given
    standard = computer("standard", system=_declared_system(given, system), seed=0)
    return Seated(_name(given), standard.system, standard, given, call, card)


def is_system(given: object) -> bool:
    """Whether this is a :class:`System`, or could be the name or path of one."""
    return isinstance(given, System | str | os.PathLike)


def _named(name: Any, system: System | str) -> Computer:
    """The level of that name; or else Standard, bidding the system of that name or path."""
    if isinstance(name, str) and (level := name.strip().lower()) in LEVELS:
        return computer(level, system=system)
    try:
        return computer("standard", system=name)
    except (InputError, OSError) as error:
        if os.path.exists(str(name)) or "," in str(name):
            raise
        raise InputError(f"the levels are {', '.join(LEVELS)}; and {error}") from None


def _is_factory(given: Any) -> bool:
    """Whether it is a class, or a function with no parameter that awaits a view."""
    if isinstance(given, type):
        return True
    if hasattr(given, "choose_call") or hasattr(given, "choose_card"):
        return False
    try:
        parameters = inspect.signature(given).parameters.values()
    except (TypeError, ValueError):
        return False
    needed = (each for each in parameters if each.default is each.empty or each.name == "view")
    return all(each.kind is each.VAR_KEYWORD for each in needed)


def _made_by(factory: Any) -> object:
    if not _takes(factory):
        raise InputError(f"{_name(factory)} needs arguments: pass a player made from it")
    if isinstance(made := factory(), type):
        raise InputError(f"a function that makes a player must return one, not {quoted(made)}")
    return made


def _refuse_misspelt_method(own: object) -> None:
    """Standard would make those choices, and pass for the user's player."""
    for name in dir(own):
        if name.lower().startswith("choose") and name not in ("choose_call", "choose_card"):
            raise InputError(
                f"{_name(own)} has {name}, but a player's methods are choose_call and choose_card:"
                " rename it, or start its name with an underscore"
            )


def _takes(function: Any, *arguments: object) -> bool:
    try:
        inspect.signature(function, follow_wrapped=False).bind(*arguments)
    except TypeError:
        return False
    except ValueError:
        pass  # Compiled code need not declare its parameters.
    return True


def _name(own: object) -> str:
    if (name := getattr(own, "name", None)) is not None:
        return str(name)
    if isinstance(own, partial):
        return _name(own.func)
    return str(getattr(own, "__name__", type(own).__name__)).strip("<>")


def _system_of(own: object) -> Any:
    return getattr(getattr(own, "__self__", own), "system", None)


def _declared_system(own: object, default: System | str) -> System:
    """The system by which the others read its calls."""
    declared = _system_of(own)
    try:
        return System.load(declared if is_system(declared) else default)
    except InputError as error:
        if os.path.exists(declared or ""):
            raise
        raise InputError(f"{error}. A player without one of these has system = None") from None
