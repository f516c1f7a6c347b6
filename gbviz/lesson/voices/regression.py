"""Predicting a number: the score is the prediction, and there is nothing to convert."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import cast

import numpy as np

from gbviz.data.encode import label_text
from gbviz.engine.arrays import Floats, Ints, Mask
from gbviz.engine.losses import HuberLoss
from gbviz.engine.tree import leaf_name
from gbviz.formatting import capital, count, number
from gbviz.lesson.formula import (
    Num,
    Term,
    Word,
    equation,
    exact,
    listed,
    side_by_side,
    statement,
    total,
)
from gbviz.lesson.scene import Html, Note
from gbviz.lesson.step import Step
from gbviz.lesson.story import Moment
from gbviz.lesson.sums import written_sum
from gbviz.lesson.table import Working, numbers, short_number
from gbviz.lesson.voices.base import Opening, Voice
from gbviz.render.figure import Key, padded
from gbviz.render.fit_charts import Plotted
from gbviz.render.map_charts import wash
from gbviz.render.palette import look

_MOST_LISTED = 8
_LOWER = "In a leaf, the median of an even number of errors is the lower of the middle two."


class Regression(Voice):
    score = prediction = verdict_term = "prediction"
    symbol = ""
    loss = "squared-error loss"
    centre = "mean"

    @property
    def curvature(self) -> str:
        return "n"

    def opening(self) -> Opening:
        return [("First guess", self._first_guess)]

    def updates(self, moment: Moment) -> Sequence[Callable[[Moment], Step]]:
        return [self._new_predictions]

    def target_column(self) -> Working:
        data = self.story.run.data
        return Working(data.target, lambda i: short_number(data.y.item(i)))

    def observed_columns(self, moment: Moment) -> list[Working]:
        return []  # the target's own column is the observed value

    def plotted(self, output: int) -> Plotted:
        return self._plotted

    @cached_property
    def _plotted(self) -> Plotted:
        run, y = self.story.run, self.story.run.data.y[:, 0]
        low = min(y.min(), *(finished.scores.min() for finished in run.rounds))
        high = max(y.max(), *(finished.scores.max() for finished in run.rounds))
        worst = max(float(np.abs(y - finished.scores[:, 0]).max()) for finished in run.rounds)
        return Plotted(
            rows=run.data.row_numbers,
            observed=y,
            looks=self.story.classes,
            legend=[Key(look(1).glyph, "observed", look(1).css)],
            quantity=run.data.target[:20],
            limits=padded(low, high, 0.1),
            residual_limit=1.08 * worst or 1.0,
            threshold=None,
        )

    @cached_property
    def _middle(self) -> tuple[float, float]:
        """The first guess, and how far from it most of the final predictions lie."""
        run = self.story.run
        return run.start.item(), float(
            np.quantile(np.abs(run.rounds[-1].scores - run.start), 0.9)
        ) or 1.0

    def shades(self, predictions: Floats) -> str:
        above = (predictions[..., 0] - self._middle[0]) / self._middle[1]
        return wash(
            [look(0).colour, look(1).colour], (above > 0) * 1, 0.35 * np.abs(above).clip(max=1.3)
        )

    def dots(self, y: Floats, classes: Ints) -> tuple[Ints, list[Key]]:
        middle = self.story.show(self._middle[0])
        keys = [
            Key(look(i).glyph, f"{side} {middle}", look(i).css)
            for i, side in ((1, "above"), (0, "below"))
        ]
        return (y[:, 0] > self._middle[0]) * 1, [
            *keys,
            Key("▒", "deeper: predicted further from it"),
        ]

    def pens(self) -> list[str]:
        values = np.quantile(self.story.run.data.y, [0, 0.5, 1], method="nearest")
        return [label_text(float(value)) for value in values]

    def standing(self, y: Floats, classes: Ints, predictions: Floats) -> str:
        return f"a prediction is off by {number(np.abs(y - predictions).mean())} on average"

    def residual_sentence(self, moment: Moment) -> str:
        if moment.round > 1:
            return super().residual_sentence(moment)
        return (
            "Subtract the prediction from what was observed. The tree will be fitted to these "
            f"residuals, not to {self.story.run.data.target} itself."
        )

    def curvature_sum(self, moment: Moment, rows: Mask) -> Term:
        return exact(int(rows.sum()))

    def leaf_sentence(self, moment: Moment, rows: Mask) -> str:
        return "Residuals are already in the units of the prediction, so the leaf just takes their mean."

    def leaf_reasons(self, mean_residual: str) -> tuple[str, str, str]:
        return (
            "Why is this leaf a plain mean?",
            "With squared error the curve is a parabola already, and each row bends it by "
            "exactly 1: n in all.",
            f"Σr / n is the mean residual, {mean_residual}. Classification does the same "
            "division, but there a "
            "row bends the curve by p(1 − p), and so its leaves need Σp(1 − p).",
        )

    def verdict(self, scores: Floats) -> tuple[str, str, Html]:
        story, start, result = self.story, self.story.run.start[0], scores[0]
        return (
            f"{story.run.data.target}: {story.show(result)}",
            f"The first leaf and all the trees' steps add up to the prediction for the new {story.row_noun}.",
            equation(
                Word("prediction"),
                Word("start") + Word("all steps"),
                worked=Num(start) + Num(result - start),
                result=result,
                digits=story.digits,
            ),
        )

    def _first_guess(self) -> Step:
        story, start = self.story, self.story.run.start[0]
        source = "the base score" if self.has_base_score else f"the {self.centre}"
        formula = statement(Word("prediction"), Num(start), digits=story.digits)
        return Step(
            heading=f"The first guess is {source}, {story.show(start)}",
            question="With one number for every row, which is the best guess?",
            sentence=(
                f"The goal is to predict {story.run.data.target}. Boosting begins with one leaf that "
                "gives every row the same prediction. Press → to go on."
            ),
            formula=formula
            if self.has_base_score
            else self._start_formula(story.run.data.y[:, 0], start),
            columns=[Working("Prediction", lambda _: story.show(start), is_new=True)],
            charted=0,
            term=self.loss,
        )

    def _start_formula(self, y: Floats, start: float) -> Html:
        terms = [exact(value, self.story.row(i)) for i, value in enumerate(y[:_MOST_LISTED])]
        worked = (total(terms) if len(y) <= _MOST_LISTED else Num(y.sum())) / exact(len(y))
        return equation(Word("mean"), worked=worked, result=start, digits=self.story.digits)

    def _new_predictions(self, moment: Moment) -> Step:
        story = self.story
        old, new = (np.abs(each.errors[:, 0]) for each in (moment.before, moment.after))
        worse = new - old >= 10.0**-story.digits
        i = int((new - old).argmax())
        text = (
            f"Row {story.row(i)} was off by {story.show(old[i])}, and now by {story.show(new[i])}: "
            f"leaf {moment.leaf_of(i)} moves all its rows by the same amount."
        )
        notes = self.loss_notes(moment.round - 1, moment.round)
        if worse.any():
            notes.append(Note(f"{capital(story.rows(worse))} got worse", text))
        # These charts show the answer, so the question stands over the step before.
        return replace(
            self.new_scores(moment), charted=moment.round, notes=notes, question_trees=None
        )


class AbsoluteRegression(Regression):
    loss = "absolute error"
    centre = "median"
    residual = "pseudo-residual"
    is_newton = False

    def conventions(self, moment: Moment) -> dict[str, str]:
        return {"residual": "An error of exactly 0 counts as positive.", "output": _LOWER}

    def observed_columns(self, moment: Moment) -> list[Working]:
        return [numbers("Error", moment.before.errors[:, 0], self.story.digits)]

    def leaf_columns(self, moment: Moment) -> list[Working]:
        return [*self.observed_columns(moment), super().leaf_columns(moment)[-1]]

    def residual_sentence(self, moment: Moment) -> str:
        return (
            "The tree is told only which way each error lies: +1, or −1 if the prediction is too high. "
            "So a wild value counts no more than any other."
        )

    def residual_formula(self, moment: Moment, i: int) -> Html:
        error = self.error_formula(Word("error", f"row {self.story.row(i)}"), moment, i)
        return side_by_side(
            error,
            statement(
                Word("r"), self._rule(moment), Num(moment.residuals[i]), digits=self.story.digits
            ),
        )

    def leaf_sentence(self, moment: Moment, rows: Mask) -> str:
        return (
            "It outputs the median of their errors, which one wild value cannot drag. Of two in "
            "the middle, it takes the lower."
        )

    def leaf_formula(self, moment: Moment, leaf: int, rows: Mask) -> Html:
        median = self._median_of(
            "lower median" if rows.sum() % 2 == 0 else "median",
            moment.before.errors[rows, 0],
            "errors",
        )
        return statement(
            Word("output", leaf_name(leaf)),
            median,
            Num(moment.tree.outputs[leaf]),
            digits=self.story.digits,
        )

    def leaf_reasons(self, mean_residual: str) -> tuple[str, str, str]:
        return (
            "Why work from the median?",
            "",
            "A far row tilts it no more than a near one, so the mean can lie well off.",
        )

    def _rule(self, moment: Moment) -> Term:
        return Word("its sign, with 0 as +")

    def _start_formula(self, y: Floats, start: float) -> Html:
        return statement(
            self._median_of("median", y, "values"), Num(start), digits=self.story.digits
        )

    def _median_of(self, name: str, values: Floats, noun: str) -> Term:
        if len(values) > _MOST_LISTED:
            return Word(f"{name} of {count(len(values), noun[:-1])}")
        return listed(name, [Num(value) for value in np.sort(values)])


class HuberRegression(AbsoluteRegression):
    loss = "Huber loss"

    def conventions(self, moment: Moment) -> dict[str, str]:
        delta = f"δ is {number(self._loss(moment).delta)}."
        rule = "A leaf outputs the median of its errors plus their mean distance from it, each capped at ±δ."
        return {"residual": delta, "output": f"{delta} {rule} {_LOWER}"}

    def residual_sentence(self, moment: Moment) -> str:
        return (
            f"Errors are capped at δ = {number(self._loss(moment).delta)}, a size that at least 90% of them "
            "stay within. Small ones count in full, and a wild one only up to the cap."
        )

    def leaf_sentence(self, moment: Moment, rows: Mask) -> str:
        return (
            "It starts at the median of their errors, and adds their mean distance from it, each "
            "capped at δ."
        )

    def leaf_formula(self, moment: Moment, leaf: int, rows: Mask) -> Html:
        median, nudge = self._loss(moment).median_and_nudge(moment.before.errors[rows, 0])
        delta, errors = self._loss(moment).delta, moment.before.errors[:, 0]
        distances = written_sum(moment, rows, np.clip(errors - median, -delta, delta), Num)
        return equation(
            Word("output", leaf_name(leaf)),
            Word("median") + Word("mean capped distance"),
            worked=Num(median) + (distances / exact(int(rows.sum())) if distances else Num(nudge)),
            result=moment.tree.outputs[leaf],
            digits=self.story.digits,
        )

    def _rule(self, moment: Moment) -> Term:
        return Word(f"that, kept within ±{number(self._loss(moment).delta)}")

    def _loss(self, moment: Moment) -> HuberLoss:
        return cast(HuberLoss, moment.before.loss)
