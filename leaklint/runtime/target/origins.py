"""Where an audited function is defined, and the command that audits it again."""

import inspect
import linecache
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from leaklint.files import shown_path
from leaklint.findings import Place
from leaklint.options.declare import declarations
from leaklint.options.target import AuditOptions
from leaklint.panel.importing import is_users
from leaklint.panel.reading import is_path, table_name
from leaklint.runtime.target.callables import Transformer, code_holder

# A leak through one of these lies in how it is used, not in its own lines.
_TOOLS = ("leaklint", "pandas", "polars", "numpy", "sklearn")
# The options that a replay needs, beyond those that the config file gives it anyway.
_REPLAYED = (
    "data",
    "tables",
    "schema",
    "synthetic",
    "time",
    "entity",
    "as_of",
    "label",
    "horizon",
    "label_end",
    "decision_time",
    "frequency",
    "fit_end",
    "lags",
    "seed",
    "date_format",
    "encoding",
)


@dataclass(frozen=True)
class Origin:
    """Lines under `folder` may be blamed. `options` are set if a command can repeat the audit."""

    name: str
    place: Place
    folder: Path | None
    options: AuditOptions | None = None


def origin_of(function: Any) -> Origin:
    """For a function that was passed in Python."""
    holder = code_holder(function)
    shown = function.template if isinstance(function, Transformer) else holder
    name = getattr(shown, "__qualname__", type(shown).__name__).rpartition("<locals>.")[2]
    code = getattr(holder, "__code__", None)
    if code is None or not os.path.isfile(code.co_filename):
        return Origin(name, Place(), None)
    path = Path(code.co_filename).resolve()
    place = place_of(path, code.co_firstlineno)
    if is_users(code.co_filename):
        return Origin(f"{shown_path(path)}:{name}", place, path.parent)
    package = installed_package(function)  # its path differs by machine, so stays out of the name
    return Origin(name, place if package else Place(), package)


def installed_package(function: Any) -> Path | None:
    """The installed package or module that defines a function, and so counts as the user's."""
    name = (getattr(code_holder(function), "__module__", None) or "").partition(".")[0]
    top = None if name in _TOOLS else sys.modules.get(name)
    place = next(iter(getattr(top, "__path__", ())), getattr(top, "__file__", None))
    return None if place is None or is_users(place) else Path(place)


def place_of(path: Path, line: int | None, cell: int | None = None) -> Place:
    source = linecache.getline(str(path), line) if line and not cell else None
    return Place(path=shown_path(path), cell=cell, line=line, source=source or None)


def source_of_function(function: Any) -> tuple[Path, str, int, dict[str, Any]] | None:
    """Its file or notebook cell, that text, its first line and the plain values that it can see."""
    holder = code_holder(function)
    if not inspect.isfunction(holder):
        return None
    code = holder.__code__
    if not (lines := linecache.getlines(code.co_filename, holder.__globals__)):
        return None
    try:
        seen = inspect.getclosurevars(holder)
        visible = {**seen.globals, **seen.nonlocals}
    except ValueError:  # a closure that is not yet filled
        visible = {}
    known = {name: _plain(value) for name, value in visible.items() if _is_plain(value)}
    return Path(code.co_filename).absolute(), "".join(lines), code.co_firstlineno, known


def _is_plain(value: Any) -> bool:
    items = value if isinstance(value, list | tuple) and len(value) < 1000 else [value]
    return all(isinstance(item, str | int | float) for item in items)


def _plain(value: Any) -> Any:
    return list(value) if isinstance(value, list | tuple) else value


def replay_command(target: str, options: AuditOptions) -> tuple[str, ...]:
    if not all(
        source is None or is_path(source) for source in [options.data, *options.tables.values()]
    ):
        return ()
    words, defaults = ["leaklint", "audit", target], AuditOptions()
    for name in _REPLAYED:
        value, declared = getattr(options, name), declarations(AuditOptions)[name]
        if value == getattr(defaults, name):
            continue
        spell = table_name if declared.is_path else str
        items = value if isinstance(value, tuple) else [value]
        texts = (
            [f"{k}={spell(v)}" for k, v in value.items()]
            if isinstance(value, dict)
            else map(spell, items)
        )
        flag = declared.flag or "--" + name.replace("_", "-")
        if value == () or value is True:
            words.append(flag if value else "--no-entity")
        else:
            words += [word for text in texts for word in (flag, text)]
    return tuple(words)
