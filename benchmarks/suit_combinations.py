"""Suit combinations: the time that the hardest take, and exactness against a brute force.

python -m benchmarks.suit_combinations [--hardest N] [--random N] [--exact N] [--seed S]

The work grows with the layouts that can be told apart, so the hardest holdings are drawn from
those with the most. The brute force knows each card by name, and tries every play.
"""

import argparse
import itertools
import random
import re
import sys
import time
from functools import cache
from math import comb, prod

from pybridgecore import analysis

RANKS = "23456789TJQKA"
NAMES = [*map(str, range(2, 11)), "jack", "queen", "king", "ace"]
TARGET_SECONDS = 5
# The slowest that earlier runs found.
SLOWEST = [("KJ9753", ""), ("KJ975", "3"), ("KJ973", ""), ("KJ95", "73")]
HIGH_LAYOUTS = 90


def cards_in(words):
    """The ranks that some words name."""
    if ends := re.search(r"any of the (\w+) to the (\w+)", words):
        run = range(NAMES.index(ends[2]), NAMES.index(ends[1]) + 1)
        return {*run, *cards_in(words.replace(ends[0], ""))}
    return {NAMES.index(name) for name in re.findall(r"the (\w+)", words)}


def rounds_in(words):
    """Each as (who leads or None, lead, third or None for low, {second's card: third's})."""
    for phrase in words.split(", then "):
        if phrase.lower().startswith("cash"):
            yield from ((None, NAMES.index(n), None, {}) for n in re.findall(r"the (\w+)", phrase))
            continue
        play = r"[Ll]ead the (\w+) from (North|South)(?: to the (\w+)| and play low)?"
        lead, seat, third, but = re.fullmatch(rf"{play}(?: \(but (.*)\))?", phrase).groups()
        cases = (
            [re.fullmatch(r"the (\w+) if \w+ plays (.*)", c) for c in but.split("; ")]
            if but
            else []
        )
        others = {card: NAMES.index(case[1]) for case in cases for card in cards_in(case[2])}
        yield seat == "South", NAMES.index(lead), third and NAMES.index(third), others


def script_of(sentences):
    """A line as a list of rounds, which may end in a tuple of (West's, East's, both, script)."""
    branches = []
    for at, sentence in enumerate(sentences):
        small = re.fullmatch(r"If neither plays higher than the (\w+), (.*)", sentence)
        if small or not sentence.startswith("If"):
            words = small[2] if small else sentence.removeprefix("Otherwise ")
            top = NAMES.index(small[1]) if small else len(RANKS)
            branches.append(((), (), top, [*rounds_in(words), *script_of(sentences[at + 1 :])]))
            break
        who, words = re.fullmatch(r"If (.*?), ((?:lead|cash) .*)", sentence).groups()
        named = {part.split()[0]: cards_in(part) for part in who.split(", or ")}
        west, east = (named.get(seat, named.get("either", ())) for seat in ("West", "East"))
        branches.append((west, east, -1, list(rounds_in(words))))
    return [branches] if branches else []


def least(sets):
    kept = []
    for each in sorted(set(sets), key=len):
        if not any(other <= each for other in kept):
            kept.append(each)
    return kept


def brute_force(north, south, tricks, vacant=(13, 13), line=None):
    """The best chance; with ``line``, the best for a declarer who does as its words say."""
    hands = tuple(frozenset(map(RANKS.index, hand)) for hand in (north, south))
    out = frozenset(range(13)) - hands[0] - hands[1]
    wests = [frozenset(c) for n in range(len(out) + 1) for c in itertools.combinations(out, n)]

    @cache
    def free(*position):
        return failures(*position, [])

    def failures(hands, gone, wests, need, script):
        """The least sets of West's holdings on which a line can fail."""
        left, rounds = out - gone, max(map(len, hands))
        if need <= 0 or not wests or need > rounds:
            return [frozenset() if need <= 0 else wests]
        winners = sum(card > max(left, default=-1) for card in hands[0] | hands[1])
        leads = [(side, card) for side in (0, 1) for card in hands[side]]
        told = script[0] if script and winners < min(need, len(left)) else None
        if told:
            # A card that has gone is named only where the line has already failed.
            meant = [(side, c) for side, c in leads if c == told[1] and told[0] in (None, side)]
            if not meant or told[2] not in (None, *hands[1 - meant[0][0]]):
                return [wests]
            leads = meant
        script = script if told else []
        return least(
            f for lead in leads for f in after_lead(hands, gone, wests, need, script, *lead)
        )

    def defences(wests, gone, by_west):
        plays = {}
        for west in wests:
            for card in (west if by_west else out - west) - gone or [-1]:
                plays.setdefault(card, set()).add(west)
        return [(card, frozenset(those)) for card, those in plays.items()]

    def joined(fronts):
        front = [frozenset()]
        for other in fronts:
            front = least(one | two for one in front for two in other)
        return front

    def thirds(hand, lead, second, lowest, script):
        if not script or second < 0 or not hand:
            return hand or [-1]
        _, _, planned, others = script[0]
        planned = min(hand) if planned is None else planned
        if second in others:
            return [others[second]]
        covers = [card for card in hand if card > second]
        return [min(covers or hand) if lowest < max(lead, planned) < second else planned]

    def after_lead(hands, gone, wests, need, script, side, lead):
        def after_third(second, those, third):
            rest = tuple(hand - {lead, third} for hand in hands)
            for fourth, last in defences(those, gone, not side):
                west, east = (second, fourth) if side else (fourth, second)
                then = script[1:] if min(west, east) >= 0 else []
                if then and isinstance(then[0], list):
                    fits = (
                        s
                        for w, e, top, s in then[0]
                        if west in w or east in e or max(west, east) <= top
                    )
                    then = next(fits, [])
                won = max(lead, third) > max(second, fourth)
                position = rest, gone | {second, fourth} - {-1}, last, need - won
                yield failures(*position, then) if then else free(*position)

        lowest = min(out - gone, default=-1)
        return joined(
            least(
                lost
                for third in thirds(hands[1 - side], lead, second, lowest, script)
                for lost in joined(after_third(second, those, third))
            )
            for second, those in defences(wests, gone, side)
        )

    def deals(west):
        return comb(sum(vacant) - len(out), vacant[0] - len(west)) if len(west) <= vacant[0] else 0

    says = line and not line.startswith(("Cash the top", "No line"))
    script = script_of(line.removesuffix(".").split(". "))[0][0][3] if says else []
    front = failures(hands, frozenset(), frozenset(filter(deals, wests)), tricks, script)
    return 1 - min(sum(map(deals, lost)) for lost in front) / comb(sum(vacant), vacant[0])


def errors(north, south, vacant=(13, 13)):
    """Where the chances differ from the brute force's, or the words do not achieve them."""
    found = analysis.suit_combination(north, south, vacant=dict(zip("WE", vacant, strict=True)))
    return [
        f"{found}, {tricks} tricks, vacant {vacant}: {chance} and not {exact}. {line or ''}"
        for tricks, chance in found.chances.items()
        for line in (None, found.line(tricks))
        if abs((exact := brute_force(north, south, tricks, vacant, line)) - chance) > 1e-9
    ]


def dealt(cards, chance):
    """Some cards, shared at random between North and South."""
    north = [card for card in cards if chance.random() < 0.5]
    south = [card for card in cards if card not in north]
    return tuple("".join(sorted(hand, key=RANKS.index, reverse=True)) for hand in (north, south))


def layouts(cards):
    stretches = itertools.groupby(RANKS, cards.__contains__)
    return prod(len(list(run)) + 1 for ours, run in stretches if not ours)


def timed(name, holdings):
    times = {}
    for hands in holdings:
        start = time.process_time()
        analysis.suit_combination(*hands)
        times[hands] = time.process_time() - start
    slowest = sorted(times, key=times.get, reverse=True)[:5]
    worst = ", ".join(f"{n or '-'}/{s or '-'} {times[n, s]:.2f}" for n, s in slowest)
    mean = sum(times.values()) / len(times)
    print(f"{len(times)} {name}: mean {mean:.2f} CPU-s; {worst} (target at most {TARGET_SECONDS})")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hardest", type=int, default=300)
    parser.add_argument("--random", type=int, default=500)
    parser.add_argument("--exact", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    every = [cards for size in range(1, 14) for cards in itertools.combinations(RANKS, size)]
    hard = [cards for cards in every if layouts(cards) >= HIGH_LAYOUTS]
    if options.hardest:
        drawn = [dealt(cards, chance) for cards in chance.choices(hard, k=options.hardest)]
        timed("of the hardest", SLOWEST + drawn)
    if options.random:
        timed(
            "at random", [dealt(cards, chance) for cards in chance.choices(every, k=options.random)]
        )
    wrong = []
    for _ in range(options.exact):
        hands = dealt(chance.sample(RANKS, chance.choice([8, 9, 9, 10])), chance)
        wrong += errors(*hands, chance.choice([(13, 13), (chance.randint(3, 13), 9)]))
    print(*wrong, f"{options.exact} against the brute force: {len(wrong)} errors", sep="\n")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
