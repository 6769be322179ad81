"""`leaklint audit`: from a function or a file to the auditor's report on it."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

from leaklint.config import Config
from leaklint.files import shown_path
from leaklint.findings import Place, Report
from leaklint.options.target import AuditOptions
from leaklint.panel.importing import attribute, load_module, split_reference
from leaklint.panel.reading import is_path, read_table
from leaklint.runtime.subject import Subject
from leaklint.workflows.triage import triage


def audit(build: Callable[..., Any] | str | Path, data: Any = None, **given: Any) -> Report:
    """Change the future, and report each output column of `build` whose past moves."""
    given = {**given, "data": data}
    if callable(build):
        return _audit(build, None, Config.find(".", given).options(AuditOptions, given))
    config = Config.find(split_reference(str(build))[0], given)
    return run(config.options(AuditOptions, {**given, "target": build}))


def run(options: AuditOptions) -> Report:
    path, name = split_reference(str(options.target))
    module = load_module(path)
    return _audit(attribute(module, name or "build_features", path), module, options)


def _audit(build: Any, module: Any, options: AuditOptions) -> Report:
    from leaklint.runtime.auditor import audit_subject

    first, *others = inspect.signature(build).parameters
    inputs = {first: options.data, **options.tables}
    for name in (first, *others):
        if inputs.get(name) is None and hasattr(module, f"load_{name}"):
            inputs[name] = getattr(module, f"load_{name}")()
    inputs = {n: read_table(t, options) if is_path(t) else t for n, t in inputs.items()}
    file = Path(inspect.unwrap(build).__code__.co_filename)
    name = f"{shown_path(file)}:{build.__name__}"
    subject = Subject(
        call=lambda tables: build(tables.pop(first), **tables, **options.arguments),
        inputs=inputs,
        data_name=first,
        name=name,
        place=Place(path=shown_path(file)),
        code_root=file.parent,
    )
    return triage(audit_subject(subject, options), options, "audit", [name])
