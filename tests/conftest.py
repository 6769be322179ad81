import os
import subprocess
import sys

import pytest


@pytest.fixture
def cli(tmp_path):
    """Run the command as a user does, by default in an empty folder."""

    def run(*arguments, cwd=tmp_path, stdin=None, env=None):
        return subprocess.run(
            [sys.executable, "-m", "leaklint", *map(str, arguments)],
            cwd=cwd,
            input=stdin or "",
            env={**os.environ, **(env or {})},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
            check=False,
        )

    return run


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Write files, given by relative path, into a scratch project that is the working folder."""
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path

    return write
