"""The sections of "Why it works", as one deck."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property, partial

from gbviz.engine.run import Run
from gbviz.engine.task import Task
from gbviz.errors import InputError
from gbviz.lesson.shared.narration import narration_for
from gbviz.lesson.shared.run_info import RunInfo
from gbviz.lesson.shared.scene import Chapter, Phase, Place, Scene
from gbviz.lesson.why import gradient, leaf, odds
from gbviz.lesson.why.rate import Rates
from gbviz.lesson.why.split import SplitScenes
from gbviz.lesson.why.topic import Topic
from gbviz.render.control_sets import as_link, picker
from gbviz.render.controls import Button
from gbviz.render.markup import Html
from gbviz.workspace.workspace import Node

Maker = Callable[[int, int | None], Scene]  # from the step within its phase, and the row followed

# How scores become predictions.
_ABOUT_SCORES = {
    Task.BINARY: {
        ("odds", "Log-odds"): [
            ("scales", "Three scales", odds.three_scales),
            ("add", "Why not probabilities", odds.adding_to_a_probability),
        ]
    },
    Task.MULTICLASS: {
        ("softmax", "Softmax"): [("bars", "Scores to probabilities", odds.scores_to_shares)]
    },
}


class Why:
    def __init__(self, run: Run, asked: Node, leaf_path: str | None = None) -> None:
        if not run.n_rounds:
            raise InputError("Training stopped before any tree. Lower “Stop below”.")
        self.topic = topic = Topic(narration_for(RunInfo(run)), asked, leaf_path)
        rates, columns = Rates(topic.narration), len(run.data.features)
        splits = cache(partial(SplitScenes, topic))
        self._sections: dict[tuple[str, str], list[tuple[Phase, Maker]]] = {
            **{
                title: [(Phase(key, label, 1), partial(make, topic)) for key, label, make in scenes]
                for title, scenes in _ABOUT_SCORES.get(run.data.task, {}).items()
            },
            ("gradient", "Gradient"): [
                (Phase("slope", "A row's slope", 1), partial(gradient.tangent, topic)),
                (Phase("trees", "Regression trees", 1), partial(gradient.regression_trees, topic)),
            ],
            ("leaf", "Leaf output"): [
                (
                    Phase("derive", "Line by line", leaf.step_count(topic.narration)),
                    lambda i, _: leaf.Derivation(topic).scene(i),
                ),
            ],
            ("split", "Split"): [
                (Phase("all", "All columns", 1), lambda *_: splits().scene(0)),
                (
                    Phase("column", "Column by column", columns),
                    lambda i, _: splits().scene(i + 1),
                ),
            ],
            ("rate", "Learning rate"): [
                (Phase("paths", "Side by side", 1), rates.paths),
                (Phase("loss", "Loss", 1), rates.losses),
            ],
        }
        self.chapters = [
            Chapter(key, label, "", [phase for phase, _ in phases])
            for (key, label), phases in self._sections.items()
        ]

    def scene(self, place: Place, follow: int | None = None) -> Scene:
        make = next(
            make
            for (key, _), phases in self._sections.items()
            for phase, make in phases
            if (key, phase.key) == place[:2]
        )
        back = as_link(Button("Back to the Walkthrough", page="walkthrough"))
        controls = back if place.chapter == "rate" else self._tree_picker + back
        scene = make(place.step, follow)
        return replace(scene, controls=scene.controls + controls)

    @cached_property
    def _tree_picker(self) -> Html:
        trees = self.topic.run_info.trees()
        here = [(m.round, m.output) for m in trees].index(self.topic.node[:2])
        return picker("About", "tree", [tree_info.title for tree_info in trees], here).html()
