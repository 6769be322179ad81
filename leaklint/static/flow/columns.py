"""Reading, storing and choosing the columns of a frame."""

import re

from leaklint.names import is_entity_name, is_label_name, is_time_name, suggests
from leaklint.static.flow import naming
from leaklint.static.flow.amounts import ONE, UNBOUNDED, ZERO, Amount
from leaklint.static.flow.facts import Column, Hop, Kind, Table, Taint, Timing, mixed
from leaklint.static.flow.ledger import Sink
from leaklint.static.flow.reading import CONSTANT, as_data, items_of, name_of
from leaklint.static.flow.run import Run
from leaklint.static.flow.spreading import spread_over
from leaklint.static.flow.values import OTHERS, Const, Data, Value, series
from leaklint.static.parsing import Site
from leaklint.static.vocabulary import LABEL_WITH_HORIZON

# Stands for the columns, with unknown names, that a join brought in.
JOINED = "{joined"


def is_time(run: Run, name: str) -> bool:
    is_known = name == run.options.time or name in run.ledger.dates[run.context.entry]
    return is_known or is_time_name(name)


def may_be_time(run: Run, name: str) -> bool:
    return "{" in name or is_time(run, name) or suggests("sequence", name)


def note_dates(run: Run, column: Data) -> None:
    """Learn that a stored column holds dates."""
    if column.held_by and "stored" in column.own.traits and "{" not in column.name:
        run.ledger.dates[run.context.entry].add(column.name)


def is_entity(frame: Data, name: str) -> bool:
    """Whether a key tells series apart. One that the code works out, as a regime, does not."""
    column = frame.columns.get(name)
    is_computed = column is not None and column.made_at and "key" not in column.traits
    return is_entity_name(name) and not is_computed and not suggests("calendar", name)


def mention(run: Run, table: Table, name: str) -> None:
    """Learn what the name of one of its columns says of a table."""
    if name in table.mentioned:
        return
    table.mentioned[name] = None
    if table.first_time_name is None and is_time_name(name):
        table.first_time_name = name
    if name == run.options.time or suggests("market", name) or _stated_horizon(run, name):
        table.note_timing(Timing.SERIES)
    elif is_time_name(name):
        table.note_timing(Timing.DATED)


def read_column(run: Run, frame: Data, name: str, site: Site) -> Data:
    column = frame.columns.get(name)
    if column is None:
        column = _stored_column(run, frame, name, site)
        mention(run, frame.rows.table, name)
        if not frame.closed and not frame.series and not name.startswith("{"):
            frame.columns[name] = column
    elif column.current == {OTHERS} and not column.made_at:
        column = column._replace(current=frozenset({name}))
    found = series(frame.rows, column, name)
    found.grouped, found.windowed, found.held_by = frame.grouped, frame.windowed, frame
    return found


def _stored_column(run: Run, frame: Data, name: str, site: Site) -> Column:
    """A column that the code did not make."""
    base = frame.own
    is_key = is_time(run, name) or name in frame.rows.table.entity
    taints = [] if is_key else list(base.taints)
    if name.startswith("{") or frame.closed:  # it could be any of the known ones
        taints += [t for t in frame.flat().doubted().taints if t.leaks and t not in taints]
    elif not is_key and name not in frame.rows.table.mentioned:
        taints += [t for known in _templates_for(frame, name) for t in known.doubted().taints]
    if name in run.options.post_outcome or suggests("post-outcome", name):
        cause = run.cause(Kind.STORED, "post-outcome", site, frame.rows, ahead=UNBOUNDED)
        cause.guarded = name.isalpha() and name not in run.options.post_outcome  # a plain word
        taints.append(Taint(cause, UNBOUNDED, (Hop("stored", site, name),)))
    elif horizon := _stated_horizon(run, name):
        cause = run.cause(Kind.STORED, "lagged-label", site, frame.rows, ahead=horizon)
        taints.append(Taint(cause, horizon + base.lag, (Hop("labelled", site, name),)))
    elif (ahead := _formula_reach(frame.rows.table, name)).positive:
        cause = run.cause(Kind.STEP, "future-shift", site, frame.rows, ahead=ahead)
        taints.append(Taint(cause, ahead))
    traits = {"stored", "return"} if suggests("returns", name) else {"stored"}
    traits |= {"price"} if suggests("price", name) or name.lower() == "open" else set()
    current = frozenset({name} if base.lag == ZERO else ())
    return Column(tuple(taints), base.lag, current, frozenset(traits))


def _formula_reach(table: Table, name: str) -> Amount:
    """How far a computed column such as `close_2_s` reads: its greatest number, plus an offset."""
    for pattern, offset in table.formulas.items():
        if found := re.fullmatch(pattern, name):
            return Amount(max(map(int, re.findall(r"-?\d+", found[1]))) + offset)
    return ZERO


def _templates_for(frame: Data, name: str) -> list[Column]:
    """The columns with partly unknown names, such as `lag_{k}`, that a name could be one of."""
    return [
        column
        for known, column in frame.columns.items()
        if "{" in known
        and (known.startswith(JOINED) or name.startswith(known.partition("{")[0] or "{"))
    ]


def _stated_horizon(run: Run, name: str) -> Amount | None:
    """The window of a stored label, from the config or from a name such as `fwd_ret_20d`."""
    options = run.options
    if name in options.label and options.horizon is not None:
        return Amount(options.horizon) if options.horizon else None
    is_outcome = suggests("outcomes", name)
    if suggests("forward", name) and (is_outcome or suggests("returns", name)):
        return naming.horizon_in(name) or naming.horizon_in(f"{name}d") or ONE
    return naming.horizon_in(name) if is_outcome or LABEL_WITH_HORIZON.match(name) else None


def store_column(run: Run, frame: Data, name: str, value: Value, site: Site) -> None:
    data = as_data(value)
    if not frame.columns and frame.rows.table.origin == "unknown" and not data.rows.summary:
        _adopt_rows(frame, data)
    mention(run, frame.rows.table, name)
    source = data.columns.get(name) or data.flat()
    column = spread_over(source, frame.rows, site)
    if run.control.taints:
        column = mixed([column, run.control])
    column = naming.name_column(run, column, frame.rows, name, site)
    if column.lag == ZERO and column is not CONSTANT and not any(t.leaks for t in column.taints):
        column = column._replace(current=column.current | {name}, made_at=site)
    if name in frame.rows.within or (
        is_entity_name(name) and any(map(is_entity_name, source.current))
    ):
        column = column.marked("key")
    run.arrive_column(Sink.COLUMN, column, frame.rows, site, name)
    frame.columns[name] = _with_other_arm(run, frame, name, column)
    frame.series = False


def _adopt_rows(frame: Data, data: Data) -> None:
    """A frame that was made empty takes the rows of its first column."""
    if frame.closed:
        frame.rows = data.rows


def _with_other_arm(run: Run, frame: Data, name: str, column: Column) -> Column:
    """A column set in both arms of an `if` may be either value."""
    if not run.arms:
        return column
    branch, arm = run.arms[-1]
    before = run.set_in_arm.get((branch, id(frame), name))
    run.set_in_arm[branch, id(frame), name] = arm
    if before is None or before == arm or name not in frame.columns:
        return column
    return column.with_taints(mixed([column, frame.columns[name]]).taints)


def choose_columns(run: Run, frame: Data, wanted: Value, site: Site) -> Data:
    """`frame[[...]]`. A column that is only perhaps in the list keeps its taints as possible."""
    chosen = Data(frame.rows, closed=True, grouped=frame.grouped, windowed=frame.windowed)
    for item in items_of(wanted):
        name = name_of(item)
        if _is_pattern(name):
            chosen.columns |= {found: frame.columns[found] for found in matching(frame, name)}
            continue
        if name == OTHERS:
            written = frame.columns.get(OTHERS, frame.own)
            chosen.closed, chosen.own = False, frame.own.with_taints(written.taints)
            continue
        column = read_column(run, frame, name, site).own
        is_sure = not isinstance(item, Const) or item.certain or "{" in name
        chosen.columns[name] = (column if is_sure else column.doubted()).hop(Hop("chosen", site))
    # The names may be the first sign that the rows are dated.
    chosen.columns = {n: spread_over(c, frame.rows, site) for n, c in chosen.columns.items()}
    return chosen


def drop_columns(run: Run, frame: Data, unwanted: Value | None, site: Site) -> Data:
    kept = frame.on(frame.rows)
    for name in _spelled_out(frame, unwanted):
        mention(run, frame.rows.table, name)
        if kept.columns.pop(name, None) is None and "{" in name:
            kept = kept.mapped(Column.doubted)
        elif is_label_name(name) and not kept.closed:
            kept.own = kept.own.doubted()
    return kept.mapped(lambda column: column.hop(Hop("chosen", site)))


def _is_pattern(name: str) -> bool:
    """As polars writes one."""
    return name.startswith("^") and name.endswith("$")


def _spelled_out(frame: Data, given: Value | None) -> list[str]:
    names = map(name_of, items_of(given))
    return [
        each for name in names for each in (matching(frame, name) if _is_pattern(name) else [name])
    ]


def matching(frame: Data, pattern: str) -> list[str]:
    """The known columns that a regular expression finds."""
    try:
        return [name for name in frame.columns if re.search(pattern, name[:60])]
    except re.error:
        return []


def column_names(frame: Data) -> list[Value]:
    return [*map(Const, frame.columns), *([] if frame.closed else [Const(OTHERS, certain=False)])]


def list_columns(run: Run, frame: Data, names: list[str], site: Site) -> None:
    """Learn that a frame has these stored columns."""
    for name in names:
        if "{" not in name:
            read_column(run, frame, name, site)
