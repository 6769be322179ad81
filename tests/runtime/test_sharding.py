import os
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from leaklint import InputError
from leaklint.panel.executor import Executor
from leaklint.panel.keys import Keys
from leaklint.panel.reading.streaming import ParquetPart
from leaklint.runtime.inputs import stored
from tests.runtime.samples import audit_loans, by_loan, lead_and_lag, loans, scores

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


@pytest.fixture
def in_files(tmp_path, monkeypatch):
    """Writes a panel as a file per month, of which the client may read only the first two."""
    monkeypatch.setattr(stored, "ROWS_TO_INFER_FROM", 12)
    read = ParquetPart.read

    def guarded(part, *arguments):
        assert part.first_row < 12
        return read(part, *arguments)

    monkeypatch.setattr(ParquetPart, "read", guarded)
    monkeypatch.setattr("leaklint.runtime.target.given.read_table", None)

    def write(panel):
        for place, (_, rows) in enumerate(panel.groupby("month")):
            rows.to_parquet(tmp_path / f"part-{place}.parquet", index=panel.index.nlevels > 1)
        return tmp_path

    return write


def test_workers_read_their_own_shards(scheduler, in_files):
    panel = loans().sort_values("month", kind="stable", ignore_index=True)

    def build(panel, bureau):
        latest = panel["loan"].map(bureau.groupby("loan")["score"].last())
        rank = panel.groupby("month")["balance"].rank()
        return lead_and_lag(panel).assign(latest=latest, rank=rank)

    tables = {"bureau": scores(panel)}
    report = audit_loans(build, in_files(panel), tables=tables, scheduler=scheduler, quick=True)
    assert report.leaky_columns == {"lead", "latest"}
    assert "'rank'" in report.doubts[0] and "'lag'" not in report.doubts[0]
    assert f"{len(panel)} rows in 2 shards" in report.checked[1]
    witness = next(f for f in report.findings if f.feature == "lead").evidence["witness"]
    rows = [int(row) for row in re.findall(r"row (\d+)", witness)]
    assert len(rows) == 2 and panel["loan"][rows].nunique() == 1


@pytest.mark.parametrize("form", ["indexed in the files", "wanted indexed", "spelled otherwise"])
def test_stored_shards_take_the_form_that_the_function_wants(scheduler, in_files, form):
    def by_level(panel):
        return panel.groupby(level="loan")["balance"].shift()

    def by_column(panel):
        return panel.groupby("loan")["balance"].shift()

    panel, build = loans(), by_level
    if form == "indexed in the files":
        panel = panel.set_index(["loan", "month"])
    elif form == "spelled otherwise":
        panel, build = panel.rename(columns={"loan": "Loan"}), by_column
    assert audit_loans(build, in_files(panel), scheduler=scheduler, quick=True).status == "clean"


def test_each_row_is_dealt_once_and_each_entity_to_one_shard(scheduler, in_files):
    panel = loans(count=80).sort_values("month", kind="stable", ignore_index=True)
    panel["loan"] = panel["loan"].str[1:].astype("Int64").mask(panel.index == 500)
    table, keys = stored.StoredTable.at(in_files(panel)), Keys("month", ("loan",), "")
    with distributed.Client(scheduler, set_as_default=False) as client:
        census = table.census(keys, table.head, Executor(client))
        futures = table.shards(keys, table.head, census.entities[::4], Executor(client))
        shards = [stored.assembled(pieces, table.head) for pieces in client.gather(list(futures))]
    assert sorted(census.times) == sorted(set(panel["month"]))
    assert [frame["loan"].nunique(dropna=False) for frame, _ in shards] == [4] * 20 + [1]
    assert sorted(np.concatenate([rows for _, rows in shards])) == list(panel.index)
    for frame, rows in shards:
        assert frame.equals(panel.loc[sorted(rows)].reset_index(drop=True))


def test_a_stored_series_cannot_be_sharded(scheduler, in_files):
    with pytest.raises(InputError, match="too few"):
        audit_loans(lambda p: p, in_files(loans(count=1)), entity=None, scheduler=scheduler)


def busy_worker(client, audit):
    while not audit.done():
        for address, tasks in client.processing().items():
            if tasks:
                return address
        time.sleep(0.01)
    pytest.fail("The audit ended before any worker was seen at work.")


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_killed_worker_changes_nothing(scheduler, in_files, is_stored):
    data = in_files(loans()) if is_stored else loans()

    def outcome(build):
        report = audit_loans(build, data, scheduler=scheduler, quick=True)
        return report.status, [f.message for f in report.findings], report.checked, report.doubts

    with distributed.Client(scheduler, set_as_default=False) as client:
        client.wait_for_workers(2)
        expected, pids = outcome(lead_and_lag), client.run(os.getpid)
        with ThreadPoolExecutor(1) as thread:
            audit = thread.submit(outcome, lead_and_lag)
            victim = busy_worker(client, audit)
            time.sleep(0.1)
            os.kill(pids[victim], signal.SIGKILL)
            assert audit.result(timeout=120) == expected
        assert victim not in client.nthreads()
