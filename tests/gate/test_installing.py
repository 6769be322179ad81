"""The package as users get it: from a wheel, from a git URL, as a hook and as an action."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.gate.samples import CLEAN, LEAKY, notebook

pytestmark = pytest.mark.installs

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
GIT = ("git", "-c", "user.name=test", "-c", "user.email=test@example.com")


def run(*command, cwd, expect=0, env=None):
    env = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", **(env or {})}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == expect, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a fresh repository, so that uncommitted changes are tested too."""
    copy = tmp_path_factory.mktemp("repository")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).is_file(), listed.split("\0")):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)
    for command in (["init"], ["add", "."], ["commit", "-m", "Snapshot"], ["tag", "v0.1"]):
        run(*GIT, *command, cwd=copy)
    return copy


def new_environment(folder):
    run(sys.executable, "-m", "venv", folder, cwd=folder)
    return folder / "bin"


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_it_runs_outside_the_checkout(repository, project, tmp_path_factory, origin):
    folder = tmp_path_factory.mktemp(origin)
    requirement = f"git+{repository.as_uri()}"
    if origin == "wheel":  # `build` makes the sdist, then the wheel from that
        run(sys.executable, "-m", "build", "--outdir", folder, cwd=repository)
        (requirement,) = folder.glob("*.whl")
    scripts = new_environment(folder)
    run(scripts / "pip", "install", requirement, cwd=folder)
    root = project({"features.py": LEAKY})
    leaklint = scripts / "leaklint"
    assert "future-shift" in run(leaklint, "check", cwd=root, expect=1)
    assert "before" in run(
        leaklint, "audit", "features.py", "--cutoff", "2009-06", cwd=root, expect=1
    )
    assert "A1" in run(leaklint, "demo", cwd=root)


@pytest.mark.parametrize("runner", ["pre-commit", "prek"])
def test_the_hooks_block_a_leak_and_accept_its_fix(repository, project, tmp_path_factory, runner):
    hooks = [{"id": "leaklint"}, {"id": "leaklint-audit"}]
    config = {"repos": [{"repo": str(repository), "rev": "v0.1", "hooks": hooks}]}
    root = project(
        {
            ".pre-commit-config.yaml": yaml.safe_dump(config),
            "leaklint.yaml": "exclude: [old/]\naudits: [{target: features.py, quick: true}]",
            "features.py": LEAKY,
            "study.ipynb": notebook(LEAKY),
            "old/features.py": LEAKY,
        }
    )
    home = str(tmp_path_factory.mktemp("hooks"))
    env = {"PRE_COMMIT_HOME": home, "PREK_HOME": home}
    run(runner, "validate-manifest", repository / ".pre-commit-hooks.yaml", cwd=root, env=env)
    run("git", "init", cwd=root)
    run(runner, "install", cwd=root, env=env)

    run("git", "add", ".", cwd=root)
    blocked = run(*GIT, "commit", "-m", "Leak", cwd=root, expect=1, env=env)
    assert blocked.count("..Failed") == 2
    assert "features.py:7" in blocked
    assert "study.ipynb:cell 1:7" in blocked
    assert "old/" not in blocked

    project({"features.py": CLEAN, "study.ipynb": notebook(CLEAN)})
    run("git", "add", ".", cwd=root)
    assert run(*GIT, "commit", "-m", "Fix", cwd=root, env=env).count("..Passed") == 2


def test_the_action_installs_and_annotates(repository, project, tmp_path_factory):
    scripts = new_environment(tmp_path_factory.mktemp("runner"))
    root = project({"leaklint.yaml": "include: [.]", "features.py": LEAKY})
    action = yaml.safe_load((repository / "action.yml").read_text())
    env = {name.upper().replace("-", "_"): i["default"] for name, i in action["inputs"].items()}
    env |= {"GITHUB_ACTION_PATH": str(repository), "PATH": f"{scripts}{os.pathsep}{os.defpath}"}
    install, gate = (step["run"] for step in action["runs"]["steps"])
    run("bash", "-ec", install, cwd=root, env=env)
    assert "::error file=features.py,line=7" in run(
        "bash", "-ec", gate, cwd=root, expect=1, env=env
    )


@pytest.mark.skipif(
    not shutil.which("actionlint") and not os.environ.get("CI"), reason="needs actionlint"
)
def test_actionlint_accepts_the_action_and_the_workflow_that_init_prints(cli, project):
    root = project({"features.py": CLEAN, "action.yml": (ROOT / "action.yml").read_text()})
    printed = cli("init").stdout
    workflow = printed[printed.index("on: [push") :].split("\n\n")[0]
    used = next(line for line in workflow.splitlines() if "leaklint@" in line).split()[-1]
    project({".github/workflows/leaklint.yml": workflow.replace(used, "./")})
    run("git", "init", cwd=root)
    run("actionlint", cwd=root)
