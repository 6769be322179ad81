"""Random feature pipelines, as source, whose reach into the future is known by construction."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

BY_FIRM = '{x}.groupby(panel["firm"])'
WINDOW = BY_FIRM + ".transform(lambda s: s.rolling({n}, min_periods=1{more}).mean())"

# Each makes a column of its own from `sales`; the number is how far ahead it reads.
SPARSE_LEAKS = [
    (BY_FIRM + '.shift(-1).where(panel["month"].dt.month == 12, 0)', 1),
    (BY_FIRM + '.shift(-1).where(panel["sales"] > 135, 0)', 1),
    ('panel["stock"].groupby(panel["firm"]).bfill()', 1),
    (BY_FIRM + ".transform(lambda s: s.rolling(4).mean().bfill())", 3),
    ("{x}.clip(upper={x}.quantile(0.998))", math.inf),
]


@dataclass(frozen=True)
class Pipeline:
    """`reach` has each column's reach in months: 0 or less is honest, infinity the whole sample."""

    source: str
    reach: dict[str, float]

    @property
    def leaky(self) -> set[str]:
        return {name for name, reach in self.reach.items() if reach > 0}

    @property
    def build(self) -> Callable[[pd.DataFrame], pd.DataFrame]:
        namespace: dict[str, Callable[[pd.DataFrame], pd.DataFrame]] = {}
        exec(compile(self.source, "<pipeline>", "exec"), namespace)
        return namespace["build_features"]


def firm_months(firms: int = 12, months: int = 60, seed: int = 0) -> pd.DataFrame:
    """Sorted by firm and month. Firms enter and leave, and `stock` is missing in two rows."""
    rng = np.random.default_rng(seed)
    calendar = pd.date_range("2015-01-31", periods=months, freq="ME")
    spans = [calendar[3 * (firm % 3) : months - 5 * (firm % 4)] for firm in range(firms)]
    panel = pd.concat(
        [pd.DataFrame({"firm": f"F{firm:03}", "month": span}) for firm, span in enumerate(spans)],
        ignore_index=True,
    )
    panel["sales"], panel["stock"] = rng.normal(100, 10, (2, len(panel)))
    rare = rng.choice(np.flatnonzero(panel["month"].between(*calendar[[12, months - 20]])), 4)
    panel.loc[rare[:2], "stock"] = np.nan
    panel.loc[rare[2:], "sales"] = [150, 170]
    return panel


def _forward(rng: random.Random) -> tuple[str, float]:
    steps = rng.randint(1, 4)
    return rng.choice(
        [
            (BY_FIRM + f".shift(-{steps})", steps),
            (BY_FIRM + f".diff(-{steps})", steps),
            (WINDOW.format(x="{x}", n=2 * steps + 1, more=", center=True"), steps),
            (BY_FIRM + '.transform("mean")', math.inf),
            ("({x} - {x}.mean()) / {x}.std()", math.inf),
        ]
    )


def _backward(rng: random.Random) -> tuple[str, float]:
    steps = rng.randint(1, 4)
    return rng.choice(
        [
            (BY_FIRM + f".shift({steps})", -steps),
            (BY_FIRM + f".shift({steps + 1})", -steps - 1),
            (BY_FIRM + f".diff({steps})", 0),
            (WINDOW.format(x="{x}", n=steps + 1, more=""), 0),
            (BY_FIRM + ".cumsum()", 0),
            ('{x} - {x}.groupby(panel["month"]).transform("mean")', 0),
            ("{x}.abs() ** 0.5", 0),
        ]
    )


def random_pipeline(seed: int, *, sparse: bool = False) -> Pipeline:
    """Up to three chains of steps. About half of all pipelines leak."""
    rng = random.Random(seed)
    lines = [
        'panel = panel.sort_values(["firm", "month"])',
        'out = panel[["firm", "month"]].copy()',
    ]
    reach: dict[str, float] = {}
    for column in "abc"[: rng.randint(1, 3)]:
        steps = [_backward(rng) for _ in range(rng.randint(1, 3))]
        if rng.random() < 0.4:
            steps = [rng.choice(SPARSE_LEAKS)] if sparse else [_forward(rng), *steps]
        value = 'panel["sales"]'
        for place, (template, _) in enumerate(steps):
            lines.append(f"{column}{place} = {template.format(x=value)}")
            value = f"{column}{place}"
        lines.append(f'out["{column}"] = {value}')
        reach[column] = sum(periods for _, periods in steps)
    body = "".join(f"    {line}\n" for line in [*lines, "return out"])
    return Pipeline(f"def build_features(panel):\n{body}", reach)
