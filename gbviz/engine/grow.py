"""Growing a regression tree on the residuals, always making the best split next."""

import heapq
import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from gbviz.engine.arrays import Floats, Ints
from gbviz.engine.candidates import Candidates, SortedRows, list_candidates
from gbviz.engine.settings import Settings
from gbviz.engine.splits import Spread, best_split, gain_of
from gbviz.engine.tree import NO, ROOT, YES, Question, Shape, Split, Stop
from gbviz.limits import MAX_LEAVES

# A learner's own decisions in one tree, by path: a question to ask, or None for "stay a leaf".
TreeChoices = Mapping[str, Question | None]

_PURE = float(np.finfo(float).eps)  # residuals with no more variance than this are all alike


@dataclass(slots=True)
class _Node:
    path: str
    rows: Ints
    sorted_rows: SortedRows  # its parent's, until this node is searched
    spread: Spread
    split: Split | None = None


class Grower:
    """Leaves wait in a queue, the most promising first.

    No split can gain more than its node's squared error, so a new leaf queues with that
    figure and is searched only if it reaches the front. It then queues with its true gain.
    """

    def __init__(
        self,
        x: Floats,
        root: Candidates,
        residuals: Floats,
        settings: Settings,
        choices: TreeChoices,
    ) -> None:
        self.x, self.root, self.residuals = x, root, residuals
        self.settings, self.choices = settings, choices
        self.queue: list[tuple[float, int, str, _Node]] = []
        self.splits: dict[str, Split] = {}
        self.stops: dict[str, Stop] = {}
        self.rows_at: dict[str, Ints] = {}

    def grow(self) -> Shape:
        self._add_leaf(ROOT, self.root.node.rows[: self.root.node.size], self.root.node)
        while self.queue and len(self.rows_at) < self._most_leaves():
            priority, _, _, node = heapq.heappop(self.queue)
            if node.split is None:
                self._search(node)
            elif self.queue and self.queue[0][0] == priority and not node.split.chosen:
                self._divide(node, node.split._replace(tied_leaf=True))
            else:
                self._divide(node, node.split)
        leaves = {path: self.stops.get(path, Stop.MAX_LEAVES) for path in sorted(self.rows_at)}
        return Shape(self.splits, leaves)

    def _most_leaves(self) -> int:
        """A learner's own split is made even in a tree that is full."""
        return MAX_LEAVES if self.queue[0][0] == -math.inf else self.settings.max_leaves

    def _add_leaf(self, path: str, rows: Ints, sorted_rows: SortedRows) -> None:
        self.rows_at[path] = rows
        if len(rows) == 1:
            self.stops[path] = Stop.PURE
            return
        node = _Node(path, rows, sorted_rows, Spread.of(self.residuals.take(rows)))
        if path in self.choices and self._follow(node, self.choices[path]):
            return
        if len(path) >= (self.settings.max_depth or MAX_LEAVES):
            self.stops[path] = Stop.MAX_DEPTH
        elif node.spread.squared_error <= _PURE * len(rows):
            self.stops[path] = Stop.PURE
        else:
            self._enqueue(node, node.spread.squared_error * 1.001)

    def _enqueue(self, node: _Node, gain: float) -> None:
        """Among equal gains, the leaf nearest the root goes first, then the leftmost."""
        heapq.heappush(self.queue, (-gain, len(node.path), node.path, node))

    def _search(self, node: _Node) -> None:
        candidates = self.root
        if node.path != ROOT:
            self._narrow(node)
            candidates = list_candidates(node.sorted_rows, self.settings.min_leaf_rows)
        node.split = best_split(candidates, self.residuals, node.spread)
        if node.split is None:
            self.stops[node.path] = Stop.NO_QUESTION
        else:  # nine digits, so that rounding error does not decide between equal gains
            self._enqueue(node, float(f"{node.split.gain:.9g}"))

    def _narrow(self, node: _Node) -> None:
        is_here = np.zeros(len(self.residuals), bool)
        is_here[node.rows] = True
        node.sorted_rows = node.sorted_rows.only(is_here, len(node.rows))

    def _divide(self, node: _Node, split: Split) -> None:
        self.splits[node.path] = split
        del self.rows_at[node.path]
        yes = split.question.answers(self.x[split.question.column].take(node.rows))
        self._add_leaf(node.path + YES, node.rows.compress(yes), node.sorted_rows)
        self._add_leaf(node.path + NO, node.rows.compress(~yes), node.sorted_rows)

    def _follow(self, node: _Node, question: Question | None) -> bool:
        """Do as the learner chose, ahead of any other split, if the rows still allow it."""
        if question is None:
            self.stops[node.path] = Stop.CHOSEN
            return True
        yes_rows = node.rows[question.answers(self.x[question.column].take(node.rows))]
        if min(len(yes_rows), len(node.rows) - len(yes_rows)) < self.settings.min_leaf_rows:
            return False
        yes_sum = (self.residuals[yes_rows] - node.spread.mean).sum(keepdims=True)
        gain = gain_of(yes_sum, np.array([len(yes_rows)]), len(node.rows)).item()
        node.split = Split(question, gain, chosen=True)
        self._enqueue(node, math.inf)
        return True
