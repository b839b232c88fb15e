"""Lines that show whether they were written whole, for files that are only ever appended to.

A line is the CRC-32 of a JSON document in hex, a space, and the document.
"""

import json
import os
import zlib
from typing import Any

from pybridgecore.files import FilePath, naming


def sealed(data: object) -> bytes:
    """The line that holds this plain data."""
    document = json.dumps(data, separators=(",", ":")).encode()
    return b"%08x %s\n" % (zlib.crc32(document), document)


def unsealed(line: bytes) -> Any:
    """What a line holds; None if it is not as it was written."""
    check, _, document = line.strip().partition(b" ")
    try:
        return json.loads(document) if check == b"%08x" % zlib.crc32(document) else None
    except (ValueError, RecursionError):
        return None


def add_line(path: FilePath, data: object) -> None:
    """Append a line, and wait until it is on the disk."""
    with naming(path), open(path, "ab") as file:
        file.write(sealed(data))
        file.flush()
        os.fsync(file.fileno())
