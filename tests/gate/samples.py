"""Small projects that the tests of the gate share."""

import json

HEAD = """\
import pandas as pd


def build_features(panel: pd.DataFrame) -> pd.DataFrame:
    panel = panel.sort_values(["loan_id", "period"])
    by_loan = panel.groupby("loan_id")
"""
LEAK = '    panel["before"] = by_loan["balance"].shift(-1)\n'
TAIL = "    return panel\n"
LEAKY = HEAD + LEAK + TAIL
CLEAN = LEAKY.replace("shift(-1)", "shift(1)")

PANEL_CSV = "loan_id,period,balance\n" + "".join(
    f"L{loan},{2008 + month // 12}-{month % 12 + 1:02d},{900 - month * (loan + 3) - month % 5}\n"
    for loan in range(6)
    for month in range(30)
)


def notebook(*cells, **metadata):
    """A notebook as Jupyter saves it. A cell that starts with `md:` is Markdown."""

    def cell(text):
        source = text.removeprefix("md:").splitlines(keepends=True)
        if text.startswith("md:"):
            return {"cell_type": "markdown", "metadata": {}, "source": source}
        empty = {"execution_count": None, "metadata": {}, "outputs": []}
        return {"cell_type": "code", **empty, "source": source}

    body = {"cells": [cell(text) for text in cells], "metadata": metadata}
    return json.dumps({**body, "nbformat": 4, "nbformat_minor": 4}, indent=1, ensure_ascii=False)


def failing(report):
    return [(finding.path, finding.rule) for finding in report.findings if finding.fails]
