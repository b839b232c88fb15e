"""A second try at a deal, in progress or finished."""

import json
from pathlib import Path

import pytest

import pybridgecore as pb
from pybridgecore.table.authors import Authors

DEAL = "N:KJ.872.AQJ94.Q93 T852.Q3.T862.K84 AQ4.KJT5.K5.A765 9763.A964.73.JT2"
VERSION_3 = Path(__file__).parents[1] / "data" / "match-v3.json"


def declaring(cards=0, **options):
    """South in 3NT, having played so many cards."""
    options = {"humans": "S", "practice": True, "first_dealer": "S", "seed": 1} | options
    table = pb.Table(deals=[DEAL] * 3, **options)
    for call in ("1NT", "Pass"):
        table.call(call)
        table.advance()
    for _ in range(cards):
        table.play(table.legal_cards[0])
        table.advance()
    return table


def lesson(played, humans="S", **options):
    boards = [pb.Board(deal=DEAL, contract="3NT by S", played=played)]
    return pb.Table(
        scoring="imps", boards=boards, start="record", humans=humans, practice=True, **options
    )


def test_a_second_try_is_a_new_assisted_table_and_leaves_the_first_alone():
    table = declaring(4)
    before = table.to_dict(systems={})
    again = table.replay(cards=3)
    assert again.view("S").played == table.view("S").played[:3]
    assert again.assists == (pb.Assist("replay", pb.Seat.SOUTH, 1, 9),)
    assert table.replay(calls=1).view("S").auction == pb.Auction.parse("S: 1NT")
    again.concede()
    assert again.boards[0].tags["Assisted"] == "replay"
    assert (table.to_dict(systems={}), table.assisted) == (before, False)


@pytest.mark.parametrize("options", [{}, {"cards": 1}, {"last_decision": True}])
def test_a_finished_deal_is_had_again_only_as_assisted(options):
    table = declaring(1, practice=False)
    table.concede()
    again = pb.Table.from_dict(table.replay(**options).to_dict(systems={}))
    assert (again.assisted, table.assisted) == (True, False)
    again.takeover("S")
    again.play_match()
    assert again.boards[0].tags["Assisted"] == "replay, takeover"


def test_computers_are_not_assisted_by_a_replay():
    table = pb.Table(seed=1)
    table.advance()
    assert not table.replay().assisted


@pytest.mark.filterwarnings("ignore:Undo is off")
def test_a_takeover_at_the_first_table_outlasts_a_second_try():
    table = pb.Table(humans=["N", "S"], practice=True, seed=1)
    table.takeover("N")
    table.replay(calls=0)
    table.step()
    assert Authors(table).takeover == 0


def test_the_match_goes_on_from_a_second_try():
    later = [pb.Deal.random(seed=seed) for seed in range(5)]
    table = pb.Table(scoring="chicago", humans="S", practice=True, deals=iter(later), seed=1)
    table.takeover("S")
    table.advance()
    table.next_deal()
    table.step()
    again = table.replay(calls=0)
    assert (again.score, again.aids("S")) == (table.score, frozenset())
    again.takeover("S")
    assert again.play_match() == table.play_match()


@pytest.mark.parametrize("cards", [0, 3])
@pytest.mark.parametrize("ending", ["still on", "handed back", "played out", "abandoned later"])
def test_the_last_decision_is_never_one_that_a_takeover_made(cards, ending):
    table = declaring(cards)
    expected = table.replay(last_decision=True).view("S")
    table.takeover("S")
    for _ in range(9):
        table.step()
    if ending == "handed back":
        table.hand_back("S")
    elif ending != "still on":
        table.advance()
    if ending == "abandoned later":
        table.next_deal()
        table.step()
        table.abandon()
    table = pb.Table.from_dict(json.loads(json.dumps(table.to_dict())))
    found = table.replay(last_decision=True).view("S")
    assert (found.auction, found.played) == (expected.auction, expected.played)


def test_a_choice_made_again_after_a_takeover_is_the_persons_own():
    table = declaring()
    table.takeover("S")
    table.step()
    table = table.replay(cards=1)
    before = table.view("S")
    table.play(table.legal_cards[0])
    assert table.replay(last_decision=True).view("S") == before


def test_going_back_again_and_again_finds_each_choice_and_skips_forced_cards():
    table, choices, forced = pb.Table(humans="S", practice=True, seed=1), [], 0
    table.advance()
    while len(table.view("S").played) < 48:
        legal = table.legal_calls or table.legal_cards
        choices += [table.view("S")] * (len(legal) > 1)
        forced += len(legal) == 1
        (table.call if table.legal_calls else table.play)(legal[0])
        table.advance()
    assert forced
    for view in reversed(choices):
        table = table.replay(last_decision=True)
        assert (table.view("S"), table.can_undo) == (view, False)
    with pytest.raises(pb.StateError, match="no choice to make"):
        table.replay(last_decision=True)


def test_a_dummy_goes_back_only_to_what_they_chose():
    watching, playing = lesson("", "N"), lesson("", "N", play_for_declarer=True)
    for table in (watching, playing):
        table.step()
    watching.step()
    playing.play(playing.legal_cards[0])
    assert len(playing.replay(last_decision=True).view("N").played) == 1
    assert not watching.screen("N")["can_go_back"]


def test_the_last_decision_of_a_finished_deal_is_replayed_on_its_own():
    table = declaring(1, practice=False)
    table.concede()
    again = table.replay(last_decision=True)
    assert (len(again.view("S").played), again.score.scoring, again.actor) == (
        1,
        "imps",
        pb.Seat.SOUTH,
    )


@pytest.mark.parametrize("practice", [False, True])
def test_without_an_option_or_practice_it_is_the_finished_deal_that_is_replayed(practice):
    table = declaring(2, practice=practice)
    table.concede()
    table.next_deal()
    again = table.replay(**{} if practice else {"calls": 0})
    assert (again.view("S").auction.dealer, table.assisted) == (pb.Seat.SOUTH, False)


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        (lambda: declaring(practice=False), {"calls": 0}, "only in practice"),
        (lambda: declaring(practice=False), {"last_decision": True}, "only in practice"),
        (lambda: pb.Table(practice=True), {"calls": 0}, "with a person"),
        (declaring, {}, "for this one, give calls="),
        (declaring, {"cards": 2}, "from 0 to 1"),
        (declaring, {"cards": 0, "last_decision": True}, "only one of"),
        (declaring, {"last_decision": "no"}, "True or False"),
        (lambda: lesson("H4 H2"), {"cards": 1}, "came with the board"),
        (lambda: lesson(""), {"calls": 0}, "came with the board"),
        (lambda: lesson("H4 H2"), {"last_decision": True}, "since the starting position"),
    ],
)
def test_a_replay_that_cannot_be_had_says_why(table, options, cause):
    table = table()
    with pytest.raises(pb.BridgeError, match=cause):
        table.replay(**options)
    assert not table.assisted


def test_later_help_stays_on_record_and_the_table_can_be_saved():
    table = declaring(3)
    table.hint()
    table.takeover("S")
    table.step()
    again = table.replay(calls=0)
    loaded = pb.Table.from_dict(json.loads(json.dumps(again.to_dict(systems={}))))
    assert [used.kind for used in loaded.assists] == ["hint", "takeover", "replay"]
    loaded.call("1NT")
    assert Authors(loaded).takeover is None


@pytest.mark.fallback
def test_a_failure_that_was_taken_back_leaves_no_note():
    class Stuck:
        def choose_card(self, view):
            raise RuntimeError

    table = declaring(players={"W": Stuck()})
    assert (len(table.failures), table.replay(cards=0).failures) == (1, ())


def test_a_version_3_file_opens_whole():
    table = pb.Table.load(VERSION_3)
    assert [used.kind for used in table.assists] == ["replay"]
    table.takeover("S")
    assert table.play_match().is_over
    assert table.boards[0].to_dict()["notes"][0]["commentary"]
