"""`leaklint init`: a first config, from what the project's files define. It runs none of them."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from leaklint.config import Config
from leaklint.files import shown_path, write_atomically
from leaklint.options.target import AuditOptions
from leaklint.workflows import baseline
from leaklint.workflows.candidates import Candidate, Lookout
from leaklint.workflows.snippets import snippets

CONFIG = Path("leaklint.yaml")
BASELINE = Path("leaklint-baseline.json")

_MOST_SUGGESTIONS = 8


def init(tables: Sequence[str] = (), *, with_values: bool = False, **given: Any) -> str:
    """Write the files that are missing, and return what to tell the user."""
    existing = Config.find(".", {})
    schemas = _schemas(tables, existing.options(AuditOptions, given), with_values)
    said = [_create(path, text) for path, text in schemas.items()]
    if existing.path:
        said.append(f"Kept {shown_path(existing.path)}, which already configures leaklint.")
        said += [f"List {path} under `schema` there, if it is not yet." for path in schemas]
        return "\n".join([*said, "", snippets(audits=bool(existing.entries("audits")))])

    lookout = Lookout(Path.cwd())
    candidates, labels = lookout.feature_functions(), lookout.label_functions()
    said.append(_create(CONFIG, _config_text(candidates, labels, list(schemas), given)))
    said.append(_create(BASELINE, baseline.text(Counter())))
    ready = sum(not candidate.obstacle for candidate in candidates)
    said += [
        f"Feature functions: {len(candidates)} found, {ready} set to be audited. "
        f"Label functions: {len(labels)}.",
        "",
        "Next:",
        "  1. See today's findings: leaklint ci",
        f"     If an audit cannot run, give it what it asks for in {CONFIG}, or comment it out.",
        f"  2. Accept them, so that only new ones fail: leaklint ci --write-baseline {BASELINE}",
        f"  3. Add the hook and workflow below, and commit them with {CONFIG} and the baseline.",
        "",
    ]
    return "\n".join([*said, snippets(audits=ready > 0)])


def _create(path: Path, text: str) -> str:
    if os.path.lexists(path):
        return f"Kept {path}, which already exists."
    write_atomically(path, text.encode())
    return f"Wrote {path}."


def _schemas(tables: Sequence[str], options: AuditOptions, with_values: bool) -> dict[Path, str]:
    if not tables:
        return {}
    from leaklint.workflows.audit_schema import describe_table

    return {
        Path(f"{_stem(table)}.schema.yaml"): describe_table(table, options, with_values=with_values)
        for table in tables
    }


def _stem(table: str) -> str:
    named = [part for part in Path(shown_path(table)).parts if "*" not in part]
    return (named[-1].partition(".")[0] if named else "") or "table"


def _config_text(
    candidates: list[Candidate], labels: list[str], schemas: list[Path], given: Mapping[str, Any]
) -> str:
    keys = _common_keys(candidates) | {k: given[k] for k in ("time", "entity") if k in given}
    lines = [
        "# What `leaklint ci` runs. Paths are relative to this file.",
        "include: [.]  # the files and folders to lint",
        f"baseline: {BASELINE}  # accepted findings; only others fail",
        "",
        "# The columns that date a row and that name its series. Inferred if unset.",
        _setting("time", keys.get("time"), "date"),
        _setting("entity", keys.get("entity"), "[ticker]"),
        "",
        "# Functions that may read the future, because they build labels.",
        _setting("label-functions", labels, "[make_outcome]"),
        "",
        "# Feature functions to run with their future changed, on made-up data if none is set.",
        *_audit_lines(candidates),
    ]
    if schemas:
        lines += [_setting("schema", list(map(str, schemas)), "") + "  # shapes the made-up data"]
    lines += [
        "",
        "# Tables to check.",
        "# datasets:",
        "#   - {data: panel.parquet, label: default}",
    ]
    return "\n".join(lines) + "\n"


def _common_keys(candidates: list[Candidate]) -> dict[str, Any]:
    """A key at the top level holds for every audit, so all the functions must agree on it."""
    first, *others = [candidate.keys for candidate in candidates] or [{}]
    if not first.get("time"):  # a grouping with no clock beside it is as likely a category
        return {}
    return {name: key for name, key in first.items() if all(o[name] == key for o in others)}


def _setting(name: str, value: object, example: str) -> str:
    return f"{name}: {_yaml(value)}" if value else f"# {name}: {example}"


def _audit_lines(candidates: list[Candidate]) -> Iterable[str]:
    ready = [candidate for candidate in candidates if not candidate.obstacle]
    others = [candidate for candidate in candidates if candidate.obstacle]
    yield "audits:"
    yield from (f"  - target: {_yaml(candidate.target)}" for candidate in ready)
    for candidate in others[:_MOST_SUGGESTIONS]:
        yield f"  # - target: {_yaml(candidate.target)}  # off: {candidate.obstacle}"
    if not candidates:
        yield "  # - {target: features.py:build_features, data: panel.parquet}"


def _yaml(value: object) -> str:
    """JSON is YAML that keeps any name as text."""
    return json.dumps(value, ensure_ascii=False)
