"""The log of every time that Standard stands in for a level or a player that has failed."""

import logging

log = logging.getLogger("pybridgecore.fallbacks")
