"""Duplicate matches between players or bidding systems, on one core or a cluster."""

from pybridgecore.datasets import Dataset
from pybridgecore.lab.board_results import BoardFailure, BoardResult
from pybridgecore.lab.datasets.making import dataset
from pybridgecore.lab.matches import match, round_robin
from pybridgecore.lab.playing_out import play_out
from pybridgecore.lab.results.cross_table import Standings
from pybridgecore.lab.results.match_result import MatchResult
from pybridgecore.lab.results.tallies import Breakdown, Tally

__all__ = [
    "BoardFailure",
    "BoardResult",
    "Breakdown",
    "Dataset",
    "MatchResult",
    "Standings",
    "Tally",
    "dataset",
    "match",
    "play_out",
    "round_robin",
]
