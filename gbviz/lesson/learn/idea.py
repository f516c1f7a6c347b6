"""Chapter 1: a flat guess, the residuals, a correction, and again."""

from dataclasses import replace

import numpy as np

from gbviz.engine.tree import ROOT
from gbviz.formatting import count, number
from gbviz.lesson.learn import pictures
from gbviz.lesson.learn.course import PARK_TREES, Course
from gbviz.lesson.learn.pictures import CORRECTION, COUNTED, GAPS, RESIDUAL, RESIDUALS, chart
from gbviz.lesson.learn.tables import COUNTS, HOURS, misses, park, park_model
from gbviz.lesson.shared.run_info import TreeInfo
from gbviz.lesson.shared.scene import Note, Scene
from gbviz.lesson.shared.step import Growth
from gbviz.lesson.shared.tree_picture import tree_html
from gbviz.render import staircase_charts as charts
from gbviz.render.control_sets import as_link
from gbviz.render.controls import Button
from gbviz.render.figure import Figure, line
from gbviz.render.formula import Word, equation, exact
from gbviz.render.palette import LIT_EDGE
from gbviz.render.staircase_charts import BEFORE, MODEL, Stairs

MEAN = float(np.mean(COUNTS))
_BOTH = pictures.PEOPLE_AND_RESIDUALS
_REGROWN = 20  # trees, at every move of a drag


def the_job(course: Course) -> Scene:
    alt = "The counts rise from 8 at 7 o'clock to 82 at 14, and fall to 18 by 20."
    return Scene(
        "Gradient boosting builds one good prediction from many rough ones",
        "To see how, take a simpler job. We count the people in a park every hour, and want a "
        "model: a rule that takes the hour (a feature) and predicts the count (the target). Press →.",
        figures=[chart("One day in the park", alt, [pictures.dots(park())], [COUNTED])],
    )


def flat_guess(course: Course) -> Scene:
    guess = course["guess"]
    if abs(guess - MEAN) <= 1:
        verdict = Note(
            "✓ That is it" if guess == MEAN else "✓ Close enough",
            f"Boosting starts from the mean of the counts, {MEAN:g}.",
        )
    else:
        verdict = Note(f"{guess:g} is too {'low' if guess < MEAN else 'high'}", "Keep going.")
    layers = [
        charts.stems(np.array(HOURS, float), np.array(COUNTS), np.full(len(HOURS), guess)),
        charts.stairs(pictures.flat(guess)),
        pictures.dots(park()),
        pictures.handle(14, guess),
    ]
    alt = f"A flat line at {guess:g} runs through the points."
    return Scene(
        "Start with the simplest model: one number",
        "Ignore the hour, and guess the same count all day. Drag the line until the gaps above "
        "it balance the gaps below.",
        figures=[chart("A flat guess", alt, layers, [COUNTED, MODEL], dragged="guess")],
        controls=course.slider("guess"),
        notes=[verdict],
    )


def residuals(course: Course) -> Scene:
    hour = course["hour"]
    observed = COUNTS[HOURS.index(int(hour))]
    layers = [*pictures.fit_layers(park_model(1), 0), pictures.handle(hour, observed)]
    alt = f"At {hour:g} o'clock the residual is {observed - MEAN:g}."
    return Scene(
        "What is left over is the residual",
        f"The mean, {MEAN:g}, misses every point. A point's residual is the observed count minus "
        "the prediction: positive where the guess is too low, negative where it is too high. Drag "
        "the ring along the points.",
        figures=[chart("The gaps", alt, layers, [COUNTED, MODEL, GAPS], _BOTH, dragged="hour")],
        controls=course.slider("hour"),
        formula=equation(
            Word("residual"),
            Word("observed") - Word("predicted"),
            worked=exact(observed) - exact(MEAN),
            result=observed - MEAN,
            digits=0,
        ),
    )


def correction(course: Course) -> Scene:
    tree = first_tree()
    early, late = (number(abs(output), 0) for output in tree.tree_info.tree.outputs)
    model = park_model(1)
    stems, steps, dots = pictures.residual_layers(model, 0, model.leaf_means(tree))
    zero = pictures.across_the_day(Stairs(model.edges, np.zeros(2)))
    # The same layers as on the screens before and after, so that each glides into the next.
    layers = [stems, charts.earlier_stairs(zero, is_shown=True), steps, dots]
    alt = f"The tree says −{early} early in the day, and {late} later."
    return Scene(
        "Now predict the residuals, with one simple question",
        f"Take {MEAN:g} from every count, and each point drops to its residual. Is it early in "
        "the day? Then the guess was "
        f"about {early} too high. If not, it was about {late} too low. A rule like this is called "
        "a decision tree.",
        figures=[chart("The residuals, and tree 1", alt, layers, [RESIDUALS, CORRECTION], _BOTH)],
        tree=tree_html(tree, np.arange(0)),
    )


def add_it(course: Course) -> Scene:
    model = park_model(1)
    layers = pictures.fit_layers(model, 1, has_before=True)
    before, after = (number(miss, 1) for miss in misses(model.run, model.run.data)[:2])
    alt = f"A step that misses by {after}."
    return Scene(
        "Add the correction to the guess",
        f"Put the {MEAN:g} back, and the tree's step rises with the points. The flat line "
        f"missed a point by {before} people on average, "
        f"and the step misses by {after}. That is still rough, and new residuals are left.",
        figures=[chart("The guess plus tree 1", alt, layers, [COUNTED, MODEL, BEFORE], _BOTH)],
        tree=tree_html(first_tree(), np.arange(0)),
    )


def what_next(course: Course) -> Scene:
    scene = course.question("fitted-to")
    return replace(scene, figures=[fit_chart(1)])


def again(course: Course) -> Scene:
    trees, model = int(course["trees"]), park_model(PARK_TREES + 1)
    miss = number(misses(model.run, model.run.data)[trees], 1)
    return Scene(
        "Again, and again: the staircase closes in",
        "Each new tree predicts the residuals that are left, and is then added to the model. Keep "
        "adding trees, and watch the residuals shrink. That is gradient boosting, and the trees "
        "together are an ensemble.",
        figures=[fit_chart(trees), residual_chart(trees)],
        controls=course.one_more("trees", "Add a tree") + course.slider("trees"),
        notes=[
            Note(
                f"With {count(trees, 'tree')}",
                f"It misses by {miss} on average: its mean absolute error.",
            )
        ],
    )


def drag_a_point(course: Course) -> Scene:
    model, hour = park_model(_REGROWN, leaves=3, counts=course.counts), course["hour"]
    layers = [*pictures.fit_layers(model, _REGROWN), pictures.handle(hour, course["height"])]
    at_hour = model.run.after(_REGROWN).predictions[HOURS.index(int(hour)), 0]
    alt = (
        f"At {hour:g} o'clock the count is {course['height']:g}, and the model says {at_hour:.0f}."
    )
    put_back = as_link(Button("Put the points back", "put_back"))
    return Scene(
        "It follows the points, wherever they are",
        "Nobody told the model that the day is shaped like a hill. Drag any point up or down: "
        f"{_REGROWN} slightly larger trees are grown afresh, and the staircase follows. Following "
        "every point has a cost, as chapter 6 shows.",
        figures=[chart(f"{_REGROWN} trees", alt, layers, [COUNTED, MODEL], dragged="height")],
        controls=course.slider("hour")
        + course.slider("height", f"People at {hour:g}:00")
        + put_back,
    )


def first_tree(leaves: int = 2) -> Growth:
    return Growth(TreeInfo(park_model(1, leaves=leaves).narration.run_info, 1), has_residuals=False)


def first_threshold() -> float:
    return first_tree().tree_info.tree.shape.splits[ROOT].question.value


def fit_chart(trees: int) -> Figure:
    model = park_model(PARK_TREES + 1)
    return chart(
        f"The model, with {count(trees, 'tree')}",
        f"A staircase that misses by {number(misses(model.run, model.run.data)[trees], 1)}.",
        pictures.fit_layers(model, trees, has_before=True),
        [COUNTED, MODEL, *([BEFORE] if trees else [])],
    )


def split_chart() -> Figure:
    figure, threshold = residual_chart(0, has_tree=False), first_threshold()
    cut = line([threshold] * 2, RESIDUAL["range"], LIT_EDGE, 3, dash="dash")
    return replace(figure, title=f"The residuals, split at {threshold:g}", data=[*figure.data, cut])


def residual_chart(trees: int, has_tree: bool = True) -> Figure:
    model = park_model(PARK_TREES + 1)
    steps = model.leaf_means(Growth(TreeInfo(model.narration.run_info, trees + 1)))
    return chart(
        f"The residuals, and tree {trees + 1}" if has_tree else "The residuals",
        f"The largest has a size of {number(np.abs(model.run.after(trees).residuals).max(), 1)}.",
        pictures.residual_layers(model, trees, steps if has_tree else None),
        [RESIDUALS, CORRECTION] if has_tree else [RESIDUALS],
        RESIDUAL,
    )
