"""Finding and reading the TOML files of systems and conventions."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pybridgecore.bidding.files.faults import Source, blaming
from pybridgecore.bidding.files.schema import Document, read_document
from pybridgecore.bidding.language.names import did_you_mean
from pybridgecore.errors import FormatError, InputError
from pybridgecore.files import FilePath, read_text
from pybridgecore.game.arguments import quoted

MAX_FILE_BYTES = 500_000
MAX_LINE = 1200
MAIN_FILE = "system.toml"
BBA_SUFFIX = ".bbsa"

_HOME = Path(__file__).parents[1]


class File(NamedTuple):
    """What a file holds, and where it came from."""

    document: Document
    source: Source


@cache
def shipped(kind: str) -> Sequence[str]:
    """The names of the systems, or of the conventions, that come with the library."""
    paths = (_HOME / f"{kind}s").glob("*")
    return sorted(p.stem for p in paths if p.suffix == ".toml" or (p / MAIN_FILE).is_file())


def shipped_name(source: object, kind: str) -> str:
    """The shipped system or convention that this names, as typed; empty if there is none."""
    name = source.strip().lower() if isinstance(source, str) else ""
    return name if name in shipped(kind) else ""


def locate(source: FilePath, kind: str, folder: Path = Path()) -> Path:
    """The file of a system or a convention, given a shipped name or a path from ``folder``."""
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"{quoted(source)} is not a {kind}: give a name or the path of a file")
    path = folder / source
    if name := shipped_name(source, kind):
        path = _HOME / f"{kind}s" / name
        path = path if path.is_dir() else path.with_suffix(".toml")
    if os.path.isdir(path):
        path /= MAIN_FILE
    if not os.path.isfile(path):
        given, names = os.fspath(source), shipped(kind)
        advice = f": give the path of a TOML file, or one of: {', '.join(names)}"
        raise InputError(
            f"there is no {kind} {quoted(given)}{did_you_mean(given, names) or advice}"
        )
    if path.suffix.lower() == BBA_SUFFIX:
        command = shlex.join(["pybridgecore", "card", path.as_posix(), "-o", f"{path.stem}.toml"])
        raise InputError(f"{path.name} is a BBA card: make a system of it with {command}")
    return path


def name_of(path: Path, document: Document) -> str:
    """The name that a file gives itself, or else its own or its folder's."""
    return document.name or (path.resolve().parent.name if path.name == MAIN_FILE else path.stem)


def read(path: Path, encoding: str | None = None) -> File:
    """One file, checked for its format and keys."""
    import tomllib

    file, text = str(path), read_text(path, limit=MAX_FILE_BYTES, encoding=encoding)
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
        return File(read_document(data), source)


@cache
def _shipped_files() -> frozenset[str]:
    paths = (path for kind in ("systems", "conventions") for path in (_HOME / kind).rglob("*.toml"))
    return frozenset(path.relative_to(_HOME).as_posix() for path in paths)


def kept(path: Path) -> File | str:
    """A file as a system keeps it: whole, or by its path in the library if it is shipped."""
    key = path.relative_to(_HOME).as_posix() if path.is_relative_to(_HOME) else ""
    return key if key in _shipped_files() else read(path)


def opened(file: File | str) -> File:
    """A file that was `kept`."""
    return _read_shipped(file) if isinstance(file, str) else file


@cache
def _read_shipped(key: str) -> File:
    if key not in _shipped_files():
        raise InputError(f"this release has no file {quoted(key)}")
    return read(_HOME / key, "utf-8")
