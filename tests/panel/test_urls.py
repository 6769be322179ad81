"""A table at a URL gives each engine the same findings as the file does."""

import io
import json
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import fsspec
import pytest

import leaklint
from leaklint.tables import source
from tests.runtime.samples import lead_and_lag, loans

KEYS = {"time": "month", "entity": "loan", "isolated": True}
TABLES = ["loans.parquet", "loans.csv", "loans.csv.gz", "parts", "parts/*/*.parquet"]
FEATURES = "def build(panel):\n    return panel.groupby('loan')['balance'].shift(-1)\n"
SCRIPT = """
import pandas as pd

panel = pd.read_parquet("data/loans.parquet")
features = panel.groupby("loan")["balance"].shift(-1)
"""


class WholeFiles(SimpleHTTPRequestHandler):
    """As `python -m http.server`, which ignores requests for a range of bytes."""

    def log_message(self, *_):
        pass


class Ranges(WholeFiles):
    def send_head(self):
        if "broken" in self.path and self.headers["Range"]:
            return self.send_error(500)
        path = Path(self.translate_path(self.path))
        wanted = re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers["Range"] or "")
        if not wanted or not path.is_file():
            return super().send_head()
        content = path.read_bytes()[int(wanted[1]) : int(wanted[2]) + 1]
        self.send_response(206)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return io.BytesIO(content)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, panel = tmp_path_factory.mktemp("served"), loans(count=6).drop(index=3)
    panel = panel.assign(month=panel["month"].dt.to_timestamp()).reset_index(drop=True)
    panel.to_parquet(folder / "loans.parquet")
    panel.to_parquet(folder / "año 1.parquet")
    for name in ("loans.csv", "loans.csv.gz"):
        panel.to_csv(folder / name, index=False)
    panel.to_parquet(folder / "parts", partition_cols=["loan"], index=False)
    return folder


@pytest.fixture(scope="module", params=["file", "memory", WholeFiles, Ranges])
def base(request, folder):
    if request.param == "file":
        yield folder.as_uri()
    elif request.param == "memory":
        fsspec.filesystem("memory").put(str(folder), "/served", recursive=True)
        yield "memory://served"
        fsspec.filesystem("memory").rm("/served", recursive=True)
    else:
        handler = partial(request.param, directory=folder)
        with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            yield f"http://127.0.0.1:{server.server_port}"
            server.shutdown()


def messages(report):
    return [finding.message for finding in report.findings]


@pytest.mark.parametrize("table", TABLES)
def test_data_and_splits(base, folder, table, monkeypatch):
    for engine in (leaklint.audit_data, partial(leaklint.audit_splits, 3, horizon=2)):
        expected = messages(engine(folder / "loans.parquet", **KEYS))
        assert messages(engine(f"{base}/{table}", **KEYS)) == expected != []
    monkeypatch.setattr(source, "_CELLS_READ_WHOLE", 0)
    assert "1 gap" in messages(leaklint.audit_data(f"{base}/{table}", **KEYS))[0]


def test_audit(base, project):
    project({"features.py": FEATURES, "script.py": SCRIPT})
    for build in (lead_and_lag, "features.py", "script.py"):
        report = leaklint.audit(build, f"{base}/loans.parquet", quick=True, **KEYS)
        assert len(report.leaky_columns) == 1


@pytest.mark.parametrize("base", ["memory"], indirect=True)
def test_memory_reaches_an_audit_that_cannot_fork(base, project, monkeypatch):
    monkeypatch.setattr("leaklint.runtime.isolation.pool.can_fork", lambda: False)
    project({"features.py": FEATURES})
    assert leaklint.audit("features.py", f"{base}/loans.csv", quick=True, **KEYS).leaky_columns


def test_a_missing_file_is_named(base):
    with pytest.raises(leaklint.InputError, match=r"/absent\.csv: there is no such file"):
        leaklint.audit_data(f"{base}/absent.csv")


@pytest.mark.parametrize("base", ["file", Ranges], indirect=True)
def test_a_name_may_be_percent_encoded(base):
    assert leaklint.audit_data(f"{base}/a%C3%B1o%201.parquet", **KEYS).findings


@pytest.mark.parametrize("base", [Ranges], indirect=True)
@pytest.mark.parametrize("table", ["loans.parquet", "loans.csv.gz", "absent.parquet"])
def test_a_signed_url_is_read_and_its_token_never_shown(base, table, cli, project):
    project({"features.py": FEATURES})
    url = f"{base}/{table}?token=hush/hush"
    for command in (["data", url], ["audit", "features.py", "--quick", "--data", url]):
        run = cli(*command, "--format", "json")
        assert "hush" not in run.stdout + run.stderr
        assert (
            "no such file" in run.stderr
            if "absent" in table
            else json.loads(run.stdout)["findings"]
        )


@pytest.mark.parametrize("base", [Ranges], indirect=True)
def test_a_server_that_fails_midway_is_bad_input(base):
    with pytest.raises(leaklint.InputError, match=r"Cannot read .*500") as caught:
        leaklint.audit_data(f"{base}/loans.parquet?token=broken")
    assert "broken" not in str(caught.value)
