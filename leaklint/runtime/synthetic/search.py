"""Finds made-up tables on which the function runs, and says what an audit of them is worth."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import pandas as pd

from leaklint.errors import InputError
from leaklint.files import shown_path
from leaklint.names import suggests
from leaklint.options.target import AuditOptions
from leaklint.outline import INDEX, Definition
from leaklint.runtime.isolation import Failure, Pool
from leaklint.runtime.synthetic.plan import Plan
from leaklint.runtime.synthetic.remedies import remedies
from leaklint.runtime.synthetic.tables import make_tables
from leaklint.runtime.synthetic.timeline import Timeline, timeline
from leaklint.runtime.synthetic.trials import Trial, run_trial
from leaklint.runtime.target.binding import Bound

Binder = Callable[[dict[str, pd.DataFrame], Timeline], Bound]

# Counted in calls, so that the outcome does not depend on the machine's speed.
_MOST_FRUITLESS_TRIALS = 50
_MOST_TRIALS = 400
_NO_REMEDY = ("ModuleNotFoundError", "ImportError", "FileNotFoundError", "NameError", "SyntaxError")
_GUESSED_KEYS = "Their keys are a guess, which `--time`, `--entity` and `--no-entity` override."
_BLIND_SPOTS = (
    "Synthetic data cannot show faults of the real tables (row order, gaps, late or revised "
    "values, columns that hold the outcome), nor leaks that only real values set off."
)


def bind_synthetic(plan: Plan, found: Definition, options: AuditOptions, bind: Binder) -> Bound:
    with Pool(options.timeout) as pool:
        search = _Search(found, options, bind, pool)
        plan, trial = search.best_from(plan)
    if trial.error:
        raise InputError(
            f"'{found.name}' failed on every table that could be made up for it:\n{trial.error}\n"
            "If it runs on your data, give `--data PATH`, or a schema from `leaklint init --data`."
        )
    bound = search.bound(plan)
    are_keys_known = options.schema or (options.time and options.entity is not None)
    guessed = [] if are_keys_known else [_GUESSED_KEYS]
    return replace(
        bound,
        checked=[_description(plan, bound, search.timeline(plan)), *guessed, *bound.checked],
        unchecked=[*bound.unchecked, *_never_ran(trial, found, in_loop=False), _BLIND_SPOTS],
        doubts=[
            *_doubts(trial),
            *_never_ran(trial, found, in_loop=True),
            *([] if options.schema else _undated_histories(plan, found)),
        ],
    )


@dataclass
class _Search:
    """Climbs from plan to plan, by how far the call gets."""

    found: Definition
    options: AuditOptions
    bind: Binder
    pool: Pool
    _tried: list[Plan] = field(default_factory=list)
    _errors: set[str | None] = field(default_factory=set)
    _fruitless: int = 0

    def best_from(self, plan: Plan) -> tuple[Plan, Trial]:
        best = current = (plan, self._try(plan))
        while _can_improve(current[1]) and (step := self._step(*current)):
            current = step
            if step[1].merit > best[1].merit or (step[1].error and best[1].lacking):
                best = step
        return best

    def _step(self, plan: Plan, trial: Trial) -> tuple[Plan, Trial] | None:
        """The first plan that gets further; failing that, one that fails in a new way."""
        self._errors.add(trial.error)
        used = {name for table in self.found.tables for name in table.columns}
        sideways = None
        for candidate in remedies(plan, trial, used):
            if self._fruitless > _MOST_FRUITLESS_TRIALS or len(self._tried) > _MOST_TRIALS:
                break
            if candidate in self._tried or not self._respects_options(candidate):
                continue
            result = self._try(candidate)
            is_new = trial.error and result.error not in self._errors
            is_level = is_new and result.merit >= trial.merit
            if result.merit > trial.merit or (
                is_level and trial.lacking and result.lacking != trial.lacking
            ):
                return candidate, result
            self._fruitless += 1
            sideways = sideways or ((candidate, result) if is_level else None)
        return sideways

    def _respects_options(self, plan: Plan) -> bool:
        options = self.options
        dates = [cutoff for cutoff in options.cutoffs if not str(cutoff).isdigit()]
        return (
            options.frequency in (None, plan.frequency)
            and options.time in (None, plan.main.time)
            and options.entity in (None, plan.main.entity)
            and not (dates and plan.spelling == "count" and self.timeline(plan).unit != "year")
        )

    def _try(self, plan: Plan) -> Trial:
        self._tried.append(plan)
        (result,) = self.pool.each([partial(run_trial, self.bound(plan))])
        if isinstance(result, Failure):
            raise result.as_error(f"'{self.found.name}'")
        return result

    def timeline(self, plan: Plan) -> Timeline:
        return timeline(plan, self.found, self.options)

    def bound(self, plan: Plan) -> Bound:
        periods = self.timeline(plan)
        bound = self.bind(make_tables(plan, periods, self.options.seed), periods)
        return replace(bound, options=_with_keys(bound.options, plan, bound))


def _can_improve(trial: Trial) -> bool:
    if trial.error:
        return not trial.error.rpartition("\n")[2].strip().startswith(_NO_REMEDY)
    return trial.is_idle or bool(trial.empty or trial.constant)


def _with_keys(options: AuditOptions, plan: Plan, bound: Bound) -> AuditOptions:
    def spelled(name: str | None, index: tuple[str, ...]) -> str:
        if name != INDEX:
            return str(name)
        return "index" if len(index) < 2 else f"level_{index.index(INDEX)}"

    dated = {
        name: spelled(table.time, table.index)
        for name, table in list(plan.tables.items())[1:]
        if table.time and name in bound.inputs and not suggests("known-ahead", name)
    }
    time = spelled(plan.main.time, plan.main.index)
    return replace(options, time=time, entity=plan.main.entity, as_of=dated | options.as_of)


def _description(plan: Plan, bound: Bound, periods: Timeline) -> str:
    sizes = [
        f"'{name}' ({len(table):,} rows; {_listed([str(column) for column in table.columns])})"
        for name, table in bound.inputs.items()
    ]
    first, last = (f"{date:%Y-%m-%d}" for date in periods.dates[[0, -1]])
    span = "" if plan.spelling == "count" else f", by {periods.unit} from {first} to {last}"
    return f"There was no data, so synthetic tables were made up{span}: {', '.join(sizes)}."


def _doubts(trial: Trial) -> list[str]:
    if trial.is_idle:
        return ["The function returned hardly any rows for the synthetic data. Give `--data PATH`."]
    lifeless = {"always missing": trial.empty, "constant": trial.constant}
    return [
        f"On the synthetic data {_listed(names)} came out {how}, and so went untested. "
        "Give `--data PATH`."
        for how, names in lifeless.items()
        if names
    ]


def _undated_histories(plan: Plan, found: Definition) -> list[str]:
    return [
        f"The code picks from several rows per entity in '{name}', but names no date of theirs, "
        f"so that went untested. Give `--as-of {name}=COL`."
        for name, table in plan.tables.items()
        if table.layout == "fixed" and not table.time and not suggests("columns/fixed", name)
        if (use := found.table(name)) and "reduced" in use.hints
    ]


def _never_ran(trial: Trial, found: Definition, *, in_loop: bool) -> list[str]:
    """A branch may be off by the function's own settings, but an empty loop lacked data."""
    lines = [line for line in trial.skipped if found.ordered_lines[line] == in_loop]
    places = _listed([f"{shown_path(file)}:{number}" for file, number in lines])
    return [f"These lines never ran on the synthetic data: {places}."] if lines else []


def _listed(names: list[str], most: int = 12) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
