"""A picture for each kind of figure, with the words that say how to read it."""

import math
from functools import singledispatch
from typing import NamedTuple

import numpy as np
from markupsafe import Markup
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter, StrMethodFormatter

from leaklint.figures import (
    FeatureScores,
    FoldTimeline,
    GapMap,
    LabelAgreement,
    MovedRows,
    counted,
    percent,
)
from leaklint.report.html.canvas import (
    AMBER,
    BLUE,
    GREY,
    INK,
    PALE,
    RED,
    as_svg,
    canvas,
    legend_above,
    positions,
    short_name,
    time_axis,
)

_MOST_BARS = 20
_ROUND_STEPS = (1, 2, 5, 10)


class Picture(NamedTuple):
    title: str
    svg: Markup
    caption: str


@singledispatch
def draw(figure: object) -> Picture:
    raise TypeError(f"There is no picture for {type(figure).__name__}.")


@draw.register
def _moved_rows(figure: MovedRows) -> Picture:
    cutoff, end = positions([figure.cutoff, figure.end])
    times = positions(figure.times)
    # Each bar ends at its time. A thin one keeps its outline, so that one moved period shows.
    width = np.median(np.diff(times)) if len(times) > 1 else (end - cutoff) / 50 or 1
    edges = np.r_[times[:1] - width, times]
    end = min(end, 2 * cutoff - edges[0])  # the future must not crowd out a short past
    moved = np.array(figure.moved) > 0
    with canvas(2.1) as axes:
        past = axes.stairs(figure.rows, edges, fill=True, color=GREY, label="past rows")
        leaked = axes.bar(
            times[moved],
            np.array(figure.moved)[moved],
            -np.diff(edges)[moved],
            align="edge",
            color=RED,
            edgecolor=RED,
            linewidth=1,
            label="past rows that moved",
        )
        future = axes.axvspan(
            cutoff, end, color=PALE, linewidth=0, zorder=0, label="the changed future"
        )
        line = axes.axvline(cutoff, color=INK, linewidth=0.8, linestyle="--", label="cutoff")
        axes.set_xlim(edges[0] - (end - edges[0]) / 200, max(end, cutoff + width))
        axes.set_ylabel("rows")
        axes.yaxis.set_major_locator(MaxNLocator(4, integer=True, steps=_ROUND_STEPS))
        axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        time_axis(axes, figure.cutoff)
        legend_above(axes, handles=[past, leaked, line, future])
        caption = (
            f"Only data after the cutoff was changed, yet {sum(figure.moved):,} of the "
            f"{counted(sum(figure.rows), 'row')} before it got another value."
        )
        return Picture(f"Which past rows of {figure.feature} moved", as_svg(axes), caption)


@draw.register
def _fold_timeline(figure: FoldTimeline) -> Picture:
    folds = figure.folds
    kinds = {"training rows": BLUE, "test rows": AMBER, "label windows": GREY, "overlap": RED}
    with canvas(0.8 + 0.48 * len(folds)) as axes:
        for row, fold in enumerate(folds):
            for spans, colour, top, height in (
                (fold.train, BLUE, -0.38, 0.26),
                (fold.test, AMBER, -0.12, 0.26),
                (fold.label_windows, GREY, 0.18, 0.14),
                (fold.overlap, RED, 0.18, 0.14),
            ):
                bars = [(start, end - start) for start, end in map(positions, spans)]
                outline = 0.8 if colour == RED else 0
                axes.broken_barh(bars, (row + top, height), color=colour, linewidth=outline)
            axes.text(
                1.01,
                row,
                f"{percent(fold.overlap_share)} overlap",
                color=RED if fold.overlap_share else INK,
                transform=axes.get_yaxis_transform(),
                va="center",
            )
        axes.set_yticks(range(len(folds)), [f"fold {fold.number}" for fold in folds])
        axes.set_ylim(len(folds) - 0.5, -0.55)
        axes.margins(x=0.005)
        axes.tick_params(left=False)
        axes.spines["left"].set_visible(False)
        time_axis(axes, folds[0].test[0][0])
        legend_above(axes, handles=[Patch(color=c, label=name) for name, c in kinds.items()])
        caption = (
            "A label is settled by what happens during its window. Red marks the time that "
            "settles both training and test labels. The shares are of the fold's test rows."
        )
        return Picture("Folds and label windows", as_svg(axes), caption)


@draw.register
def _label_agreement(figure: LabelAgreement) -> Picture:
    lags = np.arange(1, len(figure.by_lag) + 1)
    with canvas(2.4) as axes:
        marker = "o" if len(lags) <= 40 else None
        axes.plot(lags, figure.by_lag, color=BLUE, marker=marker, label=figure.measure)
        axes.axhline(figure.chance, color=GREY, zorder=0, label="chance")
        if figure.horizon:
            implied = f"implied window: {round(figure.horizon, 1):g}"
            axes.axvline(figure.horizon, color=INK, linewidth=0.8, linestyle="--", label=implied)
        axes.set_xlabel("periods apart")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=_ROUND_STEPS))
        if figure.measure == "agreement":
            axes.yaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{share * 100:g}%"))
        legend_above(axes)
        caption = (
            "Labels whose windows overlap are alike. Rows of one entity are independent only from "
            "where the curve meets chance, so training and test rows must be that far apart."
        )
        return Picture(f"How long {figure.label} stays alike", as_svg(axes), caption)


@draw.register
def _feature_scores(figure: FeatureScores) -> Picture:
    scores = {name: score for name, score in figure.alone.items() if math.isfinite(score)}
    suspects = set(figure.suspects)
    ranked = sorted(scores, key=lambda name: -scores[name])
    # Suspects come first for a place, but leave a few for the best of the rest.
    chosen = [name for name in ranked if name in suspects][: _MOST_BARS - 5]
    chosen += [name for name in ranked if name not in suspects][: _MOST_BARS - len(chosen)]
    names = sorted(chosen, key=lambda name: -scores[name])
    values = [scores[name] for name in names]
    floor = 0.5 if "AUC" in figure.measure.split() else 0.0
    with canvas(0.9 + 0.22 * len(names)) as axes:
        colours = [RED if name in suspects else GREY for name in names]
        bars = axes.barh(range(len(names)), np.subtract(values, floor), left=floor, color=colours)
        white = {"color": "white", "linewidth": 0, "pad": 1}
        axes.bar_label(bars, [f"{value:.2f}" for value in values], padding=4, bbox=white)
        together = f"all unsuspected features together: {figure.joint:.2f}"
        handles = [Patch(color=RED, label="suspect")] if suspects else []
        handles += [Patch(color=GREY, label="not suspect")]
        line = axes.axvline(figure.joint, color=BLUE, linestyle="--", label=together)
        axes.set_yticks(range(len(names)), [short_name(name) for name in names])
        axes.set_ylim(len(names) - 0.4, -0.6)
        axes.margins(x=0.08)
        axes.tick_params(left=False)
        axes.set_xlabel(f"{figure.measure} of the feature alone")
        legend_above(axes, handles=[*handles, line] if math.isfinite(figure.joint) else handles)
        caption = "A feature that alone beats all the honest ones together may hold the answer."
        if len(names) < len(figure.alone):
            caption += f" The {len(names)} that matter most of {len(figure.alone):,} are shown."
        return Picture("Each feature alone, against the rest together", as_svg(axes), caption)


@draw.register
def _gap_map(figure: GapMap) -> Picture:
    missing, times = np.array(figure.missing, float), positions(figure.times)
    width = (times[-1] - times[0]) / (len(times) - 1) if len(times) > 1 else 1
    # The scale starts well above white, so that a single missing period can be seen.
    shades = LinearSegmentedColormap.from_list("gaps", ["#f2b3b1", RED, "#5e0f0d"])
    with canvas(min(1.2 + 0.1 * len(missing), 3.2)) as axes:
        axes.set_facecolor(PALE)
        image = axes.imshow(
            np.ma.masked_equal(missing, 0),
            cmap=shades,
            vmin=0,
            vmax=missing.max() or 1,
            aspect="auto",
            interpolation="none",
            extent=(times[0], times[-1] + width, len(missing) * figure.entities_per_band, 0),
        )
        axes.figure.colorbar(image, format=PercentFormatter(1), label="missing", pad=0.015)
        axes.set_ylabel("entities")
        axes.yaxis.set_major_locator(MaxNLocator(4, integer=True, steps=_ROUND_STEPS))
        time_axis(axes, figure.times[0])
        caption = (
            "Red marks periods missing inside an entity's history. Across such a gap, a lag or "
            "window that counts rows spans more time than it should."
        )
        return Picture("Gaps in the calendar", as_svg(axes), caption)
