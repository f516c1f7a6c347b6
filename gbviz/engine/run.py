"""A finished fit, and the questions one can ask of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from gbviz.engine.arrays import Floats, Ints, Mask
from gbviz.engine.boost import (
    Choices,
    Estimate,
    Round,
    add_outputs,
    boost,
    estimate,
    for_every_row,
    rule_for,
)
from gbviz.engine.candidates import Candidates, SortedRows, list_candidates
from gbviz.engine.dataset import Dataset
from gbviz.engine.losses import Loss, loss_for
from gbviz.engine.rounding import by_hand
from gbviz.engine.settings import Settings
from gbviz.engine.splits import winners
from gbviz.engine.spread import Spread
from gbviz.limits import check_fit


class Search(NamedTuple):
    """Every question that a node could ask, with its gain."""

    candidates: Candidates
    gains: Floats
    winners: Ints  # all with the best gain; the rule's pick first


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    data: Dataset
    settings: Settings
    loss: Loss
    rounds: tuple[Round, ...]  # round 0 is the first guess

    @classmethod
    def fit(
        cls,
        data: Dataset,
        settings: Settings,
        choices: Choices | None = None,
        progress: Callable[[int], None] | None = None,
    ) -> Self:
        trees = settings.n_trees * data.y.shape[1]
        check_fit(data.n_rows, len(data.features), trees, settings.leaf_limit)
        loss, rounds = loss_for(data, settings), list[Round]()
        for finished in boost(data, loss, settings, choices or {}):
            if progress:
                progress(len(rounds))
            rounds.append(finished)
        return cls(data, settings, loss, tuple(rounds))

    @property
    def n_rounds(self) -> int:
        return len(self.rounds) - 1

    @property
    def start(self) -> Floats:
        first_guess: Floats = self.rounds[0].scores[0]
        return first_guess

    def after(self, number: int) -> Estimate:
        """The predictions after a round, and the residuals that the next one fits."""
        return estimate(self.data.y, self.rounds[number].scores, self.loss, self.settings)

    def predictions(self, scores: Floats) -> Floats:
        return by_hand(self.loss.predict(scores), self.settings.decimals)

    def verdicts(self, predictions: Floats) -> Ints:
        """Each row's predicted class, as an index into `data.classes`."""
        if predictions.shape[1] > 1:
            return np.asarray(predictions.argmax(axis=1))
        return (predictions[:, 0] >= self.settings.threshold).astype(int)

    @cached_property
    def output_sums(self) -> Floats:
        """What all the trees say about each training row, before the learning rate."""
        sums = np.zeros(self.data.y.shape)
        for finished in self.rounds:
            for output, tree in enumerate(finished.trees):
                sums[:, output] += tree.outputs[tree.leaf_of_row]
        return sums

    def outputs(self, number: int, x: Floats) -> Floats:
        """What a round's trees say about new rows, as (rows, outputs)."""
        return np.array([t.outputs.take(t.shape.route(x)) for t in self.rounds[number].trees]).T

    def staged_scores(self, x: Floats) -> Iterator[Floats]:
        """The scores of new rows after each round, from round 0."""
        scores = for_every_row(self.start, x.shape[1])
        yield scores
        for number in range(1, len(self.rounds)):
            scores = add_outputs(scores, self.outputs(number, x), self.loss, self.settings)
            yield scores

    def fitted_rows(self, number: int, output: int, path: str) -> Mask:
        """The rows from which a node learned."""
        trees, drawn, _ = self.rounds[number]
        under = trees[output].rows_under(path)
        return under if drawn is None else under & drawn

    def search(self, number: int, output: int, path: str) -> Search:
        """Repeat a node's split search, with the functions that made the tree."""
        rows = np.flatnonzero(self.fitted_rows(number, output, path))
        rule = rule_for(self.after(number - 1), output, self.settings)
        node = self._sorted_rows.only(rows, self.data.n_rows)
        candidates = list_candidates(node, self.settings.min_leaf_rows)
        spread = Spread(rule.residuals, rows)
        gains = rule.gains(candidates, spread)
        if not np.isfinite(gains).any():
            return Search(candidates, gains, node.rows[:0])
        tied = winners(gains, spread)
        first = rule.first_of(candidates, tied)
        return Search(candidates, gains, np.array([first, *tied[tied != first]]))

    @cached_property
    def _sorted_rows(self) -> SortedRows:
        return SortedRows.of(self.data)
