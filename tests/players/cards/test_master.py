import subprocess
import sys
import textwrap

import numpy as np

import pybridgecore as pb
from pybridgecore import scoring
from pybridgecore.game.play import trick_winner
from pybridgecore.players.cards.master import choice
from pybridgecore.players.cards.master.comparison import CardComparison
from pybridgecore.players.cards.master.solutions import Solutions
from pybridgecore.players.cards.master.trick_values import worth
from pybridgecore.players.position.situation import Situation
from tests.players.tables import bid_boards, choosers_view, played_on, position


def test_master_takes_its_nine_tricks_rather_than_risk_a_finesse():
    # The diamond finesse makes overtricks if it wins, and lets the spades run if it loses.
    deal = "N:75.K64.AQJ85.542 Q93.QT98.K64.T98 A4.A32.T93.AKQJ3 KJT862.J75.72.76"
    view = position(deal, "S: 1NT P 3NT AP", "S8 S5 SQ SA CA C6 C2 C8 DT D2")
    hint = pb.suggest_card(view, level="master", samples=16)
    assert str(hint.card) == "DA"


def test_master_throws_no_honour_when_all_its_cards_tie():
    ties = 0
    for board in bid_boards(12):
        for cards in range(29, 48):
            board = played_on(board, cards)
            view = choosers_view(board)
            usual = pb.computer("standard").choose_card(view)
            if cards % 4 and view.legal_cards[0].rank.index >= 8 > usual.rank.index:
                hint = pb.suggest_card(view, level="master", samples=4)
                if len(set(hint.estimates.values())) == 1:
                    ties += 1
                    trick = pb.Trick(
                        [*view.tricks[-1].cards, hint.card], strain=view.contract.strain, leader="N"
                    )
                    heads = trick_winner(trick.cards, trick.strain, trick.leader) is trick.seats[-1]
                    discard = hint.card.suit is not trick.cards[0].suit
                    assert hint.card.rank.index < 8 or heads or discard
    assert ties > 10


def steps(contract, seat, score=None, form=None):
    board = pb.Board(deal=pb.Deal.random(seed=1), contract=contract)
    board = played_on(board, 1) if seat == "S" else board
    return np.diff(worth(Situation(pb.View.of(board, seat, score=score, scoring=form))))


def test_the_trick_that_decides_the_contract_is_worth_most():
    assert steps("4S by S", "S").argmax() == 9
    assert steps("4S by S", "W").argmax() == 3
    assert steps("2S by S", "S").max() < steps("4S by S", "S").max() < steps("6S by S", "S").max()


def test_a_partscore_that_completes_a_game_is_played_as_one():
    sixty_on = scoring.Rubber().after("2H by N", 8)
    assert steps("2S by S", "S", sixty_on).max() > steps("2S by S", "S", scoring.Rubber()).max()


def test_at_matchpoints_every_trick_counts_alike_unless_the_contract_is_doubled():
    assert set(steps("4S by S", "S", form="matchpoints")) == {1}
    assert steps("4SX by S", "S", form="matchpoints").argmax() == 9


def test_a_freak_deal_gets_a_card_within_the_budget_whatever_the_threads(monkeypatch):
    monkeypatch.setattr(choice, "LEAST_NODES", 150_000)
    monkeypatch.setattr(choice, "NODES_PER_SAMPLE", 0)
    made = []

    class Watched(Solutions):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            made.append(self)

    monkeypatch.setattr(choice, "Solutions", Watched)
    deal = "N:Q853.AJ962.KT74. .Q853.AJ962.KT74 KT74..Q853.AJ962 AJ962.KT74..Q853"
    view = position(deal, "1H 2D 3C 3S 3NT AP", "")
    one, three = (pb.suggest_card(view, level="master", threads=threads) for threads in (1, 3))
    assert one == three
    assert set(one.estimates) == set(view.legal_cards)
    assert 50_000 < made[0].nodes == made[1].nodes < 160_000


def test_the_race_drops_a_beaten_card_and_still_estimates_it():
    tricks = np.arange(14.0)
    race = CardComparison(tricks, np.zeros(3))
    race.add(np.array([[5, 6, 4], [6, 5, 4]] * 6), price=0.001)
    assert race.running == [0, 1]
    race.add(np.array([[6, 8]] * 12), price=0.001)
    assert (race.leader, race.running) == (1, [1])
    assert race.means(tricks) == [5.75, 6.75, 5.25]


def test_a_thinking_master_does_not_keep_the_process_alive():
    script = """
        import threading, time
        import pybridgecore as pb
        view = pb.View.of(pb.Board(deal=pb.Deal.random(seed=1), auction="1NT AP"), "E")
        bot = pb.computer("master", samples=2000, threads=2)
        threading.Thread(target=bot.choose_card, args=(view,), daemon=True).start()
        while not any(thread.name == "pybridgecore-solver" for thread in threading.enumerate()):
            time.sleep(0.01)
    """
    subprocess.run([sys.executable, "-c", textwrap.dedent(script)], check=True, timeout=300)
