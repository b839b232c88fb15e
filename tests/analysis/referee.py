"""Plain minimax over every legal card, sharing nothing with the solver."""

import functools

CARDS = [16 * suit + rank for suit in range(4) for rank in range(13)]


def legal(hand, trick):
    cards = [card for card in CARDS if hand >> card & 1]
    return [card for card in cards if trick and card // 16 == trick[0] // 16] or cards


def after(hands, trump, leader, trick, card):
    """The hands, leader and trick after a card."""
    seat = (leader + len(trick)) % 4
    hands = tuple(hand & ~(1 << card) if at == seat else hand for at, hand in enumerate(hands))
    trick = (*trick, card)
    if len(trick) < 4:
        return hands, leader, trick
    best = max(trick, key=lambda each: (each // 16 == trump, each // 16 == trick[0] // 16, each))
    return hands, (leader + trick.index(best)) % 4, ()


@functools.lru_cache(maxsize=200_000)
def minimax(hands, trump, leader, trick):
    """Each legal card's tricks for the side that plays it."""
    seat = (leader + len(trick)) % 4
    left = hands[seat].bit_count()
    values = {}
    for card in legal(hands[seat], trick):
        rest, next_leader, next_trick = after(hands, trump, leader, trick, card)
        best = max(minimax(rest, trump, next_leader, next_trick).values(), default=0)
        if next_trick:
            values[card] = left - best
        else:
            values[card] = 1 + best if next_leader % 2 == seat % 2 else left - 1 - best
    return values


def random_position(rng, size):
    """Hands, trump, leader and trick. Few suits make for long ones, and close fights."""
    suits = rng.sample(range(4), rng.randint(-(-4 * size // 13), 4))
    cards = rng.sample([card for card in CARDS if card // 16 in suits], 4 * size)
    hands = tuple(sum(1 << card for card in cards[seat::4]) for seat in range(4))
    trump, leader, trick = rng.randrange(5), rng.randrange(4), ()
    for _ in range(rng.randrange(4)):
        card = rng.choice(legal(hands[(leader + len(trick)) % 4], trick))
        hands, leader, trick = after(hands, trump, leader, trick, card)
    return hands, trump, leader, trick
