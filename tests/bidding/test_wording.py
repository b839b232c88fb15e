"""Explanations as a learner reads them, and their truth."""

from pathlib import Path

import pytest

import pybridgecore as pb
from pybridgecore.bidding import SHAPES, honour_tests, meaning_of
from pybridgecore.bidding.files.loader import shipped
from pybridgecore.bidding.hands import key_of

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize("name", [*shipped("system"), EXAMPLES / "precision.toml"], ids=str)
def test_each_hand_is_in_its_explanations_own_set(name):
    """The sets come from the calls alone, so unlike `admits` they can disagree with the bidder."""
    system, honours = pb.System.load(name), 0
    for seed, vulnerable in enumerate([*pb.Vulnerability] * 25):
        deal = pb.Deal.random(seed=seed)
        auction = pb.bid_deal(deal, vulnerable=vulnerable, system=system)
        explanations = pb.explain(auction, vulnerable=vulnerable, system=system)
        for told in explanations:
            hand = deal[told.seat]
            cell = hand.hcp * len(SHAPES) + SHAPES.index(hand.shape)
            assert meaning_of(told).shown.cells >> cell & 1, (deal, auction, told)
        for told in explanations if seed < 20 else ():
            holdings = key_of(deal[told.seat]).holdings
            for table, allowed in honour_tests(meaning_of(told)):
                assert table[range(4), holdings].sum() in allowed, (deal, auction, told)
                honours += 1
    assert honours


def test_natural_meanings_are_one_statement():
    assert pb.explain("1C P 1S")[-1].text.startswith("Four or more spades and at least 6 HCP. Forc")


@pytest.mark.parametrize(
    ("auction", "start"),
    [
        ("1S P 3S P 4S", "Bids game in spades, with at most 19 HCP."),
        ("1C 1D 1H 2H 3C", "Six or more clubs and at most 17 HCP."),
        ("2S 3H", "Five or more hearts and usually 11 to 17 HCP."),
        ("1H 2S P P X", "A takeout double: short in their suit. A few other hands make this call"),
    ],
)
def test_merged_meanings_say_only_what_helps(auction, start):
    assert pb.explain(auction, system="two-over-one")[-1].text.startswith(start)


def test_really_different_hands_are_listed_commonest_first():
    rules = [
        {"id": id, "call": "2S", "hand": f"spades >= 6 and {hcp}", "text": id}
        for id, hcp in [("strong", "hcp >= 15"), ("weak", "hcp <= 9")]
    ]
    system = pb.System.from_dict({"format": 2, "place": [{"id": "a", "rule": rules}]})
    assert pb.explain("2S", system=system)[0].text == "Weak. Or: Strong."


@pytest.mark.parametrize(
    ("auction", "usual", "exact"),
    [("1S P 3S", "7-12 HCP", (0, 12)), ("1NT P 3NT", "10-15 HCP", (4, 15)), ("1NT", "15-17", None)],
)
def test_the_summary_gives_the_usual_range(auction, usual, exact):
    shown = pb.explain(auction)[-1].shown
    assert shown.text.startswith(usual)
    assert shown.hcp == pb.Range(*exact or (15, 17))


@pytest.mark.parametrize(
    ("auction", "hand", "words"),
    [
        ("1NT", "AQ4.KJ3.K985.Q54", ""),
        ("1NT", "AQ4.KJ3.J985.Q54", "1NT needs at least 15 HCP, and this hand has 13. The system"),
        ("1NT", "AQ4.AKJ.K985.Q54", "allows at most 17 HCP, and this hand has 19"),
        ("1NT", "AQ43.KJ32.KQ85.4", "needs a balanced hand"),
        ("1S", "AQ43.KJ3.J985.Q5", "needs at least 5 spades, and this hand has 4"),
        ("1S", "AQ432.KJ3.K98.Q5", "Another call comes first: this hand calls 1NT."),
        ("1H 1NT", "AKJ.642.AQ94.Q72", "needs a stopper in hearts"),
        ("1S P 3S", "K743.84.J974.984", "10 support points for spades, and this hand has 5"),
        ("1S P 3S P 4NT P 5D", "K743.84.KQ74.K84", "needs at least 1 ace, and this hand has 0"),
        ("P", "AQ4.KJ3.K985.Q54", "this hand calls 1NT"),
    ],
)
def test_why_not_names_what_is_wrong(auction, hand, words):
    said = pb.explain(auction)[-1].why_not(hand)
    assert words in said
    assert bool(said) == bool(words)


@pytest.mark.parametrize(
    ("condition", "start"),
    [
        ("aces in (0, 3)", "In the meaning nearest to this hand, 2C needs at least 3 aces"),
        ("max(S, H) >= 6", "In the meaning nearest to this hand, 2C needs at least 6 spades"),
        (
            "hcp >= 18 and S >= 5 or hcp >= 20",
            "2C needs at least 18 HCP, and this hand has 15. The",
        ),
        ("hcp >= 18 and max(S, H) >= 6", "2C needs at least 18 HCP, and this hand has 15. The"),
    ],
)
def test_why_not_says_of_the_call_only_what_all_its_meanings_ask(condition, start):
    rule = {"id": "a", "call": "2C", "hand": condition, "text": "A"}
    system = pb.System.from_dict({"format": 2, "place": [{"id": "a", "rule": [rule]}]})
    assert pb.explain("2C", system=system)[0].why_not("AKJ85.A32.K54.32").startswith(start)


def test_why_not_speaks_exactly_when_the_hand_is_not_admitted():
    for seed in range(12):
        deal = pb.Deal.random(seed=seed)
        for told in pb.explain(pb.bid_deal(deal, system="sayc"), system="sayc"):
            for hand in deal.hands:
                assert told.why_not(hand).endswith(".") != told.admits(hand)


def test_a_stretch_allows_points_either_way_but_not_another_shape():
    told = pb.explain("1NT")[0]
    thirteen, nineteen, shapely = "AQ4.KJ3.J985.Q54", "AQ4.AKJ.K985.Q54", "AQ43.KJ32.KQ85.4"
    for hand in (thirteen, nineteen):
        assert [told.admits(hand, stretch=n) for n in range(3)] == [False, False, True]
    assert not told.admits(shapely, stretch=5)
    with pytest.raises(pb.InputError, match="stretch"):
        told.admits(thirteen, stretch=-1)


def test_small_cards_may_be_typed_as_x():
    assert str(pb.suggest_call("KQxx.Jx.AKxx.xxx").call) == "1D"


def test_a_files_own_alerts_stand_beside_our_reading(tmp_path, run):
    notes = (pb.Note("clubs \x1b[2J", call=2, alert=True),)
    board = pb.Board(deal=pb.Deal.random(seed=1), auction="1NT P 2S P 3C AP", notes=notes)
    pb.write_boards(tmp_path / "alert.lin", [board])
    printed = run("explain", tmp_path / "alert.lin").stdout
    assert printed.count("The file says: clubs") == 1
    assert "\x1b" not in printed
    assert '"alert": "clubs' in run("explain", tmp_path / "alert.lin", "--json").stdout


@pytest.mark.parametrize("system", ["standard", "sayc"])
@pytest.mark.parametrize("auction", ["1C X", "1S X", "P P 1C X", "1H P 2H X"])
def test_the_commonest_meaning_allows_for_what_the_others_have_shown(auction, system):
    meaning = pb.explain(auction, system=system)[-1]
    assert meaning.text.startswith("A takeout double: 12 or more HCP")
    assert meaning.alternatives[0].rule == "overcall.takeout-double"


@pytest.mark.parametrize("system", ["sayc", "two-over-one,+key-cards-1430"])
@pytest.mark.parametrize("call", ["X", "5D"])
def test_a_pass_that_answers_a_question_has_only_that_meaning(system, call):
    answer = pb.explain(f"1S P 3S P 4NT {call} P", system=system)[-1]
    assert answer.text.startswith("One ")
    assert len(answer.alternatives) == 1


def test_a_semi_forcing_notrump_says_so_only_while_it_is_on():
    def text(auction):
        return pb.explain(auction, system="two-over-one,+semi-forcing-1nt")[-1].text

    assert text("1S P 1NT").startswith("Semi-forcing: any shape")
    assert "Semi" not in text("P P 1S P 1NT")


@pytest.mark.parametrize(
    ("system", "auction"), [("acol", "3NT P 4C"), ("sayc,+garbage-stayman", "1NT P 2C P 2D P 2H")]
)
def test_partner_is_not_asked_to_pass_a_call_that_may_be_corrected(system, auction):
    meaning = pb.explain(auction, system=system)[-1]
    assert meaning.status is pb.Status.SIGN_OFF
    assert "asked to pass" not in meaning.text


def test_a_reverse_shows_game_values_with_two_way_checkback():
    meaning = pb.explain("1C P 1H P 1NT P 2S", system="two-over-one,+two-way-checkback")[-1]
    assert meaning.shown.text.startswith("12+ HCP")
    assert meaning.lengths["H"].min == 5
