"""Keeps a file that hangs, exits or crashes as it is imported from taking the command with it."""

import faulthandler
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from leaklint.errors import InputError, internal_error
from leaklint.files import shown_path
from leaklint.panel.importing import is_users
from leaklint.runtime.isolation import Failure, Pool

T = TypeVar("T")

_DUMPED_FRAME = re.compile(r'File "(.+)", line (\d+)')


@dataclass(frozen=True)
class Watch:
    """`log` tells the parent what the child was doing, should the child never answer."""

    log: Path
    timeout: float

    @contextmanager
    def over(self, doing: str) -> Iterator[None]:
        with self.log.open("w", encoding="utf-8") as log:
            print(doing, file=log, flush=True)
            faulthandler.enable(log)
            if self.timeout:  # its timer is a C thread, so it also ends code that holds the GIL
                faulthandler.dump_traceback_later(self.timeout, exit=True, file=log)
            try:
                yield
            finally:
                faulthandler.cancel_dump_traceback_later()
                faulthandler.disable()
                log.truncate(0)

    def cause(self, failure: Failure) -> str:
        doing, _, dump = self.log.read_text(encoding="utf-8", errors="replace").partition("\n")
        hung = f"did not finish within {self.timeout:g} s (`--timeout`)"
        ending = hung if dump.startswith("Timeout") else failure.summary
        frames = [(file, line) for file, line in _DUMPED_FRAME.findall(dump) if is_users(file)]
        where = f", at {shown_path(frames[0][0])}:{frames[0][1]}" if frames else ""
        return f"{doing or 'The audit'} {ending}{where}."


def supervised(work: Callable[[Watch], T], timeout: float) -> T:
    """Do the work in a process of its own, which ends with all that it started."""
    terminal = os.ttyname(2) if hasattr(os, "ttyname") and os.isatty(2) else None
    with tempfile.TemporaryDirectory(prefix="leaklint-") as folder, Pool(timeout=0) as pool:
        watch = Watch(Path(folder, "log"), timeout)
        watch.log.touch()
        (result,) = pool.each([partial(_in_child, work, watch, terminal)])
        if not isinstance(result, Failure):
            return result
        died = result.kind == "died"
        raise InputError(watch.cause(result)) if died else result.as_error("The audit")


def _in_child(work: Callable[[Watch], T], watch: Watch, terminal: str | None) -> T:
    os.environ.setdefault("MPLBACKEND", "Agg")  # `plt.show()` must not wait for a window
    if terminal:  # for the progress line
        sys.stderr = open(terminal, "w", buffering=1, errors="replace")  # noqa: SIM115
    try:
        return work(watch)
    except InputError:
        raise
    except Exception as error:
        raise InputError(internal_error(error)) from None
