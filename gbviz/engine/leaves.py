"""Adding up a tree's rows, leaf by leaf."""

from itertools import accumulate

import numpy as np

from gbviz.engine.arrays import Floats, Ints
from gbviz.engine.rounding import without_noise


class Leaves:
    """The rows of each leaf, from left to right. No leaf is empty."""

    def __init__(self, rows: list[Ints]) -> None:
        self.rows, self.sizes = rows, [len(each) for each in rows]
        self._in_order = np.concatenate(rows)
        self._starts = np.array([0, *accumulate(self.sizes[:-1])])

    def sums(self, values: Floats) -> list[float]:
        return self._totals(values[self._in_order])

    def clean_sums(self, values: Floats) -> list[float]:
        """For values that may cancel."""
        in_order = values[self._in_order]
        return [*map(without_noise, self._totals(in_order), self._totals(abs(in_order)))]

    def _totals(self, in_order: Floats) -> list[float]:
        totals: list[float] = np.add.reduceat(in_order, self._starts).tolist()
        return totals
