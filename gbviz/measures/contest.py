"""Every question that one node could ask, with its gain, from the code that made the tree."""

import numpy as np

from gbviz.engine.arrays import Ints
from gbviz.engine.candidates import Candidates
from gbviz.engine.search import Search
from gbviz.engine.tree import Question
from gbviz.fitting.run import Run


class Contest:
    """The questions are numbered by column and then by value. One that is not allowed gains −∞."""

    def __init__(self, run: Run, number: int, output: int, rows: Ints) -> None:
        self.rows, before = rows, run.after(number - 1)
        search = Search(run.method, before.residuals[:, output], before.hessians[:, output], rows)
        self._blocks = [Candidates(bins, rows) for bins in run.bins]
        self._asked = [np.flatnonzero(block.n_yes) for block in self._blocks]
        self._starts = np.cumsum([0, *map(len, self._asked)])
        gains, columns = [], []
        for block, asked in zip(self._blocks, self._asked, strict=True):
            gains.append(search.allowed(block, run.method.gains(block, search))[asked])
            places = block.places[asked] if block.bins.columns_with_blanks else asked
            columns.append(block.bins.column[block.filled[places]])
        self.gains, self.columns = np.concatenate(gains), np.concatenate(columns)
        floor = search.tie_floor(self.gains.max(initial=-np.inf))
        self.winners = np.flatnonzero(np.isfinite(self.gains) & (self.gains >= floor))

    @classmethod
    def at(cls, run: Run, number: int, output: int, path: str) -> "Contest":
        return cls(run, number, output, np.flatnonzero(run.fitted_rows(number, output, path)))

    def question(self, index: int) -> Question:
        block, place = self._find(index)
        return block.question(place)

    def takes_blanks(self, index: int) -> bool:
        """Whether blanks in this node join a value on the yes side."""
        block, place = self._find(index)
        return bool(block.bins.columns_with_blanks and block.takes_blanks[place])

    def is_question(self, index: int, question: Question) -> bool:
        return repr(self.question(index)) == repr(question)  # NaN does not equal itself

    def _find(self, index: int) -> tuple[Candidates, int]:
        block = int(self._starts.searchsorted(index, "right")) - 1
        return self._blocks[block], self._asked[block].item(index - self._starts[block])
