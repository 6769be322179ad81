"""Gives methods and transformers the form of a plain function."""

import copy
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from leaklint.errors import InputError
from leaklint.options.target import AuditOptions
from leaklint.panel.clock import read_clock
from leaklint.panel.importing import is_users
from leaklint.panel.keys import key_values, resolve_keys
from leaklint.panel.reading import as_pandas

_VARIADIC = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


@dataclass(frozen=True)
class Method:
    """Makes a new instance for each call, from the arguments that the constructor names."""

    owner: type
    name: str

    @property
    def __signature__(self) -> inspect.Signature:
        both = {**_named(self.owner), **self._own_parameters}
        return inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in both.values()])

    @property
    def _own_parameters(self) -> dict[str, inspect.Parameter]:
        return dict(list(_named(getattr(self.owner, self.name)).items())[1:])

    def __call__(self, **arguments: Any) -> Any:
        instance = self.owner(**{n: arguments[n] for n in _named(self.owner) if n in arguments})
        own = {name: arguments[name] for name in self._own_parameters if name in arguments}
        return getattr(instance, self.name)(**own)


@dataclass(frozen=True)
class Transformer:
    """Fits a copy on the rows up to `--fit-end`, or on `training`, then transforms every row."""

    template: Any
    options: AuditOptions
    training: Any = None

    def __call__(self, X: Any) -> Any:
        try:
            return self._transformed(X, lambda table: table)
        except (TypeError, ValueError):
            if self._has_users_code() or self._without_keys(X) is None:
                raise
        # A scaler, say, takes neither dates nor ids.
        return self._transformed(X, self._without_keys)

    @property
    def sentence(self) -> str:
        if self.options.fit_end is not None:
            return f"The transformer was fitted on the rows up to {self.options.fit_end}."
        if self.training is not None:
            return "Only `transform` was checked. Give `--fit-end` to check what `fit` sees."
        if self._is_fitted():
            return "The transformer was already fitted. What it was fitted on is not checked."
        return "The transformer was fitted on all rows. Give `--fit-end` for a training window."

    def _transformed(self, table: Any, inputs_of: Callable[[Any], Any]) -> Any:
        model = copy.deepcopy(self.template)
        if hasattr(model, "steps") and not hasattr(model, "transform"):
            model = model[:-1]  # the features are what its predictor gets
        if self.options.fit_end is not None or not self._is_fitted():
            frame = as_pandas(table) if self.training is None else self.training.copy()
            early, inputs = (
                self._training_rows(frame),
                inputs_of(table if self.training is None else frame),
            )
            rows = inputs.filter(early) if hasattr(inputs, "lazy") else inputs[early]
            labels = [name for name in self.options.label if name in frame.columns]
            model.fit(rows, *[frame.loc[early, name] for name in labels[:1]])
        inputs = inputs_of(table)
        return _with_names(model.transform(inputs), model, inputs)

    def _training_rows(self, frame: pd.DataFrame) -> Any:
        options = self.options
        if options.fit_end is None:
            return pd.Series(True, frame.index).to_numpy()
        time = resolve_keys(frame, options.time, (), exclude=options.label).time
        clock = read_clock(key_values(frame, time), time, date_format=options.date_format)
        early = clock.per_row(clock.ends) <= clock.parse(options.fit_end, "--fit-end")
        if not early.any():
            raise InputError(f"No rows are dated up to `--fit-end {options.fit_end}`.")
        return early

    def _without_keys(self, table: Any) -> pd.DataFrame | None:
        frame, options = as_pandas(table), self.options
        keys = resolve_keys(frame, options.time, options.entity, exclude=options.label)
        rest = frame.drop(columns=[keys.time, *keys.entity, *options.label], errors="ignore")
        if (fitted_on := getattr(self.template, "feature_names_in_", None)) is not None:
            return rest[list(fitted_on)] if set(fitted_on) <= set(rest.columns) else None
        return rest.select_dtypes(["number", "bool"])

    @property
    def _steps(self) -> list[Any]:
        return [step for _, step in getattr(self.template, "steps", [])] or [self.template]

    def _is_fitted(self) -> bool:
        names = [name for step in self._steps for name in getattr(step, "__dict__", ())]
        return any(name.endswith("_") and not name.startswith("_") for name in names)

    def _has_users_code(self) -> bool:
        """Such a step wants its keys, so its error is the one to show."""
        code = getattr(code_holder(self._steps[0]), "__code__", None)
        return code is not None and is_users(code.co_filename)


def is_transformer(candidate: Any) -> bool:
    return hasattr(candidate, "fit") and any(hasattr(candidate, n) for n in ("transform", "steps"))


def as_function(candidate: Any, options: AuditOptions, owner: Any = None) -> Callable[..., Any]:
    """`owner` is the class or instance that the candidate was looked up on, if any."""
    name = getattr(candidate, "__name__", "")
    owner = getattr(candidate, "__self__", owner)
    if name == "transform" and is_transformer(owner):
        candidate = owner
    if inspect.isclass(candidate) and is_transformer(candidate):
        settings = {n: value for n, value in options.arguments.items() if n in _named(candidate)}
        candidate = candidate(**settings)
    if is_transformer(candidate) and not inspect.isclass(candidate):
        return Transformer(candidate, options)
    if inspect.isclass(owner) and inspect.isfunction(inspect.getattr_static(owner, name, None)):
        return Method(owner, name)
    if inspect.isclass(candidate):
        raise InputError(f"'{name}' is a class. Name its method, as in {name}.transform.")
    if not callable(candidate):
        raise InputError(f"Expected a function or a transformer, not {type(candidate).__name__}.")
    return candidate


def code_holder(function: Any) -> Any:
    """The function whose source says what a callable does."""
    if isinstance(function, Method):
        function = getattr(function.owner, function.name)
    elif isinstance(function, Transformer):
        return code_holder(function.template)
    elif getattr(function, "func", None):  # a partial, or scikit-learn's FunctionTransformer
        return code_holder(function.func)
    elif is_transformer(function):
        function = getattr(function, "transform", None)
    elif callable(function) and not inspect.isroutine(inspect.unwrap(function)):
        function = type(function).__call__
    return inspect.unwrap(getattr(function, "__func__", function))


def _named(function: Any) -> dict[str, inspect.Parameter]:
    parameters = inspect.signature(function).parameters
    return {name: found for name, found in parameters.items() if found.kind not in _VARIADIC}


def _with_names(result: Any, model: Any, inputs: Any) -> Any:
    if not hasattr(result, "shape") or hasattr(result, "columns") or len(result.shape) != 2:
        return result
    try:
        names = list(model.get_feature_names_out())
    except (AttributeError, ValueError, TypeError):
        return result
    values = result.toarray() if hasattr(result, "toarray") else result
    index = getattr(inputs, "index", None) if len(values) == len(inputs) else None
    return pd.DataFrame(values, index=index, columns=names).infer_objects()
