"""The audit finds a bad rule, and neither hindsight nor deceit."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import attrs
import numpy as np
import pytest

import pybridgecore as pb
from benchmarks.laboratory import with_rule
from pybridgecore import lab
from pybridgecore.bidding.jobs.alternatives import MOVES, TWO_MORE
from pybridgecore.bidding.system import rule_ids, with_rule_off
from pybridgecore.lab import stages
from pybridgecore.lab.audits.advice import advised
from pybridgecore.lab.audits.choosing import NO_MOST, best_changes
from pybridgecore.lab.audits.investigation import try_changes
from pybridgecore.lab.audits.measures import ABSENT, HCP, MEASURES
from pybridgecore.lab.audits.tables import Sides, Tables
from pybridgecore.lab.audits.trials import Changes
from pybridgecore.lab.boards import BoardSet
from pybridgecore.lab.entrants import enter
from tests.lab.players import Asked, Faulty

audit = partial(lab.audit, seed=1, workers=1)
RASH = with_rule("standard", "(1x)", "3NT", "9 <= hcp <= 11")


def system_of(**places):
    """A small system. Each place is its pattern, and then each rule's call, hand and other keys."""
    return pb.System.from_dict(
        {
            "format": 2,
            "name": "<small>",
            "place": [
                {
                    "id": id,
                    "auction": auction,
                    "rule": [
                        {"id": f"r{at}", "call": call, "hand": hand, "text": "-", **dict(*more)}
                        for at, (call, hand, *more) in enumerate(rules)
                    ],
                }
                for id, (auction, *rules) in places.items()
            ],
        }
    )


SMALL = system_of(
    opening=("", ("1NT", "hcp >= 15"), ("1M", "hcp >= 12 and M >= 5")),
    response=("1NT|1M", ("3NT", "hcp >= 5")),
)


def trials_of(system, boards):
    sides = Sides(enter([system], None, 0)[0], None)
    tables = Tables.of(BoardSet(boards, 1, None, None, None, system).whole())
    every_move = Changes(np.full(len(rule_ids(system)), (1 << MOVES) - 1, np.int16))
    return try_changes(sides, every_move, 1, tables)


@pytest.fixture(scope="module")
def rash():
    return audit(RASH, boards=pb.deals(1200, seed=1))


def test_a_planted_rule_comes_first_with_its_cure(rash):
    found = rash.rules[0]
    assert (found.rule, found.is_clear) == ("planted.rule", True)
    assert found.better < pb.Call.parse("3NT")
    assert "HCP" in found.hands
    assert found.interval[0] < found.regret < found.interval[1]
    assert found.cost == pytest.approx(found.regret * found.uses / 1200)
    assert [each.cost for each in rash.rules] == sorted((r.cost for r in rash.rules), reverse=True)


def test_a_rule_is_not_blamed_for_leading_to_a_bad_one():
    system = with_rule("standard", "1NT 2C 2D|2M", "6NT", "hcp <= 14")
    found = audit(system, boards=pb.deals(300, seed=1, fitting="1NT P 2C P")).rules
    assert found[0].rule == "planted.rule"
    assert found[1].cost < found[0].cost / 10


def test_nor_is_partner_blamed_for_trusting_one():
    system = with_rule("standard", "", "2NT", "9 <= hcp <= 11 and balanced")
    found = audit(system, boards=pb.deals(600, seed=1)).rules
    assert found[0].rule == "planted.rule"
    assert found[1].cost < found[0].cost / 4


def test_the_hands_described_are_those_that_make_the_better_call():
    system = system_of(it=("", ("6NT", "hcp <= 16"), ("1NT", "hcp >= 13"), ("Pass", "hcp <= 12")))
    trials = trials_of(system, 200)
    trials = trials.take((trials.rules == rule_ids(system).index("it.r0")) & (trials.moves == 0))
    any_hand = np.array([[ABSENT], [NO_MOST]]).repeat(len(MEASURES), axis=1)
    told = advised(
        lab.RuleRegret(rule="it.r0", uses=1, dealt=0), trials, any_hand, rule_ids(system)
    )
    assert (told.better, told.way) == (pb.Call.PASS, "most often by it.r2")
    assert told.hands.endswith(" to 12 HCP")


def test_both_halves_of_fitted_boards_have_every_vulnerability():
    boards = BoardSet(200, 1, None, None, None, pb.System.load(), fitting="1NT").to_split()
    for half in (0, 1):
        assert np.bincount(boards.vulnerable[boards.places % 2 == half], minlength=4).min() > 10


def test_no_deal_is_both_chosen_on_and_costed_on():
    given = [pb.Board(deal=deal, dealer=seat) for deal in pb.deals(9, seed=1) for seat in "NE"]
    places = BoardSet(given, 1, None, None, None, SMALL).to_split().places
    assert places[::2].tolist() == places[1::2].tolist()
    assert sorted(places[::2]) == [*range(9)]
    with pytest.raises(pb.InputError, match="two deals"):
        audit(SMALL, boards=given[:2])


@pytest.mark.parametrize("opponents", [None, "acol"])
def test_a_rule_that_blurs_its_call_is_charged_with_what_a_match_shows(opponents):
    system = with_rule("standard", "1M", "2M", "M >= 3 and hcp >= 13")
    found = audit(system, boards=1500, fitting="1M (P) 2M", where="n.hcp > 0", opponents=opponents)
    worst = found.rules[0]
    assert (worst.rule, worst.is_clear) == ("planted.rule", True)
    assert "retired" in worst.way
    if opponents is None:
        options = {"boards": 3000, "fitting": "1M (P) 2M", "seed": 2, "workers": 1}
        loss = -lab.match(system, "standard", play="estimated", **options).imps_per_board
        assert worst.cost == pytest.approx(loss, rel=0.5)


def test_so_is_one_that_shuts_out_the_right_call():
    system = with_rule("standard", "1NT 2D|2H", "3NT", "")
    worst = audit(system, boards=pb.deals(400, seed=1, fitting="1NT P 2H P")).rules[0]
    assert (worst.rule, str(worst.better), worst.is_clear) == ("planted.rule", "2S", True)


def test_a_rule_that_is_off_bids_as_a_retired_one():
    sayc, deals = pb.System.load("sayc"), pb.deals(300, seed=1)
    for rule in ("opening.1nt", "major-response.raise"):
        off = with_rule_off(sayc, rule_ids(sayc).index(rule))
        retired = sayc.with_conventions({"retire": [rule]})
        assert pb.bid_deals(deals, system=off) == pb.bid_deals(deals, system=retired)
        assert pb.bid_deals(deals, system=off) != pb.bid_deals(deals, system=sayc)


def test_uses_are_counted_exactly(rash):
    boards = [pb.Board(number=n, deal=deal) for n, deal in enumerate(pb.deals(1200, seed=1), 1)]
    openings = (
        next((c for c in each.calls if c.is_bid), None)
        for each in pb.bid_deals(boards, system=RASH)
    )
    uses = {each.rule: each.uses for each in rash.rules}
    assert uses["opening.1nt"] == sum(call == pb.Call.parse("1NT") for call in openings)
    assert "opening.1nt" not in rash.unused


def test_examples_show_the_rule_at_work(rash):
    for found in (*rash.rules, *rash.disasters):
        for board in found.examples:
            (note,) = board.notes
            before = pb.Auction(board.auction.calls[: note.call], dealer=board.dealer)
            hand = board.deal[before.turn]
            made = pb.suggest_call(hand, before, vulnerable=board.vulnerable, system=RASH)
            assert (made.rule, made.call) == (found.rule, board.auction.calls[note.call])
    assert len(rash.rules[0].examples) == 3


def test_reports(rash):
    assert "planted.rule" in str(rash)
    assert "is better" in str(rash.rules[0])
    assert "<table" in rash._repr_html_()
    data = json.loads(json.dumps(rash.to_dict()))
    assert data["rules"][0]["better"] == str(rash.rules[0].better)
    assert "&lt;small&gt;" in audit(SMALL, boards=20)._repr_html_()


def test_a_kind_of_hand_rests_on_nothing_hidden():
    """Whoever holds the other cards, the same hand after the same calls measures the same."""
    hand = "KQ752.J4.A85.Q63"
    deals = pb.deals(60, seed=1, known={"S": hand}, fitting="1NT P", system="standard")
    trials = trials_of(pb.System.load(), deals)
    own = trials.take((trials.turns == 2) & (trials.moves == 0))
    assert len(own) == 60
    assert len(np.unique(own.gains[:, 0])) > 20
    assert len(np.unique(own.measures, axis=0)) == 1


def test_the_kind_of_hand_that_gains_is_found_among_noise():
    trials = trials_of(SMALL, 3000)
    trials = trials.take(
        (trials.rules == rule_ids(SMALL).index("response.r0")) & (trials.moves == 0)
    )
    noise = np.random.default_rng(1).normal(0, 3, (len(trials), 1))
    gains = np.where(trials.measures[:, [HCP, HCP]] <= 7, 2, -2) + noise
    changes = best_changes(attrs.evolve(trials, gains=gains), len(rule_ids(SMALL)))
    assert changes.limits[1, trials.rules[0], HCP] == 7
    losing = best_changes(attrs.evolve(trials, gains=noise - [[1, 1]]), len(rule_ids(SMALL)))
    assert not losing.moves.any()


def test_a_call_that_only_talks_the_opponents_out_of_their_game_is_no_finding():
    timid = system_of(opening=("", ("3NT", "hcp >= 19"), ("1C", "hcp <= 3 and hcp >= 3")))
    trials = trials_of(timid, 6000)
    bluffs = trials.take(
        (trials.rules == 0) & (trials.moves == TWO_MORE) & (trials.measures[:, HCP] < 3)
    )
    silenced = bluffs.gains[
        (bluffs.calls > 3).any(axis=1) & (bluffs.calls.argmax(axis=1) % 2 != bluffs.turns % 2)
    ]
    assert silenced[:, 0].mean() > 1
    assert not silenced[:, 1].any()


@pytest.mark.parametrize(
    ("kind", "places"),
    [
        ("absurd contract", {"it": ("", ("2x", "x <= 1"))}),
        ("force passed", {"it": ("", ("2NT", "hcp >= 14", {"status": "forcing"}))}),
        ("force passed", {"it": ("", ("1C", "hcp >= 14", {"status": "game-forcing"}))}),
        ("slam off two aces", {"it": ("", ("6NT", "aces == 0"))}),
        ("four-figure penalty", {"it": ("", ("5NT", "hcp <= 5")), "x": ("(5NT)", ("X", ""))}),
    ],
)
def test_disasters_name_the_rule_that_led_there(kind, places):
    found = audit(system_of(**places), boards=pb.deals(200, seed=1)).disasters
    (worst,) = (each for each in found if each.kind == kind)
    assert worst.rule == "it.r0"
    assert worst.count > 20
    assert kind in str(worst)


def test_a_passed_out_game_is_put_down_to_the_stronger_hand():
    (missed,) = audit(system_of(), boards=pb.deals(100, seed=1)).disasters
    assert (missed.kind, missed.rule) == ("game passed out", "default.pass")
    for board in missed.examples:
        seat = board.auction.seat_of(board.notes[0].call)
        assert board.deal[seat].hcp >= max(board.deal[seat.partner].hcp, 10)


def test_a_void_makes_up_for_an_ace():
    system = system_of(it=("", ("6S", "spades >= 8")))
    hands = ("AKQJT9876.AK2.2.", "AKQJT987.AK2.2.2")
    lacking = "north.aces == 0"
    kinds = [
        {
            each.kind
            for each in audit(
                system, boards=pb.deals(9, seed=1, known={"S": hand}, where=lacking)
            ).disasters
        }
        for hand in hands
    ]
    assert ["slam off two aces" in each for each in kinds] == [False, True]


def test_a_rule_that_no_board_reaches_gets_deals_of_its_own():
    system = with_rule(SMALL, "1NT", "7NT", "spades >= 8 and hcp <= 3")
    found = audit(system, boards=200)
    (rare,) = (each for each in found.rules if each.rule == "planted.rule")
    assert (rare.uses, rare.cost, rare.is_clear) == (0, 0, True)
    assert rare.dealt >= 60
    assert any(each.rule == "planted.rule" and each.dealt for each in found.disasters)
    assert audit(system, boards=pb.deals(200, seed=1)).unused == ("planted.rule",)


def test_opponents_are_not_audited_and_may_be_any_player():
    deals = pb.deals(24, seed=1)
    by_kernel, asked = (audit(SMALL, boards=deals, opponents=it) for it in (RASH, Asked(RASH)))
    assert {each.rule for each in by_kernel.rules} <= set(rule_ids(SMALL))
    assert (asked.rules, asked.disasters) == (by_kernel.rules, by_kernel.disasters)
    assert by_kernel.rules != audit(SMALL, boards=deals).rules
    with pytest.raises(pb.BridgeError, match="no idea"):
        audit(SMALL, boards=deals, opponents=Faulty())


def test_against_itself_each_rule_is_used_as_often():
    alone, opposed = (
        audit(SMALL, boards=pb.deals(300, seed=1), opponents=it) for it in (None, SMALL)
    )
    uses = [{each.rule: each.uses for each in found.rules} for found in (alone, opposed)]
    assert uses[0] == uses[1]


def test_fitting_boards():
    uses = {each.rule: each.uses for each in audit(SMALL, boards=40, fitting="1NT P 3NT").rules}
    assert uses["response.r0"] == uses["opening.r0"] == 40


def test_workers_change_nothing():
    expected = audit(SMALL, boards=300)
    assert expected.rules[0].is_clear
    assert audit(SMALL, boards=300, workers=2) == expected
    with ThreadPoolExecutor(2) as executor:
        assert audit(SMALL, boards=300, workers=None, executor=executor) == expected


@pytest.mark.parametrize("stop", [10, 150, 280])
def test_a_checkpoint_resumes(tmp_path, monkeypatch, stop):
    monkeypatch.setattr(stages, "_PIECE", 500)
    path, steps = tmp_path / "audit.checkpoint", []

    def interrupt(done, total):
        if done >= stop:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        audit(SMALL, boards=300, checkpoint=path, progress=interrupt)
    path.write_bytes(path.read_bytes()[:-700])
    resumed = audit(
        SMALL, boards=300, seed=None, checkpoint=path, progress=lambda *s: steps.append(s)
    )
    assert resumed == audit(SMALL, boards=300)
    assert steps == sorted(steps)
    assert steps[-1] == (300, 300)
    whole = path.read_bytes()
    monkeypatch.setattr(Sides, "bid", None)
    assert audit(SMALL, boards=300, checkpoint=path) == resumed
    assert path.read_bytes() == whole


def test_another_experiments_checkpoint_is_left_alone(tmp_path):
    audit(SMALL, boards=10, checkpoint=(path := tmp_path / "audit.checkpoint"))
    before = path.read_bytes()
    for other, cause in [({"seed": 2}, "seed is 1 there"), ({"opponents": "easy"}, "opponents")]:
        with pytest.raises(pb.FormatError, match=cause):
            audit(SMALL, boards=10, checkpoint=path, **other)
    with pytest.raises(pb.FormatError, match=r"no match checkpoint, but .audit checkpoint"):
        lab.match(SMALL, SMALL, boards=1, checkpoint=path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"boards": 1}, "at least two deals"), ({"checkpoint": 3}, "path"), ({"seed": "x"}, "seed")],
)
def test_bad_input(options, cause):
    with pytest.raises(pb.InputError, match=cause):
        audit(SMALL, **{"boards": 10, **options})


def test_the_command(run, tmp_path):
    words = "audit", "standard", "--boards", 30, "--seed", 1, "--workers", 1
    assert "Audit of standard" in run(*words).stdout
    assert json.loads(run(*words, "--rule", "opening.major", "--json").stdout)[0]["uses"] > 0
    assert "opening.major" in run(*words, "--rule", "opening.mayor", status=1).stderr
