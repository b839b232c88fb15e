"""The laws and the scoring table, against two independent implementations."""

import itertools
import random

import pytest

import pybridgecore as pb

FIRST_CALL = 52


def action(card):
    return 4 * card.rank.index + card.suit.index


def test_random_games_agree_with_open_spiel():
    pyspiel = pytest.importorskip("pyspiel")
    rng = random.Random(1)
    for seed in range(2000):
        vulnerable = rng.choice(list(pb.Vulnerability))
        options = {
            "use_double_dummy_result": False,
            "dealer_vul": vulnerable.includes("NS"),
            "non_dealer_vul": vulnerable.includes("EW"),
        }
        referee = pyspiel.load_game("bridge", options).new_initial_state()
        deal = pb.Deal.random(seed=seed)
        for card in itertools.chain(*zip(*deal.hands, strict=True)):
            referee.apply_action(action(card))

        auction = pb.Auction()
        while not auction.is_over:
            assert referee.current_player() == auction.turn.index
            assert referee.legal_actions() == [FIRST_CALL + c.index for c in auction.legal_calls]
            call = pb.Call.PASS if rng.random() < 0.5 else rng.choice(auction.legal_calls[:7])
            auction = auction.after(call)
            referee.apply_action(FIRST_CALL + call.index)

        played = ()
        if contract := auction.contract:
            position = pb.Position(deal, strain=contract.strain, leader=contract.leader)
            while not position.is_over:
                actor = contract.declarer if position.turn is contract.dummy else position.turn
                assert referee.current_player() == actor.index
                assert referee.legal_actions() == sorted(map(action, position.legal_cards))
                card = rng.choice(position.legal_cards)
                position = position.after(card)
                referee.apply_action(action(card))
            assert f"Declarer tricks won: {position.tricks(contract.declarer)}\n" in str(referee)
            played = position.played

        board = pb.Board(deal=deal, auction=auction, vulnerable=vulnerable, played=played)
        assert referee.is_terminal()
        assert referee.returns()[0] == board.score_ns


def test_every_result_scores_as_in_endplay():
    endplay = pytest.importorskip("endplay.types")
    vulnerabilities = {"None": "none", "NS": "ns", "EW": "ew", "All": "both"}
    for level, strain, seat, doubled, tricks, vulnerable in itertools.product(
        range(1, 8), pb.Strain, pb.Seat, range(3), range(14), vulnerabilities
    ):
        theirs = endplay.Contract(f"{level}{strain}{seat}{'X' * doubled}")
        theirs.result = tricks - 6 - level
        ours = pb.Contract(level, strain, seat, doubled=doubled)
        expected = theirs.score(endplay.Vul[vulnerabilities[vulnerable]])
        assert ours.score(tricks=tricks, vulnerable=vulnerable) == expected, (ours, tricks)
