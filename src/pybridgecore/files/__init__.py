"""Reading users' text files, and writing files whole or not at all."""

from pybridgecore.files.paths import FilePath
from pybridgecore.files.reading import decode, read_text
from pybridgecore.files.writing import NewFile, check_writable, naming, replacing

__all__ = ["FilePath", "NewFile", "check_writable", "decode", "naming", "read_text", "replacing"]
