"""The Explore page's views. Each is a scene for any number of trees."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from gbviz.charts.figure import Key
from gbviz.charts.history_charts import Series, loss_chart, paths_chart, waterfall
from gbviz.charts.measure_charts import importance_chart, roc_chart
from gbviz.data.sampling import stratified
from gbviz.data.viewpoint import HOLD_OUTS, Viewpoint
from gbviz.engine.arrays import Floats
from gbviz.engine.measures import confusion, importances, roc
from gbviz.engine.settings import LABELS
from gbviz.formatting import count, listing, number, percent
from gbviz.lesson.controls import select, slider
from gbviz.lesson.explore.study import FEWEST_OF_A_CLASS, FEWEST_TO_HOLD_OUT, Study
from gbviz.lesson.explore.terrain import Terrain
from gbviz.lesson.glossary import term
from gbviz.lesson.scene import Action, Html, Note, Scene
from gbviz.lesson.story import capital
from gbviz.lesson.table import draw_grid, follow_field

_MOONS = Action("Try 300 rows in two moons", "moons")


class Views:
    def __init__(
        self, study: Study, viewpoint: Viewpoint, pinned: Study | None, is_secret: bool = False
    ) -> None:
        """`is_secret` hides what later trees will bring, so that the learner can guess."""
        self.is_secret = is_secret
        self.study, self.viewpoint, self.pinned = study, viewpoint, pinned
        self.run, self.voice, self.story = study.run, study.voice, study.voice.story

    @cached_property
    def terrain(self) -> Terrain:
        return Terrain(self.study, self.viewpoint.axes)

    def map(self, now: int, follow: int | None) -> Scene:
        terrain, story = self.terrain, self.story
        names = [feature.name for feature in self.run.data.features]
        pickers = [
            select(label, label.lower(), names, column)
            for label, column in zip(("Across", "Up"), terrain.columns, strict=False)
        ]
        pen = select("A click adds", "pen", story.labels, self.viewpoint.pen % len(story.labels))
        is_small = self.study.data.n_rows < FEWEST_TO_HOLD_OUT
        notes = [Note("Not shown", terrain.remark(), is_term=True)] if terrain.remark() else []
        return Scene(
            heading=f"{_after(now)}: {percent(self.study.accuracy(now))} of the rows are right",
            sentence="Click the map to add a row, or a point to change its class.",
            link=_MOONS if is_small else None,
            controls=Html("".join([*pickers, pen])),
            figures=[terrain.figure("Decision map", now, action="map")],
            tree=terrain.strip(now),
            notes=notes,
            layout="survey strip",
        )

    def holdout(self, now: int, follow: int | None) -> Scene:
        study, loss = self.study, self.voice.loss
        if not study.has_test:
            return Scene(
                heading="This table is too small to hold rows out",
                sentence=(
                    "A hold-out keeps some rows from the trees, and tests the model on them. That "
                    f"takes at least {FEWEST_TO_HOLD_OUT} rows, with {FEWEST_OF_A_CLASS} of each class, "
                    f"or one lucky row decides the result. This table has {study.data.n_rows:,}."
                ),
                link=_MOONS,
                layout="survey",
            )
        train, test, best = (
            study.training_losses,
            study.test_losses,
            int(study.test_losses.argmin()),
        )
        series = [Series("training", train), Series("held out", test, marks_best=True)]
        verdict = (
            f"It is lowest, {number(test[best])}, with {count(best, 'tree')}. Later trees learn the "
            "training rows' noise."
            if best < len(test) - 1
            else "It is lowest at the last tree, so more trees may help."
        )
        return Scene(
            heading=f"{_after(now)}: {loss} {number(train[now])} in training, {number(test[now])} held out",
            sentence=f"The held-out loss is on {study.is_held_out.sum():,} rows that no tree saw. {verdict}",
            controls=self._holdout_picker(),
            figures=[
                loss_chart("Loss", loss, series, now, self.is_secret),
                self.terrain.figure("Map", now),
            ],
            notes=[term("overfitting")],
            layout="survey",
        )

    def threshold(self, now: int, follow: int | None) -> Scene:
        study, threshold = self.study, self.run.settings.threshold
        observed = study.data.observed_classes[study.judged]
        counts = confusion(observed, study.verdicts(now)[study.judged], 2)
        (right_no, false_alarms), (misses, hits) = counts.tolist()
        curve = roc(observed * 1.0, self.run.predictions(study.scores(now))[study.judged, 0])
        no, yes = self.story.labels
        grid = draw_grid(
            ["Observed", f"Called {yes}", f"Called {no}"],
            [[yes, f"{hits:,}", f"{misses:,}"], [no, f"{false_alarms:,}", f"{right_no:,}"]],
        )
        spot = false_alarms / (false_alarms + right_no), hits / (hits + misses)
        return Scene(
            heading=f"{_after(now)}: the area under the ROC curve (AUC) is {number(curve.area)}",
            sentence=(
                f"On the {self._judged}, a threshold of {number(threshold, None)} finds {percent(spot[1])} "
                f"of {self.story.class_names[1]}, and raises a false alarm on {percent(spot[0])} of the rest."
            ),
            controls=self._holdout_picker(),
            figures=[roc_chart(curve, spot)],
            table=Html(
                slider(f"Threshold {number(threshold, 2)}", "threshold", threshold)
                + f'<div class="matrix"><h3>Confusion matrix</h3>{grid}</div>'
            ),
            notes=[term("AUC")],
            layout="survey table",
        )

    def rows(self, now: int, follow: int | None) -> Scene:
        story, run = self.story, self.run
        row = story.index_of(follow)
        row = (
            int(np.abs(run.after(run.n_rounds).residuals).max(axis=1).argmax())
            if row is None
            else row
        )
        some = np.union1d(stratified(story.classes, 30, seed=0), [row])
        scores = np.stack([finished.scores[some] for finished in run.rounds])
        paths, own = run.predictions(scores)[..., 0], some.tolist().index(row)
        plot = self.voice.plotted(0)
        value = story.show(paths[now, own])
        drawn = "Every row" if len(some) == run.data.n_rows else f"{len(some)} of the rows"
        return Scene(
            heading=f"{_after(now)}: row {story.row(row)} has a {self.voice.prediction} of {value}",
            sentence=(
                f"On the right, its {self.voice.score} is built up: the start, and then each tree's "
                "output times the learning rate. Click another row's point to follow it."
            ),
            controls=follow_field(run.data),
            figures=[
                paths_chart(drawn, plot, some, paths, now, row),
                waterfall(
                    f"Row {story.row(row)}", capital(self.voice.score), scores[:, own, 0], now
                ),
            ],
            layout="survey",
            has_every_row=False,
        )

    def importance(self, now: int, follow: int | None) -> Scene:
        names, shares = [feature.name for feature in self.run.data.features], self._importances
        top = int(shares[now].argmax())
        lead = f"{names[top]} has brought {percent(shares[now, top])} of the gain"
        return Scene(
            heading=f"{_after(now)}: {lead if shares[now].any() else 'no split has gained anything'}",
            sentence=(
                "A column's importance is its share of the gain of all the splits so far. It tells "
                "what the trees used, not what causes the outcome, and it favours columns with many values."
            ),
            figures=[importance_chart(names, shares[now], np.argsort(-shares[-1], kind="stable"))],
            layout="survey",
        )

    def compare(self, now: int, follow: int | None) -> Scene:
        study, pinned, loss = self.study, self.pinned, self.voice.loss
        if pinned is None:
            return Scene(
                heading="Compare two runs",
                sentence="Pin this run, then change a setting. Both stay in view, tree by tree.",
                link=Action("Pin this run", "pin"),
                figures=[
                    loss_chart(
                        capital(self._judged), loss, [Series("now", study.judged_losses)], now
                    ),
                    self.terrain.figure("Now", now),
                ],
                layout="survey",
            )
        old, new = (each.judged_losses for each in (pinned, study))
        series = [Series("now", new, study.has_test), Series("pinned", old, pinned.has_test)]
        was, has_become = _differences(pinned, study), _differences(study, pinned)
        a, b = (number(losses[min(now, len(losses) - 1)]) for losses in (old, new))
        return Scene(
            heading=f"{_after(now)}: {loss} {a} pinned, {b} now",
            sentence=f"The pinned run has {was}, and this one {has_become}."
            if was
            else "Now change a setting.",
            link=Action("Pin this run instead", "pin"),
            controls=self._holdout_picker(),
            figures=[
                loss_chart(capital(self._judged), loss, series, now, self.is_secret),
                replace(self._pinned_terrain.figure("Pinned", now), legend=[Key("", was)]),
                replace(self.terrain.figure("Now", now), legend=[Key("", has_become)]),
            ],
            layout="survey",
        )

    @cached_property
    def _pinned_terrain(self) -> Terrain:
        return Terrain(self.pinned or self.study, self.terrain.names)

    @cached_property
    def _importances(self) -> Floats:
        return importances(self.run)

    @property
    def _judged(self) -> str:
        return "held-out rows" if self.study.has_test else "training rows"

    def _holdout_picker(self) -> Html:
        options = [f"{share}%" for share in HOLD_OUTS]
        picker = select("Hold out", "holdout", options, HOLD_OUTS.index(self.viewpoint.holdout))
        return picker if self.study.has_test else Html("")


def _after(now: int) -> str:
    return f"After {count(now, 'tree')}" if now else "At the start"


def _differences(study: Study, other: Study) -> str:
    """How a run is unlike another."""
    own, others = vars(study.run.settings), vars(other.run.settings)
    changes = [f"{LABELS[n].lower()} {_said(own[n])}" for n in LABELS if own[n] != others[n]]
    if not (
        np.array_equal(study.data.x, other.data.x, equal_nan=True)
        and np.array_equal(study.data.y, other.data.y)
    ):
        changes.append(f"its own table of {count(study.data.n_rows, 'row')}")
    return listing(changes)


def _said(value: object) -> str:
    return (
        "off" if value is None else number(value, None) if isinstance(value, float) else str(value)
    )
