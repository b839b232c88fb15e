import random

import pytest

import pybridgecore as pb
from pybridgecore.game.deal_state import DealState
from pybridgecore.players import view_of

SYSTEMS = (pb.System.load("standard"),) * 2


def random_states(seed):
    chance = random.Random(seed)
    states = [DealState.dealt(pb.Deal.random(seed=seed), pb.Seat.EAST, pb.Vulnerability.NS)]
    while (seat := states[-1].chooser) is not None:
        view = view_of(states[-1], seat, SYSTEMS)
        choices = view.legal_cards or [*view.legal_calls[:4], *[pb.Call.PASS] * 4]
        states.append(states[-1].after(chance.choice(choices)))
    return states


@pytest.mark.parametrize("seed", range(12))
def test_every_state_stays_as_it_was_and_agrees_with_its_board_replayed(seed):
    for actions, state in enumerate(random_states(seed)):
        board = state.board()
        assert len(board.auction.calls) + len(board.played) == actions
        assert state.declarer_tricks == board.declarer_tricks
        assert state.legal_calls == board.auction.legal_calls
        for seat in pb.Seat:
            assert view_of(state, seat, SYSTEMS) == pb.View.of(board, seat)
    assert board.score_ns is not None


def test_an_action_of_the_wrong_phase_or_an_impossible_claim_is_refused():
    first, *_, playing, _, _, _, last = random_states(1)
    claimed = playing.with_rest_to(playing.contract.declarer.side)
    assert (claimed.turn, claimed.declarer_tricks) == (None, claimed.board().declarer_tricks)
    for state in (first, last, claimed):
        with pytest.raises(pb.IllegalCardError, match="cannot play a card"):
            state.after(last.played[-1])
        with pytest.raises(pb.StateError, match="cannot claim"):
            state.after_claim(7)
    with pytest.raises(pb.IllegalCallError, match="auction is over"):
        playing.after(pb.Call.PASS)
    with pytest.raises(pb.InputError, match="the play gives"):
        playing.after_claim(claimed.declarer_tricks - 2)
