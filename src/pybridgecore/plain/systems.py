"""A system as it is stored. A key that has its default is left out."""

from typing import Any, Literal, Required

from pybridgecore.plain.words import CardingText, FindingKind, StatusText, TypedDict


class RuleDict(TypedDict, total=False):
    """A ``[[place.rule]]`` of a system."""

    id: Required[str]
    call: Required[str]
    text: Required[str]
    when: str
    hand: str
    status: StatusText
    status_when: str
    artificial: bool
    agrees: str
    slam: bool
    kind: Literal["chosen", "explain-only", "no-agreement", "barred"]
    order: Literal["down", "up"]
    tags: list[str]


class PlaceDict(TypedDict, total=False):
    """A ``[[place]]`` of a system."""

    id: Required[str]
    title: str
    auction: list[str]
    follows: list[str]
    when: str
    final: bool
    reuses: list[str]
    rule: list[RuleDict]


class VaryDict(TypedDict, total=False):
    """A ``[[vary]]`` of a system."""

    seats: list[Literal[1, 2, 3, 4]]
    vulnerable: bool
    they_vulnerable: bool
    params: Required[dict[str, float]]


class _Heading(TypedDict, total=False):
    format: Required[int]
    name: str
    description: str
    carding: CardingText
    params: dict[str, float]
    define: dict[str, str]
    phrases: dict[str, str]
    requires: list[str]
    removed: list[str]
    claimed: dict[str, str]
    in_force: list[str]


class SystemFileDict(_Heading, total=False):
    """A file of your own in a system. Its tables stay as you wrote them, so have no fixed form."""

    extends: str
    include: list[str]
    conventions: list[str]
    without: list[str]
    needs: list[str]
    amends: list[str]
    claims: list[str]
    overrides: list[str]
    remove: list[str]
    retire: list[str]
    vary: list[dict[str, Any]]
    layers: list[dict[str, Any]]
    replace: list[dict[str, Any]]
    add: list[dict[str, Any]]
    place: list[dict[str, Any]]


class LayerDict(TypedDict, total=False):
    """A convention, a system's own files, or a change of parameters."""

    files: Required[list[str | SystemFileDict]]
    """A shipped file is only named."""
    name: str
    on: bool
    overlay: bool
    needs: list[str]
    without: list[str]


class SystemDict(_Heading, total=False):
    """From :meth:`pybridgecore.System.to_dict`. Its keys are those of a system's file."""

    vary: list[VaryDict]
    place: list[PlaceDict]
    layers: list[LayerDict]
    """What it was made of, so that a convention can still be taken out."""


class FindingDict(TypedDict):
    """From :meth:`pybridgecore.Finding.to_dict`."""

    kind: FindingKind
    rule: str
    text: str
