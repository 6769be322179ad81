"""Runs one function over the parts of a table, here or on Dask, and merges the results in order."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from leaklint.errors import InputError
from leaklint.tables.source import FramePart, Part

Result = TypeVar("Result")

_PARTS_PER_MERGE = 8


@dataclass(frozen=True)
class Executor:
    """`client` is a Dask client, or None to work in this process."""

    client: Any = None

    def reduce(
        self,
        parts: Sequence[Part],
        work: Callable[[Part], Result],
        merge: Callable[[Sequence[Result]], Result],
    ) -> Result:
        if self.client is None or isinstance(parts[0], FramePart):
            return merged_as_they_come(map(work, parts), merge)
        from distributed import KilledWorker

        # Sent once, not with each part. Dask repeats whatever a lost worker had done or held.
        shared = self.client.submit(_constant, _Sealed(work), pure=False)
        futures = [self.client.submit(_call, shared, _Sealed(part), pure=False) for part in parts]
        while len(futures) > 1:
            starts = range(0, len(futures), _PARTS_PER_MERGE)
            groups = (futures[start : start + _PARTS_PER_MERGE] for start in starts)
            futures = [self.client.submit(merge, group, pure=False) for group in groups]
        try:
            return futures[0].result()
        except KilledWorker:
            raise InputError(
                "Dask's workers keep dying on this table. Give them more memory."
            ) from None


def merged_as_they_come(
    results: Iterable[Result], merge: Callable[[Sequence[Result]], Result]
) -> Result:
    """Merge like a counter carries: little is held at once, and nothing is merged many times."""
    levels: list[list[Result]] = [[]]
    for result in results:
        levels[0].append(result)
        for depth, level in enumerate(levels):
            if len(level) == _PARTS_PER_MERGE // 2:
                if depth + 1 == len(levels):
                    levels.append([])
                levels[depth + 1].append(merge(level))
                level.clear()
    rest = [result for level in reversed(levels) for result in level]
    return rest[0] if len(rest) == 1 else merge(rest)


@dataclass(frozen=True)
class _Sealed:
    """Keeps Dask from searching an argument for futures."""

    content: Any


def _constant(sealed: _Sealed) -> Any:
    return sealed.content


def _call(work: Callable[[Part], Result], part: _Sealed) -> Result:
    return work(part.content)
