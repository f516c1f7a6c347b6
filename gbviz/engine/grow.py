"""Growing a tree split by split, and pruning it."""

import heapq
import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from gbviz.engine.arrays import Floats, Ints
from gbviz.engine.candidates import Candidates, SortedRows, list_candidates, one_candidate
from gbviz.engine.splits import Rule, Spread
from gbviz.engine.tree import NO, ROOT, YES, Question, Shape, Split, Stop
from gbviz.limits import MAX_LEAVES

# A learner's own decisions in one tree, by path: a question to ask, or None for "stay a leaf".
TreeChoices = Mapping[str, Question | None]


@dataclass(slots=True)
class _Node:
    path: str
    rows: Ints
    sorted_rows: SortedRows  # an ancestor's, until this node is searched
    spread: Spread
    split: Split | None = None


class Grower:
    """Leaves wait in a queue, the most promising first.

    No classic split can gain more than its node's squared error, so a new leaf queues with that
    figure and is searched only if it reaches the front. It then queues with its true gain.
    """

    def __init__(self, x: Floats, root: Candidates, rule: Rule, choices: TreeChoices) -> None:
        self.x, self.root, self.rule, self.choices = x, root, rule, choices
        self.most_leaves, self.most_depth = rule.settings.leaf_limit, rule.settings.depth_limit
        self.queue: list[tuple[float, int, str, _Node]] = []
        self.splits: dict[str, Split] = {}
        self.stops: dict[str, Stop] = {}
        self.rows_at: dict[str, Ints] = {}

    def grow(self) -> Shape:
        self._add_leaf(ROOT, self.root.node.rows[: self.root.node.size], self.root.node)
        while self.queue and len(self.rows_at) < self._room():
            priority, _, _, node = heapq.heappop(self.queue)
            if node.split is None:
                self._search(node)
            elif self.queue and self.queue[0][0] == priority and -math.inf < priority < 0:
                self._divide(node, node.split._replace(tied_leaf=True))
            else:
                self._divide(node, node.split)
        leaves = {path: self.stops.get(path, Stop.MAX_LEAVES) for path in sorted(self.rows_at)}
        return Shape(self.splits, leaves)

    def _room(self) -> int:
        """A learner's own split is made even in a tree that is full."""
        return MAX_LEAVES if self.queue[0][0] == -math.inf else self.most_leaves

    def _add_leaf(self, path: str, rows: Ints, sorted_rows: SortedRows) -> None:
        self.rows_at[path] = rows
        if len(rows) == 1:
            self.stops[path] = Stop.PURE
            return
        node = _Node(path, rows, sorted_rows, Spread.of(self.rule.residuals.take(rows)))
        if path in self.choices and self._follow(node, self.choices[path]):
            return
        if len(path) >= self.most_depth:
            self.stops[path] = Stop.MAX_DEPTH
        elif self.rule.is_pure(node.spread, len(rows)):
            self.stops[path] = Stop.PURE
        else:
            self._enqueue(node, self.rule.priority(node.spread.squared_error * 1.001))

    def _enqueue(self, node: _Node, priority: float) -> None:
        """Among equals, the leaf nearest the root goes first, then the leftmost."""
        heapq.heappush(self.queue, (-priority, len(node.path), node.path, node))

    def _search(self, node: _Node) -> None:
        candidates = self.root
        if node.path != ROOT:
            self._narrow(node)
            candidates = list_candidates(node.sorted_rows, self.rule.settings.min_leaf_rows)
        outcome = self.rule.best_split(candidates, node.spread)
        if isinstance(outcome, Stop):
            self.stops[node.path] = outcome
        else:
            node.split = outcome
            self._enqueue(node, self.rule.priority(outcome.gain))

    def _narrow(self, node: _Node) -> None:
        is_here = np.zeros(self.x.shape[1], bool)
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
        yes = question.answers(self.x[question.column].take(node.rows))
        if min(yes.sum(), (~yes).sum()) < self.rule.settings.min_leaf_rows:
            return False
        candidate = one_candidate(node.rows, yes, node.sorted_rows.levels)
        gain = self.rule.gains(candidate, node.spread).item()
        if gain == -math.inf:
            return False
        node.split = Split(question, gain if abs(gain) > 1e-18 else 0.0, chosen=True)
        self._enqueue(node, math.inf)
        return True


def prune(shape: Shape, gamma: float) -> Shape:
    """From the bottom up, undo each split that gains less than γ and has only leaves below it."""
    splits, leaves = dict(shape.splits), dict(shape.leaves)
    for path in sorted(splits, key=len, reverse=True):
        is_weak = splits[path].gain < gamma and not splits[path].chosen
        if is_weak and path + YES in leaves and path + NO in leaves:
            del splits[path], leaves[path + YES], leaves[path + NO]
            leaves[path] = Stop.PRUNED
    return Shape(splits, dict(sorted(leaves.items())))
