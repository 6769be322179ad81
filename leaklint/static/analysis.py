"""Analyses one file: runs its top level, then each definition that nothing in it has called."""

import ast
from collections.abc import Callable, Iterator
from typing import Any

from leaklint.files import shown_path
from leaklint.static.blocks import Block
from leaklint.static.flow import functions, modules, naming
from leaklint.static.flow.facts import Context
from leaklint.static.flow.plumbing import Plumbing
from leaklint.static.flow.run import Run
from leaklint.static.flow.scopes import Scope
from leaklint.static.flow.values import Class, Const, Function, Instance, Mapping, Seq, Value
from leaklint.static.hearsay import Question
from leaklint.static.judges import JUDGES
from leaklint.static.judges.verdict import Repair, Verdict, how_far
from leaklint.static.parsing import parse, place_in
from leaklint.static.project import File
from leaklint.static.results import FileResult, entry_name, unreadable


def analyse(
    run: Run,
    file: File,
    wanted: list[Block],
    doubtful: list[Block],
    confirms: Callable[[Question], bool],
) -> FileResult:
    """`wanted` are the blocks in which a finding could begin. `doubtful` ones may not parse."""
    for block in doubtful:
        run.statements(block)
    scope = _run_top_level(run, file, wanted)
    for block in _callers_first([block for block in wanted if block.name]):
        _run_definition(run, scope, block, wanted)
    while waiting := [function for function in run.uncalled.values() if function]:
        for function in waiting:
            if run.uncalled[function.node]:
                _enter(run, function.block, "inner")
                functions.invoke(run, function, [], {}, None)
    run.ledger.settle()
    verdicts = [verdict for judge in JUDGES for verdict in judge(run.ledger, run.options)]
    if file.is_test:  # it fits on whatever is at hand, and names it `test`
        verdicts = [verdict for verdict in verdicts if not verdict.rule.startswith("fit-")]
    distinct: dict[Any, Verdict] = {}
    for verdict in sorted(verdicts, key=_precedence, reverse=True):
        distinct.setdefault(
            (
                verdict.rule,
                _start_of_chain(verdict.site.node),
                verdict.context.entry,
                verdict.severity,
            ),
            verdict,
        )
    standing = [v for v in distinct.values() if not v.only_if or confirms(v.only_if)]
    return FileResult(
        findings=[_as_record(v) | {"settings": _settings_files(run, v)} for v in standing],
        invoked={entry: sorted(map(entry_name, blocks)) for entry, blocks in run.invoked.items()},
        unparsed=_problems([block for block in run.unparsed if block.source is file.source]),
        unfollowed=sorted(run.unfollowed),
    )


def _start_of_chain(node: Any) -> Any:
    """`x.ffill().bfill()` is one fault, though each of its steps may be found."""
    while isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        node = node.func.value
    return node


def _precedence(verdict: Verdict) -> tuple[bool, float]:
    """Of two verdicts on one place, the more particular stands, or the one that reads further."""
    return verdict.rule == "fit-before-split", verdict.reach.number if verdict.reach else 0


def _enter(run: Run, block: Block, part: str = "") -> None:
    run.context = Context(entry_name(block) + part)
    run.calls_made.clear()
    run.plumbing = Plumbing()


def _run_top_level(run: Run, file: File, wanted: list[Block]) -> Scope:
    if not any(block.kind == "code" and not block.owner for block in wanted):
        return modules.module_scope(run, file)
    scope = run.modules[file] = Scope(file, names={"__name__": Const("__main__")})
    run.context = Context(str(file.path))
    for block in file.blocks:
        modules.run_block(run, scope, block)
    naming.leave(run, scope)
    return scope


def _callers_first(blocks: list[Block]) -> list[Block]:
    """Definitions that no other one mentions come first, and then the rest from the bottom up."""
    mentioned = {word for block in blocks for word in block.words if word != block.name}
    roots = [block for block in blocks if block.name not in mentioned]
    return roots + [block for block in reversed(blocks) if block.name in mentioned]


def _run_definition(run: Run, scope: Scope, block: Block, wanted: list[Block]) -> None:
    if block.kind == "def" and block.owner is None and not _was_invoked(run, block):
        _enter(run, block)
        functions.invoke(run, Function(block.name, block, scope), [], {}, None)
    elif block.kind == "class" and block.owner is None:
        methods = [member for member in wanted if member.owner is block and member.kind == "def"]
        _run_methods(run, scope, block, methods)


def _run_methods(run: Run, scope: Scope, block: Block, methods: list[Block]) -> None:
    """Public methods run in order on one instance, as a user of the class would call them."""
    cls = Class(block.name, Scope(scope.file, block, scope), block=block)
    instance: Instance | None = None
    mentioned = {word for each in methods for word in each.words if word != each.name}
    for method in sorted(
        methods, key=lambda each: each.name in mentioned and each.name != "__init__"
    ):
        if _was_invoked(run, method):
            continue
        _enter(run, method)
        instance = instance or functions.construct(run, cls, [], {}, None)
        if not _was_invoked(run, method):
            function = Function(method.name, method, scope, owner=cls, receiver=instance)
            functions.invoke(run, function, [], {}, None)


def _was_invoked(run: Run, block: Block) -> bool:
    return block in run.ever_invoked


def _problems(unparsed: list[Block]) -> list[dict[str, Any]]:
    """The first problem of each cell."""
    first: dict[int | None, dict[str, Any]] = {}
    for block in sorted(
        unparsed, key=lambda block: (block.cell.number, block.line, not block.owner)
    ):
        line, why = parse(block).problem or (block.line, "")
        first.setdefault(block.cell.number, unreadable(block.source, why, block.cell, line))
    return list(first.values())


def _as_record(verdict: Verdict) -> dict[str, Any]:
    details: dict[str, Any] = {"trail": list(_steps(verdict)), "feature": verdict.feature}
    details["expression"] = verdict.site.expression
    if verdict.severity:
        details["severity"] = verdict.severity
    if verdict.reach:
        details["evidence"] = {"reads": how_far(verdict.reach)}
    if verdict.repair:
        details["edits"] = [_as_edit(verdict.repair)]
    named: dict[str, Any] = {
        "rule": verdict.rule,
        "message": verdict.message,
        "entry": verdict.context.entry,
        "block": entry_name(verdict.site.block),
    }
    return named | verdict.site.place() | details


def _settings_files(run: Run, verdict: Verdict) -> list[str]:
    """The modules whose variables the code on the trail names: a change there may be the cause."""
    blocks = {verdict.site.block, *(note.site.block for note in verdict.trail)}
    words = set[str]().union(*(block.words for block in blocks))
    for file in set(map(run.project.file_of, blocks)):
        words |= {item.member for item in file.imports if item.member and item.alias in words}
    return [
        shown_path(file.path)
        for file, scope in run.modules.items()
        if any(name in words and _is_setting(scope.names.get(name)) for name in scope.bound_at)
    ]


def _is_setting(value: Value | None) -> bool:
    return isinstance(value, Const | Seq | Mapping | Instance)


def _as_edit(repair: Repair) -> dict[str, Any]:
    return place_in(repair.block, repair.start, repair.end) | {"replacement": repair.code}


def _steps(verdict: Verdict) -> Iterator[dict[str, Any]]:
    for note in verdict.trail:
        yield note.site.place() | {"note": note.text}
