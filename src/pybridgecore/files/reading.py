"""Bytes as text."""

import logging
import os
import re

from pybridgecore.errors import FormatError, InputError
from pybridgecore.files.paths import FilePath, checked_path

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1250", "cp1251", "gb18030", "big5"]
# Tags and cards are in no language, and would drown out a few names.
_WORD_BEYOND_ASCII = re.compile(rb"(?<![^ ])[^ ]*?[\0\x80-\xff][^ ]*")
# PBN's own code page, which a few French or Spanish names could not otherwise tell from the others.
_START = {"Windows-1252": 3}

_log = logging.getLogger("pybridgecore")


def decode(data: bytes, encoding: str | None = None, file: str | None = None) -> str:
    """The text of a file's bytes, in the encoding given or else the likeliest."""
    used = _likeliest_encoding(data) if encoding is None else encoding
    try:
        text = data.decode(used)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(used, "ignore").count("\n") + 1
        cause = f"the byte {data[error.start]:#04x} is not {used}: name the file's own encoding"
        raise FormatError(cause, file, line) from None
    except (LookupError, TypeError, ValueError):
        raise InputError(f"{encoding!r} is not an encoding, such as utf-8 or cp1250") from None
    if encoding is None and not used.lower().startswith("utf"):
        doubt = f"read as {used}. If names look wrong, name the encoding, or save it as UTF-8"
        _log.warning("%s", FormatError(doubt, file))
    return text


def read_text(path: FilePath, *, limit: int, encoding: str | None = None) -> str:
    """The text of a file of at most ``limit`` bytes."""
    with open(checked_path(path), "rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise FormatError(f"the file is over the limit of {limit:,} bytes", os.fspath(path))
    return decode(data, encoding, os.fspath(path))


def _likeliest_encoding(data: bytes) -> str:
    import chardet

    words = b" ".join(_WORD_BEYOND_ASCII.findall(data))
    guesses = chardet.detect_all(
        words, ignore_threshold=True, include_encodings=_ENCODINGS, max_bytes=max(len(words), 1)
    )
    best = max(guesses, key=lambda it: it["confidence"] * _START.get(it["encoding"] or "", 1))
    return best["encoding"] or "utf-8"
