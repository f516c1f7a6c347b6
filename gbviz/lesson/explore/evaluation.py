"""A run with the rows that were held out of it, and its record on both."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gbviz.engine.arrays import Floats, Ints, Mask
from gbviz.engine.dataset import Dataset
from gbviz.engine.measures.quality import mean_loss, training_loss
from gbviz.engine.run import Run
from gbviz.engine.settings import Settings
from gbviz.lesson.explore.holding_out import held_out
from gbviz.lesson.shared.narration import narration_for
from gbviz.lesson.shared.narration.base import Narration
from gbviz.lesson.shared.run_info import RunInfo
from gbviz.lesson.shared.staircase import Staircase, has_staircase
from gbviz.workspace.workspace import Workspace


@dataclass(frozen=True, eq=False)
class Evaluation:
    data: Dataset  # every row
    is_held_out: Mask
    run: Run  # fitted without those held out

    @classmethod
    def of(cls, workspace: Workspace, percent: int) -> "Evaluation":
        return deque(cls.stages(workspace, percent), maxlen=1).pop()

    @classmethod
    def on_every_row(cls, run: Run) -> "Evaluation":
        return cls(run.data, np.zeros(run.data.n_rows, bool), run)

    @classmethod
    def stages(
        cls, workspace: Workspace, percent: int, seed: int | None = None
    ) -> Iterator["Evaluation"]:
        """One for each of the run's stages. Nothing is held out of a table that cannot spare it.

        Runs that are to be compared are given one `seed`, so that they hold out the same rows.
        """
        data = workspace.dataset()
        held = held_out(data, percent, workspace.settings.seed if seed is None else seed)
        training = data.take(np.flatnonzero(~held))
        for run in Run.stages(training, workspace.settings, workspace.choices(data)):
            yield cls(data, held, run)

    def with_settings(self, settings: Settings) -> "Evaluation":
        """For a change that needs no new fit, such as the threshold."""
        if settings == self.run.settings:
            return self
        return replace(self, run=replace(self.run, settings=settings))

    @cached_property
    def narration(self) -> Narration:
        return narration_for(RunInfo(self.run))

    @cached_property
    def staircase(self) -> Staircase | None:
        held_out = self.data.take(np.flatnonzero(self.is_held_out)) if self.has_test else None
        return Staircase(self.narration, held_out) if has_staircase(self.run.data) else None

    @property
    def has_test(self) -> bool:
        return bool(self.is_held_out.any())

    @property
    def judged(self) -> Mask:
        """The rows to judge the model on: those held out or, failing that, all."""
        return self.is_held_out if self.has_test else ~self.is_held_out

    @property
    def judged_rows(self) -> str:
        return "held-out rows" if self.has_test else "training rows"

    def scores(self, number: int) -> Floats:
        """Every row's, after a round."""
        number = min(number, self.run.n_rounds)
        scores = np.empty(self.data.y.shape)
        scores[~self.is_held_out] = self.run.rounds[number].scores
        if self.has_test:
            scores[self.is_held_out] = self._test_scores[number]
        return scores

    def predictions(self, number: int) -> Floats:
        return self.run.predictions(self.scores(number))

    def verdicts(self, number: int) -> Ints:
        return self.run.verdicts(self.predictions(number))

    def accuracy(self, number: int) -> float:
        return float((self.verdicts(number) == self.data.observed_classes)[self.judged].mean())

    @cached_property
    def training_losses(self) -> Floats:
        return np.array([training_loss(self.run, m) for m in range(len(self.run.rounds))])

    @cached_property
    def test_losses(self) -> Floats:
        return mean_loss(self.run, self.data.y[self.is_held_out], self._test_scores)

    @property
    def judged_losses(self) -> Floats:
        return self.test_losses if self.has_test else self.training_losses

    @cached_property
    def judged_errors(self) -> Floats:
        """The mean absolute error after each round."""
        errors = (self.data.y - self.predictions(m) for m in range(len(self.run.rounds)))
        return np.array([np.abs(each[self.judged]).mean() for each in errors])

    @cached_property
    def _test_scores(self) -> Floats:
        return np.stack(list(self.run.staged_scores(self.data.x[:, self.is_held_out])))
