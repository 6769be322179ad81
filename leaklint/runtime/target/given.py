"""Binds a function to real tables, and finds the form in which it wants a file's dates."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from leaklint.errors import InputError, did_you_mean
from leaklint.options.target import AuditOptions
from leaklint.outline import Parameter, TableUse
from leaklint.panel.keys import key_values, resolve_keys
from leaklint.panel.reading import as_pandas, is_path, read_table
from leaklint.panel.reading.locating import locate
from leaklint.runtime.inputs.containers import is_polars
from leaklint.runtime.inputs.stored import StoredTable
from leaklint.runtime.isolation import Failure, Pool
from leaklint.runtime.outputs.shapes import as_frame
from leaklint.runtime.target.binding import Bound, Signature, is_table
from leaklint.runtime.target.callables import Transformer
from leaklint.runtime.target.loaders import Loaders

_TRIAL_ROWS = 2000


def bind_given(signature: Signature, loaders: Loaders | None) -> Bound | None:
    """None if nothing supplies the main table."""
    options, data_name = signature.options, signature.data_name
    notes: list[str] = []

    def loaded(name: str, parameter: Parameter | None = None) -> Any:
        if parameter and not parameter.required and signature.declared[name].default is not None:
            return None
        others = tuple(other for other in signature.parameters if other != name)
        loader = loaders and loaders.name_for(name, is_main=not parameter, others=others)
        if not loaders or not loader:
            return None
        try:
            table = loaders.load(loader)
        except InputError as error:
            # A loader that is not named for the table was only a guess, and may lack its files.
            if loader.endswith(name) or not isinstance(error.__cause__, FileNotFoundError):
                raise
            return None
        notes.append(f"'{name}' comes from `{loader}`.")
        return table

    wanted = {
        n: s for n, s in options.tables.items() if n in signature.parameters or signature.takes_any
    }
    sources = wanted if options.data is None else {**wanted, data_name: options.data}
    stored = StoredTable.at(options.data) if options.scheduler and is_path(options.data) else None
    readable = sources | ({data_name: stored.head} if stored else {})
    tables = {name: _read(source, options, notes) for name, source in readable.items()}
    if data_name not in tables:
        if (table := loaded(data_name)) is None:
            return None
        tables = _loaded_tables(table, signature) | tables
    bound = signature.bind(tables, loaded)
    files = {name: source for name, source in sources.items() if is_path(source)}
    if data_name in files:
        files[bound.call.data_name] = files.pop(data_name)
    unused = [
        f"The function takes no table '{name}'."
        for name in options.tables
        if name not in wanted and signature.found.purpose != "label"
    ]
    unused += _unused_arguments(signature, loaders)
    bound = replace(bound, checked=notes, unchecked=unused, stored=stored)
    return in_working_form(bound, files) if files else bound


def _unused_arguments(signature: Signature, loaders: Loaders | None) -> list[str]:
    """A misspelt argument would leave the default in force, unseen."""
    is_free = signature.takes_any or isinstance(signature.function, Transformer)
    names = [
        name
        for name in signature.options.arguments
        if name not in signature.declared and not is_free
    ]
    return [
        f"The function takes no argument '{name}'.{hint}"
        for name in names
        if (hint := did_you_mean(name, signature.declared)) or not loaders
    ]


def _read(source: Any, options: AuditOptions, notes: list[str]) -> Any:
    return source if is_table(source) else read_table(source, options, notes)


def _loaded_tables(loaded: Any, signature: Signature) -> dict[str, Any]:
    """One loader may give all of a function's tables: by name, or in its parameters' order."""
    main = signature.data_name
    names = [name for name, found in signature.parameters.items() if found.role == "table"]
    if isinstance(loaded, dict) and loaded.keys().isdisjoint(names):
        loaded = tuple(loaded.values())
    if isinstance(loaded, tuple) and len(loaded) == len(names):
        loaded = dict(zip(names, loaded, strict=True))
    tables = loaded if isinstance(loaded, dict) else {main: loaded}
    if not is_table(tables.get(main)):
        raise InputError(f"The loader of '{main}' returned {type(loaded).__name__}, not its table.")
    return {name: table for name, table in tables.items() if is_table(table)}


def in_working_form(bound: Bound, files: dict[str, Any]) -> Bound:
    """A text file does not say whether its dates are periods, text or an index. A trial does."""
    forms = _forms(bound, files)
    with Pool(bound.options.timeout) as pool:
        for place, (description, inputs) in enumerate(forms):
            sample = {
                **inputs,
                bound.call.data_name: inputs[bound.call.data_name].head(_TRIAL_ROWS),
            }
            (failure,) = pool.each([partial(_trial_call, bound, sample)])
            if not isinstance(failure, Failure):
                said = [f"The function was given {description}."] if description else []
                return replace(bound, inputs=inputs, checked=bound.checked + said)
            if failure.kind == "hung" and not place:
                raise failure.as_error(f"'{bound.call.found.name}'")
    return bound


def _trial_call(bound: Bound, inputs: dict[str, Any]) -> None:
    """The output stays in the child process."""
    output_of(bound, inputs)


def output_of(bound: Bound, inputs: dict[str, Any]) -> pd.DataFrame:
    """One call, as the auditor would make it."""
    if bound.as_of_parameter:
        frame = as_pandas(inputs[bound.call.data_name])
        time = resolve_keys(frame, bound.options.time, (), exclude=bound.options.label).time
        times = pd.Series(key_values(frame, time)).dropna().sort_values()
        date = times.iloc[len(times) * 2 // 3]
        inputs = {**inputs, bound.as_of_parameter: str(date) if bound.as_of_example else date}
    return as_frame(bound.call(inputs))


def _forms(bound: Bound, files: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    texts = {n: s for n, s in files.items() if locate(s).format not in ("parquet", "feather")}
    spellings = ["", "periods", "text", "dates"] if texts else [""]
    use = bound.call.found.table(bound.call.data_name)
    time = use.columns.get(use.time or "") if use else None
    if texts and time and "period" in time.hints:
        spellings.insert(0, spellings.pop(1))
    for spelling in spellings:
        inputs = bound.inputs | {
            name: _respelled(bound.inputs[name], source, spelling, bound.options)
            for name, source in texts.items()
        }
        said = f"its dates as {spelling}" if spelling else ""
        yield said, inputs
        for index in _indexes(inputs[bound.call.data_name], bound):
            indexed = {
                **inputs,
                bound.call.data_name: inputs[bound.call.data_name].set_index(index),
            }
            yield " and ".join(filter(None, [said, f"its table indexed by {index}"])), indexed
        renamed = {
            name: _as_the_code_spells(inputs[name], bound.call.found.table(name)) for name in files
        }
        if any(renamed[name] is not inputs[name] for name in files):
            yield (
                " and ".join(filter(None, [said, "the headers as it spells them"])),
                inputs | renamed,
            )


def _as_the_code_spells(frame: pd.DataFrame, use: TableUse | None) -> pd.DataFrame:
    """`Loan ID` in a file is the `loan_id` of the code."""

    def folded(name: object) -> str:
        return "".join(filter(str.isalnum, str(name).casefold()))

    lacking = {folded(name): name for name in (use.columns if use else ()) if name not in frame}
    names = {name: lacking[folded(name)] for name in frame.columns if folded(name) in lacking}
    return frame.rename(columns=names) if 0 < len(names) == len(set(names.values())) else frame


def _respelled(
    frame: pd.DataFrame, source: Any, spelling: str, options: AuditOptions
) -> pd.DataFrame:
    dated = [name for name, dtype in frame.dtypes.items() if dtype.kind == "M"]
    if spelling == "text" and dated:
        return read_table(source, options, parse_dates=False)
    if spelling == "dates":
        return frame.assign(**{name: frame[name].dt.date for name in dated})
    if spelling == "periods":
        return frame.assign(**{name: _as_periods(frame[name]) for name in dated})
    return frame


def _as_periods(dates: "pd.Series[Any]") -> "pd.Series[Any]":
    """The longest periods that the dates all start, or all end."""
    known = pd.DatetimeIndex(dates.dropna().unique())
    if known.tz is not None or not known.is_normalized:
        return dates
    for frequency in ("Y", "Q", "M"):
        periods = known.to_period(frequency)
        is_aligned = any(
            (known == edge.normalize()).all() for edge in (periods.start_time, periods.end_time)
        )
        if is_aligned and (len(known) > 3 or frequency == "M"):
            return dates.dt.to_period(frequency)
    return dates.dt.to_period("D")


def _indexes(frame: Any, bound: Bound) -> list[list[Any]]:
    if not is_polars(frame) and frame.index.names == [None]:
        with suppress(InputError):
            options = bound.options
            keys = resolve_keys(frame, options.time, options.entity, exclude=options.label)
            orders = [[*keys.entity, keys.time], [keys.time, *keys.entity]] if keys.entity else []
            return [[keys.time], *orders] if keys.time in frame.columns else []
    return []
