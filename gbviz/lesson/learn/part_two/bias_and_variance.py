"""Chapter 10: two ways to be wrong, seen by fitting to sample after sample."""

from functools import cache

import numpy as np

from gbviz.engine.arrays import Floats
from gbviz.formatting import count, number
from gbviz.lesson.learn import pictures
from gbviz.lesson.learn.course import DIALS, Course
from gbviz.lesson.learn.part_two.tables import tree_of
from gbviz.lesson.learn.pictures import MIDDLES, MINUTES, chart
from gbviz.lesson.learn.tables import COUNTS, HOURS, visits
from gbviz.lesson.shared.scene import Note, Scene
from gbviz.render import staircase_charts as charts
from gbviz.render.figure import Figure, Key, axis, line, values
from gbviz.render.palette import INK, LIT_EDGE, look
from gbviz.render.staircase_charts import Stairs

_SAMPLES, _DRAWN = 30, int(DIALS["samples"].high)
_SIZES = range(int(DIALS["tree size"].low), int(DIALS["tree size"].high) + 1)
_TRUTH = np.interp(MIDDLES[0], HOURS, COUNTS)


def redraw(course: Course) -> Scene:
    leaves, samples = int(course["tree size"]), int(course["samples"])
    return Scene(
        "Other days give another tree",
        "Count the park again and again, and grow one tree each time. Small trees agree, but all "
        "miss the hill: that is bias. Large trees follow the hill, but disagree with each other: "
        "that is variance. Try both.",
        figures=[_fits_chart(leaves, samples)],
        controls=course.one_more("samples", "Count on other days") + course.slider("tree size"),
    )


def trade_off(course: Course) -> Scene:
    leaves, sizes = int(course["tree size"]), list(_SIZES)
    bias, variance = np.array([squared_bias_and_variance(size) for size in sizes]).T
    total, here = bias + variance, sizes.index(leaves)
    best, y = sizes[total.argmin()], axis("Squared error", 0, 1.1 * total.max())
    layers = [
        line(sizes, values(bias), LIT_EDGE, 3, dash="dash", name="Bias, squared"),
        line(sizes, values(variance), look(3).colour, 3, dash="dot", name="Variance"),
        line(sizes, values(total), INK, 3, name="Sum"),
        *pictures.upright(leaves, y),
    ]
    keys = [Key("╌", "bias²", "lit-edge"), Key("┅", "variance", "class-3"), Key("━", "sum", "ink")]
    alt = f"Bias falls, and variance ends higher than it began. Their sum is lowest with {best} leaves."
    x = axis("Leaves", sizes[0] - 0.5, sizes[-1] + 0.5)
    curves = chart(f"Over {_SAMPLES} samples", alt, layers, keys, y, x, dragged="tree size")
    parts = f"Bias² is {number(bias[here], 0)}, and variance is {number(variance[here], 0)}."
    if variance[here] > variance[here:].min():
        parts += " So few cuts can land in very different places."
    is_best = total[here] <= 1.03 * total.min()
    return Scene(
        "One tree must trade bias against variance",
        "Its squared error on new days is bias squared, plus variance, plus noise that no model "
        "can remove. Find the best size. To do better, combine trees: averaging lowers variance, "
        "and boosting mainly lowers bias.",
        figures=[curves, _fits_chart(leaves, _DRAWN)],
        controls=course.slider("tree size"),
        notes=[Note("✓ About the best" if is_best else "The sum can go lower", parts)],
    )


def squared_bias_and_variance(leaves: int) -> tuple[float, float]:
    """Each is a mean over the day."""
    fits = fits_to_each_sample(leaves)
    return float(np.square(fits.mean(axis=0) - _TRUTH).mean()), float(fits.var(axis=0).mean())


@cache
def fits_to_each_sample(leaves: int) -> Floats:
    """As (samples, times of day)."""
    return np.array([tree_of(visits(days), leaves).predict(MIDDLES) for days in range(_SAMPLES)])


def _fits_chart(leaves: int, samples: int) -> Figure:
    *earlier, latest = fits_to_each_sample(leaves)[:samples]
    layers = [
        pictures.faint_stairs(earlier),
        line(list(HOURS), list(COUNTS), LIT_EDGE, 3, dash="dash", name="The true hill"),
        charts.stairs(Stairs(MINUTES, latest)),
        pictures.dots(visits(samples - 1)),
    ]
    keys = [Key("━", "latest", "ink"), Key("─", "earlier"), Key("╌", "the true hill", "lit-edge")]
    spread = number(np.std([*earlier, latest], axis=0).mean(), 1)
    alt = f"They typically differ from their mean by {spread} people."
    return chart(f"{count(samples, 'tree')} of {leaves} leaves", alt, layers, keys)
