"""Whether a host is the one that played a file's boards, so that it may go on from them."""

from __future__ import annotations

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from pybridgecore.errors import BridgeError, InputError
from pybridgecore.game import Board, Call, Card, Seat
from pybridgecore.game.arguments import quoted
from pybridgecore.game.deal_state import DealState
from pybridgecore.network.records import Saved, Settings
from pybridgecore.network.room import Lineup
from pybridgecore.network.turns import STOOD_IN
from pybridgecore.players import Seated, View, ask, view_of
from pybridgecore.players.calls.bidders import SystemBidder


def settings(lineup: Lineup, options: Mapping[str, object]) -> Settings:
    """A digest of each thing that decides the results. A seed itself would give the deals away."""
    from pybridgecore.lab.identity import settings_of

    by_seat = defaultdict(list)
    for player in (lineup.players[seat] for seat in Seat if seat in lineup.players):
        for key, text in settings_of(player.with_seed(0)).items():
            by_seat["player's " + re.sub(r"[^\w. ]", "_", key, flags=re.ASCII)].append(text)
    theirs = {seat.side.opponents for seat in lineup.players}
    systems = [lineup.systems[side.index].fingerprint for side in theirs]
    values = {
        **options,
        "host's seats": sorted(map(str, lineup.players)),
        "opponents' system": systems if len(systems) == 1 else None,
        **by_seat,
    }
    return {key: hashlib.sha256(repr(it).encode()).hexdigest()[:10] for key, it in values.items()}


def check_settings(saved: Saved, now: Settings) -> None:
    if (then := saved.settings) is None:
        return
    if changed := [key for key in {**then, **now} if then.get(key) != now.get(key)]:
        # Other seats make for other players.
        named = ["host's seats"] if "host's seats" in changed else changed
        raise InputError(
            f"cannot resume: this session differs from the output's in the {', '.join(named)}; "
            "give the same as before, or name another output"
        )


def check_players(saved: Saved, lineups: Sequence[Lineup]) -> None:
    """Ask the players some saved decisions again, where the settings cannot vouch for them.

    Settings cannot tell two models apart. A file from 1.1 has none, and there only a computer's
    calls show its system.
    """
    for record, player, view, made in _decisions(saved.boards, lineups):
        shows_system = saved.settings is None and _is_book_call(player, view)
        is_doubtful = shows_system or player.own_choice(view) is not None
        if is_doubtful and _choice(player, view) != made:
            raise InputError(
                f"cannot resume: {quoted(player.name)} does not choose {made} as "
                f"{view.seat.full_name} did on board {record.number}; give the same player and "
                "systems as before. It must always make the same choice from the same view"
            )


def _is_book_call(player: Seated, view: View) -> bool:
    """Whether the system alone makes this decision, whatever the player's seed."""
    return bool(view.legal_calls) and isinstance(player.computer.bidder, SystemBidder)


def _choice(player: Seated, view: View) -> Call | Card:
    try:
        return ask(player, view, strict=True).choice
    except BridgeError as error:
        raise InputError(f"cannot resume: {error}") from error


def _decisions(
    records: Sequence[Board], lineups: Sequence[Lineup]
) -> Iterator[tuple[Board, Seated, View, Call | Card]]:
    """What the host's seats chose, on boards from all through the session."""
    from pybridgecore.lab.identity import spot_checks

    for place in spot_checks(range(len(records))):
        record, (players, systems) = records[place], lineups[place % len(lineups)]
        calls = record.auction.calls if record.auction else ()
        stood_in = {
            note.call if note.card is None else len(calls) + note.card
            for note in record.notes
            if note.text.startswith(STOOD_IN)
        }
        state = DealState.of(
            Board(deal=record.deal, dealer=record.dealer, vulnerable=record.vulnerable)
        )
        choices: tuple[Call | Card, ...] = (*calls, *record.played) if calls else ()
        for turn, made in enumerate(choices):
            if (seat := state.chooser) and seat in players and turn not in stood_in:
                yield record, players[seat], view_of(state, seat, systems), made
            state = state.after(made)
