"""Findings on values that are dated after their row's decision."""

from collections.abc import Hashable
from itertools import groupby

from leaklint.figures import counted
from leaklint.findings import Finding, Report
from leaklint.tables.dating import Lookup, OwnDates
from leaklint.tables.scan import Hits, Plan, Tally

# A few late dates in a column that is not an as-of date are more likely typing errors.
_TOLERATED_SHARE = 0.01
_MATCHED_SHARE = 0.9
_DATE_HELP = (
    "Drop the column and what was recorded with it. If the date is agreed in advance, as a "
    "maturity is, name it with `--accept`; if it ends the label's window, with `--label-end`."
)


def check_dates(plan: Plan, tally: Tally) -> Report:
    report = Report()
    tallied = list(zip(plan.datings, tally.late, strict=True))
    own = [
        (dating, hits) for dating, hits in tallied if isinstance(dating, OwnDates) and hits.among
    ]
    for dating, hits in own:
        if hits.rows > (0 if dating.is_as_of else _TOLERATED_SHARE * hits.among):
            message = f"'{dating.column}' is later than the row's decision time in {_share(hits)}."
            details = {} if dating.is_as_of else {"help": _DATE_HELP}
            report.findings.append(_finding(message, dating.feature, hits, plan, **details))
    report.doubts += [
        f"'{dating.column}' is empty, so it dates nothing."
        for dating, hits in tallied
        if isinstance(dating, OwnDates) and dating.is_declared and not hits.among
    ]
    if own:
        names = ", ".join(dict.fromkeys(f"'{dating.column}'" for dating, _ in own))
        report.checked.append(f"Compared {names} with each row's decision time.")
    joined = [(dating, hits) for dating, hits in tallied if isinstance(dating, Lookup)]
    for _, of_one_table in groupby(joined, key=lambda pair: pair[0].table):
        _check_side_table(list(of_one_table), plan, report)
    return report


def _check_side_table(tallied: list[tuple[Lookup, Hits]], plan: Plan, report: Report) -> None:
    """Columns that were joined in show which records were used. Otherwise, judge a plain join."""
    (join, joining), *by_value = tallied
    source = f"'{join.table}' (as of '{join.as_of}')"
    carried = [
        (lookup, hits)
        for lookup, hits in by_value
        if hits.among and hits.among >= _MATCHED_SHARE * (hits.among + hits.unmatched)
    ]
    if carried:
        report.checked.append(
            f"Traced {counted(len(carried), 'column')} to the records of {source}."
        )
        for lookup, hits in carried:
            if hits.rows:
                message = (
                    f"In {_share(hits)}, '{lookup.feature}' holds a value that {source} "
                    "did not have yet."
                )
                report.findings.append(_finding(message, lookup.feature, hits, plan))
    elif not joining.among:
        report.doubts.append(f"No row has a record in {source}, so its dates were not checked.")
    elif join.is_snapshot:
        report.checked.append(f"Compared the records of {source} with the rows that join them.")
        if joining.rows:
            message = f"A join to {source} brings in data not yet available in {_share(joining)}."
            report.findings.append(_finding(message, f"{join.table}.{join.as_of}", joining, plan))
    else:
        report.unchecked.append(
            f"{source} is a history, and none of its columns is in the table. Whether it is "
            "joined in time depends on the code: run `leaklint audit`."
        )


def _share(hits: Hits) -> str:
    return f"{hits.rows:,} of {counted(hits.among, 'row')}"


def _finding(message: str, feature: Hashable, hits: Hits, plan: Plan, **details: str) -> Finding:
    evidence = {
        "rows": hits.rows,
        "first_row": hits.first_row + 1,
        "latest": plan.clock.show(hits.latest),
    }
    return Finding.of(
        "future-as-of",
        "data",
        message,
        feature=str(feature),
        reads_future=True,
        evidence=evidence,
        **details,
    )
