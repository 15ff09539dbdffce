"""Times a command from start to exit, and watches its memory."""

import os
import subprocess
import time
from collections.abc import Callable
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from threading import Event, Thread


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu: float
    """Seconds of all its processes together."""
    megabytes: float

    def __sub__(self, other):
        return Cost(self.seconds - other.seconds, self.cpu - other.cpu, self.megabytes)


def _children(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return [child for task in tasks for child in (task / "children").read_text().split()]


def _memory(pid):
    """Of a process and all below it, with shared pages counted once. Linux only."""
    total = 0
    with suppress(OSError, IndexError):
        total += int(Path(f"/proc/{pid}/smaps_rollup").read_text().partition("Pss:")[2].split()[0]) / 1024
        total += sum(map(_memory, _children(pid)))
    return total


def _once(command):
    if command.before:
        command.before()
    os.sync()  # or what the last command wrote would be charged to this one
    peak, done = [0.0], Event()

    def watch():
        while not done.wait(0.25):
            peak.append(_memory(process.pid))

    started = time.perf_counter()
    process = subprocess.Popen(
        [str(word) for word in command.words],
        stdout=subprocess.PIPE if command.times_itself else subprocess.DEVNULL,
        env=os.environ | {"NO_MKDOCS_2_WARNING": "1"},
    )
    Thread(target=watch, daemon=True).start()
    printed = process.stdout.read() if command.times_itself else None
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    done.set()
    if status:
        raise SystemExit(f"failed: {command.words}")
    times = map(float, printed.split()) if printed else (seconds, usage.ru_utime + usage.ru_stime)
    return Cost(*times, max(*peak, usage.ru_maxrss / 1024))


@dataclass(frozen=True)
class Command:
    words: tuple
    before: Callable[[], object] | None = None
    times_itself: bool = False
    """It prints the seconds that count, with `timed`."""


def _cpu(pid):
    """Returns the CPU seconds of a living process, and of the children that it has waited for."""
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


@contextmanager
def timed(times=1):
    """Prints the wall and CPU seconds, a server's too, for each of the `times` that its block works."""
    pids = [os.getpid(), *_children(os.getpid())]
    started, used = time.perf_counter(), sum(map(_cpu, pids))
    yield
    print((time.perf_counter() - started) / times, (sum(map(_cpu, pids)) - used) / times)


def command(*words, **options):
    return Command(words, **options)


def measure(*commands, repeat=1):
    """Each command's median time and peak memory. They take turns, so a slow minute slows them all."""
    rounds = [[_once(each) for each in commands] for _ in range(repeat)]
    return [
        Cost(
            median(cost.seconds for cost in own),
            median(cost.cpu for cost in own),
            max(cost.megabytes for cost in own),
        )
        for own in zip(*rounds, strict=True)
    ]
