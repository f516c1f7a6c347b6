"""Problems about predicting a number."""

from dataclasses import replace
from statistics import mean, median
from typing import ClassVar

import numpy as np

from gbviz.lesson.practice.problem import Problem, Rounder, Slip
from gbviz.lesson.practice.setter import Setter
from gbviz.lesson.scene import Place


class RegressionSetter(Setter):
    skills: ClassVar = {
        "start": "Start",
        "residual": "Residual",
        "split": "Split",
        "output": "Leaf",
        "update": "Update",
        "classify": "Predict",
    }

    def start(self) -> Problem:
        return self._start(
            "mean",
            Slip(
                "That is the median",
                lambda: median(self.observed),
                "Squared error is least at the mean.",
            ),
        )

    def curvature(self, p: float) -> float:
        return 1.0

    def output_slips(self) -> list[Slip]:
        advice = "The tree is fitted to the residuals, so a leaf is made from those."
        return [
            Slip(
                "That is the mean of the observed values",
                lambda: mean(self.observed[i] for i in self.members),
                advice,
            )
        ]

    def classify(self) -> Problem:
        start, added = self.first_score, self._added
        return self._new_row_problem(
            f"What {self.run.data.target} is predicted?",
            [
                "Follow the questions down each tree.",
                "Prediction = start + rate × each tree's output.",
            ],
            self.deck.new_row.scores.item(-1),
            lambda a, b, c: a(start) + c(added(b)),
            [
                self._no_rate(lambda r: r(start) + added(r, 1)),
                Slip(
                    "The start is forgotten",
                    lambda r: added(r),
                    "The trees only correct the first guess.",
                ),
            ],
        )

    def _start(self, centre: str, slip: Slip) -> Problem:
        return Problem(
            "start",
            f"What is the first prediction of {self.run.data.target}, with {self.voice.loss}?",
            [
                "It is one number, the same for every row.",
                f"Take the {centre} of the observed values.",
            ],
            Place("start", "first guess"),
            answer=self.run.start.item(),
            slips=[slip],
        )


class AbsoluteSetter(RegressionSetter):
    def start(self) -> Problem:
        return self._start(
            "median",
            Slip(
                "That is the mean", lambda: mean(self.observed), "This loss starts at the median."
            ),
        )

    def residual(self) -> Problem:
        y, p = self.observed[self.row], self.predicted[self.row]
        slips = [
            Slip(
                "That is the error itself",
                lambda r: y - r(p),
                self.voice.residual_sentence(self.moment),
            )
        ]
        if self.moment.residuals[self.row] == self.moment.before.errors[self.row, 0]:
            slips = []
        problem = super().residual()
        hints = [problem.hints[0], self.voice.residual_sentence(self.moment)]
        return replace(problem, method=lambda r: self._capped(y - r(p)), slips=slips, hints=hints)

    def output(self) -> Problem:
        def errors(r: Rounder) -> list[float]:
            return [self.observed[i] - r(self.predicted[i]) for i in self.members]

        slip = Slip(
            "That is the mean error", lambda r: mean(errors(r)), "This loss works from the median."
        )
        hints = [
            "Put the errors of the leaf's rows in order.",
            self.voice.leaf_sentence(self.moment, self.moment.drawn),
        ]
        advice = (
            "That is the usual median. Here, as in scikit-learn, a leaf takes the lower of the two."
        )
        halfway = Slip("That is between the middle two", lambda r: median(errors(r)), advice)
        slips = [halfway] if len(self.members) % 2 == 0 else [slip]
        return self._leaf_problem(hints, lambda r: self._leaf_value(errors(r)), slips)

    def _capped(self, error: float) -> float:
        return float(self.moment.before.loss.residuals(np.array(error)))

    def _leaf_value(self, errors: list[float]) -> float:
        return self.moment.before.loss.leaf_outputs(np.zeros(1), [np.array(errors)]).item()
