"""Labels may look ahead, but only as far as was declared."""

import math

from leaklint.figures import counted
from leaklint.findings import Report, Step
from leaklint.options.audit import ProbeOptions
from leaklint.runtime.explaining.reach import Reach
from leaklint.runtime.probing.bench import Record
from leaklint.runtime.subject import Subject
from leaklint.runtime.verdict.leaks import finding


def overreaches(reach: Reach, record: Record, options: ProbeOptions) -> bool:
    if options.horizon is None:
        return False
    return _periods(reach, record) > math.ceil(options.horizon)


def _periods(reach: Reach, record: Record) -> int:
    """A window that opens as its period starts includes that period."""
    return reach.periods + record.stage.inputs.decides_at_start


def judge_label(
    subject: Subject,
    name: str,
    reach: Reach,
    record: Record,
    trail: tuple[Step, ...],
    options: ProbeOptions,
    report: Report,
) -> None:
    unit, periods = record.stage.inputs.clock.unit, _periods(reach, record)
    if options.horizon is None:
        if not options.label_end:
            report.unchecked.append(
                f"The label '{name}' reads {reach.text}. Give `--horizon` to have that checked."
            )
        return
    measured = f"declared {counted(options.horizon, unit)}, reaches {periods}"
    if not overreaches(reach, record, options):
        report.checked.append(f"The label '{name}': {measured}.")
        return
    extent = " (the whole sample)" if reach.is_whole_sample else ""
    report.findings.append(
        finding(
            subject,
            "label-reach",
            f"The label '{name}' looks further ahead than its horizon: {measured}{extent}.",
            trail[0] if trail else None,
            feature=name,
            evidence={"horizon": options.horizon, "reach": periods},
        )
    )
