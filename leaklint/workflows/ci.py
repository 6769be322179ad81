"""`leaklint ci`: everything that the config lists, as one report."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any

from leaklint.config import TARGET_LISTS, Config
from leaklint.errors import InputError, internal_error
from leaklint.figures import Heading
from leaklint.files import shown_path
from leaklint.findings import Report
from leaklint.options.report import ReportOptions
from leaklint.workflows import triage
from leaklint.workflows.check import Check

# For each list in the config: the command that runs an entry, and the option that names it.
_COMMANDS = {
    "audits": ("audit", "target"),
    "datasets": ("data", "data"),
    "splits": ("splits", "data"),
}


def ci(**given: Any) -> Report:
    config = Config.find(".", given)
    options = config.options(ReportOptions, given)
    jobs = _jobs(config, given)
    if not jobs:
        where = f"in {shown_path(config.path)}" if config.path else "here"
        raise InputError(
            f"Nothing is configured {where}, so nothing was checked. Run `leaklint init`, or "
            "set `include`, `audits`, `datasets` or `splits` in the config."
        )
    # One baseline pass over the whole, so that no target's entry excuses another's finding.
    return triage.against_baseline(Report.joined(_attempt(*job) for job in jobs), options)


def _jobs(config: Config, given: Mapping[str, Any]) -> list[tuple[str, Callable[[], Report]]]:
    jobs: list[tuple[str, Callable[[], Report]]] = []
    selections: list[tuple[ReportOptions, str]] = []
    if config.settings.get("include"):
        selections.append((config.options(ReportOptions, given), "check"))
        jobs.append(("check", lambda: Check((), given).report_before_baseline()))
    for listed, (command, naming) in _COMMANDS.items():
        for entry in config.entries(listed):
            options: Any = config.options(TARGET_LISTS[listed], given, entry)
            name = f"{command} {shown_path(getattr(options, naming) or '.')}"
            options = replace(options, baseline=None, write_baseline=None)
            jobs.append((name, partial(_run, command, options)))
            selections.append((options, command))
    if jobs:
        triage.require_rules(*selections)
    return jobs


def _run(command: str, options: Any) -> Report:
    return import_module(f"leaklint.workflows.{command}").run(options)


def _attempt(name: str, job: Callable[[], Report]) -> Report:
    """A broken target becomes an error on the report, and the other targets still run."""
    try:
        report = job()
    except InputError as error:
        return Report(errors=[f"{name}: {error}"])
    except Exception as error:
        return Report(errors=[f"{name}: {internal_error(error)}"])
    return replace(
        report,
        metrics={name: report.metrics} if report.metrics else {},
        figures=[Heading(name), *report.figures] if report.figures else [],
    )
