"""A function to audit, together with the inputs to call it on."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from leaklint.findings import Place
from leaklint.runtime.inputs.stored import StoredTable


@dataclass(frozen=True, kw_only=True)
class Subject:
    """All that the auditor knows of the user's code.

    `inputs` holds the tables by name, as the code wants them: pandas or polars frames or Series.
    `call` gets fresh copies under the same names. If there is an `as_of_parameter`, it also gets
    the date to build for under that name: like `as_of_example` if there is one, and otherwise a
    value of the data's time column.

    `code_root` is the folder of the user's own code, whose lines may be blamed. `replay` is the
    command that repeats the audit, without cutoffs; it is empty for a call from Python.

    If the main table is `stored` for a cluster to read, `inputs` has only its first rows.
    """

    call: Callable[[dict[str, Any]], Any]
    inputs: dict[str, Any]
    data_name: str
    name: str
    place: Place = field(default_factory=Place)
    code_root: Path | None = None
    replay: tuple[str, ...] = ()
    is_label_function: bool = False
    as_of_parameter: str | None = None
    as_of_example: Any = None
    stored: StoredTable | None = None
