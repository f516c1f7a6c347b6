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

    def only(self, wanted: Mask, size: int) -> "SortedRows":
        """The same for some of the rows. They are still in order, so nothing is sorted again."""
        places = wanted.take(self.rows).nonzero()[0]
        return SortedRows(self.rows.take(places), self.level_of.take(places), size, self.levels)


class Candidates(NamedTuple):
    """Question i says yes to `node.rows[start[i]:stop[i]]`."""

    node: SortedRows
    start: Ints
    stop: Ints
    n_yes: Floats
    balance: Floats  # 1/n_yes + 1/n_no
    blanks: tuple[Ints, Ints] | None  # a second stretch for each, empty if blanks say no

    @property
    def columns(self) -> Ints:
        return (self.stop - 1) // self.node.size

    def sums_on_yes_side(self, values: Floats, mean: float) -> Floats:
        """Of the values less their mean, which keeps the running total small and so precise."""
        running = np.zeros(len(self.node.rows) + 1)
        np.add.accumulate(values.take(self.node.rows) - mean, out=running[1:])
        sums = running.take(self.stop) - running.take(self.start)
        if self.blanks:
            sums += running.take(self.blanks[1]) - running.take(self.blanks[0])
        return sums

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
    is_edge = np.empty(len(level_of) + 1, bool)
    is_edge[0] = is_edge[-1] = True
    np.not_equal(level_of[1:], level_of[:-1], out=is_edge[1:-1])
    edges: Ints = is_edge.nonzero()[0]
    run_start, stop = edges[:-1], edges[1:]
    start = run_start // size * size
    blanks = None
    if levels.any_category or levels.any_blank:
        start, stop, blanks = _with_categories_and_blanks(node, start, run_start, stop)

    n_yes = stop - start
    if blanks:
        n_yes += blanks[1] - blanks[0]
    allowed = n_yes <= size - min_leaf_rows
    if min_leaf_rows > 1:
        allowed &= n_yes >= min_leaf_rows
    keep = allowed.nonzero()[0]
    blanks = blanks and (blanks[0].take(keep), blanks[1].take(keep))
    return _candidates(node, start.take(keep), stop.take(keep), n_yes.take(keep), blanks)


def one_candidate(rows: Ints, says_yes: Mask, levels: Levels) -> Candidates:
    """A question that is already decided, in a form whose gain can be worked out."""
    order, n_yes = np.argsort(~says_yes), np.array([says_yes.sum()])
    node = SortedRows(rows[order], np.zeros_like(rows), len(rows), levels)
    return _candidates(node, np.array([0]), n_yes, n_yes, None)


def _candidates(
    node: SortedRows, start: Ints, stop: Ints, counts: Ints, blanks: tuple[Ints, Ints] | None
) -> Candidates:
    n, n_yes = float(node.size), counts.astype(float)
    return Candidates(node, start, stop, n_yes, n / (n_yes * (n - n_yes)), blanks)


def _with_categories_and_blanks(
    node: SortedRows, column_start: Ints, run_start: Ints, stop: Ints
) -> tuple[Ints, Ints, tuple[Ints, Ints] | None]:
    level = node.level_of.take(run_start)
    is_category = node.levels.is_category.take(level)
    known_stop = column_stop = column_start + node.size
    if node.levels.any_blank:
        is_blank = node.levels.is_blank.take(level)
        last_run = stop.searchsorted(column_stop)
        known_stop = np.where(is_blank[last_run], run_start[last_run], column_stop)

    # Of two categories, "is No" only mirrors "is Yes". Keeping both would report false ties.
    mirrors = is_category & (run_start == column_start)
    mirrors[:-1] &= stop[1:] >= known_stop[:-1]
    start = np.where(is_category, run_start, column_start)
    if not node.levels.any_blank:
        kept = (~mirrors).nonzero()[0]
        return start.take(kept), stop.take(kept), None

    mirrors |= ~is_category & (stop == known_stop)  # "≤ the largest" mirrors "is blank"
    start[is_blank] = run_start[is_blank]
    # Where a column has blanks, each question comes twice: blanks say no, then blanks say yes.
    copies = np.where(mirrors, 0, 1 + ((known_stop < column_stop) & ~is_blank))
    run = np.arange(len(stop)).repeat(copies)
    is_second = np.diff(run, prepend=-1) == 0
    blank_stop = np.where(is_second, column_stop[run], known_stop[run])
    return start[run], stop[run], (known_stop[run], blank_stop)
