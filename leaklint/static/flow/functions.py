"""Runs the project's own functions, with the values that each call gives them."""

import ast
from functools import reduce
from typing import Any

from leaklint.names import suggests
from leaklint.static.flow import (
    attributes,
    builtins,
    calls,
    expressions,
    modules,
    naming,
    statements,
)
from leaklint.static.flow.facts import Context, Timing
from leaklint.static.flow.joining import either
from leaklint.static.flow.operators import resolved
from leaklint.static.flow.run import Run
from leaklint.static.flow.scopes import Scope
from leaklint.static.flow.values import (
    NONE,
    Class,
    Const,
    Data,
    Function,
    Instance,
    Mapping,
    Seq,
    Value,
)
from leaklint.static.parsing import Site
from leaklint.static.vocabulary import is_label_function, is_score_function

MAX_DEPTH = 400
# From one entry point. It keeps a tree of calls from growing exponentially.
MAX_CALLS = 300

_LABEL_FILES = ("label", "labels", "labeling", "labelling", "target", "targets")

Named = dict[str, Value]


def invoke(
    run: Run, function: Function, args: list[Value], named: Named, site: Site | None
) -> Value:
    """With no `site`, the function is an entry point: its caller is out of sight."""
    if site and not run.plumbing.admits(function, run.relevance, [*args, *named.values()]):
        return _unfollowed(run, args, site)
    node = function.node or next(iter(run.statements(function.block)), None)
    if site and (node is None or node in run.active or _is_over_budget(run, function, node)):
        return _unfollowed(run, args, site)
    if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
        return NONE
    run.uncalled[node] = None
    if function.node is None:
        run.invoked[run.context.entry].add(function.block)
        run.ever_invoked.add(function.block)
    scope = Scope(function.scope.file, function.block, function.scope, function)
    _bind(run, scope, node.args, _with_receiver(function, args), named, site is None)
    outer = run.context
    run.context = _context(run, function, node, site)
    run.active.add(node)
    result = _run_body(run, scope, node, is_entry=site is None)
    run.active.discard(node)
    run.context = outer
    return result


def _unfollowed(run: Run, args: list[Value], site: Site) -> Value:
    return calls.unknown_call(run, [a for a in args if not isinstance(a, Function)], {}, site)


def _is_over_budget(run: Run, function: Function, node: Any) -> bool:
    run.calls_made[node] += 1
    if run.calls_made[node] <= MAX_CALLS and len(run.active) < MAX_DEPTH:
        return False
    run.unfollowed.add(function.name or "lambda")
    return True


def _context(run: Run, function: Function, node: Any, site: Site | None) -> Context:
    outer, name = run.context, function.name
    purpose = outer.purpose
    owner = function.owner.name if function.owner else ""
    patterns = run.options.label_functions
    module = function.block.source.path.stem
    is_in_label_file = module.lower() in _LABEL_FILES and not suggests("features", name)
    if (
        is_in_label_file
        or any(is_label_function(each, patterns) for each in (name, owner))
        or _is_marked(function, node)
    ):
        purpose = "label"
    elif suggests("features", name) or suggests("signal", name):
        purpose = None
    elif is_score_function(name) or suggests("functions/showing", module):
        purpose = purpose or "score"
    return Context(outer.entry, (*outer.calls[:12], site) if site else (), purpose)


def _is_marked(function: Function, node: Any) -> bool:
    """Whether `# leaklint: label` stands above the `def`, or on it."""
    marks = function.block.label_lines
    if not marks or isinstance(node, ast.Lambda):
        return False
    header, body = Site(function.block, node), Site(function.block, node.body[0])
    first = header.start[0] - len(node.decorator_list)
    return any(first <= line < max(body.start[0], first + 1) for line in marks)


def _run_body(run: Run, scope: Scope, node: Any, is_entry: bool) -> Value:
    if isinstance(node, ast.Lambda):
        return expressions.evaluate(run, scope, node.body)
    statements.execute(run, scope, node.body)
    naming.leave(run, scope)
    name = node.name
    if is_entry or suggests("features", name) or run.context.purpose == "label":
        for value, site in scope.results:
            frame = calls.parameter(run, "frame")
            naming.hand_back(run, resolved(value, frame) if is_entry else value, site, name)
    values = [value for value, _ in scope.results]
    for value in values if suggests("signal", name) else ():
        if isinstance(value, Data) and value.series:
            value.own = value.own.marked("signal", "position")
    return Seq(values, open=True) if scope.yields else reduce(either, values[::-1] or [NONE])


def _with_receiver(function: Function, args: list[Value]) -> list[Value]:
    receiver = function.receiver
    if receiver is None or "staticmethod" in function.decorators:
        return args
    if "classmethod" in function.decorators:
        return [function.owner or receiver, *args]
    return args if isinstance(receiver, Class) else [receiver, *args]


def _bind(
    run: Run, scope: Scope, params: ast.arguments, args: list[Value], named: Named, is_entry: bool
) -> None:
    ordered = [*params.posonlyargs, *params.args]
    defaults = [None] * (len(ordered) - len(params.defaults)) + params.defaults + params.kw_defaults
    given = {param.arg: arg for param, arg in zip(ordered, args, strict=False)} | named
    is_open = is_entry or "**" in given
    for param, default in zip((*ordered, *params.kwonlyargs), defaults, strict=True):
        name = param.arg
        value = given.pop(name, None)
        if value is None and default is not None:
            value = expressions.evaluate(run, scope, default)
            if is_open:
                value = None if value is NONE else builtins.uncertain(value)
        if value is None:
            value = calls.parameter(run, name, scope.site(param))
        elif isinstance(value, Data) and not value.name and not value.columns:
            value.name = name
        if isinstance(value, Data) and suggests("events", name):
            value.rows.table.note_timing(Timing.DATED)
        scope.names[name] = value
    if params.vararg:
        scope.names[params.vararg.arg] = Seq(args[len(ordered) :], open=is_entry)
    if params.kwarg:
        scope.names[params.kwarg.arg] = Mapping(dict(given), open=is_entry)


def construct(run: Run, cls: Class, args: list[Value], named: Named, site: Site | None) -> Instance:
    instance = Instance(cls)
    if isinstance(start := attributes.member(run, cls, "__init__", instance), Function):
        invoke(run, start, args, named, site)
        return instance
    fields = [name for each in modules.lineage(run, cls)[::-1] for name in each.fields]
    instance.attributes = dict(zip(fields, args, strict=False)) | named
    if site is None:  # a caller may give any field another value
        for name in fields:
            if isinstance(default := attributes.member(run, cls, name, instance), Const):
                instance.attributes[name] = builtins.uncertain(default)
    if isinstance(start := attributes.member(run, cls, "__post_init__", instance), Function):
        invoke(run, start, [], {}, site)
    return instance
