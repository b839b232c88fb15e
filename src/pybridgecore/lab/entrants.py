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
from pybridgecore.lab.timeouts import Clock
from pybridgecore.players import Contender, Seated, seated
from pybridgecore.players.custom import is_system


class Entrant:
    """A named source of players, which makes one for each thread of each process that asks."""

    def __init__(self, name: str, source: object, seed: int) -> None:
        self.name = name
        self._source = source
        self._seed = seed
        self._made = threading.local()

    @property
    def player(self) -> Seated:
        """This thread's player."""
        if not hasattr(self._made, "player"):
            self._made.player = seated(self._source).with_seed(self._seed)
        return cast("Seated", self._made.player)

    def for_next_board(self, seconds: float | None) -> Seated:
        """This thread's player, under its name in the run and a time limit that never changes."""
        if not hasattr(self._made, "clock"):
            self._made.clock = Clock(attrs.evolve(self.player, name=self.name), seconds)
        return cast("Seated", self._made.clock.start_board())

    def for_card_play(self, system: System) -> Entrant:
        """One that makes no calls, and takes those of both sides to be this system's."""
        if (carding := self.player.system.carding) != system.carding:
            system = system.with_conventions({"name": "carding", "carding": carding})
        return Entrant(self.name, partial(_card_player, self._source, system), self._seed)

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


def bid_by_system(entrants: Sequence[Entrant]) -> bool:
    """Whether the kernel can make all their calls."""
    return all(each.player.bids_by_system for each in entrants)


def _entrant(contender: Contender, seed: int) -> Entrant:
    if not is_system(contender):
        entrant = Entrant("", contender, seed)
        entrant.name = entrant.player.name
        return entrant
    named = seated(contender).computer
    by_level = str(contender).strip().lower() == named.level
    return Entrant(named.level if by_level else named.system.name, named, seed)


def _card_player(source: object, system: System) -> Seated:
    player = seated(source)
    computer = attrs.evolve(player.computer, system=system)
    return attrs.evolve(player, system=system, computer=computer, own_call=None)


@lru_cache(maxsize=4)
def _arrived(name: str, contents: bytes | str, seed: int, run: bytes) -> Entrant:
    """An entrant in a worker. All the batches of a run find the same one, with its players made."""
    return Entrant(name, partial(_unpacked, name, contents), seed)


def _unpacked(name: str, contents: bytes | str) -> Seated:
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
    # The other cores have workers of their own.
    return seated(source).with_threads(1)
