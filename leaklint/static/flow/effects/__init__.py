"""What library calls do to the facts. `does:` in `rules/apis/` names a function of these files."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from leaklint.static.apis import EFFECTS, ROW_STEPS, Api
from leaklint.static.flow.effects.call import Call, bound
from leaklint.static.flow.facts import mixed
from leaklint.static.flow.reading import as_data
from leaklint.static.flow.run import Run
from leaklint.static.flow.values import NONE, Data, Value
from leaklint.static.parsing import Site

Effect = Callable[[Call], Value]

_ALONG_AN_AXIS = ROW_STEPS | {"summarise", "last_rows", "spread", "reverse", "sort"}


@cache
def effects() -> dict[str, Effect]:
    files = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)]
    return {
        name: function
        for file in files
        for name, function in vars(file).items()
        if name in EFFECTS and getattr(function, "__module__", "") == file.__name__
    }


def apply(
    run: Run,
    api: Api,
    receiver: Value | None,
    args: list[Value],
    named: dict[str, Value],
    site: Site,
) -> Value:
    call = bound(run, api, receiver, args, named, site)
    is_across = call.api.does in _ALONG_AN_AXIS and call.across_columns
    result = across_columns(call) if is_across else effects()[call.api.does](call)
    if call.flag("inplace") and isinstance(result, Data):
        call.data.become(result)
        return NONE
    return result


def across_columns(call: Call) -> Data:
    """With `axis=1`, a step or statistic stays within each row."""
    data = call.data
    if call.api.does in ("summarise", "last_rows"):
        other = as_data(call.arg("other")).flat()
        return Data(
            data.rows, mixed([data.flat(), other]) if other.taints else data.flat(), series=True
        )
    return data.on(data.rows)
