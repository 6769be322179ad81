"""`leaklint audit`: from a function or a file to the auditor's report on it."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from leaklint.config import Config
from leaklint.errors import InputError
from leaklint.files import shown_path
from leaklint.findings import Report
from leaklint.options.report import ReportOptions
from leaklint.options.target import AuditOptions
from leaklint.outline import Definition, Survey
from leaklint.panel.importing import existing_file, split_reference
from leaklint.panel.reading import read_table
from leaklint.runtime.target.callables import as_function
from leaklint.runtime.target.files import FileAudit
from leaklint.runtime.target.origins import origin_of, source_of_function
from leaklint.runtime.target.subjects import audit_bound
from leaklint.runtime.target.supervising import Watch, supervised
from leaklint.runtime.target.supplying import bind_function
from leaklint.static.sources import Cell, Source, read_source
from leaklint.static.survey import survey, survey_function
from leaklint.workflows import triage


def audit(build: Callable[..., Any] | Any, data: Any = None, **given: Any) -> Report:
    """Change the future, and report each output column of `build` whose past moves.

    `build` is a function, a method, a transformer, or `"FILE[:NAME]"`. It gets `data`, a frame or
    a path, and then each of `tables` by name. With no data, some is made up.
    """
    given = given if data is None else {**given, "data": data}
    if isinstance(build, str | os.PathLike):
        return audit_files([os.fspath(build)], given)
    options = _options(Config.find(".", given), given)
    triage.require_rules((options, "audit"))
    function = as_function(build, options)
    origin = origin_of(function)
    found = replace(_survey_of(function), name=origin.name.rpartition(":")[2])
    report = audit_bound(bind_function(function, found, options, None), origin)
    return triage.triage(report, options, "audit", [origin.name])


def audit_files(references: Sequence[str], given: Mapping[str, Any]) -> Report:
    """Audit each FILE[:NAME] in turn; with none, what the config lists."""
    near = split_reference(references[0])[0] if references else "."
    config = Config.find(near, given)
    jobs = [job for reference in references for job in _jobs_for(reference, given)]
    jobs = jobs or [_options(config, given, entry) for entry in config.entries("audits")]
    if not jobs:
        raise InputError("Name a file to audit, or set `target` or `audits` in the config.")
    triage.require_rules(*((job, "audit") for job in jobs))
    if len(jobs) == 1:
        return run(jobs[0])
    reports = [_attempt(replace(job, baseline=None, write_baseline=None)) for job in jobs]
    reporting = {name: given[name] for name in given.keys() & vars(ReportOptions()).keys()}
    return triage.against_baseline(Report.joined(reports), config.options(ReportOptions, reporting))


def run(options: AuditOptions) -> Report:
    if not options.target:
        raise InputError("An entry of `audits` needs a `target`.")
    reports = supervised(partial(_reports, _with_memory_read(options)), options.timeout)
    if len(reports) > 1:
        reports = {name: _labelled(name, report) for name, report in reports.items()}
    parts = [triage.selected(report, options, "audit", [name]) for name, report in reports.items()]
    return triage.against_baseline(parts[0] if len(parts) == 1 else Report.joined(parts), options)


def _with_memory_read(options: AuditOptions) -> AuditOptions:
    """A file is audited in another process, which may not see this one's `memory://`."""

    def read(source: Any) -> Any:
        is_here = isinstance(source, str) and source.startswith("memory://")
        return read_table(source, options) if is_here else source

    tables = {name: read(source) for name, source in options.tables.items()}
    return replace(options, data=read(options.data), tables=tables)


def _jobs_for(reference: str, given: Mapping[str, Any]) -> list[AuditOptions]:
    """A file that the config lists is audited as each of its entries says."""
    path, name = split_reference(reference)
    config = Config.find(path, given)
    entries = [
        entry
        for entry in config.targets.get("audits", [])
        for listed, listed_name in [split_reference(entry.get("target", ""))]
        if listed == Path(os.path.abspath(path))
        and (None in (name, listed_name) or name == listed_name)
    ]
    named = {**given, "target": reference}
    return [
        _options(config, named if name or not entry else given, entry) for entry in entries or [{}]
    ]


def _options(
    config: Config, given: Mapping[str, Any], entry: Mapping[str, Any] | None = None
) -> AuditOptions:
    """Data that the user names has to be there: only the config's may give way to a schema."""
    options = config.options(AuditOptions, given, entry)
    if "schema" in given and "data" not in given:
        return replace(options, data=None, tables={})
    return replace(options, schema=()) if "data" in given else options


def _attempt(options: AuditOptions) -> Report:
    name = shown_path(options.target or ".")
    try:
        return _labelled(name, run(options))
    except InputError as error:
        return Report(errors=[f"{name}: {error}"])


def _labelled(name: str, report: Report) -> Report:
    """Among several targets, each sentence says which one it is about."""
    kinds = ("checked", "unchecked", "doubts", "errors")
    said: dict[str, Any] = {
        kind: [
            line if line.startswith(name) else f"{name}: {line}" for line in getattr(report, kind)
        ]
        for kind in kinds
    }
    return replace(report, metrics={name: report.metrics} if report.metrics else {}, **said)


def _reports(options: AuditOptions, watch: Watch) -> dict[str, Report]:
    path, name = split_reference(options.target or "")
    source = read_source(existing_file(path))
    if source.problem:
        raise InputError(f"Cannot read {shown_path(path)}: {source.problem}.")
    cells = [(cell.number, cell.code) for cell in source.cells]
    outline = _outline(source, name, options)
    return FileAudit(source.path, name, cells, outline, options, _survey_of, watch).reports()


def _outline(source: Source, name: str | None, options: AuditOptions) -> Survey:
    """A `__main__` block is the script only if the rest of the file lacks the target."""
    imported = survey(source, options.label_functions)
    names = {*imported.variables, *(found.name for found in imported.definitions)}
    if name in names or (not name and (imported.script or imported.functions("features"))):
        return imported
    run = survey(source, options.label_functions, as_main=True)
    return run if run.script and (name or run.script.name) in run.variables else imported


def _survey_of(function: Any) -> Definition:
    if not (located := source_of_function(function)):
        return Definition("")
    path, text, line, known = located
    return survey_function(Source(path, (Cell(None, text, text),)), line, known) or Definition("")
