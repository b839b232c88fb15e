import numpy as np
import pytest

import pybridgecore as pb
from pybridgecore.kernels.evidence import compiled
from pybridgecore.players.position.seen import Seen
from pybridgecore.players.sampling import from_play, hidden_hands
from tests.players.tables import bid_boards, choosers_view, played_on, with_play

DEAL = "N:AQJ84.K53.K9.Q54 T2.AQ94.QJT4.J63 K953.J76.A73.K82 76.T82.8652.AT97"
BOARD = pb.Board(deal=DEAL, auction="1S P 3S P 4S AP")


def seen_by(seat, played, carding="standard", board=BOARD):
    system = pb.System.load("standard").with_conventions({"carding": carding})
    return Seen(pb.View.of(with_play(board, played), seat, system=system))


def chance(seen, holds):
    layouts = hidden_hands.sample(seen, 3000, seed=1)
    return np.average(
        [holds(row) for row in layouts.tolist()], weights=hidden_hands.likelihoods(seen, layouts)
    )


def west_is_even_in_diamonds(layout):
    return pb.Hand.from_bits(layout[3]).length("D") % 2 == 0


def test_the_chances_of_a_hands_cards_add_up_to_one():
    for board in bid_boards(2):
        whole, truth = played_on(board, 40), np.array([[hand.bits for hand in board.deal.hands]])
        for cards in range(1, 40, 3):
            before = with_play(board, whole.played[:cards])
            view = choosers_view(before)
            watcher = (
                view.seat.partner
                if view.seat.side is not board.contract.declarer.side
                else view.seat.lho
            )
            chances = [
                from_play.likelihoods(Seen(pb.View.of(with_play(board, played), watcher)), truth)[0]
                for played in (before.played, *((*before.played, c) for c in view.legal_cards))
            ]
            assert min(chances) > 0
            assert sum(chances[1:]) == pytest.approx(chances[0])


def test_the_kernel_agrees_with_its_source_and_with_each_layout_alone(monkeypatch):
    board = played_on(bid_boards(1)[0], 22)
    for seat in board.contract.declarer, board.contract.leader:
        seen = Seen(pb.View.of(board, seat))
        layouts = hidden_hands.sample(seen, 300, seed=1)
        together = from_play.likelihoods(seen, layouts)
        assert [from_play.likelihoods(seen, row[None])[0] for row in layouts] == together.tolist()

    def interpreted(fields, played, viewer, layouts, *rest):
        plain = (each.astype(object) for each in (fields, played, layouts))
        kernel.interpreted(next(plain), next(plain), viewer, next(plain), *rest)

    kernel = compiled.weigh_layouts
    monkeypatch.setattr(compiled, "weigh_layouts", interpreted)
    assert from_play.likelihoods(seen, layouts[:3]) / together[:3] == pytest.approx(1, rel=1e-4)


def test_count_is_read_by_the_carding_and_partner_is_trusted_most():
    def swing(seat, carding):
        high, low = (
            chance(seen_by(seat, f"S2 S3 S6 SA DK D4 D3 {card}", carding), west_is_even_in_diamonds)
            for card in ("D8", "D2")
        )
        return high - low

    standard, none, upside_down = (swing("E", name) for name in ("standard", "none", "upside-down"))
    assert standard - 0.2 > none > upside_down + 0.2
    assert 0.1 < swing("N", "standard") - swing("N", "upside-down") < standard - upside_down


def test_restricted_choice():
    board = pb.Board(
        deal="N:AK952.A53.K9.Q54 J.QJ94.QJT4.J632 T843.K76.A73.AK8 Q76.T82.8652.T97",
        auction="1S P 3S P 4S AP",
    )
    queen = pb.Card.parse("SQ").index
    seen = seen_by("N", "DQ DA D2 D9 S3 S6 SA SJ H3 H4 HK H2 S4 S7", board=board)
    assert 0.55 < chance(seen, lambda layout: layout[3] >> queen & 1) < 0.8


def test_a_few_layouts_never_get_all_the_weight():
    chances = np.exp(-np.arange(500.0))
    weights = from_play.tempered(chances)
    assert 24 <= from_play.worth(weights) < 30
    assert (np.diff(weights) < 0).all()
