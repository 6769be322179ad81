import re
import subprocess
import sys

import pytest

from leaklint import Report
from leaklint.figures import Heading, Listing, Table
from leaklint.report import render
from tests.report.samples import finding


@pytest.fixture
def terminal(monkeypatch):
    def show(report, columns=80, **environment):
        for name in ("NO_COLOR", "FORCE_COLOR", "TERM"):
            monkeypatch.delenv(name, raising=False)
        for name, value in {"COLUMNS": str(columns), **environment}.items():
            monkeypatch.setenv(name, value)
        return render(report, "text", terminal=True)

    return show


def test_a_whole_report():
    report = Report(
        [finding(), finding(severity="info")],
        checked=["2 files."],
        unchecked=["One loader."],
        baselined=3,
    )
    assert str(report) == (
        "error LK101 future-shift: `next` reads 1 period ahead.\n"
        "  --> features.py:9:21\n"
        "   |\n"
        ' 9 | panel["next"] = by_loan[close].shift(-1)  # tomorrow\n'
        "   |                 ^^^^^^^^^^^^^^^^^^^^^^^^\n"
        "   = trail: 1. line 9: moves the future back\n"
        "            2. train.py:12: is fitted on\n"
        "               | model.fit(X, y)\n"
        "   = help: Shift the other way.\n"
        "\n"
        "Checked:\n"
        "  - 2 files.\n"
        "Not checked:\n"
        "  - One loader.\n"
        "\n"
        "1 info finding not shown (future-shift 1); see --strict.\n"
        "The baseline hides 3 known findings.\n"
        "Failed: found 1 error.\n"
    )


def test_carets_stand_under_the_span_after_tabs_and_wide_characters():
    source = '\tx =\tdf["価格"].shift(-1)\n'
    text = str(Report([finding(source=source, col=15, end_col=24)]))
    assert ' 9 | x =    df["価格"].shift(-1)\n   |' + " " * 19 + "^" * 9 + "\n" in text


def test_a_long_span_keeps_its_ends():
    source = "".join(f"step_{n}()\n" for n in range(50))
    text = str(Report([finding(source=source, col=1, end_line=58, end_col=10)]))
    assert re.findall(r"(\d+) \| step_(\d+)", text) == [
        (str(n + 9), str(n)) for n in (0, 1, 2, 48, 49)
    ]


def test_evidence_adds_only_what_the_message_lacks():
    replay = "leaklint.audit(..., cutoffs=['2010-06'])"
    evidence = {"rows": 1420, "share": 0.0129, "cutoff": "2010-06", "lag": 4, "replay": replay}
    message = "1,420 rows (1.3%) moved after 2010-06."
    found = finding(message, engine="audit", evidence=evidence, values={"now": 1.00000001})
    expected = f"   = evidence: lag: 4\n   = replay: {replay}\n   = values: now: 1.00000001\n"
    assert expected in Report([found]).render(show_values=True)


def test_a_notebook_finding_names_its_cell():
    assert "--> a.ipynb:cell 2:9:21" in str(Report([finding(path="a.ipynb", cell=2)]))


@pytest.mark.parametrize("columns", [40, 80, 120])
def test_everything_fits_the_terminal(terminal, columns):
    words = "many words " * 40
    source = "x = " + "a + " * 500 + "y.shift(-1)" + " + b" * 500
    found = finding(words, source=source, col=2005, end_col=2016, help=words)
    table = Table("Scores", ["name", "notes"], [["first", words]], words)
    text = terminal(Report([found], checked=[words], figures=[table]), columns, NO_COLOR="1")
    assert max(map(len, text.splitlines())) <= columns
    code, carets = text[text.index(" 9 | ") :].splitlines()[:2]
    assert code[carets.index("^") : carets.rindex("^") + 1] == "y.shift(-1)"


def test_colour_is_for_terminals_that_want_it(terminal):
    report = Report([finding()])
    assert "\x1b[1;31m" in terminal(report)
    assert re.sub(r"\x1b\[[\d;]+m", "", terminal(report)) == terminal(report, NO_COLOR="1")
    assert "\x1b" not in terminal(report, TERM="dumb") + str(report)


def test_force_color_reaches_a_pipe_but_not_a_file(cli, project):
    folder = project({"broken.py": "def f(x.shift(:\n"})
    forced = {"FORCE_COLOR": "1", "NO_COLOR": ""}
    assert "\x1b[" in cli("check", env=forced).stdout
    cli("check", "--output-file", "out.txt", env=forced)
    assert (folder / "out.txt").read_text().startswith("error LK001")


def test_statistics_count_by_rule():
    report = Report([finding(), *[finding(rule="ungrouped")] * 10])
    lines = render(report, "text", statistics=True).splitlines()
    assert lines[:2] == ["10  LK104  ungrouped", " 1  LK101  future-shift"]


def test_tables_align_and_name_their_target():
    table = Table("Scores", ["model", "score"], [["forest", "0.6"], ["linear", "10.25"]])
    text = str(Report(figures=[Heading("splits a.csv"), table, Listing("Paste", "cv = 1")]))
    assert "Scores (splits a.csv)\n  model   score\n  forest    0.6\n  linear  10.25\n" in text
    assert "\n    cv = 1\n" in text


def test_text_imports_no_heavy_library():
    program = (
        "import sys, leaklint; str(leaklint.Report());"
        "print({'rich', 'jinja2', 'matplotlib', 'numpy', 'json'} & set(sys.modules))"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stdout == "set()\n"
