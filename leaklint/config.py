"""Finds the config file, and merges it with the options given to a command."""

import os
import tomllib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from leaklint.catalog import parse_yaml
from leaklint.errors import InputError, did_you_mean
from leaklint.files import shown_path
from leaklint.options.check import CheckOptions
from leaklint.options.data import DataOptions
from leaklint.options.declare import Declaration, declarations
from leaklint.options.splits import SplitsOptions
from leaklint.options.target import AuditOptions

Options = TypeVar("Options")

# The lists of things that `leaklint ci` runs. An entry's options override the file's own.
TARGET_LISTS: dict[str, type] = {
    "audits": AuditOptions,
    "datasets": DataOptions,
    "splits": SplitsOptions,
}


@dataclass(frozen=True)
class Config:
    path: Path | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    targets: dict[str, list[dict[str, Any]]] = field(default_factory=dict)

    @classmethod
    def find(cls, near: str | Path, given: Mapping[str, Any]) -> "Config":
        """The config that `given` names or rules out, or else the nearest at or above a path."""
        if given.get("isolated"):
            return cls()
        if named := given.get("config"):
            if config := _load(Path(os.path.abspath(named))):
                return config
            raise InputError(f"{shown_path(named)} has no [tool.leaklint] table.")
        start = Path(os.path.abspath(near))
        for folder in (start, *start.parents):
            for path in (folder / "leaklint.yaml", folder / "pyproject.toml"):
                if os.path.isfile(path) and (config := _load(path)):
                    return config
        return cls()

    def options(
        self, kind: type[Options], given: Mapping[str, Any], entry: Mapping[str, Any] | None = None
    ) -> Options:
        """What was given, over an entry of a target list, over the file's top level."""
        declared = declarations(kind)
        stored = {k: v for k, v in {**self.settings, **(entry or {})}.items() if k in declared}
        given = {k: v for k, v in given.items() if k not in ("config", "isolated")}
        for name, value in _parsed(given, declared, None).items():
            merges = isinstance(value, dict) and isinstance(stored.get(name), dict)
            stored[name] = stored[name] | value if merges else value
        return kind(**stored)

    def entries(self, listed: str) -> list[dict[str, Any]]:
        """A target list. With no list, a target named at the top level is its one entry."""
        naming = {"audits": ("target",), "splits": ("cv", "fold")}.get(listed, ())
        is_named = any(name in self.settings for name in naming)
        return self.targets.get(listed) or ([{}] if is_named else [])

    def entry_for(self, listed: str, key: str, wanted: object) -> dict[str, Any] | None:
        """The entry of a target list whose `key` is the given PATH or FILE:NAME."""
        if not isinstance(wanted, str | Path):
            return None
        spellings = (str(wanted), os.path.abspath(wanted))
        return next((e for e in self.targets.get(listed, []) if e.get(key) in spellings), None)


@cache
def all_declarations() -> dict[str, Declaration]:
    kinds = (CheckOptions, *TARGET_LISTS.values())
    return {name: declared for kind in kinds for name, declared in declarations(kind).items()}


def _load(path: Path) -> Config | None:
    table = _read_table(path)
    if table is None:
        return None
    if not isinstance(table, dict):
        raise InputError(f"{shown_path(path)}: expected option names and their values.")
    targets = {}
    for listed, kind in TARGET_LISTS.items():
        entries = table.pop(listed, None) or []
        if not isinstance(entries, list) or not all(isinstance(e, dict) for e in entries):
            raise InputError(f"{shown_path(path)}: '{listed}' must be a list of tables.")
        targets[listed] = [_parsed(entry, declarations(kind), path) for entry in entries]
    return Config(path, _parsed(table, all_declarations(), path), targets)


def _read_table(path: Path) -> Any:
    try:
        text = path.read_text(encoding="utf-8-sig")
        if path.suffix != ".toml":
            _refuse_repeated_keys(text)
            return parse_yaml(text) or {}
        return tomllib.loads(text).get("tool", {}).get("leaklint") if "leaklint" in text else None
    except Exception as error:  # each parser has several error types of its own
        reason = error.strerror if isinstance(error, OSError) else error
        raise InputError(f"Cannot read {shown_path(path)}: {reason}") from None


def _refuse_repeated_keys(text: str) -> None:
    """PyYAML keeps the last silently, and a second `audits:` would drop the first's targets."""
    import yaml

    top = yaml.compose(text, yaml.SafeLoader)  # unlike the C loader, it survives deep nesting
    keys = [str(key.value) for key, _ in top.value] if isinstance(top, yaml.MappingNode) else []
    for key, count in Counter(keys).items():
        if count > 1:
            raise ValueError(f"'{key}' is set twice.")


def _parsed(
    values: Mapping[Any, Any], declared: Mapping[str, Declaration], file: Path | None
) -> dict[str, Any]:
    where = f"{shown_path(file)}: " if file else ""
    values = {str(key).replace("-", "_"): value for key, value in values.items()}
    if values.pop("no_entity", False) or values.get("entity", ()) is None:
        values["entity"] = ()
    parsed = {}
    for name, value in values.items():
        spelled = name.replace("_", "-") if file else name
        if name not in declared:
            known = [key.replace("_", "-") if file else key for key in declared]
            hint = did_you_mean(spelled, [*known, *TARGET_LISTS] if file else known)
            raise InputError(f"{where}There is no option '{spelled}'.{hint}")
        if value is None:
            continue
        try:
            parsed[name] = declared[name].kind.parse(value)
        except InputError as error:
            raise InputError(f"{where}{error}") from None
        except ValueError as error:
            raise InputError(f"{where}'{spelled}' takes {error}, not {value!r:.60}.") from None
        if file and declared[name].is_path:
            parsed[name] = _anchored(parsed[name], file.parent)
    return parsed


def _anchored(value: Any, folder: Path) -> Any:
    if isinstance(value, dict):
        return {name: _anchored(item, folder) for name, item in value.items()}
    if isinstance(value, tuple):
        return tuple(_anchored(item, folder) for item in value)
    if isinstance(value, str) and "://" not in value:
        return os.path.normpath(folder / os.path.expanduser(value))
    return value
