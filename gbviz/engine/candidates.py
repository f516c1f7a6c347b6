"""Every question that could split a node, found without looking at the residuals.

Each column is sorted once, and the sorted columns are laid end to end. The rows that answer
yes to a question are then one stretch of that line: from the column's start for
`x ≤ value`, or one run of equal values for `x is value`. So one running total gives the
sum over the yes side of every question at once.
"""

from decimal import Decimal
from typing import NamedTuple

import numpy as np

from gbviz.engine.arrays import Floats, Ints, Mask
from gbviz.engine.dataset import Dataset
from gbviz.engine.spread import Spread, Stretches
from gbviz.engine.tree import Question


class Levels(NamedTuple):
    """The distinct values of every column, in order. Blank is a column's last level."""

    values: Floats
    is_category: Mask
    is_blank: Mask
    any_category: bool
    any_blank: bool


class SortedRows(NamedTuple):
    """A node's rows, once for each column, in that column's order."""

    rows: Ints
    level_of: Ints  # beside `rows`: an index into `levels`
    size: int
    levels: Levels

    @classmethod
    def of(cls, data: Dataset) -> "SortedRows":
        order = data.x.argsort(axis=1)  # NaN sorts last
        values = np.take_along_axis(data.x, order, axis=1)
        is_new = np.ones(values.shape, bool)
        is_new[:, 1:] = (values[:, 1:] != values[:, :-1]) & ~np.isnan(values[:, :-1])
        distinct = values[is_new]
        is_category = np.repeat([f.is_category for f in data.features], is_new.sum(axis=1))
        is_blank = np.isnan(distinct)
        levels = Levels(
            distinct, is_category, is_blank, bool(is_category.any()), bool(is_blank.any())
        )
        return cls(order.ravel(), is_new.cumsum() - 1, data.n_rows, levels)

    def only(self, rows: Ints, table_size: int) -> "SortedRows":
        """The same for some of the rows. They are still in order, so nothing is sorted again."""
        if len(rows) == self.size:
            return self
        is_wanted = np.zeros(table_size, bool)
        is_wanted[rows] = True
        places = is_wanted.take(self.rows).nonzero()[0]
        return SortedRows(
            self.rows.take(places), self.level_of.take(places), len(rows), self.levels
        )


class Candidates(NamedTuple):
    """Question i says yes to `node.rows[start[i]:stop[i]]`."""

    node: SortedRows
    start: Ints
    stop: Ints
    n_yes: Floats
    balance: Floats  # 1/n_yes + 1/n_no
    blanks: Stretches | None  # a second stretch for each, empty if blanks say no

    @property
    def columns(self) -> Ints:
        return (self.stop - 1) // self.node.size

    def only(self, wanted: Mask) -> "Candidates":
        blanks = self.blanks and (self.blanks[0][wanted], self.blanks[1][wanted])
        return _candidates(self.node, self.start[wanted], self.stop[wanted], blanks)

    def sums_on_yes_side(self, spread: Spread) -> Floats:
        """Of the deviations from the node's mean, which keeps the totals small and so precise."""
        return spread.sums(self.node.rows, (self.start, self.stop), self.blanks)

    def question(self, index: int) -> Question:
        _, level_of, size, levels = self.node
        stop = self.stop.item(index)
        column, level = (stop - 1) // size, level_of.item(stop - 1)
        value, is_category = levels.values.item(level), levels.is_category.item(level)
        if levels.is_blank[level]:
            return Question(column, value, is_category, True)
        if not is_category:
            value = midpoint(value, levels.values.item(level_of.item(stop)))
        if self.blanks and levels.is_blank[level_of[(column + 1) * size - 1]]:
            blank_is_yes = bool(self.blanks[1][index] > self.blanks[0][index])
        else:  # no blank here to learn from: one that comes later follows the crowd
            blank_is_yes = 2 * self.n_yes.item(index) > size
        return Question(column, value, is_category, blank_is_yes)


def midpoint(low: float, high: float) -> float:
    """Halfway in decimal, so that a value typed from the label falls exactly on it."""
    middle = float((Decimal(repr(low)) + Decimal(repr(high))) / 2)
    return middle if middle < high else low


def list_candidates(node: SortedRows, min_leaf_rows: int) -> Candidates:
    _, level_of, size, levels = node
    is_edge = np.empty(len(level_of) + 1, bool)  # between two runs of equal values
    np.not_equal(level_of[1:], level_of[:-1], out=is_edge[1:-1])
    if levels.any_category or levels.any_blank:
        is_edge[0] = is_edge[-1] = True
        found = _with_categories_and_blanks(node, is_edge.nonzero()[0])
    else:
        is_edge[::size] = False  # a column's end parts nothing
        stop = is_edge.nonzero()[0]
        found = _candidates(node, stop // size * size, stop)
    if min_leaf_rows == 1:
        return found
    return found.only(np.minimum(found.n_yes, size - found.n_yes) >= min_leaf_rows)


def one_candidate(rows: Ints, says_yes: Mask, levels: Levels) -> Candidates:
    """A question that is already decided, in a form whose gain can be worked out."""
    node = SortedRows(rows[np.argsort(~says_yes)], np.zeros_like(rows), len(rows), levels)
    return _candidates(node, np.array([0]), np.array([says_yes.sum()]))


def _candidates(
    node: SortedRows, start: Ints, stop: Ints, blanks: Stretches | None = None
) -> Candidates:
    counts = stop - start + blanks[1] - blanks[0] if blanks else stop - start
    n, n_yes = float(node.size), counts.astype(float)
    return Candidates(node, start, stop, n_yes, n / (n_yes * (n - n_yes)), blanks)


def _with_categories_and_blanks(node: SortedRows, edges: Ints) -> Candidates:
    _, level_of, size, levels = node
    run_start, stop = edges[:-1], edges[1:]
    level = level_of[run_start]
    column_start = run_start // size * size
    known_stop = column_stop = column_start + size
    if levels.any_blank:
        is_blank = levels.is_blank[level]
        last_run = stop.searchsorted(column_stop)
        known_stop = np.where(is_blank[last_run], run_start[last_run], column_stop)

    # Left out are "≤ the largest", and "is No" of two categories, which only mirrors "is Yes".
    is_category = levels.is_category[level]
    start = np.where(is_category, run_start, column_start)
    is_needed = stop < known_stop
    is_needed[:-1] &= ~is_category[:-1] | (stop[1:] < known_stop[:-1])
    is_needed |= start > column_start
    if not levels.any_blank:
        kept = is_needed.nonzero()[0]
        return _candidates(node, start[kept], stop[kept])

    # A column with blanks asks "is blank" once, and the rest twice: blanks say no, then yes.
    start[is_blank] = run_start[is_blank]
    copies = np.where(
        is_blank, run_start > column_start, is_needed * (1 + (known_stop < column_stop))
    )
    run = np.arange(len(stop)).repeat(copies)
    is_second = np.diff(run, prepend=-1) == 0
    blank_stop = np.where(is_second, column_stop[run], known_stop[run])
    return _candidates(node, start[run], stop[run], (known_stop[run], blank_stop))
