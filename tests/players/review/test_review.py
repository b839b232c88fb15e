import json
import pickle
import subprocess
import sys

import attrs
import pytest

import pybridgecore as pb
from pybridgecore.players.calls.bidders import MasterBidder, SystemBidder
from pybridgecore.players.review import calls, reviewing
from pybridgecore.players.review.costs import Cost, cost_from
from pybridgecore.players.review.effort import NodeBudget

# South has 16 HCP and North 12, with four hearts each. West has the ace of clubs.
DEAL = pb.Deal.parse("N:K84.AQ73.K62.752 J965.T5.J974.T84 AQ3.KJ84.AQ5.J63 T72.962.T83.AKQ9")
SOUND = "1NT P 2C P 2H P 4H P P P"


def board(auction=None, deal=DEAL, **parts):
    return pb.Board(deal=deal, dealer="S", auction=auction, **parts)


def test_the_system_followed_costs_nothing():
    verdicts = pb.review(board(SOUND), level="standard")
    assert [each.action for each in verdicts] == list(board(SOUND).auction.calls)
    assert [each.index for each in verdicts] == list(range(10))
    assert {(v.better, v.cost, v.mistake, v.breach) for v in verdicts} == {(None, 0, False, "")}


def test_a_call_outside_the_system_is_explained_and_costed():
    (verdict,) = pb.review(board("1NT P P P"), seats="N")
    assert (verdict.better, verdict.mistake, verdict.lost) == (pb.Call.parse("2C"), True, True)
    assert verdict.cost > 3
    assert verdict.breach == pb.explain("1NT P P")[-1].why_not(DEAL.north) != ""
    assert verdict.breach in verdict.text
    assert str(verdict).startswith("Call 3, North's Pass: 2C is better by")
    assert json.loads(json.dumps(verdict.to_dict()))["better"] == "2C"
    assert pickle.loads(pickle.dumps(verdict)) == verdict


@pytest.mark.parametrize(
    ("auction", "breach"),
    [("7S", "no agreement"), ("1NT P 2C P P", "forcing"), ("1NT P 7D X XX", "passes")],
)
def test_an_absurd_call_is_costed(auction, breach):
    verdict = pb.review(board(auction), seats="S", level="standard")[-1]
    assert verdict.mistake
    assert breach in verdict.breach
    assert verdict.lost is None


@pytest.mark.parametrize(("level", "better"), [("master", None), ("standard", pb.Call.PASS)])
def test_a_breach_that_gains_is_no_mistake(level, better):
    (verdict,) = pb.review(board("7NT X"), seats="W", level=level)
    assert verdict.breach
    assert (verdict.better, verdict.cost, verdict.mistake) == (better, 0, False)


def test_a_pass_out():
    (verdict,) = pb.review(board("P P P P"), seats="S", level="standard")
    assert (str(verdict.better), verdict.mistake, verdict.lost) == ("1NT", True, True)
    assert pb.review(pb.Board(deal=DEAL, passed_out=True)) == ()


def test_costs_are_in_the_unit_of_the_scoring():
    verdicts = [
        pb.review(board("1NT P P"), seats="N", level="standard", scoring=scoring)[0]
        for scoring in ("imps", "matchpoints", "chicago")
    ]
    assert [each.unit for each in verdicts] == ["IMPs", "% of a top", "points"]
    assert verdicts[0].cost < 12 < verdicts[1].cost <= 50 < verdicts[2].cost


def test_a_blunder_stays_one_whether_or_not_it_lost():
    # West sees the same in both. In the first, East gets in with the ace of spades.
    lucky = "N:K84.AQ73.K62.752 AJ96.T5.J974.T84 Q53.KJ84.AQ5.J63 T72.962.T83.AKQ9"
    unlucky = "N:KJ96.AQ73.K62.75 854.T5.J74.JT864 AQ3.KJ84.AQ95.32 T72.962.T83.AKQ9"
    first, second = (
        pb.review(board("6NT P P P", deal, played="D3"), seats="W", level="expert")[-1]
        for deal in (lucky, unlucky)
    )
    assert first.mistake
    assert first.better.suit is pb.Suit.CLUBS
    assert (first.lost, second.lost) == (False, True)
    assert f"With {first.better}: " in first.text
    assert "Lucky" in first.text
    assert attrs.evolve(first, lost=True, text=second.text) == second


def test_a_good_card_that_lost_is_no_mistake():
    # Only a heart, for partner's ace and king, beats the slam. West cannot know that.
    deal = "N:A84.Q73.AKQ62.A5 965.AKT54.74.T84 K3.J8.JT5.KQJ632 QJT72.962.983.97"
    (verdict,) = pb.review(board(deal=deal, contract="6NT by S", played="SQ"), seats="W")
    assert (verdict.lost, verdict.mistake, verdict.cost, verdict.better) == (True, False, 0, None)
    assert "Unlucky" in verdict.text


def test_a_spent_allowance_bounds_the_solving_and_still_finds_a_blunder(monkeypatch):
    budget = NodeBudget(0)
    monkeypatch.setattr(reviewing, "NodeBudget", lambda: budget)
    (verdict,) = pb.review(board(contract="6NT by S", played="D3"), seats="W")
    assert verdict.mistake
    assert -260_000 < budget.nodes < 0


def test_dummys_cards_are_declarers_and_a_claim_is_not_judged():
    record, counts = board(contract="4H by S", played="CA C2 C4 C3", claimed=10), []
    verdicts = pb.review(record, seats="NS", level="expert", progress=lambda *n: counts.append(n))
    assert [(str(v.seat), str(v.action), v.from_dummy, v.trick) for v in verdicts] == [
        ("S", "C2", True, 1),
        ("S", "C3", False, 1),
    ]
    assert counts == [(1, 2), (2, 2)]


@pytest.mark.parametrize(("prepared", "judged"), [("4", [4]), ("yes", [0, 4])])
def test_what_came_with_a_prepared_board_is_not_judged(prepared, judged):
    record = board("1NT P 2C P 2H", tags={"Prepared": prepared})
    assert [each.index for each in pb.review(record, seats="S", level="standard")] == judged


def test_unknown_hands():
    def judged(**hands):
        record = board(deal=pb.Deal(**hands), contract="4H by S", played="CA C2 C4 C3 CK")
        return [(each.index, each.lost) for each in pb.review(record, level="expert")]

    assert judged(west=DEAL.west) == [(0, None)]
    assert judged(west=DEAL.west, north=DEAL.north) == [(0, None), (4, None)]
    assert len(judged(west=DEAL.west, north=DEAL.north, south=DEAL.south)) == 5


@pytest.mark.parametrize(
    ("record", "options", "message"),
    [
        ("1NT", {}, "not a Board"),
        (board("1NT", None), {}, "no hand"),
        (board("1NT", pb.Deal(south=DEAL.south)), {"seats": ["E"]}, "East's hand"),
        (board(deal="N:A... K... Q... J..."), {}, "ending"),
        (board(), {"seats": ["middle"]}, "seat"),
        (board(), {"level": "genius"}, "level"),
        (board(), {"scoring": "pairs of socks"}, "scoring"),
        (board(), {"progress": True}, "progress"),
    ],
)
def test_bad_input(record, options, message):
    with pytest.raises(pb.InputError, match=message):
        pb.review(record, **options)


def test_noise_is_no_cost_and_a_clear_loss_needs_one_look():
    def looks(losses):
        for _ in range(4):
            taken.append(losses)
            yield losses, [1] * len(losses)

    taken = []
    noise = cost_from(looks([10] * 11 + [-10] * 10 + [0] * 15), imp=1)
    assert (noise.mean > 0, noise.stands, len(taken)) == (True, False, 4)
    taken = []
    assert cost_from(looks([1] * 30 + [0] * 6), imp=1).is_mistake(imp=1)
    assert len(taken) == 1
    slight = cost_from(looks([1] * 6 + [0] * 30), imp=1)
    assert (slight.stands, slight.is_mistake(imp=1)) == (True, False)


@pytest.mark.fallback
def test_standard_reviews_without_numba():
    program = f"""
import sys
sys.modules["numba"] = None
import pybridgecore as pb
board = pb.Board(deal="{DEAL}", dealer="S", auction="1NT P P P", played="CA C2")
print([(str(v.better), v.cost, v.lost) for v in pb.review(board, seats="NS", level="standard")])
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "('2C', 0.0, None)" in done.stdout, done.stderr
    assert "given no cost" in done.stderr


@pytest.mark.parametrize(("edge", "named", "other"), [(0.2, "2C", "4H"), (2, "4H", "2C")])
def test_a_verdict_names_one_call_and_the_systems_unless_another_is_clearly_better(
    monkeypatch, edge, named, other
):
    def own_call(self, view):
        agreed = SystemBidder(self.system).suggest(view)
        return pb.CallSuggestion(pb.Call.parse("4H"), "judgement", "", agreed.explanation)

    def cost(player, view, call, better):
        return Cost(5 + edge * (str(better) == "4H"), 0.01)

    monkeypatch.setattr(MasterBidder, "suggest", own_call)
    monkeypatch.setattr(calls, "_cost", cost)
    (verdict,) = pb.review(board("1NT P P"), seats="N")
    assert str(verdict.better) == named
    assert named in verdict.text
    assert other not in verdict.text
