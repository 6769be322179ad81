"""Reads the tables in `calls/`, and asks `check` and `audit` how far each call reads ahead.

A line of a table gives that number of periods, or `some` where the linter cannot count them, and
then the code: any statements, and an expression, with `; ` between them.
"""

import re
import warnings
from dataclasses import dataclass
from math import inf
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
import polars as pl
import yaml

import leaklint

DAYS = 160
JUDGE = "leaklint.runtime.verdict.judge"


@dataclass(frozen=True)
class Call:
    library: str
    code: str
    reach: float
    source: str


class Library:
    def __init__(self, path):
        table = yaml.safe_load(path.read_text())
        self.name, self.entity = path.stem, table.get("entity")
        self.is_polars = table.get("frame") == "polars"
        self.calls = [self._call(line, table["template"]) for line in table["calls"].splitlines()]

    def disagreements(self, reaches):
        """The calls for which `reaches` differs from the table."""
        return {
            call.code: reaches[call.code]
            for call in self.calls
            if not (
                reaches[call.code] > 0 if call.reach == inf else reaches[call.code] == call.reach
            )
        }

    def _call(self, line, template):
        reach, code = line.split(maxsplit=1)
        *statements, expression = code.split("; ")
        source = template.replace("STATEMENTS", "\n    ".join(statements))
        source = source.replace("EXPRESSION", expression)
        return Call(self.name, code, inf if reach == "some" else int(reach), source)


LIBRARIES = {
    path.stem: Library(path) for path in sorted(Path(__file__).with_name("calls").glob("*.yaml"))
}


def prices(tickers, days=DAYS):
    """Daily bars, sorted by ticker and date. `gappy` is the close with a third of it missing."""
    random = np.random.default_rng(0)
    rows = pd.MultiIndex.from_product(
        [tickers, pd.date_range("2020-01-01", periods=days)], names=["ticker", "date"]
    )
    bars = rows.to_frame(index=False)
    bars["close"] = 100 + random.normal(size=len(bars)).cumsum()
    bars["open"] = bars["close"] + random.normal(size=len(bars))
    bars["high"] = bars[["open", "close"]].max(axis=1) + random.random(len(bars))
    bars["low"] = bars[["open", "close"]].min(axis=1) - random.random(len(bars))
    bars["volume"] = random.uniform(100, 900, len(bars))
    bars["gappy"] = bars["close"].mask(random.random(len(bars)) < 1 / 3)
    return bars


def defined(source, name="build"):
    names = {}
    exec(source, names)
    return names[name]


def audited_reaches(library):
    """One audit covers a whole table: each call makes one column of the output."""
    builds = {call.code: defined(call.source) for call in library.calls}
    keys = [library.entity, "date"] if library.entity else ["date"]

    def build_all(bars):
        given = (lambda: pl.from_pandas(bars)) if library.is_polars else bars.copy
        with warnings.catch_warnings(action="ignore"):
            made = {code: build(given()).to_numpy() for code, build in builds.items()}
        return pd.DataFrame(made, bars.sort_values(keys).index)

    bars = prices(["A", "B", "C"]) if library.entity else prices(["A"]).drop(columns="ticker")
    with patch.multiple(JUDGE, find_trails=_nothing, find_witnesses=_nothing):
        report = leaklint.audit(build_all, bars, time="date", entity=library.entity, quick=True)
    assert not report.doubts
    found = {f.feature: f.evidence["reach"] for f in report.findings if f.reads_future}
    return {
        code: inf if found.get(code) == "whole sample" else found.get(code, 0) for code in builds
    }


def _nothing(*_):
    """Stands in for the explanation of each leak, which takes far longer than finding it."""
    return {}


def checked_reaches(library, folder):
    paths = {folder / f"call_{at}.py": call for at, call in enumerate(library.calls)}
    for path, call in paths.items():
        path.write_text(call.source)
    report = leaklint.check(folder, no_cache=True)
    assert not report.doubts
    reaches = {call.code: 0 for call in library.calls}
    for finding in report.findings:
        if finding.fails:
            code = paths[folder / Path(finding.path).name].code
            reaches[code] = max(reaches[code], reach_of(finding))
    return reaches


def reach_of(finding):
    periods = re.fullmatch(r"(\d+) periods? ahead", finding.evidence.get("reads", ""))
    return int(periods[1]) if periods else inf
