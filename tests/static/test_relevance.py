"""Only the methods that lead to a cue are run, and calls are followed within a budget of lines."""

from textwrap import dedent

import pytest

from leaklint.static import analysis
from leaklint.static.flow import plumbing
from tests.static.checking import failures

SERVICE = """
    class Service:
        def __init__(self):
            self.periods = 1

        def greet(self, name):
            return "Hello, " + name.title()

        def moved(self, close):
            return close.shift(self.periods)

        def build_features(self, bars):
            return self.moved(bars["close"])

    class Mailer:
        def send(self, lines):
            self.sent = ", ".join(lines).split()
"""

# In each, the method that makes the feature holds no cue of its own.
REACHED = {
    "a method of a base in another module": {
        "tools.py": """
            class Base:
                def moved(self, close):
                    return close.shift(SIGN)
        """,
        "main.py": """
            from tools import Base
            class Maker(Base):
                def build_features(self, bars):
                    return self.moved(bars["close"])
        """,
    },
    "a method of an instance that is kept": {
        "tools.py": """
            class Mover:
                def apply_to(self, close, periods):
                    return close.shift(periods)
        """,
        "main.py": """
            from tools import Mover
            class Maker:
                def __init__(self):
                    self.mover = Mover()
                def build_features(self, bars):
                    return self.mover.apply_to(bars["close"], SIGN)
        """,
    },
    "a static method through its module": {
        "tools.py": """
            class Steps:
                @staticmethod
                def moved(close, periods): return close.shift(periods)
        """,
        "main.py": """
            import tools
            def build_features(bars):
                return tools.Steps.moved(bars["close"], SIGN)
        """,
    },
    "a class in a folder that is no package": {
        "lib/steps/tools.py": """
            class Mover:
                def __call__(self, close, periods):
                    return close.shift(periods)
        """,
        "main.py": """
            from lib import steps
            import lib.steps.tools
            class Maker:
                def build_features(self, bars):
                    return steps.tools.Mover()(bars["close"], SIGN)
        """,
    },
}


@pytest.fixture
def wanted(monkeypatch):
    """The names of the definitions that are handed to the interpreter."""
    names, analyse = set(), analysis.analyse

    def noting(run, file, blocks, *rest):
        names.update(block.name for block in blocks if block.kind == "def")
        return analyse(run, file, blocks, *rest)

    monkeypatch.setattr(analysis, "analyse", noting)
    return names


def test_methods_that_neither_lead_to_a_cue_nor_set_its_state_are_left_out(project, wanted):
    assert not failures(project, {"service.py": SERVICE})
    assert wanted == {"__init__", "moved", "build_features"}


@pytest.mark.parametrize(
    "body",
    [
        'return ", ".join(text.split())',
        "return max(text, other)",
        '"""Unlike text.shift(-1), this moves nothing."""',
        "return text  # not text.shift(-1)",
    ],
)
def test_code_that_only_resembles_a_cue_is_left_out(project, wanted, body):
    assert not failures(project, {"words.py": f"def tidy(text):\n    {body}\n"})
    assert not wanted


def test_a_class_in_an_annotation_leads_nowhere(project, wanted):
    user = "from service import Service\ndef title(service: Service) -> str:\n    return 'Daily'\n"
    assert not failures(project, {"service.py": SERVICE, "titles.py": user})
    assert "moved" in wanted
    assert "title" not in wanted


@pytest.mark.parametrize("files", REACHED.values(), ids=REACHED)
def test_a_cue_is_reached_through(project, files):
    def found(sign):
        signed = {name: text.replace("SIGN", sign) for name, text in files.items()}
        return failures(project, signed, "main.py")

    assert not found("1")
    assert found("-1") == [("future-shift", next(iter(files)), 3)]


def test_a_helper_that_gains_a_cue_brings_its_callers_back(project):
    main = "from tools import tidy\ndef build_features(bars):\n    return tidy(bars['close'])\n"
    files = {"main.py": main, "tools.py": "from steps import tidy\n"}
    plain, filled = (f"def tidy(close):\n    return close{end}\n" for end in ("", ".bfill()"))
    assert not failures(project, files | {"steps.py": plain}, "main.py")
    found = failures(project, files | {"steps.py": filled}, "main.py")
    assert found == [("backward-fill", "steps.py", 2)]


def padding(lines):
    return "".join(f"    note_{n} = {n}\n" for n in range(lines))


@pytest.mark.parametrize("sign", [1, -1])
def test_a_short_helper_gives_a_constant(project, sign):
    code = f"""
        def build_features(bars):
            return bars["close"].shift(periods())
        def periods():
            return {sign}
    """
    assert failures(project, {"a.py": code}) == [("future-shift", "a.py", 2)] * (sign < 0)


@pytest.mark.parametrize(("kept", "leaks"), [("volume", False), ("ahead", True)])
def test_a_long_helper_with_no_cue_is_followed_if_it_picks_columns(project, kept, leaks):
    script = """
        bars = pd.read_csv("bars.csv").sort_values("date")
        bars["ahead"] = bars["close"].shift(-1)
        print(bars["ahead"])
        Ridge().fit(narrowed(bars), bars["up"])
    """
    helper = f'def narrowed(bars):\n{padding(plumbing.SHORT)}    return bars[["{kept}"]]\n'
    files = {"tools.py": helper, "a.py": "from tools import narrowed" + dedent(script)}
    assert failures(project, files) == [("future-shift", "a.py", 3)] * leaks


@pytest.mark.parametrize("sign", [1, -1])
def test_a_step_is_followed_after_every_budget_is_spent(project, sign):
    short, long = plumbing.SHORT - 2, 40
    script = f"""
        from tools import moved, note
        bars = pd.read_csv("bars.csv").sort_values("date")
        {"note(1); " * (plumbing.MAX_PLUMBING // short + 2)}
        {"note(bars); " * (plumbing.MAX_CARRYING // short + 2)}
        {"moved(bars['close'], 2); " * (plumbing.MAX_REPEATED // long + 2)}
        X = moved(bars["close"], {sign})
    """
    tools = f"def moved(close, periods):\n{padding(long)}    return close.shift(periods)\n"
    tools += f"def note(what):\n{padding(short)}    return what\n"
    found = failures(project, {"a.py": script, "tools.py": tools})
    assert found == [("future-shift", "tools.py", long + 2)] * (sign < 0)


def test_a_well_known_function_is_a_cue_though_its_import_is_missing(project):
    code = """
        table = pd.read_csv("table.csv")
        parts = train_test_split(table[["timestamp", "income"]], table["spend"])
    """
    assert failures(project, {"cells.py": code}) == [("shuffled-cv", "cells.py", 2)]


def test_a_method_with_no_cue_is_run_if_it_names_the_test_rows(project):
    code = """
        class Readings:
            def __init__(self, path):
                self.scaled = StandardScaler().fit_transform(pd.read_csv(path))

            def parts(self, size):
                train, test = self.scaled[:size], self.scaled[size:]
                return train, test
    """
    assert failures(project, {"readings.py": code}) == [("fit-before-split", "readings.py", 3)]


def test_a_join_of_tables_is_a_cue_though_strings_have_one_too(project):
    code = """
        class Ratings:
            def __init__(self, history):
                self.latest = history.sort_values("date").groupby("firm").last()

            def beside(self, quotes):
                return quotes.join(self.latest, on="firm")[["date", "rating"]]
    """
    assert failures(project, {"ratings.py": code}) == [("snapshot-join", "ratings.py", 3)]


@pytest.mark.parametrize("periods", [1, -1])
def test_a_long_helper_with_no_cue_gives_a_constant(project, periods):
    helper = "def lag():\n" + "".join(f"    v{n} = {n}\n" for n in range(30))
    use = 'def build_features(df):\n    return df.assign(a=df["close"].shift(lag()))\n'
    found = failures(project, {"main.py": f"{helper}    return {periods}\n{use}"})
    assert found == [("future-shift", "main.py", 34)] * (periods < 0)
