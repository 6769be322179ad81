"""Each evident repair changes nothing else, and the repaired code passes the audit.

In a sample, `<<old|new>>` marks the only text that the repair may change.
"""

import json
import re
from textwrap import dedent, indent

import polars as pl
import pytest

import leaklint
from tests.static.library_calls import defined, prices

CHANGE = re.compile(r"<<(.*?)\|(.*?)>>", re.DOTALL)

PANDAS_SERIES = {
    "flip the sign": 'df["a"] = df["close"].shift(<<-1|1>>)',
    "flip a keyword": "df[ 'a' ]=df.close.pct_change( periods = <<-2|2>> )  # keep  me",
    "flip a name": 'for k in (1, 2):\n    df[f"lag_{k}"] = df["close"].shift(<<-k|k>>)',
    "flip a sum": 'k = 2\ndf["a"] = df["close"].diff(<<-|>>(k + 1))',
    "flip in brackets": 'df["a"] = df["close"].shift((<<-1|1>>))',
    "flip after wide text": 'df["收益 📈"] = df["close"].shift(<<-1|1>>)',
    "flip twice on a line": 'df["a"] = df["close"].shift(<<-1|1>>) - df["open"].shift(<<-2|2>>)',
    "drop center": 'df["a"] = df["close"].rolling(5<<, center=True|>>).mean()',
    "drop center first": 'df["a"] = df["close"].rolling(<<center=True, |>>window=5).mean()',
    "drop center by position": 'df["a"] = df["close"].rolling(5, 1, <<True|False>>).mean()',
    "drop center from its line": """
        df["a"] = df["close"].rolling(
            window=5,
        <<    center=True,
        |>>    min_periods=1,
        ).mean()
    """,
    "drop center from the last line": """
        df["a"] = df["close"].rolling(
            window=5,
        <<    center=True,
        |>>).mean()
    """,
    "keep a comment on center": """
        df["a"] = df["close"].rolling(
            5,
            center=<<True|False>>,  # smoother
        ).mean()
    """,
    "bfill": 'df["a"] = df["gappy"].<<bfill|ffill>>(limit=3)',
    "bfill in place": "df.<<bfill|ffill>>(inplace=True)",
    "a filling method": """
        df = df.set_index("date")
        df["a"] = df["close"].iloc[::7].reindex(df.index, method='<<bfill|ffill>>')
    """,
    "an as-of join": """
        weekly = df[["date", "close"]].iloc[::7].rename(columns={"close": "weekly"})
        df = pd.merge_asof(df, weekly, on="date", direction="<<forward|backward>>")
    """,
    "a chain with three faults": """
        df["a"] = (
            df["gappy"]  # holidays are missing
            .<<bfill|ffill>>()
            # tomorrow?
            .shift(<<-1|1>>)
            .rolling(5<<, center=True|>>)
            .mean()
        )
    """,
}

PANDAS_PANEL = {
    "add the group": 'df["a"] = df<<|.groupby("ticker")>>["close"].shift(1)',
    "add the group and flip": 'df["a"] = df<<|.groupby("ticker")>>["close"].shift(<<-1|1>>)',
    "add the group in a lambda": """
        df = df.assign(a=lambda d: d<<|.groupby("ticker")>>["close"].cumsum())
    """,
    "flip within the group": 'df["a"] = df.groupby("ticker")["close"].shift(<<-1|1>>)',
}

POLARS_SERIES = {
    "flip the sign": 'df = df.with_columns(a=pl.col("close").shift(<<-1|1>>))',
    "flip a keyword": 'df = df.with_columns(pl.col("close").diff(n=<<-2|2>>).alias("a"))',
    "drop center": 'df = df.with_columns(a=pl.col("close").rolling_mean(5<<, center=True|>>))',
    "backward_fill": 'df = df.with_columns(a=pl.col("gappy").<<backward_fill|forward_fill>>())',
    "a strategy": 'df = df.fill_null(strategy="<<backward|forward>>")',
}

POLARS_PANEL = {
    "add the group": 'df = df.with_columns(a=pl.col("close").shift(1)<<|.over("ticker")>>)',
    "add the group to a window": """
        df = df.with_columns(
            pl.col("close").rolling_mean(5)<<|.over("ticker")>>.alias("a"),  # a week
        )
    """,
    "flip in the group": 'df = df.with_columns(a=pl.col("close").shift(<<-1|1>>).over("ticker"))',
}

SCRIPTS = {
    "add the sort": """
        import pandas as pd

        df = pd.read_parquet("bars.parquet")<<|.sort_values(["ticker", "date"])>>  # any order
        df["weekday"] = df["date"].dt.dayofweek
        df["a"] = df.groupby("ticker")["close"].shift(1)
        df.to_parquet("features.parquet")
    """,
    "keep a dropped sort": """
        import pandas as pd

        df = pd.read_parquet("bars.parquet")
        <<|df = >>df.sort_values(["ticker", "date"])  # oldest first
        df["a"] = df.groupby("ticker")["close"].shift(1)
        df.to_parquet("features.parquet")
    """,
    "add the sort in polars": """
        import polars as pl

        df = pl.read_parquet("bars.parquet")<<|.sort(["ticker", "date"])>>
        df = df.with_columns(weekday=pl.col("date").dt.weekday())
        df = df.with_columns(a=pl.col("close").shift(1).over("ticker"))
        df.write_parquet("features.parquet")
    """,
}

NOT_EVIDENT = {
    "a sign held in a name": 'lag = -1\ndf["a"] = df["close"].shift(lag)',
    "center held in a name": 'wide = True\ndf["a"] = df["close"].rolling(5, center=wide).mean()',
    "interpolation": 'df["a"] = df["gappy"].interpolate()',
    "a whole-series mean": 'df["a"] = df["close"] - df["close"].mean()',
    "reversed rows": 'df["a"] = df["close"][::-1].shift(1)[::-1]',
    "a label that is reused": """
        df["target"] = df["close"].shift(-5)
        df["a"] = df["target"].shift(1)
    """,
    "a shift that may be a label": """
        df["next_close"] = df["close"].shift(-1)
        LinearRegression().fit(df, df["next_close"])
    """,
}


def before(sample):
    return CHANGE.sub(r"\1", sample)


def after(sample):
    return CHANGE.sub(r"\2", sample)


def in_function(body, *, is_polars=False, is_panel=False):
    library, sort = ("polars as pl", "sort") if is_polars else ("pandas as pd", "sort_values")
    keys = ["ticker", "date"] if is_panel else ["date"]
    head = f"import {library}\n\n\ndef build(df):\n    df = df.{sort}({keys})\n"
    versions = [indent(version(dedent(body).strip()), "    ") for version in (before, after)]
    return [f"{head}{version}\n    return df\n" for version in versions]


def assert_repairs(path, faulty, repaired):
    path.write_bytes(faulty.encode())
    report = leaklint.check(path, fix=True, no_cache=True)
    assert path.read_bytes().decode() == repaired
    assert report.status == "clean"


def samples(table, **kind):
    prefix = "polars" if kind.get("is_polars") else "pandas"
    prefix += " panel" if kind.get("is_panel") else ""
    return [pytest.param(body, kind, id=f"{prefix}: {name}") for name, body in table.items()]


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        *samples(PANDAS_SERIES),
        *samples(PANDAS_PANEL, is_panel=True),
        *samples(POLARS_SERIES, is_polars=True),
        *samples(POLARS_PANEL, is_polars=True, is_panel=True),
    ],
)
def test_a_repaired_function_passes_the_audit(tmp_path, body, kind):
    faulty, repaired = in_function(body, **kind)
    assert_repairs(tmp_path / "features.py", faulty, repaired)

    entity = "ticker" if kind.get("is_panel") else None
    bars = prices(["A", "B", "C"] if entity else ["A"], days=40)
    given = pl.from_pandas(bars) if kind.get("is_polars") else bars
    report = leaklint.audit(defined(repaired), given, time="date", entity=entity, quick=True)
    assert report.status == "clean", str(report)


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_repaired_script_passes_the_audit_that_it_failed(project, name):
    sample = dedent(SCRIPTS[name])
    path = project({"features.py": before(sample)}) / "features.py"
    prices(["A", "B", "C"], days=40).sample(frac=1, random_state=0).to_parquet("bars.parquet")

    def audited():
        return leaklint.audit("features.py", time="date", entity="ticker", quick=True).status

    assert audited() == "leak"
    assert_repairs(path, before(sample), after(sample))
    assert audited() == "clean"


@pytest.mark.parametrize("name", NOT_EVIDENT)
def test_a_fault_with_no_evident_repair_is_left_and_reported(tmp_path, name):
    faulty, _ = in_function(NOT_EVIDENT[name])
    path = tmp_path / "features.py"
    path.write_text(faulty)
    assert leaklint.check(path, fix=True, no_cache=True).status == "leak"
    assert path.read_text() == faulty


@pytest.mark.parametrize(
    "restyle",
    [
        pytest.param(lambda text: text.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(lambda text: text.replace("    ", "\t"), id="tabs"),
        pytest.param(lambda text: text.replace("    ", "  "), id="two spaces"),
        pytest.param(lambda text: "\ufeff" + text.rstrip(), id="BOM and no last newline"),
    ],
)
@pytest.mark.parametrize("name", ["a chain with three faults", "drop center from its line"])
def test_a_repair_keeps_the_style_of_the_file(tmp_path, name, restyle):
    assert_repairs(tmp_path / "features.py", *map(restyle, in_function(PANDAS_SERIES[name])))


def test_a_repair_in_a_method_keeps_its_indentation(tmp_path):
    sample = dedent("""
        class Features:
            def build(self, df):
                if len(df):
                    df["a"] = (
                        df["close"]
                        .rolling(5<<, center=True|>>)
                        .mean()
                    )
                return df
    """)
    assert_repairs(tmp_path / "features.py", before(sample), after(sample))


def test_a_sort_added_to_a_long_call_keeps_its_lines(tmp_path):
    sample = dedent("""
        if __name__ == "__main__":
            df = pd.read_parquet(
                "bars.parquet",  # any order
                columns=["ticker", "date", "close"],
            )<<|.sort_values(["ticker", "date"])>>
            df["a"] = df.groupby("ticker")["close"].shift(1)
            df.to_parquet("features.parquet")
    """)
    assert_repairs(tmp_path / "features.py", before(sample), after(sample))


def test_a_helper_that_also_makes_a_label_is_not_repaired(project):
    source = dedent("""
        def moved(prices):
            return prices.shift(-1)

        def build(df):
            df["momentum"] = moved(df["open"])
            df["target"] = moved(df["close"])
            return df
    """)
    path = project({"features.py": source}) / "features.py"
    assert leaklint.check(path, fix=True, no_cache=True).status == "leak"
    assert path.read_text() == source


def test_only_the_named_file_is_repaired(project):
    helper = "def smooth(prices):\n    return prices.rolling(5, center=True).mean()\n"
    caller = 'from tools import smooth\n\ndef build(df):\n    return smooth(df["close"])\n'
    root = project({"pyproject.toml": "", "tools.py": helper, "features.py": caller})
    assert leaklint.check("features.py", fix=True, no_cache=True).status == "leak"
    assert (root / "tools.py").read_text() == helper


def test_a_repaired_notebook_keeps_its_magics_outputs_and_layout(project):
    cells = [
        '%time import pandas as pd\n!ls\ndf = pd.read_parquet("bars.parquet").sort_values("date")',
        '%%time\ndf["a"] = df["close"].shift(<<-1|1>>)  # é',
        '%time df["b"] = df.gappy.<<bfill|ffill>>()',
        'df["c"] = (\n    df["close"]\n    .rolling(5<<, center=True|>>)\n    .mean()\n)',
        'df.to_parquet("features.parquet")',
    ]

    def notebook(version):
        shown = [{"output_type": "stream", "name": "stdout", "text": [".shift(-1)"]}]
        code = {"cell_type": "code", "execution_count": 7, "metadata": {}, "outputs": shown}
        listed = [code | {"source": version(cell).splitlines(keepends=True)} for cell in cells]
        content = {"cells": listed, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        return json.dumps(content, indent=1, ensure_ascii=False) + "\n"

    assert_repairs(project({}) / "features.ipynb", notebook(before), notebook(after))
    prices(["A"], days=40).to_parquet("bars.parquet")
    assert leaklint.audit("features.ipynb", time="date", entity=None, quick=True).status == "clean"
