"""Handviewer URLs, which hold either LIN or a parameter for each part of the board."""

import re
from collections.abc import Iterator
from urllib.parse import quote, unquote_to_bytes

from pybridgecore.files import decode

URL_LINE = re.compile(r"^[^|\n?]*+\?(?:[^|\s&]*+&(?:amp;)?)*?(?i:lin|[nesw])=", re.MULTILINE)

_ADDRESS = "https://www.bridgebase.com/tools/handviewer.html"
_PARAMETER = re.compile(r"[?&](?:amp;)?(\w+)=((?:[^&]|&(?!(?:amp;)?\w+=))*+)")
_DEALERS = {"s": "1", "w": "2", "n": "3", "e": "4"}
# Explanations stand in round brackets and commentary in braces.
_PARTS = re.compile(r"\(([^)]*+)\)?|\{([^}]*+)\}?|([^({]++)")
_CONTRACT_ONLY = re.compile(r"-([1-7](?:NT?|[CDHS])X{0,2}[NESW])", re.IGNORECASE)


def url_of(lin: str) -> str:
    """The URL that shows this LIN record."""
    return f"{_ADDRESS}?lin={quote(lin, safe='')}"


def lin_of(url: str) -> str:
    """The LIN that says what a URL of either form says."""
    query = url.strip().rstrip("\"'>&")
    given = {name.lower(): _unquote(value) for name, value in _PARAMETER.findall(query)}
    if "lin" in given:
        return given["lin"]
    return "".join(f"{key}|{value.replace('|', '&#124;')}|" for key, value in _pairs(given))


def _unquote(value: str) -> str:
    data = unquote_to_bytes(value.replace("+", " ").encode(errors="replace"))
    return data.decode() if data.isascii() else decode(data)


def _pairs(given: dict[str, str]) -> Iterator[tuple[str, str]]:
    yield "pn", ",".join(given.get(f"{seat}n", "").replace(",", "&#44;") for seat in _DEALERS)
    dealer = given.get("d", "").strip().lower() or ("n" if given.get("a") else "")
    hands = ",".join(given.get(seat, "") for seat in _DEALERS)
    yield "md", _DEALERS.get(dealer, f"{dealer}?" if dealer else "") + hands
    if given.get("b"):
        yield "ah", f"Board {given['b']}"
    yield "sv", given.get("v", "")
    if contract := _CONTRACT_ONLY.fullmatch(given.get("a", "")):
        yield "xt", f"Contract={contract[1]}"
    else:
        yield from _moves("mb", given.get("a", ""))
    yield from _moves("pc", given.get("p", ""))
    yield "mc", given.get("c", "")


def _moves(key: str, text: str) -> Iterator[tuple[str, str]]:
    for explanation, comment, moves in _PARTS.findall(text):
        yield ("an", explanation) if explanation else ("nt", comment) if comment else (key, moves)
