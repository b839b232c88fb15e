"""Scores and directors' awards, as results files write them."""

import re
from fractions import Fraction
from typing import NamedTuple

from pybridgecore.errors import InputError
from pybridgecore.game import Side
from pybridgecore.game.arguments import quoted

AVERAGE_PERCENT = 50
# Law 12C2: how far average plus and average minus lie from an average.
PLUS_PERCENT, PLUS_IMPS = 10, 3
MINUS_SIGNS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--")

_POINTS = re.compile(r"[+-]?[0-9]{1,5}")
_DECIMAL = re.compile(r"[+-]?[0-9]{1,5}(?:[.,][0-9]{0,20})?%?")
_AVERAGE = re.compile(r"A(?:V|VE|VG|VERAGE)?([+=-]?)")
_BOTH_PERCENTAGES = re.compile(r"A([0-9]{2})([0-9]{2})|([0-9]{1,3})%?/([0-9]{1,3})%?")
# One part of a weighted ruling, such as 60% 420.
_PART = r"([0-9]{1,3}(?:\.[0-9]{1,4})?)\s*+%\s*+(?:OF|[X*:])?\s*+([+-]?[0-9]{1,5})(?![0-9%])"
_WEIGHTED = re.compile(rf"\^?{_PART}(?:\s*+(?:[/,;&+]|AND)?\s*+{_PART}){{1,20}}")
_SIDE = re.compile(r"(NS|EW)")
_NOT_PLAYED = ("NP", "N/P", "NOPLAY", "NOTPLAYED", "BYE", "SITOUT", "--")


class Award(NamedTuple):
    """An artificial score for one side, in both forms of scoring."""

    percent: Fraction
    imps: Fraction
    lean: int = 0
    """1 for average plus and -1 for average minus, which a pair's own average may outdo."""
    is_exact: bool = False
    """Whether its IMPs are stated, and so are already on the file's own scale."""

    @classmethod
    def of_percent(cls, percent: Fraction) -> "Award":
        """A stated percentage, which at IMPs is an average, plus or minus."""
        if not 0 <= percent <= 100:
            raise InputError(f"a percentage is from 0 to 100, not {float(percent):g}")
        return cls(percent, Fraction(PLUS_IMPS * _sign(percent - AVERAGE_PERCENT)))

    @classmethod
    def of_imps(cls, imps: Fraction) -> "Award":
        """The IMPs in a file's own column, which at matchpoints are an average, plus or minus."""
        return cls(Fraction(AVERAGE_PERCENT + PLUS_PERCENT * _sign(imps)), imps, is_exact=True)

    def opposite(self) -> "Award":
        """What is left for the other side."""
        return Award(100 - self.percent, -self.imps, -self.lean, self.is_exact)


class Weighted(NamedTuple):
    """A ruling that gives one side several scores, each with its share (Law 12C1c)."""

    shares: tuple[tuple[int, Fraction], ...]

    def opposite(self) -> "Weighted":
        """The other side's scores."""
        return Weighted(tuple((-score, share) for score, share in self.shares))


Stated = int | Weighted | Award | None
"""What a record gives one side: its points, a weighted ruling, an award or nothing."""
Both = tuple[Stated, Stated]
NOTHING: Both = (None, None)


def shares_of(score: Stated) -> tuple[tuple[int, Fraction | int], ...]:
    """The points that stand for a score when it is compared, each with its share."""
    if isinstance(score, Weighted):
        return score.shares
    return ((score, 1),) if isinstance(score, int) else ()


def is_not_played(text: str) -> bool:
    """Whether this is a scorer's mark for a board that a table did not play."""
    return _plain(text) in _NOT_PLAYED


def figure(text: str | None) -> Fraction | None:
    """The value of a number, perhaps with a decimal point or comma, or a percent sign."""
    if not (text and _DECIMAL.fullmatch(plain := _plain(text))):
        return None
    return Fraction(plain.removesuffix("%").replace(",", "."))


def decimal(text: str) -> Fraction:
    """The value of a cell that must be such a number."""
    if (value := figure(text)) is None:
        raise InputError(f"{quoted(text)} is not a number")
    return value


def awards(text: str) -> Both:
    """The awards in text such as ``A+``, ``60%``, ``A+/A-`` or ``A6040``; the first is its own."""
    plain = _plain(text)
    if found := _BOTH_PERCENTAGES.fullmatch(plain):
        first, second = (Award.of_percent(Fraction(part)) for part in found.groups() if part)
        return first, second
    ours, _, theirs = plain.partition("/")
    return _award(ours), _award(theirs)


def from_cells(north_south: str | None, east_west: str | None) -> Both:
    """Both sides' scores, from a cell for each. Either may be enough."""
    ours, theirs = _cell(north_south), _cell(east_west)
    first, second = ours[0], theirs[0]
    if "^" in (north_south or east_west or "") and {first, second} & {40, 60}:
        # Nobody is assigned 40 or 60 points, so these are percentages.
        first, second = (
            Award.of_percent(Fraction(each)) if isinstance(each, int) else each
            for each in (first, second)
        )
    if ours[1] is not None or theirs[1] is not None:
        # One cell gives both awards, North-South's first.
        return ours if ours[1] is not None else theirs
    # Some scorers fill the other side's cell with a nought.
    if first == 0 and second:
        first = None
    elif second == 0 and first:
        second = None
    return completed((first, second))


def completed(scores: Both) -> Both:
    """The scores, with a missing one as the opposite of the other."""
    ours, theirs = scores
    if ours is None:
        return _opposite(theirs), theirs
    return ours, _opposite(ours) if theirs is None else theirs


def by_side(text: str, unnamed: Side | None) -> tuple[str | None, str | None]:
    """The parts of a tag such as ``NS 420`` or ``NS 4 EW -4``. A bare value is for ``unnamed``."""
    bare, *named = map(
        str.strip, _SIDE.split(text.upper().replace("N-S", "NS").replace("E-W", "EW"))
    )
    parts = dict(zip(named[::2], named[1::2], strict=True))
    if bare not in ("", "-", "?") and unnamed is not None:
        parts.setdefault(str(unnamed), bare)
    return parts.get("NS") or None, parts.get("EW") or None


def _cell(text: str | None) -> Both:
    if text is None or is_not_played(text):
        return NOTHING
    plain = _plain(text)
    if _POINTS.fullmatch(plain):
        return int(plain), None
    if plain == "PASS":
        return 0, None
    if _WEIGHTED.fullmatch(spaced := text.translate(MINUS_SIGNS).upper().strip()):
        return _weighted(spaced), None
    if (found := awards(plain))[0] is None:
        raise InputError(
            f"{quoted(text)} is not a score: write points such as 420, an award such as A+ or 60%,"
            ' or a weighted ruling such as "60% 420 / 40% -50"'
        )
    return found


def _weighted(text: str) -> Weighted:
    parts = [(int(score), Fraction(weight)) for weight, score in re.findall(_PART, text)]
    whole = sum(weight for _, weight in parts)
    # Three thirds are written as 33% each.
    if not 99 <= whole <= 101:
        raise InputError(f"the weights in {quoted(text)} add up to {float(whole):g}%, not 100%")
    return Weighted(tuple((score, weight / whole) for score, weight in parts if weight))


def _award(plain: str) -> Award | None:
    if found := _AVERAGE.fullmatch(plain):
        lean = {"+": 1, "-": -1}.get(found[1], 0)
        percent = Fraction(AVERAGE_PERCENT + PLUS_PERCENT * lean)
        return Award(percent, Fraction(PLUS_IMPS * lean), lean)
    return Award.of_percent(decimal(plain)) if plain.endswith("%") else None


def _opposite(score: Stated) -> Stated:
    if isinstance(score, Award | Weighted):
        return score.opposite()
    return None if score is None else -score


def _plain(text: str) -> str:
    return "".join(text.translate(MINUS_SIGNS).upper().split()).replace("^", "")


def _sign(number: Fraction) -> int:
    return (number > 0) - (number < 0)
