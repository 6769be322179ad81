"""Findings on the order of rows and on repeated keys."""

from collections.abc import Iterator

import numpy as np

from leaklint.figures import counted
from leaklint.findings import Finding
from leaklint.panel.clock import Clock
from leaklint.panel.history import NEVER, Histories
from leaklint.tables.roles import Roles
from leaklint.tables.wording import entity_values, within


def unsorted(histories: Histories, roles: Roles) -> Iterator[Finding]:
    if not (rows := histories.backward_steps):
        return
    first_rows = histories.by_entity["first_backward_row"]
    entities = int(np.count_nonzero(histories.by_entity["backward"]))
    yield Finding.of(
        "unsorted",
        "data",
        f"'{roles.time}' goes backwards at {counted(rows, 'row')}"
        f"{within(entities, histories, roles)}. Shifts and windows there read the future.",
        evidence={"rows": rows, "entities": entities, "first_row": int(first_rows.min()) + 1},
        values=entity_values(histories, roles, int(first_rows.argmin())),
    )


def duplicate_keys(histories: Histories, roles: Roles, clock: Clock) -> Iterator[Finding]:
    if not (rows := histories.repeated_rows):
        return
    repeats = histories.by_entity["first_repeat"]
    entities = int(np.count_nonzero(repeats != NEVER))
    example = np.lexsort((histories.by_entity["first_row"], repeats))[0]
    key = " and ".join(f"'{name}'" for name in (*roles.entity, roles.time))
    first = clock.show(clock.ends[repeats[example]])
    yield Finding.of(
        "duplicate-keys",
        "data",
        f"Found {counted(rows, 'row')} with the same {key} as an earlier row"
        f"{within(entities, histories, roles)}.",
        evidence={"rows": rows, "entities": entities, "first": first},
        values=entity_values(histories, roles, int(example)),
    )
