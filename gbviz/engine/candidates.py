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
        self.method, self.n_columns, values = method, len(x), list[Floats]()
        self.of_cell = np.empty(x.T.shape, np.int32)  # (rows, columns)
        for place, column in enumerate(x.astype(method.precision, copy=False)):
            distinct, bins = np.unique(column, return_inverse=True)
            self.of_cell[:, place] = bins + sum(map(len, values))
            values.append(distinct)
        sizes = [len(distinct) for distinct in values]
        self.value, self.is_category = np.concatenate(values), np.repeat(is_category, sizes)
        self.column = np.arange(first, first + len(x), dtype=np.int16).repeat(sizes)
        self.has_categories = any(is_category)
        self.columns_with_blanks = set(self.column[np.isnan(self.value)].tolist())


class Candidates:
    """A node's questions, by column and then by value. Question i is about `filled[places[i]]`."""

    blank_places: Ints | None = None  # beside `places`: the blanks that join each yes side, or −1

    def __init__(self, bins: Bins, rows: Ints) -> None:
        self.bins, self.of_cell = bins, bins.of_cell.take(rows, axis=0).ravel().astype(np.intp)
        sizes, n = np.bincount(self.of_cell), len(rows)
        self.filled = sizes.astype(bool).nonzero()[0]  # the bins that hold any of these rows
        sizes = sizes[self.filled]
        n_yes = np.add.accumulate(sizes)
        n_yes -= n_yes // n * n  # 0 in a column's last bin, and a 0 means "no question here"
        n_blank = self._count_blanks(sizes, n_yes) if bins.columns_with_blanks else None
        if bins.has_categories:
            self._count_categories(sizes, n_yes, n if n_blank is None else n - n_blank)
        self.places = n_yes.astype(bool).nonzero()[0]
        self.n_yes = n_yes[self.places].astype(float)
        if n_blank is not None:
            self._ask_again_with_blanks(n_blank[self.places], n)
        self.n_no = n - self.n_yes
        self._questions: dict[int, Question] = {}

    def yes_sums(self, deviations: Floats) -> Floats:
        """Deviations from the mean add up to 0 in each column, so one running total serves all."""
        histogram = np.bincount(self.of_cell, deviations.repeat(self.bins.n_columns))[self.filled]
        sums = np.add.accumulate(histogram)
        if self.bins.has_categories:
            sums[self.categories] = histogram[self.categories]
        if self.blank_places is None:
            return sums[self.places]
        return sums[self.places] + np.append(histogram, 0)[self.blank_places]

    def column(self, index: int) -> int:
        return self.bins.column.item(self.filled.item(self.places.item(index)))

    def takes_blanks(self, index: int) -> bool:
        """Whether blanks in this node join a value on the yes side."""
        return self.blank_places is not None and self.blank_places.item(index) >= 0

    def question(self, index: int) -> Question:
        if index not in self._questions:
            self._questions[index] = self._question(index)
        return self._questions[index]

    def _question(self, index: int) -> Question:
        bins, method, place = self.bins, self.bins.method, self.places.item(index)
        own, column = self.filled.item(place), self.column(index)
        value, is_category = bins.value.item(own), bins.is_category.item(own)
        if not is_category:
            value = method.threshold(value, bins.value.item(self.filled.item(place + 1)))
        has_blanks = column in bins.columns_with_blanks
        if has_blanks and self.sees_blanks[place]:
            blank_is_yes = self.takes_blanks(index) or math.isnan(value)
        else:
            is_larger = self.n_yes.item(index) > self.n_no.item(index)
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

    def _count_categories(self, sizes: Ints, n_yes: Ints, n_known: Ints | int) -> None:
        """Of two categories, "is No" only mirrors "is Yes". Of one, "is Yes" mirrors "is blank"."""
        self.categories = places = self.bins.is_category[self.filled].nonzero()[0]
        n_own, n_next = sizes[places], sizes.take(places + 1, mode="clip")
        n_others = (n_known - sizes)[places]
        is_first_of_two = (n_yes[places] == n_own) & (n_others == n_next)
        n_yes[places] = n_own * (n_others > 0)
        firsts = places[is_first_of_two]
        n_yes[firsts + 1 if self.bins.method.is_one_hot else firsts] = 0

    def _ask_again_with_blanks(self, n_blank: Ints, n: int) -> None:
        """Where a node has blanks, a question is tried with them on the no side, then the yes."""
        is_asked = np.stack([self.n_yes > 0, (n_blank > 0) & (self.n_yes + n_blank < n)], axis=1)
        first, is_second = is_asked.nonzero()
        self.places, self.n_yes = self.places[first], self.n_yes[first] + is_second * n_blank[first]
        self.blank_places = np.where(is_second, self.last[self.places], -1)
