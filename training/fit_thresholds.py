"""Find the thresholds of a system that would do better a step higher or lower.

python -m training.fit_thresholds SYSTEM [--trials 60] [--boards 80000] [--seed 0] [--only REGEX]

Every inequality about the hand is a threshold, in a rule or a definition. A trial moves many at
once and plays the system as it was, with estimated tricks. A board counts for the threshold behind
the first call to differ, so one match measures hundreds. Moves that clearly lose are dropped.

The moves that gain are printed, in IMPs for 1,000 boards. The shipped tables take those that read
like bridge, keep to the published system, and gain again together in a match on other boards.
"""

import argparse
import ast
import copy
import random
import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

import pybridgecore as pb
from pybridgecore.bidding.bulk.arrays import bid_boards, contracts_of
from pybridgecore.bidding.language.hand_words import HAND_WORDS, LATER_HAND_WORDS
from pybridgecore.bidding.system import rule_ids
from pybridgecore.game.calls import NO_CALL
from pybridgecore.game.deal_arrays import hand_bits
from pybridgecore.lab.gains import contract_chances, expected_gains
from pybridgecore.scoring.values import IMPS

LENGTHS = {"spades", "hearts", "diamonds", "clubs", "M", "OM", "m", "om", "x", "y", "z"}
OF_THE_HAND = {*HAND_WORDS, *LATER_HAND_WORDS}
# The share of a trial's calls whose rule has moved. With more, few boards reach the later rounds.
MOVED = 0.3
LEAST_USES, TURNS = 0.0004, 60


@dataclass(eq=False)
class Move:
    """One side of an inequality, a step up or down."""

    owner: str
    """The id of a rule, or the heading of a definition."""
    rules: frozenset
    before: str
    after: str
    condition: str
    loosens: bool
    boards: int = 0
    changed: int = 0
    total: float = 0
    squares: float = 0

    @property
    def gain(self):
        return 1000 * self.total / self.boards

    @property
    def error(self):
        return 1000 * (self.squares + 25) ** 0.5 / self.boards

    @property
    def is_open(self):
        return not self.boards or (self.changed > 5 and self.gain + self.error > 0.5)


class Conditions:
    """A system's conditions, as far as finding and moving their thresholds needs."""

    def __init__(self, system):
        self.data = {key: part for key, part in system.to_dict().items() if key != "layers"}
        self.defined = {key.partition("(")[0]: text for key, text in self.data["define"].items()}
        self.hands = {id: rule["hand"] for id, rule in rules_of(self.data) if rule.get("hand")}

    def names(self, text):
        """All that a condition names, through any definitions."""
        found = set(re.findall(r"[A-Za-z_][\w.]*", text))
        return found.union(*(self.names(self.defined[n]) for n in found & self.defined.keys()))

    def moves(self, uses):
        named = {id: self.names(hand) for id, hand in self.hands.items()}
        users = {id: {id} for id in self.hands} | {
            key: {id for id in named if key.partition("(")[0] in named[id]}
            for key in self.data["define"]
        }
        for owner, text in (self.hands | self.data["define"]).items():
            if sum(uses[id] for id in users[owner]) >= LEAST_USES:
                tree = ast.parse(" ".join(text.split()), mode="eval")
                for step in self.steps(tree, tree.body, holds=True):
                    yield Move(owner, frozenset(users[owner]), *step)

    def steps(self, tree, node, *, holds):
        match node:
            case ast.BoolOp(values=parts):
                for part in parts:
                    yield from self.steps(tree, part, holds=holds)
            case ast.UnaryOp(ast.Not(), part):
                yield from self.steps(tree, part, holds=not holds)
            case ast.Compare(ops=signs) if self.is_about_the_hand(ast.unparse(node)):
                fine = any("likely_" in name for name in self.names(ast.unparse(node)))
                for place, sign in enumerate(signs):
                    if isinstance(sign, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
                        for step in (-0.75, 0.75) if fine else (-1, 1):
                            yield stepped(tree, node, place, step, holds=holds)

    def is_about_the_hand(self, text):
        bare = set(re.findall(r"(?<![\w.(])\w+(?![\w.()])", text))
        return bool(self.names(text) & OF_THE_HAND or bare & LENGTHS)

    def moved(self, moves):
        data, conditions = copy.deepcopy(self.data), {m.owner: m.condition for m in moves}
        data["define"] = {key: conditions.get(key, text) for key, text in data["define"].items()}
        for id, rule in rules_of(data):
            if id in conditions:
                rule["hand"] = conditions[id]
        return pb.System.from_dict(data)


def rules_of(data):
    return ((f"{p['id']}.{r['id']}", r) for p in data["place"] for r in p.get("rule", ()))


def stepped(tree, test, place, step, *, holds):
    """The test before and after a step, the whole condition after it, and whether that is laxer."""
    before, sides = ast.unparse(test), [test.left, *test.comparators]
    on_left = place == 0 and (len(sides) > 2 or isinstance(test.left, ast.Constant))
    moved, old = list(sides), sides[at := place + (not on_left)]
    is_number = isinstance(old, ast.Constant)
    moved[at] = (
        ast.Constant(old.value + step)
        if is_number
        else ast.BinOp(old, ast.Add() if step > 0 else ast.Sub(), ast.Constant(abs(step)))
    )
    test.left, *test.comparators = moved
    after, condition = ast.unparse(test), ast.unparse(tree)
    test.left, *test.comparators = sides
    is_ceiling = isinstance(test.ops[place], ast.Lt | ast.LtE) != on_left
    return before, after, condition, (is_ceiling == (step > 0)) == holds


def bid(hands, systems):
    """The calls and their rules. North deals, at each vulnerability in turn."""
    places = np.arange(len(hands))
    calls, rules = bid_boards(hands, 0 * places, places % 4, systems)
    room = (0, 0), (0, max(TURNS - calls.shape[1], 0))
    return np.pad(calls, room, constant_values=NO_CALL)[:, :TURNS], np.pad(rules, room)[:, :TURNS]


def choose(moves, uses, draw):
    """Moves that share no rule, the least tried first."""
    chosen, taken = [], set()
    for move in sorted(moves, key=lambda move: (move.boards, draw.random())):
        share = sum(uses[id] for id in move.rules)
        # A common rule would otherwise always be among those moved, and hide those after it.
        if (
            move.is_open
            and taken.isdisjoint(move.rules)
            and (share < 0.02 or draw.random() < MOVED)
        ):
            chosen.append(move)
            taken |= move.rules
    return chosen


def play(system, trial, moves, hands):
    """Credit each move with the boards on which it first changed a call."""
    rooms = bid(hands, (trial, system)), bid(hands, (system, trial))
    calls, rules = map(np.stack, zip(*rooms, strict=True))
    rows = np.flatnonzero((calls[0] != calls[1]).any(axis=1))
    contracts = np.stack([contracts_of(room[rows], 0) for room in calls], axis=1)
    gains = expected_gains(IMPS, rows % 4, contracts, contract_chances(hands[rows], contracts))
    by_id = {id: move for move in moves for id in move.rules}
    by_rule = [by_id.get(id) for id in rule_ids(system)]
    turns = (calls[0, rows] != calls[1, rows]).argmax(axis=1)
    for row, turn, gain in zip(rows.tolist(), turns.tolist(), gains.tolist(), strict=True):
        ours = rules[turn % 2, row].tolist()
        new, old = by_rule[ours[turn]], by_rule[rules[1 - turn % 2, row, turn]]
        causes = {m for m, laxer in ((new, True), (old, False)) if m and m.loosens == laxer}
        # Failing that, an earlier call of the side's has come to show something else.
        causes = causes or {by_rule[rule] for rule in ours[turn % 2 : turn : 2]} - {None}
        if len(causes) == 1:
            (move,) = causes
            move.changed += 1
            move.total += gain
            move.squares += gain**2
    for move in moves:
        move.boards += len(hands)


def report(moves):
    gaining = [move for move in moves if move.boards and move.gain > 1.7 * move.error]
    for move in sorted(gaining, key=lambda move: -move.gain):
        each = move.total / move.changed
        print(f"{move.gain:4.1f} ± {move.error:.1f} ({each:+.1f} a use) {move.owner}:", end=" ")
        print(f"{move.before}  ->  {move.after}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system")
    parser.add_argument("--trials", type=int, default=60)
    parser.add_argument("--boards", type=int, default=80_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", help="matched against each id or definition")
    options = parser.parse_args()
    system, draw = pb.System.load(options.system), random.Random(options.seed)
    conditions, ids = Conditions(system), rule_ids(system)

    def deal():
        return hand_bits(pb.deal_array(options.boards, seed=draw.getrandbits(32)))

    calls, rules = bid(deal(), (system, system))
    counts = np.bincount(rules[calls != NO_CALL], minlength=len(ids)) / options.boards
    uses = Counter(dict(zip(ids, counts.tolist(), strict=True)))
    moves = [move for move in conditions.moves(uses) if re.match(options.only, move.owner)]
    for number in range(1, options.trials + 1):
        chosen = choose(moves, uses, draw)
        play(system, conditions.moved(chosen), chosen, deal())
        if number % 10 == 0 or number == options.trials:
            print(f"\nAfter {number} trials, {sum(m.is_open for m in moves)} moves are open")
            report(moves)


if __name__ == "__main__":
    main()
