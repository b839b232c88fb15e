"""What a hint says that a card does. South declares, so West leads and North is dummy."""

import pytest

import pybridgecore as pb
from pybridgecore.kernels.policy.reasons import card_of
from pybridgecore.players.cards.decision import Decision, Edge
from pybridgecore.players.cards.hints.purposes import purpose_of
from pybridgecore.players.cards.hints.reasons import reason_for
from pybridgecore.players.position.situation import Situation
from tests.players.tables import bid_boards, choosers_view, played_on

FLAT = "N:752.AQ4.K985.Q54 K93.K98.Q64.T987 AQ4.632.AJ32.AK3 JT86.JT75.T7.J62"
SHORT = "N:752.4.K8654.Q854 93.KQT8.QT9.JT93 AKQJ8.A632.A3.K2 T64.J975.J72.A76"
WEAK = "N:75.A64.KQJ85.542 J93.QT98.A64.T98 A42.K32.T32.AKQ3 KQT86.J75.97.J76"


@pytest.mark.parametrize(
    ("deal", "strain", "played", "card", "words"),
    [
        (FLAT, "NT", "S6 S2 SK SA", "H2", "toward the ace-queen of hearts, so that West plays"),
        (FLAT, "NT", "S6 S2 SK SA", "C3", "the CQ, an entry"),
        (FLAT, "NT", "S6 S2 SK SA", "CA", "Cash a winner"),
        (FLAT, "NT", "S6 S2 SK SA H2 H5", "HQ", "Finesse against the HK, which West"),
        (FLAT, "NT", "S6 S2 SK SA H2 H5", "HA", "rather than finesse"),
        (FLAT, "NT", "S6 S2 SK SA CA C2", "CQ", "Part with a higher card"),
        (FLAT, "NT", "S6 S2 SK SA H2 H5 HQ HK", "S9", "partner's suit"),
        (FLAT, "NT", "S6 S2 SK SA H2 H5 HQ", "H8", "keep the HK"),
        (FLAT, "NT", "", "C2", "keep the CJ"),
        (FLAT, "NT", "S6 S2 SK SA CA C2", "C5", "Leave the trick to the CA"),
        (WEAK, "NT", "H5", "HA", "Go up with a winner"),
        (SHORT, "S", "H5 H4 HQ HA D3", "DJ", "Play high enough"),
        (WEAK, "NT", "SK S5 S3", "S2", "Hold up the SA"),
        (WEAK, "NT", "SK S5 S3 SA", "DT", "Drive out the DA"),
        (SHORT, "S", "H5 H4 HQ HA", "H2", "has no hearts, and can ruff"),
        (SHORT, "S", "H5 H4 HQ HA", "SA", "Draw trumps: the defenders have 5"),
        (SHORT, "S", "H5 H4 HQ HA H2 H7", "D4", "rather than ruff"),
        (SHORT, "S", "", "S4", "cut down dummy's ruffs"),
    ],
)
def test_a_card_is_described_by_what_it_does(deal, strain, played, card, words):
    view = choosers_view(pb.Board(deal=deal, contract=f"4{strain} by S", played=played))
    assert words in purpose_of(Situation(view), pb.Card.parse(card).index)


def test_every_legal_card_has_a_purpose_that_does_not_name_it():
    for board in bid_boards(4):
        for cards in range(48):
            board = played_on(board, cards, pb.computer("easy", seed=1))
            view = choosers_view(board)
            situation = Situation(view)
            for card in view.legal_cards if len(situation.runs()) > 1 else ():
                words = purpose_of(situation, card.index)
                assert words.endswith(".")
                assert str(card) not in words


def test_a_hint_that_leaves_standards_card_says_what_it_does_and_what_it_gains():
    board, found = bid_boards(1)[0], 0
    for cards in range(40):
        board = played_on(board, cards)
        view = choosers_view(board)
        hint, usual = pb.suggest_card(view, samples=16), pb.computer("standard").choose_card(view)
        if hint.card != usual:
            found += 1
            assert hint.reason.startswith(purpose_of(Situation(view), hint.card.index))
            assert f"By rule of thumb you would play the {usual}, but" in hint.reason
    assert found


@pytest.mark.parametrize(
    ("gain", "edge", "words"),
    [
        (0.24, Edge.SIGNAL, "takes 0.24 tricks more on average."),
        (0, None, "does just as well."),
        (0, Edge.SIGNAL, "takes as many tricks, and is clearer to partner."),
        (-0.1, None, "scores better, though it takes 0.10 tricks fewer on average."),
    ],
)
def test_a_hint_claims_only_the_edge_that_was_found(gain, edge, words):
    now = Situation(choosers_view(pb.Board(deal=FLAT, contract="3NT by S")))
    usual, card = now.candidates()[:2]
    decision = Decision(card, {usual: 3, card: 3 + gain}, {usual: 0.5, card: 0.5}, {}, edge=edge)
    assert reason_for(now, card, decision).endswith(f"but this card {words}")


def hint_for(deal, contract, played, card=None):
    now = Situation(choosers_view(pb.Board(deal=deal, contract=f"{contract} by S", played=played)))
    return reason_for(now, pb.Card.parse(card).index if card else card_of(now.standard))


def test_an_equal_card_is_not_given_words_that_fit_only_the_other():
    deal = "W:JT98.Q73.952.J54 765.654.876.8762 - -"
    assert hint_for(deal, "3NT", "").startswith("Lead fourth best")
    assert hint_for(deal, "3NT", "", "SJ").startswith("Lead the top of a sequence")
    assert "play low. It equals the H2" in hint_for(FLAT, "3NT", "H5 HA H8", "H3")


def test_no_finesse_is_claimed_against_a_hand_that_has_shown_out():
    deal = "N:KJ7.Q63.8652.543 - 652.A75.A743.AKQ -"
    assert "Finesse" in hint_for(deal, "3NT", "D9 D2 DT DA S2 S3")
    assert "inesse" not in hint_for(deal, "3NT", "D9 D2 DT DA S2 C2")


def test_a_forced_underruff_is_not_said_to_be_enough():
    deal = "N:A.AKQJT9876543.. KQJT98765432.2.. ..AKQJT98765432. ...AKQJT98765432"
    assert hint_for(deal, "1S", "CA H3 H2 D2 CK SA").startswith("You have nothing but trumps")
