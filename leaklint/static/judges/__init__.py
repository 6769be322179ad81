"""The rules. Each is a function from the ledger of one file to its verdicts."""

from collections.abc import Callable, Iterable

from leaklint.options.check import CheckOptions
from leaklint.static.flow.ledger import Ledger
from leaklint.static.judges import fitting, future, order, present, validation
from leaklint.static.judges.verdict import Verdict

Judge = Callable[[Ledger, CheckOptions], Iterable[Verdict]]

JUDGES: list[Judge] = [
    future.reads_ahead,
    order.ungrouped,
    order.unsorted,
    order.row_gaps,
    present.target_in_window,
    present.target_in_inputs,
    present.target_in_table,
    present.current_period,
    present.current_values,
    present.same_bar_trade,
    fitting.before_split,
    fitting.saved_before_split,
    fitting.fit_on_test,
    fitting.tuned_on_test,
    fitting.chosen_on_test,
    fitting.threshold_on_test,
    fitting.traded_in_sample,
    validation.shuffled_folds,
    validation.shuffled_cuts,
    validation.split_across_entities,
    validation.gap_between_folds,
    validation.gap_between_cuts,
    validation.gap_for_a_stored_label,
]
