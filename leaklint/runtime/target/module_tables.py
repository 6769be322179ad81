"""Makes side tables of the frames that a function takes from its file's top level."""

import dis
import inspect
from collections.abc import Iterator
from dataclasses import replace
from types import CodeType

from leaklint.runtime.target.binding import Bound, is_table
from leaklint.runtime.target.callables import code_holder


def with_module_tables(bound: Bound) -> Bound:
    holder = code_holder(bound.call.function)
    if not inspect.isfunction(holder):
        return bound
    namespace, names, waiting = holder.__globals__, list[str](), [holder.__code__]
    while waiting:
        for name in _globals_read(waiting.pop()):
            if name not in names:
                names.append(name)
                helper = namespace.get(name)
                if inspect.isfunction(helper) and helper.__globals__ is namespace:
                    waiting.append(helper.__code__)
    tables = {
        name: table
        for name in names
        if is_table(table := namespace.get(name)) and name not in bound.inputs
    }
    call = replace(bound.call, module_tables=tuple(tables))
    return replace(bound, call=call, inputs=bound.inputs | tables)


def _globals_read(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _globals_read(instruction.argval)
