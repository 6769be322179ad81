"""What a file defines, and the columns, keys and literals that each definition uses."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from leaklint.names import is_label_name, suggests
from leaklint.outline import Definition, Purpose, Survey
from leaklint.static.sources import Source
from leaklint.static.survey.functions import Followed, follow, follow_transformer, gives_data
from leaklint.static.survey.keys import settle
from leaklint.static.survey.modules import parsed_cells
from leaklint.static.survey.notes import Notes
from leaklint.static.survey.values import Class, Function, Rows, Scope, Values
from leaklint.static.survey.walk import Walker, is_main_guard
from leaklint.static.vocabulary import is_label_function

_LABEL_COMMENT = re.compile(r"#\s*leaklint:\s*label\b")
_TRANSFORMER = re.compile(
    r"(\w+\.)*(make_)?(pipeline|(column|function)_?transformer|(feature)?union)"
)
_FEATURE_VARIABLE = re.compile(r"X|X_all|(\w+_)?(features|feats)(_df)?|features?_(df|table|matrix)")


def survey(source: Source, label_functions: Sequence[str] = (), *, as_main: bool = False) -> Survey:
    """With `as_main`, the block under `if __name__ == "__main__"` counts as the top level too."""
    with suppress(RecursionError):
        file = _File(source, label_functions, as_main=as_main)
        return Survey(file.definitions(), file.script, file.variables)
    return Survey()


def survey_function(source: Source, line: int, known: Mapping[str, Any]) -> Definition | None:
    """The function whose code starts at a line. `known` holds the constants that it can see."""
    with suppress(RecursionError):
        return _File(source, (), as_main=False).function_at(line, known)
    return None


class _File:
    def __init__(self, source: Source, label_functions: Sequence[str], *, as_main: bool) -> None:
        self._source, self._label_functions = source, label_functions
        self._cells = parsed_cells(source)
        self._cell_of: dict[ast.AST | None, int] = {
            node: n for n, tree in self._cells if n for node in ast.walk(tree)
        }
        self._walker, self._scope = Walker(), Scope(source.path)
        self._statements = [statement for _, tree in self._cells for statement in tree.body]
        top_level = [s for s in self._statements if as_main or not is_main_guard(s)]
        self._walker.run(top_level, self._scope)
        notes = self._walker.notes
        self.variables = _by_likelihood(self._scope, notes)
        self.script = notes.found if notes.found.tables else None
        if self.script:
            self.script.name = next(iter(self.variables), "")
            settle(self.script)

    def function_at(self, line: int, known: Mapping[str, Any]) -> Definition | None:
        scope = Scope(self._source.path, self._scope, dict(known))
        for node in (node for _, tree in self._cells for node in ast.walk(tree)):
            if isinstance(node, ast.FunctionDef | ast.Lambda) and _first_line(node) == line:
                owners = [c for c in self._scope.names.values() if isinstance(c, Class)]
                owner = next((c for c in owners if node in c.node.body), None)
                return follow(self._walker, Function(node, scope), owner).found
        return None

    def definitions(self) -> list[Definition]:
        everything = list(self._followed())
        for followed in everything:
            followed.found.purpose = self._purpose(followed)
        _mark_assemblers(everything)
        _mark_helpers(everything)
        return [followed.found for followed in everything]

    def _followed(self) -> Iterator[Followed]:
        recipes = {
            statement.targets[0].id: statement.value
            for statement in self._statements
            if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name)
        }
        for name in list(self._scope.names):
            if isinstance(value := self._scope.find(name), Function):
                yield self._named(name, follow(self._walker, value), value.scope is self._scope)
            elif isinstance(value, Class) and value.node in self._statements:
                for method, function in value.members.names.items():
                    if isinstance(function, Function) and not method.startswith("_"):
                        yield self._named(f"{name}.{method}", follow(self._walker, function, value))
            elif _builds_transformer(recipe := recipes.get(name)) and recipe:
                names = [node.id for node in ast.walk(recipe) if isinstance(node, ast.Name)]
                parts = [self._scope.find(part) for part in names]
                yield self._named(name, follow_transformer(self._walker, recipe, parts))

    def _named(self, name: str, followed: Followed, is_local: bool = True) -> Followed:
        found = followed.found
        found.name = name
        found.is_named_for_features = suggests("functions/features", name.rpartition(".")[2])
        found.cell, found.line = self._cell_of.get(followed.node), found.line if is_local else None
        return followed

    def _purpose(self, followed: Followed) -> Purpose:
        found = followed.found
        name = found.name.rpartition(".")[2]
        inputs = [p for p in found.parameters.values() if p.role in ("table", "series", "array")]
        is_named = found.is_named_for_features
        if is_label_function(name, self._label_functions) or self._is_marked_label(found):
            return "label" if found.tables else "other"
        if not inputs and not (found.reads_files and is_named):
            return "loader" if suggests("functions/loader", name) or found.reads_files else "other"
        if name.startswith("_") or (found.line is None and not is_named):
            return "helper"
        is_other = suggests("functions/other", name) or not gives_data(followed)
        return "other" if is_other and not (is_named and gives_data(followed)) else "features"

    def _is_marked_label(self, found: Definition) -> bool:
        texts = [cell.text for cell in self._source.cells if cell.number == found.cell]
        lines = texts[0].split("\n") if texts and found.line else []
        near = lines[max((found.line or 0) - 2, 0) : (found.line or 0) + 1]
        return any(_LABEL_COMMENT.search(line) for line in near)


def _mark_assemblers(everything: list[Followed]) -> None:
    """A function that joins the features to their labels is audited through its parts."""
    purposes = {followed.node: followed.found for followed in everything}
    for followed in everything:
        parts = [purposes[node] for node in followed.called if node in purposes]
        has_features = any(p.purpose == "features" and p.is_named_for_features for p in parts)
        has_labels = any(part.purpose == "label" for part in parts)
        found = followed.found
        if found.purpose == "features" and has_features and has_labels:
            found.purpose = "features" if found.is_named_for_features else "other"


def _mark_helpers(everything: list[Followed]) -> None:
    """What a feature function calls is audited through it. Labels and loaders have helpers too."""
    calls = {followed.node: followed.called for followed in everything}
    called_by: dict[Purpose, set[ast.AST]] = defaultdict(set)
    for caller in everything:
        one_way = {node for node in caller.called if caller.node not in calls.get(node, ())}
        called_by[caller.found.purpose] |= one_way
    features = [followed for followed in everything if followed.found.purpose == "features"]
    has_named = any(followed.found.is_named_for_features for followed in features)
    serving_others = called_by["label"] | (called_by["loader"] if has_named else set())
    for followed in features:
        is_theirs = followed.node in serving_others and not followed.found.is_named_for_features
        if is_theirs or followed.node in called_by["features"]:
            followed.found.purpose = "helper"


def _by_likelihood(scope: Scope, notes: Notes) -> list[str]:
    """The variables that hold rows, with the likeliest to hold the features first."""

    def likelihood(name: str) -> tuple[int, ...]:
        value = scope.names[name]
        return (
            bool(_FEATURE_VARIABLE.fullmatch(name)),
            any(value is saved for saved in notes.saved),
            isinstance(value, Rows) and not value.groups,
            len(getattr(value, "made", ())),
        )

    holding = [name for name, value in scope.names.items() if isinstance(value, Rows | Values)]
    return sorted((n for n in holding if not is_label_name(n)), key=likelihood, reverse=True)


def _builds_transformer(recipe: ast.expr | None) -> bool:
    return isinstance(recipe, ast.Call) and bool(
        _TRANSFORMER.fullmatch(ast.unparse(recipe.func).lower())
    )


def _first_line(node: ast.FunctionDef | ast.Lambda) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
