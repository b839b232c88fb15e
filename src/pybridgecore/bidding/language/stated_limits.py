"""The points and lengths that a sentence states outright, to compare with its rule's hands."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from pybridgecore.bidding.handsets.cells import Cells, all_cells
from pybridgecore.bidding.handsets.sums import SOME, count_of
from pybridgecore.bidding.handsets.terms import HCP, POINTS, SUITS, Term
from pybridgecore.bidding.language.calls import STRAIN_NAMES
from pybridgecore.bidding.language.facts import AuctionFacts, Fact, Total, shared
from pybridgecore.bidding.language.sentences import Sentence
from pybridgecore.kernels.records import Given, remembered

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NO_LIMIT = 99
# A gap's number is read to a tenth, and within a word.
_TENTHS, _LARGEST = 10, 1e15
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


class Claim(Given):
    """That one of some counts lies in a range."""

    #: The cells of which it is false.
    false_of: Cells
    #: For each limit that it sets on one count, the cells that lie at that limit.
    edges: Sequence[Cells]

    def __init__(self, words: str, counts: tuple[Term, ...], low: int, high: int) -> None:
        self.words, self.counts, self.low, self.high = words, counts, low, high
        self.false_of = all_cells()
        for count in counts:
            self.false_of &= ~_between(count, low, high)
        limits = [limit for limit in (low, high) if 0 < limit < NO_LIMIT and len(counts) == 1]
        self.edges = [_between(counts[0], limit, limit) for limit in limits]


def _between(count: Term, low: int, high: int) -> Cells:
    return count_of(count).reaching(low, SOME) & count_of(count, -1).reaching(-high, SOME)


class Statement(Given):
    """A sentence with its first few gaps filled. Once they all are, it may make claims."""

    #: What it is known by, since a kernel has no words.
    number: int
    claims: Sequence[Claim]
    _is_whole: bool
    _next_gap: Fact

    def __init__(self, sentence: Sentence, values: tuple[float, ...] = ()) -> None:
        self._sentence, self._values, gaps = sentence, values, sentence.gaps
        self._is_whole = len(values) == len(gaps)
        self._next_gap = shared(Total, 0) if self._is_whole else gaps[len(values)]
        text = (
            sentence.filled(dict(zip(gaps, values, strict=True)).__getitem__)
            if self._is_whole
            else ""
        )
        self.number, self.claims = hash(text), claims_in(text)

    def made_at(self, at: AuctionFacts) -> Statement:
        """The whole statement at a point of an auction."""
        statement = self
        while not statement._is_whole:
            value = statement._next_gap.read(at)
            statement = statement._then(round(_TENTHS * value) if abs(value) < _LARGEST else 0)
        return statement

    @remembered
    def _then(self, tenths: int) -> Statement:
        return Statement(self._sentence, (*self._values, tenths / _TENTHS))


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
        yield shared(Claim, found[0], _MEASURES[measure], low, high)


def _number(word: str) -> int:
    return NUMBERS.index(word) if word in NUMBERS else min(int(word[:9]), NO_LIMIT)
