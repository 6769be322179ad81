"""Runs the manual. Each page's blocks run in order, in a copy of docs/example/.

`sh` and `python` blocks are run; ```` ```sh exit=1 ```` expects that exit code. A block with
`title="name"` is saved under that name. Other blocks are only shown.
"""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# These would install the project or run this suite. test_installing.py and .ci/run cover them.
SET_UP = re.compile(
    r"^(make|pip install|pre-commit install|python -m benchmarks)\b.*", re.MULTILINE
)


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    folder = shutil.copytree(ROOT / "docs/example", tmp_path_factory.mktemp("docs") / "example")
    for command in ([sys.executable, "make_data.py"], ["git", "init", "--quiet"]):
        subprocess.run(command, cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_block_works(page, example, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(example, tmp_path / "example"))
    monkeypatch.syspath_prepend(Path.cwd())
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.delitem(sys.modules, "features", raising=False)
    namespace = {"__name__": "manual"}
    for language, info, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        options = dict(option.split("=") for option in shlex.split(info))
        if language == "yaml":
            assert yaml.safe_load(body)
        if "title" in options:
            Path(options["title"]).parent.mkdir(parents=True, exist_ok=True)
            Path(options["title"]).write_text(body, encoding="utf-8")
        elif language == "python":
            exec(compile(body, page.name, "exec"), namespace)
        elif language == "sh":
            script = ["bash", "-ec", SET_UP.sub("", body)]
            done = subprocess.run(script, capture_output=True, text=True, check=False)
            assert done.returncode == int(options.get("exit", 0)), body + done.stdout + done.stderr
        else:
            assert language in ("text", "json", "yaml", "toml", "diff"), body


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"^    .*|`[^`\n]*`", "", BLOCK.sub("", page.read_text("utf-8")), flags=re.M)
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_generated_pages_are_current():
    for name, page in runpy.run_path(str(ROOT / "docs/generate.py"))["PAGES"].items():
        assert (ROOT / "docs" / name).read_text(encoding="utf-8") == page(), "run `make docs`"
