"""Options of `leaklint audit` that say how to probe a function."""

from dataclasses import dataclass
from typing import Any

from leaklint.options.declare import SWITCH, anything, named, number, option, several
from leaklint.options.panel import JoinOptions


@dataclass(frozen=True, kw_only=True)
class ProbeOptions(JoinOptions):
    cutoffs: tuple[Any, ...] = option(
        several(anything("DATE")), "Also probe at the end of this period.", (), flag="--cutoff"
    )
    quick: bool = option(SWITCH, "Stop after the deep probes.", False)
    probes: int = option(number(1), "The most cutoffs that the sweep tries.", 256)
    fit_end: Any = option(anything("DATE"), "The end of the window that preprocessing may fit on.")
    lags: dict[str, Any] = option(
        named(anything("LAG")), "How late a column or table is published.", {}, flag="--lag"
    )
    timeout: float = option(number(0, whole=False), "Seconds that one call may take.", 300)
