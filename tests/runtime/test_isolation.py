import functools
import os
import subprocess
import sys
import threading
import time

import pandas as pd
import psutil
import pytest

from leaklint.errors import InputError
from leaklint.runtime.isolation import Pool, isolated, pool
from tests.runtime.samples import audit_loans, audit_prices, lead_and_lag, loans

MEMORY = {}
LOCK = threading.Lock()


@pytest.fixture(params=["fork", "spawn"])
def either_way(request, monkeypatch):
    if request.param == "spawn":
        monkeypatch.setattr(pool, "can_fork", lambda: False)


@functools.cache
def memo():
    return {}


def remembers(data):
    first = MEMORY.setdefault("mean", data["close"].mean())
    second = memo().setdefault("mean", data["close"].mean())
    return pd.DataFrame(
        {"a": data["close"] - first, "b": data["close"] - second, "c": data["close"].diff()}
    )


def test_no_call_sees_the_state_of_another(either_way):
    report = audit_prices(remembers, probes=20)
    assert report.leaky_columns == {"a", "b"}
    assert report.findings[0].snippet.startswith("first = MEMORY")


def test_each_way_to_fail_is_told_apart_and_the_batch_goes_on(either_way):
    jobs = [
        lambda: 1 / 0,
        lambda: sys.exit(4),
        lambda: os._exit(3),
        os.abort,
        lambda: print("x") or 7,
    ]
    with Pool(timeout=60) as workers:
        ((*failures, last),) = workers.run([jobs])
    assert [failure.summary for failure in failures] == [
        "raised ZeroDivisionError",
        "raised SystemExit",
        "ended the interpreter, with exit code 3",
        "crashed the interpreter (Aborted)",
    ]
    assert last == 7


def test_a_hang_leaves_no_process_behind(tmp_path):
    def hangs():
        helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
        (tmp_path / "pids").write_text(f"{os.getpid()} {helper.pid}")
        time.sleep(60)

    with pytest.raises(InputError, match="did not finish within 2 s"):
        isolated(hangs, timeout=2)
    pids = [int(pid) for pid in (tmp_path / "pids").read_text().split()]
    left = [psutil.Process(pid) for pid in pids if psutil.pid_exists(pid)]
    alive = psutil.wait_procs(left, timeout=2)[1]
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


def test_a_hang_on_a_changed_input_does_not_pass():
    report = audit_loans(lambda p: p if len(p) > 300 else time.sleep(60), timeout=1.5, quick=True)
    assert report.status == "inconclusive"


def test_a_crash_on_a_changed_input_is_not_evidence():
    report = audit_loans(
        lambda p: lead_and_lag(p) if len(p) == len(loans()) else os.abort(), probes=4
    )
    assert report.leaky_columns == {"lead"}
    assert any("crashed the interpreter" in line for line in report.unchecked)


def test_an_error_on_the_true_input_shows_only_the_users_frames():
    with pytest.raises(InputError, match="KeyError: 'nothing'") as caught:
        audit_loans(lambda panel: panel["nothing"])
    assert "test_isolation.py" in str(caught.value)
    assert "pandas" not in str(caught.value)


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_a_function_that_reads_its_own_data_does_not_pass(tmp_path, suffix):
    path = tmp_path / f"all.{suffix}"
    getattr(loans()[["balance"]], f"to_{suffix}")(path)
    report = audit_loans(
        lambda p: p["balance"] / getattr(pd, f"read_{suffix}")(path)["balance"].mean(), quick=True
    )
    assert report.status == "inconclusive"
    assert f"all.{suffix}" in report.doubts[0]


def test_a_function_that_ignores_its_input_does_not_pass():
    everything = loans()
    report = audit_loans(lambda _: everything.join(lead_and_lag(everything)), quick=True)
    assert report.status == "inconclusive"
