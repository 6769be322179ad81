"""A signal times a return is a profit: a score, whatever the return looked ahead to."""

from leaklint.names import suggests, words_of
from leaklint.static.flow.amounts import ZERO, Amount
from leaklint.static.flow.facts import Column, Kind, Taint
from leaklint.static.flow.ledger import Sink
from leaklint.static.flow.run import Run
from leaklint.static.flow.spreading import combine
from leaklint.static.flow.values import Data
from leaklint.static.parsing import Site
from leaklint.static.vocabulary import is_z_score


def trade(run: Run, left: Data, right: Data, site: Site) -> Data | None:
    """The profit, or None if the two are not a signal and a return."""
    for signal, earned in ((left, right), (right, left)):
        is_named = "position" in signal.own.traits or suggests("signal", signal.name)
        is_return = "return" in earned.own.traits or suggests("returns", earned.name)
        if is_return and (is_named or "signal" in signal.own.traits):
            return _profit(run, signal, earned, is_named, site)
        if is_return and signal.own.lag.negative and earned.own.lag == ZERO:
            run.arrive(Sink.SIGNAL, signal, site)  # what was held since the last bar
    return None


def note_threshold(run: Run, score: Data, threshold: Amount | None, site: Site) -> None:
    """A price's z-score is compared with a number to trade on it; with a far one, for outliers."""
    if (
        is_z_score(score.name)
        and threshold
        and not threshold.unknowns
        and abs(threshold.number) < 3
    ):
        names = (*score.own.current, *score.rows.table.mentioned)
        if any(suggests("price", name) or "spread" in words_of(name) for name in names):
            run.arrive(Sink.SIGNAL, score, site)


def is_session(end: Data, start: Data) -> bool:
    """Whether these are the close and the open of one bar."""
    are_named = "close" in words_of(end.name) and "open" in words_of(start.name)
    return are_named and end.own.lag == start.own.lag


def _profit(run: Run, signal: Data, earned: Data, is_named: bool, site: Site) -> Data:
    """An unnamed flag times a return may be a feature instead, so it keeps its facts."""
    is_forward = any(t.leaks and t.cause.kind is Kind.STEP for t in earned.flat().taints)
    if is_named:
        run.arrive(Sink.SIGNAL, signal, site)
    if is_named or is_forward:
        run.arrive(Sink.SCORE, earned, site)
        profit = Data(earned.rows, series=True)
    else:
        profit = combine([signal, earned], site)
    if not is_forward and _is_same_bar(signal.flat(), earned.flat(), is_named):
        cause = run.cause(Kind.TRADE, "same-bar-trade", site, earned.rows)
        profit.own = profit.own.with_taints([*profit.own.taints, Taint(cause, ZERO)])
        if is_named:
            run.arrive(Sink.SCORE, profit, site)
    return profit


def _is_same_bar(signal: Column, earned: Column, is_named: bool) -> bool:
    """A flag that is only the sign of the return itself splits gains from losses, as RSI does."""
    own_steps = {t.cause for t in signal.taints} - {t.cause for t in earned.taints}
    shared = signal.current & earned.current
    if "session" in earned.traits:  # its open is known in time to trade
        shared = frozenset(name for name in shared if "open" not in words_of(name))
    is_computed = any(t.cause.has("return") for t in earned.taints)
    is_held = any(t.cause.has("counts_rows") and not t.cause.has("return") for t in signal.taints)
    is_of_now = is_named and is_computed and not is_held and bool(signal.current and earned.current)
    return earned.lag == ZERO and (is_of_now or (bool(shared) and (is_named or bool(own_steps))))
