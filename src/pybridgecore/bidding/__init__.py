"""One table of rules that chooses calls, explains them and describes hands to deal."""

from pybridgecore.bidding.auction.meaning import Meaning
from pybridgecore.bidding.auction.point import Point
from pybridgecore.bidding.bba.converting import BbaCard
from pybridgecore.bidding.bidder import CallSuggestion, Gains, bid_deal, must_bid, suggest_call
from pybridgecore.bidding.bulk.deals import bid_deals
from pybridgecore.bidding.card.values import ConventionCard
from pybridgecore.bidding.checker import Finding
from pybridgecore.bidding.explanation import (
    Alternative,
    Context,
    Explanation,
    explain,
    explain_choices,
    meaning_of,
)
from pybridgecore.bidding.files.schema import Status
from pybridgecore.bidding.filters import (
    HandFilter,
    auction_filters,
    condition_filter,
)
from pybridgecore.bidding.hands import key_of, stretched, whole_hand
from pybridgecore.bidding.handsets.cells import SHAPES, cells_array, hand_counts
from pybridgecore.bidding.handsets.ranges import Controls, Lengths, Range
from pybridgecore.bidding.handsets.terms import HandKey, hand_key
from pybridgecore.bidding.shown import Shown, honour_tests
from pybridgecore.bidding.system import System, Systems, systems_by_side

__all__ = [
    "SHAPES",
    "Alternative",
    "BbaCard",
    "CallSuggestion",
    "Context",
    "Controls",
    "ConventionCard",
    "Explanation",
    "Finding",
    "Gains",
    "HandFilter",
    "HandKey",
    "Lengths",
    "Meaning",
    "Point",
    "Range",
    "Shown",
    "Status",
    "System",
    "Systems",
    "auction_filters",
    "bid_deal",
    "bid_deals",
    "cells_array",
    "condition_filter",
    "explain",
    "explain_choices",
    "hand_counts",
    "hand_key",
    "honour_tests",
    "key_of",
    "meaning_of",
    "must_bid",
    "stretched",
    "suggest_call",
    "systems_by_side",
    "whole_hand",
]
