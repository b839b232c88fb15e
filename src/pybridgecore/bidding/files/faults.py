"""Gathering a table's faults, each with its file and line, so that all are reported at once."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pybridgecore.errors import FormatError, InputError

#: Loading stops at this many, so that a hopeless file is refused quickly.
MAX_FAULTS = 50

_HEADING = re.compile(r"\s*\[\[?\s*([\w.]+)\s*\]\]?\s*(#.*)?$")
_ENTRY = re.compile(r"""\s*(?:"([^"]+)"|'([^']+)'|([\w.-]+))\s*=\s*["']?([^"']*)""")


class KeyFault(InputError):  # noqa: N818 - named like its neighbours
    """Bad input that is the fault of one key of a rule or a place."""

    def __init__(self, cause: str, key: str) -> None:
        super().__init__(cause)
        self.key = key


class Source(NamedTuple):
    """A file that a table is read from. Data given as a dict has no text."""

    file: str | None = None
    text: str = ""

    def line_of(self, name: str, key: str = "") -> int | None:
        """The line of a rule, a place or a name, or of one of its keys. The parser gives none."""
        if not self.text:
            return None
        found = None
        for id, start, lines in self._entries():
            if id == name and (key in lines or found is None):
                found = lines.get(key, lines.get("id", start))
            elif not id and found is None:
                found = lines.get(name)
        if found is None and name:
            # An inline table, or a list that names it.
            word = re.search(f"""["']{re.escape(name.rpartition(".")[2])}["']""", self.text)
            return self.text.count("\n", 0, word.start()) + 1 if word else None
        return found

    def _entries(self) -> Iterator[tuple[str, int, dict[str, int]]]:
        """Each part under a heading: its full id if it has one, its first line, and its keys."""
        parts: list[tuple[str, int, dict[str, tuple[int, str]]]] = [("", 1, {})]
        for number, line in enumerate(self.text.split("\n"), start=1):
            if heading := _HEADING.match(line):
                parts.append((heading[1], number, {}))
            elif entry := _ENTRY.match(line):
                parts[-1][2].setdefault(entry[1] or entry[2] or entry[3], (number, entry[4]))
        place = ""
        for kind, start, keys in parts:
            id, home = (keys.get(key, (0, ""))[1] for key in ("id", "place"))
            place = id if kind == "place" else place
            full = {"place.rule": f"{place}.{id}", "add": f"{home}.{id}"}.get(kind, id)
            yield full, start, {key: number for key, (number, _) in keys.items()}


class Faults:
    """The faults found so far."""

    def __init__(self) -> None:
        self._found: list[FormatError] = []
        self._passed_on: set[str] = set()

    @contextmanager
    def within(
        self, source: Source, what: str, name: str = "", *, passed_on: bool = False
    ) -> Iterator[None]:
        """Note any bad input as a fault of ``what``, which ``name`` finds in the source.

        A fault that is ``passed_on``, as a definition's is to its users, is noted only once.
        """
        try:
            yield
        except FormatError:
            raise
        except InputError as error:
            if str(error) not in self._passed_on:
                key = error.key if isinstance(error, KeyFault) else ""
                line = source.line_of(name or key, key)
                cause = f"{what}: {error}" if what else str(error)
                self._found.append(FormatError(cause, source.file, line))
            if passed_on:
                self._passed_on.add(str(error))
        if len(self._found) >= MAX_FAULTS:
            self.raise_any()

    def raise_any(self) -> None:
        """Raise one error that lists every fault, a line each, if there are any."""
        if self._found:
            first, *others = self._found
            self._found = []
            raise FormatError("\n".join([first.cause, *map(str, others)]), first.file, first.line)


@contextmanager
def key_at_fault(key: str) -> Iterator[None]:
    """Lay any bad input at the door of one key."""
    try:
        yield
    except InputError as error:
        raise KeyFault(str(error), key) from None


@contextmanager
def blaming(source: Source, what: str = "", name: str = "") -> Iterator[None]:
    """Turn bad input that loading cannot go on from into a `FormatError`."""
    faults = Faults()
    with faults.within(source, what, name):
        yield
    faults.raise_any()
