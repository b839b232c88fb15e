"""Uniformly random deals under conditions."""

from pybridgecore.dealing.api import as_deals, deal_array, deal_bits, deals, meeting, run_script
from pybridgecore.dealing.orders import Order, order_of
from pybridgecore.dealing.scripts.report import ScriptAverage, ScriptFrequency, ScriptReport

__all__ = [
    "Order",
    "ScriptAverage",
    "ScriptFrequency",
    "ScriptReport",
    "as_deals",
    "deal_array",
    "deal_bits",
    "deals",
    "meeting",
    "order_of",
    "run_script",
]
