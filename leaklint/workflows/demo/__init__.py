"""`leaklint demo`: runs the bundled pipelines, and reports their scores and who caught them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from leaklint.catalog import Engine
from leaklint.figures import Listing, Table
from leaklint.findings import Report
from leaklint.workflows.demo.pipelines import Pipeline, all_pipelines, find
from leaklint.workflows.demo.trials import (
    BENCHES,
    FULL,
    SMALL,
    Size,
    Trial,
    require_libraries,
    run_trial,
)

Progress = Callable[[str], None]


def demo_one(mistake: str, *, small: bool, progress: Progress) -> Report:
    """A mistake beside its clean pipeline: the changed lines, both scores, and the findings."""
    pipeline, size = find(mistake), SMALL if small else FULL
    trials = _run(list(dict.fromkeys([pipeline.clean, pipeline])), size, progress)
    said = Report.joined(trials[-1].reports.values())
    changes = Listing(f"{pipeline.id}: {pipeline.title}", pipeline.changed_lines(), "diff")
    pictures = [figure for figure in said.figures if not isinstance(figure, Table | Listing)]
    verdicts = _side_by_side(trials)
    return replace(
        _summary(trials, size),
        # Without edits, since nobody should be told to repair a fixture.
        findings=[replace(finding, edits=()) for finding in said.findings],
        figures=[verdicts] if pipeline.is_clean else [changes, verdicts, *pictures],
    )


def demo_all(*, small: bool, progress: Progress) -> Report:
    """The matrix of every pipeline, its score, and the engines that caught it."""
    size = SMALL if small else FULL
    trials = _run(all_pipelines(), size, progress)
    families = [[t for t in trials if t.pipeline.family == family] for family in BENCHES]
    return replace(_summary(trials, size), figures=[_matrix(family) for family in families])


def _run(pipelines: list[Pipeline], size: Size, progress: Progress) -> list[Trial]:
    require_libraries(pipelines)
    trials = []
    for number, pipeline in enumerate(pipelines, 1):
        progress(f"Running {pipeline.id} ({number} of {len(pipelines)})")
        trials.append(run_trial(pipeline, size))
    return trials


def _summary(trials: list[Trial], size: Size) -> Report:
    data = {
        "mortgage": f"{size.loans:,} simulated loans, with a logistic regression.",
        "stocks": f"{size.stocks} simulated stocks over {size.weeks} weeks, "
        f"with a forest of {size.trees} trees.",
    }
    return Report(
        checked=[data[family] for family in dict.fromkeys(t.pipeline.family for t in trials)],
        doubts=[surprise for trial in trials if (surprise := _surprise(trial))],
        metrics={"mistakes": [_record(trial) for trial in trials]},
        conclusion=_conclusion(trials),
    )


def _conclusion(trials: list[Trial]) -> str:
    passed = [t.pipeline.id for t in trials if t.pipeline.is_clean and not _surprise(t)]
    mistakes = [trial for trial in trials if not trial.pipeline.is_clean]
    sentences = [f"{' and '.join(passed)} passed every engine."] if passed else []
    if len(mistakes) == 1:
        engines = ", ".join(mistakes[0].caught_by) or "no engine"
        sentences.append(f"{mistakes[0].pipeline.id} was caught by {engines}.")
        sentences.append("`leaklint demo --all --small` runs every mistake.")
    elif mistakes:
        caught = sum(1 for trial in mistakes if trial.caught_by)
        sentences.append(f"{caught} of {len(mistakes)} mistakes were caught.")
        sentences.append("`leaklint demo A5` shows one in full.")
    return " ".join(sentences)


def _surprise(trial: Trial) -> str | None:
    """What went wrong, unless a clean pipeline passed or a mistake was caught."""
    if not trial.pipeline.is_clean:
        return None if trial.caught_by else f"No engine caught {trial.pipeline.id}."
    failed = [engine for engine, report in trial.reports.items() if report.status != "clean"]
    return (
        f"{trial.pipeline.id} is clean, but did not pass {', '.join(failed)}." if failed else None
    )


def _record(trial: Trial) -> dict[str, Any]:
    return {
        "id": trial.pipeline.id,
        "title": trial.pipeline.title,
        "measure": _measure(trial),
        "score": round(trial.score, 4),
        "caught_by": trial.caught_by,
        "rules": {engine: trial.rules(engine) for engine in trial.reports},
    }


def _side_by_side(trials: list[Trial]) -> Table:
    last = trials[-1]
    rows = [[_measure(last), *map(_score, trials)]]
    rows += [[engine, *(_verdict(trial, engine) for trial in trials)] for engine in last.reports]
    header = [
        "",
        *(f"{t.pipeline.id} ({'clean' if t.pipeline.is_clean else 'mistake'})" for t in trials),
    ]
    return Table("The score, and what each engine says", header, rows, last.pipeline.explanation)


def _matrix(trials: list[Trial]) -> Table:
    rows = [
        [trial.pipeline.id, trial.pipeline.title, _score(trial), " ".join(trial.caught_by) or "-"]
        for trial in trials
    ]
    title = f"Pipelines in fixtures/{trials[0].pipeline.family}"
    return Table(title, ["", "Mistake", _measure(trials[0]), "Caught by"], rows)


def _verdict(trial: Trial, engine: Engine) -> str:
    status = trial.reports[engine].status
    return ", ".join(trial.rules(engine)) or ("passes" if status == "clean" else status)


def _measure(trial: Trial) -> str:
    return BENCHES[trial.pipeline.family].measure


def _score(trial: Trial) -> str:
    return format(trial.score, BENCHES[trial.pipeline.family].score_format)
