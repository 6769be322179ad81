"""Fits and scores the user's model, and the models that it is compared with."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone, is_classifier
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import get_scorer_names
from sklearn.model_selection import ParameterGrid, ParameterSampler, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from leaklint.errors import InputError, did_you_mean
from leaklint.validation.splitters import Split
from leaklint.validation.study import Study

_MOST_SETTINGS = 12
_BALANCED = 0.3
_MOST_LEVELS = 50
# Parameters that set how few rows a prediction rests on, and so how well a model memorises.
_MEMORY_PARAMETERS = ("min_samples_leaf", "min_child_samples", "min_child_weight", "n_neighbors")
_MEMORY_LADDER = (1, 50, 500)


@dataclass(frozen=True)
class Score:
    """The mean over folds, and how far apart the folds were."""

    mean: float
    deviation: float
    folds: int


class Scorer:
    def __init__(self, study: Study, model: Any, search_scoring: object) -> None:
        if not study.features:
            raise InputError("The table has no numeric column for the model. Give `--feature COL`.")
        if study.label in study.features:
            raise InputError(f"'{study.label}' is the label, so it cannot be a feature.")
        self._study = study
        self._features = study.table.loc[study.used, study.features].rename(columns=str)
        self._label = pd.Series(study.values(study.label)).to_numpy()
        self._classifies = is_classifier(model)
        searched_by = search_scoring if isinstance(search_scoring, str) else None
        self.name = study.options.scoring or searched_by or self._default_scoring()
        if self.name not in get_scorer_names():
            hint = did_you_mean(self.name, get_scorer_names())
            raise InputError(f"scikit-learn has no scorer '{self.name}'.{hint}")

    def score(self, model: Any, folds: Sequence[Split], *, permuted: bool = False) -> Score:
        features, seed = self._features, self._study.options.seed
        if permuted:
            features = features.iloc[np.random.default_rng(seed).permutation(len(features))]
        with self._study.running("The model failed"), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            model = clone(model)
            unseeded = [
                name
                for name, value in model.get_params().items()
                if name.endswith("random_state") and value is None
            ]
            model.set_params(**dict.fromkeys(unseeded, seed % 2**32))
            scores = cross_val_score(
                model, features, self._label, cv=folds, scoring=self.name, error_score="raise"
            )
            scores = scores[np.isfinite(scores)]
            return Score(float(scores.mean()), float(scores.std(ddof=1)), len(scores))

    def linear_score(self, folds: Sequence[Split]) -> Score | None:
        """None where a linear model cannot take the data that the user's model takes."""
        numbers = make_pipeline(SimpleImputer(), StandardScaler())
        levels = OneHotEncoder(handle_unknown="ignore", max_categories=_MOST_LEVELS)
        inputs = make_column_transformer(
            (numbers, make_column_selector(dtype_include=["number", "bool"])), remainder=levels
        )
        linear = LogisticRegression(max_iter=500) if self._classifies else Ridge()
        try:
            return self.score(make_pipeline(inputs, linear), folds)
        except InputError:
            return None

    def _default_scoring(self) -> str:
        if not self._classifies:
            return "r2"
        shares = pd.Series(self._label).value_counts(normalize=True)
        return "roc_auc" if len(shares) == 2 and shares.min() < _BALANCED else "accuracy"


def searched_settings(search: Any, seed: int) -> list[dict[str, Any]]:
    """What a scikit-learn search would try, or an even sample of it. Nothing for a plain model."""
    if hasattr(search, "param_grid"):
        grid = ParameterGrid(search.param_grid)
        picks = np.linspace(0, len(grid) - 1, min(len(grid), _MOST_SETTINGS)).round()
        return [grid[int(pick)] for pick in picks]
    if hasattr(search, "param_distributions"):
        count = min(getattr(search, "n_iter", _MOST_SETTINGS), _MOST_SETTINGS)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # that there are fewer settings than were asked for
            sampler = ParameterSampler(search.param_distributions, count, random_state=seed % 2**32)
            return list(sampler)
    return []


def memory_settings(model: Any, fewest_rows: int) -> list[dict[str, Any]]:
    """Other values for the parameter that lets this kind of model memorise, if it has one."""
    parameters = model.get_params()
    for wanted in _MEMORY_PARAMETERS:
        for name, own in parameters.items():
            if name.rpartition("__")[2] == wanted:
                return [{name: size} for size in _MEMORY_LADDER if own != size < fewest_rows]
    return []


def with_settings(model: Any, settings: dict[str, Any]) -> Any:
    return clone(model).set_params(**settings)
