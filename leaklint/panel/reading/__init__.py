"""The one reader of tables: files as people save them, and frames of any library."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pandas as pd
import pyarrow as pa

from leaklint.errors import InputError
from leaklint.files import shown_path
from leaklint.options.reading import ReadingOptions
from leaklint.panel.reading.cells import typed_frame
from leaklint.panel.reading.columnar import open_dataset
from leaklint.panel.reading.delimited import read_delimited
from leaklint.panel.reading.locating import Files, is_url, locate
from leaklint.panel.reading.workbooks import read_workbook

_FILE_FAULTS = (OSError, EOFError, InputError, pa.ArrowException)


def read_table(
    source: Any,
    options: ReadingOptions | None = None,
    notes: list[str] | None = None,
    *,
    parse_dates: bool = True,
) -> pd.DataFrame:
    """A path, folder, glob, URL or frame as a pandas frame, with its rows in their own order.

    A pandas frame comes back as it is. `notes` receives a sentence for lines that were skipped.
    Dates in text files become datetimes, unless `parse_dates` is False.
    """
    if is_path(source):
        with naming_faults(source):
            frame = _read_files(
                locate(source),
                options or ReadingOptions(),
                [] if notes is None else notes,
                parse_dates,
            )
    else:
        frame = as_pandas(source)
    if repeated := [name for name, count in Counter(frame.columns).items() if count > 1]:
        raise InputError(f"{table_name(source)} has more than one column named '{repeated[0]}'.")
    return frame


def is_path(source: Any) -> bool:
    return isinstance(source, str | os.PathLike)


def table_name(source: Any, unnamed: str = "The table") -> str:
    return shown_path(source) if is_path(source) else unnamed


def as_pandas(frame: Any) -> pd.DataFrame:
    if isinstance(frame, pd.Series):
        return frame.to_frame()
    if isinstance(frame, pd.DataFrame):
        return frame
    if hasattr(type(frame), "collect"):
        frame = frame.collect()
    if hasattr(frame, "to_pandas"):
        return pd.DataFrame(frame.to_pandas())
    raise InputError(f"Expected a path or a data frame, not {type(frame).__name__}.")


@contextmanager
def naming_faults(source: Any) -> Iterator[None]:
    """Turn whatever goes wrong with a file into one short message that names it."""
    try:
        yield
    except UnicodeError:
        reason = "its text is in another encoding. Name it, as in `--encoding cp1252` or `utf-16`"
    except Exception as error:
        # The client of each remote store has errors of its own, which may quote a signed URL.
        if not (is_url(source) or isinstance(error, _FILE_FAULTS)):
            raise
        reason = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        reason = (
            re.sub(r"\w+://\S+", lambda url: shown_path(url[0]), reason) or type(error).__name__
        )
    else:
        return
    raise InputError(f"Cannot read {table_name(source)}: {reason.rstrip('.')}.") from None


def _read_files(
    files: Files, options: ReadingOptions, notes: list[str], parse_dates: bool
) -> pd.DataFrame:
    if files.format in ("parquet", "feather"):
        return open_dataset(files).to_table().to_pandas()
    read = read_workbook if files.format == "workbook" else read_delimited
    parts = [read(files, path, options, notes) for path in files.paths]
    if any(set(part.column_names) != set(parts[0].column_names) for part in parts):
        raise InputError("its files do not all have the same columns")
    text = pa.concat_tables(parts, promote_options="default") if len(parts) > 1 else parts[0]
    return typed_frame(text, options, parse_dates)
