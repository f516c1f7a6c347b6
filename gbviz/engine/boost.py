"""Gradient boosting: start from one guess, then add trees that each correct what is left."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from gbviz.engine.arrays import Floats, Ints, Mask
from gbviz.engine.candidates import Bins
from gbviz.engine.grow import TreeChoices, grow, prune
from gbviz.engine.losses import Loss
from gbviz.engine.methods import Method
from gbviz.engine.nodes import Node, Nodes
from gbviz.engine.rounding import by_hand, without_noise, zeroed
from gbviz.engine.settings import Settings
from gbviz.engine.task import Task
from gbviz.engine.tree import Shape, Tree, number_leaves

Choices = Mapping[tuple[int, int], TreeChoices]  # a learner's own splits, by round and output
FLAT = 1e-150  # a curvature under this is too small to divide by
BLOCK_CELLS = 2**16


class Round(NamedTuple):
    trees: tuple[Tree, ...]  # one for each output; none in round 0
    drawn: Mask | None  # the rows they were fitted to; None for all
    scores: Floats  # (rows, outputs), after this round


class Estimate(NamedTuple):
    """What the model predicts at some scores, and how it is wrong."""

    predictions: Floats
    errors: Floats  # observed − predicted
    residuals: Floats  # what the trees are fitted to; for most losses, the errors
    hessians: Floats
    loss: Loss


@dataclass(frozen=True, eq=False, repr=False)
class Booster:
    x: Floats  # (columns, rows). A category is its index, and a blank is NaN
    is_category: Sequence[bool]  # for each column
    y: Floats  # (rows, outputs)
    settings: Settings
    loss: Loss
    method: Method

    def boost(self, choices: Choices) -> Iterator[Round]:
        """Yield the first guess, then each round."""
        scores = np.full_like(self.y, self.first_guess())
        yield Round((), None, scores)

        nodes, stop_below = Nodes(self.x, self.bins), self.settings.stop_below
        everyone = nodes.of(np.arange(len(self.y)))
        for number, drawn in enumerate(self.draws(), 1):
            now = self.estimate(scores)
            if stop_below and np.abs(now.errors).max() < stop_below:
                return
            root = everyone if drawn is None else nodes.of(np.flatnonzero(drawn))
            trees = tuple(
                self.fit_tree(nodes, root, now, output, choices.get((number, output), {}))
                for output in range(scores.shape[1])
            )
            scores = self.add(scores, np.array([t.outputs.take(t.leaf_of_row) for t in trees]).T)
            yield Round(trees, drawn, scores)

    @cached_property
    def bins(self) -> list[Bins]:
        """In blocks of columns, so that a wide table's questions are never all in memory at once."""
        width = 1 + BLOCK_CELLS // len(self.y)
        return [
            Bins(self.x[i : i + width], self.is_category[i : i + width], i, self.method)
            for i in range(0, len(self.x), width)
        ]

    def first_guess(self) -> Floats:
        scores = zeroed(self.loss.start(self.y), self.loss.noise)
        if self.method.base_score is not None:  # a prediction or, with many classes, a score
            scores = np.full_like(scores, self.method.base_score)
            if self.loss.task is not Task.MULTICLASS:
                scores = self.loss.link.to_score(scores)
        return by_hand(scores, self.settings.decimals)

    def predictions(self, scores: Floats) -> Floats:
        return by_hand(self.loss.link.to_prediction(scores), self.settings.decimals)

    def estimate(self, scores: Floats) -> Estimate:
        predictions, decimals = self.predictions(scores), self.settings.decimals
        errors = self.loss.errors(self.y, predictions)
        loss = self.loss.in_round(errors)
        residuals = by_hand(loss.residuals(errors), decimals)
        hessians = loss.hessians(predictions)
        if self.method.curvature_factor != 1:
            hessians = self.method.curvature_factor * hessians
        return Estimate(predictions, by_hand(errors, decimals), residuals, hessians, loss)

    def fit_tree(
        self, nodes: Nodes, root: Node, now: Estimate, output: int, choices: TreeChoices
    ) -> Tree:
        """Group rows with like residuals, then give each leaf its output."""
        residuals, hessians = now.residuals[:, output], now.hessians[:, output]
        shape, rows_by_leaf = grow(nodes, root, residuals, hessians, self.method, choices)
        tree = self.with_outputs(shape, rows_by_leaf, now, output)
        if self.method.gamma and (pruned := prune(shape, self.method.gamma)) != shape:
            rows_by_leaf = pruned.rows_by_leaf(self.x, root.rows)
            return self.with_outputs(pruned, rows_by_leaf, now, output)._replace(unpruned=tree)
        return tree

    def with_outputs(self, shape: Shape, leaves: list[Ints], now: Estimate, output: int) -> Tree:
        """Each leaf takes a Newton step, Σr / (Σh + λ), which the loss may then adjust."""
        rows, starts = np.concatenate(leaves), np.array([0, *accumulate(map(len, leaves[:-1]))])
        residuals, hessians = now.residuals[:, output][rows], now.hessians[:, output][rows]
        sums = np.add.reduceat(residuals, starts).tolist()  # over each leaf's stretch of `rows`
        magnitudes = np.add.reduceat(abs(residuals), starts).tolist()
        residual_sums = list(map(without_noise, sums, magnitudes))
        hessian_sums = np.add.reduceat(hessians, starts).tolist()
        share, penalty = self.method.step_share, self.method.penalty
        newton_steps = [
            share * r / (h + penalty) if h + penalty > FLAT else 0.0
            for r, h in zip(residual_sums, hessian_sums, strict=True)
        ]
        errors = (now.errors[each, output] for each in leaves)
        outputs = now.loss.leaf_outputs(np.array(newton_steps), errors)
        outputs = by_hand(outputs, self.settings.decimals)
        is_every_row = len(rows) == len(self.y)
        leaf_of_row = number_leaves(leaves, len(rows)) if is_every_row else shape.route(self.x)
        return Tree(shape, leaf_of_row, residual_sums, hessian_sums, outputs)

    def add(self, scores: Floats, outputs: Floats) -> Floats:
        """New score = old score + learning rate × leaf output."""
        scores = zeroed(scores + self.settings.learning_rate * outputs, self.loss.noise)
        return by_hand(scores, self.settings.decimals)

    def draws(self) -> Iterator[Mask | None]:
        """For each round, the rows that it learns from; None for all."""
        n_rows, settings = len(self.y), self.settings
        size = max(1, int(round(settings.subsample * n_rows, 6)))
        random = np.random.default_rng(settings.seed) if size < n_rows else None
        for _ in range(settings.n_trees):
            yield random.permutation(n_rows) < size if random else None
