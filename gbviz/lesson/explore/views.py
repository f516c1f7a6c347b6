"""The Explore page's views. Each is a scene for any number of trees."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gbviz.data.sampling import stratified
from gbviz.engine.arrays import Floats
from gbviz.engine.measures.quality import importances
from gbviz.formatting import capital, count, number, percent
from gbviz.lesson.explore.comparison import caveats, curves
from gbviz.lesson.explore.decision_map import DecisionMap
from gbviz.lesson.explore.dependence import Dependence
from gbviz.lesson.explore.differences import Compared, differences
from gbviz.lesson.explore.evaluation import Evaluation
from gbviz.lesson.explore.holding_out import FEWEST_TO_HOLD_OUT, EarlyStop, obstacle, rises, trend
from gbviz.lesson.explore.judging import JUDGES
from gbviz.lesson.shared.glossary import term
from gbviz.lesson.shared.run_info import TreeInfo
from gbviz.lesson.shared.scene import Note, Scene
from gbviz.lesson.shared.staircase import Staircase
from gbviz.lesson.shared.step import Growth
from gbviz.names import all_shown
from gbviz.render.control_sets import as_link, follow_field, html_of, picker
from gbviz.render.controls import Button
from gbviz.render.figure import Key, on_the_same_axes
from gbviz.render.history_charts import Series, loss_chart, paths_chart, waterfall
from gbviz.render.markup import NOTHING, Html
from gbviz.render.measure_charts import importance_chart
from gbviz.workspace.shapes import Recipe
from gbviz.workspace.view_state import HOLD_OUTS, ViewState

_BRIEF = 20  # letters: a difference this short serves as a run's name
_AXES = {"across": "Across", "up": "Up"}
_MOONS = Button("Try 300 rows in two moons", "shape", "Moons")
_TUNE = Button("Tune a setting", "view", "tune/")
_CONTEST = Button("Why not a forest? Compare methods", "view", "methods")
_WAVE = Button("See the staircase on a wave", "shape", "Wave", look="link")


class TableHistory(NamedTuple):
    """What the session remembers, and the runs themselves cannot tell."""

    recipe: Recipe | None = None  # that made the table
    pinned_recipe: Recipe | None = None
    early_stop: EarlyStop | None = None
    finished: tuple[str, ...] = ()  # the challenges that have been met, among other things


class Views:
    def __init__(
        self,
        evaluation: Evaluation,
        view_state: ViewState,
        pinned: Evaluation | None,
        is_secret: bool,
        history: TableHistory,
    ) -> None:
        """`is_secret` hides what later trees will bring, so that the learner can guess."""
        self.is_secret, self.history = is_secret, history
        self.evaluation, self.view_state, self.pinned = evaluation, view_state, pinned
        self.run, self.narration, self.run_info = (
            evaluation.run,
            evaluation.narration,
            evaluation.narration.run_info,
        )

    @cached_property
    def decision_map(self) -> DecisionMap:
        return DecisionMap(self.evaluation, self.view_state.axes)

    def map(self, now: int, follow: int | None) -> Scene:
        decision_map, data, pens = (
            self.decision_map,
            self.evaluation.data,
            self.narration.target.pens(),
        )
        target, predictions = self.narration.target, self.evaluation.predictions(now)
        standing = target.standing(data.y, data.observed_classes, predictions)
        heading = f"{self._after(now)}: {standing}"
        caution = target.against_no_model(data.observed_classes, predictions)
        if self.evaluation.staircase:
            scene = self._staircase(self.evaluation.staircase, heading, now)
            return replace(scene, sentence=f"{caution} {scene.sentence}".strip())
        names = [feature.name for feature in self.run.data.features]
        pickers = [
            picker(label, action, names, column)
            for (action, label), column in zip(_AXES.items(), decision_map.columns, strict=False)
        ]
        pen = picker("A click adds", "pen", pens, self.view_state.pen % len(pens))
        is_small = self.evaluation.data.n_rows < FEWEST_TO_HOLD_OUT
        notes = (
            [Note("Not shown", decision_map.remark(), is_term=True)]
            if decision_map.remark()
            else []
        )
        return Scene(
            heading=heading,
            sentence=(
                f"{caution} The colours show what the model predicts. Click the map to add a row, "
                f"or a point to change its {self.run_info.target}."
            ).strip(),
            link=_MOONS if is_small else None,
            controls=html_of(*pickers, pen, *([_WAVE] if is_small else [])),
            figures=[decision_map.figure("Decision map", now, action="map")],
            tree=decision_map.strip(now),
            notes=notes,
            layout="survey strip",
        )

    def holdout(self, now: int, follow: int | None) -> Scene:
        evaluation, loss = self.evaluation, self.narration.loss
        if problem := obstacle(evaluation.data):
            return Scene(
                heading=problem.heading,
                sentence="A hold-out keeps some rows from the trees, and tests the model on them. "
                + problem.reason,
                link=replace(_MOONS, label="See early stopping on 300 rows"),
                layout="survey",
            )
        train, test = evaluation.training_losses, evaluation.test_losses
        series = [Series("training", train), Series("held out", test, marks_best=True)]
        best = int(test.argmin())
        offer = Button(f"Stop at {count(best, self.run_info.unit)}", "stop_at", str(best))
        stop = offer if 0 < best < self.run.n_rounds else None
        verdict = trend(train, test, self.run_info.unit, self.history.early_stop)
        # Beside the first trees' great fall, a rise by half would look flat.
        ceiling = 2.5 * float(test[-1]) if rises(test) and test[-1] < test[0] / 5 else np.inf
        return Scene(
            heading=f"{self._after(now)}: {loss} {number(train[now])} in training, "
            f"{number(test[now])} held out",
            sentence=(
                f"The held-out loss is on {evaluation.is_held_out.sum():,} rows that no tree "
                f"saw. {verdict} {self.narration.loss_remark()}"
            ).strip(),
            controls=self._holdout_picker() + _TUNE.html(),
            figures=[
                loss_chart("Loss", loss, series, now, self.is_secret, ceiling),
                self.decision_map.figure("Model", now),
            ],
            notes=[term("overfitting"), term("early stopping")._replace(action=stop)],
            layout="survey",
        )

    def threshold(self, now: int, follow: int | None) -> Scene:
        scene = JUDGES[self.run.data.task].scene(self.evaluation, now)
        return replace(
            scene, heading=f"{self._after(now)}: {scene.heading}", controls=self._holdout_picker()
        )

    def rows(self, now: int, follow: int | None) -> Scene:
        run_info, run = self.run_info, self.run
        row = run_info.index_of(follow)
        row = (
            int(np.abs(run.after(run.n_rounds).errors).max(axis=1).argmax()) if row is None else row
        )
        some = np.union1d(stratified(run_info.classes, 30, seed=0), [row])
        scores = run.score_history(some)
        k = run_info.output_of(row)
        paths, own = run.predictions(scores)[..., k], some.tolist().index(row)
        plot = self.narration.target.plotted(k)
        value = run_info.show(paths[now, own])
        if run.data.task.has_classes:
            name = run_info.class_scored_by(k)
            standing = f"row {run_info.row(row)} has a probability of {value} for {name}"
        else:
            standing = f"row {run_info.row(row)} has a prediction of {value}"
        why = (
            "No row ends up fitted worse than this one. "
            if run_info.index_of(follow) is None
            else ""
        )
        drawn = "Every row" if len(some) == run.data.n_rows else f"{len(some)} of the rows"
        return Scene(
            heading=f"{self._after(now)}: {standing}",
            sentence=(
                f"{why}In the second chart, its {self.narration.score_name(k)} is built up: the start, "
                "and then each tree's output times the learning rate. Click another row's point to follow it."
            ),
            controls=follow_field(run_info.row(-1)),
            figures=[
                paths_chart(drawn, plot, some, paths, now, row),
                waterfall(
                    f"Row {run_info.row(row)}",
                    capital(self.narration.score_name(k)),
                    scores[:, own, k],
                    now,
                    run_info.show,
                ),
            ],
            layout="survey",
            has_every_row=False,
        )

    def importance(self, now: int, follow: int | None) -> Scene:
        names = all_shown((feature.name for feature in self.run.data.features), 30)
        shares = self._importances
        top, remark = int(shares[now].argmax()), self.narration.method.importance_remark
        lead = f"{names[top]} has brought {percent(shares[now, top])} of the gain"
        figures = [importance_chart(names, shares[now], np.argsort(-shares[-1], kind="stable"))]
        notes = [Note("Unlike the library's default", remark)] if remark else []
        controls = NOTHING
        if len(names) > 1:
            figures.append(self._dependence.figure(now))
            notes.append(Note("Partial dependence", self._dependence.explanation(), is_term=True))
            controls = picker(
                "Partial dependence on", "across", names, self._dependence.column
            ).html()
        return Scene(
            heading=f"{self._after(now)}: {lead if shares[now].any() else 'no split has gained anything'}",
            sentence=(
                "A column's importance is its share of the gain of all the splits so far. It tells "
                "what the trees used, not what causes the outcome, and it favours columns with many values."
            ),
            controls=controls,
            figures=figures,
            notes=notes,
            layout="survey",
        )

    def compare(self, now: int, follow: int | None) -> Scene:
        evaluation, pinned, loss = self.evaluation, self.pinned, self.narration.loss
        if pinned is None:
            return Scene(
                heading="Compare two runs",
                sentence="Pin this run, then change a setting. Both stay in view, tree by tree.",
                link=Button("Pin this run", "pin"),
                controls=self._to_the_contest
                + as_link(Button("Compare classic boosting with XGBoost", "methods")),
                figures=[
                    loss_chart(
                        capital(evaluation.judged_rows),
                        loss,
                        [Series("now", evaluation.judged_losses)],
                        now,
                    ),
                    self.decision_map.figure("Now", now),
                ],
                layout="survey",
            )
        loss, old, new = curves(pinned, evaluation)
        was, has_become = self._differences
        is_brief = all(0 < len(text) <= _BRIEF for text in (was, has_become)) and was != has_become
        old_name, new_name = (
            (f"with {was}", f"with {has_become}") if is_brief else ("pinned", "now")
        )
        series = [
            Series(new_name, new, evaluation.has_test),
            Series(old_name, old, pinned.has_test),
        ]
        a, b = (number(losses[min(now, len(losses) - 1)]) for losses in (old, new))
        outcome = f"{a} {old_name} and {b} {new_name}"
        if not is_brief:
            outcome = f"{a} in the pinned run, and {b} in this one"
        sides = [
            f"{side}: {text}." for side, text in (("Pinned", was), ("Now", has_become)) if text
        ]
        caveat = caveats(pinned, evaluation, now)
        old_map, new_map = on_the_same_axes(
            *(
                each.figure(title, now)
                for each, title in zip(self._compared_maps, ("Pinned", "Now"), strict=True)
            )
        )
        return Scene(
            heading=f"{self._after(now)}: {loss} {outcome}",
            sentence=" ".join(sides) or "Now change a setting.",
            link=Button("Pin this run instead", "pin"),
            controls=self._holdout_picker()
            + as_link(Button("Unpin", "unpin"))
            + self._to_the_contest,
            figures=[
                loss_chart(capital(evaluation.judged_rows), loss, series, now, self.is_secret),
                replace(old_map, legend=[Key("", was)]),
                replace(new_map, legend=[Key("", has_become)]),
            ],
            notes=[Note("Keep in mind", caveat)] if caveat else [],
            layout="survey",
        )

    def _staircase(self, staircase: Staircase, heading: str, now: int) -> Scene:
        run_info, pens = self.run_info, self.narration.target.pens()
        pen = self.view_state.pen % len(pens)
        output = pen if run_info.has_tree_per_class else 0
        tree = Growth(TreeInfo(run_info, now + 1, output)) if now < self.run.n_rounds else None
        fit = replace(staircase.fit_chart(now, output), action="add_row", takes_points=True)
        use = f", to which {tree.tree_info.name} is fitted" if tree else ""
        label = "Show, and add" if run_info.has_tree_per_class else "A click adds"
        return Scene(
            heading=heading,
            sentence=(
                f"The model is a staircase. The second chart has the {self.run_info.residual}s that it "
                f"leaves{use}. Click on the first chart to add a row there."
            ),
            controls=picker(label, "pen", pens, pen).html() if run_info.labels else NOTHING,
            figures=[fit, staircase.residual_chart(now, output, tree=tree)],
            layout="survey",
        )

    @cached_property
    def _dependence(self) -> Dependence:
        """On the column chosen or, until then, the most important."""
        leader = int(self._importances[-1].argmax())
        return Dependence(
            self.evaluation, self.decision_map.columns[0] if self.view_state.axes else leader
        )

    @cached_property
    def _differences(self) -> tuple[str, str]:
        """What only the pinned run has, and what only the current one has."""
        assert self.pinned
        old = Compared(self.pinned, self.history.pinned_recipe)
        new = Compared(self.evaluation, self.history.recipe)
        return differences(old, new), differences(new, old)

    @cached_property
    def _compared_maps(self) -> list[DecisionMap]:
        """The pinned run's and the current one's."""
        assert self.pinned
        evaluations, colours = (self.pinned, self.evaluation), None
        if not self.run.data.task.has_classes:
            # One colour must mean one number. The better run's scale shows the table's own pattern.
            colours = min(evaluations, key=lambda each: each.judged_errors[-1]).narration.target
        return [DecisionMap(each, self.decision_map.names, colours) for each in evaluations]

    @cached_property
    def _importances(self) -> Floats:
        return importances(self.run)

    @property
    def _to_the_contest(self) -> Html:
        return NOTHING if obstacle(self.evaluation.data) else _CONTEST.html()

    def _after(self, now: int) -> str:
        return f"After {count(now, self.run_info.unit)}" if now else "At the start"

    def _holdout_picker(self) -> Html:
        options = [f"{share}%" for share in HOLD_OUTS]
        chosen = HOLD_OUTS.index(self.view_state.holdout)
        return (
            picker("Hold out", "holdout", options, chosen).html()
            if self.evaluation.has_test
            else NOTHING
        )
