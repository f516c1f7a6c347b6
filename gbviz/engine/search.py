"""Finding the question that best separates a node's residuals."""

import math
from collections.abc import Iterable

import numpy as np

from gbviz.engine.arrays import Floats, Ints
from gbviz.engine.candidates import Bins, Candidates
from gbviz.engine.methods import Method
from gbviz.engine.tree import Question, Split, Stop

TIE = 1e-9  # gains this close, relative to their size, differ by rounding error only
NOISE = 1e-18  # likewise, a gain this small beside the node's squared error is zero


class Search:
    """At one node. `residuals` and `hessians` have a value for every row of the table."""

    chosen: Question | None = None  # by a learner
    has_gain = False  # until `find_best` has found it

    def __init__(self, method: Method, residuals: Floats, hessians: Floats, rows: Ints) -> None:
        self.method, self.hessians, self.rows, own = method, hessians, rows, residuals[rows]
        self.mean = float(np.add.reduce(own)) / len(rows)
        own -= self.mean
        self.deviations, self.squared_error = own, float(own.dot(own))

    def tie_floor(self, gain: float) -> float:
        return gain - abs(gain) * TIE - NOISE * self.squared_error

    def allowed(self, asked: Candidates, gains: Floats) -> Floats:
        """The gains, with −∞ for each question that leaves too few rows on a side."""
        smaller_side = np.minimum(asked.n_yes, asked.n - asked.n_yes)
        return np.where(smaller_side < self.method.min_leaf_rows, -math.inf, gains)

    def find_best(self, blocks: Iterable[Candidates]) -> Stop | None:
        """Find the best gain, or say why there is no split. A wide table has many blocks."""
        method, best = self.method, -math.inf
        for asked in blocks:
            gains = method.gains(asked, self)
            floor = self.tie_floor(top := gains.item(gains.argmax()))
            if floor <= 0 or method.min_leaf_rows > 1:  # else no barred question can win
                gains = self.allowed(asked, gains)
                floor = self.tie_floor(top := gains.item(gains.argmax()))
            if floor > best:
                best, self.leader, self.rivals_elsewhere = top, (asked, gains, floor), 0
            elif top >= self.tie_floor(best) > -math.inf:
                self.rivals_elsewhere += int(np.count_nonzero(gains >= floor))
        if best == -math.inf:
            return Stop.MIN_COVER if method.min_cover else Stop.NO_QUESTION
        self.gain, self.has_gain = (best if abs(best) > NOISE * self.squared_error else 0.0), True
        return Stop.NO_GAIN if best <= method.least_gain else None

    def follow(self, question: Question, x: Floats) -> bool:
        """Take a learner's question, unless an edit has made it impossible."""
        question = question._replace(is_strict=self.method.is_strict)
        is_yes = question.answers(x[question.column][self.rows])
        answers = Bins(is_yes[None, :].astype(float), [False], 0, self.method)
        if self.find_best([Candidates(answers, np.arange(len(is_yes)))]) in (None, Stop.NO_GAIN):
            self.chosen = question
        return self.chosen is not None

    def split(self, tied_leaf: bool) -> Split:
        if self.chosen:
            return Split(self.chosen, self.gain, chosen=True)
        asked, gains, floor = self.leader
        tied = (gains >= floor).nonzero()[0].tolist()
        rivals = len(tied) - 1 + self.rivals_elsewhere
        return Split(self.method.first_of(asked, tied), self.gain, rivals, tied_leaf)
