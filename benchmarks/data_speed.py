"""`leaklint data` beside plain pandas assertions, and beside a logistic fit per feature."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

import leaklint
from benchmarks.harness import Result, run_command, seconds

MONTHS = 50
ROW_GROUP = 1_000_000
STAGGER = 25
# Where every date lists the same ids they need no hashing, so the last is the harder case.
ORDERS = ("entity", "date", "date, with ids that come and go")

# The same four checks, as a careful user would write them.
PANDAS_CHECKS = """
import sys
import pandas as pd

panel = pd.read_parquet(sys.argv[1])
month = panel["period"].dt.year * 12 + panel["period"].dt.month
step = month - month.groupby(panel["loan_id"], sort=False).shift()
assert not (step < 0).any()
assert not panel.duplicated(["loan_id", "period"]).any()
assert not (step > 1).any()
assert not (panel["as_of"] > panel["period"]).any()
"""


def measure(scale: float) -> list[Result]:
    rows = int(10_000_000 * scale)
    structure = [result for order in ORDERS for result in _structure(rows, order)]
    return [*structure, _statistics(int(1_000_000 * scale), features=100)]


def write_panel(path: Path, rows: int, order: str) -> None:
    """A clean monthly panel with string ids, in one of the ORDERS."""
    loans = rows // MONTHS
    random = np.random.default_rng(0)
    ids = pa.array([f"F{serial:011d}" for serial in random.choice(10**11, loans, replace=False)])
    months = pd.date_range("2005-01-31", periods=MONTHS + STAGGER, freq="ME").to_numpy()
    loan, month = np.divmod(np.arange(loans * MONTHS), MONTHS)
    if "come and go" in order:
        month += random.integers(STAGGER, size=loans)[loan]
    if "date" in order:
        by_date = np.argsort(month, kind="stable")
        loan, month = loan[by_date], month[by_date]

    def row_group(start: int) -> pa.Table:
        group = slice(start, start + ROW_GROUP)
        loan_id, period = ids.take(loan[group]), months[month[group]]
        balance = random.uniform(0, 1e5, len(period)).round()
        return pa.table({"loan_id": loan_id, "period": period, "as_of": period, "balance": balance})

    with pq.ParquetWriter(path, row_group(0).schema) as writer:
        for start in range(0, len(loan), ROW_GROUP):
            writer.write_table(row_group(start))


def _structure(rows: int, order: str) -> list[Result]:
    (ours, our_memory), (theirs, their_memory) = _costs(rows, order)
    (our_start, _), (their_start, _) = _costs(20 * MONTHS, order)
    work = f"`data`, structure, {rows:,} Parquet rows sorted by {order}"
    beside = "pandas assertions"
    return [
        Result(work, beside, ours, theirs, target=1 / 3),
        Result(f"{work}, less start-up", beside, ours - our_start, theirs - their_start),
        Result(f"{work}, peak memory", beside, our_memory, their_memory, 1 / 5, "MB"),
    ]


def _costs(rows: int, order: str) -> np.ndarray:
    """The median seconds and megabytes of our command, and of the pandas script."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "panel.parquet")
        write_panel(path, rows, order)
        keys = ["--time", "period", "--entity", "loan_id", "--isolated"]
        commands = (["-m", "leaklint", "data", str(path), *keys], ["-c", PANDAS_CHECKS, str(path)])
        runs = [[run_command([sys.executable, *command]) for command in commands] for _ in range(3)]
    return np.median(runs, axis=0)


def _statistics(rows: int, features: int) -> Result:
    from sklearn.linear_model import LogisticRegression

    random = np.random.default_rng(0)
    inputs = pd.DataFrame(random.normal(size=(features, rows)).T).add_prefix("x")
    label = inputs["x0"] / 2 + inputs["x1"] / 2 + random.logistic(size=rows) > 3
    loan, month = np.divmod(np.arange(rows), MONTHS)
    panel = inputs.assign(loan_id=loan, period=month, bad=label)

    def audit() -> None:
        leaklint.audit_data(panel, time="period", entity="loan_id", label="bad", isolated=True)

    def fit_each() -> None:
        for name in inputs:
            LogisticRegression().fit(inputs[[name]], label)

    work = f"`data`, statistics, {rows:,} rows x {features} features"
    beside = "a scikit-learn logistic fit per feature"
    return Result(work, beside, seconds(audit), seconds(fit_each, repeats=1), target=1 / 5)
