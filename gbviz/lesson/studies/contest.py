"""Boosting against its relatives, all judged on the same held-out rows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from gbviz.engine import relatives
from gbviz.engine.arrays import Floats
from gbviz.engine.dataset import Dataset
from gbviz.engine.measures.cross_validation import is_within_noise
from gbviz.engine.measures.quality import errors_of
from gbviz.engine.measures.tree_by_tree import averaged, boosted, voted
from gbviz.engine.settings import Settings
from gbviz.engine.task import Task
from gbviz.formatting import count, listing, number, percent
from gbviz.lesson.explore.holding_out import held_out
from gbviz.lesson.shared.scene import Note, Scene
from gbviz.lesson.studies.study import Study
from gbviz.render.study_charts import Curve, methods_chart
from gbviz.render.tables import draw_grid

TREES = 50  # for each method. Boosting has more if its settings ask for more
_LABELS = {
    "boosting": "Gradient boosting",
    "adaboost": "AdaBoost",
    "forest": "Random forest",
    "bagging": "Bagging",
    "tree": "One deep tree",
}


class Contest(Study):
    def __init__(self, data: Dataset, settings: Settings, percent_held_out: int) -> None:
        super().__init__(data, settings)
        is_held = held_out(self.data, percent_held_out, settings.seed)
        self.training, self.test = (self.data.take(np.flatnonzero(m)) for m in (~is_held, is_held))
        self.curves: dict[str, list[float]] = {}  # the mean error after each tree
        self.errors: dict[str, Floats] = {}  # each row's, after the last
        self._trees = max(TREES, settings.n_trees)

    def scene(self) -> Scene:
        has_classes = self.data.task.has_classes
        measure = "Share of rows wrong" if has_classes else "Mean absolute error"
        ranked = sorted(self.curves, key=lambda key: self.curves[key][-1])
        lines = [[self._label(key), self._shown(self.curves[key][-1])] for key in ranked]
        curves = [Curve(key, self._label(key), np.array(each)) for key, each in self.curves.items()]
        heading, verdict = self._verdict(ranked) if self.is_done else ("Comparing the methods", "")
        return Scene(
            heading,
            f"All learn from {self.training.n_rows:,} rows, and are judged on "
            f"{self.test.n_rows:,} others. {verdict}".strip(),
            figures=[methods_chart(measure, curves, self._trees, self._shown, has_classes)],
            table=draw_grid(["At its last tree", measure], lines, css="slim"),
            notes=[Note("Set-up", self._set_up(), is_term=True), *self._about_the_sample()],
            layout="survey table still",
        )

    def _work(self) -> Iterator[object]:
        for key, stages in self._entrants().items():
            for predictions in stages:
                self.errors[key] = errors_of(self.test, predictions)
                self.curves.setdefault(key, []).append(float(self.errors[key].mean()))
                yield key

    def _entrants(self) -> dict[str, Iterator[Floats]]:
        data, x, seed = self.training, self.test.x, self.settings.seed
        entrants = {
            "guess": iter([np.tile(data.y.mean(axis=0), (self.test.n_rows, 1))]),
            "boosting": boosted(data, replace(self.settings, n_trees=self._trees), x),
            "tree": (make(data).predict(x) for make in [relatives.one_tree]),
            "bagging": islice(averaged(relatives.bagging(data, seed), x), TREES),
        }
        if len(data.features) > 1:
            forest = relatives.bagging(data, seed, relatives.usual_features_per_split(data))
            entrants["forest"] = islice(averaged(forest, x), TREES)
        if data.task is Task.BINARY:
            entrants["adaboost"] = islice(voted(relatives.adaboost(data), x), TREES)
        return entrants

    def _verdict(self, ranked: list[str]) -> tuple[str, str]:
        """A heading, and a sentence."""
        best = ranked[0]
        alike = [key for key in ranked if is_within_noise(self.errors[key], self.errors[best])]
        if "guess" in alike:
            return "No method clearly beats using no model", "A gap this small can be luck."
        if len(alike) == 1:
            return f"{self._label(best)} does best here", "Its lead is larger than the noise."
        names = listing([self._label(key) for key in alike], len(alike))
        return "No clear winner here", f"The gaps between these are within the noise: {names}."

    def _set_up(self) -> str:
        data = self.data
        sentences = ["Boosting has your settings, and the others are not tuned."]
        if self._trees > self.settings.n_trees:
            sentences = [
                f"Boosting has your settings, but {TREES} trees. The others are not tuned."
            ]
        if len(data.features) == 1:
            sentences.append("With one feature, a random forest is the same as bagging.")
        else:
            tried = count(relatives.usual_features_per_split(data), "feature")
            sentences.append(f"The forest tries {tried} at each split.")
        if data.task is Task.MULTICLASS:
            sentences.append(
                "Here every method grows a tree for each class. A library's forest uses one for all."
            )
        if data.task is Task.BINARY:
            sentences.append("AdaBoost uses stumps.")
        return " ".join(sentences)

    def _label(self, key: str) -> str:
        guess = "Always the commonest class" if self.data.task.has_classes else "Always the mean"
        return _LABELS.get(key, guess)

    def _shown(self, error: float) -> str:
        return percent(error) if self.data.task.has_classes else number(error)
