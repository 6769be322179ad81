import pytest
import yaml

from leaklint.workflows.init import init
from tests.gate.samples import CLEAN, HEAD, LEAK, LEAKY, PANEL_CSV, TAIL

LABEL = """
def make_label(panel):
    return panel.sort_values("period").groupby("loan_id")["balance"].shift(-12)
"""


def config_in(root):
    return yaml.safe_load((root / "leaklint.yaml").read_text())


def test_it_finds_the_functions_and_the_keys(project):
    root = project({"src/features.py": CLEAN + LABEL, "tests/test_features.py": CLEAN})
    printed = init()
    assert config_in(root) == {
        "include": ["."],
        "baseline": "leaklint-baseline.json",
        "time": "period",
        "entity": ["loan_id"],
        "label-functions": ["make_label"],
        "audits": [{"target": "src/features.py:build_features"}],
    }
    hook = yaml.safe_load(printed[printed.index("repos:") :].split("\n\n")[0])
    assert [h["id"] for h in hook["repos"][0]["hooks"]] == ["leaklint", "leaklint-audit"]


def test_keys_that_differ_between_functions_are_left_to_inference(project):
    root = project({"loans.py": CLEAN, "stocks.py": CLEAN.replace("loan_id", "ticker")})
    init()
    assert (config_in(root)["time"], config_in(root).get("entity")) == ("period", None)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("from helpers import more\n" + CLEAN, "`absent` is not installed"),
        ("import not_installed\n" + CLEAN, "`not_installed` is not installed"),
        (CLEAN + 'build_features(pd.read_csv("a.csv")).to_csv("b.csv")\n', "runs a script"),
    ],
)
def test_a_file_that_is_not_safe_to_import_is_only_suggested(project, text, said):
    root = project({"features.py": text, "helpers/more.py": "import absent"})
    init()
    assert config_in(root)["audits"] is None
    assert said in (root / "leaklint.yaml").read_text()


@pytest.mark.parametrize(
    "config", [{"leaklint.yaml": "time: t"}, {"pyproject.toml": "[tool.leaklint]"}]
)
def test_it_overwrites_nothing(project, config):
    files = config | {"panel.csv": PANEL_CSV, "panel.schema.yaml": "mine"}
    root = project(files)
    init(["panel.csv"], time="period")
    assert {path.name: path.read_text() for path in root.iterdir()} == files


def test_adoption_from_init_to_a_new_leak(cli, project):
    root = project({"features.py": LEAKY, "panel.csv": PANEL_CSV})
    assert cli("init", "--data", "panel.csv").returncode == 0
    assert "L0" not in (root / "panel.schema.yaml").read_text()
    (root / "panel.csv").unlink()
    assert cli("ci").returncode == 1
    assert cli("ci", "--write-baseline", "leaklint-baseline.json").returncode == 0
    assert cli("ci").returncode == 0
    project({"features.py": HEAD + LEAK + LEAK.replace("before", "again") + TAIL})
    assert cli("ci").returncode == 1
