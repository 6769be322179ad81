"""Screens the features against one label.

Order matters: each check sets its suspects aside, so that they cannot mask those of the next.
"""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd

from leaklint.figures import FeatureScores, counted
from leaklint.findings import Finding, Report
from leaklint.options.data import DataOptions
from leaklint.panel.codes import Flags, Floats
from leaklint.panel.history import Integers
from leaklint.tables.suspicion.bins import Bins, bin_levels, bin_numbers
from leaklint.tables.suspicion.classes import (
    above_or_below_median,
    class_names,
    event_horizon,
    numbered_as,
    rare_class,
)
from leaklint.tables.suspicion.constants import Endings
from leaklint.tables.suspicion.dominance import (
    MOST_RATIO_COLUMNS,
    RIVALS,
    dominant_features,
    rows_for_ratios,
    telling_ratios,
)
from leaklint.tables.suspicion.misdating import Returns
from leaklint.tables.suspicion.purity import purest_set
from leaklint.tables.suspicion.sample import Sample
from leaklint.tables.suspicion.scores import FEWEST_UNITS, Target, joint_auc, solo_auc
from leaklint.tables.suspicion.shifts import Amounts, LabelCopies, copied_label
from leaklint.tables.suspicion.suspects import suspect

_MANY_ENTITIES = 50
_MOST_NUMBERED_CLASSES = 4


class Screening:
    """One run over the features, which gathers its findings in `report`."""

    def __init__(
        self,
        sample: Sample,
        label: Hashable,
        is_scored: Flags,
        horizon: float | None,
        options: DataOptions,
    ) -> None:
        self._sample, self._label, self._options = sample, label, options
        self._classes = class_names(sample, label)
        values = self._numbers(label)
        assert values is not None
        self._values = np.where(is_scored, values, np.nan)
        self._rows = np.flatnonzero(~np.isnan(self._values))
        self._horizon = horizon
        self._suspected: set[Hashable] = set()
        self._cleared: set[Hashable] = set()
        self.report = Report()

    def run(self, features: list[Hashable], named: set[Hashable]) -> Report:
        """Those `named` by an earlier check are scored for the figure, and named again only
        as a copy of the label, which says more.
        """
        self._suspected |= named
        distinct = len(pd.unique(self._values[self._rows]))
        if distinct < 2 or len(self._rows) < 2 * FEWEST_UNITS:
            self._say_too_few()
            return self.report
        is_event = self._options.label_kind == "event"
        is_amount = is_event and distinct > _MOST_NUMBERED_CLASSES and self._classes is None
        self._compare_with_label(features, is_amount)
        if is_amount:
            self.report.checked.append(
                f"Searched {counted(len(features), 'feature')} for near copies of '{self._label}'."
            )
            self.report.unchecked.append(
                f"'{self._label}' is an amount, so weaker signs of a leak were not looked for. "
                "If it is a return, give `--label-kind return`."
            )
        elif target := self._target():
            self._score(features, target)
        else:
            self._say_too_few()
        return self.report

    def _numbers(self, name: Hashable) -> Floats | None:
        """A column of the label's own class names is numbered as the label is."""
        numbers = self._sample.numbers(name)
        if numbers is None and self._classes is not None:
            return numbered_as(self._classes, self._sample.frame[name])
        return numbers

    def _say_too_few(self) -> None:
        self.report.unchecked.append(
            f"The features were not scored: '{self._label}' needs {FEWEST_UNITS} independent cases "
            "of each outcome."
        )

    def _accuse(self, findings: Iterable[Finding | None], features: Iterable[Hashable]) -> None:
        by_text = {str(name): name for name in features}
        for finding in filter(None, findings):
            self.report.findings.append(finding)
            self._suspected.add(by_text[str(finding.feature)])

    def _undecided(self, features: Iterable[Hashable]) -> list[Hashable]:
        return [
            name for name in features if name not in self._suspected and name not in self._cleared
        ]

    def _compare_with_label(self, features: list[Hashable], is_amount: bool) -> None:
        returns = self._returns()
        horizon = returns.horizon if returns else self._horizon
        if horizon is None and not is_amount:
            horizon = self._implied_horizon()
        copies = LabelCopies(self._sample, self._values, horizon)
        amounts = Amounts(self._sample, self._label, self._values) if is_amount else None
        for name in features:
            if (values := self._numbers(name)) is None:
                continue
            lag = copies.lag_of(values)
            if lag == 0 or (lag and horizon and lag < horizon - 0.1):
                self._accuse(
                    [copied_label(name, self._label, lag, horizon, self._sample.unit)], [name]
                )
            elif lag and horizon:  # the label of a window that has closed, however well it predicts
                self._cleared.add(name)
            elif name in self._suspected:
                continue
            elif amounts:
                self._accuse([amounts.mirrored_by(name, values)], [name])
            elif returns:
                self._accuse([returns.foreseen_by(name, values, self._options.ic_ceiling)], [name])

    def _implied_horizon(self) -> int | None:
        if self._sample.ordinals is None:
            return None
        is_rare = np.full(len(self._values), np.nan)
        is_rare[self._rows] = self._is_rare()
        if horizon := event_horizon(self._sample, is_rare):
            window = counted(horizon, self._sample.unit)
            self.report.checked.append(f"The window of '{self._label}' is {window} (inferred).")
        else:
            self.report.unchecked.append(
                f"Give `--horizon` to check how far back any lag of '{self._label}' reaches."
            )
        return horizon

    def _returns(self) -> Returns | None:
        if self._options.label_kind != "return":
            return None
        if self._sample.ordinals is not None:
            returns = Returns(self._sample, self._values, self._horizon)
            if returns.can_be_tested:
                self.report.checked.append(
                    f"Looked for features that foresee the first period of '{self._label}'."
                )
                return returns
        self.report.unchecked.append(
            "Misdated features were not looked for: that needs 5 entities on each of 20 dates."
        )
        return None

    def _is_rare(self) -> Flags:
        split = rare_class if self._options.label_kind == "event" else above_or_below_median
        return split(self._values[self._rows])

    def _target(self) -> Target | None:
        is_rare = self._is_rare()
        return Target.of(is_rare, self._units(is_rare), self._options.seed)

    def _units(self, is_rare: Flags) -> Integers:
        """Entities; or, where those are few, each spell in which a label stays the same."""
        sample = self._sample
        if sample.ordinals is None or sample.entity_count >= _MANY_ENTITIES:
            return sample.entities[self._rows]
        order = np.lexsort((sample.ordinals[self._rows], sample.entities[self._rows]))
        spells = np.empty(len(order), np.int64)
        states = (2 * sample.entities[self._rows] + is_rare)[order]
        spells[order] = np.r_[0, np.cumsum(states[1:] != states[:-1])]
        return spells

    def _score(self, features: list[Hashable], target: Target) -> None:
        ratio_rows = rows_for_ratios(target, self._options.seed)
        bins: dict[Hashable, Bins] = {}
        numbers: dict[Hashable, Floats] = {}
        for name in features:
            if (values := self._sample.numbers(name)) is None:
                bins[name] = bin_levels(self._sample.frame[name].iloc[self._rows])
            else:
                values = values[self._rows]
                bins[name], numbers[name] = bin_numbers(values), values[ratio_rows]
        alone = {name: solo_auc(bins[name], target) for name in features}
        self._look_for_giveaways(bins, alone, target)
        self._peel(bins, alone, target)
        left = {name: numbers[name] for name in self._undecided(numbers)}
        if ratios := list(
            telling_ratios(left, alone, target.is_rare[ratio_rows], target, self._label)
        ):
            self._accuse(ratios, features)
            self._peel(bins, alone, target)
        if len(left) > MOST_RATIO_COLUMNS:
            self.report.unchecked.append(
                f"Ratios were tried among {MOST_RATIO_COLUMNS} of {len(left):,} numeric features."
            )
        self._summarise(bins, alone, target)

    def _peel(
        self, bins: dict[Hashable, Bins], alone: dict[Hashable, float], target: Target
    ) -> None:
        left = {name: bins[name] for name in self._undecided(bins)}
        has_leaks = bool(self._suspected)
        self._accuse(dominant_features(left, alone, target, self._label, has_leaks=has_leaks), left)

    def _look_for_giveaways(
        self, bins: dict[Hashable, Bins], alone: dict[Hashable, float], target: Target
    ) -> None:
        endings = None
        if self._sample.entity_count >= _MANY_ENTITIES:
            endings = Endings(target, self._label, self._options.seed)
        for name in self._undecided(bins):
            finding = endings.told_by(name, bins[name]) if endings else None
            if not finding and (pure := purest_set(bins[name], target)):
                claim = (
                    f"gives '{self._label}' away: where it {pure.where}, {pure.share:.0%} of "
                    f"{pure.rows:,} rows have the rare outcome, against "
                    f"{target.is_rare.mean():.1%} of all rows."
                )
                finding = suspect("post-outcome", name, claim, rows=pure.rows, auc=alone[name])
            self._accuse([finding], [name])

    def _summarise(
        self, bins: dict[Hashable, Bins], alone: dict[Hashable, float], target: Target
    ) -> None:
        best = sorted(self._undecided(bins), key=lambda name: -alone[name])[:RIVALS]
        joint = round(joint_auc([bins[name] for name in best], target), 3)
        scores = {str(name): round(score, 3) for name, score in alone.items()}
        suspects = [str(name) for name in bins if name in self._suspected]
        self.report.figures.append(FeatureScores("AUC", scores, joint, suspects))
        self.report.checked.append(
            f"Scored {counted(len(bins), 'feature')} against '{self._label}' on "
            f"{counted(len(self._rows), 'row')}. "
            f"The unsuspected ones together reach an AUC of {joint:.2f}."
        )
