"""A cache is used while it is right, and only then."""

import os
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import leaklint
from leaklint.static import analysis, linter

MAIN = (
    "from tools import step\ndef build_features(df):\n    df['a'] = step(df['x'])\n    return df\n"
)
TOOLS = "from settings import N\ndef step(s):\n    return s.shift(N)\n"
LEAKY = {"main.py": MAIN, "tools.py": TOOLS, "settings.py": "N = -1\n"}


@pytest.fixture
def analysed(monkeypatch):
    """The names of the files that were not taken from the cache."""
    names, result_of = [], linter.Linter.result_of

    def noting(self, file):
        names.append(file.path.name)
        return result_of(self, file)

    monkeypatch.delenv("LEAKLINT_CACHE_DIR", raising=False)
    monkeypatch.setattr(linter.Linter, "result_of", noting)
    return names


def status(path=".", **options):
    report = leaklint.check(path, **options)
    assert report.findings == leaklint.check(path, no_cache=True, **options).findings
    return report.status


def test_only_what_an_edit_bears_on_is_analysed_again(project, analysed):
    project(LEAKY | {"other.py": "def lag(s):\n    return s.shift(1)\n"})
    first = leaklint.check(".")
    analysed.clear()
    assert leaklint.check(".") == first
    assert analysed == []
    project({"settings.py": "N = 1\n"})
    assert leaklint.check(".").status == "clean"
    assert sorted(analysed) == ["main.py", "settings.py", "tools.py"]


def test_one_file_brings_in_only_the_files_that_use_it(project, analysed):
    package = {"lib/__init__.py": "from .a import f\nfrom .b import g\n"}
    package |= {"lib/a.py": "def f(s): ...\n", "lib/b.py": "def g(s): ...\n"}
    project(
        package | {"uses_a.py": "import lib\nlib.f(1)\n", "uses_b.py": "import lib\nlib.g(1)\n"}
    )
    leaklint.check("lib/a.py")
    assert analysed == ["a.py", "uses_a.py"]


def test_an_edit_that_keeps_size_and_time_is_seen(project):
    settings = project(LEAKY | {"settings.py": "N = +1\n"}) / "settings.py"
    assert status("main.py") == "clean"
    before = settings.stat()
    settings.write_text("N = -1\n")
    os.utime(settings, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert status("main.py") == "leak"


def test_a_helper_that_comes_changes_and_goes(project):
    root = project({"main.py": MAIN, "settings.py": "N = -1\n"})
    assert status("main.py") == "clean"
    project({"tools.py": "from inner import step\n", "inner.py": "def step(s):\n    return s\n"})
    assert status("main.py") == "clean"
    project({"inner.py": TOOLS})
    assert status("main.py") == "leak"
    (root / "inner.py").unlink()
    assert status("main.py") == "clean"


def test_a_new_caller_is_seen_from_the_helper(project):
    project({"tools.py": "def step(s, n=1):\n    return s.shift(n)\n"})
    assert status("tools.py") == "clean"
    project({"main.py": MAIN.replace("df['x']", "df['x'], -1")})
    assert status("tools.py") == "leak"


def test_options_and_api_files_are_part_of_the_key(project):
    described = "packages: [tools]\nfunctions:\n  step: {{does: window, ahead: {}}}\n"
    project(LEAKY | {"apis.yaml": described.format(0)})
    assert status("main.py") == "leak"
    assert status("main.py", label_functions=["build_*"]) == "clean"
    assert status("main.py", apis=["apis.yaml"]) == "clean"
    project({"apis.yaml": described.format(1)})
    assert status("main.py", apis=["apis.yaml"]) == "leak"


def test_random_edits(project):
    versions = {
        "main.py": [MAIN, MAIN.replace("step(df['x'])", "0"), MAIN.replace("tools", "lib.tools")],
        "tools.py": [TOOLS, "def step(s):\n    return s\n", "from lib.tools import *\n", "def ("],
        "lib/tools.py": [TOOLS, "def step(s):\n    return s.bfill()\n", ""],
        "settings.py": ["N = 1\n", "N = -2\n", ""],
    }
    generator, seen = random.Random(0), set()
    project({name: texts[0] for name, texts in versions.items()})
    for name in generator.choices(list(versions), k=30):
        project({name: generator.choice(versions[name])})
        seen.add(status(generator.choice([".", *versions])))
    assert seen == {"clean", "leak"}


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: b"\xff\x00" * 50,
        lambda content: content.replace(b"future-shift", b"backward-fill"),
    ],
)
def test_a_damaged_cache_is_replaced(damage, project, analysed):
    root = project(LEAKY)
    first = leaklint.check(".")
    [path] = (root / ".leaklint_cache").glob("*.json")
    path.write_bytes(damage(path.read_bytes()))
    assert leaklint.check(".") == first
    analysed.clear()
    assert leaklint.check(".") == first
    assert analysed == []


def test_a_cache_that_cannot_be_written(project, analysed):
    root = project(LEAKY | {".leaklint_cache": "a file, where the folder would be"})
    assert status() == status() == "leak"
    assert {path.name for path in root.iterdir()} == {*LEAKY, ".leaklint_cache"}


def test_no_cache_writes_nothing(project, analysed):
    root = project(LEAKY)
    leaklint.check(".", no_cache=True)
    assert {path.name for path in root.iterdir()} == set(LEAKY)


def test_a_crash_is_not_kept(project, monkeypatch):
    project(LEAKY)
    with monkeypatch.context() as patch:
        patch.delenv("LEAKLINT_DEBUG", raising=False)
        patch.setattr(analysis, "analyse", None)
        assert {f.rule for f in leaklint.check(".").findings} == {"syntax-error"}
    assert {f.rule for f in leaklint.check(".").findings} == {"future-shift"}


def test_concurrent_runs(project, cli, analysed):
    root = project(LEAKY)
    with ThreadPoolExecutor(4) as threads:
        runs = list(threads.map(lambda path: cli("check", path), [".", *LEAKY][:3] * 2))
    assert {run.returncode for run in runs} == {1}
    assert sorted(path.suffix for path in (root / ".leaklint_cache").iterdir()) == ["", ".json"]
    assert status() == "leak"
