"""Gives each parameter a table, a column, a value from the config or what a loader returns."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from leaklint.errors import InputError, did_you_mean
from leaklint.names import is_time_name, suggests
from leaklint.options.target import AuditOptions
from leaklint.outline import Definition, Parameter
from leaklint.panel.keys import find_name, key_names, resolve_keys
from leaklint.panel.reading import as_pandas
from leaklint.runtime.inputs.containers import is_polars
from leaklint.runtime.inputs.stored import StoredTable
from leaklint.runtime.target.calling import Call, parameters_of

DATA = "data"  # the main table's name where no one parameter takes it

_Kind = inspect.Parameter


class Unbound(InputError):
    """A parameter that nothing supplies."""


@dataclass(frozen=True)
class Guess:
    """What made-up tables take for granted: about these `columns`, if there are any."""

    premise: str
    advice: str
    columns: tuple[str, ...] = ()


@dataclass(frozen=True)
class Bound:
    """A function that is ready to audit. `options` has the keys that binding settled.

    For each guess, `rivals` binds it again, to tables for which that guess is wrong.
    """

    call: Call
    inputs: dict[str, Any]
    options: AuditOptions
    as_of_parameter: str | None = None
    checked: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    rivals: Mapping[Guess, Callable[[], "Bound"]] = field(default_factory=dict)
    stored: StoredTable | None = None

    @property
    def as_of_example(self) -> Any:
        parameter = self.call.found.parameters.get(self.as_of_parameter or "")
        return parameter.example if parameter else None


class Signature:
    """A function's real parameters, with the roles that the survey saw for them."""

    def __init__(
        self, function: Callable[..., Any], found: Definition, options: AuditOptions
    ) -> None:
        self.function, self.options = function, options
        declared = parameters_of(function)
        self.takes_any = any(p.kind is _Kind.VAR_KEYWORD for p in declared.values())
        self.declared = {n: p for n, p in declared.items() if p.kind is not _Kind.VAR_KEYWORD}
        named = [name for name in self.declared if name not in options.arguments]
        self.parameters = {
            name: self._role(name, found, is_first=name == named[0]) for name in named
        }
        self.found = replace(found, parameters=self.parameters)

    def _role(self, name: str, found: Definition, *, is_first: bool) -> Parameter:
        declared = self.declared[name]
        is_variadic = declared.kind is _Kind.VAR_POSITIONAL
        required = declared.default is _Kind.empty and (is_first or not is_variadic)
        if name in found.parameters:
            surveyed = found.parameters[name]
            is_preset = not required and declared.default is not None  # as by `partial`
            return Parameter("value", False) if is_preset else replace(surveyed, required=required)
        if required and not is_first and suggests("parameters/as-of", name):
            return Parameter("as-of", required)
        return Parameter("table" if required or is_first else "value", required)

    @property
    def data_name(self) -> str:
        """The first parameter that takes a whole table, and is not given a side table."""
        tables = [name for name, found in self.parameters.items() if found.role == "table"]
        free = [name for name in tables if name not in self.options.tables]
        if self.options.data is None and tables:
            return next((use.name for use in self.found.tables if use.name in tables), tables[0])
        return next(iter(free), DATA)

    def bind(
        self,
        tables: Mapping[str, Any],
        supply: Callable[[str, Parameter], Any],
        data_name: str | None = None,
    ) -> Bound:
        """`tables` holds the main one. `supply` gives any other parameter's value, or None."""
        data_name = data_name or self.data_name
        inputs = {data_name: tables[data_name]}
        inputs |= {
            n: table for n, table in tables.items() if n in self.parameters or self.takes_any
        }
        arguments = self.options.arguments
        constants = {n: v for n, v in arguments.items() if n in self.declared or self.takes_any}
        columns, as_of = {}, None
        for name, parameter in self.parameters.items():
            if name in inputs:
                continue
            if parameter.role == "as-of" and as_of is None:
                as_of = name
            elif column := self._column_for(name, parameter, inputs[data_name]):
                columns[name] = column
            elif (value := supply(name, parameter)) is not None:
                (inputs if is_table(value) else constants)[name] = value
            elif parameter.required and data_name not in self.parameters and not columns:
                # The survey took the first parameter for something else, but the data has to go in.
                self.parameters[name] = Parameter("table")
                return self.bind({**tables, name: inputs[data_name]}, supply, name)
            elif parameter.required:
                raise Unbound(self._lacking(name, parameter))
        if data_name not in self.parameters and not columns and not self.takes_any:
            raise Unbound(f"'{self.found.name}' takes no table, so there is no future to change.")
        call = Call(self.function, self.found, data_name, constants, columns, self._positional)
        return Bound(call, inputs, self.options, as_of)

    @property
    def _positional(self) -> tuple[str, ...]:
        """The first goes by position in any case: a decorator's wrapper may name it otherwise."""
        by_place = (_Kind.POSITIONAL_ONLY, _Kind.VAR_POSITIONAL)
        return tuple(
            name
            for place, (name, declared) in enumerate(self.declared.items())
            if declared.kind in by_place or (not place and declared.kind is not _Kind.KEYWORD_ONLY)
        )

    def _column_for(self, name: str, parameter: Parameter, data: Any) -> str | None:
        takes_column = parameter.role in ("series", "array")
        use = self.found.table(name)
        if not parameter.required or not (takes_column or (use and len(use.columns) == 0)):
            return None
        frame = as_pandas(data)
        try:
            return str(find_name(name, key_names(frame)))
        except InputError:
            if not takes_column:
                return None
        keys = resolve_keys(frame, self.options.time, self.options.entity)
        values = [column for column in frame.columns if column not in (keys.time, *keys.entity)]
        if is_time_name(name):
            return keys.time  # type: ignore[return-value]
        return values[0] if len(values) == 1 else None

    def _lacking(self, name: str, parameter: Parameter) -> str:
        start = f"Nothing supplies the parameter '{name}' of '{self.found.name}'."
        unused = [
            given
            for given in (*self.options.tables, *self.options.arguments)
            if given not in self.declared
        ]
        if near := next((given for given in unused if did_you_mean(given, [name])), None):
            start += f" Is '{near}' a misspelling of it?"
        if parameter.role == "table":
            return f"{start} Give `--table {name}=PATH`, or define `load_{name}()` in the file."
        if parameter.role in ("series", "array"):
            return f"{start} The data has no column of that name."
        return f"{start} Set it under `arguments` in the config."


def after_earlier_steps(bound: Bound, steps: list[Call]) -> Bound:
    """Put before a function those of the file's earlier ones that make the columns it lacks."""
    data = bound.inputs[bound.call.data_name]
    if not isinstance(data, pd.DataFrame):
        return bound

    def lacking(call: Call) -> set[str]:
        return {name for use in call.found.tables[:1] for name in use.columns} - {*key_names(data)}

    wanted, earlier = lacking(bound.call), []
    for step in reversed(steps):
        if step.found.made & wanted:
            earlier.append(step)
            wanted = (wanted - step.found.made) | lacking(step)
    if not earlier:
        return bound
    said = f"It ran after {', '.join(step.found.name for step in reversed(earlier))}."
    call = replace(bound.call, earlier=tuple(reversed(earlier)))
    return replace(bound, call=call, checked=[*bound.checked, said])


def is_table(value: Any) -> bool:
    return isinstance(value, pd.DataFrame | pd.Series) or is_polars(value)
