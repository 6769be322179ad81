"""Options of `leaklint splits`."""

from dataclasses import dataclass
from typing import Any

from leaklint.options.declare import COLUMN, anything, number, option, several, text
from leaklint.options.panel import PanelOptions


@dataclass(frozen=True, kw_only=True)
class SplitsOptions(PanelOptions):
    cv: Any = option(anything("FILE:NAME"), "The splitter, or its index pairs.", is_path=True)
    fold: str | None = option(COLUMN, "The column that gives each row's test fold.")
    groups: Any = option(anything("COL"), "The groups to pass to the splitter.")
    model: Any = option(anything("FILE:NAME"), "A model to score under the folds.", is_path=True)
    feature: tuple[str, ...] = option(
        several(COLUMN), "The model's inputs. By default, the other numeric columns.", ()
    )
    scoring: str | None = option(text("NAME"), "A scikit-learn scorer, such as `roc_auc`.")
    ceiling: float | None = option(number(0, whole=False), "The best score that could be honest.")

    @property
    def states_window(self) -> bool:
        return self.horizon is not None or self.label_end is not None
