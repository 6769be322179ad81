"""Scores a fixture pipeline and puts it before the engines.

Every pipeline of a family gets the same calls, whatever its mistake, and no config is read.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from leaklint.catalog import Engine
from leaklint.errors import InputError
from leaklint.findings import Report
from leaklint.workflows.audit import audit
from leaklint.workflows.check import check
from leaklint.workflows.data import audit_data
from leaklint.workflows.demo.pipelines import Pipeline
from leaklint.workflows.splits import audit_splits

Step = Callable[..., Any]

_LOANS: dict[str, Any] = {
    "time": "period",
    "entity": "loan_id",
    "label": "default_12m",
    "horizon": 12,
    "isolated": True,
}
_STOCKS: dict[str, Any] = {
    "time": "date",
    "entity": "ticker",
    "label": "beats_median",
    "isolated": True,
}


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
        self._table = pipeline.step("load_table")(self._folder)

    def score(self) -> float:
        return self._pipeline.step("score")(self._table)

    def reports(self) -> dict[Engine, Report]:
        step, table = self._pipeline.step, self._table
        timing = step("DECISION_TIME")
        fit_end = table.loc[table["split"] == "train", "period"].max()
        _, *sides = inspect.signature(step("build_features")).parameters
        loaders = tuple((name, step(f"load_{name}")) for name in ("panel", *sides))
        audits = [
            _audit_loan_features(
                step("build_features"), loaders, self._folder, timing, self._quick
            ),
            _audit_loan_label(step("add_label"), step("load_panel"), self._folder),
            audit(step("standardise"), table, quick=True, fit_end=fit_end, **_LOANS),
        ]
        roles = {"split": "split", "closed": "closed", "outcome": "in_default"}
        return {
            "check": check(self._pipeline.path, no_cache=True, decision_time=timing, **_LOANS),
            "audit": Report.joined(audits),
            "data": audit_data(table, data_end="2012-12", **_LOANS | roles),
        }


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
        options = _STOCKS | {"label_end": "label_end"}
        return {
            "check": check(self._pipeline.path, no_cache=True, **_STOCKS),
            "audit": audit(step("build_features"), panel, quick=self._quick, **options),
            "data": audit_data(panel, label_kind="return", **options),
            "splits": audit_splits(step("make_folds")(panel), panel, **options),
        }


# Pipelines share the steps that they leave alone, so the same function on the same data is
# audited once.
@cache
def _audit_loan_features(
    build: Step, loaders: tuple[tuple[str, Step], ...], folder: Path, timing: str, quick: bool
) -> Report:
    tables = {name: load(folder) for name, load in loaders}
    panel = tables.pop("panel")
    return audit(build, panel, tables=tables, decision_time=timing, quick=quick, **_LOANS)


@cache
def _audit_loan_label(add_label: Step, load_panel: Step, folder: Path) -> Report:
    labels = ["default_12m", "mature"]
    unlabelled = load_panel(folder).drop(columns=labels).sort_values(["loan_id", "period"])
    return audit(add_label, unlabelled, quick=True, **_LOANS | {"label": labels})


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
