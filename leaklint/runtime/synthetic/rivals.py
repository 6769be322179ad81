"""Other tables that the same code could be meant for, so that no guess alone accuses it."""

from collections.abc import Iterator
from dataclasses import replace

from leaklint.names import is_entity_name, suggests
from leaklint.options.target import AuditOptions
from leaklint.outline import ColumnUse, TableUse
from leaklint.runtime.synthetic.plan import CALENDAR_PARTS, Plan, guessed_plan
from leaklint.runtime.target.binding import Guess


def rival_plans(uses: dict[str, TableUse], options: AuditOptions) -> Iterator[tuple[Plan, Guess]]:
    plan = guessed_plan(uses, options)
    use, main = uses[plan.main_name], plan.main
    if names := [name for name, column in use.columns.items() if _may_be_fixed(column, plan)]:
        fixed = {name: replace(main.columns[name], fixed=True, missing=0) for name in names}
        premise = f"changes within one {' + '.join(main.entity)}"
        advice = "Give `--data PATH`, or a schema from `leaklint init --data`."
        rival = plan.with_table(plan.main_name, replace(main, columns=main.columns | fixed))
        yield rival, Guess(premise, advice, tuple(names))
    if options.time is None and not _shows_its_time(use):
        for name in [name for name, column in use.columns.items() if _may_be_time(column, use)]:
            entity = tuple(key for key in main.entity if key != name)
            entity = options.entity if options.entity is not None else entity or ("entity_id",)
            rival = guessed_plan(uses, replace(options, time=name, entity=entity))
            yield rival, Guess(f"'{name}' is not the time", "Name the time with `--time COL`.")


def _may_be_fixed(column: ColumnUse, plan: Plan) -> bool:
    """The code only picks one of its values, as `max` does, or may have joined it on."""
    planned = plan.main.columns.get(column.name)
    return bool(
        plan.main.entity
        and planned
        and planned.kind in ("number", "text")
        and not planned.fixed
        and column.name not in plan.main.entity
        and column.hints & {"across", "joined"}
        and "varies" not in column.hints
        and not suggests("columns/varying", column.name)
    )


def _shows_its_time(use: TableUse) -> bool:
    return use.time is not None and not suggests("columns/fixed", use.time)


def _may_be_time(column: ColumnUse, use: TableUse) -> bool:
    """A key of cross-sections, whose name says nothing."""
    name = column.name
    is_named = is_entity_name(name) or name.lower() in CALENDAR_PARTS
    is_named |= any(suggests(f"columns/{kind}", name) for kind in ("category", "fixed", "flag"))
    is_history = any(name in keys for keys in use.windows)
    return "key" in column.hints and not (is_named or is_history or name == use.time)
