import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

from tests.runtime.samples import audit_loans, by_loan, lead_and_lag

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def scheduler():
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        yield cluster.scheduler_address


def test_shards_prove_a_leak_once(scheduler):
    report = audit_loans(lead_and_lag, scheduler=scheduler, quick=True)
    assert [finding.feature for finding in report.findings] == ["lead"]
    assert report.findings[0].snippet == "by_loan(panel).shift(-1)"


def test_shards_pass_only_entity_local_columns(scheduler):
    def with_rank(panel):
        rank = panel.groupby("month")["balance"].rank()
        return pd.DataFrame({"lag": by_loan(panel).shift(), "rank": rank})

    assert (
        audit_loans(lambda p: by_loan(p).shift(), scheduler=scheduler, quick=True).status == "clean"
    )
    report = audit_loans(with_rank, scheduler=scheduler, quick=True)
    assert report.status == "inconclusive"
    assert "'rank'" in report.doubts[0] and "'lag'" not in report.doubts[0]


def busy_worker(client, audit):
    while not audit.done():
        for address, tasks in client.processing().items():
            if tasks:
                return address
        time.sleep(0.01)
    pytest.fail("The audit ended before any worker was seen at work.")


def test_a_killed_worker_changes_nothing(scheduler):
    def outcome(build):
        report = audit_loans(build, scheduler=scheduler, quick=True)
        return report.status, [f.message for f in report.findings], report.checked, report.doubts

    with distributed.Client(scheduler, set_as_default=False) as client:
        expected, pids = outcome(lead_and_lag), client.run(os.getpid)
        with ThreadPoolExecutor(1) as thread:
            audit = thread.submit(outcome, lead_and_lag)
            victim = busy_worker(client, audit)
            time.sleep(0.1)
            os.kill(pids[victim], signal.SIGKILL)
            assert audit.result(timeout=120) == expected
        assert victim not in client.nthreads()
