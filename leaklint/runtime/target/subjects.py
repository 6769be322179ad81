"""Hands a bound function to the auditor, and adds what binding had to say to its report."""

from collections.abc import Iterator
from dataclasses import replace

from leaklint.errors import InputError
from leaklint.figures import Figure, MovedRows
from leaklint.findings import Finding, Report
from leaklint.names import is_label_name, suggests
from leaklint.runtime.auditor import audit_subject
from leaklint.runtime.subject import Subject
from leaklint.runtime.target.binding import Bound, Guess
from leaklint.runtime.target.callables import Transformer
from leaklint.runtime.target.module_tables import with_module_tables
from leaklint.runtime.target.origins import Origin, replay_command


def audit_bound(bound: Bound, origin: Origin) -> Report:
    bound = with_module_tables(bound)
    call, options = bound.call, bound.options
    others = set(options.tables) - set(bound.inputs)
    options = replace(
        options,
        as_of={name: column for name, column in options.as_of.items() if name not in others},
        lags={name: lag for name, lag in options.lags.items() if name not in others},
    )
    subject = Subject(
        call=call,
        inputs=bound.inputs,
        data_name=call.data_name,
        name=origin.name,
        place=origin.place,
        code_root=origin.folder,
        replay=replay_command(origin.name, origin.options) if origin.options else (),
        is_label_function=call.found.purpose == "label",
        as_of_parameter=bound.as_of_parameter,
        as_of_example=bound.as_of_example,
        stored=bound.stored,
    )
    report = audit_subject(subject, options)
    said = [call.function.sentence] if isinstance(call.function, Transformer) else []
    report.checked[:0] = bound.checked + said
    report.unchecked += [*bound.unchecked, *_blind_spots(bound)]
    report.doubts += bound.doubts
    if call.found.drops_unlabelled:
        _excuse_dropped_rows(report)
    for guess in bound.rivals:
        _withdraw_guesswork(report, guess, bound, origin)
    return report


def _withdraw_guesswork(report: Report, guess: Guess, bound: Bound, origin: Origin) -> None:
    """A finding that goes away on tables that suit the code just as well is only a doubt."""
    suspects = [finding for finding in report.findings if _may_rest_on(guess, finding)]
    if not suspects:
        return
    try:
        rival = audit_bound(bound.rivals[guess](), origin)
    except InputError:
        return
    if rival.doubts:  # the code makes no sense of those tables
        return
    upheld = {finding.feature for finding in rival.findings if finding.fails}
    for finding in suspects:
        if finding.feature not in upheld:
            report.findings.remove(finding)
            report.figures = [f for f in report.figures if not _is_about(f, finding)]
            report.doubts.append(_as_doubt(finding, guess))


def _may_rest_on(guess: Guess, finding: Finding) -> bool:
    if not guess.columns:
        return finding.fails
    says_it_varies = suggests("columns/varying", finding.feature or "")  # as `peak_x` does
    return finding.fails and bool(_guessed_sources(guess, finding)) and not says_it_varies


def _guessed_sources(guess: Guess, finding: Finding) -> list[str]:
    source = finding.evidence.get("source")
    return [f"'{name}'" for name in guess.columns if source is None or f"'{name}'" in source]


def _is_about(figure: Figure, finding: Finding) -> bool:
    return isinstance(figure, MovedRows) and figure.feature == finding.feature


def _as_doubt(finding: Finding, guess: Guess) -> str:
    what = f"'{finding.feature}'" if finding.feature else "The choice of rows"
    premise = f"{' or '.join(_guessed_sources(guess, finding))} {guess.premise}".strip()
    return f"{what} leaks if {premise}, which the code does not say. {guess.advice}"


def _blind_spots(bound: Bound) -> Iterator[str]:
    if labels := bound.call.left_out:
        yield f"Its returned {', '.join(labels)} was left out, as a label."
    for name in _undeclared_labels(bound):
        yield (
            f"'{name}' counts as known at its own row. If it is a label that is settled later, "
            f"give `--label {name} --horizon N` to have its lag checked."
        )
    if (date := bound.as_of_parameter) and bound.call.found.ordered_lines:
        yield (
            f"Whether a row reads later ones that are still before '{date}'. "
            f"To check that, set '{date}' under `arguments`."
        )


def _undeclared_labels(bound: Bound) -> list[str]:
    """The inputs named like labels that the code carries from one row to another."""
    found = bound.call.found
    return [
        name
        for table in (found.tables[:1] if found.purpose != "label" else ())
        for name, column in table.columns.items()
        if "across" in column.hints and name not in bound.options.label
        if is_label_name(name) or suggests("outcomes", name) or suggests("forward", name)
    ]


def _excuse_dropped_rows(report: Report) -> None:
    """Rows that are dropped for want of a label rightly depend on the future."""
    kept = [finding for finding in report.findings if finding.rule != "future-rows"]
    if len(kept) < len(report.findings):
        report.findings = kept
        report.unchecked.append("Which rows come out: the code drops those that have no label yet.")
