"""A data set's arrays that have a row for each call."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pybridgecore.datasets import Dataset
from pybridgecore.datasets.archives import Pieces
from pybridgecore.datasets.dataset import VULNERABILITIES
from pybridgecore.datasets.observations import OBSERVATION_SIZE, Observations, holders_in_rows
from pybridgecore.game import Suit
from pybridgecore.game.calls import CALLS, NO_CALL
from pybridgecore.game.seats import SEATS
from pybridgecore.lab.datasets.labels import CallLabel, Labels


def call_arrays(data: Dataset) -> dict[str, NDArray[Any]]:
    """Each call, with its board's place and its seat."""
    assert data.auctions is not None
    boards, turns = np.nonzero(data.auctions != NO_CALL)
    return {
        "calls": data.auctions[boards, turns].astype(np.uint8),
        "call_boards": boards.astype(np.int32),
        "call_seats": ((data.dealers[boards] + turns) % len(SEATS)).astype(np.uint8),
    }


def observation_arrays(data: Dataset, labels: Sequence[Labels]) -> dict[str, Pieces]:
    """What each caller saw and could choose from. These are made only as they are written."""
    count = sum(len(each.calls) for each in labels)
    seen = (seen.by_seat[seen.turn].tobytes() for seen in _turns(data, labels))
    masks = (seen.stage.mask.tobytes() for seen in _turns(data, labels))
    return {
        "observations": Pieces(np.bool_, (count, OBSERVATION_SIZE), seen),
        "action_masks": Pieces(np.int8, (count, len(CALLS)), masks),
    }


def explanation_arrays(labels: Sequence[Labels]) -> dict[str, NDArray[Any]]:
    """What each call showed. A text is long and much repeated, so it is stored once."""
    kinds: dict[CallLabel, int] = {}
    every = (kinds.setdefault(label, len(kinds)) for each in labels for label in each.meanings)
    kind = np.fromiter(every, np.int32)
    texts, text = np.unique([label.text for label in kinds], return_inverse=True)
    ranges = np.array([label.ranges for label in kinds], np.uint8).reshape(-1, 1 + len(Suit), 2)
    return {
        "explanations": text.astype(np.int32)[kind],
        "texts": texts,
        "hcp": ranges[kind, 0],
        "lengths": ranges[kind, 1:],
        "forcing": np.array([label.forcing for label in kinds])[kind],
        "artificial": np.array([label.artificial for label in kinds])[kind],
    }


def _turns(data: Dataset, labels: Sequence[Labels]) -> Iterator[Observations]:
    """How things stand before each call."""
    seen = Observations()
    boards = zip(data.deals, data.dealers, data.vulnerable, labels, strict=True)
    for deal, dealer, vulnerable, each in boards:
        seen.begin(holders_in_rows(deal), SEATS[dealer], VULNERABILITIES[vulnerable])
        for call in each.calls:
            yield seen
            seen.add(call)
