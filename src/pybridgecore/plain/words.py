"""The closed sets of words in plain data, which the rest of the library shares."""

import sys
from typing import Literal

# Before 3.12, pydantic refuses the standard library's.
if sys.version_info >= (3, 12):
    from typing import TypedDict as TypedDict
else:
    from typing_extensions import TypedDict as TypedDict

SeatText = Literal["N", "E", "S", "W"]
SideText = Literal["NS", "EW"]
VulnerabilityText = Literal["None", "NS", "EW", "All"]
SuitText = Literal["C", "D", "H", "S"]
StrainText = Literal[SuitText, "NT"]
CallText = Literal[
    "Pass", "X", "XX",
    "1C", "1D", "1H", "1S", "1NT",
    "2C", "2D", "2H", "2S", "2NT",
    "3C", "3D", "3H", "3S", "3NT",
    "4C", "4D", "4H", "4S", "4NT",
    "5C", "5D", "5H", "5S", "5NT",
    "6C", "6D", "6H", "6S", "6NT",
    "7C", "7D", "7H", "7S", "7NT",
]  # fmt: skip
CardText = Literal[
    "C2", "C3", "C4", "C5", "C6", "C7", "C8", "C9", "CT", "CJ", "CQ", "CK", "CA",
    "D2", "D3", "D4", "D5", "D6", "D7", "D8", "D9", "DT", "DJ", "DQ", "DK", "DA",
    "H2", "H3", "H4", "H5", "H6", "H7", "H8", "H9", "HT", "HJ", "HQ", "HK", "HA",
    "S2", "S3", "S4", "S5", "S6", "S7", "S8", "S9", "ST", "SJ", "SQ", "SK", "SA",
]  # fmt: skip

StatusText = Literal["sign-off", "non-forcing", "invitational", "forcing", "game-forcing"]
CardingText = Literal["standard", "upside-down", "none"]
FindingKind = Literal[
    "never-legal", "never-chosen", "overridden", "sentence", "no-rule", "unanswered"
]

Level = Literal["easy", "standard", "expert", "master"]
Technique = Literal[
    "endplay",
    "safety-play",
    "draw-trumps",
    "finesse",
    "hold-up",
    "duck",
    "unblock",
    "overtake",
    "drop",
    "elimination",
    "overruff",
    "short-hand-ruff",
    "ruff",
    "loser-on-loser",
    "discard-loser",
    "cash",
    "give-ruff",
    "drive-out",
    "lead-toward",
    "cross",
    "prepare-ruff",
    "establish",
    "exit",
    "cover",
    "second-hand-low",
    "third-hand-high",
]

ScoringForm = Literal["rubber", "chicago", "imps", "matchpoints"]
SwingUnit = Literal["points", "IMPs", "% of a top"]
EntryKind = Literal[
    "contract",
    "overtricks",
    "insult",
    "slam",
    "undertricks",
    "honours",
    "game",
    "partscore",
    "rubber",
]

PhaseText = Literal["auction", "play", "deal over", "match over"]
EventKind = Literal["call", "undo", "card", "trick", "deal", "match"]
Aid = Literal["suggested calls", "guided play", "takeover"]
AssistKind = Literal[Aid, "hint", "plan", "undo", "replay"]

Measure = Literal[ScoringForm, "tricks"]
Play = Literal["cards", "double-dummy", "estimated"]
DisasterKind = Literal[
    "absurd contract", "force passed", "four-figure penalty", "slam off two aces", "game passed out"
]
