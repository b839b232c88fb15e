"""Bidding systems made up at random, from every word and construct of the language."""

import random

import pybridgecore as pb
from pybridgecore.bidding.language.auction_words import AUCTION_WORDS, SEAT_NAMES, Takes
from pybridgecore.bidding.language.hand_words import HAND_WORDS, LATER_HAND_WORDS

SUITS = ("spades", "hearts", "diamonds", "clubs", "M", "OM", "m", "x", "x", "y")
CALLS = ("Pass", "Pass", "X", "XX", "step 1", "step 2", "bid step 3", "1NT", "2NT", "3NT", "7NT")
HEIGHTS = ("1", "2", "3", "cheapest", "cheapest", "cheapest", "jump", "double jump", "game")
PATTERNS = ("", "1x", "1M 2x|1NT", "(1x)", "1x (bid) *", "(bid) X", "_x (*) _y (*)", "1m|1M 1x|P")
STATUSES = ("non-forcing",) * 4 + ("sign-off", "invitational", "forcing", "game-forcing")
KINDS = ("chosen",) * 6 + ("explain-only", "no-agreement", "barred")
TAGS = ("ask", "raise", "two-suiter")
YES_OR_NO = {"balanced", "semibalanced", "longest", "stopper"}
HAND = {name: word for name, word in (HAND_WORDS | LATER_HAND_WORDS).items() if "." not in name}
ODD_NUMBERS = (0, 0.5, 1 / 3, -1, 37, 1000, 99_999, -99_999)


class Writer:
    """Writes the parts of one table."""

    def __init__(self, seed, places):
        self.rng = random.Random(seed)
        self.ids = [f"p{number}" for number in range(places)]

    def pick(self, *choices):
        return self.rng.choice(choices)

    def number(self, about):
        return self.pick(*ODD_NUMBERS) if self.rng.random() < 0.05 else self.rng.randrange(about)

    def fact(self):
        name = self.pick(*sorted(AUCTION_WORDS))
        takes = AUCTION_WORDS[name].takes
        if takes is Takes.CALL:
            return f"{name}('{self.pick('Pass', 'X', '1C', '1S', '1NT', '2H')}')"
        return name if takes is Takes.NOTHING else f"{name}({self.pick(*SUITS)})"

    def term(self):
        name, word = self.pick(*HAND.items())
        by_suit = word.one_suit and (not word.whole_hand or self.pick(True, False))
        return f"{name}({self.pick(*SUITS)})" if by_suit else name

    def amount(self, of_hand, depth):
        one = self.term() if of_hand and self.rng.random() < 0.7 else self.fact()
        if not depth or self.rng.random() < 0.6:
            return one
        other = self.amount(of_hand, depth - 1)
        return self.pick(
            f"{one} + {other}",
            f"{one} - {other} / {self.pick(2, 3)}",
            f"{self.number(4)} * {one} + {other}",
            f"{self.pick('min', 'max')}({one}, {other})",
            f"({one} if {self.condition(of_hand, depth - 1)} else {other})",
        )

    def condition(self, of_hand, depth=2):
        chance, seat = self.rng.random(), self.pick(*SEAT_NAMES)
        if depth and chance < 0.4:
            parts = [self.condition(of_hand, depth - 1) for _ in range(self.pick(2, 2, 3))]
            return self.pick("", "", "not ") + f"({self.pick(' and ', ' or ').join(parts)})"
        if chance > 0.92:
            return self.pick(
                f"{seat}.{self.pick('said', 'has_said')}('{self.pick(*self.ids)}')",
                f"{seat}.{self.pick('meant', 'has_meant')}('{self.pick(*TAGS)}')",
                f"{seat}.shows(hcp <= {self.number(20)})",
                f"{seat}.chance({self.term()} >= 1) > 0.3",
            )
        if of_hand and chance > 0.7:
            low = self.number(18)
            return self.pick(f"{low} <= hcp <= {low + 4}", f"x >= {self.pick(4, 5, 6)}", "balanced")
        comparison = self.pick(">=", ">=", "<=", "<=", "==", "!=", "<", ">")
        return f"{self.amount(of_hand, depth)} {comparison} {self.number(4)}"

    def rule(self, number):
        kind = self.pick(*KINDS)
        height = self.pick(*HEIGHTS, *["any"] * (kind != "chosen"))
        call = self.pick(self.pick(*CALLS), *[f"{height} {self.pick('x', 'x', 'M', 'm', 'S')}"] * 2)
        rule = {"id": f"r{number}", "call": call, "kind": kind, "order": self.pick("up", "down")}
        rule["text"] = f"At least {{{self.pick(self.fact(), 5)} + 3}} HCP and four or more spades"
        rule["hand"] = self.pick("", *[f"{self.condition(True)} and hcp >= {self.number(16)}"] * 7)
        # Rules with the same call and `when` would have to agree on the rest.
        rule["when"] = f"contract.level <= {self.pick(1, 2, 3, 4, 7)} + 0 * {number}"
        rule["when"] += self.pick("", f" and {self.condition(False)}", " and level <= 3")
        if call != "Pass" or kind == "chosen":
            rule |= {"status": self.pick(*STATUSES), "artificial": self.rng.random() < 0.2}
        rule["status_when"] = self.pick("", "", "", self.condition(False, 1))
        return rule | {
            "tags": self.pick([], [], [self.pick(*TAGS)]),
            "agrees": self.pick("", "", "x"),
        }

    def place(self, id):
        place = {"id": id, "final": self.rng.random() < 0.1}
        place |= self.pick(
            {"auction": [self.pick(*PATTERNS), self.pick(*PATTERNS)]},
            {"follows": [self.pick(*self.ids), f"#{self.pick(*TAGS)}"]},
            {"reuses": [other for other in [self.pick(*self.ids)] if other != id]},
            {},
        )
        place["when"] = self.pick("", self.condition(False))
        return place | {"rule": [self.rule(number) for number in range(self.rng.randint(1, 7))]}


def random_system(seed, places=8):
    """A system that loads. Those that do not are passed over."""
    for attempt in range(100):
        writer = Writer(f"{seed} {attempt}", places)
        try:
            return pb.System.from_dict({"format": 2, "place": [*map(writer.place, writer.ids)]})
        except pb.FormatError:
            continue
    raise AssertionError(f"no table from the seed {seed} loads")


def random_auction(rng, longest=40):
    """An unfinished auction of random calls, which is now and then very long."""
    auction, length = pb.Auction(dealer=rng.choice(list(pb.Seat))), rng.randrange(longest)
    reach = rng.choice((2, 3, 4, 10))
    while len(auction.calls) < length:
        calls = [call for call in auction.legal_calls[:reach] if not auction.after(call).is_over]
        if not calls:
            break
        auction = auction.after(rng.choice(calls))
    return auction
