"""What the benchmarks share: timing, peak memory, and the shape of a result."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Result:
    """Our cost beside a peer's, from one run. `target` is the highest ratio that we aim for."""

    work: str
    beside: str
    ours: float
    theirs: float
    target: float | None = None
    unit: str = "s"

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs


@dataclass(frozen=True)
class Accuracy:
    """One tool's answers on a set of cases whose answers are known."""

    tool: str
    cases: str
    caught: int
    leaky: int
    false_alarms: int
    clean: int


def script(name: str) -> Path:
    """A command of the environment that the benchmarks run in."""
    return Path(sys.executable).with_name(name)


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The median wall time."""

    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(repeats))


def run_command(command: Sequence[str | Path], cwd: Path | None = None) -> tuple[float, float]:
    """A command's wall time, and the peak memory of its largest process in MB.

    Exit code 1 means findings, so only the others are failures.
    """
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - start, usage.ru_maxrss / 1024
