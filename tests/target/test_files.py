import json
from importlib import import_module

import pytest

import leaklint

LAG = """
def build_features(panel):
    return panel.assign(prev=panel.groupby("loan_id")["balance"].shift({}))
"""


@pytest.fixture
def saved(panel, tmp_path):
    panel.to_parquet(tmp_path / "panel.parquet")
    panel.to_csv(tmp_path / "panel.csv", index=False)


def test_every_feature_function_is_audited_and_labels_only_with_a_horizon(audit_code, panel):
    code = """
        def lag_features(panel): return panel.groupby("loan_id")["balance"].shift(1).rename("a")
        def momentum(panel): return panel.groupby("loan_id")["balance"].shift(-1).rename("b")
        def make_label(panel): return panel.groupby("loan_id")["balance"].shift(-3).rename("c")
    """
    report = audit_code(code, data=panel)
    assert [(f.target, f.feature) for f in report.findings] == [("features.py:momentum", "b")]
    assert any("make_label" in line for line in report.unchecked)
    assert "label-reach" in {f.rule for f in audit_code(code, data=panel, horizon=2).findings}


def test_a_function_that_cannot_run_spoils_the_pass_of_the_others(audit_code, panel):
    code = LAG.format(1) + "def momentum(panel): return panel['absent'].shift(-1)"
    assert audit_code(code, data=panel).status == "inconclusive"


@pytest.mark.usefixtures("saved")
def test_a_package_with_a_loader_and_arguments_from_the_config(project, cli):
    project(
        {
            "risk/__init__.py": "",
            "risk/io.py": "import pandas as pd\n"
            "def load_panel(): return pd.read_parquet('panel.parquet')",
            "risk/features.py": "from .io import load_panel\nprint('importing')\n"
            "def build_features(panel, lag):\n    print('building')\n"
            "    return panel.groupby('loan_id')['balance'].shift(lag)",
            "leaklint.yaml": "audits:\n  - {target: risk/features.py, arguments: {lag: -1}}",
        }
    )
    for files in ([], ["risk/features.py"]):
        result = cli("audit", *files, "--quick", "--format", "json")
        assert result.returncode == 1, result.stderr
        assert [f["feature"] for f in json.loads(result.stdout)["findings"]] == ["balance"]


@pytest.mark.usefixtures("saved")
def test_several_files_are_audited_although_one_is_broken(project, cli):
    project({"broken.py": "raise ValueError\n" + LAG.format(1), "leaky.py": LAG.format(-1)})
    result = cli("audit", "broken.py", "leaky.py", "--data", "panel.csv", "--quick")
    assert result.returncode == 2
    assert "prev" in result.stdout
    assert "Cannot import broken.py" in result.stdout


@pytest.mark.usefixtures("saved")
@pytest.mark.parametrize(
    "use",
    [
        "(panel['period'] + 1).dt.month",
        "panel['period'].str[:4]",
        "panel['period'].dt.days_in_month",
        "panel.index.get_level_values('period').month",
    ],
)
def test_a_csv_date_arrives_in_the_form_that_the_function_uses(audit_code, use):
    code = LAG.format(-1).replace("assign(", f"assign(part={use}, ")
    assert audit_code(code, data="panel.csv").leaky_columns == {"prev"}


def test_a_step_gets_the_columns_that_earlier_steps_make(audit_code, panel):
    code = """
        def add_change(df): return df.assign(change=df.groupby("loan_id")["balance"].diff())
        def add_trend(df): return df.assign(trend=df.groupby("loan_id")["change"].shift(-1))
    """
    report = audit_code(code, data=panel)
    assert (report.leaky_columns, report.doubts) == ({"trend"}, [])


@pytest.mark.parametrize(
    ("top", "message"),
    [
        ("import time; time.sleep(60)", r"Importing features.py did not finish .* features.py:3"),
        ("import os; os.abort()", "Importing features.py crashed the interpreter"),
        ("import os; os._exit(0)", "Importing features.py ended the interpreter"),
        ("import sys; sys.exit(0)", r"features.py:3\n.*\n  It called exit\(0\)"),
        ("import no_such_library", "No module named 'no_such_library'"),
        ("def broken(:", "SyntaxError"),
    ],
)
def test_a_file_that_cannot_be_imported_is_bad_input(audit_code, panel, top, message):
    with pytest.raises(leaklint.InputError, match=message):
        audit_code(top + LAG.format(1), data=panel, timeout=3)


@pytest.mark.parametrize(
    ("code", "name", "message"),
    [
        (LAG.format(1), "biuld_features", "Did you mean 'build_features'"),
        ("def build_features(panel, bureau): return panel", None, "--table bureau=PATH"),
        ("def build_features(panel, window): return panel", None, "under `arguments`"),
        ("def make_label(panel): return panel['x']", None, "features.py:make_label"),
    ],
)
def test_what_is_lacking_is_named(audit_code, panel, code, name, message):
    with pytest.raises(leaklint.InputError, match=message):
        audit_code(code, name, data=panel)


def test_an_error_shows_only_the_users_frames(audit_code, panel):
    with pytest.raises(leaklint.InputError) as caught:
        audit_code("def build_features(panel):\n    return panel['absent']", data=panel)
    assert str(caught.value).splitlines()[1:] == [
        "  features.py:4, in build_features",
        "    return panel['absent']",
        "  KeyError: 'absent'",
    ]


def test_headers_in_another_case_reach_the_function_as_it_spells_them(audit_code, panel, tmp_path):
    panel.set_axis(["Loan ID", "PERIOD", "Balance"], axis=1).to_csv(tmp_path / "p.csv", index=False)
    assert audit_code(LAG.format(-1), data="p.csv").leaky_columns == {"prev"}


def test_a_loader_without_its_files_fails_unless_data_may_be_made_up(audit_code):
    code = "def load_panel(): return pd.read_parquet('absent.parquet')" + LAG.format(-1)
    with pytest.raises(leaklint.InputError, match=r"(?s)load_panel\(\) failed.*--synthetic"):
        audit_code(code)
    assert audit_code(code, synthetic=True).leaky_columns == {"prev"}


@pytest.mark.usefixtures("saved")
@pytest.mark.parametrize(
    ("joined", "leaky"),
    [
        ("B.rename(columns={'as_of': 'period'})", set()),
        ("B.groupby('loan_id')[['score']].last().reset_index()", {"score"}),
    ],
)
def test_a_table_of_the_top_level_is_a_side_table(audit_code, panel, joined, leaky):
    code = f"""
        B = pd.read_parquet("panel.parquet").set_axis(["loan_id", "as_of", "score"], axis=1)
        def _scores(): return {joined}
        def build_features(panel): return panel.merge(_scores(), how="left")
    """
    report = audit_code(code, data=panel)
    assert (report.leaky_columns, report.doubts) == (leaky, [])
    assert "The rows of 'B' are dated by 'as_of' (inferred)." in report.checked


def test_a_read_that_was_skipped_is_mentioned(audit_code, panel):
    report = audit_code("RATES = pd.read_csv('rates.csv')" + LAG.format(1), data=panel)
    assert report.status == "clean"
    assert any("there is no rates.csv" in line for line in report.unchecked)


@pytest.mark.parametrize(
    "tables",
    ["panel[:], origination.copy()", "origination, panel", "{'a': panel, 'b': origination}"],
)
@pytest.mark.usefixtures("saved")
def test_one_loader_may_give_every_table(audit_code, tables):
    code = f"""
        def load_data():
            panel = pd.read_parquet("panel.parquet")
            origination = pd.DataFrame({{"loan_id": list("ABCDEF"), "size": range(1, 7)}})
            return {tables}
        def build_features(panel, origination):
            df = panel.merge(origination)
            return df.assign(share=df.groupby("loan_id")["balance"].shift(-1) / df["size"])
    """
    assert audit_code(code).leaky_columns == {"share"}


def test_a_column_that_is_overwritten_in_place_is_audited(audit_code, panel):
    code = "def build_features(df): df['balance'] = df.groupby('loan_id')['balance'].shift(-1)"
    assert audit_code(code, data=panel).leaky_columns == {"balance"}


def test_the_lag_of_an_undeclared_label_is_a_blind_spot(audit_code, panel):
    code = LAG.format(1).replace("balance", "default_12m")
    report = audit_code(code, data=panel.rename(columns={"balance": "default_12m"}))
    assert any("--label default_12m" in line for line in report.unchecked)


def test_an_installed_package_is_blamed(project, tmp_path, monkeypatch, audit_code, panel):
    project(
        {
            "env/site-packages/riskkit/__init__.py": "",
            "env/site-packages/riskkit/steps.py": "def lead(g):\n    ahead = g.shift(-1)\n"
            "    return ahead",
            "env/site-packages/riskkit/api.py": "from .steps import lead\n"
            "def build(panel): return lead(panel.groupby('loan_id')['balance'])",
        }
    )
    monkeypatch.syspath_prepend(tmp_path / "env/site-packages")
    direct = leaklint.audit(import_module("riskkit.api").build, panel, quick=True)
    through_a_file = audit_code("from riskkit.api import build", "build", data=panel)
    for report in (direct, through_a_file):
        assert [(f.path.rpartition("/")[2], f.line) for f in report.findings] == [("steps.py", 2)]
