"""The hook and CI snippets that `leaklint init` prints, pointed at this copy's own origin."""

import json
import re
import subprocess
from importlib import metadata
from urllib.parse import urlsplit
from urllib.request import url2pathname

_UNKNOWN_URL = "https://github.com/YOUR-ORG/leaklint"

_SNIPPETS = """\
# .pre-commit-config.yaml, then run `pre-commit install`
repos:
  - repo: {url}
    rev: {revision}
    hooks:
      - id: leaklint
{audit_hook}
# .github/workflows/leaklint.yml
on: [push, pull_request]
jobs:
  leaklint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # Install here whatever your audited code imports.
      - uses: {action}
"""
_AUDIT_HOOK = "      - id: leaklint-audit  # needs leaklint in your own environment\n"


def snippets(*, audits: bool) -> str:
    url, revision = _origin()
    on_github = re.search(r"github\.com[/:]([\w.-]+/[\w.-]+?)(\.git)?/?$", url)
    return _SNIPPETS.format(
        url=json.dumps(url),
        revision=json.dumps(revision),
        audit_hook=_AUDIT_HOOK if audits else "",
        action=f"{on_github[1] if on_github else 'YOUR-ORG/leaklint'}@{revision}",
    )


def _origin() -> tuple[str, str]:
    """The repository and commit that this copy was installed from, as pip recorded them."""
    try:
        record = metadata.distribution("leaklint-temporal").read_text("direct_url.json")
        origin = json.loads(record or "{}")
        if "vcs_info" in origin:
            return origin["url"], origin["vcs_info"]["commit_id"]
        clone = url2pathname(urlsplit(origin["url"]).path)
        command = ["git", "-C", clone, "rev-parse", "HEAD"]
        return clone, subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL).strip()
    except (metadata.PackageNotFoundError, KeyError, OSError, subprocess.CalledProcessError):
        return _UNKNOWN_URL, "main"
