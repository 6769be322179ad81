"""The finding that each statistical check makes."""

from collections.abc import Hashable
from typing import Any

from leaklint import catalog
from leaklint.findings import Finding

_REMEDY = {
    "post-outcome": "Drop the column if it is filled in or updated after the decision.",
    "future-shift": "Look for a negative shift in its making. If it is a label, give `--label`.",
}


def suspect(rule: str, feature: Hashable, claim: str, **evidence: Any) -> Finding:
    """Statistics are never proof, so this is a warning, and it says how to accept the column."""
    remedy = _REMEDY.get(rule) or catalog.rule(rule).help.strip()
    return Finding.of(
        rule,
        "data",
        f"'{feature}' {claim}",
        severity="warning",
        feature=str(feature),
        help=f"{remedy} If it is sound, name it with `--accept`.",
        evidence={
            name: round(float(value), 3) if isinstance(value, float) else value
            for name, value in evidence.items()
        },
    )
