"""`tune`, and its result."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from itertools import islice
from pathlib import Path

import attrs
import numpy as np

from pybridgecore.bidding import System
from pybridgecore.bidding.files.schema import number
from pybridgecore.datasets.dataset import MOST_BOARDS
from pybridgecore.errors import InputError
from pybridgecore.files import FilePath
from pybridgecore.game import Auction
from pybridgecore.game.arguments import Progress, checked_progress, quoted, whole_number
from pybridgecore.game.drawable import Drawable
from pybridgecore.game.seeds import derive_seed
from pybridgecore.lab.boards import Boards, BoardSet, Fixtures, digest
from pybridgecore.lab.checkpoints import Checkpoint, held
from pybridgecore.lab.duplicate import DOUBLE_DUMMY, Conditions
from pybridgecore.lab.entrants import enter
from pybridgecore.lab.journal import Journal, checkpoint_folder
from pybridgecore.lab.results.match_result import MatchResult
from pybridgecore.lab.results.tallies import interval_text, unit_of
from pybridgecore.lab.runs import run
from pybridgecore.lab.stages import Pieces, Stages, seed_of
from pybridgecore.lab.tuning.search import Search
from pybridgecore.lab.workers import Workers
from pybridgecore.plain import TuningDict
from pybridgecore.plain.words import ScoringForm
from pybridgecore.render import Grid, Stack, picture
from pybridgecore.scoring.values import IMPS, form_of_scoring

_MOST_VALUES = 1000
_SHORT_SEEDS = 1 << 48


@attrs.frozen(kw_only=True, repr=False)
class Tuning(Drawable):
    """The setting that won a search, and what it gained afterwards. ``print`` it for a report."""

    start: System
    system: System
    """The winner. It is the start if nothing beat that."""
    params: dict[str, float] = attrs.field(hash=False)
    """Its values of the parameters that were searched."""
    result: MatchResult
    """The winner against the start, double dummy, on boards that the search did not see."""
    tried: int
    """How many settings played in the search."""
    seed: int

    @property
    def is_better(self) -> bool:
        """Whether :attr:`result` confirms a gain: its interval lies above zero."""
        return self.result.interval[0] > 0

    def to_dict(self) -> TuningDict:
        """The outcome as plain data for JSON."""
        return {
            "start": {name: self.start.params[name] for name in self.params},
            "params": dict(self.params),
            "is_better": self.is_better,
            "tried": self.tried,
            "seed": self.seed,
            "result": self.result.to_dict(),
        }

    def __str__(self) -> str:
        return self.diagram()

    def __repr__(self) -> str:
        return f"<Tuning of {self.start.name!r} to {self.params}: {_verdict(self)}>"


def tune(
    system: System | FilePath,
    ranges: Mapping[str, Iterable[float]],
    *,
    boards: Boards = 40_000,
    confirm: Boards = 20_000,
    where: str | None = None,
    fitting: Auction | str | None = None,
    scoring: ScoringForm = IMPS,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    checkpoint: FilePath | None = None,
    progress: Progress | None = None,
) -> Tuning:
    """Search some parameters by estimated play, and then match the winner against the start.

    The options that are not described here are as for :func:`match`.

    :param ranges: the values to try for each parameter, as in ``{"game": range(23, 28)}``. It may
        also keep its own. Settings that the system's ``requires`` forbids are passed over.
    :param boards: those on which every setting is tried.
    :param confirm: those of the final match, scored double dummy. None may be in ``boards``.
    :param checkpoint: a folder, from which the same call resumes.
    :param progress: called with the work done and its total, in boards.
    """
    crew, report = Workers(executor, workers), checked_progress(progress)
    start, scoring = System.load(system), form_of_scoring(scoring, None)
    values = _checked_ranges(start, ranges)
    journal, saved = None, None
    if checkpoint is not None:
        folder = checkpoint_folder(checkpoint, "a tuning")
        journal = Journal[Pieces](folder / "search.checkpoint", "tuning checkpoint", "checkpoint")
        saved = Checkpoint(folder / "confirm.checkpoint")
    seed = seed_of(seed, journal)
    fresh_seed = derive_seed(seed, "confirm") % _SHORT_SEEDS
    if not isinstance(confirm, Iterable | os.PathLike):
        whole_number(confirm, "confirm", 1, MOST_BOARDS)
    shared, fresh = (
        BoardSet(given, own_seed, None, None, where, start, fitting=fitting)
        for given, own_seed in ((boards, seed), (confirm, fresh_seed))
    )
    whole = shared.to_split()
    if not fresh.is_random and not _deals_in(whole).isdisjoint(_deals_in(fresh.whole())):
        raise InputError("some deals of confirm are also in boards, so they cannot confirm a gain")
    facts = {
        "seed": seed,
        "system": start.fingerprint,
        "list of ranges": [[name, each] for name, each in values.items()],
        "scoring": scoring,
        "number of boards": len(whole),
        "boards' digest": digest([whole]),
    }
    total = len(whole) + len(fresh)
    stages = Stages(crew, lambda done, _: report(done, total), len(whole))
    if checkpoint is not None:
        Path(checkpoint).mkdir(exist_ok=True)
    with stages.begun(journal, facts) as kept, held(saved):
        search = Search(start, values, whole, scoring, stages)
        search.climb()
        winner = start.with_params(**search.changes(search.best))
        one, other = enter([winner, start], ["tuned", "start"], fresh_seed)
        result = run(
            (one, other),
            fresh,
            Conditions(DOUBLE_DUMMY, scoring, True, None),
            fresh_seed,
            kept,
            saved,
            lambda done, _: report(len(whole) + done, total),
        )
    params = dict(zip(values, search.best, strict=True))
    return Tuning(
        start=start, system=winner, params=params, result=result, tried=search.tried, seed=seed
    )


def _checked_ranges(
    system: System, ranges: Mapping[str, Iterable[float]]
) -> dict[str, list[float]]:
    example = "as in {'game': range(23, 28)}"
    if not isinstance(ranges, Mapping) or not ranges:
        raise InputError(
            f"ranges must give parameters their values, {example}, not {quoted(ranges)}"
        )
    checked = {}
    for name, given in ranges.items():
        if name not in system.params:
            system.with_params(**{str(name): 0})  # Its message names the nearest parameter.
        if not isinstance(given, Iterable) or isinstance(given, str):
            raise InputError(f"{name} needs some values, {example}, not {quoted(given)}")
        values = list(islice(given, _MOST_VALUES + 1))
        if not 0 < len(values) <= _MOST_VALUES:
            raise InputError(f"{name} must have from 1 to {_MOST_VALUES:,} values to try")
        checked[name] = sorted(set(map(number, values)))
    return checked


def _deals_in(boards: Fixtures) -> set[bytes]:
    """The same however they are turned."""
    return {hands.tobytes() for hands in np.sort(boards.hands, axis=1)}


def _verdict(tuning: Tuning) -> str:
    if tuning.system == tuning.start:
        return "no gain, since no setting beat the start"
    return "a gain is confirmed" if tuning.is_better else "no gain is confirmed, so keep the start"


@picture.register
def _report(tuning: Tuning) -> Stack:
    result, start = tuning.result, tuning.start
    summary = [("Settings tried", f"{tuning.tried:,}"), ("Seed", str(tuning.seed))]
    if tuning.system != start:
        summary[:0] = [
            (unit_of(result.tally).mean, f"{result.gain_per_board:+.3f}"),
            ("95% interval", interval_text(result.tally)),
            (
                "Fresh boards",
                f"{len(result.boards):,} double dummy, of which {result.swung:,} swung",
            ),
        ]
    values = Grid(
        [(name, f"{start.params[name]:g}", f"{best:g}") for name, best in tuning.params.items()],
        header=("Parameter", "Start", "Winner"),
        ruled=frozenset({0}),
        numeric=frozenset({1, 2}),
    )
    return Stack([Grid(summary, caption=f"Tuning of {start.name}: {_verdict(tuning)}"), values])
