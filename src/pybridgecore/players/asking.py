"""Asking players for their actions: one at a time, or to the end of a board."""

from collections.abc import Mapping
from typing import NamedTuple

from pybridgecore.bidding import System
from pybridgecore.errors import BridgeError, StateError
from pybridgecore.game import Call, Card, Seat
from pybridgecore.game.deal_state import DealState
from pybridgecore.plain.words import ScoringForm
from pybridgecore.players import fallbacks
from pybridgecore.players.calls.bidders import SystemBidder
from pybridgecore.players.custom import Seated, seated
from pybridgecore.players.view import View, view_of
from pybridgecore.scoring import Sheet

_LONGEST_CAUSE = 300


class Answer(NamedTuple):
    """A legal call or card. After a ``failure``, which is described, it is Standard's."""

    choice: Call | Card
    failure: str | None = None


class Lapse(NamedTuple):
    """A decision that a player failed to make."""

    view: View
    failure: str

    @property
    def cause(self) -> str:
        """Whose decision it was, and what went wrong."""
        action = "call" if self.view.legal_calls else "card"
        return f"{self.view.seat.full_name}'s {action}: {self.failure}"[:_LONGEST_CAUSE]

    def error(self, name: str, board: int | None) -> BridgeError:
        """The error that stops a run, with all that is needed to repeat the failure."""
        view, where = self.view, "" if board is None else f" on board {board},"
        played = f", after the cards {' '.join(map(str, view.played))}" if view.played else ""
        return BridgeError(
            f"{name!r} failed{where} at {self.cause}. It held {view.hand}, with {view.vulnerable}"
            f" vulnerable, in the auction '{view.auction}'{played}"
        )


def ask(player: Seated, view: View, *, strict: bool = False, board: int | None = None) -> Answer:
    """The player's call or card, whichever the view's seat has to choose.

    If ``strict``, a failure is raised as a :class:`BridgeError` that names the ``board``.
    """
    legal: tuple[Call | Card, ...] = view.legal_calls or view.legal_cards
    if not legal:
        raise StateError(f"it is not {view.seat.full_name}'s turn")
    choice: Call | Card | BaseException = fallbacks.attempt(lambda: player.choose(view), _itself)
    if isinstance(choice, BaseException):
        failure, error = f"{type(choice).__name__}: {choice}", choice
    elif choice in legal:
        return Answer(choice)
    else:
        action = "call" if view.legal_calls else "card"
        failure, error = f"{choice} is not a legal {action} here", None
    if strict:
        raise Lapse(view, failure).error(player.name, board) from error
    # The cause may name a hidden card, so the caller decides when to tell it.
    fallbacks.log.debug("Standard chose for %s: %s", view.seat.full_name, discreet(failure))
    return Answer(seated(view.systems[view.seat.side]).choose(view), failure)


def play_on(
    state: DealState,
    players: Mapping[Seat, Seated],
    systems: tuple[System, System],
    *,
    cards: bool = True,
    strict: bool = True,
    board: int | None = None,
    score: Sheet | None = None,
    scoring: ScoringForm | None = None,
) -> tuple[DealState, list[Lapse]]:
    """The deal at its end or at an empty seat's turn; without ``cards``, once it has been bid."""
    lapses = []
    while (seat := state.chooser) and seat in players and (cards or state.is_bidding):
        view = view_of(state, seat, systems, score, scoring)
        choice, failure = ask(players[seat], view, strict=strict, board=board)
        if failure is not None:
            lapses.append(Lapse(view, failure))
        state = state.after(choice)
    return state, lapses


def partnerships(north_south: Seated, east_west: Seated) -> dict[Seat, Seated]:
    """A player for each side, by seat."""
    return dict(zip(Seat, (north_south, east_west) * 2, strict=True))


def rule_behind(player: Seated, view: View, call: Call) -> str | None:
    """The rule by which a player made a call; None if neither its system nor it has one."""
    suggestion = SystemBidder(view.systems[view.seat.side]).suggest(view)
    if suggestion.call != call and player.is_computer:
        suggestion = player.computer.suggest_call(view)
    return suggestion.rule or None if suggestion.call == call else None


def discreet(failure: str) -> str:
    """An answer's failure without its details, which may give the player's hand away."""
    kind, colon, _ = failure.partition(":")
    return kind if colon else "an illegal choice"


def _itself(error: BaseException) -> BaseException:
    return error
