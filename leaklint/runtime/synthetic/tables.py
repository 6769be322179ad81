"""Lays out the rows of a plan's tables, and fills their columns."""

import zlib
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from leaklint.outline import INDEX
from leaklint.runtime.synthetic.columns import Grid, draw, names_for, with_dtype
from leaklint.runtime.synthetic.plan import Plan, TablePlan
from leaklint.runtime.synthetic.timeline import Timeline

_USUAL_ROWS = 4000
_PLACE = "<place>"


def make_tables(plan: Plan, timeline: Timeline, seed: int) -> dict[str, pd.DataFrame]:
    maker = _Maker(plan, timeline, seed)
    main = maker.filled(plan.main_name, maker.main_keys())
    tables = {plan.main_name: main}
    for name, side in list(plan.tables.items())[1:]:
        if side.layout == "stacked":
            is_late = tables[plan.main_name][_PLACE] >= 0.8 * tables[plan.main_name][_PLACE].max()
            tables[name] = tables[plan.main_name][is_late]
            tables[plan.main_name] = tables[plan.main_name][~is_late]
        else:
            tables[name] = maker.filled(name, maker.side_keys(name, main))
    return {name: maker.finished(name, table) for name, table in tables.items()}


class _Maker:
    """A table in the making is sorted by its keys, and has each row's place on the timeline."""

    def __init__(self, plan: Plan, timeline: Timeline, seed: int) -> None:
        self._plan, self._timeline, self._seed = plan, timeline, seed

    def main_keys(self) -> pd.DataFrame:
        """A third of the entities enter late, and a third leave early."""
        main, periods = self._plan.main, len(self._timeline.dates)
        count = int(np.clip(_USUAL_ROWS // periods, 9, 40)) * self._plan.stretch
        each = round(count ** (1 / max(len(main.entity), 1)))
        levels = [sorted(names_for(name, main.columns[name], each)) for name in main.entity]
        ids = pd.DataFrame(list(product(*levels)), columns=list(main.entity))
        random = self._random("entities")
        fate = random.permutation(len(ids)) % 3 * (not self._plan.regular)
        for name in main.entity:  # one that the code names, such as a benchmark, is always there
            fate[ids[name].isin(main.columns[name].values).to_numpy()] = 0
        fate[0] = 0
        cut = random.integers(1, max(periods * 2 // 5, 2), len(ids))
        starts, ends = np.where(fate == 1, cut, 0), np.where(fate == 2, periods - cut, periods)
        keys = ids.loc[ids.index.repeat(ends - starts)].reset_index(drop=True)
        places = [np.arange(start, end) for start, end in zip(starts, ends, strict=True)]
        keys[_PLACE] = np.concatenate(places)
        if self._plan.events:
            keys = keys.sample(frac=1, random_state=random).drop_duplicates(_PLACE).sort_index()
        return keys.reset_index(drop=True)

    def side_keys(self, name: str, main: pd.DataFrame) -> pd.DataFrame:
        side = self._plan.tables[name]
        if side.layout == "aligned":
            return main[[_PLACE]]
        keys = pd.DataFrame({own: main[theirs] for own, theirs in side.links.items()}, main.index)
        keys = keys.assign(**{_PLACE: main[_PLACE]}).dropna().drop_duplicates()
        keys = keys.sort_values([*side.links, _PLACE], ignore_index=True)
        is_first = ~keys.duplicated(list(side.links)) if side.links else keys.index == 0
        if side.layout == "history":
            keys = keys[is_first | (self._random(name).random(len(keys)) < 0.25)]
        elif side.layout == "fixed" and side.links:
            keys = keys[is_first].copy()
            if side.time:  # a snapshot, taken at any time in the entity's life or after it
                keys[_PLACE] = self._random(name).integers(keys[_PLACE], main[_PLACE].max() + 1)
        return keys.reset_index(drop=True)

    def filled(self, name: str, keys: pd.DataFrame) -> pd.DataFrame:
        table, places = self._plan.tables[name], keys[_PLACE].to_numpy()
        owners = [key for key in table.entity if key in keys]
        entities = (
            keys.groupby(owners, sort=False, observed=True).ngroup() if owners else 0 * places
        )
        grid = Grid(
            np.asarray(entities), places, self._timeline, self._plan.spelling, self._random(name)
        )
        columns: dict[str, Any] = {}
        for column, plan in table.columns.items():
            if column in keys:
                columns[column] = with_dtype(keys[column], plan.dtype)
            elif column == table.time:
                times = self._timeline.spelled(places, self._plan.spelling, plan.date_format)
                columns[column] = with_dtype(pd.Series(times), plan.dtype)
            else:
                # A stream of its own, so that adding one column leaves the others as they were.
                grid.random = self._random(name, "price" if plan.kind == "price" else column)
                is_fixed = bool(owners) and (plan.fixed or table.layout == "fixed")
                columns[column] = draw(
                    column, replace(plan, fixed=is_fixed), grid, regular=self._plan.regular
                )
        return pd.DataFrame(columns | {_PLACE: places})

    def finished(self, name: str, frame: pd.DataFrame) -> pd.DataFrame:
        table = self._plan.tables[name]
        if self._plan.time_major:
            frame = frame.sort_values(_PLACE, kind="stable")
        if table.layout == "aligned":
            table = self._plan.main
            keys = self.filled(self._plan.main_name, self.main_keys())[list(table.index)]
            frame = frame.drop(columns=list(table.index), errors="ignore").join(keys)
        return _indexed(frame.drop(columns=_PLACE).reset_index(drop=True), table)

    def _random(self, *names: str) -> np.random.Generator:
        return np.random.default_rng([self._seed, *(zlib.crc32(name.encode()) for name in names)])


def _indexed(frame: pd.DataFrame, table: TablePlan) -> pd.DataFrame:
    if not (index := [name for name in table.index if name in frame]):
        return frame
    frame = frame.set_index(index)
    if index[0] == table.time and len(index) > 1:
        frame = frame.sort_index()
    return frame.rename_axis([None if name == INDEX else name for name in index])
