"""`leaklint splits`: finds the table, the folds and the model, and audits them."""

import ast
import inspect
from dataclasses import asdict, replace
from importlib.util import decode_source, find_spec
from typing import Any

from leaklint.config import Config
from leaklint.errors import InputError
from leaklint.files import shown_path
from leaklint.findings import Place, Report
from leaklint.options.splits import SplitsOptions
from leaklint.panel.importing import load_object, split_reference, user_code
from leaklint.panel.reading import is_path, read_table, table_name
from leaklint.validation.auditor import audit_folds
from leaklint.workflows.triage import require_rules, triage


def audit_splits(cv: Any = None, data: Any = None, **options: Any) -> Report:
    """Check validation folds against the label windows of a frame or file.

    `cv` is a scikit-learn splitter, pairs of training and test positions, or a function of the
    table that returns either. Leave it out and give `fold=` where the folds are in a column.
    """
    given = {**options, "cv": cv, "data": data}
    config = Config.find(".", given)
    entry = config.entry_for("splits", "data", data)
    chosen = config.options(SplitsOptions, given, entry)
    require_rules((chosen, "splits"))
    # Folds that were named here replace the config's, in whichever form those are.
    if (cv is None) != (options.get("fold") is None):
        chosen = replace(chosen, cv=None) if cv is None else replace(chosen, fold=None)
    return run(chosen)


def run(options: SplitsOptions) -> Report:
    _require_consistent(options)
    notes: list[str] = []
    table = read_table(options.data, options, notes)
    cv = load_object(str(options.cv)) if _is_reference(options.cv) else options.cv
    cv = int(cv) if isinstance(cv, str) and cv.isdecimal() else cv
    report = audit_folds(table, cv, _model(options.model), options)
    place, target = _place(options), _target(options)
    report.findings = [replace(f, target=target, **asdict(place)) for f in report.findings]
    report.checked[0] = f"{target}: {report.checked[0]}"
    report.checked += notes
    return triage(report, options, "splits", [target])


def _require_consistent(options: SplitsOptions) -> None:
    if options.data is None:
        raise InputError("Name the table that is split.")
    if (options.cv is None) == (options.fold is None):
        raise InputError("Give the folds as either `--cv FILE:NAME` or `--fold COL`.")
    if options.model is not None and not options.label:
        raise InputError("A model needs `--label COL`.")
    if options.ceiling is not None and options.model is None:
        raise InputError("A ceiling needs `--model FILE:NAME`, whose score it limits.")
    if options.ceiling is not None and options.ceiling > 1:
        raise InputError("No score exceeds 1. Write the ceiling as a fraction, such as 0.55.")


def _is_reference(given: Any) -> bool:
    return is_path(given) and not str(given).isdecimal()


def _model(given: Any) -> Any:
    if given is None:
        return None
    if find_spec("sklearn") is None:
        raise InputError("Scoring a model needs scikit-learn: `pip install scikit-learn`.")
    model = load_object(str(given)) if is_path(given) else given
    if inspect.isclass(model) or inspect.isfunction(model):
        with user_code("Making the model failed"):
            model = model()
    if not hasattr(model, "fit") or not hasattr(model, "get_params"):
        raise InputError(f"The model must be a scikit-learn estimator, not {type(model).__name__}.")
    return model


def _target(options: SplitsOptions) -> str:
    """TABLE:FOLDS, where the folds go by their column, variable or class."""
    if options.fold:
        folds = options.fold
    elif _is_reference(options.cv):
        path, name = split_reference(str(options.cv))
        folds = name or path.stem
    elif hasattr(options.cv, "split") and not isinstance(options.cv, str):
        folds = type(options.cv).__name__
    else:
        folds = "folds"
    return f"{table_name(options.data)}:{folds}"


def _place(options: SplitsOptions) -> Place:
    """The line that defines the splitter or, where there is none, the table."""
    if not _is_reference(options.cv):
        return Place(path=table_name(options.data) if is_path(options.data) else None)
    path, name = split_reference(str(options.cv))
    if path.suffix != ".py":
        return Place(path=shown_path(path))
    source = decode_source(path.read_bytes())
    lines = [node.lineno for node in ast.parse(source).body if name in _names_bound(node)]
    if not lines:
        return Place(path=shown_path(path))
    text = source.split("\n")[lines[-1] - 1].rstrip()
    return Place(path=shown_path(path), line=lines[-1], col=1, end_col=len(text) + 1, source=text)


def _names_bound(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]
