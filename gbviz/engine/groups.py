"""Sets of rows, with all that can be known of them before looking at any residual.

One tree after another comes back to the same sets, above all in a small table, so that work
is remembered. Nothing here changes a result.
"""

from collections.abc import Iterator

import numpy as np

from gbviz.engine.arrays import Floats, Ints, Mask
from gbviz.engine.candidates import Candidates, SortedRows, list_candidates
from gbviz.engine.dataset import Dataset
from gbviz.engine.settings import Settings
from gbviz.engine.tree import Question

_MOST_REMEMBERED = 500_000  # cells, each of which costs some 50 bytes while a fit lasts


class Group:
    __slots__ = ("_candidates", "_halves", "_questions", "memory", "rows", "within")

    def __init__(self, rows: Ints, within: SortedRows, memory: "Memory") -> None:
        """`within` holds these rows and maybe more."""
        self.rows, self.within, self.memory = rows, within, memory
        self._halves: dict[Question, tuple[Group, Group]] = {}
        self._questions: dict[int, Question] = {}
        self._candidates: Candidates | None = None

    def candidates(self) -> Candidates:
        if self._candidates is None:
            self.within = self.within.only(self.rows, self.memory.x.shape[1])
            self._candidates = list_candidates(self.within, self.memory.min_leaf_rows)
        return self._candidates

    def question(self, index: int) -> Question:
        if index not in self._questions:
            self._questions[index] = self.candidates().question(index)
        return self._questions[index]

    def answers(self, question: Question) -> Mask:
        return question.answers(self.memory.x[question.column][self.rows])

    def halves(self, question: Question) -> tuple["Group", "Group"]:
        """The rows that answer yes, and those that answer no."""
        if known := self._halves.get(question):
            return known
        yes, find = self.answers(question), self.memory.group
        halves = (
            find(self.rows.compress(yes), self.within),
            find(self.rows.compress(~yes), self.within),
        )
        if self.memory.has_room:
            self._halves[question] = halves
        return halves


class Memory:
    """Remembers groups until it is full."""

    def __init__(self, x: Floats, min_leaf_rows: int) -> None:
        self.x, self.min_leaf_rows = x, min_leaf_rows
        self.groups: dict[bytes, Group] = {}
        self.cells, self.has_room = 0, True

    def group(self, rows: Ints, within: SortedRows) -> Group:
        key = rows.tobytes()
        group = self.groups.get(key)
        if group is None:
            group = Group(rows, within, self)
            self.cells += len(rows) * len(self.x) + 20
            self.has_room = self.cells < _MOST_REMEMBERED
            if self.has_room:
                self.groups[key] = group
        return group


def roots(data: Dataset, settings: Settings) -> Iterator[tuple[Mask | None, Group]]:
    """For each round, which rows are drawn (None for all), and those rows as a group."""
    memory, everyone = Memory(data.x, settings.min_leaf_rows), SortedRows.of(data)
    size = max(1, int(round(settings.subsample * data.n_rows, 6)))
    whole = Group(np.arange(data.n_rows), everyone, memory)
    random = np.random.default_rng(settings.seed) if size < data.n_rows else None
    try:
        while True:
            drawn = random.permutation(data.n_rows) < size if random else None
            yield drawn, whole if drawn is None else Group(np.flatnonzero(drawn), everyone, memory)
    finally:
        memory.groups.clear()  # they refer back to it, and would wait for the garbage collector
