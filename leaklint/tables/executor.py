"""Runs one function over the parts of a table, here or on Dask, and merges the results in order."""

from collections.abc import Callable, Iterable, Sequence, Sized
from dataclasses import dataclass
from typing import Any, TypeVar

from leaklint.errors import InputError
from leaklint.tables.source import FramePart, Part

Result = TypeVar("Result", bound=Sized)

_PARTS_PER_MERGE = 8
# Merging early only saves memory, and fewer entries than this take next to none.
_WORTH_MERGING = 1 << 18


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
    """Merge whenever the newcomers outweigh what is merged, which keeps the total work linear."""
    held: list[Result] = []
    weight = 0
    for result in results:
        held.append(result)
        weight += len(result)
        if len(held) > 1 and weight >= max(2 * len(held[0]), _WORTH_MERGING):
            held = [merge(held)]
            weight = len(held[0])
    return held[0] if len(held) == 1 else merge(held)


@dataclass(frozen=True)
class _Sealed:
    """Keeps Dask from searching an argument for futures."""

    content: Any


def _constant(sealed: _Sealed) -> Any:
    return sealed.content


def _call(work: Callable[[Part], Result], part: _Sealed) -> Result:
    return work(part.content)
