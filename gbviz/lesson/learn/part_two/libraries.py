"""Chapter 14: what XGBoost, LightGBM and CatBoost change. docs/using.md links to their own accounts."""

from dataclasses import replace
from functools import cache

import numpy as np

from gbviz.engine.arrays import Floats, Ints, sums_by
from gbviz.engine.links import logistic
from gbviz.engine.relatives import MeanTree
from gbviz.engine.tree import Question
from gbviz.formatting import count, number
from gbviz.lesson.learn import pictures
from gbviz.lesson.learn.course import Course
from gbviz.lesson.learn.part_two.maps import class_map
from gbviz.lesson.learn.part_two.tables import tree_of
from gbviz.lesson.learn.pictures import COUNTED, DAY, chart
from gbviz.lesson.learn.tables import USUAL_DAYS, cakes, model, visits
from gbviz.lesson.shared.scene import Note, Scene
from gbviz.render import staircase_charts as charts
from gbviz.render.curve_charts import curve
from gbviz.render.figure import Figure, Key, axis, line, points
from gbviz.render.formula import Word, equation, exact
from gbviz.render.palette import FAINT, INK, LIT_EDGE
from gbviz.render.staircase_charts import MODEL, Stairs
from gbviz.render.tables import draw_grid
from gbviz.render.tree_drawing import centres

_LEAF = np.array([1.0, 1, 1, 0])  # its rows' labels. Each has log-odds of 0 so far
_CUSTOMERS = (
    ("Lima", 1),
    ("Oslo", 0),
    ("Lima", 1),
    ("Pune", 1),
    ("Oslo", 0),
    ("Lima", 0),
    ("Oslo", 1),
)
_PRIOR = 0.5


def curvature(course: Course) -> Scene:
    penalty, grid = course["penalty"], np.linspace(-0.8, 2.6, 69)
    p = logistic(np.zeros(len(_LEAF)))
    residuals, hessians = float((_LEAF - p).sum()), float((p * (1 - p)).sum())
    output = residuals / (hessians + penalty)

    def loss(outputs: Floats) -> Floats:
        losses: Floats = np.logaddexp(0, np.outer(outputs, 1 - 2 * _LEAF)).sum(axis=1)
        return losses

    def parabola(outputs: Floats) -> Floats:
        return loss(0 * outputs) - residuals * outputs + (hessians + penalty) * outputs**2 / 2

    lowest = {"symbol": "diamond", "size": 18, "color": LIT_EDGE}
    layers = [
        curve(grid, loss(grid), name="Log loss"),
        curve(grid, parabola(grid), LIT_EDGE, "dash", "Parabola"),
        points([output], parabola(np.array([output])).tolist(), lowest, name="Output"),
    ]
    keys = [Key("━", "log loss", "ink"), Key("╌", "parabola, with its penalty", "lit-edge")]
    alt = f"The parabola is lowest at {number(output, 2)}."
    y, x = axis("Loss", 2, 4), axis("The leaf's output", grid[0], grid[-1])
    return Scene(
        "XGBoost: curvature, and a penalty",
        "It stands a parabola in for the loss, with the same slope and the same curvature, or "
        "Hessian. It judges splits by that, too. The penalty λ makes the parabola narrower, which "
        "pulls the output towards 0.",
        figures=[chart("A leaf with three yeses and one no", alt, layers, keys, y, x)],
        controls=course.slider("penalty"),
        formula=equation(
            Word("output"),
            Word("sum of residuals") / (Word("sum of Hessians") + Word("λ")),
            worked=exact(residuals) / (exact(hessians) + exact(penalty)),
            result=output,
            digits=2,
        ),
    )


def bins(course: Course) -> Scene:
    n_bins, data = int(course["bins"]), visits(USUAL_DAYS, 200)
    cuts = np.quantile(data.x, np.linspace(0, 1, n_bins + 1)[1:-1])
    binned = replace(data, x=np.searchsorted(cuts, data.x) * 1.0)
    run = model(binned, n_trees=12, learning_rate=0.3, max_leaves=4).run
    steps = Stairs(np.r_[DAY[0], cuts, DAY[1]], run.scores_of(np.arange(n_bins * 1.0)[None])[:, 0])
    edges = charts.stems(cuts, np.zeros(len(cuts)), np.full(len(cuts), 100.0), FAINT, 2)
    result = f"There {'is' if n_bins == 2 else 'are'} {count(n_bins - 1, 'threshold')} to try"
    layers = [edges, pictures.dots(data), charts.stairs(steps)]
    return Scene(
        "LightGBM: sort the values into bins first",
        "Trying every threshold is slow on millions of rows. So it groups each feature's values "
        "into bins, up to 255 by default, and cuts only between bins. XGBoost and CatBoost do so "
        "too. How few will do?",
        figures=[chart(f"{n_bins} bins", f"{result}.", layers, [COUNTED, MODEL])],
        controls=course.slider("bins"),
        notes=[Note(result, f"Without bins, there would be {data.n_rows - 1}.")],
    )


def leaf_wise(course: Course) -> Scene:
    leaves = int(course["grown leaves"])
    level, best = (
        tree_of(visits(USUAL_DAYS), leaves, is_best_first) for is_best_first in (False, True)
    )
    a, b = (number(_squared_error(tree), 0) for tree in (level, best))
    return Scene(
        "LightGBM: split the best leaf next",
        "By default, XGBoost fills one level before it begins the next. LightGBM splits whichever "
        "leaf gains most, as Part 1 did. That usually fits better with the same leaves, but grows "
        "deeper, and can overfit a small table.",
        figures=[_outline("Level by level", level), _outline("Leaf-wise", best)],
        controls=course.slider("grown leaves"),
        notes=[Note("Squared error in training", f"{a} level by level, and {b} leaf-wise.")],
    )


def symmetric(course: Course) -> Scene:
    depth, data = int(course["levels"]), cakes()
    questions = symmetric_questions(depth)
    leaf = _leaf_of(questions, data.x)
    rows = np.bincount(leaf, minlength=2**depth)
    good = np.bincount(leaf, data.y[:, 0], minlength=2**depth)
    means = np.where(rows > 0, good / rows.clip(1), 0.5)
    asked = " ".join(f"{data.features[q.column].name} ≤ {q.value:g}?" for q in questions)
    figure = class_map(f"{2**depth} leaves", data, lambda x: means[_leaf_of(questions, x)])
    return Scene(
        "CatBoost: one question for a whole level",
        "Its trees are symmetric by default: every node at one depth asks the same thing. So each "
        "cut runs right across the map. That holds a tree back, and makes it quick to use. Add "
        "levels.",
        figures=[figure],
        controls=course.slider("levels"),
        notes=[Note("The whole tree", asked)],
    )


def categories(course: Course) -> Scene:
    lit = int(course["customer"]) - 1
    earlier = [
        [bought for other, bought in _CUSTOMERS[:row] if other == city]
        for row, (city, _) in enumerate(_CUSTOMERS)
    ]
    statistics = [(sum(each) + _PRIOR) / (len(each) + 1) for each in earlier]
    lines = [
        [
            str(row + 1),
            city,
            "Yes" if bought else "No",
            number(statistics[row], 2) if row <= lit else "",
        ]
        for row, (city, bought) in enumerate(_CUSTOMERS)
    ]
    return Scene(
        "CatBoost: turn a category into a number",
        "Replace each city by how often its customers buy. But counting a row's own answer would "
        "leak it. So CatBoost shuffles the rows, and counts only earlier ones from that city, "
        "plus a starting guess. Step down the rows.",
        table=draw_grid(["Row", "City", "Bought", "City, as a number"], lines, lit),
        controls=course.slider("customer"),
        formula=equation(
            Word("number"),
            (Word("earlier yeses") + exact(_PRIOR)) / (Word("earlier rows") + exact(1)),
            worked=(exact(sum(earlier[lit])) + exact(_PRIOR))
            / (exact(len(earlier[lit])) + exact(1)),
            result=statistics[lit],
            digits=2,
        ),
    )


@cache
def symmetric_questions(depth: int) -> list[Question]:
    """For each level, the one that leaves the least squared error over all its leaves."""
    if not depth:
        return []
    data, above = cakes(), symmetric_questions(depth - 1)

    def similarity(question: Question) -> float:
        leaf = _leaf_of([*above, question], data.x)
        return float((sums_by(leaf, data.y[:, 0]) ** 2 / np.bincount(leaf).clip(1)).sum())

    candidates = [
        Question(column, float(value), is_category=False, blank_is_yes=False)
        for column, values in enumerate(map(np.unique, data.x))
        for value in (values[:-1] + values[1:]) / 2
    ]
    return [*above, max(candidates, key=similarity)]


def _leaf_of(questions: list[Question], x: Floats) -> Ints:
    """The answers are the binary digits of its number."""
    answers = np.array([question.answers(x[question.column]) for question in questions])
    leaves: Ints = 2 ** np.arange(len(questions)) @ answers
    return leaves


def _squared_error(tree: MeanTree) -> float:
    data = visits(USUAL_DAYS)
    return float(np.square(data.y[:, 0] - tree.predict(data.x)).sum())


def _outline(title: str, tree: MeanTree) -> Figure:
    leaves = tree.shape.leaves
    place = {path: x / len(leaves) for path, x in centres(leaves).items()}
    branches = [(path[:-1], path) for path in place if path]
    x = [at for ends in branches for at in (*map(place.__getitem__, ends), None)]
    y = [at for ends in branches for at in (*map(len, ends), None)]
    marker = {"symbol": "square", "size": 16, "color": LIT_EDGE}
    tips = points([place[path] for path in leaves], list(map(len, leaves)), marker, name="Leaf")
    alt = f"It has {len(leaves)} leaves, and a depth of {max(map(len, leaves))}."
    depths, across = axis("Depth", 6.4, -0.4, dtick=1), axis("Place", 0, 1, visible=False)
    return chart(
        title, alt, [line(x, y, INK, 2), tips], [Key("■", "leaf", "lit-edge")], depths, across
    )
