"""Lints the named files of one project, together with the files that call into them."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from leaklint.files import shown_path
from leaklint.findings import Report
from leaklint.options.check import CheckOptions
from leaklint.static import workers
from leaklint.static.apis import Apis
from leaklint.static.cache import Cache
from leaklint.static.hearsay import Hearsay, Question
from leaklint.static.project import File, Project
from leaklint.static.relevance import Relevance
from leaklint.static.results import FileResult, Record, as_finding, standing_findings, unreadable
from leaklint.static.sources import Source
from leaklint.static.syntax import doubtful_blocks


def lint(sources: Sequence[Source], options: CheckOptions, root: Path) -> Report:
    """Every finding whose place, trail or settings are in one of `sources`."""
    linter = Linter(sources, options, root)
    named = [linter.project.files[source.path] for source in sources]
    results = linter.results(named)
    callers = [result for file, result in results.items() if not result.is_test]
    paths = {shown_path(file.path) for file in named}
    found = (record for result in results.values() for record in result.findings)
    records = standing_findings((record for record in found if _touches(record, paths)), callers)
    records += [record for file in named for record in results[file].unparsed]
    report = Report([as_finding(record) for record in records], checked=[_counted(named)])
    report.unchecked = [
        f"{shown_path(file.path)}: calls to {', '.join(names)} were too many or too deep to follow."
        for file in named
        if (names := results[file].unfollowed)
    ]
    return report


def _touches(record: Record, paths: set[str]) -> bool:
    places = (place["path"] for place in (record, *record["trail"]))
    return not paths.isdisjoint([*places, *record["settings"]])


def _counted(files: list[File]) -> str:
    notebooks = sum(file.path.suffix.lower() == ".ipynb" for file in files)
    counts = ((len(files) - notebooks, "Python file"), (notebooks, "notebook"))
    return " and ".join(f"{n:,} {what}{'s' * (n != 1)}" for n, what in counts if n) + "."


class Linter:
    def __init__(self, sources: Sequence[Source], options: CheckOptions, root: Path) -> None:
        self.options = options
        self.project = Project(root, sources, lambda: self.apis.packages)
        self.hearsay = Hearsay(self.project, root)
        self.cache = Cache(root, options, self.project, self.hearsay)

    @cached_property
    def apis(self) -> Apis:
        return Apis(self.options.apis)

    @cached_property
    def relevance(self) -> Relevance:
        return Relevance(self.project, self.apis, self.options)

    def results(self, named: list[File]) -> dict[File, FileResult]:
        """Those of the named files, and of the files that may run their code."""
        known = {file: self.cache.get(file) for file in self.project.with_importers(named)}
        if missing := [file for file, result in known.items() if result is None]:
            needed = set(named)
            needed |= self.relevance.users_of(needed, [f for f in missing if f not in needed])
            missing = [file for file in missing if file in needed]
            results = workers.run_all(self.result_of, missing, _crashed)
            fresh = dict(zip(missing, results, strict=True))
            self.cache.put(fresh)
            known |= fresh
        return {file: result for file, result in known.items() if result}

    def result_of(self, file: File) -> FileResult:
        modules: set[str] = set()
        try:
            with self.project.recording(modules):
                result = self._analysed(file)
            result.is_test, result.modules = file.is_test, sorted(modules)
            result.digest = self.project.digest(file, result.modules)
        except RecursionError:
            return FileResult(unparsed=[unreadable(file.source, "it nests too deeply")])
        except MemoryError:
            return FileResult(unparsed=[unreadable(file.source, "memory ran out")])
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # a panic in libcst is no `Exception`
            if os.environ.get("LEAKLINT_DEBUG"):
                raise
            return _crashed(file, type(error).__name__)
        return result

    def _analysed(self, file: File) -> FileResult:
        if file.source.problem:
            return FileResult(unparsed=[unreadable(file.source, file.source.problem)])
        doubtful = doubtful_blocks(file)
        wanted = self.relevance.blocks_of(file)
        if not wanted and not doubtful:
            return FileResult()
        from leaklint.static.analysis import analyse
        from leaklint.static.flow.run import Run

        def confirms(question: Question) -> bool:
            answers.append((question, self.hearsay.confirms(file, question)))
            return answers[-1][1]

        answers: list[tuple[Question, bool]] = []
        run = Run(self.project, self.relevance, self.apis, self.options)
        result = analyse(run, file, wanted, doubtful, confirms)
        result.answers = answers
        return result


def _crashed(file: File, error: str = "a crash") -> FileResult:
    why = f"leaklint failed on it ({error}); please report this"
    return FileResult(unparsed=[unreadable(file.source, why)])
