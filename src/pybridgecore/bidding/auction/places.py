"""Finding the places that may apply at a point of an auction, without trying them all."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from operator import attrgetter

from pybridgecore.bidding.auction.blocks import Block
from pybridgecore.bidding.auction.options import Turn
from pybridgecore.bidding.files.schema import Agreements
from pybridgecore.bidding.language import signature as plain
from pybridgecore.bidding.language.calls import PASS
from pybridgecore.bidding.language.compiler import Language
from pybridgecore.bidding.language.notation import Binding, Pattern, bindings, variables_among
from pybridgecore.bidding.language.predicates import NEVER
from pybridgecore.bidding.language.signature import PARTNER, RHO, SEATS, mask_of
from pybridgecore.bidding.language.syntax import names_in
from pybridgecore.bidding.lazy import Memo

# Each group of facts takes few values, and by itself rules out many places.
_GROUPS = (
    (plain.ACTIONS, plain.ACTIONS.of(PARTNER), plain.OPENED, plain.OPENED.of(PARTNER), plain.OURS),
    (plain.LEVEL, plain.STRAIN, plain.GAME, plain.OURS, plain.THEIRS, plain.DOUBLED),
    (plain.AGREED, plain.FORCED, plain.GAME_FORCED, plain.BALANCING, plain.CONTESTED),
    (
        *(field.of(PARTNER) for field in (plain.CALL, plain.JUST_BID, plain.JUST_NAMED)),
        *(field.of(PARTNER) for field in (plain.INVITED, plain.SIGNED_OFF, plain.PASSED)),
        plain.PASSED.of(RHO),
    ),
)


def _sieve(mask: int, blocks: Sequence[Block]) -> Memo[int, int]:
    """By the values of some facts, one bit for each block that they rule out."""
    sifted = [(1 << i, block.when) for i, block in enumerate(blocks) if block.when.mask & mask]
    return Memo(lambda bits: sum([bit for bit, when in sifted if not when.may_hold(bits, mask)]))


class Places:
    """The places of a table, indexed by the auctions, the calls and the facts that lead to them."""

    def __init__(self, table: Agreements, language: Language) -> None:
        self._language = language
        self._places = table.place
        self._by_id = {place.id: place for place in table.place}
        self._blocks = cache(self._bound)
        self._patterns: defaultdict[int, list[tuple[int, Pattern]]] = defaultdict(list)
        self._ending: dict[tuple[int, ...], list[tuple[int, Pattern]]] = {}
        self._followers: defaultdict[str, list[int]] = defaultdict(list)
        for rank, place in enumerate(table.place):
            for pattern in map(Pattern.parse, place.auction):
                self._patterns[len(pattern.steps)].append((rank, pattern))
            for label in place.follows:
                self._followers[label].append(rank)
        named = (id for id in table.ids() if id in self._followers or id in language.labels)
        # In format 1 nothing followed a pass.
        self.followed_passes = frozenset(named if table.format > 1 else ())
        self._anywhere = [
            block
            for rank, place in enumerate(table.place)
            if not place.auction and not place.follows
            for block in self._blocks(rank, ())
        ]
        masks = [*map(mask_of, _GROUPS), *(language.labels.mask << seat for seat in SEATS)]
        self._sieves = [(mask, _sieve(mask, self._anywhere)) for mask in masks]
        self._without: Memo[int, list[Block]] = Memo(
            lambda out: [block for i, block in enumerate(self._anywhere) if not out >> i & 1]
        )

    def candidates(self, at: Turn) -> list[Block]:
        """In order, the places that may apply. Each one's ``when`` has still to be tested."""
        matched: dict[int, Binding] = {}
        if len(at.calls) in self._patterns:
            for rank, pattern in self._patterns_like(at.calls):
                if rank not in matched and (binding := pattern.match(at.calls)) is not None:
                    matched[rank] = binding
        for option in at.followed:
            for label in option.labels:
                for rank in self._followers.get(label, ()):
                    matched.setdefault(rank, option.binding)
        anywhere = self._sifted(at.signature)
        if not matched:
            return anywhere
        blocks = [block for pair in matched.items() for block in self._blocks(*pair)]
        return sorted(blocks + anywhere, key=attrgetter("rank"))

    def are_followed(self, labels: Sequence[str]) -> bool:
        """Whether a place follows, or a condition names, any of a call's ids and tags."""
        return any(label in self._followers or label in self._language.labels for label in labels)

    def _bound(self, rank: int, base: Binding) -> list[Block]:
        """A place, for each choice of the suits that ``base`` leaves open."""
        place = self._places[rank]
        places = [place, *(self._by_id[id] for id in place.reuses if id in self._by_id)]
        blocks = [
            Block(rank, places, binding, self._language, self.followed_passes)
            for binding in bindings(base, variables_among(names_in(place.when)), upward=False)
        ]
        return [block for block in blocks if block.when is not NEVER]

    def _patterns_like(self, calls: tuple[int, ...]) -> list[tuple[int, Pattern]]:
        """The patterns of this length that fit the opening and partner's last call."""
        key = (len(calls), *calls[:1], *calls[-2:-1]) if calls else (PASS,)
        if key not in self._ending:
            steps = (0, -2)[: len(calls)]
            self._ending[key] = [
                (rank, pattern)
                for rank, pattern in self._patterns[len(calls)]
                if all(calls[step] in pattern.calls_at(step) for step in steps)
            ]
        return self._ending[key]

    def _sifted(self, signature: int) -> list[Block]:
        out = 0
        for mask, sieve in self._sieves:
            out |= sieve[signature & mask]
        return self._without[out]
