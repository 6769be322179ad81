"""What happens inside a child process. Run as a program, it is the worker that needs no fork."""

import faulthandler
import os
import pickle
import signal
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import IO, Any, Literal

import numpy as np

from leaklint.errors import InputError
from leaklint.panel.importing import user_traceback

_LENGTH_BYTES = 8


@dataclass(frozen=True)
class Failure:
    """A job that gave no result.

    `summary` may go in a report. `detail` may quote cell values, so it is for errors alone.
    """

    kind: Literal["raised", "refused", "hung", "died"]
    summary: str
    detail: str = ""

    def as_error(self, what: str) -> InputError:
        if self.kind == "refused":
            return InputError(self.detail)
        if self.kind == "raised":
            return InputError(f"{what} failed:\n{self.detail}")
        return InputError(f"{what} {self.summary}.")


def send(stream: IO[bytes], message: bytes) -> None:
    stream.write(len(message).to_bytes(_LENGTH_BYTES, "big"))
    stream.write(message)
    stream.flush()


def receive(stream: IO[bytes]) -> bytes | None:
    """The next message, or None once the other end has gone."""
    length = int.from_bytes(stream.read(_LENGTH_BYTES), "big")
    message = stream.read(length)
    return message if length and len(message) == length else None


def detach(parent: int) -> None:
    """Cut this process off from the terminal, and have it end when its parent does."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    sys.stdout = sys.stderr = open(1, "w", errors="replace", closefd=False)  # noqa: SIM115
    warnings.simplefilter("ignore")
    faulthandler.disable()
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    if hasattr(os, "killpg"):
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


def serve(jobs: Iterable[Callable[[], Any]], results: IO[bytes]) -> None:
    # A copy of the parent's generator would make unseeded noise look like a repeatable result.
    np.random.seed()
    for job in jobs:
        send(results, _attempt(job))


def _attempt(job: Callable[[], Any]) -> bytes:
    try:
        return pickle.dumps(job(), pickle.HIGHEST_PROTOCOL)
    except InputError as error:
        failure = Failure("refused", "gave no usable result", str(error))
    except BaseException as error:
        detail = user_traceback(error)
        if os.environ.get("LEAKLINT_DEBUG"):
            detail = "".join(traceback.format_exception(error))
        failure = Failure("raised", f"raised {type(error).__name__}", detail)
    return pickle.dumps(failure)


def main() -> None:
    """Load each batch afresh, so that it meets the user's code as the parent holds it."""
    from leaklint.runtime.isolation.shipping import unpack

    batches, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    detach(os.getppid())
    while message := receive(batches):
        try:
            jobs = unpack(message)
        except Exception as error:
            detail = f"Cannot load the function in another process:\n{user_traceback(error)}"
            send(results, pickle.dumps(Failure("refused", "could not be loaded", detail)))
            return
        serve(jobs, results)
