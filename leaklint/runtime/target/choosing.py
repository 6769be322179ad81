"""Decides which of a file's definitions to audit when the user names none."""

from leaklint.errors import InputError
from leaklint.options.target import AuditOptions
from leaklint.outline import Definition, Survey


def chosen(survey: Survey, file: str, options: AuditOptions) -> list[Definition]:
    """With a horizon to hold them to, label functions are audited as well."""
    features = survey.functions("features")
    script = survey.script
    is_script = script and script.name and not any(f.is_named_for_features for f in features)
    # A script's own steps are audited as it uses them: on one group, say, or on training rows.
    if script and is_script and (script.made or script.name == "X" or not features):
        return [script]
    features = features or [f for f in survey.functions("loader") if f.line and f.saves_table][-1:]
    labels = [f for f in survey.functions("label") if f.line and options.horizon is not None]
    if not features and not labels:
        raise InputError(_nothing_found(survey, file))
    return features + labels


def passed_over(survey: Survey, audited: list[Definition]) -> list[str]:
    """A sentence for each kind of function that takes a table and is left out."""
    reasons = {
        "label": "Label functions were skipped: {}. `--horizon N` checks their reach.",
        "other": "Not taken for feature functions: {}. Name one as FILE:NAME to audit it.",
    }
    skipped = [f for f in survey.definitions if f.line and f.tables and f not in audited]
    names = {purpose: [f.name for f in skipped if f.purpose == purpose] for purpose in reasons}
    return [reasons[purpose].format(", ".join(found)) for purpose, found in names.items() if found]


def _nothing_found(survey: Survey, file: str) -> str:
    message = f"Found no feature function in {file}."
    if names := [found.name for found in survey.definitions if found.line and found.tables]:
        return f"{message} Name one, as in {file}:{names[0]}. It defines {', '.join(names)}."
    return f"{message} It needs a function that takes a table, or a script's variable: {file}:NAME."
