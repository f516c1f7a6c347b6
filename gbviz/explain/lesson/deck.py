"""The order of the steps: the answer first, and then the working."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from gbviz.explain.lesson import ending, overview
from gbviz.explain.lesson.row_info import RowInfo
from gbviz.explain.lesson.start import residual_scene, start_scene
from gbviz.explain.lesson.trees import path_scene, sharing_scene
from gbviz.explain.models.breakdown import Breakdown, Visit
from gbviz.formatting import count
from gbviz.lesson.shared.scene import Chapter, Phase, Place, Scene

_IN_DETAIL = 2  # Next visits this many trees, and skips the rest until the learner opens one


class _Steps(NamedTuple):
    label: str
    scenes: Sequence[Callable[[], Scene]]
    folded: int = 0


class Explain:
    def __init__(self, breakdown: Breakdown, trees_drawn: int) -> None:
        row_info = RowInfo(breakdown)
        has_residual = breakdown.observed is not None
        self._steps = {
            "answer": {
                "features": _Steps("By feature", [partial(overview.by_feature, row_info)]),
                "trees": _Steps("By tree", [partial(overview.by_tree, row_info)]),
            },
            "start": {
                "start": _Steps("The start", [partial(start_scene, row_info)]),
                "residual": _Steps(
                    "Its residual", [partial(residual_scene, row_info)] * has_residual
                ),
            },
            "trees": _tree_steps(row_info, trees_drawn),
            "end": {
                "link": _Steps("Prediction", [partial(ending.prediction_scene, row_info)]),
                "features": _Steps(
                    "Contributions", [partial(ending.contributions_scene, row_info)]
                ),
            },
        }
        trees = count(len(breakdown.model.rounds) * len(breakdown.model.start), "tree")
        titles = [("In short", ""), ("Start", ":"), (trees, "+"), ("Prediction", "→")]
        self.chapters = [
            Chapter(key, label, joiner, phases)
            for (key, steps), (label, joiner) in zip(self._steps.items(), titles, strict=True)
            if (phases := _phases(steps))
        ]

    def scene(self, place: Place, follow: int | None = None) -> Scene:
        return self._steps[place.chapter][place.phase].scenes[place.step]()


def _phases(steps: dict[str, _Steps]) -> list[Phase]:
    phases = (
        Phase(key, label, len(scenes), folded) for key, (label, scenes, folded) in steps.items()
    )
    return [phase for phase in phases if phase.steps]


def _tree_steps(row_info: RowInfo, trees_drawn: int) -> dict[str, _Steps]:
    drawn = _to_draw(row_info, max(trees_drawn, _IN_DETAIL))
    own = [visit for visit in drawn if visit.output == row_info.output]
    others = [visit for visit in drawn if visit.output != row_info.output]
    # Contributions are shown only after the step that explains them.
    shared = [visit for visit in own[:1] if visit.turns and row_info.breakdown.shap is None]
    walk = [partial(path_scene, row_info, visit, True) for visit in own[1:]]
    later = [(visit, f"trees/walk/{i}") for i, visit in enumerate(own[1:]) if i + 1 >= _IN_DETAIL]
    rest = [partial(ending.rest_scene, row_info, _IN_DETAIL, later)] * (
        len(row_info.visits) > _IN_DETAIL
    )
    return {
        "first": _Steps(
            "Tree 1", [partial(path_scene, row_info, visit, False) for visit in own[:1]]
        ),
        "sharing": _Steps(
            "Its features", [partial(sharing_scene, row_info, visit) for visit in shared]
        ),
        "walk": _Steps("Later trees", walk, len(later)),
        "rest": _Steps("The rest at once", rest),
        "others": _Steps(
            "Other classes' trees",
            [partial(path_scene, row_info, visit, True) for visit in others],
            len(others),
        ),
    }


def _to_draw(row_info: RowInfo, most: int) -> list[Visit]:
    """The first few trees, and those that move the row most."""
    every = [visit for visits in row_info.breakdown.visits for visit in visits]

    def rank(visit: Visit) -> tuple[bool, bool, float]:
        return visit.output != row_info.output, visit.number > _IN_DETAIL, -abs(visit.added)

    kept = sorted(every, key=rank)[:most]
    return sorted(kept, key=lambda visit: (visit.output, visit.number))
