"""Runs one function over the parts of a table, here or on Dask, and merges the results in order."""

from collections.abc import Callable, Iterable, Sequence, Sized
from dataclasses import dataclass
from typing import Any, TypeVar

Part = TypeVar("Part")
Result = TypeVar("Result", bound=Sized)

PARTS_PER_MERGE = 8
# Merging early only saves memory, of which a few small results take next to none.
_WORTH_MERGING = 1 << 18
_MOST_HELD = 24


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
        if self.client is None:
            return merged_as_they_come(map(work, parts), merge)
        futures = self.spread(parts, work)
        while len(futures) > 1:
            futures = self.merged(futures, merge)
        return futures[0].result()

    def spread(self, parts: Sequence[Part], work: Callable[[Part], Any]) -> list[Any]:
        """A future per part. Dask repeats whatever a lost worker had done or held."""
        shared = self.share(work)
        return [self.client.submit(_call, shared, _Sealed(part), pure=False) for part in parts]

    def share(self, value: Any) -> Any:
        """A future that is sent once, and not with each task."""
        return self.client.submit(_constant, _Sealed(value), pure=False)

    def merged(self, futures: list[Any], merge: Callable[[Any], Any]) -> list[Any]:
        """Fewer futures, each made of some neighbours."""
        starts = range(0, len(futures), PARTS_PER_MERGE)
        groups = (futures[start : start + PARTS_PER_MERGE] for start in starts)
        return [self.client.submit(merge, group, pure=False) for group in groups]


def merged_as_they_come(
    results: Iterable[Result], merge: Callable[[Sequence[Result]], Result]
) -> Result:
    """Merge whenever the newcomers outweigh what is merged, which keeps the total work linear."""
    held: list[Result] = []
    weight = 0
    for result in results:
        held.append(result)
        weight += len(result)
        is_worth_it = weight >= _WORTH_MERGING or len(held) >= _MOST_HELD
        if is_worth_it and len(held) > 1 and weight >= 2 * len(held[0]):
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
