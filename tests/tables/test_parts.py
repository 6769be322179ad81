"""A table gives the same findings in memory, streamed from Parquet, and spread over Dask."""

import json
import os
import signal
import socket
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import psutil
import pyarrow as pa
import pytest

from leaklint import InputError
from leaklint.panel import cluster, executor
from leaklint.panel.reading import streaming, vocabulary
from leaklint.tables import source
from tests.tables.panels import audit, monthly, rules

OPTIONS = {"label": "y", "horizon": 6, "split": "split", "data_end": "2007-12", "outcome": "bad"}


def faulty_panel(seed):
    random = np.random.default_rng(seed)
    panel = monthly(loans=80)
    size = len(panel)
    panel = panel.assign(
        y=(random.random(size) < 0.1).astype(int),
        bad=random.random(size) < 0.01,
        split=np.where(panel["period"] < "2006-06", "train", "test"),
        as_of=(panel["period"] + (random.random(size) < 0.01).astype(int)).astype(str),
        loan_id=panel["loan_id"].where(random.random(size) > 0.002),
    )
    panel = panel.assign(hint=np.where(panel["y"], "yes", None))
    panel = panel.loc[panel.index.repeat(random.choice([0, 1, 2], size, p=[0.02, 0.97, 0.01]))]
    panel = panel.sort_values("period" if seed % 2 else ["loan_id", "period"], kind="stable")
    return pd.concat([panel[5:], panel[:5]], ignore_index=True)


def write_parts(panel, folder, files=12):
    for part, rows in enumerate(np.array_split(np.arange(len(panel)), files)):
        (folder / f"part={part}").mkdir(parents=True)
        panel.iloc[rows].to_parquet(folder / f"part={part}" / "rows.parquet", row_group_size=100)
    return folder


def options():
    bureau = pd.DataFrame({"loan_id": ["F001", "F070"], "as_of": [200601, 200701]})
    return {**OPTIONS, "tables": {"bureau": bureau}}


def essence(report):
    return [replace(finding, path=None, target=None) for finding in report.findings]


@pytest.mark.parametrize("seed", range(4))
def test_streaming_changes_no_finding(seed, tmp_path, monkeypatch):
    panel = faulty_panel(seed)
    if seed > 1:
        panel = panel.astype({"loan_id": "category"}).set_index(["loan_id", "period"])
    whole = audit(panel, **options())
    assert len(set(rules(whole))) == 8
    monkeypatch.setattr(source, "_CELLS_READ_WHOLE", 0)
    monkeypatch.setattr(streaming, "BATCH_ROWS", 90)
    streamed = audit(write_parts(panel, tmp_path, files=3), **options())
    assert essence(streamed) == essence(whole)
    assert streamed.figures[0] == whole.figures[0]


@pytest.fixture(scope="module")
def client():
    with cluster.dask_client("local") as local:
        yield local


def test_a_local_cluster_listens_on_loopback_only(client):
    processes = [psutil.Process(pid) for pid in (os.getpid(), *client.run(os.getpid).values())]
    sockets = [each for process in processes for each in process.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_dask_gives_the_same_findings_though_a_worker_is_killed_midway(client, tmp_path):
    panel, tombstone = faulty_panel(0), tmp_path / "killed"

    def die_on_a_later_part(tombstone):
        from leaklint.tables.scan import Plan

        tally = Plan.tally

        def deadly(plan, part):
            if part.first_row > 1500 and not tombstone.exists():
                tombstone.touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return tally(plan, part)

        Plan.tally = deadly

    client.run(die_on_a_later_part, tombstone)
    spread = audit(
        write_parts(panel, tmp_path / "loans"), scheduler=client.scheduler.address, **options()
    )
    assert tombstone.exists()
    assert essence(spread) == essence(audit(panel, **options()))


def test_the_command_starts_its_own_cluster(cli, tmp_path):
    write_parts(monthly().drop(index=3), tmp_path / "loans", files=2)
    run = cli("data", "loans", "--scheduler", "local", "--format", "json")
    assert [finding["rule"] for finding in json.loads(run.stdout)["findings"]] == ["calendar-gaps"]
    assert run.stderr == ""


def test_a_scheduler_that_does_not_answer_is_bad_input(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(InputError, match="No Dask scheduler answers"):
            audit(write_parts(monthly(), tmp_path, files=1), scheduler=address)


@pytest.mark.parametrize("use_dictionary", [True, False])
def test_ids_that_come_and_go_keep_their_histories_across_batches(
    use_dictionary, tmp_path, monkeypatch
):
    panel = faulty_panel(1)
    age = panel["period"].astype("int64") % 36 - panel["loan_id"].str[1:].astype(float) // 3
    panel = panel[~(age.abs() > 8)]
    panel = pd.concat([panel[50:], panel[:50]], ignore_index=True)
    panel.to_parquet(tmp_path / "t.parquet", row_group_size=300, use_dictionary=use_dictionary)
    monkeypatch.setattr(source, "_CELLS_READ_WHOLE", 0)
    monkeypatch.setattr(streaming, "BATCH_ROWS", 120)
    monkeypatch.setattr(executor, "_WORTH_MERGING", 0)
    whole, streamed = (audit(table, **options()) for table in (panel, tmp_path / "t.parquet"))
    assert {"unsorted", "duplicate-keys", "calendar-gaps"} <= set(rules(whole))
    assert essence(streamed) == essence(whole)
    assert streamed.figures[0] == whole.figures[0]


@pytest.mark.parametrize("seed", range(20))
def test_a_vocabulary_spells_back_what_it_was_given(seed, monkeypatch):
    monkeypatch.setattr(vocabulary, "_MANY_WORDS", 1)
    random = np.random.default_rng(seed)
    balanced = np.tile([f"F{n}" for n in range(random.integers(1, 40))], 30).astype(object)
    balanced[random.integers(len(balanced), size=3)] = [None, "F0", "new"]
    text = pa.array([*balanced, *np.repeat(list("abcdefgh"), 20), *[None] * 60, *balanced])
    words, size = vocabulary.Vocabulary(most_words=30), int(random.integers(2, 60))
    for batch in (text.slice(start, size) for start in range(0, len(text), size)):
        assert words.encode(pa.chunked_array([batch[:1], batch[1:]])).dictionary_decode() == batch
