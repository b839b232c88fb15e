"""Characters that a format cannot hold, written as HTML-style references such as ``&#124;``."""

import re
import sys
from collections.abc import Callable

# The reference to no character: it stands for empty text, and marks text that continues.
NOTHING = "&#;"

# With the controls go those that reverse the direction of text, and so can disguise a line.
_CONTROLS = r"\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff"
_REFERENCE = re.compile(r"&#([0-9]{0,7});")


def escaper(special: str) -> Callable[[str], str]:
    """A function that escapes control characters, outer spaces and what ``special`` matches."""
    unsafe = re.compile(rf"{special}|[{_CONTROLS}]|&(?=#)|\A\s|\s\Z")
    return lambda text: unsafe.sub(lambda found: reference(found[0]), text)


def reference(character: str) -> str:
    """The reference that stands for one character."""
    return f"&#{ord(character)};"


def unescape(text: str) -> str:
    """The text without its outer spaces, and with references as their characters."""
    text = text.strip()
    return _REFERENCE.sub(_character, text) if "&#" in text else text


def _character(found: re.Match[str]) -> str:
    if not found[1]:
        return ""
    return chr(int(found[1])) if int(found[1]) <= sys.maxunicode else found[0]
