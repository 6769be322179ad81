import json
from textwrap import indent

import pytest

import leaklint

SCRIPT = """
df = pd.read_csv("panel.csv")
df["prev"] = df.groupby("loan_id")["balance"].shift({})
df["target"] = df.groupby("loan_id")["balance"].shift(-2)
df = df.dropna()
X = df[["loan_id", "period", "prev"]]
"""


@pytest.fixture(autouse=True)
def saved(panel, tmp_path):
    panel.to_csv(tmp_path / "panel.csv", index=False)


@pytest.mark.parametrize("has_data", [True, False])
@pytest.mark.parametrize(("lag", "status"), [(1, "clean"), (-1, "leak")])
def test_a_script_is_audited_by_its_variable(audit_code, tmp_path, has_data, lag, status):
    if not has_data:
        (tmp_path / "panel.csv").unlink()
    assert audit_code(SCRIPT.format(lag)).status == status


def test_a_script_changes_no_file(audit_code, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    saving = """
import os, pathlib
df.to_csv("panel.csv", index=False)
df.to_parquet(path="new.parquet")
np.save("array.npy", df["prev"])
pathlib.Path("notes.txt").write_text("theirs")
open("draft.txt", "w").close()
os.replace("draft.txt", "notes.txt")
pathlib.Path("notes.txt").unlink()
X = pd.read_parquet("new.parquet")[["loan_id", "period", "prev"]]
"""
    assert audit_code(SCRIPT.format(-1) + saving, "X").leaky_columns == {"prev"}
    (tmp_path / "features.py").unlink()
    assert {p.name: p.read_bytes() for p in tmp_path.iterdir() if p.is_file()} == before


def test_a_function_does_not_overwrite_what_it_saves(panel, tmp_path):
    saved = tmp_path / "features.csv"
    saved.write_text("mine")

    def build(panel):
        panel.to_csv(saved)
        return panel["balance"] * 2

    assert leaklint.audit(build, panel, quick=True).status == "clean"
    assert saved.read_text() == "mine"


def test_a_function_that_reads_its_own_file_has_that_table_changed(audit_code):
    code = """
        def build_features(path="panel.csv"):
            df = pd.read_csv(path)
            return df.assign(best=df.groupby("loan_id")["balance"].transform("max"))
    """
    assert audit_code(code).leaky_columns == {"best"}


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


def test_a_notebook_stops_once_its_variable_is_filled(project):
    cells = ["%matplotlib inline\nimport pandas as pd", SCRIPT.format(-1), "raise SystemExit"]
    project({"work.ipynb": notebook(*cells)})
    assert leaklint.audit("work.ipynb:X", quick=True).leaky_columns == {"prev"}


def test_a_notebooks_function_needs_none_of_its_other_cells(project, panel):
    function = "def build_features(df): return df.groupby('loan_id')['balance'].shift(LAG)"
    project({"work.ipynb": notebook("LAG = -1", "df = 1 / 0", function)})
    assert leaklint.audit("work.ipynb", panel, quick=True).leaky_columns == {"balance"}


def test_a_main_function_is_audited_by_the_table_that_it_saves(audit_code, tmp_path):
    code = """
        def main():
            df = pd.read_csv("panel.csv")
            df["ahead"] = df.groupby("loan_id")["balance"].shift(-1)
            df.to_csv("out.csv")
    """
    assert audit_code(code).leaky_columns == {"ahead"}
    assert not (tmp_path / "out.csv").exists()


def test_a_polars_script_gets_polars_frames(audit_code):
    code = """
        import polars as pl
        df = pl.read_csv("panel.csv")
        X = df.with_columns(ahead=pl.col("balance").shift(-1).over("loan_id"))
    """
    assert audit_code(code).leaky_columns == {"ahead"}


@pytest.mark.parametrize("name", [None, "X"])
def test_a_script_under_a_main_guard_is_audited(audit_code, name):
    code = "if __name__ == '__main__':" + indent(SCRIPT.format(-1), "    ")
    assert audit_code(code, name).leaky_columns == {"prev"}
