"""How good a model is, which columns it leans on, and how its prediction depends on one."""

from typing import NamedTuple

import numpy as np

from gbviz.engine.arrays import Floats, Ints
from gbviz.engine.dataset import Dataset
from gbviz.engine.run import Run
from gbviz.engine.task import Task


class Roc(NamedTuple):
    """The shares of negatives and of positives called positive, as the threshold falls."""

    false_rate: Floats
    true_rate: Floats

    @property
    def area(self) -> float:
        return float(np.trapezoid(self.true_rate, self.false_rate))


def mean_loss(run: Run, y: Floats, scores: Floats) -> Floats:
    """`scores` may be stacked as (rounds, rows, outputs), which gives a loss for each round."""
    losses: Floats = run.loss.values(y, scores).mean(axis=-1)
    return losses


def training_loss(run: Run, number: int) -> float:
    """The mean, after a round."""
    return float(mean_loss(run, run.data.y, run.rounds[number].scores))


def errors_of(data: Dataset, predictions: Floats) -> Floats:
    """For each row: 1 if its class is wrong or, for a number, how far off it is."""
    if data.task is Task.REGRESSION:
        return np.abs(data.y - predictions)[:, 0]
    classes = predictions[:, 0] >= 0.5 if data.task is Task.BINARY else predictions.argmax(axis=1)
    return np.asarray(classes != data.observed_classes, float)


def confusion(observed: Ints, predicted: Ints, n_classes: int) -> Ints:
    """Counts of rows, by observed class and then predicted class."""
    cells = np.bincount(observed * n_classes + predicted, minlength=n_classes**2)
    return cells.reshape(n_classes, n_classes)


def roc(is_positive: Floats, probabilities: Floats) -> Roc:
    order = np.argsort(-probabilities)
    last_of_equals = np.append(np.flatnonzero(np.diff(probabilities[order])), len(order) - 1)
    true = np.append(0, is_positive[order].cumsum()[last_of_equals])
    false = np.append(0, last_of_equals + 1) - true
    return Roc(false / false[-1], true / true[-1])


def importances(run: Run) -> Floats:
    """Each feature's share of all the gain so far, as (rounds, features)."""
    gains = np.zeros((len(run.rounds), len(run.data.features)))
    for number, finished in enumerate(run.rounds):
        for tree in finished.trees:
            for split in tree.shape.splits.values():
                gains[number, split.question.column] += split.gain
    gains = gains.cumsum(axis=0)
    totals = gains.sum(axis=1, keepdims=True)
    shares: Floats = gains / np.where(totals > 0, totals, 1)
    return shares


def explained_share(y: Floats, predictions: Floats) -> float:
    """R²: how much of the squared error of guessing the mean is gone."""
    spread = float(np.square(y - y.mean()).sum())
    return 1 - float(np.square(y - predictions).sum()) / spread if spread else 0.0


def partial_dependence(run: Run, x: Floats, column: int, values: Floats) -> Floats:
    """Over the rows of `x`, as (rounds, values, outputs)."""
    n_rows = x.shape[1]
    copies = np.tile(x, len(values))
    copies[column] = values.repeat(n_rows)
    predictions = map(run.predictions, run.staged_scores(copies))
    return np.stack([each.reshape(len(values), n_rows, -1).mean(axis=1) for each in predictions])
