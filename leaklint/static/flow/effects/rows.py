"""Ordering and choosing rows."""

import re
from dataclasses import replace
from itertools import pairwise

from leaklint.names import is_entity_name, suggests, words_of
from leaklint.static.flow import calls
from leaklint.static.flow.amounts import ZERO, Amount
from leaklint.static.flow.columns import is_entity, is_time, may_be_time, mention, read_column
from leaklint.static.flow.cutting import cut_rows, filter_rows, reverse_rows
from leaklint.static.flow.effects.call import Call
from leaklint.static.flow.effects.summaries import grouped_by, summarise
from leaklint.static.flow.facts import CLEAN, Column, Order, Rows, Table, Test, Timing
from leaklint.static.flow.operators import binary
from leaklint.static.flow.reading import amount_of, as_data, items_of, literal, names_of
from leaklint.static.flow.values import Const, Data, Seq, Value, series, unknown

_CLAUSE = re.compile(r"`?(?<![\w{}])([\w{}]++)`?\s*(==|!=|<=|>=|<|>)\s*(\S+)")


def sort(call: Call) -> Data:
    """By columns; with the trait `by_index`, by the index. The trait `asserts` sorts in place."""
    data = call.data
    keys = [*call.names("entity", "time", "by"), *names_of(Seq(call.rest))]
    if call.has("by_index"):
        keys = list(data.rows.index_keys)
    elif not keys and data.series:
        keys = [data.name]
    result = data.on(_sorted_rows(call, keys))
    if call.has("completes"):
        result.rows = result.rows._replace(holes=None)
    if call.has("asserts"):
        data.rows = result.rows
    return result


def _sorted_rows(call: Call, keys: list[str]) -> Rows:
    rows, table = call.data.rows, call.data.rows.table
    for key in keys:
        mention(call.run, table, key)
    if _mixes_years(call, keys):
        return rows._replace(order=Order.BY_VALUE, ordered_at=call.site, sorted_by=tuple(keys))
    at = next((at for at, key in enumerate(keys) if is_time(call.run, key)), None)
    is_along_axis = bool(keys) and suggests("axis", keys[-1])
    if at is None and (call.has("by_index") or call.has("trusted")) and not is_along_axis:
        at = max(len(keys) - 1, 0)
    elif at is not None:
        table.note_timing(Timing.SERIES)
        _note_keys(call, table, keys, at)
    if at is None:
        return _sorted_without_time(call, keys)
    order = Order.DESCENDING if _is_descending(call, at) else Order.SORTED
    if any("text" in call.data.columns.get(key, CLEAN).traits for key in keys[at:]):
        order = Order.AS_TEXT
    return rows._replace(order=order, ordered_at=call.site, sorted_by=tuple(keys[:at]))


def _mixes_years(call: Call, keys: list[str]) -> bool:
    """Whether a part of the year, such as the week, comes before the year or in its place."""
    if any(suggests("calendar", key) for key in keys[:-1]) and keys[-1].lower() == "year":
        return True
    times = [key for key in keys if may_be_time(call.run, key)]
    if len(times) != 1 or "calendar" not in call.data.columns.get(times[0], CLEAN).traits:
        return False
    return words_of(times[0])[:1] in (("week",), ("month",), ("weekofyear",), ("dayofyear",))


def _note_keys(call: Call, table: Table, keys: list[str], time_at: int) -> None:
    table.time = [key for key in keys if is_time(call.run, key)][-1]
    before = [key for key in keys[:time_at] if not suggests("calendar", key) and key != "{}"]
    after = [key for key in keys[time_at + 1 :] if is_entity(call.data, key)]
    table.entity = tuple(before or after) or table.entity


def _sorted_without_time(call: Call, keys: list[str]) -> Rows:
    rows = call.data.rows
    is_timeless = bool(keys) and not any(may_be_time(call.run, key) for key in keys)
    if is_timeless and all(is_entity_name(key) or key in rows.table.entity for key in keys):
        return rows._replace(sorted_by=tuple(keys))
    is_stable = literal(call.arg("kind")) in ("stable", "mergesort") or call.flag("maintain_order")
    if is_stable and rows.order is Order.SORTED and not any(suggests("measure", k) for k in keys):
        rows.table.entity = rows.table.entity or tuple(keys)
        return rows._replace(sorted_by=tuple(keys))
    if is_timeless and _is_a_quantity(call.data, keys[-1]):
        return rows._replace(order=Order.BY_VALUE, ordered_at=call.site, sorted_by=tuple(keys))
    *outer, last = keys or [""]
    if (
        outer
        and all(map(is_entity_name, outer))
        and "{" not in last
        and not _is_descending(call, len(outer))
    ):
        return rows._replace(order=Order.SORTED, ordered_at=call.site, sorted_by=tuple(outer))
    return rows._replace(order=Order.UNCLAIMED)


def _is_a_quantity(frame: Data, key: str) -> bool:
    """A key of which nothing is known may be a time under a name that is not known."""
    is_known = key in frame.columns or frame.rows.table.time is not None
    return is_known or suggests("measure", key) or suggests("axis", key)


def _is_descending(call: Call, at: int) -> bool:
    for name, means_descending in (("ascending", False), ("descending", True)):
        if flags := [literal(item) for item in items_of(call.arg(name))]:
            flag = flags[min(at, len(flags) - 1)]
            return flag is not None and bool(flag) == means_descending
    return False


def argsort(call: Call) -> Data:
    by_time = any(
        is_time(call.run, data.name) or suggests("sequence", data.name)
        for data in map(as_data, items_of(call.arg("data") or call.data))
    )
    table = Table(own_timing=Timing.SERIES if by_time else Timing.UNKNOWN)
    return Data(Rows(table, Order.SORTED if by_time else Order.UNCLAIMED), positions=True)


def reverse(call: Call) -> Data:
    return reverse_rows(call.data, call.site)


def shuffle(call: Call) -> Value:
    """A shuffle, or a random sample. With the trait `in_place`, the data itself is shuffled."""
    data = call.data
    if data.rows.summary or data.amount:  # of the numbers up to a length
        return Data(Rows(Table(), Order.SHUFFLED, call.site), series=True, positions=True)
    shuffled = [
        as_data(v).but(order=Order.SHUFFLED, ordered_at=call.site) for v in (data, *call.rest)
    ]
    if call.flag("replace") and data.rows.role == "train":  # a bootstrap
        return data.but(order=Order.UNCLAIMED)
    if call.has("in_place") and isinstance(samples := call.named.get("data"), Seq):
        samples.items = [shuffled[0].but(local=False)] if samples.open else samples.items
    if call.has("in_place"):
        data.rows, data.positions = shuffled[0].rows, data.series and not data.own.current
    if call.has("sample") and literal(call.arg("frac")) != 1:
        return cut_rows(call.run, shuffled[0], call.site).but(holes=call.site)
    return Seq([*shuffled]) if call.rest else shuffled[0]


def set_index(call: Call) -> Data:
    data, table = call.data, call.data.rows.table
    keys = call.names("keys")
    for key in keys:
        mention(call.run, table, key)
    keys = [*(data.rows.index_keys if call.flag("append") else ()), *keys]
    at = next((at for at, key in enumerate(keys) if is_time(call.run, key)), None)
    if at is not None:
        table.note_timing(Timing.SERIES)
        _note_keys(call, table, keys, at)
    return data.but(index_keys=tuple(keys))


def reset_index(call: Call) -> Data:
    data = call.data
    result = data.but(index_keys=())
    if data.series and data.rows.index_keys and not call.flag("drop"):
        name = next(iter(call.names("name")), data.name)
        columns = dict.fromkeys(data.rows.index_keys, CLEAN) | {name: data.own}
        return Data(result.rows, columns=columns, closed=True)
    return result


def complete(call: Call) -> Data:
    """A row for every period."""
    data = call.data
    data.rows.table.note_timing(Timing.SERIES)
    rows = (data.grouped.outside if data.grouped else data.rows)._replace(holes=None)
    if call.has("asserts"):
        data.rows = rows
    elif rows.order is Order.BY_VALUE:
        rows = rows._replace(order=Order.SORTED, sorted_by=())
    return data.on(rows)


def head(call: Call) -> Data:
    """The first rows, or with the trait `tail` the last."""
    data = call.data
    if data.grouped:
        return data.on(data.grouped.outside)
    count = amount_of(call.arg("n")) or Amount(5)
    bound: dict[str, Amount | None] = (
        {"lower": count.times(-1)} if call.has("tail") else {"upper": count}
    )
    if start := amount_of(call.arg("offset")):  # polars' `slice`
        bound = {
            "lower": start if start != ZERO else None,
            "upper": start + count if call.arg("n") else None,
        }
    return cut_rows(call.run, data, call.site, **bound)


def cut_up(call: Call) -> Value:
    """`np.split(data, [at, ...])`."""
    places = call.arg("at")
    if not isinstance(places, Seq) or call.across_columns:
        return Seq([cut_rows(call.run, call.data, call.site)], open=True)
    bounds = [None, *map(amount_of, places.items), None]
    pairs = pairwise(bounds)
    return Seq([cut_rows(call.run, call.data, call.site, lower=a, upper=b) for a, b in pairs])


def filter(call: Call) -> Data:
    data = call.data
    if data.grouped:
        return data.on(data.grouped.outside)
    for value in items_of(Seq(call.values)):
        mask = calls.applied_to(call.run, value, data, call.site)
        if not isinstance(mask, Data):  # pandas' `filter` chooses columns
            return data.mapped(Column.doubted)
        data = filter_rows(call.run, data, mask, call.site)
    return data


def query(call: Call) -> Data:
    data, text = call.data, str(literal(call.arg("expr")))
    mask: Value = series(data.rows, CLEAN)
    for name, symbol, word in () if re.search(r"\bor\b|\|", text) else _CLAUSE.findall(text):
        bare = word.strip("'\")")
        other = unknown(bare.strip("@{}")) if bare[:1] in "@{" else Const(_parsed(bare))
        column = read_column(call.run, data, name, call.site)
        test = binary(call.run, symbol, column, other, call.site)
        mask = binary(call.run, "&", mask, test, call.site)
    return filter_rows(call.run, data, as_data(mask), call.site)


def _parsed(word: str) -> str | float:
    return float(word) if re.fullmatch(r"-?\d{1,3}(\.\d+)?", word) else word


def drop_missing(call: Call) -> Data:
    """Dropping rows for a missing stored value makes holes. A warm-up's missing rows do not."""
    data = call.data
    tests = [
        Test(read_column(call.run, data, name, call.site).name, "notna")
        for name in call.names("subset")
    ]
    is_cleaning = any(
        suggests(k, test.column) for test in tests for k in ("price", "market", "returns")
    )
    mask = series(data.rows, Column(tests=() if is_cleaning else tuple(tests)))
    return data.but(holes=filter_rows(call.run, data, mask, call.site).rows.holes)


def drop_duplicates(call: Call) -> Data:
    """Keeping one row per entity keeps its latest, if the order and `keep` say so."""
    data, keys = call.data, tuple(call.names("subset"))
    if not keys or any(is_time(call.run, key) or "{" in key for key in keys):
        return data.on(data.rows)
    keeps_last = literal(call.arg("keep")) == "last"
    if keeps_last == (data.rows.order is Order.DESCENDING) or not any(map(is_entity_name, keys)):
        return (
            data.but(order=Order.UNCLAIMED)
            if data.rows.order is Order.DESCENDING
            else data.on(data.rows)
        )
    grouped = grouped_by(data, keys)
    latest = replace(call.api, does="last_rows")
    return summarise(replace(call, api=latest, data=grouped, named={}))


def unique(call: Call) -> Value:
    """The distinct values of a key; of a frame, its distinct rows."""
    data = call.data
    if not data.series:  # polars
        distinct = drop_duplicates(call)
        is_scrambled = data.rows.order is Order.SORTED and not call.flag("maintain_order")
        return (
            distinct.but(order=Order.SHUFFLED, ordered_at=call.site)
            if is_scrambled and (data.is_frame or call.arg("subset"))
            else distinct
        )
    if not is_time(call.run, data.name):
        return unknown()
    table = Table("made", sources=[data.rows.table], time=data.name)
    return series(Rows(table, Order.UNCLAIMED), CLEAN, data.name)


def windows(call: Call) -> Data:
    """Overlapping sequences cut from a series, as examples for a model."""
    call.data.rows.table.note_timing(Timing.SERIES)
    return call.data.mapped(lambda column: column._replace(current=frozenset()))
