"""Finding and reading the TOML files of systems and conventions."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from pybridgecore.bidding.files.faults import Source, blaming
from pybridgecore.bidding.files.overlays import Draft
from pybridgecore.bidding.files.schema import FORMAT, Agreements, Document, read_document
from pybridgecore.bidding.language.names import did_you_mean
from pybridgecore.errors import FormatError, InputError
from pybridgecore.files import FilePath, read_text
from pybridgecore.game.arguments import quoted

MAX_FILE_BYTES = 500_000
MAX_LINE = 1200
MAX_FILES = 200

_SHIPPED = {kind: Path(__file__).parents[1] / f"{kind}s" for kind in ("system", "convention")}
_MAIN_FILE = "system.toml"

#: A shipped name, a path, or what a file would hold.
Convention = FilePath | Mapping[str, Any]


@cache
def shipped(kind: str) -> Sequence[str]:
    """The names of the systems, or of the conventions, that come with the library."""
    paths = _SHIPPED[kind].glob("*")
    return sorted(p.stem for p in paths if p.suffix == ".toml" or (p / _MAIN_FILE).is_file())


def locate(source: FilePath, kind: str, folder: Path = Path()) -> Path:
    """The file of a system or a convention, given a shipped name or a path from ``folder``."""
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"{quoted(source)} is not a {kind}: give a name or the path of a file")
    path = folder / source
    if isinstance(source, str) and (name := source.strip().lower()) in shipped(kind):
        path = _SHIPPED[kind] / name
        path = path if path.is_dir() else path.with_suffix(".toml")
    if os.path.isdir(path):
        path /= _MAIN_FILE
    if not os.path.isfile(path):
        given, names = os.fspath(source), shipped(kind)
        advice = f": give the path of a TOML file, or one of: {', '.join(names)}"
        raise InputError(
            f"there is no {kind} {quoted(given)}{did_you_mean(given, names) or advice}"
        )
    return path


def read(path: Path) -> tuple[Document, Source]:
    """One file, checked for its format and keys."""
    import tomllib

    file, text = str(path), read_text(path, limit=MAX_FILE_BYTES)
    # The TOML parser's work grows with the square of a dotted key's length.
    for number, line in enumerate(text.split("\n"), start=1):
        if len(line) > MAX_LINE:
            raise FormatError(
                f"the line is over the limit of {MAX_LINE:,} characters", file, number
            )
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        where = re.search(r" \(at line (\d+), column \d+\)$", str(error))
        cause = f"not valid TOML: {str(error)[: where.start() if where else None]}"
        raise FormatError(cause, file, int(where[1]) if where else None) from None
    except RecursionError:
        raise FormatError("brackets are nested too deeply", file) from None
    source = Source(file, text)
    with blaming(source):
        return read_document(data), source


class Assembly:
    """Reads files, and those that they name, into a draft."""

    def __init__(self, base: Agreements) -> None:
        self.draft = Draft(base)
        self._read: set[Path] = set()

    def system(self, path: Path) -> Agreements:
        """Merge a system's base, its topic files, its conventions and its own rules."""
        document, source = self._open(path)
        if document.extends:
            with blaming(source, "extends", "extends"):
                self.system(locate(document.extends, "system", path.parent))
        self.draft.release(document.overrides)
        self._merge(document, source, path.parent, overlay=bool(document.extends))
        folder_or_file = path.resolve().parent.name if path.name == _MAIN_FILE else path.stem
        return self.draft.table(document.name or folder_or_file, document.description)

    def conventions(self, conventions: Iterable[Convention], folder: Path = Path()) -> list[str]:
        """Lay conventions over the draft, and give their names."""
        names = []
        for given in conventions:
            if isinstance(given, Mapping):
                source, home, name = Source("the convention"), folder, "convention"
                with blaming(source):
                    document = read_document({"format": FORMAT, **given})
            else:
                path = locate(given, "convention", folder)
                (document, source), home, name = self._open(path), path.parent, path.stem
            if document.extends:
                raise FormatError(
                    "this is a system, not a convention: it has 'extends'", source.file
                )
            names.append(document.name or name)
            self.draft.admit(document, source, names[-1])
            self._merge(document, source, home, overlay=True)
        return names

    def _open(self, path: Path) -> tuple[Document, Source]:
        if path.resolve() in self._read:
            raise FormatError("the file is used twice, or refers to itself", str(path))
        if len(self._read) >= MAX_FILES:
            raise FormatError(f"a system may be made of at most {MAX_FILES} files", str(path))
        self._read.add(path.resolve())
        return read(path)

    def _merge(self, document: Document, source: Source, folder: Path, *, overlay: bool) -> None:
        for name in document.include:
            topic = folder / name
            with blaming(source, "include", "include"):
                if not os.path.isfile(topic) or folder.resolve() not in topic.resolve().parents:
                    raise InputError(f"there is no {quoted(name)} in this folder")
            inner, inner_source = self._open(topic)
            if inner.extends:
                raise FormatError("an included file cannot have 'extends'", str(topic))
            self._merge(inner, inner_source, topic.parent, overlay=overlay)
        with blaming(source, "conventions", "conventions"):
            self.conventions(document.conventions, folder)
        self.draft.apply(document, source, overlay=overlay)
