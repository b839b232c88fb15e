"""Whatever a level's bidder and card player do is what tables, hints and matches get."""

import pickle

import attrs
import pytest

import pybridgecore as pb
from pybridgecore import lab
from pybridgecore.players import LEVELS, levels
from pybridgecore.players.cards.card_players import StandardCardPlayer

DEAL = pb.Deal.parse("N:KJ.872.AQJ94.Q93 T852.Q3.T862.K84 A94.T954.K.AJ765 Q763.AKJ6.753.T2")
OPENING = pb.View.of(pb.Board(deal=DEAL), "N")
LEAD = pb.View.of(pb.Board(deal=DEAL, auction="7NT AP"), "E")


class Highest:
    """The last legal call or card."""

    def suggest(self, view):
        if view.legal_cards:
            return attrs.evolve(StandardCardPlayer().suggest(view), card=view.legal_cards[-1])
        usual = pb.suggest_call(view.hand, view.auction)
        call = view.legal_calls[-1] if view.legal_calls[-1].is_bid else pb.Call.PASS
        return pb.CallSuggestion(call, "", "As high as can be.", usual.explanation)


class Broken:
    def suggest(self, view):
        raise RuntimeError("no idea")


@pytest.fixture
def master_made_of(monkeypatch):
    def replace(half):
        level = levels._LEVELS["master"]._replace(bidder=lambda _: half, card_player=lambda _: half)
        monkeypatch.setitem(levels._LEVELS, "master", level)

    return replace


def test_a_level_that_chooses_otherwise_is_played_hinted_and_measured_as_itself(master_made_of):
    master_made_of(Highest())
    table = pb.Table(level="master", deals=[DEAL])
    table.advance()
    hinted = pb.Table(level="master", humans="NE", deals=[DEAL])
    assert (str(hinted.hint().call), hinted.hint().reason) == ("7NT", "As high as can be.")
    while hinted.phase is pb.Phase.AUCTION:
        hinted.call(hinted.hint().call) if hinted.legal_calls else hinted.step()
    assert hinted.hint().card == pb.suggest_card(LEAD, level="master").card == LEAD.legal_cards[-1]
    room = lab.match("master", "master", boards=[DEAL], workers=1).boards[0].open_room
    assert (room.auction, room.played) == (table.boards[0].auction, table.boards[0].played)
    assert (room.auction, room.played[0]) == (LEAD.auction, LEAD.legal_cards[-1])
    bid = lab.match("master", "master", boards=[DEAL], play="double-dummy", workers=1)
    assert bid.boards[0].auctions[0] == LEAD.auction


@pytest.mark.fallback
def test_standard_stands_in_for_either_half(master_made_of, caplog):
    master_made_of(Broken())
    master, standard = pb.computer("master"), pb.computer("standard")
    assert master.choose_call(OPENING) == standard.choose_call(OPENING)
    assert master.choose_card(LEAD) == standard.choose_card(LEAD)
    assert [text.partition(":")[0] for text in caplog.messages] == [
        f"Master failed, so Standard chose the {action}" for action in ("call", "card")
    ]
    table = pb.Table(level="master", deals=[DEAL])
    table.step()
    assert len(table.failures) == 1


def test_easys_bidder_explains_its_random_passes():
    hints = [pb.computer("easy", seed=seed).bidder.suggest(OPENING) for seed in range(30)]
    assert {(str(hint.call), str(hint.explanation.call)) for hint in hints} == {
        ("1D", "1D"),
        ("Pass", "Pass"),
    }


def test_an_easy_table_gives_standards_hints():
    for seed in range(30):
        table = pb.Table(level="easy", humans="N", deals=[DEAL], seed=seed)
        assert table.hint() == pb.suggest_call(DEAL["N"])


@pytest.mark.parametrize("level", LEVELS)
def test_the_halves_follow_a_computers_settings(level):
    player = pb.computer(level, seed=1)
    halves = player.bidder, player.card_player
    copy = pickle.loads(pickle.dumps(player))
    assert (copy.bidder, copy.card_player) == halves
    assert attrs.evolve(player, seed=2).card_player != player.card_player
