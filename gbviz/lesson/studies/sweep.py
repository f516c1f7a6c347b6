"""Tuning one setting: its values in turn, each cross-validated on the same folds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gbviz.engine.arrays import Floats
from gbviz.engine.dataset import Dataset
from gbviz.engine.measures.cross_validation import FOLDS, folds, is_within_noise
from gbviz.engine.measures.quality import training_loss
from gbviz.engine.run import Run
from gbviz.engine.settings import Settings
from gbviz.formatting import listing, number
from gbviz.lesson.explore.decision_map import DecisionMap
from gbviz.lesson.explore.evaluation import Evaluation
from gbviz.lesson.shared.scene import Note, Scene
from gbviz.lesson.studies.study import Study
from gbviz.render.controls import Button, Choice
from gbviz.render.figure import Figure
from gbviz.render.markup import Html
from gbviz.render.study_charts import Offer, offers, sweep_chart
from gbviz.workspace.setting_names import NAMES, numbers_in_use

VALUES: dict[str, list[float]] = {
    "max_leaves": [2, 3, 4, 8, 16],
    "max_depth": [1, 2, 3, 4, 6],
    "n_trees": [3, 10, 25, 50, 150],
    "learning_rate": [0.01, 0.03, 0.1, 0.3, 1.0],
    "min_leaf_rows": [1, 3, 10, 20, 40],
    "subsample": [0.2, 0.4, 0.6, 0.8, 1.0],
    "reg_lambda": [0.0, 1.0, 3.0, 10.0, 50.0],
    "gamma": [0.0, 0.3, 1.0, 3.0, 10.0],
    "min_cover": [0.0, 1.0, 3.0, 10.0, 30.0],
}


def tunable(settings: Settings) -> list[str]:
    in_use = numbers_in_use(settings)
    return [name for name in VALUES if name in in_use]


class Tried(NamedTuple):
    value: float
    training: float  # the mean loss over the folds
    held_out: Floats  # for each fold
    picture: Html


class Sweep(Study):
    def __init__(
        self, data: Dataset, settings: Settings, name: str, axes: Sequence[str] = ()
    ) -> None:
        super().__init__(data, settings)
        self.name, self.tried, self._axes, self._loss = name, list[Tried](), axes, "loss"
        self.in_use = getattr(settings, name)
        self.values = sorted({*VALUES[name], *([] if self.in_use is None else [self.in_use])})

    @property
    def best(self) -> Tried:
        return min(self.tried, key=lambda each: float(each.held_out.mean()))

    def scene(self) -> Scene:
        about, names = NAMES[self.name], tunable(self.settings)
        heading = (
            f"Tuning {about.in_a_sentence}: {len(self.tried)} of {len(self.values)} values tried"
        )
        if self.is_done:
            heading = (
                f"Of these values, {about.in_a_sentence} does best at {_shown(self.best.value)}"
            )
        options = {f"tune/{name}": NAMES[name].label for name in names}
        return Scene(
            heading,
            f"Each value is fitted {FOLDS} times, with another fifth of the rows held out each time: "
            f"that is cross-validation. {self.verdict()}".strip(),
            controls=Choice("Tune", f"tune/{self.name}", "view", options=options).html(),
            figures=[self.figure()],
            tree=offers("The first fold's model", list(map(self._offer, self.tried))),
            notes=[Note(about.label, about.explained, is_term=True), *self._about_the_sample()],
            layout="survey strip still",
        )

    def figure(self) -> Figure:
        return sweep_chart(
            NAMES[self.name].label,
            self._loss,
            list(map(_shown, self.values)),
            np.array([each.training for each in self.tried]),
            np.array([each.held_out for each in self.tried]).reshape(-1, FOLDS),
        )

    def verdict(self) -> str:
        if not self.is_done:
            return ""
        best = self.best
        rivals = [each for each in self.tried if each is not best]
        alike = [each for each in rivals if is_within_noise(each.held_out, best.held_out)]
        if len(alike) == len(rivals):
            return "Every difference is within the noise between folds."
        if not alike:
            return "Compared fold by fold, its lead is larger than the noise."
        values = listing([_shown(each.value) for each in alike], len(alike))
        return f"Compared fold by fold, its lead over {values} is within the noise."

    def _work(self) -> Iterator[object]:
        """A learner's own splits are left out, as they were chosen with every row in view."""
        parts = folds(self.data, self.settings.seed)
        for value in self.values:
            settings, runs = replace(self.settings, **{self.name: value}), list[Run]()  # type: ignore[arg-type]
            for fold in parts:
                for run in Run.stages(fold.training, settings):
                    yield run
                runs.append(run)
            training = float(np.mean([training_loss(run, run.n_rounds) for run in runs]))
            held_out = np.array([fold.loss(run) for fold, run in zip(parts, runs, strict=True)])
            self.tried.append(Tried(value, training, held_out, self._picture(runs[0])))

    def _picture(self, run: Run) -> Html:
        evaluation = Evaluation.on_every_row(run)
        decision_map = DecisionMap(evaluation, self._axes)
        self._axes, self._loss = decision_map.names, evaluation.narration.loss
        return decision_map.miniature()

    def _offer(self, tried: Tried) -> Offer:
        is_in_use = tried.value == self.in_use
        use = Button(
            "In use" if is_in_use else "Use this",
            "setting",
            str(tried.value),
            subject=self.name,
            look="link",
            is_enabled=not is_in_use,
        )
        star = " ★" if self.is_done and tried is self.best else ""
        return Offer(tried.picture, _shown(tried.value) + star, use)


def _shown(value: float) -> str:
    return number(value, None)
