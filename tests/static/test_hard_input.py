"""Input that is huge, deep or damaged is checked or refused by name, and never passed unseen."""

import ast
import contextlib
import json
import os
import random
import signal
import subprocess
import sys
import time
import warnings
from pathlib import Path

import pytest

import leaklint
from leaklint import catalog
from leaklint.static import relevance, syntax

LEAD = "def lead(s):\n    return s.shift(-1)\n"
SHAPES = {
    "calls": lambda n: "    x = s" + ".abs()" * (n // 2),
    "terms": lambda n: "    x = s" + " + s" * n,
    "conditions": lambda n: "    x = s" + " and s" * n,
    "strings": lambda n: "    x = " + " 'a'" * n,
    "branches": lambda n: "    if s == 0: pass" + "\n    elif s: pass" * n,
    "brackets": lambda n: "    x = " + "[" * (n // 15) + "]" * (n // 15),
}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only there")


def rules_by_path(report):
    return {(finding.path, finding.rule) for finding in report.findings}


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_just_within_the_limits(shape, project):
    code = f"def f(s):\n{shape(syntax.MAX_CHAIN - 20)}\n    return s.shift(-1)\n"
    assert rules_by_path(leaklint.check(project({"a.py": code}))) == {("a.py", "future-shift")}


@pytest.mark.parametrize("size", [syntax.MAX_CHAIN + 100, 30_000])
def test_past_the_limits_only_that_file_is_refused(size, project, cli):
    files = {
        f"{name}.py": LEAD.replace("\n", f"\n{shape(size)}\n", 1) for name, shape in SHAPES.items()
    }
    project(files | {"lead.py": LEAD})
    findings = json.loads(cli("check", "--format", "json").stdout)["findings"]
    assert {f["path"] for f in findings if "nests deeper" in f["message"]} == set(files)
    assert [f["path"] for f in findings if f["rule"] == "future-shift"] == ["lead.py"]


@pytest.mark.parametrize(
    "code", ["  x = 1\n", "else:\n    pass\n", "x = 1\0\n", "import a,\n", "@a\n", "x = '''\n"]
)
def test_broken_code_with_nothing_temporal_is_still_refused(code, project):
    assert rules_by_path(leaklint.check(project({"a.py": code}))) == {("a.py", "syntax-error")}


def test_a_long_chain_of_calls_is_followed(project):
    chain = "".join(f"def f{n + 1}(s, k):\n    return f{n}(s, k)\n" for n in range(300))
    ends = "def f0(s, k):\n    return s.shift(k)\ndef features(s):\n    return f300(s, -1)\n"
    assert rules_by_path(leaklint.check(project({"a.py": chain + ends}))) == {
        ("a.py", "future-shift")
    }


def test_a_tree_of_calls_ends_and_its_leak_is_found(project):
    tree = "".join(f"def f{n + 1}(s):\n    return f{n}(s) + f{n}(s)\n" for n in range(40))
    report = leaklint.check(project({"a.py": LEAD.replace("lead", "f0") + tree}))
    assert rules_by_path(report) == {("a.py", "future-shift")}


def test_a_leak_is_found_behind_any_amount_of_plumbing(project):
    code = f"""
def log(n): return write(n)
def write(n): return n
def lag(s, n): return s.shift(n)
def add(df, n): df[f"lag_{{n}}"] = lag(df["close"], n)
def build_features(df):
    {"log(1); add(df, 1); " * 200}
    add(df, -2)
    return df
"""
    [finding] = leaklint.check(project({"a.py": code})).findings
    assert (finding.rule, finding.feature) == ("future-shift", "lag_-2")


def test_imports_that_go_round_in_a_circle(project):
    files = {"a/__init__.py": "from a.b import *\nfrom a.b import b as a\n", "lead.py": LEAD}
    files["a/b.py"] = "from a import *\nimport a.b as b\nfrom a import f\ndef g(): b.b.a.f()\n"
    assert rules_by_path(leaklint.check(project(files))) == {("lead.py", "future-shift")}


def test_a_failure_of_the_filter_is_a_finding(project, monkeypatch):
    monkeypatch.delenv("LEAKLINT_DEBUG", raising=False)
    monkeypatch.setattr(relevance.Relevance, "blocks_of", None)
    assert rules_by_path(leaklint.check(project({"a.py": ""}))) == {("a.py", "syntax-error")}


def mutated(text, generator):
    pieces = generator.choice([text.splitlines(keepends=True), text.split(" "), list(text)])
    glue = " " if " ".join(pieces) == text else ""
    for _ in range(generator.randint(1, 3)):
        at = generator.randrange(len(pieces))
        pieces[at : at + generator.randint(0, 1)] = generator.choice(
            [[], [generator.choice(pieces)], [generator.choice("()[]'\"\\#:\t\f\r\n-é")]]
        )
    return glue.join(pieces)


def is_python(text):
    try:
        with warnings.catch_warnings(action="ignore"):
            return bool(ast.parse(text))
    except SyntaxError:
        return False


@pytest.mark.parametrize("seed", range(4))
def test_mutated_sources(seed, project, monkeypatch):
    monkeypatch.setenv("LEAKLINT_DEBUG", "1")
    generator = random.Random(seed)
    paths = generator.sample(sorted(catalog.bundled("fixtures").glob("*/[a-z]*.py")), 20)
    texts = [mutated(path.read_text(encoding="utf-8"), generator) for path in paths]
    files = {f"m{number}.py": text for number, text in enumerate(texts)}
    found = rules_by_path(leaklint.check(project(files), no_cache=True))
    refused = {path for path, rule in found if rule == "syntax-error"}
    assert refused == {name for name, text in files.items() if not is_python(text)}


def start_check(root, instead):
    """The command on two workers, each of which runs `instead` on reaching `m1.py`."""
    program = f"""
import os, signal, time
from leaklint import cli
from leaklint.static import linter, workers
workers._CHARACTERS_PER_WORKER, workers._cores_to_fork_on = 1, lambda: 2
result_of = linter.Linter.result_of
def job(self, file):
    if file.path.name == "m1.py":
        {instead}
    return result_of(self, file)
linter.Linter.result_of = job
cli.main()
"""
    command = [sys.executable, "-c", program, "check", "--format", "json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, cwd=root, start_new_session=True, **pipes)


@on_linux
def test_a_file_that_kills_its_worker(project):
    root = project({f"m{number}.py": LEAD for number in range(3)})
    output, _ = start_check(root, "os.kill(os.getpid(), signal.SIGKILL)").communicate(timeout=200)
    rules = [finding["rule"] for finding in json.loads(output)["findings"]]
    assert rules == ["future-shift", "syntax-error", "future-shift"]


@on_linux
@pytest.mark.parametrize(
    ("send", "sent"),
    [(os.killpg, signal.SIGINT), (os.kill, signal.SIGINT), (os.kill, signal.SIGKILL)],
    ids=["Ctrl-C", "interrupted alone", "killed"],
)
def test_an_interrupted_check_leaves_nothing_behind(send, sent, project):
    root = project({f"m{number}.py": "" for number in range(3)} | {"m0.py": "x = 1\n"})
    process = start_check(root, "open('started', 'w').close(); time.sleep(600)")
    try:
        while not Path("started").exists() and process.poll() is None:
            time.sleep(0.02)
        send(process.pid, sent)
        output, errors = process.communicate(timeout=60)  # the pipes close with the last worker
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    assert process.returncode not in (0, 1)
    assert not output and b"Traceback" not in errors
    assert {path.name for path in root.iterdir()} == {"m0.py", "m1.py", "m2.py", "started"}
