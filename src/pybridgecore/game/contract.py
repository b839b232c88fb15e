"""A contract and what it is worth."""

from __future__ import annotations

import re
from typing import NamedTuple

import attrs

from pybridgecore.game.arguments import misspelt, typed, whole_number
from pybridgecore.game.cards import STRAIN_SPELLINGS, Strain, Suit
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.seats import Seat, Vulnerability

BOOK = 6
GAME_POINTS = 100

_ADVICE = "write the bid, X or XX if doubled, and the declarer, as in 4SX by S"
_CONTRACT = re.compile(
    rf"([1-7])({'|'.join(sorted(STRAIN_SPELLINGS, key=len, reverse=True))})(X{{0,2}})"
    r"(?:BY|-|/|,)?([NESW]|NORTH|EAST|SOUTH|WEST)"
)
_BRACKETED = re.compile(r"[(\[]([A-Z]+)[)\]]$")
# Not vulnerable, then vulnerable.
_SLAM_BONUS = {6: (500, 750), 7: (1000, 1500)}
_GAME_BONUS = (300, 500)
_PARTSCORE_BONUS = 50


@attrs.frozen(init=False, repr=False)
class Contract:
    """The final bid, who declares it, and whether it is doubled."""

    level: int
    strain: Strain
    declarer: Seat
    doubled: int = attrs.field(kw_only=True)
    """0 if undoubled, 1 if doubled, 2 if redoubled."""

    def __init__(
        self, level: int, strain: Strain | Suit | str, declarer: Seat | str, *, doubled: int = 0
    ) -> None:
        self.__attrs_init__(
            whole_number(level, "the level", 1, 7),
            Strain.parse(strain),
            Seat.parse(declarer),
            doubled=whole_number(doubled, "doubled", 0, 2),
        )

    @classmethod
    def parse(cls, text: Contract | str) -> Contract:
        """Read ``4SX by S``, ``3nt by north``, ``3NT(S)`` or ``4♠XS``."""
        if isinstance(text, Contract):
            return text
        words = "".join(typed(text, "a contract", _ADVICE).split())
        found = _CONTRACT.fullmatch(_BRACKETED.sub(r"\1", words))
        if found is None:
            raise misspelt(text, "a contract", _ADVICE)
        return cls(int(found[1]), found[2], found[4], doubled=len(found[3]))

    @property
    def dummy(self) -> Seat:
        """Declarer's partner."""
        return self.declarer.partner

    @property
    def leader(self) -> Seat:
        """The seat that makes the opening lead."""
        return self.declarer.lho

    @property
    def tricks_needed(self) -> int:
        """How many tricks declarer must take."""
        return BOOK + self.level

    def score(self, tricks: int, *, vulnerable: Vulnerability | str) -> int:
        """Declarer's duplicate score for taking ``tricks`` in all; negative if defeated."""
        at_risk = Vulnerability.parse(vulnerable).includes(self.declarer)
        points = points_for(self, tricks, at_risk)
        if points.undertricks:
            return -points.undertricks
        return sum(points) + duplicate_bonus(points.contract, at_risk)

    def __str__(self) -> str:
        return f"{self.level}{self.strain}{'X' * self.doubled} by {self.declarer}"

    def __repr__(self) -> str:
        return f"Contract.parse('{self}')"


class Points(NamedTuple):
    """What a result scores in every form of the game. Undertricks are the defenders'."""

    contract: int = 0
    overtricks: int = 0
    insult: int = 0
    slam: int = 0
    undertricks: int = 0


def points_for(contract: Contract, tricks: int, vulnerable: bool) -> Points:
    """Itemise a result, given whether declarer is vulnerable."""
    over = whole_number(tricks, "tricks", 0, HAND_SIZE) - contract.tricks_needed
    if over < 0:
        return Points(undertricks=_penalty(-over, contract.doubled, vulnerable))
    per_trick = 20 if contract.strain in (Strain.CLUBS, Strain.DIAMONDS) else 30
    bid = per_trick * contract.level + (10 if contract.strain is Strain.NOTRUMP else 0)
    per_overtrick = contract.doubled * (200 if vulnerable else 100) or per_trick
    return Points(
        contract=bid * 2**contract.doubled,
        overtricks=over * per_overtrick,
        insult=50 * contract.doubled,
        slam=_SLAM_BONUS.get(contract.level, (0, 0))[vulnerable],
    )


def duplicate_bonus(contract_points: int, vulnerable: bool) -> int:
    """The bonus that duplicate and Chicago pay at once for a game or a partscore."""
    return _GAME_BONUS[vulnerable] if contract_points >= GAME_POINTS else _PARTSCORE_BONUS


def _penalty(down: int, doubled: int, vulnerable: bool) -> int:
    if not doubled:
        return down * (100 if vulnerable else 50)
    first = (200,) if vulnerable else (100, 200, 200)
    return doubled * (sum(first[:down]) + 300 * max(0, down - len(first)))
