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
    """The tree's questions, and the rows in each of its leaves.

    Leaves wait in a queue: the best first, then the nearest the root, then the leftmost. No classic
    split gains more than its node's squared error, so a leaf first queues with that, and is only
    searched if it reaches the front.
    """
    leaves, splits, stops = {ROOT: root}, dict[str, Split](), dict[str, Stop]()
    queue: list[tuple[float, int, str, Search | Split]] = []

    def add_leaf(path: str, node: Node) -> None:
        if len(node.rows) == 1:
            stops[path] = Stop.PURE
            return
        search = Search(method, residuals, hessians, node.rows)
        if path in choices and (choice := _follow(choices[path], search, nodes.x)):
            settle(path, choice)
        elif len(path) >= method.depth_limit:
            stops[path] = Stop.MAX_DEPTH
        elif method.is_pure(search):
            stops[path] = Stop.PURE
        else:
            heapq.heappush(queue, (method.rank(search.most_gain()), len(path), path, search))

    def settle(path: str, found: Split | Stop) -> None:
        if isinstance(found, Stop):
            stops[path] = found
        else:
            rank = _CHOSEN if found.chosen else method.rank(found.gain)
            heapq.heappush(queue, (rank, len(path), path, found))

    add_leaf(ROOT, root)
    while queue and (len(leaves) < method.leaf_limit or queue[0][0] == _CHOSEN):
        rank, _, path, item = heapq.heappop(queue)
        if isinstance(item, Search):
            settle(path, item.best_split(nodes.candidates(leaves[path])))
            continue
        is_tied = bool(queue) and queue[0][0] == rank and _CHOSEN < rank < 0
        splits[path] = item._replace(tied_leaf=True) if is_tied else item
        yes, no = nodes.halves(leaves.pop(path), item.question)
        leaves[path + YES], leaves[path + NO] = yes, no
        if len(leaves) < method.leaf_limit or choices:
            add_leaf(path + YES, yes)
            add_leaf(path + NO, no)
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
