"""The ways in which players write a hand."""

import re

from pybridgecore.errors import ParseError
from pybridgecore.game.arguments import misspelt, quoted, typed
from pybridgecore.game.cards import RANKS, SUIT_WIDTH, SUITS_DOWN, Suit

HAND_SIZE = 13
RANK_BITS = {str(rank): 1 << rank.index for rank in RANKS}

_ADVICE = "write spades, hearts, diamonds and clubs with dots between, as in AQ4.KJ3.K985.Q54"
_DASHED = re.compile("-".join(["([^-]+|-)"] * len(Suit)))


def read_hand(text: object) -> tuple[int, tuple[int, ...]]:
    """The named cards as a bit set, and how many each suit has written as ``x``, from clubs up."""
    holdings = _holdings(typed(text, "a hand", _ADVICE).replace("10", "T").replace("VOID", "-"))
    if holdings is None:
        raise misspelt(text, "a hand", _ADVICE)
    bits, small = 0, [0] * len(Suit)
    for suit, ranks in holdings:
        for rank in "".join(ranks.split()).strip("-"):
            if rank == "X":
                small[suit.index] += 1
                continue
            if rank not in RANK_BITS:
                raise misspelt(text, "a hand", f"{quoted(rank)} is not a rank; {_ADVICE}")
            bit = RANK_BITS[rank] << SUIT_WIDTH * suit.index
            if bits & bit:
                raise misspelt(text, "a hand", f"it holds {suit}{rank} twice")
            bits |= bit
    if (size := bits.bit_count() + sum(small)) > HAND_SIZE:
        raise ParseError(f"{quoted(text)} has {size} cards; a hand has at most 13")
    return bits, tuple(small)


def _holdings(text: str) -> list[tuple[Suit, str]] | None:
    """Each suit with the text of its ranks; None if the text is in no known form."""
    if not re.search("[SHDC]", text):
        parts = _unnamed(text)
        return list(zip(SUITS_DOWN, parts, strict=True)) if len(parts) == len(Suit) else None
    words = text.replace(",", " ").split()
    if all(re.fullmatch("[SHDC][^SHDC.]|[^SHDC.][SHDC]", word) for word in words):
        return [
            (Suit.parse(word[0]), word[1]) if word[0] in "SHDC" else (Suit.parse(word[1]), word[0])
            for word in words
        ]
    # With suits named, each comes before its ranks throughout or after them throughout.
    parts = re.split("([SHDC])", re.sub(r"[\s.,:;]", "", text))
    suits = list(map(Suit.parse, parts[1::2]))
    ranks = parts[:-1:2] if parts[0] else parts[2::2]
    # A suit with no ranks is a void only where all four are named; otherwise the order is mixed.
    if (parts[0] and parts[-1]) or not (all(ranks) or len(set(suits)) == len(suits) == len(Suit)):
        return None
    return list(zip(suits, ranks, strict=True))


def _unnamed(text: str) -> list[str]:
    """The holdings of a hand that gives its suits by their order."""
    for separator in "./":
        if separator in text:
            return text.split(separator)
    words = text.replace(",", " ").split()
    if len(words) == len(Suit):
        return words
    # A lone dash among words is a void, unless there is one between every two suits.
    if len(words) > 1 and not all("-" in word for word in words[1::2]):
        return []
    # Between dashes, voids are all empty or all dashes; a mixture could be read in two ways.
    found = _DASHED.fullmatch("".join(words))
    return list(found.groups()) if found else "".join(words).split("-")
