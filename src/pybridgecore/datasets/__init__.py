"""Bidding as arrays: what a seat observes, and boards in bulk with their trick tables."""

from pybridgecore.datasets.dataset import Dataset, Record, as_dataset

__all__ = ["Dataset", "Record", "as_dataset"]
