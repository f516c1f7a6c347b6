"""Boosting's relatives: one tree, bagging, random forests and AdaBoost, all on the one tree grower.

None of them has residuals. Each tree is fitted to the targets themselves, and what differs is how
much each row counts.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from gbviz.engine.arrays import Floats, Ints, sums_by
from gbviz.engine.bins import bin_columns, bin_table
from gbviz.engine.candidates import Candidates, find_candidates
from gbviz.engine.dataset import Dataset
from gbviz.engine.grow import Grower
from gbviz.engine.methods import Method
from gbviz.engine.rules import GrowthRule, LeafRule, SplitRule
from gbviz.engine.tree import Shape
from gbviz.limits import MAX_ROWS

STUMP = GrowthRule(leaf_limit=2, depth_limit=1)
UNTIL_PURE = GrowthRule(MAX_ROWS, MAX_ROWS, is_best_first=False)


@dataclass(frozen=True, kw_only=True)
class _Plain(Method):
    """A tree with no penalty and no pruning."""

    size: GrowthRule
    is_weighted: bool

    @property
    def growth(self) -> GrowthRule:
        return self.size

    @property
    def splits(self) -> SplitRule:
        if self.is_weighted:
            return SplitRule(uses_hessians=True)
        return SplitRule(min_variance=math.ulp(1) * self.unit**2)

    @property
    def leaves(self) -> LeafRule:
        return LeafRule()


class MeanTree(NamedTuple):
    """Each leaf outputs the mean of its rows' targets."""

    shape: Shape
    means: Floats

    def predict(self, x: Floats) -> Floats:
        return self.means[self.shape.route(x)]


class Planter:
    """Grows such trees on one table. With `features_per_split`, each node tries only that many."""

    def __init__(self, data: Dataset, features_per_split: int | None = None, seed: int = 0) -> None:
        self.data, self.random = data, np.random.default_rng(seed)
        self._features_per_split = features_per_split
        make_bins = bin_columns if features_per_split else bin_table
        self._bins = make_bins(data.x, data.is_category, _Plain.conventions)

    def tree(
        self, rows: Ints, targets: Floats, size: GrowthRule, weights: Floats | None = None
    ) -> MeanTree:
        """A row that is listed twice counts twice."""
        method = _Plain(
            n_outputs=1,
            unit=self.data.unit,
            max_depth=None,
            min_leaf_rows=1,
            size=size,
            is_weighted=weights is not None,
        )
        counts = np.ones(len(targets)) if weights is None else weights
        numerators = counts * targets
        grower = Grower(self.data.x, numerators, weights, method, self._candidates_of, {})
        shape, rows_at = grower.grow(rows)
        leaf = shape.leaf_of_each(rows_at, len(targets))[rows]
        return MeanTree(shape, sums_by(leaf, numerators[rows]) / sums_by(leaf, counts[rows]))

    def _candidates_of(self, rows: Ints) -> Iterator[Candidates]:
        """A feature that cannot split these rows does not use up a draw."""
        order = range(len(self._bins))
        blocks = self.random.permutation(order).tolist() if self._features_per_split else order
        found = (find_candidates(self._bins[i], rows, _Plain.conventions) for i in blocks)
        return islice((each for each in found if len(each.yes_rows)), self._features_per_split)


class Bag(NamedTuple):
    times_drawn: Ints  # for each row
    trees: list[MeanTree]  # with many classes, one for each

    def predict(self, x: Floats) -> Floats:
        return np.array([tree.predict(x) for tree in self.trees]).T


def one_tree(data: Dataset) -> Bag:
    return _bag(Planter(data), np.arange(data.n_rows))


def bagging(data: Dataset, seed: int, features_per_split: int | None = None) -> Iterator[Bag]:
    """Deep trees without end, each on its own bootstrap sample. Their mean is the model.

    With `features_per_split`, it is a random forest.
    """
    planter = Planter(data, features_per_split, seed)
    while True:
        yield _bag(planter, planter.random.integers(data.n_rows, size=data.n_rows))


def usual_features_per_split(data: Dataset) -> int:
    """Breiman's rules of thumb: the square root for classes, and a third for a number."""
    n_features = len(data.features)
    return max(1, math.isqrt(n_features) if data.task.has_classes else n_features // 3)


def out_of_bag(bags: list[Bag], data: Dataset) -> Floats:
    """Each row's mean over the trees that never saw it, after each tree. NaN until there is one."""
    is_out = np.array([bag.times_drawn == 0 for bag in bags])[..., None]
    totals = (np.array([bag.predict(data.x) for bag in bags]) * is_out).cumsum(axis=0)
    voters = is_out.cumsum(axis=0)
    means: Floats = totals / np.where(voters > 0, voters, np.nan)
    return means


def _bag(planter: Planter, rows: Ints) -> Bag:
    trees = [planter.tree(rows, targets, UNTIL_PURE) for targets in planter.data.y.T]
    return Bag(np.bincount(rows, minlength=planter.data.n_rows), trees)


class Stump(NamedTuple):
    weights: Floats  # of the rows, when it was grown. They add up to 1
    tree: MeanTree
    error: float  # the weight of the rows that it gets wrong
    say: float

    def vote(self, x: Floats) -> Floats:
        return self.say * np.where(self.tree.predict(x) > 0, 1, -1)


def adaboost(data: Dataset) -> Iterator[Stump]:
    """For two classes. A row is positive if the votes add up to more than 0.

    It ends at a stump that is perfect, or no better than a coin.
    """
    planter, rows = Planter(data), np.arange(data.n_rows)
    labels = 2 * data.y[:, 0] - 1
    weights = np.full(data.n_rows, 1 / data.n_rows)
    while True:
        tree = planter.tree(rows, labels, STUMP, weights)
        is_wrong = (tree.predict(data.x) > 0) != (labels > 0)
        error = float(weights[is_wrong].sum())
        if error == 0:
            yield Stump(weights, tree, error, 1.0)
        if not 0 < error < 0.5:
            return
        say = math.log((1 - error) / error) / 2
        yield Stump(weights, tree, error, say)
        weights = weights * np.exp(np.where(is_wrong, say, -say))
        weights /= weights.sum()
