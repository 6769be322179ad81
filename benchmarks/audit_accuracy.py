"""`audit` beside nullcheck and leakprobe, on random pipelines whose leaks are known."""

from collections.abc import Callable

import numpy as np
import pandas as pd

import leaklint
from benchmarks.harness import Accuracy
from benchmarks.pipelines import firm_months, random_pipeline

Build = Callable[[pd.DataFrame], pd.DataFrame]


def ours(build: Build, panel: pd.DataFrame) -> bool:
    return leaklint.audit(build, panel, time="month", entity="firm").status != "clean"


def nullcheck_alarm(build: Build, panel: pd.DataFrame) -> bool:
    """It takes one row per time, so it gets the panel in wide form. No verdict is no alarm."""
    import nullcheck

    def wide(long: pd.DataFrame) -> pd.DataFrame:
        table = long.set_index(["month", "firm"]).unstack()
        return table.set_axis(["_".join(pair) for pair in table.columns], axis=1)

    columns = wide(build(panel)).columns

    def features(rows: pd.DataFrame) -> pd.DataFrame:
        known = panel[panel["month"] <= rows.index[-1]]
        return wide(build(known)).reindex(index=rows.index, columns=columns)

    return nullcheck.check(features, wide(panel)).status == nullcheck.DIVERGENCE


def leakprobe_alarm(build: Build, panel: pd.DataFrame) -> bool:
    """It takes one cutoff a run, so it is run at five."""
    import leakprobe

    def compute(sources: dict[str, pd.DataFrame]) -> pd.DataFrame:
        return build(sources["panel"]).set_index(["firm", "month"])

    sources, months = {"panel": panel}, np.unique(panel["month"])
    declared = {name: ["panel"] for name in compute(sources)}
    return any(
        leakprobe.check(compute, sources, {"panel": "month"}, declared, cutoff=cutoff).future
        for cutoff in pd.DatetimeIndex(months[len(months) * np.arange(1, 6) // 6])
    )


def measure(scale: float) -> list[Accuracy]:
    tools = {"leaklint": ours, "nullcheck": nullcheck_alarm, "leakprobe": leakprobe_alarm}
    scores = []
    for kind in ("dense", "sparse"):
        seeds = range(1000, 1000 + max(int(16 * scale), 2))
        cases = [(random_pipeline(seed, sparse=kind == "sparse"), seed) for seed in seeds]
        for tool, alarms in tools.items():
            answers: dict[bool, list[bool]] = {True: [], False: []}
            for pipeline, seed in cases:
                panel = firm_months(months=120, seed=seed)
                answers[bool(pipeline.leaky)].append(alarms(pipeline.build, panel))
            counts = (
                count(answers[is_leaky]) for is_leaky in (True, False) for count in (sum, len)
            )
            scores.append(Accuracy(tool, f"random pipelines, {kind} leaks", *counts))
    return scores
