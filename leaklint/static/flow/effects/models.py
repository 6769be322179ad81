"""Estimators and transformers: what they are fitted on, and what they are given."""

import re
from dataclasses import replace

from leaklint.names import suggests
from leaklint.static.flow import calls, naming
from leaklint.static.flow.amounts import UNBOUNDED, Amount
from leaklint.static.flow.columns import choose_columns, drop_columns, read_column
from leaklint.static.flow.cutting import cut_rows
from leaklint.static.flow.effects import groups
from leaklint.static.flow.effects.call import Call
from leaklint.static.flow.effects.splits import search_folds
from leaklint.static.flow.effects.summaries import is_one_period
from leaklint.static.flow.facts import Cause, Column, Kind, Rows, Timing
from leaklint.static.flow.ledger import Fit, Sink
from leaklint.static.flow.reading import as_data, data_in, horizon_of, is_given, items_of, literal
from leaklint.static.flow.values import (
    NONE,
    Const,
    Data,
    Mapping,
    Seq,
    Tool,
    Value,
    series,
    unknown,
)

_OUTCOME_COLUMNS = ("duration_col", "event_col")
_WATCHED = ("eval_set", "eval_X", "validation_data", "valid_sets", "evals")
_PATIENCE = (
    *("early_stopping_rounds", "early_stopping_round", "early_stopping", "n_iter_no_change"),
    *("od_wait", "use_best_model"),
)


def model(call: Call) -> Tool:
    arguments = call.named | {str(at): value for at, value in enumerate(call.rest)}
    return Tool(call.api, call.site, arguments)


def learner(call: Call) -> Tool:
    """A transformer that learns from the rows that it is fitted on."""
    return model(call)


def stateless(call: Call) -> Tool:
    """A transformer that learns no statistic."""
    return model(call)


def marker(call: Call) -> Tool:
    """An object that matters only as an argument of another call."""
    return model(call)


def composite(call: Call) -> Tool:
    """A pipeline. It is a model if it ends in one, and otherwise learns if any step does."""
    steps = list(items_of(Seq([*call.named.values(), *call.rest]), 4))
    kinds = {step.api.does for step in steps if isinstance(step, Tool)}
    does = "model" if "model" in kinds else "stateless" if kinds == {"stateless"} else "learner"
    first = next((step for step in steps if isinstance(step, Tool)), None)
    columns = _columns_taken(call) if call.has("by_column") else None
    columns = _columns_of(first) if call.has("in_turn") else columns
    return Tool(replace(call.api, does=does), call.site, {"columns": columns} if columns else {})


def _columns_taken(call: Call) -> Seq | None:
    """Those that a column transformer lists, if it drops the rest and all the lists are known."""
    listed = call.arg("transformers")
    parts = listed.items if isinstance(listed, Seq) else [call.arg("data"), *call.rest]
    lists = [part.items[-1] if isinstance(part, Seq) and part.items else NONE for part in parts]
    names = [item for each in lists for item in items_of(each)]
    is_known = all(isinstance(name, Const) and isinstance(name.value, str) for name in names)
    keeps_rest = literal(call.arg("remainder") or Const("drop")) != "drop"
    return Seq(names) if names and is_known and not keeps_rest else None


def _columns_of(tool: Value | None) -> Seq | None:
    columns = tool.arguments.get("columns") if isinstance(tool, Tool) else None
    return columns if isinstance(columns, Seq) else None


def _inputs(call: Call) -> Data:
    """The data, less the columns that the receiver does not take."""
    data, columns = call.data, _columns_of(call.receiver)
    return choose_columns(call.run, data, columns, call.site) if columns else data


def _kind(call: Call) -> str:
    """What the receiver is. One of unknown class is judged by its name and its use."""
    receiver = call.receiver
    if isinstance(receiver, Tool):
        return receiver.api.does
    name = receiver.name if isinstance(receiver, Data) else ""
    if "encoder" in name.lower() or name in ("le", "ohe"):
        return "stateless"
    return "learner" if suggests("transformer", name) or call.has("transforms") else "model"


def fit(call: Call) -> Value:
    data, target, kind = _inputs(call), call.arg("target"), _kind(call)
    result = call.receiver or Tool(replace(call.api, does="model"), call.site, {})
    is_once_only = bool(call.run.arms) and getattr(result, "fitted", None) and data.rows.cuts
    if (
        kind == "stateless"
        or data.rows.summary
        or not call.arg("data")
        or (kind != "model" and (is_once_only or _is_a_cross_section(call, data.rows)))
    ):
        return data.on(data.rows) if call.has("transforms") else result
    if kind == "model" and not call.has("transforms"):
        _feed(call, data, target)
        search_folds(call, data, target)
        if literal(call.arg("validation_split")) and not data.rows.role:
            call.run.ledger.has_training_rows = True
            cut_rows(call.run, data, call.site, role="valid")
    was_scored = call.has("updates") and data.rows in call.run.ledger.predicted[-3:]
    if not call.has("holds_data") and not was_scored:
        rule = "fit-on-test" if kind == "model" else "fit-before-split"
        cause = call.cause(Kind.FITTED, data.rows, rule, ahead=UNBOUNDED, needs=Timing.SERIES)
        cause.guarded = bool(call.run.arms)  # as by `if fit:`, which a caller sets for training
        chooses = isinstance(result, Tool) and bool(
            {"selects", "searches"} & set(result.api.traits)
        )
        call.run.ledger.fits.append(Fit(cause, _watched_rows(call), chooses))
        if isinstance(result, Tool | Data):
            result.fitted = cause
    if call.has("holds_data"):
        return data.on(data.rows)
    return _shaped_by_fit(call, data) if call.has("transforms") else result


def _is_a_cross_section(call: Call, rows: Rows) -> bool:
    """One of the dates of a grouping. A date that a filter picked may be all the data there is."""
    return is_one_period(call.run, rows) and not any(cut.by_value for cut in rows.cuts)


def _feed(call: Call, data: Data, target: Value | None) -> None:
    run = call.run
    if target is None and not call.has("holds_data"):  # it may be a table that holds its label
        outcome = Seq([*map(Const, call.names(*_OUTCOME_COLUMNS))])
        for name in call.names(*_OUTCOME_COLUMNS):
            naming.use_as_label(run, read_column(run, data, name, call.site), call.site)
        inputs = drop_columns(run, data, outcome, call.site) if outcome.items else data
        run.arrive(Sink.TABLE, inputs, call.site)
        return
    run.ledger.with_model.add(run.context.entry)
    naming.use_as_inputs(run, data, call.site)
    if target is not None:
        naming.use_as_label(run, label := as_data(target), call.site)
        leads = (t.cause for t in label.flat().taints if t.leaks and t.cause.kind is Kind.STEP)
        made_within = {cut for cause in leads for cut in cause.rows.cuts}
        for cut in (cut for cut in data.rows.cuts if cut not in made_within):
            cut.label_horizon = cut.label_horizon or _horizon_before_cuts(label)


def _horizon_before_cuts(label: Data) -> Amount | None:
    """A window that ends at a loop's row has had that row taken off its reach."""
    known = horizon_of(label.flat())
    return (known and label.rows.local and label.rows.cuts and label.rows.cuts[-1].horizon) or known


def _watched_rows(call: Call) -> tuple[Rows, ...]:
    settings = call.named | (call.receiver.arguments if isinstance(call.receiver, Tool) else {})
    if "keeps_best" in (call.receiver.api if isinstance(call.receiver, Tool) else call.api).traits:
        settings.setdefault("use_best_model", Const(True))
    if isinstance(params := settings.get("params"), Mapping):
        settings |= params.items
    stops = any(
        is_given(settings.get(name)) and literal(settings[name]) is not False for name in _PATIENCE
    )
    callbacks = [each for each in items_of(settings.get("callbacks")) if isinstance(each, Tool)]
    if not stops and not any(_stops_early(callback) for callback in callbacks):
        return ()
    return tuple(data.rows for name in _WATCHED for data in data_in(call.arg(name)))


def _stops_early(callback: Tool) -> bool:
    watches = str(literal(callback.arguments.get("monitor")) or "val")
    return "stops_early" in callback.api.traits and watches.startswith("val")


def transform(call: Call) -> Value:
    """A fitted transformer's `transform`, which pandas also uses for a function of each group."""
    receiver = call.receiver
    if isinstance(receiver, Data) and (
        receiver.grouped or not isinstance(call.arg("data"), Data | Seq)
    ):
        named = {"func" if name == "data" else name: value for name, value in call.named.items()}
        return groups.apply(replace(call, data=receiver, named=named))
    return _shaped_by_fit(call, _inputs(call))


def _shaped_by_fit(call: Call, data: Data) -> Data:
    cause: Cause | None = getattr(call.receiver, "fitted", None)
    if cause is None or not cause.rows.covers(data.rows):
        return data.on(data.rows)
    result = data.tainted(cause)
    if data.rows.role in ("test", "valid"):
        call.run.arrive(Sink.HELD_OUT, result, call.site)
    return result


def predict(call: Call) -> Data:
    data, target = _inputs(call), call.arg("target")
    picks_its_own = isinstance(call.receiver, Tool) and "formula" in call.receiver.api.takes
    if _kind(call) == "model" and not picks_its_own:
        call.run.arrive(Sink.MODEL, data, call.site)
    if target is not None and call.has("scores"):
        naming.use_as_label(call.run, as_data(target), call.site)
    call.run.ledger.predicted.append(data.rows)
    if fitted := getattr(call.receiver, "fitted", None):
        _infer_roles(call, fitted.rows, data)
    result = _shaped_by_fit(call, series(data.rows, Column()))
    if (
        fitted
        and fitted.rows.role == "train"
        and not data.rows.role
        and data.rows.covers(fitted.rows)
    ):
        facts = {"ahead": UNBOUNDED, "needs": Timing.SERIES}
        result = result.tainted(call.cause(Kind.IN_SAMPLE, data.rows, "fit-on-test", **facts))
    if call.has("scores") and data.rows.role == "test":
        result.own = result.own.marked("metric")
    return result.but(summary=True) if call.has("scores") else result


def _infer_roles(call: Call, fitted: Rows, data: Data) -> None:
    """A model that is fitted on one part of a table and run on another shows which is which."""
    pairs = zip(fitted.cuts, data.rows.cuts, strict=False)
    train, test = next(((a, b) for a, b in pairs if a is not b), (None, None))
    if train and test and fitted.table is data.rows.table and not (train.role or test.role):
        train.role, test.role = "train", "test"
        call.run.arrive(Sink.HELD_OUT, data, call.site)


def resample_rows(call: Call) -> Value:
    """Over- or under-sampling."""
    cause = call.cause(Kind.RESAMPLED, call.data.rows, "resample-before-split", ahead=UNBOUNDED)
    data = call.data.tainted(cause)
    target = call.arg("target")
    return data if target is None else Seq([data, as_data(target).on(data.rows)])


def formula(call: Call) -> Value:
    """A model given as `"y ~ a + b"`."""
    left, _, right = str(literal(call.arg("formula"))).partition("~")
    sides = (Seq([*map(Const, re.findall(r"[^\W\d][\w{}]*", side))]) for side in (left, right))
    target, inputs = (choose_columns(call.run, call.data, names, call.site) for names in sides)
    return fit(replace(call, data=inputs, named={"data": inputs, "target": target}))


def tune(call: Call) -> Value:
    """A tuner calls an objective. The test rows that the objective scores have shaped the model."""
    ledger, objective = call.run.ledger, call.arg("objective")
    cuts_before, predicted_before = len(ledger.cuts), len(ledger.predicted)
    if objective:
        calls.call(call.run, objective, [unknown("trial")], {}, call.site)
    for cut, _ in ledger.cuts[cuts_before:]:
        cut.is_fold = True
    scored = tuple(ledger.predicted[predicted_before:])
    del ledger.predicted[predicted_before:]
    ledger.fits.append(Fit(call.cause(Kind.FITTED, unknown().rows, "fit-on-test"), scored, False))
    return unknown()
