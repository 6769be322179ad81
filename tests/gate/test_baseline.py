import json
from pathlib import Path

import pytest

import leaklint
from tests.gate.samples import CLEAN, HEAD, LEAK, LEAKY, PANEL_CSV, TAIL, failing

BASELINE = "baseline.json"


def recorded():
    entries = json.loads(Path(BASELINE).read_text())["findings"]
    return [(entry["target"], entry["count"]) for entry in entries]


@pytest.fixture
def adopted(project):
    project({"pyproject.toml": "", "a.py": LEAKY, "src/b.py": LEAKY})
    assert leaklint.check(write_baseline=BASELINE).status == "clean"
    return project


def test_old_findings_pass_and_are_counted(adopted):
    report = leaklint.check(baseline=BASELINE)
    assert (report.status, report.baselined) == ("clean", 2)


def test_it_survives_moved_lines_and_reformatting(adopted):
    wrapped = (
        "    panel['before'] = (\n        by_loan['balance']  # why\n        .shift(-1,)\n    )\n"
    )
    adopted({"a.py": "\n\n" + HEAD + "    pass\n" + wrapped + TAIL})
    assert leaklint.check(baseline=BASELINE).status == "clean"


@pytest.mark.parametrize(
    "changed",
    [
        {"a.py": HEAD + LEAK + LEAK.replace("before", "again") + TAIL},
        {"a.py": LEAKY.replace("-1", "-2")},
        {"a.py": CLEAN, "c.py": LEAKY},
    ],
)
def test_a_copy_or_a_change_of_an_old_leak_is_new(adopted, changed):
    adopted(changed)
    assert len(failing(leaklint.check(baseline=BASELINE))) == 1


def test_it_holds_from_another_folder(adopted, monkeypatch):
    monkeypatch.chdir("src")
    assert leaklint.check("..", baseline=f"../{BASELINE}").status == "clean"


def test_writing_forgets_only_what_was_checked(adopted):
    adopted({"a.py": CLEAN, "src/b.py": CLEAN})
    leaklint.check(write_baseline=BASELINE, select="ungrouped")
    assert recorded() == [("a.py", 1), ("src/b.py", 1)]
    leaklint.check("a.py", write_baseline=BASELINE)
    assert recorded() == [("src/b.py", 1)]
    Path("src/b.py").unlink()
    leaklint.check("a.py", write_baseline=BASELINE)
    assert recorded() == []


def test_writing_twice_changes_nothing(adopted):
    first = Path(BASELINE).read_bytes()
    leaklint.check(write_baseline=BASELINE)
    assert Path(BASELINE).read_bytes() == first


def test_a_file_in_format_1_opens(project):
    stored = """{"version": 1, "findings": [
      {"target": "a.py", "engine": "check", "rule": "future-shift", "severity": "error",
       "subject": "by_loan['balance'].shift(-1)", "count": 1}]}"""
    project({"a.py": LEAKY, BASELINE: stored})
    assert leaklint.check(baseline=BASELINE).baselined == 1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"version": 2, "entries": 1}', "has format 2"),
        ("<<<<<<< HEAD", "not a valid baseline"),
        ('{"version": 1, "findings": [{"count": 1}]}', "not a valid baseline"),
    ],
)
def test_a_file_that_is_not_understood_is_neither_used_nor_overwritten(project, text, said):
    project({"a.py": LEAKY, BASELINE: text})
    for option in ("baseline", "write_baseline"):
        with pytest.raises(leaklint.InputError, match=said):
            leaklint.check(**{option: BASELINE})
    assert Path(BASELINE).read_text() == text


def test_an_audit_is_baselined_by_column(cli, project):
    project({"f.py": LEAKY, "panel.csv": PANEL_CSV})
    audit = ("audit", "f.py", "--data", "panel.csv", "--quick", "--format", "json")
    assert cli(*audit, "--write-baseline", BASELINE).returncode == 0
    project({"f.py": HEAD + LEAK.replace("before", "again") + LEAK + TAIL})
    findings = json.loads(cli(*audit, "--baseline", BASELINE).stdout)["findings"]
    assert [finding["feature"] for finding in findings] == ["again"]


def test_an_accepted_statistic_stays_accepted_when_a_split_changes_its_rule(project):
    scaled = 'bars = pd.read_csv("bars.csv").sort_values("date")\nX = bars / bars.max()'
    split = "\ntrain, test = X[:90], X[90:]\n"
    project({"pyproject.toml": "", "a.py": scaled})
    assert failing(leaklint.check()) == [("a.py", "whole-history")]
    leaklint.check(write_baseline=BASELINE)
    project({"a.py": scaled + split})
    assert failing(leaklint.check()) == [("a.py", "fit-before-split")]
    assert leaklint.check(baseline=BASELINE).status == "clean"
    project({"a.py": scaled + "  # leaklint: ignore[whole-history] accepted" + split})
    assert leaklint.check().findings == []
