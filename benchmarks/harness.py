"""What the benchmarks share: timing, peak memory, and the shape of a result."""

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


# A child's peak memory starts from its parent's, so a small process stands between.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
code = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
sys.exit(code not in (0, 1))  # 1 means findings
"""


def run_command(command: Sequence[str | Path]) -> tuple[float, float]:
    """A command's wall time, and the peak memory of its largest process in MB."""
    wall, memory = subprocess.check_output([sys.executable, "-c", _LAUNCHER, *command]).split()
    return float(wall), float(memory)
