"""Splitting rows into folds, or into a training and a test set."""

from leaklint.names import suggests
from leaklint.static.flow import naming
from leaklint.static.flow.amounts import ZERO
from leaklint.static.flow.cutting import cut_rows
from leaklint.static.flow.effects.call import Call
from leaklint.static.flow.facts import Cut, Order, Rows, mixed
from leaklint.static.flow.ledger import Folding, Sink
from leaklint.static.flow.reading import amount_of, as_data, data_in, horizon_of, name_of
from leaklint.static.flow.values import Const, Data, Instance, Seq, Tool, Value, unknown
from leaklint.static.parsing import Site


def splitter(call: Call) -> Tool:
    """Its one trait is its scheme: shuffled, blocks, groups, forward or sound."""
    return Tool(call.api, call.site, call.named)


def split(call: Call) -> Value:
    """`train_test_split`: a training and a test part of each argument."""
    if isinstance(dataset := call.arg("data"), Instance):
        call.data = as_data(Seq([*data_in(dataset)]))
    given = [as_data(value) for value in (call.data, *call.rest)]
    shuffled = call.has("shuffled") or call.data.rows.order is Order.SHUFFLED
    rows = call.data.rows._replace(order=Order.UNCLAIMED) if shuffled else call.data.rows
    train, test = _parts(call, call.data.on(rows))
    _record(
        call, call.site, call.data, given[-1], "shuffled" if shuffled else "forward", train.cuts[-1]
    )
    for other in given[1:]:
        call.run.arrive(Sink.HELD_OUT, other.on(test), call.site)
    if len(given) == 2:
        naming.use_as_label(call.run, given[1], call.site)
    return Seq([data.on(part) for data in given for part in (train, test)])


def _parts(call: Call, data: Data, is_fold: bool = False) -> tuple[Rows, Rows]:
    train = cut_rows(call.run, data, call.site, role="train")
    return train.rows, cut_rows(call.run, data, call.site, role="test", is_fold=is_fold).rows


def folds(call: Call) -> Value:
    """A splitter's `split`, which gives pairs of positions."""
    if not isinstance(call.receiver, Tool):
        return unknown()
    parts = _parts(call, call.data, is_fold=True)
    _use(call, call.receiver, call.data, call.arg("target"), parts[0].cuts[-1])
    pair = [Data(rows._replace(order=Order.UNKNOWN), series=True, positions=True) for rows in parts]
    return Seq([Seq([*pair])], open=True)


def cross_validate(call: Call) -> Value:
    run, target = call.run, call.arg("target")
    run.ledger.with_model.add(run.context.entry)
    naming.use_as_inputs(run, call.data, call.site)
    if target is not None:
        naming.use_as_label(run, as_data(target), call.site)
    _cross_validate(call, call.site, call.arg("cv"), call.data, target)
    return unknown()


def search_folds(call: Call, data: Data, target: Value | None) -> None:
    """The folds that a search, or a model that stops early, makes of its own training rows."""
    tool = call.receiver
    if isinstance(tool, Tool) and "searches" in tool.api.traits:
        _cross_validate(call, tool.site, tool.arguments.get("cv"), data, target)
    elif isinstance(tool, Tool) and "holds_out" in tool.api.traits:
        _record(call, tool.site, data, target, "shuffled")


def _cross_validate(
    call: Call, site: Site, cv: Value | None, data: Data, target: Value | None
) -> None:
    role = "valid" if data.rows.role == "train" else "test"
    cut_rows(call.run, data, call.site, role=role, is_fold=True)
    if isinstance(cv, Tool):
        _use(call, cv, data, target)
    elif cv is None or _is_count(cv):
        _record(call, site, data, target, "blocks")
    elif isinstance(cv, Seq) and cv.items and isinstance(pair := cv.items[0], Seq) and pair.items:
        for cut in as_data(pair.items[0]).rows.cuts[-1:]:  # folds that were made earlier
            cut.horizon = cut.horizon or horizon_of(as_data(target).flat())


def _is_count(cv: Value) -> bool:
    if isinstance(cv, Data):
        return not cv.series and not cv.columns and suggests("count", cv.name)
    return isinstance(cv, Const) and not isinstance(cv.value, str)


def _use(
    call: Call, tool: Tool, data: Data, target: Value | None, train: Cut | None = None
) -> None:
    if tool.api.does != "splitter":
        return
    gap = amount_of(tool.arguments["gap"]) if "gap" in tool.arguments else ZERO
    groups = name_of(call.arg("groups")) if call.arg("groups") else ""
    _record(call, tool.site, data, target, tool.api.traits[0], train, gap=gap, groups=groups)


def _record(
    call: Call,
    site: Site,
    data: Data,
    target: Value | None,
    scheme: str,
    train: Cut | None = None,
    **facts: object,
) -> None:
    label = as_data(target)
    if label.rows.table is not data.rows.table and not label.rows.summary:
        data.rows.table.sources.append(label.rows.table)
    horizon = horizon_of(mixed([data.flat(), label.flat()]))
    folding = Folding(site, call.run.context, data.rows, scheme, ZERO, horizon, train=train)
    call.run.ledger.foldings.append(folding._replace(**facts))  # type: ignore[arg-type]
