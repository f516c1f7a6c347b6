"""Chapter 6: held-out rows, early stopping, and other ways to use trees."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from gbviz.engine.arrays import Floats
from gbviz.engine.dataset import Dataset
from gbviz.engine.relatives import bagging, one_tree
from gbviz.formatting import count, number
from gbviz.lesson.learn import pictures
from gbviz.lesson.learn.course import Course
from gbviz.lesson.learn.pictures import MIDDLES, MINUTES, chart
from gbviz.lesson.learn.tables import MANY_TREES, USUAL_DAYS, misses, model, visits
from gbviz.lesson.shared.scene import Note, Scene
from gbviz.lesson.shared.staircase import Staircase
from gbviz.render import staircase_charts as charts
from gbviz.render.figure import Figure, Key, axis, line, values
from gbviz.render.palette import INK, LIT_EDGE
from gbviz.render.staircase_charts import MODEL, Stairs

_TRAINING = pictures.COUNTED._replace(label="training points")
_HELD_OUT = Key("○", "held-out points", "lit-edge")
_BAGS = 30
_CLOSE = 0.25  # people


class _Trial(NamedTuple):
    model: Staircase
    held_out: Dataset
    training_misses: Floats  # after each round
    held_out_misses: Floats

    @property
    def best(self) -> int:
        return int(self.held_out_misses.argmin())


def too_many(course: Course) -> Scene:
    trees = int(course["noisy trees"])
    miss = number(_trial(USUAL_DAYS).training_misses[trees], 1)
    return Scene(
        "More trees fit these points better. Is that good?",
        "Back to the noisy park counts. The points that a model learns from are its training "
        "points. Slide all the way to the right. Would you trust those spikes tomorrow?",
        figures=[_fit_chart(trees, has_held_out=False)],
        controls=course.slider("noisy trees"),
        notes=[
            Note(
                f"With {count(trees, 'tree')}", f"It misses a training point by {miss} on average."
            )
        ],
    )


def held_out(course: Course) -> Scene:
    trees, trial = int(course["noisy trees"]), _trial(USUAL_DAYS)
    own, new = (number(each[trees], 1) for each in (trial.training_misses, trial.held_out_misses))
    text = f"It misses a training point by {own}, and a held-out point by {new}."
    return Scene(
        "Test it on points that it never saw",
        "We held some counts out, as a validation set. Slide again, and watch both misses. Past "
        "some point, new trees mostly learn the training points' luck, and the held-out miss grows. "
        "That is overfitting.",
        figures=[_fit_chart(trees, has_held_out=True)],
        controls=course.slider("noisy trees"),
        notes=[Note(f"With {count(trees, 'tree')}", text)],
    )


def early_stopping(course: Course) -> Scene:
    trees, trial = int(course["noisy trees"]), _trial(USUAL_DAYS)
    least = trial.held_out_misses[trial.best]
    lowest = f"The held-out miss is lowest, {number(least, 1)}, with {count(trial.best, 'tree')}."
    verdict = Note(
        f"Too {'early' if trees < trial.best else 'late'}", "The dashed curve goes lower."
    )
    near_best = np.flatnonzero(trial.held_out_misses <= 1.01 * least)
    if near_best[0] <= trees <= near_best[-1]:  # one stretch, although the curve wobbles
        verdict = Note("✓ Stop about here", lowest)
    return Scene(
        "Stop where the held-out miss is lowest",
        "Keep only the trees up to that point. This is called early stopping, and it is the usual "
        "way to choose how many trees to use. Drag the upright line to where you would stop.",
        figures=[
            miss_chart(trees),
            _fit_chart(trees, has_held_out=True),
        ],
        controls=course.slider("noisy trees"),
        notes=[verdict],
    )


def three_models(course: Course) -> Scene:
    days = int(course["days"])
    training, fresh = _trial(days).model.run.data, visits(days, 2000)
    figures, miss = [], {}
    for title, heights in _rivals(days).items():
        predicted = heights[np.searchsorted(MINUTES[1:-1], fresh.x[0])]
        miss[title] = float(np.abs(fresh.y[:, 0] - predicted).mean())
        layers = [charts.stairs(Stairs(MINUTES, heights), width=2.5), pictures.dots(training)]
        result = f"misses by {number(miss[title], 1)}"
        figures.append(chart(title, f"It {result}.", layers, [Key("", result)]))
    best, second, _ = sorted(miss, key=miss.__getitem__)
    is_close = miss[second] - miss[best] < _CLOSE
    verdict = (
        "The best two are too close to call" if is_close else f"The least miss here: {best.lower()}"
    )
    return Scene(
        "Three ways to use trees, on the same points",
        "One deep tree copies the points, luck and all. Bagging averages many deep trees, "
        "each grown on a random draw of the points. Boosting adds small trees in turn, each "
        "correcting those before.",
        figures=figures,
        controls=course.another("days", "Try other points"),
        notes=[Note(verdict, f"Each miss is the mean on {fresh.n_rows:,} new counts.")],
    )


def miss_chart(trees: int | None = None) -> Figure:
    """With `trees`, it has a line there to drag."""
    trial, rounds = _trial(USUAL_DAYS), list(range(MANY_TREES + 1))
    y = axis("Mean miss", 0, 1.1 * trial.held_out_misses.max())
    layers = [
        line(rounds, values(trial.training_misses), INK, 3, name="Training"),
        line(rounds, values(trial.held_out_misses), LIT_EDGE, 3, dash="dash", name="Held out"),
        *([] if trees is None else pictures.upright(trees, y)),
    ]
    return chart(
        "The miss, tree by tree",
        f"The training miss keeps falling. The held-out miss is lowest with {trial.best} trees.",
        layers,
        [Key("━", "training", "ink"), Key("╌", "held out", "lit-edge")],
        y,
        axis("Trees", -3, MANY_TREES + 3),
        "" if trees is None else "noisy trees",
    )


def held_out_misses() -> Floats:
    return _trial(USUAL_DAYS).held_out_misses


@lru_cache(maxsize=8)
def _trial(days: int) -> _Trial:
    training, held = visits(days), visits(days, 41)
    fitted = model(training, n_trees=MANY_TREES, learning_rate=0.1, max_leaves=4)
    return _Trial(fitted, held, misses(fitted.run, training), misses(fitted.run, held))


@lru_cache(maxsize=8)
def _rivals(days: int) -> dict[str, Floats]:
    """Each one's prediction through the day."""
    trial = _trial(days)
    data = trial.model.run.data
    bags = islice(bagging(data, seed=days), _BAGS)
    return {
        "One deep tree": one_tree(data).predict(MIDDLES)[:, 0],
        "Bagging": np.mean([bag.predict(MIDDLES)[:, 0] for bag in bags], axis=0),
        "Boosting, stopped early": list(trial.model.run.staged_scores(MIDDLES))[trial.best][:, 0],
    }


def _fit_chart(trees: int, has_held_out: bool) -> Figure:
    trial = _trial(USUAL_DAYS)
    steps = pictures.across_the_day(trial.model.after(trees))
    held = [pictures.dots(trial.held_out, is_held_out=True)] if has_held_out else []
    return chart(
        count(trees, "tree"),
        f"A staircase of {len(np.unique(steps.heights))} levels.",
        [charts.stairs(steps), pictures.dots(trial.model.run.data), *held],
        [_TRAINING, *([_HELD_OUT] if has_held_out else []), MODEL],
    )
