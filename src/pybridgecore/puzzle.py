"""The seven-card bidding puzzle: britboy3456's Bridge module for Keep Talking and Nobody Explodes.

It borrows the game's cards, and none of its bidding.
"""

from __future__ import annotations

import random
import re
import string
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import TypeVar

import attrs

from pybridgecore.errors import InputError, StateError
from pybridgecore.game import Card, Hand, Strain, Suit
from pybridgecore.game.arguments import look_up, misspelt, several, typed, whole_number
from pybridgecore.game.cards import PACK, STRAIN_SPELLINGS
from pybridgecore.game.seeds import derive_seed, seed_or_random

__all__ = ["Bomb", "Colour", "Module", "Outcome", "Solution", "solve"]

T = TypeVar("T")

_CARDS = 7
_TOP_LEVEL = 7
_PASS = ("Pass",)
_LETTER_POINTS = {"J": 1, "Q": 2, "K": 3, "A": 4}
_MANY_BATTERIES = 6
_COSTLY_INDICATORS = ("SIG", "BOB")
_INDICATOR_COST = 6
_INDICATORS = ("BOB", "CAR", "CLR", "FRK", "FRQ", "IND", "MSA", "NSA", "SIG", "SND", "TRN")
_PORTS = ("DVI-D", "Parallel", "PS/2", "RJ-45", "Serial", "Stereo RCA")
_ADDED_PORTS = ("AC", "Component Video", "Composite Video", "HDMI", "PCMCIA", "USB", "VGA")
_PUNCTUATION = re.compile(r"[\s/_-]")
_PORT_SPELLINGS = {
    **{_PUNCTUATION.sub("", port).upper(): port for port in (*_PORTS, *_ADDED_PORTS)},
    **{"DVI": "DVI-D", "PS": "PS/2", "RJ": "RJ-45", "RCA": "Stereo RCA", "STEREO": "Stereo RCA"},
}
# A name in a list may have a space in it, as in "rj 45" or "stereo rca".
_NAME = re.compile(r"[^\s,;|+]+(?:\s+(?:45|2|D|RCA|VIDEO)\b)?")
_NO_NAMES = ("NONE", "-", "PORT")
_BUTTONS = {
    **dict.fromkeys(("PASS", "P"), "Pass"),
    **{str(level): str(level) for level in range(1, _TOP_LEVEL + 1)},
    **{text: str(strain) for text, strain in STRAIN_SPELLINGS.items()},
}


class Colour(Enum):
    """One side's vulnerability in the puzzle."""

    GREEN = "green"
    RED = "red"

    def __str__(self) -> str:
        return self.value


class Outcome(Enum):
    """What pressing a button does."""

    PROGRESS = "progress"
    STRIKE = "strike"
    SOLVED = "solved"

    def __str__(self) -> str:
        return self.value


@attrs.frozen(init=False, kw_only=True)
class Bomb:
    """What the casing shows. Names may be in any case, in a list or in one string."""

    serial: str
    batteries: int
    lit: tuple[str, ...]
    """The lit indicators."""
    unlit: tuple[str, ...]
    ports: tuple[str, ...]
    """Every port, so a name stands twice if there are two."""

    def __init__(
        self,
        *,
        serial: str,
        batteries: int = 0,
        lit: Iterable[str] | str = (),
        unlit: Iterable[str] | str = (),
        ports: Iterable[str] | str = (),
    ) -> None:
        self.__attrs_init__(
            serial=_serial(serial),
            batteries=whole_number(batteries, "batteries", 0),
            lit=tuple(map(_indicator, _names(lit, "indicators"))),
            unlit=tuple(map(_indicator, _names(unlit, "indicators"))),
            ports=tuple(map(_port, _names(ports, "ports"))),
        )

    def __str__(self) -> str:
        lists = {"lit": self.lit, "unlit": self.unlit, "ports": self.ports}
        listed = (f"{title} {', '.join(names) or 'none'}" for title, names in lists.items())
        return "; ".join((f"serial {self.serial}", f"batteries {self.batteries}", *listed))


@attrs.frozen(kw_only=True)
class Solution:
    """The answer to a puzzle, and how it was reached."""

    hcp: int
    """High-card points after the bomb's adjustments."""
    your_vulnerability: Colour
    their_vulnerability: Colour
    coefficient: int
    """+1 if only you are green, -1 if only they are, otherwise 0."""
    buttons: tuple[str, ...]
    """The presses in order: ``("Pass",)``, ``("2", "C")`` or ``("1", "H", "NT")``."""
    steps: tuple[str, ...]
    """The reasoning, a sentence a step."""


def solve(hand: Hand | Iterable[Card | str] | str, bomb: Bomb) -> Solution:
    """Work out the buttons to press for seven cards on this bomb."""
    cards = _seven_cards(hand)
    if not isinstance(bomb, Bomb):
        raise misspelt(bomb, "a Bomb", "build one, as in Bomb(serial='AB1CD2', batteries=2)")
    hcp, steps = _points(cards, bomb)
    yours = Colour.GREEN if len(bomb.lit) > len(bomb.unlit) else Colour.RED
    theirs = Colour.GREEN if len(bomb.ports) > bomb.batteries else Colour.RED
    coefficient = (yours is Colour.GREEN) - (theirs is Colour.GREEN)
    lengths = {suit: cards.length(suit) for suit in Suit}
    if hcp < 6:
        buttons, reason = _weak(hcp, lengths, coefficient, yours, bomb)
    else:
        buttons, reason = _strong(lengths) if hcp >= 12 else _middling(hcp, lengths)
    steps += [
        f"Indicators are {len(bomb.lit)} lit to {len(bomb.unlit)} unlit, so you are {yours}.",
        f"Ports to batteries are {len(bomb.ports)} to {bomb.batteries}, so they are {theirs}.",
        f"{str(yours).title()} against {theirs} makes the coefficient {coefficient}.",
        f"With {hcp} HCP and {reason}.",
        f"Press {', then '.join(buttons)}.",
    ]
    return Solution(
        hcp=hcp,
        your_vulnerability=yours,
        their_vulnerability=theirs,
        coefficient=coefficient,
        buttons=buttons,
        steps=tuple(steps),
    )


class Module:
    """A puzzle being played, one press at a time."""

    def __init__(self, hand: Hand | Iterable[Card | str] | str, bomb: Bomb) -> None:
        self._hand, self._bomb = _seven_cards(hand), bomb
        self._answer = solve(self._hand, bomb).buttons
        self._progress = self._strikes = 0

    @classmethod
    def random(cls, *, seed: int | None = None) -> Module:
        """A random hand on a random bomb. A seed always gives the same puzzle."""
        chance = random.Random(derive_seed(seed_or_random(seed), "puzzle"))
        return cls(_sample(PACK, _CARDS, chance), _random_bomb(chance))

    @property
    def hand(self) -> Hand:
        """The seven cards."""
        return self._hand

    @property
    def bomb(self) -> Bomb:
        """The bomb that the module is on."""
        return self._bomb

    @property
    def pressed(self) -> tuple[str, ...]:
        """The right presses since the start or the last strike."""
        return self._answer[: self._progress]

    @property
    def strikes(self) -> int:
        """How many wrong presses there have been."""
        return self._strikes

    @property
    def is_solved(self) -> bool:
        """Whether the whole sequence has been pressed."""
        return self._progress == len(self._answer)

    def press(self, button: str | int | Suit | Strain) -> Outcome:
        """Press Pass, a level or a strain. Naming no button is an error, not a strike."""
        if self.is_solved:
            raise StateError("the module is already solved")
        text = str(button) if isinstance(button, int | Suit | Strain) else button
        name = look_up(_BUTTONS, text, "a button", "press Pass, 1 to 7, C, D, H, S or NT")
        if name != self._answer[self._progress]:
            self._progress = 0
            self._strikes += 1
            return Outcome.STRIKE
        self._progress += 1
        return Outcome.SOLVED if self.is_solved else Outcome.PROGRESS

    def __repr__(self) -> str:
        return f"<Module {self.hand}, pressed {self.pressed}, strikes {self.strikes}>"


def _points(hand: Hand, bomb: Bomb) -> tuple[int, list[str]]:
    hcp = hand.hcp
    steps = [f"The cards are worth {hcp} HCP."]
    if letters := [letter for letter in bomb.serial if letter in _LETTER_POINTS]:
        hcp += sum(_LETTER_POINTS[letter] for letter in letters)
        steps.append(f"Counting the serial number's {', '.join(letters)} as honours makes {hcp}.")
    if bomb.batteries >= _MANY_BATTERIES:
        hcp += bomb.batteries
        steps.append(f"The {bomb.batteries} batteries are enough to count, which makes {hcp}.")
    if costly := [name for name in _COSTLY_INDICATORS if name in bomb.lit]:
        hcp = max(hcp - _INDICATOR_COST, 0)
        steps.append(f"Having {' and '.join(costly)} lit costs up to six points, leaving {hcp}.")
    return hcp, steps


# Each rule gives the buttons, and the end of a sentence that starts "With 7 HCP and".
Choice = tuple[tuple[str, ...], str]


def _weak(
    hcp: int, lengths: dict[Suit, int], coefficient: int, yours: Colour, bomb: Bomb
) -> Choice:
    suit = max(lengths, key=lengths.__getitem__)
    if lengths[suit] < 4:
        if hcp <= 1 and "RJ-45" in bomb.ports and yours is Colour.GREEN:
            return ("1", "NT"), "no four-card suit, being green with an RJ-45 port calls for 1NT"
        return _PASS, "no four-card suit, the hand is too weak to bid"
    level = hcp + lengths[suit] + coefficient - 5
    sum_text = (
        f"{lengths[suit]} {suit.name.lower()}, the level is {hcp} + {lengths[suit]}"
        f" {'-' if coefficient < 0 else '+'} {abs(coefficient)} - 5 = {level}"
    )
    if level < 2:
        return _PASS, f"{sum_text}, too low for a weak bid"
    if level == 2 and suit is Suit.CLUBS:
        return _PASS, f"{sum_text}, but 2C is kept for strong hands"
    if level > _TOP_LEVEL:
        return (str(_TOP_LEVEL), str(suit)), f"{sum_text}, but the bidding stops at seven"
    return (str(level), str(suit)), sum_text


def _strong(lengths: dict[Suit, int]) -> Choice:
    if max(lengths.values()) <= 2:
        return ("2", "NT"), "nothing longer than a doubleton, the strong bid is 2NT"
    return ("2", "C"), "a suit of three cards or more, the strong bid is 2C"


def _middling(hcp: int, lengths: dict[Suit, int]) -> Choice:
    longest = max(lengths.values())
    balanced = longest <= 3 and all(lengths.values())
    if balanced and hcp <= 8:
        return ("1", "NT"), "a balanced hand, the bid is 1NT"
    tied = [suit for suit in Suit if lengths[suit] == longest]
    # The lowest of three doubletons is a minor, so no major is ever bid on under three cards.
    suit, which = (tied[0], "lowest doubleton") if longest == 2 else (tied[-1], "longest suit")
    if longest == 3 and len(tied) > 1:
        which = "higher three-card suit"
    bid = f"bid one of the {which}, {suit.name.lower()}"
    if balanced:
        return ("1", str(suit), "NT"), f"a balanced hand, {bid}, and add NT"
    return ("1", str(suit)), f"an unbalanced hand, {bid}"


def _seven_cards(hand: Hand | Iterable[Card | str] | str) -> Hand:
    cards = Hand.parse(hand) if isinstance(hand, Hand | str) else Hand(hand)
    if len(cards) != _CARDS:
        raise InputError(f"the puzzle needs exactly seven cards, but {cards} has {len(cards)}")
    return cards


def _serial(text: str) -> str:
    advice = "write its letters and digits, as in AB1CD2"
    serial = _PUNCTUATION.sub("", typed(text, "a serial number", advice))
    if not re.fullmatch("[A-Z0-9]+", serial):
        raise misspelt(text, "a serial number", advice)
    return serial


def _names(names: Iterable[str] | str, what: str) -> list[str]:
    if isinstance(names, Mapping):
        raise misspelt(names, f"a list of {what}", "name each as often as it occurs")
    texts = [names] if isinstance(names, str) else several(names, what)
    found = (_NAME.findall(typed(text, f"a list of {what}", "write their names")) for text in texts)
    return [name for group in found for name in group if name not in _NO_NAMES]


def _indicator(name: str) -> str:
    if not re.fullmatch("[A-Z]{3}", name):
        raise misspelt(name, "an indicator", "write its three letters, as in SIG")
    return name


def _port(name: str) -> str:
    port = _PORT_SPELLINGS.get(_PUNCTUATION.sub("", name))
    if port is None:
        raise misspelt(name, "a port", f"write one of {', '.join((*_PORTS, *_ADDED_PORTS))}")
    return port


def _sample(choices: Sequence[T], count: int, chance: random.Random) -> list[T]:
    # Of the generator's methods, only random() is promised to stay the same in every Python.
    return sorted(choices, key=lambda _: chance.random())[:count]


def _random_bomb(chance: random.Random) -> Bomb:
    def pick(choices: Sequence[T]) -> T:
        return choices[int(chance.random() * len(choices))]

    letters, digits = string.ascii_uppercase, string.digits
    places = (letters + digits, letters + digits, digits, letters, letters, digits)
    indicators = _sample(_INDICATORS, pick(range(5)), chance)
    lit = pick(range(len(indicators) + 1))
    return Bomb(
        serial="".join(map(pick, places)),
        batteries=pick(range(8)),
        lit=indicators[:lit],
        unlit=indicators[lit:],
        ports=[pick(_PORTS) for _ in range(pick(range(6)))],
    )
