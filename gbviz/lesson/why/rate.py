"""Why a learning rate? The same table at several."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from gbviz.data.sampling import stratified
from gbviz.engine.arrays import Ints
from gbviz.engine.measures.quality import mean_loss
from gbviz.engine.run import Run
from gbviz.formatting import count, listing, number
from gbviz.lesson.shared.glossary import term
from gbviz.lesson.shared.narration.base import Narration
from gbviz.lesson.shared.scene import Note, Scene
from gbviz.render.controls import Button
from gbviz.render.history_charts import Series, loss_chart, paths_chart

_TREES, _MOST_ROWS = 20, 500
_MOST_WORK = 10**7  # for each rate, counted as in `limits`


class Rates:
    def __init__(self, narration: Narration) -> None:
        self.narration, self.run_info = narration, narration.run_info

    @cached_property
    def runs(self) -> list[Run]:
        """The learner's rate takes the place of the nearest of three usual ones."""
        run, rates = self.run_info.run, [0.1, 0.3, 1.0]
        own = run.settings.learning_rate
        rates[int(np.abs(np.log(np.divide(rates, own))).argmin())] = own
        settings = replace(run.settings, n_trees=_TREES, stop_below=0)
        data = run.data.take(self._rows)
        return [Run.fit(data, replace(settings, learning_rate=r), run.choices) for r in rates]

    @cached_property
    def _rows(self) -> Ints:
        run = self.run_info.run
        work_a_row = len(run.data.features) * _TREES * len(run.start) * run.method.growth.leaf_limit
        size = max(min(_MOST_ROWS, _MOST_WORK // work_a_row), 2 * len(run.start), 30)
        return stratified(self.run_info.classes, size, seed=0)

    def paths(self, step: int, follow: int | None) -> Scene:
        some = stratified(self.run_info.classes[self._rows], 24, seed=0)
        plot = self.narration.target.plotted(0)
        figures = [
            paths_chart(
                f"Rate {number(run.settings.learning_rate, None)}",
                plot,
                self._rows[some],
                run.predictions(run.score_history(some))[..., 0],
            )
            for run in self.runs
        ]
        predicted, unit = self.narration.prediction, self.run_info.unit
        if self.run_info.run.data.task.has_classes:
            predicted += f" of {self.run_info.class_scored_by(0)}"
        return Scene(
            heading="Why a learning rate?",
            sentence=(
                f"Each line is one row's {predicted}, {unit} by {unit}{self._sample}. The rate "
                "multiplies each tree's output: a high rate takes long steps, and a low rate short ones."
            ),
            figures=figures,
            notes=[term("learning rate"), *self._own_splits],
            layout="picture",
        )

    def losses(self, step: int, follow: int | None) -> Scene:
        series = [
            Series(
                f"rate {number(run.settings.learning_rate, None)}",
                mean_loss(run, run.data.y, run.score_history(np.arange(run.data.n_rows))),
            )
            for run in self.runs
        ]
        ends = listing([f"{number(each.losses[-1])} at {each.name}" for each in series])
        return Scene(
            heading="A fast fit is not the goal",
            sentence=(
                f"After {count(_TREES, self.run_info.unit)} the mean {self.narration.loss} is "
                f"{ends}{self._sample}. That is on the rows that the trees were fitted to. On new "
                f"rows, small steps often do better. {self.narration.loss_remark()}"
            ).strip(),
            link=Button("Try that as an experiment", "visit_experiment", "rate", page="explore"),
            figures=[loss_chart("On the training rows", self.narration.loss, series)],
            notes=[self.narration.explain(self.narration.loss_term), *self._own_splits],
            layout="picture",
        )

    @property
    def _own_splits(self) -> list[Note]:
        trees = (tree for run in self.runs for each in run.rounds for tree in each.trees)
        if not any(tree.shape.has_choices for tree in trees):
            return []
        return [Note("✎ Your choices", "The splits that you chose are kept at each rate.")]

    @property
    def _sample(self) -> str:
        size = len(self._rows)
        return f", on a sample of {size} rows" if size < self.run_info.run.data.n_rows else ""
