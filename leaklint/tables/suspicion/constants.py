"""Finds columns that never change within an entity, yet tell how it ended."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from leaklint.findings import Finding
from leaklint.tables.suspicion.bins import NULL, Bins
from leaklint.tables.suspicion.purity import purest_set
from leaklint.tables.suspicion.scores import Target, solo_auc
from leaklint.tables.suspicion.suspects import suspect

_TELLING_AUC = 0.9
_MOST_CHANGING_ROWS = 0.002


class Endings:
    """A panel as one row per entity, labelled by whether it was ever of the rare class."""

    def __init__(self, by_row: Target, label: Hashable, seed: int) -> None:
        self._label = label
        _, self._examples, self._entities = np.unique(
            by_row.units, return_index=True, return_inverse=True
        )
        ever = np.bincount(self._entities, by_row.is_rare) > 0
        is_panel = len(by_row.units) >= 2 * len(ever)
        self._target = Target.of(ever, np.arange(len(ever)), seed) if is_panel else None

    def told_by(self, name: Hashable, bins: Bins) -> Finding | None:
        if self._target is None:
            return None
        subject = "is constant within each entity"
        if not self._is_constant(bins.codes):
            subject = "is missing either always or never for an entity"
            bins = Bins((bins.codes != NULL).astype(np.uint8), np.arange(2), is_ordered=False)
            if bins.codes.all() or not self._is_constant(bins.codes):
                return None
        by_entity = replace(bins, codes=bins.codes[self._examples])
        score, pure = solo_auc(by_entity, self._target), purest_set(by_entity, self._target)
        if score < self._target.bar(_TELLING_AUC) and not pure:
            return None
        claim = f"{subject}, yet gives away how it ends"
        if pure:
            claim += (
                f". Of {pure.rows:,} entities where it {pure.where}, {pure.share:.0%} have "
                f"'{self._label}' at some point."
            )
        else:
            claim += f": it tells which ever have '{self._label}' with an AUC of {score:.2f}."
        return suspect("post-outcome", name, claim, auc_by_entity=score)

    def _is_constant(self, codes: np.ndarray) -> bool:
        changing = np.count_nonzero(codes != codes[self._examples][self._entities])
        return bool(
            changing <= _MOST_CHANGING_ROWS * np.count_nonzero(codes != np.bincount(codes).argmax())
        )
