"""The two kinds of child: a fork for each batch, or a spawned worker that serves many."""

import contextlib
import ctypes
import gc
import os
import re
import signal
import subprocess
import sys
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, Any

from leaklint.runtime.isolation import child

# The thread pools of polars and other Rust libraries do not survive a fork: their users hang.
_UNFORKABLE_THREAD = re.compile(r"polars-\d|rayon|tokio|async-executor|tf_|jax")
_WORKER = "from leaklint.runtime.isolation.child import main; main()"
_OMP_PAUSE_HARD = 2


def can_fork() -> bool:
    """Only Linux both forks safely and lets us see which libraries have started threads."""
    if sys.platform != "linux" or not hasattr(os, "fork"):
        return False
    for name in Path("/proc/self/task").glob("*/comm"):
        with contextlib.suppress(OSError):
            if _UNFORKABLE_THREAD.match(name.read_text(errors="replace")):
                return False
    return True


def release_openmp_threads() -> None:
    """GNU OpenMP hangs in a fork of a process that has used it. It restarts them on demand."""
    with contextlib.suppress(OSError, AttributeError):
        mapped = Path("/proc/self/maps").read_text(errors="replace")
        for library in set(re.findall(r"/.*/libgomp[^/\n]*", mapped)):
            ctypes.CDLL(library).omp_pause_resource_all(_OMP_PAUSE_HARD)


class Forked:
    def __init__(self, jobs: Sequence[Callable[[], Any]]) -> None:
        reading, writing = os.pipe()
        parent = os.getpid()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about forking with threads, which can_fork weighed
            self._pid = os.fork()
        if not self._pid:
            try:
                os.setpgid(0, 0)
                gc.freeze()  # or a collection would touch, and so copy, all the parent's memory
                child.detach(parent)
                child.serve(jobs, os.fdopen(writing, "wb"))
            finally:
                os._exit(0)
        os.close(writing)
        self.results: IO[bytes] = os.fdopen(reading, "rb")

    def stop(self) -> int:
        """End the process and all that it started. Gives its exit code."""
        _kill_group(self._pid)
        return os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])


class Spawned:
    def __init__(self, hash_seed: int) -> None:
        # Workers must agree on the order of a set, or it would look like a change in the output.
        package_root = str(Path(__file__).parents[3])
        self._process = subprocess.Popen(
            [
                sys.executable,
                "-P",
                "-c",
                f"import sys; sys.path.append(sys.argv[1]); {_WORKER}",
                package_root,
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONHASHSEED": str(hash_seed)},
            start_new_session=True,
        )
        assert self._process.stdin and self._process.stdout
        self._batches: IO[bytes] = self._process.stdin
        self.results: IO[bytes] = self._process.stdout

    def start(self, jobs: Sequence[Callable[[], Any]]) -> None:
        from leaklint.runtime.isolation.shipping import pack

        with contextlib.suppress(BrokenPipeError):  # reading its results will show that it died
            child.send(self._batches, pack(jobs))

    def stop(self) -> int:
        _kill_group(self._process.pid)
        self._process.kill()
        with contextlib.suppress(OSError):
            self._batches.close()
        return self._process.wait()


def _kill_group(leader: int) -> None:
    if hasattr(os, "killpg"):
        for kill in (os.killpg, os.kill):  # the child may not have made its group yet
            with contextlib.suppress(ProcessLookupError, PermissionError):
                kill(leader, signal.SIGKILL)
