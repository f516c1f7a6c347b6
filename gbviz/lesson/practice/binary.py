"""Problems about two classes, and the slips that learners make in them."""

import math
from typing import ClassVar

import numpy as np

from gbviz.lesson.practice.problem import Problem, Rounder, Slip
from gbviz.lesson.practice.setter import Setter
from gbviz.lesson.scene import Place
from gbviz.lesson.table import numbers

_TO_PROBABILITY = "p = e^z / (1 + e^z), where z is the log-odds."
_ADDED_TO_P = "Trees add to the log-odds. Only the total is turned into a probability."
BASE_10 = "The log here is the natural one: ln on a calculator, undone by e^x."


def _logistic(z: float, r: Rounder, base: float = math.e) -> float:
    """As it is done by hand, with the power written down."""
    return r(base**z) / (1 + r(base**z))


class BinarySetter(Setter):
    skills: ClassVar = {
        "start": "Start",
        "probability": "Probability",
        "residual": "Residual",
        "split": "Split",
        "output": "Leaf",
        "update": "Update",
        "classify": "Classify",
    }

    def start(self) -> Problem:
        yes, (negative, positive) = sum(self.observed), self.story.class_names
        no = len(self.observed) - yes
        return Problem(
            "start",
            f"What are the starting log-odds that {self.run.data.target} is {positive}?",
            [
                f"Count the rows: {yes:.0f} are {positive} and {no:.0f} {negative}.",
                "Log-odds = ln(positives / negatives).",
            ],
            Place("start", "log-odds"),
            answer=self.run.start.item(),
            method=lambda r: math.log(r(yes / no)),
            slips=[
                Slip("That is log base 10", lambda r: math.log10(r(yes / no)), BASE_10),
                Slip(
                    "Those are the odds",
                    lambda r: r(yes / no),
                    "The log-odds are their natural log.",
                ),
                Slip(
                    "The odds are upside down",
                    lambda r: math.log(r(no / yes)),
                    f"Put {positive} on top.",
                ),
            ],
        )

    def probability(self) -> Problem:
        moment, z = self.moment, float(self.moment.old_scores[self.row])
        is_first = moment.round == 1
        return Problem(
            "probability",
            f"What is the probability of {self.story.class_names[1]} for {self.name} "
            f"{self.story.when(moment.round - 1)}?",
            [f"The odds are e to the power of the log-odds, {self.show(z)}.", _TO_PROBABILITY],
            Place("start", "probability")
            if is_first
            else Place(f"tree-{moment.round - 1}", "update", 1),
            answer=self.predicted[self.row],
            method=lambda a, b: _logistic(a(z), b),
            slips=[
                Slip("That is base 10", lambda a, b: _logistic(a(z), b, 10), BASE_10),
                Slip("Those are the odds", lambda r: math.exp(r(z)), "Divide them by 1 + odds."),
                Slip(
                    "That is the other class",
                    lambda a, b: _logistic(-a(z), b),
                    "Check the sign of the power.",
                ),
                Slip(
                    "That takes log-odds for odds",
                    lambda r: r(z) / (1 + r(z)),
                    "Raise e to the log-odds first.",
                ),
            ],
            row=self.row,
            columns=[numbers("Log-odds", moment.old_scores, self.story.digits)],
        )

    def curvature(self, p: float) -> float:
        return self.run.method.curvature_factor * float(self.run.loss.hessians(np.array(p)))

    def output_slips(self) -> list[Slip]:
        def mean(r: Rounder) -> float:
            return sum(self.observed[i] - r(self.predicted[i]) for i in self.members) / len(
                self.members
            )

        advice = (
            f"It is on the probability scale. Divide the sum by {self.voice.curvature}, not by "
            "the number of rows."
        )
        return [Slip("That is the mean residual", mean, advice)]

    def update_slips(self, old: float, output: float) -> list[Slip]:
        p, rate = self.predicted[self.row], self.rate
        return [
            Slip("That adds to the probability", lambda a, b: a(p) + rate * b(output), _ADDED_TO_P),
            Slip(
                "That is the new probability",
                lambda a, b: _logistic(a(old) + rate * a(output), b),
                "It is the right one, but the question stops at the log-odds.",
            ),
        ]

    def classify(self) -> Problem:
        start, added, final = self.first_score, self._added, self.deck.new_row.scores[-1]
        slips = [
            self._no_rate(lambda a, b: _logistic(a(start) + added(a, 1), b)),
            Slip("That adds to the probability", lambda a: a(self.first) + added(a), _ADDED_TO_P),
            Slip(
                "Those are the log-odds",
                lambda a: a(start) + added(a),
                f"One step remains: {_TO_PROBABILITY}",
            ),
            Slip("That is base 10", lambda a, b: _logistic(a(start) + added(a), b, 10), BASE_10),
        ]
        return self._new_row_problem(
            f"What is the probability of {self.story.class_names[1]}?",
            [
                "Follow the questions down each tree, then add rate × output to the start.",
                _TO_PROBABILITY,
            ],
            self.run.predictions(final).item(),
            lambda a, b, c: _logistic(b(a(start) + added(a)), c),
            slips,
            self.voice.verdict(final)[2],
        )
