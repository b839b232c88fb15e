"""The systems of a saved match: held whole, or named by fingerprint and kept by the app."""

import logging
from collections.abc import Iterable, Mapping, MutableMapping
from typing import Any

from pybridgecore.bidding import System
from pybridgecore.bidding.files.loader import shipped
from pybridgecore.errors import InputError
from pybridgecore.game.arguments import quoted
from pybridgecore.plain import KeptSystemDict, TableDict

_log = logging.getLogger(__name__)


def check_store(store: object, kind: type) -> None:
    """Refuse a ``systems`` argument that is neither None nor this kind of mapping."""
    if store is not None and not isinstance(store, kind):
        raise InputError(
            f"systems must be a dict, or the like, by fingerprint, not {quoted(store)}"
        )


def keep(systems: Iterable[System], store: MutableMapping[str, Any]) -> list[KeptSystemDict]:
    """Put into the store those that it lacks, and return how a match names them."""
    kept: list[KeptSystemDict] = []
    for system in systems:
        if system.fingerprint not in store:
            store[system.fingerprint] = system.to_dict()
        kept.append({"name": system.name, "fingerprint": system.fingerprint})
    return kept


def systems_of(saved: TableDict, store: Mapping[str, Any]) -> tuple[System, System]:
    """The systems of North-South and of East-West."""
    if sorted((len(saved["systems"]), len(saved["kept_systems"]))) not in ([0, 1], [0, 2]):
        raise InputError("the file is damaged: it must hold one system, or one for each side")
    read = [*map(System.from_dict, saved["systems"])] or [
        _found(store, **kept) for kept in saved["kept_systems"]
    ]
    return read[0], read[-1]


def _found(store: Mapping[str, Any], name: str, fingerprint: str) -> System:
    # A shipped system is read only once, which spares a server that work on each request.
    if name in shipped("system") and System.load(name).fingerprint == fingerprint:
        return System.load(name)
    if fingerprint not in store:
        raise InputError(
            f"the system {quoted(name)} is kept apart from this match: give from_dict, as "
            f"systems=, the store that has the fingerprint {quoted(fingerprint)}"
        )
    stored = store[fingerprint]
    system = stored if isinstance(stored, System) else System.from_dict(stored)
    # Not an error: a later release may digest the same table differently, and must still open it.
    if system.fingerprint != fingerprint:
        _log.warning("The system stored for %s has another fingerprint", quoted(name))
    return system
