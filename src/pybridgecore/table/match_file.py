"""The form of a saved match. Released versions must always open: change it only by migration."""

import json
from typing import Any, Literal

import attrs
import cattrs

from pybridgecore.errors import InputError
from pybridgecore.game import Seat
from pybridgecore.game.arguments import quoted
from pybridgecore.table.notices import Aid, Assist, Failure

FORMAT = "pybridgecore match"
VERSION = 1
MAX_BYTES = 20_000_000


@attrs.frozen
class SavedComputer:
    """One of the library's own players. It bids its side's system."""

    level: str
    seed: str
    samples: int | None


@attrs.frozen
class SavedDeal:
    """The cards dealt and every action taken, so that no computer need choose again."""

    deal: str
    calls: str
    cards: str
    claimed: int | None


@attrs.frozen
class SavedAid:
    """A standing kind of help that is switched on."""

    kind: Aid
    seat: Seat


@attrs.frozen(kw_only=True)
class MatchFile:
    """Seeds are text because many JSON readers round large numbers."""

    scoring: Literal["rubber", "chicago"]
    first_dealer: Seat
    seed: str
    level: str
    samples: int | None
    humans: list[Seat]
    players: dict[Seat, SavedComputer | None]
    """None stands for a player of the caller's own, which must be given again."""
    practice: bool
    play_for_declarer: bool
    deals: list[SavedDeal]
    abandoned: bool
    own_call_last: bool
    aids: list[SavedAid]
    assists: list[Assist]
    failures: list[Failure]
    remaining_deals: list[str] | None
    systems: list[dict[str, Any]]
    """North-South's, then East-West's if it differs."""


def _exactly(value: object, kind: type) -> object:
    if type(value) is not kind:
        raise TypeError
    return value


_converter = cattrs.Converter(forbid_extra_keys=True)
for _kind in (bool, int, str):
    _converter.register_structure_hook(_kind, _exactly)


def encode(saved: MatchFile) -> bytes:
    """The file's bytes."""
    data = {"format": FORMAT, "version": VERSION, **_converter.unstructure(saved)}
    encoded = json.dumps(data, indent=1).encode()
    if len(encoded) > MAX_BYTES:
        raise InputError(f"the match would be over the limit of {MAX_BYTES:,} bytes")
    return encoded


def decode(text: str) -> MatchFile:
    """The contents of a file, checked for form but not against the laws."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not a saved match, or it is damaged: {error}") from None
    if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
        raise InputError("this is not a saved match")
    version = data.pop("version", None)
    if type(version) is not int or version < 1:
        raise InputError(f"the file is damaged: {quoted(version)} is not a version")
    if version > VERSION:
        raise InputError(
            f"a newer pybridgecore saved this match (version {version}; this one reads up to "
            f"{VERSION}): upgrade to open it"
        )
    try:
        return _converter.structure(data, MatchFile)
    except cattrs.BaseValidationError as error:
        raise InputError(f"the file is damaged: {cattrs.transform_error(error)[0]}") from None
