"""How an option is declared, and the kinds of value that it can take."""

import math
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any


@dataclass(frozen=True)
class Kind:
    """`parse` takes a value from any source, and raises ValueError to say what it expected."""

    parse: Callable[[Any], Any]
    metavar: str | None
    repeats: bool = False


@dataclass(frozen=True)
class Declaration:
    """`flag` is the option's command-line spelling: None for its own name, "" for none.

    A config file's value for an option that `is_path` is relative to that file.
    """

    kind: Kind
    help: str
    flag: str | None = None
    is_path: bool = False


def option(
    kind: Kind, help: str, default: Any = None, *, flag: str | None = None, is_path: bool = False
) -> Any:
    metadata = {"declaration": Declaration(kind, help, flag, is_path)}
    if isinstance(default, dict):
        return field(default_factory=default.copy, metadata=metadata)
    return field(default=default, metadata=metadata)


def declarations(options: type) -> dict[str, Declaration]:
    return {declared.name: declared.metadata["declaration"] for declared in fields(options)}


def _text(value: Any) -> str:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, bool | Mapping | list | tuple | set) or value in (None, ""):
        raise ValueError("one name or value")
    return str(value)


def _switch(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ValueError("true or false")
    return value


def _listed(value: Any) -> list[Any]:
    is_one = isinstance(value, str | Mapping) or not isinstance(value, Iterable)
    return [value] if is_one else list(value)


def text(metavar: str) -> Kind:
    return Kind(_text, metavar)


def several(kind: Kind) -> Kind:
    """A list in the config and a repeated flag on the command line; one value alone also does."""
    return Kind(lambda value: tuple(map(kind.parse, _listed(value))), kind.metavar, repeats=True)


def number(least: float = 0, *, whole: bool = True) -> Kind:
    def parse(value: Any) -> float:
        try:
            amount = float(_text(value))
        except ValueError:
            amount = math.nan
        if not least <= amount < 2**53 or (whole and not amount.is_integer()):
            raise ValueError(f"a {'whole ' if whole else ''}number of at least {least}")
        return int(amount) if amount.is_integer() else amount

    return Kind(parse, "N")


def choice(*choices: str) -> Kind:
    def parse(value: Any) -> str:
        if str(value).lower() not in choices:
            raise ValueError(f"one of {', '.join(choices)}")
        return str(value).lower()

    return Kind(parse, "|".join(choices))


def named(kind: Kind) -> Kind:
    """A table in the config, a dict in Python, and repeated NAME=VALUE on the command line."""

    def parse(value: Any) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            pairs = [_text(item).partition("=") for item in _listed(value)]
            if not all(name and equals for name, equals, _ in pairs):
                raise ValueError(f"NAME={kind.metavar}")
            value = {name: item for name, _, item in pairs}
        return {str(name): kind.parse(item) for name, item in value.items()}

    return Kind(parse, f"NAME={kind.metavar}", repeats=True)


def anything(metavar: str) -> Kind:
    """Also an object in Python, such as a frame, a model or a timestamp; its user checks it."""
    return Kind(lambda value: value, metavar)


SWITCH = Kind(_switch, None)
COLUMN = text("COL")
PATH = text("PATH")
