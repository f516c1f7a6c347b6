"""Growing a tree split by split, and pruning it."""

import heapq
import math
from collections.abc import Mapping

from gbviz.engine.arrays import Floats, Ints
from gbviz.engine.methods import Method
from gbviz.engine.nodes import Node, Nodes
from gbviz.engine.search import Search
from gbviz.engine.tree import NO, ROOT, YES, Question, Shape, Split, Stop

# A learner's own decisions in one tree, by path: a question to ask, or None for "stay a leaf".
TreeChoices = Mapping[str, Question | None]
_CHOSEN = -math.inf  # the rank of such a question: it is asked first, and even in a full tree


def grow(
    nodes: Nodes,
    root: Node,
    residuals: Floats,
    hessians: Floats,
    method: Method,
    choices: TreeChoices,
) -> tuple[Shape, list[Ints]]:
    """The tree's questions, and the rows in each of its leaves."""
    leaves = {ROOT: root}
    splits: dict[str, Split] = {}
    stops: dict[str, Stop] = {}
    queue: list[tuple[float, int, str, Split]] = []  # by rank, then depth, then from the left

    def decide(path: str, node: Node) -> Split | Stop:
        if len(node.rows) == 1:
            return Stop.PURE
        search = Search(method, residuals, hessians, node.rows)
        if path in choices and (choice := _follow(choices[path], search, nodes.x)):
            return choice
        if len(path) >= method.depth_limit:
            return Stop.MAX_DEPTH
        if search.squared_error <= len(node.rows) * method.least_variance:
            return Stop.PURE
        return search.best_split(nodes.candidates(node))

    def consider(path: str) -> None:
        if isinstance(best := decide(path, leaves[path]), Split):
            rank = _CHOSEN if best.chosen else method.rank(best.gain)
            heapq.heappush(queue, (rank, len(path), path, best))
        else:
            stops[path] = best

    consider(ROOT)
    while queue and (len(leaves) < method.leaf_limit or queue[0][0] == _CHOSEN):
        rank, _, path, split = heapq.heappop(queue)
        is_tied = bool(queue) and queue[0][0] == rank and _CHOSEN < rank < 0
        splits[path] = split._replace(tied_leaf=True) if is_tied else split
        leaves[path + YES], leaves[path + NO] = nodes.halves(leaves.pop(path), split.question)
        if len(leaves) < method.leaf_limit or choices:
            consider(path + YES)
            consider(path + NO)
    stops = dict.fromkeys(sorted(leaves), Stop.MAX_LEAVES) | stops
    return Shape(splits, stops), [leaves[path].rows for path in stops]


def _follow(question: Question | None, search: Search, x: Floats) -> Split | Stop | None:
    """What a learner chose, or None if an edit has made that impossible."""
    if question is None:
        return Stop.CHOSEN
    question = question._replace(is_strict=search.method.is_strict)
    gain = search.gain_of(question.answers(x[question.column][search.rows]))
    return Split(question, gain, chosen=True) if gain > -math.inf else None


def prune(shape: Shape, gamma: float) -> Shape:
    """From the bottom up, undo each split that gains less than γ and has only leaves below it."""
    splits, leaves = dict(shape.splits), dict(shape.leaves)
    for path in sorted(splits, key=len, reverse=True):
        is_weak = splits[path].gain < gamma and not splits[path].chosen
        if is_weak and path + YES in leaves and path + NO in leaves:
            del splits[path], leaves[path + YES], leaves[path + NO]
            leaves[path] = Stop.PRUNED
    return Shape(splits, dict(sorted(leaves.items())))
