"""The points at which a table is examined: those of self-play, and those that its places name."""

from __future__ import annotations

import random
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import cycle, product
from typing import NamedTuple

from pybridgecore.bidding.auction.blocks import ANY_CALL, Block, in_force
from pybridgecore.bidding.auction.options import Offer, Option
from pybridgecore.bidding.auction.point import Point, first_point
from pybridgecore.bidding.auction.rulebook import Rulebook
from pybridgecore.bidding.files.schema import Place
from pybridgecore.bidding.handsets.terms import HandKey, hand_key
from pybridgecore.bidding.language.calls import DOUBLE, PASS
from pybridgecore.bidding.language.notation import Binding, Pattern
from pybridgecore.game import Deal
from pybridgecore.game.calls import CALLS
from pybridgecore.game.deal import all_hands

DEALS = 400
_VULNERABILITIES = list(product((False, True), repeat=2))
_AUCTIONS_A_PATTERN, _SECOND_LOOK = 8, 150
# How often each rule's call is followed up, and the most points that are examined for that.
_VISITS, _MOST_POINTS = 1, 10_000
# Interference is tried with the cheapest bids and with one a level higher.
_OVERCALLS = (1, 2, 7)


class Step(NamedTuple):
    """One call of self-play."""

    at: Point
    hand: HandKey
    option: Option


def self_play(rulebook: Rulebook, deals: int = DEALS) -> Iterator[list[Step]]:
    """The calls of each of a fixed run of deals."""
    for seed, vulnerable in zip(range(deals), cycle(_VULNERABILITIES)):
        hands = cycle([hand_key(hand.bits) for hand in all_hands(Deal.random(seed=seed))])
        at, steps = first_point((rulebook, rulebook), vulnerable), []
        while not at.over:
            hand = next(hands)
            steps.append(Step(at, hand, at.choose(hand)))
            at = at.after(steps[-1].option.call)
        yield steps


class Survey:
    """Yields each point once, and keeps some in reserve for a second look at a place."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._is_followed = cache(
            lambda option: option.rule.artificial or rulebook.places.are_followed(option.labels)
        )
        self._seen: set[tuple[object, ...]] = set()
        self._visits: Counter[tuple[str, int, bool]] = Counter()
        #: By id or tag, the calls that carry it and were not followed up.
        self._reserve: defaultdict[str, list[tuple[Point, int]]] = defaultdict(list)

    def first_look(self, played: Iterable[Point]) -> Iterator[Point]:
        """Points that fit each pattern, those given, and those that follow each rule's call."""
        texts = dict.fromkeys(text for p in self._rulebook.table.place for text in p.auction)
        named = [at for text in texts for at in self._fitting(text, _AUCTIONS_A_PATTERN)]
        waiting = deque([*named, *played])
        while waiting and len(self._seen) < _MOST_POINTS:
            if self._is_new(at := waiting.popleft()):
                yield at
                waiting += self._followers(at)

    def second_look(self, place: Place) -> Iterator[Point]:
        """Many more points at which a place may apply."""
        named = [at for text in place.auction for at in self._fitting(text, _SECOND_LOOK)]
        made = [at.after(call) for label in place.follows for at, call in self._reserve[label]]
        return filter(self._is_new, [*named, *(then for at in made for then in _replies(at))])

    def _is_new(self, at: Point) -> bool:
        key, before = (
            (at.calls, at.we.vulnerable, at.they.vulnerable, at.first_passes),
            len(self._seen),
        )
        self._seen.add(key)
        return len(self._seen) > before and not at.over

    def _followers(self, at: Point) -> Iterator[Point]:
        for option in self._followed_here(at):
            visit = option.id, option.call, at.lho.actions + at.rho.actions > 0
            if self._visits[visit] >= _VISITS:
                for label in option.labels:
                    if len(self._reserve[label]) < _SECOND_LOOK:
                        self._reserve[label].append((at, option.call))
            elif option in (made := at.after(option.call)).rho.labelled:
                self._visits[visit] += 1
                yield from _replies(made)

    def _followed_here(self, at: Point) -> Iterator[Option]:
        return filter(self._is_followed, [offer.option for offer in offers_at(at)])

    def _fitting(self, text: str, count: int) -> Iterator[Point]:
        pattern, rng = Pattern.parse(text), random.Random(0)
        for attempt in range(count):
            at = first_point((self._rulebook,) * 2, _VULNERABILITIES[attempt // 4 % 4])
            for _ in range(attempt % 4 if attempt % 3 else 0):
                at = at.after(PASS)
            yield from _drawn(pattern, at, rng, lowest=attempt < 2)


def by_the_system(at: Point) -> bool:
    """Whether this side's last calls are ones that its table provides for."""
    return not any(made.off_table or made.reading.contradicts for made in (at.me, at.partner))


def auction_text(at: Point) -> str:
    """The calls that lead to a point."""
    calls = (PASS,) * at.first_passes + at.calls
    return " ".join("P" if call == PASS else str(CALLS[call]) for call in calls) or "the deal"


# The survey asks again about the point that has just been examined.
@lru_cache(maxsize=1)
def blocks_at(at: Point) -> list[Block]:
    """The places that apply at a point."""
    return [block for block in at.candidates if block.when.true_at(at)]


@lru_cache(maxsize=1)
def offers_at(at: Point) -> list[Offer]:
    """Their rules that are in force, whether to choose or to explain."""
    rows = [rows for block in blocks_at(at) for rows in (block.chosen, block.readings)]
    return [offer for each in rows for offer in in_force(each, at, at.room, ANY_CALL)]


def _replies(at: Point) -> list[Point]:
    """Partner's points after a pass by the next player, a double, or an overcall."""
    legal = at.legal_calls()
    calls = [PASS, at.double, *(max(at.last_bid, DOUBLE + 1) + up for up in _OVERCALLS)]
    return [at.after(call) for call in dict.fromkeys(calls) if call in legal]


def _drawn(pattern: Pattern, at: Point, rng: random.Random, *, lowest: bool) -> Sequence[Point]:
    """A point that fits the pattern, unless the calls drawn lead to none."""
    binding: Binding = ()
    for step in range(len(pattern.steps)):
        onward = pattern.onward(step, binding).items()
        calls = [(c, then) for c in at.legal_calls() for then, fit in onward if fit >> c & 1]
        if not calls:
            return ()
        # The cheaper calls are the commoner, and leave room for the steps to come.
        call, binding = calls[0] if lowest else calls[int(rng.random() * min(len(calls), 8))]
        at = at.after(call)
    return (at,)
