import itertools
import random
from collections import Counter
from functools import cache

import attrs
import pytest

import pybridgecore as pb
from pybridgecore.players.position.sure_tricks import rest_is_sure
from pybridgecore.table.claims.concessions import unlosable_tricks


def view_of(deal, contract, played, seat):
    return pb.View.of(pb.Board(deal=deal, contract=contract, played=played), seat)


@pytest.mark.parametrize(
    ("deal", "contract", "played", "sure"),
    [
        # Thirteen top tricks, with the diamonds to unblock.
        (
            "N:432.A32.AQJT.432 765.7654.432.765 AKQ.KQJ.K5.AKQJT JT98.T98.9876.98",
            "7NT by S",
            "SJ",
            True,
        ),
        # Trumps are drawn first, and then a loser is ruffed in dummy.
        (
            "N:765432..AKQJ.AKQ .AKQJT9.T987.JT9 AKQJT9.2.432.432 8.876543.65.8765",
            "7S by S",
            "S8",
            True,
        ),
        # The same cards, but the club lead might be ruffed.
        (
            "N:765432..AKQJ.AKQ .AKQJT9.T987.JT9 AKQJT9.2.432.432 8.876543.65.8765",
            "7S by S",
            "C8",
            False,
        ),
        # The finesse is right, but the claimer cannot know it.
        (
            "N:432.432.AQ.65432 765.8765.5432.87 AKQ.AKQ.76.AKQJT JT98.JT9.KJT98.9",
            "7NT by S",
            "SJ",
            False,
        ),
    ],
)
def test_declarers_claims(deal, contract, played, sure):
    assert rest_is_sure(view_of(deal, contract, played, "S")) == sure


def test_top_tricks_can_be_claimed_early_whatever_becomes_of_the_others():
    deal = "N:KJ.872.AQJ94.Q93 T852.Q3.T862.K84 AQ4.KJT5.K5.A765 9763.A964.73.JT2"
    view = view_of(deal, "3NT by S", "H4 H2 HQ HK", "S")
    assert all(rest_is_sure(view, but=12 - tricks) for tricks in (3, 8))


def layouts(view, position):
    """Every way that the unseen cards could lie, found by trying each against the laws."""
    hidden = [seat for seat in pb.Seat if seat not in (view.seat, view.contract.dummy)]
    unseen = [card for seat in hidden for card in position.hand(seat)]
    for first in itertools.combinations(unseen, len(position.hand(hidden[0]))):
        hands = {seat: list(position.deal[seat]) for seat in pb.Seat}
        for seat, cards in zip(hidden, (first, set(unseen) - set(first)), strict=True):
            hands[seat] = [c for c in hands[seat] if c in position.played] + list(cards)
        try:
            yield attrs.evolve(position, deal=pb.Deal(*map(pb.Hand, hands.values())))
        except pb.IllegalCardError:
            continue


def takes_the_rest(positions, ours, side, spare=0):
    """Exhaustive play in which our seats choose one card for all the layouts still possible."""
    first = positions[0]
    if first.is_over:
        return True

    def holds(card):
        later = [position.after(card) for position in positions if card in position.legal_cards]
        lost = later[0].tricks(side.opponents) > first.tricks(side.opponents)
        return lost <= spare and takes_the_rest(later, ours, side, spare - lost)

    cards = sorted({card for position in positions for card in position.legal_cards})
    return (any if first.turn in ours else all)(map(holds, cards))


@pytest.mark.parametrize(("spare", "deals"), [(0, 600), (1, 150)])
def test_a_claim_that_stands_wins_on_every_layout_and_few_sure_ones_are_refused(spare, deals):
    rng = random.Random(5)
    verdicts = Counter()
    for seed in range(deals):
        contract = pb.Contract(1, rng.choice(list(pb.Strain)), "S")
        position = pb.Position(pb.Deal.random(seed=seed), strain=contract.strain, leader="W")
        for _ in range(rng.randint(40, 48 - 4 * spare)):
            position = position.after(rng.choice(position.legal_cards))
        seat = pb.Seat.parse(rng.choice("SSEW"))
        view = view_of(position.deal, contract, position.played, seat)
        ours = seat.side.seats if seat is contract.declarer else [seat]
        truth = takes_the_rest(list(layouts(view, position)), ours, seat.side, spare)
        verdicts[seat is contract.declarer, rest_is_sure(view, but=spare), truth] += 1
    assert verdicts[True, True, False] == verdicts[False, True, False] == 0
    assert verdicts[False, True, True] > deals / 30
    assert verdicts[True, True, True] > deals / 30 * max(1, verdicts[True, False, True])


@pytest.mark.parametrize(
    ("deal", "contract", "kept"),
    [
        ("N:432.432.432.5432 765.765.8765.876 AKQJ.AKQ.AKQ.AKQ T98.JT98.JT9.JT9", "7NT by S", 13),
        # West can run the hearts while South throws every winner.
        ("N:5432..65432.5432 T9876..JT987.876 AKQJ..AKQ.AKQJT9 .AKQJT98765432..", "7NT by S", 0),
        ("N:5432..65432.5432 T9876..JT987.876 AKQJ..AKQ.AKQJT9 .AKQJT98765432..", "7S by S", 4),
    ],
)
def test_a_concession_before_the_lead(deal, contract, kept):
    assert unlosable_tricks(pb.Board(deal=deal, contract=contract), pb.Side.NS) == kept


def fewest_by_every_play(position, side):
    trumps = position.strain.suit

    @cache
    def fewest(hands, turn, trick):
        if len(trick) == 4:
            best = max(trick, key=lambda c: (c.suit is trumps, c.suit is trick[0].suit, c.rank))
            winner = (turn + trick.index(best)) % 4
            return (winner % 2 == side.index) + (fewest(hands, winner, ()) if hands[0] else 0)
        following = [card for card in hands[turn] if trick and card.suit is trick[0].suit]
        return min(
            fewest(tuple(hand - {card} for hand in hands), (turn + 1) % 4, (*trick, card))
            for card in following or hands[turn]
        )

    hands = tuple(frozenset(position.hand(seat)) for seat in pb.Seat)
    return fewest(hands, position.turn.index, position.played[len(position.played) // 4 * 4 :])


def test_a_concession_keeps_what_the_worst_legal_play_would_take():
    rng = random.Random(6)
    seen = set()
    for seed in range(100):
        contract = pb.Contract(1, rng.choice(list(pb.Strain)), "S")
        position = pb.Position(pb.Deal.random(seed=seed), strain=contract.strain, leader="W")
        for _ in range(rng.randint(39, 44)):
            position = position.after(rng.choice(position.legal_cards))
        board = pb.Board(deal=position.deal, contract=contract, played=position.played)
        for side in pb.Side:
            kept = unlosable_tricks(board, side)
            assert kept == fewest_by_every_play(position, side), (seed, side)
            seen.add(kept)
    assert seen >= {0, 1, 2, 3}
