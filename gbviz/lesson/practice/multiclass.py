"""Problems about many classes."""

import math
from collections.abc import Sequence

from gbviz.formatting import listing, number
from gbviz.lesson.ending import sum_formula
from gbviz.lesson.formula import Word, side_by_side
from gbviz.lesson.practice.binary import BASE_10, BinarySetter
from gbviz.lesson.practice.problem import Problem, Rounder, Slip
from gbviz.lesson.scene import Place
from gbviz.lesson.step import Growth
from gbviz.lesson.voices.multiclass import Multiclass

_SOFTMAX = "Raise e to each score, and divide this class's power by the sum of them all."


def _softmax(
    scores: Sequence[float], k: int, a: Rounder, b: Rounder, base: float = math.e
) -> float:
    powers = [b(base ** a(score)) for score in scores]
    return powers[k] / sum(powers)


class MulticlassSetter(BinarySetter):
    voice: Multiclass

    @property
    def _class(self) -> str:
        return self.story.class_names[self.moment.output]

    def start(self) -> Problem:
        k, shares = self.moment.output, self.run.data.y.mean(axis=0).tolist()

        def centred(r: Rounder, log: Rounder = math.log) -> float:
            logs = [r(log(r(share))) for share in shares]
            return logs[k] - sum(logs) / len(logs)

        return Problem(
            "start",
            f"What score does {self._class} start with?",
            [
                "Take the natural log of each class's share of the rows.",
                "Subtract the mean of those logs.",
            ],
            Place("start", "scores"),
            answer=float(self.run.start[k]),
            method=lambda r: centred(r),
            slips=[
                Slip(
                    "That is not centred",
                    lambda r: math.log(r(shares[k])),
                    "Subtract the mean of all the logs.",
                ),
                Slip("That is log base 10", lambda r: centred(r, math.log10), BASE_10),
            ],
            row=self.observed.index(1),
        )

    def probability(self) -> Problem:
        before, k = self.moment.round - 1, self.moment.output
        table = self.run.rounds[before].scores
        scores = table[self.row].tolist()
        return Problem(
            "probability",
            f"What is the probability of {self._class} for {self.name} {self.story.when(before)}?",
            ["All of the row's scores take part.", _SOFTMAX],
            Place("start", "softmax"),
            answer=self.predicted[self.row],
            method=lambda a, b: _softmax(scores, k, a, b),
            slips=self._softmax_slips(scores),
            row=self.row,
            columns=self.voice.by_class("{} score", table),
            working=self.voice.softmax_formula(
                table[self.row], self.moment.before.predictions[self.row], k
            ),
        )

    def update_slips(self, old: float, output: float) -> list[Slip]:
        advice = "Trees add to the score. Softmax comes after every class has had its tree."
        p, rate = self.predicted[self.row], self.rate
        return [Slip("That adds to the probability", lambda a, b: a(p) + rate * b(output), advice)]

    def classify(self) -> Problem:
        k, rate, staged = self.moment.output, self.rate, self.deck.newcomer.scores
        start, outputs, final = float(self.run.start[k]), self._new_outputs(k), staged[-1].tolist()
        others = [
            f"{self.show(z)} for {name}"
            for j, (name, z) in enumerate(zip(self.story.class_names, final, strict=True))
            if j != k
        ]

        def scores(r: Rounder, step: float = rate) -> list[float]:
            return [
                *final[:k],
                r(start) + sum(step * r(output) for output in outputs),
                *final[k + 1 :],
            ]

        p = self.run.predictions(staged[-1:])[0]
        return Problem(
            "classify",
            f"{self._new_row} Its other scores are {listing(others, len(others))}. What is "
            f"the probability of {self._class}?",
            [f"Find its score for {self._class}: start + rate × each tree's output.", _SOFTMAX],
            Place("new", "verdict"),
            given=f"The score starts at {self.show(start)}, and the learning rate is {number(rate, None)}.",
            answer=float(p[k]),
            method=lambda a, b, c: _softmax(scores(a), k, b, c),
            slips=[
                self._no_rate(lambda a, b: _softmax(scores(a, 1), k, a, b)),
                *self._softmax_slips(final),
            ],
            tree=[Growth(moment) for moment in self.story.moments() if moment.output == k],
            working=side_by_side(
                sum_formula(self.story, Word("score"), outputs, staged[1:, k].tolist(), k),
                self.voice.softmax_formula(staged[-1], p, k),
            ),
        )

    def _softmax_slips(self, scores: list[float]) -> list[Slip]:
        k = self.moment.output
        return [
            Slip("That is base 10", lambda a, b: _softmax(scores, k, a, b, 10), BASE_10),
            Slip(
                "That ignores the other classes",
                lambda a, b: _softmax([scores[k], 0], 0, a, b),
                _SOFTMAX,
            ),
        ]
