"""One line on a terminal that shows a long audit is alive."""

import sys
import time
from typing import Self

_QUIET_SECONDS = 1.5


class Progress:
    """Writes nothing to a pipe, nor during a short run. It uses no thread, since we fork."""

    def __init__(self, name: str) -> None:
        self.doing = "baseline"
        self._name, self._calls = name, 0
        self._started = self._shown = time.monotonic()
        self._is_terminal = sys.stderr is not None and sys.stderr.isatty()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._shown != self._started:
            self._write("")

    def count_call(self) -> None:
        self._calls += 1
        now = time.monotonic()
        if self._is_terminal and now - self._started > _QUIET_SECONDS and now - self._shown > 0.1:
            self._shown = now
            name = "".join(filter(str.isprintable, self._name))[-36:]
            self._write(f"{name}: {self.doing}, {self._calls} calls, {now - self._started:.0f} s")

    def _write(self, line: str) -> None:
        sys.stderr.write(f"\r\x1b[K{line}")
        sys.stderr.flush()
