"""The charts that many of the course's screens share."""

from collections.abc import Sequence

import numpy as np

from gbviz.engine.arrays import Floats
from gbviz.engine.dataset import Dataset
from gbviz.lesson.learn.tables import HOURS
from gbviz.lesson.shared.staircase import Staircase
from gbviz.render import staircase_charts as charts
from gbviz.render.figure import Figure, Json, Key, axis, frame, in_proportion, line, points, values
from gbviz.render.palette import FOLLOW, LINE, LIT_EDGE, look
from gbviz.render.staircase_charts import Stairs

DAY = np.array([HOURS[0] - 0.5, HOURS[-1] + 0.5])
MINUTES = np.linspace(DAY[0], DAY[1], 281)  # edges for any staircase, three minutes apart
MIDDLES = (MINUTES[None, 1:] + MINUTES[None, :-1]) / 2
HOUR_AXIS = axis("Hour of the day", *DAY)
PEOPLE = axis("People in the park", -4, 104, nticks=6)
RESIDUAL = axis("Residual", -50, 50, zeroline=True, nticks=6)
# Room for both, so that the points are seen to drop and become residuals, and to rise again.
PEOPLE_AND_RESIDUALS = axis("People", -50, 92, zeroline=True, nticks=8)
_PEOPLE_AN_HOUR = 17  # a gap of this many is drawn as long as an hour is wide

COUNTED = Key.of_class(1, "counted")
RESIDUALS = Key.of_class(1, "residual")
GAPS = Key("│", "residual")
CORRECTION = charts.CORRECTION._replace(label="the tree's correction")


def chart(
    title: str,
    alt: str,
    layers: Sequence[Json],
    legend: Sequence[Key] = (),
    y: Json = PEOPLE,
    x: Json = HOUR_AXIS,
    dragged: str = "",
) -> Figure:
    return Figure(title, alt, list(layers), frame(x, y, hovermode=False), legend, dragged=dragged)


def dots(data: Dataset, y: Floats | None = None, is_held_out: bool = False) -> Json:
    """At the observed values, unless given others."""
    heights = data.y[:, 0] if y is None else y
    drawn = charts.dots(data.x[0], heights, data.row_numbers, data.observed_classes)
    drawn["name"] = "Observed" if y is None else "Residual"
    if is_held_out:
        drawn["marker"]["color"] = LIT_EDGE
    return charts.hollow(drawn) if is_held_out else drawn


def across_the_day(steps: Stairs) -> Stairs:
    return Stairs(np.r_[DAY[0], steps.edges[1:-1], DAY[1]], steps.heights)


def faint_stairs(every: Sequence[Floats]) -> Json:
    """Many as one trace. Each has a height between each two `MINUTES`."""
    x: list[float | None] = []
    y: list[float | None] = []
    for heights in every:
        starts = np.flatnonzero(np.diff(heights, prepend=np.nan))
        across, up = Stairs(MINUTES[[*starts, -1]], heights[starts]).corners
        x += [*values(across), None]
        y += [*values(up), None]
    return line(x, y, LINE, 1, opacity=0.6)


def flat(height: float) -> Stairs:
    return Stairs(DAY, np.array([height]))


def handle(x: float, y: float) -> Json:
    """Shows what can be dragged."""
    marker = {"symbol": "circle-open", "size": 28, "color": FOLLOW, "line": {"width": 4}}
    return points([float(x)], [float(y)], marker)


def upright(x: float, y: Json) -> list[Json]:
    """A line that can be dragged sideways."""
    low, high = y["range"]
    return [
        line([x, x], [low, high], FOLLOW, 2.5, dash="dash"),
        handle(x, high - 0.07 * (high - low)),
    ]


def fit_layers(model: Staircase, trees: int, has_before: bool = False) -> list[Json]:
    """The rows, the model after some trees, and the gaps between them."""
    data, predicted = model.run.data, model.run.after(trees).predictions[:, 0]
    before = across_the_day(model.after(max(0, trees - 1)))
    return [
        charts.stems(data.x[0], data.y[:, 0], predicted),
        charts.earlier_stairs(before, is_shown=has_before and trees > 0),
        charts.stairs(across_the_day(model.after(trees))),
        dots(data),
    ]


def residual_layers(model: Staircase, trees: int, steps: Stairs | None) -> list[Json]:
    """What is left after some trees, and the gaps from that to the next one's `steps`."""
    data, residuals = model.run.data, model.run.after(trees).residuals[:, 0]
    drawn = across_the_day(steps or flat(0))
    fitted = drawn.heights[np.searchsorted(drawn.edges[1:-1], data.x[0])]
    return [
        charts.stems(data.x[0], residuals, fitted),
        charts.correction(drawn, is_shown=steps is not None),
        dots(data, residuals),
    ]


def squares(x: Floats, starts: Floats, ends: Floats) -> Json:
    """One on each gap, towards midday. They are square on axes from `with_true_squares`."""
    far = x + np.abs(ends - starts) / _PEOPLE_AN_HOUR * np.where(x < DAY.mean(), 1, -1)
    across = np.array([x, x, far, far, x]).T
    up = np.array([starts, ends, ends, starts, starts]).T
    xs, ys = ([at for square in each for at in (*values(square), None)] for each in (across, up))
    colour = look(1).colour
    return line(xs, ys, colour, 1, fill="toself", fillcolor=colour + "26")


def with_true_squares(y: Json) -> Json:
    return y | in_proportion(1 / _PEOPLE_AN_HOUR)
