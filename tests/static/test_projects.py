"""Values are followed across functions, classes, modules and cells."""

import json
from textwrap import dedent

import pytest

import leaklint

HONEST = "def moved(prices):\n    return prices.shift(1)\n"
LEAKY = "def moved(prices):\n    return prices.shift(-1)\n"
BY_ARGUMENT = "def moved(prices, periods):\n    return prices.shift(periods)\n"


def caller(imports, call='moved(df["close"])'):
    return f'{imports}\n\ndef build_features(df):\n    df["a"] = {call}\n    return df\n'


@pytest.fixture
def found(project):
    """Write a project, check some of it, and return the failing findings."""

    def check(files, *named, **options):
        project({"pyproject.toml": ""} | {name: dedent(text) for name, text in files.items()})
        report = leaklint.check(named, **options)
        assert not report.doubts
        return [finding for finding in report.findings if finding.fails]

    return check


def places(findings):
    return [(finding.rule, finding.path, finding.line) for finding in findings]


@pytest.mark.parametrize("named", ["tools.py", "features.py", "."])
def test_a_changed_helper_changes_its_callers_findings(found, named):
    files = {"features.py": caller("from tools import moved")}
    assert not found(files | {"tools.py": HONEST}, named)
    assert places(found(files | {"tools.py": LEAKY}, named)) == [("future-shift", "tools.py", 2)]
    assert not found(files | {"tools.py": HONEST}, named)


@pytest.mark.parametrize("named", ["tools.py", "features.py", "."])
def test_a_changed_caller_changes_its_helpers_findings(found, named):
    def passing(periods):
        call = f'moved(df["close"], {periods})'
        return {"tools.py": BY_ARGUMENT, "features.py": caller("from tools import moved", call)}

    assert not found(passing(2), named)
    assert places(found(passing(-2), named)) == [("future-shift", "tools.py", 2)]
    assert not found(passing(2), named)


@pytest.mark.parametrize(
    ("imports", "lag"),
    [("import settings", "settings.LAG"), ("from settings import LAG as back", "back")],
)
def test_a_changed_setting_shows_the_leaks_of_the_code_that_reads_it_alone(found, imports, lag):
    reader = caller(imports, f'df["close"].shift({lag})')
    files = {"features.py": reader + "\n" + LEAKY}
    assert not found(files | {"settings.py": "LAG = 1\n"}, "settings.py")
    leaks = found(files | {"settings.py": "LAG = -1\n"}, "settings.py")
    assert places(leaks) == [("future-shift", "features.py", 4)]


@pytest.mark.parametrize("named", ["tools.py", "features.py", "settings.py"])
def test_a_changed_constant_changes_the_findings_of_those_who_import_it(found, named):
    files = {
        "tools.py": BY_ARGUMENT,
        "features.py": caller(
            "from settings import LAG\nfrom tools import moved", 'moved(df["close"], LAG)'
        ),
    }
    assert not found(files | {"settings.py": "LAG = 1\n"}, named)
    assert found(files | {"settings.py": "LAG = -1\n"}, named)


@pytest.mark.parametrize("named", ["tools.py", "features.py"])
def test_a_helper_that_starts_to_shuffle_is_reported_with_its_callers_step(found, named):
    files = {
        "features.py": """
            from tools import load

            df = load()
            df["a"] = df.groupby("ticker")["close"].shift(1)
            df.to_csv("features.csv")
        """
    }
    load = 'def load():\n    return pd.read_csv("bars.csv").sort_values(["ticker", "date"])'
    assert not found(files | {"tools.py": load}, named)
    shuffled = found(files | {"tools.py": load + ".sample(frac=1)"}, named)
    assert places(shuffled) == [("unsorted", "features.py", 5)]


@pytest.mark.parametrize(
    ("user", "imports", "name"),
    [
        ("src/shop/features.py", "from .tools.time import moved", "moved"),
        ("src/shop/features.py", "from .tools import time", "time.moved"),
        ("src/shop/features.py", "from . import tools", "tools.moved"),
        ("src/shop/tools/features.py", "from ..tools.time import moved as lag", "lag"),
        ("src/shop/features.py", "from shop.tools.time import *", "moved"),
        ("scripts/features.py", "import shop.tools.time", "shop.tools.time.moved"),
        ("scripts/features.py", "import shop.tools.time as clock", "clock.moved"),
        ("scripts/features.py", "from shop.tools import (\n    moved,  # again\n)", "moved"),
        ("features.py", "from src.shop.tools.time import moved", "moved"),
        (
            "features.py",
            "try:\n    from shop.tools import moved\nexcept ImportError:\n    pass",
            "moved",
        ),
    ],
)
@pytest.mark.parametrize("names_helper", [True, False])
def test_imports_are_followed_in_a_src_layout(found, user, imports, name, names_helper):
    helper = "src/shop/tools/time.py"
    files = {
        "src/shop/__init__.py": "",
        "src/shop/tools/__init__.py": "from .time import moved\n",
        helper: BY_ARGUMENT,
        user: caller(imports, f'{name}(df["close"], -1)'),
    }
    assert places(found(files, helper if names_helper else user)) == [("future-shift", helper, 2)]


def test_an_import_inside_a_function_is_followed(found):
    user = "def build(df):\n    from tools import moved\n    return moved(df.close, -1)\n"
    assert found({"tools.py": BY_ARGUMENT, "features.py": user}, "tools.py")


def test_the_nearest_of_two_modules_with_one_name_is_meant(found):
    files = {"old/tools.py": LEAKY, "new/tools.py": HONEST}
    files |= {
        f"{folder}/features.py": caller("from tools import moved") for folder in ("old", "new")
    }
    assert not found(files, "new/features.py")
    assert found(files, "old/features.py")


@pytest.mark.parametrize("named", ["tools.py", "features.py"])
def test_a_helper_that_only_makes_a_label_is_quiet(found, named):
    user = caller("from tools import moved").replace('df["a"]', 'df["target"]')
    assert not found({"tools.py": LEAKY, "features.py": user}, named)


FOLLOWED = {
    "recursion": """
        def moved(prices, times):
            return prices if times == 0 else moved(prices.shift(SIGN), times - 1)

        def build(df):
            return moved(df["close"], 3)
    """,
    "mutual recursion": """
        def even(prices, n):
            return odd(prices, n - 1) if n else prices

        def odd(prices, n):
            return even(prices.shift(SIGN), n - 1)
    """,
    "an attribute set by the constructor": """
        class Lag:
            def __init__(self, periods):
                self.periods = periods

            def __call__(self, prices):
                return prices.shift(self.periods)

        def build(df):
            return Lag(SIGN)(df["close"])
    """,
    "an overridden class attribute": """
        class Base:
            periods = 1

            def build(self, df):
                return df["close"].shift(self.periods)

        class Child(Base):
            periods = SIGN

        X = Child().build(pd.read_csv("bars.csv"))
    """,
    "super and a property": """
        class Base:
            def moved(self, prices, periods):
                return prices.shift(periods)

        class Child(Base):
            @property
            def periods(self):
                return SIGN

            def moved(self, prices):
                return super().moved(prices, self.periods)
    """,
    "a dataclass of settings": """
        @dataclass
        class Settings:
            lag: int = 1

        def build(df):
            return df["close"].shift(Settings(lag=SIGN).lag)
    """,
    "state kept between methods": """
        class Model:
            def prepare(self, df):
                self.frame = df.assign(a=df["close"].shift(SIGN))

            def train(self):
                return Ridge().fit(self.frame[["a"]], self.frame["target"])
    """,
    "a helper that changes its argument": """
        def add(df, periods):
            df["a"] = df["close"].shift(periods)

        def build(df):
            add(df, SIGN)
            return df
    """,
    "a list of steps": """
        import functools

        def add(df, periods):
            return df.assign(a=df["close"].shift(periods))

        STEPS = [functools.partial(add, periods=SIGN)]

        def build(df):
            for step in STEPS:
                df = df.pipe(step)
            return df
    """,
    "a closure": """
        def lagger(periods):
            return lambda prices: prices.shift(periods)

        def build(df):
            return df.sort_values("date").groupby("ticker")["close"].transform(lagger(SIGN))
    """,
    "keywords passed on": """
        def moved(prices, **how):
            return prices.shift(**how)

        @timed
        def build(df):
            return moved(df["close"], periods=SIGN)
    """,
    "a generator": """
        def lags(prices):
            for periods in (2, SIGN):
                yield prices.shift(periods)

        def build(df):
            return pd.concat(lags(df["close"]), axis=1)
    """,
}


@pytest.mark.parametrize("name", FOLLOWED)
def test_a_value_is_followed_through(found, name):
    assert not found({"features.py": FOLLOWED[name].replace("SIGN", "1")})
    leaks = found({"features.py": FOLLOWED[name].replace("SIGN", "-1")})
    assert [finding.rule for finding in leaks] == ["future-shift"]


@pytest.mark.parametrize("named", ["tools.py", "features.py"])
def test_an_import_cycle_ends(found, named):
    files = {
        "tools.py": "from features import *\n\ndef moved(prices):\n    return prices.shift(LAG)\n",
        "features.py": caller("from tools import *\nLAG = -1"),
    }
    assert places(found(files, named)) == [("future-shift", "tools.py", 4)]


def notebook(*cells):
    """Cells are numbered as if they had been run from the bottom up."""
    listed = [
        {"cell_type": "markdown" if text.startswith("# ") else "code", "source": text}
        | {"execution_count": len(cells) - at}
        for at, text in enumerate(cells)
    ]
    return json.dumps({"cells": listed, "nbformat": 4})


def test_cells_run_from_top_to_bottom(found):
    load = '%matplotlib inline\ndf = pd.read_csv("bars.csv").sort_values("date")'
    make = '%%time\ndf["a"] = df["close"].shift(lag)\ndf.to_csv("features.csv")'
    assert not found({"n.ipynb": notebook(load, "lag = -1", "lag = 1", make, "lag = -1")})
    [leak] = found({"n.ipynb": notebook("# Notes", load, "lag = 1", "lag = -1", make, "lag = 1")})
    assert (leak.cell, leak.line) == (5, 2)


def test_a_function_defined_again_in_a_later_cell_replaces_the_first(found):
    use = 'X = moved(pd.read_csv("bars.csv")["close"], 1)'
    backwards = BY_ARGUMENT.replace("(periods)", "(-periods)")
    assert [leak.cell for leak in found({"n.ipynb": notebook(BY_ARGUMENT, backwards, use)})] == [2]


@pytest.mark.parametrize("named", ["src/tools.py", "notebooks/n.ipynb"])
def test_a_notebook_is_a_caller_of_the_modules_that_it_imports(found, named):
    cells = 'sys.path.append("../src")\nfrom tools import moved', 'X = moved(pd.read_csv("a"), -1)'
    files = {"src/tools.py": BY_ARGUMENT, "notebooks/n.ipynb": notebook(*cells)}
    assert places(found(files, named)) == [("future-shift", "src/tools.py", 2)]


def test_the_trail_leads_from_the_cause_to_the_model(found):
    script = """\
        from tools import moved
        df = pd.read_csv("bars.csv").sort_values("date")
        df["ahead"] = moved(df["close"], -5)
        df["change"] = df["ahead"].shift(2) - df["close"]
        inputs = df[["change", "volume"]]
        Ridge().fit(inputs, df["target"])
    """
    [leak] = found({"tools.py": BY_ARGUMENT, "train.py": script})
    assert (leak.feature, leak.evidence["reads"]) == ("change", "3 periods ahead")
    steps = {(step.path, step.line): step.note for step in reversed(leak.trail)}
    assert steps["tools.py", 2] == "reads 5 periods ahead"
    assert [*steps][::-1] == [("tools.py", 2), *(("train.py", line) for line in (3, 4, 5, 6))]
    assert "input of the model" in leak.trail[-1].note


@pytest.mark.parametrize(
    ("expression", "reads"),
    [
        ("close.shift(-horizon)", "horizon periods ahead"),
        ("close.shift(-horizon).shift(1)", "horizon - 1 periods ahead"),
        ("close.rolling(2 * horizon + 1, center=True).mean()", "horizon periods ahead"),
        ("close / close.max()", "later rows"),
    ],
)
def test_a_finding_says_how_far_it_reaches(found, expression, reads):
    leaks = found({"features.py": f"def build(close, horizon):\n    return {expression}\n"})
    assert {leak.evidence["reads"] for leak in leaks} == {reads}


def test_disorder_that_two_callers_bring_is_one_finding(found):
    tools = 'def lag(frame):\n    return frame.sample(frac=1)["close"].shift(1)\n'
    caller = 'import pandas as pd, tools\ntools.lag(pd.read_csv("a.csv")).to_csv("b.csv")\n'
    leaks = found({"tools.py": tools, "one.py": caller, "two.py": caller})
    assert [(leak.rule, leak.path) for leak in leaks] == [("unsorted", "tools.py")]
