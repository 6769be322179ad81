"""What the name given to a value says of its use: a label, a score, an input, a test set."""

import re
from functools import lru_cache

from leaklint.names import is_label_name, suggests
from leaklint.static.flow.amounts import ONE, Amount
from leaklint.static.flow.facts import Column, Cut, Hop, Role, Rows, Timing
from leaklint.static.flow.ledger import Input, Sink
from leaklint.static.flow.reading import CONSTANT, as_data, data_in
from leaklint.static.flow.run import Run
from leaklint.static.flow.scopes import Scope
from leaklint.static.flow.values import Data, Instance, Mapping, Seq, Value
from leaklint.static.parsing import Site
from leaklint.static.vocabulary import is_z_score

_HORIZON = re.compile(r"(?<!\d)(\d{1,4})_?(?:d|days?|w|weeks?|m|mo|months?|q|y|h|bars?)$")
_SUFFIX_Y = re.compile(r"(?:(?!label|target)[a-z]{3,}_){2,}y")  # for a year, or from a merge
_ROLES: tuple[Role, ...] = ("test", "valid", "train")


@lru_cache(maxsize=65536)
def role_named(name: str) -> Role | None:
    return next((role for role in _ROLES if suggests(role, name)), None)


def is_label(run: Run, name: str) -> bool:
    return name in run.options.label or _sounds_like_a_label(name)


@lru_cache(maxsize=65536)
def _sounds_like_a_label(name: str) -> bool:
    if _SUFFIX_Y.fullmatch(name) and not role_named(name):
        return False
    is_outcome = suggests("outcomes", name) and bool(horizon_in(name))
    return is_label_name(name) or is_outcome


def horizon_in(name: str) -> Amount | None:
    """The number at the end of a name such as `default_12m`, if it has a unit of time."""
    found = _HORIZON.search(name.lower())
    return Amount(int(found[1])) if found else None


def name_column(run: Run, column: Column, rows: Rows, name: str, site: Site) -> Column:
    """A column's facts once it is stored under a name."""
    if (suggests("signal", name) and "price" not in column.traits) or name in (
        "weights",
        "portfolio_weights",
    ):
        column = column.marked("signal", "position", *column.traits - {"return"})
    elif suggests("returns", name):
        column = column.marked("return", *column.traits)
    if not column.taints:
        return column
    if is_label(run, name) or run.marked_label:
        column = column.hop(Hop("labelled", site, name))
        run.arrive_column(Sink.LABEL, column, rows, site, name)
        return column
    if suggests("score", name):
        run.arrive_column(Sink.SCORE, column, rows, site, name)
    return column.hop(Hop("stored", site, name))


def name_variable(run: Run, value: Value, name: str, site: Site) -> None:
    """Note what a variable's name says. The value keeps its identity, as aliases must."""
    if not isinstance(value, Data):
        if isinstance(value, Seq) and is_label(run, name):
            use_as_label(run, as_data(value), site, name)
        return
    if not value.columns and (not value.name or (is_z_score(name) and not value.held_by)):
        value.name = name
    if value.own is CONSTANT:
        return
    if suggests("market", name):
        value.rows.table.note_timing(Timing.SERIES)
    elif suggests("events", name):
        value.rows.table.note_timing(Timing.DATED)
    if role := role_named(name):
        give_role(run, value, role, site)
    if is_label(run, name) and (value.closed or not value.columns):
        use_as_label(run, value, site, name)
    if not value.columns and not value.held_by:
        value.own = name_column(run, value.own, value.rows, name, site)


def use_as_label(run: Run, data: Data, site: Site, name: str = "") -> None:
    run.arrive(Sink.LABEL, data, site, name)
    for own_name, column in data.parts():
        is_derived = "mask" in column.traits or any(taint.leaks for taint in column.taints)
        if (
            own_name in column.current
            and not is_derived
            and (data.series or len(data.columns) == 1)
        ):
            run.ledger.targets[run.context.entry].add(own_name)


def use_as_inputs(run: Run, data: Data, site: Site) -> None:
    run.arrive(Sink.MODEL, data, site)
    window = data.rows.cuts[-1] if data.rows.cuts and not data.columns else None
    if window and window.upper and window.upper.past_cursor == ONE and data.own.current:
        column = data.own._replace(made_at=window.site)
        run.ledger.inputs.append(Input(window.site.code, column, site, run.context))
    for name, column in data.columns.items():
        if column.made_at and not any(taint.possible for taint in column.taints):
            run.ledger.inputs.append(Input(name, column, site, run.context))


def give_role(run: Run, data: Data, role: Role, site: Site) -> None:
    """Mark rows as train, validation or test rows."""
    rows = data.rows
    run.ledger.has_training_rows |= role == "train"
    last = rows.cuts[-1] if rows.cuts else None
    if rows.summary:
        pass
    elif rows.role == role:
        is_first_split = all(cut.only_named or not cut.role for cut in rows.cuts)
        if last and (last.role == role or (is_first_split and last.upper is not None)):
            last.role, last.named_at = role, last.named_at or site  # the first name counts
    elif last and not last.only_named and last.named_at in (None, site):
        last.role, last.named_at = role, site
    elif rows.role is None or (role == "train" and last and last.only_named):
        data.rows = rows.cut(Cut(site, rows, role=role, only_named=True, named_at=site))
    if role != "train" and data.rows.role == role:
        run.arrive(Sink.HELD_OUT, data, site)


def leave(run: Run, scope: Scope) -> None:
    """Judge a scope's variables by their last values, so that a later `pop` or `shift` counts."""
    if run.context.purpose == "label":
        return
    for name, site in scope.bound_at.items():
        _leave_variable(run, scope.names.get(name), name, site)
    for value in scope.names.values():
        if isinstance(value, Data):
            _leave_signals(run, value)


def _leave_variable(run: Run, value: Value | None, name: str, site: Site) -> None:
    if isinstance(value, Seq) and value.open and is_label(run, name):  # it was filled in a loop
        run.arrive(Sink.LABEL, as_data(value), site, name)
    if not isinstance(value, Data | Seq) or is_label(run, name):
        return
    if suggests("signal", name) and not as_data(value).columns:
        if "price" not in as_data(value).own.traits:  # at which a trade is entered or left
            run.arrive(Sink.SIGNAL, as_data(value), site, name)
    elif run.context.purpose == "score":
        return
    elif suggests("inputs", name) and not _is_coordinate(run, name):
        run.arrive(Sink.INPUTS, as_data(value), site, name)
    elif suggests("features", name) or name in ("train", "train_df", "df_train", "train_data"):
        run.arrive(Sink.TABLE, as_data(value), site, name)


def _is_coordinate(run: Run, name: str) -> bool:
    """A small `x` names the inputs only near a model, or beside a word such as `train`."""
    is_modelled = name != "x" and (run.context.entry in run.ledger.with_model or role_named(name))
    return "x" in name.split("_") and not is_modelled


def _leave_signals(run: Run, frame: Data) -> None:
    for name, column in frame.columns.items():
        if "signal" in column.traits and suggests("signal", name):
            for taint in column.taints:
                site = taint.trail[-1].site if taint.trail else taint.cause.site
                run.arrive_column(Sink.SIGNAL, column.with_taints([taint]), frame.rows, site, name)


def hand_back(run: Run, value: Value, site: Site, function: str) -> None:
    """The result of a function that has no caller in sight, or that says it makes features."""
    if run.context.purpose:
        sink = Sink.LABEL if run.context.purpose == "label" else Sink.SCORE
    elif suggests("signal", function):
        sink = Sink.SIGNAL
    else:
        sink = Sink.TABLE if suggests("features", function) else Sink.RETURNED
    if isinstance(value, Mapping):
        for key, item in value.items.items():
            is_score = suggests("score", str(key))
            for data in data_in(item):
                run.arrive(
                    Sink.SCORE if is_score or data.rows.summary else sink, data, site, str(key)
                )
    elif sink is Sink.RETURNED and isinstance(value, Seq) and _is_inputs_and_label(value):
        inputs, label = data_in(value)
        run.arrive(sink, inputs, site)
        run.arrive(Sink.LABEL, label, site)
    elif not isinstance(value, Instance):
        for data in data_in(value):
            run.arrive(Sink.SCORE if data.rows.summary else sink, data, site)


def _is_inputs_and_label(pair: Seq) -> bool:
    """A frame and then a series, as scikit-learn takes them."""
    return [(bool(data.columns), data.series) for data in data_in(pair)] == [
        (True, False),
        (False, True),
    ]


def without_alignment(column: Column) -> Column:
    """A column whose rows were moved by hand, so that "the same row" no longer means anything."""
    return column._replace(current=frozenset())
