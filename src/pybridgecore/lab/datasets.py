"""Data sets to learn from: many boards bid, explained and solved, in one file."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from pathlib import Path
from secrets import randbits
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pybridgecore.datasets import Dataset, Record, archives
from pybridgecore.datasets.dataset import arrays_of, columns_of, dataset_of
from pybridgecore.errors import FormatError, InputError
from pybridgecore.files import FilePath, NewFile, check_writable
from pybridgecore.game import Seat, Side, Strain, Vulnerability
from pybridgecore.game.arguments import quoted, true_or_false, whole_number
from pybridgecore.lab import call_arrays
from pybridgecore.lab.board_results import PackedBoard
from pybridgecore.lab.board_sets import Boards, BoardSet, digest
from pybridgecore.lab.checkpoints import this_release
from pybridgecore.lab.entrants import Entrant, enter
from pybridgecore.lab.labels import Labels, label_batch
from pybridgecore.lab.runs import Progress
from pybridgecore.lab.settings import NOT_REPEATED, comparable, spot_checks
from pybridgecore.lab.unfinished import Unfinished, read_about
from pybridgecore.lab.workers import Workers
from pybridgecore.players import Computer
from pybridgecore.players.guests import Contender

# Many batches share the work out evenly; small ones lose little when a run is killed.
_BATCHES = 200
_LARGEST_SOLVED, _LARGEST_UNSOLVED = 20, 250
_DIFFERENT = "this is a different data set"
_WAY_OUT = "Name another file, or replace it with --force (force=True)"

_log = logging.getLogger("pybridgecore")


def dataset(
    path: FilePath,
    *,
    boards: Boards = 1000,
    seed: int | None = None,
    where: str | None = None,
    bidder: Contender = "standard",
    opponents: Contender | None = None,
    observations: bool = True,
    explanations: bool = True,
    tricks: bool = True,
    dealer: Seat | str | None = None,
    vulnerable: Vulnerability | str | None = None,
    force: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Dataset:
    """Bid, explain and solve boards, and write them to an ``.npz`` file for ``numpy.load``.

    Finished boards are kept in a file beside it whose name ends in ``.part``, and the same call
    resumes from there. The options that are not listed here are those of :func:`match`.

    :param where: is read by each side's own system.
    :param bidder: any player that a match takes. If it fails, the run stops.
    :param opponents: the player for East and West, if it is not ``bidder``.
    :param observations: whether to store what each caller saw, and its legal calls.
    :param explanations: whether to store what each call showed.
    :param tricks: whether to store trick tables. Any that ``boards`` has are reused.
    :param force: whether to replace a finished file, or an unfinished one of another data set.
    """
    crew, target = Workers(executor, workers), _target(path)
    if progress is not None and not callable(progress):
        raise InputError(f"progress must be a function of (done, total), not {quoted(progress)}")
    report = progress or (lambda done, total: None)
    part = target.with_name(f"{target.name}.part")
    file, saved = _saved(target, part, true_or_false(force, "force"))
    seed = whole_number(saved.get("seed", randbits(48)) if seed is None else seed, "seed")
    entrants = enter([bidder] if opponents is None else [bidder, opponents], None, seed)
    pair = entrants[0], entrants[-1]
    systems = {side: each.player.system for side, each in zip(Side, pair, strict=True)}
    packed, tables = zip(*BoardSet(boards, seed, dealer, vulnerable, where, systems), strict=True)
    solved = b"".join(filter(None, tables)) if true_or_false(tricks, "tricks") else b""
    about: dict[str, object] = {
        "seed": seed,
        "number of boards": len(packed),
        "digest of the boards": digest(packed),
        "choice of observations": true_or_false(observations, "observations"),
        "choice of explanations": true_or_false(explanations, "explanations"),
        "choice of tricks": "reused" if solved else tricks,
    }
    players = {"bidder's ": pair[0].settings(), "opponents' ": pair[1].settings()}
    if file is not None and (difference := _difference(saved, about, players)):
        if not force:
            raise FormatError(f"{_DIFFERENT}: {difference}. {_WAY_OUT}", str(file))
        file = None
    if file == target:
        # A model may have been trained further since, and nothing in its settings would show it.
        if any(type(each.player) is not Computer for each in pair):
            cause = f"the data set is finished, and your player may have changed since. {_WAY_OUT}"
            raise FormatError(cause, str(target))
        data = Dataset.load(target)
        _log.info("%s already holds this data set.", target)
        report(len(data), len(data))
        return data
    check_writable(target)
    written = target if target.exists() else NewFile(target)

    about |= {who + name: value for who in players for name, value in players[who].items()}
    about["release"] = this_release()
    finished = Unfinished(part, about, resume=file == part)
    if (number := _bid_otherwise(finished, pair, packed, crew)) is not None:
        if not force:
            cause = f"{_DIFFERENT}: board {number} is not bid as it was there. {NOT_REPEATED}"
            raise FormatError(f"{cause}. {_WAY_OUT}", str(part))
        file, finished = None, Unfinished(part, about, resume=False)
    if file is None and force:
        part.unlink(missing_ok=True)
    solving = tricks and not solved
    job = partial(label_batch, pair, explaining=explanations, solving=solving)
    largest = _LARGEST_SOLVED if solving else _LARGEST_UNSOLVED
    labels = _labels(job, packed, largest, crew, finished, report)
    data = _assembled(packed, labels, solved)
    arrays: dict[str, NDArray[Any] | archives.Pieces] = {
        **arrays_of(data),
        **call_arrays.call_arrays(data),
        **(call_arrays.observation_arrays(data, labels) if observations else {}),
        **(call_arrays.explanation_arrays(labels) if explanations else {}),
    }
    archives.write(written, about, arrays)
    part.unlink(missing_ok=True)
    return data


def _target(path: FilePath) -> Path:
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(name, str) or Path(name).suffix.lower() != ".npz":
        raise InputError(f"a data set needs a path that ends in .npz, not {quoted(name)}")
    return Path(name)


def _saved(target: Path, part: Path, force: bool) -> tuple[Path | None, dict[str, Any]]:
    """The file of an earlier run, if there is one, and what it was made with."""
    if not force and target.is_file() and target.stat().st_size:
        try:
            about = archives.read_about(target)
        except FormatError as error:
            raise FormatError(f"{error.cause}. {_WAY_OUT}", str(target)) from None
        if not about:
            raise FormatError(f"the file holds other arrays. {_WAY_OUT}", str(target))
        return target, about
    return (part, read_about(part)) if part.exists() else (None, {})


def _difference(
    saved: Mapping[str, Any], about: Mapping[str, object], players: Mapping[str, dict[str, str]]
) -> str | None:
    """The first thing that an earlier run was made with and this one is not."""
    wanted = dict(about)
    for who, settings in players.items():
        theirs = {fact.removeprefix(who): saved[fact] for fact in saved if fact.startswith(who)}
        wanted |= {who + name: value for name, value in comparable(settings, theirs).items()}
    for fact in {**wanted, **saved}:
        if fact != "release" and (there := saved.get(fact)) != (here := wanted.get(fact)):
            return f"the {fact} is {quoted(there)} there and {quoted(here)} here"
    return None


def _bid_otherwise(
    finished: Unfinished,
    pair: tuple[Entrant, Entrant],
    packed: Sequence[PackedBoard],
    crew: Workers,
) -> int | None:
    """The number of a finished board that these players would not have bid so."""
    job = partial(label_batch, pair, explaining=False, solving=False)
    batches = ({place: packed[place]} for place in spot_checks(sorted(finished.labels)))
    with closing(crew.run(job, batches)) as results:
        for place, labels in (each for batch in results for each in batch.items()):
            if labels.calls != finished.labels[place].calls:
                return packed[place].number
    return None


def _labels(
    job: Callable[[dict[int, PackedBoard]], dict[int, Labels]],
    packed: Sequence[PackedBoard],
    largest_batch: int,
    crew: Workers,
    finished: Unfinished,
    report: Progress,
) -> list[Labels]:
    """Every board's labels in order: those of an earlier run, and the rest from the workers."""
    left = [place for place in range(len(packed)) if place not in finished.labels]
    size = min(len(left) // _BATCHES + 1, largest_batch)
    batches = (
        {place: packed[place] for place in left[start : start + size]}
        for start in range(0, len(left), size)
    )
    report(len(finished.labels), len(packed))
    with closing(crew.run(job, batches)) as results:
        for batch in results:
            finished.add(batch)
            report(len(finished.labels), len(packed))
    return [finished.labels[place] for place in range(len(packed))]


def _assembled(packed: Sequence[PackedBoard], labels: Sequence[Labels], solved: bytes) -> Dataset:
    boards = (Record(p.number, p.dealer, p.vulnerable, list(p.hands), None) for p in packed)
    arrays = {**columns_of(boards), "auctions": call_arrays.padded_auctions(labels)}
    if tables := solved or b"".join(each.tricks for each in labels):
        arrays["tricks"] = np.frombuffer(tables, np.uint8).reshape(-1, len(Seat), len(Strain))
    return dataset_of(**arrays)
