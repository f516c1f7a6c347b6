"""Growing a tree split by split, and pruning it."""

import math
from collections.abc import Mapping
from heapq import heapify, heappop, heappush

from gbviz.engine.arrays import Floats, Ints
from gbviz.engine.methods import Method
from gbviz.engine.nodes import Node, Nodes
from gbviz.engine.search import TIE, Search
from gbviz.engine.tree import NO, ROOT, YES, Question, Shape, Split, Stop

# A learner's own decisions in one tree, by path: a question to ask, or None for "stay a leaf".
TreeChoices = Mapping[str, Question | None]
_CHOSEN = -math.inf  # the rank of such a question: it is asked first, and even in a full tree
_Waiting = tuple[float, int, str, Search]  # a leaf's rank, depth and path; the lowest goes first


def grow(
    nodes: Nodes,
    root: Node,
    residuals: Floats,
    hessians: Floats,
    method: Method,
    choices: TreeChoices,
) -> tuple[Shape, list[Ints]]:
    """The tree's questions, and the rows in each of its leaves.

    A leaf is popped twice: to be searched, then to be split. It first waits at the most that
    a classic split could gain, its squared error (and a margin), so many are never searched.
    """
    leaves = {ROOT: root}
    splits: dict[str, Split] = {}
    stops: dict[str, Stop] = {}
    queue: list[_Waiting] = []

    def consider(path: str, rows: Ints) -> None:
        if len(rows) == 1:
            stops[path] = Stop.PURE
            return
        search = Search(method, residuals, hessians, rows)
        if path in choices and not choices[path]:
            stops[path] = Stop.CHOSEN
        elif (question := choices.get(path)) and search.follow(question, nodes.x):
            heappush(queue, (_CHOSEN, len(path), path, search))
        elif len(path) >= method.depth_limit:
            stops[path] = Stop.MAX_DEPTH
        elif search.squared_error <= len(rows) * method.least_variance:
            stops[path] = Stop.PURE
        else:
            heappush(queue, (-1.001 * search.squared_error, len(path), path, search))

    consider(ROOT, root.rows)
    while queue and (len(leaves) < method.leaf_limit or queue[0][0] == _CHOSEN):
        rank, depth, path, search = best = heappop(queue)
        if search.has_gain:
            if is_tied := bool(queue) and rank < 0 and queue[0][0] <= rank * (1 - TIE):
                (_, _, path, search), is_tied = _break_tie(best, queue)
            splits[path] = split = search.split(is_tied)
            yes, no = nodes.halves(leaves.pop(path), split.question)
            leaves[path + YES], leaves[path + NO] = yes, no
            if len(leaves) < method.leaf_limit or choices:
                consider(path + YES, yes.rows)
                consider(path + NO, no.rows)
        elif stop := search.find_best(nodes.candidates(leaves[path])):
            stops[path] = stop
        else:
            heappush(queue, (-search.gain if method.is_best_first else 0, depth, path, search))
    stops = dict.fromkeys(sorted(leaves), Stop.MAX_LEAVES) | stops
    return Shape(splits, stops), [leaves[path].rows for path in stops]


def _break_tie(best: _Waiting, queue: list[_Waiting]) -> tuple[_Waiting, bool]:
    """Of leaves whose gains differ by rounding error only, take the shallowest, from the left."""
    queue.append(best)
    tied = [leaf for leaf in queue if leaf[0] <= best[0] * (1 - TIE) and leaf[3].has_gain]
    queue.remove(first := min(tied, key=lambda leaf: leaf[1:3]))
    heapify(queue)
    return first, len(tied) > 1


def prune(shape: Shape, gamma: float) -> Shape:
    """From the bottom up, undo each split that gains less than γ and has only leaves below it."""
    splits, leaves = dict(shape.splits), dict(shape.leaves)
    for path in sorted(splits, key=len, reverse=True):
        is_weak = splits[path].gain < gamma and not splits[path].chosen
        if is_weak and path + YES in leaves and path + NO in leaves:
            del splits[path], leaves[path + YES], leaves[path + NO]
            leaves[path] = Stop.PRUNED
    return Shape(splits, dict(sorted(leaves.items())))
