"""What library calls do, read from `rules/apis/` and from the files that `apis` names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from leaklint.catalog import bundled, parse_yaml
from leaklint.errors import InputError, did_you_mean
from leaklint.files import shown_path

# What a call can do. Each is a function in flow/effects/, and is described in docs/extending.md.
ROW_STEPS = {"shift", "difference", "window", "running", "fill"}
CAN_LEAK = ROW_STEPS | {"summarise", "spread", "last_rows", "resample", "join_as_of", "transform"}
CAN_LEAK |= {"fit", "split", "cross_validate", "resample_rows", "shuffle", "splitter", "stitch"}
CAN_LEAK |= {"indicator", "computes_columns"}
EFFECTS = set(CAN_LEAK)
EFFECTS |= {"same", "itself", "compute", "plain", "missing", "choose", "operate", "between", "read"}
EFFECTS |= {"save", "show", "build", "blank", "random", "to_time", "date", "period", "assign"}
EFFECTS |= {"select", "column", "drop", "pop", "insert", "rename", "name_as", "some_columns"}
EFFECTS |= {"items", "group", "one_group", "over", "apply", "pipe", "merge", "align", "concat"}
EFFECTS |= {"pivot", "melt", "model", "learner", "stateless", "marker", "composite", "predict"}
EFFECTS |= {"formula", "tune", "sort", "argsort", "reverse", "set_index", "reset_index", "complete"}
EFFECTS |= {"head", "cut_up", "filter", "query", "drop_missing", "drop_duplicates", "unique"}
EFFECTS |= {"windows", "folds", "in_window", "update", "best"}

# What these names mean in a notebook or snippet that does not show its imports.
CUSTOMARY = {"pd": "pandas", "np": "numpy", "pl": "polars", "plt": "matplotlib.pyplot"}

# `ahead`, where it depends on an argument: `-periods`, `window - 1`, `half length + 1`.
AHEAD = re.compile(r"(?P<how>-|half |centre of )?(?P<name>\w+)(?P<plus> [-+] \d+)?")

_KINDS: dict[str, tuple[Any, str]] = {
    "does": (str, "an effect"),
    "rule": (str, "the name of a rule"),
    "ahead": (int | str, "a number, `all` or an argument's name"),
    **dict.fromkeys(("takes", "outputs", "columns", "traits", "when"), (list, "a list")),
    **dict.fromkeys(("aliases", "defaults", "fix", "formulas", "if"), (dict, "a mapping")),
}


@dataclass(frozen=True)
class Api:
    """One entry. `when` lists variants: the first whose `if` matches replaces these fields."""

    name: str
    does: str
    takes: Sequence[str] = ()
    aliases: dict[str, str] = field(default_factory=dict)
    defaults: dict[str, Any] = field(default_factory=dict)
    ahead: int | str = 0
    rule: str = "future-shift"
    fix: dict[str, Any] = field(default_factory=dict)
    outputs: Sequence[str] = ()
    columns: Sequence[str] = ()
    formulas: dict[str, int] = field(default_factory=dict)
    traits: Sequence[str] = ()
    when: Sequence[dict[str, Any]] = ()


class Apis:
    """`functions` are keyed by top-level package and name, and `methods` by name alone."""

    def __init__(self, extra: Sequence[str] = ()) -> None:
        self.methods: dict[str, Api] = {}
        self.functions: dict[tuple[str, str], Api] = {}
        self.by_name: dict[str, Api] = {}
        for path in [*sorted((bundled("rules") / "apis").glob("*.yaml")), *map(Path, extra)]:
            self._load(path)
        self.packages = {package for package, _ in self.functions}

    def function(self, dotted: str) -> Api | None:
        """The entry for `scipy.signal.filtfilt`, or for a name whose import is out of sight."""
        package, name = dotted.partition(".")[0], dotted.rpartition(".")[2]
        if "." not in dotted:
            return self.by_name.get(name)
        return self.functions.get((package, name)) or self.functions.get((package, "*"))

    def describes(self, dotted: str) -> bool:
        """Whether a description stands in for a function, even for one in the project."""
        return (dotted.partition(".")[0], dotted.rpartition(".")[2]) in self.functions

    def entries(self) -> Iterator[Api]:
        yield from self.methods.values()
        yield from self.functions.values()

    def _load(self, path: Path) -> None:
        import yaml

        try:
            library = parse_yaml(path.read_text(encoding="utf-8-sig"))
            if not isinstance(library, dict):
                raise ValueError("it should hold packages, methods or functions")
            if unknown := set(library) - {"packages", "methods", "functions"}:
                raise ValueError(f"'{min(unknown)}' is not packages, methods or functions")
            self.methods |= {api.name: api for api in _entries(library, "methods")}
            packages = library.get("packages") or ()
            for api in _entries(library, "functions"):
                if not packages or isinstance(packages, str):
                    raise ValueError("functions need a list of `packages` that they belong to")
                self.by_name.setdefault(api.name, api)
                self.functions |= {(package, api.name): api for package in packages}
        except (OSError, yaml.YAMLError, ValueError, TypeError, AttributeError) as error:
            why = error.strerror if isinstance(error, OSError) else error
            raise InputError(f"Cannot use the API file {shown_path(path)}: {why}") from None


def _entries(library: dict[str, Any], section: str) -> Iterator[Api]:
    entries = library.get(section) or {}
    if not isinstance(entries, dict):
        raise ValueError(f"`{section}` should map names to what they do")
    for names, entry in entries.items():
        fields = entry if isinstance(entry, dict) else {"does": entry}
        _validate(names, fields)
        for variant in fields.get("when", ()):
            if not isinstance(variant, dict) or not isinstance(variant.get("if"), dict):
                raise ValueError(f"each item in `when` of '{names}' needs an `if`")
            _validate(names, {"does": fields["does"], **variant})
        yield from (Api(name, **fields) for name in names.split())


def _validate(names: str, fields: dict[str, Any]) -> None:
    if (does := str(fields.get("does") or "")) not in EFFECTS:
        raise ValueError(f"`does` of '{names}' is not an effect.{did_you_mean(does, EFFECTS)}")
    for key, value in fields.items():
        if key not in _KINDS:
            raise ValueError(f"'{names}' has an unknown key '{key}'")
        kind, what = _KINDS[key]
        if not isinstance(value, kind) or not _is_meaningful(key, value):
            raise ValueError(f"`{key}` of '{names}' should be {what}")


def _is_meaningful(key: str, value: Any) -> bool:
    if key == "rule":
        return (bundled("rules") / f"{value}.yaml").exists()
    return key != "ahead" or isinstance(value, int) or bool(AHEAD.fullmatch(value))
