"""Surveys one function, method or transformer by following a call of it."""

import ast
from dataclasses import dataclass, field, replace
from typing import Any

from leaklint.names import is_time_name, suggests
from leaklint.outline import INDEX, Definition, Parameter, TableUse
from leaklint.static.survey.keys import settle
from leaklint.static.survey.notes import Notes
from leaklint.static.survey.parameters import library_hints, parameter_of
from leaklint.static.survey.values import UNKNOWN, Class, Function, Rows, Values, flattened
from leaklint.static.survey.walk import Walker

_COLUMNS = "columns"  # the table that parameters such as `high, low, close` are taken from


@dataclass
class Followed:
    """A definition, with what the call gave back and which other functions it reached."""

    found: Definition
    node: ast.AST | None = None
    result: Any = UNKNOWN
    called: set[ast.AST] = field(default_factory=set)


def follow(walker: Walker, function: Function, owner: Class | None = None) -> Followed:
    """A second pass, once use has shown which parameters are not what their names suggest."""
    revised: dict[str, Parameter] = {}
    for _ in range(2):
        notes = walker.restart()
        result = _call(walker, function, owner, revised)
        parameters = notes.found.parameters
        learned = {name: Parameter("table") for name in notes.frames}
        learned |= {name: Parameter("value", example=v) for name, v in notes.scalars.items()}
        if not (revised := {name: learned[name] for name in learned.keys() & parameters.keys()}):
            break
    found = notes.found
    found.line, found.returned = function.node.lineno, _returned_names(function.node)
    _retype_bare_tables(found, function.node)
    settle(found)
    found.changes_input = any(rows.made for rows in notes.inputs)
    return Followed(found, function.node, result, notes.called - {function.node})


def follow_transformer(walker: Walker, recipe: ast.expr, parts: list[Any]) -> Followed:
    """A pipeline's steps are followed on one table, whose columns are those that it lists."""
    notes = walker.restart()
    rows = Rows((TableUse("X"),))
    notes.found.tables.append(rows.tables[0])
    notes.found.parameters["X"] = Parameter("table")
    for part in parts:
        steps = [part]
        if isinstance(part, Class):
            instance = walker.invoke(part, [], {})
            steps = [walker.member(instance, name) for name in ("fit", "transform")]
        for step in steps:
            rows = result if isinstance(result := walker.invoke(step, [rows], {}), Rows) else rows
    for node in ast.walk(recipe):
        if isinstance(node, ast.List):
            rows.read_all([item.value for item in node.elts if isinstance(item, ast.Constant)])
    settle(notes.found)
    notes.found.line = recipe.lineno
    return Followed(notes.found, recipe, rows, notes.called)


def _call(
    walker: Walker, function: Function, owner: Class | None, revised: dict[str, Parameter]
) -> Any:
    if owner is None:
        return walker.invoke(function, [], _arguments(walker, function, revised))
    constructor = owner.members.find("__init__")
    settings = {}
    if isinstance(constructor, Function):
        settings = _arguments(
            walker, Function(constructor.node, constructor.scope, owner.members), revised
        )
    instance = walker.invoke(owner, [], settings)
    method = walker.member(instance, getattr(function.node, "name", ""))
    if not isinstance(method, Function):
        return UNKNOWN
    arguments = _arguments(walker, method, revised)
    if getattr(function.node, "name", "") == "transform":
        walker.invoke(walker.member(instance, "fit"), list(arguments.values())[:1], {})
    return walker.invoke(method, [], arguments)


def _arguments(walker: Walker, function: Function, revised: dict[str, Parameter]) -> dict[str, Any]:
    spec, notes = function.node.args, walker.notes
    positional = [*spec.posonlyargs, *spec.args]
    padding = [None] * (len(positional) - len(spec.defaults))
    pairs = zip(
        [*positional, *spec.kwonlyargs], [*padding, *spec.defaults, *spec.kw_defaults], strict=True
    )
    values = {}
    for argument, default in list(pairs)[bool(function.instance) :]:
        name = argument.arg
        parameter = parameter_of(argument, default, is_first=not notes.found.tables)
        if name in revised:
            parameter = replace(revised[name], required=parameter.required)
        notes.found.parameters[name] = parameter
        if parameter.required or parameter.role in ("table", "as-of"):
            values[name] = _stand_in(argument, parameter, notes)
    return values


def _stand_in(argument: ast.arg, parameter: Parameter, notes: Notes) -> Any:
    if parameter.role not in ("table", "series", "array"):
        return parameter.example if parameter.role == "value" else UNKNOWN
    name = argument.arg if parameter.role == "table" else _COLUMNS
    first_table = notes.found.tables[0] if notes.found.tables else None
    table = first_table if name == _COLUMNS else notes.found.table(name)
    if table is None:
        notes.found.tables.append(table := TableUse(name))
    table.hints |= library_hints(argument)
    rows = Rows((table,))
    notes.receiver = notes.receiver or rows
    notes.inputs.append(rows)
    if parameter.role == "table":
        return rows
    values = rows.read(argument.arg)
    if not is_time_name(argument.arg) or suggests("columns/signed", argument.arg):
        values.hint("number")
    return values


def _retype_bare_tables(found: Definition, node: ast.FunctionDef | ast.Lambda) -> None:
    """Unannotated parameters that no column is read from, beside an array of times, are arrays."""
    annotated = {argument.arg for argument in node.args.args if argument.annotation}
    bare = [
        table
        for table in found.tables
        if table.name in found.parameters
        and table.name not in annotated
        and set(table.columns) <= {INDEX}
    ]
    if not any(parameter.role == "array" for parameter in found.parameters.values()):
        return
    others = [table for table in found.tables if table not in bare]
    found.tables = others or [TableUse(_COLUMNS)]
    for name in [*(table.name for table in bare), *(n for t in bare for n in t.columns)]:
        found.tables[0].column(name)
    for name in found.parameters.keys() & found.tables[0].columns.keys() - annotated:
        found.parameters[name].role = "array"


def _returned_names(node: ast.FunctionDef | ast.Lambda) -> list[str]:
    last = node.body if isinstance(node, ast.Lambda) else getattr(node.body[-1], "value", None)
    return [_name_of(part) for part in last.elts] if isinstance(last, ast.Tuple) else []


def _name_of(node: ast.expr) -> str:
    """`y` for `np.asarray(y)` or `y[:cut]`, and `label` for `train["label"]`."""
    if isinstance(node, ast.Subscript):
        key = getattr(node.slice, "value", None)
        return key if isinstance(key, str) else _name_of(node.value)
    if isinstance(node, ast.Call):
        return _name_of(node.args[0] if node.args else getattr(node.func, "value", node.func))
    if isinstance(node, ast.Attribute):
        return _name_of(node.value)
    return getattr(node, "id", "")


def gives_data(followed: Followed) -> bool:
    """Whether it may return rows, or changes its table in place."""
    if followed.result is None:
        return followed.found.changes_input
    parts = flattened(followed.result)
    return any(isinstance(part, Rows | Values | dict) or part is UNKNOWN for part in parts)
