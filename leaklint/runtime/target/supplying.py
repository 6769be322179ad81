"""Finds a function's inputs: the user's data, a schema, a loader, or else synthetic tables."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import Any

import pandas as pd

from leaklint.errors import InputError
from leaklint.options.target import AuditOptions
from leaklint.outline import Definition, Parameter, TableUse
from leaklint.panel.reading import is_path, read_table
from leaklint.panel.reading.locating import is_url
from leaklint.runtime.isolation import isolated
from leaklint.runtime.synthetic.plan import guessed_plan
from leaklint.runtime.synthetic.rivals import rival_plans
from leaklint.runtime.synthetic.schema import with_schemas
from leaklint.runtime.synthetic.search import Binder, bind_synthetic
from leaklint.runtime.synthetic.timeline import Timeline
from leaklint.runtime.target.binding import Bound, Signature, Unbound
from leaklint.runtime.target.calling import Call
from leaklint.runtime.target.given import bind_given, in_working_form
from leaklint.runtime.target.loaders import Loaders
from leaklint.runtime.target.reading import Reading
from leaklint.runtime.target.writes import writes_diverted


def bind_function(
    function: Callable[..., Any], found: Definition, options: AuditOptions, loaders: Loaders | None
) -> Bound:
    options = _without_absent_data(options)
    signature = Signature(function, found, options)
    roles = {parameter.role for parameter in signature.parameters.values()}
    if found.reads_files and roles.isdisjoint(["table", "series", "array"]):
        run = partial(_call_alone, function, _own_arguments(signature))
        return bind_reading(Reading(run, found, Path.cwd()), options)
    is_made_up = options.data is None and (options.schema or options.synthetic)
    if bound := bind_given(signature, None if is_made_up else loaders):
        return bound
    if options.tables:
        name = signature.data_name
        raise Unbound(f"Nothing supplies the main table '{name}'. Give `--data PATH`.")
    return _synthetic(found, _tables_to_make(signature), options, partial(_bind_made_up, signature))


def bind_reading(reading: Reading, options: AuditOptions) -> Bound:
    """`--data` and `--table` take the place of the files that the code would read."""
    options, found = _without_absent_data(options), reading.found
    main_name = found.tables[0].name if found.tables else "table_1"
    sources = options.tables | ({} if options.data is None else {main_name: options.data})
    # The code's own reader, with its own settings, takes a file of the format that it expects.
    paths = {n: _absolute(s) for n, s in sources.items() if _has_format(s, found.table(n))}
    served = {n: read_table(source, options) for n, source in sources.items() if n not in paths}
    read = partial(reading.own_tables, served, paths)
    tables = {} if options.synthetic else isolated(read, options.timeout, f"'{found.name}'")
    if not tables and not found.tables:
        raise InputError(f"'{found.name}' comes from no table that pandas or polars reads.")
    if not tables:
        uses = {table.name: table for table in found.tables}
        return _synthetic(
            found, uses, options, lambda made, _: _bound_reading(reading, made, main_name, options)
        )
    if options.data is None or main_name not in tables:
        main_name = max(tables, key=lambda name: len(tables[name]))
    bound = _bound_reading(reading, tables, main_name, options)
    said = f"The tables that it reads were changed as they were read: {', '.join(tables)}."
    bound = replace(bound, checked=[said])
    files = {name: sources[name] for name in served if is_path(sources[name])}
    return in_working_form(bound, files) if files else bound


def _bound_reading(
    reading: Reading, tables: dict[str, Any], main: str, options: AuditOptions
) -> Bound:
    return Bound(Call(reading, reading.found, main), tables, options)


def _synthetic(
    found: Definition, uses: dict[str, TableUse], options: AuditOptions, bind: Binder
) -> Bound:
    plan = with_schemas(guessed_plan(uses, options), options.schema)
    rivals = {
        guess: partial(bind_synthetic, rival, found, options, bind)
        for rival, guess in (() if options.schema else rival_plans(uses, options))
    }
    return replace(bind_synthetic(plan, found, options, bind), rivals=rivals)


def _bind_made_up(
    signature: Signature, tables: dict[str, pd.DataFrame], periods: Timeline
) -> Bound:
    """A date that splits the rows is made up too, and what is fitted before it may move them."""
    invented: dict[str, Any] = {}
    middle = periods.dates[len(periods.dates) // 2].normalize()

    def invent(name: str, parameter: Parameter) -> Any:
        if parameter.required and parameter.role == "date":
            invented[name] = f"{middle:%Y-%m-%d}" if parameter.example else middle
        elif parameter.required and parameter.example is not None:
            invented[name] = parameter.example
        return invented.get(name)

    bound = signature.bind(tables, invent)
    said = ", ".join(f"{name}={value!s}" for name, value in invented.items())
    checked = [f"These arguments were made up: {said}. The config's `arguments` sets them."]
    splits = any(signature.parameters[name].role == "date" for name in invented)
    fit_end = bound.options.fit_end or (
        f"{middle:%Y-%m-%d}" if splits and not bound.options.cutoffs else None
    )
    return replace(
        bound, checked=checked if said else [], options=replace(bound.options, fit_end=fit_end)
    )


def _own_arguments(signature: Signature) -> dict[str, Any]:
    """A path or a connection that only a reader uses need not be real: the reader is replaced."""
    given = {
        n: value for n, value in signature.options.arguments.items() if n in signature.declared
    }
    data = signature.options.data
    path = _absolute(data) if is_path(data) else "data"
    required = {name: found for name, found in signature.parameters.items() if found.required}
    return given | {
        n: path if found.role == "path" else found.example for n, found in required.items()
    }


def _call_alone(function: Callable[..., Any], arguments: dict[str, Any]) -> Any:
    """What it returns or, failing that, the last table that it saves."""
    with writes_diverted(every_file=False) as saved:
        result = function(**arguments)
    return saved[-1] if result is None and saved else result


def _tables_to_make(signature: Signature) -> dict[str, TableUse]:
    """The main one first, and an optional one only if the code reads its columns."""
    found, main = signature.found, signature.data_name
    uses = {main: found.table(main) or next(iter(found.tables), TableUse(main))}
    for name, parameter in signature.parameters.items():
        use = found.table(name) or TableUse(name)
        if parameter.role == "table" and (parameter.required or use.columns):
            uses.setdefault(name, use)
    return uses


def _absolute(path: Any) -> str:
    """The code may run in another folder."""
    return str(path) if is_url(path) else os.path.abspath(path)


def _has_format(source: Any, use: TableUse | None) -> bool:
    return bool(
        is_path(source)
        and use
        and use.path
        and PurePath(use.path).suffix == PurePath(source).suffix
    )


def _without_absent_data(options: AuditOptions) -> AuditOptions:
    """One config serves both a machine that has the data and a CI job that has only its schema."""
    data = options.data
    is_absent = is_path(data) and not (is_url(data) or "*" in str(data) or os.path.exists(data))
    return (
        replace(options, data=None, tables={})
        if options.synthetic or (options.schema and is_absent)
        else options
    )
