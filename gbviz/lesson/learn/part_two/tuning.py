"""Chapter 13: choosing settings, without fooling yourself."""

from functools import cache

import numpy as np

from gbviz.engine.arrays import Floats
from gbviz.engine.measures.cross_validation import FOLDS, folds
from gbviz.engine.measures.quality import errors_of
from gbviz.engine.run import Run
from gbviz.engine.settings import Settings
from gbviz.formatting import count, number, percent
from gbviz.lesson.learn import pictures
from gbviz.lesson.learn.course import DIALS, Course
from gbviz.lesson.learn.part_two.tables import coin_flips, shape
from gbviz.lesson.learn.pictures import chart
from gbviz.lesson.learn.tables import USUAL_DAYS, misses, model, visits
from gbviz.lesson.shared.scene import Note, Scene
from gbviz.lesson.shared.staircase import Staircase
from gbviz.lesson.studies.sweep import Sweep
from gbviz.render import staircase_charts as charts
from gbviz.render.controls import Button
from gbviz.render.course_parts import pressable_lines
from gbviz.render.figure import Key, axis, bars, line, points, values
from gbviz.render.palette import FOLLOW, INK, LINE, LIT_EDGE
from gbviz.workspace.setting_names import NAMES

_RATES, _MOST_TREES = (0.03, 0.1, 0.3, 1), 80
_BRAKES = "max_depth", "subsample", "reg_lambda"
_TRIES = int(DIALS["tries"].high)

ORDER = {
    "Set a test set aside.": "Do not look at it until the end.",
    "Fix the rate at about 0.1, and stop early.": "That chooses the number of trees for you.",
    "Tune the size of the trees.": "Leaves or depth, and the fewest rows in a leaf.",
    "Then tune subsampling and λ.": "Ignore any gain that is within the noise between folds.",
    "Lower the rate, and add trees.": "It usually gains a little, and costs only time.",
    "Use the test set once.": "That is the number to report.",
}


def cross_validation(course: Course) -> Scene:
    chosen, fits = int(course["fold"]), _fold_fits()
    parts, errors = folds(visits(USUAL_DAYS), 0), np.array([error for _, error in fits])
    training, held_out = parts[chosen - 1]
    layers = [
        charts.stairs(pictures.across_the_day(fits[chosen - 1][0].after(25))),
        pictures.dots(training),
        pictures.dots(held_out, is_held_out=True),
    ]
    keys = [Key("●", "training", "class-1"), Key("○", "held out", "lit-edge")]
    result = f"This fold's miss is {number(errors[chosen - 1], 1)}."
    places = list(range(1, FOLDS + 1))
    colours = [FOLLOW if place == chosen else LINE for place in places]
    every = chart(
        "Each fold's miss",
        f"From {number(errors.min(), 1)} to {number(errors.max(), 1)}.",
        [bars(places, values(errors), {"color": colours}, name="Held out")],
        y=axis("Mean miss", 0, 1.1 * errors.max()),
        x=axis("Fold", 0.4, FOLDS + 0.6, dtick=1),
        dragged="fold",
    )
    return Scene(
        "Let every point take a turn at being held out",
        f"One held-out set, or validation set, can be lucky. So deal the points into {FOLDS} "
        "folds. Hold out each in turn, fit to the rest, and average the misses. This is "
        "cross-validation. Step through the folds.",
        figures=[chart(f"Without fold {chosen}", result, layers, keys), every],
        controls=course.slider("fold"),
        notes=[Note(f"Their mean is {number(errors.mean(), 1)}", result)],
    )


def rate_and_trees(course: Course) -> Scene:
    chosen, x = _RATES[int(course["which rate"])], list(range(_MOST_TREES + 1))
    curve = _cross_validated(chosen)
    best = int(curve.argmin())
    others = [line(x, values(_cross_validated(rate)), LINE, 1.5) for rate in _RATES]
    layers = [
        *others,
        line(x, values(curve), LIT_EDGE, 4, name=f"Rate {chosen:g}"),
        points([best], [curve[best]], {"symbol": "star", "size": 22, "color": LIT_EDGE}),
    ]
    result = f"The miss is lowest, {number(curve[best], 1)}, with {count(best, 'tree')}."
    keys = [Key("━", f"rate {chosen:g}", "lit-edge"), Key("─", "other rates"), Key("★", "best")]
    y, trees = axis("Cross-validated miss", 0, 1.1 * curve[0]), axis("Trees", -1, _MOST_TREES + 1)
    return Scene(
        "The rate and the number of trees go together",
        "Settings that you choose are called hyperparameters. A lower rate needs more trees, and "
        "is more forgiving about when to stop. So never tune these two apart: fix the rate, and "
        "let early stopping choose the trees.",
        figures=[chart("Four rates", result, layers, keys, y, trees)],
        controls=course.choices("which rate", [f"Rate {rate:g}" for rate in _RATES]),
        notes=[Note(f"At rate {chosen:g}", result)],
    )


def brakes(course: Course) -> Scene:
    sweep = _sweep(_BRAKES[int(course["brake"])])
    best = f"{NAMES[sweep.name].label} does best at {number(sweep.best.value, None)}"
    return Scene(
        "Three more brakes on overfitting",
        "Anything that holds a model back is regularisation. You can make the trees smaller, show "
        "each only a random share of the rows (subsampling), or shrink their leaves with λ. Judge "
        "each by the dashed curve, never by training.",
        figures=[sweep.figure()],
        controls=course.choices("brake", [NAMES[name].label for name in _BRAKES]),
        notes=[Note(best, sweep.verdict())],
    )


def best_of_many(course: Course) -> Scene:
    tries = int(course["tries"])
    validation, test = _shares_right()[:, :tries]
    best, x = int(validation.argmax()), list(range(1, tries + 1))
    result = (
        f"It scored {percent(validation[best])}, and on a test set it gets {percent(test[best])}."
    )
    layers = [
        line([0, _TRIES + 1], [0.5, 0.5], LINE, 1.5, dash="dash"),
        points(x, values(validation), {"color": LIT_EDGE, "size": 11}, name="Validation"),
        points([best + 1], [validation[best]], {"symbol": "star", "size": 24, "color": LIT_EDGE}),
        points(
            [best + 1], [test[best]], {"symbol": "diamond", "size": 16, "color": INK}, name="Test"
        ),
    ]
    keys = [
        Key("●", "on 30 held-out flips", "lit-edge"),
        Key("◆", "the best, on a test set", "ink"),
    ]
    y = axis("Share right", 0.2, 0.85, tickformat=".0%")
    return Scene(
        "The best of many tries flatters itself",
        "These models predict coin flips, so in the long run each gets 50%. Try enough, and one gets "
        "lucky on the held-out rows. Only a test set, which played no part in the choice, gives "
        "an honest score. Add tries.",
        figures=[chart("Each try", result, layers, keys, y, axis("Try", 0, _TRIES + 1))],
        controls=course.slider("tries"),
        notes=[Note(f"The best so far is try {best + 1}", result)],
    )


def an_order(course: Course) -> Scene:
    lit = int(course["advice"])
    buttons = [
        Button(text, "dial", str(index), subject="advice") for index, text in enumerate(ORDER)
    ]
    return Scene(
        "An order in which to tune",
        "This is a rule of thumb. On Explore, Hold-out can tune these on your own table. "
        "For λ, first set Method to XGBoost.",
        table=pressable_lines([(button, "") for button in buttons], lit),
        notes=[Note(f"Step {lit + 1}", list(ORDER.values())[lit])],
    )


@cache
def _fold_fits() -> list[tuple[Staircase, float]]:
    parts = folds(visits(USUAL_DAYS), 0)
    fits = [model(fold.training, n_trees=25, learning_rate=0.15, max_leaves=3) for fold in parts]
    return [
        (fit, misses(fit.run, fold.held_out)[-1]) for fit, fold in zip(fits, parts, strict=True)
    ]


@cache
def _cross_validated(rate: float) -> Floats:
    settings = Settings(n_trees=_MOST_TREES, learning_rate=rate, max_leaves=3)
    parts = folds(visits(USUAL_DAYS, 80), 0)
    curves = np.array([misses(Run.fit(fold.training, settings), fold.held_out) for fold in parts])
    means: Floats = curves.mean(axis=0)
    return means


@cache
def _sweep(name: str) -> Sweep:
    settings = Settings(method="xgboost", n_trees=15, learning_rate=0.5, max_depth=4, reg_lambda=1)
    return Sweep(shape("Moons", 150, 0.6), settings, name).advance()


@cache
def _shares_right() -> Floats:
    """Of each try: on the held-out rows, and on the test set."""
    tries = (
        Settings(n_trees=5, learning_rate=1, subsample=0.3, seed=seed) for seed in range(_TRIES)
    )
    runs = [Run.fit(coin_flips(60), settings) for settings in tries]
    wrong = [
        [errors_of(data, run.predictions(run.scores_of(data.x))).mean() for run in runs]
        for data in (coin_flips(30), coin_flips(2000))
    ]
    return np.array(np.subtract(1, wrong), float)
