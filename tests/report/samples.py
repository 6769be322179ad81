from leaklint import Finding, Report
from leaklint.figures import (
    FeatureScores,
    Fold,
    FoldTimeline,
    GapMap,
    LabelAgreement,
    Listing,
    MovedRows,
    Table,
)
from leaklint.findings import Step

SOURCE = '    panel["next"] = by_loan[close].shift(-1)  # tomorrow\n'
MONTHS = [f"2009-{month:02}-28T00:00:00" for month in range(1, 13)]


def finding(message="`next` reads 1 period ahead.", rule="future-shift", engine="check", **changes):
    place = {"path": "features.py", "line": 9, "col": 21, "end_line": 9, "end_col": 45}
    trail = (
        Step(path="features.py", line=9, note="moves the future back", source=SOURCE),
        Step(path="train.py", line=12, note="is fitted on", source="    model.fit(X, y)\n"),
    )
    details = {**place, "source": SOURCE, "trail": trail, "help": "Shift the other way.", **changes}
    return Finding.of(rule, engine, message, **details)


def pictures(name="next"):
    fold = Fold(1, [(0, 50)], [(50, 100)], [(0, 100)], [(50, 55)], 0.1)
    return [
        MovedRows(name, MONTHS[5], MONTHS[-1], MONTHS[:6], [40] * 6, [0, 0, 0, 0, 3, 38]),
        FoldTimeline([fold]),
        LabelAgreement(name, "agreement", [0.78, 0.68, 0.6, 0.53, 0.5], 0.5, 4.2),
        FeatureScores("AUC", {name: 0.97, "age": 0.6, "empty": float("nan")}, 0.7, [name]),
        GapMap(MONTHS[:3], 10, [[0, 0.1, 0], [0, 0, 0.5]]),
    ]


def report_full_of(text):
    """A report that has this text wherever a user's text can be."""
    found = finding(
        text,
        engine="audit",
        path=text,
        source=text,
        feature=text,
        target=text,
        help=text,
        evidence={text: text},
        values={text: text},
        trail=(Step(path=text, line=1, note=text, source=f"{text} "),),
    )
    return Report(
        [found],
        checked=[text],
        unchecked=[text],
        doubts=[text],
        errors=[text],
        figures=[Table(text, [text], [[text]], text), Listing(text, text), *pictures(text)],
    )
