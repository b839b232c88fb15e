"""The one reading of PBN's Scoring tag (section 3.4.12), and the methods that it names."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, Literal

import attrs

from pybridgecore.errors import InputError
from pybridgecore.game import Board
from pybridgecore.game.arguments import look_up, quoted, true_or_false, whole_number
from pybridgecore.plain.words import ScoringForm
from pybridgecore.scoring.values import CHICAGO, IMPS, MATCHPOINTS, RUBBER


@attrs.frozen
class Method:
    """How a session's results are compared."""

    form: ScoringForm
    win: int = 1
    """The matchpoints for each score beaten."""
    butler: bool = False
    drop: int = 1
    """How many scores Butler's datum leaves out at each end."""
    cross: Literal["sum", "per score", "per comparison"] = "per comparison"


_PAIRS: dict[str, Any] = {"form": MATCHPOINTS}
_DATUM: dict[str, Any] = {"form": IMPS, "butler": True}
_CROSS: dict[str, Any] = {"form": IMPS, "butler": False}
# What each word settles. The plurals, Pairs, Teams and XIMP are not the standard's, but are met.
_SCORED: dict[str, dict[str, Any]] = {
    "PAIRS": {},
    **dict.fromkeys(("MP", "MPS", "MATCHPOINT", "MATCHPOINTS"), _PAIRS),
    "MP1": _PAIRS | {"win": 2},
    "MP2": _PAIRS | {"win": 1},
    **{word: {"form": IMPS} for word in ("IMP", "IMPS", "TEAMS")},
    **dict.fromkeys(("BUTLER", "MEAN"), _DATUM),
    "BUTLER2": _DATUM | {"drop": 1},
    "MEDIAN": _DATUM | {"drop": sys.maxsize},
    **dict.fromkeys(("CROSSIMP", "CROSSIMPS", "XIMP", "XIMPS"), _CROSS),
    "CROSS": _CROSS | {"cross": "sum"},
    "CROSS1": _CROSS | {"cross": "per score"},
    "CROSS2": _CROSS | {"cross": "per comparison"},
}
# No session is scored by these, but each rewards the same play as one of our forms.
_NOT_SCORED = {
    **dict.fromkeys(("BAM", "INSTANT", "OLDMP", "ASCHERMAN"), MATCHPOINTS),
    **dict.fromkeys(("MITCHELL2", "MITCHELL3", "MITCHELL4"), MATCHPOINTS),
    # European match points are the first IMPs.
    **dict.fromkeys(("EXPERTS", "BASTILLE", "EMP", "IMP1948", "IMP1961"), IMPS),
    **dict.fromkeys(("CHICAGO", "CAVENDISH"), CHICAGO),
    "RUBBER": RUBBER,
}
_CHOOSE = "to score it by another method, ask for matchpoints or imps"


def tagged_form(board: Board) -> ScoringForm:
    """The form of scoring that the board was played for: its tag's, or else IMPs."""
    forms = (_NOT_SCORED.get(key) or _SCORED.get(key, {}).get("form") for key, _ in _words([board]))
    return next(filter(None, forms), IMPS)


def tagged_method(boards: Iterable[Board], unstated: str) -> Method:
    """The method that the boards' tags name, in the form ``unstated`` if they name none."""
    settled: dict[str, Any] = {}
    said_by: dict[str, str] = {}
    for key, word in _words(boards):
        if key not in _SCORED:
            raise InputError(f"the Scoring tag says {quoted(word)}, which is not scored: {_CHOOSE}")
        for name, value in _SCORED[key].items():
            other = said_by.setdefault(name, word)
            if settled.setdefault(name, value) != value:
                both = f"{quoted(other)} and {quoted(word)}"
                raise InputError(f"the Scoring tags say both {both}: {_CHOOSE}")
    # PBN's plain Butler takes the mean of all the scores.
    usual: dict[str, Any] = {"form": unstated, "drop": 0 if settled.get("butler") else 1}
    return Method(**usual | settled)


def chosen_method(
    boards: Iterable[Board], scoring: str, butler: bool | None, drop: int | None
) -> Method:
    """The method that a caller asks for, with the tags' own details where that leaves them open."""
    forms = {form.upper(): form for form in (MATCHPOINTS, IMPS)}
    advice = "choose matchpoints or imps; for Butler, imps with the butler option"
    method = Method(look_up(forms, scoring, "a way to score a session", advice))
    if butler is not None and true_or_false(butler, "butler") and method.form != IMPS:
        raise InputError("Butler is a way of counting IMPs, so the scoring must be imps")
    # Asking is the way to score a file whose own method is refused.
    with suppress(InputError):
        if (own := tagged_method(boards, method.form)).form == method.form:
            method = own
    if drop is not None:
        method = attrs.evolve(method, drop=whole_number(drop, "drop", 0))
    if butler:
        return Method(IMPS, butler=True, drop=method.drop)
    return method if butler is None else attrs.evolve(method, butler=False)


def _words(boards: Iterable[Board]) -> Iterator[tuple[str, str]]:
    """Each word of the tags, as a key and as it is written."""
    for tag in dict.fromkeys(board.tags.get("Scoring", "") for board in boards):
        for field in re.split("[;,]", tag):
            parts = re.split(r"[\W_]+", field.strip())
            # A field such as "IMP Pairs" is two words, but "Butler-2" and "Cross IMPs" are one.
            is_phrase = _key(field) not in _SCORED | _NOT_SCORED and _key(parts[0]) in _SCORED
            for word in parts if is_phrase else [field]:
                if _key(word):
                    yield _key(word), word.strip()


def _key(word: str) -> str:
    return re.sub(r"[\W_]", "", word).upper()
