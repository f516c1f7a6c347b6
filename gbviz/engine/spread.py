"""How a node's residuals, or its hessians, lie around their mean."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gbviz.engine.arrays import Floats, Ints
from gbviz.limits import MAX_ROWS

Stretches = tuple[Ints, Ints]  # where each starts, and where it stops

_ONES = np.ones(MAX_ROWS)  # on a short array, a dot product takes half the time of `sum`
_LONG = 800  # from this many terms, a running total is worth doing in whole numbers


class Spread:
    __slots__ = ("deviations", "mean", "rows", "squared_error", "values")

    def __init__(self, values: Floats, rows: Ints) -> None:
        """`values` has one for every row of the table."""
        self.values, self.rows, own = values, rows, values[rows]
        self.mean = float(own.dot(_ONES[: len(own)])) / len(own)
        self.deviations = own - self.mean
        self.squared_error = float(self.deviations.dot(self.deviations))

    def sums(self, order: Ints, first: Stretches, second: Stretches | None) -> Floats:
        """The sum of the deviations over each of the first stretches of `order`, and its second."""
        if len(order) < _LONG:
            return _sums(self.values[order] - self.mean, first, second)
        # Whole numbers add up ten times as fast. No sum exceeds √(n × squared error), so counting
        # in 2⁻⁶² of that cannot overflow, and keeps more digits than a float has.
        _, exponent = math.frexp(math.sqrt(len(self.rows) * self.squared_error))
        tick, ticks = math.ldexp(1.0, exponent - 62), np.empty(len(self.values), np.int64)
        ticks[self.rows] = (self.deviations / tick).astype(np.int64)
        in_ticks: Floats = _sums(ticks.take(order), first, second).astype(float)
        return in_ticks * tick


def _sums(terms: NDArray[Any], first: Stretches, second: Stretches | None) -> NDArray[Any]:
    running = np.zeros(len(terms) + 1, terms.dtype)
    np.add.accumulate(terms, out=running[1:])
    sums = running.take(first[1]) - running.take(first[0])
    return sums + (running[second[1]] - running[second[0]]) if second else sums
