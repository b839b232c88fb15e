"""Every error that the library raises on purpose."""

from typing import Any

__all__ = [
    "BridgeError",
    "FormatError",
    "IllegalCallError",
    "IllegalCardError",
    "InputError",
    "ParseError",
    "StateError",
]


class BridgeError(Exception):
    """The base of all the library's errors. When one is raised, nothing has changed."""


class InputError(BridgeError, ValueError):
    """An argument is not one that the operation can take."""


class ParseError(InputError):
    """Text does not spell the value asked for."""


class IllegalCallError(InputError):
    """A well-formed call that the laws do not allow at this point."""


class IllegalCardError(InputError):
    """A well-formed card that the laws do not allow at this point."""


class StateError(BridgeError):
    """The action makes sense, but not now: scoring a deal after the match has ended, say."""


class FormatError(InputError):
    """A file is faulty. ``file``, ``line`` and ``column`` say where, if known; ``cause``, why.

    ``board`` is a :class:`Board` of a faulty record's sound parts, or None if it has no sound deal.
    """

    def __init__(
        self,
        cause: str,
        file: str | None = None,
        line: int | None = None,
        *,
        board: Any = None,
        column: int | None = None,
    ) -> None:
        super().__init__(cause, file, line)
        self.cause = cause
        self.file = file
        self.line = line
        self.column = column
        self.board = board

    def __str__(self) -> str:
        parts = (
            self.file,
            self.line and f"line {self.line}",
            self.column and f"column {self.column}",
        )
        place = ", ".join(part for part in parts if part)
        return f"{place}: {self.cause}" if place else self.cause
