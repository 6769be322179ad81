import json
import os
import subprocess
import sys

import pandas as pd
import pytest

from leaklint.testing import assert_no_leaks
from tests.gate.samples import CLEAN, LEAKY, PANEL_CSV

CONFIG = """\
include: [src]
time: period
entity: loan_id
quick: true
audits:
  - {target: src/features.py, data: panel.csv}
datasets:
  - data: doubled.csv
splits:
  - {data: panel.csv, cv: "folds.py:cv", horizon: 3}
"""
FILES = {
    "leaklint.yaml": CONFIG,
    "src/features.py": 'print("loading")\n' + LEAKY,
    "panel.csv": PANEL_CSV,
    "doubled.csv": PANEL_CSV + PANEL_CSV.splitlines()[-1],
    "folds.py": "from sklearn.model_selection import KFold\n"
    "cv = KFold(3, shuffle=True, random_state=0)\n",
}


def test_every_engine_reports_and_one_baseline_covers_them(cli, project):
    root = project(FILES)
    done = cli("ci", "--format", "json")
    assert done.returncode == 1
    engines = {finding["engine"] for finding in json.loads(done.stdout)["findings"]}
    assert engines == {"check", "audit", "data", "splits"}
    assert cli("ci", "--write-baseline", "baseline.json").returncode == 0
    assert cli("ci", "--baseline", "../baseline.json", cwd=root / "src").returncode == 0


def test_a_broken_target_hides_no_other(cli, project):
    project(FILES | {"src/features.py": "import nowhere\n" + CLEAN})
    done = cli("ci", "--format", "json", "--exit-zero")
    report = json.loads(done.stdout)
    assert done.returncode == 2
    assert {finding["engine"] for finding in report["findings"]} == {"data", "splits"}
    assert "nowhere" in report["errors"][0]


@pytest.mark.parametrize("files", [{}, {"leaklint.yaml": "time: period"}])
def test_nothing_configured_is_no_pass(cli, project, files):
    project(files | {"f.py": CLEAN})
    done = cli("ci")
    assert done.returncode == 2
    assert "Nothing is configured" in done.stderr


def test_the_assertion_fails_with_the_report(project):
    panel = pd.read_csv(project({"panel.csv": PANEL_CSV}) / "panel.csv")

    def shifted(periods):
        return lambda panel: panel.assign(lag=panel.groupby("loan_id")["balance"].shift(periods))

    assert assert_no_leaks(shifted(1), panel, quick=True).checked
    with pytest.raises(AssertionError, match=r"(?s)LK2\d\d.*lag") as failure:
        assert_no_leaks(shifted(-1), panel, quick=True)
    assert failure.value.report.leaky_columns == {"lag"}


def check_into(stdout):
    command = [sys.executable, "-m", "leaklint", "check"]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True, check=False)


def test_a_closed_pipe_keeps_the_verdict(project):
    project({"f.py": LEAKY})
    reader, writer = os.pipe()
    os.close(reader)
    done = check_into(writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_no_pass(project):
    project({"f.py": CLEAN})
    with open("/dev/full", "w") as full:
        done = check_into(full)
    assert done.returncode == 2
    assert done.stderr == "leaklint: Cannot write the report: No space left on device.\n"
