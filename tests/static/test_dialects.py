"""Code is read whichever Python it was written for, and whichever system saved it."""

import ast
import json

import pytest

import leaklint
from leaklint.static.dialects import without_newer_syntax
from tests.static.checking import failures

NEWER = {
    "type parameters": "def first[T](items: list[T]) -> T:\n    return items[0]\n",
    "a default for a type parameter": "class Box[T = int]:\n    pass\n",
    "type parameters over several lines": "def pair[\n    A,\n    B,\n](a: A, b: B):\n    pass\n",
    "a type alias": "type Prices = list[float]\n",
    "a type alias over several lines": "type Row = tuple[\n    int,\n    float,\n]\n",
    "an f-string that reuses its quotes": 'title = f"{names["close"]} é"\n',
    "an f-string with a field over several lines": 'title = f"{\n    name\n}"\n',
    "a template string": 'title = t"{name}"\n',
    "exceptions without brackets": "try:\n    pass\nexcept KeyError, OSError:\n    pass\n",
}


@pytest.mark.parametrize("code", NEWER.values(), ids=NEWER)
def test_newer_syntax_is_masked_in_place(code):
    masked = without_newer_syntax(code + "last = 1\n")
    assert ast.parse(masked).body[-1].lineno == code.count("\n") + 1


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("code", NEWER.values(), ids=NEWER)
def test_a_lead_is_found_below_newer_syntax(project, code, sign):
    script = f'{code}X = pd.read_csv("bars.csv").sort_values("date")["close"].shift({sign})\n'
    expected = [("future-shift", "a.py", script.count("\n"))] * (sign < 0)
    assert failures(project, {"a.py": script}) == expected


def test_a_lead_keeps_its_column_beside_newer_syntax(project):
    def place(quoted):
        line = f'def build_features(bars): print(f"{{bars[{quoted}]}}"); return bars.shift(-1)\n'
        [finding] = leaklint.check(project({"a.py": line}), no_cache=True).findings
        return finding.rule, finding.line, finding.col

    assert place('"é"') == place("'é'")


def test_a_generic_function_is_followed(project):
    code = """
        def moved[S](close: S, periods: int) -> S:
            return close.shift(periods)

        def build_features(bars):
            return moved(bars["close"], -1)
    """
    assert failures(project, {"a.py": code}) == [("future-shift", "a.py", 2)]


def test_a_mistake_among_newer_syntax_is_still_refused(project):
    code = "def build_features[T](bars: T):\n    return bars.shift(1) +\n"
    findings = leaklint.check(project({"a.py": code}), no_cache=True).findings
    assert [finding.rule for finding in findings] == ["syntax-error"]


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_cell_that_begins_with_many_comments(project, end, sign):
    lines = [f"# step {number}" for number in range(80)]
    lines += ['bars = pd.read_csv("bars.csv").sort_values("date")', f"X = bars.close.shift({sign})"]
    cell = {"cell_type": "code", "source": [line + end for line in lines]}
    notebook = json.dumps({"cells": [cell], "nbformat": 4}, indent=1).replace("\n", end)
    assert failures(project, {"n.ipynb": notebook}) == [("future-shift", "n.ipynb", 82)] * (
        sign < 0
    )


def test_a_cell_magic_is_seen_below_comments_with_windows_line_ends(project):
    source = "# tidy up\r\n" * 80 + "%%bash\r\nfor name in *.csv; do wc -l $name; done\r\n"
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": source}], "nbformat": 4})
    assert not failures(project, {"n.ipynb": notebook})
