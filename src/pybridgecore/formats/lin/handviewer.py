"""Handviewer URLs, which hold either LIN or a parameter for each part of the board."""

import re
from collections.abc import Iterator
from urllib.parse import quote, unquote_to_bytes

from pybridgecore.files import decode
from pybridgecore.formats.escapes import reference
from pybridgecore.formats.lin.codes import SEAT_ORDER
from pybridgecore.game import Seat

_ADDRESS = "https://www.bridgebase.com/tools/handviewer.html"
_PARAMETER = re.compile(r"[?&](?:amp;)?(\w+)=((?>[^&]|&(?!(?:amp;)?\w+=))*+)")
_SEATS = [str(seat).lower() for seat in SEAT_ORDER]
# What may close a link in a mail or a web page, and its fragment.
_LINK_END = re.compile(r'["<>#]')
_FIRST_WORD = re.compile(r"\A\s*+([^\s)]*?)[.,]?(?:[\s)]|\Z)")
# Old pages wrote characters past Latin-1 as JavaScript's escape() does.
_WIDE_CHARACTER = re.compile(r"%u([0-9A-Fa-f]{4})")
# Explanations stand in round brackets and commentary in braces.
_PARTS = re.compile(r"\(([^)]*+)\)?|\{([^}]*+)\}?|([^({]++)")
_CONTRACT_ONLY = re.compile(r"-([1-7](?:NT?|[CDHS])X{0,2}[NESW])", re.IGNORECASE)


def url_of(lin: str) -> str:
    """The URL that shows this LIN record."""
    return f"{_ADDRESS}?lin={quote(lin, safe='')}"


def lin_of(url: str) -> str:
    """The LIN that says what a URL of either form says."""
    # Bars and brackets may enclose any text, so the link cannot end before the last of them.
    end = _LINK_END.search(url, max(0, *map(url.rfind, "|)}="), url.find("?")))
    query = url[: end.start() if end else None].strip().rstrip("'&")
    given = {name.lower(): _unquote(value) for name, value in _PARAMETER.findall(query)}
    if "lin" in given:
        return given["lin"]
    return "".join(f"{key}|{value.replace('|', '&#124;')}|" for key, value in _pairs(given))


def _unquote(value: str) -> str:
    value = _WIDE_CHARACTER.sub(lambda found: reference(chr(int(found[1], 16))), value)
    data = unquote_to_bytes(value.replace("+", " ").encode(errors="replace"))
    return data.decode() if data.isascii() else decode(data)


def _pairs(given: dict[str, str]) -> Iterator[tuple[str, str]]:
    if not any(given.get(name) for name in (*_SEATS, "a")):
        return
    # These hold one word each, so anything more is the sentence that the link stands in.
    dealer, number, vulnerable, claim = (
        _FIRST_WORD.findall(given.get(name, ""))[0] for name in "dbvc"
    )
    dealer = dealer or ("n" if given.get("a") else "")
    digit = str(SEAT_ORDER.index(Seat.parse(dealer)) + 1) if dealer else ""
    yield "pn", ",".join(given.get(f"{seat}n", "").replace(",", "&#44;") for seat in _SEATS)
    yield "md", digit + ",".join(given.get(seat, "") for seat in _SEATS)
    yield "ah", number and f"Board {number}"
    yield "sv", vulnerable
    yield from (("nt", given.get(name, "")) for name in "ti")
    if contract := _CONTRACT_ONLY.fullmatch(given.get("a", "")):
        yield "xt", f"Contract={contract[1]}"
    else:
        yield from _moves("mb", given.get("a", ""))
    yield from _moves("pc", given.get("p", ""))
    yield "mc", claim


def _moves(key: str, text: str) -> Iterator[tuple[str, str]]:
    for explanation, comment, moves in _PARTS.findall(text):
        yield ("an", explanation) if explanation else ("nt", comment) if comment else (key, moves)
