"""Random expressions of the `dealer` language, each with its value worked out plainly."""

import random
from operator import add, eq, ge, gt, le, lt, mul, ne, sub

SEATS = ("north", "east", "south", "west")
SUITS = ("spades", "hearts", "diamonds", "clubs")
RANKS = "AKQJT98765432"
SCALES = {
    "hcp": "4321",
    "controls": "21",
    "aces": "1",
    "king": "01",
    "pt2": "001",
    "jacks": "0001",
    "tens": "00001",
    "top2": "11",
    "top3": "111",
    "top4": "1111",
    "top5": "11111",
    "c13": "6421",
}
NUMBERS = (0, 1, 1, 2, 3, 4, 5, 7, 10, 100, 4432, 65536, 99999, 2147483647)


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1) if b else 0


# By how tightly they bind.
OPERATORS = [
    {"or": lambda a, b: bool(a or b), "||": lambda a, b: bool(a or b)},
    {"and": lambda a, b: bool(a and b), "&&": lambda a, b: bool(a and b)},
    {"==": eq, "!=": ne},
    {"<": lt, "<=": le, ">": gt, ">=": ge},
    {"+": add, "-": sub},
    {"*": mul, "/": quotient, "%": lambda a, b: a - quotient(a, b) * b if b else 0},
]
TIGHTEST = len(OPERATORS)


def random_expressions(seed, count, deal, *, any_divisor=False):
    """The text that defines some names, and so many pairs of a text and its value in the deal.

    The `dealer` program crashes on dividing by 0, and on dividing its least number by -1.
    """
    rng, names = random.Random(seed), {}
    hands = {seat: str(hand).split(".") for seat, hand in zip(SEATS, deal.hands, strict=True)}

    def leaf():
        seat, suit, word = rng.choice(SEATS), rng.randrange(4), rng.choice([*SCALES])
        hand, rank = hands[seat], rng.choice(RANKS)
        points = dict(zip(RANKS, map(int, SCALES[word]), strict=False))
        worths = [sum(points.get(card, 0) for card in cards) for cards in hand]
        losers = sum(top not in cards for cards in hand for top in "AKQ"[: len(cards)])
        number = rng.choice(NUMBERS)
        return rng.choice(
            [
                (str(number), number),
                (str(number), number),
                (f"{SUITS[suit]}({seat})", len(hand[suit])),
                (f"{word}({seat})", sum(worths)),
                (f"{word}({seat}, {SUITS[suit]})", worths[suit]),
                (f"losers({seat})", losers),
                (f"hascard({seat}, {rank}{'SHDC'[suit]})", rank in hand[suit]),
                *rng.sample([*names.items()], min(len(names), 2)),
            ]
        )

    def expression(depth, within=-1):
        """Brackets are written only where precedence needs them."""
        level = rng.randrange(-1, TIGHTEST + 1)
        if not depth:
            return leaf()
        if level == TIGHTEST:
            text, value = expression(depth - 1, level)
            return f"{rng.choice(['not ', '!'])}{text}", not value
        if level < 0:
            test, yes, no = expression(depth - 1, 0), expression(depth - 1), expression(depth - 1)
            text, value = f"{test[0]} ? {yes[0]} : {no[0]}", yes[1] if test[1] else no[1]
        else:
            left, right = expression(depth - 1, level), expression(rng.randrange(depth), level + 1)
            sign = rng.choice([*OPERATORS[level]])
            sign = "*" if sign in "/%" and right[1] in (0, -1) and not any_divisor else sign
            text = f"{left[0]} {sign} {right[0]}"
            value = (OPERATORS[level][sign](left[1], right[1]) + 2**31) % 2**32 - 2**31
        return f"({text})" if level < within else text, value

    lines = []
    for number in range(5):
        text, value = expression(2)
        names[f"name{number}"] = value
        lines.append(f"name{number} = {text}")
    pairs = (expression(rng.randrange(1, 5)) for _ in range(count))
    return "\n".join(lines), [(text, int(value)) for text, value in pairs]
