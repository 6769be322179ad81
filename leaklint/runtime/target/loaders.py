"""Finds the function in a file that loads a parameter's table: `load_panel()` for `panel`."""

from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from leaklint.options.target import AuditOptions
from leaklint.outline import Survey
from leaklint.panel.importing import user_code, user_traceback
from leaklint.runtime.target.binding import is_table
from leaklint.runtime.target.calling import parameters_of
from leaklint.runtime.target.supervising import Watch

_VERBS = ("load", "read", "get", "fetch", "make")
_FOR_ANY_TABLE = ("load", "load_data", "load_dataset", "read_data", "get_data")


@dataclass
class Loaders:
    """Each loader runs once, however many functions take its table."""

    module: ModuleType
    survey: Survey
    options: AuditOptions
    watch: Watch
    _loaded: dict[str, Any] = field(default_factory=dict)

    def name_for(
        self, parameter: str, *, is_main: bool, others: tuple[str, ...] = ()
    ) -> str | None:
        """The main table may also come from the file's only loader that no other table claims."""
        own = [f"{verb}_{parameter}" for verb in _VERBS]
        names = [*own, *_FOR_ANY_TABLE] if is_main else own
        if found := next((name for name in names if self._can_call(name)), None):
            return found
        claimed = {f"load_{other}" for other in others}
        loaders = [loader.name for loader in self.survey.functions("loader")]
        free = [
            n for n in loaders if n.startswith("load_") and n not in claimed and self._can_call(n)
        ]
        if is_main and len(free) == 1:
            return free[0]
        return parameter if is_table(getattr(self.module, parameter, None)) else None

    def load(self, name: str) -> Any:
        loader = getattr(self.module, name)
        if name not in self._loaded and callable(loader):
            wanted = parameters_of(loader)
            arguments = {n: value for n, value in self.options.arguments.items() if n in wanted}
            with self.watch.over(f"{name}()"), user_code(f"{name}() failed", _with_advice):
                self._loaded[name] = self._with_names(loader(**arguments), name)
        return self._loaded.get(name, loader)

    def _with_names(self, loaded: Any, loader: str) -> Any:
        """The parts of a tuple go by the variables that the loader returns."""
        found = next((found for found in self.survey.definitions if found.name == loader), None)
        if found and isinstance(loaded, tuple) and len({*found.returned}) == len(loaded):
            return dict(zip(found.returned, loaded, strict=False))
        return loaded

    def _can_call(self, name: str) -> bool:
        loader = getattr(self.module, name, None)
        return callable(loader) and all(
            found.default is not found.empty
            or found.kind in (found.VAR_POSITIONAL, found.VAR_KEYWORD)
            or parameter in self.options.arguments
            for parameter, found in parameters_of(loader).items()
        )


def _with_advice(error: BaseException) -> str:
    advice = "\nGive `--data PATH`, or `--synthetic` to make up the data."
    return user_traceback(error) + (advice if isinstance(error, OSError) else "")
