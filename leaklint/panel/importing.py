"""Imports the user's files as Python would, and describes their errors by their own frames."""

import importlib
import importlib.util
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from leaklint.errors import InputError, did_you_mean
from leaklint.files import shown_path

MAX_FRAMES_SHOWN = 6
MAX_MESSAGE_LENGTH = 300

# The top-level modules that the user's files brought in, and the folder each came from.
_imported: dict[str, Path] = {}


def split_reference(reference: str) -> tuple[Path, str | None]:
    """FILE[:NAME] as its two parts. A colon that is part of the path stays in it."""
    file, _, name = reference.rpartition(":")
    is_name = all(part.isidentifier() for part in name.split("."))
    if file and is_name and not Path(reference).exists():
        return Path(file), name
    return Path(reference), None


def load_object(reference: str) -> Any:
    """What FILE:NAME names. NAME may be dotted."""
    path, name = split_reference(reference)
    if name is None:
        raise InputError(f"Expected FILE:NAME, such as {reference}:name.")
    return attribute(load_module(path), name, path)


def attribute(owner: object, name: str, path: Path) -> Any:
    for part in name.split("."):
        if not hasattr(owner, part):
            known = [key for key in dir(owner) if not key.startswith("__")]
            raise InputError(f"{shown_path(path)} has no '{name}'.{did_you_mean(part, known)}")
        owner = getattr(owner, part)
    return owner


def load_module(path: str | Path) -> ModuleType:
    """Run a file afresh, where it can import its siblings, its package and the working folder."""
    path = existing_file(path)
    module = blank_module(path)
    with user_code(f"Cannot import {shown_path(path)}"), as_if_run(path):
        if module.__package__:
            importlib.import_module(module.__package__)
        exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


def existing_file(path: str | Path) -> Path:
    absolute = Path(path).absolute()
    if not absolute.is_file():
        if absolute.is_dir():
            raise InputError(f"{shown_path(path)} is a folder. Name a Python file in it.")
        beside = [file.name for file in absolute.parent.glob(f"*{absolute.suffix}")]
        hint = did_you_mean(absolute.name, beside)
        raise InputError(f"There is no file {shown_path(path)}.{hint}")
    return absolute.resolve()


def blank_module(path: Path) -> ModuleType:
    """The module that a file will fill, registered so that pickle and dataclasses can find it."""
    root = _import_root(path)
    _search_first([path.parent, root], then=[root.parent / "src", Path.cwd()])
    parts = path.relative_to(root).with_suffix("").parts
    name = ".".join(parts[:-1] if path.stem == "__init__" else parts)
    if "." in path.stem or path.stem == "__main__" or _is_library(name.partition(".")[0], root):
        name = f"_leaklint_{path.stem.replace('.', '_')}"
    loader = SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    _imported[name.partition(".")[0]] = root
    return module


def _import_root(path: Path) -> Path:
    """The folder above the file's outermost package, which may lack `__init__.py`."""
    root = path.parent
    while (root / "__init__.py").is_file() and root != root.parent:
        root = root.parent
    lines = (line.lstrip() for line in path.read_bytes().splitlines())
    relative = [line.split()[1] for line in lines if line.startswith(b"from .")]
    depth = max((len(name) - len(name.lstrip(b".")) for name in relative), default=0)
    return min(root, path.parents[min(depth, len(path.parents) - 1)], key=lambda p: len(p.parts))


def _search_first(folders: list[Path], then: list[Path]) -> None:
    """Put folders on the path, and forget the modules of the same names from other projects."""
    for name, root in list(_imported.items()):
        if root not in folders:
            del _imported[name]
            for key in [key for key in sys.modules if key.partition(".")[0] == name]:
                del sys.modules[key]
    inside_package = (folders[0] / "__init__.py").is_file()
    # A package's own folder comes last, so that its `types.py` hides nothing.
    first, last = (folders[1:], [folders[0], *then]) if inside_package else (folders, then)
    front = list(dict.fromkeys(map(str, first)))
    back = [str(folder) for folder in last if str(folder) not in sys.path and folder.is_dir()]
    sys.path[:] = [*front, *(entry for entry in sys.path if entry not in front), *back]
    importlib.invalidate_caches()


def _is_library(name: str, root: Path) -> bool:
    """Whether taking this module name would displace something that is not the user's file."""
    if name in sys.stdlib_module_names:
        return True
    file = getattr(sys.modules.get(name), "__file__", None)
    return file is not None and not Path(file).resolve().is_relative_to(root)


@contextmanager
def as_if_run(path: Path) -> Iterator[None]:
    """Hide leaklint's own arguments from a file that parses them, and note what it imports."""
    arguments, sys.argv = sys.argv, [str(path)]
    before = set(sys.modules)
    try:
        yield
    finally:
        sys.argv = arguments
        root = _import_root(path)
        for name in set(sys.modules) - before:
            file = getattr(sys.modules[name], "__file__", None)
            if file and is_users(file) and Path(file).is_relative_to(root):
                _imported[name.partition(".")[0]] = root


@contextmanager
def user_code(doing: str, describe: Callable[[BaseException], str] | None = None) -> Iterator[None]:
    """Turn whatever the user's code raises, `sys.exit` included, into bad input."""
    try:
        yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"{doing}:\n{(describe or user_traceback)(error)}") from error


def user_traceback(error: BaseException, *, with_message: bool = True) -> str:
    """The user's own frames and then the error, indented. Its message may quote cell values."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if is_users(f.filename)]
    places = [(f.filename, f.lineno, f", in {f.name}", f.line) for f in frames]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno, "", (error.text or "").strip()))
    lines = []
    for file, number, scope, code in places[-MAX_FRAMES_SHOWN:]:
        lines.append(f"  {shown_path(file)}:{number}{scope.replace(', in <module>', '')}")
        lines += [f"    {code}"] if code else []
    return "\n".join([*lines, f"  {_summary(error) if with_message else type(error).__name__}"])


def _summary(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return f"It called exit({'' if error.code is None else repr(error.code)})."
    message = " ".join(str(error.msg if isinstance(error, SyntaxError) else error).split())
    if len(message) > MAX_MESSAGE_LENGTH:
        message = f"{message[:MAX_MESSAGE_LENGTH]}..."
    return f"{type(error).__name__}: {message}" if message else type(error).__name__


def is_users(filename: str) -> bool:
    """Whether a code file is the user's: not Python's, a library's or leaklint's own."""
    if filename.startswith("<"):
        return filename.startswith(("<ipython", "<stdin"))
    path = Path(filename)
    if path.is_relative_to(_library_folders()[-1] / "fixtures"):  # the demo's, once installed
        return True
    installed = {"site-packages", "dist-packages"} & set(path.parts)
    compiled = path.suffix in (".pyx", ".pxi", ".pxd")
    return not (installed or compiled or any(map(path.is_relative_to, _library_folders())))


@cache
def _library_folders() -> tuple[Path, ...]:
    return Path(sysconfig.get_path("stdlib")), Path(__file__).parents[1]
