"""The Walkthrough's two charts: observed against predicted, and the residuals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gbviz.engine.arrays import Floats, Ints, Mask
from gbviz.formatting import capital, number
from gbviz.render.figure import (
    Figure,
    Json,
    Key,
    axis,
    bars,
    frame,
    line,
    opacities,
    points,
    ring,
    spots_of,
    values,
)
from gbviz.render.palette import FAINT, INK, LINE, PAPER, look
from gbviz.render.staircase_charts import stems

FEW_ROWS = 40  # up to here each row has its own mark; beyond, the charts show distributions
_CURVE_POINTS = 60
_BINS = 20
_HOLLOW = {"color": PAPER, "line": {"color": LINE, "width": 1.5}}


class Plotted(NamedTuple):
    """What stays the same through a lesson."""

    rows: Ints
    observed: Floats
    looks: Ints  # each row's class, for its shape and colour
    legend: Sequence[Key]
    quantity: str
    limits: tuple[float, float]
    residual_limit: float
    threshold: float | None
    digits: int = 3
    error_name: str = "residual"  # what observed − predicted is called


class Guess(NamedTuple):
    """The model's state at one moment."""

    name: str
    predictions: Floats
    residuals: Floats


def predictions_chart(
    plot: Plotted, now: Guess, before: Guess | None, focus: Mask | None, shown: Ints
) -> Figure:
    if len(plot.rows) > FEW_ROWS:
        return _sorted_predictions(plot, now, shown)
    rows, opacity = plot.rows.tolist(), opacities(len(plot.rows), focus)
    looks = [look(index) for index in plot.looks]
    observed = values(plot.observed)
    predicted = values(now.predictions)
    earlier = values(before.predictions) if before else predicted
    size = 17 if len(rows) <= 16 else 9
    hover = [
        f"Row {row}: predicted {number(p, plot.digits)}"
        for row, p in zip(rows, predicted, strict=True)
    ]
    trail = {"symbol": "line-ew", "size": size, "line": {"color": LINE, "width": 2}}
    guess = {"symbol": "diamond", "size": size - 3, "color": INK, "opacity": opacity}
    truth = {
        "symbol": [each.symbol for each in looks],
        "color": [each.colour for each in looks],
        "size": size,
        "opacity": opacity,
        "line": {"width": 0},
    }
    data = [
        stems(plot.rows * 1.0, np.array(earlier), now.predictions, FAINT, size - 3),
        stems(plot.rows * 1.0, plot.observed, now.predictions),
        points(rows, earlier, trail | {"opacity": int(before is not None)}),
        points(rows, observed, truth, customdata=rows, hovertext=hover, name="Observed"),
        points(rows, predicted, guess, customdata=rows, hovertext=hover, name="Predicted"),
        ring(),
    ]
    legend = [
        *plot.legend,
        Key("◆", "predicted", "ink"),
        *([Key("—", "before")] if before else []),
    ]
    layout = frame(_row_axis(plot), prediction_axis(plot))
    spots = {row: (row, y) for row, y in zip(rows, predicted, strict=True)}
    return Figure("Observed and predicted", _describe(plot, now), data, layout, legend, spots)


def residuals_chart(
    plot: Plotted, now: Guess, before: Guess | None, focus: Mask | None, shown: Ints
) -> Figure:
    if len(plot.rows) > FEW_ROWS:
        return _residual_histogram(plot, now, before, shown)
    rows, opacity = plot.rows.tolist(), opacities(len(plot.rows), focus)

    def series(guess: Guess | None, marker: Json, offset: float) -> Json:
        heights = values(guess.residuals) if guess else [0.0] * len(rows)
        hover = [
            f"Row {row}: {number(height, plot.digits)} {guess.name}" if guess else f"Row {row}"
            for row, height in zip(rows, heights, strict=True)
        ]
        style = {**marker, "opacity": opacity if guess else 0}
        return bars(
            rows,
            heights,
            style,
            offset=offset,
            width=0.36,
            customdata=rows,
            hovertext=hover,
            name=_name(guess),
        )

    data = [
        series(before, _HOLLOW, -0.56),
        series(now, {"color": [look(index).colour for index in plot.looks]}, -0.18),
        ring(),
    ]
    limit = plot.residual_limit
    layout = frame(
        _row_axis(plot), axis(capital(plot.error_name), -limit, limit, zeroline=True, nticks=5)
    )
    spots = {row: (row, y) for row, y in zip(rows, data[1]["y"], strict=True)}
    title, legend = f"{capital(plot.error_name)}s", _rounds_legend(now, before)
    return Figure(title, _describe(plot, now), data, layout, legend, spots)


def _sorted_predictions(plot: Plotted, now: Guess, shown: Ints) -> Figure:
    """Rows in order of their value, so that the residuals become an area between two curves."""
    order = np.lexsort((now.predictions, plot.observed, plot.looks))
    place = np.empty_like(order)
    place[order] = np.arange(1, len(order) + 1)
    predicted = now.predictions
    data = []
    for index in np.flatnonzero(np.bincount(plot.looks)).tolist():
        members = order[plot.looks[order] == index]
        picks = np.unique(np.linspace(0, len(members) - 1, _CURVE_POINTS).astype(int))
        some, colour = members[picks], look(index).colour
        x, rows = place[some].tolist(), plot.rows[some].tolist()
        hover = [
            f"Row {r}: {number(p, plot.digits)}" for r, p in zip(rows, predicted[some], strict=True)
        ]
        data += [
            line(x, values(plot.observed[some]), colour, 4, name="Observed"),
            line(x, values(predicted[some]), INK, 2, fill="tonexty", name="Predicted")
            | {
                "fillcolor": colour + "40",
                "customdata": rows,
                "hovertext": hover,
                "hoverinfo": "text",
            },
        ]
    legend = [*plot.legend, Key("—", "predicted", "ink"), Key("▒", f"{plot.error_name}s")]
    layout = frame(axis("Rows, sorted", 0, len(order) + 1), prediction_axis(plot))
    spots = spots_of(plot.rows[shown], place[shown], predicted[shown])
    return Figure(
        "Observed and predicted", _describe(plot, now), [*data, ring()], layout, legend, spots
    )


def _residual_histogram(plot: Plotted, now: Guess, before: Guess | None, shown: Ints) -> Figure:
    limit = plot.residual_limit
    edges = np.linspace(-limit, limit, _BINS + 2)
    centres, width = values((edges[1:] + edges[:-1]) / 2), float(edges[1] - edges[0])

    def series(guess: Guess | None, marker: Json, offset: float) -> Json:
        residuals = guess.residuals.clip(-limit, limit) if guess else np.array([])
        counts = np.histogram(residuals, _BINS + 1, (-limit, limit))[0].tolist()
        hover = [f"{amount:,} rows {guess.name if guess else ''}" for amount in counts]
        return bars(
            centres,
            counts,
            marker,
            offset=offset * width,
            width=0.42 * width,
            hovertext=hover,
            name=_name(guess),
        )

    data = [
        series(before, _HOLLOW, -0.44),
        series(now, {"color": INK}, 0.02),
        ring(),
    ]
    top, tallest = len(plot.rows), max(1, *data[0]["y"], *data[1]["y"])
    while top / 2 >= tallest:  # halving, so that the axis seldom changes
        top = top // 2
    layout = frame(axis(capital(plot.error_name), -limit, limit), axis("Rows", 0, top, nticks=5))
    spots = {int(plot.rows[i]): (float(now.residuals[i]), 0.0) for i in shown}
    title, legend = f"{capital(plot.error_name)}s", _rounds_legend(now, before)
    return Figure(title, _describe(plot, now), data, layout, legend, spots)


def _name(guess: Guess | None) -> str:
    return capital(guess.name) if guess else ""


def _row_axis(plot: Plotted) -> Json:
    first, last = int(plot.rows[0]), int(plot.rows[-1])
    ticks = {"dtick": 1} if last - first < 16 else {}
    return axis("Row", first - 0.7, last + 0.5, **ticks)


def prediction_axis(plot: Plotted) -> Json:
    if plot.threshold is None:
        return axis(plot.quantity, *plot.limits, nticks=5)
    ticks = sorted({0, plot.threshold, 1})
    return axis(plot.quantity, *plot.limits, tickvals=ticks, showgrid=True, griddash="dash")


def _rounds_legend(now: Guess, before: Guess | None) -> list[Key]:
    earlier = [Key("□", before.name)] if before else []
    return [*earlier, Key("■", now.name, "ink")]


def _describe(plot: Plotted, now: Guess) -> str:
    facts = now.predictions.min(), now.predictions.max(), np.abs(now.residuals).mean()
    low, high, size = (number(each, plot.digits) for each in facts)
    return (
        f"Predictions {now.name} run from {low} to {high}, "
        f"and the mean size of the {plot.error_name}s is {size}."
    )
