"""One view of a run, as a deck with a step for each tree."""

from collections.abc import Callable, Container
from dataclasses import replace
from functools import partial

from gbviz.engine.dataset import Dataset
from gbviz.formatting import quoted
from gbviz.lesson.explore.challenges import CHALLENGES
from gbviz.lesson.explore.comparison import predict_the_same
from gbviz.lesson.explore.evaluation import Evaluation
from gbviz.lesson.explore.experiments import EXPERIMENTS
from gbviz.lesson.explore.holding_out import obstacle
from gbviz.lesson.explore.judging import JUDGES
from gbviz.lesson.explore.views import TableHistory, Views
from gbviz.lesson.shared.scene import Chapter, Note, Phase, Place, Scene
from gbviz.lesson.shared.staircase import has_staircase
from gbviz.limits import MAX_TREES
from gbviz.render.control_sets import cards, tabs
from gbviz.render.controls import Button
from gbviz.render.markup import Html
from gbviz.workspace.view_state import ViewState
from gbviz.workspace.workspace import Workspace

FIRST, LAST = "trees/after/0", f"trees/after/{MAX_TREES}"

VIEWS = {
    "map": "Map",
    "holdout": "Hold-out",
    "threshold": "Threshold",
    "rows": "Rows",
    "importance": "Importance",
    "compare": "Compare",
    "experiments": "Experiments",
}
_WITH_HOLD_OUT = ("holdout", "threshold", "compare")


def tab_of(view: str) -> str:
    """A study has no tab of its own. Its view is "methods", or "tune/" and a setting's name."""
    return {"tune": "holdout", "methods": "compare"}.get(view.partition("/")[0], view)


def view_tabs(data: Dataset, current: str) -> Html:
    labels = VIEWS | {"threshold": JUDGES[data.task].label}
    if has_staircase(data):
        labels["map"] = "Staircase"
    return tabs("view", labels, current)


def percent_held_out(workspace: Workspace, view_state: ViewState) -> int:
    """The other views show the very model of the Walkthrough."""
    if view_state.view == "compare" and view_state.pinned:
        # Both runs hold rows out or neither does, so that their curves measure the same thing.
        tables = workspace.dataset(), view_state.pinned.dataset()
        if predict_the_same(*tables) and any(map(obstacle, tables)):
            return 0
    return view_state.holdout if view_state.view in _WITH_HOLD_OUT else 0


class Explore:
    def __init__(
        self,
        workspace: Workspace,
        view_state: ViewState,
        evaluation: Evaluation,
        pinned: Evaluation | None = None,
        pinned_elsewhere: str = "",
        history: TableHistory | None = None,
    ) -> None:
        """`pinned_elsewhere` names another table that has a pinned run, if this one has none."""
        self.view = tab_of(view_state.view) if tab_of(view_state.view) in VIEWS else "map"
        self._about_the_pin = _pin_with(pinned_elsewhere) if pinned_elsewhere else None
        if pinned and not predict_the_same(pinned.data, evaluation.data):
            self._about_the_pin, pinned = _pin_waiting(pinned.data, evaluation.data), None
        is_comparing = pinned and self.view == "compare"
        self.last = max(
            evaluation.run.n_rounds, pinned.run.n_rounds if pinned and is_comparing else 0
        )
        self.chapters = [Chapter("trees", "Trees", "", [Phase("after", "Trees", self.last + 1)])]
        # An experiment lasts until the learner changes its table, its settings or the view.
        self.experiment = next(
            (each for each in EXPERIMENTS.values() if each.is_set_up(workspace, view_state)),
            None,
        )
        self.challenge = self.challenge_met = ""  # keys
        for key, challenge in CHALLENGES.items():
            if self.view == "holdout" and challenge.is_set_up(workspace):
                self.challenge = key
                self.challenge_met = key if challenge.is_met(evaluation) else ""
        is_secret = self.experiment is not None
        self.views = Views(evaluation, view_state, pinned, is_secret, history or TableHistory())

    def scene(self, place: Place, follow: int | None = None) -> Scene:
        experiments = partial(_experiments, self.views.history.finished)
        make: Callable[[int, int | None], Scene] = getattr(self.views, self.view, experiments)
        scene = replace(make(place.step, follow), tabs=view_tabs(self.views.run.data, self.view))
        if self.view == "compare" and self._about_the_pin:
            scene = replace(scene, notes=[self._about_the_pin])
        if self.challenge:
            is_met = self.challenge == self.challenge_met
            challenge = CHALLENGES[self.challenge]
            return replace(
                scene,
                heading=f"✓ Done: {challenge.title}" if is_met else challenge.goal,
                sentence=challenge.verdict(self.views.evaluation),
                link=Button("Try another", "view", "experiments") if is_met else None,
                notes=[],
            )
        if self.experiment is None:
            return scene
        note = Note("Guess first", "Then press Play, or", Button("show the answer", "show_answer"))
        if place.step == self.last:
            evaluation = self.views.evaluation
            note = Note(
                "Answer", self.experiment.answer(evaluation, self.views.pinned or evaluation)
            )
        if (row := self.experiment.ringed_row) is not None:
            scene = replace(scene, figures=[self.views.decision_map.ringed(scene.figures[0], row)])
        return replace(
            scene,
            heading=self.experiment.question,
            sentence=scene.heading + ".",
            link=None,
            notes=[note],
            layout=f"{scene.layout} experiment",
        )


def _pin_with(table: str) -> Note:
    text = f"A pinned run stays with its table. Choose {quoted(table)} in the list to see it again."
    return Note("Pinned on another table", text)


def _pin_waiting(pinned: Dataset, now: Dataset) -> Note:
    if pinned.target == now.target:
        reason = f"The pinned run has other classes of {quoted(now.target)}, or another task."
    else:
        reason = (
            f"The pinned run predicts {quoted(pinned.target)}, and this one {quoted(now.target)}."
        )
    text = f"{reason} It stays pinned, and comes back when both predict the same thing."
    return Note("These two cannot be compared", text, Button("Unpin", "unpin"))


def _experiments(finished: Container[str], now: int, follow: int | None) -> Scene:
    buttons = [(Button(e.title, "experiment", key), e.question) for key, e in EXPERIMENTS.items()]
    goals = [
        (Button(f"{'✓' if key in finished else '⚑'} {c.title}", "challenge", key), f"{c.goal}.")
        for key, c in CHALLENGES.items()
    ]
    return Scene(
        heading="Challenges to meet, and questions to guess at",
        sentence="Each loads a table and settings of its own. Yours stays in the list of tables.",
        table=cards([*goals, *buttons]),
        layout="survey cards",
    )
