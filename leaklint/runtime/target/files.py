"""Audits what a file defines: the functions chosen or named, or a script's variable."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from leaklint.errors import InputError
from leaklint.files import shown_path
from leaklint.findings import Report
from leaklint.options.target import AuditOptions
from leaklint.outline import Definition, Survey
from leaklint.panel.importing import attribute, load_module, user_code
from leaklint.panel.reading import as_pandas, table_name
from leaklint.runtime.target.binding import Bound, Unbound, after_earlier_steps
from leaklint.runtime.target.callables import Transformer, as_function
from leaklint.runtime.target.calling import Call
from leaklint.runtime.target.choosing import chosen, passed_over
from leaklint.runtime.target.loaders import Loaders
from leaklint.runtime.target.origins import Origin, installed_package, place_of
from leaklint.runtime.target.reading import Reading, working_folder
from leaklint.runtime.target.scripts import Cells, Script, definitions_only
from leaklint.runtime.target.subjects import audit_bound
from leaklint.runtime.target.supervising import Watch
from leaklint.runtime.target.supplying import bind_function, bind_reading


@dataclass
class FileAudit:
    """`survey_of` describes a function that the file's own survey does not have."""

    path: Path
    name: str | None
    cells: Cells
    survey: Survey
    options: AuditOptions
    survey_of: Callable[[Any], Definition]
    watch: Watch
    _steps: list[Call] = field(default_factory=list)

    def reports(self) -> dict[str, Report]:
        """A report for each target, by its name."""
        if self.name:
            found = self._named(self.name)
            return {self._target(found): self._audit(found)}
        self._refuse_broken_syntax()
        everything = chosen(self.survey, shown_path(self.path), self.options)
        if len(everything) == 1:
            audit = self._audit
        else:
            _ = self._module  # a file that cannot be imported fails once, not for each function
            audit = self._one_of_several
        reports = {self._target(found): audit(found) for found in everything}
        last = list(reports.values())[-1]
        last.unchecked += passed_over(self.survey, everything)
        if not any(report.checked or report.errors for report in reports.values()):
            last.errors.append(f"No function in {shown_path(self.path)} could be called.")
        return reports

    def _named(self, name: str) -> Definition:
        survey = self.survey
        if found := next((found for found in survey.definitions if found.name == name), None):
            return found
        if survey.script and name in survey.variables:
            survey.script.name = name
            return survey.script
        return Definition(name)

    def _one_of_several(self, found: Definition) -> Report:
        """One that cannot be called spoils the pass, unless it was never likely to be meant."""
        try:
            return self._audit(found)
        except InputError as error:
            if found.is_named_for_features:
                return Report(errors=[str(error)])
            if isinstance(error, Unbound):
                return Report(unchecked=[f"It was not audited. {error}"])
            advice = f"`leaklint audit {self._target(found)}` says why."
            return Report(doubts=[f"It could not be run, so was not audited. {advice}"])

    def _audit(self, found: Definition) -> Report:
        bound = self._bind_script(found) if found is self.survey.script else self._bind(found)
        place = place_of(self.path, found.line, found.cell)
        folder = installed_package(bound.call.function) or self.path.parent
        return audit_bound(bound, Origin(self._target(found), place, folder, self.options))

    def _bind_script(self, found: Definition) -> Bound:
        script = Script(self.path, self.cells, found.name)
        with self.watch.over(f"Importing the libraries of {shown_path(self.path)}"):
            script.import_libraries()
        return bind_reading(Reading(script, found, working_folder(self.path, found)), self.options)

    def _bind(self, found: Definition) -> Bound:
        owner_name, _, _ = found.name.rpartition(".")
        candidate = attribute(self._module, found.name, self.path)
        owner = attribute(self._module, owner_name, self.path) if owner_name else None
        with user_code(f"Cannot make '{found.name}'"):
            function = as_function(candidate, self.options, owner)
        if not found.tables:
            found = replace(self.survey_of(function), name=found.name, purpose=found.purpose)
        bound = self._bind_function(function, found)
        if isinstance(function, Transformer) and not self.name and self.options.fit_end is None:
            bound = _with_fixed_training(bound, function)
        if len(bound.inputs) == 1 and found.purpose == "features":
            self._steps.append(bound.call)
        return after_earlier_steps(bound, [step for step in self._steps if step is not bound.call])

    def _bind_function(self, function: Callable[..., Any], found: Definition) -> Bound:
        if not self._absent_files:
            return bind_function(function, found, self.options, self._loaders)
        skipped = (
            f"The top level of {shown_path(self.path)} was run only in part, "
            f"since there is no {', '.join(self._absent_files)}."
        )
        try:
            bound = bind_function(function, found, self.options, self._loaders)
        except InputError as error:
            raise type(error)(f"{error}\n{skipped}") from None
        return replace(bound, unchecked=[*bound.unchecked, skipped])

    @cached_property
    def _module(self) -> ModuleType:
        """A script or notebook is not run for the sake of its functions, as it needs its data."""
        with self.watch.over(f"Importing {shown_path(self.path)}"):
            if self.path.suffix == ".ipynb" or self._absent_files:
                meant = [f.name for f in self.survey.definitions if f.purpose != "other"]
                names = {name.partition(".")[0] for name in (*meant, self.name or "")}
                return definitions_only(self.path, self.cells, names)
            return load_module(self.path)

    @cached_property
    def _absent_files(self) -> list[str]:
        """Those that the top level reads."""
        script = self.survey.script
        folder = self.path.parent if self.path.suffix == ".ipynb" else Path()
        paths = [table.path for table in (script.tables if script else ()) if table.path]
        return [table_name(path) for path in paths if not (folder / path).exists()]

    @cached_property
    def _loaders(self) -> Loaders:
        return Loaders(self._module, self.survey, self.options, self.watch)

    def _refuse_broken_syntax(self) -> None:
        with user_code(f"Cannot import {shown_path(self.path)}"):
            for number, code in self.cells:
                if number is None:
                    ast.parse(code, str(self.path))

    def _target(self, found: Definition) -> str:
        return f"{shown_path(self.path)}:{found.name}"


def _with_fixed_training(bound: Bound, transformer: Transformer) -> Bound:
    """Nothing says how a transformer that was only found is fitted, so its fit is not accused."""
    fixed = replace(transformer, training=as_pandas(bound.inputs[bound.call.data_name]))
    return replace(bound, call=replace(bound.call, function=fixed))
