"""The form of a saved match. Released versions must always open: change it only by migration."""

import json
from collections.abc import Mapping
from typing import Any

import attrs
import cattrs

from pybridgecore.errors import InputError
from pybridgecore.game import Seat, Vulnerability
from pybridgecore.game.arguments import quoted
from pybridgecore.players import Level
from pybridgecore.table.notices import Aid, Assist, Failure

FORMAT = "pybridgecore match"
VERSION = 2
MAX_BYTES = 20_000_000


@attrs.frozen
class SavedComputer:
    """One of the library's own players. It bids its side's system."""

    level: Level
    seed: str
    samples: int | None


@attrs.frozen
class SavedResult:
    """A result at another table."""

    contract: str | None
    tricks: int | None
    score_ns: int
    tables: int


@attrs.frozen
class SavedNote:
    """A note that came with a board."""

    text: str
    call: int | None
    card: int | None
    alert: bool


@attrs.frozen
class SavedBoard:
    """A duplicate board as play begins, and the results recorded for it."""

    number: int
    vulnerable: Vulnerability
    deal: str
    calls: str
    contract: str | None
    cards: str
    tags: dict[str, str]
    notes: list[SavedNote]
    results: list[SavedResult]


@attrs.frozen
class SavedDeal:
    """The cards dealt and every action taken, so that no computer need choose again."""

    deal: str
    calls: str
    cards: str
    claimed: int | None
    second_table: SavedResult | None
    """The computers' result, on a finished duplicate board that had none recorded."""


@attrs.frozen
class KeptSystem:
    """A system that the app keeps apart from the match."""

    name: str
    fingerprint: str


@attrs.frozen
class SavedAid:
    """A standing kind of help that is switched on."""

    kind: Aid
    seat: Seat


@attrs.frozen(kw_only=True)
class MatchFile:
    """Seeds are text because many JSON readers round large numbers."""

    scoring: str
    first_dealer: Seat
    seed: str
    level: Level
    samples: int | None
    humans: list[Seat]
    players: dict[Seat, SavedComputer | None]
    """None stands for a player of the caller's own, which must be given again."""
    names: dict[Seat, str]
    practice: bool
    play_for_declarer: bool
    boards: list[SavedBoard]
    """Every board of a duplicate match; none in a rubber or a Chicago."""
    deals: list[SavedDeal]
    abandoned: bool
    own_call_last: bool
    aids: list[SavedAid]
    assists: list[Assist]
    failures: list[Failure]
    remaining_deals: list[str] | None
    systems: list[dict[str, Any]]
    """North-South's, then East-West's if it differs."""
    kept_systems: list[KeptSystem]
    """The same, in place of ``systems``."""


def _exactly(value: object, kind: type) -> object:
    if type(value) is not kind:
        raise TypeError
    return value


_converter = cattrs.Converter(forbid_extra_keys=True)
for _kind in (bool, int, str):
    _converter.register_structure_hook(_kind, _exactly)


def unstructure(saved: MatchFile) -> dict[str, Any]:
    """The match as plain data."""
    return {"format": FORMAT, "version": VERSION, **_converter.unstructure(saved)}


def structure(given: object) -> MatchFile:
    """The match in plain data of any version, checked for form but not against the laws."""
    if not isinstance(given, Mapping) or given.get("format") != FORMAT:
        raise InputError("this is not a saved match")
    data = {name: value for name, value in given.items() if name not in ("format", "version")}
    version = given.get("version")
    if type(version) is not int or version < 1:
        raise InputError(f"the file is damaged: {quoted(version)} is not a version")
    if version > VERSION:
        raise InputError(
            f"a newer pybridgecore saved this match (version {version}; this one reads up to "
            f"{VERSION}): upgrade to open it"
        )
    try:
        return _converter.structure(_from_version_1(data) if version == 1 else data, MatchFile)
    except cattrs.BaseValidationError as error:
        raise InputError(f"the file is damaged: {cattrs.transform_error(error)[0]}") from None


def _from_version_1(data: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had neither duplicate nor names, and always held its systems."""
    if isinstance(deals := data.get("deals"), list):
        deals = [each | {"second_table": None} if type(each) is dict else each for each in deals]
    return data | {"deals": deals, "names": {}, "boards": [], "kept_systems": []}


def encode(data: dict[str, Any]) -> bytes:
    """The file's bytes."""
    encoded = json.dumps(data, indent=1).encode()
    if len(encoded) > MAX_BYTES:
        raise InputError(f"the match would be over the limit of {MAX_BYTES:,} bytes")
    return encoded


def decode(text: str) -> object:
    """The plain data in a file's text."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not a saved match, or it is damaged: {error}") from None
