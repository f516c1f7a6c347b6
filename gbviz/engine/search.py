"""Finding the question that best separates a node's residuals."""

import math
from collections.abc import Iterable

import numpy as np

from gbviz.engine.arrays import Floats, Ints, Mask
from gbviz.engine.candidates import Bins, Candidates
from gbviz.engine.methods import Method
from gbviz.engine.tree import Split, Stop

TIE = 1e-9  # gains this close, relative to their size, differ by rounding error only
NOISE = 1e-18  # likewise, a gain this small beside the node's squared error is zero


class Search:
    """At one node. `residuals` and `hessians` have a value for every row of the table."""

    def __init__(self, method: Method, residuals: Floats, hessians: Floats, rows: Ints) -> None:
        self.method, self.hessians, self.rows, own = method, hessians, rows, residuals[rows]
        self.mean = float(np.add.reduce(own)) / len(rows)
        self.deviations = own - self.mean
        self.squared_error = float(self.deviations.dot(self.deviations))

    def gains(self, candidates: Candidates) -> Floats:
        """Each question's gain, or −∞ where it may not be asked."""
        gains, least = self.method.gains(candidates, self), self.method.min_leaf_rows
        if least > 1:
            gains[np.minimum(candidates.n_yes, candidates.n_no) < least] = -np.inf
        return gains

    def tie_floor(self, gain: float) -> float:
        return gain - abs(gain) * TIE - NOISE * self.squared_error

    def best_split(self, blocks: Iterable[Candidates]) -> Split | Stop:
        """A wide table's questions come in blocks of columns, in order."""
        best, rivals, question = -math.inf, 0, None
        for candidates in blocks:
            gains = self.gains(candidates)
            if not len(gains) or (top := gains.item(gains.argmax())) == -math.inf:
                continue
            floor = self.tie_floor(top)
            tied = (gains >= floor).nonzero()[0].tolist()
            if floor > best:
                best, rivals, question = top, len(tied) - 1, self.method.first_of(candidates, tied)
            elif top >= self.tie_floor(best):
                rivals += len(tied)
        if question is None:
            return Stop.MIN_COVER if self.method.min_cover else Stop.NO_QUESTION
        if best <= self.method.least_gain:
            return Stop.NO_GAIN
        return Split(question, best if best > NOISE * self.squared_error else 0.0, rivals)

    def gain_of(self, is_yes: Mask) -> float:
        """Of a question that a learner chose, whose answers make a column of two bins."""
        answers = Bins(is_yes[None, :].astype(float), [False], 0, self.method)
        gain = float(self.gains(Candidates(answers, np.arange(len(is_yes)))).max(initial=-np.inf))
        return gain if abs(gain) > NOISE * self.squared_error else 0.0
