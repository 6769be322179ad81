"""The one evident repair of a fault, built with libcst. Each gives None when it is not evident."""

import json
from typing import Any

import libcst as cst

from leaklint.static.flow.facts import Cause, Order, Rows
from leaklint.static.flow.ledger import Ledger
from leaklint.static.judges.verdict import Edge, Repair
from leaklint.static.parsing import Site, code_of


def look_back(cause: Cause) -> Repair | None:
    """The `fix` of the call's entry in `rules/apis/`."""
    call: Any = cause.site.node
    if not cause.api or not isinstance(call, cst.Call) or cause.rule == "unsorted":
        return None
    if cause.rows.order in (Order.DESCENDING, Order.REVERSED):
        return None
    fix, block = cause.api.fix, cause.site.block
    if "rename" in fix and isinstance(call.func, cst.Attribute):
        return _replaced(Site(block, call.func.attr), fix["rename"])
    if "negate" in fix:
        value = getattr(_argument(cause, fix["negate"]), "value", None)
        if isinstance(value, cst.UnaryOperation) and isinstance(value.operator, cst.Minus):
            return _replaced(Site(block, value.operator), "")
    for name, word in fix.get("set", {}).items():
        value = getattr(_argument(cause, name), "value", None)
        if isinstance(value, cst.SimpleString):
            return _replaced(Site(block, value), f"{value.quote}{word}{value.quote}")
    if "drop" in fix and (unwanted := _argument(cause, fix["drop"])):
        return _without_argument(cause.site, call, unwanted)
    return None


def _argument(cause: Cause, name: str) -> cst.Arg | None:
    call: Any = cause.site.node
    assert cause.api
    for at, argument in enumerate(call.args):
        keyword = argument.keyword.value if argument.keyword else None
        is_positional = (
            keyword is None and not argument.star and name in cause.api.takes[at : at + 1]
        )
        if is_positional or (keyword and cause.api.aliases.get(keyword, keyword) == name):
            return argument
    return None


def _without_argument(site: Site, call: cst.Call, unwanted: cst.Arg) -> Repair | None:
    if code_of(unwanted.value) != "True":
        return None
    has_comment = any("#" in code_of(argument) for argument in call.args)
    if not unwanted.keyword or has_comment or len(call.args) == 1:
        return _replaced(Site(site.block, unwanted.value), "False")
    at, sites = call.args.index(unwanted), [Site(site.block, each) for each in call.args]
    if unwanted is call.args[-1]:
        return Repair(Edge(sites[at - 1], is_end=True), Edge(sites[at], is_end=True), "")
    return Repair(Edge(sites[at]), Edge(sites[at + 1]), "")


def add_group(cause: Cause, entity: tuple[str, ...]) -> Repair | None:
    """For `pl.col("x").step()`, and for `frame["x"].step()` where `groupby` keeps the index."""
    column = getattr(getattr(cause.site.node, "func", None), "value", None)
    if not _are_known(entity) or not cause.api:
        return None
    if isinstance(column, cst.Call) and code_of(column.func) == "pl.col":
        return _inserted(cause.site, f".over({_listed(entity)})")
    if not isinstance(column, cst.Subscript) or not isinstance(column.value, cst.Name):
        return None
    rows = cause.rows
    may_lack_key = rows.index and entity[0] not in rows.index and not rows.ordered_at
    if may_lack_key or "{" in "".join(cause.subjects):
        return None
    if cause.api.name not in _KEEP_INDEX or _is_polars(cause.site):
        return None
    return _inserted(Site(cause.site.block, column.value), f".groupby({_listed(entity)})")


_KEEP_INDEX = ("shift", "diff", "pct_change", "cumsum", "cumprod", "cummax", "cummin", "ffill")


def add_sort(made_at: Site, keys: tuple[str, ...], ledger: Ledger, rows: Rows) -> Repair | None:
    """Keep a sort whose result was dropped; or sort where the rows were read or disordered."""
    for site, sorted_rows in ledger.dropped_sorts:
        frame = getattr(getattr(site.node, "func", None), "value", None)
        if sorted_rows.table is rows.table and isinstance(frame, cst.Name):
            return (
                None if _is_bracketed(site) else Repair(Edge(site), Edge(site), f"{frame.value} = ")
            )
    is_raw = rows.order in (Order.UNKNOWN, Order.STACKED) and isinstance(made_at.node, cst.Call)
    if not is_raw or not _are_known(keys) or not all(key in rows.table.mentioned for key in keys):
        return None
    method = "sort" if _is_polars(made_at) else "sort_values"
    return _inserted(made_at, f".{method}({_listed(keys)})")


def _replaced(site: Site, code: str) -> Repair:
    return Repair(Edge(site), Edge(site, is_end=True), code)


def _inserted(after: Site, code: str) -> Repair:
    return Repair(Edge(after, is_end=True), Edge(after, is_end=True), code)


def _is_bracketed(site: Site) -> bool:
    """A node's own brackets lie outside its span."""
    return bool(getattr(site.node, "lpar", ()))


def _is_polars(site: Site) -> bool:
    return any("polars" in cell.code for cell in site.block.source.cells)


def _are_known(keys: tuple[str, ...]) -> bool:
    return bool(keys) and not any("{" in key for key in keys)


def _listed(keys: tuple[str, ...]) -> str:
    return json.dumps(keys[0] if len(keys) == 1 else list(keys), ensure_ascii=False)
