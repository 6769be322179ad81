"""Scores a fixture pipeline and puts it before the engines.

Every pipeline of a family gets the same calls, whatever its mistake, and no config is read.
"""

import inspect
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

from leaklint.catalog import Engine
from leaklint.errors import InputError
from leaklint.findings import Report
from leaklint.workflows.audit import audit
from leaklint.workflows.check import check
from leaklint.workflows.data import audit_data
from leaklint.workflows.demo.pipelines import Pipeline
from leaklint.workflows.splits import audit_splits


@dataclass(frozen=True)
class Size:
    """`quick` audits the features with the deep probes alone, as the other steps always are."""

    loans: int
    stocks: int
    weeks: int
    trees: int
    quick: bool


FULL = Size(loans=12_000, stocks=80, weeks=725, trees=60, quick=False)
SMALL = Size(loans=1_500, stocks=40, weeks=200, trees=20, quick=True)


@dataclass(frozen=True)
class Trial:
    """`reports` has an entry for each engine that applies to the pipeline's family."""

    pipeline: Pipeline
    score: float
    reports: dict[Engine, Report]

    @property
    def caught_by(self) -> list[Engine]:
        return [engine for engine, report in self.reports.items() if report.status == "leak"]

    def rules(self, engine: Engine) -> list[str]:
        return sorted({finding.rule for finding in self.reports[engine].findings if finding.fails})


class MortgageBench:
    measure, score_format = "PR-AUC", ".2f"

    def __init__(self, pipeline: Pipeline, size: Size) -> None:
        self._pipeline, self._quick = pipeline, size.quick
        self._folder = pipeline.module("generate").sample_files(size.loans)
        self._table = self._load("table")

    def score(self) -> float:
        return self._pipeline.step("score")(self._table)

    def reports(self) -> dict[Engine, Report]:
        options: dict[str, Any] = {
            "time": "period",
            "entity": "loan_id",
            "label": "default_12m",
            "horizon": 12,
            "isolated": True,
        }
        timing = {"decision_time": self._pipeline.step("DECISION_TIME")}
        return {
            "check": check(self._pipeline.path, no_cache=True, **options, **timing),
            "audit": self._audit_each_step(options, timing),
            "data": audit_data(
                self._table,
                split="split",
                data_end="2012-12",
                closed="closed",
                outcome="in_default",
                **options,
            ),
        }

    def _audit_each_step(self, options: dict[str, Any], timing: dict[str, Any]) -> Report:
        step = self._pipeline.step
        panel = self._load("panel")
        _, *side_tables = inspect.signature(step("build_features")).parameters
        tables = {name: self._load(name) for name in side_tables}
        labels = ["default_12m", "mature"]
        unlabelled = panel.drop(columns=labels).sort_values(["loan_id", "period"])
        fit_end = self._table.loc[self._table["split"] == "train", "period"].max()
        return Report.joined(
            [
                audit(
                    step("build_features"),
                    panel,
                    tables=tables,
                    quick=self._quick,
                    **options,
                    **timing,
                ),
                audit(step("add_label"), unlabelled, quick=True, **options | {"label": labels}),
                audit(step("standardise"), self._table, quick=True, fit_end=fit_end, **options),
            ]
        )

    def _load(self, name: str) -> Any:
        return self._pipeline.step(f"load_{name}")(self._folder)


class StockBench:
    measure, score_format = "Hit rate", ".1%"

    def __init__(self, pipeline: Pipeline, size: Size) -> None:
        self._pipeline, self._quick = pipeline, size.quick
        self._forest = pipeline.step("make_forest")(size.trees)
        market = pipeline.module("generate").simulate(size.stocks, size.weeks)
        self._panel = pipeline.step("load_panel")(market)

    def score(self) -> float:
        return float(self._pipeline.step("score")(self._panel, self._forest))

    def reports(self) -> dict[Engine, Report]:
        step, panel = self._pipeline.step, self._panel
        keys: dict[str, Any] = {
            "time": "date",
            "entity": "ticker",
            "label": "beats_median",
            "isolated": True,
        }
        options = keys | {"label_end": "label_end"}
        return {
            "check": check(self._pipeline.path, no_cache=True, horizon=4.2, **keys),
            "audit": audit(step("build_features"), panel, quick=self._quick, **options),
            "data": audit_data(panel, label_kind="return", **options),
            "splits": audit_splits(step("make_folds")(panel), panel, **options),
        }


BENCHES: dict[str, type[MortgageBench | StockBench]] = {
    "mortgage": MortgageBench,
    "stocks": StockBench,
}


def run_trial(pipeline: Pipeline, size: Size) -> Trial:
    bench = BENCHES[pipeline.family](pipeline, size)
    return Trial(pipeline, bench.score(), bench.reports())


def require_libraries(pipelines: list[Pipeline]) -> None:
    if any(pipeline.family == "stocks" for pipeline in pipelines) and not find_spec("sklearn"):
        raise InputError(
            "The stock pipelines (B0 to B5) need scikit-learn: `pip install scikit-learn`. "
            "The mortgage pipelines run without it, as in `leaklint demo A5`."
        )
