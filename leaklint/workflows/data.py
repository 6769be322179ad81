"""`leaklint data`: checks a table for broken structure, late dates and suspicious columns."""

from typing import Any

from leaklint.config import Config
from leaklint.findings import Report
from leaklint.options.data import DataOptions
from leaklint.panel.reading import table_name
from leaklint.tables.auditor import audit_table
from leaklint.workflows.triage import require_rules, triage


def audit_data(data: Any, **options: Any) -> Report:
    """Check a table: a pandas or polars frame, or a file, folder, glob or URL.

    `time` and `entity` are inferred if left out; `entity=None` means one series, or rows that
    each stand alone. With a `label`, features are also screened for what they give away. Every
    option of `leaklint data` is a keyword, and the nearest config file supplies the rest.
    """
    config = Config.find(".", options)
    entry = config.entry_for("datasets", "data", data)
    chosen = config.options(DataOptions, {**options, "data": data}, entry)
    require_rules((chosen, "data"))
    return run(chosen)


def run(options: DataOptions) -> Report:
    return triage(audit_table(options), options, "data", [table_name(options.data, "data")])
