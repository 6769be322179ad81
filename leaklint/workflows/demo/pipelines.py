"""Finds the fixture pipelines, and what each changes in the clean one.

A mistake's file defines only the steps that it changes or calls; the clean modules have the rest.
"""

import difflib
import inspect
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from leaklint.catalog import bundled
from leaklint.errors import InputError
from leaklint.panel.importing import load_module

_FAMILIES = {"A": "mortgage", "B": "stocks"}
_CLEAN_MODULES = {"mortgage": ("clean", "steps", "model"), "stocks": ("clean", "panel")}


@dataclass(frozen=True)
class Pipeline:
    """`id` is a family's letter and a number, which is 0 for the clean pipeline."""

    id: str
    path: Path

    @property
    def family(self) -> str:
        return self.path.parent.name

    @property
    def is_clean(self) -> bool:
        return self.id[1:] == "0"

    @property
    def clean(self) -> "Pipeline":
        return find(f"{self.id[0]}0")

    @property
    def title(self) -> str:
        return self._docstring().partition("\n")[0].removeprefix(f"{self.id}: ").rstrip(".")

    @property
    def explanation(self) -> str:
        return " ".join(self._docstring().partition("\n")[2].split())

    def module(self, stem: str) -> ModuleType:
        """Any module of this pipeline's family."""
        return import_module(f"{_package()}.{self.family}.{stem}")

    def step(self, name: str) -> Any:
        """The function of that name as this pipeline has it, or None if it has none."""
        modules = map(self.module, (self.path.stem, *_CLEAN_MODULES[self.family]))
        return next((getattr(module, name) for module in modules if hasattr(module, name)), None)

    def changed_lines(self) -> str:
        """A diff of each function that differs from the clean pipeline's."""
        module = self.module(self.path.stem)
        own = [
            function
            for function in vars(module).values()
            if inspect.isfunction(function) and function.__module__ == module.__name__
        ]
        diffs = [_diff(self.clean.step(function.__name__), function) for function in own]
        return "\n\n".join(filter(None, diffs))

    def _docstring(self) -> str:
        return inspect.getdoc(self.module(self.path.stem)) or ""


def all_pipelines() -> list[Pipeline]:
    pipelines = []
    for letter, family in _FAMILIES.items():
        folder = bundled("fixtures") / family
        pipelines.append(Pipeline(f"{letter}0", folder / "clean.py"))
        for path in sorted(folder.glob(f"{letter.lower()}[0-9]*_*.py")):
            pipelines.append(Pipeline(f"{letter}{int(path.stem[1:].partition('_')[0])}", path))
    return pipelines


def find(wanted: str) -> Pipeline:
    known = {pipeline.id: pipeline for pipeline in all_pipelines()}
    if wanted.upper() not in known:
        raise InputError(f"There is no mistake '{wanted}'. Choose from {', '.join(known)}.")
    return known[wanted.upper()]


@cache
def _package() -> str:
    """`leaklint.fixtures` when installed, and `fixtures` in a checkout."""
    return load_module(bundled("fixtures") / "__init__.py").__name__


def _diff(before: Any, after: Any) -> str:
    """The whole function, since all are short, with its changes marked; empty if it has none."""
    old, new = (inspect.getsource(f).splitlines() if f else [] for f in (before, after))
    lines = list(difflib.unified_diff(old, new, n=len(old) + len(new), lineterm=""))
    return "\n".join(lines[3:])
