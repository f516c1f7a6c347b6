"""Gradient boosting: start from one guess, then add trees that each mend what is left."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from gbviz.engine.arrays import Floats, Mask
from gbviz.engine.dataset import Dataset
from gbviz.engine.groups import Group, roots
from gbviz.engine.grow import Grower, TreeChoices, prune
from gbviz.engine.leaves import Leaves
from gbviz.engine.losses import Loss
from gbviz.engine.rounding import by_hand, zeroed
from gbviz.engine.settings import Settings
from gbviz.engine.splits import RULES, Rule
from gbviz.engine.tree import Shape, Tree, number_leaves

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
    errors: Floats  # observed − predicted
    residuals: Floats  # what the trees are fitted to; for most losses, the errors
    hessians: Floats
    loss: Loss


def boost(data: Dataset, loss: Loss, settings: Settings, choices: Choices) -> Iterator[Round]:
    """Yield the first guess, then each round."""
    scores = for_every_row(first_guess(data.y, loss, settings), data.n_rows)
    yield Round((), None, scores)

    draws = roots(data, settings)
    for number in range(1, settings.n_trees + 1):
        now = estimate(data.y, scores, loss, settings)
        if settings.stop_below and np.abs(now.errors).max() < settings.stop_below:
            return
        drawn, root = next(draws)
        trees = tuple(
            fit_tree(data.x, root, now, output, settings, choices.get((number, output), {}))
            for output in range(scores.shape[1])
        )
        outputs = np.array([tree.outputs.take(tree.leaf_of_row) for tree in trees]).T
        scores = add_outputs(scores, outputs, loss, settings)
        yield Round(trees, drawn, scores)


def first_guess(y: Floats, loss: Loss, settings: Settings) -> Floats:
    scores = zeroed(loss.start(y), loss.noise)
    if settings.method == "xgboost" and settings.base_score is not None:
        scores = np.full_like(scores, loss.score_of(settings.base_score))
    return by_hand(scores, settings.decimals)


def for_every_row(scores: Floats, n_rows: int) -> Floats:
    """Stored output by output, which makes a softmax over many rows several times as fast."""
    return scores[:, None].repeat(n_rows, axis=1).T


def estimate(y: Floats, scores: Floats, loss: Loss, settings: Settings) -> Estimate:
    predictions = by_hand(loss.predict(scores), settings.decimals)
    exact = loss.errors(y, predictions)
    loss = loss.in_round(exact)
    errors = by_hand(exact, settings.decimals)
    residuals = by_hand(loss.residuals(exact), settings.decimals)
    return Estimate(predictions, errors, residuals, loss.hessians(predictions), loss)


def add_outputs(scores: Floats, outputs: Floats, loss: Loss, settings: Settings) -> Floats:
    """New score = old score + learning rate × leaf output."""
    return by_hand(zeroed(scores + settings.learning_rate * outputs, loss.noise), settings.decimals)


def rule_for(now: Estimate, output: int, settings: Settings) -> Rule:
    return RULES[settings.method](now.residuals[:, output], now.hessians[:, output], settings)


def fit_tree(
    x: Floats,
    root: Group,
    now: Estimate,
    output: int,
    settings: Settings,
    choices: TreeChoices,
) -> Tree:
    """Group rows with like residuals, then give each leaf its output."""
    rule = rule_for(now, output, settings)

    def with_outputs(shape: Shape, leaves: Leaves) -> Tree:
        residual_sums, hessian_sums = leaves.clean_sums(rule.residuals), leaves.sums(rule.hessians)
        steps = [
            newton_step(residual_sum, hessian_sum + settings.penalty, size)
            for residual_sum, hessian_sum, size in zip(
                residual_sums, hessian_sums, leaves.sizes, strict=True
            )
        ]
        errors = (now.errors[rows, output] for rows in leaves.rows)
        outputs = by_hand(now.loss.leaf_outputs(np.array(steps), errors), settings.decimals)
        is_subsample = len(root.rows) < x.shape[1]
        leaf_of_row = shape.route(x) if is_subsample else number_leaves(leaves.rows, x.shape[1])
        return Tree(shape, leaf_of_row, residual_sums, hessian_sums, outputs)

    shape, rows_by_leaf = Grower(rule, choices).grow(root)
    tree = with_outputs(shape, Leaves(rows_by_leaf))
    if settings.prunes and (pruned := prune(shape, settings.gamma)) != shape:
        leaves = Leaves(pruned.rows_by_leaf(x, root.rows))
        return with_outputs(pruned, leaves)._replace(unpruned=tree)
    return tree


def newton_step(residual_sum: float, curvature: float, n_rows: int) -> float:
    """Σr / (Σh + λ), or 0 where the loss is flat."""
    return 0.0 if curvature < FLAT * n_rows else residual_sum / curvature
