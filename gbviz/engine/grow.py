"""Growing a tree split by split, and pruning it."""

import heapq
import math
from collections.abc import Mapping

from gbviz.engine.arrays import Ints
from gbviz.engine.candidates import one_candidate
from gbviz.engine.groups import Group
from gbviz.engine.splits import Rule
from gbviz.engine.spread import Spread
from gbviz.engine.tree import NO, ROOT, YES, Question, Shape, Split, Stop
from gbviz.limits import MAX_LEAVES

# A learner's own decisions in one tree, by path: a question to ask, or None for "stay a leaf".
TreeChoices = Mapping[str, Question | None]


class Grower:
    """Leaves wait in a queue, the most promising first.

    No classic split can gain more than its node's squared error, so a new leaf queues with that
    figure and is searched only if it reaches the front. It then queues with its true gain.
    """

    def __init__(self, rule: Rule, choices: TreeChoices) -> None:
        self.rule, self.choices = rule, choices
        self.most_leaves, self.most_depth = rule.settings.leaf_limit, rule.settings.depth_limit
        self.queue: list[tuple[float, int, str, Spread, Split | None]] = []
        self.splits: dict[str, Split] = {}
        self.stops: dict[str, Stop] = {}
        self.leaves: dict[str, Group] = {}

    def grow(self, root: Group) -> tuple[Shape, list[Ints]]:
        """The tree, and the rows in each of its leaves."""
        queue, leaves = self.queue, self.leaves
        self._add_leaf(ROOT, root)
        # A learner's own split, which queues first of all, is made even in a tree that is full.
        while queue and len(leaves) < (
            MAX_LEAVES if queue[0][0] == -math.inf else self.most_leaves
        ):
            priority, _, path, spread, split = heapq.heappop(queue)
            if split is None:
                self._search(path, spread)
                continue
            if queue and queue[0][0] == priority and -math.inf < priority < 0:
                split = split._replace(tied_leaf=True)
            self.splits[path] = split
            yes, no = leaves.pop(path).halves(split.question)
            self._add_leaf(path + YES, yes)
            self._add_leaf(path + NO, no)
        stops = dict.fromkeys(sorted(leaves), Stop.MAX_LEAVES) | self.stops
        return Shape(self.splits, stops), [leaves[path].rows for path in stops]

    def _add_leaf(self, path: str, group: Group) -> None:
        self.leaves[path] = group
        if len(group.rows) == 1:
            self.stops[path] = Stop.PURE
            return
        spread = Spread(self.rule.residuals, group.rows)
        if path in self.choices and self._follow(path, spread, self.choices[path]):
            return
        if len(path) >= self.most_depth:
            self.stops[path] = Stop.MAX_DEPTH
        elif self.rule.is_pure(spread, len(group.rows)):
            self.stops[path] = Stop.PURE
        else:
            self._enqueue(self.rule.priority(spread.squared_error * 1.001), path, spread, None)

    def _enqueue(self, priority: float, path: str, spread: Spread, split: Split | None) -> None:
        """Among equals, the leaf nearest the root goes first, then the leftmost."""
        heapq.heappush(self.queue, (-priority, len(path), path, spread, split))

    def _search(self, path: str, spread: Spread) -> None:
        outcome = self.rule.best_split(self.leaves[path], spread)
        if isinstance(outcome, Split):
            self._enqueue(self.rule.priority(outcome.gain), path, spread, outcome)
        else:
            self.stops[path] = outcome

    def _follow(self, path: str, spread: Spread, question: Question | None) -> bool:
        """Do as the learner chose, if the rows still allow it."""
        if question is None:
            self.stops[path] = Stop.CHOSEN
            return True
        group = self.leaves[path]
        yes = group.answers(question)
        if min(yes.sum(), (~yes).sum()) < self.rule.settings.min_leaf_rows:
            return False
        gain = self.rule.gains(one_candidate(group.rows, yes, group.within.levels), spread).item()
        if gain == -math.inf:
            return False
        self._enqueue(
            math.inf, path, spread, Split(question, gain * (abs(gain) > 1e-18), chosen=True)
        )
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
