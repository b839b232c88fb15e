"""The plot of a match."""

from __future__ import annotations

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

from pybridgecore.errors import BridgeError, InputError
from pybridgecore.files import FilePath, replacing
from pybridgecore.lab.played_boards import PlayedBoards
from pybridgecore.lab.results.tallies import running_tallies, unit_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_POINTS = 500
_TITLE_WIDTH = 65
# The first boards' intervals are so wide that they would flatten the rest.
_SKIPPED_SHARE = 20


def plot_running_mean(
    results: PlayedBoards, names: tuple[str, str], path: FilePath | None
) -> Figure:
    """Draw the running mean inside its 95% interval."""
    try:
        from matplotlib.figure import Figure
    except ImportError as error:
        raise BridgeError("a plot needs matplotlib: install pybridgecore[plot]") from error

    step = max(len(results) // _POINTS, 1)
    skipped = len(results) // _SKIPPED_SHARE
    start = skipped + (len(results) - 1 - skipped) % step
    boards = range(start + 1, len(results) + 1, step)
    tallies = list(running_tallies(results, boards))
    lows, highs = zip(*(each.interval for each in tallies), strict=True)

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot(boards, [each.gain_per_board for each in tallies], label="Mean so far")
    axes.fill_between(boards, lows, highs, alpha=0.2, label="95% interval")
    axes.axhline(0, color="grey", linewidth=0.8)
    axes.set(xlabel="Boards", ylabel=unit_of(tallies[0]).mean)
    axes.set_title(textwrap.fill(" against ".join(names), _TITLE_WIDTH), parse_math=False)
    axes.legend()
    if path is not None:
        _save(figure, path)
    return figure


def _save(figure: Figure, path: FilePath) -> None:
    with replacing(path) as file:
        kind = Path(path).suffix[1:].lower()
        if kind not in figure.canvas.get_supported_filetypes():
            raise InputError(f"cannot save a plot as {path}: end the name with .png, .svg or .pdf")
        figure.savefig(file, format=kind, dpi=150)
