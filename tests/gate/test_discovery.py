import json

import pytest

import leaklint
from leaklint.static.discovery import walk
from tests.gate.samples import CLEAN, LEAKY, failing, notebook


def walked(root):
    return [path.relative_to(root).as_posix() for path in walk(root)]


def test_a_walk_skips_ignored_files_environments_and_checkpoints(project):
    names = [
        *("a.py", "b.ipynb", "notes.txt", "build/c.py", "src/d.py", "src/old_e.py"),
        *("src/old_kept.py", "env311/pyvenv.cfg", "env311/f.py", "conda/conda-meta/history"),
        *("conda/g.py", ".ipynb_checkpoints/b.ipynb"),
    ]
    ignores = {".gitignore": "build/\nold_*\n", "src/.gitignore": "!old_kept.py\n"}
    root = project(dict.fromkeys(names, "") | ignores)
    assert walked(root) == ["a.py", "b.ipynb", "src/d.py", "src/old_kept.py"]


def test_ignores_from_above_apply_unless_they_hide_the_folder_asked_for(project):
    names = [".git/HEAD", "src/a.py", "src/old_b.py", "build/c.py"]
    root = project(dict.fromkeys(names, "") | {".gitignore": "build/\nold_*\n"})
    assert walked(root / "src") == ["a.py"]
    assert walked(root / "build") == ["c.py"]


def test_symlink_loops_end(project):
    root = project({"src/a.py": ""})
    (root / "src/up").symlink_to(root)
    (root / "src/self.py").symlink_to(root / "src/self.py")
    assert walked(root) == ["src/a.py"]


def test_no_files_is_said_and_is_no_pass(cli):
    done = cli("check")
    assert done.returncode == 3
    assert "No Python files or notebooks were found" in done.stdout


def test_a_missing_path_is_bad_input(cli):
    done = cli("check", "nothing.py")
    assert (done.returncode, done.stderr) == (
        2,
        "leaklint: There is no file or folder nothing.py.\n",
    )


def test_named_files_are_checked_unless_exclusion_is_forced(project):
    project({"leaklint.yaml": "exclude: [old/]", "old/a.py": LEAKY, "b.py": CLEAN})
    assert leaklint.check().status == "clean"
    assert leaklint.check("old/a.py").status == "leak"
    forced = leaklint.check("old/a.py", force_exclude=True)
    assert forced.status == "clean"
    assert forced.unchecked == ["Every file that was named is excluded."]


def test_include_takes_globs(project):
    config = "include: ['**/f*.py']\nexclude: [old/]"
    project({"leaklint.yaml": config} | dict.fromkeys(["a/f.py", "a/g.py", "old/f.py"], LEAKY))
    assert failing(leaklint.check()) == [("a/f.py", "future-shift")]


def test_each_file_follows_its_nearest_config(project):
    project({"a/leaklint.yaml": "ignore: [future-shift]", "a/f.py": LEAKY, "b/f.py": LEAKY})
    assert failing(leaklint.check(["a", "b"])) == [("b/f.py", "future-shift")]


@pytest.mark.parametrize(
    ("arguments", "text", "path"),
    [
        (["-"], LEAKY, "-"),
        (["--stdin-filename", "f.py"], LEAKY, "f.py"),
        (["-", "--stdin-filename", "n.ipynb"], notebook(LEAKY), "n.ipynb"),
    ],
)
def test_standard_input(cli, project, arguments, text, path):
    project({"f.py": CLEAN})
    done = cli("check", *arguments, "--format", "json", stdin=text)
    assert done.returncode == 1
    assert [finding["path"] for finding in json.loads(done.stdout)["findings"]] == [path]


def test_paths_and_encodings_beyond_ascii(project):
    latin = ("# coding: latin-1\n# prêt\n" + LEAKY).encode("latin-1")
    project({"données/été.py": latin, "bom.py": LEAKY.encode("utf-8-sig"), "bad.py": b"\xff\xfe"})
    assert failing(leaklint.check()) == [
        ("bad.py", "syntax-error"),
        ("bom.py", "future-shift"),
        ("données/été.py", "future-shift"),
    ]
