"""Hands and calls as they arrive from a shell, which has split them at every space."""

import re
from contextlib import suppress
from typing import Any

from pybridgecore import ParseError, Seat, Suit
from pybridgecore.cli.help import Command
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.sketches import Sketch

_VOID_FIRST = re.compile(r"-(?:[-.,/\s\dAKQJTX]|void)*", re.IGNORECASE)
_BETWEEN_SUITS = re.compile(r"[-.,/\s]")


class TakesCards(Command):
    """A command whose argument may be a hand that starts with a dash, for a void in spades."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # After a space it is not taken for an option.
        spaced = [
            f" {arg}" if _VOID_FIRST.fullmatch(arg) and _has_suits(arg) else arg for arg in args
        ]
        return super().parse_args(ctx, spaced)


def split_cards(words: list[str]) -> tuple[str, bool, str]:
    """The cards that the words start with, whether they are a deal, and the calls that follow."""
    words = [word.strip() for word in words]
    # A deal may have a word for its first seat and each hand, and a hand a word for each card.
    for count in (1, len(Seat), len(Seat) + 1):
        if _is_deal(cards := " ".join(words[:count])):
            return cards, True, " ".join(words[count:])
    for count in range(min(len(words), HAND_SIZE + len(Suit)), 0, -1):
        with suppress(ParseError):
            if Sketch.parse(cards := " ".join(words[:count])).size == HAND_SIZE:
                return cards, False, " ".join(words[count:])
    # The cards are faulty, so take those that the error should be about.
    count = 1 if _BETWEEN_SUITS.search(words[0][1:]) else len(Suit)
    return " ".join(words[:count]), words[0].count(".") > len(Suit), " ".join(words[count:])


def our_turn(calls: str) -> str:
    """The calls, up to the partnership's turn if they are written in rounds: ``1NT-2C; 2D``."""
    return f"{calls.rstrip('. ')} ?" if ";" in calls and "?" not in calls else calls


def _has_suits(word: str) -> bool:
    return len(_BETWEEN_SUITS.findall(word)) >= len(Suit) - 1


def _is_deal(text: str) -> bool:
    hands = text.rpartition(":")[2].split()
    known = [hand for hand in hands if hand != "-"]
    return len(hands) == len(Seat) and bool(known) and all(map(_has_suits, known))
