"""Two classes: log-odds, the logistic function and a threshold."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from gbviz.engine.arrays import Floats, Mask
from gbviz.formatting import capital, count, number
from gbviz.lesson.link_formulas import logistic_formula
from gbviz.lesson.narration.base import OpeningStep, Verdict
from gbviz.lesson.narration.classes import Classes
from gbviz.lesson.overshoots import model_overshoot
from gbviz.lesson.scene import Note
from gbviz.lesson.step import Step
from gbviz.lesson.story import Moment
from gbviz.lesson.table import numbers
from gbviz.lesson.targets import badge
from gbviz.render.formula import (
    Term,
    Word,
    comparison,
    equation,
    exact,
    ln,
    side_by_side,
)
from gbviz.render.markup import Html
from gbviz.render.tables import Stressed, Working


class Binary(Classes):
    score = "log-odds"

    def opening(self) -> Sequence[OpeningStep]:
        if self.story.run.method.base_score is None:
            first = [OpeningStep("count", "Count", self._counts)]
            first.append(OpeningStep("log-odds", "Log-odds", self._log_odds))
        else:
            first = [OpeningStep("log-odds", "Log-odds", self._base_score)]
        return [
            *first,
            OpeningStep("probability", "Probability", self._first_probability),
            OpeningStep("classify", "Classify", self._first_verdict),
        ]

    def conversion(self, moment: Moment) -> Callable[[], Step]:
        return partial(self._new_probabilities, moment)

    def residual_sentence(self, moment: Moment) -> str:
        no, yes = self.story.class_names
        if moment.round == 1:
            coding = f"Count {yes} as 1 and {no} as 0"
            return (
                f"{'Take the observed 0 or 1' if self.story.labels == ['0', '1'] else coding}, "
                "then subtract the predicted probability. "
                "The tree will be fitted to these residuals, not to the classes."
            )
        return super().residual_sentence(moment)

    def leaf_sentence(self) -> str:
        return (
            "Residuals are differences of probabilities, but the model adds up in log-odds. To "
            "estimate the change in log-odds, divide their sum (Σ) by the sum of p × (1 − p)."
        )

    def verdict(self, scores: Floats) -> Verdict:
        run, story = self.story.run, self.story
        predictions = run.predictions(scores[None, :])
        p, name = predictions.item(), story.class_names[run.verdicts(predictions).item()]
        return Verdict(
            f"{run.data.target}: {name}",
            f"Log-odds of {story.show(scores[0])} mean a probability of {story.show(p)} for "
            f"{story.class_names[1]}. That is {self._against_threshold(p)}, so the new "
            f"{story.row_noun} is classified as {name}.",
            side_by_side(
                self.probability_formula(Word("p"), scores[0], p),
                comparison(p, run.settings.threshold, story.digits, name),
            ),
            "threshold",
        )

    def probability_formula(self, name: Term, log_odds: float, p: float) -> Html:
        return logistic_formula(name, log_odds, p, self.story.digits)

    def _against_threshold(self, p: float) -> str:
        threshold = self.story.run.settings.threshold
        side = "above" if p > threshold else "below" if p < threshold else "exactly at"
        return f"{side} the threshold of {number(threshold, None)}"

    def _odds(self) -> tuple[int, int, Term]:
        no, yes = np.bincount(self.story.classes).tolist()
        return no, yes, exact(yes) / exact(no)

    def _same_for_all(self, title: str, value: float, is_new: bool = False) -> Working:
        return Working(title, lambda _: self.story.show(value), is_new)

    def _counts(self) -> Step:
        (no, yes, odds), (negative, positive) = self._odds(), self.story.class_names
        return Step(
            heading=f"Count the classes: {positive} in {count(yes, 'row')}, {negative} in {no:,}",
            question=f"What are the odds of {positive}?",
            sentence=(
                f"Each answer to {self.story.run.data.target} is called a class. The first guess "
                "is the same for every row, and comes from these counts alone."
            ),
            formula=equation(
                Word("odds"),
                Word(f"rows with {positive}") / Word(f"rows with {negative}"),
                worked=odds,
                result=yes / no,
                digits=max(3, self.story.digits),
            ),
            features=range(len(self.story.run.data.features)),
            term="odds",
        )

    def _log_odds(self) -> Step:
        start, positive = self.story.run.start.item(), self.story.class_names[1]
        no, yes, odds = self._odds()
        side = (
            "more common than" if yes > no else "less common than" if yes < no else "as common as"
        )
        return Step(
            heading=f"The first guess: log-odds of {self.story.show(start)}",
            question="What are the log-odds?",
            sentence=(
                "Every row starts at the same number: ln, the natural logarithm, of the odds. A "
                f"box that holds such a number is a leaf. Its sign says that {positive} is {side} "
                f"{self.story.class_names[0]}."
            ),
            formula=equation(
                Word("log-odds"),
                ln(Word("odds")),
                worked=ln(odds),
                result=start,
                digits=self.story.digits,
            ),
            columns=[self._same_for_all("Log-odds", start, is_new=True)],
            tree="first leaf",
            term="log-odds",
            link=Moment(self.story, 0).why("What are log-odds?", "odds/scales/0"),
        )

    def _base_score(self) -> Step:
        story, start = self.story, self.story.run.start.item()
        p = exact(story.run.settings.base_score or 0.5)
        return Step(
            heading=f"The first guess: log-odds of {story.show(start)}",
            question="What are the log-odds of the base score?",
            sentence=(
                f"The goal is to predict {story.run.data.target}. {self.method.name} is told to "
                f"start every row at a probability of {number(p.amount, None)}, whatever the "
                "counts."
            ),
            formula=equation(
                Word("log-odds"),
                ln(Word("p") / (exact(1) - Word("p"))),
                worked=ln(p / (exact(1) - p)),
                result=start,
                digits=story.digits,
            ),
            columns=[self._same_for_all("Log-odds", start, is_new=True)],
            tree="first leaf",
            term="log-odds",
        )

    def _first_probability(self) -> Step:
        start, p = self.story.run.start.item(), self.story.run.after(0).predictions.item(0)
        return Step(
            heading=f"As a probability, that is {self.story.show(p)}",
            question=f"What probability do log-odds of {self.story.show(start)} stand for?",
            sentence=(
                "The logistic function turns log-odds into the probability of "
                f"{self.story.class_names[1]}. In it, e is about 2.718, and raising it to a power "
                "undoes ln. The chart shows the result beside what was observed."
            ),
            formula=self.probability_formula(Word("p"), start, p),
            columns=[
                self._same_for_all("Log-odds", start),
                self._same_for_all("Probability", p, is_new=True),
            ],
            charted=0,
            term="logistic function",
        )

    def _first_verdict(self) -> Step:
        story, run = self.story, self.story.run
        predictions = run.after(0).predictions
        p, verdict = predictions.item(0), int(run.verdicts(predictions)[0])
        wrong = story.classes != verdict
        return Step(
            heading=f"So far, every {story.row_noun} is classified as {story.class_names[verdict]}",
            question="With this probability, which class does each row get?",
            sentence=(
                f"{story.show(p)} is {self._against_threshold(p)}. That is the wrong answer for "
                f"{story.rows(wrong)}, and the trees are there to correct it."
            ),
            formula=comparison(p, run.settings.threshold, story.digits, story.class_names[verdict]),
            columns=[
                self._same_for_all("Probability", p),
                Working("Classified as", lambda _: badge(story, verdict), is_new=True),
            ],
            focus=wrong,
            charted=0,
            term="threshold",
        )

    def _new_probabilities(self, moment: Moment) -> Step:
        story, run = self.story, self.story.run
        old, new = moment.before.predictions[:, 0], moment.after.predictions[:, 0]
        closer = np.abs(moment.after.residuals[:, 0]) < np.abs(moment.residuals)
        worse = np.abs(moment.after.residuals[:, 0]) > np.abs(moment.residuals)
        wrong = run.verdicts(moment.after.predictions) != story.classes
        seen = story.can_be_seen(np.abs(new - old))
        notes = [
            *model_overshoot(story, moment.round - 1, moment.round, self.loss),
            *self._got_worse(moment, worse & seen),
            *self._not_crossed(moment, closer & wrong & seen),
        ]
        right = len(wrong) - int(wrong.sum())
        return Step(
            heading=f"New probabilities: {closer.sum():,} of {len(new):,} rows moved closer",
            question="What are the new probabilities? Did every row get better?",
            sentence=(
                "The logistic function turns each row's new log-odds into a probability. "
                f"The model now classifies {right:,} of the {len(new):,} rows correctly."
            ),
            row_formula=lambda i: self.probability_formula(
                Word("p", f"row {story.row(i)}"), moment.new_scores[i], new[i]
            ),
            columns=[
                numbers("New log-odds", moment.new_scores, story.digits),
                numbers("Old p", old, story.digits),
                numbers("New p", new, story.digits, is_new=True),
                Working(
                    "Moved",
                    lambda i: "closer" if closer[i] else Stressed("away") if worse[i] else "",
                ),
            ],
            charted=moment.round,
            example=int(np.abs(np.where(worse, new - old, 0)).argmax()),
            notes=notes[:2],
            term="logistic function",
            link=moment.why("Why not add to the probability?", "odds/add/0"),
        )

    def _move(self, moment: Moment, index: int) -> str:
        old, new = (self.story.show(e.predictions[index, 0]) for e in (moment.before, moment.after))
        return f"from {old} to {new}"

    def _got_worse(self, moment: Moment, worse: Mask) -> list[Note]:
        if not worse.any():
            return []
        story, loss = self.story, np.abs(moment.after.residuals[:, 0]) - np.abs(moment.residuals)
        i = int(np.where(worse, loss, 0).argmax())
        subject = "It" if worse.sum() == 1 else f"Row {story.row(i)}"
        why = "the rest of the leaf outweighed it" if moment.drawn[i] else "this row was not drawn"
        text = (
            f"{subject} is {story.class_names[story.classes[i]]}, yet went {self._move(moment, i)}: "
            f"leaf {moment.leaf_of(i)} moves all its rows one way, and {why}."
        )
        return [Note(f"{capital(story.rows(worse))} got worse", text)]

    def _not_crossed(self, moment: Moment, short: Mask) -> list[Note]:
        if not short.any():
            return []
        story, i = self.story, int(short.argmax())
        subject = "It" if short.sum() == 1 else f"Row {story.row(i)}"
        threshold = number(story.run.settings.threshold, None)
        text = (
            f"{subject} went the right way, {self._move(moment, i)}, but has not crossed the "
            f"threshold of {threshold}."
        )
        verb = "is" if short.sum() == 1 else "are"
        return [Note(f"{capital(story.rows(short))} {verb} closer, but still wrong", text)]
