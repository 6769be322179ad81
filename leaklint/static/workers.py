"""Runs a job on each file: on a deep stack, and on every core when there is enough to do."""

import gc
import os
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from leaklint.static.project import File

T = TypeVar("T")

_STACK_BYTES = 256 << 20
_RECURSION_LIMIT = 50_000
_CHARACTERS_WORTH_A_POOL = 400_000
_FILES_PER_TASK = 12

_forked_job: Any = None


def run_all(
    job: Callable[[File], T], files: Sequence[File], crashed: Callable[[File], T]
) -> list[T]:
    size = sum(len(cell.code) for file in files for cell in file.source.cells)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    # Workers inherit the project by forking, which is safe only while no other thread runs.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    if can_fork and (cores or 1) > 1 and size > _CHARACTERS_WORTH_A_POOL and len(files) > 1:
        return _in_pool(job, files, crashed, cores or 1)
    return _on_deep_stack(job, files)


def _in_pool(
    job: Callable[[File], T], files: Sequence[File], crashed: Callable[[File], T], cores: int
) -> list[T]:
    """A worker that dies fails every pending task, so those are tried again one at a time."""
    global _forked_job
    _forked_job = lambda span: _on_deep_stack(job, files[span])  # noqa: E731
    step = min(_FILES_PER_TASK, -(-len(files) // cores))
    spans = [slice(start, start + step) for start in range(0, len(files), step)]
    results: list[T] = []
    for span, done in zip(spans, _attempt(spans, cores), strict=True):
        for at in range(len(files))[span] if done is None else ():
            results += _attempt([slice(at, at + 1)], 1)[0] or [crashed(files[at])]
        results += done or []
    return results


def _attempt(spans: list[slice], cores: int) -> list[Any]:
    import multiprocessing
    import signal
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    dies_quietly = (signal.SIGINT, signal.SIG_DFL)
    context = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(min(cores, len(spans)), context, signal.signal, dies_quietly)
    try:
        futures = [pool.submit(_run_forked, span) for span in spans]
        return [None if isinstance(f.exception(), BrokenExecutor) else f.result() for f in futures]
    finally:
        pool.shutdown(cancel_futures=True)


def _run_forked(span: slice) -> Any:
    gc.disable()  # a worker is short-lived, and collecting syntax trees takes longer than parsing
    return _forked_job(span)


def _on_deep_stack(job: Callable[[File], T], files: Sequence[File]) -> list[T]:
    outcome: list[Any] = []

    def work() -> None:
        try:
            outcome.append([job(file) for file in files])
        except BaseException as error:
            outcome.append(error)

    collects, limit, stack = (
        gc.isenabled(),
        sys.getrecursionlimit(),
        threading.stack_size(_STACK_BYTES),
    )
    sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
    gc.disable()
    try:
        thread = threading.Thread(target=work, daemon=True)
        thread.start()
        thread.join()
    finally:
        threading.stack_size(stack)
        sys.setrecursionlimit(limit)
        if collects:
            gc.enable()
    if isinstance(outcome[0], BaseException):
        raise outcome[0]
    return outcome[0]
