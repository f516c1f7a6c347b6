"""Sets of rows, with all that can be known about them before looking at any residual."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from gbviz.engine.arrays import Floats, Ints
from gbviz.engine.candidates import Bins, Candidates
from gbviz.engine.tree import Question

_REMEMBERED_CELLS = 2**20  # each costs up to 40 bytes while a fit lasts


@dataclass(slots=True)
class Node:
    rows: Ints
    is_remembered: bool
    candidates: list[Candidates] | None = None
    halves: dict[Question, tuple["Node", "Node"]] = field(default_factory=dict)


class Nodes:
    """Tree after tree comes back to the same sets of rows, so they are remembered while there is room."""

    def __init__(self, x: Floats, blocks: list[Bins]) -> None:
        self.x, self.blocks, self.room = x, blocks, _REMEMBERED_CELLS
        self.known: dict[bytes, Node] = {}

    def of(self, rows: Ints) -> Node:
        if (node := self.known.get(key := rows.tobytes())) is None:
            self.room -= len(rows) * len(self.x) + 50
            node = Node(rows, self.room > 0)
            if node.is_remembered:
                self.known[key] = node
        return node

    def candidates(self, node: Node) -> Iterable[Candidates]:
        if node.is_remembered and node.candidates is None:
            node.candidates = [Candidates(bins, node.rows) for bins in self.blocks]
        return node.candidates or (Candidates(bins, node.rows) for bins in self.blocks)

    def halves(self, node: Node, question: Question) -> tuple[Node, Node]:
        """The rows that answer yes, and those that answer no."""
        if (halves := node.halves.get(question)) is None:
            is_yes = question.answers(self.x[question.column][node.rows])
            halves = self.of(node.rows.compress(is_yes)), self.of(node.rows.compress(~is_yes))
            if self.room > 0:
                node.halves[question] = halves
        return halves
