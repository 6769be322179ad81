"""Calls the user's function on the auditor's tables, in the form that each parameter wants."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from leaklint.names import is_label_name, words_of
from leaklint.outline import Definition, Role
from leaklint.panel.keys import key_values
from leaklint.panel.reading import as_pandas
from leaklint.runtime.inputs.containers import is_polars
from leaklint.runtime.target.callables import code_holder
from leaklint.runtime.target.writes import writes_diverted

_SPLIT_WORDS = {"train", "test", "val", "valid", "validation", "df"}


@dataclass(frozen=True)
class Call:
    """`columns` are the parameters that take one column of the table `data_name`.

    `positional` lists the arguments that cannot be passed by name. The `earlier` steps of a
    pipeline add the columns that it needs to its table. `module_tables` names the inputs that it
    reads as global variables.
    """

    function: Callable[..., Any]
    found: Definition
    data_name: str
    constants: dict[str, Any] = field(default_factory=dict)
    columns: dict[str, str] = field(default_factory=dict)
    positional: tuple[str, ...] = ()
    earlier: tuple["Call", ...] = ()
    module_tables: tuple[str, ...] = ()

    def __call__(self, inputs: dict[str, Any]) -> Any:
        for step in self.earlier:
            inputs = {**inputs, self.data_name: step({step.data_name: inputs[self.data_name]})}
        arguments = self._arguments(inputs)
        main = arguments.get(self.data_name)
        width = main.shape[1] if isinstance(main, pd.DataFrame) else None
        leading = [arguments.pop(name) for name in self.positional if name in arguments]
        with writes_diverted(every_file=False), self._module_holding(inputs):
            result = self.function(*leading, **arguments)
        if result is None and isinstance(main, pd.DataFrame):
            return main if self.found.changes_input or main.shape[1] != width else None
        return self._without_labels(result)

    @contextmanager
    def _module_holding(self, inputs: dict[str, Any]) -> Iterator[None]:
        namespace = code_holder(self.function).__globals__ if self.module_tables else {}
        own = {name: namespace.get(name) for name in self.module_tables}
        namespace.update({name: inputs[name] for name in own})
        try:
            yield
        finally:
            namespace.update(own)

    def _arguments(self, inputs: dict[str, Any]) -> dict[str, Any]:
        passed = [name for name in inputs if name not in self.module_tables]
        arguments = {name: self._converted(name, inputs[name]) for name in passed}
        if self.columns and self.data_name not in self.found.parameters:
            del arguments[self.data_name]
        for name, column in self.columns.items():
            values = key_values(as_pandas(inputs[self.data_name]), column)
            arguments[name] = self._converted(name, pd.Series(values))
        return self.constants | arguments

    @property
    def left_out(self) -> list[str]:
        """The parts of a returned tuple that are labels."""
        names = self.found.returned
        labels = [name for name in names if is_label_name(name)]
        return list(dict.fromkeys(labels)) if len(labels) < len(names) else []

    def _converted(self, name: str, value: Any) -> Any:
        role: Role = self.found.parameters[name].role if name in self.found.parameters else "table"
        use = self.found.table(name) or next(iter(self.found.tables), None)
        hints = use.hints if use and (use.name == name or name in self.columns) else set()
        if role == "array" and (isinstance(value, pd.Series) or name in self.columns):
            return value.to_numpy(copy=True)
        if "pandas" in hints:
            return as_pandas(value) if is_polars(value) else value
        return as_polars(value, lazy="lazy" in hints) if "polars" in hints else value

    def _without_labels(self, result: Any) -> Any:
        names = self.found.returned
        if type(result) is not tuple or len(result) != len(names):
            return result
        kept = [(n, part) for n, part in zip(names, result, strict=True) if n not in self.left_out]
        parts = [part for _, part in kept]
        stems = {tuple(w for w in words_of(name) if w not in _SPLIT_WORDS) for name, _ in kept}
        if len(parts) == 1:
            return parts[0]
        if (
            all(name for name, _ in kept)
            and len(stems) == 1
            and len({getattr(part, "shape", ())[1:] for part in parts}) == 1
        ):
            return _stacked(parts)
        return tuple(parts)


def _stacked(splits: list[Any]) -> Any:
    """`X_train, X_test` are the rows of one table."""
    if all(isinstance(part, np.ndarray) for part in splits):
        return np.concatenate(splits)
    return pd.concat(splits) if all(isinstance(p, pd.DataFrame) for p in splits) else tuple(splits)


def as_polars(table: Any, *, lazy: bool) -> Any:
    import polars as pl

    if isinstance(table, pd.DataFrame):
        periods = [
            name for name, dtype in table.dtypes.items() if isinstance(dtype, pd.PeriodDtype)
        ]
        table = table.assign(**{name: table[name].dt.to_timestamp() for name in periods})
        has_keys = any(name and name not in table.columns for name in table.index.names)
        table = pl.from_pandas(table, include_index=has_keys)
    elif isinstance(table, pd.Series):
        return pl.from_pandas(table)
    return table.lazy() if lazy else table


def parameters_of(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    try:
        return dict(inspect.signature(function).parameters)
    except (ValueError, TypeError):  # compiled code may not say
        return {"data": inspect.Parameter("data", inspect.Parameter.POSITIONAL_ONLY)}
