"""Naming and writing the user's files."""

import os
import re
from pathlib import Path

from leaklint.errors import InputError


def shown_path(path: str | Path) -> str:
    """A path as reports give it: relative to the working folder if inside it, with `/`."""
    if "://" in str(path):  # a URL may carry a password or a token
        return re.sub(r"(?<=://)[^/]*@|\?.*", "", str(path))
    absolute, here = os.path.abspath(path), os.path.join(os.getcwd(), "")
    shown = "." if absolute + os.sep == here else absolute.removeprefix(here)
    return shown.replace(os.sep, "/")


def write_atomically(path: Path, content: bytes) -> None:
    """Replace a file whole or not at all, keeping its mode and any symlink to it."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            path.write_bytes(content)
        else:
            _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise InputError(f"Cannot write {shown_path(path)}: {error.strerror}.") from None


def _replace(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".leaklint-{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(content)
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
