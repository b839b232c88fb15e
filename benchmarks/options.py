"""What several scripts' command lines share."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pybridgecore as pb

EPBOT_VARIABLE = "PYBRIDGECORE_EPBOT"
SHIPPED = ("standard", "sayc", "two-over-one", "acol")
OUR_SOURCE = Path(pb.__file__).parents[1]


def parser_for(script_doc):
    """A parser whose help keeps the lines of the script's usage."""
    return argparse.ArgumentParser(
        description=script_doc, formatter_class=argparse.RawDescriptionHelpFormatter
    )


def board_range(text):
    if found := re.fullmatch(r"(?:([1-9]\d*)-)?([1-9]\d*)", text):
        first, last = int(found[1] or 1), int(found[2])
        if first <= last:
            return first, last
    raise argparse.ArgumentTypeError("write a count such as 2000, or a range such as 2001-4000")


def load_system(text):
    """Whatever `System.load` takes, or a .json file of a ``to_dict()`` from any release."""
    if text.endswith(".json"):
        return pb.System.from_dict(json.loads(Path(text).read_bytes()))
    return pb.System.load(text)


def add_epbot(parser):
    parser.add_argument(
        "--epbot",
        default=os.environ.get(EPBOT_VARIABLE),
        metavar="FOLDER",
        help=f"where EPBot's library and cards are; default: ${EPBOT_VARIABLE}",
    )


def checkout(text):
    """The ``src`` folder of another checkout of the project."""
    if not (source := Path(text, "src")).joinpath("pybridgecore").is_dir():
        raise argparse.ArgumentTypeError(f"{text} is not a checkout: it has no src/pybridgecore")
    return source.resolve()


@contextmanager
def uncompiled(source):
    """A temporary ``src`` folder: a copy of the library, without its compiled kernels."""
    with tempfile.TemporaryDirectory() as folder:
        kernels = shutil.ignore_patterns("*.nbc", "*.nbi")
        shutil.copytree(source / "pybridgecore", Path(folder, "pybridgecore"), ignore=kernels)
        yield Path(folder)


def ask(source, module, *arguments, **variables):
    """What a script prints as JSON, in a new process on one thread, with a checkout's library.

    The script may use only the names that the other checkout has too.
    """
    paths = os.pathsep.join(map(str, (source, Path(__file__).parents[1])))
    settings = os.environ | {"PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"} | variables
    command = [sys.executable, "-P", "-m", module, *map(str, arguments)]
    return json.loads(subprocess.check_output(command, env=settings))
