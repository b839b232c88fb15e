"""The statistics that a script asks for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import attrs


@attrs.frozen
class ScriptAverage:
    """The result of an ``average`` action."""

    label: str
    mean: float
    error: float
    """The standard error of the mean; 0 for a single deal."""

    def __str__(self) -> str:
        return f"{self.label}: {self.mean:g}" if self.label else f"{self.mean:g}"


@attrs.frozen
class ScriptFrequency:
    """The result of a ``frequency`` action."""

    label: str
    values: tuple[range, ...]
    """Those that are counted one by one: of one expression, or of each of two."""
    counts: tuple[tuple[int, ...], ...]
    """A row for each value of the first expression, and a column for each of the second's, if there
    is one. An extra row, or column, at each end counts the values beyond."""

    def __str__(self) -> str:
        return "\n".join([f"Frequency {self.label}:", *self._lines()])

    def _lines(self) -> Iterator[str]:
        names, *second = (["Low", *map(str, values), "High"] for values in self.values)
        if not second:
            for name, (count,) in zip(names, self.counts, strict=True):
                if count or not name.isalpha():
                    yield f"{name:{'' if name.isalpha() else '>5'}}\t{count:8}"
            return
        yield _row("", [*second[0], "Sum"])
        totals = [*map(sum, zip(*self.counts, strict=True))]
        for name, counts in zip([*names, "Sum"], [*self.counts, totals], strict=True):
            yield _row(name, [*counts, sum(counts)])


@attrs.frozen
class ScriptReport:
    """What :func:`run_script` found. Its text is laid out as the `dealer` program's is."""

    produced: int
    generated: int
    """About how many shuffles it would have taken to find those deals."""
    statistics: tuple[ScriptAverage | ScriptFrequency, ...]
    """In the order of the script's actions."""

    def __str__(self) -> str:
        counts = f"Generated {self.generated} hands", f"Produced {self.produced} hands"
        return "\n".join([*map(str, self.statistics), *counts])


def _row(name: str, entries: Sequence[object]) -> str:
    return f"{name:{'<' if name.isalpha() else '>'}4}" + "".join(f" {each:>6}" for each in entries)
