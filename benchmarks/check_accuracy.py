"""`check` beside the other linters, on the model-written cases of casebook.yaml.

A leaky case is caught by a finding in a statement marked `# LEAK`. A clean case with any finding
is a false alarm.
"""

import ast
import json
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import yaml

from benchmarks.harness import Accuracy, script

MARK = "  # LEAK"

# For each linter: its arguments, and how to get paths and lines from its JSON.
LINTERS: dict[str, tuple[str, Callable[[Any], Iterable[Any]]]] = {
    "leaklint": (
        "check --no-cache --format json",
        lambda out: [(f["path"], f["line"]) for f in out["findings"] if f["severity"] != "info"],
    ),
    "quantlint": (
        "--json",
        lambda out: [place.split()[0].split(":") for f in out for place in f["locations"]],
    ),
    "timeleak": ("--format json", lambda out: [(f["path"], f["line"]) for f in out]),
    "lookahead-lint": (
        "--format json",
        lambda out: [(f["path"], f["line"]) for f in out["findings"]],
    ),
}


def measure(scale: float) -> list[Accuracy]:
    return [score(linter) for linter in LINTERS]


def score(linter: str) -> Accuracy:
    book = yaml.safe_load(Path(__file__).with_name("casebook.yaml").read_text(encoding="utf-8"))
    cases = list(book.values())
    found = _lines_found(linter, cases)
    leaky = [
        lines & _marked(case) for case, lines in zip(cases, found, strict=True) if MARK in case
    ]
    clean = [lines for case, lines in zip(cases, found, strict=True) if MARK not in case]
    caught, alarms = sum(map(bool, leaky)), sum(map(bool, clean))
    return Accuracy(linter, "short files, linted", caught, len(leaky), alarms, len(clean))


def _lines_found(linter: str, cases: list[str]) -> list[set[int]]:
    arguments, places = LINTERS[linter]
    with tempfile.TemporaryDirectory() as folder:
        for number, case in enumerate(cases):  # neither a name nor a mark gives the answer away
            Path(folder, f"m{number}.py").write_text(case.replace(MARK, ""), encoding="utf-8")
        command = [script(linter), *arguments.split(), "."]
        output = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=False).stdout
    found: list[set[int]] = [set() for _ in cases]
    for path, line in places(json.loads(output)):
        found[int(Path(path).stem[1:])].add(int(line))
    return found


def _marked(case: str) -> set[int]:
    """The lines of each simple statement, or header of a compound one, that holds a mark."""
    marks = {n for n, line in enumerate(case.splitlines(), 1) if line.endswith(MARK)}
    spans = [
        range(node.lineno, node.body[0].lineno if hasattr(node, "body") else node.end_lineno + 1)
        for node in ast.walk(ast.parse(case))
        if isinstance(node, ast.stmt)
    ]
    return marks.union(*(span for span in spans if marks.intersection(span)))
