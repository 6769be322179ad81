"""Turns whatever a function returns into one pandas frame."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from leaklint.errors import InputError
from leaklint.runtime.inputs.containers import is_polars, polars_frame

_MOST_CELLS = 500_000_000


def as_frame(result: Any) -> pd.DataFrame:
    """An unnamed column goes by its position."""
    if isinstance(result, pd.DataFrame):
        return result
    if isinstance(result, pd.Series):
        return result.to_frame(0 if result.name is None else result.name)
    if is_polars(result):
        frame = polars_frame(result).to_pandas()
        return frame.rename(columns={"": 0})
    if isinstance(result, Mapping):
        return _side_by_side(dict(result))
    if isinstance(result, tuple) and hasattr(result, "_asdict"):
        return _side_by_side(result._asdict())
    if isinstance(result, tuple | list) and 0 < len(result) < 1000 and _holds_parts(result):
        return _side_by_side(dict(enumerate(result)))
    if hasattr(result, "to_pandas"):
        return as_frame(result.to_pandas())
    if hasattr(result, "toarray") and np.prod(result.shape) <= _MOST_CELLS:
        result = result.toarray()
    if isinstance(result, list) and result and isinstance(result[0], Mapping):
        return pd.DataFrame(result)
    if isinstance(result, list) or (hasattr(result, "__array__") and np.ndim(result)):
        return _of_array(result)
    what = "None" if result is None else f"a {type(result).__name__}"
    raise InputError(
        f"The function returned {what}. It should return its features: a frame, a Series, "
        "an array, or a dict or tuple of them."
    )


def _of_array(result: Any) -> pd.DataFrame:
    if isinstance(result, list | pd.Index | pd.api.extensions.ExtensionArray | np.ma.MaskedArray):
        return pd.DataFrame(result).set_axis(range(pd.DataFrame(result).shape[1]), axis=1)
    array = np.asarray(result)
    return pd.DataFrame(
        array if array.ndim < 3 else array.reshape(len(array), np.prod(array.shape[1:]))
    )


def _is_part(value: Any) -> bool:
    return isinstance(value, list | Mapping) or is_polars(value) or bool(getattr(value, "ndim", 0))


def _holds_parts(result: tuple[Any, ...] | list[Any]) -> bool:
    """A list of lists or of dicts is a list of rows."""
    if isinstance(result, tuple):
        return any(map(_is_part, result))
    return _is_part(result[0]) and not isinstance(result[0], list | Mapping)


def _side_by_side(given: dict[Any, Any]) -> pd.DataFrame:
    """Join columns and frames. Other things beside them, such as a fitted scaler, are no output."""
    parts = {name: as_frame(part) for name, part in given.items() if _is_part(part)}
    if not parts:
        return pd.DataFrame([given])
    is_indexed = {name: isinstance(given[name], pd.Series | pd.DataFrame) for name in parts}
    longest = max(parts, key=lambda name: (is_indexed[name], len(parts[name])))
    index, frames = parts[longest].index, []
    for name, part in parts.items():
        if not is_indexed[name]:
            if len(part) != len(index) and isinstance(given[name], list | Mapping):
                continue  # the names of the columns, say
            if len(part) != len(index):
                raise InputError("The function returned arrays of different lengths.")
            part = part.set_axis(index)
        frames.append(part.set_axis(_names(name, given[name], part), axis=1))
    try:
        return pd.concat(frames, axis=1, sort=False)
    except (ValueError, TypeError, pd.errors.InvalidIndexError):
        raise InputError("The function returned tables whose rows do not line up.") from None


def _names(key: Any, given: Any, part: pd.DataFrame) -> list[Any]:
    is_unnamed = list(part.columns) == list(range(part.shape[1]))
    is_column = part.shape[1] == 1 and not isinstance(given, pd.DataFrame)
    if is_column and (is_unnamed or not isinstance(key, int)):
        return [key]
    return [f"{key}.{column}" for column in part.columns] if is_unnamed else list(part.columns)
