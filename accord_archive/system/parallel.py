"""Spreads many small jobs over the machine's cores."""

import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeVar

Job = TypeVar("Job")
Done = TypeVar("Done")

# Below this, starting the workers costs more than they save.
_MIN_PARALLEL_JOBS = 64
_MAX_WORKERS = 8
_BATCH = 32

_work: Callable[[Any], Any]

Progress = Callable[[Iterable[Any], int, str], Iterable[Any]]
"""A function that wraps an iterable to show progress, given its length and a label."""


def no_progress(work: Iterable[Any], total: int, name: str) -> Iterable[Any]:
    return work


def cores() -> int:
    available = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(available, _MAX_WORKERS)


def _wait_for_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def exit_with_parent() -> None:
    """Makes a worker process ignore interrupts, and exit when its parent does."""
    from threading import Thread

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_wait_for_parent, daemon=True).start()


def _init_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    exit_with_parent()
    # Each job leaves cycles behind. Collecting them after a few jobs, and never searching what the worker
    # inherited, halves the collector's time.
    gc.freeze()
    gc.set_threshold(10_000)


def _run_batch(batch: Sequence[Any]) -> list[Any]:
    return [_work(job) for job in batch]


def ordered_map(work: Callable[[Job], Done], jobs: Iterable[Job], workers: int) -> Iterator[Done]:
    """Yields `work(job)` for each job, in order. Few batches run at once, so memory stays flat."""
    rest = iter(jobs)
    first = list(islice(rest, _MIN_PARALLEL_JOBS if workers > 1 else 0))
    is_worthwhile, rest = len(first) == _MIN_PARALLEL_JOBS, chain(first, rest)
    if not is_worthwhile:
        yield from map(work, rest)
        return
    from concurrent.futures import Future, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_init_worker, initargs=(work,))
    pending: deque[Future[list[Done]]] = deque()
    try:
        while batch := list(islice(rest, _BATCH)):
            pending.append(pool.submit(_run_batch, batch))
            if len(pending) > 2 * workers:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def threaded_filter(test: Callable[[Job], bool], jobs: Sequence[Job]) -> list[Job]:
    """Returns the jobs that pass, in any order. It is for a test that mostly reads and hashes files."""
    from concurrent.futures import ThreadPoolExecutor

    shares = [jobs[first :: cores()] for first in range(cores())]
    with ThreadPoolExecutor(len(shares)) as pool:
        return list(chain.from_iterable(pool.map(lambda share: list(filter(test, share)), shares)))
