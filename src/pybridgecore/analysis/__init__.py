"""Exact analysis: trick counts with all four hands on view, and the chances in one suit."""

from pybridgecore.analysis.boards import solve_boards
from pybridgecore.analysis.pars import Par, par
from pybridgecore.analysis.review import ReviewedCard, review_play
from pybridgecore.analysis.solving import (
    card_values,
    contract_tricks,
    trick_table,
    trick_tables,
)
from pybridgecore.analysis.suits.combination import SuitCombination, suit_combination
from pybridgecore.analysis.values import CardValues, TrickTable
from pybridgecore.analysis.workers import DEFAULT_MEMORY_MB

__all__ = [
    "DEFAULT_MEMORY_MB",
    "CardValues",
    "Par",
    "ReviewedCard",
    "SuitCombination",
    "TrickTable",
    "card_values",
    "contract_tricks",
    "par",
    "review_play",
    "solve_boards",
    "suit_combination",
    "trick_table",
    "trick_tables",
]
