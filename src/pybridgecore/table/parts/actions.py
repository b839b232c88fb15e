"""The calls, cards and claims at a table, by people and by computers."""

from __future__ import annotations

import logging
from concurrent.futures import Future

from pybridgecore.errors import IllegalCallError, IllegalCardError, StateError
from pybridgecore.game import Call, Card, Seat
from pybridgecore.game.arguments import whole_number
from pybridgecore.players.position.sure_tricks import rest_is_sure
from pybridgecore.scoring import OtherResult
from pybridgecore.table.boards import other_result
from pybridgecore.table.claims.concessions import unlosable_tricks
from pybridgecore.table.events import events_between
from pybridgecore.table.parts.standing import Standing
from pybridgecore.table.state import State

_log = logging.getLogger(__name__)


class Actions(Standing):
    """Every change goes through `_become`."""

    def call(self, call: Call | str, *, seat: Seat | str | None = None) -> None:
        """Make a person's call. With ``seat``, refuse it unless that seat is the actor."""
        state = self._state
        state.person_to_act(seat, IllegalCallError)
        self._become(state.moved(state.match.after_calls(Call.parse(call)), own_call=True))

    def play(self, card: Card | str, *, seat: Seat | str | None = None) -> None:
        """Play a person's card. With ``seat``, refuse it unless that seat is the actor."""
        state = self._state
        state.person_to_act(seat, IllegalCardError)
        self._become(state.moved(state.match.after_cards(Card.parse(card))))

    def claim(self, *, seat: Seat | str | None = None, tricks: int | None = None) -> None:
        """Claim for a person all the unfinished tricks, or so many ``tricks`` of them.

        Only the claimer's view is consulted. If some layout that it allows would give fewer,
        this raises :class:`StateError` and play goes on. Any others are conceded.

        The line is found for the claimer: it may draw trumps, unblock, ruff, or give up the lead. A
        defender gets no help from partner. An early claim of some tricks can be refused, if its
        lines are too many to check.
        """
        state = self._state
        claimer, left = state.claimer(seat, "claim"), state.match.tricks_left
        name = "the tricks claimed, out of those left,"
        claimed = left if tricks is None else whole_number(tricks, name, 0, left)
        if claimed and not rest_is_sure(state.view(claimer), but=left - claimed):
            doubt = "the rest are not sure winners"
            if claimed < left:
                doubt = f"you are not sure of {claimed} of the last {left} tricks"
            raise StateError(f"the claim does not stand: {doubt}, so play on")
        self._settle(claimer, claimed)

    def concede(self, *, seat: Seat | str | None = None) -> None:
        """Give the unfinished tricks to a person's opponents, but for any that cannot be lost."""
        self._settle(self._state.claimer(seat, "concede"), 0)

    def _settle(self, claimer: Seat, tricks: int) -> None:
        match, side = self._state.match, claimer.side
        if tricks < match.tricks_left:
            tricks = max(tricks, unlosable_tricks(match.board, side))
        self._become(self._state.moved(match.with_rest_to(side.opponents, but=tricks)))

    def think(self) -> Future[None]:
        """Start the computer's decision in the background, and return at once.

        The future is done when :meth:`step` (or :attr:`suggestion`) will not wait. It can be
        polled, or awaited through :func:`asyncio.wrap_future`, and reveals nothing.
        At duplicate, it also starts the second table, if the board needs one.

        All tables share a few daemon threads. One that a player never gives back is replaced after
        about a second, so other tables go on.
        """
        return self._thinking.start(self._state)

    def step(self) -> Call | Card:
        """Make one computer's call or card, and return it."""
        actor, state = self._state.computer_to_act, self._state
        if actor is None:
            person = state.person_to_act(None, StateError)
            raise StateError(f"no computer is to act: it is {person.full_name}'s turn")
        answer = self._thinking.answer(state, actor).result()
        if answer.failure is not None:
            state = state.failed(actor, answer.failure)
        self._become(state.moved_by_computer(answer.choice))
        return answer.choice

    def advance(self) -> None:
        """Step until a person must act or the deal is over."""
        while self._state.computer_to_act is not None:
            self.step()

    def _become(self, state: State) -> None:
        before = self._state
        if state.match.awaits_comparison:
            state = state.moved(state.match.compared(self._other_results()))
        if state.match is not before.match or state.actor is not before.actor:
            self._thinking.drop(keep_second_table=state.match.turn is not None)
        self._state = state
        _log_failures(before, state)
        self._subscribers.tell(events_between(before, state))

    def _other_results(self) -> tuple[OtherResult, ...]:
        scheduled = self._state.match.scheduled_now
        if scheduled is not None and scheduled.results:
            return scheduled.results
        return (other_result(self._thinking.second_table(self._state).result()),)


def _log_failures(before: State, after: State) -> None:
    """Tell of a new failure at once, and again in full when its deal ends."""
    if after.failures and before.match.turn is not None:
        ended = after.match.turn is None
        fresh = after.failures[len(before.failures) :]
        for failure in filter(before.is_secret, after.failures if ended else fresh):
            seat, cause = failure.seat.full_name, after.redacted(failure).cause
            _log.warning("%s failed, so Standard chose: %s", seat, cause)
