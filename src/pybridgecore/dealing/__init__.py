"""Uniformly random deals under conditions."""

from pybridgecore.dealing.api import deal_array, deals

__all__ = ["deal_array", "deals"]
