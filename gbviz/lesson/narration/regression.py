"""Predicting a number: the score is the prediction, and there is nothing to convert."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

import numpy as np

from gbviz.engine.arrays import Floats, Mask
from gbviz.engine.losses import HuberLoss
from gbviz.formatting import capital, count, leaf_name
from gbviz.lesson.narration.base import LeafReasons, Narration, OpeningStep, Verdict, error_formula
from gbviz.lesson.overshoots import model_overshoot
from gbviz.lesson.scene import Note
from gbviz.lesson.step import Step
from gbviz.lesson.story import Moment
from gbviz.lesson.sums import written_sum
from gbviz.lesson.table import numbers
from gbviz.render.formula import (
    Num,
    Term,
    Word,
    equation,
    exact,
    increase,
    listed,
    side_by_side,
    statement,
    total,
)
from gbviz.render.markup import Html
from gbviz.render.tables import Working

_MOST_LISTED = 8
_LOWER = "In a leaf, the median of an even number of errors is the lower of the middle two."


class SquaredError(Narration):
    score = prediction = "prediction"
    loss, curvature, centre = "squared-error loss", "1", "mean"
    start_hint = "Take the mean of the observed values."

    def opening(self) -> Sequence[OpeningStep]:
        return [OpeningStep("first guess", "First guess", self._first_guess)]

    def conversion(self, moment: Moment) -> Callable[[], Step]:
        return partial(self._new_predictions, moment)

    def curvature_sum(self, moment: Moment, rows: Mask) -> Term:
        return exact(int(rows.sum()))

    def leaf_sentence(self) -> str:
        if self.story.run.method.penalty:
            return "The leaf starts from the mean of their residuals."
        return "The leaf outputs the mean of their residuals: their sum (Σ) over their number."

    def leaf_reasons(self, mean_residual: str) -> LeafReasons:
        is_shrunk = bool(self.story.run.method.penalty)
        return LeafReasons(
            "Why is this leaf nearer 0 than the mean?"
            if is_shrunk
            else "Why is this leaf a plain mean?",
            "With squared error the curve is a parabola already, and each row bends it by "
            "exactly 1: n in all.",
            f"Σr / n is the mean residual, {mean_residual}. Classification does the same division, "
            "but there a row bends the curve by p(1 − p), and so its leaves need Σp(1 − p).",
        )

    def verdict(self, scores: Floats) -> Verdict:
        story, start, result = self.story, self.story.run.start[0], scores[0]
        rule = Word("start") + Word("all steps")
        return Verdict(
            f"{story.run.data.target}: {story.show(result)}",
            f"The first leaf and all the trees' steps add up to the prediction for the new {story.row_noun}.",
            increase(Word("prediction"), rule, start, result, story.digits),
            "prediction",
        )

    def _first_guess(self) -> Step:
        story, start = self.story, self.story.run.start[0]
        has_base_score = story.run.method.base_score is not None
        source = "the base score" if has_base_score else f"the {self.centre}"
        formula = statement(Word("prediction"), Num(start), digits=story.digits)
        return Step(
            heading=f"The first guess is {source}, {story.show(start)}",
            question="With one number for every row, which is the best guess?",
            sentence=(
                f"The goal is to predict {story.run.data.target}. Boosting begins with one leaf: a "
                "box that gives every row the same prediction."
            ),
            formula=formula
            if has_base_score
            else self._start_formula(story.run.data.y[:, 0], start),
            columns=[Working("Prediction", lambda _: story.show(start), is_new=True)],
            charted=0,
            term=self.loss,
        )

    def _new_predictions(self, moment: Moment) -> Step:
        story, digits = self.story, self.story.digits
        old, new = (np.abs(each.errors[:, 0]) for each in (moment.before, moment.after))
        worse, i = story.can_be_seen(new - old), int((new - old).argmax())
        notes = model_overshoot(story, moment.round - 1, moment.round, self.loss)
        if worse.any():
            text = (
                f"Row {story.row(i)} was off by {story.show(old[i])}, and now by "
                f"{story.show(new[i])}: leaf {moment.leaf_of(i)} moves all its rows by the same amount."
            )
            notes.append(Note(f"{capital(story.rows(worse))} got worse", text))
        return Step(
            heading=f"New predictions: {(new < old).sum():,} of {len(new):,} rows moved closer",
            question="Did every row get better?",
            sentence=(
                f"On average, a prediction was off by {story.show(old.mean())}. It is now off by "
                f"{story.show(new.mean())}."
            ),
            row_formula=lambda i: error_formula(
                Word(self.error, f"row {story.row(i)}"), moment, i, moment.after
            ),
            columns=[
                numbers("Old prediction", moment.before.predictions[:, 0], digits),
                numbers("New prediction", moment.after.predictions[:, 0], digits, is_new=True),
            ],
            charted=moment.round,
            notes=notes,
            term="prediction",
        )

    def _start_formula(self, y: Floats, start: float) -> Html:
        terms = [exact(value, self.story.row(i)) for i, value in enumerate(y[:_MOST_LISTED])]
        worked = (total(terms) if len(y) <= _MOST_LISTED else Num(y.sum())) / exact(len(y))
        return equation(Word("mean"), worked=worked, result=start, digits=self.story.digits)


class AbsoluteError(SquaredError):
    loss = "absolute error"
    centre = "median"
    residual, error = "pseudo-residual", "error"
    is_newton = False
    start_hint = "Take the median of the observed values."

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
        error = error_formula(Word("error", f"row {self.story.row(i)}"), moment, i, moment.before)
        return side_by_side(
            error,
            statement(
                Word("r"), self._rule(moment), Num(moment.residuals[i]), digits=self.story.digits
            ),
        )

    def leaf_sentence(self) -> str:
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

    def leaf_reasons(self, mean_residual: str) -> LeafReasons:
        return LeafReasons(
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


class Huber(AbsoluteError):
    loss = "Huber loss"

    def conventions(self, moment: Moment) -> dict[str, str]:
        delta = f"δ is {self.story.show(self._loss(moment).delta)}."
        rule = "A leaf outputs the median of its errors plus their mean distance from it, each capped at ±δ."
        return {"residual": delta, "output": f"{delta} {rule} {_LOWER}"}

    def residual_sentence(self, moment: Moment) -> str:
        story = self.story
        is_capped = moment.before.errors[:, 0] != moment.residuals
        effect = (
            f"That caps {story.rows(is_capped)}, and the rest count in full."
            if is_capped.any()
            else "Here none is larger, so all count in full. It takes ten rows or more to cap one."
            if story.run.data.n_rows < 10
            else "Here none is larger, so all count in full."
        )
        return (
            f"Errors are capped at δ = {story.show(self._loss(moment).delta)}, the least size that "
            f"90% of them stay within. {effect}"
        )

    def leaf_sentence(self) -> str:
        return (
            "It starts at the median of their errors (of two in the middle, the lower), and adds "
            "their mean distance from it, each capped at δ."
        )

    def leaf_formula(self, moment: Moment, leaf: int, rows: Mask) -> Html:
        median, nudge = self._loss(moment).median_and_nudge(moment.before.errors[rows, 0])
        delta, errors = self._loss(moment).delta, moment.before.errors[:, 0]
        distances = written_sum(moment, rows, np.clip(errors - median, -delta, delta), Num)
        return equation(
            Word("output", leaf_name(leaf)),
            Word("lower median" if rows.sum() % 2 == 0 else "median")
            + Word("mean capped distance"),
            worked=Num(median) + (distances / exact(int(rows.sum())) if distances else Num(nudge)),
            result=moment.tree.outputs[leaf],
            digits=self.story.digits,
        )

    def leaf_reasons(self, mean_residual: str) -> LeafReasons:
        bottom = "A far row tilts it no more than one at a distance of δ, so the mean can lie off."
        return super().leaf_reasons(mean_residual)._replace(bottom=bottom)

    def _rule(self, moment: Moment) -> Term:
        return Word(f"that, kept within ±{self.story.show(self._loss(moment).delta)}")

    def _loss(self, moment: Moment) -> HuberLoss:
        return cast(HuberLoss, moment.before.loss)
