"""Turns a splitter, a list of index pairs or a fold column into training and test positions."""

import inspect
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from leaklint.errors import InputError
from leaklint.names import words_of
from leaklint.validation.splitters import Split
from leaklint.validation.study import Study, column
from leaklint.validation.windows import Positions

MOST_FOLDS = 20_000
_TRAINING = {"train", "training", "fit"}
_UNUSED = {"", "gap", "purge", "purged", "embargo", "embargoed", "unused", "excluded", "none"}


def read_folds(study: Study, cv: Any, notes: list[str]) -> Iterator[Split]:
    """One fold at a time, as positions among the study's used rows."""
    place = study.used.cumsum() - 1
    all_used = bool(study.used.all())
    with study.running("The splitter failed"):
        pairs = _from_column(study, notes) if cv is None else _from_cv(study, cv)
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


def _from_column(study: Study, notes: list[str]) -> Iterator[Split]:
    """Either roles (train, and sets held out from it) or fold numbers, as in `PredefinedSplit`."""
    name = study.options.fold
    codes, distinct = pd.factorize(column(study.table, name))
    _require_few(len(distinct))
    spelled = [str(value).strip().lower() for value in distinct]
    unused = [code for code, text in enumerate(spelled) if text in _UNUSED]
    training = [
        code
        for code, text in enumerate(spelled)
        if text == "false" or _TRAINING.intersection(words_of(text))
    ]
    if training and "train" in words_of(str(name)) and "true" in spelled:  # such as `is_train`
        training = [spelled.index("true")]
    never_tested = [code for code, text in enumerate(spelled) if text in ("-1", "-1.0")]
    held_out = [c for c in range(len(spelled)) if c not in {*unused, *training, *never_tested}]
    if not held_out or len(held_out) + len(training) + len(never_tested) < 2:
        raise InputError(f"'{name}' does not divide the rows into folds: it needs two values.")
    in_use = (codes >= 0) & ~np.isin(codes, unused)
    notes.append(
        f"Each held-out set of '{name}' was compared with its training rows."
        if training
        else f"Each fold of '{name}' was taken as tested by a model trained on the other folds."
    )
    for code in sorted(held_out, key=lambda code: (len(spelled[code]), spelled[code])):
        is_train = np.isin(codes, training) if training else in_use & (codes != code)
        yield np.flatnonzero(is_train), np.flatnonzero(codes == code)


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
