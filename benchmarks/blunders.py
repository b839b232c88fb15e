"""Sure tricks passed over, and false certainty.

python -m benchmarks.blunders [sure | sound] [--quick]

It needs only the public interface, but for ``sound``, so it also measures an older release.
"""

import argparse
import collections
import itertools
import random

import pybridgecore as pb
from pybridgecore import analysis

LEVELS = ("standard", "expert", "master")


def choosers_view(board):
    turn, contract = pb.View.of(board, "N").turn, board.contract
    return pb.View.of(board, contract.declarer if turn is contract.dummy else turn)


def position_of(board, deal=None):
    contract = board.contract
    return pb.Position(
        deal or board.deal, strain=contract.strain, leader=contract.leader, played=board.played
    )


def played_at_random(seed, cards):
    """A deal, a strain and some legal cards, with South declaring."""
    chance, deal = random.Random(seed), pb.Deal.random(seed=seed)
    fit = max("SHDC", key=lambda suit: deal["N"].length(suit) + deal["S"].length(suit))
    strain = chance.choice([fit, "NT"])
    position = pb.Position(deal, strain=strain, leader="W")
    for _ in range(cards):
        position = position.after(chance.choice(position.legal_cards))
    return strain, position


def top_tricks(position, strain):
    """The kind and number of the tricks that the hand to play can take at once, by plain rules."""
    seat, trick = position.turn, position.played[len(position.played) // 4 * 4 :]
    others = [card for other in pb.Seat if other is not seat for card in position.hand(other)]

    def is_top(card, rivals):
        return all(card.index > rival.index for rival in rivals if rival.suit is card.suit)

    def is_trump(card):
        return str(card.suit) == strain

    no_ruffs = not any(map(is_trump, others))
    if not trick:
        tops = [card for card in position.hand(seat) if is_top(card, others)]
        return "on lead", sum(no_ruffs or is_trump(card) for card in tops)
    ruffed = any(map(is_trump, trick))
    for card in position.legal_cards:
        if is_top(card, trick if len(trick) == 3 else [*trick, *others]):
            if is_trump(card):
                return "following" if card.suit is trick[0].suit else "ruffing", 1
            if card.suit is trick[0].suit and not ruffed and (no_ruffs or len(trick) == 3):
                return "following", 1
    return "", 0


def sure_tricks(first_seed=0, least_played=0):
    """Kinds and boards on which the hand to play can settle the contract with its top tricks."""
    for seed in itertools.count(first_seed):
        cards = random.Random(f"cards {seed}").choice([least_played, *range(least_played, 44)])
        strain, position = played_at_random(seed, cards)
        kind, tops = top_tricks(position, strain)
        declaring = position.turn.side is pb.Seat.SOUTH.side
        tricks = position.tricks(position.turn) + tops
        level = tricks - 6 if declaring else 8 - tricks
        if tops and 1 <= level <= 7 and len(position.legal_cards) > 1:
            contract = f"{level}{strain} by S"
            board = pb.Board(deal=position.deal, contract=contract, played=position.played)
            yield f"{'fulfilling' if declaring else 'setting'}, {kind}", board


def succeeds(board, card, deals):
    """Whether the side still makes, or beats, the contract on each deal, with best play."""
    for deal in deals:
        position, needed = position_of(board, deal), board.contract.tricks_needed
        declaring = position.turn.side is board.contract.declarer.side
        tricks = position.tricks(position.turn) + analysis.card_values(position)[card]
        if tricks < (needed if declaring else 14 - needed):
            return False
    return True


def other_deals(board, count):
    """The deal, and others that the chooser of the next card cannot tell from it."""
    chance, view, deals = random.Random(0), choosers_view(board), [board.deal]
    seen = (view.seat, board.contract.dummy if board.played else None)
    hidden = [seat for seat in pb.Seat if seat not in seen]
    hands = {seat: set(board.deal[seat]) for seat in pb.Seat}
    for swaps in range(1, 8 * count + 1):
        pair = chance.sample(hidden, 2)
        held = [sorted(hands[seat] - set(board.played), key=str) for seat in pair]
        swap = {chance.choice(cards) for cards in held}
        tried = {seat: cards ^ swap if seat in pair else cards for seat, cards in hands.items()}
        try:
            position_of(board, pb.Deal(*map(pb.Hand, tried.values())))
            hands = tried
        except pb.IllegalCardError:
            pass
        if swaps % 8 == 0:
            deals.append(pb.Deal(*map(pb.Hand, hands.values())))
    return deals


def sure(count):
    """A card passes over a sure trick if it fails on the deal, or on one of five like it."""
    kinds, missed = collections.Counter(), collections.Counter()
    for kind, board in itertools.islice(sure_tricks(), count):
        kinds[kind] += 1
        view, deals = choosers_view(board), other_deals(board, 5)
        cards = {level: pb.suggest_card(view, level=level, samples=8).card for level in LEVELS}
        failed = {card for card in set(cards.values()) if not succeeds(board, card, deals)}
        missed.update(level for level in LEVELS if cards[level] in failed)
    print(", ".join(f"{number} {kind}" for kind, number in sorted(kinds.items())))
    for level in LEVELS:
        print(f"{level}: passed over {missed[level]} of {count} sure results (target 0)")


def cards_called_sure(first_seed, least_played):
    """Boards, each with the cards that are held to be sure, whatever the way to the tricks."""
    from pybridgecore.players.position.safe_cards import Safety
    from pybridgecore.players.position.situation import Situation

    for seed in itertools.count(first_seed):
        strain, position = played_at_random(
            seed, random.Random(f"cards {seed}").randrange(least_played, 46)
        )
        # The last contract that is sure for each side is the likeliest to be wrong.
        levels = range(7, 0, -1) if position.turn.side is pb.Seat.SOUTH.side else range(1, 8)
        for level in levels:
            contract = f"{level}{strain} by S"
            board = pb.Board(deal=position.deal, contract=contract, played=position.played)
            situation = Situation(choosers_view(board))
            if situation.safety is Safety.SURE:
                yield board, [pb.Card.from_index(card) for card in situation.candidates()]
                break


def sound(count):
    tried = wrong = 0
    for board, cards in itertools.islice(cards_called_sure(0, 20), count):
        deals = other_deals(board, 5)
        tried += len(cards)
        wrong += sum(not succeeds(board, card, deals) for card in cards)
    print(f"Of {tried} cards held to be sure, {wrong} fail on one of six layouts (target 0)")


def main():
    measures = {measure.__name__: measure for measure in (sure, sound)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", nargs="?", choices=measures)
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    for name in [options.measure] if options.measure else measures:
        measures[name](40 if options.quick else 600)


if __name__ == "__main__":
    main()
