"""What names a file."""

import os
from pathlib import Path

from pybridgecore.errors import InputError

FilePath = str | os.PathLike[str]


def checked_path(path: FilePath) -> Path:
    """The argument, if it is a path. ``open`` would take a number for a file already open."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"a file's path is needed, not a value of type {type(path).__name__}")
    return Path(path)
