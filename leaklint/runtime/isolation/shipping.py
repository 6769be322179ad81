"""Carries the user's code to a process that was not forked from this one.

The code travels by value, with the globals that it uses. Each unpacking therefore starts from the
state that the parent holds, just as a fork would, and closures and lambdas work too.
"""

import functools
import io
import marshal
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, ModuleType
from typing import Any

import cloudpickle
import pandas as pd

from leaklint.errors import InputError
from leaklint.panel.importing import is_users

_CACHED_FUNCTION = type(functools.cache(len))
_is_users = functools.cache(is_users)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):  # cloudpickle drops the file name, which findings need
            return marshal.loads, (marshal.dumps(value),)
        # A memoised function would go by name, and keep its memory from one batch to the next.
        if isinstance(value, _CACHED_FUNCTION) and _is_users_module(
            sys.modules.get(value.__module__)
        ):
            return _memoised, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _memoised(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def pack(value: Any) -> bytes:
    try:
        with _users_modules_by_value():
            payload, reimport = _dumps(value), False
    except Exception:  # a global such as a lock or a connection: the module must make its own
        try:
            payload, reimport = _dumps(value), True
        except Exception as error:
            raise InputError(
                "Here the function has to be sent to another process, and it cannot be pickled "
                f"({error}). Define it at the top level of a file."
            ) from None
    return pickle.dumps((sys.path, _pandas_options(), reimport, payload))


def unpack(message: bytes) -> Any:
    folders, options, reimport, payload = pickle.loads(message)
    sys.path[:] = dict.fromkeys([*folders, *sys.path])
    for name, setting in options.items():
        pd.set_option(name, setting)
    if reimport:
        for module in _users_modules():
            sys.modules.pop(module.__name__, None)
    return pickle.loads(payload)


def _pandas_options() -> dict[str, Any]:
    """The settings that change what pandas computes."""
    names = ["future.infer_string", "mode.copy_on_write"] if pd.__version__ < "3" else []
    return {name: pd.get_option(name) for name in names}


def _dumps(value: Any) -> bytes:
    buffer = io.BytesIO()
    _Pickler(buffer, pickle.HIGHEST_PROTOCOL).dump(value)
    return buffer.getvalue()


def _is_users_module(module: object) -> bool:
    file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
    return isinstance(file, str) and file.endswith((".py", ".ipynb")) and _is_users(file)


def _users_modules() -> list[ModuleType]:
    return [
        module
        for name, module in list(sys.modules.items())
        if _is_users_module(module) and name == module.__name__ != "__main__"
    ]


@contextmanager
def _users_modules_by_value() -> Iterator[None]:
    already = cloudpickle.list_registry_pickle_by_value()
    modules = [module for module in _users_modules() if module.__name__ not in already]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)
