"""Every question that one node could ask, with its gain, from the code that made the tree."""

import numpy as np

from gbviz.engine.candidates import Candidates
from gbviz.engine.run import Run
from gbviz.engine.search import Search
from gbviz.engine.tree import Question


class Contest:
    """The questions are numbered by column and then by value. One that is not allowed gains −∞."""

    def __init__(self, run: Run, number: int, output: int, path: str) -> None:
        rows, before = np.flatnonzero(run.fitted_rows(number, output, path)), run.after(number - 1)
        search = Search(run.method, before.residuals[:, output], before.hessians[:, output], rows)
        self._blocks = [Candidates(bins, rows) for bins in run.bins]
        self._starts = np.cumsum([0, *(len(block.places) for block in self._blocks)])
        self.gains = np.concatenate([search.gains(block) for block in self._blocks])
        self.columns = np.concatenate([b.bins.column[b.filled[b.places]] for b in self._blocks])
        floor = search.tie_floor(self.gains.max(initial=-np.inf))
        self.winners = np.flatnonzero(np.isfinite(self.gains) & (self.gains >= floor))

    def question(self, index: int) -> Question:
        block, place = self._find(index)
        return block.question(place)

    def takes_blanks(self, index: int) -> bool:
        block, place = self._find(index)
        return block.takes_blanks(place)

    def is_question(self, index: int, question: Question) -> bool:
        return repr(self.question(index)) == repr(question)  # NaN does not equal itself

    def _find(self, index: int) -> tuple[Candidates, int]:
        block = int(self._starts.searchsorted(index, "right")) - 1
        return self._blocks[block], int(index - self._starts[block])
