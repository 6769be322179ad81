"""Runs batches of jobs side by side. The jobs of one batch share a process, and batches do not."""

import os
import pickle
import queue
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from leaklint.runtime.isolation.child import Failure, receive
from leaklint.runtime.isolation.processes import Forked, Spawned, can_fork, release_openmp_threads

T = TypeVar("T")
Job = Callable[[], T]

_MOST_WORKERS = 8
_Process = Forked | Spawned


@dataclass
class _Batch:
    jobs: Sequence[Job[Any]]
    results: list[Any]
    deadline: float = 0


class Pool:
    """A context manager: no process outlives it. `on_result` is called as each job ends."""

    def __init__(self, timeout: float, on_result: Callable[[], None] = lambda: None) -> None:
        self.timeout = timeout
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self.workers = min(max(cores or 1, 2), _MOST_WORKERS)
        self.calls = 0
        self._on_result = on_result
        self._forks = can_fork()
        self._messages: queue.SimpleQueue[tuple[_Process, bytes | None]] = queue.SimpleQueue()
        self._busy: dict[_Process, _Batch] = {}
        self._idle: list[Spawned] = []
        if self._forks:
            release_openmp_threads()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in [*self._busy, *self._idle]:
            process.stop()

    def each(self, jobs: Sequence[Job[T]]) -> list[T | Failure]:
        """Run every job from a fresh state."""
        return [results[0] for results in self.run([[job] for job in jobs])]

    def run(self, batches: Sequence[Sequence[Job[T]]]) -> list[list[T | Failure]]:
        """A result per job. A hang ends its batch; after a crash, the batch goes on afresh."""
        everything = [_Batch(jobs, []) for jobs in batches]
        waiting = deque(batch for batch in everything if batch.jobs)
        while waiting or self._busy:
            while waiting and len(self._busy) < self.workers:
                self._launch(waiting.popleft())
            if (broken := self._await_result()) and len(broken.results) < len(broken.jobs):
                waiting.appendleft(broken)
        return [batch.results for batch in everything]

    def _launch(self, batch: _Batch) -> None:
        jobs = batch.jobs[len(batch.results) :]
        process: _Process
        if self._idle:
            process = self._idle.pop()
        else:
            process = Forked(jobs) if self._forks else Spawned(hash_seed=1)
            threading.Thread(target=self._listen, args=(process,), daemon=True).start()
        self._busy[process] = batch
        if isinstance(process, Spawned):
            process.start(jobs)
        batch.deadline = self._deadline()

    def _deadline(self) -> float:
        return time.monotonic() + (self.timeout or float("inf"))

    def _listen(self, process: _Process) -> None:
        with process.results as results:
            while message := receive(results):
                self._messages.put((process, message))
        self._messages.put((process, None))

    def _await_result(self) -> _Batch | None:
        """Take in one result. Gives the batch whose process was lost, if any was."""
        due = min(self._busy, key=lambda process: self._busy[process].deadline)
        try:
            patience = min(max(self._busy[due].deadline - time.monotonic(), 0), 3600)
            process, message = self._messages.get(timeout=patience)
        except queue.Empty:
            if time.monotonic() >= self._busy[due].deadline:
                self._abandon(due)
            return None
        if isinstance(process, Spawned) and process in self._idle:  # it died between batches
            self._idle.remove(process)
            process.stop()
        if process not in self._busy:
            return None
        batch = self._busy[process]
        if message is None:
            del self._busy[process]
            self._record(batch, Failure("died", _how_it_ended(process.stop())))
            return batch
        self._record(batch, pickle.loads(message))
        if len(batch.results) == len(batch.jobs):
            self._release(process, batch.results[-1])
        return None

    def _record(self, batch: _Batch, result: Any) -> None:
        batch.results.append(result)
        batch.deadline = self._deadline()
        self.calls += 1
        self._on_result()

    def _release(self, process: _Process, last_result: Any) -> None:
        del self._busy[process]
        was_refused = isinstance(last_result, Failure) and last_result.kind == "refused"
        if isinstance(process, Spawned) and not was_refused:
            self._idle.append(process)
        else:
            process.stop()

    def _abandon(self, process: _Process) -> None:
        batch = self._busy.pop(process)
        process.stop()
        hung = Failure("hung", f"did not finish within {self.timeout:g} s (`--timeout`)")
        batch.results += [hung] * (len(batch.jobs) - len(batch.results))


def _how_it_ended(code: int) -> str:
    if code >= 0:
        return f"ended the interpreter, with exit code {code}"
    return f"crashed the interpreter ({signal.strsignal(-code)})"


def isolated(job: Job[T], timeout: float, what: str = "The function") -> T:
    """Run one job in another process. Whatever goes wrong with it is bad input."""
    with Pool(timeout) as pool:
        (result,) = pool.each([job])
    if isinstance(result, Failure):
        raise result.as_error(what)
    return result
