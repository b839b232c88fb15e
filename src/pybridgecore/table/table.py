"""The facade that an app talks to: setting a match up, moving it on, and saving it.

What it does within a deal is in `parts`.
"""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, MutableMapping
from typing import Any, Self

from pybridgecore.bidding import Systems, systems_by_side
from pybridgecore.errors import StateError
from pybridgecore.files import FilePath
from pybridgecore.game import Seat
from pybridgecore.game.seeds import seed_or_random
from pybridgecore.plain import TableDict
from pybridgecore.plain.words import Level, ScoringForm
from pybridgecore.scoring import Sheet
from pybridgecore.table.boards import BoardSource
from pybridgecore.table.deals import DealSource, Supply
from pybridgecore.table.notices import Phase
from pybridgecore.table.parts.assistance import Assistance
from pybridgecore.table.replays import replay_of
from pybridgecore.table.seating import (
    Names,
    Players,
    Seating,
    agreed_systems,
    players_by_seat,
)
from pybridgecore.table.setting_up import new_match
from pybridgecore.table.state import State


class Table(Assistance):
    """A rubber, a Chicago or a set of duplicate boards, between any mix of people and computers.

    Use a table from one thread at a time: only that thread changes it or hears its events. An
    action that is refused raises a :class:`BridgeError` and changes nothing.

    :param scoring: ``rubber``, ``chicago``, ``imps`` or ``matchpoints``.
    :param level: of every computer that ``players`` does not name.
    :param humans: the seats that people play.
    :param practice: allows a :meth:`replay` in the middle of a deal, and Undo if there is one
        person.
    :param seed: decides the deals and the computers' choices.
    :param system: one for both sides, or ``{"NS": a, "EW": b}``.
    :param samples: the effort of Expert or Master.
    :param threads: the most that a Master solves on, unless it has a limit of its own; by default
        one a core. No choice depends on it, and it is not saved.
    :param players: by seat, any player that :func:`pybridgecore.lab.match` takes. A system that
        one declares becomes its side's.
    :param deals: cards to use in place of shuffling. The sheet decides dealer and vulnerability.
    :param play_for_declarer: a person who is dummy plays both hands for a computer declarer.
        :attr:`actor` and ``seat=`` stay the person's own seat.
    :param first_dealer: who deals first in a rubber or a Chicago; North by default.
    :param boards: for IMPs or matchpoints, boards to play as written, or how many to shuffle. The
        results that they record are those to compare with.
    :param start: ``deal``, or ``record`` to go on from the calls and cards that a board has.
    :param names: what players are called, by seat.
    """

    def __init__(
        self,
        *,
        scoring: ScoringForm = "rubber",
        level: Level = "standard",
        humans: Iterable[Seat | str] | Seat = (),
        practice: bool = False,
        seed: int | None = None,
        system: Systems = "standard",
        samples: int | None = None,
        threads: int | None = None,
        players: Players | None = None,
        first_dealer: Seat | str = Seat.NORTH,
        deals: DealSource | None = None,
        play_for_declarer: bool = False,
        boards: BoardSource | None = None,
        start: str = "deal",
        names: Names | None = None,
    ) -> None:
        systems = systems_by_side(system)
        brought = players_by_seat(players, systems)
        seating = Seating.arrange(
            seed=seed_or_random(seed),
            humans=humans,
            players=brought,
            level=level,
            samples=samples,
            threads=threads,
            systems=agreed_systems(systems, brought),
            practice=practice,
            play_for_declarer=play_for_declarer,
            names=names,
        )
        match, supply = new_match(
            scoring=scoring,
            first_dealer=first_dealer,
            deals=deals,
            boards=boards,
            start=start,
            seed=seating.seed,
        )
        self._open(State(seating, match), supply)
        if seating.practice and len(seating.humans) > 1:
            warnings.warn("Undo is off: practice=True allows it only with one person", stacklevel=2)

    @classmethod
    def _opened(cls, state: State, supply: Supply) -> Self:
        table = cls.__new__(cls)
        table._open(state, supply)
        return table

    def next_deal(self) -> None:
        """Deal again, once a deal is over and the match is not."""
        match = self._state.match
        match.require(Phase.DEAL_OVER, "deal")
        if match.schedule:
            match = match.with_next_board()
        else:
            match = match.dealt(self._supply.deal(len(match.boards) + 1))
        self._become(self._state.moved(match))

    def replay(
        self, *, calls: int | None = None, cards: int | None = None, last_decision: bool = False
    ) -> Self:
        """A new table at which the same players have a deal again. People there are assisted.

        Play starts as :meth:`Board.up_to` leaves the deal, or with ``last_decision`` at the latest
        turn where the one person had a choice.

        In practice, with one of those options, a deal in progress is tried again. The new table is
        this match gone back to that point.

        Otherwise the new table has the latest finished deal alone, by default from its start, to
        be compared with the result just made. Either way, this table is not changed.
        """
        return self._opened(*replay_of(self._state, self._supply, calls, cards, last_decision))

    def play_match(self) -> Sheet:
        """Let the computers finish the match, and return its score sheet."""
        for seat in filter(self._state.is_person, Seat):
            raise StateError(f"play_match needs four computers, but a person is {seat.full_name}")
        self.advance()
        while self.phase is Phase.DEAL_OVER:
            self.next_deal()
            self.advance()
        return self.score

    def abandon(self) -> None:
        """End the match now, scoring a rubber as unfinished. A deal in progress does not count."""
        self._become(self._state.moved(self._state.match.abandoned()))

    def save(self, path: FilePath) -> None:
        """Write the match as JSON, replacing the file whole or not at all.

        The file holds all four hands and the seed, so keep it from the players.

        It also holds the deals to come, so saving reads ahead in a ``deals`` iterator.
        """
        from pybridgecore.table.saving.saved_tables import save

        save(path, self._state, self._supply)

    @classmethod
    def load(
        cls, path: FilePath, *, players: Players | None = None, threads: int | None = None
    ) -> Self:
        """Resume a saved match. Give ``players`` again for any that are not the library's own.

        Their calls are still read by the saved systems, with a warning if they now bid another.
        """
        from pybridgecore.table.saving.saved_tables import load

        return cls._opened(*load(path, players, threads))

    def to_dict(self, *, systems: MutableMapping[str, Any] | None = None) -> TableDict:
        """All that :meth:`save` writes, as plain data for JSON. Keep it from the players.

        :param systems: your store of systems by fingerprint, to which any that it lacks are added.
            The data then names its systems and does not hold them.
        """
        from pybridgecore.table.saving.saved_tables import to_dict

        return to_dict(self._state, self._supply, systems)

    @classmethod
    def from_dict(
        cls,
        data: Mapping[str, Any],
        *,
        players: Players | None = None,
        systems: Mapping[str, Any] | None = None,
        threads: int | None = None,
    ) -> Self:
        """Resume a match from :meth:`to_dict`, given the same store of ``systems`` if any.

        The store may hold :class:`System` values. An unchanged shipped system needs no store.
        """
        from pybridgecore.table.saving.saved_tables import from_dict

        return cls._opened(*from_dict(data, players, systems, threads))

    def close(self) -> None:
        """Drop any background thinking. The table can still be read and saved."""
        self._thinking.drop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Table: deal {self._state.match.board.number}, {self.phase}>"
