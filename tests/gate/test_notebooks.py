import ast
import json

import nbformat
import pytest

import leaklint
from leaklint.static.notebooks import python_cells
from tests.gate.samples import LEAKY, notebook


def code_of(text, **metadata):
    return [code for _, _, code in python_cells(notebook(text, **metadata).encode())]


@pytest.mark.parametrize(
    "text",
    [
        "%matplotlib inline\n!pip install 'pandas\nx = 1",
        "for name in names:\n    !echo {name}\nx = 1",
        "!wget a \\\n  --quiet b\nx = 1",
        "files = !ls (\nrows = %sql select 1\nx = 1",
        "pd.merge?\n??pd.merge\nx = 1",
        "pip install -U pandas\ncd ../data\nx = 1",
        "# slow\n%%time\nx = 1",
        "%time x = 1",
        "%time for i in y: z(i)\nx = 1",
    ],
)
def test_ipython_syntax_is_masked_and_python_keeps_its_place(text):
    (code,) = code_of(text)
    statement = ast.parse(code).body[-1]
    assert text.splitlines()[statement.lineno - 1][statement.col_offset :] == "x = 1"


@pytest.mark.parametrize(
    "text",
    [
        "x = (a\n  % b\n  != c)",
        'x = """\n%s\n!\n"""',
        "x = a \\\n % b",
        "cat = 1\nls -= 2\nrun  = 3\nrm.x = 1  # why?",
    ],
)
def test_python_that_looks_like_a_magic_is_left_alone(text):
    assert code_of(text) == [text]


def test_other_languages_are_not_read_as_python():
    assert code_of("%%bash\nls | wc") == []
    assert code_of("x <- 1", kernelspec={"language": "R"}) == []


def test_python_2_print_statements_do_not_hide_a_cell():
    (code,) = code_of("print 'rows', len(x)\ny = 1", language_info={"version": "2.7.9"})
    assert len(ast.parse(code).body) == 2


def test_a_broken_cell_does_not_hide_the_others(project):
    project(
        {"n.ipynb": notebook("md:# Title", "x = (", "%%sql\nselect *", "%time y = 1\n" + LEAKY)}
    )
    found = [(f.rule, f.cell) for f in leaklint.check().findings]
    assert found == [("syntax-error", 2), ("future-shift", 4)]


@pytest.mark.parametrize("text", ["", "{", "[]", '{"cells": [1]}', "[" * 100_000])
def test_a_damaged_notebook_is_a_finding(project, text):
    project({"n.ipynb": text})
    assert [finding.rule for finding in leaklint.check().findings] == ["syntax-error"]


@pytest.mark.parametrize("ascii_only", [False, True])
def test_a_repair_changes_only_its_own_bytes(project, ascii_only):
    body = json.loads(notebook("md:prêt", "%time y = 1\n" + LEAKY.replace("before", "avant_é")))
    body["cells"][1]["metadata"] = {"source": "elsewhere"}
    before = json.dumps(body, indent=1, ensure_ascii=ascii_only).replace("\n", "\r\n").encode()
    path = project({"n.ipynb": before}) / "n.ipynb"
    assert leaklint.check(fix=True).status == "clean"
    assert path.read_bytes() == before.replace(b"shift(-1)", b"shift(1)")
    nbformat.validate(nbformat.read(path, 4))
