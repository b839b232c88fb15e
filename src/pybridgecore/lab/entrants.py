"""The players of a match, and how they travel to worker processes."""

from __future__ import annotations

import os
import pickle
import threading
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache, partial
from typing import cast

import attrs
import cloudpickle

from pybridgecore.bidding import System
from pybridgecore.errors import InputError
from pybridgecore.game.arguments import quoted, several
from pybridgecore.game.seeds import derive_seed
from pybridgecore.lab.settings import settings_of
from pybridgecore.lab.timeouts import timed
from pybridgecore.players import Computer, Player
from pybridgecore.players.guests import Brought, Contender, named_computer, whole_player


class Entrant:
    """A named source of players, which makes one for each thread of each process that asks."""

    def __init__(self, name: str, source: Brought, seed: int) -> None:
        self.name = name
        self._source = source
        self._seed = seed
        self._made = threading.local()

    @property
    def player(self) -> Player:
        """This thread's player."""
        if not hasattr(self._made, "player"):
            self._made.player = _seeded(whole_player(self._source), self._seed)
        return cast("Player", self._made.player)

    def player_within(self, seconds: float | None) -> Player:
        """This thread's player under a time limit, which is the same throughout a run."""
        if not hasattr(self._made, "timed"):
            self._made.timed = timed(self.player, self.name, seconds)
        return cast("Player", self._made.timed)

    def settings(self) -> dict[str, str]:
        """What tells this player from another, in a form that lasts from one run to the next."""
        return settings_of(self.player)

    def __reduce__(self) -> tuple[object, ...]:
        return _arrived, self._parcel

    @cached_property
    def _parcel(self) -> tuple[str, bytes | str, int, bytes]:
        """The name, the pickled source or why there is none, the seed, and a mark of this run.

        Whether pickling is needed at all is up to the executor, and each executor has its own way
        of garbling a failure. So a failure travels too, and is raised as the job's own error.
        """
        contents: bytes | str
        try:
            # A cluster's scheduler holds a copy for every batch in flight, and a system is bulky.
            contents = zlib.compress(cloudpickle.dumps(self._source))
        except Exception as error:
            contents = str(error)
        return self.name, contents, self._seed, os.urandom(16)


def enter(contenders: Sequence[Contender], names: Sequence[str] | None, seed: int) -> list[Entrant]:
    """The contenders as entrants with distinct names.

    Computers without a seed of their own share one, so that like players have like luck.
    """
    entrants = [_entrant(contender, derive_seed(seed, "players")) for contender in contenders]
    if names is None:
        uses = Counter(entrant.name for entrant in entrants)
        names = [
            entrant.name if uses[entrant.name] == 1 else f"{entrant.name} #{place}"
            for place, entrant in enumerate(entrants, 1)
        ]
    labels = several(names, "names")
    if not all(isinstance(name, str) for name in labels) or not (
        len(labels) == len(set(labels)) == len(entrants)
    ):
        raise InputError(f"names must be {len(entrants)} different strings, not {quoted(names)}")
    for entrant, name in zip(entrants, labels, strict=True):
        entrant.name = name
    return entrants


def player_of(contender: Contender) -> Player:
    """A player outside a match. Only one given by name has its seed chosen for it."""
    if isinstance(contender, System | str | os.PathLike):
        return enter([contender], None, seed=0)[0].player
    return whole_player(contender)


def _seeded(player: Player, seed: int) -> Player:
    """The player, with the match's seed if it is a computer that was given none.

    Otherwise the same call could neither repeat a match nor resume one.
    """
    if type(player) is Computer and not player.seeded:
        return attrs.evolve(player, seed=seed, seeded=True)
    return player


def _entrant(contender: Contender, seed: int) -> Entrant:
    if isinstance(contender, System | str | os.PathLike):
        named = named_computer(contender)
        by_level = isinstance(contender, str) and contender.strip().lower() == named.level
        return Entrant(named.level if by_level else named.system.name, named, seed)
    entrant = Entrant("", contender, seed)
    entrant.name = str(entrant.player.name)
    return entrant


@lru_cache(maxsize=4)
def _arrived(name: str, contents: bytes | str, seed: int, run: bytes) -> Entrant:
    """An entrant in a worker. All the batches of a run find the same one, with its players made."""
    return Entrant(name, partial(_unpacked, name, contents), seed)


def _unpacked(name: str, contents: bytes | str) -> Player:
    if isinstance(contents, str):
        raise InputError(
            f"the player {quoted(name)} cannot be sent to another process ({contents})."
            " Pass a function that makes it, or play with workers=1"
        )
    try:
        source = pickle.loads(zlib.decompress(contents))
    except Exception as error:
        raise InputError(
            f"a worker cannot load the player {quoted(name)} ({error}). Install its module for"
            " the workers, or play with workers=1"
        ) from error
    player = whole_player(source)
    if type(player) is Computer and player.threads is None:
        # The other cores have workers of their own.
        return attrs.evolve(player, threads=1)
    return player
