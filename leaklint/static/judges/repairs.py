"""The one evident repair of a fault. Each gives None when it is not evident."""

import ast
import json

from leaklint.static.flow.facts import Cause, Order, Rows
from leaklint.static.flow.ledger import Ledger
from leaklint.static.judges.verdict import Repair
from leaklint.static.parsing import Position, Site

_KEEP_INDEX = ("shift", "diff", "pct_change", "cumsum", "cumprod", "cummax", "cummin", "ffill")


def look_back(cause: Cause) -> Repair | None:
    """The `fix` of the call's entry in `rules/apis/`."""
    site, api = cause.site, cause.api
    if not api or not api.fix or not isinstance(site.node, ast.Call) or cause.rule == "unsorted":
        return None
    if cause.rows.order in (Order.DESCENDING, Order.REVERSED):
        return None
    from leaklint.static.rewriting import fixed_call

    old = site.text_from(site.last_call)
    new = fixed_call(old, api, is_method=isinstance(site.node.func, ast.Attribute))
    return _narrowed(site, old, new) if new and new != old else None


def _narrowed(site: Site, old: str, new: str) -> Repair:
    """Only the text that differs, so that the repairs of nested calls do not clash."""
    before = _length_in_common(old, new)
    after = _length_in_common(old[before:][::-1], new[before:][::-1])
    start, end = (_past(site.last_call, old[:at]) for at in (before, len(old) - after))
    return Repair(site.block, start, end, new[before : len(new) - after])


def _length_in_common(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def _past(start: Position, text: str) -> Position:
    *lines, last = text.split("\n")
    return start[0] + len(lines), len(last) + (0 if lines else start[1])


def add_group(cause: Cause, entity: tuple[str, ...]) -> Repair | None:
    """For `pl.col("x").step()`, and for `frame["x"].step()` where `groupby` keeps the index."""
    column = getattr(getattr(cause.site.node, "func", None), "value", None)
    if not _are_known(entity) or not cause.api:
        return None
    if isinstance(column, ast.Call) and ast.unparse(column.func) == "pl.col":
        return _appended(cause.site, f".over({_listed(entity)})")
    if not isinstance(column, ast.Subscript) or not isinstance(column.value, ast.Name):
        return None
    rows = cause.rows
    may_lack_key = rows.index_keys and entity[0] not in rows.index_keys and not rows.ordered_at
    if may_lack_key or "{" in "".join(cause.subjects):
        return None
    if cause.api.name not in _KEEP_INDEX or _is_polars(cause.site):
        return None
    return _appended(Site(cause.site.block, column.value), f".groupby({_listed(entity)})")


def add_sort(made_at: Site, keys: tuple[str, ...], ledger: Ledger, rows: Rows) -> Repair | None:
    """Keep a sort whose result was dropped; or sort where the rows were read or disordered."""
    for statement, sorted_rows in ledger.dropped_sorts:
        frame = getattr(getattr(statement.node.value, "func", None), "value", None)
        if sorted_rows.table is rows.table and isinstance(frame, ast.Name):
            return Repair(statement.block, statement.start, statement.start, f"{frame.id} = ")
    is_raw = rows.order in (Order.UNKNOWN, Order.STACKED) and isinstance(made_at.node, ast.Call)
    if not is_raw or not _are_known(keys) or not all(key in rows.table.mentioned for key in keys):
        return None
    method = "sort" if _is_polars(made_at) else "sort_values"
    return _appended(made_at, f".{method}({_listed(keys)})")


def _appended(site: Site, code: str) -> Repair:
    return Repair(site.block, site.end, site.end, code)


def _is_polars(site: Site) -> bool:
    return any("polars" in cell.code for cell in site.block.source.cells)


def _are_known(keys: tuple[str, ...]) -> bool:
    return bool(keys) and not any("{" in key for key in keys)


def _listed(keys: tuple[str, ...]) -> str:
    return json.dumps(keys[0] if len(keys) == 1 else list(keys), ensure_ascii=False)
