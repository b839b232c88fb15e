"""All that one seat's screen needs. While a deal goes on, its cards come from the view alone."""

import attrs

from pybridgecore.bidding import CallSuggestion, Explanation, explain_choices
from pybridgecore.game import Hand, Seat
from pybridgecore.game.texts import text_of
from pybridgecore.plain import HintDict, ScreenDict
from pybridgecore.players import View
from pybridgecore.table.records import finished_board
from pybridgecore.table.replays import can_go_back
from pybridgecore.table.seating import Suggestion
from pybridgecore.table.state import State


def screen_of(state: State, seat: Seat, suggestion: Suggestion | None) -> ScreenDict:
    """The table as this seat may know it."""
    match, seating, view = state.match, state.seating, state.view(seat)
    if state.actor is not seat or not state.is_person(seat):
        view = attrs.evolve(view, legal_calls=(), legal_cards=())
    hands, is_person = _hands_on_view(view), seat in seating.humans
    is_finished = len(match.finished) == len(match.boards)
    assert match.board.number is not None
    return {
        **view.to_dict(),
        "seat": text_of(seat),
        "hand": str(hands[seat]),
        "hcp": hands[seat].hcp,
        "hands": {
            text_of(each): [text_of(card) for card in hands[each]] if each in hands else None
            for each in Seat
        },
        "number": match.board.number,
        "phase": match.phase.value,
        "actor": text_of(state.actor),
        "names": {text_of(each): seating.name(each) for each in Seat},
        "humans": [text_of(each) for each in Seat if each in seating.humans],
        "choices": [meaning.to_dict() for meaning in _choices(view)],
        "suggestion": None if suggestion is None else _hint(suggestion),
        "aids": sorted(kind for kind, whose in state.aids if whose is seat),
        "practice": seating.practice,
        "assisted": bool(state.assists),
        "can_undo": is_person and state.undo_fault is None,
        "can_go_back": is_person and can_go_back(state),
        "can_claim": state.may_claim(seat),
        "board": finished_board(state, len(match.boards) - 1).to_dict() if is_finished else None,
    }


def _hint(suggestion: Suggestion) -> HintDict:
    action = suggestion.call if isinstance(suggestion, CallSuggestion) else suggestion.card
    return {"action": text_of(action), "reason": suggestion.reason}


def _hands_on_view(view: View) -> dict[Seat, Hand]:
    if view.contract is None or view.dummy is None:
        return {view.seat: view.hand}
    return {view.seat: view.hand, view.contract.dummy: view.dummy}


def _choices(view: View) -> tuple[Explanation, ...]:
    if not view.legal_calls:
        return ()
    return explain_choices(view.auction, vulnerable=view.vulnerable, system=view.systems)
