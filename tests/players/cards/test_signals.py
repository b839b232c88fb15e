import pickle

import pytest

import pybridgecore as pb
from pybridgecore.kernels.bits import NOTRUMP, SPADES
from pybridgecore.kernels.policy.lead_conventions import agreed_lead
from pybridgecore.players.cards.signals import giving
from pybridgecore.players.position.situation import Situation
from tests.players.tables import bid_boards, choosers_view, played_on

DEAL = "N:AQJ84.K53.K9.Q54 T2.AQ94.QJT4.J63 K953.J76.A73.K82 76.T82.8652.AT97"
SHORT_DUMMY = "N:AQJ84.753.J93.Q5 T2.Q94.AKT4.J643 K953.KJ62.7.KT82 76.AT8.Q8652.A97"
RUFF = "N:AQJ84.K5.KJ9.Q54 T62.Q9432.4.JT63 K953.J7.QT73.K82 7.AT86.A8652.A97"


def with_carding(name):
    return pb.System.load("standard").with_conventions({"carding": name})


def board_of(played, deal=DEAL):
    return pb.Board(deal=deal, auction="1S P 3S P 4S AP", played=played)


def choice(played, card, free, *, deal=DEAL, name="standard", seed=0):
    board = board_of(played, deal)
    view = pb.View.of(board, choosers_view(board).seat, system=with_carding(name))
    cards = {pb.Card.parse(each).index for each in free.split()}
    found = giving.chosen(Situation(view), pb.Card.parse(card).index, cards, seed=seed)
    return str(pb.Card.from_index(found))


def test_carding_is_part_of_a_system(tmp_path):
    standard, reverse = pb.System.load("standard"), with_carding("Upside-Down")
    assert (standard.carding, reverse.carding) == ("standard", "upside-down")
    assert "carding" not in standard.to_dict()
    assert reverse != standard == reverse.with_conventions({"carding": "standard"})
    assert reverse.with_params(nt_min=14).with_conventions("gerber").carding == "upside-down"
    assert pickle.loads(pickle.dumps(reverse)).carding == "upside-down"
    (tmp_path / "quiet.toml").write_text('format = 2\nextends = "standard"\ncarding = "none"')
    assert pb.System.load(tmp_path / "quiet.toml").carding == "none"
    with pytest.raises(pb.BridgeError, match="standard, upside-down, none"):
        with_carding("odd-even")


@pytest.mark.parametrize(
    ("deal", "played", "free", "standard", "upside_down", "words"),
    [
        (DEAL, "DQ DA", "D2 D5 D6 D8", "D2", "D8", "discourages diamonds"),
        (DEAL, "CJ CK", "C7 C9", "C9", "C7", "encourages clubs"),
        (DEAL, "DQ D3 D2 DK C4", "C3 C6", "C3", "C6", "odd number of clubs"),
        (DEAL, "S2 S3 S6 SA DK D4 D3", "D2 D5 D6 D8", "D8", "D2", "even number of diamonds"),
        (DEAL, "S2 S3 S6 SA SQ ST S5 S7 SJ", "H4 H9", "H9", "H4", "encourages hearts"),
        (SHORT_DUMMY, "DA D7", "D2 D5 D6 D8", "D2", "D2", "asks for clubs"),
        (RUFF, "D4 D3 DA D9 CA C4 C3 C2", "D2 D5 D6 D8", "D8", "D8", "high card asks for hearts"),
    ],
)
def test_a_free_card_signals_and_is_explained(deal, played, free, standard, upside_down, words):
    first = free.split()[0]
    assert choice(played, first, free, deal=deal) == standard
    assert choice(played, first, free, deal=deal, name="upside-down") == upside_down
    assert choice(played, first, free, deal=deal, name="none") == first
    for name, card in ("standard", standard), ("upside-down", upside_down):
        board = board_of(f"{played} {card}", deal)
        text = pb.explain_card(board, -1, system=with_carding(name))
        # A middling card can be misread, and the explanation then says so.
        assert words in text or (card in ("C6", "C7") and "only looks" in text)
        assert pb.explain_card(board, -1, system=with_carding("none")) == ""


def test_no_signal_is_given_with_a_card_that_costs():
    played = "S2 S3 S6 SA DK D4 D3"
    assert choice(played, "D2", "D2 D5 D6") == "D6"
    assert choice(played, "D2", "D2") == "D2"


def test_master_signals_among_equal_cards_and_says_so():
    deal = "N:AQJ84.K53.K9.Q54 T2.AQ94.QJT4.J63 K953.J76.A32.K82 76.T82.8765.AT97"
    view = choosers_view(board_of("S2 S3 S6 SA DK D4 D2", deal))
    hint = pb.suggest_card(view, level="master")
    assert str(hint.card) == "D8"
    assert hint.reason.endswith("signal. Count: a high card shows an even number of diamonds.")
    assert str(pb.suggest_card(view, level="expert").card) == "D5"


def test_a_first_discard_changes_suit_rather_than_lie():
    assert choice("S2 S3 S6 SA SQ ST S5 S7 SJ", "H4", "H4 C3 C6") == "C3"


def test_equal_honours_are_led_from_the_top_and_played_from_the_bottom():
    assert choice("", "DT", "DT DJ DQ") == "DQ"
    assert choice("S2 S3 S6 SA D9", "DQ", "DT DJ DQ") == "DT"


def test_declarer_varies_equal_cards_only():
    played, free = "S2 S3 S6", "S8 SJ SQ SA"
    assert {choice(played, "SJ", free, seed=seed) for seed in range(12)} == {"SJ", "SQ"}


@pytest.mark.parametrize(
    ("held", "at_notrump", "at_a_suit"),
    [
        ("KQJ4", "K", "K"),
        ("KQT4", "K", "K"),
        ("KQ742", "4", "K"),
        ("QJ4", "Q", "Q"),
        ("AJT52", "J", "A"),
        ("KT93", "T", "T"),
        ("K8642", "4", "4"),
        ("Q73", "3", "3"),
        ("83", "8", "8"),
    ],
)
def test_agreed_leads(held, at_notrump, at_a_suit):
    ranks = "23456789TJQKA"
    mine = sum(1 << ranks.index(rank) for rank in held)
    assert [ranks[agreed_lead(mine, trump)] for trump in (NOTRUMP, SPADES)] == [
        at_notrump,
        at_a_suit,
    ]


def test_an_explanation_uses_nothing_hidden_and_nothing_later():
    board = board_of("DQ DA D5 D9 S3 S6 SA S2 C4 C6 CK CA H2")
    for index in range(len(board.played)):
        public = pb.Board(
            deal=pb.Deal(None, None, board.deal["S"], None) if index else None,
            contract=board.contract,
            played=board.played[: index + 1],
        )
        assert pb.explain_card(public, index) == pb.explain_card(board, index)
    said = [index for index in range(len(board.played)) if pb.explain_card(board, index)]
    assert said == [0, 2, 9, 12]
    by_side = {"NS": with_carding("none"), "EW": "standard"}
    assert "only looks low" in pb.explain_card(board, 2, system=by_side)


def test_an_honour_does_not_show_a_card_that_is_in_dummy():
    assert "the queen shows the jack" in pb.explain_card(board_of("HQ"), -1)
    assert "jack has been seen" in pb.explain_card(board_of("DQ D3 D2 D9 HQ"), -1)


def test_a_card_that_anyone_can_see_is_forced_says_nothing():
    for board in bid_boards(3):
        board = played_on(board, 52)
        assert not any(pb.explain_card(board, index) for index in range(48, 52))
    deal = "N:AQJ84.K53.K9.Q54 - K9.J7.A765432.K2 -"
    assert pb.explain_card(board_of("C3 CK C7 C4 DA DT D9 D8", deal), -1) == ""


@pytest.mark.parametrize(
    ("board", "index", "message"),
    [
        (board_of("DQ DA"), 2, "from -2 to 1"),
        (board_of("DQ DA"), "DQ", "whole number"),
        (board_of(""), 0, "none has been played"),
        (DEAL, 0, "takes a Board"),
    ],
)
def test_a_card_that_is_not_there_is_refused(board, index, message):
    with pytest.raises(pb.InputError, match=message):
        pb.explain_card(board, index)
