"""Output that every command shares."""

import json
import logging
import re
import signal
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer
from rich.console import Console
from rich.highlighter import Highlighter
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TextColumn,
    TimeRemainingColumn,
)
from rich.text import Text

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class _RedSuits(Highlighter):
    def highlight(self, text: Text) -> None:
        text.highlight_regex("[♥♦]", "red")


# Markup and emoji codes are off, so that names and notes from files print as they were written.
console = Console(markup=False, emoji=False, highlighter=_RedSuits())
errors = Console(markup=False, emoji=False, highlight=False, stderr=True, soft_wrap=True)


def safe(text: object) -> str:
    """The text with anything that would drive a terminal written out as an escape."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], str(text))


def say(text: object = "", *, style: str | None = None, hang: int = 0) -> None:
    """Print text, whoever wrote it. A terminal gets long lines broken at spaces, then indented."""
    lines = safe(text).split("\n")
    if console.is_terminal:
        wrapper = textwrap.TextWrapper(
            console.width, subsequent_indent=" " * hang, break_long_words=False
        )
        lines = [wrapper.fill(line) if len(line) > console.width else line for line in lines]
    console.print("\n".join(lines), style=style, soft_wrap=True)


def warn(text: object) -> None:
    """Print a line on standard error."""
    errors.print(safe(text))


def print_json(data: object) -> None:
    """Print plain data as one JSON document."""
    print(json.dumps(data, indent=2))


def exit_if_stopped(finished: int, wanted: int) -> None:
    """End as Ctrl-C does, if it cut short the boards just printed."""
    if finished < wanted:
        warn(f"Stopped after {finished} of {wanted} boards.")
        raise typer.Exit(128 + signal.SIGINT)


def progress_bar() -> Progress:
    """A bar on standard error that shows only in a terminal and leaves no trace."""
    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        # Older releases of rich end even a disabled bar with a blank line.
        console=errors if errors.is_terminal else Console(quiet=True),
        transient=True,
        redirect_stdout=console.is_terminal,
        disable=not errors.is_terminal,
    )


@contextmanager
def progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    """A bar, as the library's ``progress`` argument."""
    with progress_bar() as bar:
        task = bar.add_task(doing, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


class LogToTerminal(logging.Handler):
    """Shows the library's messages, such as the notice of a first compilation."""

    def emit(self, record: logging.LogRecord) -> None:
        warn(record.getMessage())
