"""Opposite a person, who may make any plausible call, the computer does nothing absurd."""

import random

import pytest

import pybridgecore as pb
from pybridgecore.bidding.files.loader import shipped

MAJORS = (pb.Suit.SPADES, pb.Suit.HEARTS)
REAL_LENGTH = 5


def suit_of(call):
    return call.strain.suit if call.level else None


def natural_suits(told):
    return [suit_of(t.call) for t in told if t.call.level and not t.artificial]


def plausible_call(rng, hand, auction, told):
    """A double, or a cheap bid or a jump: in a long suit, in a suit already bid, or in notrump."""
    named = {suit_of(t.call) for t in told}
    bids = [call for call in auction.legal_calls if call.level][: rng.choice((5, 5, 10, 15))]
    calls = [
        c for c in bids if not suit_of(c) or suit_of(c) in named or hand.length(suit_of(c)) > 3
    ]
    return rng.choice(calls + [call for call in auction.legal_calls if not call.level])


def is_cue_bid(told):
    """Whether partner, having heard from this seat, has just bid a suit that they bid first."""
    suit, before = suit_of(told[-2].call), told[:-2]
    ours, theirs = natural_suits(before[::-1][1::2]), natural_suits(before[::-1][::2])
    heard = any(t.call != pb.Call.PASS for t in told[::-1][3::4])
    return heard and suit is not None and suit in theirs and suit not in ours


def absurdity(hand, told, made):
    """What is absurd in the computer's call after the calls explained in `told`, if anything."""
    if made.explanation.passes_force:
        return "passes a force"
    if len(told) < 2 or not told[-2].call.level or told[-1].call.level:
        return None
    partner, passes = told[-2], made.call == pb.Call.PASS
    named, trumps = suit_of(partner.call), partner.shown.agreed
    to_play = not made.explanation.artificial and not made.explanation.forcing
    if partner.call.level == 7 or not to_play:
        return None
    strain = named if passes else suit_of(made.call)
    if trumps in MAJORS and strain not in (None, trumps):
        return "leaves the agreed major"
    if (
        strain in (None, trumps)
        or strain is not named
        or (passes and told[-1].call == pb.Call.DOUBLE)
    ):
        return None
    if is_cue_bid(told) and hand.length(named) < REAL_LENGTH:
        return "passes or raises a cue bid"
    if partner.artificial and passes and hand.length(named) + partner.lengths[named].min < 6:
        return "passes an artificial bid"
    return None


def opposite_a_person(system, seeds):
    """Each call by North, with the hand and the explanations before it. South often strays."""
    for seed in seeds:
        rng, deal = random.Random(seed), pb.Deal.random(seed=seed)
        auction = pb.Auction(dealer=list(pb.Seat)[seed % 4])
        terms = {"system": system, "vulnerable": list(pb.Vulnerability)[seed // 4 % 4]}
        told = []
        while (seat := auction.turn) is not None:
            made = pb.suggest_call(deal[seat], auction, **terms)
            if seat is pb.Seat.NORTH:
                yield deal[seat], tuple(told), made
            strays = seat is pb.Seat.SOUTH and rng.random() < 0.5
            call = plausible_call(rng, deal[seat], auction, told) if strays else made.call
            auction = auction.after(call)
            told.append(pb.explain(auction, **terms)[-1])


@pytest.mark.parametrize("system", shipped("system"))
def test_the_computer_does_nothing_absurd_opposite_a_person(system):
    faults, forces, cue_bids, side_suits = [], 0, 0, 0
    for hand, told, made in opposite_a_person(system, range(200)):
        if fault := absurdity(hand, told, made):
            faults.append((fault, str(hand), " ".join(str(t.call) for t in told), made.rule))
        if len(told) >= 2 and (partner := told[-2]).call.level:
            trumps = partner.shown.agreed
            forces += partner.forcing
            cue_bids += is_cue_bid(told)
            side_suits += trumps in MAJORS and suit_of(partner.call) not in (None, trumps)
    assert faults == []
    assert min(forces, cue_bids, side_suits) >= 5


@pytest.mark.parametrize("system", ["standard", "sayc"])
@pytest.mark.parametrize(
    ("hand", "auction", "accepted"),
    [
        ("K974.Q83.Q852.K3", "1S P 3S P 4H P", "4S"),
        ("K974.Q832.Q85.K3", "1S P 3S P 5H P", "5S 6S"),
        ("K974.Q83.Q852.K3", "1S P 3S P 4H X", "4S"),
        ("Q83.K974.Q852.K3", "1H P 3H P 4S P", "5C 5H"),
        ("AQ974.832.K85.K3", "1S 3H 4H P", "4S"),
        ("KQ73.AJ82.K654.4", "1C X P 2C P", "2H"),
        ("6.AJ82.KQ73.KJ54", "2S X P 3S P", "4H"),
    ],
)
def test_partner_is_not_left_in_a_suit_that_nobody_meant(system, hand, auction, accepted):
    assert str(pb.suggest_call(hand, auction, system=system).call) in accepted.split()


def test_common_sense_infers_no_convention_in_standard():
    told = pb.explain("1D X P 2D")[-1]
    assert not told.artificial
    assert not told.forcing
    assert not told.in_system
    assert told.lengths[pb.Suit.DIAMONDS].min >= 4


def barring(*, call="Pass", above=()):
    bar = {"id": "no", "call": call, "hand": "spades >= 4", "kind": "barred", "text": "No"}
    rules = [
        {"id": "weak", "call": "Pass", "hand": "hcp < 5", "text": "Weak"},
        {"id": "spades", "call": "1S", "hand": "spades >= 5", "text": "Spades"},
        {"id": "pass", "call": "Pass", "text": "Nothing"},
        {"id": "other", "call": "1C", "text": "Anything else"},
    ]
    places = [{"id": "bars", "rule": [bar]}, {"id": "opening", "auction": "", "rule": rules}]
    return pb.System.from_dict({"format": 2, "place": places[::-1] if above else places})


def test_a_bar_leaves_its_hands_to_the_remaining_rules_and_to_their_explanations():
    system = barring()
    assert pb.suggest_call("AK32.432.432.432", system=system).rule == "opening.other"
    assert pb.suggest_call("5432.432.432.432", system=system).rule == "opening.other"
    assert pb.suggest_call("AK2.5432.432.432", system=system).rule == "opening.pass"
    assert pb.explain("1C", system=system)[0].lengths[pb.Suit.SPADES] == pb.Range(4, 4)
    assert pb.explain("P", system=system)[0].lengths[pb.Suit.SPADES].max == 3
    assert pb.suggest_call("AK432.43.432.432", system=barring(call="any S")).rule == "opening.pass"


def test_a_bar_spares_a_higher_rule_that_names_its_hands():
    system = barring(above=True)
    assert pb.suggest_call("5432.432.432.432", system=system).rule == "opening.weak"
    assert pb.suggest_call("AK32.432.432.432", system=system).rule == "opening.other"


@pytest.mark.parametrize(
    ("hand", "auction", "call"),
    [("K974.Q83.Q852.K3", "1S P 3S P 4H P", "4S"), ("Q83.K974.Q852.K3", "1H P 3H P 5S P", "6H")],
)
def test_easy_keeps_its_common_sense_when_it_would_rather_pass(hand, auction, call):
    calls = {pb.suggest_call(hand, auction, level="easy", seed=seed).call for seed in range(30)}
    assert calls == {pb.Call.parse(call)}


@pytest.mark.parametrize(("version", "fewest"), [(1, 7), (2, 4)])
def test_a_call_that_only_a_freak_would_choose_is_not_taken_for_one(version, fewest):
    opening = {"id": "diamonds", "call": "1D", "hand": "diamonds >= 4", "text": "Diamonds"}
    freak = {"id": "freak", "call": "1S", "hand": "spades >= 7 and diamonds >= 6", "text": "Freak"}
    usual = {"id": "usual", "call": "1S", "hand": "spades >= 4", "text": "Spades"}
    places = [
        {"id": "opening", "auction": "", "rule": [opening]},
        {"id": "rebid", "auction": "1D 1H", "rule": [freak, {**usual, "kind": "no-agreement"}]},
    ]
    system = pb.System.from_dict({"format": version, "place": places})
    assert pb.explain("1D P 1H P 1S", system=system)[-1].lengths[pb.Suit.SPADES].min == fewest
