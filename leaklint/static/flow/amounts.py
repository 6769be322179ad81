"""Numbers that may hold unknown constants, such as `HORIZON - 1`."""

from dataclasses import dataclass
from math import inf

# The row that a loop over positions has reached.
CURSOR = "@row"


@dataclass(slots=True, unsafe_hash=True)
class Amount:
    """`number` plus multiples of named unknowns. An unknown is taken to be large and positive.

    It is never changed, but a frozen class takes three times as long to make.
    """

    number: float = 0
    unknowns: tuple[tuple[str, float], ...] = ()

    @staticmethod
    def named(name: str) -> "Amount":
        return Amount(0, ((name, 1),))

    def __add__(self, other: "Amount") -> "Amount":
        if not other.unknowns:
            return Amount(self.number + other.number, self.unknowns)
        factors = dict(self.unknowns)
        for name, factor in other.unknowns:
            factors[name] = factors.get(name, 0) + factor
        kept = sorted(item for item in factors.items() if item[1])
        return Amount(self.number + other.number, tuple(kept))

    def __sub__(self, other: "Amount") -> "Amount":
        if not other.unknowns:
            return Amount(self.number - other.number, self.unknowns)
        return self + other.times(-1)

    def times(self, factor: float) -> "Amount":
        scaled = tuple((name, old * factor) for name, old in self.unknowns) if factor else ()
        return Amount(self.number * factor, scaled)

    def half(self) -> "Amount":
        """As `// 2`, so that half of `2 * side + 1` is `side`."""
        return Amount(self.number // 2, self.times(0.5).unknowns)

    @property
    def positive(self) -> bool:
        """Whether it is surely above zero. `a - b` is neither positive nor negative."""
        if not self.unknowns or self.number == inf:
            return self.number > 0
        return all(factor > 0 for _, factor in self.unknowns)

    @property
    def negative(self) -> bool:
        return self.times(-1).positive

    @property
    def bounded(self) -> bool:
        return self.number != inf

    @property
    def past_cursor(self) -> "Amount | None":
        """How far this position lies beyond a loop's current row, if it follows one."""
        return self - Amount.named(CURSOR) if (CURSOR, 1) in self.unknowns else None

    def __str__(self) -> str:
        terms = [name if factor == 1 else f"{factor:g} * {name}" for name, factor in self.unknowns]
        if self.number or not terms:
            terms.append(f"{self.number:g}")
        return " + ".join(terms).replace("+ -1 * ", "- ").replace("+ -", "- ")


ZERO, ONE, UNBOUNDED = Amount(0), Amount(1), Amount(inf)
