"""The questions that could split a node, and the sum over each one's yes side.

Each distinct value of each column has a bin, in order, and a column's blanks have its last:

    bin       0   1   2   3 │   4     5     6
    value    12  14  19  32 │ Blue  Red  blank

One `bincount` makes the histogram of a node's residuals. A bin's own sum is then the yes side of
"is Blue?", and the running total up to a bin is that of "≤ 14?".
"""

import math
from collections.abc import Sequence

import numpy as np

from gbviz.engine.arrays import Floats, Ints
from gbviz.engine.methods import Method
from gbviz.engine.tree import Question


class Bins:
    """Those of the columns `x`, which begin at the table's column `first`."""

    def __init__(self, x: Floats, is_category: Sequence[bool], first: int, method: Method) -> None:
        self.method, self.of_cell, values = method, np.empty(x.shape, np.int32), list[Floats]()
        for place, column in enumerate(x.astype(method.precision, copy=False)):
            distinct, bins = np.unique(column, return_inverse=True)
            self.of_cell[place] = bins + sum(map(len, values))
            values.append(distinct)
        sizes = [len(distinct) for distinct in values]
        self.value, self.is_category = np.concatenate(values), np.repeat(is_category, sizes)
        self.column = np.arange(first, first + len(x), dtype=np.int16).repeat(sizes)
        self.has_categories = any(is_category)
        self.columns_with_blanks = set(self.column[np.isnan(self.value)].tolist())


class Candidates:
    """A node's questions, by column and then by value. Question i is about `filled[places[i]]`."""

    def __init__(self, bins: Bins, rows: Ints) -> None:
        self.bins, self.of_cell = bins, bins.of_cell.take(rows, axis=1).ravel().astype(np.intp)
        sizes, n = np.bincount(self.of_cell), len(rows)
        self.filled = sizes.astype(bool).nonzero()[0]  # the bins that hold any of these rows
        sizes = with_blanks = sizes.take(self.filled)
        n_yes = np.add.accumulate(sizes)
        n_yes -= n_yes // n * n  # 0 in a column's last bin. A question with no yes side is dropped
        if bins.columns_with_blanks:
            ends = np.flatnonzero(n_yes == 0)
            last = ends.repeat(np.diff(ends, prepend=-1))  # of each bin's column
            self.sees_blanks = np.isnan(bins.value[self.filled[last]])
            with_blanks = sizes + sizes[last] * (self.sees_blanks & (n_yes > 0))
        if bins.has_categories:
            # Of two categories, "is No" only mirrors "is Yes". Of one, "is Yes" mirrors "is blank".
            self.is_category = bins.is_category.take(self.filled)
            is_first = (self.is_category & (n_yes == sizes))[:-1]
            np.putmask(n_yes, self.is_category, sizes * (with_blanks < n))
            mirrors = n_yes[1:] if bins.method.is_one_hot else n_yes[:-1]
            mirrors[is_first & (with_blanks[:-1] + sizes[1:] == n)] = 0
        self.places, self.blank_places = n_yes.astype(bool).nonzero()[0], None
        n_asked = n_yes.take(self.places)
        if bins.columns_with_blanks:  # each is asked again, with the blanks on the yes side
            n_again = n_yes + with_blanks - sizes
            again = np.flatnonzero((n_yes > 0) & (n_yes < n_again) & (n_again < n))
            after = self.places.searchsorted(again, "right")
            self.blank_places = np.insert(np.full(len(n_asked), -1), after, last[again])
            self.places, n_asked = (
                np.insert(self.places, after, again),
                np.insert(n_asked, after, n_again[again]),
            )
        self.n_yes = n_asked.astype(float)
        self.n_no = n - self.n_yes
        self._questions: dict[int, Question] = {}

    def yes_sums(self, deviations: Floats) -> Floats:
        """Deviations from the mean add up to 0 in each column, so one running total serves all."""
        weights = deviations[None].repeat(len(self.bins.of_cell), axis=0).ravel()
        histogram = np.bincount(self.of_cell, weights).take(self.filled)
        sums = np.add.accumulate(histogram)
        if self.bins.has_categories:
            np.putmask(sums, self.is_category, histogram)
        if self.blank_places is None:
            return sums.take(self.places)
        return sums.take(self.places) + np.append(histogram, 0).take(self.blank_places)

    def column(self, index: int) -> int:
        return self.bins.column.item(self.filled.item(self.places.item(index)))

    def takes_blanks(self, index: int) -> bool:
        """Whether blanks in this node join a value on the yes side."""
        return self.blank_places is not None and self.blank_places.item(index) >= 0

    def question(self, index: int) -> Question:
        if index in self._questions:
            return self._questions[index]
        bins, method, place = self.bins, self.bins.method, self.places.item(index)
        own, column = self.filled.item(place), self.column(index)
        value, is_category = bins.value.item(own), bins.is_category.item(own)
        if not is_category:
            value = method.threshold(value, bins.value.item(self.filled.item(place + 1)))
        if self.blank_places is not None and self.sees_blanks[place]:
            blank_is_yes = self.takes_blanks(index) or math.isnan(value)
            if (
                method.is_one_hot
                and math.isnan(value)
                and bins.column.searchsorted(column) not in self.filled
            ):
                value = (
                    0.0  # to the first category's 0/1 column, a 1 is as far from 0 as a blank is
                )
        else:
            is_larger = self.n_yes.item(index) > self.n_no.item(index)
            blank_is_yes = method.unseen_blank_is_yes(
                is_category, column in bins.columns_with_blanks, is_larger
            )
        self._questions[index] = Question(
            column, value, is_category, blank_is_yes, method.is_strict
        )
        return self._questions[index]
