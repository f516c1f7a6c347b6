"""Chapter 4: probability, odds and log-odds, and why trees add in log-odds."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from gbviz.engine.links import logistic
from gbviz.formatting import count, number
from gbviz.lesson.learn import pictures
from gbviz.lesson.learn.course import DIALS, Course
from gbviz.lesson.learn.pictures import chart
from gbviz.lesson.learn.tables import exam, model
from gbviz.lesson.shared.glossary import term
from gbviz.lesson.shared.scene import Note, Scene
from gbviz.lesson.shared.staircase import Staircase
from gbviz.render import staircase_charts as charts
from gbviz.render.course_parts import Scale, scales
from gbviz.render.curve_charts import curve
from gbviz.render.figure import Figure, Json, Key, axis, line, points, values
from gbviz.render.formula import Num, Word, equation, exact, ln
from gbviz.render.markup import Html
from gbviz.render.palette import FAINT, INK, LINE, LIT_EDGE, look

_PROBABILITY = axis("Probability of passing", -0.08, 1.08, tickvals=[0, 0.5, 1], showgrid=True)
_RARE = "almost never"  # the scales stop at a probability of 0.01
_PUSH, _STEP = 0.3, 1.5  # a correction to a probability, and one to log-odds


def a_probability(course: Course) -> Scene:
    return Scene(
        "For a yes-or-no question, predict a probability",
        "Will a student pass? Count a pass as 1 and a fail as 0. The model predicts a probability "
        "in between, and a residual is still observed minus predicted. It starts at the share who "
        "passed, a half.",
        figures=[exam_chart(0)],
    )


def the_trouble(course: Course) -> Scene:
    start = course["start"]
    end = round(start + _PUSH, 2)
    figure = chart(
        f"Adding {_PUSH}: {100 * end:.0f} of 100 students pass",
        f"The probability goes from {start:g} to {end:g}.",
        [
            _students(start, end),
            line([1, 1], [-2, 5], INK, 3),
            line([start, end], [-1.2, -1.2], LIT_EDGE, 6, name=f"Add {_PUSH}"),
            points([end], [-1.2], {"symbol": "triangle-right", "size": 24, "color": LIT_EDGE}),
            pictures.handle(start, -1.2),
        ],
        [
            Key("●", "pass at the start", "class-1"),
            Key("●", "added", "lit-edge"),
            Key("✖", "no such student", "ink"),
        ],
        axis("", -2, 5, visible=False),
        axis("Probability of passing", -0.03, 1.3, dtick=0.25),
        dragged="start",
    )
    verdict = Note(f"{end:g} is a probability", "Now start further to the right.")
    if end > 1:
        verdict = Note(f"{end:g} is impossible", "We need a scale that has no ends.")
    return Scene(
        "But corrections cannot be added to a probability",
        f"A probability must stay between 0 and 1. Suppose that a tree says “add {_PUSH}”. Drag "
        "the starting point to the right, and see what goes wrong.",
        figures=[figure],
        controls=course.slider("start"),
        notes=[verdict],
    )


def odds(course: Course) -> Scene:
    p = course["probability"]
    return Scene(
        "Odds have no upper limit",
        "Odds compare the chance of yes with the chance of no. A probability of 0.75 is three "
        "passes for every fail: odds of 3. Drag either scale. Odds can grow without end, but they "
        "still stop at 0.",
        table=_scales(p, 2),
        formula=equation(
            Word("odds"),
            Word("p") / (exact(1) - Word("p")),
            worked=Num(p) / (exact(1) - Num(p)),
            result=p / (1 - p),
            digits=2,
        ),
    )


def log_odds(course: Course) -> Scene:
    p = course["probability"]
    return Scene(
        "Log-odds, or logits, have no limit either way",
        "Take ln, the natural logarithm, of the odds. It turns odds of 1 into 0, larger odds into "
        "positive numbers, and smaller odds into negative ones. Drag any scale: all three give "
        "the same chance.",
        table=_scales(p, 3),
        formula=equation(
            Word("log-odds"),
            ln(Word("odds")),
            worked=ln(Num(p / (1 - p))),
            result=math.log(p / (1 - p)),
            digits=2,
        ),
    )


def add_in_log_odds(course: Course) -> Scene:
    figure, old = logistic_chart(course["score"]), course["score"]
    return Scene(
        "So trees add in log-odds, and we convert at the end",
        "This S-shaped curve, the logistic function or sigmoid, turns any log-odds into a probability. "
        f"Here a tree adds {_STEP}. Drag the start anywhere: the result stays between 0 and 1.",
        figures=[figure],
        controls=course.slider("score"),
        notes=[Note(f"Log-odds go from {number(old, 1)} to {number(old + _STEP, 1)}", figure.alt)],
    )


def the_same_loop(course: Course) -> Scene:
    return Scene(
        "The rest is the same loop",
        "Grow a tree on the residuals, and add a share of it to the log-odds. One change: each "
        "leaf's mean is first rescaled from probability to log-odds. Add some trees. To answer "
        "yes or no, ask whether the probability reaches 0.5.",
        figures=[exam_chart(int(course["exam trees"]))],
        notes=[term("log loss")],
        controls=course.slider("exam trees"),
    )


def logistic_chart(old: float) -> Figure:
    new, grid = old + _STEP, np.linspace(-6, 6, 121)
    p, q = logistic(np.array([old, new])).tolist()
    layers = [
        curve(grid, logistic(grid), LINE),
        line([old, new, new], [p, p, q], LIT_EDGE, 4),
        points([new], [q], {"symbol": "diamond", "size": 16, "color": INK}),
        pictures.handle(old, p),
    ]
    return chart(
        "From log-odds to probability",
        f"The probability goes from {number(p, 3)} to {number(q, 3)}.",
        layers,
        [Key("━", f"add {_STEP}", "lit-edge"), Key("◆", "result", "ink")],
        _PROBABILITY,
        axis("Log-odds", -6, 6, dtick=1),
        dragged="score",
    )


@cache
def exam_model() -> Staircase:
    return model(exam(), n_trees=int(DIALS["exam trees"].high), learning_rate=0.3, max_leaves=2)


def exam_chart(trees: int) -> Figure:
    fitted = exam_model()
    data, p = fitted.run.data, fitted.run.after(trees).predictions[:, 0]
    return chart(
        f"{data.n_rows} students" + (f", and {count(trees, 'tree')}" if trees else ""),
        f"The probability runs from {number(p.min(), 2)} to {number(p.max(), 2)}.",
        [
            charts.stems(data.x[0], data.y[:, 0], p),
            charts.stairs(fitted.after(trees)),
            pictures.dots(data),
        ],
        [*fitted.narration.target.plotted(0).legend, charts.MODEL],
        _PROBABILITY,
        fitted.x_axis,
    )


def _students(start: float, end: float) -> Json:
    """A hundred of them between 0 and 1, five to a column, and any that would be needed beyond."""
    x, y = (each.ravel() for each in np.meshgrid(np.arange(0.025, 1.25, 0.05), np.arange(5)))
    colours = np.select([x < start, x > end, x < 1], [look(1).colour, FAINT, LIT_EDGE], INK)
    marker = {
        "symbol": np.where(x < 1, "circle", "x").tolist(),
        "color": colours.tolist(),
        "opacity": np.where(x < max(1, end), 1, 0).tolist(),
        "size": 16,
        "line": {"width": 0},
    }
    return points(values(x), y.tolist(), marker)


def _scales(p: float, how_many: int) -> Html:
    def scale(dial: str, value: float, ticks: Sequence[float], ends: tuple[str, str]) -> Scale:
        return Scale(DIALS[dial].label, dial, value, DIALS[dial].step, ticks, ends)

    odds = p / (1 - p)
    every = [
        scale("probability", p, (0, 0.25, 0.5, 0.75, 1), (_RARE, "almost always")),
        scale("odds", odds, (0, 1, 2, 4, 6, 8, 10), (_RARE, "no end →")),
        scale("log-odds", math.log(odds), range(-4, 5), ("← no end", "no end →")),
    ]
    return scales("dial", every[:how_many])
