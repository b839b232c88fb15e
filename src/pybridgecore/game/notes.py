"""What a record says about a board besides its calls and cards."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import repeat
from typing import Any

import attrs

from pybridgecore.errors import InputError
from pybridgecore.game.arguments import known_keys, quoted, true_or_false, whole_number
from pybridgecore.plain import NoteDict


@attrs.frozen
class Note:
    """An alert or remark on one call, on one card, or with neither given on the whole board."""

    text: str
    call: int | None = attrs.field(default=None, kw_only=True)
    """The call's place in the auction, counting from 0."""
    card: int | None = attrs.field(default=None, kw_only=True)
    """The card's place in the order of play, counting from 0."""
    alert: bool = attrs.field(default=False, kw_only=True)
    _is_commentary: bool = attrs.field(
        default=False, kw_only=True, alias="_is_commentary", eq=False, repr=False
    )

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(f"a note's text must be a string, not {quoted(self.text)}")
        if not isinstance(self.alert, bool):
            raise InputError(f"a note's alert must be True or False, not {quoted(self.alert)}")
        if self.call is not None and self.card is not None:
            raise InputError("a note belongs to a call or to a card, not to both")
        for place in (self.call, self.card):
            if place is not None:
                whole_number(place, "a note's place", 0)


def as_commentary(note: Note) -> Note:
    """The note, marked as read from a comment or from chat, whose author may see every hand."""
    return attrs.evolve(note, _is_commentary=True)


def is_commentary(note: Note) -> bool:
    """Whether it was so marked."""
    return note._is_commentary


def plain_note(note: Note) -> NoteDict:
    """The note as plain data."""
    data: NoteDict = {"text": note.text, "call": note.call, "card": note.card, "alert": note.alert}
    return {**data, "commentary": True} if is_commentary(note) else data


def note_from(data: Mapping[str, Any]) -> Note:
    """The reverse of `plain_note`."""
    fields = known_keys(data, NoteDict.__annotations__, "a note")
    is_marked = true_or_false(fields.pop("commentary", False), "a note's commentary")
    return Note(fields.pop("text", None), **fields, _is_commentary=is_marked)


def in_order(notes: tuple[Note, ...]) -> tuple[Note, ...]:
    """The notes as the deal unfolds, so that boards are equal however theirs were gathered."""
    for note in notes:
        if not isinstance(note, Note):
            raise InputError(f"a board's notes must be Note values, not {quoted(note)}")
    return tuple(sorted(notes, key=_moment))


def _moment(note: Note) -> tuple[int, int]:
    return -1 if note.card is None else note.card, -1 if note.call is None else note.call


class Tags(Mapping[str, str]):
    """An immutable, hashable mapping of tag names to their text."""

    __slots__ = ("_values",)

    def __init__(self, values: Mapping[str, str]) -> None:
        if not isinstance(values, Mapping) or not all(
            map(isinstance, (*values, *values.values()), repeat(str))
        ):
            raise InputError(f"tags must map names to strings, not {quoted(values)}")
        self._values = dict(values)

    def __getitem__(self, name: str) -> str:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __repr__(self) -> str:
        return repr(self._values)
