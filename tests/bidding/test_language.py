"""What a table can say: honours shown, steps, passes, tags, reused places and varying numbers."""

import random
import re

import pytest

import pybridgecore as pb
from pybridgecore.bidding import SHAPES, condition_filter
from pybridgecore.bidding.language.junctions import AllOf, Junction
from pybridgecore.bidding.language.predicates import ALWAYS
from pybridgecore.bidding.system import opening_point

STANDARD = pb.System.load("standard")


def rule(id, call, hand="", **keys):
    return {"id": id, "call": call, "text": id, **({"hand": hand} if hand else {}), **keys}


def place(id, *rules, **keys):
    return {"id": id, "rule": list(rules), **keys}


def over_standard(*places, **keys):
    return STANDARD.with_conventions({"place": list(places), **keys})


def call(system, hand, auction, **options):
    return str(pb.suggest_call(hand, auction, system=system, **options).call)


def last(system, auction, **options):
    return pb.explain(auction, system=system, **options)[-1]


ASKING = {"artificial": True, "status": "forcing"}
KEY_CARDS = over_standard(
    place("ask", rule("ask", "4C", "hcp >= 18", agrees="x", **ASKING), auction="1x 3x"),
    place(
        "keys",
        rule("none", "step 1", "aces + kings(x) in (0, 3)", **ASKING),
        rule("one", "step 2", "key_cards(x) in (1, 4)", **ASKING),
        rule("no-queen", "step 3", "queens(x) == 0", **ASKING),
        rule("queen", "step 4", **ASKING),
        follows="ask",
    ),
    place(
        "decide",
        rule("grand", "7x", "key_cards(x) + partner.key_cards(x) == 5 and partner.queen(x)"),
        rule("small", "6x", "key_cards(x) + partner.key_cards(x) >= 4"),
        rule("stop", "5x"),
        follows="keys",
    ),
)


@pytest.mark.parametrize(
    ("answer", "key_cards", "queen"),
    [("4D", (0, 3), None), ("4H", (1, 4), None), ("4S", (2, 5), False), ("4NT", (2, 5), True)],
)
def test_key_cards_are_shown_outright_and_by_what_is_denied(answer, key_cards, queen):
    shown = last(KEY_CARDS, f"1S P 3S P 4C P {answer}").shown
    assert (shown.key_cards, shown.trump_queen) == (key_cards, queen)
    assert f"{key_cards[0]} or {key_cards[1]} key cards" in shown.text


def test_partner_counts_the_key_cards_shown():
    hand = "AK8532.A4.KQJ.K2"
    calls = [call(KEY_CARDS, hand, f"1S P 3S P 4C P {a} P") for a in ("4D", "4H", "4S", "4NT")]
    assert calls == ["5S", "6S", "6S", "7S"]


def test_the_dealer_deals_the_key_cards_shown():
    for deal in pb.deals(20, seed=1, fitting="1S P 3S P 4C P 4NT", system=KEY_CARDS):
        held = {str(card) for card in deal["S"]}
        assert len(held & {"SA", "HA", "DA", "CA", "SK"}) == 2
        assert "SQ" in held


@pytest.mark.parametrize(
    ("interference", "steps"),
    [("P", ["4D", "4H", "4S"]), ("X", ["Pass", "XX", "4D"]), ("4H", ["Pass", "X", "4S"])],
)
def test_steps_start_with_a_pass_after_interference(interference, steps):
    hands = ["J976.KQ3.QJ52.J3", "K976.Q83.KJ52.73", "K976.A83.QJ52.73"]
    auction = f"1S P 3S P 4C {interference}"
    assert [call(KEY_CARDS, hand, auction) for hand in hands] == steps


def test_an_artificial_pass_shows_its_step_forces_and_is_followed():
    told = last(KEY_CARDS, "1S P 3S P 4C X P")
    assert (told.artificial, told.forcing, told.shown.key_cards) == (True, True, (0, 3))
    made = pb.suggest_call("AK8532.A4.KQJ.K2", "1S P 3S P 4C X P P", system=KEY_CARDS)
    assert made.rule == "decide.stop"
    assert last(KEY_CARDS, "1S P 3S P 4C X P P P").passes_force


def test_bid_steps_ignore_interference():
    system = over_standard(place("relay", rule("second", "bid step 2"), auction="1NT (*)"))
    hand = "J976.KQ3.QJ52.J3"
    assert [call(system, hand, f"1NT {c}") for c in ("P", "X", "2H")] == ["2D", "2D", "2NT"]


@pytest.mark.parametrize(("version", "expected"), [(2, "1C"), (1, "Pass")])
def test_only_format_2_follows_a_plain_pass(version, expected):
    places = [
        place("third", rule("light", "1C"), follows="first.pass"),
        place("first", rule("pass", "Pass"), auction=""),
    ]
    system = pb.System.from_dict({"format": version, "place": places})
    assert call(system, "J976.KQ3.QJ52.J3", "P P") == expected


def test_controls_stoppers_and_losers_are_shown_and_denied():
    system = over_standard(
        place(
            "show",
            rule("stopper", "2C", "stopper(hearts)", **ASKING),
            rule("first", "2D", "control(clubs) == 2", **ASKING),
            rule("second", "2H", "kings(clubs) == 1 or clubs == 1", **ASKING),
            rule("good", "2S", "losers <= 7", **ASKING),
            rule("rest", "2NT", **ASKING),
            auction="1NT",
        )
    )
    stopper, first, second, good, rest = (
        last(system, f"1NT P 2{strain}").shown for strain in ("C", "D", "H", "S", "NT")
    )
    assert stopper.stoppers == first.denied_stoppers == (pb.Suit.HEARTS,)
    assert (first.controls["C"], second.controls["C"], "C" in good.controls) == (1, 2, False)
    assert good.denied_controls == (pb.Suit.CLUBS,)
    assert (good.losers.max, rest.losers.min) == (7, 8)
    assert "no stopper in hearts, first-round control of clubs" in first.text


def test_system_on_takes_its_ranges_from_what_was_shown():
    system = over_standard(
        place("wide", rule("1nt", "1NT", "balanced and 11 <= hcp <= 14"), auction="(1x)"),
        place("on", auction="(1x) 1NT", reuses="notrump-response"),
        remove="overcall.1nt",
    )
    assert call(system, "K5.AJ832.865.963", "1C 1NT P") == "2D"
    assert call(system, "AQ4.K93.K985.J54", "1C 1NT P 2D P") == "2H"
    assert last(system, "1C 1NT P 2NT").hcp == pb.Range(11, 13)


def test_a_defence_goes_by_the_other_sides_tags_and_hands():
    multi = rule("multi", "2D", "max(spades, hearts) >= 6 and hcp <= 10", tags="multi", **ASKING)
    theirs = over_standard(place("open", multi, auction=""))
    for when in (
        "rho.meant('multi')",
        "rho.opened and rho.artificial",
        "rho.shows(hcp <= 11 and max(spades, hearts) >= 6)",
    ):
        ours = over_standard(place("defence", rule("marker", "7C"), when=when))
        assert call({"NS": theirs, "EW": ours}, "J976.KQ3.QJ52.J3", "2D") == "7C"
        assert call({"NS": "standard", "EW": ours}, "J976.KQ3.QJ52.J3", "2D") == "Pass"


def test_nobody_raises_a_strong_club():
    strong = {"place": "opening", **rule("strong", "1C", "hcp >= 16", **ASKING)}
    system = STANDARD.with_conventions({"remove": "opening.clubs", "add": [strong]})
    for auction in ("1C P", "1C 1H", "1C X"):
        assert pb.explain(f"{auction} 3C", system=system)[-1].shown.agreed is None
        made = pb.suggest_call("54.83.Q952.KQ973", auction, system=system)
        assert "raise" not in made.rule


def test_parameters_vary_by_seat_and_vulnerability():
    weak = {"seats": [1, 2], "vulnerable": False, "params": {"nt_min": 12, "nt_max": 14}}
    system = STANDARD.with_conventions({"vary": [weak]})
    ranges = [
        str(last(system, auction, vulnerable=vulnerable).hcp)
        for auction, vulnerable in [("1NT", "EW"), ("1NT", "NS"), ("P P 1NT", "EW")]
    ]
    assert ranges == ["12-14", "15-17", "15-17"]
    assert last(system, "1NT P 2NT").hcp == pb.Range(11, 12)
    assert "12 to 14" in last(system, "P 1NT").text
    assert pb.System.from_dict(system.to_dict()) == system
    assert last(system.with_params(nt_min=14, nt_max=16), "1NT").hcp == pb.Range(14, 16)
    with pytest.raises(pb.FormatError, match="but nt_min = 18"):
        STANDARD.with_conventions({"vary": [{"seats": 4, "params": {"nt_min": 18}}]})


def quick_tricks(hand):
    worth = {"AK": 2, "AQ": 1.5, "A": 1, "KQ": 1, "K.": 0.5}
    suits = str(hand).split(".")
    return sum(next((n for top, n in worth.items() if re.match(top, s)), 0) for s in suits)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("second_length >= 5", lambda h: sorted(h.shape)[2] >= 5),
        ("quick_tricks >= 2.5", lambda h: quick_tricks(h) >= 2.5),
        ("max(spades, hearts) == 4", lambda h: max(h.shape[:2]) == 4),
        ("not min(hcp, 2 * clubs) > 6", lambda h: min(h.hcp, 2 * h.shape[3]) <= 6),
        ("(S >= 4) + (H >= 4) + (D >= 4) == 2", lambda h: sum(n >= 4 for n in h.shape[:3]) == 2),
        ("hcp + (3 if spades <= 1 else 0) >= 12", lambda h: h.hcp + 3 * (h.shape[0] <= 1) >= 12),
        ("hcp > 9 if clubs > 3 else hcp < 9", lambda h: h.hcp > 9 if h.shape[3] > 3 else h.hcp < 9),
    ],
)
def test_numbers_that_depend_on_the_hand(text, expected):
    found = condition_filter(text)
    hands = [hand for seed in range(150) for hand in pb.Deal.random(seed=seed).hands]
    assert {expected(hand) for hand in hands} == {True, False}
    for hand in hands:
        cell = 1 << hand.hcp * len(SHAPES) + SHAPES.index(hand.shape)
        assert found.holds(hand.bits) == expected(hand)
        assert bool(found.certain & cell) <= expected(hand) <= bool(found.cells & cell)


def test_the_table_decides_when_a_suit_is_agreed():
    strict = {"call.agrees(x)": "me.length(x) + partner.length(x) >= 9"}
    assert last(STANDARD, "1S P 2S").shown.agreed is pb.Suit.SPADES
    assert last(STANDARD.with_conventions({"define": strict}), "1S P 2S").shown.agreed is None


def test_a_sentence_chooses_its_words():
    text = "{trumps(x)}, with {'a jump' if level > 2 else 'no jump'}"
    phrases = {"trumps(x)": "{'support for' if partner.bid(x) else 'long'} {x}"}
    rules = [rule(f"at-{level}", f"{level}x", f"x == {level + 3}", text=text) for level in (2, 3)]
    system = over_standard(place("reply", *rules, auction="1S", final=True), phrases=phrases)
    assert last(system, "1S P 2S").text == "Support for spades, with no jump."
    assert last(system, "1S P 3H").text == "Long hearts, with a jump."


def written_out(test, at):
    """A condition on the auction, read from its parts with no screen to help."""
    if isinstance(test, Junction):
        return (all if isinstance(test, AllOf) else any)(written_out(p, at) for p in test.parts)
    return (
        test.amount._replace(constant=0).read(at) >= test.needed if test.effort else test is ALWAYS
    )


def test_screens_keep_out_only_the_places_whose_conditions_fail():
    rng, system, applied = random.Random(3), pb.System.load("sayc"), 0
    for _ in range(12):
        at = opening_point(pb.Seat.NORTH, rng.choice(list(pb.Vulnerability)), (system, system))
        while not at.over:
            found = [block for block in at.candidates if block.when.true_at(at)]
            whole = [block for block in at.rulebook.places._anywhere if written_out(block.when, at)]
            assert [block for block in found if not block.anchored] == whole
            applied += len(whole)
            at = at.after(0 if rng.random() < 0.5 else rng.choice(at.legal_calls()[:7]))
    assert applied > 200


def test_reuse_cannot_multiply_a_table_past_the_limit():
    rules = [{"id": f"r{n}", "call": "1C", "text": "A"} for n in range(100)]
    reusing = [{"id": f"p{n}", "reuses": "first"} for n in range(90)]
    with pytest.raises(pb.FormatError, match=r"'p80'.*at most 8,000 rules$"):
        pb.System.from_dict({"format": 2, "place": [{"id": "first", "rule": rules}, *reusing]})


def test_a_fault_in_a_dict_has_no_line():
    with pytest.raises(pb.FormatError, match="must start with") as fault:
        pb.System.from_dict({})
    assert fault.value.line is None


@pytest.mark.parametrize(
    ("hand", "count"), [("K.QJ.AQ8532.J642", 6), ("A.K5.AQ8532.J642", 0), ("Q.J5.K98532.Q642", 3)]
)
def test_unguarded_honours_are_counted(hand, count):
    rule = {"id": "a", "call": "1C", "hand": f"hand.bare_hcp == {count}", "text": "A"}
    system = pb.System.from_dict({"format": 2, "place": [{"id": "a", "rule": [rule]}]})
    assert pb.suggest_call(hand, system=system).rule == "a.a"
