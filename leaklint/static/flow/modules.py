"""Modules, imports and classes. Their blocks are parsed and run only when a name needs them."""

import ast

from leaklint.static.apis import CUSTOMARY
from leaklint.static.blocks import Block, Import
from leaklint.static.flow import attributes, expressions, statements
from leaklint.static.flow.run import Run
from leaklint.static.flow.scopes import Scope
from leaklint.static.flow.values import Class, Const, Function, Imported, Module, Ref, Value
from leaklint.static.project import File, submodule


def module_scope(run: Run, file: File) -> Scope:
    """A file as an importer sees it."""
    if file not in run.modules:
        scope = run.modules[file] = Scope(file, names={"__name__": Const(file.parts[-1])})
        for block in file.blocks:
            if block.kind == "code":
                scope.waiting.append(block)
            else:
                run_block(run, scope, block)
    return run.modules[file]


def run_block(run: Run, scope: Scope, block: Block) -> None:
    if block.kind == "def":
        scope.set(block.name, Function(block.name, block, scope))
    elif block.kind == "class":
        scope.set(block.name, Class(block.name, Scope(scope.file, block, scope), block=block))
    elif block.kind == "import":
        _bind_imports(scope, block.imports)
    else:
        outer, scope.block = scope.block, block
        for statement in run.statements(block):
            statements.execute(run, scope, [statement])
        scope.block = outer


def look_up(run: Run, scope: Scope, name: str) -> Value:
    current: Scope | None = scope
    while current:
        if (value := own_name(run, current, name)) is not None:
            return value
        current = current.parent
    return Ref(CUSTOMARY.get(name, name))


def own_name(run: Run, scope: Scope, name: str) -> Value | None:
    if scope.waiting and name not in scope.names:
        _run_blocks_that_bind(run, scope, name)
    value = scope.names.get(name)
    if isinstance(value, Imported):
        scope.names[name] = Ref(name)  # ends an import cycle
        value = scope.names[name] = _imported(run, scope.file, value.item)
    if value is None and scope.starred:
        return _from_starred(run, scope, name)
    return value


def _run_blocks_that_bind(run: Run, scope: Scope, name: str) -> None:
    for block in [block for block in scope.waiting if name in block.words]:
        if block in scope.waiting:
            scope.waiting.remove(block)
            run_block(run, scope, block)


def import_names(run: Run, scope: Scope, node: ast.Import | ast.ImportFrom) -> None:
    if isinstance(node, ast.Import):
        imports = [Import(alias.name, None, alias.asname) for alias in node.names]
    else:
        module = "." * node.level + (node.module or "")
        imports = [Import(module, alias.name, alias.asname) for alias in node.names]
    _bind_imports(scope, imports)


def _bind_imports(scope: Scope, imports: list[Import]) -> None:
    for item in imports:
        if item.member == "*":
            scope.starred.append(item.module)
        else:
            scope.set(item.bound_name, Imported(item))


def _imported(run: Run, importer: File, item: Import) -> Value:
    if item.member is None:
        return module_named(run, importer, item.module if item.alias else item.bound_name)
    return member_of(run, importer, item.module, item.member)


def module_named(run: Run, importer: File, dotted: str) -> Value:
    file = run.project.find(dotted, importer)
    return Module(module_scope(run, file), dotted) if file else Ref(dotted, importer)


def member_of(run: Run, importer: File, module: str, name: str) -> Value:
    dotted = submodule(module, name)
    if run.apis.describes(dotted):
        return Ref(dotted)
    if file := run.project.find(module, importer):
        found = own_name(run, module_scope(run, file), name)
        if found is not None and found != Ref(name):
            return found
    return module_named(run, importer, dotted)


def _from_starred(run: Run, scope: Scope, name: str) -> Value | None:
    starred, scope.starred = scope.starred, []  # ends an import cycle
    files = filter(None, (run.project.find(module, scope.file) for module in reversed(starred)))
    values = (own_name(run, module_scope(run, file), name) for file in files)
    found = next(filter(None, values), None)
    scope.starred = starred
    return found


def lineage(run: Run, cls: Class) -> list[Class]:
    """A class and its bases in the project, in the order that members are looked for."""
    if cls.lineage is None:
        cls.lineage = [cls]
        if cls.block:
            _fill_class(run, cls, cls.block)
        for base in cls.bases:
            inherited = lineage(run, base) if isinstance(base, Class) else []
            cls.lineage += [each for each in inherited if each not in cls.lineage]
    return cls.lineage


def _fill_class(run: Run, cls: Class, block: Block) -> None:
    assert cls.scope.parent
    for member in block.members:
        if member.kind == "def":
            function = Function(member.name, member, cls.scope.parent, owner=cls)
            cls.scope.names.setdefault(member.name, function)
        elif member.words - {"pass"}:
            cls.scope.waiting.append(member)
    for dotted in filter(None, block.bases):
        first, *rest = dotted.split(".")
        base = look_up(run, cls.scope.parent, first)
        for name in rest:
            base = attributes.of_module(run, base, name)
        cls.bases.append(base)


def define_inner_class(run: Run, scope: Scope, node: ast.ClassDef) -> None:
    bases = [expressions.evaluate(run, scope, base) for base in node.bases]
    cls = Class(node.name, scope.inner(), bases)
    statements.execute(run, cls.scope, node.body)
    for member in cls.scope.names.values():
        if isinstance(member, Function) and member.scope is cls.scope:
            member.owner, member.scope = cls, scope
    scope.set(cls.name, cls)
