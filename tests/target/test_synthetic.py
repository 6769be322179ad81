import numpy as np
import pandas as pd
import pytest

import leaklint
from leaklint.options.target import AuditOptions
from leaklint.workflows.audit_schema import describe_table

# Each body needs a different kind of table, and shifts by LAG into the column `moved`.
STYLES = {
    "periods": """
        df["age"] = (df["period"] + 1).dt.to_timestamp().dt.year
        df["moved"] = df.groupby("loan_id")["status"].shift(LAG).eq("repossessed")
    """,
    "yyyymm": """
        df["year"] = df["month"] // 100
        df["moved"] = (df.groupby("account")["dpd"].shift(LAG) >= 90).astype(int)
    """,
    "bars": """
        assert (df.Low <= df[["Open", "Close"]].min(axis=1)).all() and (df.Close <= df.High).all()
        df["moved"] = df.Close.rolling(200).mean().shift(LAG) * (df.index.dayofweek + 1)
    """,
    "index levels": """
        df["rank"] = df.groupby(level="date")["size"].rank()
        df["moved"] = df.groupby(level="asset")["size"].shift(LAG)
    """,
    "polars": """
        import polars as pl
        kind = pl.col("kind").str.to_lowercase()
        df = df.sort("ts").with_columns(kind, moved=pl.col("kw").shift(LAG).over("meter"))
    """,
    "names and types that only a failing call reveals": """
        assert not df["".join(["fl", "ow"])].isna().any()
        if not isinstance(df["date"].dtype, pd.PeriodDtype):
            raise TypeError("wrong")
        df["moved"] = df["".join(["fl", "ow"])].shift(LAG)
    """,
    "grouped two ways": """
        df = df.sort_values("date")
        df["nth"] = df.groupby("merchant").cumcount()
        df["moved"] = df.groupby("card_id")["amount"].shift(LAG)
    """,
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("lag", "leaky"), [(1, set()), (-1, {"moved"})])
def test_the_verdict_is_right_with_no_data(audit_code, style, lag, leaky):
    code = f"LAG = {lag}\ndef build_features(df):{STYLES[style].rstrip()}\n        return df"
    report = audit_code(code, cutoffs=["2009-06"])
    assert (report.leaky_columns, report.status) == (leaky, "leak" if leaky else "clean")
    assert "synthetic" in report.checked[0]


@pytest.mark.parametrize(("direction", "leaky"), [("backward", set()), ("forward", {"score"})])
def test_side_tables_are_made_up_with_their_dates(direction, leaky):
    def build(panel, origination, bureau):
        panel = panel.merge(origination, on="loan_id").sort_values("month")
        joined = pd.merge_asof(
            panel,
            bureau.sort_values("pulled_at"),
            left_on="month",
            right_on="pulled_at",
            by="loan_id",
            direction=direction,
        )
        joined["start"] = joined.groupby("loan_id")["original_balance"].transform("max")
        return joined[["loan_id", "month", "start", "score"]]

    assert leaklint.audit(build, quick=True).leaky_columns == leaky


@pytest.mark.parametrize(
    "result",
    [
        'df["x"].shift(-1).map(lambda x: 0)',
        'df["x"].shift(-1).map(lambda x: None)',
        'df[df["x"].map(lambda x: False)].shift(-1)',
    ],
)
def test_output_that_the_data_never_moved_is_no_pass(audit_code, result):
    code = f"def build_features(df): return {result}"
    assert audit_code(code).status == "inconclusive"


def test_a_function_that_runs_on_no_table_is_bad_input(audit_code):
    with pytest.raises(leaklint.InputError, match=r"(?s)features.py:3.*ZeroDivision.*--data"):
        audit_code("def build_features(df): return df['x'] + 1 / 0")


@pytest.fixture
def schema(panel, project):
    panel = panel.assign(
        cap=panel["loan_id"].map(dict(zip("ABCDEF", np.linspace(1234.5, 9999, 6), strict=True))),
        grade=pd.Categorical(np.resize(["prime", "subprime"], len(panel))),
    )
    panel.to_parquet("panel.parquet")

    def write(*, with_values=False):
        text = describe_table("panel.parquet", AuditOptions(), with_values=with_values)
        project({"panel.schema.yaml": text})
        return text

    return write


def test_a_schema_holds_values_only_when_asked_and_never_ids(schema):
    assert not any(value in schema() for value in ("prime", "1234", "2008"))
    assert "subprime" in schema(with_values=True)
    assert "values" not in next(x for x in schema(with_values=True).split("\n") if "loan_id:" in x)


def test_a_schema_knows_what_the_code_does_not_say(schema, audit_code):
    code = "def build_features(df): return df.groupby('loan_id')['cap'].transform('max')"
    schema()
    assert audit_code(code).status == "inconclusive"
    assert audit_code(code, schema="panel.schema.yaml").status == "clean"


def test_the_configs_data_gives_way_to_its_schema_but_named_data_does_not(
    schema, audit_code, project
):
    schema()
    project({"leaklint.yaml": "data: absent.parquet\nschema: panel.schema.yaml"})
    code = "def build_features(df): return df['balance'] * 2"
    assert "synthetic" in audit_code(code).checked[0]
    with pytest.raises(leaklint.InputError, match=r"absent\.parquet"):
        audit_code(code, data="absent.parquet")


@pytest.mark.parametrize(
    ("text", "message"),
    [("schema: 2", "version 2"), ("[", "not valid YAML"), ("schema: 1", "leaklint init")],
)
def test_a_bad_schema_is_named(audit_code, project, text, message):
    project({"bad.yaml": text})
    with pytest.raises(leaklint.InputError, match=rf"bad\.yaml.*{message}"):
        audit_code("def build_features(df): return df['x']", schema="bad.yaml")


@pytest.mark.parametrize(
    ("condition", "status"), [("c.startswith('sensor_')", "leak"), ("len(c) > 40", "inconclusive")]
)
def test_columns_picked_by_name_are_made_up_or_missed_openly(audit_code, condition, status):
    code = f"""
        def build_features(df):
            for name in [c for c in df.columns if {condition}]:
                df[name + "_next"] = df[name].shift(-1)
            return df.assign(total=df["load"].cumsum())
    """
    assert audit_code(code).status == status
