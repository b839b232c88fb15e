"""The points and lengths that a sentence states outright, to compare with its rule's hands."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pybridgecore.bidding.handsets.sums import SOME, count_of
from pybridgecore.bidding.handsets.terms import HCP, POINTS, SUITS, Term
from pybridgecore.bidding.language.calls import STRAIN_NAMES
from pybridgecore.bidding.wording.statements import NUMBERS

NO_LIMIT = 99
_SUPPORT = tuple(Term("support", suit) for suit in SUITS)
# The counts that a word may mean.
_MEASURES = {
    "hcp": (HCP,),
    "support points": _SUPPORT,
    "points": (POINTS, HCP, *_SUPPORT),
    **{STRAIN_NAMES[suit]: (Term("length", suit),) for suit in SUITS},
}
_NUMBER = rf"\b(\d+|{'|'.join(NUMBERS[1:])})"
_CLAIM = re.compile(
    rf"(at least |at most |up to |no more than |fewer than )?{_NUMBER}"
    rf"(?:(?: to | or |-){_NUMBER}|(\+| or more| or fewer))?"
    rf"(?: good| fair| strong)?(?: cards? in)? ({'|'.join(_MEASURES)})\b"
)
# From such a word on, a sentence no longer speaks plainly of the hand.
_HEDGE = re.compile(
    r"\b(?:about|usually|often|sometimes|perhaps|may|might|nearly|normally|typically|or|if|unless"
    r"|when|without|not|no|denies|denying|asks?|opposite|partner|partner's|than|either|now and then"
    r"|rarely|ideally|shows? \w+ with)\b"
)
_OF_BOTH_HANDS = re.compile(r"\b(?:between|combined|together|partnership|both hands|two hands)\b")


class Claim(NamedTuple):
    """That one of some counts lies in a range."""

    words: str
    counts: tuple[Term, ...]
    low: int
    high: int

    def exceptions(self, cells: int) -> int:
        """Those of the cells of which the claim is false."""
        for count in self.counts:
            enough = count_of(count).reaching(self.low, SOME)
            cells &= ~(enough & count_of(count, -1).reaching(-self.high, SOME))
        return cells


@lru_cache(maxsize=4096)
def claims_in(text: str) -> tuple[Claim, ...]:
    """What a rule's text states with no hedge or alternative."""
    return tuple(claim for part in re.split("[.;] ", text.lower()) for claim in _stated(part))


def _stated(sentence: str) -> Iterator[Claim]:
    rest = _CLAIM.sub(lambda claim: "_" * len(claim[0]), sentence)
    if _OF_BOTH_HANDS.search(rest):
        return
    end = len(rest)
    if hedge := _HEDGE.search(rest):
        end = hedge.start()
        if hedge[0] in ("or", "if", "unless", "when"):
            # These also put in doubt what came before: their own clause, or all after a comma.
            end = 0 if rest[:end].endswith(", ") else max(rest.rfind(", ", 0, end), 0)
    for found in _CLAIM.finditer(sentence, 0, end):
        before, first, second, after, measure = found.groups()
        low = high = _number(first)
        if second:
            high = _number(second)
        elif before == "fewer than ":
            low, high = 0, high - 1
        elif before in ("at most ", "up to ", "no more than ") or after == " or fewer":
            low = 0
        else:
            high = NO_LIMIT
        yield Claim(found[0], _MEASURES[measure], low, high)


def _number(word: str) -> int:
    return NUMBERS.index(word) if word in NUMBERS else min(int(word[:9]), NO_LIMIT)
