"""Charts that sum up a model."""

from collections.abc import Callable, Sequence

import numpy as np

from gbviz.engine.arrays import Floats, Ints
from gbviz.engine.measures.quality import Roc
from gbviz.formatting import number, percent
from gbviz.render.figure import (
    EVERY_LABEL,
    Figure,
    Json,
    Key,
    axis,
    bars,
    frame,
    line,
    points,
    safe,
    values,
)
from gbviz.render.fit_charts import Plotted, prediction_axis
from gbviz.render.map_charts import Side
from gbviz.render.palette import CLASS_COLOURS, FAINT, INK, LINE, LIT_EDGE, look

_MOST_POINTS, _MOST_BARS = 300, 16


def roc_chart(curve: Roc, spot: tuple[float, float]) -> Figure:
    size = len(curve.true_rate)
    some = np.unique(np.linspace(0, size - 1, min(size, _MOST_POINTS)).round().astype(int))
    x, y = values(curve.false_rate[some]), values(curve.true_rate[some])
    data = [
        line(x, y, INK, 2.5, fill="tozeroy", fillcolor=FAINT, name="Curve"),
        line([0, 1], [0, 1], LINE, 1.5, dash="dash"),
        points(
            [spot[0]],
            [spot[1]],
            {"symbol": "diamond", "size": 18, "color": LIT_EDGE},
            name="This threshold",
        ),
    ]
    layout = frame(
        axis("False positive rate", -0.02, 1.02), axis("True positive rate", -0.02, 1.03)
    )
    legend = [Key("◆", "this threshold", "lit-edge"), Key("╌", "guessing")]
    return Figure("ROC curve", f"Its area is {number(curve.area)}.", data, layout, legend)


def class_bars(
    title: str,
    labels: Sequence[str],
    heights: Floats,
    show: Callable[[float], str],
    y: Json,
    **more: object,
) -> Figure:
    places, names = list(range(len(labels))), list(map(safe, labels))
    hover = [f"{label}: {show(height)}" for label, height in zip(labels, heights, strict=True)]
    colours = {"color": [look(k).colour for k in places]}
    trace = bars(
        places, values(heights), colours, hovertext=list(map(safe, hover)), name=safe(title), **more
    )
    x = axis("", -0.6, len(labels) - 0.4, tickvals=places, ticktext=names, **EVERY_LABEL)
    return Figure(title, "; ".join(hover), [trace], frame(x, y))


def recall_chart(labels: Sequence[str], found: Floats) -> Figure:
    y = axis("", 0, 1.02, tickformat=".0%", showgrid=True)
    return class_bars("Share of each class that is found", labels, found, percent, y, width=0.6)


def agreement_chart(
    y: Floats, predicted: Floats, rows: Ints, limits: tuple[float, float]
) -> Figure:
    some = slice(None, None, len(y) // _MOST_POINTS + 1)
    limits = min(limits[0], float(y.min())), max(limits[1], float(y.max()))
    hover = [f"Row {row}" for row in rows[some]]
    marks = points(
        values(y[some]),
        values(predicted[some]),
        {"color": look(1).colour, "size": 9},
        hovertext=hover,
        name="Point",
    )
    layout = frame(axis("Observed", *limits), axis("Predicted", *limits))
    data = [line(limits, limits, LINE, 1.5, dash="dash"), marks]
    gaps = np.abs(y - predicted)
    alt = f"Predictions are off by {number(gaps.mean())} on average, and {number(gaps.max())} at most."
    return Figure("Predicted against observed", alt, data, layout)


def importance_chart(names: Sequence[str], shares: Floats, order: Ints) -> Figure:
    """`order` stays the same from tree to tree, so that the bars do not swap places."""
    top = order[:_MOST_BARS]
    labels = [f"{names[i]}: {percent(shares[i])}" for i in top]
    trace = bars(values(shares[top]), list(range(len(top))), {"color": INK}, orientation="h")
    trace |= {
        "hovertext": list(map(safe, labels)),
        "hoverinfo": "text",
        "width": 0.6,
        "name": "Importance",
    }
    ticks = {"tickvals": list(range(len(top))), "ticktext": [safe(names[i]) for i in top]}
    y = axis("", max(len(top), 5) - 0.5, -0.5, automargin=True, **ticks)
    layout = frame(axis("Share of the gain", 0, 1.02, tickformat=".0%", showgrid=True), y)
    legend = [Key("", f"the top {len(top)} of {len(names)}")] if len(names) > len(top) else []
    return Figure("Feature importance", "; ".join(labels), [trace], layout, legend)


def dependence_chart(side: Side, curves: Floats, plot: Plotted, classes: Sequence[str]) -> Figure:
    """`curves` is (values, outputs). With many `classes`, each has its own."""
    is_category = bool(side.feature and side.feature.is_category)
    data, x = [], values(side.centres)
    for k, curve in enumerate(curves.T):
        colour = look(k).colour if classes else INK
        marker = {"symbol": look(k).symbol if classes else "diamond", "color": colour, "size": 14}
        trace = (
            points(x, values(curve), marker) if is_category else line(x, values(curve), colour, 3)
        )
        data.append(trace | {"name": safe(classes[k]) if classes else "Mean prediction"})
    legend = [
        Key(look(k).glyph if is_category else "━", name, look(k).css)
        for k, name in enumerate(classes[:CLASS_COLOURS])
    ]
    y = prediction_axis(plot._replace(quantity="Probability") if classes else plot)
    alt = f"The mean prediction runs from {number(curves.min())} to {number(curves.max())}."
    return Figure("Partial dependence", alt, data, frame(side.axis(), y), legend)
