"""Follows tables through statements and expressions, noting each column that is read.

Every branch is taken and every loop runs, so the result is what the code may need.
"""

import ast
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from leaklint.static.sources import read_source
from leaklint.static.survey import constants, operations
from leaklint.static.survey.calls import library_call, method_call
from leaklint.static.survey.modules import imported_file, parsed_cells
from leaklint.static.survey.notes import Call, Notes
from leaklint.static.survey.series import ORDERED
from leaklint.static.survey.values import (
    UNKNOWN,
    AnyName,
    Class,
    Deferred,
    Function,
    Library,
    Rows,
    Scope,
    Values,
)

_MAX_STEPS = 60_000
_MAX_CALL_DEPTH = 10
_RESULT = "<result>"


class Walker:
    """`notes` collects what is learned; the modules are shared between one file's walks."""

    def __init__(self) -> None:
        self.notes = Notes(self.invoke)
        self._modules: dict[Path, Scope] = {}
        self._calls: list[ast.AST] = []
        self._loops_over_data = 0

    def restart(self) -> Notes:
        self.notes = Notes(self.invoke)
        return self.notes

    def run(self, body: list[ast.stmt], scope: Scope) -> None:
        for statement in body:
            if handler := getattr(self, f"_run_{type(statement).__name__}", None):
                handler(statement, scope)
            else:
                self._run_parts(statement, scope)

    def value(self, node: ast.AST | None, scope: Scope) -> Any:
        self.notes.steps += 1
        if node is None or self.notes.steps > _MAX_STEPS:
            return None if node is None else UNKNOWN
        if handler := getattr(self, f"_of_{type(node).__name__}", None):
            return handler(node, scope)
        self._run_parts(node, scope)
        return UNKNOWN

    def invoke(self, callee: Any, arguments: list[Any], keywords: dict[str, Any]) -> Any:
        if isinstance(callee, Class):
            instance = Scope(callee.members.path, callee.members, dict(keywords))
            self.invoke(self.member(instance, "__init__"), arguments, keywords)
            return instance
        if not isinstance(callee, Function):
            return UNKNOWN
        node = callee.node
        self.notes.called.add(node)
        if node in self._calls or len(self._calls) > _MAX_CALL_DEPTH:
            return UNKNOWN
        names = [parameter.arg for parameter in (*node.args.posonlyargs, *node.args.args)]
        given = zip(names, [callee.instance, *arguments] if callee.instance else arguments)  # noqa: B905
        bound = dict.fromkeys(names, UNKNOWN) | self.defaults(callee) | dict(given) | keywords
        scope = Scope(callee.scope.path, callee.scope, {**bound, _RESULT: None})
        self._calls.append(node)
        try:
            if isinstance(node, ast.Lambda):
                return self.value(node.body, scope)
            self.run(node.body, scope)
            return scope.names[_RESULT]
        finally:
            self._calls.pop()

    def defaults(self, function: Function) -> dict[str, Any]:
        spec = function.node.args
        positional = zip([*spec.posonlyargs, *spec.args][::-1], spec.defaults[::-1], strict=False)
        pairs = [*positional, *zip(spec.kwonlyargs, spec.kw_defaults, strict=True)]
        return {name.arg: self.value(node, function.scope) for name, node in pairs if node}

    def member(self, owner: Scope, name: str) -> Any:
        found = owner.find(name)
        if not isinstance(found, Function) or name in owner.names:
            return found
        decorators = {ast.unparse(d) for d in getattr(found.node, "decorator_list", [])}
        method = found if "staticmethod" in decorators else replace(found, instance=owner)
        return self.invoke(method, [], {}) if "property" in decorators else method

    def _run_parts(self, node: ast.AST, scope: Scope) -> None:
        for part in ast.iter_child_nodes(node):
            if isinstance(part, ast.stmt):
                self.run([part], scope)
            else:
                self.value(part, scope)

    def _run_Import(self, node: ast.Import, scope: Scope) -> None:
        for alias in node.names:
            name = alias.name if alias.asname else alias.name.partition(".")[0]
            scope.names[alias.asname or name] = Deferred(partial(self._module, scope, name, 0))

    def _run_ImportFrom(self, node: ast.ImportFrom, scope: Scope) -> None:
        for alias in node.names:
            if alias.name != "*":
                imported = partial(self._imported, node, alias.name, scope)
                scope.names[alias.asname or alias.name] = Deferred(imported)
            elif isinstance(module := self._module(scope, node.module or "", node.level), Scope):
                scope.names |= module.names

    def _imported(self, node: ast.ImportFrom, name: str, scope: Scope) -> Any:
        module = self._module(scope, node.module or "", node.level)
        if isinstance(module, Scope) and name in module.names:
            return module.find(name)
        return self._module(scope, f"{node.module or ''}.{name}".lstrip("."), node.level)

    def _module(self, importer: Scope, name: str, level: int) -> Scope | Library:
        path = imported_file(importer.path, name, level)
        if path is None or path == importer.path or name.partition(".")[0] == "leaklint":
            return Library(name)
        if path not in self._modules:
            self._modules[path] = Scope(path)
            notes, self.notes = self.notes, Notes(self.invoke)
            for _, tree in parsed_cells(read_source(path)):
                self.run([s for s in tree.body if not is_main_guard(s)], self._modules[path])
            self.notes = notes
        return self._modules[path]

    def _run_FunctionDef(self, node: ast.FunctionDef, scope: Scope) -> None:
        scope.names[node.name] = Function(node, scope)

    def _run_ClassDef(self, node: ast.ClassDef, scope: Scope) -> None:
        body = Scope(scope.path, scope)
        self.run(node.body, body)
        bases = [
            b.members for base in node.bases if isinstance(b := self.value(base, scope), Class)
        ]
        members = Scope(scope.path, bases[0] if bases else None, body.names)
        scope.names[node.name] = Class(node, members)

    def _run_Assign(self, node: ast.Assign, scope: Scope) -> None:
        value = self.value(node.value, scope)
        for target in node.targets:
            self._assign(target, value, scope)

    def _run_AnnAssign(self, node: ast.AnnAssign, scope: Scope) -> None:
        if node.value:
            self._assign(node.target, self.value(node.value, scope), scope)

    def _run_AugAssign(self, node: ast.AugAssign, scope: Scope) -> None:
        result = self.value(ast.BinOp(node.target, node.op, node.value), scope)
        self._assign(node.target, result, scope)

    def _run_Return(self, node: ast.Return, scope: Scope) -> None:
        result = self.value(node.value, scope)
        if isinstance(result, Rows | Values) or not isinstance(scope.find(_RESULT), Rows | Values):
            scope.names[_RESULT] = result

    def _run_For(self, node: ast.For, scope: Scope) -> None:
        for item in operations.iterated(self.value(node.iter, scope)):
            is_over_data = item is UNKNOWN or isinstance(item, AnyName)
            self._loops_over_data += is_over_data
            self._assign(node.target, item, scope)
            self.run(node.body, scope)
            self._loops_over_data -= is_over_data

    def _run_If(self, node: ast.If, scope: Scope) -> None:
        """`if x is None: x = ...` fills in a default only where one is lacking."""
        test = node.test
        if isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Is):
            is_given = isinstance(self.value(test.left, scope), str | list | Rows)
            self.run(node.orelse if is_given else [*node.orelse, *node.body], scope)
        else:
            self._run_parts(node, scope)

    def _assign(self, target: ast.expr, value: Any, scope: Scope) -> None:
        if isinstance(target, ast.Name):
            scope.names[target.id] = value
        elif isinstance(target, ast.Tuple | ast.List):
            parts = value if isinstance(value, list) else []
            rest = value.derived(UNKNOWN) if isinstance(value, Values) else UNKNOWN
            for place, element in enumerate(target.elts):
                self._assign(element, parts[place] if place < len(parts) else rest, scope)
        elif isinstance(target, ast.Subscript):
            owner, key = self.value(target.value, scope), self.value(target.slice, scope)
            operations.store(owner, key, value, self.notes, by_label=_is_indexer(target.value))
        elif isinstance(target, ast.Attribute):
            operations.set_attribute(self.value(target.value, scope), target.attr, value)

    def _of_Constant(self, node: ast.Constant, scope: Scope) -> Any:
        return node.value

    def _of_Name(self, node: ast.Name, scope: Scope) -> Any:
        return scope.find(node.id)

    def _of_List(self, node: ast.List | ast.Tuple | ast.Set, scope: Scope) -> list[Any]:
        return self._items(node.elts, scope)

    _of_Tuple = _of_Set = _of_List

    def _items(self, nodes: list[ast.expr], scope: Scope) -> list[Any]:
        items: list[Any] = []
        for node in nodes:
            value = self.value(node.value if isinstance(node, ast.Starred) else node, scope)
            items += value if isinstance(node, ast.Starred) and isinstance(value, list) else [value]
        return items[: constants.MAX_ITEMS]

    def _of_Dict(self, node: ast.Dict, scope: Scope) -> dict[Any, Any]:
        pairs = zip(node.keys, node.values, strict=True)
        return _as_dict([[self.value(key, scope), self.value(item, scope)] for key, item in pairs])

    def _of_JoinedStr(self, node: ast.JoinedStr, scope: Scope) -> Any:
        nodes = [
            part.value if isinstance(part, ast.FormattedValue) else part for part in node.values
        ]
        parts = [self.value(part, scope) for part in nodes]
        is_known = all(isinstance(part, str | int | float) for part in parts)
        return "".join(map(str, parts))[: constants.MAX_ITEMS] if is_known else UNKNOWN

    def _of_Slice(self, node: ast.Slice, scope: Scope) -> slice:
        return slice(*(self.value(part, scope) for part in (node.lower, node.upper, node.step)))

    def _of_Lambda(self, node: ast.Lambda, scope: Scope) -> Function:
        return Function(node, scope)

    def _of_IfExp(self, node: ast.IfExp, scope: Scope) -> Any:
        self.value(node.test, scope)
        return _best([self.value(node.body, scope), self.value(node.orelse, scope)])

    def _of_BoolOp(self, node: ast.BoolOp, scope: Scope) -> Any:
        return _best([self.value(part, scope) for part in node.values])

    def _of_UnaryOp(self, node: ast.UnaryOp, scope: Scope) -> Any:
        operand = self.value(node.operand, scope)
        if isinstance(node.op, ast.Invert):
            return operations.binary(ast.BitAnd(), operand, True)
        if isinstance(node.op, ast.USub):
            return operations.binary(ast.Mult(), operand, -1)
        return UNKNOWN

    def _of_BinOp(self, node: ast.BinOp, scope: Scope) -> Any:
        left, right = self.value(node.left, scope), self.value(node.right, scope)
        return operations.binary(node.op, left, right)

    def _of_Compare(self, node: ast.Compare, scope: Scope) -> Any:
        sides = [self.value(side, scope) for side in (node.left, *node.comparators)]
        if isinstance(sides[-1], AnyName) and isinstance(node.comparators[-1], ast.Name):
            sides[-1].having(sides[0])
        return operations.compare(sides, self.notes)

    def _of_ListComp(
        self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp, scope: Scope
    ) -> Any:
        return self._comprehension(node.elt, node.generators, Scope(scope.path, scope))

    _of_SetComp = _of_GeneratorExp = _of_ListComp

    def _of_DictComp(self, node: ast.DictComp, scope: Scope) -> dict[Any, Any]:
        pair = ast.Tuple([node.key, node.value])
        return _as_dict(self._comprehension(pair, node.generators, Scope(scope.path, scope)))

    def _comprehension(
        self, element: ast.expr, loops: list[ast.comprehension], scope: Scope
    ) -> list[Any]:
        if not loops:
            return [self.value(element, scope)]
        results = []
        for item in operations.iterated(self.value(loops[0].iter, scope)):
            self._assign(loops[0].target, item, scope)
            for condition in loops[0].ifs:
                self.value(condition, scope)
            results += self._comprehension(element, loops[1:], scope)
        return results[: constants.MAX_ITEMS]

    def _of_Subscript(self, node: ast.Subscript, scope: Scope) -> Any:
        owner, key = self.value(node.value, scope), self.value(node.slice, scope)
        if isinstance(node.slice, ast.Tuple) and _is_indexer(node.value) and key:
            operations.subscript(owner, key[0], self.notes)
            key = key[-1]
        return operations.subscript(owner, key, self.notes)

    def _of_Attribute(self, node: ast.Attribute, scope: Scope) -> Any:
        owner = self.value(node.value, scope)
        if isinstance(owner, Scope | Class):
            return self.member(owner if isinstance(owner, Scope) else owner.members, node.attr)
        return operations.attribute(owner, node.attr, self.notes)

    def _of_Call(self, node: ast.Call, scope: Scope) -> Any:
        is_method = isinstance(node.func, ast.Attribute)
        owner = self.value(
            node.func.value if isinstance(node.func, ast.Attribute) else node.func, scope
        )
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
        if name in ORDERED and isinstance(owner, Rows | Values):
            self.notes.found.ordered_lines[str(scope.path), node.lineno] = self._loops_over_data > 0
        if isinstance(owner, Rows):
            self.notes.receiver = owner  # whose columns `pl.col` means in the arguments
        call = Call(name, self._items(node.args, scope), self._keywords(node, scope), self.notes)
        if isinstance(owner, Library):
            return library_call(f"{owner.name}.{name}" if is_method else owner.name, call)
        if is_method and not isinstance(owner, Scope | Class):
            if isinstance(owner, Rows) and name in ("query", "eval"):
                self._read_query(owner, call.argument(0, "expr"))
            return method_call(owner, call)
        if is_method:
            owner = self.member(owner if isinstance(owner, Scope) else owner.members, name)
        if isinstance(owner, Function | Class):
            return self.invoke(owner, call.arguments, call.keywords)
        return library_call(name, call)

    def _keywords(self, node: ast.Call, scope: Scope) -> dict[str, Any]:
        keywords: dict[str, Any] = {}
        for keyword in node.keywords:
            value = self.value(keyword.value, scope)
            spread = value if isinstance(value, dict) else {}
            keywords |= {keyword.arg: value} if keyword.arg else spread
        return {name: value for name, value in keywords.items() if isinstance(name, str)}

    def _read_query(self, rows: Rows, query: Any) -> None:
        if not isinstance(query, str):
            return
        try:
            tree = ast.parse(query.replace("@", "_local_").strip(), mode="eval")
        except (SyntaxError, ValueError):
            return
        names = [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]
        columns = {name: rows.read(name) for name in names if not name.startswith("_local_")}
        self.value(tree.body, Scope(Path(), names=columns))


def is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test)


def _is_indexer(node: ast.expr) -> bool:
    return isinstance(node, ast.Attribute) and node.attr in ("loc", "at")


def _as_dict(pairs: list[Any]) -> dict[Any, Any]:
    known = [pair for pair in pairs if isinstance(pair, list)]
    return {key: value for key, value in known if isinstance(key, str | int | float)}


def _best(alternatives: list[Any]) -> Any:
    return next((v for v in alternatives if v is not None and v is not UNKNOWN), UNKNOWN)
