"""Times a command from start to exit, and watches its memory."""

import os
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Thread


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    output: str


def _memory(pid):
    """Of a process and all below it, with shared pages counted once. Linux only."""
    total = 0
    with suppress(OSError, IndexError):
        total += int(Path(f"/proc/{pid}/smaps_rollup").read_text().partition("Pss:")[2].split()[0]) / 1024
        for task in Path(f"/proc/{pid}/task").iterdir():
            total += sum(map(_memory, (task / "children").read_text().split()))
    return total


def _once(command, output):
    peak, done = [0.0], Event()

    def watch():
        while not done.wait(0.25):
            peak.append(_memory(process.pid))

    started = time.perf_counter()
    process = subprocess.Popen(
        [str(word) for word in command],
        stdout=subprocess.PIPE if output else subprocess.DEVNULL,
        env=os.environ | {"NO_MKDOCS_2_WARNING": "1"},
    )
    Thread(target=watch, daemon=True).start()
    printed = process.stdout.read().decode() if output else ""
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    done.set()
    if status:
        raise SystemExit(f"failed: {command}")
    return Cost(seconds, max(*peak, usage.ru_maxrss / 1024), printed)


def measure(*command, repeat=1, before=None, output=False):
    """The quickest of `repeat` runs, since noise only ever adds time."""
    costs = []
    for _ in range(repeat):
        if before:
            before()
        os.sync()  # or what the last command wrote would be charged to this one
        costs.append(_once(command, output))
    return min(costs, key=lambda cost: cost.seconds)
