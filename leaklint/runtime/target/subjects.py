"""Hands a bound function to the auditor, and adds what binding had to say to its report."""

import inspect
import linecache
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from leaklint.files import shown_path
from leaklint.findings import Place, Report
from leaklint.options.declare import declarations
from leaklint.options.target import AuditOptions
from leaklint.panel.importing import is_users
from leaklint.panel.reading import is_path, table_name
from leaklint.runtime.auditor import audit_subject
from leaklint.runtime.subject import Subject
from leaklint.runtime.target.binding import Bound
from leaklint.runtime.target.callables import Transformer, code_holder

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
    """Where a subject is defined. `options` are the user's own, if a command can repeat them."""

    name: str
    place: Place
    folder: Path | None
    options: AuditOptions | None = None


def audit_bound(bound: Bound, origin: Origin) -> Report:
    call, options = bound.call, bound.options
    others = set(options.tables) - set(bound.inputs)
    options = replace(
        options,
        as_of={name: column for name, column in options.as_of.items() if name not in others},
        lags={name: lag for name, lag in options.lags.items() if name not in others},
    )
    subject = Subject(
        call=call,
        inputs=bound.inputs,
        data_name=call.data_name,
        name=origin.name,
        place=origin.place,
        code_root=origin.folder,
        replay=_replay(origin.name, origin.options) if origin.options else (),
        is_label_function=call.found.purpose == "label",
        as_of_parameter=bound.as_of_parameter,
        as_of_example=bound.as_of_example,
    )
    report = audit_subject(subject, options)
    said = [call.function.sentence] if isinstance(call.function, Transformer) else []
    report.checked[:0] = bound.checked + said
    report.unchecked += [*bound.unchecked, *_blind_spots(bound)]
    report.doubts += bound.doubts
    if call.found.drops_unlabelled:
        _excuse_dropped_rows(report)
    return report


def _blind_spots(bound: Bound) -> Iterator[str]:
    if labels := bound.call.left_out:
        yield f"Its returned {', '.join(labels)} was left out, as a label."
    if (date := bound.as_of_parameter) and bound.call.found.ordered_lines:
        yield (
            f"Whether a row reads later ones that are still before '{date}'. "
            f"To check that, set '{date}' under `arguments`."
        )


def _excuse_dropped_rows(report: Report) -> None:
    """Rows that are dropped for want of a label rightly depend on the future."""
    kept = [finding for finding in report.findings if finding.rule != "future-rows"]
    if len(kept) < len(report.findings):
        report.findings = kept
        report.unchecked.append("Which rows come out: the code drops those that have no label yet.")


def origin_of(function: Any) -> Origin:
    """For a function that was passed in Python."""
    holder = code_holder(function)
    shown = function.template if isinstance(function, Transformer) else holder
    name = getattr(shown, "__qualname__", type(shown).__name__).rpartition("<locals>.")[2]
    code = getattr(holder, "__code__", None)
    if code is None or not is_users(code.co_filename) or not os.path.isfile(code.co_filename):
        return Origin(name, Place(), None)
    path = Path(code.co_filename).resolve()
    return Origin(f"{shown_path(path)}:{name}", place_of(path, code.co_firstlineno), path.parent)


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


def _replay(target: str, options: AuditOptions) -> tuple[str, ...]:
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
