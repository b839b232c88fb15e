"""A saved match as bytes and as checked data, in any released version."""

import json
from collections.abc import Mapping
from typing import Any, Final, Literal, get_args, get_origin

import cattrs
from cattrs.v import format_exception

from pybridgecore.errors import InputError
from pybridgecore.game.arguments import quoted
from pybridgecore.plain import SystemDict, TableDict

FORMAT: Final = "pybridgecore match"
VERSION = 3
MAX_BYTES = 20_000_000


def _exactly(value: object, kind: type) -> object:
    if type(value) is not kind:
        raise TypeError
    return value


def _is_literal(kind: object) -> bool:
    return get_origin(kind) is Literal


def _one_of(value: object, kind: type) -> object:
    if value not in get_args(kind):
        raise InputError(f"{quoted(value)} is not one of {', '.join(get_args(kind))}")
    return value


def _fault(error: BaseException, kind: type | None) -> str:
    return str(error) if isinstance(error, InputError) else format_exception(error, kind)


_converter = cattrs.Converter(forbid_extra_keys=True)
for _kind in (bool, int, str):
    _converter.register_structure_hook(_kind, _exactly)
_converter.register_structure_hook_func(_is_literal, _one_of)
# A system checks its own data, and says more clearly what is wrong.
_converter.register_structure_hook_func(lambda kind: kind is SystemDict, lambda data, _: data)


def structure(given: object) -> TableDict:
    """The match in plain data of any version, checked for form but not against the laws."""
    if not isinstance(given, Mapping) or given.get("format") != FORMAT:
        raise InputError("this is not a saved match")
    # A match that does not say what a takeover chose is read as if it chose nothing.
    data, version = {"taken_over": [], **given}, given.get("version")
    if type(version) is not int or version < 1:
        raise InputError(f"the file is damaged: {quoted(version)} is not a version")
    if version > VERSION:
        raise InputError(
            f"a newer pybridgecore saved this match (version {version}; this one reads up to "
            f"{VERSION}): upgrade to open it"
        )
    try:
        return _converter.structure(_from_version_1(data) if version == 1 else data, TableDict)
    except cattrs.BaseValidationError as error:
        fault = cattrs.transform_error(error, format_exception=_fault)[0]
        raise InputError(f"the file is damaged: {fault}") from None


def _from_version_1(data: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had neither duplicate nor names, and always held its systems.

    Version 2 needs no change: it lacked only second tries, and the mark on commentary.
    """
    if isinstance(deals := data.get("deals"), list):
        deals = [each | {"second_table": None} if type(each) is dict else each for each in deals]
    return data | {"deals": deals, "names": {}, "boards": [], "kept_systems": []}


def encode(data: TableDict) -> bytes:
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
