"""Charts that sum up a model."""

from collections.abc import Sequence

import numpy as np

from gbviz.charts.figure import Figure, Key, axis, bars, frame, line, points, safe, values
from gbviz.charts.palette import FAINT, INK, LINE, LIT_EDGE
from gbviz.engine.arrays import Floats, Ints
from gbviz.engine.measures import Roc
from gbviz.formatting import number, percent

_MOST_POINTS, _MOST_BARS = 300, 16


def roc_chart(curve: Roc, spot: tuple[float, float]) -> Figure:
    size = len(curve.true_rate)
    some = np.unique(np.linspace(0, size - 1, min(size, _MOST_POINTS)).round().astype(int))
    x, y = values(curve.false_rate[some]), values(curve.true_rate[some])
    data = [
        line(x, y, INK, 2.5, fill="tozeroy", fillcolor=FAINT),
        line([0, 1], [0, 1], LINE, 1.5, dash="dash"),
        points([spot[0]], [spot[1]], {"symbol": "diamond", "size": 18, "color": LIT_EDGE}),
    ]
    layout = frame(
        axis("False positive rate", -0.02, 1.02), axis("True positive rate", -0.02, 1.03)
    )
    legend = [Key("◆", "this threshold", "lit-edge"), Key("╌", "guessing")]
    return Figure("ROC curve", f"Its area is {number(curve.area)}.", data, layout, legend)


def importance_chart(names: Sequence[str], shares: Floats, order: Ints) -> Figure:
    """`order` stays the same from tree to tree, so that the bars do not swap places."""
    top = order[:_MOST_BARS]
    labels = [f"{names[i]}: {percent(shares[i])}" for i in top]
    trace = bars(values(shares[top]), list(range(len(top))), {"color": INK}, orientation="h")
    trace |= {"hovertext": list(map(safe, labels)), "hoverinfo": "text", "width": 0.6}
    ticks = {"tickvals": list(range(len(top))), "ticktext": [safe(names[i][:30]) for i in top]}
    y = axis("", max(len(top), 5) - 0.5, -0.5, automargin=True, **ticks)
    layout = frame(axis("Share of the gain", 0, 1.02, tickformat=".0%", showgrid=True), y)
    legend = [Key("", f"the top {len(top)} of {len(names)}")] * (len(names) > len(top))
    return Figure("Feature importance", "; ".join(labels), [trace], layout, legend)
