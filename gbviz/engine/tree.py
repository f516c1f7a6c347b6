"""A fitted tree, and how rows find their leaf.

A node is named by its path from the root: "" is the root, "L" its yes side, "LR" that
node's no side, and so on.
"""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from gbviz.engine.arrays import Floats, Ints, Mask

ROOT, YES, NO = "", "L", "R"


class Question(NamedTuple):
    """`x ≤ value` of a number, `x is value` of a category, `x is blank` if value is NaN."""

    column: int
    value: float
    is_category: bool
    blank_is_yes: bool
    is_strict: bool = False  # `x < value`, in 32-bit floats, as XGBoost asks it

    def answers(self, values: Floats) -> Mask:
        if self.is_category:
            yes: Mask = values == self.value
        else:
            yes = values.astype(np.float32) < self.value if self.is_strict else values <= self.value
        return yes | np.isnan(values) if self.blank_is_yes else yes


class Split(NamedTuple):
    question: Question
    gain: float
    rivals: int = 0  # other questions on this node that gain as much
    tied_leaf: bool = False  # another leaf's best question gained as much
    chosen: bool = False  # by the learner, not by the search


class Stop(Enum):
    """Why a leaf was not split."""

    PURE = auto()
    NO_QUESTION = auto()
    MAX_DEPTH = auto()
    MAX_LEAVES = auto()
    CHOSEN = auto()
    NO_GAIN = auto()
    MIN_COVER = auto()
    PRUNED = auto()


class Shape(NamedTuple):
    """A tree's questions, before its leaves have outputs."""

    splits: Mapping[str, Split]  # by path, in the order they were made
    leaves: Mapping[str, Stop]  # by path, from left to right

    def rows_by_leaf(self, x: Floats, rows: Ints) -> list[Ints]:
        rows_at = {ROOT: rows}
        for path, split in self.splits.items():
            rows = rows_at.pop(path)
            yes = split.question.answers(x[split.question.column].take(rows))
            rows_at[path + YES], rows_at[path + NO] = rows.compress(yes), rows.compress(~yes)
        return [rows_at[path] for path in self.leaves]

    def route(self, x: Floats) -> Ints:
        """The index of the leaf in which each row of `x` lands."""
        return number_leaves(self.rows_by_leaf(x, np.arange(x.shape[1])), x.shape[1])


def number_leaves(rows_by_leaf: list[Ints], n_rows: int) -> Ints:
    leaf_of_row = np.empty(n_rows, np.min_scalar_type(len(rows_by_leaf)))
    for leaf, rows in enumerate(rows_by_leaf):
        leaf_of_row[rows] = leaf
    return leaf_of_row


class Tree(NamedTuple):
    shape: Shape
    leaf_of_row: Ints  # for every training row, drawn for this tree or not
    residual_sums: list[float]  # by leaf, over the rows drawn
    hessian_sums: list[float]
    outputs: Floats  # by leaf, before the learning rate
    unpruned: "Tree | None" = None  # as it grew, if pruning then cut it back

    def rows_under(self, path: str) -> Mask:
        """Which training rows pass through a node."""
        tree = self.unpruned or self
        return np.array([leaf.startswith(path) for leaf in tree.shape.leaves])[tree.leaf_of_row]
