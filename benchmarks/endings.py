"""The search for sure tricks against brute force, on small endings with random assumptions.

python -m benchmarks.endings [--endings 2000] [--tricks 4]
"""

import itertools
import random
from collections import Counter
from functools import cache

import pybridgecore as pb
from benchmarks.options import parser_for
from pybridgecore.kernels.bits import holding, suit_mask
from pybridgecore.kernels.policy import sight
from pybridgecore.kernels.proof.workspace import SQUEEZES
from pybridgecore.players.position.prover import Prover, Question, holdings_of, tricks_left
from pybridgecore.players.position.seen import Seen


def cards_of(bits):
    return [card for card in range(bits.bit_length()) if bits >> card & 1]


def ending(seed, seat, tricks):
    """What a seat has seen, a question that the deal fits, and the hands clockwise from it."""
    chance = random.Random(seed)
    strain = chance.choice(list(pb.Strain))
    position = pb.Position(pb.Deal.random(seed=seed), strain=strain, leader="W")
    for _ in range(4 * (13 - tricks) + chance.choice([0, 0, 1, 2, 3])):
        # Shunning a suit keeps it long, and so leaves finesses and endplays.
        cards = [card for card in position.legal_cards if card.suit.index != seed % 8]
        position = position.after(chance.choice(cards or position.legal_cards))
    contract = pb.Contract(1, strain, "S")
    seen = Seen(
        pb.View.of(pb.Board(deal=position.deal, contract=contract, played=position.played), seat)
    )
    first = seen.view.seat.index
    hands = [position.hand(list(pb.Seat)[(first + step) % 4]).bits for step in range(4)]
    cards, least, most = map(list, holdings_of(seen))
    for rival in (1, 3):
        for suit in range(4):
            length = holding(hands[rival], suit).bit_count()
            least[rival] += max(0, length - chance.choice([0, 1, 9, 9, 9])) << 16 * suit
            most[rival] -= max(0, 13 - length - chance.choice([0, 1, 9, 9, 9])) << 16 * suit
        for card in cards_of(hands[rival]):
            if chance.random() < 0.15:
                cards = [held & ~((at != rival) << card) for at, held in enumerate(cards)]
    holdings = holdings_of(seen)._make(map(tuple, (cards, least, most)))
    return seen, Question(seen.public, holdings, 0), hands


def layouts_within(holdings, hands):
    """Every way to deal the cards again that keeps to the limits."""
    cards, least, most = holdings

    def deal(seat, rest):
        if seat == 4:
            yield ()
            return
        for chosen in itertools.combinations(cards_of(rest & cards[seat]), hands[seat].bit_count()):
            hand = sum(1 << card for card in chosen)
            lengths = ((holding(hand, s).bit_count(), s) for s in range(4))
            if all(holding(least[seat], s) <= n <= holding(most[seat], s) for n, s in lengths):
                yield from ((hand, *others) for others in deal(seat + 1, rest ^ hand))

    return frozenset(deal(0, sum(hands)))


def sure_by_brute_force(seen, layouts):
    """The most sure tricks, when one card must serve for all the layouts still possible."""
    first = seen.view.seat.index
    ours = (0, 2) if first == seen.public.declarer else (0,)

    @cache
    def takes(public, layouts, need):
        if not 0 < need <= tricks_left(public):
            return need <= 0
        seat, after = (public.turn - first) % 4, {}
        for layout in layouts:
            following = layout[seat] & suit_mask(public.led) if public.place else 0
            for card in cards_of(following or layout[seat]):
                after.setdefault(card, []).append(tuple(hand & ~(1 << card) for hand in layout))

        def holds(card):
            then = sight.after(public, card)._replace(marks=0)
            won = then.place == 0 and (then.turn - first) % 2 == 0
            return takes(then, frozenset(after[card]), need - won)

        return (any if seat in ours else all)(map(holds, after))

    return next(n for n in itertools.count() if not takes(seen.public, layouts, n + 1))


def verdicts(seed, seat, tricks):
    """Whether one ending's sure tricks are proved or missed, and one more is refused or false."""
    seen, question, hands = ending(seed, seat, tricks)
    truth = sure_by_brute_force(seen, layouts_within(question.holdings, hands))
    prover, found = Prover(seen, 50_000), Counter()

    def proves(need):
        asked = question._replace(need=need)
        return any(prover.is_sure(asked, breadth=breadth) for breadth in range(SQUEEZES + 1))

    if truth:
        found["proved" if proves(truth) else "missed"] += 1
    if truth < tricks:
        found["false" if proves(truth + 1) else "refused"] += 1
    return found


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--endings", type=int, default=2000)
    parser.add_argument("--tricks", type=int, default=4)
    options, found = parser.parse_args(), Counter()
    for seed in range(options.endings):
        found += verdicts(seed, "SSSEW"[seed % 5], options.tricks)
    print(f"Of the sure results, {found['proved']} were proved and {found['missed']} missed.")
    print(f"Of one trick more, {found['refused']} were refused and {found['false']} proved.")


if __name__ == "__main__":
    main()
