"""Turns a splitter, a list of index pairs or a fold column into training and test positions."""

import inspect
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from leaklint.errors import InputError
from leaklint.findings import Report
from leaklint.names import words_of
from leaklint.validation.splitters import Split
from leaklint.validation.study import Study, column
from leaklint.validation.windows import Positions

MOST_FOLDS = 20_000
_TRAINING = {"train", "training", "fit"}
_UNUSED = {"", "gap", "purge", "purged", "embargo", "embargoed", "unused", "excluded", "none"}


def read_folds(study: Study, cv: Any, report: Report) -> Iterator[Split]:
    """One fold at a time, as positions among the study's used rows."""
    place = study.used.cumsum() - 1
    all_used = bool(study.used.all())
    with study.running("The splitter failed"):
        pairs = _from_column(study, report) if cv is None else _from_cv(study, cv)
        for number, pair in enumerate(pairs, 1):
            _require_few(number)
            if not hasattr(pair, "__len__") or len(pair) != 2:
                raise InputError(f"Fold {number} is not a pair of training and test rows.")
            train, test = (_positions(side, len(place), number) for side in pair)
            if not all_used:
                train, test = place[train[study.used[train]]], place[test[study.used[test]]]
            yield train, test


def _from_cv(study: Study, cv: Any) -> Iterable[Any]:
    table = study.table
    if inspect.isclass(cv) or (callable(cv) and not hasattr(cv, "split")):
        takes_table = not inspect.isclass(cv) and inspect.signature(cv).parameters
        cv = cv(table) if takes_table else cv()
    if isinstance(cv, int):  # as in scikit-learn, a number means that many blocks of rows
        return _blocks_of_rows(len(table), cv)
    if isinstance(cv, str) or not (hasattr(cv, "split") or isinstance(cv, Iterable)):
        raise InputError(
            f"`cv` must be a splitter or pairs of training and test rows, not {type(cv).__name__}."
        )
    if not hasattr(cv, "split"):
        return cv
    label = None if study.label is None else column(table, study.label)
    groups = _groups(study)
    for needed, flag, value in (("Group", "groups", groups), ("Stratified", "label", label)):
        if value is None and needed in type(cv).__name__ and "sklearn" in type(cv).__module__:
            raise InputError(f"{type(cv).__name__} needs `--{flag} COL`.")
    if type(cv).__name__ in ("LeaveOneOut", "LeavePOut"):
        _require_few(cv.get_n_splits(table))
    arguments = [table, label, groups]
    while arguments[-1] is None:
        arguments.pop()
    return cv.split(*arguments)


def _groups(study: Study) -> Any:
    groups = study.options.groups
    if isinstance(groups, str):
        return column(study.table, groups)
    if groups is not None and np.shape(groups)[:1] != (len(study.table),):
        raise InputError("`groups` must name a column, or hold a value for each row.")
    return groups


def _blocks_of_rows(rows: int, count: int) -> Iterator[Split]:
    if not 2 <= count <= rows:
        raise InputError(f"Cannot cut {rows:,} rows into {count:,} folds.")
    _require_few(count)
    for test in np.array_split(np.arange(rows), count):
        yield np.r_[: test[0], test[-1] + 1 : rows], test


def _from_column(study: Study, report: Report) -> Iterator[Split]:
    """Either roles (train, and sets held out from it) or fold numbers, as in `PredefinedSplit`."""
    name = str(study.options.fold)
    codes, distinct = pd.factorize(column(study.table, name))
    _require_few(len(distinct))
    spelled = [str(value).strip().lower() for value in distinct]
    roles = np.array([*(_role(text, name) for text in spelled), "unused"])
    held_out = np.flatnonzero(roles == "held out")
    if not len(held_out) or np.count_nonzero(roles != "unused") < 2:
        raise InputError(f"'{name}' does not divide the rows into folds: it needs two values.")
    has_training_set = "training" in roles
    if has_training_set:
        report.checked.append(f"Each held-out set of '{name}' was compared with its training rows.")
        if len(held_out) > 1:
            report.unchecked.append("The gaps between held-out sets: see `leaklint data --split`.")
    else:
        also = ", and on the rows marked -1" if "never tested" in roles else ""
        report.checked.append(f"Each fold of '{name}' was taken to train on all the others{also}.")
    may_train = (roles == "training" if has_training_set else roles != "unused")[codes]
    for code in sorted(held_out, key=lambda code: (len(spelled[code]), spelled[code])):
        yield np.flatnonzero(may_train & (codes != code)), np.flatnonzero(codes == code)


def _role(value: str, column_name: str) -> str:
    if value in _UNUSED:
        return "unused"
    if value in ("-1", "-1.0"):
        return "never tested"
    flags_training = not _TRAINING.isdisjoint(words_of(column_name))  # such as `is_train`
    if value == str(flags_training).lower() or not _TRAINING.isdisjoint(words_of(value)):
        return "training"
    return "held out"


def _positions(side: Any, rows: int, fold: int) -> Positions:
    if isinstance(side, slice):
        return np.arange(rows)[side]
    if isinstance(side, list | tuple) and side and np.ndim(side[0]):  # several blocks to test
        side = np.concatenate(side)
    positions = np.asarray(side)
    if positions.dtype == bool and positions.shape == (rows,):
        return np.flatnonzero(positions)
    if not positions.size:
        return np.empty(0, np.intp)
    if positions.ndim != 1 or positions.dtype.kind not in "iu":
        raise InputError(f"Fold {fold} must give row positions, or a true or false for each row.")
    if positions.min() < 0 or positions.max() >= rows:
        raise InputError(
            f"Fold {fold} names rows that the table, of {rows:,} rows, lacks. "
            "Folds give positions from 0, not index labels."
        )
    return positions.astype(np.intp, copy=False)


def _require_few(folds: int) -> None:
    if folds > MOST_FOLDS:
        raise InputError(f"There are more than {MOST_FOLDS:,} folds, which is the limit.")
