"""Reads single columns of a batch, whatever their storage, as codes or as flags."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from leaklint.errors import InputError
from leaklint.panel.codes import Codes, Flags, among, factorized, look_up
from leaklint.panel.keys import combined_codes, key_values

YES = frozenset({"1", "t", "true", "y", "yes"})
NO = frozenset({"0", "00", "f", "false", "n", "no"})
_NOT_YET = NO | {"", "none", "open", "active", "current", "performing"}


def coded(frame: pd.DataFrame, name: Hashable, *, spare: bool = False) -> tuple[Codes, pd.Index]:
    """A code per row, -1 where it is null, and the plain value of each code.

    With `spare`, some codes may be unused, so that those of consecutive batches can agree.
    """
    values = key_values(frame, name)
    if _is_arrow_dictionary(values):
        encoded = values.array.__arrow_array__().combine_chunks()
        stored = encoded.indices.fill_null(-1) if encoded.null_count else encoded.indices
        words = pd.arrays.ArrowExtensionArray(encoded.dictionary)
        if spare and len(words) <= 4 * len(frame):
            return stored.to_numpy(), pd.Index(words)
        return _used(stored.to_numpy(), words)
    if isinstance(values.dtype, pd.CategoricalDtype):
        return _used(values.array.codes, values.array.categories.array)
    try:
        return factorized(values)
    except (TypeError, NotImplementedError):
        raise InputError(f"The column '{name}' holds lists or other nested values.") from None


def _is_arrow_dictionary(values: Any) -> bool:
    dtype = values.dtype
    return isinstance(dtype, pd.ArrowDtype) and pa.types.is_dictionary(dtype.pyarrow_dtype)


def _used(stored: NDArray[Any], dictionary: Any) -> tuple[Codes, pd.Index]:
    """A dictionary may hold the values of other batches too, and merging those would be waste."""
    is_used = np.zeros(len(dictionary) + 1, bool)
    is_used[stored] = True
    return among(stored, dictionary, is_used[:-1])


def plain(frame: pd.DataFrame, name: Hashable) -> Any:
    """The column with any Arrow dictionary decoded, which little of pandas can handle."""
    values = key_values(frame, name)
    if not _is_arrow_dictionary(values):
        return values
    return values.array.__arrow_array__().to_pandas()


def coded_rows(
    frame: pd.DataFrame, names: Sequence[Hashable], *, spare: bool = False
) -> tuple[Codes, pd.Index]:
    """Like `coded`, for any number of columns together. A row with a null in any is at -1."""
    if len(names) == 1:
        return coded(frame, names[0], spare=spare)
    if not names:
        return np.zeros(len(frame), np.intp), pd.RangeIndex(1)
    columns, levels = zip(*(coded(frame, name) for name in names), strict=True)
    is_whole = np.min(columns, axis=0) >= 0
    columns = tuple(codes[is_whole] for codes in columns)
    codes = np.full(len(frame), -1)
    codes[is_whole] = combined_codes(columns, int(is_whole.sum()))
    examples = np.zeros(codes.max(initial=-1) + 1, np.intp)
    examples[codes[is_whole]] = np.arange(is_whole.sum())
    return codes, pd.MultiIndex(levels, [own[examples] for own in columns], verify_integrity=False)


def is_set(frame: pd.DataFrame, name: Hashable) -> Flags:
    """True for any value but null, zero, false and their usual spellings."""
    codes, distinct = coded(frame, name)
    if pd.api.types.is_numeric_dtype(distinct.dtype):
        flags = np.asarray(distinct != 0, bool)
    else:
        flags = ~spelled(distinct).isin(_NOT_YET)
    return look_up(flags, codes, False)


def require_flag(frame: pd.DataFrame, name: Hashable) -> None:
    """A status in words that we do not know would count as set on every row."""
    distinct = coded(frame, name)[1]
    is_known = pd.api.types.is_numeric_dtype(distinct.dtype) or spelled(distinct).isin(YES).all()
    if not is_known and is_set(frame, name).all():
        raise InputError(
            f"'{name}' has a value in every row. It must be empty, 0 or false until the event."
        )


def spelled(values: pd.Index) -> pd.Index:
    """In one spelling, since a batch with a null reads whole numbers as floats."""
    return pd.Index([str(value).strip().lower().removesuffix(".0") for value in values], object)


def is_present(frame: pd.DataFrame, name: Hashable) -> Flags:
    return np.asarray(pd.notna(key_values(frame, name)))
