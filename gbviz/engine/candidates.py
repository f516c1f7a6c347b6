"""The questions that could split a node, and the sum over each one's yes side.

Each distinct value of each column has a bin, in order, and a column's blanks have its last:

    bin       0   1   2   3 │   4     5     6
    value    12  14  19  32 │ Blue  Red  blank

One `bincount` makes the histogram of a node's residuals. A bin's own sum is then the yes side of
"is Blue?", and the running total up to a bin is that of "≤ 14?".
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np

from gbviz.engine.arrays import Floats, Ints
from gbviz.engine.methods import Method
from gbviz.engine.tree import Question

Totals = TypeVar("Totals", Ints, Floats)


class Bins:
    """Those of the columns `x`, which begin at the table's column `first`."""

    def __init__(self, x: Floats, is_category: Sequence[bool], first: int, method: Method) -> None:
        self.method, self.n_columns, self.has_categories = method, len(x), any(is_category)
        columns, order = np.arange(len(x)), x.argsort(axis=1)
        values = x[columns[:, None], order].astype(method.precision, copy=False)  # blanks last
        starts_bin = np.ones(x.shape, bool)
        starts_bin[:, 1:] = (values[:, 1:] != values[:, :-1]) & ~np.isnan(values[:, :-1])
        self.of_cell = np.empty(x.T.shape, np.intp)  # (rows, columns)
        self.of_cell[order, columns[:, None]] = starts_bin.cumsum().reshape(x.shape) - 1
        sizes, has_blanks = starts_bin.sum(axis=1), np.isnan(values[:, -1])
        self.value, self.is_category = values[starts_bin], np.repeat(is_category, sizes)
        self.column = (first + columns).astype(np.int16).repeat(sizes)
        self.columns_with_blanks = set((first + columns[has_blanks]).tolist())
        ends = sizes.cumsum()  # each category column's span of bins leaves out that of its blanks
        self.category_spans = np.array([ends - sizes, ends - has_blanks]).T[list(is_category)]
        self.reciprocals = _reciprocals(x.shape[1])


@lru_cache(1)
def _reciprocals(n: int) -> Floats:
    """0, 1/1, 1/2, 1/3, …, which all the blocks of a table share."""
    return np.append(0, 1 / np.arange(1, n))


class Candidates:
    """A node's questions: one for each bin that holds any of its rows.

    Where the column has blanks, it is asked twice: with them on the no side, then on the yes.
    A question that would not split the node, or that mirrors another, has `n_yes` 0.
    """

    def __init__(self, bins: Bins, rows: Ints) -> None:
        self.bins, self.of_cell, n = bins, bins.of_cell.take(rows, axis=0).ravel(), len(rows)
        sizes = np.bincount(self.of_cell)
        self.filled = sizes.astype(bool).nonzero()[0]
        sizes = sizes[self.filled]
        n_yes = np.add.accumulate(sizes) % n  # so 0 in each column's last bin
        n_blank = self._count_blanks(sizes, n_yes) if bins.columns_with_blanks else None
        if bins.has_categories:
            self._count_categories(sizes, n_yes)
        if n_blank is not None:
            is_twice = (n_yes > 0) & (n_blank > 0) & (n_yes + n_blank < n)
            is_asked = np.column_stack([np.ones_like(is_twice), is_twice])
            self.places, self.takes_blanks = is_asked.nonzero()
            n_yes = self._with_blanks(n_yes, sizes)
        self.n, self.n_yes, inverse = n, n_yes, bins.reciprocals[:n]
        self.inverse_sizes = inverse[n_yes] + inverse[-n_yes]  # index −k is n − k: 1/n_yes + 1/n_no
        self._questions: dict[int, Question] = {}

    def yes_sums(self, deviations: Floats) -> Floats:
        """Deviations from the mean add up to 0 in each column, so one running total serves all."""
        bins = self.bins
        histogram = np.bincount(self.of_cell, deviations.repeat(bins.n_columns))[self.filled]
        sums: Floats = np.add.accumulate(histogram)
        if bins.has_categories:
            sums[self.categories] = histogram[self.categories]
        return self._with_blanks(sums, histogram) if bins.columns_with_blanks else sums

    def place(self, index: int) -> int:
        """That of a question's bin in `filled`."""
        return self.places.item(index) if self.bins.columns_with_blanks else index

    def column(self, index: int) -> int:
        return self.bins.column.item(self.filled.item(self.place(index)))

    def question(self, index: int) -> Question:
        if index not in self._questions:
            self._questions[index] = self._question(index)
        return self._questions[index]

    def _question(self, index: int) -> Question:
        bins, method, place = self.bins, self.bins.method, self.place(index)
        own = self.filled.item(place)
        column, value = bins.column.item(own), bins.value.item(own)
        if not (is_category := bins.is_category.item(own)):
            value = method.threshold(value, bins.value.item(self.filled.item(place + 1)))
        has_blanks = column in bins.columns_with_blanks
        if has_blanks and self.sees_blanks[place]:
            blank_is_yes = bool(self.takes_blanks[index]) or math.isnan(value)
        else:
            is_larger = 2 * self.n_yes.item(index) > self.n
            blank_is_yes = method.unseen_blank_is_yes(is_category, has_blanks, is_larger)
        # With a 0/1 column for each category, the first asks "is blank", and a 1 goes with blanks.
        if math.isnan(value) and method.is_one_hot:
            value = value if bins.column.searchsorted(column) in self.filled else 0.0
        return Question(column, value, is_category, blank_is_yes, method.is_strict)

    def _count_blanks(self, sizes: Ints, n_yes: Ints) -> Ints:
        """For each bin of values, the blanks in its column."""
        ends = np.flatnonzero(n_yes == 0)
        self.last = ends.repeat(np.diff(ends, prepend=-1))
        self.sees_blanks = np.isnan(self.bins.value[self.filled[self.last]])
        return sizes[self.last] * (self.sees_blanks & (n_yes > 0))

    def _count_categories(self, sizes: Ints, n_yes: Ints) -> None:
        """Of two categories, "is No" only mirrors "is Yes". Of one, "is Yes" mirrors "is blank"."""
        self.categories = self.bins.is_category[self.filled].nonzero()[0]
        n_yes[self.categories] = sizes[self.categories]
        for first, end in self.filled.searchsorted(self.bins.category_spans).tolist():
            if end - first <= 2:  # drop the first; but of two, one-hot drops the second
                n_yes[first + (end - first == 2 and self.bins.method.is_one_hot)] = 0

    def _with_blanks(self, totals: Totals, histogram: Ints | Floats) -> Totals:
        return totals[self.places] + self.takes_blanks * histogram[self.last[self.places]]
