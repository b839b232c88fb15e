"""Plans, and those who use them. benchmarks/sure_lines.py plays many more layouts."""

import itertools
import pickle
import random

import attrs
import pytest

import pybridgecore as pb
from benchmarks import sure_lines
from benchmarks.blunders import choosers_view
from benchmarks.tight_contracts import declare
from pybridgecore.bidding import systems_by_side
from pybridgecore.players.lessons import _bid
from tests.players.tables import redealt

ROWS = {row["name"]: row for row in sure_lines.rows_of(sure_lines.TEXTBOOK)}
ENDPLAY = "N:KJ973.A4.KT5.K32 4.9876.Q432.9876 AQT82.K5.AJ9.A54 65.QJT32.876.QJT"
LESSON = pb.Deal.parse("N:97.72.QJT72.AKJ7 Q83.QJ5.A943.T53 A62.AK843.K86.Q6 KJT54.T96.5.9842")
STRIPPED = "HQ H4 H6 HK SA S5 S3 S4 SQ S6 S7 C6 H5 H2 HA H7 CK C7 C4 CT C2 C8 CA CJ"


def textbook(name, seed=0):
    return next(sure_lines.boards(ROWS[name], seed))


def slam(played):
    return pb.Board(deal=ENDPLAY, contract="6S by S", played=played)


@pytest.mark.parametrize(
    ("name", "technique", "words", "risk"),
    [
        ("hold-up", "hold-up", "Hold up twice in spades", "West has the ace of diamonds"),
        ("crossruff", "ruff", "crossruff eight tricks", "clubs are 6-1 or worse"),
        ("long-suit-by-ruffs", "ruff", "ruff a diamond in hand", "diamonds are 5-1 or worse"),
        ("ruffing-finesse", "ruff", "ruffing if it is covered", "West has the ace of hearts"),
        ("ace-first", "draw-trumps", "trumps with the ace", "West has three or more trumps"),
    ],
)
def test_a_plan_tells_the_line_and_what_beats_it(name, technique, words, risk):
    plan = pb.plan(choosers_view(textbook(name)))
    assert technique in plan.techniques
    assert words in plan.text
    assert risk in plan.unless
    assert risk in plan.text


def test_only_the_exit_keeps_an_endplay():
    plan = pb.plan(choosers_view(slam(STRIPPED)))
    assert plan.text == "Exit with a club. This makes however the cards lie."
    assert (plan.chance, plan.unless, str(plan.cards[0])) == (1, (), "C5")
    assert not any(card.suit is pb.Suit.DIAMONDS for card in plan.cards)


def test_a_plan_is_a_value_of_the_view_alone():
    board = textbook("long-suit-by-ruffs")
    view = choosers_view(board)
    plan = pb.plan(view)
    assert pb.plan(choosers_view(redealt(board, view, 1))) == plan
    assert hash(pickle.loads(pickle.dumps(plan))) == hash(plan)
    assert plan.to_dict()["cards"] == [str(card) for card in plan.cards]
    # Diamonds are 3-3 or 4-2 five times in six.
    assert plan.chance == pytest.approx(0.84, abs=0.04)


def test_there_may_be_no_plan_and_only_declarer_on_play_has_one():
    hopeless = pb.Board(deal=textbook("hold-up").deal, contract="7NT by S", played="SK")
    assert pb.plan(choosers_view(hopeless)) is None
    with pytest.raises(pb.StateError, match="only declarer"):
        pb.plan(choosers_view(slam("HQ H4")))
    with pytest.raises(pb.StateError, match="East's turn"):
        pb.plan(pb.View.of(slam("HQ H4"), "S"))


@pytest.mark.parametrize("name", ["bath-coup", "crossruff", "trump-throw-in", "keep-the-tenace"])
def test_a_proved_line_makes_against_the_solver_on_any_layout_that_it_allows(name):
    boards = itertools.islice(sure_lines.boards(ROWS[name], 1), 3)
    assert {sure_lines.line_holds(board, random.Random(1)) for board in boards} - {None} == {True}


def test_master_takes_the_endplay_and_says_that_it_is_sure():
    board = slam(STRIPPED.removesuffix(" C2 C8 CA CJ"))
    for seed in range(3):
        assert declare(board, pb.computer("master", seed=seed, threads=1))[0]
    hint = pb.suggest_card(choosers_view(slam("HQ")), level="master", threads=1)
    assert "The contract is then sure on" in hint.reason


def test_at_matchpoints_master_weighs_the_overtricks_instead():
    board = textbook("bath-coup")
    hints = {
        scoring: pb.suggest_card(pb.View.of(board, "S", scoring=scoring), level="master", samples=4)
        for scoring in ("imps", "matchpoints")
    }
    assert "then sure on" in hints["imps"].reason
    assert "then sure on" not in hints["matchpoints"].reason


def test_a_needless_finesse_is_a_mistake_even_when_it_wins():
    board = attrs.evolve(slam(f"{STRIPPED} S2 H3 SK H8 D5 D2 DJ D6"), tags={"Prepared": "24"})
    mistakes = [each for each in pb.review(board, seats="S", threads=1) if each.mistake]
    assert (str(mistakes[0].action), mistakes[0].lost) == ("D5", False)
    assert "The sure line: Exit with a club." in mistakes[0].text
    assert "Lucky" in mistakes[0].text


def test_a_discard_on_the_trick_in_progress_is_told():
    deal = "N:QJT.A432.K32.432 - AK987.5.A54.A765 -"
    board = pb.Board(deal=deal, contract="4S by S", played="HK H2 H6 H5 HQ")
    plan = pb.plan(pb.View.of(board, "S"))
    assert plan.techniques[0] == "discard-loser"
    assert plan.text.startswith("Win with the ace of hearts, throwing a diamond,")


def test_a_lesson_needs_its_technique_and_beats_standard():
    deals = [pb.Deal.random(seed=1), pb.Board(deal=LESSON, auction="N: P P 1NT P 3NT AP")]
    (lesson,) = pb.lessons("Hold up", deals)
    plan = pb.plan(choosers_view(lesson))
    assert (lesson.deal, len(lesson.played)) == (LESSON, 1)
    assert "hold-up" in plan.techniques
    assert lesson.notes[0].text == plan.text
    with pytest.raises(pb.InputError, match="endplay"):
        pb.lessons("squeeze", deals)


def test_with_no_boards_hold_ups_are_sought_where_they_are_common(monkeypatch):
    monkeypatch.setitem(pb.lessons.__globals__, "_lesson", lambda _, board, systems: board)
    first, again = (next(pb.lessons("hold-up", seed=1)).deal for _ in range(2))
    assert first == again
    assert 15 <= first.south.hcp <= 17
    assert max(first.west.length("S"), first.west.length("H")) >= 5


@pytest.mark.parametrize("boards", [5, "club.pbn", LESSON, pb.Board(deal=LESSON)])
def test_lessons_need_a_list(boards):
    with pytest.raises(pb.InputError, match="not a list of boards"):
        pb.lessons("finesse", boards)


def test_a_lesson_is_bid_with_its_own_dealer_and_vulnerability():
    systems = systems_by_side("standard")
    (dealt,) = pb.deals(1, fitting="W: 1S", vulnerable="NS", seed=1)
    for given, dealer in [(dealt, "W"), (pb.Board(number=2, deal=LESSON), "E")]:
        board = _bid(given, systems)
        assert (str(board.auction.dealer), str(board.vulnerable)) == (dealer, "NS")


def test_a_finesse_is_not_told_when_the_winners_are_enough():
    deal = "N:432.AQ2.K432.432 - AK5.543.AQ5.AK65 -"
    plan = pb.plan(pb.View.of(pb.Board(deal=deal, contract="3NT by S", played="SQ"), "S"))
    assert "finesse" not in (*plan.techniques, *plan.text.lower().split())
