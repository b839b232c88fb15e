"""What the commands that run for long on many boards share."""

import importlib.util
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

import pybridgecore as pb
from pybridgecore.cli.inputs import file_of
from pybridgecore.formats.rescue import read_deals


def count_or_boards(boards: str, encoding: str | None = None) -> int | str | list[pb.Board]:
    """A number of boards, a data set's path, or the boards of any other file."""
    if boards.lower().endswith(".npz"):
        return boards
    try:
        return int(boards.replace(",", ""))
    except ValueError:
        return list(read_deals(file_of(boards), encoding=encoding))


def require(module: str, extra: str) -> None:
    """Name the extra to install, if a module is missing."""
    if importlib.util.find_spec(module) is None:
        raise pb.BridgeError(f"this needs {module}: install pybridgecore[{extra}]")


@contextmanager
def cluster(address: str | None) -> Iterator[Executor | None]:
    """The executor of the Dask scheduler at an address, if one is given."""
    if address is None:
        yield None
        return
    require("distributed", "dask")
    distributed = importlib.import_module("distributed")
    try:
        client = distributed.Client(address)
    except (OSError, ValueError) as error:
        raise pb.BridgeError(f"cannot use the Dask scheduler at {address}: {error}") from error
    with client:
        yield client.get_executor()
