"""Audits every indicator of four libraries, with default arguments, and prints the table.

python -m benchmarks.indicators [LIBRARY...]
"""

import inspect
import sys
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from typing import Any

import numpy as np
import pandas as pd

import leaklint
from leaklint.errors import InputError

Indicators = Iterator[tuple[str, Callable[[pd.DataFrame], Any]]]

BARS = 257  # so that the sweep tries every cutoff


# For the few that do not run on their defaults.
ARGUMENTS: dict[str, dict[str, Any]] = {
    "ZLEMA": {"period": 27},
    "ma": {"name": "sma"},
}


def daily_bars(count: int = BARS, seed: int = 0) -> pd.DataFrame:
    random = np.random.default_rng(seed)
    close = 100 * np.exp(random.normal(0, 0.02, count).cumsum())
    opening = np.r_[100, close[:-1]] * np.exp(random.normal(0, 0.005, count))
    return pd.DataFrame(
        {
            "open": opening,
            "high": np.maximum(opening, close) * (1 + random.uniform(0, 0.015, count)),
            "low": np.minimum(opening, close) * (1 - random.uniform(0, 0.015, count)),
            "close": close,
            "volume": random.lognormal(12, 0.5, count),
        },
        index=pd.bdate_range("2020-01-01", periods=count, name="date"),
    )


def by_parameter_name(function: Callable[..., Any], bars: pd.DataFrame) -> Any:
    """Give each required parameter, and each that is named after a column, its series."""
    given = {}
    for name, parameter in inspect.signature(function).parameters.items():
        is_required = parameter.default is parameter.empty and name != "kwargs"
        if name.rstrip("_") in bars:
            given[name] = bars[name.rstrip("_")]
        elif is_required or name in ("benchmark", "source"):
            given[name] = bars["close"].rolling(2 + 5 * len(given)).mean()
    return function(**given, **ARGUMENTS.get(function.__name__, {}))


def of_ta() -> Indicators:
    import ta

    for module in (ta.momentum, ta.others, ta.trend, ta.volatility, ta.volume):
        for name, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                yield name, partial(by_parameter_name, function)


def of_pandas_ta() -> Indicators:
    import pandas_ta_classic

    for name in sorted(name for names in pandas_ta_classic.Category.values() for name in names):
        yield name, partial(by_parameter_name, getattr(pandas_ta_classic, name))


def of_finta() -> Indicators:
    from finta import TA

    pd.Series.iteritems = pd.Series.items  # finta is older than the removal of this alias
    for name in filter(str.isupper, dir(TA)):
        yield name, partial(getattr(TA, name), **ARGUMENTS.get(name, {}))


def of_stockstats() -> Indicators:
    import stockstats

    def column(name: str, bars: pd.DataFrame) -> pd.Series:
        return pd.Series(stockstats.wrap(bars)[name])

    named = [name for names in stockstats.wrap(daily_bars()).handler for name in names]
    shifted = [f"close_-3_{kind}" for kind in ("d", "r", "s", "max", "min")]
    kinds = [
        "c",
        "fc",
        "ema",
        "kama",
        "lrma",
        "mad",
        "mstd",
        "mvar",
        "roc",
        "sma",
        "smma",
        "tema",
        "trix",
        "wma",
        "z",
    ]
    windowed = [f"close_10_{kind}" for kind in kinds]
    families = {"eri", "wt"}  # names for groups of columns, each of which is listed
    for name in sorted({*named, *stockstats._dft_windows, *shifted, *windowed} - families):
        yield name, partial(column, name)


LIBRARIES = {
    "ta": of_ta,
    "pandas-ta-classic": of_pandas_ta,
    "finta": of_finta,
    "stockstats": of_stockstats,
}


def verdict(indicator: Callable[[pd.DataFrame], Any]) -> tuple[str, str]:
    """The status, and for a leak what each of its columns reads."""
    try:
        report = leaklint.audit(
            lambda bars: indicator(bars), daily_bars(), time="date", entity=None
        )
    except InputError as error:
        return "does not run", str(error).splitlines()[-1].strip()[:80]
    claims = [finding.message.split(". ")[0] for finding in report.findings if finding.fails]
    return report.status, "; ".join(claims or report.doubts)


def main(libraries: list[str]) -> None:
    warnings.simplefilter("ignore")
    for library in libraries or LIBRARIES:
        print(
            f"\n## {library} {version(library)}\n\n| Indicator | Result | Detail |\n|---|---|---|"
        )
        clean = []
        for name, indicator in LIBRARIES[library]():
            status, detail = verdict(indicator)
            if status == "clean":
                clean.append(name)
            else:
                print(f"| `{name}` | {status} | {detail} |", flush=True)
        print(f"\n{len(clean)} clean: {', '.join(clean)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
