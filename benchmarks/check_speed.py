"""`check` beside the other linters on ten real packages, and on one file beside its imports."""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from itertools import count
from pathlib import Path

from benchmarks.harness import Result, script, seconds

PACKAGES = [
    *("mlforecast==1.1.0", "skforecast==0.26.0", "feature-engine==1.9.4", "tsfresh==0.21.2"),
    *("ta==0.11.0", "pandas-ta-classic==0.8.32", "alphalens-reloaded==0.5.1"),
    *("quantstats==0.0.86", "pyqlib==0.9.7", "freqtrade==2026.9"),
]
PEERS = ["quantlint", "timeleak", "lookahead-lint"]
EDITED = "ta/trend.py"
REPEATS = 3

FEATURE_FUNCTION = '''

def features_{n}(panel: pd.DataFrame, origination: pd.DataFrame) -> pd.DataFrame:
    """Trailing statistics over {n} months."""
    panel = panel.sort_values(["loan_id", "period"])
    by_loan = panel.groupby("loan_id")
    out = panel[["loan_id", "period"]].merge(origination, on="loan_id", how="left")
    for column in ("balance", "months_behind"):
        out[f"{{column}}_lag"] = by_loan[column].shift({n})
        out[f"{{column}}_mean"] = by_loan[column].transform(lambda s: s.rolling({n}).mean())
    out["left"] = np.log1p(panel["balance"] / out["original_balance"])
    out["rank"] = out.groupby("period")["left"].rank(pct=True)
    out["worst"] = by_loan["months_behind"].cummax().clip(upper=6)
    out["month"] = panel["period"].dt.month
    return out
'''


def measure(scale: float) -> list[Result]:
    with tempfile.TemporaryDirectory() as corpus, tempfile.TemporaryDirectory() as project:
        packages = PACKAGES if scale >= 1 else [p for p in PACKAGES if p.startswith("ta=")]
        return _on_packages(Path(corpus), packages) + _on_one_file(Path(project))


def _on_packages(folder: Path, packages: list[str]) -> list[Result]:
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
    subprocess.run([*install, "--target", folder, *packages], check=True)
    lines = sum(path.read_bytes().count(b"\n") for path in folder.rglob("*.py"))
    edits = count()

    def after_an_edit() -> None:
        with (folder / EDITED).open("a") as file:
            file.write(f"\nEDIT_{next(edits)} = 1\n")
        _command(folder, "leaklint", "check")()

    _command(folder, "leaklint", "check")()
    cold, warm, *peers = _in_turn(
        _command(folder, "leaklint", "check", "--no-cache"),
        after_an_edit,
        *(_command(folder, peer, ".") for peer in PEERS),
    )
    theirs, fastest = min(zip(peers, PEERS, strict=True))
    beside = f"{fastest}, the fastest of {len(PEERS)} linters"
    return [
        Result(f"`check`, no cache, {lines:,} lines", beside, cold, theirs, 0.5),
        Result("the same, after editing one file", beside, warm, theirs, 0.1),
    ]


def _on_one_file(folder: Path) -> list[Result]:
    functions = "".join(FEATURE_FUNCTION.format(n=n) for n in range(2, 22))
    (folder / "features.py").write_text("import numpy as np\nimport pandas as pd\n" + functions)
    _command(folder, "leaklint", "check", "features.py")()
    cold, cached, imports = _in_turn(
        _command(folder, "leaklint", "check", "--no-cache", "features.py"),
        _command(folder, "leaklint", "check", "features.py"),
        _command(folder, "python", "-c", "import libcst, typer"),
    )
    beside = "importing libcst and typer"
    return [
        Result("`check`, no cache, one 300-line feature file", beside, cold, imports, 1.5),
        Result("the same, cached", beside, cached, imports),
    ]


def _command(folder: Path, name: str, *arguments: str) -> Callable[[], None]:
    def run() -> None:
        command = [os.fspath(script(name)), *arguments]
        done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
        if done.returncode not in (0, 1):
            raise RuntimeError(done.stderr.decode())

    return run


def _in_turn(*works: Callable[[], None]) -> list[float]:
    """Each one's median time. They take turns, so that a slow spell falls on all alike."""
    rounds = [[seconds(work, repeats=1) for work in works] for _ in range(REPEATS)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]
