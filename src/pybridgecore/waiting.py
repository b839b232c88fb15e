"""Waits that Ctrl-C can end. Windows delivers it only between waits, never during one."""

from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

T = TypeVar("T")

PATIENCE = 0.1
"""The seconds that one wait may last."""


def next_from(queue: SimpleQueue[T]) -> T:
    """The queue's next item, however long it takes to come."""
    while True:
        with suppress(Empty):
            return queue.get(timeout=PATIENCE)


def result_of(future: Future[T]) -> T:
    """The future's result, however long it takes to come."""
    finished = SimpleQueue[Future[T]]()
    future.add_done_callback(finished.put)
    return next_from(finished).result()
