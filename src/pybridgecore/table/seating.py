"""Who sits where, and by which rules: all that is fixed when a table is set up."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

from pybridgecore.bidding import CallSuggestion, System
from pybridgecore.errors import InputError
from pybridgecore.game import Seat, Side
from pybridgecore.game.arguments import quoted, true_or_false
from pybridgecore.game.seats import parse_seats
from pybridgecore.game.seeds import derive_seed
from pybridgecore.plain.words import Level
from pybridgecore.players import CardSuggestion, Computer, Contender, Seated, View, computer, seated
from pybridgecore.players.levels import coach_of

Players = Mapping[Any, Contender]
"""By seat, or its text."""
Names = Mapping[Seat, str] | Mapping[str, str]
Suggestion = CallSuggestion | CardSuggestion

MAX_NAME = 100


@attrs.frozen
class Seating:
    """The people, the computers, and the bidding system of each side."""

    seed: int
    humans: frozenset[Seat]
    players: Mapping[Seat, Seated]
    """Those that the caller brought."""
    computers: Mapping[Side, Computer]
    """Each side's computer at the table's level. It fills the other seats, and gives hints."""
    practice: bool
    play_for_declarer: bool
    names: Mapping[Seat, str]
    """The names that the caller gave."""

    @classmethod
    def arrange(
        cls,
        *,
        seed: int,
        humans: Iterable[Seat | str] | Seat | str,
        players: Mapping[Seat, Seated],
        level: Level,
        samples: int | None,
        threads: int | None,
        systems: Sequence[System],
        practice: bool,
        play_for_declarer: bool,
        names: Names | None,
    ) -> Seating:
        people = parse_seats(humans)
        for seat in people & players.keys():
            raise InputError(f"{seat.full_name} is given both a person and a computer player")
        # The computers' seed is a one-way function of the table's, so it cannot lead to the deals.
        shared = derive_seed(seed, "table players")
        computers = {
            side: computer(level, system=system, seed=shared, samples=samples, threads=threads)
            for side, system in zip(Side, systems, strict=True)
        }
        return cls(
            seed,
            people,
            {seat: each.with_seed(shared).with_threads(threads) for seat, each in players.items()},
            computers,
            true_or_false(practice, "practice"),
            true_or_false(play_for_declarer, "play_for_declarer"),
            _names_by_seat(names),
        )

    @property
    def systems(self) -> dict[Side, System]:
        return {side: player.system for side, player in self.computers.items()}

    def player(self, seat: Seat) -> Seated:
        """The computer that plays the seat when no person does."""
        return self.players.get(seat) or seated(self.computers[seat.side])

    def name(self, seat: Seat) -> str:
        """What the seat's player is called."""
        if seat in self.names:
            return self.names[seat]
        return "Human" if seat in self.humans else self.player(seat).name

    def advice(self, view: View) -> Suggestion:
        """What the table's level would do, or Standard at an Easy table, and why."""
        coach = coach_of(self.computers[view.seat.side])
        return coach.suggest_call(view) if view.legal_calls else coach.suggest_card(view)


def players_by_seat(players: Players | None, systems: Sequence[System]) -> dict[Seat, Seated]:
    """The caller's ``players``. One that declares no system has its side's."""
    if not isinstance(players, Mapping | None):
        raise InputError(f"players must map seats to players, not {quoted(players)}")
    given = {Seat.parse(seat): player for seat, player in (players or {}).items()}
    return {seat: seated(player, systems[seat.side.index]) for seat, player in given.items()}


def _names_by_seat(names: Names | None) -> dict[Seat, str]:
    if names is None:
        return {}
    if not isinstance(names, Mapping):
        raise InputError(
            f"names must map seats to names, as in {{'S': 'Ada'}}, not {quoted(names)}"
        )
    by_seat = {}
    for seat, name in names.items():
        if not isinstance(name, str) or not 0 < len(name.strip()) <= MAX_NAME:
            raise InputError(f"a name is text of 1 to {MAX_NAME} characters, not {quoted(name)}")
        by_seat[Seat.parse(seat)] = name.strip()
    return by_seat


def agreed_systems(systems: Sequence[System], players: Mapping[Seat, Seated]) -> list[System]:
    """Each side's system. A player's prevails: the others must read its calls as it means them."""
    agreed = []
    for side, default in zip(Side, systems, strict=True):
        brought = {players[seat].system for seat in side.seats if seat in players}
        if len(brought) > 1:
            raise InputError(f"{side.full_name} are partners, so they must play the same system")
        agreed.append(brought.pop() if brought else default)
    return agreed
