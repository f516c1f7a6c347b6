"""Gradient boosting: start from one guess, then add trees that each mend what is left."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from gbviz.engine.arrays import Floats, Mask
from gbviz.engine.candidates import Candidates, SortedRows, list_candidates
from gbviz.engine.dataset import Dataset
from gbviz.engine.grow import Grower, TreeChoices
from gbviz.engine.losses import LogLoss
from gbviz.engine.rounding import by_hand
from gbviz.engine.settings import Settings
from gbviz.engine.tree import Tree

# A learner's own splits, by (round from 1, output).
Choices = Mapping[tuple[int, int], TreeChoices]

FLAT = 1e-150  # a mean curvature under this is too small to divide by


class Round(NamedTuple):
    trees: tuple[Tree, ...]  # one for each output; none in round 0
    drawn: Mask | None  # the rows they were fitted to; None for all
    scores: Floats  # (rows, outputs), after this round


class Estimate(NamedTuple):
    """What the model believes at some scores, and how it is wrong."""

    predictions: Floats
    residuals: Floats
    hessians: Floats


def boost(data: Dataset, loss: LogLoss, settings: Settings, choices: Choices) -> Iterator[Round]:
    """Yield the first guess, then one round for each tree."""
    scores = np.tile(by_hand(loss.start(data.y), settings.decimals), (data.n_rows, 1))
    yield Round((), None, scores)

    draws = _draws(data, settings)
    for number in range(1, settings.n_trees + 1):
        _, residuals, hessians = estimate(data.y, scores, loss, settings)
        if settings.stop_below and np.abs(residuals).max() < settings.stop_below:
            return
        drawn, root = next(draws)
        trees = tuple(
            fit_tree(data.x, root, drawn, r, h, settings, choices.get((number, output), {}))
            for output, (r, h) in enumerate(zip(residuals.T, hessians.T, strict=True))
        )
        outputs = np.array([tree.outputs.take(tree.leaf_of_row) for tree in trees]).T
        scores = add_outputs(scores, outputs, settings)
        yield Round(trees, drawn, scores)


def estimate(y: Floats, scores: Floats, loss: LogLoss, settings: Settings) -> Estimate:
    predictions = by_hand(loss.predict(scores), settings.decimals)
    residuals = by_hand(loss.residuals(y, predictions), settings.decimals)
    return Estimate(predictions, residuals, loss.hessians(predictions))


def add_outputs(scores: Floats, outputs: Floats, settings: Settings) -> Floats:
    """New score = old score + learning rate × leaf output."""
    return by_hand(scores + settings.learning_rate * outputs, settings.decimals)


def fit_tree(
    x: Floats,
    root: Candidates,
    drawn: Mask | None,
    residuals: Floats,
    hessians: Floats,
    settings: Settings,
    choices: TreeChoices,
) -> Tree:
    """Group rows with like residuals, then give each leaf one Newton step: Σr / Σp(1 − p)."""
    grower = Grower(x, root, residuals, settings, choices)
    shape = grower.grow()
    if drawn is None:
        leaf_of_row = leaves = shape.number_leaves(grower.rows_at, len(residuals))
    else:
        leaf_of_row = shape.route(x)
        leaves, residuals, hessians = leaf_of_row[drawn], residuals[drawn], hessians[drawn]

    residual_sums = np.bincount(leaves, residuals).astype(float, copy=False)
    hessian_sums = np.bincount(leaves, hessians).astype(float, copy=False)
    is_curved = hessian_sums >= FLAT * np.bincount(leaves)
    outputs = residual_sums / np.where(is_curved, hessian_sums, np.inf)  # else it outputs 0
    return Tree(
        shape, leaf_of_row, residual_sums, hessian_sums, by_hand(outputs, settings.decimals)
    )


def _draws(data: Dataset, settings: Settings) -> Iterator[tuple[Mask | None, Candidates]]:
    """For each round, the rows to fit and the questions that could split them."""
    everyone = SortedRows.of(data)
    size = max(1, int(round(settings.subsample * data.n_rows, 6)))
    if size == data.n_rows:
        root = list_candidates(everyone, settings.min_leaf_rows)
        while True:
            yield None, root
    random = np.random.default_rng(settings.seed)
    while True:
        drawn = random.permutation(data.n_rows) < size
        yield drawn, list_candidates(everyone.only(drawn, size), settings.min_leaf_rows)
