"""A finished fit, and the questions one can ask of it."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from gbviz.engine.arrays import Floats, Ints, Mask
from gbviz.engine.boost import Booster, Choices, Estimate, Round
from gbviz.engine.dataset import Dataset
from gbviz.engine.settings import Settings, loss_for, method_for
from gbviz.engine.task import Task
from gbviz.limits import check_fit


@dataclass(frozen=True, eq=False, repr=False)
class Run(Booster):
    data: Dataset
    rounds: tuple[Round, ...]  # round 0 is the first guess
    choices: Choices  # a learner's own, including any that the table no longer allows

    @classmethod
    def fit(cls, data: Dataset, settings: Settings, choices: Choices | None = None) -> Self:
        return deque(cls.stages(data, settings, choices), maxlen=1).pop()

    @classmethod
    def stages(
        cls, data: Dataset, settings: Settings, choices: Choices | None = None
    ) -> Iterator[Self]:
        """The run so far: after the first guess, and then after each round."""
        n_outputs, rounds = data.y.shape[1], list[Round]()
        loss = loss_for(settings, data.task).on_scale_of(data.y)
        method = method_for(settings, n_outputs, data.unit)
        most_leaves = min(method.growth.leaf_limit, data.n_rows)
        check_fit(data.n_rows, len(data.features), settings.n_trees, n_outputs, most_leaves)
        kinds = data.is_category
        choices = choices or {}
        for finished in Booster(data.x, kinds, data.y, settings, loss, method).boost(choices):
            rounds.append(finished)
            yield cls(data.x, kinds, data.y, settings, loss, method, data, tuple(rounds), choices)

    @property
    def n_rounds(self) -> int:
        return len(self.rounds) - 1

    @property
    def start(self) -> Floats:
        return self.rounds[0].scores[0]

    def after(self, number: int) -> Estimate:
        """The predictions after a round, and the residuals that the next one fits."""
        return self.estimate(self.rounds[number].scores)

    def verdicts(self, predictions: Floats) -> Ints:
        """Each row's predicted class, as an index into `data.classes`."""
        if self.data.task is Task.MULTICLASS:
            return np.asarray(predictions.argmax(axis=1))
        return (predictions[:, 0] >= self.settings.threshold).astype(int)

    @cached_property
    def output_sums(self) -> Floats:
        """What all the trees say about each training row, before the learning rate."""
        sums = np.zeros(self.data.y.shape)
        for finished in self.rounds:
            for output, tree in enumerate(finished.trees):
                sums[:, output] += tree.outputs[tree.leaf_of_row]
        return sums

    def score_history(self, rows: Ints) -> Floats:
        """Of some training rows, as (rounds, rows, outputs)."""
        return np.stack([finished.scores[rows] for finished in self.rounds])

    def outputs(self, number: int, x: Floats) -> Floats:
        """What a round's trees say about new rows, as (rows, outputs)."""
        return np.array([t.outputs.take(t.shape.route(x)) for t in self.rounds[number].trees]).T

    def staged_scores(self, x: Floats) -> Iterator[Floats]:
        """The scores of new rows after each round, from round 0."""
        scores = np.full((x.shape[1], len(self.start)), self.start, order="F")  # as `data.y` is
        yield scores
        for number in range(1, len(self.rounds)):
            scores = self.add(scores, self.outputs(number, x))
            yield scores

    def scores_of(self, x: Floats) -> Floats:
        """Of new rows, after the last round."""
        return deque(self.staged_scores(x), maxlen=1).pop()

    def fitted_rows(self, number: int, output: int, path: str) -> Mask:
        """The rows from which a node learned."""
        trees, drawn, _ = self.rounds[number]
        under = trees[output].rows_under(path)
        return under if drawn is None else under & drawn
