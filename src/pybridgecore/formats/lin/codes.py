"""LIN's spellings, for the reader and the writer alike."""

import re

from pybridgecore.game import Seat, Vulnerability

SEAT_ORDER = (Seat.SOUTH, Seat.WEST, Seat.NORTH, Seat.EAST)
VULNERABILITIES = dict(zip("oneb", Vulnerability, strict=True))
KNOWN_KEYS = frozenset(
    ("ah", "an", "mb", "mc", "md", "nt", "pc", "pg", "pn", "qx", "rs", "sv", "vg", "xt")
)
# Any other key is kept as a tag: zz as LinZz.
KEY_TAG = re.compile(r"Lin([A-Z][a-z])")
# An exclamation mark by reference, which chat never has, marks an alert in an nt pair.
ALERT_MARK = "&#33;"
# In an xt pair, says that the dealer or the auction is a stand-in for other programs.
UNKNOWN = "?"
