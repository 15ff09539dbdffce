"""Spreads many small jobs over the machine's cores."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

Job = TypeVar("Job")
Done = TypeVar("Done")

# Below this, starting the workers costs more than they save.
_WORTHWHILE = 64
_MOST_WORKERS = 8
_BATCH = 32

_work: Callable[[Any], Any]

Progress = Callable[[Iterable[Any], int, str], Iterable[Any]]
"""Wraps some work, given its length and its name."""


def no_progress(work: Iterable[Any], total: int, name: str) -> Iterable[Any]:
    return work


def cores() -> int:
    available = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(available, _MOST_WORKERS)


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def follow_parent() -> None:
    """For a worker: an interrupt is its parent's business, and it does not outlive that."""
    from threading import Thread

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    follow_parent()


def _run(batch: Sequence[Any]) -> list[Any]:
    return [_work(job) for job in batch]


def ordered_map(work: Callable[[Job], Done], jobs: Iterable[Job], workers: int) -> Iterator[Done]:
    """Like `map`. Only a few batches are under way at once, so memory stays flat."""
    rest = iter(jobs)
    first = list(islice(rest, _WORTHWHILE if workers > 1 else 0))
    is_worthwhile, rest = len(first) == _WORTHWHILE, chain(first, rest)
    if not is_worthwhile:
        yield from map(work, rest)
        return
    from concurrent.futures import Future, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_start, initargs=(work,))
    pending: deque[Future[list[Done]]] = deque()
    try:
        while batch := list(islice(rest, _BATCH)):
            pending.append(pool.submit(_run, batch))
            if len(pending) > 2 * workers:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _chosen(test: Callable[[Job], bool], jobs: Sequence[Job]) -> list[Job]:
    return list(filter(test, jobs))


def those_where(test: Callable[[Job], bool], jobs: Sequence[Job]) -> list[Job]:
    """Like `filter`, for a test as quick as reading one file. It takes thousands to make workers pay."""
    parts = (jobs[start : start + _BATCH] for start in range(0, len(jobs), _BATCH))
    return list(chain.from_iterable(ordered_map(partial(_chosen, test), parts, cores())))
