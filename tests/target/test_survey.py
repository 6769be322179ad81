from textwrap import dedent

import pytest

from leaklint.static.sources import read_source
from leaklint.static.survey import survey


@pytest.fixture
def surveyed(project):
    def run(code, **others):
        files = {f"{name}.py": dedent(text) for name, text in {"features": code, **others}.items()}
        return survey(read_source(project(files) / "features.py"))

    return run


def test_tells_features_from_labels_loaders_and_helpers(surveyed):
    found = surveyed("""
        import pandas as pd
        def load_panel(): return pd.read_parquet("panel.parquet")
        def lagged(panel, k): return panel.groupby("id")["x"].shift(k)
        def build_features(panel): return panel.assign(a=lagged(panel, 1))
        def momentum(panel): return panel["x"].diff()
        def make_label(panel): return panel["x"].shift(-1)
        def went_bad(panel):  # leaklint: label
            return panel["x"].shift(-2)
        def dataset(panel): return build_features(panel).assign(y=make_label(panel))
        def plot_balance(panel): panel["x"].plot()
    """)
    assert {definition.name: definition.purpose for definition in found.definitions} == {
        "load_panel": "loader",
        "lagged": "helper",
        "build_features": "features",
        "momentum": "features",
        "make_label": "label",
        "went_bad": "label",
        "dataset": "other",
        "plot_balance": "other",
    }


def test_follows_names_through_imports_loops_and_f_strings(surveyed):
    found = surveyed(
        """
        from settings import KEYS, SENSORS
        def build_features(df):
            df = df.sort_values(KEYS)
            for name in SENSORS:
                df[f"{name}_prev"] = df.groupby(KEYS[:2])[name].shift()
            return df[["s1_prev"]]
        """,
        settings="""
        KEYS = ["plant", "unit", "ts"]
        SENSORS = [f"s{n}" for n in range(1, 3)]
        """,
    )
    (table,) = found.functions("features")[0].tables
    assert (table.time, table.entity) == ("ts", ("plant", "unit"))
    assert list(table.columns) == ["plant", "unit", "ts", "s1", "s2"]


def test_gives_each_table_its_own_columns_and_literals(surveyed):
    (found,) = surveyed("""
        def build_features(stores, sales):
            df = sales.merge(stores, left_on="store", right_on="code").sort_values("date")
            df["prev"] = df.groupby("store")["units"].shift()
            return df.assign(big=df["sector"].isin(["hyper", "super"]))
    """).definitions
    sales, stores = found.tables
    assert (sales.name, set(sales.columns)) == ("sales", {"store", "date", "units"})
    assert stores.links == {"code": "store"}
    assert stores.columns["sector"].literals == ["hyper", "super"]


def test_a_level_ranked_within_is_the_date_and_one_shifted_within_is_the_entity(surveyed):
    ranked, shifted = surveyed("""
        def ranks(df): return df.groupby(level=0)["x"].rank()
        def lags(df): return df.groupby(level=0)["x"].shift()
    """).definitions
    assert (ranked.tables[0].time, shifted.tables[0].time) == ("level_0", "level_1")


def test_recursion_and_import_cycles_end(surveyed):
    found = surveyed(
        """
        from other import smooth
        def build_features(df): return smooth(build_features(df[["x"]]))
        """,
        other="from third import smooth",
        third="from other import smooth",
    )
    assert list(found.functions("features")[0].tables[0].columns) == ["x"]
