"""Having a deal again: a finished one on its own, or in practice the one in progress."""

from collections.abc import Iterator

from pybridgecore.errors import InputError, StateError
from pybridgecore.game import Board
from pybridgecore.game.arguments import true_or_false
from pybridgecore.game.board import play_of
from pybridgecore.game.deal_state import DealState
from pybridgecore.scoring.values import IMPS
from pybridgecore.table.boards import Scheduled, other_result
from pybridgecore.table.deals import Supply
from pybridgecore.table.match import Match, actions_in
from pybridgecore.table.state import State

_ONLY_IN_PRACTICE = "a deal in progress can be tried again only in practice, with a person"
_SAY_WHERE = "for this one, give calls=, cards= or last_decision="


def replay_of(
    state: State, supply: Supply, calls: int | None, cards: int | None, last_decision: bool
) -> tuple[State, Supply]:
    """What :meth:`Table.replay` opens."""
    match, may_retry = state.match, _allows_second_try(state)
    asked = [calls is not None, cards is not None, true_or_false(last_decision, "last_decision")]
    if sum(asked) > 1:
        raise InputError("say where to start with only one of calls=, cards= and last_decision=")

    def position(index: int) -> Board:
        if last_decision:
            return _last_decision(state, index)
        board = match.boards[index]
        return board.up_to(calls=calls, cards=cards) if any(asked) else match.start_of(index)

    if may_retry and any(asked):
        return _second_try(state, position(len(match.boards) - 1)), supply
    if last_decision and match.turn is not None:
        raise StateError(_ONLY_IN_PRACTICE)
    if not match.finished:
        advice = _SAY_WHERE if may_retry else _ONLY_IN_PRACTICE
        raise StateError(f"no deal has been finished, so there is none to replay: {advice}")
    again = _on_its_own(state, position(len(match.finished) - 1))
    return again, Supply(state.seating.seed, None)


def can_go_back(state: State) -> bool:
    """Whether the deal in progress can be tried again from the person's last decision."""
    if not _allows_second_try(state) or len(state.seating.humans) != 1:
        return False
    return any(_decisions(state, len(state.match.boards) - 1))


def _allows_second_try(state: State) -> bool:
    return state.seating.practice and bool(state.seating.humans) and state.match.turn is not None


def _second_try(state: State, earlier: Board) -> State:
    start = state.match.start_of(len(state.match.boards) - 1)
    if actions_in(earlier) < actions_in(start) or (start.contract and not earlier.contract):
        raise InputError("what came with the board cannot be taken back until the deal is over")
    return state.gone_back(earlier).tried_again()


def _on_its_own(state: State, earlier: Board) -> State:
    match = state.match
    scoring = match.sheet.scoring if match.schedule else IMPS
    board = Scheduled(earlier, (other_result(match.finished[-1]),))
    return State(state.seating, Match.scheduled(scoring, (board,))).tried_again()


def _last_decision(state: State, index: int) -> Board:
    if len(state.seating.humans) != 1:
        raise StateError("going back to the last decision needs a table with one person")
    earlier = next(_decisions(state, index), None)
    if earlier is None:
        is_prepared = actions_in(state.match.start_of(index))
        when = "since the starting position" if is_prepared else "in this deal"
        raise StateError(f"you have had no choice to make {when}, so none can be taken back")
    return earlier


def _decisions(state: State, index: int) -> Iterator[Board]:
    """The deal before each choice that a person made, latest first. A forced card is none."""
    board, start = state.match.boards[index], state.match.start_of(index)
    auction, unaided = DealState.of(board).auction, state.unaided()
    taken_over = {action for deal, action in state.taken_over if deal == index + 1}
    players = [seat for trick in board.tricks for seat in trick.seats]
    for card in reversed(range(len(start.played), len(players))):
        chooser = unaided.chooser_in(board.contract, players[card])
        if unaided.is_person(chooser) and len(auction) + card not in taken_over:
            earlier = board.up_to(cards=card)
            if (play := play_of(earlier)) and play.legal.bit_count() > 1:
                yield earlier
    for call in reversed(range(len(start.auction or ()), len(auction))):
        if unaided.is_person(auction.seat_of(call)) and call not in taken_over:
            yield board.up_to(calls=call)
