"""OpenSpiel's one-seat manager, which accepts only WBridge5's spelling, drives our client."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import pybridgecore as pb
from pybridgecore import network
from tests.network.wire import FLAT, TIMEOUT, VOID, Line, Scripted, listening

pyspiel = pytest.importorskip("pyspiel")
bluechip = pytest.importorskip("open_spiel.python.bots.bluechip_bridge")

AUCTIONS = (FLAT, "P P P P"), (VOID, "1NT P 2D X XX P 4H AP")
FIRST_CALL = 52


def card_action(card):
    return 4 * card.rank.index + card.suit.index


@pytest.mark.parametrize("seat", pb.Seat, ids=str)
def test_bluechip_bridge_drives_our_client(seat):
    game, dice = pyspiel.load_game(bluechip.GAME_STR), random.Random(1)
    listener, address = listening()
    with listener, ThreadPoolExecutor() as pool:
        joined = pool.submit(
            network.join, address, Scripted(*AUCTIONS), seat="any", timeout=TIMEOUT
        )
        line, ends = Line(listener.accept()[0]), []
        bot = bluechip.BlueChipBridgeBot(game, seat.index, lambda: line)
        try:
            for deal, auction in AUCTIONS:
                bot.restart()
                state, calls = game.new_initial_state(), pb.Auction.parse(auction).calls
                for cards in zip(*pb.Deal.parse(deal).hands, strict=True):
                    for card in cards:
                        state.apply_action(card_action(card))
                while not state.is_terminal():
                    made = len(state.history()) - FIRST_CALL
                    if state.current_player() == seat.index:
                        state.apply_action(bot.step(state))
                    elif made < len(calls):
                        state.apply_action(FIRST_CALL + calls[made].index)
                    else:
                        state.apply_action(dice.choice(state.legal_actions()))
                bot.inform_state(state)
                ends.append((state.history()[FIRST_CALL:], state.returns()[0]))
        finally:
            line.terminate()
        boards = joined.result()
    for board, (_, auction), (history, score) in zip(boards, AUCTIONS, ends, strict=True):
        assert board.auction == pb.Auction.parse(auction)
        calls = [FIRST_CALL + call.index for call in board.auction.calls]
        assert (calls + list(map(card_action, board.played)), board.score_ns) == (history, score)
