"""Writes down each fallback to Standard, in the tests' own process and in all that they start.

Python runs a module of this name at start-up, and conftest.py puts this folder on the path.
"""

import logging
import os


def write_down(record):
    with open(os.environ["PYBRIDGECORE_TEST_FALLBACKS"], "a", encoding="utf-8") as file:
        print(ascii(record.getMessage()), file=file)
    return record.levelno > logging.DEBUG


logger = logging.getLogger("pybridgecore.fallbacks")
logger.setLevel(logging.DEBUG)
logger.addFilter(write_down)
