"""`leaklint check`: finds the files, lints them by project, and sifts or repairs the findings."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from glob import glob
from pathlib import Path
from typing import Any

from leaklint.config import Config
from leaklint.errors import InputError
from leaklint.files import shown_path, write_atomically
from leaklint.findings import Finding, Report
from leaklint.options.check import CheckOptions
from leaklint.static import discovery, fixing
from leaklint.static.linter import lint
from leaklint.static.sources import Source, read_source, source_of
from leaklint.static.suppression import Suppressions
from leaklint.workflows import triage

Paths = str | Path | Iterable[str | Path]

# One repair can uncover the next, as when a sort is added and a shift's sign then shows.
_REPAIR_PASSES = 5


def check(paths: Paths = (), *, fix: bool = False, **given: Any) -> Report:
    """Lint files and folders; with none, the config's `include` or else the working folder.

    Takes each option of `leaklint check` as a keyword. `fix` repairs the files first.
    """
    run = Check(paths, given)
    if not fix:
        return run.report()
    repaired = run.repair()
    for path in repaired:
        write_atomically(path, run.contents[path])
    report = run.report()
    report.checked += [f"Repaired {shown_path(path)}." for path in repaired]
    return report


@dataclass
class _Project:
    """Files that share a root and a config. Patterns in `options` are relative to `base`."""

    root: Path
    base: Path
    options: CheckOptions
    files: dict[Path, None] = field(default_factory=dict)


class Check:
    """One run. `contents` stands in for the disk: it holds standard input, and repairs."""

    def __init__(
        self, paths: Paths, given: Mapping[str, Any], contents: Mapping[Path, bytes] | None = None
    ) -> None:
        self.contents = dict(contents or {})
        self._given = given
        self._config_in = cache(lambda folder: Config.find(folder, given))
        self._root_of = cache(discovery.project_root)
        self._projects: dict[tuple[Path, Path | None], _Project] = {}
        self._unreadable: list[OSError] = []
        named = [paths] if isinstance(paths, str | Path) else list(paths)
        self._options = self._config_in(named[0] if named else ".").options(CheckOptions, given)
        self._named = named or _expanded(self._options.include) or ["."]
        excludable = self._options.force_exclude or not named
        found = [self._add(Path(os.path.abspath(path)), excludable) for path in self._named]
        self._found_nothing = not any(found)

    def report(self) -> Report:
        triage.require_rules((self._options, "check"))
        return triage.against_baseline(self.report_before_baseline(), self._options)

    def report_before_baseline(self) -> Report:
        projects = [project for project in self._projects.values() if project.files]
        report = Report.joined(map(self._lint, projects))
        report.findings.sort(key=lambda f: (f.path or "", f.cell or 0, f.line or 0, f.col or 0))
        report.errors += [
            f"Cannot list {shown_path(error.filename)}: {error.strerror}."
            for error in self._unreadable
        ]
        if self._found_nothing:
            where = ", ".join(map(shown_path, self._named))
            report.doubts.append(f"No Python files or notebooks were found in {where}.")
        elif not projects:
            report.unchecked.append("Every file that was named is excluded.")
        return report

    def repair(self) -> list[Path]:
        """Repair in `contents` the files that were asked for, and return those that changed."""
        files = {shown_path(p): p for project in self._projects.values() for p in project.files}
        changed = set()
        for _ in range(_REPAIR_PASSES):
            unwritten = replace(self._options, write_baseline=None)
            report = triage.against_baseline(self.report_before_baseline(), unwritten)
            repairs = defaultdict(list)
            for finding in report.findings:
                if finding.fails and finding.edits:
                    repairs[finding.edits[0].path or finding.path].append(finding)
            now = [
                p for name, p in files.items() if name in repairs and self._mend(p, repairs[name])
            ]
            if not now:
                break
            changed.update(now)
        return sorted(changed)

    def diff(self) -> str:
        given = dict(self.contents)
        return "".join(
            fixing.diff(_source(path, given), _source(path, self.contents))
            for path in self.repair()
        )

    def _add(self, named: Path, excludable: bool) -> bool:
        """Take a file, or those in a folder. Returns whether there was any to consider."""
        if os.path.isdir(named):
            walked = discovery.walk(named, on_error=self._unreadable.append)
            return any([self._take(path, named, excludable=True) for path in walked])  # noqa: C419
        if not os.path.exists(named) and named not in self.contents:
            raise InputError(f"There is no file or folder {shown_path(named)}.")
        self._take(named, named.parent, excludable=excludable)
        return True

    def _take(self, path: Path, found_from: Path, *, excludable: bool) -> bool:
        config = self._config_in(path.parent)
        root = self._root_of(path.parent, found_from)
        if (root, config.path) not in self._projects:
            base = config.path.parent if config.path else root
            options = config.options(CheckOptions, self._given)
            self._projects[root, config.path] = _Project(root, base, options)
        project = self._projects[root, config.path]
        base = Path.cwd() if "exclude" in self._given else project.base
        if excludable and (
            discovery.matches(path, project.options.exclude, base)
            or discovery.is_generated(path, root)
        ):
            return False
        project.files[path] = None
        return True

    def _lint(self, project: _Project) -> Report:
        sources = {shown_path(path): _source(path, self.contents) for path in project.files}
        report = lint(list(sources.values()), project.options, project.root)
        unread = {finding.path for finding in report.findings if finding.rule == "syntax-error"}

        @cache
        def suppressions(name: str) -> Suppressions:
            return Suppressions(sources.get(name) or read_source(Path(os.path.abspath(name))))

        report = triage.without(report, lambda finding: suppressions(finding.path).hide(finding))
        whole = [name for name in sources if name not in unread]
        report.findings += [notice for name in whole for notice in suppressions(name).unused()]
        report = triage.without(report, lambda finding: _is_ignored_by_path(finding, project))
        if not whole and _is_left_out_unawares(report, project.options):
            report.doubts.append("No file could be parsed in full.")
        return triage.selected(report, project.options, "check", whole)

    def _mend(self, path: Path, findings: list[Finding]) -> bool:
        before = self.contents[path] if path in self.contents else path.read_bytes()
        self.contents[path] = fixing.repaired(source_of(path, before), before, findings)
        return self.contents[path] != before


def _is_left_out_unawares(report: Report, options: CheckOptions) -> bool:
    """Whether a broken file would pass only because `select` does not list `syntax-error`."""
    is_broken = any(f.rule == "syntax-error" and not f.cell for f in report.findings)
    return (
        is_broken and not options.reports("syntax-error") and "syntax-error" not in options.ignore
    )


def _expanded(include: Iterable[str]) -> list[str | Path]:
    """A glob that matches nothing stays, to be reported as a missing path."""
    return [
        path
        for pattern in include
        for path in ("*" in pattern and sorted(glob(pattern, recursive=True))) or [pattern]
    ]


def _source(path: Path, contents: Mapping[Path, bytes]) -> Source:
    return source_of(path, contents[path]) if path in contents else read_source(path)


def _is_ignored_by_path(finding: Finding, project: _Project) -> bool:
    ignores = project.options.per_file_ignores
    patterns = [pattern for pattern, rules in ignores.items() if finding.rule in rules]
    return discovery.matches(Path(os.path.abspath(finding.path or "")), patterns, project.base)
