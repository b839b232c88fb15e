"""Checks that give every bad argument the same kind of clear error."""

import operator
import re
import reprlib
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, TypeVar

from pybridgecore.errors import InputError, ParseError

T = TypeVar("T")
Progress = Callable[[int, int], object]

# The longest legal auction, 319 calls, fits several times over.
MAX_TEXT = 10_000

_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤–—", "CDHSCDHS--", "\ufe0e\ufe0f\ufeff")
_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 90


def quoted(value: object) -> str:
    """A user's value, cut short and with control characters escaped, for an error message."""
    return _BRIEF.repr(value)


def text_or_none(value: object) -> str | None:
    """A value's text, for JSON, where what is not known stays None."""
    return None if value is None else str(value)


def misspelt(text: object, what: str, advice: str) -> ParseError:
    """The error for text that is not ``what``."""
    return ParseError(f"{quoted(text)} is not {what}: {advice}")


def typed(text: object, what: str, advice: str) -> str:
    """Text as players type it, trimmed, in capitals, and with suit symbols as letters."""
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        raise misspelt(text, what, advice)
    return with_letters(text).strip().upper()


def with_letters(text: str) -> str:
    """Text with letters in place of its suit symbols."""
    return text.translate(_SYMBOLS)


def look_up(spellings: Mapping[str, T], text: object, what: str, advice: str) -> T:
    """The value that ``text`` spells, whatever its case and spacing."""
    if isinstance(text, str) and text in spellings:
        return spellings[text]
    try:
        return spellings["".join(typed(text, what, advice).split())]
    except KeyError:
        raise misspelt(text, what, advice) from None


def several(values: Iterable[T], what: str) -> tuple[T, ...]:
    """The values as a tuple; ``what`` names them in the error if they are no collection."""
    if not isinstance(values, Iterable) or isinstance(values, str | bytes):
        raise ParseError(f"{quoted(values)} is not a list of {what}")
    return tuple(values)


def known_keys(data: Mapping[str, Any], keys: Collection[str], what: str) -> dict[str, Any]:
    """A copy of plain data, which may have only these keys."""
    if not isinstance(data, Mapping):
        raise InputError(f"{what} must be given as a dict, not as {quoted(data)}")
    for key in data:
        if key not in keys:
            raise InputError(f"{what} has no {quoted(key)}: its keys are {', '.join(keys)}")
    return dict(data)


def checked_progress(progress: Progress | None) -> Progress:
    """The argument, or a function that does nothing."""
    if progress is not None and not callable(progress):
        raise InputError(f"progress must be a function of (done, total), not {quoted(progress)}")
    return progress or (lambda done, total: None)


def true_or_false(value: bool, name: str) -> bool:
    """``value``, which must be a bool: the text "no" would otherwise count as true."""
    if not isinstance(value, bool):
        raise InputError(f"{name} must be True or False, not {quoted(value)}")
    return value


def whole_number(value: int, name: str, least: int | None = None, most: int | None = None) -> int:
    """``value`` as a plain int, which must lie within the bounds given."""
    if hasattr(value, "__index__") and not isinstance(value, bool):
        number = operator.index(value)
        if (least is None or number >= least) and (most is None or number <= most):
            return number
    bounds = "" if least is None else f", {least} or more"
    if most is not None:
        bounds = f" from {least} to {most}"
    raise InputError(f"{name} must be a whole number{bounds}, not {quoted(value)}")


def unambiguous_calls(text: str) -> str:
    """The text, unless it is only bids and hyphens, which most players mean as one side's."""
    if "-" in text and re.fullmatch(r"[-\s]*([1-7][^-\s;()?]+[-\s]*){2,}", text):
        raise InputError(
            f"{quoted(text)} could be one side's calls or both sides': end it with a semicolon for"
            " one side's, or write the calls with spaces"
        )
    return text
