"""Runs a job on each file: on a deep stack, and on every core when there is enough to do."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from leaklint.static.project import File

T = TypeVar("T")

_STACK_BYTES = 256 << 20
_RECURSION_LIMIT = 50_000
_CHARACTERS_PER_WORKER = 100_000
_FILES_PER_TASK = 16  # neighbours share helpers, which each worker would parse again
_MOST_WORKERS = 8
_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000

_forked_job: Any = None
_interpreter_settings = threading.Lock()


def run_all(
    job: Callable[[File], T], files: Sequence[File], crashed: Callable[[File], T]
) -> list[T]:
    """`crashed` gives the result for a file that killed its worker."""
    size = sum(len(cell.code) for file in files for cell in file.source.cells)
    workers = min(_cores_to_fork_on(), len(files), size // _CHARACTERS_PER_WORKER, _MOST_WORKERS)
    return _in_pool(job, files, crashed, workers) if workers > 1 else _on_deep_stack(job, files)


def _cores_to_fork_on() -> int:
    """Workers inherit the project by forking, which is safe only while no other thread runs."""
    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    return len(os.sched_getaffinity(0))


def _in_pool(
    job: Callable[[File], T], files: Sequence[File], crashed: Callable[[File], T], workers: int
) -> list[T]:
    global _forked_job

    def run_span(span: slice) -> list[T]:
        return _on_deep_stack(job, files[span])

    _forked_job = run_span
    step = min(_FILES_PER_TASK, -(-len(files) // (4 * workers)))
    spans = [slice(start, start + step) for start in range(0, len(files), step)]
    try:
        done = _attempt(spans, workers)
        # A worker that dies fails every pending task, so each of those is tried again alone.
        return [
            result
            for span, results in zip(spans, done, strict=True)
            for result in results or _retry(span, files, crashed)
        ]
    except (OSError, NotImplementedError):  # a sandbox may allow no processes or semaphores
        return _on_deep_stack(job, files)
    finally:
        _forked_job = None


def _retry(span: slice, files: Sequence[File], crashed: Callable[[File], T]) -> list[T]:
    if results := _attempt([span], 1)[0]:
        return results
    places = range(len(files))[span]
    if len(places) == 1:
        return [crashed(files[span.start])]
    return [result for at in places for result in _retry(slice(at, at + 1), files, crashed)]


def _attempt(spans: list[slice], workers: int) -> list[Any]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_worker) as pool:
        try:
            futures = [pool.submit(_run_forked, span) for span in spans]
            return [
                None if isinstance(future.exception(), BrokenExecutor) else future.result()
                for future in futures
            ]
        except BrokenExecutor:
            return [None] * len(spans)
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise


def _start_worker() -> None:
    """A worker ends without a word on Ctrl-C, and with its parent if that is killed."""
    import multiprocessing

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.disable()
    threading.Thread(target=follow_parent, daemon=True).start()


def _run_forked(span: slice) -> Any:
    return _forked_job(span)


def _on_deep_stack(job: Callable[[File], T], files: Sequence[File]) -> list[T]:
    results: list[T] = []
    errors: list[BaseException] = []
    abandoned = threading.Event()

    def work() -> None:
        try:
            for file in files:
                if abandoned.is_set():
                    return
                results.append(job(file))
                if gc.get_count()[0] > _OBJECTS_BETWEEN_COLLECTIONS:
                    gc.collect(0)
        except BaseException as error:
            errors.append(error)

    with _set_up_for_syntax_trees():
        thread = threading.Thread(target=work, daemon=True)
        try:
            thread.start()
            thread.join()
        finally:
            abandoned.set()
    if errors:
        raise errors[0]
    return results


@contextmanager
def _set_up_for_syntax_trees() -> Iterator[None]:
    """They are deep, and searching them for garbage again and again takes longer than parsing."""
    with _interpreter_settings:
        collects, limit = gc.isenabled(), sys.getrecursionlimit()
        stack = threading.stack_size(_STACK_BYTES)
        sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
        gc.disable()
        try:
            yield
        finally:
            threading.stack_size(stack)
            sys.setrecursionlimit(limit)
            if collects:
                gc.enable()
