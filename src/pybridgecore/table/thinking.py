"""What a table's computers are working out: the next action, advice, and the second table."""

import logging
from concurrent.futures import Future
from functools import partial

from pybridgecore.bidding import systems_by_side
from pybridgecore.game import Board, Seat
from pybridgecore.game.deal_state import DealState
from pybridgecore.players import Answer, ask, discreet, partnerships, play_on, seated
from pybridgecore.scoring import Sheet
from pybridgecore.table.background import Pending, all_done
from pybridgecore.table.seating import Seating, Suggestion
from pybridgecore.table.state import State

_log = logging.getLogger(__name__)


class Thinking:
    """Each decision is begun when it is first wanted, and kept while its question stands."""

    def __init__(self) -> None:
        self._answer: Pending[Answer] | None = None
        self._advice: Pending[Suggestion] | None = None
        self._second_table: Pending[Board] | None = None

    def answer(self, state: State, actor: Seat) -> Pending[Answer]:
        """The action of the computer in this seat."""
        if self._answer is None:
            player = state.seating.player(actor)
            self._answer = Pending(
                partial(ask, player, state.view(actor)), may_hang=not player.is_computer
            )
        return self._answer

    def advice(self, state: State, actor: Seat) -> Pending[Suggestion]:
        """The hint for the person in this seat."""
        if self._advice is None:
            self._advice = Pending(partial(state.seating.advice, state.view(actor)))
        return self._advice

    def second_table(self, state: State) -> Pending[Board]:
        """The current board as the computers play it."""
        if self._second_table is None:
            match = state.match
            assert match.scheduled_now is not None
            self._second_table = Pending(
                partial(_played_out, state.seating, match.scheduled_now.start, match.sheet)
            )
        return self._second_table

    def start(self, state: State) -> Future[None]:
        """Begin in the background all that will be needed. Done when the next action can be."""
        awaited = []
        if (actor := state.computer_to_act) is not None:
            awaited.append(self.answer(state, actor).start())
        elif (guided := state.guided) is not None:
            awaited.append(self.advice(state, guided).start())
        scheduled = state.match.scheduled_now
        if scheduled is not None and not scheduled.results and state.match.turn is not None:
            second_table = self.second_table(state).start()
            if state.match.may_end_now:
                awaited.append(second_table)
        return all_done(awaited)

    def drop(self, *, keep_second_table: bool = False) -> None:
        """Forget the decisions, and spare any that have not begun."""
        second_table = None if keep_second_table else self._second_table
        for pending in (self._answer, self._advice, second_table):
            if pending is not None:
                pending.drop()
        self._answer = self._advice = None
        if not keep_second_table:
            self._second_table = None


def _played_out(seating: Seating, start: Board, sheet: Sheet) -> Board:
    """The table's own computers have the same seed here, so to play as they would is to tie."""
    players = partnerships(*map(seated, seating.computers.values()))
    systems = systems_by_side(seating.systems)
    end, lapses = play_on(DealState.of(start), players, systems, strict=False, score=sheet)
    for lapse in lapses:
        cause = discreet(lapse.failure)
        _log.warning("A computer at the second table failed, so Standard chose: %s", cause)
    return end.board()
