"""The files of a project: which one an import means, and which ones import a given file."""

import hashlib
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path

from leaklint.static import discovery
from leaklint.static.blocks import Block, Import, blocks_of
from leaklint.static.sources import Source, is_notebook, read_source

_IMPORT_STARTS = [
    re.compile(rb"from\b[\w. \t\\]*"),
    re.compile(rb"import\b(?:[^\n(\\]+|\\[\\n\", ]*\s*)*+(?:\((?:[^#)]+|#.*)*+)?"),
]


class File:
    """One file of the project, read and cut into blocks on first use."""

    def __init__(self, path: Path, source: Source | None = None) -> None:
        self.path = path
        self.is_package = path.name == "__init__.py"
        self.parts = path.parts[:-1] if self.is_package else (*path.parts[:-1], path.stem)
        if source:
            self.source = source

    @cached_property
    def source(self) -> Source:
        return read_source(self.path)

    @cached_property
    def digest(self) -> str:
        cells = "".join(f"\0{cell.number}\0{cell.text}" for cell in self.source.cells)
        return digest_of(f"{self.path}{self.source.problem}{cells}")

    @cached_property
    def code(self) -> str:
        return "".join(f"\n{cell.code}" for cell in self.source.cells)

    @cached_property
    def blocks(self) -> list[Block]:
        return blocks_of(self.source)

    @cached_property
    def imports(self) -> list[Import]:
        return [item for block in self.blocks for item in block.imports]

    @cached_property
    def import_words(self) -> set[bytes]:
        """At least the words of its imports, found without the cost of reading it as code."""
        try:
            content = self.path.read_bytes()
        except OSError:
            return set()
        statements = (found for start in _IMPORT_STARTS for found in start.findall(content))
        return set(re.findall(rb"\w+", b" ".join(statements)))

    @cached_property
    def is_test(self) -> bool:
        """Whether this is a unit test. Its calls say nothing of how a function is really used."""
        named = re.fullmatch(r"test_\w+\.py|\w+_test\.py|conftest\.py", self.path.name)
        return bool(named) and any(re.search(r"\bassert", block.bare) for block in self.blocks)


class Project:
    """`consulted` gathers the module names that were looked up, which a result depends on."""

    def __init__(
        self, root: Path, named: Sequence[Source], libraries: Callable[[], set[str]]
    ) -> None:
        self.files = {source.path: File(source.path, source) for source in named}
        self.files |= {path: File(path) for path in discovery.walk(root) if path not in self.files}
        self.consulted: set[str] = set()
        self._libraries = libraries
        self._ending_in = cache(self._files_ending_in)
        self._module_digest = cache(self._digest_all_named)
        self._modules: dict[str, list[File]] = defaultdict(list)
        self._packages = {file.parts for file in self.files.values() if file.is_package}
        for file in self.files.values():
            if not is_notebook(file.path):
                self._modules[file.parts[-1]].append(file)

    @contextmanager
    def recording(self, modules: set[str]) -> Iterator[None]:
        outer, self.consulted = self.consulted, modules
        try:
            yield
        finally:
            self.consulted = outer

    def find(self, module: str, importer: File) -> File | None:
        """The file that `import module` means; a relative name starts with dots.

        A unit test is not followed into the code that it tests, which it feeds odd data on purpose.
        """
        found = self._find(module, importer)
        return None if found and importer.is_test and not found.is_test else found

    def has_module(self, module: str, importer: File) -> bool:
        """Whether the name could be of a file, or of a folder: that needs no `__init__.py`."""
        parts = _parts_of(module, importer)
        return bool(self.find(module, importer)) or parts in self._folder_endings

    @cached_property
    def _folder_endings(self) -> set[tuple[str, ...]]:
        folders = {file.path.parts[:-1] for file in self.files.values()}
        above = {folder[:end] for folder in folders for end in range(len(folder) + 1)}
        return {folder[start:] for folder in above for start in range(len(folder))}

    def file_of(self, block: Block) -> File:
        return self.files[block.source.path]

    def _find(self, module: str, importer: File) -> File | None:
        parts = _parts_of(module, importer)
        if not parts:
            return None
        self.consulted.add(parts[-1])
        found = self._ending_in(parts) if parts[-1] in self._modules else []
        if module.startswith(".") or not found:
            return found[0] if found else None
        return self._on_search_path(found, parts, importer)

    def _files_ending_in(self, parts: tuple[str, ...]) -> list[File]:
        return [file for file in self._modules[parts[-1]] if file.parts[-len(parts) :] == parts]

    def _on_search_path(
        self, found: list[File], parts: tuple[str, ...], importer: File
    ) -> File | None:
        """Prefer the nearest folder above the importer. Scripts also add others to `sys.path`."""
        bases = {file.parts[: -len(parts)]: file for file in found if file is not importer}
        if not bases or parts[0] in sys.stdlib_module_names or parts[0] in self._libraries():
            return None
        if above := [base for base in bases if importer.path.parts[: len(base)] == base]:
            return bases[max(above, key=len)]
        self.consulted.update(base[-1] for base in bases if base)  # each may become a package
        elsewhere = [file for base, file in bases.items() if base not in self._packages]
        return elsewhere[0] if len(elsewhere) == 1 else None

    def digest(self, file: File, modules: Iterable[str]) -> str:
        """Changes with a file, or with any that one of the module names could mean."""
        return digest_of(file.digest + "".join(map(self._module_digest, modules)))

    def _digest_all_named(self, module: str) -> str:
        return "".join(sorted(file.digest for file in self._modules.get(module, ())))

    def with_importers(self, files: Sequence[File]) -> list[File]:
        """The files, and all that import one of them, however indirectly."""
        reached, newest = dict.fromkeys(files), list(files)
        while newest := self._importers(
            newest, [f for f in self.files.values() if f not in reached]
        ):
            reached |= dict.fromkeys(newest)
        return list(reached)

    def _importers(self, files: list[File], others: list[File]) -> list[File]:
        wanted = {file for file in files if not is_notebook(file.path)}
        names = {file.parts[-1] for file in wanted}
        words = {name.encode(errors="replace") for name in names}
        may_be_escaped = not all(map(str.isascii, names))
        return [
            other
            for other in (others if wanted else ())
            if may_be_escaped or not names.isdisjoint(other.parts) or words & other.import_words
            if not wanted.isdisjoint(self._imported_by(other))
        ]

    def _imported_by(self, file: File) -> Iterable[File | None]:
        for item in file.imports:
            yield self.find(item.module, file)
            if item.member:
                yield self.find(submodule(item.module, item.member), file)


def _parts_of(module: str, importer: File) -> tuple[str, ...]:
    dots = len(module) - len(module.lstrip("."))
    return (importer.path.parts[:-dots] if dots else ()) + tuple(filter(None, module.split(".")))


def submodule(package: str, name: str) -> str:
    return package + name if package.endswith(".") else f"{package}.{name}"


def digest_of(text: str) -> str:
    return hashlib.sha1(text.encode("utf-8", "replace"), usedforsecurity=False).hexdigest()[:20]
