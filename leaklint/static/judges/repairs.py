"""The one evident repair of a fault, built with libcst. Each gives None when it is not evident."""

import json
from typing import Any

import libcst as cst

from leaklint.static.flow.facts import Cause, Order, Rows
from leaklint.static.flow.ledger import Ledger
from leaklint.static.judges.verdict import Repair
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
        return Repair(Site(block, call.func.attr), fix["rename"])
    if "negate" in fix:
        value = getattr(_argument(cause, fix["negate"]), "value", None)
        if isinstance(value, cst.UnaryOperation) and isinstance(value.operator, cst.Minus):
            return Repair(Site(block, value), code_of(value.expression))
    for name, word in fix.get("set", {}).items():
        value = getattr(_argument(cause, name), "value", None)
        if isinstance(value, cst.SimpleString):
            return Repair(Site(block, value), f"{value.quote}{word}{value.quote}")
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
    if not unwanted.keyword or "#" in code_of(call):  # so that no comment is lost with it
        return Repair(Site(site.block, unwanted.value), "False")
    kept = [argument for argument in call.args if argument is not unwanted]
    if kept and call.args[-1] is unwanted:
        ending = {"comma": unwanted.comma, "whitespace_after_arg": unwanted.whitespace_after_arg}
        kept[-1] = kept[-1].with_changes(**ending)
    return Repair(site, _bare(call.with_changes(args=kept)))


def add_group(cause: Cause, entity: tuple[str, ...]) -> Repair | None:
    """For `frame["x"].step()`, where the step keeps its index under `groupby`."""
    call: Any = cause.site.node
    column = getattr(getattr(call, "func", None), "value", None)
    is_plain = isinstance(column, cst.Subscript) and isinstance(column.value, cst.Name)
    if (
        not is_plain
        or not _are_known(entity)
        or not cause.api
        or cause.rows.index
        and entity[0] not in cause.rows.index
        and not cause.rows.ordered_at
    ):
        return None
    assert isinstance(column, cst.Subscript)
    if (
        cause.api.name not in _KEEP_INDEX
        or "{" in "".join(cause.subjects)
        or _is_polars(cause.site)
    ):
        return None
    frame = column.value
    return Repair(Site(cause.site.block, frame), f"{code_of(frame)}.groupby({_listed(entity)})")


_KEEP_INDEX = ("shift", "diff", "pct_change", "cumsum", "cumprod", "cummax", "cummin", "ffill")


def add_sort(made_at: Site, keys: tuple[str, ...], ledger: Ledger, rows: Rows) -> Repair | None:
    """Keep a sort whose result was dropped; or sort where the rows were read or disordered."""
    for site, sorted_rows in ledger.dropped_sorts:
        frame = getattr(getattr(site.node, "func", None), "value", None)
        if sorted_rows.table is rows.table and isinstance(frame, cst.Name):
            return Repair(site, f"{frame.value} = {_bare(site.node)}")
    is_raw = rows.order in (Order.UNKNOWN, Order.STACKED) and isinstance(made_at.node, cst.Call)
    if not is_raw or not _are_known(keys) or not all(key in rows.table.mentioned for key in keys):
        return None
    method = "sort" if _is_polars(made_at) else "sort_values"
    return Repair(made_at, f"{_bare(made_at.node)}.{method}({_listed(keys)})")


def _bare(node: Any) -> str:
    """A node's code without its own brackets, which lie outside its span."""
    return code_of(node.with_changes(lpar=[], rpar=[]))


def _is_polars(site: Site) -> bool:
    return any("polars" in cell.code for cell in site.block.source.cells)


def _are_known(keys: tuple[str, ...]) -> bool:
    return bool(keys) and not any("{" in key for key in keys)


def _listed(keys: tuple[str, ...]) -> str:
    return json.dumps(keys[0] if len(keys) == 1 else list(keys), ensure_ascii=False)
